//! What a teacher's cases can say, and how their failures are shown.

mod dependencies;
mod files;
mod streams;
mod values;

use serde_json::Value;

use super::{Class, assert_says, column, list, task};

/// Grades `student` on an assignment with no header, whose tasks are these functions or programs.
fn grade(manifest: &str, tasks: &[&str], reference: &str, cases: &str, student: &str) -> Value {
    let class = prepare(manifest, tasks, reference, cases, student);
    class.grades(&["jan", "--assignment=hw"]).remove(0)
}

fn prepare(manifest: &str, tasks: &[&str], reference: &str, cases: &str, student: &str) -> Class {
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
    class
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
fn a_text_with_no_terminator_is_named_and_not_the_array_after_it() {
    let student = "int size(void) { char first[26], second[27] = \"\"; memset(first, 'a', 26); return strlen(first) + *second; }";
    let cases = "CASE(size, \"one\") { EXPECT(size(), 26); }";
    let grade =
        grade("", &["function = \"size\""], "int size(void) { return 26; }", cases, student);
    assert_says(failure(&grade, "size")[2], "outside the array `first`, at byte 26");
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
    assert_eq!(failure(&with("argv[2]", "\"other\""), "copy")[2], "leaves no file named out");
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
fn a_literal_is_not_called_the_students_own_array() {
    let reference = "int third(const char **words) { return 0; }";
    let cases = r#"CASE(third, "one") { const char *words[] = {"a"}; EXPECT(third(words), 0); }"#;
    let grade = grade_functions(reference, cases, &reference.replace("0", "words[0][2]"));
    assert_says(failure(&grade, "third")[2], "a read outside a string literal, at index 2");
}
