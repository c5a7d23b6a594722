//! A whole game of Connect Four in one call.

use std::ffi::c_int;

use super::boundary::report;
use super::c4_solver::strength_of;
use super::core::{zap_error, zap_status};
use zapgames_games::connect_four::{Game, Player};
use zapgames_play::connect_four::Computer;
use zapgames_terminal::background::Budget;
use zapgames_terminal::launch::{connect_four_dialogue, full_screen};
use zapgames_terminal::sys::fresh_seed;
use zapgames_terminal::tui::connect_four::view::ConnectFourView;

/// In place of a zap_c4_strength: two people play.
pub const ZAP_C4_HUMAN: c_int = -1;

/// Plays on 4 to 1000 rows and columns, and returns when the player quits. `opponent` takes the
/// second side: ZAP_C4_HUMAN, or the computer at a zap_c4_strength.
///
/// On a terminal the game fills the screen; a curses session of yours survives it. Elsewhere, or
/// with ZAPGAMES_PLAIN=1 in the environment, it is the assignment's dialogue, and ends with the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_c4_play(
    rows: c_int,
    cols: c_int,
    opponent: c_int,
    error: *mut zap_error,
) -> zap_status {
    let body = || {
        let game = Game::new(rows.max(0) as usize, cols.max(0) as usize)?;
        let strength = (opponent != ZAP_C4_HUMAN).then(|| strength_of(opponent)).transpose()?;
        let computer = Computer { strength, side: Player::Second, seed: fresh_seed() };
        let budget = Budget::default();
        match full_screen(false) {
            Some(mut terminal) => {
                _ = terminal.play(&mut ConnectFourView::new(&game, computer, budget)?)
            }
            None => connect_four_dialogue(game, computer, budget)?,
        }
        Ok(())
    };
    // SAFETY: the header states what each pointer must be.
    unsafe { report(error, body) }
}
