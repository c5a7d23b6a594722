//! A field in the form that `game_field` prints is refused, or is a level that reads back.
#![no_main]

#[path = "../../src/bin/zapgames/ballsort_solve/printed_field.rs"]
mod printed_field;

use zapgames::program::Lines;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for line in printed_field::join_lines(Lines::new(file)).flatten() {
        if let Ok(puzzle) = printed_field::parse(&line.text)
            && puzzle.legal_moves().next().is_some()
        {
            assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
        }
    }
});
