//! Works out when a pilot will get to a moving gate.

use gatelap::{Displacement, Motion};
use glam::DVec3;

use crate::handling::Handling;

/// The span of time in which the meeting must fall is searched in this many steps.
const STEPS: usize = 12;
/// A vehicle is taken to keep its speed for about this many seconds, and then to cruise.
const SETTLING_SECONDS: f64 = 2.0;
/// One that is at rest is taken to be setting off, at this share of its cruising speed.
const LEAST_SHARE: f64 = 0.3;
/// A meeting place is worked out again once it is this old.
const FRESH_SECONDS: f64 = 0.075;

/// A pilot on its way to a gate.
pub(super) struct Approach {
    /// From the pilot to its mark, with the gate at rest.
    pub to_mark: DVec3,
    /// How many metres longer the route is than the straight line.
    pub detour: f64,
    pub speed: f64,
    /// The race time.
    pub now: f64,
}

/// Remembers the latest meeting place, which takes longer to work out than a vehicle's step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forecast(Option<Meeting>);

#[derive(Clone, Copy, Debug)]
struct Meeting {
    gate: usize,
    /// The race time at which it was worked out.
    planned_at: f64,
    place: Displacement,
}

impl Forecast {
    pub fn meet(
        &mut self,
        gate: usize,
        motion: &Motion,
        approach: &Approach,
        handling: &Handling,
    ) -> Displacement {
        if let Some(latest) = self.0
            && latest.gate == gate
            && (approach.now - latest.planned_at).abs() < FRESH_SECONDS
        {
            return latest.place;
        }
        let place = meet(motion, approach, handling);
        self.0 = Some(Meeting { gate, planned_at: approach.now, place });
        place
    }
}

/// Where the gate will be at the first moment at which the pilot can be there too.
fn meet(motion: &Motion, approach: &Approach, handling: &Handling) -> Displacement {
    let as_driven = |way: DVec3| if handling.flies { way } else { way.with_y(0.0) };
    let metres = as_driven(approach.to_mark).length() + approach.detour;
    let far = (metres / (SETTLING_SECONDS * handling.cruise)).min(1.0);
    let speed = approach.speed.max(LEAST_SHARE * handling.cruise);
    let speed = speed + (handling.cruise - speed) * far;
    // The metres that the pilot would still have to go after that many seconds.
    let shortfall = |seconds: f64| {
        let to_mark = approach.to_mark + motion.at(approach.now + seconds).shift;
        as_driven(to_mark).length() + approach.detour - speed * seconds
    };

    let range = range_of(motion);
    let earliest = ((metres - range) / speed).max(0.0);
    let step = ((metres + range) / speed - earliest) / STEPS as f64;
    let mut seconds = earliest;
    let mut before = shortfall(seconds);
    for _ in 0..STEPS {
        if before <= 0.0 {
            break;
        }
        let after = shortfall(seconds + step);
        seconds += if after < 0.0 { step * before / (before - after) } else { step };
        before = after;
    }
    motion.at(approach.now + seconds)
}

/// The gate's centre is never further than this from where it rests.
fn range_of(motion: &Motion) -> f64 {
    match *motion {
        Motion::Slide { reach, .. } => reach.length(),
        Motion::Swing { hinge, degrees, .. } => {
            hinge.pivot.length() * degrees.abs().to_radians().min(2.0)
        }
        Motion::Orbit { hinge, .. } => 2.0 * hinge.pivot.length(),
        _ => 0.0,
    }
}
