//! The Connect Four solver and opponents, through the Rust API.

use std::hash::{DefaultHasher, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};

use zapgames_games::connect_four::solver::{
    Opponent, Options, Position, PositionError, Solver, SolverError, Stop, Strength,
};
use zapgames_games::connect_four::{Game, Outcome, Player};

const NEVER: Stop = &|| false;
const AT_ONCE: Stop = &|| true;
const STRENGTHS: [Strength; 4] =
    [Strength::Easy, Strength::Medium, Strength::Hard, Strength::Perfect];

fn without_book() -> Options {
    Options::default().book(false)
}

fn classic(moves: &str) -> Game {
    Game::from_moves(6, 7, moves).unwrap()
}

fn score(solver: &mut Solver, game: &Game) -> i32 {
    solver.score_to_end(game).unwrap()
}

fn play(solver: &mut Solver, mut game: Game, sides: [Strength; 2], seed: u64) -> Game {
    while game.outcome().is_none() {
        let opponent = Opponent::new(sides[game.moves().len() % 2], seed);
        game.play(opponent.choose(solver, &game, NEVER).unwrap()).unwrap();
    }
    game
}

#[test]
fn empty_boards_of_up_to_36_cells_have_their_known_results() {
    let mut solver = Solver::default();
    for (rows, columns) in (4..=7).flat_map(|rows| (4..=8).map(move |columns| (rows, columns))) {
        if rows * columns <= 36 {
            // The second player wins these with the last piece, and the rest are draws.
            let expected = -i32::from([(4, 6), (4, 8), (6, 6)].contains(&(rows, columns)));
            let game = Game::new(rows, columns).unwrap();
            assert_eq!(score(&mut solver, &game), expected, "{rows}x{columns}");
        }
    }
}

#[test]
fn the_cases_that_other_programs_got_wrong() {
    let mut solver = Solver::new(without_book()).unwrap();
    assert_eq!(score(&mut solver, &classic("226744515337")), 7);
    assert_eq!(score(&mut solver, &classic("475772722323")), 4);
    assert_eq!(score(&mut solver, &classic("4343434")), -18);
    let mut game = classic("624222677435323351256677713735115444665411");
    assert_eq!(score(&mut solver, &game), -1);
    assert!(matches!(solver.best_move(&game, NEVER), Err(SolverError::GameOver)));
    assert_eq!(solver.column_scores_to_end(&game).unwrap(), [None; 7]);
    game.undo();
    assert_eq!(score(&mut solver, &game), 1);

    let mut game = classic("226744515337123");
    (0..3).for_each(|_| _ = game.undo());
    assert_eq!(score(&mut solver, &game), 7);
}

#[test]
fn threads_and_table_sizes_do_not_change_scores() {
    // The last board takes one-word entries in a large table, and wide ones in a small table.
    let games =
        [(6, 7, "44443332"), (6, 7, "17263455"), (5, 6, "-"), (7, 8, "3182264118866124726528")];
    let games = games.map(|(rows, columns, moves)| Game::from_moves(rows, columns, moves).unwrap());
    let scores = |threads, memory| {
        let mut solver = Solver::new(without_book().threads(threads).memory(memory)).unwrap();
        games.each_ref().map(|game| {
            let best = solver.best_move(game, NEVER).unwrap();
            let mut next = game.clone();
            next.play(best.column).unwrap();
            assert_eq!(best.score, Some(-score(&mut solver, &next)));
            best.score
        })
    };
    let expected = scores(1, 64 << 20);
    assert_eq!(scores(2, 3 << 20), expected);
    assert_eq!(scores(5, 1 << 20), expected);
}

#[test]
fn the_first_moves_need_no_search() {
    let mut solver = Solver::default();
    let scores = solver.column_scores(&classic("-"), AT_ONCE).unwrap().unwrap();
    assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2].map(Some));
    let best = solver.best_move(&classic("-"), AT_ONCE).unwrap();
    assert_eq!((best.column, best.score), (3, Some(1)));
    let mut game = classic("-");
    for column in [0, 6, 1] {
        game.play(column).unwrap();
        game.play(solver.best_move(&game, AT_ONCE).unwrap().column).unwrap();
        assert!(solver.best_move(&game, AT_ONCE).unwrap().is_proven());
    }
    assert_eq!(solver.progress().nodes(), 0);
}

/// A game of `length` moves that is not over.
fn random_game(seed: u64, length: usize) -> Game {
    let mut hasher = DefaultHasher::new();
    hasher.write_u64(seed);
    let mut game = classic("-");
    while game.moves().len() < length {
        hasher.write_u8(0);
        if game.play(hasher.finish() as usize % 7).is_ok() && game.outcome().is_some() {
            game = classic("-");
        }
    }
    game
}

#[test]
fn the_book_has_every_position_of_up_to_ten_moves() {
    assert!(include_bytes!("../../src/connect_four/solver/book.bin").len() <= 1 << 20);
    let mut solver = Solver::default();
    for seed in 0..20_000 {
        let game = random_game(seed, seed as usize % 10);
        let best = solver.best_move(&game, AT_ONCE).unwrap();
        let scores = solver.column_scores(&game, AT_ONCE).unwrap().unwrap();
        assert_eq!(best.score, solver.score(&game, AT_ONCE).unwrap(), "{game}");
        assert_eq!(best.score, scores[best.column], "{game}");
        assert_eq!(best.score, scores.into_iter().max().unwrap(), "{game}");
    }
    assert_eq!(solver.progress().nodes(), 0);
}

#[test]
fn a_sample_of_the_book_agrees_with_the_search() {
    let mut reader = Solver::default();
    let mut searcher = Solver::new(without_book()).unwrap();
    for (length, count) in [(7, 5), (8, 10), (9, 20), (10, 100)] {
        for game in (0..count).map(|seed| random_game(seed, length)) {
            assert_eq!(score(&mut reader, &game), score(&mut searcher, &game), "{game}");
        }
    }
    assert_eq!(reader.progress().nodes(), 0);
}

#[test]
fn scores_just_past_the_book_agree_with_the_search() {
    let mut reader = Solver::default();
    let mut searcher = Solver::new(without_book()).unwrap();
    for game in (0..12).map(|seed| random_game(seed, 10)) {
        let scores = reader.column_scores_to_end(&game).unwrap();
        assert_eq!(scores, searcher.column_scores_to_end(&game).unwrap(), "{game}");
    }
    assert!(reader.progress().nodes() > 0);
    assert!(reader.progress().nodes() < searcher.progress().nodes());
}

#[test]
fn a_board_that_no_game_leads_to_is_searched() {
    let mut reader = Solver::default();
    let mut searcher = Solver::new(without_book()).unwrap();
    for lowest_rows in
        [".XX.XX..OO.OO.", ".X.XXX..O.OOO.", "XX..XXXOO..OOO", "..X.....XXX....OOO.O."]
    {
        let cells = format!("{lowest_rows:.>42}");
        let position = Position::from_board(6, 7, cells.as_bytes(), Player::First).unwrap();
        let scores = reader.column_scores_to_end(position.clone()).unwrap();
        assert_eq!(scores, searcher.column_scores_to_end(position.clone()).unwrap(), "{cells}");
        assert_eq!(reader.score_to_end(position).ok(), scores.into_iter().max().unwrap());
    }
}

#[test]
fn a_stopped_search_gives_a_sensible_move_and_spoils_nothing() {
    for threads in [1, 3] {
        let mut solver = Solver::new(without_book().threads(threads)).unwrap();
        // Only columns 3 and 6 stop three in a row with both ends open.
        let game = classic("445");
        let polls = AtomicUsize::new(0);
        let progress = solver.progress();
        let just_once = || polls.fetch_add(1, Ordering::Relaxed) == 1000;
        let best = solver.best_move(&game, &just_once).unwrap();
        assert!(!best.is_proven() && [2, 5].contains(&best.column), "{best:?}");
        assert!((1000..300_000).contains(&progress.nodes()));
        assert_eq!(solver.score(&game, AT_ONCE).unwrap(), None);
        assert_eq!(solver.column_scores(&game, AT_ONCE).unwrap(), None);
        assert_eq!(score(&mut solver, &classic("475772722323")), 4);
    }
}

#[test]
fn boards_past_128_bits_get_unproven_moves() {
    let mut solver = Solver::default();
    let largest = Game::from_moves(15, 8, "778").unwrap();
    let won = Game::from_moves(15, 8, "7766").unwrap();
    assert_eq!(solver.score(&largest, AT_ONCE).unwrap(), None);
    assert_eq!(solver.score(&won, NEVER).unwrap(), Some(57));
    for (rows, columns) in [(16, 8), (12, 40), (1000, 1000)] {
        let game = Game::from_moves(rows, columns, "4,4,5,5").unwrap();
        assert_eq!(solver.score(&game, NEVER).unwrap(), None);
        assert!(matches!(solver.score_to_end(&game), Err(SolverError::TooLarge)));
        assert!(matches!(solver.column_scores_to_end(&game), Err(SolverError::TooLarge)));
        let best = solver.best_move_to_end(&game).unwrap();
        assert!(!best.is_proven() && [2, 5].contains(&best.column), "{best:?}");
    }
}

#[test]
fn no_opponent_passes_over_a_win() {
    let mut solver = Solver::default();
    // In each, the other side threatens to win too.
    let wins = [(6, 7, "717171", 6), (9, 30, "30,1,29,1,28,1", 26), (4, 4, "1212123", 1)];
    for (rows, columns, moves, column) in wins {
        let game = Game::from_moves(rows, columns, moves).unwrap();
        for (strength, seed) in
            STRENGTHS.into_iter().flat_map(|strength| (0..20).map(move |seed| (strength, seed)))
        {
            for stop in [NEVER, AT_ONCE] {
                assert_eq!(
                    Opponent::new(strength, seed).choose(&mut solver, &game, stop).unwrap(),
                    column
                );
            }
        }
    }
    for seed in 0..200 {
        let mut game = play(
            &mut solver,
            Game::new(5, 4 + seed as usize % 12).unwrap(),
            [Strength::Easy; 2],
            seed,
        );
        game.undo();
        while game.undo().is_some() {
            for column in game.legal_moves() {
                let mut next = game.clone();
                next.play(column).unwrap();
                assert_eq!(next.outcome(), None, "seed {seed} missed {next}");
            }
        }
    }
}

#[test]
fn each_opponent_beats_the_one_below_and_seeds_vary_the_play() {
    let mut solver = Solver::default();
    for pair @ [weak, strong] in
        [[Strength::Easy, Strength::Medium], [Strength::Medium, Strength::Hard]]
    {
        let mut wins = 0;
        for seed in 0..10 {
            let (sides, winner) = if seed % 2 == 0 {
                (pair, Player::Second)
            } else {
                ([strong, weak], Player::First)
            };
            wins += usize::from(
                play(&mut solver, classic("-"), sides, seed).outcome()
                    == Some(Outcome::Win(winner)),
            );
        }
        assert!(wins >= 7, "{strong:?} won {wins} of 10");
    }
    let games = [1, 1, 2].map(|seed| play(&mut solver, classic("-"), [Strength::Medium; 2], seed));
    assert!(games[0] == games[1] && games[0] != games[2]);
}

#[test]
fn the_perfect_opponent_wins_when_it_moves_first() {
    let mut solver = Solver::default();
    for (seed, &other) in (0..16).zip(STRENGTHS.iter().cycle()) {
        let game = play(&mut solver, classic("-"), [Strength::Perfect, other], seed);
        assert_eq!(game.outcome(), Some(Outcome::Win(Player::First)), "{game}");
        assert!(other != Strength::Perfect || game.moves().len() == 41, "{game}");
    }
}

#[test]
fn a_board_is_checked_and_either_side_may_have_begun() {
    let board = |cells: &str, to_move| {
        Position::from_board(4, 4, cells.replace(' ', "").as_bytes(), to_move)
    };
    let game = Game::from_moves(4, 4, "12121").unwrap();
    assert_eq!(board(".... X... XO.. XO..", Player::Second), Ok(Position::from(&game)));
    let mut solver = Solver::default();
    let swapped = board(".... O... OX.. OX..", Player::First).unwrap();
    assert_eq!(solver.score(swapped, NEVER).unwrap(), Some(score(&mut solver, &game)));
    let won = board("...X ..XO .XOO XOOX", Player::Second).unwrap();
    assert_eq!(solver.score(won, NEVER).unwrap(), Some(-4));

    let refusal = |cells| board(cells, Player::First).unwrap_err();
    assert_eq!(refusal("...."), PositionError::CellCount { found: 4, expected: 16 });
    assert_eq!(
        refusal(".... .... .... .x.."),
        PositionError::NotAPiece { row: 3, column: 1, found: b'x' }
    );
    assert_eq!(refusal(".... .... ..O. .X.."), PositionError::Floating { row: 2, column: 2 });
    assert_eq!(refusal(".... .... .... .X.."), PositionError::OutOfTurn { mover: 1, other: 0 });
    assert_eq!(refusal(".... O... OOO. XXXX"), PositionError::AlreadyWon);
    assert!(matches!(
        Position::from_board(usize::MAX, 4, b"", Player::First),
        Err(PositionError::Size(_))
    ));
}

#[test]
fn options_are_checked_and_memory_is_taken_only_for_a_search() {
    assert!(matches!(
        Solver::new(Options::default().memory((1 << 20) - 1)),
        Err(SolverError::TooLittleMemory(_))
    ));
    assert!(matches!(Solver::new(Options::default().threads(0)), Err(SolverError::Threads(0))));
    assert!(matches!(Solver::new(Options::default().threads(257)), Err(SolverError::Threads(257))));
    let mut greedy = Solver::new(Options::default().memory(usize::MAX)).unwrap();
    let on_another_thread = std::thread::spawn(move || {
        assert_eq!(score(&mut greedy, &classic("-")), 1);
        greedy.score(&classic("226744515337"), NEVER)
    });
    assert!(matches!(on_another_thread.join().unwrap(), Err(SolverError::OutOfMemory { .. })));
}
