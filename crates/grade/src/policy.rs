//! What the teacher wants graded, and how strictly.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::course::{self, AnyTask, MODULES, Module, Task, TeacherTask};

#[derive(Clone, Debug)]
pub struct Policy {
    pub selection: Selection,
    pub lenient: bool,
}

/// The numbers of the tasks that are graded.
#[derive(Clone, Debug)]
pub struct Selection(BTreeSet<u8>);

impl Default for Selection {
    fn default() -> Self {
        Self(all_tasks().map(|task| task.number).collect())
    }
}

impl FromStr for Selection {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut numbers = BTreeSet::new();
        for word in list.split([',', ' ']).filter(|word| !word.is_empty()) {
            let module = MODULES.iter().find(|module| module.name.eq_ignore_ascii_case(word));
            match (module, word.parse()) {
                (Some(module), _) => numbers.extend(module.tasks.iter().map(|task| task.number)),
                (None, Ok(number @ 1..=12)) => numbers.extend([number]),
                _ => return Err(format!("found {word:?}, expected 1 to 12, ballsort or c4")),
            }
        }
        let selection = Self(numbers);
        if selection.tasks().next().is_none() {
            return Err("the tasks with automatic tests are 1, 2, 3, 6, 8, 9, 10 and 11".into());
        }
        Ok(selection)
    }
}

impl Selection {
    pub fn includes(&self, task: u8) -> bool {
        self.0.contains(&task)
    }

    pub fn tasks(&self) -> impl Iterator<Item = &'static Task> {
        all_tasks().filter(|task| self.includes(task.number))
    }

    /// The modules with a selected task.
    pub fn modules(&self) -> impl Iterator<Item = &'static Module> {
        MODULES.iter().filter(|module| module.tasks.iter().any(|task| self.includes(task.number)))
    }

    pub fn teacher_tasks(&self) -> impl Iterator<Item = &'static TeacherTask> {
        self.modules().flat_map(|module| &module.teacher_tasks)
    }

    /// The tested tasks and the teacher's, in order.
    pub fn shown_tasks(&self) -> Vec<AnyTask> {
        let is_shown = |task: &AnyTask| match task.is_tested {
            true => self.includes(task.number),
            false => self.teacher_tasks().any(|each| each.number == task.number),
        };
        course::all_tasks().into_iter().filter(is_shown).collect()
    }

    /// The numbers of those that make up the total.
    pub fn scored_tasks(&self) -> Vec<u8> {
        let scored = self.shown_tasks().into_iter().filter(|task| task.max_points > 0.0);
        scored.map(|task| task.number).collect()
    }
}

fn all_tasks() -> impl Iterator<Item = &'static Task> {
    MODULES.iter().flat_map(|module| module.tasks)
}
