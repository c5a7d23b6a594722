//! The grades of a whole class, and the figures that several reports show.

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

    /// What a reader must know to trust the grades.
    pub fn notices(&self) -> Vec<&'static str> {
        let mut notices = Vec::new();
        if self.policy.lenient {
            notices.push("The grading was lenient.");
        }
        let mut graded = self.grades.iter().filter(|grade| grade.status == Status::Graded);
        if graded.any(|grade| grade.confinement == Confinement::None) {
            notices.push("The code was trusted: this system cannot keep it from your files.");
        }
        notices.push("This grade is unofficial.");
        notices
    }
}
