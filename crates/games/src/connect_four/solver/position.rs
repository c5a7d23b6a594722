//! A board and whose turn it is, without the moves that led there.

use crate::connect_four::rules::{self, EMPTY};
use crate::connect_four::{Game, GameError, Outcome, Player};
use crate::grid::{Grid, GridRef};

/// What the solver works on. It comes from a [`Game`], or from a board as the course keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    board: Grid<Vec<u8>>,
    to_move: Player,
    outcome: Option<Outcome>,
}

/// Why a board is no position. Rows count from 0 at the top, and columns from 0 at the left.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum PositionError {
    #[error(transparent)]
    Size(#[from] GameError),
    #[error("found {found} cells, expected {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("board[{row}][{column}]: found '{}', expected '.', 'X' or 'O'", found.escape_ascii())]
    NotAPiece { row: usize, column: usize, found: u8 },
    #[error("board[{row}][{column}]: the piece has a free cell beneath it")]
    Floating { row: usize, column: usize },
    #[error(
        "the side to move has {mover} pieces, so the other needs as many or one more, not {other}"
    )]
    OutOfTurn { mover: usize, other: usize },
    #[error("the side to move already has four in a line")]
    AlreadyWon,
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub column: usize,
    /// From 0 at the bottom.
    pub height: usize,
    pub is_movers: bool,
}

impl Position {
    /// Checks a board of `.`, `X` and `O`, given row by row from the top. [`Player::First`] has the
    /// `X` pieces, but either side may have begun.
    ///
    /// # Errors
    ///
    /// If the size or the cells break the rules: [`PositionError`] lists the ways.
    pub fn from_board(
        rows: usize,
        columns: usize,
        cells: &[u8],
        to_move: Player,
    ) -> Result<Self, PositionError> {
        let expected = Game::new(rows, columns)?.board().cells().len();
        if cells.len() != expected {
            return Err(PositionError::CellCount { found: cells.len(), expected });
        }
        let board = Grid::new(rows, columns, cells);
        let pieces = [to_move.piece(), to_move.other().piece()];
        for (index, &found) in cells.iter().enumerate().filter(|&(_, &cell)| cell != EMPTY) {
            let row = index / columns;
            let column = index % columns;
            if !pieces.contains(&found) {
                return Err(PositionError::NotAPiece { row, column, found });
            }
            if board.get(row + 1, column) == Some(EMPTY) {
                return Err(PositionError::Floating { row, column });
            }
        }
        let [mover, other] =
            pieces.map(|piece| cells.iter().filter(|&&cell| cell == piece).count());
        if other != mover && other != mover + 1 {
            return Err(PositionError::OutOfTurn { mover, other });
        }
        if has_any_four(board, to_move) {
            return Err(PositionError::AlreadyWon);
        }
        let outcome = outcome(board, to_move.other());
        Ok(Self { board: Grid::new(rows, columns, cells.to_vec()), to_move, outcome })
    }

    pub(super) fn rows(&self) -> usize {
        self.board.rows()
    }

    pub(super) fn columns(&self) -> usize {
        self.board.columns()
    }

    /// Column by column, each from the bottom up.
    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        (0..self.columns()).flat_map(move |column| {
            let cells = self.board.column(column).rev().take_while(|&cell| cell != EMPTY);
            let mover = self.to_move.piece();
            cells.enumerate().map(move |(height, cell)| Piece {
                column,
                height,
                is_movers: cell == mover,
            })
        })
    }

    /// The score of a game that is over.
    pub(super) fn final_score(&self) -> Option<i32> {
        let free_cells = || self.board.cells().iter().filter(|&&cell| cell == EMPTY).count() as i32;
        self.outcome
            .map(|outcome| if outcome == Outcome::Draw { 0 } else { -(free_cells() / 2 + 1) })
    }

    /// `None` if the move cannot be made.
    pub(super) fn after(&self, column: usize) -> Option<Self> {
        let mut board = self.outcome.is_none().then(|| self.board.clone())?;
        rules::drop_piece(board.view_mut(), column, self.to_move.piece())?;
        let outcome = outcome(board.view(), self.to_move);
        Some(Self { board, to_move: self.to_move.other(), outcome })
    }

    /// Takes back the top piece of a column, if it can have been the last. The game is not over.
    pub(super) fn before(&self, column: usize) -> Option<Self> {
        let last_mover = self.to_move.other();
        let (row, top) = self.board.column(column).enumerate().find(|&(_, cell)| cell != EMPTY)?;
        if top != last_mover.piece() {
            return None;
        }
        let mut cells = self.board.cells().to_vec();
        cells[row * self.columns() + column] = EMPTY;
        let board = Grid::new(self.rows(), self.columns(), cells);
        Some(Self { board, to_move: last_mover, outcome: None })
    }
}

impl From<&Game> for Position {
    fn from(game: &Game) -> Self {
        let board = Grid::new(game.rows(), game.columns(), game.board().cells().to_vec());
        Self { board, to_move: game.to_move(), outcome: game.outcome() }
    }
}

fn outcome(board: GridRef, last_mover: Player) -> Option<Outcome> {
    if has_any_four(board, last_mover) {
        return Some(Outcome::Win(last_mover));
    }
    rules::is_full(board).then_some(Outcome::Draw)
}

/// Every line across the board meets its top row or one of its sides.
fn has_any_four(board: GridRef, player: Player) -> bool {
    let top = (0..board.columns()).map(|column| (0, column));
    let sides = (0..board.rows()).flat_map(|row| [(row, 0), (row, board.columns() - 1)]);
    top.chain(sides).any(|(row, column)| rules::has_four(board, row, column, player.piece()))
}
