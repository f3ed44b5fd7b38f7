//! A gate's motion as its properties hold it, in both dimensions.

use gatelap::{Beat, Hinge, Motion};
use glam::DVec3;

use super::plan::direction;
use crate::space::to_millimetre;

pub const NONE: i32 = 0;
pub const SLIDE: i32 = 1;
pub const SWING: i32 = 2;
pub const ORBIT: i32 = 3;
pub const FREE: i32 = 4;

pub const DEFAULT_PERIOD: f64 = 4.0;
pub const DEFAULT_DEGREES: f64 = 30.0;

/// The axis of a turn that is clockwise on the screen, where y points down.
pub const CLOCKWISE: DVec3 = DVec3::NEG_Y;

const OF_BEAT: [&str; 2] = ["motion_period", "motion_phase"];
const OF_HINGE: [&str; 4] =
    ["motion_pivot", "motion_axis", "motion_clockwise", "motion_keeps_facing"];

/// Lengths are in metres.
pub struct MotionProperties {
    pub kind: i32,
    pub period: f64,
    pub phase: f64,
    pub reach: DVec3,
    pub pivot: DVec3,
    pub axis: DVec3,
    pub degrees: f64,
    pub keeps_facing: bool,
}

impl MotionProperties {
    pub fn motion(&self) -> Option<Motion> {
        let beat = Beat { period: self.period, phase: self.phase };
        let hinge = Hinge {
            pivot: self.pivot.map(to_millimetre),
            axis: direction(self.axis),
            keeps_facing: self.keeps_facing,
        };
        match self.kind {
            SLIDE => Some(Motion::Slide { reach: self.reach.map(to_millimetre), beat }),
            SWING => Some(Motion::Swing { hinge, degrees: self.degrees, beat }),
            ORBIT => Some(Motion::Orbit { hinge, beat }),
            FREE => Some(Motion::Free),
            _ => None,
        }
    }
}

/// The properties that a kind of motion has no use for.
pub fn unused_by(kind: i32) -> Vec<&'static str> {
    let mut unused = Vec::new();
    if !matches!(kind, SLIDE | SWING | ORBIT) {
        unused.extend(OF_BEAT);
    }
    if !matches!(kind, SWING | ORBIT) {
        unused.extend(OF_HINGE);
    }
    if kind != SLIDE {
        unused.push("motion_reach");
    }
    if kind != SWING {
        unused.push("motion_degrees");
    }
    unused
}
