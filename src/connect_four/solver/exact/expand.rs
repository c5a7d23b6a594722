//! One step of the search: a position's moves are played, bounded, looked up and ranked together.

use std::hint::select_unpredictable;

use super::bits::{Lanes, Word};
use super::follow_up::follow_up;
use super::order::{self, Outlook, Weights};
use super::shape::{MAX_COLUMNS, Masks, Shape, only_bit, union};
use super::table::{Key, Table, UNBOUNDED};

/// Past this many pieces, a search hardly ever meets both a position and its mirror image.
const MIRRORED_PIECES: i32 = 10;

/// [`expand`], for one kind of [`Lanes`].
pub(super) type Expander<W> = fn(&Context<W>, &Node<W>, i32, &mut Children<W>) -> i32;

/// What stays the same throughout a search.
pub(super) struct Context<'a, W> {
    pub shape: Shape<W>,
    pub table: Table<'a>,
    pub expand: Expander<W>,
    pub weights: &'a Weights,
}

/// A position in which the mover cannot win at once.
#[derive(Clone, Copy)]
pub(super) struct Node<W> {
    pub mover: W,
    pub occupied: W,
    /// The moves that do not let the opponent win at once. There is at least one.
    pub moves: W,
}

/// Where each move leads, by column, once all forced replies are played.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Children<W> {
    mover: [W; MAX_COLUMNS],
    occupied: [W; MAX_COLUMNS],
    moves: [W; MAX_COLUMNS],
    pub key: [Key<W>; MAX_COLUMNS],
    room: [i32; MAX_COLUMNS],
    /// A bound on the score of the move.
    bound: [i32; MAX_COLUMNS],
    pub rank: [i32; MAX_COLUMNS],
    /// A bit for each column that still needs a search.
    pub open: u32,
    /// A bit for each column after which it is the same player's turn again.
    same_mover: u32,
    /// The column that reached the target, if one did.
    pub best: usize,
    /// In the parent.
    pub empty_cells: i32,
}

impl<W: Word> Children<W> {
    pub const BLANK: Self = Self {
        mover: [W::ZERO; MAX_COLUMNS],
        occupied: [W::ZERO; MAX_COLUMNS],
        moves: [W::ZERO; MAX_COLUMNS],
        key: [Key::UNUSED; MAX_COLUMNS],
        room: [0; MAX_COLUMNS],
        bound: [0; MAX_COLUMNS],
        rank: [0; MAX_COLUMNS],
        open: 0,
        same_mover: 0,
        best: 0,
        empty_cells: 0,
    };

    #[inline(always)]
    pub fn node(&self, column: usize) -> Node<W> {
        Node {
            mover: self.mover[column],
            occupied: self.occupied[column],
            moves: self.moves[column],
        }
    }

    #[inline(always)]
    pub fn has_same_mover(&self, column: usize) -> bool {
        self.same_mover >> column & 1 == 1
    }

    #[inline(always)]
    pub fn best_ranked(&self, columns: u32) -> usize {
        let packed = |column| self.rank[column] * MAX_COLUMNS as i32 + column as i32;
        columns_in(columns).map(packed).max().unwrap_or(0) as usize % MAX_COLUMNS
    }

    /// The first of `lower` bounds in `lanes` that reaches `target`. Its column becomes the best.
    #[inline(always)]
    fn reach<L: Lanes>(&mut self, lower: L, first: usize, lanes: u32, target: i32) -> Option<i32> {
        self.best = columns_in((lower.lanes_reaching(target) & lanes) << first).next()?;
        lower.store_numbers(&mut self.bound[first..]);
        Some(self.bound[self.best])
    }

    /// Finds the keys of `columns`, and starts to fetch their buckets.
    #[inline(always)]
    fn locate(&mut self, context: &Context<W>, columns: u32) {
        let is_early = context.shape.cells - self.empty_cells < MIRRORED_PIECES;
        for column in columns_in(columns) {
            let mut position = self.mover[column].plus(self.occupied[column]);
            if is_early {
                position = position.min(context.shape.mirrored(position));
            }
            self.key[column] = context.table.key(position, self.room[column]);
            context.table.prefetch(self.key[column]);
        }
    }

    /// Closes the open columns that the table settles. The result is as for [`expand`].
    #[inline(always)]
    fn look_up(&mut self, table: &Table, played: u32, target: i32) -> i32 {
        let mut bound = -UNBOUNDED;
        for column in columns_in(played) {
            let mut upper = self.bound[column];
            if self.open >> column & 1 == 1 {
                let (low, high) = table.get(self.key[column]).bounds();
                let (low, high) =
                    select_unpredictable(self.has_same_mover(column), (low, high), (-high, -low));
                if low >= target {
                    self.best = column;
                    return low;
                }
                upper = upper.min(high);
            }
            self.open &= !(u32::from(upper < target) << column);
            bound = bound.max(select_unpredictable(upper < target, upper, -UNBOUNDED));
        }
        bound
    }
}

/// The positions of the set bits.
#[inline(always)]
pub(super) fn columns_in(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let column = (set != 0).then(|| set.trailing_zeros() as usize % MAX_COLUMNS);
        set &= set.wrapping_sub(1);
        column
    })
}

/// Settles what it can of whether `node` scores at least `target`, without searching.
///
/// A result that reaches `target` is a lower bound on the score. Any other is an upper bound on the
/// moves that are not left in `children.open`.
#[inline(always)]
pub(super) fn expand<L: Lanes>(
    context: &Context<L::Word>,
    node: &Node<L::Word>,
    target: i32,
    children: &mut Children<L::Word>,
) -> i32 {
    let shape = &context.shape;
    let masks = Masks::<L>::splat(&shape.masks);
    let (zero, one, unbounded) = (L::number(0), L::number(1), L::number(UNBOUNDED));
    children.empty_cells = shape.cells - node.occupied.ones();
    (children.open, children.same_mover) = (0, 0);
    let mut played_columns = 0;

    for group in 0..shape.columns.div_ceil(L::COUNT) {
        let first = group * L::COUNT % MAX_COLUMNS;
        let played = L::load(&shape.column[first..]) & L::splat(node.moves);
        let lanes = played.nonzero_lanes();
        if lanes == 0 {
            continue;
        }
        played_columns |= lanes << first;
        let after = play_out(&masks, node, played);
        let Outlook { mine, occupied, my_turn, .. } = after;
        let mover = my_turn.select(mine, occupied ^ mine);
        let room = (masks.board ^ occupied).count();

        // Without a safe move, the child's mover loses to the next piece. With one, it neither wins
        // with this piece nor loses to the next.
        let stuck = after.moves.is_zero();
        let worst = (!stuck & one).minus(room.right(1));
        let best = stuck.select(worst, room.minus(one).right(1));
        if let Some(score) =
            children.reach(my_turn.select(worst, best.negated()), first, lanes, target)
        {
            return score;
        }
        mover.store(&mut children.mover[first..]);
        occupied.store(&mut children.occupied[first..]);
        after.moves.store(&mut children.moves[first..]);
        room.store_numbers(&mut children.room[first..]);
        // The buckets arrive while the bounds and ranks are worked out.
        let hopeful = my_turn.select(best, worst.negated()).lanes_reaching(target) & lanes;
        children.locate(context, hopeful << first);

        let waiter_threats = my_turn.select(after.your_threats, after.my_threats);
        let plan = follow_up(&masks, mover, occupied, waiter_threats, (room & one).negated());
        let best = best.smaller((plan.holds & !stuck).select(plan.score.negated(), unbounded));
        let my_lines = masks.lines(masks.board ^ occupied ^ mine);
        let your_lines = masks.lines(masks.board ^ mine);
        let lower = my_turn.select(worst, best.negated());
        let lower = lower.larger(union(your_lines).is_zero().select(zero, unbounded.negated()));
        if let Some(score) = children.reach(lower, first, lanes, target) {
            return score;
        }
        let upper = my_turn.select(best, worst.negated());
        let upper = upper.smaller(union(my_lines).is_zero().select(zero, unbounded));
        upper.store_numbers(&mut children.bound[first..]);

        let open = upper.lanes_reaching(target) & lanes;
        if open != 0 {
            children.open |= open << first;
            children.same_mover |= my_turn.nonzero_lanes() << first;
            let features = order::features(&masks, &after, &plan, my_lines, your_lines);
            let weights = &context.weights[order::role(children.empty_cells, target)];
            order::rank(features, weights).store_numbers(&mut children.rank[first..]);
        }
    }
    children.look_up(&context.table, played_columns, target)
}

/// Plays `played`, and then for either player for as long as there is just one safe move.
#[inline(always)]
fn play_out<L: Lanes>(masks: &Masks<L>, node: &Node<L::Word>, mut played: L) -> Outlook<L> {
    let mut mine = L::splat(node.mover);
    let mut occupied = L::splat(node.occupied);
    let mut yours = mine ^ occupied;
    let mut your_threats = masks.threats(yours, occupied);
    let mut my_threats;
    let (mut my_turn, mut moves) = (L::number(0), L::number(0));
    loop {
        mine = mine | played;
        occupied = occupied | played;
        my_threats = masks.threats(mine, occupied);
        let idle = played.is_zero();
        my_turn = my_turn & idle;
        moves = idle.select(moves, masks.safe_moves(occupied, my_threats));
        played = only_bit(moves);
        if played.nonzero_lanes() == 0 {
            break;
        }

        yours = yours | played;
        occupied = occupied | played;
        your_threats = masks.threats(yours, occupied);
        let idle = played.is_zero();
        my_turn = my_turn | !idle;
        moves = idle.select(moves, masks.safe_moves(occupied, your_threats));
        played = only_bit(moves);
        if played.nonzero_lanes() == 0 {
            break;
        }
    }
    Outlook {
        mine,
        occupied,
        my_threats: my_threats & !occupied,
        your_threats: your_threats & !occupied,
        my_turn,
        moves,
    }
}
