//! Turns values that wrap around into values that run on, which straight lines can follow.

use std::f64::consts::{PI, TAU};

use glam::{DMat3, DQuat, DVec3, EulerRot};

use super::channel::Reading;

/// A clip that is further than this from where its speed was taking it has been restarted or sought.
const SEEK_SECONDS: f64 = 0.08;
/// A longer wait between samples says nothing about the speed.
const LONGEST_INTERVAL: f64 = 0.25;
/// An angle that is more radians than this from where its speed was taking it has lost that speed.
const MOST_SURPRISE: f64 = 1.0;
/// With a cosine of the pitch below this, yaw and roll turn about nearly the same axis.
const LOCKED_COSINE: f64 = 0.005;

/// `value`, plus the whole number of periods that brings it nearest to `target`.
fn nearest_to(target: f64, value: f64, period: f64) -> f64 {
    value + ((target - value) / period).round() * period
}

/// Follows the position in a clip. A loop at a steady speed becomes one straight line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    latest_seconds: Option<f64>,
    position: f64,
    speed: f64,
    has_just_jumped: bool,
}

impl Playhead {
    /// Takes the position at that time, and the clip's length if it loops.
    pub fn follow(&mut self, seconds: f64, position: f64, loop_length: Option<f64>) -> Reading {
        let interval = self.latest_seconds.map_or(0.0, |latest| seconds - latest);
        if !position.is_finite() {
            return Reading::from(position);
        }
        if interval <= 0.0 || interval > LONGEST_INTERVAL {
            *self = Self {
                latest_seconds: Some(seconds),
                position,
                speed: 1.0,
                has_just_jumped: false,
            };
            return Reading::from(position).jumped(true);
        }

        let expected = self.position + self.speed * interval;
        let position = match loop_length {
            Some(length) if length > 0.0 => nearest_to(expected, position, length),
            _ => position,
        };
        // What looks like two jumps in a row is a sudden change of speed.
        let is_jump = (position - expected).abs() > SEEK_SECONDS && !self.has_just_jumped;
        if !is_jump {
            self.speed = (position - self.position) / interval;
        }
        self.latest_seconds = Some(seconds);
        self.position = position;
        self.has_just_jumped = is_jump;
        Reading::from(position).jumped(is_jump)
    }
}

/// Follows a rotation as three angles that may grow without end: a yaw about Y, then a pitch about
/// X, then a roll about Z. A wheel that steers and spins then changes one angle for each.
#[derive(Clone, Copy, Debug)]
pub struct Angles {
    latest: DVec3,
    /// The change over the latest sample. It lets a wheel turn more than halfway between two.
    change: DVec3,
}

impl Angles {
    /// Begins at that rotation.
    pub fn new(rotation: DQuat) -> Self {
        let mut angles = Self { latest: DVec3::ZERO, change: DVec3::ZERO };
        angles.follow(rotation);
        Self { change: DVec3::ZERO, ..angles }
    }

    /// The rotation that such angles stand for.
    pub fn rotation_of(angles: DVec3) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
    }

    /// The angles about X, Y and Z that were last found.
    pub fn latest(&self) -> DVec3 {
        self.latest
    }

    /// The angles for the next sample's rotation.
    pub fn follow(&mut self, rotation: DQuat) -> DVec3 {
        if !rotation.is_finite() {
            return self.latest;
        }
        let heading_for = self.latest + self.change;
        let mut best = self.latest;
        let mut best_miss = f64::INFINITY;
        for way in self.ways_to(rotation) {
            let mut angles = DVec3::ZERO;
            let mut miss = 0.0;
            for axis in 0..3 {
                // An angle that stands still has stopped, and has not made a whole turn.
                let still = nearest_to(self.latest[axis], way[axis], TAU);
                let has_stopped = (still - self.latest[axis]).abs() < 1e-4;
                let running = nearest_to(heading_for[axis], way[axis], TAU);
                angles[axis] = if has_stopped { still } else { running };
                miss += if has_stopped { 0.0 } else { (running - heading_for[axis]).abs() };
            }
            if miss < best_miss {
                best = angles;
                best_miss = miss;
            }
        }
        for axis in 0..3 {
            // A part that rattles has no speed to go by, and trusting one would set it spinning.
            if (best[axis] - heading_for[axis]).abs() > MOST_SURPRISE {
                best[axis] = nearest_to(self.latest[axis], best[axis], TAU);
            }
        }
        self.change = best - self.latest;
        self.latest = best;
        best
    }

    /// Says that the latest change was a jump, which will not go on.
    pub fn forget_speed(&mut self) {
        self.change = DVec3::ZERO;
    }

    /// Every rotation can be written in two ways.
    fn ways_to(&self, rotation: DQuat) -> [DVec3; 2] {
        let basis = DMat3::from_quat(rotation);
        let cosine = libm::hypot(basis.z_axis.x, basis.z_axis.z);
        let pitch = libm::atan2(-basis.z_axis.y, cosine);
        if cosine < LOCKED_COSINE {
            let roll = self.latest.z;
            let side = rotation * DQuat::from_rotation_z(-roll) * DVec3::X;
            return [DVec3::new(pitch, libm::atan2(-side.z, side.x), roll); 2];
        }
        let yaw = libm::atan2(basis.z_axis.x, basis.z_axis.z);
        let roll = libm::atan2(basis.x_axis.y, basis.y_axis.y);
        [DVec3::new(pitch, yaw, roll), DVec3::new(PI - pitch, yaw + PI, roll + PI)]
    }
}
