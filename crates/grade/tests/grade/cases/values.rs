//! Comparing numbers, texts, arrays and grids.

use super::{assert_says, failure, grade, grade_functions, line, passed, prepare, task};

#[test]
fn a_failure_is_shrunk_and_shown_with_its_values() {
    let reference = "\
int largest(int count, const int *numbers) { int most = numbers[0]; while (count--) if (numbers[count] > most) most = numbers[count]; return most; }
long twice(long number) { return 2 * number; }
bool has(const char *text, char letter) { return strchr(text, letter); }
float half(float number) { return number / 2; }
int share(int whole, int parts) { return parts ? whole / parts : 0; }
";
    let student = "\
int largest(int count, const int *numbers) { int most = numbers[0]; while (count--) if (numbers[count] > most && numbers[count] != 7) most = numbers[count]; return most; }
long twice(long number) { return (int)(2 * number); }
bool has(const char *text, char letter) { return strchr(text + (*text == 'c'), letter); }
float half(float number) { return number > 10 ? number * 0.4 : number * 0.50001; }
int share(int whole, int parts) {
    return whole / (parts == 5 ? 0 : parts + !parts) * !!parts;
}
int main(void) { return 1; }
";
    let cases = r#"
CASE(largest, "any") { int count = any_int(1, 30), numbers[count]; FILL(numbers, any_int(0, 7)); EXPECT(largest(count, numbers), reference_largest(count, numbers)); }
CASE(twice, "any") { long number = any_long(0, 1L << 40); EXPECT(twice(number), 2 * number); }
CASE(has, "any") { char *text = any_text("abc", 0, 4), letter = any_char("abc"); EXPECT(has(text, letter), reference_has(text, letter)); }
CASE(half, "small") { EXPECT_NEAR(half(any_double(-0.5, 0.5)), 0, 0.26); }
CASE(half, "whole") { float number = any_int(0, 50); EXPECT_NEAR(half(number), number / 2, 0.01); }
CASE(share, "any") { int whole = any_int(-99, 99), parts = any_int(0, 9); EXPECT(share(whole, parts), reference_share(whole, parts)); }
"#;
    let tasks =
        ["largest", "twice", "has", "half", "share"].map(|name| format!("function = {name:?}"));
    let grade = grade("", &tasks.each_ref().map(String::as_str), reference, cases, student);
    assert_eq!(failure(&grade, "largest"), ["largest(2, {0, 7})", "returns 7", "returns 0"]);
    assert_eq!(
        failure(&grade, "twice"),
        ["twice(1073741824)", "returns 2147483648", "returns -2147483648"]
    );
    assert_eq!(failure(&grade, "has"), ["has(\"c\", 'c')", "returns true", "returns false"]);
    assert_eq!(failure(&grade, "half"), ["half(11)", "returns 5.5, within 0.01", "returns 4.4"]);
    assert_eq!(
        failure(&grade, "share"),
        ["share(0, 5)", "returns 0", "a crash: a division by zero"]
    );
    assert_says(&line(&grade, "share"), "return whole /");
}

#[test]
fn buffers_terminators_and_grids_are_judged_to_the_byte() {
    let reference = "\
void copy(const char *text, char *out) { strcpy(out, text); }
void pad(char *out) { strcpy(out, \"ab\"); }
void eye(int size, bool grid[size][size]) { for (int i = 0; i < size * size; i++) grid[i / size][i % size] = i % (size + 1) == 0; }
int corner(int rows, int cols, int grid[rows][cols]) { return grid[rows - 1][cols - 1]; }
char *nothing(void) { return NULL; }
";
    let student = "\
void copy(const char *text, char *out) { memcpy(out, text, strlen(text)); }
void pad(char *out) {
    strcpy(out, \"ab\");
    out[3] = 0;
}
void eye(int size, bool grid[size][size]) { for (int i = 0; i < size; i++) grid[i][i] = true; }
int corner(int rows, int cols, int grid[rows][cols]) { return grid[rows - 1][cols]; }
char *nothing(void) { return \"\"; }
";
    let cases = r#"
CASE(copy, "any") { char *text = any_text("ab", 1, 9), out[strlen(text) + 1]; copy(text, out); EXPECT(out, text); }
CASE(pad, "fits") { char out[3]; pad(out); EXPECT(out, "ab"); }
CASE(eye, "any") { int size = any_int(1, 5); bool grid[size][size], wanted[size][size]; reference_eye(size, wanted); eye(size, grid); EXPECT(grid, wanted); }
CASE(corner, "one") { int grid[2][3] = {{1, 2, 3}, {4, 5, 60}}; EXPECT(corner(2, 3, grid), 60); }
CASE(nothing, "is null") { EXPECT(nothing(), NULL); }
"#;
    let tasks =
        ["copy", "pad", "eye", "corner", "nothing"].map(|name| format!("function = {name:?}"));
    let grade = grade("", &tasks.each_ref().map(String::as_str), reference, cases, student);
    assert_eq!(
        failure(&grade, "copy"),
        ["copy(\"a\", out)", "out is \"a\"", "out is \"a\" with no '\\0' after it"]
    );
    assert!(task(&grade, "copy")["hint"].is_null());
    assert_eq!(
        failure(&grade, "pad")[2],
        "a write outside the array of argument 1, at index 3; its size is 3"
    );
    assert_eq!(line(&grade, "pad"), "out[3] = 0;");
    assert_eq!(failure(&grade, "eye")[2], "grid is a grid with nothing written at [0][1]");
    let grids = &task(&grade, "eye")["failures"][0];
    assert_eq!(
        (&grids["expected_board"], &grids["actual_board"]),
        (&"1 0\n0 1\n".into(), &"1 ?\n? 1\n".into())
    );
    assert_eq!(
        failure(&grade, "corner")[2],
        "a read outside the array, at index [1][3]; its size is [2][3]"
    );
    assert_eq!(task(&grade, "corner")["failures"][0]["board"], "grid:\n 1  2  3\n 4  5 60\n");
    assert_eq!(failure(&grade, "nothing"), ["nothing()", "returns NULL", "returns \"\""]);
}

#[test]
fn a_variable_that_a_case_leaves_unset_is_never_zero() {
    let reference = "\
void count(int *out) { *out = 0; *out += 2; }
void sum(double *out) { *out = 0; *out += 2; }
void name(char *out) { *out = 0; strcat(out, \"Eva\"); }
void clear(int *out) { *out = 0; out[1] = 0; }
";
    let cases = r#"
CASE(count, "one") { int number; count(&number); EXPECT(number, 2); }
CASE(sum, "one") { double total; sum(&total); EXPECT_NEAR(total, 2, 0.1); }
CASE(name, "one") { char text[8]; name(text); EXPECT(text, "Eva"); }
CASE(clear, "one") { int marks[2]; clear(marks); EXPECT(marks[0], 0); }
"#;
    let tasks = ["count", "sum", "name", "clear"].map(|name| format!("function = {name:?}"));
    let tasks = tasks.each_ref().map(String::as_str);
    let points = |student: &str| grade("", &tasks, reference, cases, student)["points"].clone();
    assert_eq!(points(reference), 4.0);
    assert_eq!(points(&reference.replace("*out = 0;", "")), 0.0);
}

#[test]
fn a_pointer_that_was_never_set_is_not_followed() {
    let reference = "\
char **words(void) { char **all = malloc(9 * sizeof *all); all[0] = \"a\"; all[1] = \"b\"; return all; }
int split(char *out[]) { out[0] = \"a\"; return 1; }
int parse(char *text, char **end) { *end = text + 1; return 1; }
int *spare(void) { int *all = malloc(9 * sizeof *all); *all = 4; return all; }
char *unused(void) { return (char *)0x100000000; }
";
    let cases = r#"
CASE(words, "two") { EXPECT(words(), reference_words()); }
CASE(split, "one") { char *out[5], *wanted[5]; EXPECT(split(out), reference_split(wanted)); EXPECT(out, wanted); }
CASE(parse, "one") { char *end; parse("1x", &end); EXPECT(end, "x"); }
CASE(spare, "one") { EXPECT(spare(), reference_spare()); }
CASE(unused, "one") { CHECK(unused(), "a pointer"); }
"#;
    for allocation in ["malloc(2 *", "malloc(50 *", "realloc(malloc(1), 50 *", "calloc(1, 50 *"] {
        let grade = grade_functions(reference, cases, &reference.replace("malloc(9 *", allocation));
        assert_eq!(grade["points"], 5.0, "{allocation}");
    }
    let student = reference.replace("all[1] = \"b\";", "").replace("*end = text + 1;", "");
    let grade = grade_functions(reference, cases, &student.replace("malloc(9", "malloc(3"));
    assert_eq!(failure(&grade, "words")[2], "returns {\"a\", ?, ?}");
    assert_eq!(failure(&grade, "parse")[2], "end is a pointer that was never set");
}

#[test]
fn the_first_elements_are_compared_past_a_zero() {
    let reference = "\
void board(char cells[2][2]) { cells[0][1] = 'X'; }
void counts(char *out) { out[2] = 'X'; }
char *made(void) { char *out = calloc(9, 1); out[1] = 'X'; return out; }
void bytes(char *out) { out[2] = 'X'; }
int *none(void) { return malloc(0); }
";
    let cases = r#"
CASE(board, "one") { char cells[2][2] = {0}, wanted[2][2] = {0}; reference_board(wanted); board(cells); EXPECT_FIRST(4, cells, wanted); }
CASE(counts, "one") { char out[9] = {0}, wanted[] = {0, 0, 'X', 1}; counts(out); EXPECT_FIRST(3, out, wanted); }
CASE(made, "one") { EXPECT_FIRST(2, made(), reference_made()); }
CASE(bytes, "one") { char out[9] = "a"; bytes(out); EXPECT(out, "a\0X"); }
CASE(none, "one") { EXPECT_FIRST(0, none(), reference_none()); }
"#;
    let student = reference.replace("'X'", "'O'").replace("malloc(0)", "NULL");
    let grade = grade_functions(reference, cases, &student);
    assert_eq!(passed(&grade), [false, false, false, false, true]);
    assert_eq!(failure(&grade, "board")[2], "cells is a grid with 'O' at [0][1]");
    assert_eq!(failure(&grade, "bytes")[2], r#"out is "a\0O""#);
}

#[test]
fn a_grid_that_may_be_texts_or_a_board_is_the_teachers_to_explain() {
    let reference = "void put(char cells[2][3]) { cells[1][1] = 'X'; }";
    let cases = r#"CASE(put, "one") { char cells[2][3] = {0}, wanted[2][3] = {0}; reference_put(wanted); put(cells); EXPECT(cells, wanted); }"#;
    let class = prepare("", &["function = \"put\""], reference, cases, reference);
    let ran = class.run(&["jan", "--assignment=hw"]);
    assert_says(&ran.stderr, "compare texts row by row, and a board with EXPECT_FIRST");
    assert_eq!(ran.status, Some(3));
}

#[test]
fn what_the_reference_leaves_unset_may_be_anything() {
    let reference = "\
void names(char out[2][4]) { strcpy(out[0], \"ab\"); /* out[1][0] = 0; */ }
void number(int *out) { /* *out = 0; */ }
void text(char *out) { /* *out = 0; */ }
void small(short *out) { *out = 1; /* out[1] = 0; */ }
void end(char **out) { /* *out = NULL; */ }
";
    let cases = r#"
CASE(names, "one") { char got[2][4], wanted[2][4]; reference_names(wanted); names(got); EXPECT(got, wanted); }
CASE(number, "one") { int got, wanted; reference_number(&wanted); number(&got); EXPECT(got, wanted); }
CASE(text, "one") { char got[4], wanted[4]; reference_text(wanted); text(got); EXPECT(got, wanted); }
CASE(small, "one") { short got[2], wanted[2]; reference_small(wanted); small(got); EXPECT(got, wanted); }
CASE(end, "one") { char *got, *wanted; reference_end(&wanted); end(&got); EXPECT(got, wanted); }
"#;
    let student = reference.replace("/*", "").replace("*/", "");
    assert_eq!(passed(&grade_functions(reference, cases, &student)), [true; 5]);
}

#[test]
fn a_tolerance_includes_its_ends_and_holds_for_huge_numbers() {
    let reference = "\
double near(void) { return 1.25; }
float narrow(void) { return 1.25; }
long double huge(void) { return 1.25 * 1e400L; }
";
    let cases = r#"
CASE(near, "one") { EXPECT_NEAR(near(), 1.25, 0.01); }
CASE(narrow, "one") { EXPECT_NEAR(narrow(), 1.25, 0.01); }
CASE(huge, "one") { EXPECT(huge(), reference_huge()); }
"#;
    for (value, is_near) in [("1.24", true), ("1.26", true), ("1.2601", false)] {
        let grade = grade_functions(reference, cases, &reference.replace("1.25", value));
        assert_eq!(passed(&grade), [is_near, is_near, false], "{value}");
    }
}
