//! Ball Sort on a client's own functions, as a C module would play it.

use std::ffi::{c_char, c_int};
use std::io;

use zapgames_games::ball_sort::Move;
use zapgames_games::course::ball_sort::{BLANK, COLUMNS, ROWS};
use zapgames_terminal::board_text::Page;
use zapgames_terminal::dialogue::Tubes;
use zapgames_terminal::launch::converse;

type Function<T = ()> = unsafe extern "C" fn(c_int, c_int, *mut c_char) -> T;

#[repr(C)]
struct Linked {
    generator: Function,
    down_possible: unsafe extern "C" fn(c_int, c_int, *mut c_char, c_int, c_int),
    check: Function<bool>,
    game_field: Function,
}

unsafe extern "C" {
    safe static zap_linked: Linked;
    /// Second names of our own four, which no client can take. `ballsortpuzzle.rs` defines them.
    safe fn zap_own_generator();
    safe fn zap_own_down_possible();
    safe fn zap_own_check();
    safe fn zap_own_game_field();
}

/// Whether the client defines any of the four functions that the game calls.
pub fn has_clients_function() -> bool {
    let Linked { generator, down_possible, check, game_field } = zap_linked;
    let linked = [generator as usize, down_possible as usize, check as usize, game_field as usize];
    let own = [zap_own_generator, zap_own_down_possible, zap_own_check, zap_own_game_field];
    linked != own.map(|function| function as usize)
}

pub fn play() -> io::Result<()> {
    converse(|mut dialogue| {
        let mut field = ClientsField([BLANK as c_char; ROWS * COLUMNS]);
        field.call(zap_linked.generator);
        dialogue.ball_sort(&mut field)
    })
}

struct ClientsField([c_char; ROWS * COLUMNS]);

impl ClientsField {
    fn call<T>(&mut self, function: Function<T>) -> T {
        // SAFETY: the array has the size that is passed with it.
        unsafe { function(ROWS as c_int, COLUMNS as c_int, self.0.as_mut_ptr()) }
    }
}

impl Tubes for ClientsField {
    fn count(&self) -> usize {
        COLUMNS
    }

    fn show(&mut self, _: &mut dyn Page) -> io::Result<()> {
        self.call(zap_linked.game_field);
        Ok(())
    }

    fn is_solved(&mut self) -> bool {
        self.call(zap_linked.check)
    }

    fn play(&mut self, _: &mut dyn Page, step: Move) -> io::Result<()> {
        let [from, to] = [step.from, step.to].map(|tube| tube as c_int + 1);
        let cells = self.0.as_mut_ptr();
        // SAFETY: as in `call`.
        unsafe { (zap_linked.down_possible)(ROWS as c_int, COLUMNS as c_int, cells, from, to) };
        Ok(())
    }
}
