//! A line to follow, with what to do along it. It is in the pilot's view.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The most buttons that a plan has habits for.
pub const MAX_BUTTONS: usize = 8;
/// How many numbers a [`Tuning`] has.
pub const DIALS: usize = 13;

/// What is done with a button along a stretch of the line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Habit {
    /// Nothing.
    #[default]
    Leave,
    /// It is held.
    Hold,
    /// It is held while the racer is slow, which makes the most of a boost that runs out.
    HoldWhenSlow,
    /// It is pressed over and over.
    Tap,
    /// It is pressed at each landing.
    TapOnLanding,
}

/// One point of the line, and the stretch that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knot {
    /// Where the racer should be.
    pub position: DVec3,
    /// What the speed that the bend allows is multiplied by.
    pub pace: f64,
    /// How many gates the racer should have passed.
    pub passed: u32,
    /// One for each of the controls' buttons.
    pub habits: [Habit; MAX_BUTTONS],
    /// How the line is followed here.
    pub tuning: Tuning,
}

/// A jump. Places are counted in knots, with a fraction for the way to the next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leap {
    /// Where it takes off.
    pub from: f64,
    /// The racer goes no further than this until it has landed.
    pub to: f64,
    /// For how many ticks the action is held.
    pub hold: u32,
    /// After how many ticks it is pressed again.
    pub again: Option<u32>,
}

/// A stop, as for a platform that is on its way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    /// The place, in knots.
    pub at: f64,
    /// For how long.
    pub ticks: u32,
}

/// How the line is followed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// How far ahead to aim, in seconds.
    pub look_ahead: f64,
    /// How hard to turn toward that point. At 1 the racer would arrive there on a circle.
    pub gain: f64,
    /// How hard to resist turning faster or slower than that.
    pub damping: f64,
    /// How far to go by where the racer is heading, at 1, and not by its nose, at 0.
    pub slip: f64,
    /// The same as `gain`, for climbing and diving.
    pub pitch_gain: f64,
    /// How many radians to bank for each radian that the aim is to the side.
    pub bank: f64,
    /// How hard the racer can corner, in metres a second each second.
    pub grip: f64,
    /// How hard it can brake, in the same unit.
    pub braking: f64,
    /// The share of its speed to give up for each radian that the aim is to the side.
    pub caution: f64,
    /// The seconds from one tap of a button to the next.
    pub tap_seconds: f64,
    /// The racer is slow below this many metres a second.
    pub slow_speed: f64,
    /// How fast the ground may fall away over a crest, in metres a second each second.
    pub crest: f64,
    /// How quickly to make up for a turn that stays too wide or too tight, in times a second.
    pub persistence: f64,
}

impl Tuning {
    /// Every number, in the order of the fields.
    pub fn dials(&mut self) -> [&mut f64; DIALS] {
        [
            &mut self.look_ahead,
            &mut self.gain,
            &mut self.damping,
            &mut self.slip,
            &mut self.pitch_gain,
            &mut self.bank,
            &mut self.grip,
            &mut self.braking,
            &mut self.caution,
            &mut self.tap_seconds,
            &mut self.slow_speed,
            &mut self.crest,
            &mut self.persistence,
        ]
    }
}

/// A line, and how to follow it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The line. It goes on for a little after the finish.
    pub knots: Vec<Knot>,
    /// The jumps, in order.
    pub leaps: Vec<Leap>,
    /// The stops, in order.
    pub waits: Vec<Wait>,
    /// How many seconds before the end of a countdown to set off.
    pub head_start: f64,
    /// A racer that is this many metres below the line has fallen.
    pub fall_depth: f64,
}
