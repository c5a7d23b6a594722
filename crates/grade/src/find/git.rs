//! Reading a student's repository with a confined git, without touching its work tree.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use zapgames_assignment::Assignment;

use super::archive::{self, MAX_UNPACKED, Unpacked};
use super::deadline::Deadline;
use super::names;
use super::screenshot::{MAX_SCREENSHOT, is_of_series};
use super::sources::{Sources, as_compiled};
use super::tree::MAX_FILE;
use super::unavailable::Unavailable;
use crate::policy::Selection;
use crate::process::{Command, Interrupt, Sandbox, Scratch, stderr, write_file};

const GIT_TIME: Duration = Duration::from_secs(60);
/// The length at which an id is shown.
const SHORT_ID: usize = 10;
const MAX_BRANCHES: usize = 3;

pub struct Repository {
    git_folder: PathBuf,
    scratch: Scratch,
}

/// The commit that is graded, and what else the teacher should know of the history.
pub struct Choice {
    pub commit: String,
    pub remarks: Vec<String>,
}

/// An object's id and content.
type Stored = (String, Vec<u8>);

impl Repository {
    pub fn open(top: &Path, sandbox: &Sandbox, interrupt: &Interrupt) -> Result<Self> {
        let mut sandbox = sandbox.clone();
        // A submodule's history lies in a repository above it. A link is never followed.
        for git_folder in top.ancestors().map(|folder| folder.join(".git")) {
            let Ok(kind) = git_folder.symlink_metadata() else { continue };
            if !kind.is_symlink() {
                sandbox.allow(&git_folder);
            }
            if !kind.is_file() {
                break;
            }
        }
        let mut scratch = Scratch::new(sandbox, interrupt)?;
        scratch.total_time = GIT_TIME;
        Ok(Self { git_folder: top.join(".git"), scratch })
    }

    pub fn top(&self) -> &Path {
        self.git_folder.parent().unwrap_or(&self.git_folder)
    }

    fn git(&self, arguments: &str) -> Command {
        let mut git = self.scratch.tool("git");
        git.env("GIT_ALLOW_PROTOCOL", "none").env("GIT_CONFIG_NOSYSTEM", "1");
        git.env("GIT_DIR", &self.git_folder).arg("--no-replace-objects").args(arguments.split(' '));
        git
    }

    fn output(&self, git: &mut Command) -> Result<Vec<u8>> {
        let output = self.scratch.run(git)?;
        ensure!(
            output.status.success(),
            "git cannot read the repository; if its history lies in another, as that of a linked \
             worktree does, grade a plain clone\n{}",
            stderr(&output)
        );
        Ok(output.stdout)
    }

    fn ask(&self, arguments: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.output(&mut self.git(arguments))?).trim().into())
    }

    /// Gives none for a name that is no object's.
    fn objects(&self, names: &[String]) -> Result<Vec<Option<Stored>>> {
        let list = self.scratch.file("objects");
        write_file(&list, names.iter().map(|name| format!("{name}\n")).collect::<String>())?;
        let mut git = self.git("cat-file --batch");
        git.stdin = Some(File::open(list)?.into());
        let output = self.output(&mut git)?;
        let mut rest = &output[..];
        let mut next = || {
            // Each is `ID TYPE SIZE`, a line end, the content and a line end; or `NAME missing`.
            let (head, after) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')? + 1);
            rest = after;
            let mut words = str::from_utf8(head).ok()?.split_whitespace();
            let (id, size) = (words.next()?, words.next_back()?.parse().ok()?);
            let (content, after) = rest.split_at_checked(size)?;
            rest = after.get(1..)?;
            Some((id.into(), content.into()))
        };
        Ok(names.iter().map(|_| next()).collect())
    }

    /// The current commit, if it holds just these sources.
    pub fn commit_of(&self, sources: &Sources) -> Option<String> {
        let code: Vec<_> = sources.files.iter().filter(|(path, _)| names::is_code(path)).collect();
        let names = code.iter().map(|(path, _)| format!("HEAD:{}", path.display()));
        let mut objects = self.objects(&names.chain(["HEAD".into()]).collect::<Vec<_>>()).ok()?;
        let (commit, _) = objects.pop()??;
        let is_same = code.into_iter().zip(objects).all(|((path, content), object)| match object {
            Some((_, committed)) => as_compiled(committed) == *content,
            None => !sources.is_beside_sources(path),
        });
        is_same.then_some(commit)
    }

    /// The newest commit in time that the current branch holds, by any parent.
    pub fn choose(&self, deadline: &Deadline) -> Result<Choice, Unavailable> {
        let history =
            self.ask("rev-list --topo-order --timestamp --parents --ignore-missing HEAD --")?;
        // Children come first, so a commit is known to be built on by the time that it is read.
        let mut built_on = HashSet::new();
        let mut tips = Vec::new();
        let mut late = 0;
        for line in history.lines() {
            let mut words = line.split(' ');
            let time: i64 = words.next().and_then(|time| time.parse().ok()).unwrap_or(i64::MAX);
            let commit = words.next().unwrap_or_default();
            if !built_on.contains(commit) {
                if time > deadline.seconds() {
                    late += 1;
                    continue;
                }
                tips.push((time, commit));
            }
            built_on.extend(words);
        }
        tips.sort();
        let Some((_, commit)) = tips.pop() else { return Err(self.why_no_commit(deadline)?) };
        let rival = |(_, rival): &(i64, &str)| {
            format!(
                "the history forks: the commit {rival:.SHORT_ID$} is in time too, but older, and was not graded"
            )
        };
        let mut remarks: Vec<_> = tips.iter().map(rival).collect();
        match late {
            0 => {}
            1 => remarks.push("1 commit follows the deadline, and was not graded".into()),
            _ => remarks.push(format!("{late} commits follow the deadline, and were not graded")),
        }
        Ok(Choice { commit: commit.into(), remarks })
    }

    fn why_no_commit(&self, deadline: &Deadline) -> Result<Unavailable> {
        if self.ask("rev-parse --is-shallow-repository")? == "true" {
            let reason = "this clone lacks the older commits; run `git fetch --unshallow` in it";
            return Ok(Unavailable::Error(reason.into()));
        }
        let reason = self.empty_branch()?.unwrap_or(format!("there is no commit up to {deadline}"));
        Ok(Unavailable::NotFound(reason))
    }

    /// Says so if the current branch has no commits, and another has.
    pub fn empty_branch(&self) -> Result<Option<String>> {
        if !self.ask("rev-list -1 --ignore-missing HEAD --")?.is_empty() {
            return Ok(None);
        }
        let other =
            self.ask("for-each-ref --count=1 --sort=-committerdate --format=%(refname:short)")?;
        let branch = self.ask("symbolic-ref --short HEAD")?;
        let reason =
            format!("the branch {branch} has no commits, but {other} has; check that one out");
        Ok((!other.is_empty()).then_some(reason))
    }

    /// The branches with a change to a module that the current one lacks, made in time.
    pub fn other_branches(
        &self,
        selection: &Selection,
        deadline: Option<&Deadline>,
    ) -> Result<Vec<String>> {
        let mut git = self.git("log --source --format=%S --diff-filter=AM --branches --remotes");
        git.args(deadline.map(|deadline| format!("--until={}", deadline.exact())));
        git.args(["--ignore-missing", "--not", "HEAD", "--"]).args(patterns(selection));
        let output = String::from_utf8_lossy(&self.output(&mut git)?).into_owned();
        let branches: BTreeSet<_> = output.lines().collect();
        // A branch that was squashed into the current one has nothing new.
        let differs = |branch: &&str| {
            let mut git =
                self.git("diff-tree -r --name-only --diff-filter=AM HEAD --end-of-options");
            git.args([branch, "--"]).args(patterns(selection));
            self.output(&mut git).is_ok_and(|names| !names.is_empty())
        };
        Ok(branches.into_iter().filter(differs).take(MAX_BRANCHES).map(String::from).collect())
    }

    /// Whether anything in the folder `part` was ever committed.
    pub fn tracks(&self, part: &Path) -> Result<bool> {
        let mut git = self.git("--literal-pathspecs rev-list -1 --all --");
        Ok(!self.output(git.arg(part))?.is_empty())
    }

    /// When each C file was changed, up to the commit `last`. `root` is the submission's top.
    pub fn commit_dates(
        &self,
        last: &str,
        root: &Path,
        sources: &Sources,
        assignment: &Assignment,
    ) -> Option<BTreeMap<String, Vec<String>>> {
        let mut git = self.git("--literal-pathspecs log --reverse --name-only --no-renames -z");
        git.args(["--no-show-signature", "--format=%x01%ci", last, "--"]);
        git.args(assignment.sources().map(|source| root.join(sources.path_of(source))));
        let log = self.output(&mut git).ok()?;
        let mut dates: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for commit in String::from_utf8_lossy(&log).split('\u{1}') {
            let Some((date, paths)) = commit.split_once('\0') else { continue };
            for name in paths.split('\0').filter_map(|path| Path::new(path.trim()).file_name()) {
                dates.entry(name.to_string_lossy().into()).or_default().push(date.into());
            }
        }
        Some(dates)
    }

    /// Says which commit, up to `last`, deleted a module.
    pub fn deletion(&self, last: &str, selection: &Selection) -> Result<Option<String>> {
        let mut git = self.git("log -1 --diff-filter=D --no-renames --name-only --format=%H%n%ci");
        git.args([last, "--"]).args(patterns(selection));
        let output = String::from_utf8_lossy(&self.output(&mut git)?).into_owned();
        let [commit, time, .., path] = output.lines().collect::<Vec<_>>()[..] else {
            return Ok(None);
        };
        Ok(Some(format!(
            "the commit {commit:.SHORT_ID$} of {time} deleted {path}, so --at with an earlier time may find it"
        )))
    }

    /// Copies the folder `part` of a commit.
    pub fn export(
        &mut self,
        commit: &str,
        part: &Path,
        into: &Path,
        assignment: &Assignment,
    ) -> Result<(), Unavailable> {
        let mut git = self.git("--literal-pathspecs ls-tree -rzl --full-tree");
        let listing = self.output(git.args([commit, "--"]).arg(Path::new(".").join(part)))?;
        let mut unpacked = Unpacked::default();
        let (mut ids, mut paths) = (Vec::new(), Vec::new());
        let files: Vec<_> = listing.split(|&byte| byte == 0).filter_map(Blob::parse).collect();
        let is_source = |path: &&Path| assignment.sources().any(|source| path.ends_with(source));
        let sources = files.iter().map(|file| file.path).filter(is_source);
        let homes: HashSet<_> = sources.map(Path::parent).collect();
        let tasks = assignment.tasks();
        let is_screenshot = |path: &Path| {
            let name = names::spelt(path.file_name().unwrap_or_default());
            let mut pictures = tasks.iter().flat_map(|task| &task.picture);
            pictures.any(|wanted| {
                homes.contains(&path.parent()) || is_of_series(&name, wanted, assignment)
            })
        };
        for file in &files {
            let is_read = !names::is_image(file.path) && file.size <= MAX_FILE
                || names::is_image(file.path)
                    && is_screenshot(file.path)
                    && file.size <= MAX_SCREENSHOT
                || names::is_archive(file.path);
            unpacked.count(if is_read { file.size } else { 0 })?;
            let path = archive::inside(into, file.path)?;
            if is_read {
                ids.push(file.id.into());
                paths.push(path);
            } else {
                write_placeholder(&path, file.size)?;
            }
        }
        self.scratch.max_output += MAX_UNPACKED as usize;
        for (path, object) in paths.iter().zip(self.objects(&ids)?) {
            write_file(path, object.context("the repository lacks a file of the commit")?.1)?;
        }
        Ok(())
    }
}

/// Those by which git finds the selected modules in any folder.
fn patterns(selection: &Selection) -> impl Iterator<Item = String> {
    selection.modules().map(|module| format!(":(top,glob)**/{}", module.source))
}

/// A file of the right name and size, which takes no room.
fn write_placeholder(path: &Path, size: u64) -> Result<()> {
    write_file(path, [])?;
    Ok(fs::File::create(path)?.set_len(size)?)
}

struct Blob<'a> {
    id: &'a str,
    size: u64,
    path: &'a Path,
}

impl<'a> Blob<'a> {
    /// From `100644 blob ID SIZE\tPATH`. Links and submodules give none.
    fn parse(line: &'a [u8]) -> Option<Self> {
        let tab = line.iter().position(|&byte| byte == b'\t')?;
        let mut words = str::from_utf8(&line[..tab]).ok()?.split_whitespace();
        words.next().filter(|mode| mode.starts_with("100"))?;
        Some(Self {
            id: words.nth(1)?,
            size: words.next()?.parse().ok()?,
            path: OsStr::from_bytes(&line[tab + 1..]).as_ref(),
        })
    }
}
