//! Reads a Ball Sort field as `game_field` prints it: numbered rows, a rule, and column numbers.

use anyhow::{Context, Result, ensure};
use zapgames::ReadError;
use zapgames::ball_sort::Puzzle;
use zapgames::program::Line;

/// A row's number, which may be missing, and all that follows its first wall.
fn split_row(line: &str) -> Option<(&str, &str)> {
    let (label, cells) = line.split_once('|')?;
    label.trim().bytes().all(|byte| byte.is_ascii_digit()).then_some((label.trim(), cells))
}

pub fn is_row(line: &str) -> bool {
    split_row(line).is_some()
}

/// The number of columns that a rule underlines.
fn rule_columns(line: &str) -> Option<usize> {
    let is_rule = line.chars().all(|mark| " -".contains(mark));
    is_rule.then(|| line.split_whitespace().count())
}

fn is_column_numbers(line: &str) -> bool {
    (1..).zip(line.split_whitespace()).all(|(number, label)| label.parse::<usize>() == Ok(number))
}

/// Joins each field's rows and rule into one text. It is passed on at the rule, so that a field is
/// answered without waiting for more input. Other lines pass as they are.
pub fn join_lines(
    lines: impl Iterator<Item = Result<Line, ReadError>>,
) -> impl Iterator<Item = Result<Line, ReadError>> {
    let mut lines = lines.peekable();
    let mut follows_field = false;
    std::iter::from_fn(move || {
        let mut next_if = |test: &dyn Fn(&str) -> bool| {
            lines.next_if(|line| line.as_ref().is_ok_and(|line| test(&line.text)))?.ok()
        };
        if follows_field {
            next_if(&is_column_numbers);
        }
        let first = next_if(&is_row);
        follows_field = first.is_some();
        let Some(mut field) = first else { return lines.next() };
        while let Some(row) = next_if(&|line| split_row(line).is_some_and(|row| row.0 != "1")) {
            field.text.extend(["\n", &row.text]);
        }
        if let Some(rule) = next_if(&|line| rule_columns(line).is_some()) {
            field.text.extend(["\n", &rule.text]);
        }
        Some(Ok(field))
    })
}

/// Parses a text from [`join_lines`].
pub fn parse(text: &str) -> Result<Puzzle> {
    let rows: Vec<_> = text.lines().filter_map(split_row).collect();
    let fewest_walls = rows.iter().map(|(_, cells)| cells.matches('|').count()).min();
    let columns = text.lines().find_map(rule_columns).or(fewest_walls).unwrap_or(0);
    let mut field = Vec::new();
    for (number, &(label, cells)) in (1..).zip(&rows) {
        let is_in_order = label.is_empty() || label.parse::<usize>() == Ok(number);
        ensure!(is_in_order, "found row {label} of the field, expected row {number}");
        field.extend(balls(cells, columns).with_context(|| format!("row {number} of the field"))?);
    }
    Ok(Puzzle::from_field(rows.len(), columns, &field)?)
}

/// Each cell ends with a wall. `|` is a ball too in wide fields, and then only its place tells.
fn balls(row: &str, columns: usize) -> Result<Vec<u8>> {
    let mut cells: Vec<_> = row.split_terminator('|').collect();
    if cells.len() > columns && row.len().is_multiple_of(columns) {
        let width = row.len() / columns;
        let cell = |column| row.get(column * width..(column + 1) * width)?.strip_suffix('|');
        cells = (0..columns).map(cell).collect::<Option<_>>().unwrap_or(cells);
    }
    ensure!(cells.len() == columns, "found {} columns, expected {columns}", cells.len());
    let ball = |cell: &str| match cell.trim().as_bytes() {
        [] => Ok(b' '),
        &[ball] => Ok(ball),
        _ => anyhow::bail!("found {:.20?}, expected one ASCII symbol or a blank", cell.trim()),
    };
    cells.into_iter().map(ball).collect()
}
