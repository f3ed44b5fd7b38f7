//! How a racer gets about: its gait, its speed, and the room that it needs.

use glam::DVec3;

use super::attempts::speed_at;
use super::take::{Arrival, Sample, Take};

/// A racer that stands on the ground in fewer than this share of its samples flies. In 2D it is
/// seen from above.
const GROUNDED_SHARE: f64 = 0.2;
/// A flight is a jump if it rises by this share of the racer's length, and by this share of the
/// distance that it covers meanwhile. A car that leaves a ramp rises less steeply.
const LEAST_JUMP: f64 = 0.25;
const JUMP_STEEPNESS: f64 = 0.3;
/// A racer that is slower than this many of its lengths a second is standing.
const STANDING: f64 = 0.1;
/// With no road to go by, another player's line may be this many racer lengths to one side, or as
/// far as the racer goes in this many seconds.
const LENGTHS_ASIDE: f64 = 3.0;
const SECONDS_ASIDE: f64 = 0.35;
/// A long vehicle has a narrow road, so its room is also at most this many times its width.
const WIDTHS_ASIDE: f64 = 6.0;
/// Another player may jump this many times as high as the author did.
const HIGHER_JUMP: f64 = 2.0;
/// In a side view that may be this many racer lengths, even if the author never jumped.
const LENGTHS_IN_SIDE_VIEW: f64 = 5.0;

/// How a racer gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// It keeps to the ground, or is seen from above.
    Drives,
    /// It runs and jumps, or is seen from the side.
    Jumps,
    /// It keeps off the ground, in 3D.
    Flies,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Manner {
    pub gait: Gait,
    pub is_flat: bool,
    /// Against gravity.
    pub up: DVec3,
    /// The racer's greatest extent.
    pub length: f64,
    /// Its lesser extent on the level.
    pub width: f64,
    pub height: f64,
    /// How far its middle is above its position.
    pub middle: f64,
    /// The median speed while it moves.
    pub cruising_speed: f64,
    pub top_speed: f64,
    /// The height of its highest jump.
    pub jump: f64,
}

impl Manner {
    /// There is none if the racer never moves.
    pub fn of(take: &Take, samples: &[Sample]) -> Option<Self> {
        let length = take.racer_length();
        let mut speeds = Vec::new();
        let mut grounded = 0;
        for index in 1..samples.len() {
            let speed = speed_at(samples, index);
            if samples[index].arrival == Arrival::Moved && speed > STANDING * length {
                speeds.push(speed);
                grounded += usize::from(samples[index].is_grounded);
            }
        }
        speeds.sort_by(f64::total_cmp);
        let top_speed = *speeds.last()?;

        let has_weight = grounded as f64 > GROUNDED_SHARE * speeds.len() as f64;
        let is_side_view = take.is_flat && has_weight;
        let up = if is_side_view { DVec3::NEG_Z } else { DVec3::Y };
        let jump = if has_weight { highest_jump(samples, up) } else { 0.0 };
        let gait = if is_side_view || jump > LEAST_JUMP * length {
            Gait::Jumps
        } else if has_weight || take.is_flat {
            Gait::Drives
        } else {
            Gait::Flies
        };
        let width = take.size.x.min(take.size.z);
        let has_middle = take.middle.abs() <= length && (is_side_view || !take.is_flat);
        Some(Self {
            gait,
            is_flat: take.is_flat,
            up,
            length,
            width: if width > 0.0 { width.min(length) } else { length },
            height: if take.size.y > 0.0 { take.size.y.min(length) } else { length },
            middle: if has_middle { take.middle } else { 0.0 },
            cruising_speed: speeds[speeds.len() / 2],
            top_speed,
            jump,
        })
    }

    pub fn is_side_view(&self) -> bool {
        self.is_flat && self.gait == Gait::Jumps
    }

    /// The part of a move that is neither up nor down.
    pub fn level(&self, offset: DVec3) -> DVec3 {
        offset.reject_from_normalized(self.up)
    }

    /// How far to one side another player's line may be, where the road does not say. In a side
    /// view, the sides of a gate are its top and its bottom.
    pub fn room_aside(&self) -> f64 {
        let mut room = LENGTHS_ASIDE * self.length;
        if self.gait == Gait::Drives {
            room = room.min(WIDTHS_ASIDE * self.width).max(self.length);
        }
        room = room.max(SECONDS_ASIDE * self.cruising_speed);
        if self.is_side_view() {
            room = room.max(self.room_to_jump()).max(LENGTHS_IN_SIDE_VIEW * self.length);
        }
        room
    }

    /// How far above or below.
    pub fn room_above(&self) -> f64 {
        match self.gait {
            Gait::Flies => self.room_aside(),
            Gait::Jumps => self.room_to_jump().max(LENGTHS_ASIDE * self.length),
            Gait::Drives => (LENGTHS_ASIDE * self.height).max(self.room_aside() * 0.6),
        }
    }

    fn room_to_jump(&self) -> f64 {
        HIGHER_JUMP * self.jump + self.length
    }
}

fn highest_jump(samples: &[Sample], up: DVec3) -> f64 {
    let mut highest = 0.0;
    let mut take_off = None;
    for sample in samples {
        if sample.is_grounded {
            take_off = Some(sample.position);
        } else if sample.arrival != Arrival::Moved {
            take_off = None;
        }
        let Some(take_off) = take_off else { continue };
        let flight = sample.position - take_off;
        let rise = flight.dot(up);
        if rise > highest && rise > JUMP_STEEPNESS * flight.reject_from_normalized(up).length() {
            highest = rise;
        }
    }
    highest
}
