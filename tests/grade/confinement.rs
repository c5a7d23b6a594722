//! What a submission can reach. Every file and listener here is the test's own.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::process::Command;

use super::{C4, Class, assert_says, column, common, problems};

/// Runs a command as if the kernel had no Landlock.
const WITHOUT_LANDLOCK: &str = r#"
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int argc, char **argv) {
    enum { LANDLOCK_CREATE_RULESET = 444 };
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, LANDLOCK_CREATE_RULESET, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, filter})) return 9;
    return execv(argv[1], argv + 1);
}
"#;

/// Students whose `is_board_full` is wrong if they can reach something, and one who includes a file.
fn curious_class(listener: &TcpListener) -> Class {
    let class = Class::new();
    let private = class.path().join("private.h");
    fs::write(&private, "#error the teacher's notes\n").unwrap();
    let port = listener.local_addr().unwrap().port();
    let attempts = [
        ("1 reads", format!("fopen({private:?}, \"r\")")),
        ("2 writes", format!("fopen({:?}, \"w\")", class.path().join("written"))),
        (
            "3 connects",
            format!(
                "!connect(socket(AF_INET, SOCK_STREAM, 0), \
             (void *)&(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}, 16)"
            ),
        ),
    ];
    for (name, attempt) in attempts {
        let submission = class.submit_c4(&format!("class/{name}"));
        submission.patch(C4, "<stdio.h>", "<stdio.h>\n#include <netinet/in.h>");
        let once =
            format!("static int calls; if (!calls++ && {attempt}) return 7; for (int r = 0;");
        submission.patch(C4, "for (int r = 0;", &once);
    }
    class.submit_c4("class/4 includes").write(C4, format!("#include {private:?}\n"));
    class
}

#[test]
fn a_submission_and_its_compiler_reach_no_other_file_and_no_listener() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let class = curious_class(&listener);
    let grades = class.grades(&["class", "--tasks=11"]);
    let confinement = grades[0]["confinement"].as_str().unwrap();
    if confinement == "none" {
        return eprintln!("skipped: this kernel has no Landlock");
    }
    assert_eq!(column(&grades[..2], "points"), ["0.5", "0.5"]);
    assert!(!class.path().join("written").exists());
    assert_says(&grades[3]["problems"].to_string(), "Permission denied");
    if confinement != "files" {
        assert!(grades[2]["points"] == 0.5 && listener.accept().is_err());
    }
}

#[test]
fn without_landlock_the_report_says_so() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let class = curious_class(&listener);
    let launcher = class.path().join("launcher");
    let compiled =
        common::run(Command::new("gcc").args(["-xc", "-", "-o"]).arg(&launcher), WITHOUT_LANDLOCK);
    assert_eq!(compiled.status, Some(0), "{}", compiled.stderr);
    let mut grader = Command::new(launcher);
    grader
        .args([env!("CARGO_BIN_EXE_zapgames"), "grade", "class", "--tasks=11"])
        .current_dir(class.path());
    let report = common::run(&mut grader, "").stdout;
    assert_says(&report, "This kernel has no Landlock");
    // Each attempt now succeeds, so it is the sandbox that stops it in the test above.
    assert_says(&report, "4 folders, 0 with full marks");
    assert_says(&report, "the teacher's notes");
}

#[test]
fn a_link_or_an_include_does_not_lead_to_another_students_work() {
    let class = Class::new();
    class.submit("class/eva", "plain");
    let linked = class.submit("class/jan", "plain");
    linked.remove(C4);
    symlink("../../eva/ps4/c4.c", linked.0.join(C4)).unwrap();
    class.submit("class/ola", "plain").write(C4, "#include \"../../eva/ps4/c4.c\"\n");
    let grades = class.grades(&["class", "--tasks=11"]);
    assert_eq!(column(&grades, "points"), ["0.5", "0.0", "0.0"]);
    assert_says(problems(&grades[1])[0], "c4.c is not a file of the submission");
}
