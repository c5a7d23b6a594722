//! A level that a player is copying from another game, a ball at a time.

use zapgames_games::ball_sort::{self, Puzzle, PuzzleError};
use zapgames_games::course::ball_sort::{BLANK, LETTERS};

use super::paint::{Paint, paint_of_letter, places_in_box};
use crate::ball_sort::palette::colour_names;
use crate::counted;

/// More could not be told apart on a screen.
const MAX_TUBES: usize = 100;
const MAX_HEIGHT: usize = 100;
/// More faults than these are counted, and not named.
const MAX_NAMED: usize = 3;

/// Each error is a message for the player, and leaves the draft as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    height: usize,
    /// From the bottom up, each ball as an index of `paints`.
    tubes: Vec<Vec<usize>>,
    paints: Vec<Paint>,
    /// The tube and the row where the next colour goes. It is a ball, or the place above the last.
    cursor: (usize, usize),
}

/// The size of most phone levels.
impl Default for Draft {
    fn default() -> Self {
        Self::new(vec![Vec::new(); 14], 4).expect("the size is within the limits")
    }
}

impl Draft {
    fn new(tubes: Vec<Vec<usize>>, height: usize) -> Result<Self, String> {
        if !(1..=MAX_TUBES).contains(&tubes.len()) || !(1..=MAX_HEIGHT).contains(&height) {
            return Err(format!(
                "there is room for 1 to {MAX_TUBES} tubes, 1 to {MAX_HEIGHT} high"
            ));
        }
        if let Some(tube) = tubes.iter().position(|balls| balls.len() > height) {
            return Err(
                PuzzleError::Overfull { tube, count: tubes[tube].len(), height }.to_string()
            );
        }
        let offered = (tubes.len() - 1).clamp(Paint::USUAL_COUNT, LETTERS.len());
        let used = tubes.iter().flatten().map(|paint| paint + 1);
        let paints = (0..used.fold(offered, usize::max)).map(Paint::usual).collect();
        let mut draft = Self { height, tubes, paints, cursor: (0, 0) };
        draft.go_to_free_place();
        Ok(draft)
    }

    /// Keeps the level's own names and colours.
    pub fn of_level(level: &ball_sort::Level) -> Result<Self, String> {
        let puzzle = &level.puzzle;
        let tubes = || (0..puzzle.columns()).map(|tube| puzzle.tube(tube));
        let (letters, names): (Vec<_>, Vec<_>) = colour_names(level).into_iter().unzip();
        let places = places_in_box(&names);
        let paint = |ball| places[letters.partition_point(|&letter| letter < ball)];
        let painted = tubes().map(|tube| tube.map(paint).collect()).collect();
        let mut draft = Self::new(painted, puzzle.rows())?;
        places.iter().zip(&names).for_each(|(&paint, name)| draft.rename(paint, name));
        Ok(draft)
    }

    /// Reads what [`letters`](Self::letters) and [`own_names`](Self::own_names) gave.
    pub fn restore(
        letters: &str,
        height: usize,
        own_name: impl Fn(char) -> Option<String>,
    ) -> Result<Self, String> {
        let read_tube = |(tube, balls): (usize, &str)| {
            let paint = |found| paint_of_letter(found).ok_or(PuzzleError::NotABall { tube, found });
            balls.trim_start_matches('-').chars().map(paint).collect()
        };
        let tubes: Result<_, PuzzleError> = letters.split(',').enumerate().map(read_tube).collect();
        let mut draft = Self::new(tubes.map_err(|error| error.to_string())?, height)?;
        for (paint, &letter) in LETTERS.iter().enumerate().take(draft.paints.len()) {
            if let Some(name) = own_name(letter.into()) {
                draft.rename(paint, &name);
            }
        }
        Ok(draft)
    }

    /// The tubes in our own notation, such as `ABA,B,-`.
    pub fn letters(&self) -> String {
        let tube = |balls: &Vec<usize>| match balls.len() {
            0 => "-".to_string(),
            _ => balls.iter().map(|&paint| char::from(LETTERS[paint])).collect(),
        };
        Vec::from_iter(self.tubes.iter().map(tube)).join(",")
    }

    /// The letters that do not stand for their usual paints.
    pub fn own_names(&self) -> impl Iterator<Item = (char, &str)> {
        let paints = self.paints.iter().enumerate();
        let own = paints.filter(|&(index, paint)| *paint != Paint::usual(index));
        own.map(|(index, paint)| (LETTERS[index].into(), paint.name.as_str()))
    }

    fn rename(&mut self, paint: usize, name: &str) {
        if self.paints[paint].name != name {
            self.paints[paint] = Paint::named(name, paint);
        }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn tubes(&self) -> &[Vec<usize>] {
        &self.tubes
    }

    pub fn paints(&self) -> &[Paint] {
        &self.paints
    }

    /// The tube and the row where the next colour goes. The row is the height if all are full.
    pub fn cursor(&self) -> (usize, usize) {
        self.cursor
    }

    pub fn count(&self, paint: usize) -> usize {
        self.tubes.iter().flatten().filter(|&&ball| ball == paint).count()
    }

    /// How many balls of a paint would be right: the nearest number that fills whole tubes.
    pub fn wanted(&self, paint: usize) -> usize {
        let count = self.count(paint);
        let tubes = (count + (self.height - 1) / 2) / self.height;
        tubes.max(count.min(1)) * self.height
    }

    /// What keeps it from being a level, such as `Too many: 1 blue. Missing: 2 red.`
    pub fn faults(&self) -> Option<String> {
        let list = |heading, difference: fn(usize, usize) -> usize| {
            let entry = |(index, paint): (usize, &Paint)| {
                let balls = difference(self.count(index), self.wanted(index));
                (balls > 0).then(|| (balls, format!("{balls} {}", paint.name)))
            };
            let (balls, entries): (Vec<_>, Vec<_>) =
                self.paints.iter().enumerate().filter_map(entry).unzip();
            let total: usize = balls.iter().sum();
            match entries.len() {
                0 => None,
                1..=MAX_NAMED => Some(format!("{heading}: {}.", entries.join(", "))),
                colours => Some(format!("{heading}: {total}, in {colours} colours.")),
            }
        };
        let surplus = list("Too many", |count, wanted| count.saturating_sub(wanted));
        let missing = list("Missing", |count, wanted| wanted.saturating_sub(count));
        [surplus, missing].into_iter().flatten().reduce(|first, second| first + " " + &second)
    }

    pub fn is_empty(&self) -> bool {
        self.tubes.iter().all(Vec::is_empty)
    }

    /// `None` until every colour fills whole tubes.
    pub fn puzzle(&self) -> Option<Puzzle> {
        let cell = |row, tube: &Vec<usize>| tube.get(row).map_or(BLANK, |&paint| LETTERS[paint]);
        let rows = (0..self.height).rev();
        let cells = rows.flat_map(|row| self.tubes.iter().map(move |tube| cell(row, tube)));
        let puzzle = Puzzle::from_field(self.height, self.tubes.len(), &Vec::from_iter(cells));
        puzzle.ok().filter(|_| !self.is_empty())
    }

    /// A row above the balls means the first free place, or the top ball of a full tube.
    pub fn select(&mut self, tube: usize, row: usize) {
        if let Some(balls) = self.tubes.get(tube) {
            self.cursor = (tube, row.min(balls.len()).min(self.height - 1));
        }
    }

    /// Adds a ball or repaints one, and goes on to the next free place.
    pub fn put(&mut self, paint: usize) -> Result<(), String> {
        let (tube, row) = self.cursor;
        match self.tubes[tube].get_mut(row) {
            _ if paint >= self.paints.len() => return Err("there is no such colour".into()),
            _ if row == self.height => return Err("every tube is full: add another".into()),
            Some(ball) => *ball = paint,
            None => self.tubes[tube].push(paint),
        }
        self.go_to_free_place();
        Ok(())
    }

    /// Takes out the ball at the cursor, or else the last one before it.
    pub fn erase(&mut self) {
        let (tube, row) = self.cursor;
        let Some(filled) = self.tubes[..=tube].iter().rposition(|balls| !balls.is_empty()) else {
            return;
        };
        let top = self.tubes[filled].len() - 1;
        self.tubes[filled].remove(if filled == tube { row.min(top) } else { top });
        self.cursor = (filled, top);
    }

    pub fn emptied(&self) -> Self {
        let tubes = vec![Vec::new(); self.tubes.len()];
        Self::new(tubes, self.height).expect("the size has not changed")
    }

    /// Only empty tubes are taken away, from the end.
    pub fn resize(&mut self, count: usize, height: usize) -> Result<(), String> {
        let mut tubes = self.tubes.clone();
        while tubes.len() > count {
            let empty = tubes.iter().rposition(Vec::is_empty);
            tubes.remove(empty.ok_or("only an empty tube can be taken away")?);
        }
        if let Some(tube) = tubes.iter().position(|balls| balls.len() > height) {
            return Err(format!("tube {} holds {}", tube + 1, counted(tubes[tube].len(), "ball")));
        }
        tubes.resize(count.min(MAX_TUBES + 1), Vec::new());
        let mut resized = Self::new(tubes, height)?;
        resized.paints.iter_mut().zip(&self.paints).for_each(|(new, old)| new.clone_from(old));
        *self = resized;
        Ok(())
    }

    fn go_to_free_place(&mut self) {
        let (from, _) = self.cursor;
        let mut onwards = (from..self.tubes.len()).chain(0..from);
        let tube = onwards.find(|&tube| self.tubes[tube].len() < self.height).unwrap_or(from);
        self.cursor = (tube, self.tubes[tube].len());
    }
}
