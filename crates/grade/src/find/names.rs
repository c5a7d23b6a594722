//! What the name of a file or a folder says.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::identity::Participant;

const IMAGES: [&str; 7] = ["png", "jpg", "jpeg", "bmp", "gif", "webp", "heic"];
const ARCHIVES: [&str; 12] =
    ["zip", "tar", "gz", "tgz", "xz", "txz", "bz2", "tbz", "tbz2", "rar", "7z", "zst"];
/// The course's own downloads.
const SKELETONS: [&str; 2] = ["ballsortpuzzle", "connectfour"];
const MOODLE: &str = "_assignsubmission_";

/// A byte that is not UTF-8 is spelt out, so that two names stay two.
pub fn spelt(name: impl AsRef<OsStr>) -> String {
    let chunks = name.as_ref().as_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// Whether `name` is `wanted`, perhaps in other capitals or with a further extension.
pub fn resembles(name: &str, wanted: &str) -> bool {
    name.eq_ignore_ascii_case(wanted)
        || name.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(wanted))
}

fn is_among(word: impl AsRef<OsStr>, words: &[&str]) -> bool {
    words.iter().any(|each| word.as_ref().eq_ignore_ascii_case(each))
}

pub fn has_ending(name: impl AsRef<Path>, endings: &[&str]) -> bool {
    name.as_ref().extension().is_some_and(|ending| is_among(ending, endings))
}

pub fn is_image(name: impl AsRef<Path>) -> bool {
    has_ending(name, &IMAGES)
}

pub fn is_code(name: impl AsRef<Path>) -> bool {
    has_ending(name, &["c", "h"])
}

pub fn is_archive(name: impl AsRef<Path>) -> bool {
    has_ending(name, &ARCHIVES)
}

/// A name without an archive's endings, and the number that a browser gave this copy, or 0.
pub fn stem_and_copy(mut name: &str) -> (&str, u32) {
    let mut copy = 0;
    loop {
        let numbered = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
        let numbered = numbered.and_then(|(rest, number)| Some((rest, number.parse::<u8>().ok()?)));
        match (numbered, name.rsplit_once('.')) {
            (Some((rest, number)), _) if !rest.is_empty() => {
                (name, copy) = (rest.trim_end(), number.into())
            }
            (_, Some((rest, _))) if is_archive(name) => name = rest,
            _ => return (name, copy),
        }
    }
}

pub fn stem(name: &str) -> &str {
    stem_and_copy(name).0
}

pub fn is_skeleton(name: &str) -> bool {
    is_among(stem(name), &SKELETONS)
}

/// Whether this names a part of one student's work, as `ps3` does. `c4` may name a group.
pub fn is_course_part(name: &str) -> bool {
    let is_set = matches!(stem(name).as_bytes(), [b'p' | b'P', b's' | b'S', b'0'..=b'9']);
    is_set || is_skeleton(name) || is_among(stem(name), &["ballsort", "connect4"])
}

/// From `Ana Nova_13_assignsubmission_file_c4.c`: whose it is, and the name that they gave it.
pub fn moodle(name: &str) -> Option<(Participant, &str)> {
    let (owner, rest) = name.split_once(MOODLE)?;
    let (person, identifier) = owner.rsplit_once('_')?;
    let own_name = rest.split_once('_').map_or("", |(_plugin, own_name)| own_name);
    let participant = Participant {
        name: person.into(),
        identifier: identifier.parse().ok()?,
        folder: name.strip_suffix(own_name)?.into(),
    };
    Some((participant, own_name))
}
