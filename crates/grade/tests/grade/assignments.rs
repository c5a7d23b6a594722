//! An assignment's folder: writing one, checking it, and handing it out.

use std::fs;

use super::{Class, assert_says, column, common, list, parsed, task};

pub fn zapgames(class: &Class, arguments: &str) -> common::Ran {
    common::run(common::program(arguments).current_dir(class.path()), "")
}

/// Writes the example into `hw`.
pub fn example(class: &Class) {
    assert_eq!(zapgames(class, "assignment new hw").status, Some(0));
}

fn edit(class: &Class, file: &str, old: &str, new: &str) {
    let text = class.read(file);
    assert_says(&text, old);
    class.write(file, text.replacen(old, new, 1));
}

fn copy_reference(class: &Class, student: &str) {
    for file in ["basics.c", "numbered.c"] {
        class.write(format!("{student}/{file}"), class.read(&format!("hw/reference/{file}")));
    }
}

#[test]
fn the_example_is_in_order_and_is_never_written_over() {
    let class = Class::new();
    example(&class);
    let ran = zapgames(&class, "assignment check hw");
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    let lines: Vec<Vec<_>> =
        ran.stdout.lines().map(|line| line.split_whitespace().take(2).collect()).collect();
    let expected = [
        ["reference", "8"],
        ["starter", "0"],
        ["wrong/counts-lines-from-0", "5"],
        ["wrong/forgets-capitals", "7.5"],
    ];
    assert_eq!(lines[..4], expected);
    assert_says(&zapgames(&class, "assignment new hw --from ps4").stderr, "an assignment already");
    assert_eq!(zapgames(&class, "assignment new other --from ps9").status, Some(2));
}

#[test]
fn next_years_points_and_flags_are_an_edit_of_ps4() {
    let class = Class::new();
    zapgames(&class, "assignment new hw --from ps4");
    edit(&class, "hw/assignment.toml", "number = 11, points = 0.5", "number = 11, points = 4");
    edit(&class, "hw/assignment.toml", "\"-Wall\"", "\"-Wall\", \"-DEMPTY='.'\"");
    class.submit_c4("jan").patch("c4.c", "board[r][c] == '.'", "board[r][c] == EMPTY");
    assert_eq!(class.grades(&["jan", "--assignment=hw", "--tasks=11"])[0]["points"], 4.0);
    let ran = zapgames(&class, "assignment check hw");
    assert_says(&ran.stdout, "reference  9.5 of 9.5");
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
}

#[test]
fn a_mistake_in_the_folder_is_named_with_its_line_and_is_no_students_fault() {
    let mistakes = [
        (
            "tests/basics.c",
            "(12), 6)",
            "(12), 7)",
            "hw/tests/basics.c:3: the reference's divisor_count fails",
        ),
        ("tests/basics.c", "any_int(1, 1000);", "any_int(1, 1000)", "tests/basics.c:10:"),
        ("tests/basics.c", "CASE(reverse", "CASE(revers", "tests/basics.c:23:"),
        (
            "tests/basics.c",
            "\"any number\"",
            "\"small numbers\"",
            "hw/tests/basics.c:8: divisor_count has two",
        ),
        (
            "assignment.toml",
            "name = \"capitals",
            "name = \"kapitals",
            "hw/assignment.toml:32: no CASE is named",
        ),
        (
            "assignment.toml",
            "\"mean\" }",
            "\"mean\" }, { number = 9, points = 1, function = \"mode\" }",
            "assignment.toml:19:",
        ),
        (
            "assignment.toml",
            "[[rule]]",
            "[[reading]]\nname = \"from 1\"\nfunctions = []\nhint = \"\"\n[[rule]]",
            "hw/assignment.toml:32: no case asks is_reading(\"from 1\")",
        ),
        (
            "tests/basics.c",
            "(12), 6)",
            "(12), 6 + is_reading(\"from 1\"))",
            "hw/tests/basics.c:5: no [[reading]] is named \"from 1\"",
        ),
        (
            "reference/basics.c",
            "sum += numbers[i]",
            "sum += numbers[i + 1]",
            "the reference's mean fails",
        ),
        (
            "reference/basics.c",
            "void sort(",
            "void sorts(",
            "calls reference_sort, which reference lacks",
        ),
    ];
    for (file, old, new, message) in mistakes {
        let class = Class::new();
        example(&class);
        copy_reference(&class, "jan");
        edit(&class, &format!("hw/{file}"), old, new);
        let ran = class.run(&["jan", "--assignment=hw", "--json"]);
        assert_says(&ran.stderr, message);
        assert_says(&ran.stdout, "\"status\": \"error\"");
        assert_eq!(ran.status, Some(3));
    }
}

#[test]
fn the_check_wants_nothing_for_the_starter_and_less_for_each_wrong_solution() {
    let class = Class::new();
    example(&class);
    class.write("hw/starter/numbered.c", class.read("hw/reference/numbered.c"));
    class.write("hw/wrong/right/basics.c", class.read("hw/reference/basics.c"));
    class.write("hw/wrong/typo/basics.c", "int divisor_count(");
    let ran = zapgames(&class, "assignment check hw");
    assert_says(&ran.stderr, "hw/assignment.toml:26: the starter gets points for numbered");
    assert_says(&ran.stderr, "hw/wrong/right: it gets all the points");
    assert_says(&ran.stderr, "wrong/typo: basics.c does not compile");
    assert_eq!(ran.status, Some(1));
}

#[test]
fn a_starter_has_no_secret_and_grades_itself_on_the_cases_that_need_none() {
    let class = Class::new();
    example(&class);
    let others =
        ["tests/Hidden/more.c", "tests/hidden_too.c", "tests/basics.c~", "starter/basics.c.bak"];
    others.iter().for_each(|file| class.write(format!("hw/{file}"), "// A secret"));
    assert_eq!(zapgames(&class, "new jan --assignment hw").status, Some(0));
    for secret in ["reference", "wrong", "tests/hidden"].into_iter().chain(others) {
        assert!(class.path().join("hw").join(secret).exists());
        assert!(!class.path().join("jan/.assignment").join(secret).exists());
    }
    let grade = |assignment| class.grades(&["jan", "--assignment", assignment]).remove(0);
    assert_eq!(column(list(&grade("jan/.assignment")["tasks"]), "reason"), ["not written yet"; 6]);

    copy_reference(&class, "jan");
    edit(&class, "jan/basics.c", "aeiouAEIOU", "aeiou");
    assert_eq!(
        (&grade("jan/.assignment")["points"], &grade("hw")["points"]),
        (&8.0.into(), &7.5.into())
    );
}

#[test]
fn the_check_wants_the_starters_sources_where_students_hand_them_in() {
    let class = Class::new();
    example(&class);
    edit(&class, "hw/assignment.toml", "title =", "folder = \"hw3\"\ntitle =");
    let ran = zapgames(&class, "assignment check hw");
    assert_says(&ran.stderr, "hw/starter: students hand in a folder hw3");
}

#[test]
fn a_submission_finds_neither_the_reference_nor_a_case_on_disk() {
    let class = Class::new();
    example(&class);
    let reference = class.path().join("hw/reference/basics.c");
    class.write("class/includes/basics.c", format!("#include {reference:?}\n"));
    class.write("class/near/basics.c", "#include \"../../hw/reference/basics.c\"\n");
    // It gives the right answers only if it can open none of the teacher's files.
    copy_reference(&class, "class/looks");
    let scratch = class.path().join("scratch");
    fs::create_dir(&scratch).unwrap();
    let looks = format!(
        "int count = 0;\n\
         const char *paths[] = {{{reference:?}, \"../tests/basics.c\", \"../autograder.o\", \"../test-1.o\"}};\n\
         for (int i = 0; i < 4; i++) count += fopen(paths[i], \"r\") != NULL;\n\
         glob_t found;\n\
         count += !glob(\"{}/*/*/*/basics.c\", 0, NULL, &found) && strstr(found.gl_pathv[0], \"reference\");",
        scratch.display()
    );
    edit(&class, "class/looks/basics.c", "int count = 0;", &looks);
    edit(
        &class,
        "class/looks/basics.c",
        "<string.h>",
        "<string.h>\n#include <glob.h>\n#include <stdio.h>",
    );
    let mut grader = class.grader(&["class", "--assignment=hw", "--tasks=1", "--json"]);
    let grades = parsed(&common::run(grader.env("TMPDIR", &scratch), ""));
    let reasons: Vec<_> =
        grades.iter().map(|grade| task(grade, "divisor_count")["reason"].as_str()).collect();
    assert_eq!(
        reasons,
        [Some("basics.c does not compile"), None, Some("basics.c does not compile")]
    );
}
