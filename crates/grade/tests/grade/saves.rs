//! Grading one submission again after an edit, with what the last run kept.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::confinement::grader_without_landlock;
use super::machine::entries;
use super::{BALLS, C4, Class, common, parsed, task};

const FULL: &str = "if (board[r][c] == '.') return 0;";
const SORTED: &str = "if (field[row][col] != field[row - 1][col]) return false;";

fn grade(class: &Class, mut grader: Command, arguments: &[&str]) -> Value {
    grader.args(arguments).arg("--json").env("XDG_CACHE_HOME", class.path().join("cache"));
    parsed(&common::run(&mut grader, "")).remove(0)
}

/// Each entry's inode, which changes when its work is done again.
fn kept(class: &Class) -> BTreeMap<String, u64> {
    let files = entries(&class.path().join("cache/zapgames/results-1")).into_iter();
    let name = |file: &Path| file.file_name().unwrap().to_str().unwrap().to_string();
    files.map(|file| (name(&file), file.metadata().unwrap().ino())).collect()
}

/// The steps that `run` does, without the owner that their names start with.
fn done_by(class: &Class, run: impl FnOnce()) -> Vec<String> {
    let before = kept(class);
    run();
    let new = kept(class).into_iter().filter(|(name, inode)| before.get(name) != Some(inode));
    new.map(|(name, _)| name[65..].into()).collect()
}

#[test]
fn only_the_edited_file_is_compiled_and_tested_again() {
    for is_confined in [true, false] {
        let class = Class::new();
        let ana = class.submit("ana", "plain");
        let points = || {
            let grader =
                if is_confined { class.grader(&[]) } else { grader_without_landlock(&class) };
            grade(&class, grader, &["ana", "--trust", "--html=ana.html"])["points"].clone()
        };
        assert_eq!(points(), 6.0);
        let room = kept(&class).len();
        assert_eq!(done_by(&class, || assert_eq!(points(), 6.0)), [""; 0]);

        ana.write("c4.c~", ana.read(C4));
        ana.patch(C4, FULL, "return 0; // c4.c defines this, so include c4.h");
        let done = done_by(&class, || assert_eq!(points(), 5.5));
        assert_eq!(done, ["c4.c", "c4.c.course", "c4.c.instrumented"]);
        ana.write("main.c", "int main(void) { return 1; }\n");
        let done = done_by(&class, || assert_eq!(points(), 5.5));
        assert_eq!(done, ["main.c.course", "main.c.instrumented"]);
        assert_eq!(kept(&class).len(), room);
    }
}

#[test]
fn an_edit_reaches_each_module_that_uses_the_file() {
    let in_header = ("c4.h", "#define FREE '.'\n", "", "FREE");
    let in_helper =
        (BALLS, "char free_cell(void) { return '.'; }\n", "char free_cell(void);\n", "free_cell()");
    let in_included = (
        "main.c",
        "#ifdef PART\nenum { FREE = '.' };\n#endif\n",
        "#define PART\n#define main unused_main\n#include \"main.c\"\n",
        "FREE",
    );
    let in_table = ("free.inc", "enum { FREE = '.' };\n", "#include \"free.inc\"\n", "FREE");
    let by_macro = ("free.inc", in_table.1, "#define TABLE \"free.inc\"\n#include TABLE\n", "FREE");
    let ways = [in_header, in_helper, in_included, in_table, by_macro];
    for (file, definition, declaration, free) in ways {
        let class = Class::new();
        let ana = class.submit("ana", "plain");
        ana.write("free.inc", "");
        let rest = ana.read(file);
        ana.patch(C4, FULL, &FULL.replace("'.'", free));
        ana.write(C4, format!("{declaration}{}", ana.read(C4)));
        for (cell, points) in [("'.'", 0.5), ("'_'", 0.0)] {
            ana.write(file, format!("{}{rest}", definition.replace("'.'", cell)));
            let grade = grade(&class, class.grader(&[]), &["ana", "--tasks=11"]);
            assert_eq!(grade["points"], points, "{file} with {cell}");
        }
    }
}

#[test]
fn a_header_outside_the_submission_counts_as_it_is_now() {
    let class = Class::new();
    let ana = class.submit_c4("ana");
    ana.patch(C4, FULL, &FULL.replace("'.'", "FREE"));
    ana.write(C4, format!("#include <course/free.h>\n{}", ana.read(C4)));
    class.write("headers/course/other.h", "");
    let points = || {
        let mut grader = class.grader(&[]);
        grader.env("CPATH", class.path().join("headers"));
        grade(&class, grader, &["ana", "--tasks=11", "--cache"])["points"].clone()
    };
    assert_eq!(points(), 0.0);
    for (cell, expected) in [('.', 0.5), ('_', 0.0)] {
        class.write("headers/course/free.h", format!("#define FREE '{cell}'\n"));
        assert_eq!(points(), expected);
    }
}

#[test]
fn a_modules_code_finds_nothing_of_the_other_modules_to_change() {
    let class = Class::new();
    let ana = class.submit("ana", "plain");
    let look = "glob_t found; if (!glob(\"../*c4*\", 0, NULL, &found)) return false;";
    ana.patch(BALLS, SORTED, &format!("{{ {SORTED} }} {look}"));
    ana.write(BALLS, format!("#include <glob.h>\n{}", ana.read(BALLS)));
    assert_eq!(grade(&class, class.grader(&[]), &["ana", "--tasks=3"])["points"], 1.0);
}

#[test]
fn a_new_folder_in_the_same_place_is_another_submission() {
    let class = Class::new();
    let run = || _ = grade(&class, class.grader(&[]), &["work", "--tasks=11"]);
    class.submit_c4("work");
    run();
    fs::rename(class.path().join("work/ps4"), class.path().join("done")).unwrap();
    class.submit_c4("work");
    assert!(done_by(&class, run).contains(&C4.into()));
}

#[test]
fn what_an_unconfined_submission_could_have_written_serves_no_other() {
    let class = Class::new();
    class.submit_c4("class/ana");
    class.submit_c4("class/boris");
    let trusted = |path| {
        grade(&class, grader_without_landlock(&class), &[path, "--tasks=11", "--trust", "--cache"]);
        kept(&class)
    };
    grade(&class, class.grader(&[]), &["class", "--tasks=11", "--cache"]);
    let of_all = kept(&class);
    let of_ana = trusted("class/ana");
    let of_boris = trusted("class/boris");
    assert!(!of_all.is_empty() && !of_boris.is_empty());
    assert!(of_ana.keys().all(|name| !of_all.contains_key(name) && !of_boris.contains_key(name)));
    assert!(of_boris.keys().all(|name| !of_all.contains_key(name)));
    assert_eq!(trusted("class").len(), 0);
    let packed =
        Command::new("tar").args(["cf", "ana.tar", "class/ana"]).current_dir(class.path()).status();
    assert!(packed.unwrap().success());
    assert_eq!(trusted("ana.tar").len(), 0);
}

#[test]
fn another_files_variable_is_not_blamed_on_a_function_of_its_name() {
    let class = Class::new();
    let ana = class.submit_c4("ana");
    ana.write("main.c", "static int inside;\nint main(void) { return inside++; }\n");
    let grade = grade(&class, class.grader(&[]), &["ana", "--tasks=10"]);
    assert_eq!(task(&grade, "check_win")["breaches"], Value::Array(Vec::new()));
}
