//! `zapgames c4 solve`.

#![cfg(feature = "cli")]

mod common;

use common::zapgames;

fn answers(options: &str, input: &str) -> String {
    let ran = zapgames(&format!("c4 solve {options}"), input);
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
    ran.stdout
}

#[test]
fn a_line_gets_its_score_and_the_rest_of_it_is_ignored() {
    let input = "\u{feff}# known\r\n-\r\n\r\n226744515337 99\r\n4343434";
    assert_eq!(answers("", input), "- 1\n226744515337 7\n4343434 -18\n");
    assert_eq!(answers("--no-book --threads 2 --memory 1", "475772722323"), "475772722323 4\n");
    assert_eq!(answers("--rows 4 --columns 6", "-"), "- -1\n");
    assert_eq!(answers("--rows 4 --columns 12", "10,10,11,11"), "10,10,11,11 21\n");
}

#[test]
fn all_columns_and_the_best_move() {
    assert_eq!(answers("--all-columns", "-"), "- -2 -1 0 1 0 -1 -2\n");
    assert_eq!(answers("--all-columns", "4343434"), "4343434 - - - - - - -\n");
    let one_full = answers("--all-columns", "111111434343");
    assert!(one_full.starts_with("111111434343 - -15 ") && one_full.ends_with(" 15 -15 -15 -15\n"));
    assert_eq!(answers("--best-move", "-\n434343\n4343434"), "- 1 4\n434343 18 4\n4343434 -18 -\n");
}

#[test]
fn what_is_out_of_reach_is_unknown() {
    assert_eq!(answers("--no-book --time-limit 0", "-\n434343"), "- unknown\n434343 18\n");
    assert_eq!(answers("--no-book --time-limit 0 --all-columns", "-"), "- unknown\n");
    assert_eq!(
        answers("--rows 20 --columns 20 --best-move", "9,1,9,1,9,1"),
        "9,1,9,1,9,1 unknown 9\n"
    );
}

#[test]
fn a_bad_line_is_reported_and_the_others_are_answered() {
    let ran = zapgames("c4 solve", "48\n1111111\n-\n43434343\n");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), "- 1\n"));
    for words in ["line 1: move 2", "line 2: move 7", "is full", "line 4: move 8", "already over"] {
        assert!(ran.stderr.contains(words), "{}", ran.stderr);
    }
}

#[test]
fn bad_options_are_bad_usage() {
    for options in
        ["--rows 3", "--threads 0", "--memory 0", "--time-limit x", "--all-columns --best-move"]
    {
        let ran = zapgames(&format!("c4 solve {options}"), "-");
        assert_eq!((ran.status, ran.stdout.as_str()), (Some(2), ""), "{options}");
    }
}
