//! C source as tokens that stay the same under renaming and reformatting.

use std::mem;
use std::ops::RangeInclusive;

const KEYWORDS: [&str; 25] = [
    "bool", "break", "case", "char", "continue", "default", "do", "double", "else", "enum",
    "false", "float", "for", "goto", "if", "int", "long", "return", "short", "sizeof", "struct",
    "switch", "true", "unsigned", "while",
];
/// Words that can be added or dropped with no change in meaning.
const IGNORED: [&str; 3] = ["const", "static", "register"];

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// `name` for every identifier, and `text` for every string.
    pub text: &'a str,
    /// From 0.
    pub line: usize,
}

/// The body of a function. Its head is left out, because the assignment gave that to everybody.
pub struct Body<'a> {
    pub tokens: Vec<Token<'a>>,
    /// From the function's name to its last brace.
    pub lines: RangeInclusive<usize>,
}

/// Braces are dropped too, since those around one statement are a matter of style.
pub fn bodies(source: &str) -> Vec<Body<'_>> {
    let mut bodies = Vec::new();
    let mut tokens = Vec::new();
    let mut head = None;
    let mut depth = 0_usize;
    for token in tokenize(source) {
        let first_line = *head.get_or_insert(token.line);
        match token.text {
            "{" => depth += 1,
            "}" if depth <= 1 => {
                bodies
                    .push(Body { tokens: mem::take(&mut tokens), lines: first_line..=token.line });
                head = None;
                depth = 0;
            }
            "}" => depth -= 1,
            ";" if depth == 0 => head = None,
            _ if depth > 0 => tokens.push(token),
            _ => {}
        }
    }
    bodies
}

fn tokenize(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = source;
    let mut line = 0;
    while let Some(first) = rest.chars().next() {
        let (lexeme, after) = rest.split_at(length(rest, first));
        let is_comment = lexeme.starts_with("//") || lexeme.starts_with("/*");
        let text = match first {
            _ if is_comment
                || first == '#'
                || first.is_whitespace()
                || IGNORED.contains(&lexeme) =>
            {
                None
            }
            '"' => Some("text"),
            _ if is_word(first) && !first.is_ascii_digit() && !KEYWORDS.contains(&lexeme) => {
                Some("name")
            }
            _ => Some(lexeme),
        };
        tokens.extend(text.map(|text| Token { text, line }));
        line += lexeme.matches('\n').count();
        rest = after;
    }
    tokens
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The length in bytes of the word, literal, comment or directive that `text` starts with.
fn length(text: &str, first: char) -> usize {
    let end = match first {
        '#' => text.find('\n'),
        '/' if text.starts_with("//") => text.find('\n'),
        '/' if text.starts_with("/*") => text[2..].find("*/").map(|end| end + 4),
        '"' | '\'' => {
            let mut escaped = false;
            let closes = |character| {
                let closes = !escaped && (character == first || character == '\n');
                escaped = !escaped && character == '\\';
                closes
            };
            text[1..].find(closes).map(|end| end + 2)
        }
        _ if is_word(first) => text.find(|character| !is_word(character)),
        _ => Some(first.len_utf8()),
    };
    end.unwrap_or(text.len())
}
