//! Fits the weights of `order.rs` on seeded random positions of 6 rows by 7, and prints them:
//!
//! ```text
//! cargo test --release -p zapgames-games fit_the_weights -- --ignored --nocapture
//! ```
//!
//! Random walks down search trees measure what each move costs to search, and whether it reaches
//! the target. Gradient descent then minimises the waste of picking the first move by a softmax.

use std::array::from_fn;
use std::sync::atomic::AtomicU64;

use super::children::{Children, Node, indices};
use super::expand::Context;
use super::history::History;
use super::order::{FEATURES, ROLES, role};
use super::search::Worker;
use super::{Memory, Position, context, expanders};
use crate::connect_four::Game;
use crate::random::Random;

const SAMPLES: usize = 180_000;
const MAX_NODES: u64 = 300_000;
const TARGETS: [i32; 14] = [0, 1, 0, 1, 0, 1, -1, 2, -2, 3, -3, 4, -6, 7];

/// The moves of a position in which at least one reaches the target.
struct Sample {
    role: usize,
    importance: f64,
    /// Each move's features, and the logarithm of how much longer the search is if it goes first.
    moves: Vec<([f64; FEATURES], f64)>,
}

struct Trial {
    index: usize,
    target: i32,
    succeeds: bool,
    nodes: u64,
}

fn classic_context(memory: &mut Memory) -> Context<'_, u64> {
    let position = Position::from(&Game::new(6, 7).unwrap());
    context(&position, memory, expanders().next().unwrap().classic)
}

fn random_node(context: &Context<u64>, random: &mut Random) -> Option<Node<u64>> {
    let masks = &context.shape.masks;
    let mut node = Node { mover: 0, occupied: 0, dangers: 0, moves: masks.bottom, latest: 0 };
    for _ in 0..9 + random.below(15) {
        let moves = context.shape.column.iter().map(|column| column & node.moves);
        let moves: Vec<u64> = moves.filter(|&cell| cell != 0).collect();
        let cell = moves[random.below(moves.len())];
        let mine = node.mover | cell;
        let occupied = node.occupied | cell;
        let dangers = masks.threats(mine, occupied);
        let moves = masks.safe_moves(occupied, dangers);
        if moves == 0 {
            return None;
        }
        node = Node { mover: mine ^ occupied, occupied, dangers, moves, latest: cell };
    }
    Some(node)
}

/// Searches one move from an empty table.
fn trial(
    memory: &mut Memory,
    node: &Node<u64>,
    children: &Children<u64>,
    index: usize,
    target: i32,
) -> Option<Trial> {
    memory.clear();
    let same_mover = children.has_same_mover(index);
    let target = if same_mover { target } else { 1 - target };
    let context = classic_context(memory);
    let nodes = AtomicU64::new(1);
    let mut history = History::new();
    let worker =
        Worker::new(&context, &mut history, None, &|searched| searched > MAX_NODES, &nodes);
    let bound = worker.probe(&children.node(node, index), target, &mut [Children::BLANK; 42])?;
    let succeeds = (bound.score >= target) == same_mover;
    Some(Trial { index, target, succeeds, nodes: nodes.into_inner() })
}

fn sample(
    context: &Context<u64>,
    node: &Node<u64>,
    target: i32,
    trials: &[Trial],
    least: u64,
) -> Sample {
    // To read one feature's value, rank the moves with its weight at 1 and all others at 0.
    let features: [_; FEATURES] = from_fn(|feature| {
        let weights = &from_fn(|other| [i32::from(other == feature); ROLES]);
        let mut children = Children::BLANK;
        (context.expand)(
            &Context { weights, ..*context },
            &History::new(),
            node,
            target,
            &mut children,
        );
        children.rank
    });
    let least = least as f64;
    let moves = trials.iter().map(|trial| {
        let nodes = trial.nodes as f64 + if trial.succeeds { 0.0 } else { 1.5 * least };
        (features.map(|ranks| ranks[trial.index].into()), (nodes / least).ln())
    });
    let role = role(context.shape.cells - node.occupied.count_ones() as i32, target);
    Sample { role, importance: (least + 1.0).log2().powi(2), moves: moves.collect() }
}

/// Walks down one search tree, for as long as there is anything to measure.
fn walk(
    context: &Context<u64>,
    memory: &mut Memory,
    random: &mut Random,
    samples: &mut Vec<Sample>,
) -> Option<()> {
    let mut node = random_node(context, random)?;
    let mut target = TARGETS[random.below(TARGETS.len())];
    let mut children = Children::BLANK;
    while (context.expand)(context, &History::new(), &node, target, &mut children) < target {
        let trials =
            indices(children.open).map(|index| trial(memory, &node, &children, index, target));
        let trials: Vec<Trial> = trials.collect::<Option<_>>()?;
        let cheapest = trials.iter().filter(|trial| trial.succeeds).min_by_key(|trial| trial.nodes);
        if let Some(cheapest) = cheapest.filter(|_| trials.len() > 1) {
            samples.push(sample(context, &node, target, &trials, cheapest.nodes));
        }
        // If every move fails, follow a costly one: that is where the search spends its time.
        let costly = trials.iter().max_by_key(|trial| random.below(trial.nodes as usize));
        let next = cheapest.or(costly)?;
        node = children.node(&node, next.index);
        target = next.target;
    }
    Some(())
}

/// The gradient of the mean waste, with a little pull towards zero.
fn gradient(samples: &[&Sample], weights: &[f64; FEATURES]) -> [f64; FEATURES] {
    let total: f64 = samples.iter().map(|sample| sample.importance).sum();
    let mut gradient = weights.map(|weight| weight * 6e-5);
    for Sample { importance, moves, .. } in samples {
        let odds =
            |features: &[f64]| features.iter().zip(weights).map(|(x, w)| x * w).sum::<f64>().exp();
        let odds: Vec<f64> = moves.iter().map(|(features, _)| odds(features)).collect();
        let chances = odds.iter().map(|one| one / odds.iter().sum::<f64>()).zip(moves);
        let mean: f64 = chances.clone().map(|(chance, (_, waste))| chance * waste).sum();
        for (chance, (features, waste)) in chances {
            for (slope, feature) in gradient.iter_mut().zip(features) {
                *slope += importance / total * chance * (waste - mean) * feature;
            }
        }
    }
    gradient
}

/// Resilient propagation: each weight's step grows while its slope keeps its sign.
fn fit(samples: &[&Sample]) -> [i32; FEATURES] {
    let mut weights = [0.0; FEATURES];
    let mut steps = [0.01_f64; FEATURES];
    for _ in 0..600 {
        for (index, slope) in gradient(samples, &weights).into_iter().enumerate() {
            steps[index] *= if slope * steps[index] < 0.0 { 1.2 } else { -0.5 };
            steps[index] = steps[index].abs().clamp(1e-4, 0.1).copysign(steps[index]);
            weights[index] += steps[index];
        }
    }
    weights.map(|weight| (weight * 32.0).round() as i32)
}

#[test]
#[ignore = "a tool that takes a quarter of an hour"]
fn fit_the_weights() {
    let mut empty = Memory::new(1 << 20).unwrap();
    let mut scratch = Memory::new(1 << 20).unwrap();
    let context = classic_context(&mut empty);
    let mut random = Random::new(1);
    let mut samples = Vec::new();
    while samples.len() < SAMPLES {
        walk(&context, &mut scratch, &mut random, &mut samples);
    }
    let weights: [_; ROLES] = from_fn(|role| {
        let samples: Vec<_> = samples.iter().filter(|sample| sample.role == role).collect();
        assert!(samples.len() > 50 * FEATURES, "too few samples to fit role {role}");
        fit(&samples)
    });
    for feature in 0..FEATURES {
        println!("    {:4?},", weights.map(|of_role| of_role[feature]));
    }
}
