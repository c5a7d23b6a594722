//! The files that calls read and write.

use std::process::Command;

use super::{column, failure, grade, grade_functions, list, passed, prepare, task};
use crate::{common, parsed};

#[test]
fn what_one_task_does_to_the_starters_file_reaches_no_other() {
    let reference = "\
void spoil(void) {}
bool is_whole(void) { char text[9] = \"\"; FILE *file = fopen(\"words.txt\", \"r\"); return file && fread(text, 1, 8, file) && !fclose(file) && !strcmp(text, \"apple\\n\") && !fopen(\"new\", \"r\"); }
";
    let cases =
        "CASE(spoil, \"any\") { spoil(); }\nCASE(is_whole, \"any\") { EXPECT(is_whole(), true); }";
    let tasks = ["function = \"spoil\"", "function = \"is_whole\""];
    for damage in [
        "freopen(\"words.txt\", \"r+\", stdout); putchar('A'); fflush(stdout);",
        "freopen(\"words.txt\", \"a\", stdout); putchar('A'); fflush(stdout); abort();",
        "freopen(\"words.txt\", \"w\", stdout);",
        "rename(\"words.txt\", \"new\");",
    ] {
        let student = reference.replace("(void) {}", &format!("(void) {{ {damage} }}"));
        let grade = grade("", &tasks, reference, cases, &student);
        assert_eq!(task(&grade, "is_whole")["passed"], true, "{damage}");
    }
}

#[test]
fn a_case_may_hold_a_given_file_open_while_the_reference_runs() {
    let code = "\
int load(void) { FILE *file = fopen(\"n\", \"r\"); int digit = fgetc(file); fclose(file); return digit; }
void save(FILE *file, int digit) { fputc(digit, file); }
";
    let cases = r#"
CASE(load, "given") { give_file("n", "1"); EXPECT(load(), '1'); }
CASE(save, "next") { give_file("n", "1"); FILE *file = fopen("n", "r+"); save(file, reference_load() + 1); fclose(file); EXPECT(file_text("n"), "2"); }
"#;
    let grade = grade("", &["function = \"load\"", "function = \"save\""], code, cases, code);
    assert_eq!(grade["points"], 2.0);
}

#[test]
fn files_last_from_call_to_call_but_the_references_do_not_reach_the_student() {
    let reference = "\
void save(int number) { FILE *file = fopen(\"n\", \"w\"); fputc(number, file); fclose(file); }
int load(void) { FILE *file = fopen(\"n\", \"r\"); int number = fgetc(file); fclose(file); return number; }
void mark(void) { fclose(fopen(\"m\", \"w\")); }
void pipe_one(FILE *in, FILE *out) { fputc(fgetc(in), out); }
";
    let cases = r#"
CASE(save, "back") { int number = any_int(0, 9); save(number); EXPECT(load(), number); }
CASE(load, "given") { give_file("n", "A"); EXPECT(load(), 65); }
CASE(mark, "made") { reference_mark(); const char *wanted = file_text("m"); mark(); EXPECT(file_text("m"), wanted); }
CASE(pipe_one, "open") { give_file("in", "xy"); FILE *out = fopen("out", "w"); pipe_one(fopen("in", "r"), out); fclose(out); EXPECT(file_text("out"), "x"); }
CASE(pipe_one, "nameless") { FILE *file = tmpfile(); give_input("z"); pipe_one(stdin, file); EXPECT(ftell(file), 1); }
"#;
    let tasks = ["save", "load", "mark", "pipe_one"].map(|name| format!("function = {name:?}"));
    let student = reference.replace("fclose(fopen(\"m\", \"w\"));", "puts(\"m\");");
    let grade = grade("", &tasks.each_ref().map(String::as_str), reference, cases, &student);
    assert_eq!(column(list(&grade["tasks"]), "passed"), ["true", "true", "false", "true"]);
}

#[test]
fn a_zero_byte_ends_no_file_and_no_literal() {
    let writer = |name, bytes| {
        format!(
            "void {name}(void) {{ FILE *file = fopen(\"x\", \"w\"); fwrite({bytes}, file); fclose(file); }}\n"
        )
    };
    let source =
        |binary, text| writer("literal", binary) + &writer("twin", binary) + &writer("text", text);
    let cases = r#"
CASE(literal, "one") { literal(); EXPECT(file_text("x"), "\1\0\377\0"); }
CASE(twin, "one") { reference_twin(); const char *wanted = file_text("x"); twin(); EXPECT(file_text("x"), wanted); }
CASE(text, "one") { char wanted[9] = "ab"; text(); EXPECT(file_text("x"), wanted); }
"#;
    let reference = source(r#""\1\0\377\0", 1, 4"#, r#""ab", 1, 2"#);
    let with = |binary, text| grade_functions(&reference, cases, &source(binary, text));
    for binary in [r#""\1", 1, 1"#, r#""\1\0\2\0", 1, 4"#, r#""\1\0\377", 1, 3"#] {
        assert_eq!(passed(&with(binary, r#""ab", 1, 2"#)), [false, false, true], "{binary}");
    }
    let longer = with(r#""\1\0\377\0", 1, 5"#, r#""ab", 1, 3"#);
    assert_eq!(passed(&longer), [false; 3]);
    assert_eq!(failure(&longer, "text")[2], r#"file_text("x") is "ab\0""#);

    let reference = "void cut(char *text) { text[1] = 0; }";
    let cases = r#"CASE(cut, "one") { char text[] = "a b"; cut(text); EXPECT(text, "a\0b"); }"#;
    let student = reference.replace("= 0", "= text[2] = 0");
    assert_eq!(passed(&grade_functions(reference, cases, &student)), [false]);
}

const DIARY: &str = "\
void add(int digit) { FILE *file = fopen(\"n\", \"a\"); fputc(digit, file); fclose(file); }
int size(void) { FILE *file = fopen(\"n\", \"r\"); if (!file) return -1; fseek(file, 0, SEEK_END); int end = ftell(file); fclose(file); return end; }
";

#[test]
fn each_side_keeps_its_own_files() {
    let cases = r#"
CASE(add, "both") { add('1'); reference_add('1'); add('2'); reference_add('2'); EXPECT(size(), reference_size()); }
CASE(size, "across") { add('1'); EXPECT(reference_size(), -1); EXPECT(size(), 1); }
CASE(size, "given later") { add('1'); reference_add('1'); give_file("n", "abc"); EXPECT(size(), 3); EXPECT(reference_size(), 3); }
CASE(size, "the case's own") { FILE *file = fopen("n", "wb"); fwrite("\0\0", 1, 2, file); fclose(file); reference_add(0); EXPECT(size(), 2); }
CASE(size, "none is left") { EXPECT(size(), -1); }
"#;
    assert_eq!(passed(&grade_functions(DIARY, cases, DIARY)), [true, true]);
    let overwrites = DIARY.replace("\"a\"", "\"w\"");
    assert_eq!(passed(&grade_functions(DIARY, cases, &overwrites)), [false, true]);

    let program = "int main(void) { FILE *file = fopen(\"n\", \"a\"); fputc('x', file); }";
    let cases = r#"CASE(log, "twice") { log(); reference_log(); EXPECT(log(), reference_log()); }"#;
    let student = program.replace("\"a\"", "\"w\"");
    assert_eq!(passed(&grade("", &["program = \"log\""], program, cases, &student)), [false]);
}

#[test]
fn the_references_file_is_not_the_students_however_it_is_made() {
    let cases =
        r#"CASE(make, "one") { reference_make(); make(); CHECK(file_text("n"), "n is made"); }"#;
    for body in ["creat(\"n\", 0600)", "open(\"n\", O_CREAT, 0600)", "rename(\"words.txt\", \"n\")"]
    {
        let reference = format!("#include <fcntl.h>\nvoid make(void) {{ {body}; }}");
        let grade = grade_functions(&reference, cases, "void make(void) { puts(\"n\"); }");
        assert_eq!(passed(&grade), [false], "{body}");
    }
}

#[test]
fn a_stream_that_the_case_opened_outlives_a_call_of_the_reference() {
    let reference = "void put(FILE *file) { fputc('x', file); }";
    let cases = r#"CASE(put, "one") { FILE *own = fopen("a", "w"), *other = fopen("b", "w"); put(own); reference_put(other); fclose(own); fclose(other); EXPECT(file_text("a"), file_text("b")); }"#;
    let student = reference.replace("fputc", "fclose(fopen(\"log\", \"w\")); fputc");
    assert_eq!(passed(&grade_functions(reference, cases, &student)), [true]);
    let wrong = student.replace("'x'", "'y'");
    assert_eq!(passed(&grade_functions(reference, cases, &wrong)), [false]);
}

#[test]
fn a_program_must_leave_the_given_files_as_the_reference_does() {
    let source = |body| format!("int main(void) {{ {body}; }}");
    let cases = r#"CASE(tidy, "one") { give_file("a", "AB"); EXPECT(tidy(), reference_tidy()); }"#;
    for (right, wrong, words) in [
        ("fputs(\"AB\", fopen(\"a\", \"w\"))", "fopen(\"a\", \"w\")", "a has \"\""),
        ("", "remove(\"words.txt\")", "leaves no file named words.txt"),
        ("rename(\"a\", \"b\")", "fputs(\"AB\", fopen(\"b\", \"w\"))", "leaves a file named a"),
    ] {
        let grade = grade("", &["program = \"tidy\""], &source(right), cases, &source(wrong));
        assert_eq!(failure(&grade, "tidy")[2], words);
    }
}

#[test]
fn files_that_are_never_closed_do_not_run_out() {
    let reference = "int first(void) { FILE *file = fopen(\"words.txt\", \"r\"); int letter = fgetc(file); fclose(file); return letter; }";
    let cases =
        r#"CASE(first, "often") { any_bool(); for (int i = 0; i < 9; i++) EXPECT(first(), 'a'); }"#;
    let student = reference.replace("fclose(file);", "");
    let class = prepare("", &["function = \"first\""], reference, cases, &student);
    let grader = class.grader(&["jan", "--assignment=hw", "--json"]);
    let mut limited = Command::new("prlimit");
    limited.arg("--nofile=1024").arg(grader.get_program()).args(grader.get_args());
    limited.envs(grader.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let ran = common::run(limited.current_dir(class.path()), "");
    assert_eq!(passed(&parsed(&ran)[0]), [true]);
}
