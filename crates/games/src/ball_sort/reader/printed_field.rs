//! A field as `game_field` prints it: numbered rows, a rule, and column numbers.

use std::io::BufRead;

use super::level::{Level, LevelFormat, hidden_ball};
use super::split;
use super::tubes::is_one_character;
use crate::ball_sort::Puzzle;
use crate::ball_sort::rules::BLANK;
use crate::text::{Line, Lines, ReadError, Result, Setting, quoted};

/// A row's number, which may be missing, and its cells up to the last wall.
fn split_row(line: &Line) -> Option<(&str, &str)> {
    let (label, rest) = line.text.trim_start_matches('"').split_once('|')?;
    // `#` and `"` are balls in wide fields, so only what follows the last wall is cut off.
    let (cells, after) = rest.split_at(rest.rfind('|')? + 1);
    let is_closed = after.is_empty() || after.trim_start().starts_with(['#', '"']);
    let label = label.trim();
    (is_closed && label.bytes().all(|byte| byte.is_ascii_digit())).then_some((label, cells))
}

/// Whether the line is a field's row, and not a level with walls between its tubes.
pub fn starts(line: &Line) -> bool {
    let is_level = || split::line(&split::content(line), 0).is_ok_and(|tubes| tubes.add_up());
    let has_balls = |cells: &str| cells.split('|').all(|cell| is_one_character(cell.trim()));
    split_row(line).is_some_and(|(_, cells)| has_balls(cells) || !is_level())
}

/// The number of columns that a rule underlines.
fn rule_columns(line: &Line) -> Option<usize> {
    let text = line.bare();
    text.chars().all(|mark| " -".contains(mark)).then(|| text.split_whitespace().count())
}

pub fn is_column_numbers(line: &Line) -> bool {
    (1..).zip(line.bare().split_whitespace()).all(|(number, label)| label.parse() == Ok(number))
}

/// Reads up to the rule, so that the field is answered without waiting for more input.
pub fn read(first: Line, lines: &mut Lines<impl BufRead>, format: LevelFormat) -> Result<Level> {
    let line = first.number;
    let mut rows = vec![first];
    while let Some(row) = lines.next_filled_if(|row| split_row(row).is_some_and(|it| it.0 != "1")) {
        rows.try_reserve(1)?;
        rows.push(row);
    }
    let rule = lines.next_if(|rule| rule_columns(rule).is_some());
    let walls = rows.iter().filter_map(split_row).map(|(_, cells)| cells.matches('|').count());
    let columns = rule.as_ref().and_then(rule_columns).or(walls.min()).unwrap_or(0);

    let mut field = Vec::new();
    for (number, row) in (1..).zip(&rows) {
        let (label, cells) = split_row(row).unwrap_or_default();
        if !label.is_empty() && label.parse::<usize>() != Ok(number) {
            let found = format!("row {} of the field", quoted(label));
            return Err(ReadError::unexpected(row.number, found, format!("row {number}")));
        }
        field.extend(balls(cells, columns, row.number)?);
    }
    let height = rows.len();
    if let Some(given) = format.rows.filter(|&given| given != height) {
        let error = ReadError::unexpected(line, format!("a field of {height} rows"), given);
        return Err(error.suggest([Setting::Height(height)]));
    }
    blank_out_marks(&mut field, height);
    let puzzle = Puzzle::from_field(height, columns, &field);
    let puzzle = puzzle.map_err(|error| ReadError::invalid(line, error))?;
    let mut symbols = [BLANK; 256];
    for (&letter, &symbol) in puzzle.field().cells().iter().zip(&field) {
        symbols[usize::from(letter)] = symbol;
    }
    let named = (0..=u8::MAX).zip(symbols).filter(|&(_, symbol)| symbol != BLANK);
    let names = named.map(|(letter, symbol)| (letter.into(), char::from(symbol).into())).collect();
    Level { puzzle, line, names }.require_room()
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
fn balls(row: &str, columns: usize, line: usize) -> Result<Vec<u8>> {
    let mut cells: Vec<_> = row.split_terminator('|').collect();
    if cells.len() > columns && row.len().is_multiple_of(columns) {
        let width = row.len() / columns;
        let cell = |column| row.get(column * width..(column + 1) * width)?.strip_suffix('|');
        cells = (0..columns).map(cell).collect::<Option<_>>().unwrap_or(cells);
    }
    if cells.len() != columns {
        return Err(ReadError::unexpected(line, format!("{} columns", cells.len()), columns));
    }
    let ball = |(tube, cell): (usize, &str)| match cell.trim().as_bytes() {
        [] => Ok(BLANK),
        // `?` is the game's tenth symbol. In a narrower field it can only be a hidden ball.
        b"?" if columns < 10 => Err(hidden_ball(line, tube)),
        &[ball] if ball.is_ascii_graphic() => Ok(ball),
        _ => Err(ReadError::unexpected(line, quoted(cell.trim()), "one ASCII symbol or a blank")),
    };
    cells.into_iter().enumerate().map(ball).collect()
}
