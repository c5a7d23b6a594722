//! Results that are kept between runs.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use serde_json::Value;

use super::machine::{entries, path_with_gcc};
use super::{C4, Class, QUICK, column, common, parsed};

fn cached(class: &Class, arguments: &[&str]) -> Command {
    let mut command = class.grader(arguments);
    command.args(["--cache", "--json"]).env("XDG_CACHE_HOME", class.path().join("cache"));
    command
}

fn grades(command: &mut Command) -> Vec<Value> {
    parsed(&common::run(command, ""))
}

fn points(command: &mut Command) -> String {
    column(&grades(command), "points").join(" ")
}

fn folder(class: &Class) -> PathBuf {
    class.path().join("cache/zapgames/results-1")
}

fn is_of(kind: &str, file: &Path) -> bool {
    file.extension() == Some(kind.as_ref())
}

/// Each submission's entry with its inode, which changes when it is written again.
fn kept(class: &Class) -> Vec<(PathBuf, u64)> {
    let mut files = entries(&folder(class));
    files.retain(|file| is_of("results", file));
    files.sort();
    files.into_iter().map(|file| (file.clone(), file.metadata().unwrap().ino())).collect()
}

#[test]
fn a_second_run_makes_no_entry_again_and_reports_the_same() {
    let class = Class::new();
    class.submit_c4("class/ana").patch(C4, "col <= cols &&", "col <= cols + 1 &&");
    class.submit_c4("class/boris").patch(C4, "\"|%.*s|", "\"\\033[31m|%.*s|");
    let run = || {
        let ran = common::run(&mut cached(&class, &["class", "--html=class.html"]), "");
        (parsed(&ran), class.read("class.html"), kept(&class))
    };
    let first = run();
    assert_eq!(first.2.len(), 2);
    assert!(first == run());
    assert_eq!(first.0, class.grades(&["class", "--html=class.html"]));
    assert_eq!(folder(&class).metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn other_sources_or_options_are_graded_again() {
    let class = Class::new();
    let ana = class.submit_c4("ana");
    ana.patch(C4, "col <= cols &&", "col <= LAST &&");
    let header = ana.read("c4.h");
    ana.write("c4.h", format!("#define LAST cols + 0\n{header}"));
    assert_eq!(points(&mut cached(&class, &["ana", "--tasks=8"])), "0.75");
    ana.write("c4.h", format!("#define LAST cols + 1\n{header}"));
    assert_eq!(points(&mut cached(&class, &["ana", "--tasks=8"])), "0.5625");
    assert_eq!(points(&mut cached(&class, &["ana", "--tasks=8", "--lenient"])), "0.75");
    assert_eq!(points(&mut cached(&class, &["ana", "--tasks=8,11", "--all-or-nothing"])), "0.5");
    grades(&mut cached(&class, &["ana", "--tasks=8", "--html=class.html"]));
    assert!(class.read("class.html").contains("One call"));
}

#[test]
fn another_compiler_or_program_grades_again() {
    let class = Class::new();
    class.submit_c4("ana");
    let with_gcc =
        |script| points(cached(&class, &["ana", QUICK]).env("PATH", path_with_gcc(&class, script)));
    assert_eq!(with_gcc(""), "0.5");
    assert_eq!(with_gcc("case \"$*\" in *-c\\ c4.c*) set -- \"$@\" -Drow=;; esac"), "0.0");

    let mut usual = cached(&class, &["ana", QUICK]);
    grades(&mut usual);
    let before = kept(&class).len();
    let other = class.path().join("zapgames");
    assert!(Command::new("cp").arg(usual.get_program()).arg(&other).status().unwrap().success());
    let mut other = Command::new(other);
    other.args(usual.get_args()).current_dir(class.path());
    grades(other.env("XDG_CACHE_HOME", class.path().join("cache")));
    assert_eq!(kept(&class).len(), before + 1);
}

#[test]
fn a_static_library_counts_as_it_is_now() {
    let class = Class::new();
    let head = "version = 1\nname = 'hw'\ntitle = 'Homework'\nflags = []\nlibraries = ['help']";
    let module = "source = 'work.c'\ntask = [{ number = 1, points = 1, function = 'one' }]";
    class.write("hw/assignment.toml", format!("{head}\n[[module]]\n{module}\n"));
    class.write("hw/tests/functions.h", "int one(void);");
    class.write("hw/tests/work.c", r#"CASE(one, "it is 1") { EXPECT(one(), 1); }"#);
    class.write("hw/reference/work.c", "int one(void) { return 1; }");
    class.write("ana/work.c", "int help(void);\nint one(void) { return help(); }");
    let folder = class.path().join("libraries");
    for (result, expected) in [(1, "1.0"), (2, "0.0")] {
        class.write(folder.join("help.c"), format!("int help(void) {{ return {result}; }}"));
        let mut build = Command::new("sh");
        build.args(["-c", "gcc -c help.c && ar rcs libhelp.a help.o"]).current_dir(&folder);
        assert!(build.status().unwrap().success());
        let mut grader = cached(&class, &["ana", "--assignment=hw"]);
        assert_eq!(points(grader.env("LIBRARY_PATH", &folder)), expected);
    }
}

#[test]
fn the_cases_are_compiled_once_and_again_when_they_change() {
    let class = Class::new();
    super::assignments::example(&class);
    let compiled = || {
        let mut grader = class.grader(&["hw/reference", "--assignment=hw", "--tasks=1", "--json"]);
        assert_eq!(points(grader.env("XDG_CACHE_HOME", class.path().join("cache"))), "1.0");
        let mut files = entries(&folder(&class));
        files.retain(|file| is_of("cases", file));
        Vec::from_iter(files.iter().map(|file| file.metadata().unwrap().ino()))
    };
    let first = compiled();
    assert_eq!((first.len(), compiled()), (1, first));
    class.write("hw/tests/more.c", "CASE(divisor_count, \"two\") { EXPECT(divisor_count(2), 2); }");
    assert_eq!(compiled().len(), 2);
}

#[test]
fn an_error_is_not_kept() {
    let class = Class::new();
    class.submit_c4("ana").patch(C4, "return row;", "int raise(int); return raise(9);");
    assert_eq!(points(&mut cached(&class, &["ana"])), "null");
    assert_eq!(kept(&class), []);
}

#[test]
fn a_damaged_entry_is_made_again_and_an_unused_one_goes() {
    let class = Class::new();
    class.submit_c4("ana");
    grades(&mut cached(&class, &["ana", QUICK]));
    let (entry, _) = kept(&class).remove(0);
    let whole = fs::read(&entry).unwrap();
    let mut changed = whole.clone();
    let points_at = whole.windows(3).position(|bytes| bytes == b"0.5").unwrap();
    changed[points_at] = b'9';
    let unused = fs::File::create(folder(&class).join("unused.results")).unwrap();
    unused.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    for damaged in [&changed, &whole[..whole.len() / 2], &[]] {
        fs::write(&entry, damaged).unwrap();
        assert_eq!(points(&mut cached(&class, &["ana", QUICK])), "0.5");
        assert_eq!(fs::read(&entry).unwrap(), whole);
    }
    assert_eq!(Vec::from_iter(kept(&class).into_iter().map(|(file, _)| file)), [entry]);
}

#[test]
fn a_submission_cannot_reach_the_cache() {
    let class = Class::new();
    let entry = folder(&class).join("entry");
    class.write(&entry, "");
    let opens = format!(
        "if (fopen({entry:?}, \"r\") || fopen({entry:?}, \"a\")) return 7;\n    return 1;\n}}"
    );
    let ana = class.submit_c4("ana");
    ana.patch(C4, "return 0;\n    return 1;\n}", &format!("return 0;\n    {opens}"));
    assert_eq!(points(&mut cached(&class, &["ana", QUICK])), "0.5");

    // The compiler's search paths can be read, so nothing is kept in one.
    let before = kept(&class);
    grades(cached(&class, &["ana", "--tasks=6"]).env("CPATH", class.path().join("cache")));
    assert_eq!(kept(&class), before);
}

#[test]
fn a_cache_that_cannot_be_made_costs_no_grade() {
    let class = Class::new();
    class.submit_c4("ana");
    class.write("cache", "a file");
    assert_eq!(points(&mut cached(&class, &["ana", QUICK])), "0.5");
}
