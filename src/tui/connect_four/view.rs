//! Drop pieces against a friend or the computer.

use std::time::Duration;

use super::picture::{Rack, Scene};
use crate::connect_four::solver::{BestMove, Solver, SolverError, Strength};
use crate::connect_four::{Game, Outcome, Player};
use crate::play::computer::{Computer, OPPONENTS};
use crate::play::history::History;
use crate::play::thinker::Thinker;
use crate::tui::frame::{Frame, Look, Size};
use crate::tui::picker::Picker;
use crate::tui::shapes::{CONFETTI_TICKS, draw_confetti};
use crate::tui::shell::{FRAME, Input, Status, View, sentence, thinking};

const FALL_TICKS: i32 = 10;

enum Answer {
    Move(usize),
    Hint(BestMove),
}

pub struct ConnectFourView {
    history: History<Game>,
    computer: Computer,
    thinker: Thinker<Solver, Result<Answer, SolverError>>,
    picker: Picker,
    hint: Option<BestMove>,
    complaint: Option<String>,
    ticks_since_move: i32,
}

impl ConnectFourView {
    /// The moves that the game already has can be undone too.
    pub fn new(mut game: Game, computer: Computer) -> Result<Self, SolverError> {
        let moves = game.moves().to_vec();
        while game.undo().is_some() {}
        let mut picker = Picker::default();
        picker.cursor = game.columns() / 2;
        let mut history = History::new(game);
        moves.into_iter().for_each(|column| _ = history.play(column));
        let thinker = Thinker::new(computer.solver()?, computer.budget.time);
        let mut view = Self {
            history,
            computer,
            thinker,
            picker,
            hint: None,
            complaint: None,
            ticks_since_move: 0,
        };
        view.moved(false);
        Ok(view)
    }

    pub fn game(&self) -> &Game {
        self.history.now()
    }

    /// The options of `c4 play` that give the opponent as it is now.
    pub fn opponent_options(&self) -> String {
        let side = if self.computer.side == Player::First { " --second" } else { "" };
        format!("--opponent {}{side}", OPPONENTS[self.opponent_index()].0)
    }

    fn is_computers_turn(&self) -> bool {
        self.computer.opponent_to_move(self.game()).is_some()
    }

    fn is_celebrating(&self) -> bool {
        let is_a_person = |player| self.computer.strength.is_none() || player != self.computer.side;
        matches!(self.game().outcome(), Some(Outcome::Win(winner)) if is_a_person(winner))
            && self.ticks_since_move < CONFETTI_TICKS
    }

    fn opponent_index(&self) -> usize {
        OPPONENTS.iter().position(|opponent| opponent.1 == self.computer.strength).unwrap_or(0)
    }

    fn name(&self, player: Player) -> String {
        let piece = char::from(player.piece());
        match self.computer.strength {
            Some(_) if player == self.computer.side => format!("The computer ({piece})"),
            _ => format!("Player {} ({piece})", player as usize + 1),
        }
    }

    fn play(&mut self, column: usize) {
        match self.history.play(column) {
            Ok(()) => self.moved(true),
            Err(error) => self.complaint = Some(sentence(error)),
        }
    }

    fn moved(&mut self, is_falling: bool) {
        (self.hint, self.ticks_since_move) = (None, if is_falling { 0 } else { FALL_TICKS });
        self.complaint = None;
        self.thinker.cancel();
        if let Some(opponent) = self.computer.opponent_to_move(self.game()) {
            let game = self.game().clone();
            self.thinker
                .ask(move |solver, stop| opponent.choose(solver, &game, stop).map(Answer::Move));
        }
    }

    /// Undoes or redoes until it is a person's turn.
    fn travel(&mut self, go: fn(&mut History<Game>) -> Option<usize>, name: &str) {
        if go(&mut self.history).is_none() {
            self.complaint = Some(format!("There is nothing to {name}."));
            return;
        }
        while self.is_computers_turn() && go(&mut self.history).is_some() {}
        self.moved(false);
    }

    fn describe(hint: BestMove) -> String {
        let outlook = match hint.score {
            Some(1..) => "It wins with best play",
            Some(0) => "It draws with best play",
            Some(_) => "It holds out the longest",
            None => "It is the best found, not proven",
        };
        format!("Hint: column {}. {outlook}.", hint.column + 1)
    }
}

impl View for ConnectFourView {
    fn title(&self) -> &'static str {
        "Connect Four"
    }

    fn facts(&self) -> Vec<String> {
        const LONGEST: usize = 42;
        let moves = self.game().to_string();
        let moves = if moves.len() > LONGEST {
            format!("…{}", &moves[moves.len() + 1 - LONGEST..])
        } else {
            moves
        };
        vec![format!("Moves {moves}"), format!("vs {}", OPPONENTS[self.opponent_index()].0)]
    }

    fn status(&self) -> Status {
        if let Some(complaint) = &self.complaint {
            return Status::Bad(complaint.clone());
        }
        let to_move = self.name(self.game().to_move());
        match (self.game().outcome(), self.hint, self.thinker.elapsed()) {
            (Some(Outcome::Win(winner)), ..) => {
                Status::Good(format!("{} wins!", self.name(winner)))
            }
            (Some(Outcome::Draw), ..) => Status::Good("It's a draw!".into()),
            (_, Some(hint), _) => Status::Good(Self::describe(hint)),
            (.., Some(elapsed)) if elapsed > FRAME * 2 * FALL_TICKS as u32 => thinking(elapsed),
            _ => Status::Note(self.picker.prompt().unwrap_or(format!("{to_move} to move."))),
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![
            ("1-9 ←→ space", "drop"),
            ("u", "undo"),
            ("y", "redo"),
            ("h", "hint"),
            ("o", "opponent"),
            ("n", "new"),
            ("s", "swap sides with the computer"),
            ("click", "drop a piece"),
        ]
    }

    fn smallest(&self) -> Size {
        Size { width: 30, height: 2 + self.game().rows().min(6) as i32 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if self.is_celebrating() {
            draw_confetti(frame, self.ticks_since_move);
        }
        let share = self.ticks_since_move as f32 / FALL_TICKS as f32;
        let (game, cursor) = (self.game(), self.picker.cursor);
        let scene = Scene {
            game,
            cursor,
            hint: self.hint.map(|hint| hint.column),
            fallen: (share < 1.0).then_some(share * share),
        };
        Rack::new(game, cursor, frame.size, frame.look).draw(frame, &scene);
    }

    fn handle(&mut self, input: Input, area: Size, look: Look) {
        self.complaint = None;
        let chosen = match input {
            Input::Click { x, y } if (0..area.height).contains(&y) => {
                Rack::new(self.game(), self.picker.cursor, area, look).column_at(x)
            }
            Input::Down => Some(self.picker.cursor),
            _ => self.picker.handle(input, self.history.now().columns()),
        };
        match (chosen, input) {
            (Some(_), _) if self.is_computers_turn() => {
                self.complaint = Some("Wait for the computer's move.".into())
            }
            (Some(column), Input::Click { .. }) => {
                self.picker.cursor = column;
                self.play(column);
            }
            (Some(column), _) => self.play(column),
            (_, Input::Escape) => self.thinker.hurry(),
            (_, Input::Key('u')) => self.travel(History::undo, "undo"),
            (_, Input::Key('y')) => self.travel(History::redo, "redo"),
            (_, Input::Key('h')) if self.thinker.elapsed().is_none() => {
                let game = self.game().clone();
                self.thinker
                    .ask(move |solver, stop| solver.best_move(&game, stop).map(Answer::Hint));
            }
            (_, Input::Key(key @ ('n' | 'o' | 's'))) => {
                match key {
                    'n' => self.history.rewind(0),
                    'o' => {
                        self.computer.strength =
                            OPPONENTS[(self.opponent_index() + 1) % OPPONENTS.len()].1
                    }
                    _ => self.computer.side = self.computer.side.other(),
                }
                self.computer.seed = self.computer.seed.wrapping_add(1);
                self.moved(false);
            }
            _ => {}
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        let is_moving = self.ticks_since_move < FALL_TICKS || self.is_celebrating();
        (is_moving || self.thinker.elapsed().is_some()).then_some(FRAME)
    }

    fn tick(&mut self) {
        self.ticks_since_move = self.ticks_since_move.saturating_add(1);
        // The reply waits for the last piece to land.
        if self.ticks_since_move < FALL_TICKS {
            return;
        }
        match self.thinker.take_answer() {
            Some(Some(Ok(Answer::Move(column)))) => {
                self.play(column);
                if self.game().columns() > 9 {
                    self.picker.cursor = column;
                }
            }
            Some(Some(Ok(Answer::Hint(hint)))) => {
                (self.hint, self.picker.cursor) = (Some(hint), hint.column)
            }
            Some(Some(Err(SolverError::GameOver))) | None => {}
            Some(_) => {
                // Of the opponents, only the perfect one needs the table.
                if self.is_computers_turn() && self.computer.strength == Some(Strength::Perfect) {
                    self.computer.strength = Some(Strength::Hard);
                    self.moved(false);
                }
                self.complaint =
                    Some("There is no memory for perfect play. Try a smaller --memory.".into());
            }
        }
    }
}
