//! One step of the search: a position's moves are played, bounded, looked up and ranked together,
//! each in a lane of a vector.

use std::hint::select_unpredictable;

use super::bits::{Lanes, Word};
use super::children::{Children, Node, indices};
use super::essence::essence;
use super::follow_up::follow_up;
use super::history::History;
use super::order::{self, Outlook, Weights};
use super::shape::{MAX_MOVES, Masks, Shape, only_bit};
use super::table::{FAR_EMPTY_CELLS, Table, UNBOUNDED};

/// [`expand`], for one kind of [`Lanes`].
pub(super) type Expander<W> = fn(&Context<W>, &History, &Node<W>, i32, &mut Children<W>) -> i32;

/// The height that gets its own copy of the code, in which every shift is a constant.
pub(super) const CLASSIC_ROWS: usize = 6;

/// [`expand`] in one instruction set, for boards of up to 64 bits and of up to 128.
#[derive(Clone, Copy)]
pub(super) struct Expanders {
    /// As `narrow`, but only for [`CLASSIC_ROWS`].
    pub classic: Expander<u64>,
    pub narrow: Expander<u64>,
    pub wide: Expander<u128>,
}

impl Expanders {
    pub const PORTABLE: Self = Self {
        classic: expand::<u64, true>,
        narrow: expand::<u64, false>,
        wide: expand::<u128, false>,
    };
}

/// What stays the same throughout a search.
pub(super) struct Context<'a, W> {
    pub shape: Shape<W>,
    pub table: Table<'a>,
    pub expand: Expander<W>,
    pub weights: &'a Weights,
}

/// Settles what it can of whether `node` scores at least `target`, without searching.
///
/// A result that reaches `target` is a lower bound on the score. Any other is an upper bound on the
/// moves that are not left in `children.open`.
#[inline(always)]
pub(super) fn expand<L: Lanes, const IS_CLASSIC: bool>(
    context: &Context<L::Word>,
    history: &History,
    node: &Node<L::Word>,
    target: i32,
    children: &mut Children<L::Word>,
) -> i32 {
    let Context { shape, table, .. } = context;
    let mut masks = Masks::<L>::splat(&shape.masks);
    if IS_CLASSIC {
        masks.height = CLASSIC_ROWS as u32;
    }
    children.empty_cells = shape.cells - node.occupied.ones();
    children.open = 0;

    let mut bound = -UNBOUNDED;
    let mut unplayed = node.moves;
    for first in (0..MAX_MOVES).step_by(L::COUNT) {
        let played = L::take_bits(&mut unplayed);
        bound = bound.max(bound_moves(&masks, node, played, first, target, children));
        if bound >= target {
            return bound;
        }
        children.locate(shape, table, children.open >> first << first);
        if unplayed == L::Word::ZERO {
            break;
        }
    }

    // Near buckets are in the cache, and may save the ranking. Far ones arrive while it is done.
    let is_near = children.empty_cells <= FAR_EMPTY_CELLS;
    if is_near {
        bound = bound.max(children.look_up(table, target));
    }
    if bound < target && children.open.count_ones() > 1 {
        rank_by_features(&masks, context.weights, target, children);
        rank_by_history(shape, history, node, children);
    }
    if is_near { bound } else { bound.max(children.look_up(table, target)) }
}

/// Plays a vector of moves, of which `first` is the first, and opens those that the rules alone do
/// not settle. The result is as for [`expand`].
#[inline(always)]
fn bound_moves<L: Lanes>(
    masks: &Masks<L>,
    node: &Node<L::Word>,
    played: L,
    first: usize,
    target: i32,
    children: &mut Children<L::Word>,
) -> i32 {
    let zero = L::number(0);
    let one = L::number(1);
    let unbounded = L::number(UNBOUNDED);
    let lanes = played.nonzero_lanes();
    let after = play_out(masks, node, played);
    let Outlook { mine, occupied, my_turn, .. } = after;
    let room = (masks.board ^ occupied).count();

    // Without a safe move, the child's mover loses to the next piece. With one, it neither wins
    // with this piece nor loses to the next.
    let stuck = after.moves.is_zero();
    let worst = (!stuck & one).minus(room.right(1));
    let best = stuck.select(worst, room.minus(one).right(1));
    if let Some(score) = children.reach(my_turn.select(worst, best.negated()), first, lanes, target)
    {
        return score;
    }
    let plan = follow_up(masks, after.mover(), occupied, after.dangers(), (room & one).negated());
    let best = best.smaller((plan.holds & !stuck).select(plan.score.negated(), unbounded));
    let mut lower = my_turn.select(worst, best.negated());
    let mut upper = my_turn.select(best, worst.negated());

    // A player with only upright lines cannot win, as each is blocked in turn. Only the player who
    // needs a win is checked.
    let blockers = if target > 0 { occupied ^ mine } else { mine };
    let [_, across, rising, falling] = masks.lines(masks.board ^ blockers);
    let cannot_win = (across | rising | falling).is_zero();
    if target > 0 {
        upper = upper.smaller(cannot_win.select(zero, unbounded));
    } else {
        lower = lower.larger(cannot_win.select(zero, unbounded.negated()));
    }
    if let Some(score) = children.reach(lower, first, lanes, target) {
        return score;
    }

    children.store(first, &after);
    room.store_numbers(&mut children.room[first..]);
    played.store(&mut children.played[first..]);
    plan.unanswered.store(&mut children.unanswered[first..]);
    upper.store_numbers(&mut children.bound[first..]);
    let open = upper.lanes_reaching(target) & lanes;
    children.open |= open << first;
    if open != 0 {
        for (bits, words) in essence(masks, &after).into_iter().zip(&mut children.essence) {
            bits.store(&mut words[first..]);
        }
    }
    // A loop over just the closed lanes would be mispredicted.
    let is_closed = |lane: usize| (lanes & !open) >> lane & 1 == 1;
    let bounds = children.bound[first..][..L::COUNT].iter().enumerate();
    let closed =
        bounds.map(|(lane, &bound)| select_unpredictable(is_closed(lane), bound, -UNBOUNDED));
    closed.fold(-UNBOUNDED, i32::max)
}

#[inline(always)]
fn rank_by_features<L: Lanes>(
    masks: &Masks<L>,
    weights: &Weights,
    target: i32,
    children: &mut Children<L::Word>,
) {
    let role = order::role(children.empty_cells, target);
    let mut unranked = children.open;
    while let Some(index) = indices(unranked).next() {
        let first = index / L::COUNT * L::COUNT;
        let unanswered = L::load(&children.unanswered[first..]);
        let features = order::features(masks, &children.load(first), unanswered);
        order::rank(features, weights, role).store_numbers(&mut children.rank[first..]);
        unranked &= !(((1 << L::COUNT) - 1) << first);
    }
}

#[inline(always)]
fn rank_by_history<W: Word>(
    shape: &Shape<W>,
    history: &History,
    node: &Node<W>,
    children: &mut Children<W>,
) {
    let position = node.mover.plus(node.occupied);
    let side = children.empty_cells as u32 & 1;
    for index in indices(children.open) {
        let cell = children.played[index].lowest_index();
        let nearby = position.rotated_right(cell) & shape.neighbourhood;
        let situations = [W::ZERO, node.latest, nearby, children.unanswered[index]];
        children.slots[index] = History::slots(cell, side, situations);
        children.rank[index] += history.bonus(children.slots[index]);
    }
}

/// Plays `played`, and then for either player for as long as there is just one safe move.
#[inline(always)]
fn play_out<L: Lanes>(masks: &Masks<L>, node: &Node<L::Word>, mut played: L) -> Outlook<L> {
    let mut mine = L::splat(node.mover);
    let mut occupied = L::splat(node.occupied);
    let mut yours = mine ^ occupied;
    let mut your_threats = L::splat(node.dangers);
    let mut my_threats;
    let mut my_turn = L::number(0);
    let mut moves = L::number(0);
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
