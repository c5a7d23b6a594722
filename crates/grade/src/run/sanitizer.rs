//! Reading AddressSanitizer's reports, and the lines that c/memory.c prints before them.

use anyhow::{Result, ensure};

use crate::outcome::{Finding, Verdict};

/// A program is linked at a fixed, low address, and its libraries lie far above it.
const END_OF_PROGRAM: i64 = 1 << 31;

/// Fails if the sanitizer itself broke down.
pub fn check_machine(log: &str) -> Result<()> {
    let broke_down = log.contains("ERROR: AddressSanitizer failed to allocate");
    ensure!(!broke_down, "the machine has too little memory for the tests");
    Ok(())
}

/// The last report in what a case printed.
fn report(log: &str) -> Option<&str> {
    log.rsplit_once("ERROR: AddressSanitizer: ").map(|(_, report)| report)
}

/// The address of each call in progress, the innermost first.
pub fn addresses(log: &str) -> Vec<&str> {
    let lines = report(log).unwrap_or(log).lines();
    let frames = lines.map(|line| word_after(line, "frame@0x"));
    let frames = frames.skip_while(Option::is_none).map_while(|frame| frame);
    frames.filter(|address| hex(address).is_some()).collect()
}

pub fn explain(finding: &mut Finding, log: &str) {
    if let Some(cause) = cause(log).filter(|_| finding.verdict == Verdict::Crash) {
        (finding.verdict, finding.actual) = cause;
    }
}

/// Says what a crash really was, in a student's words.
pub fn cause(log: &str) -> Option<(Verdict, String)> {
    let report = report(log)?;
    let kind = report.split([':', '\n']).next().unwrap_or_default();
    let kind = kind.split(" on ").next().unwrap_or_default();
    let writes = report.contains("\nWRITE of size") || report.contains("caused by a WRITE");
    let access = if writes { "a write" } else { "a read" };
    let outside = if writes { Verdict::WriteOutside } else { Verdict::ReadOutside };

    if let Some([row, column, rows, columns]) = noted(log, "given@") {
        let place = format!("at index [{row}][{column}]; its size is [{rows}][{columns}]");
        return Some((outside, format!("{access} outside the array, {place}")));
    }
    if let Some([argument, index, size]) = noted(log, "argument@") {
        let place = format!("at index {index}; its size is {size}");
        return Some((
            outside,
            format!("{access} outside the array of argument {argument}, {place}"),
        ));
    }
    if kind.ends_with("buffer-overflow") || kind.ends_with("buffer-underflow") {
        return Some((outside, format!("{access} outside {}", own_array(report, log))));
    }
    let crash = match kind {
        "SEGV" if report.contains("points to the zero page") => {
            format!("{access} through a null pointer")
        }
        "SEGV" => match noted(log, "index@") {
            Some([index]) => format!("the index {index} is far outside the array"),
            None => "an index far outside the array, or a bad pointer".into(),
        },
        "stack-overflow" => "the stack overflows, from endless recursion or a huge array".into(),
        "FPE" => "a division by zero".into(),
        "ABRT" => "abort(), or a failed assert".into(),
        "heap-use-after-free" => format!("{access} of memory that was freed"),
        "stack-use-after-scope" => format!("{access} of a variable after its block has ended"),
        "attempting free" => "free or realloc of a pointer that malloc did not give".into(),
        "attempting double-free" => "free or realloc of memory that was already freed".into(),
        "negative-size-param" => "a negative size, given to memset, memcpy or their like".into(),
        other => match other.strip_suffix("-param-overlap") {
            Some(function) => format!("{function} is given a source and a target that overlap"),
            None => other.into(),
        },
    };
    Some((Verdict::Crash, format!("a crash: {crash}")))
}

/// An array of the student's own, and where the access was. Both numbers are in bytes.
struct Overrun<'a> {
    name: Option<&'a str>,
    offset: i64,
    size: i64,
}

fn own_array(report: &str, log: &str) -> String {
    let variable_length = noted(log, "local@").filter(|_| report.starts_with("dynamic-stack"));
    let overrun = variable_length.map(|[offset, size]| Overrun { name: None, offset, size });
    let overrun = overrun.or_else(|| on_stack(report)).or_else(|| elsewhere(report));
    let Some(Overrun { name, offset, size }) = overrun else {
        return "an array of your own".into();
    };
    let array = match name {
        Some(name) if name.starts_with('*') => "a string literal".into(),
        Some(name) if !name.starts_with('<') => format!("the array `{name}`"),
        _ => "an array of your own".into(),
    };
    // strcpy and its like report the length of all that they touch, not of one element.
    let in_library = addresses(log).first().and_then(|it| hex(it)) > Some(END_OF_PROGRAM);
    let element = word_after(report, " of size ").and_then(|size| size.parse::<i64>().ok());
    match element.filter(|&element| !in_library && element > 0 && size % element == 0) {
        Some(element) => {
            format!(
                "{array}, at index {}; its size is {}",
                offset.div_euclid(element),
                size / element
            )
        }
        None => format!("{array}, at byte {offset}; its size is {size} bytes"),
    }
}

/// From `[32, 36) 'symbols' (line 13) <== Memory access at offset 36 overflows this variable`.
/// For a long access, as of `strlen`, the arrow may point at the next array, so the nearest counts.
fn on_stack(report: &str) -> Option<Overrun<'_>> {
    let offset: i64 = word_after(report, "Memory access at offset ")?.parse().ok()?;
    let arrays =
        report.lines().filter(|line| line.trim_start().starts_with('[')).filter_map(|line| {
            let start: i64 = word_after(line, "[")?.parse().ok()?;
            let end: i64 = word_after(line, ", ")?.parse().ok()?;
            Some(Overrun {
                name: line.split('\'').nth(1),
                offset: offset - start,
                size: end - start,
            })
        });
    arrays.min_by_key(|array| (-array.offset).max(array.offset - array.size))
}

/// From `0x94 is located ... global variable 'x' ... (0x90) of size 4`, or from
/// `0x94 is located ... 4-byte region [0x90,0x94)`.
fn elsewhere(report: &str) -> Option<Overrun<'_>> {
    let located = || report.lines().filter(|line| line.contains(" is located "));
    let distance = |line: &&str| word_after(line, " is located ")?.parse::<u64>().ok();
    let line = located().min_by_key(distance)?;
    let address = hex(word_after(line, "0x")?)?;
    let start = hex(word_after(line, "(0x").or(word_after(line, "[0x"))?)?;
    let size = match word_after(line, ") of size ") {
        Some(size) => size.parse().ok()?,
        None => hex(word_after(line, ",0x")?)? - start,
    };
    Some(Overrun { name: line.split('\'').nth(1), offset: address - start, size })
}

/// The numbers on the last line that has `tag`.
fn noted<const N: usize>(log: &str, tag: &str) -> Option<[i64; N]> {
    let line = log.rsplit_once(tag)?.1.lines().next()?;
    let numbers: Option<Vec<i64>> = line.split(' ').map(|number| number.parse().ok()).collect();
    numbers?.try_into().ok()
}

fn word_after<'a>(text: &'a str, marker: &str) -> Option<&'a str> {
    text.split_once(marker)?.1.split(|character: char| !character.is_ascii_alphanumeric()).next()
}

fn hex(digits: &str) -> Option<i64> {
    i64::from_str_radix(digits, 16).ok().filter(|&address| address >= 0)
}
