//! One line, without its comment and quotes. It is a level, perhaps with an answer or a label after
//! it, or else one tube of a level.

use super::tubes::{
    Tubes, WALLS, is_empty_mark, is_one_character, split, strongest_separator, unexpected,
};
use super::{Level, LevelFormat};
use crate::ball_sort::PuzzleError;
use crate::ball_sort::puzzle::LETTERS;
use crate::text::{excerpt, is_digits};

/// The longest label that is looked for after a level that has spaces in it.
const MAX_LABEL_WORDS: usize = 6;

const TUBE_HINT: &str = "if each line is one tube, add --tube-per-line";

/// What the words after a valid level are.
#[derive(PartialEq)]
enum Rest {
    Label,
    LabelOrTubes,
    Tubes,
}

pub fn read(text: &str, format: LevelFormat) -> Result<Level, PuzzleError> {
    let text = without_answer(text);
    match read_before_label(text, format) {
        Ok(level) if level.puzzle.columns() == 1 || reads_as_tube(text) => {
            Ok(Level { note: Some(format!("the line was read as a level; {TUBE_HINT}")), ..level })
        }
        Err(error) if is_own_notation(text) && is_comma_list(text) => {
            Err(PuzzleError::Text(format!("{error}; {TUBE_HINT}")))
        }
        Err(error @ PuzzleError::Overfull { .. }) if !text.contains(is_separator) => {
            let hint = "if each line is one tube, leave no blank line between them";
            Err(PuzzleError::Text(format!("{error}; {hint}")))
        }
        other => other,
    }
}

/// Takes off what `ballsort solve` prints after a level.
fn without_answer(mut text: &str) -> &str {
    let is_move =
        |word: &str| word.split_once('>').is_some_and(|(a, b)| is_digits(a) && is_digits(b));
    let mut has_moves = false;
    while let Some((before, word)) = text.rsplit_once(' ') {
        if !is_move(word) {
            let is_count = (has_moves && is_digits(word)) || word.starts_with("<=");
            let is_verdict = is_count || word == "unsolvable" || word == "unknown";
            return if is_verdict { before.trim_end() } else { text };
        }
        has_moves = true;
        text = before.trim_end();
    }
    text
}

fn read_before_label(text: &str, format: LevelFormat) -> Result<Level, PuzzleError> {
    let parse = |text: &str| Tubes::from_line(text)?.into_level(format);
    let Some((word, rest)) = text.split_once(' ') else { return parse(text) };
    let rest = rest.trim_start();
    let first = parse(word);
    if first.as_ref().is_ok_and(|level| is_move_count(rest, level)) {
        return first;
    }
    let error = match parse(text) {
        Ok(whole) => return Ok(whole),
        Err(error) => error,
    };
    match first {
        Ok(level) if level.puzzle.columns() > 1 => match classify(rest, &level) {
            Rest::Label => Ok(level),
            Rest::LabelOrTubes => Ok(with_label_note(level, rest)),
            // Spaces in place of some commas. If not, the error is about the line as written.
            Rest::Tubes => parse(&parts(text).collect::<Vec<_>>().join(",")).map_err(|_| {
                let found = format!("{:?} after a whole level", excerpt(rest));
                let expected = format!("# before a label. As more tubes: {error}");
                unexpected(&found, &expected)
            }),
        },
        Err(in_word) if word.trim_end_matches(is_separator).contains(is_separator) => {
            let is_all_of_it = !word.ends_with(is_separator) && !rest.contains(is_separator);
            cut_label(text, parse).ok_or(if is_all_of_it { in_word } else { error })
        }
        _ => cut_label(text, parse).ok_or(error),
    }
}

/// The longest start of the line that is a level, if what follows can be no part of it.
fn cut_label(text: &str, parse: impl Fn(&str) -> Result<Level, PuzzleError>) -> Option<Level> {
    let mut cuts = text.rmatch_indices(' ').take(MAX_LABEL_WORDS);
    let (level, (start, rest)) =
        cuts.find_map(|(cut, _)| Some((parse(&text[..cut]).ok()?, text.split_at(cut))))?;
    let last_tube = level.puzzle.columns() - 1;
    if last_tube == 0 || rest.contains(is_separator) || parts(rest).any(is_empty_mark) {
        return None;
    }
    // A new tube would need a separator, and no ball lies on an empty tube.
    let is_closed = start.contains(is_separator) && level.puzzle.tube(last_tube).next().is_none();
    match classify(rest, &level) {
        Rest::Label => Some(level),
        _ => is_closed.then(|| with_label_note(level, rest.trim())),
    }
}

fn with_label_note(level: Level, label: &str) -> Level {
    let note = format!(
        "{:?} was read as a label; if it is part of the level, separate it as the other tubes are",
        excerpt(label)
    );
    Level { note: Some(note), ..level }
}

/// Whether the text is a number that is no tube: neither `0000` nor a tubeful such as `3333`.
fn is_move_count(text: &str, level: &Level) -> bool {
    let is_tubeful =
        text.len() == level.puzzle.rows() && text.bytes().all(|b| b == text.as_bytes()[0]);
    let has_digit_balls = level.names.iter().any(|(_, name)| is_digits(name));
    let is_tube = text.starts_with('0') || (is_tubeful && has_digit_balls);
    text == "0" || (is_digits(text) && level.puzzle.columns() > 1 && !is_tube)
}

fn classify(rest: &str, level: &Level) -> Rest {
    let is_empty =
        |part: &str| is_empty_mark(part) || (part.len() > 1 && part.bytes().all(|b| b == b'0'));
    let could_be_tubes = |word: &&str| {
        parts(word).any(is_empty) || parts(word).all(|part| could_be_tube(part, level))
    };
    let words: Vec<_> = rest.split_whitespace().take_while(could_be_tubes).collect();
    let is_list = |word: &&str| word.contains(',') || parts(word).any(is_empty);
    // A label may start with a dash.
    let dashes = usize::from(rest.starts_with("- "));
    if words.iter().all(|word| parts(word).next().is_none()) {
        // Text such as `and -,-` or `+ 2 empty` is about tubes, so it is not just a label.
        let is_tubeful = |part: &str| part.chars().count() == level.puzzle.rows();
        let speaks_of_tubes = |word: &str| {
            let is_tube_list = parts(word).count() > 1 && parts(word).all(is_tubeful);
            is_tube_list || word.contains("??") || (word != "-" && parts(word).any(is_empty))
        };
        if rest.split_whitespace().any(speaks_of_tubes) { Rest::LabelOrTubes } else { Rest::Label }
    } else if words[dashes..].iter().any(is_list) {
        Rest::Tubes
    } else {
        Rest::LabelOrTubes
    }
}

/// Whether the text has the length of one of the level's tubes, and the same kinds of characters.
fn could_be_tube(text: &str, level: &Level) -> bool {
    let names = || level.names.iter().map(|(_, name)| name);
    if !names().all(|name| is_one_character(name)) {
        return !is_digits(text) || names().any(|name| is_digits(name));
    }
    let kind = |c: char| (c.is_uppercase(), c.is_lowercase(), c.is_numeric(), c.is_ascii());
    let is_like_a_ball =
        |c| names().flat_map(|name| name.chars()).any(|ball| kind(ball) == kind(c));
    text.chars().count() <= level.puzzle.rows() + 1 && text.chars().all(is_like_a_ball)
}

/// Whether the line starts a level that has a line for each tube. `alone` is its reading as a level.
pub fn starts_list(text: &str, alone: &Result<Level, PuzzleError>) -> bool {
    let is_own_list = is_own_notation(text) && text.contains(',');
    match alone {
        Ok(level) => level.puzzle.columns() == 1 || (reads_as_tube(text) && !is_own_list),
        Err(_) if is_own_list && is_comma_list(text) => false,
        // A level with a typing error is reported at once: its next line is not waited for.
        Err(_) => {
            let is_row_of_balls =
                |ball: &str| !is_short(ball) && !ball.contains(char::is_lowercase);
            let has_row = balls(text).any(|ball| !is_empty_mark(ball) && is_row_of_balls(ball));
            is_flat(text) && !(has_row && balls(text).any(is_empty_mark))
        }
    }
}

/// Whether the line is one more tube, after the lines of others.
pub fn continues_list(text: &str, format: LevelFormat) -> bool {
    let is_level = || read(text, format).is_ok_and(|level| level.puzzle.columns() > 1);
    reads_as_tube(text) || (is_flat(text) && !is_level())
}

/// Whether the line starts with a word such as `ABAB,BABA,-,-`, which is always a whole level.
pub fn is_own_notation(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or(text);
    let is_own =
        |c: char| c == ',' || c == '-' || u8::try_from(c).is_ok_and(|c| LETTERS.contains(&c));
    let is_spaced_tube = word != text && !word.contains(',') && !text.ends_with(" 0");
    word.chars().all(is_own) && !word.ends_with(',') && !is_spaced_tube
}

/// For `1,2,1,2`.
fn is_comma_list(text: &str) -> bool {
    text.contains(',') && balls(text).all(is_one_character) && !balls(text).all(is_empty_mark)
}

/// Whether a line that may be a level is just as good a tube: `1,2,1,2`, or `red,red,red,red`.
fn reads_as_tube(text: &str) -> bool {
    let mut filled = balls(text).filter(|ball| !is_empty_mark(ball));
    let first = filled.clone().next().unwrap_or_default();
    let is_word = first.len() > 2
        && first.chars().all(char::is_alphabetic)
        && (first.contains(char::is_lowercase) || !balls(text).any(is_empty_mark));
    filled.clone().all(is_short) || (is_word && filled.all(|ball| ball.eq_ignore_ascii_case(first)))
}

fn is_short(ball: &str) -> bool {
    is_one_character(ball) || (ball.len() == 2 && is_digits(ball))
}

/// Whether the line has just one kind of separator. A ball may be two words, such as `dark red`.
fn is_flat(text: &str) -> bool {
    balls(text).all(|ball| !ball.contains(',') && ball.split_whitespace().count() <= 2)
}

/// The line's balls, if it were one tube.
fn balls(text: &str) -> impl Iterator<Item = &str> + Clone {
    split(text, strongest_separator([text].into_iter()).unwrap_or(WALLS))
}

/// What stands between separators of any kind.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| c == ' ' || is_separator(c)).filter(|part| !part.is_empty())
}

fn is_separator(character: char) -> bool {
    character == ',' || WALLS.contains(&character)
}
