//! A function that relies on another task's, in its own module or in a second one.

use serde_json::Value;

use super::{Class, assert_says, column, failure, grade, grade_functions, list, passed, task};

#[test]
fn a_function_is_tested_again_with_the_references_helper() {
    let reference = "int square(int number) { return number * number; }\nint cube(int number) { return number * square(number); }\n";
    let cases =
        "CASE(square, \"3\") { EXPECT(square(3), 9); }\nCASE(cube, \"3\") { EXPECT(cube(3), 27); }";
    let tasks = ["function = \"square\"", "function = \"cube\""];
    let grade =
        grade("", &tasks, reference, cases, &reference.replace("number * number", "2 * number"));
    assert_eq!(column(list(&grade["tasks"]), "points"), ["0.0", "1.0"]);
    assert_says(
        task(&grade, "cube")["hint"].as_str().unwrap(),
        "cube is right, but relies on square",
    );
}

#[test]
fn a_case_may_build_its_arguments_with_other_tasks() {
    let reference = "\
void *boxed(int number) { int *box = malloc(sizeof number); *box = number; return box; }
int opened(void *box) { return *(int *)box; }
void thrown(void *box) { free(box); }
void split(int number, int *half) { *half = number / 2; }
";
    let cases = r#"
CASE(boxed, "one") { EXPECT(reference_opened(boxed(4)), 4); }
CASE(opened, "one") { EXPECT(opened(boxed(4)), 4); }
CASE(thrown, "one") { void *box = malloc(4); SHOW("box holds %d", 0); thrown(box); CHECK(is_freed(box), "box is freed"); }
CASE(split, "one") { int half = 7; split(4, &half); EXPECT(half, 2); }
"#;
    let tasks = ["boxed", "opened", "thrown", "split"].map(|name| format!("function = {name:?}"));
    let with =
        |student: &str| grade("", &tasks.each_ref().map(String::as_str), reference, cases, student);
    let wrong = reference
        .replace("*box = number", "*box = 1")
        .replace("free(box)", "puts(box ? \"\" : \"\")");
    let grade = with(&wrong.replace("int *half) { *half =", "float *half) { *half ="));
    assert_eq!(column(list(&grade["tasks"]), "passed"), ["false", "true", "false", "false"]);
    assert_eq!(task(&grade, "thrown")["failures"][0]["board"], "box holds 0\n");
    assert_eq!(failure(&grade, "split")[0], "split(4, &half)");
    assert_says(
        task(&grade, "split")["hint"].as_str().unwrap(),
        "Its parameters or its result differ",
    );

    let without = with(
        &reference
            .replace("void *boxed", "void *other")
            .replace("return *(int *)box", "return !box + 1"),
    );
    assert_eq!(failure(&without, "opened")[0], "boxed(4), then opened(...)");
}

const PARTS: &str = "\
int square(int number) { return number * number; }
int twice(int number) { return 2 * number; }
int fourth(int number) { return square(square(number)); }
";
const USERS: &str = "\
int sum(int number) { return square(number) + twice(number); }
int fifth(int number) { return number * fourth(number); }
int same(int number) { return number; }
";
const CASES: &str = r#"
CASE(square, "3") { EXPECT(square(3), 9); }
CASE(twice, "3") { EXPECT(twice(3), 6); }
CASE(fourth, "3") { EXPECT(fourth(3), 81); }
CASE(sum, "3") { EXPECT(sum(3), 15); }
CASE(fifth, "3") { EXPECT(fifth(3), 243); }
CASE(same, "3") { EXPECT(same(twice(3)), 6); }
"#;

/// The two texts above are modules of one program.
fn grade_program(parts: &str, users: &str) -> Value {
    let class = Class::new();
    let manifest = r#"
version = 1
name = "hw"
title = "Homework"
flags = ["-std=c11"]
main = "main.c"
[[module]]
source = "parts.c"
task = [{ number = 1, points = 1, function = "square" }, { number = 2, points = 1, function = "twice" }, { number = 3, points = 1, function = "fourth" }]
[[module]]
source = "users.c"
task = [{ number = 4, points = 1, function = "sum" }, { number = 5, points = 1, function = "fifth" }, { number = 6, points = 1, function = "same" }]
"#;
    let declarations =
        "int square(int), twice(int), fourth(int), sum(int), fifth(int), same(int);\n";
    class.write("hw/assignment.toml", manifest);
    class.write("hw/tests/functions.h", declarations);
    class.write("hw/tests/cases.c", CASES);
    for (folder, parts, users) in [("hw/reference", PARTS, USERS), ("jan", parts, users)] {
        class.write(format!("{folder}/parts.c"), format!("{declarations}{parts}"));
        class.write(format!("{folder}/users.c"), format!("{declarations}{users}"));
        class.write(format!("{folder}/main.c"), "int main(void) {}");
    }
    class.grades(&["jan", "--assignment=hw"]).remove(0)
}

fn hint<'a>(grade: &'a Value, function: &str) -> &'a str {
    task(grade, function)["hint"].as_str().unwrap_or_default()
}

#[test]
fn a_fault_in_another_module_is_charged_once() {
    let grade = grade_program(&PARTS.replace("number * number", "number"), USERS);
    assert_eq!(passed(&grade), [false, true, true, true, true, true]);
    assert_says(hint(&grade, "sum"), "sum is right, but relies on square, which");

    let grade = grade_program(PARTS, &USERS.replace("+ twice", "- twice"));
    assert_eq!(passed(&grade), [true, true, true, false, true, true]);
    assert_eq!(hint(&grade, "sum"), "");
}

#[test]
fn a_function_may_rely_on_two_faulty_ones() {
    let parts = PARTS.replace("number * number", "number").replace("2 *", "5 *");
    let together = grade_functions(&format!("{PARTS}{USERS}"), CASES, &format!("{parts}{USERS}"));
    for grade in [together, grade_program(&parts, USERS)] {
        assert_eq!(passed(&grade), [false, false, true, true, true, true]);
        assert_says(hint(&grade, "sum"), "relies on square and twice, which are not");
    }
}

#[test]
fn a_missing_function_costs_only_the_tasks_that_call_it() {
    let lacking = PARTS.replace("int twice", "int other");
    let grade = grade_program(&lacking, USERS);
    assert_eq!(passed(&grade), [true, false, true, false, true, true]);
    assert_eq!(task(&grade, "sum")["reason"], "does not link: cannot find twice");

    let grade = grade_program(&format!("{PARTS}?"), USERS);
    assert_eq!(passed(&grade), [false, false, false, false, false, true]);
    assert_says(&task(&grade, "fifth")["reason"].to_string(), "cannot find fourth");

    let grade = grade_functions(
        &format!("{PARTS}{USERS}"),
        CASES,
        &format!("int twice(int);\n{lacking}{USERS}"),
    );
    assert_eq!(passed(&grade), [true, false, true, false, true, true]);
}

#[test]
fn a_task_shows_its_own_fault_and_not_that_of_its_cases_helper() {
    let reference = "\
int *made(void) { int *box = malloc(4); *box = 1; return box; }
int opened(int *box) { return *box; }
";
    let cases = r#"
CASE(made, "one") { EXPECT(*made(), 1); }
CASE(opened, "one") { EXPECT(opened(made()), 1); }
"#;
    let student =
        reference.replace("*box = 1", "box[1] = 1").replace("return *box", "return *box + 1");
    assert_eq!(failure(&grade_functions(reference, cases, &student), "opened")[2], "returns 2");
}
