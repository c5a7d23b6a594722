//! Reading gcc's raw dump of a module, in which each statement is one operation.
//!
//! ```text
//! ;; Function drop_piece (drop_piece, funcdef_no=3, decl_uid=1444)
//! int drop_piece (int rows, int cols, char[0:D.1858] * board, int col, char piece)
//! {
//!   # gimple_phi <i_13, [c4.c:40:9] 0(2), [c4.c:41:59] _3(4)>
//!   [c4.c:41:14] gimple_assign <plus_expr, _3, i_13, 1, NULL>
//! ```

use std::str::Chars;

/// The value that a parameter starts with is `col_15(D)` in the dump, and `col` with this here.
pub const INITIAL: char = '!';

pub struct Body<'a> {
    pub name: &'a str,
    pub parameters: Vec<String>,
    pub statements: Vec<Statement<'a>>,
}

pub struct Statement<'a> {
    /// As `assign`, `call` or `phi`.
    pub kind: &'a str,
    pub arguments: Vec<String>,
    /// None in a file that `source` includes.
    pub line: Option<usize>,
}

pub fn bodies<'a>(dump: &'a str, source: &str) -> Vec<Body<'a>> {
    dump.split("\n;; Function ").skip(1).filter_map(|text| body(text, source)).collect()
}

fn body<'a>(text: &'a str, source: &str) -> Option<Body<'a>> {
    let (name, _) = text.split_once(' ')?;
    let (head, code) = text.split_once(")\n{\n")?;
    let (_, declarations) = head.rsplit_once(&format!("{name} ("))?;
    let last_word = |declaration: &String| declaration.rsplit(' ').next().map(String::from);
    Some(Body {
        name,
        parameters: split(declarations).iter().filter_map(last_word).collect(),
        statements: code.lines().filter_map(|line| statement(line, source)).collect(),
    })
}

fn statement<'a>(text: &'a str, source: &str) -> Option<Statement<'a>> {
    let (place, rest) = text.split_once(" gimple_")?;
    let (kind, rest) = rest.split_once(" <")?;
    let (arguments, _) = rest.rsplit_once('>')?;
    let place = place.split_once(&format!("[{source}:"));
    let line = place.and_then(|(_, place)| place.split(':').next()?.parse().ok());
    Some(Statement { kind, arguments: split(arguments), line })
}

/// The parts between commas, without the places in them and the text of their strings.
fn split(list: &str) -> Vec<String> {
    let mut parts = Vec::new();
    let mut part = String::new();
    let mut depth = 0;
    let mut characters = list.chars();
    while let Some(character) = characters.next() {
        match character {
            ',' if depth == 0 => {
                parts.push(part.trim().into());
                part.clear();
            }
            '"' => {
                characters = after_string(characters.as_str()).chars();
                part.push('"');
            }
            '(' if characters.as_str().starts_with("D)") => {
                characters.nth(1);
                part.truncate(part.rfind('_').unwrap_or(0));
                part.push(INITIAL);
            }
            '[' if skip_place(&mut characters) => {}
            _ => {
                depth += i32::from("([{".contains(character));
                depth -= i32::from(")]}".contains(character));
                part.push(character);
            }
        }
    }
    parts.push(part.trim().into());
    parts
}

fn after_string(text: &str) -> &str {
    let mut is_escaped = false;
    let closes = |character| {
        let closes = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        closes
    };
    text.split_once(closes).map_or("", |(_, rest)| rest)
}

/// Skips the rest of a place such as `[c4.c:41:14]`, if that is what follows a bracket.
fn skip_place(characters: &mut Chars) -> bool {
    let Some((inside, rest)) = characters.as_str().split_once(['[', ']', '"']) else {
        return false;
    };
    let is_place = inside.matches(':').count() >= 2;
    if is_place {
        *characters = rest.trim_start().chars();
    }
    is_place
}
