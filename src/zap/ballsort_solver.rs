//! Ball Sort: the fewest moves, hints and dead ends, on the course's own fields.
//!
//! ```text
//! zap_ballsort_solver *solver = zap_ballsort_solver_new(0, NULL);
//! zap_ballsort_solution found;
//! if (zap_ballsort_solve(solver, rows, columns, field, 1000, &found, NULL) == ZAP_OK)
//!     for (size_t i = 0; i < found.count; i++)
//!         down_possible(rows, columns, field, found.moves[i].from, found.moves[i].to);
//! zap_ballsort_solver_free(solver);
//! ```

use std::ffi::{c_char, c_int};
use std::ptr::{self, NonNull};

use super::boundary::{deadline, grid, report};
use super::core::{zap_error, zap_status};
use super::failure::Failure;
use super::handle::{create, required};
use zapgames_games::ball_sort::solver::{Solver, Verdict};
use zapgames_games::ball_sort::{Move, Puzzle, Rule};

/// Holds the last solution. Keep one for a game: its hints then always lead to the end, however
/// little time each is given. One thread may use it at a time.
pub struct zap_ballsort_solver {
    solver: Solver,
    moves: Vec<zap_ballsort_move>,
}

impl zap_ballsort_solver {
    fn new(memory: usize, rule: Rule) -> Self {
        let solver = if memory == 0 { Solver::new() } else { Solver::new().memory(memory) };
        Self { solver: solver.rule(rule), moves: Vec::new() }
    }
}

/// One move. Columns are COUNTED FROM 1, as down_possible takes them.
#[repr(C)]
pub struct zap_ballsort_move {
    pub from: c_int,
    pub to: c_int,
}

/// What the solver found out.
#[repr(C)]
pub enum zap_ballsort_verdict {
    /// A solution, and none has fewer moves. A solved field has one of 0 moves.
    ZAP_BALLSORT_SHORTEST = 0,
    /// The best solution found before time or memory ran out.
    ZAP_BALLSORT_UNPROVEN = 1,
    /// No sequence of moves solves the field.
    ZAP_BALLSORT_UNSOLVABLE = 2,
    /// Time or memory ran out before a solution or a proof was found.
    ZAP_BALLSORT_UNKNOWN = 3,
}

/// A verdict and its moves. The first move is a hint.
#[repr(C)]
pub struct zap_ballsort_solution {
    pub verdict: zap_ballsort_verdict,
    /// 0 if there is no solution.
    pub count: usize,
    /// They belong to the solver, and last until it solves again or is freed. NULL if `count` is 0.
    pub moves: *const zap_ballsort_move,
}

/// Makes a solver, for you to free with zap_ballsort_solver_free.
///
/// `memory` is the most bytes that a search may use, or 0 for 200 MiB. A search takes only what it
/// needs, and gives it back when it ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_ballsort_solver_new(
    memory: usize,
    error: *mut zap_error,
) -> *mut zap_ballsort_solver {
    // SAFETY: the header states what each pointer must be.
    unsafe { create(error, || Ok(zap_ballsort_solver::new(memory, Rule::Ball))) }
}

/// As zap_ballsort_solver_new, but for Water Sort: this solver finds the fewest pours. Play its
/// moves with zap_ballsort_pour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_ballsort_pour_solver_new(
    memory: usize,
    error: *mut zap_error,
) -> *mut zap_ballsort_solver {
    // SAFETY: the header states what each pointer must be.
    unsafe { create(error, || Ok(zap_ballsort_solver::new(memory, Rule::Pour))) }
}

/// Frees a solver and its moves. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn zap_ballsort_solver_free(solver: Option<Box<zap_ballsort_solver>>) {
    drop(solver);
}

/// Solves any position in play within `milliseconds`, for which 0 is no limit.
///
/// Each symbol must fill a whole number of columns, no ball may float, and there may be at most 94
/// symbols. Any other field is ZAP_BAD_INPUT.
///
/// cbindgen:ptrs-as-arrays=[[field; rows][columns]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_ballsort_solve(
    solver: Option<&mut zap_ballsort_solver>,
    rows: c_int,
    columns: c_int,
    field: *const c_char,
    milliseconds: u32,
    solution: *mut zap_ballsort_solution,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let stop = deadline(milliseconds);
            let handle = required(solver)?;
            let solution = required(NonNull::new(solution))?;
            let field = grid(rows, columns, field).ok_or_else(Failure::no_grid)?;
            let puzzle = Puzzle::from_field(field.rows(), field.columns(), field.cells())?;
            let verdict = handle.solver.solve(&puzzle, &stop);
            handle.moves = verdict.moves().unwrap_or_default().iter().map(from_1).collect();
            let count = handle.moves.len();
            let moves = if count == 0 { ptr::null() } else { handle.moves.as_ptr() };
            solution.write(zap_ballsort_solution { verdict: code(&verdict), count, moves });
            Ok(())
        })
    }
}

fn from_1(step: &Move) -> zap_ballsort_move {
    zap_ballsort_move { from: step.from as c_int + 1, to: step.to as c_int + 1 }
}

fn code(verdict: &Verdict) -> zap_ballsort_verdict {
    match verdict {
        Verdict::Shortest(_) => zap_ballsort_verdict::ZAP_BALLSORT_SHORTEST,
        Verdict::Unproven(_) => zap_ballsort_verdict::ZAP_BALLSORT_UNPROVEN,
        Verdict::Unsolvable => zap_ballsort_verdict::ZAP_BALLSORT_UNSOLVABLE,
        Verdict::Unknown => zap_ballsort_verdict::ZAP_BALLSORT_UNKNOWN,
    }
}
