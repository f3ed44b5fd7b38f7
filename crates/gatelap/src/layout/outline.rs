//! The frame of a gate, as points.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, dvec2};

use crate::{Gate, Shape};

const SIDES_OF_A_ROUND_FRAME: usize = 64;

/// Returns a gate's frame as a closed line, whose last point repeats the first.
///
/// A round frame gets 64 sides that just enclose it. The frame of a line has no height.
pub fn outline(gate: &Gate) -> Vec<DVec3> {
    let half_width = gate.shape().width() / 2.0;
    let half_height = gate.shape().height().unwrap_or(0.0) / 2.0;
    let corners = match gate.shape() {
        Shape::Ring { .. } | Shape::Sphere { .. } => polygon_round_unit_circle(),
        Shape::Rectangle { .. } | Shape::Line { .. } => {
            vec![dvec2(1.0, 1.0), dvec2(-1.0, 1.0), dvec2(-1.0, -1.0), dvec2(1.0, -1.0)]
        }
    };
    let mut points = Vec::with_capacity(corners.len() + 1);
    for corner in corners {
        let across = gate.right() * corner.x * half_width;
        let above = gate.up() * corner.y * half_height;
        points.push(gate.centre() + across + above);
    }
    points.push(points[0]);
    points
}

/// A regular polygon whose sides touch the unit circle, one of them at each end of each axis.
fn polygon_round_unit_circle() -> Vec<DVec2> {
    let sides = SIDES_OF_A_ROUND_FRAME as f64;
    let radius = 1.0 / (PI / sides).cos();
    let corner = |side: usize| DVec2::from_angle(TAU * (side as f64 + 0.5) / sides) * radius;
    (0..SIDES_OF_A_ROUND_FRAME).map(corner).collect()
}
