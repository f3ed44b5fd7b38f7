//! Measures to and from the openings of gates.

use glam::{DVec2, DVec3};

use crate::{Gate, Shape};

/// The furthest that a stated motion takes the gate's centre from where it rests.
pub(super) fn travel(gate: &Gate) -> f64 {
    match gate.plan().motion.and_then(|motion| motion.range()) {
        Some(range) => range.offset.length() + range.radius,
        None => 0.0,
    }
}

/// The nearest place to `point` at which the gate can be passed. A gate with a stated motion
/// stands at rest, and is wider by its travel, so that the answer does not change with time.
pub(super) fn nearest_in(gate: &Gate, point: DVec3) -> DVec3 {
    if let Some(nearest) = gate.nearest_in_volume(point) {
        return nearest;
    }
    let offset = point - gate.centre();
    let spare = travel(gate);
    let flat = DVec2::new(offset.dot(gate.right()), offset.dot(gate.up()));
    let within = match gate.shape() {
        Shape::Sphere { radius } => return gate.centre() + offset.clamp_length_max(radius),
        Shape::Ring { radius } => flat.clamp_length_max(radius + spare),
        Shape::Rectangle { width, height } => {
            let corner = DVec2::new(width, height) / 2.0 + spare;
            flat.max(-corner).min(corner)
        }
        Shape::Line { width } => {
            let end = width / 2.0 + spare;
            flat.with_x(flat.x.max(-end).min(end))
        }
    };
    gate.centre() + gate.right() * within.x + gate.up() * within.y
}

pub(super) fn distance_to(gate: &Gate, point: DVec3) -> f64 {
    nearest_in(gate, point).distance(point)
}

/// Where a racer who is now at `point` is likeliest to have passed the gate.
pub(super) fn place_of_pass(gate: &Gate, point: DVec3) -> DVec3 {
    match gate.shape() {
        Shape::Sphere { radius } if gate.volume().is_none() => {
            gate.centre() - gate.forward() * radius
        }
        _ => nearest_in(gate, point),
    }
}
