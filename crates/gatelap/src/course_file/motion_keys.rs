//! Turns a gate's motion into the values of its keys, and back.

use glam::DVec3;
use serde::Deserialize;

use super::gate_keys::GateKeys;
use super::values::Point;
use crate::{Beat, CourseError, Gate, Hinge, Motion, Shape};

const USUAL_PERIOD: f64 = 4.0;
const USUAL_DEGREES: f64 = 30.0;

/// Metres to the racer's right, or three numbers: x, y and z.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected metres to the side, or three numbers, [x, y, z]")]
pub(super) enum Reach {
    Sideways(f64),
    Offset(Point),
}

/// A motion, key by key. A key that this kind of motion does not have holds nothing.
#[derive(Default)]
pub(super) struct MotionValues {
    pub kind: Option<&'static str>,
    pub period: Option<f64>,
    pub phase: Option<f64>,
    pub reach: Option<DVec3>,
    pub pivot: Option<DVec3>,
    pub axis: Option<DVec3>,
    pub degrees: Option<f64>,
    pub keeps_facing: Option<bool>,
}

impl MotionValues {
    pub fn of(motion: Option<Motion>) -> Self {
        match motion {
            None => Self::default(),
            Some(Motion::Free) => Self { kind: Some("free"), ..Self::default() },
            Some(Motion::Slide { reach, beat }) => {
                Self { reach: Some(reach), ..Self::stated("slide", beat) }
            }
            Some(Motion::Swing { hinge, degrees, beat }) => {
                Self { degrees: Some(degrees), ..Self::stated("swing", beat).round(hinge) }
            }
            Some(Motion::Orbit { hinge, beat }) => Self::stated("orbit", beat).round(hinge),
        }
    }

    fn stated(kind: &'static str, beat: Beat) -> Self {
        let Beat { period, phase } = beat;
        Self { kind: Some(kind), period: Some(period), phase: Some(phase), ..Self::default() }
    }

    fn round(self, hinge: Hinge) -> Self {
        let Hinge { pivot, axis, keeps_facing } = hinge;
        Self { pivot: Some(pivot), axis: Some(axis), keeps_facing: Some(keeps_facing), ..self }
    }
}

/// The motion of that kind that `gate` has if the file gives no other key for it.
pub(super) fn usual(kind: &str, gate: &Gate) -> Result<Option<Motion>, CourseError> {
    let beat = Beat { period: USUAL_PERIOD, phase: 0.0 };
    let width = gate.shape().width();
    // A frame hangs from above. A line and a sphere, which a flat game uses too, turn like a door.
    let hinge = |to_the_left: f64, keeps_facing: bool| match gate.shape() {
        Shape::Line { .. } | Shape::Sphere { .. } => {
            Hinge { pivot: sideways(gate, -to_the_left), axis: DVec3::Y, keeps_facing }
        }
        frame => {
            let pivot = to_millimetres(gate.up() * frame.height().unwrap_or(width));
            Hinge { pivot, axis: gate.forward(), keeps_facing }
        }
    };
    Ok(Some(match kind.to_lowercase().as_str() {
        "none" => return Ok(None),
        "free" => Motion::Free,
        "slide" => Motion::Slide { reach: sideways(gate, width / 2.0), beat },
        "swing" => Motion::Swing { hinge: hinge(width / 2.0, false), degrees: USUAL_DEGREES, beat },
        "orbit" => Motion::Orbit { hinge: hinge(width, true), beat },
        _ => {
            let cause = format!("motion is {kind:?}; use slide, swing, orbit, free or none");
            return Err(CourseError::at("motion", cause));
        }
    }))
}

/// The offset that is so many metres to the right of a racer who crosses the gate.
pub(super) fn sideways(gate: &Gate, metres: f64) -> DVec3 {
    to_millimetres(gate.right() * metres)
}

/// An engine's nodes hold millimetres, so a course keeps its fingerprint on the way through them.
fn to_millimetres(offset: DVec3) -> DVec3 {
    (offset * 1000.0).round() / 1000.0 + DVec3::ZERO
}

/// The motion that `keys` give to `gate`, which is at rest.
pub(super) fn read(keys: &GateKeys, gate: &Gate) -> Result<Option<Motion>, CourseError> {
    let usual = usual(keys.motion.as_deref().unwrap_or("none"), gate)?;
    refuse_stray_keys(keys, &MotionValues::of(usual))?;

    let read_beat = |usual: Beat| Beat {
        period: keys.period.unwrap_or(usual.period),
        phase: keys.phase.unwrap_or(usual.phase),
    };
    let read_hinge = |usual: Hinge| Hinge {
        pivot: keys.pivot.map_or(usual.pivot, DVec3::from),
        axis: keys.axis.map_or(usual.axis, DVec3::from),
        keeps_facing: keys.keeps_facing.unwrap_or(usual.keeps_facing),
    };
    Ok(usual.map(|motion| match motion {
        Motion::Free => Motion::Free,
        Motion::Slide { reach, beat } => {
            let reach = match keys.reach {
                None => reach,
                Some(Reach::Sideways(metres)) => sideways(gate, metres),
                Some(Reach::Offset(offset)) => offset.into(),
            };
            Motion::Slide { reach, beat: read_beat(beat) }
        }
        Motion::Swing { hinge, degrees, beat } => Motion::Swing {
            hinge: read_hinge(hinge),
            degrees: keys.degrees.unwrap_or(degrees),
            beat: read_beat(beat),
        },
        Motion::Orbit { hinge, beat } => {
            Motion::Orbit { hinge: read_hinge(hinge), beat: read_beat(beat) }
        }
    }))
}

/// A key that has no effect is most likely a mistake.
fn refuse_stray_keys(keys: &GateKeys, motion: &MotionValues) -> Result<(), CourseError> {
    let stated = "slide, swing or orbit";
    let hinged = "swing or orbit";
    let strays = [
        ("period", keys.period.is_some() && motion.period.is_none(), stated),
        ("phase", keys.phase.is_some() && motion.phase.is_none(), stated),
        ("reach", keys.reach.is_some() && motion.reach.is_none(), "slide"),
        ("pivot", keys.pivot.is_some() && motion.pivot.is_none(), hinged),
        ("axis", keys.axis.is_some() && motion.axis.is_none(), hinged),
        ("degrees", keys.degrees.is_some() && motion.degrees.is_none(), "swing"),
        ("keeps_facing", keys.keeps_facing.is_some() && motion.keeps_facing.is_none(), hinged),
    ];
    for (key, is_stray, kinds) in strays {
        if is_stray {
            let kind = motion.kind.unwrap_or("none");
            let cause = format!("{key} needs a motion of {kinds}, and this gate's is {kind}");
            return Err(CourseError::at(key, cause));
        }
    }
    Ok(())
}
