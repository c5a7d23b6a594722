//! The grades of a whole class, and the figures that several reports show.

use std::path::{Path, PathBuf};

use crate::find::Submission;
use crate::outcome::{Confinement, Grade, Similar, Status};
use crate::policy::Policy;
use crate::similarity::{Comparison, Pair};

pub struct Class {
    pub policy: Policy,
    pub grades: Vec<Grade>,
    /// The most alike first.
    pub pairs: Vec<Pair>,
    pub comparisons: Vec<Comparison>,
}

impl Class {
    /// Compares the submissions, and tells each grade of those that are like it.
    pub fn new(policy: Policy, submissions: &[Submission], mut grades: Vec<Grade>) -> Self {
        let comparisons: Vec<_> =
            policy.selection.modules().map(|module| Comparison::new(submissions, module)).collect();
        let mut pairs: Vec<_> = comparisons.iter().flat_map(Comparison::pairs).collect();
        pairs.retain(|Pair { submissions: [first, second], .. }| {
            grades[*first].path != grades[*second].path
        });
        pairs.sort_by(|first, second| second.score.total_cmp(&first.score));
        for &Pair { submissions: [first, second], module, score } in &pairs {
            for (own, other) in [(first, second), (second, first)] {
                let path = grades[other].path.clone();
                grades[own].similar.push(Similar { path, module, score });
            }
        }
        Self { policy, grades, pairs, comparisons }
    }

    pub fn count(&self, status: Status) -> usize {
        self.grades.iter().filter(|grade| grade.status == status).count()
    }

    pub fn full_marks(&self) -> usize {
        self.grades.iter().filter(|grade| grade.passed()).count()
    }

    /// Of the submissions that were graded.
    pub fn mean(&self) -> Option<f64> {
        let points: Vec<_> = self.grades.iter().filter_map(Grade::earned).collect();
        (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64)
    }

    /// Each submission's path, without the folders that all of them start or end with.
    pub fn short_names(&self) -> Vec<String> {
        let mut paths: Vec<Vec<_>> =
            self.grades.iter().map(|grade| Path::new(&grade.path).iter().collect()).collect();
        let can_shorten = |paths: &[Vec<_>]| paths.iter().all(|path| path.len() > 1);
        while can_shorten(&paths)
            && paths.iter().all(|path| path.last().is_some_and(|last| *last == "ps4"))
        {
            paths.iter_mut().for_each(|path| path.truncate(path.len() - 1));
        }
        while can_shorten(&paths) && paths.iter().all(|path| path[0] == paths[0][0]) {
            paths.iter_mut().for_each(|path| *path = path.split_off(1));
        }
        paths
            .into_iter()
            .map(|path| PathBuf::from_iter(path).to_string_lossy().into_owned())
            .collect()
    }

    /// What a reader must know to trust the grades.
    pub fn notices(&self) -> Vec<&'static str> {
        let mut notices = Vec::new();
        if self.policy.lenient {
            notices.push("The grading was lenient.");
        }
        if let Some(grade) = self.grades.iter().find(|grade| grade.status == Status::Graded) {
            notices.extend((!grade.sanitizer).then_some(
                "AddressSanitizer does not work here, so some memory errors go unseen, and crashes have no source line.",
            ));
            notices.extend(match grade.confinement {
                Confinement::Full => None,
                Confinement::FilesAndTcp => Some("This kernel's Landlock confines files and TCP, but not UDP."),
                Confinement::Files => Some("This kernel's Landlock confines files, but not the network."),
                Confinement::None => Some(
                    "This kernel has no Landlock, so the code was not confined: it ran with your rights.",
                ),
            });
        }
        notices.push("This grade is unofficial.");
        notices
    }
}
