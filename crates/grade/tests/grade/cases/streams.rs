//! What a call prints and reads.

use super::{assert_says, column, failure, grade, grade_functions, list, passed, task};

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
        ("setlocale(LC_ALL, \"\"); printf(\"5 \"); wprintf(L\"°C\");", 0.0),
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
fn a_difference_far_into_a_line_is_shown() {
    let reference =
        "void dots(void) { for (int i = 0; i < 900; i++) putchar('.'); puts(\"end\"); }";
    let cases = r#"CASE(dots, "one") { EXPECT(PRINTED(dots()), PRINTED(reference_dots())); }"#;
    let grade = grade_functions(reference, cases, &reference.replace("end", "END"));
    let [_, expected, actual] = failure(&grade, "dots");
    assert_says(expected, "..end\" in line 1, from its byte 861");
    assert_says(actual, "..END\"");
}

#[test]
fn a_function_may_use_wide_characters_where_the_reference_uses_bytes() {
    let reference = "\
int count(void) { int count = 0; while (getchar() != EOF) count++; return count; }
void heart(void) { puts(\"♥\"); }
";
    let cases = r#"
CASE(count, "two") { give_input("ab"); EXPECT(count(), reference_count()); EXPECT(count(), reference_count()); }
CASE(heart, "one") { EXPECT(PRINTED(heart()), PRINTED(reference_heart())); }
"#;
    let student = reference.replace("getchar() != EOF", "getwchar() != WEOF");
    let student = student.replace("puts(\"♥\")", "printf(\"%lc\", L'♥')");
    let grade = grade_functions(reference, cases, &format!("#include <wchar.h>\n{student}"));
    assert_eq!(passed(&grade), [true, true]);
}

#[test]
fn a_function_that_closes_a_standard_stream_is_called_again() {
    let reference = "void echo(void) { putchar(getchar()); }";
    let cases = r#"CASE(echo, "any") { char *text = any_text("ab", 1, 1); give_input(text); EXPECT(PRINTED(echo()), PRINTED(reference_echo())); }"#;
    for stream in ["stdout", "stdin", "stderr"] {
        let student = reference.replace("; }", &format!("; fclose({stream}); }}"));
        assert_eq!(passed(&grade_functions(reference, cases, &student)), [true], "{stream}");
    }
}
