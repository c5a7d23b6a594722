//! What a teacher's cases can say, and how their failures are shown.

mod dependencies;
mod files;

use serde_json::Value;

use super::{Class, assert_says, column, list, task};

/// Grades `student` on an assignment with no header, whose tasks are these functions or programs.
fn grade(manifest: &str, tasks: &[&str], reference: &str, cases: &str, student: &str) -> Value {
    let class = Class::new();
    let task = |(index, task)| format!("{{ number = {}, points = 1, {task} }},", index + 1);
    let tasks: String = tasks.iter().enumerate().map(task).collect();
    let head = "version = 1\nname = \"hw\"\ntitle = \"Homework\"\nflags = [\"-std=c11\"]";
    let module = format!("[[module]]\nsource = \"work.c\"\ntask = [{tasks}]");
    class.write("hw/assignment.toml", format!("{head}\n{manifest}\n{module}\n"));
    let includes =
        "#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
    let heads = reference.lines().filter_map(|line| line.split_once(" {"));
    let heads = heads.filter(|(head, _)| !head.starts_with([' ', '#']) && !head.contains("main("));
    class.write(
        "hw/tests/functions.h",
        heads.map(|(head, _)| format!("{head};\n")).collect::<String>(),
    );
    class.write("hw/tests/work.c", cases);
    class.write("hw/starter/words.txt", "apple\n");
    class.write("hw/reference/work.c", format!("{includes}{reference}"));
    class.write("jan/work.c", format!("{includes}{student}"));
    class.grades(&["jan", "--assignment=hw"]).remove(0)
}

/// The same, where each line of the `reference` is a function, and a task.
fn grade_functions(reference: &str, cases: &str, student: &str) -> Value {
    let names =
        reference.lines().filter_map(|line| line.split('(').next()?.rsplit([' ', '*']).next());
    let names = names.filter(|name| !name.ends_with('>'));
    let tasks: Vec<_> = names.map(|name| format!("function = {name:?}")).collect();
    grade("", &Vec::from_iter(tasks.iter().map(String::as_str)), reference, cases, student)
}

fn passed(grade: &Value) -> Vec<bool> {
    list(&grade["tasks"]).iter().map(|task| task["passed"] == true).collect()
}

/// The call, what was expected and what happened.
fn failure<'a>(grade: &'a Value, function: &str) -> [&'a str; 3] {
    let failure = &task(grade, function)["failures"][0];
    ["call", "expected", "actual"].map(|field| failure[field].as_str().expect(function))
}

fn line(grade: &Value, function: &str) -> String {
    task(grade, function)["failures"][0]["stack"][0]["code"].as_str().unwrap().into()
}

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
fn a_text_with_no_terminator_is_named_and_not_the_array_after_it() {
    let student = "int size(void) { char first[26], second[27] = \"\"; memset(first, 'a', 26); return strlen(first) + *second; }";
    let cases = "CASE(size, \"one\") { EXPECT(size(), 26); }";
    let grade =
        grade("", &["function = \"size\""], "int size(void) { return 26; }", cases, student);
    assert_says(failure(&grade, "size")[2], "outside the array `first`, at byte 26");
}

#[test]
fn what_a_function_prints_and_reads_is_compared_by_lines() {
    let reference = "\
void greet(void) { char name[9]; if (scanf(\"%8s\", name) == 1) printf(\"Name?\\nHi, %s\\nBye\\n\", name); }
void stairs(int steps) { for (int i = 1; i <= steps; i++) printf(\"%.*s\\n\", i, \"#########\"); }
void word(char *out) { FILE *file = fopen(\"words.txt\", \"r\"); if (fscanf(file, \"%s\", out) == 1) fclose(file); }
void count(int last) { for (int i = 1; i <= last; i++) printf(\"%d\\n\", i); }
";
    let student = reference
        .replace("Hi,", "Hello,")
        .replace("%.*s\\n", "%.*s \\r\\n")
        .replace("i <= last", "i <= last && i < 3");
    let cases = r#"
CASE(greet, "any name") { give_input(text_of("%s\n", any_text("xy", 1, 8))); EXPECT(PRINTED(greet()), PRINTED(reference_greet())); }
CASE(stairs, "three") { EXPECT(PRINTED(stairs(3)), "\x23\n##\n###"); }
CASE(word, "the starter's file") { char out[9]; word(out); EXPECT(out, "apple"); }
CASE(word, "another file") { give_file("words.txt", "pear"); char out[9]; word(out); EXPECT(out, "pear"); }
CASE(word, "the starter's again") { char out[9]; word(out); EXPECT(out, "apple"); }
CASE(count, "any") { int last = any_int(0, 9); EXPECT(PRINTED(count(last)), PRINTED(reference_count(last))); }
"#;
    let tasks = ["greet", "stairs", "word", "count"].map(|name| format!("function = {name:?}"));
    let grade = grade("", &tasks.each_ref().map(String::as_str), reference, cases, &student);
    assert_eq!(column(list(&grade["tasks"]), "passed"), ["false", "true", "true", "false"]);
    assert_eq!(
        failure(&grade, "greet"),
        ["greet()", "prints \"Hi, x\" in line 2", "prints \"Hello, x\" in line 2"]
    );
    assert_eq!(task(&grade, "greet")["failures"][0]["board"], "stdin:\nx\n");
    assert_eq!(
        failure(&grade, "count"),
        ["count(3)", "prints \"3\" in line 3", "prints nothing after line 2"]
    );
}

#[test]
fn a_call_meets_nothing_that_earlier_code_left_behind() {
    let reference = "int first(const int *numbers) { return *numbers; }\n";
    let cases = r#"CASE(first, "any") { int numbers[] = {any_int(0, 9)}; EXPECT(first(numbers), *numbers); }"#;
    let verdicts = |before: &str, body: &str| {
        let head = "#include <signal.h>\n#include <sys/stat.h>\nint sigblock(int);";
        let student = format!("{head}\n{before}\nint first(const int *numbers) {{ {body} }}\n");
        let grade = grade("", &["function = \"first\""], reference, cases, &student);
        let failures = list(&task(&grade, "first")["failures"]);
        (column(failures, "verdict"), grade["points"].as_f64().unwrap())
    };
    let constructor = "__attribute__((constructor)) static void start(void) { srand(getchar()); }";
    assert_eq!(verdicts(constructor, "return *numbers;").1, 1.0);

    let unflushed =
        "fflush(NULL); FILE *file = fopen(\"words.txt\", \"a\"); long size = ftell(file);
        fputs(\"pear\", file); return *numbers + size - 6;";
    assert_eq!(verdicts("", unflushed).1, 1.0);

    let overrun = "volatile int next = numbers[1]; return *numbers;";
    let with_folder =
        format!("static int made; if (!made++ && mkdir(\"out\", 0700)) return -1; {overrun}");
    assert_eq!(verdicts("", &with_folder).1, verdicts("", overrun).1);
    assert!(!verdicts("", &format!("sigblock(-1); {overrun}")).0.is_empty());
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
fn a_misuse_of_the_c_library_is_named_in_plain_words() {
    let source = |body: &str| format!("int use(char *text, int size) {{ {body} return 0; }}\n");
    let cases = r#"CASE(use, "one") { char text[9] = "abcd"; EXPECT(use(text, 4), 0); }"#;
    for (body, words) in [
        ("free(text);", "free or realloc of a pointer that malloc did not give"),
        ("text = malloc(size); free(text); free(text);", "memory that was already freed"),
        ("memset(text, 0, size - 5);", "a negative size"),
        ("strcpy(text, text + 1);", "strcpy is given a source and a target that overlap"),
    ] {
        let grade = grade("", &["function = \"use\""], &source(""), cases, &source(body));
        assert_says(failure(&grade, "use")[2], words);
    }
}

const COPY: &str = "\
int copied;
int main(int argc, char **argv) {
    FILE *in = argc == 3 ? fopen(argv[1], \"r\") : NULL;
    if (!in) exit(2);
    FILE *out = fopen(argv[2], \"w\");
    for (int letter; (letter = fgetc(in)) != EOF; copied++) fputc(letter, out);
    fclose(out);
    printf(\"%d\\n\", copied);
}
";

#[test]
fn a_program_is_judged_by_its_output_files_and_status() {
    let cases = r#"
CASE(copy, "any file") { give_file("a b", any_text("xy\n", 0, 9)); EXPECT(copy("a b", "out"), reference_copy("a b", "out")); }
CASE(copy, "no file") { EXPECT(copy("none", "out").status, 2); }
"#;
    let with = |old, new| grade("", &["program = \"copy\""], COPY, cases, &COPY.replace(old, new));
    assert_eq!(with("copied", "bytes")["points"], 1.0);
    assert_eq!(
        failure(&with("fputc(letter, out)", "fputc(letter == 'y' ? 'Y' : letter, out)"), "copy"),
        ["./copy \"a b\" out", "out has \"y\"", "out has \"Y\""]
    );
    assert_eq!(failure(&with("argv[2]", "\"other\""), "copy")[2], "does not write out");
    assert_eq!(
        failure(&with("exit(2)", "exit(0)"), "copy"),
        ["./copy none out", "ends with status 2", "ends with status 0"]
    );
    let crashed = with("exit(2)", "*(int *)0 = 1");
    assert_eq!(failure(&crashed, "copy")[2], "a crash: a write through a null pointer");
    assert_says(&line(&crashed, "copy"), "if (!in)");
    let hung = with("if (!in) exit(2)", "while (!in) {}");
    assert_says(failure(&hung, "copy")[2], "a hang");
    assert_says(&line(&hung, "copy"), "while (!in)");
}

#[test]
fn slow_code_gets_its_hint_too() {
    let reference = "int zero(int rounds) { return 0; }\n";
    let student = "int zero(int rounds) { int sum; while (rounds--) sum *= 1; return sum; }\n";
    let cases = r#"CASE(zero, "long") { EXPECT(zero(4000000), 0); }"#;
    let grade = grade("", &["function = \"zero\""], reference, cases, student);
    assert_says(&task(&grade, "zero")["hint"].to_string(), "used before it has a value");
}

#[test]
fn forbidden_functions_globals_and_leaks_cost_only_the_tasks_that_have_them() {
    let reference = "\
int length(const char *text) { int count = 0; while (text[count]) count++; return count; }
int doubled(const char *text) { return 2 * length(text); }
int next(int number) { return number + 1; }
char *first(const char *text) { char *out = calloc(2, 1); *out = *text; return out; }
int same(int number) { return number; }
";
    let student = "\
static int measure(const char *text) {
    return strlen(text);
}
int length(const char *text) { return measure(text); }
int doubled(const char *text) { struct { char big[9999]; } a = {{0}}, b = a; return 2 * length(text) + b.big[0]; } // no memcpy
int step = 1;
int next(int number) { return number + step; }
char *first(const char *text) { static char *kept; if (!kept) kept = calloc(1, 1); char *out = calloc(2, 1); *out = *text; return out; }
int same(int number) {
    int *box = calloc(1, sizeof number);
    return *box = number;
}
";
    let cases = r#"
CASE(length, "one") { EXPECT(length("abc"), 3); }
CASE(doubled, "one") { EXPECT(doubled("abc"), 6); }
CASE(next, "one") { EXPECT(next(1), 2); }
CASE(first, "one") { EXPECT(first("abc"), "a"); }
CASE(same, "one") { EXPECT(same(4), 4); }
"#;
    let forbid = "[forbid]\nfunctions_except = [\"calloc\"]\nglobals = true\nleaks = true";
    let tasks =
        ["length", "doubled", "next", "first", "same"].map(|name| format!("function = {name:?}"));
    let grade = grade(forbid, &tasks.each_ref().map(String::as_str), reference, cases, student);
    assert_eq!(column(list(&grade["tasks"]), "points"), ["0.0", "1.0", "0.0", "1.0", "0.0"]);
    assert_eq!(failure(&grade, "length")[2], "work.c calls strlen, which is forbidden");
    assert_eq!(line(&grade, "length"), "return strlen(text);");
    assert_eq!(task(&grade, "next")["deductions"][0]["rule"], "there is no global variable");
    assert_eq!(failure(&grade, "same")[2], "a leak: a block of 4 bytes is never freed");
    assert_says(&line(&grade, "same"), "calloc(1, sizeof number)");
    let leaky = task(&grade, "same");
    assert_eq!(leaky["failures"][0]["rule"], leaky["deductions"][0]["rule"]);
}

#[test]
fn a_program_reads_its_input_after_the_reference_has() {
    let echo =
        "int main(void) { int number = -1; scanf(\"%d\", &number); printf(\"%d\", number); }";
    let cases = r#"
CASE(echo, "one") { give_input("5\n"); EXPECT(echo(), reference_echo()); EXPECT(echo().output, "5"); }
CASE(echo, "none") { EXPECT(echo().output, "-1"); }
"#;
    assert_eq!(grade("", &["program = \"echo\""], echo, cases, echo)["points"], 1.0);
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
fn a_failure_that_needs_earlier_calls_says_so() {
    let reference = "\
int sum(int last) { int total = 0; while (last) total += last--; return total; }
int twice(int number) { return 2 * number; }
";
    let cases = r#"
CASE(sum, "any") { int last = any_int(0, 9); EXPECT(sum(last), last * (last + 1) / 2); }
CASE(twice, "any") { int number = any_int(0, 9); EXPECT(twice(number), 2 * number); }
"#;
    let student = reference.replace("int total", "static int total");
    let student = student.replace("return 2 *", "static int calls; calls++; return 3 *");
    let grade = grade_functions(reference, cases, &student);
    assert_says(failure(&grade, "sum")[2], "only after earlier calls");
    assert_eq!(failure(&grade, "twice")[2], "returns 3");
}

#[test]
fn wide_characters_are_printed_as_a_terminal_shows_them() {
    let reference = "int main(void) { puts(\"5 °C\"); }";
    let cases = r#"CASE(show, "one") { EXPECT(show(), reference_show()); }"#;
    let headers = "#include <locale.h>\n#include <wchar.h>\n";
    for (body, points) in [
        ("setlocale(LC_ALL, \"\"); wprintf(L\"%d °C\\n\", 5);", 1.0),
        ("setlocale(LC_ALL, \"sk_SK.UTF-8\"); printf(\"5 %lcC\\n\", L'°');", 1.0),
        (
            "setlocale(LC_CTYPE, \"\"); fputws(L\"5 \", stdout); putwchar(L'°'); fputwc('C', stdout);",
            1.0,
        ),
        ("wprintf(L\"5 °C\\n\");", 0.0),
    ] {
        let student = format!("{headers}int main(void) {{ {body} }}");
        let grade = grade("", &["program = \"show\""], reference, cases, &student);
        assert_eq!(grade["points"], points, "{body}");
    }
    let cases = r#"CASE(show, "one") { EXPECT(PRINTED(show()), PRINTED(reference_show())); }"#;
    let reference = "void show(void) { printf(\"%2000s°\", \"\"); }";
    let student = format!("{headers}void show(void) {{ wprintf(L\"%2000s°\", \"\"); }}");
    assert_eq!(grade_functions(reference, cases, &student)["points"], 1.0);
}

#[test]
fn a_literal_is_not_called_the_students_own_array() {
    let reference = "int third(const char **words) { return 0; }";
    let cases = r#"CASE(third, "one") { const char *words[] = {"a"}; EXPECT(third(words), 0); }"#;
    let grade = grade_functions(reference, cases, &reference.replace("0", "words[0][2]"));
    assert_says(failure(&grade, "third")[2], "a read outside a string literal, at index 2");
}

#[test]
fn a_difference_far_into_a_line_is_shown() {
    let reference =
        "void dots(void) { for (int i = 0; i < 900; i++) putchar('.'); puts(\"end\"); }";
    let cases = r#"CASE(dots, "one") { EXPECT(PRINTED(dots()), PRINTED(reference_dots())); }"#;
    let grade = grade_functions(reference, cases, &reference.replace("end", "END"));
    let [_, expected, actual] = failure(&grade, "dots");
    assert_says(expected, "..end\" in line 1, from its byte 861");
    assert_says(actual, "..END\"");
}
