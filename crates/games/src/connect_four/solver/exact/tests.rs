use std::collections::{BTreeSet, HashMap};

use super::essence::essence;
use super::order::Outlook;
use super::table::{Finding, KeyWords, UNBOUNDED};
use super::*;
use crate::connect_four::{Game, Player};
use crate::random::Random;

/// Plain minimax, by the game's own rules and with no bitboards.
#[derive(Default)]
struct Minimax(HashMap<Position, i32>);

impl Minimax {
    fn score(&mut self, position: &Position) -> i32 {
        if let Some(&score) = self.0.get(position) {
            return score;
        }
        let score = position
            .final_score()
            .unwrap_or_else(|| moves(position).iter().map(|next| -self.score(next)).max().unwrap());
        self.0.insert(position.clone(), score);
        score
    }

    /// Checks that those with one essence have one score, and counts the essences.
    fn count_essences(&self) -> usize {
        let mut scores = HashMap::new();
        for (position, &score) in self.0.iter().filter(|(key, _)| key.final_score().is_none()) {
            let shape = Shape::<u128>::new(position.rows(), position.columns());
            let (mine, occupied) = shape.encode(position);
            let my_threats = shape.masks.threats(mine, occupied);
            let your_threats = shape.masks.threats(mine ^ occupied, occupied);
            let outlook =
                Outlook { mine, occupied, my_threats, your_threats, my_turn: !0, moves: 0 };
            let key = (essence(&shape.masks, &outlook), occupied.ones());
            assert_eq!(*scores.entry(key).or_insert(score), score, "{position:?}");
        }
        scores.len()
    }

    /// Holds each engine's score and move against every position that minimax has met.
    fn check_all(&self, engines: &mut [Engine]) {
        let watch = Watch { stop: &|| false, nodes: &AtomicU64::new(0) };
        for (position, &score) in self.0.iter().filter(|(key, _)| key.final_score().is_none()) {
            for engine in &mut *engines {
                let verdict = engine.solve(position, None, watch).unwrap();
                assert_eq!(verdict.score(), Some(score), "{position:?}");
                assert_eq!(
                    -self.0[&position.after(verdict.column).unwrap()],
                    score,
                    "{position:?}"
                );
            }
        }
    }
}

fn moves(position: &Position) -> Vec<Position> {
    (0..position.columns()).filter_map(|column| position.after(column)).collect()
}

/// An engine for each instruction set that this processor has.
fn engines() -> Vec<Engine> {
    expanders().map(|expanders| Engine { expanders, ..Engine::new(1 << 20, 1) }).collect()
}

/// Random play rarely fills a large board, so all but 28 cells are filled with a drawn pattern.
fn quiet_position(
    rows: usize,
    columns: usize,
    free_cells: usize,
    random: &mut Random,
) -> Option<Position> {
    let mut cells: Vec<u8> =
        (0..rows * columns).map(|cell| b"XO"[(cell % columns / 2 + cell / columns) % 2]).collect();
    let mut cleared = 0;
    while cleared < cells.len().min(28) {
        if let Some(top) =
            (random.below(columns)..cells.len()).step_by(columns).find(|&cell| cells[cell] != b'.')
        {
            cells[top] = b'.';
            cleared += 1;
        }
    }
    let mut position = Position::from_board(rows, columns, &cells, Player::First).ok()?;
    let goes_on = |position: &Position| position.final_score().is_none();
    for _ in free_cells..cleared {
        let mut choices = moves(&position);
        random.shuffle(&mut choices);
        position =
            choices.into_iter().find(|next| goes_on(next) && moves(next).iter().all(goes_on))?;
    }
    Some(position)
}

#[test]
fn every_position_of_4x4_matches_minimax() {
    let mut minimax = Minimax::default();
    minimax.score(&Position::from(&Game::new(4, 4).unwrap()));
    assert_eq!(minimax.0.len(), 161_029);
    assert!(minimax.count_essences() < 161_029 / 4);
    minimax.check_all(&mut engines());
}

#[test]
fn endings_match_minimax_on_boards_of_every_shape() {
    let narrow =
        [(5, 4), (4, 5), (5, 5), (6, 5), (7, 4), (5, 7), (6, 7), (7, 7), (4, 12), (5, 9), (13, 4)];
    let wide = [(7, 8), (7, 9), (8, 8), (6, 10), (7, 12), (15, 8), (4, 25), (29, 4), (31, 4)];
    let mut random = Random::new(1);
    let mut engines = engines();
    for (rows, columns) in narrow.into_iter().chain(wide) {
        let mut minimax = Minimax::default();
        let free_cells = 13 - columns.min(12) / 3;
        let positions =
            std::iter::repeat_with(|| quiet_position(rows, columns, free_cells, &mut random));
        for position in positions.flatten().take(12) {
            minimax.score(&position);
        }
        minimax.count_essences();
        minimax.check_all(&mut engines);
    }
}

#[test]
fn every_instruction_set_solves_middle_games() {
    let games = [
        (6, 7, "475772722323", 4),
        // A follower who must block three in a column loses the cell above the block,
        (6, 7, "122362675343317425714", -1),
        // or a threat on that cell,
        (6, 7, "372446555421135655222", 2),
        // and cannot also answer in another column.
        (6, 7, "33623776115462451553744422", 0),
        // A spare cell has only one partner.
        (6, 7, "26117612557662643431223341244", 0),
        (8, 8, "18171152577231777223463472", -3),
        (7, 9, "87183183247782465147442247", 4),
        (6, 10, "6,5,4,10,6,10,10,9,6,6,8,8,6,4,1,8,9,5,1,3,5,2,6,2", -4),
    ];
    for (rows, columns, moves, score) in games {
        let position = Position::from(&Game::from_moves(rows, columns, moves).unwrap());
        for mut engine in engines() {
            let watch = Watch { stop: &|| false, nodes: &AtomicU64::new(0) };
            assert_eq!(
                engine.solve(&position, None, watch).unwrap().score(),
                Some(score),
                "{moves}"
            );
        }
    }
}

/// Counts finished games too, as Tromp does.
fn count_positions(rows: usize, columns: usize) -> usize {
    let Shape { masks, column, .. } = Shape::<u64>::new(rows, columns);
    let mut level = vec![(0, 0, false)];
    let mut count = 0;
    while !level.is_empty() {
        count += level.len();
        let mut next = Vec::new();
        for (mover, occupied, _) in level.into_iter().filter(|&(.., is_won)| !is_won) {
            let playable = masks.playable(occupied);
            let wins = masks.threats(mover, occupied);
            let cells =
                column[..columns].iter().map(|column| column & playable).filter(|&cell| cell != 0);
            next.extend(cells.map(|cell| (mover ^ occupied, occupied | cell, cell & wins != 0)));
        }
        next.sort_unstable_by_key(|&(mover, occupied, _)| mover + occupied);
        next.dedup();
        level = next;
    }
    count
}

#[test]
fn the_move_generator_finds_tromps_counts() {
    assert_eq!(count_positions(4, 4), 161_029);
    assert_eq!(count_positions(4, 5), 3_945_711);
    assert_eq!(count_positions(5, 4), 1_706_255);
}

#[test]
fn the_table_never_mistakes_one_position_for_another() {
    let mut memory = Memory::new(1 << 20).unwrap();
    let table = memory.table();
    let mut random = Random::new(2);
    let flipped = |mut words: KeyWords, bit: usize| {
        words[bit / 64] ^= 1 << (bit % 64);
        words
    };
    let mut stored = BTreeSet::new();
    for empty_cells in (0..40).cycle().take(5000) {
        let words = (0..5).fold([0; 3], |words, _| flipped(words, random.below(192)));
        table.put(table.key(words, empty_cells), Finding::new(-3, 5, 1));
        assert_eq!(table.get(table.key(words, empty_cells)).bounds(), (-3, 5));
        stored.insert((words, empty_cells));
    }
    for &(words, empty_cells) in &stored {
        let other_words = (0..192).map(|bit| (flipped(words, bit), empty_cells));
        let other_counts = (0..128).map(|count| (words, count));
        for (words, count) in other_words.chain(other_counts).filter(|key| !stored.contains(key)) {
            assert_eq!(table.get(table.key(words, count)).bounds(), (-UNBOUNDED, UNBOUNDED));
        }
    }
}
