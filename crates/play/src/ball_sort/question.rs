//! What the solver is asked about a level that may have hidden balls.

use zapgames_games::Stop;
use zapgames_games::ball_sort::Move;
use zapgames_games::ball_sort::hidden::{Advice, Attempt};
use zapgames_games::ball_sort::solver::{Effort, Solver, Verdict};

use crate::Question;

/// Asks for the moves that solve the level, or else uncover a ball. The answer has them from the
/// level's start, so it goes along with the moves that were played as far as those were good.
/// Nothing is remembered, so a question always gets the same answer.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevelQuestion(pub Attempt, pub Effort);

impl Question for LevelQuestion {
    type Solver = ();
    type Answer = Verdict;

    fn answer(self, (): &mut (), stop: Stop) -> Result<Verdict, String> {
        let Self(attempt, effort) = self;
        let played = attempt.played();
        Ok(match attempt.advise_by(Solver::new().effort(effort), stop) {
            Advice::Solve { moves, is_shortest: true, .. } if played.is_empty() => {
                Verdict::Shortest(moves)
            }
            Advice::Solve { undo, moves, .. } | Advice::Uncover { undo, moves } => {
                Verdict::Unproven([&played[..played.len() - undo], &moves].concat())
            }
            Advice::Unsolvable => Verdict::Unsolvable,
            Advice::Unknown => Verdict::Unknown,
        })
    }
}

/// How many of the moves that were played are the start of `route`.
pub fn followed(played: &[Move], route: &[Move]) -> usize {
    played.iter().zip(route).take_while(|(played, planned)| played == planned).count()
}

/// `None` if one of the moves cannot be made.
pub fn after(mut attempt: Attempt, moves: &[Move]) -> Option<Attempt> {
    moves.iter().try_for_each(|&step| attempt.play(step).map(drop)).ok()?;
    Some(attempt)
}
