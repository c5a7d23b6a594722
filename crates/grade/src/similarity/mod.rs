//! Finding modules that are alike.
//!
//! A fingerprint is the hash of a run of tokens within one function, so the order of functions
//! does not matter. Two modules score the share of the smaller one's fingerprints that both have.

mod tokens;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::course::Module;
use super::find::Submission;

const RUN: usize = 14;
const THRESHOLD: f64 = 0.7;
/// The share of the larger module's fingerprints, with the skeleton's still among them.
const NEAR_COPY: f64 = 0.85;
/// Less than this in common, about ten lines, may be chance.
const MIN_SHARED: usize = 60;

/// Two submissions that a teacher should look at.
pub struct Pair {
    /// Their places in the class.
    pub submissions: [usize; 2],
    pub module: &'static str,
    pub score: f64,
}

/// A line of a function, and whether the other side has it too.
pub struct Line {
    pub number: usize,
    pub text: String,
    pub is_shared: bool,
}

struct Function {
    lines: RangeInclusive<usize>,
    /// Each with the lines that its tokens stand on.
    fingerprints: Vec<(u64, RangeInclusive<usize>)>,
}

struct Document {
    submission: usize,
    text: String,
    functions: Vec<Function>,
}

/// The whole class's versions of one module.
pub struct Comparison {
    module: &'static str,
    documents: Vec<Document>,
}

impl Comparison {
    pub fn new(class: &[Submission], module: &'static Module) -> Self {
        let read = |(submission, handed_in): (usize, &Submission)| {
            let sources = handed_in.sources.as_ref().ok()?;
            let text = sources
                .text(&sources.path_of(module.source))?
                .replace("\r\n", "\n")
                .replace('\r', "\n");
            let functions = tokens::bodies(&text).iter().map(Function::new).collect();
            Some(Document { submission, text, functions })
        };
        let mut documents: Vec<_> = class.iter().enumerate().filter_map(read).collect();
        let given = given_to_all(&documents);
        for function in documents.iter_mut().flat_map(|document| &mut document.functions) {
            function.fingerprints.retain(|(hash, _)| !given.contains(hash));
        }
        Self { module: module.source, documents }
    }

    pub fn pairs(&self) -> Vec<Pair> {
        let hashes: Vec<_> = self.documents.iter().map(Document::hashes).collect();
        let compare = |first: usize, second: usize| {
            let shared = hashes[first].intersection(&hashes[second]).count();
            let score = shared as f64 / hashes[first].len().min(hashes[second].len()) as f64;
            (shared >= MIN_SHARED && score >= THRESHOLD).then(|| Pair {
                submissions: [first, second].map(|index| self.documents[index].submission),
                module: self.module,
                score: (100.0 * score).round() / 100.0,
            })
        };
        let count = hashes.len();
        let row = |first| (first + 1..count).filter_map(move |second| compare(first, second));
        (0..count).into_par_iter().flat_map_iter(row).collect()
    }

    /// Each function of the first module beside the one of the second that is most like it.
    /// Gives nothing for a pair of another module.
    pub fn matching_parts(&self, pair: &Pair) -> Vec<[Vec<Line>; 2]> {
        let find = |wanted| self.documents.iter().find(|document| document.submission == wanted);
        let [Some(left), Some(right)] = pair.submissions.map(find) else { return Vec::new() };
        let part = |function: &Function| {
            let hashes = function.hashes();
            let shared = |other: &&Function| other.hashes().intersection(&hashes).count();
            let other = right.functions.iter().max_by_key(shared)?;
            let is_alike = shared(&other) > 0 && 3 * shared(&other) >= hashes.len();
            is_alike.then(|| [left.lines(function, &other.hashes()), right.lines(other, &hashes)])
        };
        left.functions.iter().filter(|_| pair.module == self.module).filter_map(part).collect()
    }
}

impl Function {
    fn new(body: &tokens::Body) -> Self {
        let fingerprints = body.tokens.windows(RUN).map(|run| {
            let mut hasher = DefaultHasher::new();
            run.iter().for_each(|token| token.text.hash(&mut hasher));
            (hasher.finish(), run[0].line..=run[RUN - 1].line)
        });
        Self { lines: body.lines.clone(), fingerprints: fingerprints.collect() }
    }

    fn hashes(&self) -> BTreeSet<u64> {
        self.fingerprints.iter().map(|(hash, _)| *hash).collect()
    }
}

impl Document {
    fn hashes(&self) -> BTreeSet<u64> {
        self.functions.iter().flat_map(Function::hashes).collect()
    }

    fn lines(&self, function: &Function, others: &BTreeSet<u64>) -> Vec<Line> {
        let shared = function.fingerprints.iter().filter(|(hash, _)| others.contains(hash));
        let shared: HashSet<_> = shared.flat_map(|(_, lines)| lines.clone()).collect();
        let lines =
            self.text.lines().enumerate().filter(|(index, _)| function.lines.contains(index));
        lines
            .map(|(index, text)| Line {
                number: index + 1,
                text: text.into(),
                is_shared: shared.contains(&index),
            })
            .collect()
    }
}

/// What came from the skeleton or the lecture: the fingerprints that all of at least three
/// different modules have, or at least five and more than half of them. Near copies count once,
/// so that a large ring of them cannot pass for a skeleton.
fn given_to_all(documents: &[Document]) -> HashSet<u64> {
    let mut different: Vec<BTreeSet<u64>> = Vec::new();
    for hashes in documents.iter().map(Document::hashes).filter(|hashes| !hashes.is_empty()) {
        let is_near_copy = |other: &BTreeSet<u64>| {
            let shared = hashes.intersection(other).count();
            shared as f64 >= NEAR_COPY * hashes.len().max(other.len()) as f64
        };
        if !different.iter().any(is_near_copy) {
            different.push(hashes);
        }
    }
    let mut counts = HashMap::new();
    for &hash in different.iter().flatten() {
        *counts.entry(hash).or_insert(0) += 1;
    }
    let total = different.len();
    let is_given = |count| count == total && count >= 3 || 2 * count > total && count >= 5;
    counts.into_iter().filter(|&(_, count)| is_given(count)).map(|(hash, _)| hash).collect()
}
