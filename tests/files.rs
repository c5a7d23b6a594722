//! Files as people save them, broken files, and the limits.

use std::io::{self, BufReader, Read};

use zapgames::bowling::Field;
use zapgames::turtle::Group;

const FIELD: &str = "12 4\n3\n1 2 *\n2 3 -\n12 4 12\n";
const BODY: &str = "0 0\n12 -7\n1000 1000\n5 5 -90 255 0 12\n";

fn forms(clean: &str) -> Vec<Vec<u8>> {
    let each_line = |change: &dyn Fn(&str) -> String| {
        clean.lines().map(|line| change(line) + "\n").collect::<String>()
    };
    let with_bom = format!("\u{FEFF}Jánošík 2\r\n{}", clean.replace('\n', "\r\n"));
    let texts = [
        with_bom.clone(),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
        format!("{clean}\x1A"),
        format!("{}\x1A", clean.trim_end()),
        clean.replace('\n', "\n \n\n"),
        clean.replace(' ', "\t"),
        clean.replace(' ', " \u{A0} "),
        format!("# 1 2\n{}", clean.replace('\n', "\n  # 3 4\n")),
        format!("```text\n{clean}```\n"),
        format!("Test 1\n{clean}"),
        format!("1. Domček\n{clean}"),
        format!("3 little houses, 2024-05-01 12:30\n{clean}"),
        format!("x y\n{clean}"),
        clean.replace(' ', ","),
        clean.replace(' ', "; "),
        each_line(&|line| format!("({})", line.replace(' ', ", "))),
        each_line(&|line| format!("[{line}],")),
        clean.replace("12", "12.0"),
        clean.replace('-', "\u{2212}"),
        clean.replace('-', "\u{2013}"),
    ];
    let code_page = clean.bytes().map(|byte| if byte == b'-' { 0x96 } else { byte });
    let mut forms: Vec<Vec<u8>> = texts.map(String::into_bytes).into();
    forms.push(b"Korytna\xE8ky \x9E\xED\r\n".iter().copied().chain(code_page).collect());
    forms.push(with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect());
    forms.push(with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect());
    forms
}

#[test]
fn every_form_gives_the_clean_files_result() {
    // A buffer of one byte splits every character that can be split.
    for form in forms(FIELD) {
        let field = Field::read(BufReader::with_capacity(1, &form[..]));
        assert_eq!(field.ok(), FIELD.parse().ok(), "{}", form.escape_ascii());
    }
    for form in forms(BODY) {
        assert_eq!(
            Group::read(&form[..]).unwrap(),
            BODY.parse().unwrap(),
            "{}",
            form.escape_ascii()
        );
    }
}

#[test]
fn a_broken_field_names_the_line_and_the_cause() {
    for (text, message) in [
        (
            "",
            "line 1: found the end of the file, expected the number of columns, a whole number from 2 to 1000",
        ),
        (
            "1001 5 0",
            "line 1: found \"1001\", expected the number of columns, a whole number from 2 to 1000",
        ),
        (
            "1O 10\n0",
            "line 1: found \"1O\", expected the number of columns, a whole number from 2 to 1000",
        ),
        (
            "3 3\n2\n1 2 5\n",
            "line 3: found the end of the file, expected object 2 of the count of 2",
        ),
        (
            "3 3\n1\n1 2 5\n2 2 5",
            "line 4: found \"2\", expected no more objects than the count of 1",
        ),
        (
            "3 3\r\n2\r\n\r\n1 2 5\r\n1 2 *",
            "line 5: found the cell 1 2 twice, expected each cell once",
        ),
        (
            "3 3\n1\n1 1 5",
            "line 3: found \"1\", expected a row above row 1, a whole number from 2 to 3",
        ),
        (
            "3 3\n1\n1 2 5.5",
            "line 3: found \"5.5\", expected a pin's value from 1 to 100, `*`, `-` or `+`",
        ),
    ] {
        assert_eq!(text.parse::<Field>().unwrap_err().to_string(), message);
    }
}

#[test]
fn a_broken_body_names_the_line_and_the_cause() {
    for (text, start) in [
        ("0 0\n5 5\n", "line 2: found the end of the file, expected the pair `1000 1000`"),
        (
            "0 0\n1000 1000\n1 2 3 4 5",
            "line 3: found the end of the file, expected the blue of turtle 1",
        ),
        (
            "0 0\n1000 1000\n1 2 3 256 0 0",
            "line 3: found \"256\", expected the red of turtle 1, a whole number from 0 to 255",
        ),
        ("0 0\n1.000 5\n1000 1000", "line 2: found \"1.000\", expected a point's x"),
        ("Title\nSubtitle\n0 0", "line 2: found \"Subtitle\", expected a point's x"),
        ("10 20abc\n0 0\n1000 1000", "line 1: found \"20abc\", expected a point's y"),
        ("0 0 // first point\n5 5\n1000 1000", "line 1: found \"//\", expected a point's x"),
        ("points: 0 0 5 5\n1000 1000", "line 1: found \"points:\", expected a point's x"),
        ("10 abc\n0 0\n1000 1000", "line 1: found \"abc\", expected a point's y"),
    ] {
        let message = text.parse::<Group>().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn each_turtle_limit_is_accepted_and_one_more_is_not() {
    let read = |points, turtles| {
        let text =
            format!("{}1000 1000\n{}", "1 2\n".repeat(points), "0 0 0 0 0 0\n".repeat(turtles));
        text.parse::<Group>().map(|group| group.progress().1).map_err(|error| error.to_string())
    };
    assert_eq!(read(1_000_000, 1), Ok(999_999));
    assert!(read(1_000_001, 1).unwrap_err().contains("limit of 1000000"));
    assert_eq!(read(2001, 10_000), Ok(20_000_000));
    assert!(read(2, 10_001).unwrap_err().contains("limit of 10000"));
    assert!(read(2002, 10_000).unwrap_err().contains("limit of 20000000"));
}

#[test]
fn an_input_may_hold_64_mib_and_no_more() {
    let read =
        |bytes: u64| Field::read(BufReader::new(b"2 2 0".chain(io::repeat(b'\n')).take(bytes)));
    assert_eq!(read(64 << 20).unwrap().width(), 2);
    assert_eq!(
        read((64 << 20) + 1).unwrap_err().to_string(),
        "the input is past the limit of 64 MiB"
    );
}
