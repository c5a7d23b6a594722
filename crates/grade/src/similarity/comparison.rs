//! Scoring every pair among the versions of one module.
//!
//! A label weighs more the fewer have it, so a skeleton and the usual idioms weigh almost nothing.
//! A pair scores the weight that it shares, over the geometric mean of its two weights.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::flow::Function;
use super::{Document, Likeness, Pair, keep_closest};

const ALIKE: f64 = 0.3;
/// Above 1, many common labels do not add up to a few rare ones.
const STEEPNESS: f64 = 1.5;
/// A score without weights. Near copies count once, or a large ring would pass for a skeleton.
const NEAR_COPY: f64 = 0.9;
/// Fewer labels in common, about 25 lines, may be chance.
const LONG: usize = 15;
/// So may less weight than that of so many labels that nobody else has.
const RARE_LABELS: usize = 6;
/// A label is rare if one version in so many has it. In a small class, 2 or 3 may.
const RARITY: usize = 30;
/// The share of a function's weight that a module with a copy of it has.
const COPIED_FUNCTION: f64 = 0.6;

pub struct Comparison<'a> {
    documents: Vec<&'a Document>,
    /// Of each document, in order, so that sums are the same in every run.
    labels: Vec<BTreeSet<u64>>,
    /// The documents that have each label, in order.
    holders: HashMap<u64, Vec<usize>>,
    /// How many different versions there are, and how many of them have each label.
    versions: usize,
    counts: HashMap<u64, usize>,
}

/// What some labels have in common with a document.
#[derive(Clone, Copy, Default)]
struct Shared {
    labels: usize,
    rare_labels: usize,
    weight: f64,
}

impl<'a> Comparison<'a> {
    pub fn new(documents: Vec<&'a Document>) -> Self {
        let labels: Vec<BTreeSet<_>> = documents.iter().map(|each| each.labels()).collect();
        let mut holders: HashMap<_, Vec<_>> = HashMap::new();
        for (document, labels) in labels.iter().enumerate() {
            for &label in labels {
                holders.entry(label).or_default().push(document);
            }
        }
        let mut comparison =
            Self { documents, labels, holders, versions: 0, counts: HashMap::new() };
        comparison.count_versions();
        comparison
    }

    fn count_versions(&mut self) {
        let first_near_copy = |(document, labels): (usize, &BTreeSet<u64>)| {
            let mut others = self.shared(labels).into_iter().zip(&self.labels);
            let is_near = |(shared, other): (Shared, &BTreeSet<u64>)| {
                shared.labels as f64 >= NEAR_COPY * ((labels.len() * other.len()) as f64).sqrt()
            };
            others.position(is_near).unwrap_or(document)
        };
        let mut versions: Vec<_> =
            self.labels.par_iter().enumerate().map(first_near_copy).collect();
        for document in 0..versions.len() {
            versions[document] = versions[versions[document]];
        }
        self.versions = BTreeSet::from_iter(&versions).len();
        for (&label, holders) in &self.holders {
            let versions: BTreeSet<_> = holders.iter().map(|&holder| versions[holder]).collect();
            self.counts.insert(label, versions.len());
        }
    }

    /// Those that are alike, and the runners-up. `is_wanted` is given the authors in their order.
    pub fn pairs(&self, is_wanted: impl Fn([usize; 2]) -> bool + Sync) -> Vec<Pair> {
        let weights: Vec<_> = self.labels.iter().map(|labels| self.weight(labels)).collect();
        let copied: Vec<_> =
            self.documents.par_iter().map(|document| self.copied_functions(document)).collect();
        let least_weight = RARE_LABELS as f64 * self.weight_at(2);
        let row = |first: usize| {
            let mut pairs = Vec::new();
            let later = self.shared(&self.labels[first]).into_iter().enumerate().skip(first + 1);
            for (second, shared) in later {
                let authors = [first, second].map(|document| self.documents[document].author);
                let score = shared.weight / (weights[first] * weights[second]).sqrt();
                let score = (100.0 * score).round() / 100.0;
                let is_enough = shared.labels >= LONG && shared.weight >= least_weight;
                let likeness = match copied[first].get(&second).or(copied[second].get(&first)) {
                    _ if score >= ALIKE && is_enough => Likeness::Module,
                    Some(function) => Likeness::Function(function.name.clone()),
                    None => Likeness::Slight,
                };
                if shared.labels > 0 && is_wanted(authors) {
                    let module = self.documents[first].module;
                    pairs.push(Pair { authors, module, score, likeness });
                }
            }
            keep_closest(&mut pairs);
            pairs
        };
        (0..self.documents.len()).into_par_iter().flat_map_iter(row).collect()
    }

    /// A long and rare function of `document`, for each document that has one too.
    fn copied_functions(&self, document: &'a Document) -> BTreeMap<usize, &'a Function> {
        let mut copied = BTreeMap::new();
        for function in &document.functions {
            let labels = function.labels();
            if labels.len() < LONG {
                continue;
            }
            let least_weight = COPIED_FUNCTION * self.weight(&labels);
            for (other, shared) in self.shared(&labels).into_iter().enumerate() {
                let is_long_and_rare = shared.labels >= LONG && shared.rare_labels >= RARE_LABELS;
                if is_long_and_rare && shared.weight >= least_weight {
                    copied.entry(other).or_insert(function);
                }
            }
        }
        copied
    }

    /// With each document. Until the versions are counted, it knows only the number of labels.
    fn shared(&self, labels: &BTreeSet<u64>) -> Vec<Shared> {
        let mut shared = vec![Shared::default(); self.documents.len()];
        let most_holders = (self.versions / 2).clamp(2, 3).max(self.versions / RARITY);
        for label in labels {
            let count = self.counts.get(label).copied().unwrap_or(1);
            let weight = self.weight_at(count);
            let is_rare = count <= most_holders;
            for &holder in &self.holders[label] {
                let shared = &mut shared[holder];
                shared.labels += 1;
                shared.rare_labels += usize::from(is_rare);
                shared.weight += weight;
            }
        }
        shared
    }

    fn weight(&self, labels: &BTreeSet<u64>) -> f64 {
        labels.iter().map(|label| self.weight_at(self.counts[label])).sum()
    }

    /// Of a label that `count` versions have.
    fn weight_at(&self, count: usize) -> f64 {
        ((self.versions + 1) as f64 / count as f64).ln().powf(STEEPNESS)
    }
}

impl Document {
    fn labels(&self) -> BTreeSet<u64> {
        self.functions.iter().flat_map(Function::labels).collect()
    }
}
