//! Finding out what this machine's compiler can do.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::process::{Scratch, stderr, write_file};

const INSTALL: &str = "on Debian or Ubuntu: sudo apt install gcc libncurses-dev";
const SANITIZE: &str = "-fsanitize=address";
/// gold links in half the time, but not every system has it.
const FAST_LINKER: &str = "-fuse-ld=gold";

/// A frame is printed as its bare address, because only the few that are shown need a name.
const SANITIZER_OPTIONS: &str = "symbolize=0:stack_trace_format=frame@%p@%M:print_legend=0:\
    abort_on_error=1:handle_abort=1:handle_sigill=1:detect_leaks=0:detect_stack_use_after_return=0:\
    malloc_context_size=0:quarantine_size_mb=1:redzone=128:allocator_may_return_null=1";

pub struct Toolchain {
    pub sanitizer: bool,
    fast_linker: bool,
}

impl Toolchain {
    /// Checks that there is a gcc, and lets the sandbox read its installation.
    pub fn locate(scratch: &mut Scratch) -> Result<()> {
        // Not confined yet: nobody knows where a script named gcc leads.
        let ask = |question| {
            let answer = scratch.tool("gcc").arg(question).output().ok();
            let answer = answer.filter(|answer| answer.status.success());
            answer.map(|answer| String::from_utf8_lossy(&answer.stdout).into_owned())
        };
        let (Some(version), Some(library)) = (ask("--version"), ask("-print-libgcc-file-name"))
        else {
            bail!("grading needs gcc and curses ({INSTALL})");
        };
        ensure!(
            !version.contains("clang"),
            "the gcc here is clang, which accepts other code than the course's gcc does ({INSTALL})"
        );
        // It is PREFIX/lib/gcc/TARGET/VERSION/libgcc.a.
        let library = Path::new(library.trim()).canonicalize().unwrap_or_default();
        let target = library.ancestors().nth(2).and_then(Path::file_name);
        if let (Some(prefix), Some(target)) = (library.ancestors().nth(5), target) {
            scratch.sandbox.allow_prefix(prefix);
            scratch.sandbox.allow(&prefix.join(target));
        }
        Ok(())
    }

    /// Gives the best setup that builds and runs an empty program.
    pub fn probe(scratch: &Scratch) -> Result<Self> {
        write_file(
            &scratch.file("probe.c"),
            "#include <curses.h>\nint main(void) { return 0; }\n",
        )?;
        let mut complaint = String::new();
        for (sanitizer, fast_linker) in [(true, true), (true, false), (false, true), (false, false)]
        {
            let toolchain = Self { sanitizer, fast_linker };
            let program = scratch.file("probe");
            let mut output =
                scratch.run(&mut toolchain.linker(scratch, &["probe.c".as_ref()], &program))?;
            if output.status.success() {
                output = scratch.run(&mut test_command(scratch, &program, true))?;
            }
            if output.status.success() {
                return Ok(toolchain);
            }
            complaint = stderr(&output);
            check_machine(&complaint)?;
        }
        bail!("grading needs gcc and curses ({INSTALL})\n{complaint}")
    }

    /// The flags with which a module is compiled for testing. The hooks are in the folder `c`.
    pub fn instrumentation(&self) -> Vec<&'static str> {
        let mut flags = vec!["-fsanitize-coverage=trace-pc"];
        if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
            flags.extend(["-pg", "-mfentry"]);
        }
        if self.sanitizer {
            flags.extend([SANITIZE, "-fsanitize-recover=address", "-fsanitize=bounds"]);
        }
        flags
    }

    /// Links at a fixed address, which addr2line needs.
    pub fn plain_linker(&self, scratch: &Scratch) -> Command {
        let mut gcc = scratch.gcc();
        gcc.args(["-no-pie", "-fno-use-linker-plugin"]);
        gcc.args(self.fast_linker.then_some(FAST_LINKER));
        gcc
    }

    /// Links a test program. Code that no test reaches is dropped, with its calls of functions in
    /// other files.
    pub fn linker(&self, scratch: &Scratch, inputs: &[&Path], program: &Path) -> Command {
        let mut gcc = self.plain_linker(scratch);
        gcc.args(inputs).arg("-o").arg(program);
        gcc.args(["-Wl,--gc-sections", "-Wl,--as-needed", "-lcurses", "-lm"]);
        gcc.args(self.sanitizer.then_some(SANITIZE));
        gcc
    }
}

/// Runs a test program. Unless `halts`, a call goes on after a memory error.
pub fn test_command(scratch: &Scratch, program: &Path, halts: bool) -> Command {
    let mut command = scratch.program(program);
    command.env("ASAN_OPTIONS", format!("{SANITIZER_OPTIONS}:halt_on_error={}", u8::from(halts)));
    command
}

/// Whether a tool ran into the limit on the size of a file.
pub fn is_too_large(messages: &str) -> bool {
    messages.contains("File size limit exceeded") || messages.contains("File too large")
}

/// Fails if a tool's messages blame the machine, and not the code that it was given.
pub fn check_machine(messages: &str) -> Result<()> {
    const TROUBLES: [&str; 12] = [
        "No space left on device",
        "Disk quota exceeded",
        "Input/output error",
        "Read-only file system",
        "Too many open files",
        "Resource temporarily unavailable",
        "Killed signal",
        "Segmentation fault",
        "Bus error",
        "terminated with signal",
        "cannot execute",
        // The assembler could not write. On a full disk it may give a wrong reason.
        "Fatal error: ",
    ];
    let quotes_source = |line: &str| line.contains(" | ") || line.contains("#error");
    let mut lines = messages.lines().filter(|line| !quotes_source(line) && !is_too_large(line));
    match lines.find(|line| TROUBLES.iter().any(|trouble| line.contains(trouble))) {
        Some(line) => bail!("the compiler could not do its work\n{line}"),
        None => Ok(()),
    }
}
