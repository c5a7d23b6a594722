//! A move string that is accepted prints as one that gives the same game.
#![no_main]

use zapgames::connect_four::Game;

libfuzzer_sys::fuzz_target!(|input: (u8, u8, &str)| {
    let (rows, columns) = (usize::from(input.0 % 16), usize::from(input.1 % 16));
    if let Ok(game) = Game::from_moves(rows, columns, input.2) {
        assert_eq!(Game::from_moves(rows, columns, &game.to_string()), Ok(game));
    }
});
