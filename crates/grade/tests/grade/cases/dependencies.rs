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

/// Two modules of one program, with these `tasks`. With no `declarations`, each is a program.
fn grade_modules(
    declarations: &str,
    tasks: [&[&str]; 2],
    cases: &str,
    reference: [&str; 2],
    student: [&str; 2],
) -> Value {
    let class = Class::new();
    let (main, kind) = match declarations {
        "" => ("", "program"),
        _ => ("main = \"main.c\"", "function"),
    };
    let mut manifest =
        format!("version = 1\nname = \"hw\"\ntitle = \"Homework\"\nflags = []\n{main}\n");
    let mut numbers = 1..;
    for (index, names) in tasks.iter().enumerate() {
        manifest += &format!("[[module]]\nsource = \"m{index}.c\"\n");
        for (name, number) in names.iter().zip(&mut numbers) {
            manifest +=
                &format!("[[module.task]]\nnumber = {number}\npoints = 1\n{kind} = {name:?}\n");
        }
        for (folder, sources) in [("hw/reference", reference), ("jan", student)] {
            class
                .write(format!("{folder}/m{index}.c"), format!("{declarations}{}", sources[index]));
            class.write(format!("{folder}/main.c"), "int main(void) {}");
        }
    }
    class.write("hw/assignment.toml", manifest);
    class.write("hw/tests/functions.h", declarations);
    class.write("hw/tests/cases.c", cases);
    class.grades(&["jan", "--assignment=hw"]).remove(0)
}

fn grade_program(parts: &str, users: &str) -> Value {
    let declarations =
        "int square(int), twice(int), fourth(int), sum(int), fifth(int), same(int);\n";
    let tasks: [&[_]; 2] = [&["square", "twice", "fourth"], &["sum", "fifth", "same"]];
    grade_modules(declarations, tasks, CASES, [PARTS, USERS], [parts, users])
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

/// A stack whose layout is its own, as a list or as an array, and a module that uses it.
const LIST: &str = "\
struct stack { int top, size; struct stack *rest; };
struct stack *create(void) { struct stack *s = malloc(sizeof *s); s->size = 0; s->rest = NULL; return s; }
void push(struct stack *s, int top) { struct stack *old = malloc(sizeof *s); *old = *s; *s = (struct stack){top, old->size + 1, old}; }
int pop(struct stack *s) { int top = s->top; *s = *s->rest; return top; }
int size(struct stack *s) { return s->size; }
";
const ARRAY: &str = "\
struct stack { int size, items[9]; };
struct stack *create(void) { return calloc(1, sizeof(struct stack)); }
void push(struct stack *s, int top) { s->items[s->size++] = top; }
int pop(struct stack *s) { return s->items[--s->size]; }
int size(struct stack *s) { return s->size; }
";

fn grade_stack(stack: &str) -> Value {
    let declarations = "#include <stdlib.h>\nstruct stack *create(void);\n\
        void push(struct stack *, int);\nint pop(struct stack *), size(struct stack *), drain(struct stack *);\n";
    let drain =
        "int drain(struct stack *s) { int sum = 0; while (size(s)) sum += pop(s); return sum; }";
    let cases = r#"
CASE(create, "empty") { EXPECT(size(create()), 0); }
CASE(push, "one") { struct stack *s = create(); push(s, 7); EXPECT(size(s), 1); }
CASE(pop, "one") { struct stack *s = create(); push(s, 7); EXPECT(pop(s), 7); }
CASE(size, "two") { struct stack *s = create(); push(s, 7); push(s, 7); EXPECT(size(s), 2); }
CASE(drain, "two") { struct stack *s = create(); push(s, 3); push(s, 4); EXPECT(drain(s), 7); }
"#;
    let tasks: [&[_]; 2] = [&["create", "push", "pop", "size"], &["drain"]];
    grade_modules(declarations, tasks, cases, [ARRAY, drain], [stack, drain])
}

#[test]
fn a_case_sets_up_with_the_students_own_functions() {
    let grade = grade_stack(LIST);
    assert_eq!(passed(&grade), [true; 5]);
    assert_eq!(hint(&grade, "drain"), "");
}

#[test]
fn functions_that_share_a_private_layout_are_not_mixed_with_the_references() {
    let grade = grade_stack(&LIST.replace("s->size = 0;", "s->size = 1;"));
    assert_eq!(task(&grade, "create")["passed"], false);
    assert_says(hint(&grade, "push"), "could not be tested apart from create and size");

    let grade = grade_stack(&LIST.replace("return top", "return top + 1"));
    assert_eq!(passed(&grade), [true, true, false, true, false]);
    assert_says(hint(&grade, "drain"), "could not be tested apart from pop,");

    let grade =
        grade_stack(&LIST.replace("int size(struct stack *s)", "int other(struct stack *s)"));
    assert_says(hint(&grade, "push"), "size, so the mistake may be there");
}

#[test]
fn a_stand_in_with_a_state_of_its_own_clears_no_faulty_function() {
    let tasks = ["function = \"reset\"", "function = \"put\"", "function = \"count\""];
    let reference = "\
static int held;
void reset(void) { held = 0; }
void put(void) { held++; }
int count(void) { return held; }
";
    let cases = r#"
CASE(reset, "one") { put(); reset(); EXPECT(count(), 0); }
CASE(put, "two") { reset(); put(); reset(); put(); EXPECT(count(), 1); }
CASE(count, "none") { EXPECT(count(), 0); }
"#;
    let grade = grade("", &tasks, reference, cases, &reference.replace("held = 0", "held *= 1"));
    assert_eq!(task(&grade, "reset")["passed"], false);
}

#[test]
fn a_helper_that_does_not_link_costs_only_the_tasks_that_call_it() {
    let parts = PARTS.replace("2 * number", "lost(number)");
    let grade = grade_program(&format!("int lost(int);\n{parts}"), USERS);
    assert_eq!(passed(&grade), [true, false, true, false, true, true]);
}

#[test]
fn a_case_may_run_another_modules_program() {
    let write = "#include <stdio.h>\nint main(void) { fputs(\"a\", fopen(\"n\", \"w\")); }";
    let read = "#include <stdio.h>\nint main(void) { putchar(fgetc(fopen(\"n\", \"r\"))); }";
    let cases = r#"
CASE(writer, "one") { writer(); EXPECT(file_text("n"), "a"); }
CASE(reader, "given") { give_file("n", "b"); EXPECT(reader().output, "b"); }
CASE(reader, "written") { writer(); EXPECT(reader().output, "a"); }
"#;
    let with =
        |student| grade_modules("", [&["writer"], &["reader"]], cases, [write, read], student);
    let (wrong_writer, wrong_reader) =
        (write.replace("\"a\"", "\"c\""), read.replace("fgetc", "'b' + !"));
    assert_eq!(passed(&with([write, &wrong_reader])), [true, false]);
    assert_eq!(passed(&with([&wrong_writer, read])), [false, true]);
}
