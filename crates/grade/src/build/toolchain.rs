//! Finding out what this machine's compiler can do.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail, ensure};
use rustix::process::{Resource, getrlimit};
use serde::{Deserialize, Serialize};
use zapgames_assignment::Assignment;

use super::libraries;
use crate::process::{Command, Scratch, on_path, stderr};

const INSTALL: &str = "on Debian or Ubuntu: sudo apt install build-essential";
pub const EMPTY_PROGRAM: &str = "empty_main.c";
const SANITIZE: &str = "-fsanitize=address";
/// gold links in half the time, but not every system has it. It lists each folder of libraries
/// in full, and gcc names its default ones anyway. Of a library it needs only the names.
const FAST_LINKER: [&str; 3] = ["-fuse-ld=gold", "-Wl,-nostdlib", "-Wl,--no-map-whole-files"];

/// A frame is printed as its bare address, because only the few that are shown need a name.
const SANITIZER_OPTIONS: &str = "symbolize=0:stack_trace_format=frame@%p:print_legend=0:\
    abort_on_error=1:handle_abort=1:handle_sigill=1:detect_leaks=0:detect_stack_use_after_return=0:\
    malloc_context_size=0:quarantine_size_mb=1:redzone=128:allocator_may_return_null=1";

/// What a result depends on.
const PROGRAMS: [&str; 5] = ["gcc", "cc1", "as", "ld", "ld.gold"];
const LIBRARIES: [&str; 2] = ["libasan.so", "libc.so.6"];
const PACKAGED: [&str; 2] = ["/usr/include", "/usr/lib"];

#[derive(Default, Serialize, Deserialize)]
pub struct Toolchain {
    fast_linker: bool,
    /// As the linker takes them.
    libraries: Vec<String>,
    /// What those and the C library define.
    pub library_names: BTreeSet<String>,
}

impl Toolchain {
    /// Checks that there is a gcc, and lets the sandbox read its installation.
    pub fn locate(scratch: &mut Scratch) -> Result<()> {
        // Not confined yet: nobody knows where a script named gcc leads.
        let ask = |question| {
            let answer = scratch.tool("gcc").arg(question).output_unconfined().ok();
            let answer = answer.filter(|answer| answer.status.success());
            answer.map(|answer| String::from_utf8_lossy(&answer.stdout).into_owned())
        };
        let (Some(version), Some(library)) = (ask("--version"), ask("-print-libgcc-file-name"))
        else {
            bail!("grading needs gcc ({INSTALL})");
        };
        ensure!(
            !version.contains("clang"),
            "the gcc here is clang, which accepts other code than the course's gcc does ({INSTALL})"
        );
        // It is PREFIX/lib/gcc/TARGET/VERSION/libgcc.a.
        let library = Path::new(library.trim()).canonicalize().unwrap_or_default();
        let target = library.ancestors().nth(2).and_then(Path::file_name);
        if let (Some(prefix), Some(target)) = (library.ancestors().nth(5), target) {
            scratch.sandbox_mut().allow_prefix(prefix);
            scratch.sandbox_mut().allow(&prefix.join(target));
        }
        Ok(())
    }

    /// How gcc describes itself and where it looks, and the files that an upgrade would replace.
    pub fn identity(scratch: &Scratch, assignment: &Assignment) -> Result<(String, Vec<PathBuf>)> {
        let output = scratch.run(scratch.gcc().args(["-v", "-E", "-x", "c", "/dev/null"]))?;
        ensure!(output.status.success(), "gcc does not work");
        let description = stderr(&output);
        let mut names = Vec::from_iter(PROGRAMS.into_iter().chain(LIBRARIES).map(String::from));
        for library in &assignment.libraries {
            names.extend([format!("lib{library}.so"), format!("lib{library}.a")]);
        }
        let mut files: Vec<_> = PROGRAMS.into_iter().filter_map(on_path).collect();
        for line in description.lines() {
            if let Some(("COMPILER_PATH" | "LIBRARY_PATH", folders)) = line.split_once('=') {
                for folder in env::split_paths(folders) {
                    files.extend(names.iter().map(|name| folder.join(name)));
                }
            }
        }
        let searched = description.lines().skip_while(|line| !line.starts_with("#include"));
        for folder in searched.filter(|line| line.starts_with(" /")) {
            list_headers(folder.trim().as_ref(), &mut files);
        }
        // AddressSanitizer does not start under `ulimit -v`.
        Ok((format!("{description}\n{:?}", getrlimit(Resource::As)), files))
    }

    /// Gives the best setup that builds and runs an empty program.
    pub fn probe(scratch: &Scratch, assignment: &Assignment) -> Result<Self> {
        let libraries: Vec<_> =
            assignment.libraries.iter().map(|name| format!("-l{name}")).collect();
        let program = scratch.file("probe");
        let mut complaint = String::new();
        for fast_linker in [true, false] {
            let mut toolchain =
                Self { fast_linker, libraries: libraries.clone(), ..Self::default() };
            let mut output =
                scratch.run(&mut toolchain.linker(scratch, &[EMPTY_PROGRAM.as_ref()], &program))?;
            if output.status.success() {
                output = scratch.run(&mut test_command(scratch, &program, true))?;
            }
            if output.status.success() {
                let mut linker = toolchain.course_linker(scratch, &[EMPTY_PROGRAM.into()]);
                toolchain.library_names = libraries::names(scratch, &mut linker)?;
                return Ok(toolchain);
            }
            complaint = stderr(&output);
        }
        scratch.check_space()?;
        let plain = scratch.run(scratch.gcc().arg(EMPTY_PROGRAM).args(&libraries))?;
        ensure!(
            plain.status.success(),
            "gcc cannot link an empty program with the assignment's libraries ({}); install gcc \
             and their development packages\n{}",
            libraries.join(" "),
            stderr(&plain)
        );
        bail!(
            "grading needs AddressSanitizer, which does not work here; install gcc's libasan \
             (on Fedora: sudo dnf install libasan), and lift any `ulimit -v`\n{complaint}"
        )
    }

    /// The flags with which a module is compiled for testing. The hooks are in the folder `c`.
    pub fn instrumentation(&self) -> Vec<&'static str> {
        let mut flags = vec!["-fsanitize-coverage=trace-pc"];
        if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
            flags.extend(["-pg", "-mfentry"]);
        }
        flags.extend([SANITIZE, "-fsanitize-recover=address", "-fsanitize=bounds"]);
        // `SANITIZER_OPTIONS` turn this check off, so its code would only slow the compiler.
        flags.push("--param=asan-use-after-return=0");
        flags
    }

    /// Links at a fixed address, which addr2line needs.
    fn plain_linker(&self, scratch: &Scratch) -> Command {
        let mut gcc = scratch.gcc();
        gcc.args(["-no-pie", "-fno-use-linker-plugin", "-Wl,--build-id=none"]);
        if self.fast_linker {
            gcc.args(FAST_LINKER);
        }
        gcc
    }

    /// Links as the course does.
    pub fn course_linker(&self, scratch: &Scratch, inputs: &[PathBuf]) -> Command {
        let mut gcc = self.plain_linker(scratch);
        gcc.args(inputs).args(&self.libraries);
        gcc
    }

    /// Links a test program. Code that no test reaches is dropped, with its calls of functions in
    /// other files.
    pub fn linker(&self, scratch: &Scratch, inputs: &[&Path], program: &Path) -> Command {
        let mut gcc = self.plain_linker(scratch);
        gcc.args(inputs).arg("-o").arg(program);
        gcc.args(["-Wl,--gc-sections", "-Wl,--as-needed"]).args(&self.libraries);
        gcc.args(["-lm", SANITIZE]);
        gcc
    }
}

/// A package's headers are many, and are changed only by replacing them, which their folder shows.
fn list_headers(path: &Path, headers: &mut Vec<PathBuf>) {
    headers.push(path.into());
    if PACKAGED.iter().any(|folder| path.starts_with(folder)) {
        return;
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        // A link is not followed into a folder, which could be one above it.
        match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            true => list_headers(&entry.path(), headers),
            false => headers.push(entry.path()),
        }
    }
}

/// Runs a test program. Unless `halts`, a call goes on after a memory error.
pub fn test_command(scratch: &Scratch, program: &Path, halts: bool) -> Command {
    let mut command = scratch.program(program);
    command.env("ASAN_OPTIONS", format!("{SANITIZER_OPTIONS}:halt_on_error={}", u8::from(halts)));
    command
}
