//! The system calls that a compiler and a game need. The kernel refuses all others.
//!
//! Landlock decides by path, and on older kernels only who reads and writes. This filter stops the
//! rest: sockets, signals to others, `truncate`, and changes of mode, owner or time.

use std::io;

use libc::*;

/// The kernel's name for this processor's system calls.
#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xc000_00b7;

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Open files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ppoll, SYS_pselect6, SYS_fstat, SYS_fstatfs,
    SYS_ftruncate, SYS_fallocate, SYS_fsync, SYS_fdatasync, SYS_getdents64, SYS_memfd_create,
    // Paths, which Landlock guards.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2,
    SYS_umask, SYS_execve,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Its own processes.
    SYS_clone, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group, SYS_setpgid, SYS_futex, SYS_rseq,
    SYS_set_tid_address, SYS_set_robust_list, SYS_prctl, SYS_personality, SYS_sched_yield,
    // Its own signals and timers.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_setitimer, SYS_getitimer,
    SYS_nanosleep, SYS_clock_nanosleep,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getgroups, SYS_getrusage, SYS_getrandom, SYS_times, SYS_uname,
    SYS_sysinfo, SYS_sched_getaffinity, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
];

/// Older forms of the same, which newer processors lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_getdents, SYS_stat, SYS_lstat, SYS_access,
    SYS_readlink, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_fork, SYS_vfork,
    SYS_arch_prctl, SYS_alarm, SYS_pause, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_time,
];
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[];

/// Stands for the id of the confined process, which is not known before it starts.
const OWN_ID: c_int = c_int::MAX;
const ALL_BITS: u32 = u32::MAX;
const OPEN_BITS: u32 = (O_ACCMODE | O_TRUNC) as u32;
/// Before its third version, Landlock lets a file be truncated that is not opened for writing.
const OPEN_MODES: &[c_int] = &[O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC];
/// Not `F_SETOWN`, which has signals sent to any process.
const FILE_CONTROLS: &[c_int] = &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
/// A terminal's modes and size. Not `TIOCSTI`, which types into the user's shell.
#[rustfmt::skip]
const DEVICE_CONTROLS: &[c_int] = &[
    TCGETS as _, TCSETS as _, TCSETSW as _, TCSETSF as _, TCGETS2 as _, TCSETS2 as _, TCSETSW2 as _,
    TCSETSF2 as _, TCFLSH as _, TCSBRK as _, TIOCGWINSZ as _, FIONREAD as _, FIONBIO as _,
];

/// A call, one of its arguments, the bits of it that count, and the values that they may have.
const CONDITIONAL: &[(c_long, u32, u32, &[c_int])] = &[
    // 0 is the caller's process group, and it can join only the groups of its own session.
    (SYS_kill, 0, ALL_BITS, &[0, OWN_ID]),
    (SYS_tgkill, 0, ALL_BITS, &[OWN_ID]),
    (SYS_prlimit64, 0, ALL_BITS, &[0]),
    (SYS_fcntl, 1, ALL_BITS, FILE_CONTROLS),
    (SYS_ioctl, 1, ALL_BITS, DEVICE_CONTROLS),
    (SYS_openat, 2, OPEN_BITS, OPEN_MODES),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1, OPEN_BITS, OPEN_MODES),
];

const GROUP: usize = 12;

#[derive(Clone)]
pub struct Filter(Vec<sock_filter>);

impl Filter {
    /// Gives none if the kernel has no such filters.
    pub fn new() -> Option<Self> {
        // A kernel that has them gets as far as the missing program.
        if set_filter(None).err()?.raw_os_error() != Some(EFAULT) {
            return None;
        }
        let allow = statement(BPF_RET, SECCOMP_RET_ALLOW);
        let refuse = |error: c_int| statement(BPF_RET, SECCOMP_RET_ERRNO | error as u32);
        // The offsets are those of `struct seccomp_data`.
        let load = |offset| statement(BPF_LD | BPF_W | BPF_ABS, offset);

        let mut program = vec![load(4), if_equal(ARCHITECTURE, 1, 0), refuse(ENOSYS), load(0)];
        for &(call, argument, bits, values) in CONDITIONAL {
            let mut check = vec![load(16 + 8 * argument), statement(BPF_ALU | BPF_AND, bits)];
            check.extend(values.iter().flat_map(|&value| [if_equal(value as u32, 0, 1), allow]));
            check.push(refuse(EPERM));
            program.push(if_equal(call as u32, 0, check.len() as u8));
            program.extend(check);
        }
        // With this error, the C library tries an older call in place of a new one.
        let unknown = refuse(ENOSYS);
        // The kernel runs a new filter on every call's number, so it is searched in groups.
        let mut harmless: Vec<_> = HARMLESS.iter().chain(OLDER).map(|&call| call as u32).collect();
        harmless.sort();
        for group in harmless.chunks(GROUP) {
            let (last, length) = (group[group.len() - 1], group.len() as u8);
            program.push(jump(BPF_JGT, last, length + 2, 0));
            let to_allow = (1..=length).rev();
            program.extend(group.iter().zip(to_allow).map(|(&call, skip)| if_equal(call, skip, 0)));
            program.extend([unknown, allow]);
        }
        program.push(unknown);
        Some(Self(program))
    }

    /// Confines this process for good. It allocates nothing, so it may follow `vfork`.
    pub fn install(&mut self) -> io::Result<()> {
        for step in self.0.iter_mut().filter(|step| step.k == OWN_ID as u32) {
            step.k = std::process::id();
        }
        set_filter(Some(&sock_fprog { len: self.0.len() as u16, filter: self.0.as_mut_ptr() }))
    }
}

fn set_filter(program: Option<&sock_fprog>) -> io::Result<()> {
    let program = program.map_or(std::ptr::null(), std::ptr::from_ref);
    // SAFETY: the kernel only reads the program, and refuses a null pointer.
    match unsafe { prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER as c_ulong, program) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn if_equal(value: u32, then: u8, otherwise: u8) -> sock_filter {
    jump(BPF_JEQ, value, then, otherwise)
}

/// Skips one of two numbers of steps.
fn jump(comparison: u32, value: u32, then: u8, otherwise: u8) -> sock_filter {
    sock_filter { jt: then, jf: otherwise, ..statement(BPF_JMP | comparison, value) }
}
