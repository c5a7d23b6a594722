//! Reading AddressSanitizer's reports.

use super::outcome::{Finding, Verdict};

/// A frame is printed as its bare address, because only the few that are shown need a name.
pub const OPTIONS: [(&str, &str); 1] = [(
    "ASAN_OPTIONS",
    "symbolize=0:stack_trace_format=frame@%p:print_legend=0:abort_on_error=1:handle_abort=1:handle_sigill=1:\
     detect_leaks=0:detect_stack_use_after_return=0:malloc_context_size=0:quarantine_size_mb=1:redzone=128:\
     allocator_may_return_null=1",
)];

/// The last report in what a case printed.
fn report(log: &str) -> Option<&str> {
    log.rsplit_once("ERROR: AddressSanitizer: ").map(|(_, report)| report)
}

/// The addresses of the calls in progress, the innermost first.
pub fn addresses(log: &str) -> Vec<&str> {
    let lines = report(log)
        .unwrap_or(log)
        .lines()
        .map(|line| line.rsplit_once("frame@0x").map(|(_, hex)| hex));
    let frames = lines.skip_while(Option::is_none).map_while(|hex| hex);
    frames.filter(|hex| u64::from_str_radix(hex, 16).is_ok()).collect()
}

/// Says what a crash really was, in a student's words.
pub fn explain(finding: &mut Finding, log: &str) {
    let Some(report) = report(log).filter(|_| finding.verdict == Verdict::Crash) else { return };
    let kind = report.split([':', '\n']).next().unwrap_or_default();
    let kind = kind.split(" on ").next().unwrap_or_default();
    let (access, verdict) =
        if report.contains("\nWRITE of size") || report.contains("caused by a WRITE") {
            ("a write", Verdict::WriteOutside)
        } else {
            ("a read", Verdict::ReadOutside)
        };
    if kind.ends_with("buffer-overflow") || kind.ends_with("buffer-underflow") {
        finding.verdict = verdict;
    }
    finding.actual = match kind {
        "heap-buffer-overflow" => format!("{access} outside the array"),
        _ if finding.verdict == verdict => match variable(report) {
            Some(name) => format!("{access} outside the array `{name}`"),
            None => format!("{access} outside an array of your own"),
        },
        "SEGV" if report.contains("points to the zero page") => {
            format!("a crash: {access} through a null pointer")
        }
        "SEGV" => "a crash: an index far outside the array, or a bad pointer".into(),
        "stack-overflow" => {
            "a crash: the stack overflows, from endless recursion or a huge array".into()
        }
        "FPE" => "a crash: a division by zero".into(),
        "ABRT" => "a crash: abort(), or a failed assert".into(),
        "heap-use-after-free" => format!("a crash: {access} of memory that was freed"),
        "stack-use-after-scope" => {
            format!("a crash: {access} of a variable after its block has ended")
        }
        other => format!("a crash: {other}"),
    };
}

/// The local array that the report points at.
fn variable(report: &str) -> Option<&str> {
    report
        .lines()
        .find(|line| line.contains("<== Memory access"))?
        .split('\'')
        .nth(1)
        .filter(|name| !name.starts_with(['*', '<']))
}
