//! Stands in for `kernel` on systems where the grader can confine nothing.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Restrictions;

impl Restrictions {
    pub fn new(_readable: &[PathBuf], _writable: &Path) -> anyhow::Result<Self> {
        Ok(Self)
    }

    pub fn are_complete(&self) -> bool {
        false
    }

    pub fn enforce(&mut self) -> io::Result<()> {
        Ok(())
    }
}
