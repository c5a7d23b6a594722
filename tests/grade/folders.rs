//! Folders as students hand them in.

use std::fs;

use super::{BALLS, C4, Class, assert_says, problems, task};

#[test]
fn odd_names_and_windows_files_lose_nothing() {
    let class = Class::new();
    let submission = class.submit("Ľubomír Šťastný (2. pokus) $HOME 'x'", "plain");
    for file in [BALLS, "ballsortpuzzle.h", "c4.h"] {
        submission.write(file, format!("\u{feff}{}", submission.read(file).replace('\n', "\r\n")));
    }
    submission
        .write(C4, [b"// \x9e\xe8 in Windows-1250\r\n", submission.read(C4).as_bytes()].concat());
    let grade = &class.grades(&[submission.0.to_str().unwrap()])[0];
    assert_eq!((&grade["points"], problems(grade)), (&6.0.into(), vec![]));
}

#[test]
fn a_folder_without_sources_gets_a_reason() {
    let class = Class::new();
    class.submit("group/jan", "plain");
    fs::create_dir(class.path().join("empty")).unwrap();
    let grades = class.grades(&["empty", "absent", "group/jan/README", "group"]);
    let reasons = [
        "there is no ballsortpuzzle.c or c4.c",
        "No such file",
        "Not a directory",
        "there are sources in jan",
    ];
    for (index, reason) in reasons.into_iter().enumerate() {
        assert_says(problems(&grades[index])[0], reason);
        assert_eq!(
            (&grades[index]["points"], &grades[index]["max_points"]),
            (&0.0.into(), &6.0.into())
        );
    }
}

#[test]
fn a_missing_or_broken_module_costs_only_its_own_tasks() {
    let class = Class::new();
    class.submit_c4("missing");
    class.submit("warning", "plain").patch(BALLS, "int next = 0;", "int next = 0, spare;");
    class.submit("own header", "plain").patch("ballsortpuzzle.h", "#define BLANK ' '", "");
    let grades = class.grades(&["missing", "warning", "own header"]);
    assert!(
        grades
            .iter()
            .all(|grade| grade["points"] == 3.0 && task(grade, "check_win")["passed"] == true)
    );
    assert_eq!(task(&grades[0], "check")["reason"], "ballsortpuzzle.c is missing");
    let words = |index: usize| grades[index]["problems"][0]["details"].as_str().unwrap();
    assert_says(words(1), "ballsortpuzzle.c:25:19: error: unused variable 'spare'");
    assert_says(words(2), "'BLANK' undeclared");
}

#[test]
fn globals_and_missing_files_are_reported_and_cost_nothing() {
    let class = Class::new();
    let submission = class.submit_c4("jan");
    submission.patch(
        C4,
        "<stdio.h>\n",
        "<stdio.h>\nint moves;\nconst int four = 4;\nstatic char last = 'X';\n",
    );
    submission.patch(C4, "return row;", "static int calls; calls++; last = 'O'; return row;");
    submission.write("main.c", "#include \"c4.h\"\nint score[2];\nint main(void) { return 0; }\n");
    submission.patch("c4.h", "#endif", "int turn;\n#endif");
    submission.remove("task_5.png");
    fs::rename(submission.0.join("task_4.png"), submission.0.join("task_4.PNG")).unwrap();
    fs::rename(submission.0.join("../README"), submission.0.join("../README.md")).unwrap();
    fs::rename(&submission.0, submission.0.with_file_name("PS4")).unwrap();
    let grade = &class.grades(&["jan"])[0];
    assert_eq!(grade["points"], 3.0);
    assert_eq!(
        problems(grade),
        [
            "c4.c:6: `last` is a global variable, which the course forbids",
            "c4.c:4: `moves` is a global variable, which the course forbids",
            "c4.h:11: `turn` is a global variable, which the course forbids",
            "main.c:2: `score` is a global variable, which the course forbids",
            "the sources belong in a folder named ps4",
            "ps4/ballsortpuzzle.c is missing",
            "ps4/task_4.png is missing; there is task_4.PNG, but the name must be exact",
            "ps4/task_5.png is missing",
            "README is missing; there is README.md, but the name must be exact",
        ]
    );
}
