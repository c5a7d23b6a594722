//! What the course would object to, beside the results of its tests.

use std::fs;

use super::{BALLS, C4, Class, assert_says, column, problems, task};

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
            "`turn` is defined at c4.h:11, which both c4.c and main.c include, so the course cannot link them; move its definition into one .c file",
            "c4.c:6: `last` is a global variable, which the course forbids",
            "c4.c:4: `moves` is a global variable, which the course forbids",
            "c4.h:11: `turn` is a global variable, which the course forbids",
            "main.c:2: `score` is a global variable, which the course forbids",
            "the sources belong in a folder named ps4, at the top of the repository",
            "ps4/ballsortpuzzle.c is missing",
            "ps4/task_4.png is missing; there is task_4.PNG, but the name must be exact",
            "ps4/task_5.png is missing",
            "README is missing; there is README.md, but the name must be exact",
        ]
    );
}

#[test]
fn a_program_that_the_course_cannot_link_keeps_its_points_and_is_told_why() {
    let class = Class::new();
    let submission = class.submit("jan", "plain");
    submission.patch(BALLS, "static int top(", "int top(");
    submission.patch(BALLS, "void game_field(", "void draw(");
    submission.patch(BALLS, "        game_field(", "        draw(");
    submission.patch(BALLS, "void ball_sort_puzzle(", "void play(");
    submission.patch(
        C4,
        "void print_board(",
        "#include <math.h>\nint top(int x) { return sqrt(x); }\nvoid show(",
    );
    submission.write("main.c", "void logo(void);\nint main(void) { logo(); }\n");
    let grade = &class.grades(&["jan"])[0];
    assert_eq!(grade["points"], 6.0);
    assert_eq!(
        problems(grade),
        [
            "ballsortpuzzle.c does not define `game_field`",
            "ballsortpuzzle.c does not define `ball_sort_puzzle`",
            "c4.c does not define `print_board`",
            "`top` is defined in both ballsortpuzzle.c and c4.c, so the course cannot link them; make it static",
            "c4.c calls `sqrt`, which needs -lm; the course links without it",
            "main.c uses `logo`, which no file defines, so the course cannot link it",
        ]
    );
}

#[test]
fn a_program_may_fail_to_link_though_a_library_has_its_names() {
    let class = Class::new();
    let mains = [
        ("private", "extern int errno;\nint main(void) { return errno; }"),
        ("retired", "int stime(void);\nint main(void) { return stime(); }"),
        ("far", "int main(void) { static char a[3L << 30], b[3L << 30]; return *a + *b; }"),
    ];
    for (name, main) in mains {
        class.submit(name, "plain").write("main.c", main);
    }
    for grade in class.grades(&mains.map(|(name, _)| name)) {
        assert_says(&problems(&grade).join("\n"), "the course cannot link");
    }
}

#[test]
fn a_module_that_cannot_be_linked_costs_only_its_own_tasks() {
    let class = Class::new();
    let arrays = "static char a[900 << 20], b[900 << 20], c[900 << 20]; return *a + *b + *c;";
    let modules = [
        ("errno", "extern int errno; return row + errno;", "cannot find errno"),
        ("arrays", arrays, "its static arrays are too large: 2700 MiB"),
        ("local", "extern int turn; return row + turn;", "cannot find turn"),
    ];
    for (name, code, _) in modules {
        let submission = class.submit(name, "plain");
        submission.patch(C4, "return row;", code);
        submission.write("main.c", "_Thread_local int turn;\nint main(void) { return turn; }\n");
    }
    let grades = class.grades(&modules.map(|(name, ..)| name));
    for (grade, (.., reason)) in grades.iter().zip(modules) {
        assert_eq!(task(grade, "check")["points"], 1.0, "{grade:#}");
        assert_says(task(grade, "drop_piece")["reason"].as_str().unwrap(), reason);
    }
    let unlinked = "the course cannot link";
    for (grade, problem) in grades.iter().zip([unlinked, "is huge", unlinked]) {
        assert_says(&problems(grade).join("\n"), problem);
    }
}

#[test]
fn large_arrays_cost_points_only_where_they_do_not_fit_together() {
    let class = Class::new();
    let array = |name| format!("static char {name}[1100 << 20];");
    let fitting = "static char a[800 << 20], b[800 << 20]; return row + *a + *b;";
    class.submit_c4("fit").patch(C4, "return row;", fitting);
    let apart = class.submit("apart", "plain");
    let helper = format!("int far(void) {{ {} return *a; }}\nvoid game_field(", array("a"));
    apart.patch(BALLS, "void game_field(", &helper);
    apart.patch(C4, "return row;", &format!("int far(void); {} return *b + far();", array("b")));
    let grades = class.grades(&["fit", "apart", "--tasks=9,11"]);
    assert_eq!(column(&grades, "points"), ["1.25", "0.0"]);
    assert_says(&task(&grades[1], "drop_piece")["reason"].to_string(), "too large: 2200 MiB");
}

#[test]
fn the_readme_must_name_the_group_in_the_exact_form() {
    let class = Class::new();
    let readmes = ["Me\r\nGROUP : C1\r\n", "# group: B2\n", "My newsgroup project\n"];
    for (index, readme) in readmes.iter().enumerate() {
        class.submit(&format!("class/{index}"), "plain").write("../README", readme);
    }
    let grades = class.grades(&["class", "--tasks=11"]);
    assert_eq!(column(&grades, "group"), ["C1", "B2", "null"]);
    assert_eq!(problems(&grades[0]), [""; 0]);
    assert_says(problems(&grades[1])[0], "wants exactly \"GROUP : B2\"");
    assert_says(problems(&grades[2])[0], "README must name your group");
}

#[test]
fn a_screenshot_with_nearly_the_right_name_is_pointed_out() {
    let class = Class::new();
    let submission = class.submit("jan", "plain");
    for (right, wrong) in [
        ("task_4.png", "Task04.jpg"),
        ("task_5.png", "../task_5.png"),
        ("task_12.png", "task-12.png.png"),
    ] {
        fs::rename(submission.0.join(right), submission.0.join(wrong)).unwrap();
    }
    submission.write("Connect_4.png", "");
    assert_eq!(
        problems(&class.grades(&["jan", "--tasks=3,11"])[0]),
        [
            "ps4/task_4.png is missing; there is Task04.jpg, but the name must be exact",
            "ps4/task_5.png is missing; there is task_5.png, but it is in another folder",
            "ps4/task_12.png is missing; there is task-12.png.png, but the name must be exact",
        ]
    );
}

#[test]
fn headers_that_include_each_other_and_a_huge_array_are_named() {
    let class = Class::new();
    let submission = class.submit("jan", "plain");
    submission.patch("ballsortpuzzle.h", "#define", "#include \"colours.h\"\n#define");
    submission.write("colours.h", "#include \"ballsortpuzzle.h\"\n");
    submission.patch(C4, "return row;", "static char log[3000][1 << 20]; return row + log[0][0];");
    let grade = &class.grades(&["jan"])[0];
    assert_says(
        problems(grade)[0],
        "include each other (ballsortpuzzle.h, colours.h, ballsortpuzzle.h)",
    );
    assert_says(grade["problems"][0]["details"].as_str().unwrap(), " nested ");
    assert_says(task(grade, "drop_piece")["reason"].as_str().unwrap(), "`log` is huge: 3000 MiB");
}

#[test]
fn a_module_may_call_a_helper_in_the_other() {
    let class = Class::new();
    let submission = class.submit("jan", "plain");
    submission.patch(BALLS, "void game_field(", "int four(void) { return 4; }\nvoid game_field(");
    submission.patch(C4, "if (run == 4)", "int four(void);\n            if (run == four())");
    let grade = &class.grades(&["jan", "--tasks=10"])[0];
    assert_eq!((&grade["points"], problems(grade)), (&0.5.into(), vec![]));
}
