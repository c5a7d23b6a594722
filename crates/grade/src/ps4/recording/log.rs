//! What c/show.c has noted of one run, in lines such as `moved@1 3`.

/// A blank of Ball Sort, and a free cell of Connect Four.
const EMPTY: [u8; 2] = *b" .";

pub struct Log(pub String);

/// The array of a game.
#[derive(Clone, PartialEq)]
pub struct Board {
    pub columns: usize,
    cells: Vec<u8>,
}

impl Log {
    pub fn has(&self, tag: &str) -> bool {
        self.noted(tag).next().is_some()
    }

    /// What was noted after an `earlier` reading.
    pub fn since(&self, earlier: &Self) -> Self {
        Self(self.0.get(earlier.0.len()..).unwrap_or_default().into())
    }

    pub fn since_last(&self, tag: &str) -> Self {
        Self(self.0.rsplit(tag).next().unwrap_or_default().into())
    }

    /// None until the game has started.
    pub fn board(&self) -> Option<Board> {
        self.boards().next_back()
    }

    /// At the start, and after each change.
    pub fn boards(&self) -> impl DoubleEndedIterator<Item = Board> {
        self.noted("board@").filter_map(|numbers| {
            let (&columns, cells) = numbers.split_first()?;
            let columns = usize::try_from(columns).ok().filter(|&columns| columns > 0)?;
            let board = Board { columns, cells: cells.iter().map(|&cell| cell as u8).collect() };
            (board.rows() > 0).then_some(board)
        })
    }

    /// Whether the drawing function was called since the board last changed.
    pub fn is_drawn(&self) -> bool {
        self.0.rfind("drawn@") > self.0.rfind("board@")
    }

    /// The numbers of each line with this tag.
    pub fn noted(&self, tag: &str) -> impl DoubleEndedIterator<Item = Vec<i64>> {
        let lines = self.0.lines().filter_map(move |line| line.strip_prefix(tag));
        lines.map(|line| line.split_whitespace().filter_map(|word| word.parse().ok()).collect())
    }
}

impl Board {
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// As C writes it.
    pub fn size(&self) -> String {
        format!("[{}][{}]", self.rows(), self.columns)
    }

    /// How many pieces each column has.
    pub fn heights(&self) -> Vec<usize> {
        (0..self.columns).map(|column| self.pieces_in(column).count()).collect()
    }

    /// From the top. The column counts from 0.
    pub fn pieces_in(&self, column: usize) -> impl Iterator<Item = char> {
        pieces(self.cells.iter().skip(column).step_by(self.columns))
    }

    /// The pieces of each row that has any, from the top.
    pub fn filled_rows(&self) -> Vec<String> {
        let rows = self.cells.chunks(self.columns).map(|row| String::from_iter(pieces(row.iter())));
        rows.filter(|row| !row.is_empty()).collect()
    }
}

fn pieces<'a>(cells: impl Iterator<Item = &'a u8>) -> impl Iterator<Item = char> {
    cells.filter(|cell| !EMPTY.contains(cell)).map(|&cell| cell.into())
}
