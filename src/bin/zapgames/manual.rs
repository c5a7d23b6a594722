//! The man page and the shell completions, which `make install` asks the program for.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Cli;

/// Print the man page, or a shell's completions
#[derive(clap::Args)]
pub struct Args {
    /// Print this shell's completions instead
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (mut command, mut text) = (Cli::command(), Vec::new());
        match self.completions {
            Some(shell) => clap_complete::generate(shell, &mut command, "zapgames", &mut text),
            None => {
                command = command.disable_help_subcommand(true);
                command.build();
                let man = Man::new(command.clone());
                man.render_title(&mut text)?;
                man.render_name_section(&mut text)?;
                man.render_synopsis_section(&mut text)?;
                man.render_description_section(&mut text)?;
                write_commands(&mut text, &command)?;
            }
        }
        io::stdout().write_all(&text)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// One page holds every command, each under a heading of its own.
fn write_commands(text: &mut Vec<u8>, command: &Command) -> Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|command| write_commands(text, command));
    }
    let (man, mut sections) = (Man::new(command.clone()), Vec::new());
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
