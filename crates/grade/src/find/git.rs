//! Reading a repository as it was at a deadline, without touching its work tree.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::archive::{self, Budget};
use super::sources::{MAX_FILE, as_compiled};
use super::tree::Folder;
use super::{Sources, Unavailable, layout};
use crate::process::{stderr, write_file};

#[derive(Clone)]
pub struct Deadline(ZonedDateTime);

impl FromStr for Deadline {
    type Err = String;

    /// A time with no offset is local. A bare date means the end of that day.
    fn from_str(text: &str) -> Result<Self, String> {
        let zone = TimeZone::system();
        if let Ok(instant) = text.parse::<Timestamp>() {
            return Ok(Self(instant.to_zoned_datetime(zone)));
        }
        let local = match text.trim() {
            date if !date.contains(['T', 't', ' ']) => {
                let date = date.parse().or_else(|_| Date::strptime("%d.%m.%Y", date));
                date.map(|date| date.at(23, 59, 59, 0))
            }
            time => time.parse::<DateTime>(),
        };
        let zoned = local.and_then(|local| local.to_zoned_datetime(zone)).ok();
        // 30.11.23 would be a day in the year 23.
        let zoned = zoned.filter(|zoned| zoned.year() >= 1970);
        zoned.map(Self).ok_or("expected a date such as 2023-11-30, or \"2023-11-30 18:00\"".into())
    }
}

/// Runs one of git's commands that only read objects. A student's own git settings can make these
/// start no program, once every way to fetch is forbidden.
fn git(repository: &Path, arguments: &[&OsStr]) -> Result<Vec<u8>> {
    let mut git = Command::new("git");
    git.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
    git.env("GIT_ALLOW_PROTOCOL", "none").env("GIT_LITERAL_PATHSPECS", "1");
    git.current_dir(repository).args(["--git-dir=.git", "--no-replace-objects"]).args(arguments);
    let output = git.stdin(Stdio::null()).output().context("--at needs git")?;
    ensure!(output.status.success(), "git cannot read the repository\n{}", stderr(&output));
    Ok(output.stdout)
}

/// The one line that a command prints.
fn ask(repository: &Path, command: &str) -> Result<String> {
    let arguments: Vec<_> = command.split(' ').map(OsStr::new).collect();
    Ok(String::from_utf8_lossy(&git(repository, &arguments)?).trim().into())
}

/// The current commit, if it holds just these sources.
pub fn commit_of(sources: &Sources) -> Option<String> {
    let repository = &sources.root;
    fs::symlink_metadata(repository.join(".git")).ok()?;
    for (path, content) in &sources.files {
        let name = format!("HEAD:{}", path.to_str()?);
        let committed = git(repository, &["cat-file", "blob", &name].map(OsStr::new)).ok()?;
        if as_compiled(committed) != *content {
            return None;
        }
    }
    ask(repository, "rev-parse HEAD").ok()
}

/// Copies a submission as it was at the deadline. Gives the commit, and the copy of `folder`.
pub fn export(
    folder: &Folder,
    deadline: &Deadline,
    into: &Path,
) -> Result<(String, PathBuf), Unavailable> {
    let below = folder.descendants();
    let mut repositories =
        below.iter().filter(|folder| folder.has_git).map(|folder| &*folder.on_disk);
    let mut above = folder.on_disk.ancestors().filter(|folder| folder.join(".git").exists());
    let Some(repository) = repositories.next().or_else(|| above.next()) else {
        return Err(Unavailable::NotFound("this is no git repository, which --at needs".into()));
    };
    let seconds = deadline.0.timestamp().as_second();
    let commit = ask(
        repository,
        &format!("rev-list -1 --first-parent --min-age={seconds} --ignore-missing HEAD --"),
    )?;
    if commit.is_empty() {
        if ask(repository, "rev-parse --is-shallow-repository")? == "true" {
            let reason = "this clone lacks the older commits; run `git fetch --unshallow` in it";
            return Err(Unavailable::Error(reason.into()));
        }
        let time = deadline.0.strftime("%Y-%m-%d %H:%M:%S %Z");
        return Err(Unavailable::NotFound(format!("there is no commit up to {time}")));
    }

    let part = folder.on_disk.strip_prefix(repository).unwrap_or(Path::new(""));
    // The README stands beside ps4.
    let copied = part.parent().filter(|_| folder.is_ps4()).unwrap_or(part);
    let copied = Path::new(".").join(copied);
    let arguments = ["ls-tree", "-rzl", &commit, "--"].map(OsStr::new);
    let listing = git(repository, &[&arguments[..], &[copied.as_os_str()]].concat())?;
    let mut budget = Budget::default();
    for file in listing.split(|&byte| byte == 0).filter_map(parse_entry) {
        let is_read =
            !layout::is_image(file.path) && file.size <= MAX_FILE || archive::is_archive(file.path);
        budget.spend(if is_read { file.size } else { 0 })?;
        let path = archive::inside(into, file.path)?;
        if is_read {
            write_file(&path, git(repository, &["cat-file", "blob", file.id].map(OsStr::new))?)?;
        } else {
            write_placeholder(&path, file.size)?;
        }
    }
    let copy = into.join(part);
    write_file(&copy.join(".keep"), [])?;
    Ok((commit, copy))
}

/// A file of the right name and size, which takes no room.
fn write_placeholder(path: &Path, size: u64) -> Result<()> {
    write_file(path, [])?;
    Ok(fs::File::create(path)?.set_len(size)?)
}

struct Entry<'a> {
    id: &'a str,
    size: u64,
    path: &'a Path,
}

/// From `100644 blob ID SIZE\tPATH`. Links and submodules give none.
fn parse_entry(line: &[u8]) -> Option<Entry<'_>> {
    let tab = line.iter().position(|&byte| byte == b'\t')?;
    let mut words = str::from_utf8(&line[..tab]).ok()?.split_whitespace();
    words.next().filter(|mode| mode.starts_with("100"))?;
    Some(Entry {
        id: words.nth(1)?,
        size: words.next()?.parse().ok()?,
        path: OsStr::from_bytes(&line[tab + 1..]).as_ref(),
    })
}
