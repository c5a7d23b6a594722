//! The Ball Sort solver against breadth-first search, known levels and its budgets.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{Rng, SeedableRng};
use zapgames_games::ball_sort::solver::{Solver, Verdict};
use zapgames_games::ball_sort::{Puzzle, Rule};

const RULES: [Rule; 2] = [Rule::Ball, Rule::Pour];

const RANDOM_LEVELS: &str = include_str!("../../../../tests/data/ball-sort/random-levels.txt");
const LARGE_LEVELS: &str = include_str!("../../../../tests/data/ball-sort/large-levels.txt");
/// Each line has a level, its fewest moves and its fewest pours.
const SLOWEST_LEVELS: &str = include_str!("../../../../tests/data/ball-sort/slowest-levels.txt");

fn levels(file: &str) -> impl Iterator<Item = (Puzzle, Option<usize>)> {
    let pairs = file.lines().map(|line| line.split_once(' ').unwrap());
    pairs.map(|(level, fewest)| (level.parse().unwrap(), fewest.parse().ok()))
}

/// Says to stop once it has been asked this many times.
fn stop_after(polls: usize) -> impl Fn() -> bool + Sync {
    let asked = AtomicUsize::new(0);
    move || asked.fetch_add(1, Ordering::Relaxed) >= polls
}

/// The length of the verdict's solution, which must replay.
fn length(puzzle: &Puzzle, rule: Rule, verdict: &Verdict) -> Option<usize> {
    let moves = verdict.moves()?;
    let mut position = puzzle.clone();
    for &step in moves {
        assert!(position.play_by(rule, step).is_ok(), "{step} in {position}, from {puzzle}");
    }
    assert!(position.is_solved(), "{puzzle} ends as {position}");
    Some(moves.len())
}

fn proven_fewest(puzzle: &Puzzle, rule: Rule) -> Option<usize> {
    let verdict = Solver::new().rule(rule).solve_to_end(puzzle);
    assert!(matches!(verdict, Verdict::Shortest(_) | Verdict::Unsolvable), "{puzzle} {verdict:?}");
    length(puzzle, rule, &verdict)
}

/// Knows nothing but the rules, and that the order of tubes does not matter.
fn breadth_first(start: &Puzzle, rule: Rule) -> Option<usize> {
    let mut seen = HashSet::new();
    let mut is_new = |puzzle: &Puzzle| {
        let number = |tube| puzzle.tube(tube).fold(0, |bits, ball| bits << 4 | (ball as u64 & 15));
        let mut tubes: Vec<u64> = (0..puzzle.columns()).map(number).collect();
        tubes.sort_unstable();
        seen.insert(tubes)
    };
    let mut frontier = vec![start.clone()];
    let mut distance = 0;
    while !frontier.iter().any(Puzzle::is_solved) {
        let mut next = Vec::new();
        for puzzle in &frontier {
            for step in puzzle.legal_moves() {
                let mut child = puzzle.clone();
                child.play_by(rule, step).unwrap();
                next.extend(is_new(&child).then_some(child));
            }
        }
        if next.is_empty() {
            return None;
        }
        frontier = next;
        distance += 1;
    }
    Some(distance)
}

fn below(random: &mut Random, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

/// Balls dropped at random, often on their own colour, into all the tubes or only some.
/// `colours` has a letter for each tubeful.
fn random_position(random: &mut Random, height: usize, colours: &str, spare: usize) -> Puzzle {
    let mut balls: Vec<u8> = colours.bytes().flat_map(|ball| vec![ball; height]).collect();
    let mut tubes = vec![String::new(); colours.len() + spare];
    let used = colours.len() + below(random, spare + 1);
    let clumping = below(random, 3);
    while !balls.is_empty() {
        let tube = &mut tubes[below(random, used)];
        let same = balls.iter().position(|&ball| tube.ends_with(char::from(ball)));
        let same = same.filter(|_| below(random, 4) < clumping);
        if tube.len() < height {
            let index = same.unwrap_or_else(|| below(random, balls.len()));
            tube.push(balls.swap_remove(index).into());
        }
    }
    let cell = |row: usize, tube: &String| tube.as_bytes().get(row).copied().unwrap_or(b' ');
    let rows = (0..height).rev().flat_map(|row| tubes.iter().map(move |tube| cell(row, tube)));
    Puzzle::from_field(height, tubes.len(), &rows.collect::<Vec<_>>()).unwrap()
}

/// Compares random positions of these heights and colours, and counts those with no solution.
fn compare_with_breadth_first(rule: Rule, sizes: &[(usize, &str)]) -> usize {
    let mut random = Random::seed_from_u64(1);
    let mut unsolvable = 0;
    for &(height, colours) in sizes {
        for (spare, count) in [(0, 5), (1, 150), (2, 40), (3, 5)] {
            for _ in 0..count {
                let mut puzzle = random_position(&mut random, height, colours, spare);
                for _ in 0..below(&mut random, 2) * below(&mut random, 12) {
                    let moves: Vec<_> = puzzle.legal_moves().collect();
                    if !moves.is_empty() {
                        puzzle.play(moves[below(&mut random, moves.len())]).unwrap();
                    }
                }
                let expected = breadth_first(&puzzle, rule);
                assert_eq!(proven_fewest(&puzzle, rule), expected, "{puzzle} by {rule:?}");
                unsolvable += usize::from(expected.is_none());
            }
        }
    }
    unsolvable
}

#[test]
fn agrees_with_breadth_first_search() {
    let short = [(1, "ABC"), (2, "ABCDE"), (3, "ABC"), (3, "ABCDE"), (4, "ABC"), (4, "ABCD")];
    let tall = [(5, "ABC"), (6, "AB"), (7, "ABC"), (9, "AB")];
    for rule in RULES {
        let unsolvable = compare_with_breadth_first(rule, &[&short[..], &tall].concat());
        assert!((200..1500).contains(&unsolvable), "{unsolvable} of 2,000 have no solution");
    }
}

#[test]
fn agrees_with_breadth_first_search_when_a_colour_fills_several_tubes() {
    let sizes = [(2, "AABBC"), (3, "AABC"), (3, "AAABB"), (4, "AABB"), (5, "AAB"), (6, "AAA")];
    for rule in RULES {
        let unsolvable = compare_with_breadth_first(rule, &sizes);
        assert!((20..600).contains(&unsolvable), "{unsolvable} of 1,200 have no solution");
    }
}

#[test]
fn a_new_rule_forgets_the_last_solution() {
    let puzzle = "BBAB,ACDC,-,CAAD,-,DCDB".parse().unwrap();
    let mut solver = Solver::new();
    assert!(length(&puzzle, Rule::Ball, &solver.solve_to_end(&puzzle)) > Some(12));
    let verdict = solver.rule(Rule::Pour).solve_to_end(&puzzle);
    assert_eq!(length(&puzzle, Rule::Pour, &verdict), Some(12));
}

#[test]
fn every_known_level_gets_its_count() {
    for (puzzle, fewest) in levels(RANDOM_LEVELS).chain(levels(LARGE_LEVELS)) {
        assert_eq!(proven_fewest(&puzzle, Rule::Ball), fewest, "{puzzle}");
    }
}

#[test]
fn a_short_budget_never_gives_a_false_verdict() {
    for rule in RULES {
        let mut kinds = HashSet::new();
        for (puzzle, _) in levels(RANDOM_LEVELS) {
            let fewest = proven_fewest(&puzzle, rule);
            let solver = || Solver::new().rule(rule);
            let by_memory = [0, 24_000, 36_000, 64_000, 200_000]
                .map(|bytes| solver().memory(bytes).solve_to_end(&puzzle));
            let by_time = [0, 3].map(|polls| solver().solve(&puzzle, &stop_after(polls)));
            for verdict in by_memory.iter().chain(&by_time) {
                let found = length(&puzzle, rule, verdict);
                match verdict {
                    Verdict::Unproven(_) => assert!(found >= fewest, "{puzzle}"),
                    Verdict::Unknown => {}
                    _ => assert_eq!(found, fewest, "{puzzle}"),
                }
                kinds.insert(std::mem::discriminant(verdict));
            }
        }
        assert_eq!(kinds.len(), 4);
    }
}

#[test]
fn hurried_hints_bring_the_end_nearer_each_time() {
    for rule in RULES {
        let mut puzzle = Puzzle::deal(4, 32, 2).unwrap();
        let mut solver = Solver::new().rule(rule);
        let mut verdict = solver.solve(&puzzle, &stop_after(5));
        assert!(matches!(verdict, Verdict::Unproven(_)));
        while let Some(left @ [hint, ..]) = verdict.moves() {
            puzzle.play_by(rule, *hint).unwrap();
            let next = solver.solve(&puzzle, &|| true);
            assert!(length(&puzzle, rule, &next).unwrap() < left.len(), "{puzzle}");
            verdict = next;
        }
    }
}

#[test]
fn a_move_off_the_hint_is_solved_afresh() {
    let start = Puzzle::deal(4, 8, 1).unwrap();
    for step in start.legal_moves() {
        let mut solver = Solver::new();
        let mut puzzle = start.clone();
        solver.solve(&puzzle, &|| false);
        puzzle.play(step).unwrap();
        assert_eq!(
            length(&puzzle, Rule::Ball, &solver.solve(&puzzle, &|| false)),
            proven_fewest(&puzzle, Rule::Ball)
        );
    }
}

#[test]
fn the_last_solution_helps_after_a_move_off_the_hint() {
    for seed in 2..=4 {
        let mut puzzle = Puzzle::deal(30, 26, seed).unwrap();
        let mut solver = Solver::new();
        let hint = solver.solve(&puzzle, &stop_after(1000)).moves().unwrap()[0];
        let other = puzzle.legal_moves().find(|step| step.from != hint.from).unwrap();
        puzzle.play(other).unwrap();
        let verdict = solver.solve(&puzzle, &stop_after(20));
        assert!(length(&puzzle, Rule::Ball, &verdict).is_some(), "{seed}");
    }
}

#[test]
fn the_last_solution_does_no_harm_to_another_game() {
    let mut solver = Solver::new();
    for (rows, columns, seed) in [(4, 6, 1), (30, 26, 1), (30, 26, 2), (4, 96, 1)] {
        let puzzle = Puzzle::deal(rows, columns, seed).unwrap();
        let verdict = solver.solve(&puzzle, &stop_after(1000));
        assert!(length(&puzzle, Rule::Ball, &verdict).is_some(), "{rows}x{columns}, {seed}");
    }
}

#[test]
fn a_usual_level_gets_a_solution_in_no_time() {
    for (puzzle, _) in levels(LARGE_LEVELS) {
        for rule in RULES {
            let verdict = Solver::new().rule(rule).solve(&puzzle, &|| true);
            assert!(length(&puzzle, rule, &verdict).is_some(), "{puzzle}");
        }
    }
}

#[test]
fn a_level_with_many_empty_tubes_gets_a_solution_in_no_time_and_little_memory() {
    let deal = Puzzle::deal(4, 92, 1).unwrap();
    let puzzle: Puzzle = format!("{deal}{}", ",-".repeat(28)).parse().unwrap();
    for rule in RULES {
        let verdict = Solver::new().memory(1 << 20).rule(rule).solve(&puzzle, &|| true);
        assert!(length(&puzzle, rule, &verdict).is_some(), "{rule:?}");
    }
}

#[test]
fn the_largest_deals_get_a_solution_with_little_work() {
    for (rows, columns) in [(4, 96), (30, 26)] {
        for seed in 1..=2 {
            let puzzle = Puzzle::deal(rows, columns, seed).unwrap();
            let verdict = Solver::new().solve(&puzzle, &stop_after(1000));
            assert!(length(&puzzle, Rule::Ball, &verdict).is_some(), "{rows}x{columns}, {seed}");
        }
    }
}

#[test]
fn a_proof_needs_little_memory() {
    let puzzle = Puzzle::deal(4, 32, 2).unwrap();
    let verdict = Solver::new().memory(16 << 20).solve_to_end(&puzzle);
    assert!(matches!(verdict, Verdict::Shortest(_)), "{verdict:?}");
    assert_eq!(length(&puzzle, Rule::Ball, &verdict), Some(135));
}

#[test]
fn huge_deals_stop_when_told_and_are_never_unsolvable() {
    for (rows, columns) in [(4, 96), (30, 96), (1000, 6), (1000, 96), (50_000, 5)] {
        let puzzle = Puzzle::deal(rows, columns, 1).unwrap();
        let stop = stop_after(50);
        let verdict = Solver::new().solve(&puzzle, &stop);
        assert!(stop() && matches!(verdict, Verdict::Unproven(_) | Verdict::Unknown));
        assert_eq!(length(&puzzle, Rule::Ball, &verdict).is_some(), verdict != Verdict::Unknown);
    }
}

#[test]
fn wide_and_tall_positions_are_still_proven() {
    let a = "A".repeat(1000);
    let b = "B".repeat(1000);
    let tall = format!("{a}{b},{b}{a},-");
    let wide = format!("ABAB,BABA{}", ",-".repeat(5000));
    let scattered = format!("{}{}", "A,".repeat(300), ["B"; 300].join(","));
    for (level, fewest) in [(tall, 3000), (wide, 8), (scattered, 598)] {
        assert_eq!(proven_fewest(&level.parse().unwrap(), Rule::Ball), Some(fewest));
    }
    assert!(proven_fewest(&Puzzle::deal(2, 96, 1).unwrap(), Rule::Ball).is_some());
    assert_eq!(proven_fewest(&Puzzle::from_field(2, 2, b"    ").unwrap(), Rule::Ball), Some(0));
}

/// A run of 30 balls fits into any 30 of 34 tubes: too many ways to try, so nothing is proven.
#[test]
fn a_run_with_countless_ways_to_spread_does_not_hang() {
    let letters: Vec<_> = ('B'..='Z').chain('a'..='j').map(String::from).collect();
    let mut tubes: Vec<_> = letters[..34].iter().map(|ball| ball.repeat(62) + "A").collect();
    tubes.push(letters[34].repeat(34) + &"A".repeat(30));
    tubes.extend(letters[..34].iter().map(|ball| ball.repeat(2)));
    tubes.push(letters[34].repeat(30));
    let puzzle: Puzzle = tubes.join(",").parse().unwrap();
    let verdict = Solver::new().memory(1 << 20).solve(&puzzle, &|| false);
    assert!(matches!(verdict, Verdict::Unproven(_)), "{verdict:?}");
    assert!(length(&puzzle, Rule::Ball, &verdict).is_some());
}

#[test]
fn parts_that_share_no_colour_take_the_fewest_moves_of_the_whole() {
    let mut random = Random::seed_from_u64(3);
    for _ in 0..150 {
        let spare = [below(&mut random, 2), below(&mut random, 2)];
        let first = random_position(&mut random, 3, "AB", spare[0]);
        let second = random_position(&mut random, 3, "CD", spare[1]);
        let puzzle = format!("{first},{second}").parse().unwrap();
        for rule in RULES {
            assert_eq!(proven_fewest(&puzzle, rule), breadth_first(&puzzle, rule), "{puzzle}");
        }
    }
}

/// Each tube is the one before it, with every colour moved on by one.
fn in_a_ring(first: &str, colours: u8) -> Puzzle {
    let ball = |ball: u8, by: u8| char::from(b'A' + (ball - b'A' + by) % colours);
    let tube = |by| first.bytes().map(|it| ball(it, by)).collect::<String>() + ",";
    ((0..colours).map(tube).collect::<String>() + "-,-").parse().unwrap()
}

#[test]
fn a_regular_level_is_proven_with_little_work() {
    let pairs = "BABAB,ABABA,DCDCD,CDCDC,FEFEF,EFEFE,HGHGH,GHGHG,JIJIJ,IJIJI,LKLKL,KLKLK,-,-";
    for (puzzle, rule, fewest) in [
        (pairs.parse().unwrap(), Rule::Pour, 54),
        (in_a_ring("HKCJE", 14), Rule::Ball, 90),
        (in_a_ring("NGKG", 14), Rule::Pour, 49),
    ] {
        assert_eq!(fewest_within(1000, &puzzle, rule), Some(fewest), "{puzzle}");
    }
}

/// The fewest moves, which must be proven within this many polls.
fn fewest_within(polls: usize, puzzle: &Puzzle, rule: Rule) -> Option<usize> {
    let verdict = Solver::new().rule(rule).solve(puzzle, &stop_after(polls));
    assert!(matches!(verdict, Verdict::Shortest(_) | Verdict::Unsolvable), "no proof for {puzzle}");
    length(puzzle, rule, &verdict)
}

#[test]
fn the_slowest_levels_are_proven_in_pours_with_little_work() {
    for line in SLOWEST_LEVELS.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let puzzle = words[0].parse().unwrap();
        assert_eq!(fewest_within(1000, &puzzle, Rule::Pour), words[2].parse().ok(), "{line}");
    }
}

#[test]
fn dead_ends_cost_little_work() {
    let level =
        "NIGFC,ILABA,MKBGB,HJCEA,LMDAD,JNECG,NHFDF,KMLFG,HIMGC,LJNAD,MKHBE,KNICE,JHJDF,ILKEB,-,-";
    assert_eq!(fewest_within(1500, &level.parse().unwrap(), Rule::Ball), Some(92));
}
