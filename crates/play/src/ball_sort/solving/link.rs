//! A level and the player's place in it, as the words of an address.

use std::collections::BTreeMap;

use zapgames_games::ball_sort::hidden::HIDDEN;
use zapgames_games::ball_sort::{Move, Rule};
use zapgames_games::course::ball_sort::LETTERS;

use super::draft::Draft;
use super::paint::{Ball, Paint, letter_of, paint_of_letter};
use super::walkthrough::Walkthrough;
use super::work::Plan;
use super::{Solving, Stage};
use crate::Search;
use crate::ball_sort::LevelQuestion;
use crate::colour::{Rgb, from_css};

/// Tubes count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, ts_rs::TS))]
pub struct Link {
    pub pour: bool,
    pub rows: usize,
    /// In our own notation, such as `ABA,B,-`.
    pub tubes: String,
    /// With this the solution is shown, unless `edit` is set.
    pub step: Option<usize>,
    pub edit: bool,
    /// Those of the steps, such as `1-3,2-1`. Another search might find others.
    pub moves: Option<String>,
    /// Those before the first step, which uncovered balls.
    pub played: Option<String>,
    /// Those of a picture, such as `Ae5393e,Bffd434`.
    pub colours: Option<String>,
    /// The tubes on each, such as `7,7`.
    pub shelves: Option<String>,
    /// Each as a tube and a row, such as `3-1`.
    pub doubts: Option<String>,
    /// The letters that stand for colours of the player's own.
    #[cfg_attr(feature = "serde", serde(flatten), ts(skip))]
    pub names: BTreeMap<char, String>,
}

impl Link {
    pub fn rule(&self) -> Rule {
        if self.pour { Rule::Pour } else { Rule::Ball }
    }

    pub fn draft(&self) -> Result<Draft, String> {
        let draft = if self.tubes.is_empty() { Draft::default() } else { self.read_tubes()? };
        // Only a whole level has steps.
        if self.step.is_some() && !draft.is_complete() {
            return Err("the end of the link is missing, and a part of its level with it".into());
        }
        Ok(draft)
    }

    fn read_tubes(&self) -> Result<Draft, String> {
        let tubes = self.tubes.split(',').enumerate().map(read_tube).collect::<Result<_, _>>()?;
        let mut draft = Draft::new(tubes, self.rows)?;
        for (&letter, name) in &self.names {
            if let Some(paint) = paint_of_letter(letter).filter(|&it| it < draft.paints.len()) {
                draft.paints[paint] = Paint::named(name, paint);
            }
        }
        for (paint, rgb) in read_list(&self.colours, "a colour such as Ae5393e", read_colour)? {
            draft.paints.get_mut(paint).into_iter().for_each(|paint| paint.rgb = rgb);
        }
        let count = draft.tubes.len();
        let read_shelf = |text: &str| text.parse().ok().filter(|tubes| (1..=count).contains(tubes));
        draft.shelves = read_list(&self.shelves, "the tubes on a shelf", read_shelf)?;
        if draft.shelves.iter().sum::<usize>() != count {
            draft.shelves.clear();
        }
        draft.doubts = read_list(&self.doubts, "a place such as 3-1", read_pair)?;
        draft.doubts.retain(|&(tube, row)| tube < count && row < self.rows);
        Ok(draft)
    }
}

impl Solving {
    /// Takes up `draft` at the link's place.
    pub fn open(
        draft: Draft,
        link: &Link,
        search: Box<dyn Search<LevelQuestion>>,
    ) -> Result<Self, String> {
        let mut solving = Self::new(draft, link.rule(), search);
        let work = &mut solving.work;
        work.wanted_step = link.step.unwrap_or(0);
        work.played = read_moves(&link.played)?;
        if link.moves.is_some() {
            let moves = read_moves(&link.moves)?;
            let walkthrough =
                work.position().and_then(|it| Walkthrough::new(it, moves, work.wanted_step));
            let walkthrough = walkthrough.ok_or("the moves in the link do not fit its level")?;
            work.plan = Some(Plan { walkthrough, best: None, to_undo: 0 });
        }
        if link.step.is_some() && !link.edit {
            solving.solve();
        }
        Ok(solving)
    }

    pub fn link(&self) -> Link {
        let draft = self.draft();
        let is_editing = !matches!(self.stage, Stage::Searching | Stage::Following);
        let step = Some(self.work.step()).filter(|&step| step > 0 || !is_editing);
        let plan = self.work.plan.as_ref().filter(|plan| plan.to_undo == 0);
        let paints = draft.paints.iter().enumerate();
        let own = paints.clone().filter(|&(index, paint)| paint.name != Paint::usual(index).name);
        let pictured = paints.filter(|&(index, paint)| *paint != Paint::named(&paint.name, index));
        Link {
            pour: self.rule() == Rule::Pour,
            rows: draft.height,
            tubes: list(draft.tubes.iter().map(|balls| write_tube(balls))).unwrap_or_default(),
            step,
            edit: is_editing && step.is_some(),
            moves: plan.and_then(|plan| write_moves(plan.walkthrough.moves())),
            played: write_moves(&self.work.played),
            colours: list(pictured.map(|(index, paint)| write_colour(index, paint.rgb))),
            shelves: list(draft.shelves.iter().map(usize::to_string)),
            doubts: list(draft.doubts.iter().copied().map(write_pair)),
            names: own.map(|(index, paint)| (LETTERS[index].into(), paint.name.clone())).collect(),
        }
    }
}

fn list(items: impl Iterator<Item = String>) -> Option<String> {
    items.reduce(|list, item| list + "," + &item)
}

fn write_tube(balls: &[Ball]) -> String {
    match balls {
        [] => "-".into(),
        _ => balls.iter().map(|&ball| char::from(letter_of(ball))).collect(),
    }
}

fn read_tube((tube, letters): (usize, &str)) -> Result<Vec<Ball>, String> {
    let ball = |letter| match paint_of_letter(letter) {
        None if letter != char::from(HIDDEN) => {
            Err(format!("found {letter:?} in tube {}, expected a letter or a digit", tube + 1))
        }
        ball => Ok(ball),
    };
    letters.trim_start_matches('-').chars().map(ball).collect()
}

fn write_colour(paint: usize, [red, green, blue]: Rgb) -> String {
    format!("{}{red:02x}{green:02x}{blue:02x}", char::from(LETTERS[paint]))
}

fn read_colour(text: &str) -> Option<(usize, Rgb)> {
    let mut letters = text.chars();
    let paint = paint_of_letter(letters.next()?)?;
    let [red, green, blue, _] = from_css(&format!("#{}", letters.as_str()))?;
    Some((paint, [red, green, blue]))
}

fn write_moves(moves: &[Move]) -> Option<String> {
    list(moves.iter().map(|step| write_pair((step.from, step.to))))
}

fn read_moves(text: &Option<String>) -> Result<Vec<Move>, String> {
    let step = |text: &str| read_pair(text).map(|(from, to)| Move { from, to });
    read_list(text, "a move such as 1-3", step)
}

fn read_list<T>(
    text: &Option<String>,
    expected: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>, String> {
    let item = |item| read(item).ok_or_else(|| format!("found “{item:.20}”, expected {expected}"));
    text.iter().flat_map(|text| text.split_terminator(',')).map(item).collect()
}

/// Two indices, as numbers that count from 1.
fn write_pair((first, second): (usize, usize)) -> String {
    format!("{}-{}", first + 1, second + 1)
}

fn read_pair(text: &str) -> Option<(usize, usize)> {
    let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let (first, second) = text.split_once('-')?;
    index(first).zip(index(second))
}
