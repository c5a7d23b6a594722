//! What the grader needs of the machine, and what it leaves there.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io, thread};

use rustix::process::{Pid, Signal, kill_process};

use super::{C4, Class, assert_says, column, common, parsed, problems, task};

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().flatten().map(|entry| entry.path()).collect()
}

/// The processes that work in `folder` or below.
fn running_in(folder: &Path) -> Vec<PathBuf> {
    let inside = |process: &PathBuf| {
        fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd.starts_with(folder))
    };
    entries(Path::new("/proc")).into_iter().filter(inside).collect()
}

fn scratch_of(class: &Class) -> PathBuf {
    let scratch = class.path().join("scratch");
    fs::create_dir(&scratch).unwrap();
    scratch
}

/// A `PATH` with a gcc that first does `script`.
pub fn path_with_gcc(class: &Class, script: &str) -> String {
    let path = env::var("PATH").unwrap();
    let gcc = class.path().join("gcc");
    fs::write(&gcc, format!("#!/bin/sh\n{script}\nPATH='{path}' exec gcc \"$@\"\n")).unwrap();
    fs::set_permissions(&gcc, fs::Permissions::from_mode(0o755)).unwrap();
    format!("{}:{path}", class.path().display())
}

fn with_gcc(class: &Class, script: &str, arguments: &[&str]) -> common::Ran {
    let path = path_with_gcc(class, script);
    common::run(class.grader(arguments).arg("--json").env("PATH", path), "")
}

/// Waits until a submission has made the file `waiting`, and gives its folder.
fn waiting_folder(scratch: &Path, grader: &mut Child) -> PathBuf {
    loop {
        // A folder may go while it is read.
        let inner = entries(scratch).into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut folders = inner.map(|entry| entry.path());
        if let Some(folder) = folders.find(|folder| folder.join("waiting").exists()) {
            return folder;
        }
        assert!(grader.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_error(ran: &common::Ran, cause: &str) {
    let grades: Vec<serde_json::Value> = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((&grades[0]["status"], ran.status), (&"error".into(), Some(3)), "{}", ran.stdout);
    assert!(grades[0]["points"].is_null());
    assert_says(&grades[0]["problems"].to_string(), cause);
}

#[test]
fn nothing_is_left_running_or_on_disk() {
    let class = Class::new();
    let submission = class.submit_c4("jan");
    let scratch = scratch_of(&class);
    submission.patch(
        C4,
        "#include <stdio.h>",
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>",
    );
    let litter = "if (!fork()) { pause(); } system(\"sleep 100 &\"); fclose(fopen(\"saved.txt\", \"w\")); return row;";
    submission.patch(C4, "return row;", litter);
    let before = entries(&submission.0);
    let ran = common::run(class.grader(&["jan", "--json"]).env("TMPDIR", &scratch), "");
    assert_eq!(parsed(&ran)[0]["points"], 3.0);
    assert_eq!(
        (entries(&submission.0), entries(&scratch), running_in(&scratch)),
        (before, vec![], vec![])
    );
}

#[test]
fn an_interrupt_ends_a_call_that_waits_and_cleans_up() {
    for signal in [Signal::INT, Signal::TERM] {
        // A background job ignores SIGINT, and the grader would inherit that. A handler is not inherited.
        signal_hook::flag::register_conditional_default(signal.as_raw(), Arc::new(true.into()))
            .unwrap();
        let class = Class::new();
        let submission = class.submit_c4("jan");
        let scratch = scratch_of(&class);
        submission.patch(C4, "#include <stdio.h>", "#include <stdio.h>\n#include <unistd.h>");
        submission.patch(C4, "return row;", "fclose(fopen(\"waiting\", \"w\")); return pause();");
        let mut grader =
            class.grader(&["jan"]).env("TMPDIR", &scratch).stdout(Stdio::piped()).spawn().unwrap();
        waiting_folder(&scratch, &mut grader);
        assert_ne!(running_in(&scratch).len(), 0);
        kill_process(Pid::from_child(&grader), signal).unwrap();
        let ended = grader.wait_with_output().unwrap();
        assert_eq!((ended.status.signal(), ended.stdout.len()), (Some(signal.as_raw()), 0));
        assert_eq!((entries(&scratch), running_in(&scratch)), (vec![], vec![]));
    }
}

#[test]
fn without_the_sanitizer_there_is_no_grade() {
    let class = Class::new();
    class.submit_c4("jan");
    let ran = with_gcc(&class, "case \"$*\" in *=address*) exit 1;; esac", &["jan"]);
    assert_error(&ran, "install gcc's libasan");
}

#[test]
fn the_compiler_does_not_see_the_users_environment() {
    let class = Class::new();
    class.submit_c4("jan");
    // Cargo sets this for every test.
    assert!(env::var_os("CARGO_MANIFEST_DIR").is_some());
    let ran = with_gcc(&class, "[ -z \"$CARGO_MANIFEST_DIR\" ] || exit 1", &["jan", "--tasks=11"]);
    assert_eq!(parsed(&ran)[0]["points"], 0.5);
}

#[test]
fn a_missing_compiler_or_clang_is_the_graders_failure() {
    let class = Class::new();
    class.submit("jan", "plain");
    let ran = common::run(class.grader(&["jan", "--json"]).env("PATH", class.path()), "");
    assert_says(&ran.stderr, "apt install build-essential");
    assert_error(&ran, "grading needs gcc");
    assert_error(
        &with_gcc(&class, "[ $1 = --version ] && exec echo clang version 14", &["jan"]),
        "is clang",
    );
}

#[test]
fn a_full_disk_at_any_step_is_the_graders_failure() {
    let class = Class::new();
    class.submit_c4("jan");
    for step in ["*unit0.c*", "*-Werror*", "*c4.test.o*", "*test-1.o*", "*=address*) ;; *-no-pie*"]
    {
        let script =
            format!("case \"$*\" in {step}) echo 'ld: No space left on device' >&2; exit 1;; esac");
        assert_error(&with_gcc(&class, &script, &["jan"]), "No space left on device");
    }
}

#[test]
fn an_assembler_that_cannot_write_is_no_fault_of_the_students() {
    let class = Class::new();
    class.submit_c4("jan");
    let script =
        "case \"$*\" in *-Werror*) echo 'x.s: Fatal error: c4.o: No such file' >&2; exit 1;; esac";
    assert_error(&with_gcc(&class, script, &["jan"]), "Fatal error");
}

#[test]
fn results_that_do_not_parse_and_a_killed_test_are_errors_for_that_student_alone() {
    let class = Class::new();
    let noise = "__attribute__((constructor)) static void hello(void) { puts(\"hello\"); }\nvoid print_board(";
    class.submit_c4("noisy").patch(C4, "void print_board(", noise);
    class.submit_c4("killed").patch(C4, "return row;", "int raise(int); return raise(9);");
    class
        .submit_c4("quoting")
        .write(C4, "#warning TODO Segmentation fault\n#error No space left on device\n");
    class.submit_c4("right");
    let ran = class.run(&["noisy", "killed", "quoting", "right", "--json"]);
    assert_error(&ran, "cannot read the autograder's results");
    let grades = parsed(&ran);
    assert_eq!(column(&grades, "points"), ["null", "null", "0.0", "3.0"]);
    assert_says(problems(&grades[1])[0], "the autograder stopped");
}

#[test]
fn a_compiler_without_the_options_of_gcc_12_still_sees_an_unset_variable() {
    let class = Class::new();
    class.submit_c4("jan").patch(
        C4,
        "int run = 0;",
        "int run = 0, stop; if (row < 0) { stop = 1; } if (stop) { return 0; }",
    );
    let script = "case \"$*\" in *auto-var-init*) exit 1;; esac";
    let grade = &parsed(&with_gcc(&class, script, &["jan"]))[0];
    assert_says(task(grade, "check_win")["hint"].as_str().unwrap(), "used before it has a value");
}

#[test]
fn a_closed_pipe_keeps_the_status_of_a_failing_grade() {
    let class = Class::new();
    class.submit_c4("jan");
    let (_, writer) = io::pipe().unwrap();
    let ended = class.grader(&["jan"]).stdout(writer).output().unwrap();
    assert_eq!((ended.status.code(), &*ended.stderr), (Some(1), &b""[..]));
}

#[test]
fn nohup_protects_the_grader() {
    let class = Class::new();
    let scratch = scratch_of(&class);
    let wait = "fclose(fopen(\"waiting\", \"w\")); int access(const char *, int), __poll(void *, long, int);\n\
        while (access(\"../go\", 0)) { __poll(0, 0, 10); } return row;";
    class.submit_c4("jan").patch(C4, "return row;", wait);
    let mut nohup = Command::new("nohup");
    nohup.args([common::PROGRAM, "grade", "jan", "--tasks=9"]).current_dir(class.path());
    let mut grader =
        nohup.env("TMPDIR", &scratch).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let folder = waiting_folder(&scratch, &mut grader);
    kill_process(Pid::from_child(&grader), Signal::HUP).unwrap();
    fs::write(folder.join("../go"), "").unwrap();
    assert_eq!(grader.wait_with_output().unwrap().status.code(), Some(0));
}
