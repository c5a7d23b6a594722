//! A search of limited depth on a board of any size, which values the lines that each side can
//! still make. It proves nothing.

use std::cmp::Reverse;

use super::Position;

/// On a wider board, only this many of the most promising columns are searched.
const SHORTLIST: usize = 12;
/// The value of a line with no opposing piece, by the number of pieces in it.
const LINE_VALUE: [i32; 5] = [0, 1, 6, 24, WIN];
const WIN: i32 = 1_000_000;
const INFINITE: i32 = 1000 * WIN;

/// What a cell holds. The values are far enough apart that a line's sum gives the count of each.
const MOVER: u8 = 1;
const OTHER: u8 = 5;
const WALL: u8 = 25;
const MARGIN: usize = 3;

/// How far a search goes: to `depth` moves, or until it has weighed `moves` moves in all.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub depth: i32,
    pub moves: usize,
}

impl Effort {
    /// For when the caller has said to stop, and still needs a move.
    pub const QUICK: Self = Self { depth: 8, moves: 100_000 };
    pub const FULL: Self = Self { depth: 64, moves: 8_000_000 };
}

struct Lookahead<'a> {
    /// Column by column, from the bottom up, inside a wall.
    cells: Vec<u8>,
    stride: usize,
    /// For each column, the cell that its next piece takes.
    tops: Vec<usize>,
    shortlist: Vec<usize>,
    moves_left: usize,
    stop: &'a dyn Fn() -> bool,
}

/// The best move in a game that is not over, once `noise` has been added to the value of each.
/// A move that wins at once is found whatever the effort, and even if `stop` is always true.
pub(super) fn best_column(
    position: &Position,
    effort: Effort,
    mut noise: impl FnMut() -> i32,
    stop: &dyn Fn() -> bool,
) -> usize {
    let mut search = Lookahead::new(position, effort, stop);
    let weigh = |&column: &usize| (column, search.gain(column, MOVER), noise());
    let mut moves: Vec<_> = search.shortlist.iter().map(weigh).collect();
    moves.sort_by_key(|&(_, gain, noise)| Reverse(gain + noise));
    let mut value = moves[0].1;
    for depth in 2..=effort.depth {
        let is_decided = value.abs() > WIN / 2;
        let Some((index, deeper)) = (!is_decided).then(|| search.best_of(&moves, depth)).flatten()
        else {
            break;
        };
        moves[..=index].rotate_right(1);
        value = deeper;
    }
    moves[0].0
}

impl<'a> Lookahead<'a> {
    fn new(position: &Position, effort: Effort, stop: &'a dyn Fn() -> bool) -> Self {
        let stride = position.rows() + MARGIN;
        let columns = position.columns();
        let mut cells = vec![WALL; (columns + 2 * MARGIN) * stride + MARGIN];
        let mut tops: Vec<_> =
            (0..columns).map(|column| (column + MARGIN) * stride + MARGIN).collect();
        tops.iter().for_each(|&bottom| cells[bottom..][..position.rows()].fill(0));
        for piece in position.pieces() {
            cells[tops[piece.column]] = if piece.is_movers { MOVER } else { OTHER };
            tops[piece.column] += 1;
        }
        let mut search =
            Self { cells, stride, tops, shortlist: Vec::new(), moves_left: effort.moves, stop };
        let mut shortlist: Vec<_> = (0..columns).filter(|&column| search.is_open(column)).collect();
        shortlist.sort_by_cached_key(|&column| {
            let urgency = search.gain(column, MOVER) * 2 + search.gain(column, OTHER);
            (Reverse(urgency), (2 * column).abs_diff(columns - 1))
        });
        shortlist.truncate(SHORTLIST);
        search.shortlist = shortlist;
        search
    }

    fn is_open(&self, column: usize) -> bool {
        self.cells[self.tops[column]] == 0
    }

    /// What a move adds to the lines of `side` and takes from its opponent's. [`WIN`] if it wins.
    fn gain(&self, column: usize, side: u8) -> i32 {
        let mut gain = 0;
        for step in [1, self.stride - 1, self.stride, self.stride + 1] {
            let first = self.tops[column] - 3 * step;
            let cells: [u8; 7] = std::array::from_fn(|place| self.cells[first + place * step]);
            for line in cells.windows(4) {
                gain += GAINS[usize::from(side == OTHER)][usize::from(line.iter().sum::<u8>())];
            }
        }
        if gain > WIN / 2 { WIN } else { gain }
    }

    /// The index and the value of the best of `moves`, none of which wins at once.
    fn best_of(&mut self, moves: &[(usize, i32, i32)], depth: i32) -> Option<(usize, i32)> {
        let mut best = (0, -INFINITE);
        for (index, &(column, gain, noise)) in moves.iter().enumerate() {
            let value = self.try_move(column, gain + noise, MOVER, depth, best.1, INFINITE)?;
            if value > best.1 {
                best = (index, value);
            }
        }
        Some(best)
    }

    fn try_move(
        &mut self,
        column: usize,
        gain: i32,
        side: u8,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.cells[self.tops[column]] = side;
        self.tops[column] += 1;
        let reply = self.search(side ^ MOVER ^ OTHER, depth - 1, gain - beta, gain - alpha);
        self.tops[column] -= 1;
        self.cells[self.tops[column]] = 0;
        Some(gain - reply?)
    }

    /// Alpha-beta on the sum of gains. `None` once the effort is spent or the search is stopped.
    fn search(&mut self, side: u8, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.moves_left = self.moves_left.checked_sub(self.shortlist.len())?;
        if depth > 2 && (self.stop)() {
            return None;
        }
        let mut moves = [(0, 0); SHORTLIST];
        let mut count = 0;
        for &column in self.shortlist.iter().filter(|&&column| self.is_open(column)) {
            moves[count] = (self.gain(column, side), column);
            count += 1;
        }
        let moves = &mut moves[..count];
        moves.sort_by_key(|&(gain, _)| Reverse(gain));
        match moves.first() {
            None => return Some(0),
            Some(&(WIN, _)) => return Some(WIN * depth),
            Some(&(gain, _)) if depth == 1 => return Some(gain),
            Some(_) => {}
        }
        let mut best = -INFINITE;
        for &(gain, column) in &*moves {
            best = best.max(self.try_move(column, gain, side, depth, alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        Some(best)
    }
}

/// For each side, what a piece gains in a line, by the sum of the line's other three cells.
const GAINS: [[i32; 3 * WALL as usize + 1]; 2] = [gains(MOVER, OTHER), gains(OTHER, MOVER)];

const fn gains(side: u8, opponent: u8) -> [i32; 3 * WALL as usize + 1] {
    let mut gains = [0; 3 * WALL as usize + 1];
    let mut pieces = 0;
    while pieces < 4 {
        gains[pieces * opponent as usize] = LINE_VALUE[pieces];
        gains[pieces * side as usize] = LINE_VALUE[pieces + 1] - LINE_VALUE[pieces];
        pieces += 1;
    }
    gains
}
