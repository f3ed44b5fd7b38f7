//! When a player presses the two buttons. No run depends on this, so it may be improved.

use gatelap_lab::{Reflex, TICK, World};
use glam::Vec3Swizzles;

use super::mover::Mover;
use super::{Controls, MoverKind, flyer, props, rower, runner};

/// The numbers of the button that is timed, and of the one that is held.
const TIMED: u32 = 0;
const HELD: u32 = 1;
pub const BUTTONS: u32 = 2;

/// A drift begins when the cosine between heading and camera is below the first, and ends above the second.
const DRIFT_COSINES: [f64; 2] = [0.88, 0.985];
/// The boost is saved while the broom turns more than this cosine, or is nearer its top speed than that.
const BOOST_COSINE: f64 = 0.96;
const BOOST_ROOM: f64 = 4.0;
/// A slide begins on a steeper descent than the first, and ends on a gentler one than the second.
const SLIDE_GRADES: [f64; 2] = [-0.075, -0.04];
/// A runner jumps this many seconds before a hurdle or a spring.
const JUMP_AHEAD: f64 = 0.28;
/// A stroke is pulled within this many seconds of the moment that the rower takes for the beat.
const STROKE_SLACK: f64 = 0.04;

/// Adds the buttons to `controls`, and returns whether that is a timed press.
#[inline]
pub fn apply(mover: &Mover, controls: &mut Controls, reflex: Reflex, world: &World) -> bool {
    let (presses, holds) = match mover.kind {
        MoverKind::Flyer => fly(mover, *controls, reflex),
        MoverKind::Runner => run(mover, reflex, world),
        MoverKind::Rower => (row(mover, reflex), false),
    };
    let presses = presses && reflex.uses(TIMED) && !mover.was_jumping;
    let jumps = presses || controls.holds(Controls::JUMP);
    *controls = controls.with(Controls::JUMP, jumps).with(Controls::EASE, holds);
    presses
}

#[inline]
fn fly(flyer: &Mover, controls: Controls, reflex: Reflex) -> (bool, bool) {
    let flight = &flyer.flight;
    let cosine = flyer.heading.xz().normalize_or_zero().dot(controls.level_aim());
    let boosts = flight.charge >= 1.0
        && cosine > BOOST_COSINE
        && flight.speed < flyer::TOP_SPEED - BOOST_ROOM;
    let wants_to_drift = if flight.easing == 0 {
        cosine < DRIFT_COSINES[0] && flight.speed > 0.8 * flyer::CRUISE
    } else {
        cosine < DRIFT_COSINES[1] && flight.is_drifting()
    };
    (boosts, wants_to_drift && reflex.uses(HELD))
}

#[inline]
fn run(runner: &Mover, reflex: Reflex, world: &World) -> (bool, bool) {
    let legs = &runner.legs;
    let speed = runner.velocity.xz().length();
    if speed < runner::SLIDE_SPEEDS[0] {
        return (false, false);
    }
    let steep_enough = SLIDE_GRADES[usize::from(legs.is_sliding())];
    let slides =
        reflex.uses(HELD) && legs.getting_up == 0 && runner::grade(runner, world) < steep_enough;
    if runner.grounded
        && is_about_to_meet_a_prop(runner, speed * (JUMP_AHEAD - reflex.lateness), world)
    {
        return (true, slides);
    }
    if slides {
        return (false, true);
    }
    let is_time = match runner::seconds_to_landing(runner, world) {
        Some(seconds) => seconds + reflex.lateness < TICK,
        None => runner.grounded,
    };
    (is_time && legs.early == 0, false)
}

#[inline]
fn is_about_to_meet_a_prop(runner: &Mover, metres: f64, world: &World) -> bool {
    let is_jumped = |kind| kind == props::HURDLE || kind == props::SPRING;
    world.props().iter().filter(|prop| is_jumped(prop.kind)).any(|prop| {
        let way = (prop.position - runner.position).xz();
        let ahead = runner.heading.xz();
        (0.0..metres).contains(&way.dot(ahead)) && way.perp_dot(ahead).abs() < prop.size.x / 2.0
    })
}

#[inline]
fn row(boat: &Mover, reflex: Reflex) -> bool {
    let overdue = -rower::seconds_to_beat(boat) - reflex.lateness;
    // A beat that has gone by unplayed is still pulled at, by someone who is that late.
    let has_played = boat.oars.is_beat_over && reflex.lateness < rower::BEAT_WINDOW;
    (0.0..STROKE_SLACK).contains(&overdue) && boat.oars.stall == 0 && !has_played
}
