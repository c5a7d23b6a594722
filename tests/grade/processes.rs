//! What the grader needs of the machine, and what it leaves there.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use super::{C4, Class, assert_says, common, parsed, task};

fn entries(folder: &Path) -> Vec<PathBuf> {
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

#[test]
fn nothing_is_left_running_or_on_disk() {
    let class = Class::new();
    let (submission, scratch) = (class.submit_c4("jan"), scratch_of(&class));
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
        let class = Class::new();
        let (submission, scratch) = (class.submit_c4("jan"), scratch_of(&class));
        submission.patch(C4, "#include <stdio.h>", "#include <stdio.h>\n#include <unistd.h>");
        submission.patch(C4, "return row;", "fclose(fopen(\"waiting\", \"w\")); return pause();");
        let mut grader =
            class.grader(&["jan"]).env("TMPDIR", &scratch).stdout(Stdio::piped()).spawn().unwrap();
        while !entries(&scratch).iter().any(|folder| folder.join("waiting").exists()) {
            assert!(grader.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(10));
        }
        assert_ne!(running_in(&scratch).len(), 0);
        kill_process(Pid::from_child(&grader), signal).unwrap();
        let ended = grader.wait_with_output().unwrap();
        assert_eq!((ended.status.signal(), ended.stdout.len()), (Some(signal.as_raw()), 0));
        assert_eq!((entries(&scratch), running_in(&scratch)), (vec![], vec![]));
    }
}

#[test]
fn without_the_sanitizer_faults_are_still_named() {
    let class = Class::new();
    let submission = class.submit_c4("jan");
    submission.patch(C4, "row < rows; row++)\n", "row <= rows; row++)\n");
    submission.patch(C4, "return row;", "return *(int *)NULL;");
    submission.patch(C4, "if (run == 4) return 1;", "while (run == 4) {}");
    let (path, gcc) = (env::var("PATH").unwrap(), class.path().join("gcc"));
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *=address*) exit 1;; esac\nPATH='{path}' exec gcc \"$@\"\n"
    );
    fs::write(&gcc, script).unwrap();
    fs::set_permissions(&gcc, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{path}", class.path().display());
    let grade = &parsed(&common::run(class.grader(&["jan", "--json"]).env("PATH", path), ""))[0];
    assert_eq!((&grade["sanitizer"], &grade["points"]), (&false.into(), &1.25.into()));
    for (function, verdict) in
        [("initialize_board", "write_outside"), ("drop_piece", "crash"), ("check_win", "hang")]
    {
        assert_eq!(task(grade, function)["failures"][0]["verdict"], verdict);
    }
}

#[test]
fn a_missing_compiler_is_named_with_its_package() {
    let class = Class::new();
    let ran = common::run(class.grader(&["."]).env("PATH", class.path()), "");
    assert_says(&ran.stderr, "apt install gcc libncurses-dev");
    assert_eq!((ran.status, &*ran.stdout), (Some(3), ""));
}
