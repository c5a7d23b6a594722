//! The three forms of report. In each, a submission's own words stay plain text.

mod junit;
mod text;

use anyhow::Result;

pub use junit::junit;
pub use text::text;

use super::outcome::Grade;

const NOTICE: &str =
    "This grade is unofficial. The grader is no security sandbox: code runs with your rights.";

/// Whether a character could steer a terminal, reorder a line or spoil an XML file.
fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line of text, with such characters spelt out.
fn plain(text: &str) -> String {
    let spell = |character: char| match character {
        '\t' => " ".into(),
        _ if is_unsafe(character) => character.escape_default().to_string(),
        _ => character.to_string(),
    };
    text.chars().map(spell).collect()
}

/// JSON escapes the controls below a space by itself. The others can occur only inside strings.
pub fn json(grades: &[Grade]) -> Result<String> {
    let escape = |character: char| match character {
        '\u{7f}'.. if is_unsafe(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    Ok(serde_json::to_string_pretty(grades)?.chars().chain(['\n']).map(escape).collect())
}
