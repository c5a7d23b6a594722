//! A field as `game_field` prints it: numbered rows, a rule, and column numbers.

use std::io::BufRead;

use super::tubes::{Tubes, hidden_ball, is_one_character, unexpected};
use super::{Level, LevelFormat};
use crate::ball_sort::rules::BLANK;
use crate::ball_sort::{Puzzle, PuzzleError};
use crate::text::{Lines, bare, excerpt};

/// A row's number, which may be missing, and all that follows its first wall.
fn split_row(line: &str) -> Option<(&str, &str)> {
    let (label, cells) = line.trim_start_matches('"').split_once('|')?;
    // `#` and `"` are balls in wide fields, so only what follows the last wall is cut off.
    let end = cells.rfind('|').map_or(0, |wall| wall + 1);
    let has_tail = cells[end..].trim_start().starts_with(['#', '"']) && end > 0;
    let cells = if has_tail { &cells[..end] } else { cells };
    label.trim().bytes().all(|byte| byte.is_ascii_digit()).then_some((label.trim(), cells))
}

/// Whether the line is a field's row, and not a level with walls between its tubes.
pub fn starts(line: &str) -> bool {
    let Some((label, cells)) = split_row(line) else { return false };
    let has_tubes = cells.split('|').any(|cell| !is_one_character(cell.trim()));
    let is_level = || Tubes::from_line(&bare(line))?.into_level(LevelFormat::default());
    (label.is_empty() || cells.ends_with('|')) && !(has_tubes && is_level().is_ok())
}

/// The number of columns that a rule underlines.
fn rule_columns(line: &str) -> Option<usize> {
    let line = bare(line);
    line.chars().all(|mark| " -".contains(mark)).then(|| line.split_whitespace().count())
}

pub fn is_column_numbers(line: &str) -> bool {
    (1..).zip(bare(line).split_whitespace()).all(|(number, label)| label.parse() == Ok(number))
}

/// Reads up to the rule, so that the field is answered without waiting for more input.
pub fn read(
    first: String,
    lines: &mut Lines<impl BufRead>,
    format: LevelFormat,
) -> Result<Level, PuzzleError> {
    let mut text = first;
    while let Some(row) = lines.next_if(|line| split_row(line).is_some_and(|row| row.0 != "1")) {
        text.extend(["\n", &row.text]);
    }
    let rule = lines.next_if(|line| rule_columns(line).is_some());
    let rows = || text.lines().filter_map(split_row);
    let fewest_walls = rows().map(|(_, cells)| cells.matches('|').count()).min();
    let columns = rule.and_then(|rule| rule_columns(&rule.text)).or(fewest_walls).unwrap_or(0);

    let mut field = Vec::new();
    for (number, (label, cells)) in (1..).zip(rows()) {
        if !label.is_empty() && label.parse::<usize>() != Ok(number) {
            let found = format!("row {} of the field", excerpt(label));
            return Err(unexpected(&found, &format!("row {number}")));
        }
        let in_row = |error| PuzzleError::Text(format!("row {number} of the field: {error}"));
        field.extend(balls(cells, columns).map_err(in_row)?);
    }
    let height = rows().count();
    if let Some(given) = format.rows.filter(|&given| given != height) {
        return Err(unexpected(&format!("a field of {height} rows"), &format!("--rows {given}")));
    }
    blank_out_marks(&mut field, height);
    let puzzle = Puzzle::from_field(height, columns, &field)?;
    let mut symbols = [BLANK; 256];
    for (&letter, &symbol) in puzzle.field().cells().iter().zip(&field) {
        symbols[usize::from(letter)] = symbol;
    }
    let named = (0..=u8::MAX).zip(symbols).filter(|&(_, symbol)| symbol != BLANK);
    let names = named.map(|(letter, symbol)| (letter.into(), char::from(symbol).into())).collect();
    Ok(Level { puzzle, line: 1, note: None, names })
}

/// A field with no blank cell shows its empty places by marks, which are balls in other fields.
fn blank_out_marks(field: &mut [u8], height: usize) {
    if !field.contains(&BLANK) {
        let zeros = field.iter().filter(|&&cell| cell == b'0').count();
        let is_mark = |cell: u8| b"-_.".contains(&cell) || (cell == b'0' && zeros > height);
        field.iter_mut().filter(|cell| is_mark(**cell)).for_each(|cell| *cell = BLANK);
    }
}

/// Each cell ends with a wall. `|` is a ball too in wide fields, and then only its place tells.
fn balls(row: &str, columns: usize) -> Result<Vec<u8>, PuzzleError> {
    let mut cells: Vec<_> = row.split_terminator('|').collect();
    if cells.len() > columns && row.len().is_multiple_of(columns) {
        let width = row.len() / columns;
        let cell = |column| row.get(column * width..(column + 1) * width)?.strip_suffix('|');
        cells = (0..columns).map(cell).collect::<Option<_>>().unwrap_or(cells);
    }
    if cells.len() != columns {
        return Err(unexpected(&format!("{} columns", cells.len()), &columns.to_string()));
    }
    let ball = |(tube, cell): (usize, &str)| match cell.trim().as_bytes() {
        [] => Ok(BLANK),
        // `?` is the game's tenth symbol. In a narrower field it can only be a hidden ball.
        b"?" if columns < 10 => Err(hidden_ball(tube)),
        &[ball] if ball.is_ascii_graphic() => Ok(ball),
        _ => Err(unexpected(&format!("{:?}", excerpt(cell.trim())), "one ASCII symbol or a blank")),
    };
    cells.into_iter().enumerate().map(ball).collect()
}
