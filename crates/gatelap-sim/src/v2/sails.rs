//! The turning sails of a windmill.

use std::f64::consts::FRAC_PI_2;

use gatelap_lab::Prop;
use glam::{DVec2, DVec3};

/// Radians a second, anticlockwise for someone who looks the way that the prop faces.
const TURN_RATE: f64 = 0.5;
/// A body touches a sail between these metres clockwise of its spar, with the body's own size.
const BEHIND_SPAR: f64 = -0.5;
const BEYOND_CLOTH: f64 = 2.0;

/// How far the sails have turned after that many seconds, in radians. At zero one points straight up.
pub fn sails_angle(seconds: f64) -> f64 {
    TURN_RATE * seconds
}

/// Whether a step between those two points goes through one of the four sails.
pub(super) fn hit(sails: &Prop, from: DVec3, to: DVec3, seconds: f64) -> bool {
    let after = sails.local(to);
    if (sails.local(from).z < 0.0) == (after.z < 0.0) {
        return false;
    }
    let angle = sails_angle(seconds);
    let within_quarter = angle - FRAC_PI_2 * (angle / FRAC_PI_2).floor();
    let mut spar = turned(within_quarter).perp();
    let place = DVec2::new(after.x, after.y);
    (0..4).any(|_| {
        spar = spar.perp();
        (0.0..sails.size.x / 2.0).contains(&place.dot(spar))
            && (BEHIND_SPAR..BEYOND_CLOTH).contains(&place.perp_dot(spar))
    })
}

/// The cosine and the sine of an angle of up to a quarter turn, by their series, to within 0.005.
fn turned(angle: f64) -> DVec2 {
    let square = angle * angle;
    let cosine = 1.0 - square / 2.0 * (1.0 - square / 12.0 * (1.0 - square / 30.0));
    let sine = angle * (1.0 - square / 6.0 * (1.0 - square / 20.0));
    DVec2::new(cosine, sine)
}
