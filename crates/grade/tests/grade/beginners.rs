//! A beginner's mistakes in building a program, and what the report says of them.

use std::fs;

use super::{BALLS, C4, Class, Submission, assert_says, common, list, parsed, problems};

const MAIN: &str = include_str!("submissions/main.c");

/// The problems of a correct project, after `spoil` has changed it.
fn problems_after(spoil: impl Fn(&Submission)) -> Vec<String> {
    let class = Class::new();
    let submission = class.submit("jan", "plain");
    submission.write("main.c", MAIN);
    spoil(&submission);
    let grade = &class.grades(&["jan", "--tasks=3,11"])[0];
    let about_code = list(&grade["problems"]).iter().zip(problems(grade));
    let about_code = about_code.filter(|(problem, _)| problem["kind"] == "build");
    about_code.map(|(_, message)| message.replace(" the course cannot link them", "")).collect()
}

#[test]
fn a_name_that_is_defined_twice_is_told_its_real_cause() {
    assert_eq!(
        problems_after(|it| it.patch("main.c", "c4.h", "c4.c")),
        ["main.c includes c4.c, so all in it is defined twice, and; include c4.h instead"]
    );
    assert_eq!(
        problems_after(|it| it.patch("c4.h", "#endif", "int four(void) { return 4; }\n#endif")),
        ["`four` is defined at c4.h:11, which both c4.c and main.c include, so; \
          move its definition into one .c file"]
    );
    assert_eq!(
        problems_after(|it| it.write(C4, it.read(C4) + "int main(void) { return 0; }")),
        ["`main` is defined in both c4.c and main.c, so; keep it only in main.c"]
    );
    let twice = |it: &Submission| {
        it.write("own.h", "int four(void);\n");
        for file in [BALLS, C4] {
            it.write(file, it.read(file) + "#include \"own.h\"\nint four(void) { return 4; }");
        }
    };
    assert_says(&problems_after(twice)[0], "give one of them another name");
}

#[test]
fn a_function_that_cannot_be_found_is_told_where_it_is() {
    let misplaced = |it: &Submission| {
        it.write("main.c", "void logo(void), show(void);\nvoid start(void) { logo(); show(); }");
        it.patch(C4, "int is_board_full(", "int isBoardFull(");
        let more = "static void logo(void) {}\nint main(void) { logo(); }";
        it.write(C4, it.read(C4) + more);
        it.write("graphics.c", "void show(void) {}");
    };
    assert_eq!(
        problems_after(misplaced),
        [
            "c4.c does not define `is_board_full`; there is `isBoardFull`, but the name must be exact",
            "main.c does not define `main`; move it there from c4.c",
            "main.c uses `logo`, which is static in c4.c, so the course cannot link it",
            "main.c uses `show`, which is not defined in ballsortpuzzle.c or c4.c or main.c, and no \
             other file is built, so the course cannot link it",
        ]
    );
}

#[test]
fn a_helper_may_not_be_declared_in_a_header_of_the_course() {
    let helpers = "int (*pick(int player))(void);\n// void old(void);\nvoid\nlogo();\n#endif";
    assert_eq!(
        problems_after(|it| it.patch("c4.h", "#endif", helpers)),
        ["c4.h:11: the assignment allows no function of your own in this header; \
          declare `pick`, `logo` in the .c files instead"]
    );
    for directive in
        ["#define WIN 4 // in a line", "#include <stdbool.h> /* bool */", "#define A \\\n1"]
    {
        let helper = format!("{directive}\nvoid logo(void);\n#endif");
        assert_says(&problems_after(|it| it.patch("c4.h", "#endif", &helper))[0], "`logo`");
    }
    let own_header = |it: &Submission| {
        it.write("own.h", "void logo(void);\n");
        let no_functions = "#define TWICE(x) x; x\ntypedef int Draw(int);\nstruct s { int (*f)(int); };\n\
            extern int (*hook)(int), sizes[sizeof(int)];\n#if 0\nvoid old(void);\n#endif\n";
        it.patch("c4.h", "void initialize", &format!("{no_functions}void initialize"));
        it.write("c4.h", it.read("c4.h") + "#include <stdlib.h>\n#include \"own.h\"\n");
    };
    assert_eq!(problems_after(own_header), [""; 0]);
}

#[test]
fn the_commonest_errors_of_gcc_get_plain_words() {
    let mistakes = [
        ("int f(int a) { if (a = 1) return 1; return 0; }", "To compare two values, write =="),
        ("int f(int a) { if (a) return 1; }", "without a return"),
        ("void f(int a) { scanf(\"%d\", a); }", "&number for %d"),
        ("void f(int a) { printf(\"%s\", a); }", "one argument of its type"),
        ("int f(void) { int\u{a0}a = 1; return a; }", "no-break space"),
        ("int f(int počet) { return pocet; }", "The letter č"),
        ("void f(void) { puts(“hi”); }", "the character “ (U+201C)"),
        ("#include <conio.h>", "conio.h belongs to Windows"),
        ("#include \"C4.h\"", "its capitals"),
        ("int f(void) { return 1 }", "A ; is probably missing"),
        ("void f(void) { int spare; }", "Nothing uses this variable"),
        ("int f(void) { int a; return a; }", "before it has a value"),
        ("int f(void) { return rand(); }", "needs its #include"),
        ("int f(char a) { return a == \"X\"; }", "Double quotes make a string"),
        ("int f(int a) { return 0 < a < 5; }", "a < x && x < b"),
        ("void f(int a) { a == 1; }", "write one ="),
        ("bool f(void);", "<stdbool.h>"),
        ("int f(void) { return a; }", "Nothing of this name"),
        ("void f(int a) { char b[a] = {0}; }", "Fill it in a loop"),
        ("void f(void) { int main(void) { return 0; } }", "inside another"),
        ("int f(int a) { return f(int a); }", "without their types"),
        ("void f(void) {", "A } is missing"),
    ];
    let class = Class::new();
    for (index, (code, _)) in mistakes.iter().enumerate() {
        class.write(format!("class/{index:02}/ps4/c4.c"), format!("#include <stdio.h>\n{code}\n"));
    }
    for (grade, (code, words)) in class.grades(&["class", "--tasks=11"]).iter().zip(mistakes) {
        let error = &grade["problems"][0]["errors"][0];
        assert_eq!((&error["file"], &error["line"]), (&"c4.c".into(), &2.into()), "{code}");
        assert_says(error["explanation"].as_str().unwrap_or(code), words);
    }
    let report = class.run(&["class/00", "--tasks=11"]).stdout;
    assert_says(&report, "\n  c4.c:2: One = stores a value.");
    assert_says(&report, "Next: mend c4.c:2: suggest parentheses around assignment");
}

#[test]
fn the_fields_of_a_window_can_be_read_where_ncurses_hides_them() {
    let class = Class::new();
    // As ncurses does from 6.5 on.
    let header = fs::read_to_string("/usr/include/curses.h").unwrap();
    class.write("include/curses.h", header.replace("NCURSES_OPAQUE       0", "NCURSES_OPAQUE 1"));
    let submission = class.submit_c4("jan");
    let width = "#include <curses.h>\nint width(void) { return stdscr->_maxx; }";
    submission.write(C4, submission.read(C4) + width);
    let mut grader = class.grader(&["jan", "--tasks=11", "--json"]);
    grader.env("C_INCLUDE_PATH", class.path().join("include"));
    assert_eq!(parsed(&common::run(&mut grader, ""))[0]["points"], 0.5);
}

#[test]
fn a_hint_in_a_class_names_its_function_once() {
    let class = Class::new();
    class.submit("class/eva", "plain");
    let submission = class.submit("class/jan", "plain");
    submission.patch(C4, "board[0][col - 1] == '.';", "board[0][col - 1] != '.';");
    submission.patch(C4, "board[0][index] != '.'", "!is_valid_move(rows, cols, board, col)");
    let report = class.run(&["class", "--tasks=8,9"]).stdout;
    assert_says(&report, "  drop_piece is right, but relies on is_valid_move");
}
