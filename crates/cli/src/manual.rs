//! The man page and the shell completions, which `make` asks the program for.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Cli;

/// The day of this version's release.
const DATE: &str = "2026-12-25";

/// Print the man page, or a shell's completions
#[derive(clap::Args)]
pub struct Args {
    /// Print this shell's completions instead
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut text = Vec::new();
        match self.completions {
            Some(shell) => {
                clap_complete::generate(shell, &mut Cli::command(), "zapgames", &mut text);
            }
            None => text = man_page()?.into_bytes(),
        }
        io::stdout().write_all(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn man_page() -> Result<String> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut text = Vec::new();
    let man = Man::new(command.clone()).title("ZAPGAMES").date(DATE);
    man.render_title(&mut text)?;
    man.render_name_section(&mut text)?;
    man.render_synopsis_section(&mut text)?;
    man.render_description_section(&mut text)?;
    write_commands(&mut text, &command)?;
    Ok(tidy(&String::from_utf8(text)?))
}

/// One page holds every command, each under a heading of its own.
fn write_commands(text: &mut Vec<u8>, command: &Command) -> Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| write_commands(text, command));
    }
    let man = Man::new(command.clone());
    let mut sections = Vec::new();
    man.render_synopsis_section(&mut sections)?;
    writeln!(sections, ".PP")?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    writeln!(text, ".SH {}", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    for line in String::from_utf8(sections)?.lines().filter(|line| !line.starts_with(".SH")) {
        writeln!(text, "{line}")?;
    }
    Ok(())
}

/// Mends what `mandoc -Tlint` finds in the generated text: long lines, spaces at their ends, and
/// a line break beside a blank line.
fn tidy(page: &str) -> String {
    let page = page.replace("\n.br\n\n", "\n\n").replace("\n\n.br\n", "\n\n");
    let mut tidied = String::new();
    for line in page.lines().map(str::trim_end) {
        let mut width = 0;
        for word in line.split(' ') {
            // In roff, a line that starts with . or ' is a command. Never split one, and never make
            // one.
            let may_break = !line.starts_with(['.', '\'']) && !word.starts_with(['.', '\'']);
            if width > 0 && width + word.len() > 78 && may_break && !word.is_empty() {
                tidied.truncate(tidied.trim_end().len());
                tidied.push('\n');
                width = 0;
            }
            tidied += word;
            tidied.push(' ');
            width += word.len() + 1;
        }
        tidied.pop();
        tidied.push('\n');
    }
    tidied
}
