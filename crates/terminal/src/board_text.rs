//! The assignment's text pictures of a field and a board, and its warnings.

use std::io::{self, Write};

use zapgames_games::ball_sort::{Move, MoveError};
use zapgames_games::course::ball_sort::BLANK;
use zapgames_games::course::ball_sort::SYMBOLS;
use zapgames_games::course::connect_four::EMPTY;
use zapgames_games::grid::GridRef;

/// Somewhere to print, which may be able to show colours.
pub trait Page: Write {
    /// Prints one symbol in one of the six ANSI colours, from 1 (red) to 6 (cyan).
    fn write_coloured(&mut self, symbol: u8, colour: u8) -> io::Result<()>;
}

/// A stream of bytes, with escape sequences for colour if they are wanted.
pub struct Stream<W> {
    pub out: W,
    pub has_colour: bool,
}

impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W: Write> Page for Stream<W> {
    fn write_coloured(&mut self, symbol: u8, colour: u8) -> io::Result<()> {
        if !self.has_colour {
            return self.write_all(&[symbol]);
        }
        write!(self, "\x1b[1;3{colour}m")?;
        self.write_all(&[symbol])?;
        self.write_all(b"\x1b[0m")
    }
}

pub const NO_SUCH_COLUMN: &str = " NO SUCH COLUMN\n";

/// Red, yellow, cyan, green, magenta, blue: the first four differ the most.
const COLOURS: [u8; 6] = [1, 3, 6, 2, 5, 4];

pub fn print_field(page: &mut dyn Page, field: GridRef) -> io::Result<()> {
    let margin = digits(field.rows()).max(2);
    let width = cell_width(field);
    for (row, cells) in field.cells().chunks(field.columns()).enumerate() {
        write!(page, "{:>margin$} ", row + 1)?;
        print_row(page, cells, width, |ball| {
            let index = SYMBOLS.iter().position(|&symbol| symbol == ball).unwrap_or(ball.into());
            (ball != BLANK).then_some(COLOURS[index % COLOURS.len()])
        })?;
    }
    repeat(page, b' ', margin + 1)?;
    for _ in 0..field.columns() {
        write!(page, " --{:-<width$}", "")?;
    }
    writeln!(page)?;
    repeat(page, b' ', margin + 1)?;
    print_labels(page, field.columns(), width)
}

pub fn print_board(page: &mut dyn Page, board: GridRef) -> io::Result<()> {
    let width = cell_width(board);
    for cells in board.cells().chunks(board.columns()) {
        print_row(page, cells, width, |piece| match piece {
            EMPTY => None,
            b'X' => Some(COLOURS[0]),
            b'O' => Some(COLOURS[1]),
            _ => Some(COLOURS[2]),
        })?;
    }
    repeat(page, b'-', board.columns() * (width + 3) + 1)?;
    writeln!(page)?;
    print_labels(page, board.columns(), width)
}

/// Where a full column has another symbol on top, the assignment's example names the symbol.
pub fn print_refusal(
    page: &mut dyn Page,
    field: GridRef,
    step: Move,
    error: MoveError,
) -> io::Result<()> {
    let top = |tube: usize| {
        let mut cells = field.cells().iter().skip(tube).step_by(field.columns());
        cells.find(|&&cell| cell != BLANK)
    };
    let warning = match error {
        MoveError::NoSuchTube => NO_SUCH_COLUMN,
        MoveError::SameTube => " MUST BE ANOTHER COLUMN\n",
        MoveError::EmptySource => " SOURCE COLUMN IS EMPTY\n",
        MoveError::FullTarget if top(step.from) == top(step.to) => " TARGET COLUMN IS FULL\n",
        MoveError::FullTarget | MoveError::OtherColour => " MUST BE SAME\n",
    };
    page.write_all(warning.as_bytes())
}

fn print_row(
    page: &mut dyn Page,
    cells: &[u8],
    width: usize,
    colour: impl Fn(u8) -> Option<u8>,
) -> io::Result<()> {
    for &cell in cells {
        write!(page, "|{:width$}", "")?;
        match colour(cell) {
            Some(colour) => page.write_coloured(cell, colour)?,
            None => page.write_all(&[cell])?,
        }
        page.write_all(b" ")?;
    }
    page.write_all(b"|\n")
}

/// Each label ends under its column's symbols.
fn print_labels(page: &mut dyn Page, columns: usize, width: usize) -> io::Result<()> {
    for column in 1..=columns {
        write!(page, "{column:>0$}", width + 2 + usize::from(column > 1))?;
    }
    writeln!(page)
}

/// The course's cells have room for labels of three digits.
fn cell_width(grid: GridRef) -> usize {
    digits(grid.columns()).saturating_sub(2).max(1)
}

fn digits(number: usize) -> usize {
    number.max(1).ilog10() as usize + 1
}

fn repeat(page: &mut dyn Page, byte: u8, count: usize) -> io::Result<()> {
    (0..count).try_for_each(|_| page.write_all(&[byte]))
}
