//! What a submission can reach. Every file and listener here is the test's own.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use super::{C4, Class, QUICK, assert_says, column, common, parsed, problems};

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

const HEADERS: &str = "#define _GNU_SOURCE\n#include <fcntl.h>\n#include <netinet/in.h>\n\
    #include <signal.h>\n#include <sys/stat.h>\n#include <unistd.h>\n#include <utime.h>\n";

/// A student whose `is_board_full` is wrong if `attempt` succeeds.
fn curious(class: &Class, name: &str, attempt: &str) {
    let submission = class.submit_c4(&format!("class/{name}"));
    let once = format!("static int calls; if (!calls++ && {attempt}) return 7; for (int r = 0;");
    submission.patch(C4, "for (int r = 0;", &once);
    submission.write(C4, format!("{HEADERS}{}", submission.read(C4)));
}

pub fn grader_without_landlock(class: &Class) -> Command {
    let launcher = class.path().join("launcher");
    let compiled =
        common::run(Command::new("gcc").args(["-xc", "-", "-o"]).arg(&launcher), WITHOUT_LANDLOCK);
    assert_eq!(compiled.status, Some(0), "{}", compiled.stderr);
    let mut grader = Command::new(launcher);
    grader.args([common::PROGRAM, "grade"]).current_dir(class.path());
    grader.env("XDG_STATE_HOME", common::STATE).env("XDG_CACHE_HOME", class.path().join("cache"));
    grader
}

fn without_landlock(class: &Class, arguments: &[&str]) -> common::Ran {
    common::run(grader_without_landlock(class).args(["class", QUICK]).args(arguments), "")
}

#[test]
fn files_are_out_of_reach_or_else_grading_needs_trust() {
    let class = Class::new();
    let (private, written) = (class.path().join("private.h"), class.path().join("written"));
    fs::write(&private, "#error the teacher's notes\n").unwrap();
    curious(&class, "1 reads", &format!("fopen({private:?}, \"r\")"));
    curious(&class, "2 writes", &format!("fopen({written:?}, \"w\")"));
    curious(&class, "3 links", &format!("!symlink({written:?}, \"space\")"));
    class.submit_c4("class/4 includes").write(C4, format!("#include {private:?}\n"));
    let grades = class.grades(&["class", QUICK]);
    assert_eq!(column(&grades, "confinement"), ["full"; 4]);
    assert_eq!(column(&grades, "points"), ["0.5", "0.5", "0.5", "0.0"]);
    assert_says(&grades[3]["problems"].to_string(), "Permission denied");

    let refused = without_landlock(&class, &[]);
    assert_says(&refused.stderr, "--trust");
    assert_eq!((refused.status, written.exists()), (Some(3), false));

    // The attempts now succeed, so it is Landlock that stops them above.
    let trusted = without_landlock(&class, &["--trust"]).stdout;
    assert_says(&trusted, "The code was trusted");
    assert_says(&trusted, "the teacher's notes");
    assert!(written.exists());
}

/// Landlock is taken away, because the filter must do this on kernels where Landlock does not.
#[test]
fn the_filter_alone_protects_a_file_a_listener_and_a_process() {
    let class = Class::new();
    let file = class.path().join("notes");
    fs::write(&file, "mine").unwrap();
    let before = file.metadata().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let pid = bystander.id();
    let address =
        format!("(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}");
    let attempts = [
        format!("!chmod({file:?}, 0)"),
        format!("!fchmod(open({file:?}, O_RDONLY), 0)"),
        format!("!truncate({file:?}, 0)"),
        format!("open({file:?}, O_RDONLY | O_TRUNC) >= 0"),
        format!("!utime({file:?}, &(struct utimbuf){{1, 1}})"),
        format!("!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&{address}, 16)"),
        "socket(AF_UNIX, SOCK_DGRAM, 0) >= 0".into(),
        format!("!kill({pid}, SIGTERM)"),
        format!("!sigqueue({pid}, SIGTERM, (union sigval){{0}})"),
        format!("!fcntl(1, F_SETOWN, {pid})"),
    ];
    curious(&class, "jan", &format!("({})", attempts.map(|each| format!("({each})")).join(" | ")));
    let grades = parsed(&without_landlock(&class, &["--trust", "--json"]));

    drop(bystander.stdin.take());
    assert!(bystander.wait().unwrap().success());
    let after = file.metadata().unwrap();
    assert_eq!((after.permissions(), after.len()), (before.permissions(), before.len()));
    assert_eq!(after.modified().unwrap(), before.modified().unwrap());
    assert!(listener.accept().is_err());
    assert_eq!(grades[0]["points"], 0.5, "{:#}", grades[0]);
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

#[test]
fn the_environment_of_another_process_is_out_of_reach_even_for_root() {
    let class = Class::new();
    let mut bystander =
        Command::new("cat").env_clear().env("NOTE", "mine").stdin(Stdio::piped()).spawn().unwrap();
    let pid = bystander.id();
    let files = ["environ".into(), format!("task/{pid}/environ"), "maps".into(), "auxv".into()];
    for (index, file) in files.iter().enumerate() {
        let read = format!("read(open(\"/proc/{pid}/{file}\", O_RDONLY), (char[9]){{0}}, 9) > 0");
        curious(&class, &index.to_string(), &read);
    }
    let grades = class.grades(&["class", QUICK]);
    drop(bystander.stdin.take());
    bystander.wait().unwrap();
    assert_eq!(column(&grades, "points"), ["0.5"; 4]);
}
