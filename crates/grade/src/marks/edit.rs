//! One change that the marking page asks for.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::{Marks, StudentMarks};

#[derive(Deserialize)]
pub struct Edit {
    student: String,
    /// The digest of the work that the page shows.
    sources: String,
    #[serde(flatten)]
    field: Field,
}

#[derive(Deserialize)]
#[serde(tag = "field", rename_all = "snake_case")]
enum Field {
    Points {
        task: u8,
        #[serde(flatten)]
        swap: Swap<f64>,
    },
    /// On a task, or else on the whole work.
    Comment {
        task: Option<u8>,
        #[serde(flatten)]
        swap: Swap<String>,
    },
    Deadline(Swap<String>),
}

/// A page says what it saw, so that it never writes over what another tab has saved since.
#[derive(Deserialize)]
struct Swap<T> {
    old: Option<T>,
    new: Option<T>,
}

impl<T: PartialEq> Swap<T> {
    fn apply(self, value: &mut Option<T>) -> Result<()> {
        // The page sends an edit again if it got no answer.
        ensure!(*value == self.old || *value == self.new, "it was changed elsewhere meanwhile");
        *value = self.new;
        Ok(())
    }
}

impl Edit {
    /// An edit that is refused changes nothing.
    pub fn apply(self, marks: &mut Marks) -> Result<()> {
        let mut own = marks.get(&self.student).cloned().unwrap_or_default();
        match self.field {
            Field::Points { task, swap } => {
                let mark = own.tasks.entry(task).or_default();
                swap.apply(&mut mark.points)?;
                mark.sources = Some(self.sources);
            }
            Field::Comment { task: Some(task), swap } => {
                let mark = own.tasks.entry(task).or_default();
                swap.apply(&mut mark.comment)?;
                // A new comment does not vouch for old points.
                if mark.points.is_none() {
                    mark.sources = Some(self.sources);
                }
            }
            Field::Comment { task: None, swap } => swap.apply(&mut own.comment)?,
            Field::Deadline(swap) => swap.apply(&mut own.deadline)?,
        }
        own.tasks.retain(|_, mark| mark.points.is_some() || mark.comment.is_some());
        own.check()?;
        if own == StudentMarks::default() {
            marks.remove(&self.student);
        } else {
            marks.insert(self.student, own);
        }
        Ok(())
    }
}
