//! `zapgames new`: a starter for the assignment, laid out as the course wants it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

const FILES: [(&str, &str); 7] = [
    ("README", include_str!("../starter/README")),
    ("Makefile", include_str!("../starter/Makefile")),
    ("ps4/ballsortpuzzle.h", include_str!("../starter/ballsortpuzzle.h")),
    ("ps4/ballsortpuzzle.c", include_str!("../starter/ballsortpuzzle.c")),
    ("ps4/c4.h", include_str!("../starter/c4.h")),
    ("ps4/c4.c", include_str!("../starter/c4.c")),
    ("ps4/main.c", include_str!("../starter/main.c")),
];

/// Write a starter for the Ball Sort and Connect Four assignment
///
/// Writes both headers, empty functions that compile, main.c, a README and a Makefile. A file that
/// is already there is kept.
#[derive(clap::Args)]
pub struct Args {
    /// The folder for the project, new or existing
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut report = String::new();
        for (name, text) in FILES {
            let path = self.folder.join(name);
            let written = write_new(&path, text)
                .with_context(|| format!("cannot write {}", path.display()))?;
            let action = if written { "wrote" } else { "kept " };
            report += &format!("{action} {name}\n");
        }
        report += "\nPut your group in README. In the new folder, `make try` plays and `make grade` tests.\n";
        io::stdout().write_all(report.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Gives false, and changes nothing, if the file exists.
fn write_new(path: &Path, text: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Ok(mut file) => file.write_all(text.as_bytes()).map(|()| true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
