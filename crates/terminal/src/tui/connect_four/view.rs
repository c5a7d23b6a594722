//! Drop pieces against a friend or the computer.

use std::time::Duration;

use super::picture::{Rack, Scene};
use super::review::{Review, describe};
use crate::tui::frame::{Frame, Size};
use crate::tui::input::{Binding, Input};
use crate::tui::picker::{Picker, key_range};
use crate::tui::shapes::{CONFETTI_TICKS, draw_confetti};
use crate::tui::shell::{FRAME, Status, View, sentence, thinking};
use zapgames_games::connect_four::solver::{BestMove, Solver, SolverError, Strength};
use zapgames_games::connect_four::{Game, Outcome, Player};
use zapgames_play::analysis::Analysis;
use zapgames_play::background::{BackgroundSearch, Panicked};
use zapgames_play::computer::Computer;
use zapgames_play::history::{Change, History, Round};

const FALL_TICKS: i32 = 10;
/// A shorter search is not worth a message.
const NOTICEABLE: Duration = Duration::from_millis(500);
const NO_COMPUTER: &str = "No computer is playing, so it cannot move first. Press o for one.";

enum Answer {
    Move(usize),
    Hint(BestMove),
    Score(Option<i32>),
}

pub struct ConnectFourView {
    history: History<Game>,
    computer: Computer,
    search: BackgroundSearch<Solver, Result<Answer, SolverError>>,
    analysis: Analysis,
    /// The moves to the position that is being scored, if that is what the search is doing.
    scoring: Option<Vec<usize>>,
    shows_outcomes: bool,
    review: Option<Review>,
    picker: Picker,
    hint: Option<BestMove>,
    complaint: Option<String>,
    ticks_since_move: i32,
}

/// A round that has reached `game`, so that its moves can be undone.
fn round_of(game: &Game) -> Round<Game> {
    let mut start = game.clone();
    while start.undo().is_some() {}
    Round::replay(start, game.moves().iter().copied()).expect("the moves were played before")
}

impl ConnectFourView {
    pub fn new(game: Game, computer: Computer) -> Result<Self, SolverError> {
        let mut view = Self {
            history: History::new(round_of(&game)),
            computer,
            search: BackgroundSearch::new(computer.solver()?, computer.budget.time),
            analysis: Analysis::default(),
            scoring: None,
            shows_outcomes: false,
            review: None,
            picker: Picker::at(game.columns() / 2),
            hint: None,
            complaint: None,
            ticks_since_move: 0,
        };
        view.changed();
        if computer.strength.is_none() && computer.side == Player::First {
            view.complaint = Some(NO_COMPUTER.into());
        }
        Ok(view)
    }

    pub fn game(&self) -> &Game {
        self.history.now()
    }

    /// The opponent as the player has now set it.
    pub fn computer(&self) -> Computer {
        self.computer
    }

    fn is_computers_turn(&self) -> bool {
        self.computer.opponent_to_move(self.game()).is_some()
    }

    fn is_celebrating(&self) -> bool {
        let person_won =
            matches!(self.game().outcome(), Some(Outcome::Win(side)) if !self.computer.plays(side));
        person_won && self.review.is_none() && self.ticks_since_move < CONFETTI_TICKS
    }

    fn name(&self, player: Player) -> String {
        let piece = char::from(player.piece());
        if self.computer.plays(player) {
            format!("The computer ({piece})")
        } else {
            format!("Player {} ({piece})", player as usize + 1)
        }
    }

    /// The position whose columns have their outcomes shown.
    fn analysed(&self) -> Option<&Game> {
        let is_wanted =
            self.shows_outcomes && !self.is_computers_turn() && self.game().outcome().is_none();
        self.review.as_ref().map(Review::before).or(is_wanted.then(|| self.game()))
    }

    fn missing_position(&self) -> Option<Vec<usize>> {
        let for_review = self.review.as_ref().and_then(|it| it.missing_position(&self.analysis));
        for_review.or_else(|| self.analysis.missing_column(self.analysed()?))
    }

    fn score_next_position(&mut self) {
        let Some(moves) = self.missing_position() else { return };
        let start = self.history.current().start().clone();
        let round = Round::replay(start, moves.iter().copied()).expect("the moves are legal");
        self.search.ask(move |solver, stop| solver.score(round.now(), stop).map(Answer::Score));
        self.scoring = Some(moves);
    }

    fn is_thinking(&self) -> bool {
        self.search.elapsed().is_some() && self.scoring.is_none()
    }

    fn play(&mut self, column: usize) {
        match self.history.play(column) {
            Ok(()) => {
                self.changed();
                self.ticks_since_move = 0;
            }
            Err(error) => self.complaint = Some(sentence(error)),
        }
    }

    /// Drops what was about the old position, and lets the computer move if it is its turn.
    fn changed(&mut self) {
        self.hint = None;
        self.complaint = None;
        self.ticks_since_move = FALL_TICKS;
        self.scoring = None;
        self.search.cancel();
        if let Some(opponent) = self.computer.opponent_to_move(self.game()) {
            let game = self.game().clone();
            self.search
                .ask(move |solver, stop| opponent.choose(solver, &game, stop).map(Answer::Move));
        }
    }

    /// Undoes or redoes until it is a person's turn, or until it has brought back a whole game.
    fn travel(&mut self, go: fn(&mut History<Game>) -> Option<Change<usize>>, name: &str) {
        let Some(mut change) = go(&mut self.history) else {
            self.complaint = Some(format!("There is nothing to {name}."));
            return;
        };
        while self.is_computers_turn()
            && (matches!(change, Change::Move(_)) || self.game().moves().is_empty())
            && let Some(next) = go(&mut self.history)
        {
            change = next;
        }
        self.changed();
    }

    fn command(&mut self, key: char) {
        match key {
            'u' => self.travel(History::undo, "undo"),
            'y' => self.travel(History::redo, "redo"),
            'h' if !self.is_thinking() && self.game().outcome().is_none() => {
                let game = self.game().clone();
                self.scoring = None;
                self.search
                    .ask(move |solver, stop| solver.best_move(&game, stop).map(Answer::Hint));
            }
            'v' => {
                self.shows_outcomes = !self.shows_outcomes;
                self.analysis.forget_unknown();
            }
            'r' if self.game().outcome().is_some() => {
                self.analysis.forget_unknown();
                let review = self.review.insert(Review::new(self.history.now().clone()));
                review.follow(&self.analysis);
            }
            'r' => self.complaint = Some("A game can be reviewed once it is over.".into()),
            's' if self.computer.strength.is_none() => self.complaint = Some(NO_COMPUTER.into()),
            'n' | 'o' | 's' => {
                match key {
                    'n' => self.history.restart(),
                    'o' => self.computer.change_strength(),
                    _ => self.computer.side = self.computer.side.other(),
                }
                self.computer.seed = self.computer.seed.wrapping_add(1);
                self.changed();
            }
            _ => {}
        }
    }

    fn handle_in_review(&mut self, input: Input) {
        let Some(review) = &mut self.review else { return };
        match input {
            Input::Left => review.step_back(),
            Input::Right => review.step_forward(),
            Input::Confirm => {
                self.history.begin(round_of(review.before()));
                self.review = None;
                self.changed();
            }
            Input::Escape | Input::Key('r') => self.review = None,
            _ => {}
        }
    }

    fn receive(&mut self, answer: Result<Result<Answer, SolverError>, Panicked>) {
        if let Some(moves) = self.scoring.take() {
            let score = if let Ok(Ok(Answer::Score(score))) = answer { score } else { None };
            self.analysis.record(moves, score);
            self.review.iter_mut().for_each(|review| review.follow(&self.analysis));
        }
        match answer {
            Ok(Ok(Answer::Move(column))) => {
                self.play(column);
                // A wide board scrolls with the cursor, and the reply should be seen.
                if self.game().columns() > 9 {
                    self.picker.cursor = column;
                }
            }
            Ok(Ok(Answer::Hint(hint))) => {
                self.hint = Some(hint);
                self.picker.cursor = hint.column;
            }
            Ok(Ok(Answer::Score(_))) => {}
            Ok(Err(error)) => {
                // Of the opponents, only the perfect one needs the solver's memory.
                if self.is_computers_turn() && self.computer.strength == Some(Strength::Perfect) {
                    self.computer.strength = Some(Strength::Hard);
                    self.changed();
                }
                self.complaint = Some(sentence(error));
            }
            Err(panicked) => self.complaint = Some(sentence(panicked)),
        }
    }

    fn outcome_status(&self, outcome: Outcome) -> Status {
        let Outcome::Win(winner) = outcome else {
            return Status::Note("It's a draw! Press r to review the game.".into());
        };
        let text = format!("{} wins! Press r to see the move that lost.", self.name(winner));
        if self.computer.plays(winner) { Status::Bad(text) } else { Status::Good(text) }
    }

    fn turn_status(&self) -> Status {
        let mut text = format!("{} to move.", self.name(self.game().to_move()));
        let cursor = self.picker.cursor;
        if let Some(game) = self.analysed().filter(|game| game.piece(0, cursor).is_none()) {
            let prospect = describe(self.analysis.prospect(game, cursor));
            text += &format!(" Column {} {prospect}.", cursor + 1);
        }
        Status::Note(self.picker.prompt().unwrap_or(text))
    }
}

fn hint_status(hint: BestMove) -> Status {
    let words = |outlook| format!("Hint: column {}. {outlook}.", hint.column + 1);
    match hint.score {
        Some(1..) => Status::Good(words("It wins with best play")),
        Some(0) => Status::Note(words("It draws with best play")),
        Some(_) => Status::Bad(words("It loses too, but holds out the longest")),
        None => Status::Note(words("It is the best found, not proven")),
    }
}

/// The last columns played, with commas so that they cannot be read as one number.
fn played(game: &Game) -> String {
    const SHOWN: usize = 16;
    let hidden = game.moves().len().saturating_sub(SHOWN);
    let columns: Vec<_> = game.moves()[hidden..].iter().map(|at| (at + 1).to_string()).collect();
    match hidden {
        _ if columns.is_empty() => "No moves yet".into(),
        0 => format!("Played {}", columns.join(",")),
        _ => format!("Played …{}", columns.join(",")),
    }
}

impl View for ConnectFourView {
    fn title(&self) -> &'static str {
        "Connect Four"
    }

    fn rules(&self) -> &'static str {
        "Take turns to drop a piece into a column. The first with four in a line wins: across, \
         up or slanting. A full board is a draw. An outcome such as \"wins in 7\" holds if both \
         sides play perfectly, and counts the winner's moves."
    }

    fn facts(&self) -> Vec<String> {
        match &self.review {
            Some(review) => review.facts(&self.analysis),
            None => vec![format!("vs {}", self.computer.name()), played(self.game())],
        }
    }

    fn status(&self) -> Status {
        if let Some(complaint) = &self.complaint {
            return Status::Bad(complaint.clone());
        }
        if let Some(review) = &self.review {
            return review.status(&self.analysis);
        }
        match (self.game().outcome(), self.hint, self.search.elapsed()) {
            (Some(outcome), ..) => self.outcome_status(outcome),
            (_, Some(hint), _) => hint_status(hint),
            (.., Some(elapsed)) if self.is_thinking() && elapsed > NOTICEABLE => thinking(elapsed),
            _ => self.turn_status(),
        }
    }

    fn bindings(&self) -> Vec<Binding> {
        if self.review.is_some() {
            return Review::bindings();
        }
        let mut bindings = match self.game().outcome() {
            Some(_) => vec![Binding::key('r', "review")],
            None => vec![
                Binding::note(&key_range(self.game().columns()), "drop"),
                Binding::key('h', "hint"),
                Binding::key('v', "outcomes"),
            ],
        };
        bindings.extend([
            Binding::key('u', "undo"),
            Binding::key('n', "new"),
            Binding::key('o', "opponent"),
            Binding::key('y', "redo"),
            Binding::key('s', "swap sides with the computer"),
            Binding::new("esc", Input::Escape, "hurry the computer"),
            Binding::note("←→ space", "drop a piece"),
        ]);
        bindings
    }

    fn smallest(&self) -> Size {
        Size { width: 30, height: 2 + self.game().rows().min(6) as i32 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if self.is_celebrating() {
            draw_confetti(frame, self.ticks_since_move);
        }
        let share = self.ticks_since_move as f32 / FALL_TICKS as f32;
        let reviewed = self.review.as_ref().map(Review::after);
        let scene = Scene {
            game: reviewed.as_ref().unwrap_or(self.game()),
            cursor: self.review.as_ref().map_or(self.picker.cursor, Review::column),
            is_review: self.review.is_some(),
            outcomes: self.analysed().map(|game| (game, &self.analysis)),
            losing_cell: self.review.as_ref().and_then(|review| review.losing_cell(&self.analysis)),
            fallen: (share < 1.0 && self.review.is_none()).then_some(share * share),
        };
        Rack::new(scene.game, scene.cursor, frame.size, frame.capabilities).draw(frame, &scene);
    }

    fn handle(&mut self, input: Input) {
        self.complaint = None;
        if self.review.is_some() {
            return self.handle_in_review(input);
        }
        let input = if input == Input::Down { Input::Confirm } else { input };
        match (self.picker.handle(input, self.history.now().columns()), input) {
            (Some(_), _) if self.is_computers_turn() => {
                self.complaint = Some("Wait for the computer's move.".into())
            }
            (Some(column), _) => self.play(column),
            (_, Input::Key(key)) => self.command(key),
            (_, Input::Escape) => self.search.hurry(),
            _ => {}
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        let is_moving = self.ticks_since_move < FALL_TICKS || self.is_celebrating();
        let has_work = self.search.elapsed().is_some() || self.missing_position().is_some();
        (is_moving || has_work).then_some(FRAME)
    }

    fn tick(&mut self) {
        self.ticks_since_move = self.ticks_since_move.saturating_add(1);
        // The reply waits for the last piece to land.
        if self.ticks_since_move >= FALL_TICKS
            && let Some(answer) = self.search.take_answer()
        {
            self.receive(answer);
        }
        if self.search.elapsed().is_none() {
            self.score_next_position();
        }
    }
}
