//! What a game is opened with: the part of the address after `?`, and perhaps a file.

use std::collections::BTreeMap;
use std::str::FromStr;

use zapgames_games::{ReadError, Setting};

use crate::Fallible;

/// Texts are read between two frames, so a longer one would freeze the page.
const MAX_BYTES: usize = 2 << 20;

pub struct Address {
    query: BTreeMap<String, String>,
    file: Option<Vec<u8>>,
}

impl Address {
    pub fn new(query: &str, file: Option<Vec<u8>>) -> Fallible<Self> {
        if file.as_ref().map_or(query.len(), Vec::len) > MAX_BYTES {
            return Err(format!("the page reads at most {} MiB", MAX_BYTES >> 20).into());
        }
        Ok(Self { query: serde_json::from_str(query)?, file })
    }

    pub fn word(&self, key: &str) -> Option<&str> {
        self.query.get(key).map(String::as_str)
    }

    pub fn has(&self, key: &str) -> bool {
        self.word(key).is_some_and(|word| word != "false")
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Fallible<Option<T>> {
        let parse = |word: &str| {
            word.parse().map_err(|_| format!("found {word:?} for {key}, expected a number").into())
        };
        self.word(key).map(parse).transpose()
    }

    /// The file, or else the text under `key`.
    pub fn text(&self, key: &str) -> Option<&[u8]> {
        self.file.as_deref().or(self.word(key).map(str::as_bytes))
    }
}

/// Names the page's own controls in a reader's error.
pub fn with_controls(error: ReadError) -> ReadError {
    error.with_advice(|setting| match setting {
        Setting::Height(rows) => format!("set the height to {rows}"),
        Setting::TubePerLine => "tick “A tube a line”".into(),
        Setting::FromZero => "tick “Columns count from 0”".into(),
        _ => "set its rows and columns".into(),
    })
}
