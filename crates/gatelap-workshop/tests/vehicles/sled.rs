//! Two versions of a small vehicle. The second has one more button.

use gatelap_lab::{AllowedItems, Handling, Intent, Motion, TICK, Vehicle, World};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

const TOP_SPEED: f64 = 10.0;
/// The share of the gap to the wanted velocity that closes in a second.
const RESPONSE: f64 = 2.0;
/// What wax, and the second version's button, each multiply the speed by.
const GAIN: f64 = 1.2;
pub const WAX: &str = "wax";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SledState {
    pub position: DVec3,
    pub velocity: DVec3,
    pub heading: DVec3,
    pub is_waxed: bool,
}

/// The x and z of a push, in hundredths.
pub type Push = [i8; 2];

fn slide(sled: &mut SledState, push: Push, gain: f64) {
    let push = (DVec2::from(push.map(f64::from)) / 100.0).clamp_length_max(1.0);
    let speed = TOP_SPEED * gain * if sled.is_waxed { GAIN } else { 1.0 };
    let wanted = DVec3::new(push.x, 0.0, push.y) * speed;
    sled.velocity += (wanted - sled.velocity) * RESPONSE * TICK;
    sled.position += sled.velocity * TICK;
    sled.heading = sled.velocity.normalize_or(sled.heading);
}

/// It leaves `is_reachable` as it is, so its runs must come from the start line.
#[derive(Clone)]
pub struct Sled;

impl Vehicle for Sled {
    type State = SledState;
    type Input = Push;

    fn name(&self) -> &str {
        "sled"
    }

    fn version(&self) -> u32 {
        1
    }

    fn handling(&self) -> Handling {
        Handling::new(TOP_SPEED, TOP_SPEED / RESPONSE, 0.5)
    }

    fn at_rest(&self, position: DVec3, facing: DVec3, world: &World) -> SledState {
        SledState {
            position: position.with_y(world.terrain().height(position.xz())),
            velocity: DVec3::ZERO,
            heading: facing.normalize(),
            is_waxed: false,
        }
    }

    fn step(&self, sled: &mut SledState, push: Push, _: &World) {
        slide(sled, push, 1.0);
    }

    fn motion(&self, sled: &SledState) -> Motion {
        Motion::new(sled.position, sled.velocity, sled.heading)
    }

    fn input(&self, _: &SledState, intent: Intent) -> Push {
        let push = intent.aim.xz().normalize_or_zero() * intent.stick.y * 100.0;
        [push.x as i8, push.y as i8]
    }

    fn items(&self) -> &[&str] {
        &[WAX]
    }

    fn give(&self, sled: &mut SledState, _: &str) {
        sled.is_waxed = true;
    }

    fn has(&self, sled: &SledState, _: &str) -> bool {
        sled.is_waxed
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SecondInput {
    push: Push,
    crouches: bool,
}

/// It can crouch for speed, and says which states it can reach.
#[derive(Clone)]
pub struct SecondSled;

impl Vehicle for SecondSled {
    type State = SledState;
    type Input = SecondInput;

    fn name(&self) -> &str {
        "sled"
    }

    fn version(&self) -> u32 {
        2
    }

    fn handling(&self) -> Handling {
        Sled.handling()
    }

    fn at_rest(&self, position: DVec3, facing: DVec3, world: &World) -> SledState {
        Sled.at_rest(position, facing, world)
    }

    fn step(&self, sled: &mut SledState, input: SecondInput, _: &World) {
        slide(sled, input.push, if input.crouches { GAIN } else { 1.0 });
    }

    fn motion(&self, sled: &SledState) -> Motion {
        Sled.motion(sled)
    }

    fn input(&self, sled: &SledState, intent: Intent) -> SecondInput {
        SecondInput { push: Sled.input(sled, intent), crouches: !intent.is_waiting }
    }

    fn is_reachable(&self, sled: &SledState, _: &World, _: &AllowedItems) -> bool {
        sled.velocity.length() <= TOP_SPEED * GAIN && !sled.is_waxed
    }
}
