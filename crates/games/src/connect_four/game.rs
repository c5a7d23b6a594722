//! A game from the empty board, with its history.

use super::rules::{self, EMPTY};
use crate::grid::{Grid, GridRef};

const MIN_SIDE: usize = 4;
const MAX_SIDE: usize = 1000;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first, with `X`.
    First,
    /// Moves second, with `O`.
    Second,
}

impl Player {
    /// The opponent.
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The course's character for this player.
    pub fn piece(self) -> u8 {
        b"XO"[self as usize]
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Four in a line, on the last free cell too.
    Win(Player),
    /// A full board with no such line.
    Draw,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The column is past the board's last.
    #[error("there is no such column")]
    NoSuchColumn,
    /// The column has no free cell.
    #[error("that column is full")]
    FullColumn,
    /// The game already has an outcome.
    #[error("the game is already over")]
    GameOver,
}

/// Why a game could not be set up. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum GameError {
    #[error("a board needs {MIN_SIDE} to {MAX_SIDE} rows and columns, not {rows}x{columns}")]
    Size { rows: usize, columns: usize },
    #[error("move {number}: found {found:?}, expected a column from 1 to {columns}")]
    NotAColumn { number: usize, found: String, columns: usize },
    #[error("move {number}: found column {}, but {reason}", column + 1)]
    Refused { number: usize, column: usize, reason: MoveError },
}

/// A board of any size and the moves that led to it. Rows count from 0 at the top, and columns
/// from 0 at the left. It prints as its move string.
///
/// ```
/// use zapgames::connect_four::{Game, Player};
///
/// let mut game = Game::new(6, 7)?;
/// let row = game.play(3)?;
/// assert_eq!(game.piece(row, 3), Some(Player::First));
/// assert_eq!(game.to_string(), "4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    board: Grid<Vec<u8>>,
    moves: Vec<usize>,
    outcome: Option<Outcome>,
}

impl Game {
    /// An empty board of 4 to 1000 rows and columns. The classic game is `new(6, 7)`.
    ///
    /// # Errors
    /// If a side is out of that range.
    pub fn new(rows: usize, columns: usize) -> Result<Self, GameError> {
        if [rows, columns].iter().any(|side| !(MIN_SIDE..=MAX_SIDE).contains(side)) {
            return Err(GameError::Size { rows, columns });
        }
        let board = Grid::new(rows, columns, vec![EMPTY; rows * columns]);
        Ok(Self { board, moves: Vec::new(), outcome: None })
    }

    /// The board's height.
    pub fn rows(&self) -> usize {
        self.board.rows()
    }

    /// The board's width.
    pub fn columns(&self) -> usize {
        self.board.columns()
    }

    /// The columns played so far.
    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        if self.moves.len().is_multiple_of(2) { Player::First } else { Player::Second }
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whose piece is in a cell. `None` for a free cell, and outside the board.
    pub fn piece(&self, row: usize, column: usize) -> Option<Player> {
        let cell = self.board.get(row, column)?;
        [Player::First, Player::Second].into_iter().find(|player| player.piece() == cell)
    }

    /// Every column that [`play`](Self::play) would accept.
    pub fn legal_moves(&self) -> impl Iterator<Item = usize> {
        let is_legal =
            |&column: &usize| self.outcome.is_none() && rules::is_open(self.board(), column);
        (0..self.columns()).filter(is_legal)
    }

    /// Drops the next piece, and returns its row.
    ///
    /// # Errors
    /// If the column is full or missing, or the game is over. The game is then unchanged.
    pub fn play(&mut self, column: usize) -> Result<usize, MoveError> {
        if self.outcome.is_some() {
            return Err(MoveError::GameOver);
        }
        if column >= self.columns() {
            return Err(MoveError::NoSuchColumn);
        }
        let player = self.to_move();
        let row = rules::drop_piece(self.board.view_mut(), column, player.piece())
            .ok_or(MoveError::FullColumn)?;
        self.moves.push(column);
        if rules::has_four(self.board(), row, column, player.piece()) {
            self.outcome = Some(Outcome::Win(player));
        } else if self.moves.len() == self.board.cells().len() {
            self.outcome = Some(Outcome::Draw);
        }
        Ok(row)
    }

    /// Takes back the last move, and returns its column.
    pub fn undo(&mut self) -> Option<usize> {
        let cell = self.last_cell()?;
        self.board[cell] = EMPTY;
        self.outcome = None;
        self.moves.pop()
    }

    /// The row and column of the last piece played.
    pub fn last_cell(&self) -> Option<(usize, usize)> {
        let column = *self.moves.last()?;
        Some((self.board.column(column).position(|cell| cell != EMPTY)?, column))
    }

    /// The rows and columns of the pieces that won. Empty unless the game is won.
    pub fn winning_cells(&self) -> Vec<(usize, usize)> {
        self.last_cell().map_or_else(Vec::new, |cell @ (row, column)| {
            rules::cells_of_fours(self.board(), row, column, self.board[cell])
        })
    }

    /// What a [solver's](super::solver) score for this position, or for one of its columns, means:
    /// who wins, and how many more moves of their own they need. `None` for a draw.
    ///
    /// ```
    /// use zapgames::connect_four::{Game, Player};
    ///
    /// assert_eq!(Game::new(6, 7)?.moves_to_win(1), Some((Player::First, 21)));
    /// assert_eq!(Game::from_moves(6, 7, "43434")?.moves_to_win(-18), Some((Player::First, 1)));
    /// # Ok::<(), zapgames::connect_four::GameError>(())
    /// ```
    pub fn moves_to_win(&self, score: i32) -> Option<(Player, usize)> {
        let winner = match score.signum() {
            1 => self.to_move(),
            -1 => self.to_move().other(),
            _ => return None,
        };
        // A score stands for two moves of the game. The first player's is the odd one.
        let cells = self.board.cells().len();
        let later = (cells / 2 + 1).saturating_sub(score.unsigned_abs() as usize) * 2 + cells % 2;
        let is_winners = later.is_multiple_of(2) == (winner == Player::Second);
        let last_move = later.saturating_sub(usize::from(!is_winners));
        Some((winner, last_move.saturating_sub(self.moves.len()).div_ceil(2)))
    }

    /// The pieces as the course's characters, with row 0 at the top.
    pub fn board(&self) -> GridRef<'_> {
        self.board.view()
    }
}
