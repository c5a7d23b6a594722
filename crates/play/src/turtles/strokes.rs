//! The lines that are only partly drawn.

use zapgames_games::turtle::{Group, Order, Stroke, Turtle};

/// The strokes that are being drawn just now, each with its turtle's heading.
pub fn strokes_under_way(group: &Group) -> Vec<(Stroke, f64)> {
    let Some((first, command)) = group.next_step() else { return Vec::new() };
    let count = if group.order() == Order::InTurn { 1 } else { usize::MAX };
    let next_stroke = |turtle: &Turtle| {
        let mut turtle = turtle.clone();
        let stroke = turtle.draw(&group.commands()[command..=command]).next()?;
        Some((stroke, turtle.heading()))
    };
    group.turtles()[first..].iter().take(count).filter_map(next_stroke).collect()
}
