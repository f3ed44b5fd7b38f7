//! Works the stick so that a vehicle goes a given way.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::handling::{Handling, Intent, Steering};
use crate::motion::Motion;

/// The throttle for a turn that is too tight for full speed.
const TIGHT_THROTTLE: f64 = 0.4;
/// Below this share of the cruising speed, no turn is too tight.
const SLOW_SHARE: f64 = 0.45;
/// A target further away than this many turn radii can always be reached at full speed.
const NEAR_RADII: f64 = 3.0;

/// With the stick as a wheel, the throttle when the target is straight to one side.
const SIDEWAYS_THROTTLE: f64 = 0.45;
/// What is added to that when the target is straight ahead, before the throttle is clamped.
const AHEAD_THROTTLE: f64 = 1.2;

/// How far the stick is pushed to the right, and how far back, to get away from an obstacle.
const ESCAPE_ASIDE: f64 = 0.7;
const ESCAPE_BACK_BY_AIM: f64 = -0.3;
const ESCAPE_BACK_BY_STICK: f64 = -1.0;

/// What sends a vehicle along `way` as fast as it can take the turn.
#[inline]
pub fn head(handling: &Handling, motion: &Motion, way: DVec3) -> Intent {
    let aim = match handling.steering {
        Steering::Aim => way.normalize_or(motion.heading),
        Steering::Stick { .. } => motion.heading,
    };
    Intent::new(stick(handling, motion, way, way), aim)
}

/// The stick for a target at the end of `way`, which the pilot believes to lie in `direction`.
#[inline]
pub(crate) fn stick(handling: &Handling, motion: &Motion, way: DVec3, direction: DVec3) -> DVec2 {
    match handling.steering {
        Steering::Aim if is_too_tight(handling, motion, way) => DVec2::Y * TIGHT_THROTTLE,
        Steering::Aim => DVec2::Y,
        Steering::Stick { gain, damping } => {
            let ahead = motion.heading.xz();
            let direction = direction.xz().normalize_or_zero();
            let along = ahead.dot(direction);
            let aside = ahead.perp_dot(direction);
            let wheel =
                if along > 0.0 { gain * aside - damping * motion.turn } else { aside.signum() };
            DVec2::new(wheel, (SIDEWAYS_THROTTLE + AHEAD_THROTTLE * along).clamp(0.0, 1.0))
        }
    }
}

/// Whether the end of `way` lies inside the tightest turn at full speed.
#[inline]
fn is_too_tight(handling: &Handling, motion: &Motion, way: DVec3) -> bool {
    let near = NEAR_RADII * handling.turn_radius;
    if way.length_squared() >= near * near {
        return false;
    }
    if motion.velocity.length() <= SLOW_SHARE * handling.cruise {
        return false;
    }
    let along = way.dot(motion.heading);
    if along < 0.0 {
        return true;
    }
    // A point is inside the circle if 2 * radius * aside > distance^2. The last term spares a metre.
    let aside = (way - motion.heading * along).length();
    aside * near > NEAR_RADII / 2.0 * way.length_squared() + near
}

/// What backs a vehicle away from whatever it is stuck against.
#[inline]
pub(crate) fn escape(handling: &Handling, aim: DVec3) -> Intent {
    let back = match handling.steering {
        Steering::Aim => ESCAPE_BACK_BY_AIM,
        Steering::Stick { .. } => ESCAPE_BACK_BY_STICK,
    };
    Intent { is_stuck: true, ..Intent::new(DVec2::new(ESCAPE_ASIDE, back), aim) }
}
