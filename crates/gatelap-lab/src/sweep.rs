//! The places that a moving gate passes through.

use gatelap::{Gate, Motion};

/// No part of a gate moves further than this many metres from one pose to the next.
pub const SPACING: f64 = 0.25;
/// A motion that would need more poses than this has them further apart.
pub const MOST_POSES: usize = 2048;

/// A moving gate at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pose {
    /// The first race time at which it stands so, in seconds.
    pub seconds: f64,
    /// The gate as it then stands.
    pub gate: Gate,
}

/// The poses of one whole cycle, in order, [`SPACING`] apart. The ends of a slide or a swing are
/// among them. There are none for a gate that stands still, or that the game moves.
pub fn poses(gate: &Gate) -> Vec<Pose> {
    let needed = (farthest_in_a_cycle(gate) / SPACING).ceil() as usize;
    poses_counted(gate, needed.clamp(1, MOST_POSES))
}

/// As [`poses`], with `count` of them, rounded up to a multiple of four.
pub fn poses_counted(gate: &Gate, count: usize) -> Vec<Pose> {
    let Some(beat) = gate.plan().motion.and_then(|motion| motion.beat()) else {
        return Vec::new();
    };
    // A slide and a swing turn back after one quarter of the cycle, and after three.
    let count = count.next_multiple_of(4);
    let mut poses = Vec::with_capacity(count);
    for index in 0..count {
        let cycles = (index as f64 / count as f64 - beat.phase).rem_euclid(1.0);
        let seconds = cycles * beat.period;
        poses.push(Pose { seconds, gate: gate.at_time(seconds) });
    }
    poses
}

/// How far any part of the gate would go in a cycle if it kept up its top speed.
fn farthest_in_a_cycle(gate: &Gate) -> f64 {
    let half_diagonal = gate.shape().width().hypot(gate.shape().height().unwrap_or(0.0)) / 2.0;
    let metres_per_radian = match gate.plan().motion {
        Some(Motion::Slide { reach, .. }) => reach.length(),
        Some(Motion::Swing { hinge, degrees, .. }) => {
            (hinge.pivot.length() + half_diagonal) * degrees.abs().to_radians()
        }
        Some(Motion::Orbit { hinge, .. }) => hinge.pivot.length() + half_diagonal,
        _ => 0.0,
    };
    metres_per_radian * std::f64::consts::TAU
}
