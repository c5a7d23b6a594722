//! Reading `assignment.toml`, as teachers write and save it.

use std::fs;
use std::path::Path;

use zapgames_assignment::{Assignment, Folder, MANIFEST};

fn example() -> String {
    let files = Folder::embedded("example").unwrap().files;
    String::from_utf8(files[Path::new(MANIFEST)].clone()).unwrap()
}

fn read(manifest: impl AsRef<[u8]>) -> Result<&'static Assignment, String> {
    let folder = tempfile::tempdir().unwrap();
    Folder::embedded("example").unwrap().write_missing(folder.path()).unwrap();
    fs::write(folder.path().join(MANIFEST), manifest).unwrap();
    Assignment::read(folder.path()).map_err(|error| error.to_string())
}

#[test]
fn the_built_in_assignment_is_worth_ten_points() {
    let tasks = Assignment::built_in().tasks();
    assert_eq!(tasks.iter().map(|task| task.max_points).sum::<f64>(), 10.0);
    assert_eq!(tasks.iter().filter(|task| task.is_tested()).count(), 8);
}

#[test]
fn a_manifest_reads_the_same_however_it_is_saved() {
    let text = example().replace("readable code", "čitateľný kód");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{text}").into_bytes(), text.replace('\n', "\r\n").into(), utf16]
    {
        assert_eq!(read(saved).unwrap().task(7).unwrap().title, "čitateľný kód");
    }
    let error = read([b"version = 1\ntitle = \"k\xf3d\"\n".as_slice()].concat()).unwrap_err();
    assert!(error.ends_with(":2: this line is not UTF-8; save the file as UTF-8"), "{error}");
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("version = 1", "version = 2", "2: this zapgames reads version 1, not 2"),
        ("name = \"basics\"", "name = \"../x\"", "3: found \"../x\""),
        ("name = \"basics\"", "name = \"a\"\nmain = \"mian.c\"", "4: neither the starter nor"),
        ("leaks = true", "leak = true", "10: unknown field `leak`"),
        ("\"basics.h\"", "\"other.h\"", "12: the starter has no other.h"),
        ("number = 2,", "number = 1,", "17: there are two tasks 1"),
        ("\"reverse\"", "\"count_vowels\"", "18: two tasks test `count_vowels`"),
        ("1, function = \"mean\"", "-1, function = \"mean\"", "19: `points` must be"),
        ("\"sort\" }", "\"sort()\" }", "20: found \"sort()\""),
        (
            "program = \"numbered\"",
            "function = \"main\"",
            "26: `main` is tested as a whole program",
        ),
        ("by_eye = true, ", "", "27: a task needs a `function`"),
        ("cost = 50", "cost = 0.5", "32: a cost is in per cent of the task"),
        ("cost = 50", "cost = 150", "32: a cost and `up_to` are in per cent"),
        ("\"leak\"", "\"leek\"", "42: unknown variant `leek`"),
    ];
    for (old, new, message) in mistakes {
        let error = read(example().replacen(old, new, 1)).unwrap_err();
        assert!(error.contains(&format!("{MANIFEST}:{message}")), "{new}: {error}");
    }
}

#[test]
fn a_set_changes_only_the_costs_that_it_names() {
    let assignment = read(example().replace("cost = 50", "cost = 50\nsets.kind = 0")).unwrap();
    let rules = ["capitals count too", "all memory is freed", "any number"];
    let costs =
        |set, is_strict| rules.map(|rule| assignment.costs(set, is_strict).unwrap().of(rule));
    assert_eq!(costs(None, false), [50.0, 25.0, 100.0]);
    assert_eq!(costs(Some("kind"), false), [0.0, 25.0, 100.0]);
    assert_eq!(costs(Some("kind"), true), [0.0, 100.0, 100.0]);
    assert!(assignment.costs(Some("lenient"), false).is_err());
}
