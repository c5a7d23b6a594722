//! A level on one line. An answer or a label may follow it.

use super::level::{Level, LevelFormat};
use super::split::{self, PUNCTUATION, content, parts};
use super::tubes::{is_empty_mark, is_one_character};
use crate::text::{Line, ReadError, Result, quoted};

pub fn read(line: &Line, format: LevelFormat) -> Result<Level> {
    let text = content(line);
    let (question, rest) = cut(&text);
    let tubes = split::line(question, line.number)?;
    if is_answer(rest) {
        return tubes.into_answered_level(format);
    }
    // What follows is judged first: it may be the empty tubes that the level lacks.
    if !rest.is_empty() && tubes.add_up() && !is_note(question, rest) {
        let found = format!("{} after a whole level", quoted(rest));
        let expected = "# before a label, or the same separator between all tubes";
        return Err(ReadError::unexpected(line.number, found, expected));
    }
    tubes.into_level(format)
}

/// The level, and what follows it. A level ends before the line does only at the end of its first
/// word, as in `AB,-,BA 3`, or at its last empty tube, as in `AB BA - 3`.
fn cut(text: &str) -> (&str, &str) {
    let Some((word, rest)) = text.split_once(' ') else { return (text, "") };
    let at_word = (word, rest.trim_start());
    let is_compact = word.contains(PUNCTUATION) && !word.ends_with(PUNCTUATION);
    if is_compact && (is_answer(at_word.1) || is_digits(at_word.1)) {
        return at_word;
    }
    if adds_up(text) {
        return (text, "");
    }
    if is_compact && (adds_up(word) || !rest.contains(PUNCTUATION)) {
        return at_word;
    }
    let ends_empty = |start: &str| words(start).next_back().is_some_and(is_empty_mark);
    let spaces = text.rmatch_indices(' ').filter(|&(index, _)| !text[..index].ends_with(' '));
    let mut cuts = spaces.map(|(index, _)| (&text[..index], text[index..].trim_start()));
    cuts.find(|(start, _)| ends_empty(start)).filter(|cut| adds_up(cut.0)).unwrap_or((text, ""))
}

fn adds_up(text: &str) -> bool {
    split::line(text, 0).is_ok_and(|tubes| tubes.add_up())
}

/// Whether the text starts as `ballsort solve` goes on after a level.
fn is_answer(text: &str) -> bool {
    let is_move =
        |word: &str| word.split_once('>').is_some_and(|m| is_digits(m.0) && is_digits(m.1));
    let mut words = text.split_whitespace();
    match words.next() {
        Some("unsolvable" | "unknown") => words.next().is_none(),
        Some(count) if is_digits(count.trim_start_matches("<=")) => {
            words.next().map_or(count == "0" || count.starts_with("<="), is_move)
        }
        _ => false,
    }
}

/// Whether `rest` is a count of moves or a label, and cannot be more tubes of the level.
fn is_note(level: &str, rest: &str) -> bool {
    let longest = words(level).map(|word| word.chars().count()).max().unwrap_or(0);
    let has_words = parts(level).any(|tube| words(tube).filter(|it| it.len() > 1).count() > 1);
    let kind = |c: char| (c.is_uppercase(), c.is_lowercase(), c.is_numeric());
    let is_like_a_ball = |c: char| level.chars().any(|ball| kind(ball) == kind(c));
    let first = words(rest).next().unwrap_or_default();
    let is_like_a_tube = first.chars().nth(longest).is_none() && first.chars().all(is_like_a_ball);
    if is_digits(rest) {
        let is_one_colour = rest.len() > 1 && rest.bytes().all(|digit| digit == rest.as_bytes()[0]);
        let is_tube = is_like_a_tube && is_one_colour && rest.len() == longest;
        return !is_tube && !rest.starts_with('0');
    }
    let is_ball_twice = has_words && words(rest).filter(|&word| word == first).count() > 1;
    let as_tubes = words(level).chain(words(rest)).collect::<Vec<_>>().join(",");
    rest.starts_with(char::is_alphabetic)
        && !words(rest).any(|word| is_empty_mark(word) || word.contains("??"))
        && if has_words { !is_ball_twice } else { !is_like_a_tube && !adds_up(&as_tubes) }
}

/// Whether the line may be one tube: it has one kind of separator, and is not plainly a level.
/// A ball may be two words, such as `dark red`.
pub fn may_be_tube(line: &Line) -> bool {
    let text = content(line);
    let is_flat = parts(&text).all(|ball| !ball.contains(',') && words(ball).nth(2).is_none());
    let mut balls = parts(&text).filter(|ball| !is_empty_mark(ball));
    let first = balls.clone().next().unwrap_or_default();
    // `1,2,1,2` and `red,red,red,-` add up as levels too.
    let is_word = first.contains(char::is_lowercase);
    let reads_both_ways = balls.clone().all(is_short) || is_word && balls.all(|ball| ball == first);
    let (question, rest) = cut(&text);
    is_flat && !is_answer(rest) && (reads_both_ways || !adds_up(question))
}

/// `ABAB,BABB,-,-` is a mistyped level, and no tube whose balls are `ABAB` and `BABB`.
pub fn may_start_list(line: &Line) -> bool {
    let text = content(line);
    let is_run = |part: &str| !is_short(part) && !part.contains(char::is_lowercase);
    let has_run = parts(&text).any(|part| is_run(part) && !is_empty_mark(part));
    let has_mark = words(&text).any(is_empty_mark);
    !(has_run && has_mark) && may_be_tube(line)
}

fn is_short(ball: &str) -> bool {
    is_one_character(ball) || (ball.len() == 2 && is_digits(ball))
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What stands between separators of any kind.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| c == ' ' || PUNCTUATION.contains(&c)).filter(|word| !word.is_empty())
}
