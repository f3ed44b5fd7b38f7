//! On a broom: flies where the camera points, and keeps for a while whatever speed it has won.

use gatelap_lab::{Handling, TICK, TICK_RATE, World, larger, smaller};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::feats::Feat;
use super::mover::{Gauges, Mover, Tick, level};
use super::runner::WADE;
use super::technique::Technique;
use super::{Controls, props, sails};

pub const HANDLING: Handling = Handling::new(CRUISE, CRUISE / TURN_RATE, RADIUS).flying();

pub const CRUISE: f64 = 15.25;
pub const TOP_SPEED: f64 = 28.0;
/// The share of the gap to the wanted speed that closes in a second, and with the stick back.
const RESPONSE: f64 = 2.6;
const BRAKING_RESPONSE: f64 = 4.2;
/// The share of the speed above cruising that is lost in a second of straight flight,
const BLEED: f64 = 0.3;
/// and what is added to that while the wanted way is straight to one side.
const TURNING_BLEED: f64 = 3.5;
/// The share of the cruising speed that is kept while the wanted way is straight to one side.
const SIDEWAYS_SPEED: f64 = 0.65;
/// The share of the gap between where it points and where it goes that closes in a second.
const GRIP: f64 = 5.0;

/// What a vertical dive would gain, and a vertical climb lose, in metres a second each second.
const DIVE_PULL: f64 = 19.0;
const CLIMB_DRAG: f64 = 13.0;
/// The sine of the gentlest descent that gains anything.
const LEAST_DIVE: f64 = 0.14;
/// A dive is announced once it has gained this many metres a second.
const NOTABLE_DIVE: f64 = 2.0;
/// The sine of the steepest climb or dive.
const STEEPEST_PITCH: f64 = 0.85;

/// Radians a second, up to cruising speed. A faster broom turns more slowly.
pub const TURN_RATE: f64 = 1.7;
const DRIFT_TURN_RATE: f64 = 3.2;
/// What a drift costs, in metres a second each second.
const DRIFT_DRAG: f64 = 1.6;
/// A broom that is slower than this does not drift, and one that drifts for longer only brakes.
const LEAST_DRIFT_SPEED: f64 = 9.0;
const LONGEST_DRIFT: u16 = 75;
/// A drift is announced when the broom turns faster than this, in radians a second.
const NOTABLE_DRIFT: f64 = 1.75;
/// The speed to which it brakes, to sink and land.
const LANDING_SPEED: f64 = 7.0;

/// Flying faster than this and lower than that charges the boost, which takes that many seconds.
const SKIM_SPEED: f64 = 10.0;
const SKIM_HEIGHT: f64 = 2.0;
const CHARGE_SECONDS: f64 = 1.8;
/// The boost adds this much speed each second, for that many ticks.
const THRUST: f64 = 12.0;
pub const THRUST_TICKS: u8 = (0.6 * TICK_RATE as f64) as u8;
/// A star gives its kick only to a broom that is at least this fast, in metres a second.
pub const KICK_SPEED: f64 = 17.0;
const KICK: f64 = 4.5;

/// The speed of climbing or sinking by a button.
pub const LIFT: f64 = 5.0;
/// What climbing by the button costs, in metres a second each second.
const LIFT_DRAG: f64 = 5.0;
const TAKE_OFF_LIFT: f64 = 8.0;
const RADIUS: f64 = 0.6;
const HEIGHT: f64 = 1.5;
/// Hitting something more squarely than this cosine costs all the speed that was won.
const GLANCING: f64 = 0.3;
/// So does coming down on the ground or the water faster than this, in metres a second.
const HARD_LANDING: f64 = 11.0;
/// What is left after hitting a sail.
const SPEED_AFTER_SAIL: f64 = 4.0;

/// A moving broom rides on the air this near the ground, so that a low pass is no landing.
const CUSHION: f64 = 1.3;
/// How hard the cushion pushes: metres a second for each metre that it is pressed in.
const CUSHION_STIFFNESS: f64 = 12.0;
const CUSHION_SPEED: f64 = 4.0;
/// Ground that is steeper than this, as rise over run, is a wall.
const STEEPEST: f64 = 1.1;
/// The lowest and the highest that it can fly.
const ABOVE_WATER: f64 = 0.4;
const ABOVE_SUMMIT: f64 = 120.0;

/// What only a flyer has. The order of the fields is part of the run file's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// Along its heading.
    pub speed: f64,
    /// The boost, from 0 to 1.
    pub charge: f64,
    /// The ticks for which the boost still pushes.
    pub thrust: u8,
    /// For how many ticks the drift button has been held.
    pub easing: u16,
    /// The speed that the present dive has gained.
    pub dive_gain: f64,
    /// It is touching a star, which gives only one kick for each pass.
    pub is_at_star: bool,
}

impl Flight {
    #[inline]
    pub fn is_drifting(&self) -> bool {
        (1..=LONGEST_DRIFT).contains(&self.easing) && self.speed >= LEAST_DRIFT_SPEED
    }

    #[inline]
    fn is_landing(&self) -> bool {
        self.easing > 0 && !self.is_drifting()
    }
}

pub fn gauges(flyer: &Mover) -> Gauges {
    Gauges { charge: flyer.flight.charge, cue: None, is_gliding: flyer.flight.is_drifting() }
}

#[inline]
pub fn step(flyer: &mut Mover, tick: Tick<'_>) {
    let controls = tick.controls;
    let stick = controls.stick();
    let forwards = larger(0.0, stick.y);
    let effort = smaller(1.0, (stick.x * stick.x + forwards * forwards).sqrt());
    let eases = controls.holds(Controls::EASE);
    flyer.flight.easing = if eases { flyer.flight.easing.saturating_add(1) } else { 0 };
    if flyer.grounded {
        flyer.turn_toward(level(controls.level_aim()), TURN_RATE * TICK);
        if !controls.holds(Controls::JUMP) && (effort == 0.0 || eases) {
            return;
        }
        take_off(flyer);
    } else {
        let wish = wanted_way(controls, effort);
        steer(flyer, wish, tick);
        use_boost(flyer, tick);
        cruise(flyer, wish, effort, stick.y < 0.0);
        trade_height(flyer, tick);
        let lift = lift(flyer, controls);
        if lift > 0.0 {
            flyer.flight.speed -= LIFT_DRAG * TICK;
        }
        flyer.flight.speed = flyer.flight.speed.clamp(0.0, TOP_SPEED);
        let wanted = flyer.heading * flyer.flight.speed + DVec3::Y * lift;
        flyer.velocity += (wanted - flyer.velocity) * (GRIP * TICK);
    }
    let from = flyer.position;
    fly(flyer, tick);
    meet_props(flyer, from, tick);
}

pub fn take_off(flyer: &mut Mover) {
    flyer.grounded = false;
    flyer.flight.speed = flyer.velocity.xz().length();
    flyer.velocity.y = TAKE_OFF_LIFT;
}

/// The unit direction that the controls ask for. With no effort it is level, and it is never too steep.
#[inline]
fn wanted_way(controls: Controls, effort: f64) -> DVec3 {
    let stick = controls.stick();
    let aim = controls.aim();
    let mut wish = aim;
    if stick.x != 0.0 {
        let right = level(controls.level_aim().perp());
        wish = (aim * larger(0.0, stick.y) + right * stick.x).normalize_or(aim);
    }
    if effort != 0.0 && wish.y.abs() <= STEEPEST_PITCH {
        return wish;
    }
    let pitch = if effort == 0.0 { 0.0 } else { wish.y.clamp(-STEEPEST_PITCH, STEEPEST_PITCH) };
    let ahead = level(wish.xz().normalize_or(controls.level_aim()));
    (ahead * (1.0 - pitch * pitch).sqrt()).with_y(pitch)
}

#[inline]
fn steer(flyer: &mut Mover, wish: DVec3, tick: Tick<'_>) {
    if !flyer.flight.is_drifting() || !tick.allowed.has(Technique::Drift) {
        let rate = TURN_RATE * CRUISE / larger(CRUISE, flyer.flight.speed);
        return flyer.turn_toward(wish, rate * TICK);
    }
    let before = flyer.turn.abs();
    flyer.turn_toward(wish, DRIFT_TURN_RATE * TICK);
    if before <= NOTABLE_DRIFT && flyer.turn.abs() > NOTABLE_DRIFT {
        flyer.feats.add(Feat::Drift);
    }
}

#[inline]
fn use_boost(flyer: &mut Mover, tick: Tick<'_>) {
    let flight = &mut flyer.flight;
    if tick.is_pressed && flight.charge > 0.0 {
        let is_full = flight.charge >= 1.0;
        flight.charge = 0.0;
        if is_full {
            flight.thrust = THRUST_TICKS;
        }
        flyer.feats.add(if is_full { Feat::Boost } else { Feat::Sputter });
    }
    if flight.thrust > 0 {
        flight.thrust -= 1;
        flight.speed += THRUST * TICK;
    }
}

/// The broom's own pull toward its cruising speed, and the drag on whatever it has above that.
#[inline]
fn cruise(flyer: &mut Mover, wish: DVec3, effort: f64, brakes: bool) {
    let flight = &mut flyer.flight;
    if flight.is_drifting() {
        flight.speed -= (DRIFT_DRAG + BLEED * larger(0.0, flight.speed - CRUISE)) * TICK;
        return;
    }
    let along = flyer.heading.dot(wish);
    let full = if flight.is_landing() { LANDING_SPEED } else { CRUISE };
    let target = full * effort * (SIDEWAYS_SPEED + (1.0 - SIDEWAYS_SPEED) * along);
    let change = if brakes {
        (target - flight.speed) * BRAKING_RESPONSE
    } else if flight.speed <= CRUISE || flight.is_landing() {
        (target - flight.speed) * RESPONSE
    } else {
        let bleed = BLEED + TURNING_BLEED * (1.0 - along);
        (CRUISE - flight.speed) * bleed - CRUISE * (1.0 - effort) * RESPONSE
    };
    flight.speed += change * TICK;
}

/// It goes by how the broom really moves, so no button and no cushion gives a dive for nothing.
#[inline]
fn trade_height(flyer: &mut Mover, tick: Tick<'_>) {
    let flight = &mut flyer.flight;
    let sine = flyer.velocity.y / larger(CRUISE, flyer.velocity.length());
    if sine > -LEAST_DIVE || flight.is_landing() || !tick.allowed.has(Technique::Dive) {
        flight.speed -= CLIMB_DRAG * larger(0.0, sine) * TICK;
        flight.dive_gain = 0.0;
        return;
    }
    let gain = DIVE_PULL * (-sine - LEAST_DIVE) * TICK;
    flight.speed += gain;
    if flight.speed > CRUISE {
        if flight.dive_gain < NOTABLE_DIVE && flight.dive_gain + gain >= NOTABLE_DIVE {
            flyer.feats.add(Feat::Dive);
        }
        flight.dive_gain += gain;
    }
}

/// The press that fires the boost does not lift the broom out of its skim.
#[inline]
fn lift(flyer: &Mover, controls: Controls) -> f64 {
    let climbs = controls.holds(Controls::JUMP) && flyer.flight.thrust == 0;
    LIFT * (f64::from(u8::from(climbs)) - f64::from(u8::from(flyer.flight.is_landing())))
}

#[inline]
fn fly(flyer: &mut Mover, tick: Tick<'_>) {
    let world = tick.world;
    flyer.position += flyer.velocity * TICK;
    if let Some(away) = world.push_out(&mut flyer.position, RADIUS, HEIGHT) {
        hit_wall(flyer, away);
    }
    let (floor, rise) = world.footing(flyer.position);
    let gap = flyer.position.y - larger(floor, world.water());
    if gap < SKIM_HEIGHT && tick.allowed.has(Technique::Skim) {
        charge(flyer);
    }
    let lowest = larger(floor, world.water() + ABOVE_WATER);
    if flyer.position.y - lowest < CUSHION {
        fly_low(flyer, &Ground { floor, rise, lowest }, world);
    } else if flyer.position.y > world.summit() + ABOVE_SUMMIT {
        flyer.velocity.y = smaller(0.0, flyer.velocity.y);
    }
    flyer.height = flyer.position.y - floor;
}

#[inline]
fn charge(flyer: &mut Mover) {
    let flight = &mut flyer.flight;
    if flight.speed < SKIM_SPEED || flight.thrust > 0 || flight.charge >= 1.0 {
        return;
    }
    flight.charge = smaller(1.0, flight.charge + TICK / CHARGE_SECONDS);
    if flight.charge >= 1.0 {
        flyer.feats.add(Feat::Skim);
    }
}

#[inline]
fn hit_wall(flyer: &mut Mover, away: DVec2) {
    if -flyer.heading.xz().dot(away) > GLANCING {
        lose_speed(flyer, LEAST_DRIFT_SPEED);
    }
    flyer.glance_off(away);
}

#[inline]
fn lose_speed(flyer: &mut Mover, kept: f64) {
    if flyer.flight.speed > kept + NOTABLE_DIVE {
        flyer.feats.add(Feat::Bump);
    }
    flyer.flight.speed = smaller(flyer.flight.speed, kept);
    flyer.flight.thrust = 0;
}

/// What is under the broom.
struct Ground {
    floor: f64,
    rise: DVec2,
    /// The floor, or just above the water if that is higher.
    lowest: f64,
}

/// Rides the cushion, lands, or slides off a slope.
#[inline]
fn fly_low(flyer: &mut Mover, ground: &Ground, world: &World) {
    let gap = flyer.position.y - ground.lowest;
    let is_over_land = ground.lowest == ground.floor;
    let is_moving = flyer.velocity.xz().length_squared() > CUSHION_SPEED * CUSHION_SPEED;
    let is_carried = is_moving && !flyer.flight.is_landing();
    if is_carried {
        let following = if is_over_land { ground.rise.dot(flyer.velocity.xz()) } else { 0.0 };
        if following - flyer.velocity.y > HARD_LANDING && gap < 0.75 * CUSHION {
            lose_speed(flyer, CRUISE);
        }
        let pushed = following + (0.5 * CUSHION - gap) * CUSHION_STIFFNESS;
        flyer.velocity.y = larger(flyer.velocity.y, pushed);
        flyer.velocity = flyer.velocity.clamp_length_max(TOP_SPEED);
    }
    if gap > 0.0 {
        return;
    }
    let is_steep = ground.rise.length() > STEEPEST;
    let can_land = world.water() - ground.floor <= WADE;
    if can_land && !is_carried && !is_steep && flyer.velocity.y <= 0.0 {
        flyer.position.y = ground.floor;
        flyer.velocity = DVec3::ZERO;
        flyer.flight = Flight::default();
        flyer.grounded = true;
        return;
    }
    flyer.position.y = ground.lowest;
    flyer.velocity.y = larger(0.0, flyer.velocity.y);
    if is_steep && is_over_land {
        hit_wall(flyer, -ground.rise.normalize());
    }
}

#[inline]
fn meet_props(flyer: &mut Mover, from: DVec3, tick: Tick<'_>) {
    let middle = DVec3::Y * (HEIGHT / 2.0);
    let body = flyer.position + middle;
    let mut is_at_star = false;
    for prop in tick.world.props() {
        if prop.kind == props::STAR {
            is_at_star |= body.distance_squared(prop.position) < prop.size.x * prop.size.x / 4.0;
        } else if prop.kind == props::SAILS
            && sails::hit(prop, from + middle, body, flyer.seconds())
        {
            lose_speed(flyer, SPEED_AFTER_SAIL);
            flyer.velocity = flyer.velocity.clamp_length_max(SPEED_AFTER_SAIL);
        }
    }
    let flight = &mut flyer.flight;
    let is_kicked = is_at_star && !flight.is_at_star && flight.speed >= KICK_SPEED;
    flight.is_at_star = is_at_star;
    if is_kicked && tick.allowed.has(Technique::Kick) {
        flight.speed = smaller(TOP_SPEED, flight.speed + KICK);
        flyer.feats.add(Feat::Kick);
    }
}
