//! One line of moves, without its comment and quotes. A score or a label may follow the moves.

use super::{PositionFormat, Record};
use crate::connect_four::Game;
use crate::connect_four::move_string::NO_MOVES;
use crate::text::{excerpt, is_digits};

/// Room for every move of the largest board.
const MAX_BYTES: usize = 8 << 20;

pub fn read(line: &str, format: &PositionFormat) -> Result<Record, String> {
    if line.len() > MAX_BYTES {
        return Err(format!("found a line past the limit of {} MiB", MAX_BYTES >> 20));
    }
    let words = words(line, &format.empty);
    let Some((first, rest)) = words.split_first() else {
        return Err(
            "found no moves, expected columns such as 4453, or - for the empty board".into()
        );
    };
    let is_number = |word: &&String| word.split(',').all(is_digits);
    let numbers = &rest[..rest.iter().take_while(is_number).count()];
    let are_columns = numbers.iter().all(|word| format.is_moves(word));
    let is_single = |word: &str| format.empty.split_moves(word).take(2).count() == 1;
    let is_one_move = is_single(first) && first != NO_MOVES;
    let is_answer = format.is_answer(rest, numbers.len());
    let has_more_scores = rest.get(numbers.len()).is_some_and(|word| format.is_score(word));

    // The numbers after the first word are more moves where they can't be a score.
    let continues = match numbers {
        [] => false,
        [_, _, ..] if is_one_move && are_columns => !is_answer || !has_more_scores,
        // One of them is no column, and the error will say which.
        [_, _, ..] if is_one_move => !is_answer && numbers.iter().all(|word| is_single(word)),
        [next, ..] => are_columns && !format.is_score(next) && !first.contains(','),
    };
    let (moves, ignored) = words.split_at(if continues { 1 + numbers.len() } else { 1 });
    let game = format.replay(moves)?;
    let is_as_typed =
        !continues && !format.from_zero && line.split_whitespace().next() == Some(first);
    let mut record = match is_as_typed {
        true => Record { game, moves: first.clone(), line: 1, note: None },
        false => Record::from(game),
    };

    let has_column = ignored.iter().any(|word| word.split(',').all(|part| format.is_moves(part)));
    let is_doubtful = match numbers {
        _ if continues => has_column,
        [] => is_one_move && has_column && !is_answer,
        [_, _] if are_columns => true,
        _ => !is_answer || (has_column && is_one_move),
    };
    record.note = is_doubtful.then(|| {
        format!(
            "{:?} was read as a score or a label; for more moves, put a comma between all of them",
            excerpt(&ignored.join(" "))
        )
    });
    if continues && (numbers.len() == 1 || is_answer) && !is_doubtful {
        let found = excerpt(&numbers.join(" "));
        let other = if is_answer { "a score" } else { "a label" };
        record.note =
            Some(format!("{found:?} was read as more moves; for {other}, put # before it"));
    }
    Ok(record)
}

/// Whether the line starts with more digits than could number a picture's columns.
pub fn starts_with_long_game(line: &str) -> bool {
    line.split(' ').next().is_some_and(|word| word.len() > 10 && is_digits(word))
}

fn words(line: &str, empty: &Game) -> Vec<String> {
    // Most lines have no punctuation, and looking for each kind is slow.
    if line.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ' || byte == b'-') {
        return line.split_ascii_whitespace().map(String::from).collect();
    }
    let text = line.replace(['[', ']', '(', ')'], " ").replace(" ;", " ").replace(';', ",");
    split(&moves_of_link(&text).unwrap_or(text), empty)
}

/// The value of `pos` in a link.
fn moves_of_link(text: &str) -> Option<String> {
    let word = text.split(' ').find(|word| word.contains("?pos=") || word.contains("&pos="))?;
    let moves = word.split(['?', '&']).find_map(|field| field.strip_prefix("pos="))?;
    let moves = moves.trim_end_matches(['>', '/', ',']);
    // Moves before the link would be a second position, so the line is then left to be refused.
    let is_alone = !text.starts_with(|c: char| c.is_ascii_digit()) || text.starts_with(word);
    is_alone.then(|| if moves.is_empty() { NO_MOVES } else { moves }.into())
}

/// Words end at spaces, but a comma joins single moves into one word: `4, 4, 5 -2` is two words.
fn split(text: &str, empty: &Game) -> Vec<String> {
    let parts: Vec<_> = text.trim().trim_end_matches(',').split(',').map(str::trim).collect();
    // In a spreadsheet's row, `4453,-2`, the comma ends the moves.
    let is_cell = parts[0] == NO_MOVES
        || (is_digits(parts[0])
            && !parts[0].starts_with('0')
            && empty.split_moves(parts[0]).count() > 1);
    parts.join(if is_cell { " " } else { "," }).split_whitespace().map(String::from).collect()
}

impl PositionFormat {
    fn first_column(&self) -> usize {
        usize::from(!self.from_zero)
    }

    fn is_moves(&self, word: &str) -> bool {
        self.empty
            .split_moves(word)
            .all(|one| self.empty.column(one, self.first_column()).is_some())
    }

    fn is_score(&self, word: &str) -> bool {
        let highest = (self.empty.rows() * self.empty.columns()).div_ceil(2);
        word.parse::<isize>().is_ok_and(|score| score.unsigned_abs() <= highest)
    }

    /// Whether the words start as `c4 solve` answers: a score, a score and a column, or a score for
    /// each column. The first `numbers` of them have no sign.
    fn is_answer(&self, words: &[String], numbers: usize) -> bool {
        let columns = self.empty.columns();
        let is_score = |word: &String| self.is_score(word) || word == "-" || word == "unknown";
        let scores = words.iter().take_while(|word| is_score(word)).count();
        let is_column = |word: &String| self.empty.column(word, 1).is_some();
        match scores {
            0 => false,
            _ if scores == columns => true,
            _ if numbers > scores => false,
            1 => words[0] != "-",
            2 => words[0] != "-" && is_column(&words[1]),
            _ => false,
        }
    }

    fn replay(&self, words: &[String]) -> Result<Game, String> {
        let mut game = self.empty.clone();
        if words == [NO_MOVES] {
            return Ok(game);
        }
        for one in words.iter().flat_map(|word| self.empty.split_moves(word)) {
            let number = game.moves().len() + 1;
            if self.from_zero && game.column(one, 0).is_none() {
                let last = game.columns() - 1;
                let found = excerpt(one);
                return Err(format!(
                    "move {number}: found {found:?}, expected a column from 0 to {last}"
                ));
            }
            game.play_word(one, self.first_column()).map_err(|error| {
                let has_zero =
                    words.iter().any(|word| self.empty.split_moves(word).any(|one| one == "0"));
                let hint = "; if the columns count from 0, add --from-zero";
                format!("{error}{}", if has_zero && !self.from_zero { hint } else { "" })
            })?;
        }
        Ok(game)
    }
}
