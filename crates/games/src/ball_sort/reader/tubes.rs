//! Tubes as they were written, and the puzzle that they describe.

use std::collections::HashMap;

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::{Level, LevelFormat};
use crate::ball_sort::puzzle::{LETTERS, blank_field};
use crate::ball_sort::{Puzzle, PuzzleError};
use crate::text::excerpt;

/// The separators, from the strongest to the weakest.
pub const WALLS: &[char] = &['/', '|', ';'];
const COMMA: &[char] = &[','];
const SPACE: &[char] = &[' '];

/// In `Tubes::places`, every other value is an index of `Tubes::names`.
const EMPTY_PLACE: u8 = 254;
const END_OF_TUBE: u8 = 255;

const ZERO_NOTE: &str = "0 was read as a colour; for an empty tube or place, write -";

#[derive(Default)]
pub struct Tubes {
    places: Vec<u8>,
    /// The colours, in the order in which they first appear, and how many balls each has.
    names: Vec<String>,
    counts: Vec<usize>,
    index_of_name: HashMap<String, u8>,
    tube_count: usize,
    has_empty_mark: bool,
    /// Whether balls have separators between them.
    is_separated: bool,
}

impl Tubes {
    /// The strongest separator in the line is between tubes, and the next weaker between balls.
    pub fn from_line(line: &str) -> Result<Self, PuzzleError> {
        let line = line.trim();
        let line = line.strip_prefix('|').and_then(|line| line.strip_suffix('|')).unwrap_or(line);
        let texts = match strongest_separator([line].into_iter()) {
            None => return Self::from_list(&[line]),
            Some(SPACE) if split(line, SPACE).all(is_one_character) => {
                return Self::from_list(&[line]);
            }
            Some(between_tubes) => split(line, between_tubes),
        };
        if let Some(tube) = texts.clone().position(str::is_empty) {
            return Err(PuzzleError::MissingTube { tube });
        }
        Self::from_texts(texts)
    }

    /// A text for each tube, which may stand in square brackets.
    pub fn from_list(texts: &[impl AsRef<str>]) -> Result<Self, PuzzleError> {
        Self::from_texts(texts.iter().map(|text| {
            let text = text.as_ref().trim();
            let inside = text.trim_end_matches(',').strip_prefix('[');
            inside.and_then(|inside| inside.strip_suffix(']')).unwrap_or(text).trim()
        }))
    }

    /// An array of tubes, bare or under one key. A tube is an array of balls, or a string.
    pub fn from_json(value: &Value) -> Result<Self, PuzzleError> {
        let not_tubes = |value: &Value| {
            let found = format!("{:?} in the JSON", excerpt(&value.to_string()));
            unexpected(&found, "an array of tubes, bare or under one key, and nothing else")
        };
        let inner = value.as_object().filter(|object| object.len() == 1);
        let list = inner.and_then(|object| object.values().next()).unwrap_or(value);
        let list = list.as_array().ok_or_else(|| not_tubes(list))?;
        if let Some(texts) = list.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
            return Self::from_list(&texts);
        }
        let mut tubes = Self { is_separated: true, ..Self::default() };
        for tube in list {
            let balls = tube.as_array().ok_or_else(|| not_tubes(tube))?;
            tubes.has_empty_mark |= balls.is_empty();
            for ball in balls {
                match ball {
                    Value::Null => tubes.add_place(""),
                    Value::String(name) => tubes.add_place(name.trim()),
                    Value::Number(number) => tubes.add_place(&number.to_string()),
                    other => Err(not_tubes(other)),
                }?;
            }
            tubes.end_tube();
        }
        Ok(tubes)
    }

    fn from_texts<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Result<Self, PuzzleError> {
        let between_balls = strongest_separator(texts.clone());
        let mut tubes = Self { is_separated: between_balls.is_some(), ..Self::default() };
        for text in texts {
            let out_of_memory = |_| PuzzleError::OutOfMemory { rows: text.len(), columns: 1 };
            tubes.places.try_reserve(text.len() + 2).map_err(out_of_memory)?;
            match between_balls {
                _ if is_empty_mark(text) => tubes.has_empty_mark = true,
                Some(between) => split(text, between).try_for_each(|ball| tubes.add_place(ball))?,
                None => text.graphemes(true).try_for_each(|ball| tubes.add_place(ball))?,
            }
            tubes.end_tube();
        }
        Ok(tubes)
    }

    fn add_place(&mut self, text: &str) -> Result<(), PuzzleError> {
        if is_empty_mark(text) {
            self.has_empty_mark = true;
            self.places.push(EMPTY_PLACE);
            return Ok(());
        }
        let index = match self.index_of_name.get(text) {
            Some(&index) => index,
            None => self.add_spelling(text)?,
        };
        self.counts[usize::from(index)] += 1;
        self.places.push(index);
        Ok(())
    }

    /// Words ignore case, but single letters do not.
    fn add_spelling(&mut self, text: &str) -> Result<u8, PuzzleError> {
        let tube = self.tube_count;
        if text.contains(['?', '❓', '❔']) {
            return Err(hidden_ball(tube));
        }
        let is_visible = |c: char| c.is_alphanumeric() || (c >= '←' && c != '\u{FFFD}');
        let control = text.chars().find(|c| c.is_control());
        if let Some(found) = control.or(text.chars().next().filter(|_| !text.contains(is_visible)))
        {
            return Err(PuzzleError::NotABall { tube, found });
        }
        let name = if is_one_character(text) { text.into() } else { text.to_lowercase() };
        let index = self.names.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.names.push(name);
            self.counts.push(0);
            self.names.len() - 1
        });
        // One more than the limit, because zeros may turn out to be empty places.
        if self.names.len() > LETTERS.len() + 1 {
            return Err(PuzzleError::TooManyColours);
        }
        self.index_of_name.insert(text.into(), index as u8);
        Ok(index as u8)
    }

    fn end_tube(&mut self) {
        self.places.push(END_OF_TUBE);
        self.tube_count += 1;
    }

    /// Whether most colours appear just once, as the words of other text do.
    pub fn has_few_repeats(&self) -> bool {
        2 * self.names.len() > self.counts.iter().sum()
    }

    fn tubes(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.places.split(|&place| place == END_OF_TUBE).take(self.tube_count)
    }

    fn filled_tubes(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.tubes().filter(|tube| tube.iter().any(|&place| place != EMPTY_PLACE))
    }

    fn colours(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        let all = self.names.iter().map(String::as_str).zip(self.counts.iter().copied());
        all.filter(|&(_, count)| count > 0)
    }

    pub fn into_level(mut self, format: LevelFormat) -> Result<Level, PuzzleError> {
        if format.top_first {
            self.places.split_mut(|&place| place == END_OF_TUBE).for_each(<[u8]>::reverse);
        }
        let zero_note = self.settle_zeros();
        let height = self.height(format.rows)?;
        let letters = self.letters()?;
        let mut field = blank_field(height, self.tube_count)?;
        for (tube, places) in self.tubes().enumerate() {
            let balls = places.iter().enumerate().filter(|&(_, &place)| place != EMPTY_PLACE);
            for (level, &index) in balls {
                if places.len() > height && places.contains(&EMPTY_PLACE) {
                    let found = format!("{} places in tube {}", places.len(), tube + 1);
                    return Err(unexpected(
                        &found,
                        &format!("{height}, or more balls of each colour"),
                    ));
                }
                if places.len() > height {
                    return Err(PuzzleError::Overfull { tube, count: places.len(), height });
                }
                field[(height - 1 - level, tube)] = letters[usize::from(index)];
            }
        }
        let puzzle = Puzzle::from_field(height, self.tube_count, field.cells())?;
        let note = zero_note.or_else(|| self.height_note(height).filter(|_| format.rows.is_none()));
        let names = letters.into_iter().map(char::from).zip(self.names).collect();
        Ok(Level { puzzle, line: 1, note, names })
    }

    /// Makes zeros empty places if they fill a whole tube and lie under no ball. One tubeful of
    /// them stays a colour in our own notation, and beside other marks for empty places.
    fn settle_zeros(&mut self) -> Option<String> {
        let zero = *self.index_of_name.get("0")?;
        let is_on_top = |tube: &[u8]| {
            let mut above = tube.iter().skip_while(|&&place| place != zero);
            above.all(|&place| place == zero || place == EMPTY_PLACE)
        };
        if !self.tubes().all(is_on_top) {
            return None;
        }
        let fills_tube = self.tubes().any(|tube| tube.first() == Some(&zero));
        let is_one_tubeful = self.counts.iter().all(|&count| count == self.counts[0]);
        if !fills_tube || (is_one_tubeful && (self.has_empty_mark || !self.is_separated)) {
            return (fills_tube || !self.has_empty_mark).then(|| ZERO_NOTE.into());
        }
        self.counts[usize::from(zero)] = 0;
        self.places
            .iter_mut()
            .filter(|place| **place == zero)
            .for_each(|place| *place = EMPTY_PLACE);
        None
    }

    /// The height of a tube, which every colour must fill a whole number of times.
    fn height(&self, given: Option<usize>) -> Result<usize, PuzzleError> {
        let counts = self.colours().map(|(_, count)| count);
        let rarest = counts.clone().min().ok_or(PuzzleError::NoBalls)?;
        let tallest = self.filled_tubes().map(<[u8]>::len).max().unwrap_or(0);
        let fits = tallest <= rarest && counts.clone().all(|count| count.is_multiple_of(rarest));
        // If the rarest colour is a typing error, the others show the height that was meant.
        let sharers = |count: usize| counts.clone().filter(|&other| other == count).count();
        let usual = counts.clone().max_by_key(|&count| (sharers(count), count));
        let meant = usual.filter(|&count| sharers(count) > 1).unwrap_or(tallest);
        let height = given.unwrap_or(if fits { rarest } else { meant });

        // Any text at all would pass for a level of height 1 with repeated colours, or with words.
        let is_guessed_1 = given.is_none() && height == 1;
        let is_wrong = |count: usize| !count.is_multiple_of(height) || (is_guessed_1 && count > 1);
        if let Some((name, count)) = self.colours().find(|&(_, count)| is_wrong(count)) {
            return Err(match name.parse() {
                _ if is_guessed_1 => {
                    let found = format!("{count} of `{}` but 1 of another colour", excerpt(name));
                    unexpected(&found, "a level such as ABAB,BABA,-,-, with as many of each")
                }
                Ok(colour) => PuzzleError::UnequalCounts { colour, count, height },
                Err(_) => unexpected(
                    &format!("{count} of `{}`", excerpt(name)),
                    &format!("{height} balls of every colour, or a multiple"),
                ),
            });
        }
        if is_guessed_1 && !self.colours().all(|(name, _)| is_one_character(name)) {
            return Err(unexpected(
                "words that are all different",
                "a level such as ABAB,BABA,-,-",
            ));
        }
        Ok(height)
    }

    /// For `AB,BA,AB,BA,-`, whose tubes may be half full or full.
    fn height_note(&self, height: usize) -> Option<String> {
        let mut lengths = self.filled_tubes().map(<[u8]>::len);
        let length = lengths.next().filter(|&length| (2..height).contains(&length))?;
        (height.is_multiple_of(length) && lengths.all(|other| other == length)).then(|| {
            format!("the tubes were read as {height} high; if they are full, add --rows {length}")
        })
    }

    /// A letter for each name. A name that is one of our letters keeps it.
    fn letters(&self) -> Result<Vec<u8>, PuzzleError> {
        let is_taken = |letter: u8| self.names.contains(&char::from(letter).to_string());
        let mut free = LETTERS.iter().copied().filter(|&letter| !is_taken(letter));
        let letters = self.names.iter().map(|name| own_letter(name).or_else(|| free.next()));
        letters.collect::<Option<_>>().ok_or(PuzzleError::TooManyColours)
    }
}

fn own_letter(name: &str) -> Option<u8> {
    name.parse()
        .ok()
        .and_then(|letter: char| letter.try_into().ok())
        .filter(|b| LETTERS.contains(b))
}

pub fn strongest_separator<'a>(
    texts: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'static [char]> {
    let is_there = |separator: &&[char]| texts.clone().any(|text| text.contains(*separator));
    [WALLS, COMMA, SPACE].into_iter().find(is_there)
}

/// Repeated spaces are one separator. Two of any other kind have an empty part between them.
pub fn split<'a>(text: &'a str, at: &'static [char]) -> impl Iterator<Item = &'a str> + Clone {
    text.split(at).map(str::trim).filter(move |part| at != SPACE || !part.is_empty())
}

pub fn is_empty_mark(text: &str) -> bool {
    text.chars().all(|mark| matches!(mark, '-' | '_' | '.' | '…'))
        || text == "[]"
        || text.eq_ignore_ascii_case("empty")
}

/// An emoji, or a letter with its accents, is one character.
pub fn is_one_character(text: &str) -> bool {
    text.graphemes(true).nth(1).is_none()
}

pub fn hidden_ball(tube: usize) -> PuzzleError {
    let found = format!("a hidden ball in tube {}", tube + 1);
    unexpected(&found, "its colour: hidden balls can't be solved for")
}

pub fn unexpected(found: &str, expected: &str) -> PuzzleError {
    PuzzleError::Text(format!("found {found}, expected {expected}"))
}
