//! On foot: wins speed from slopes, hurdles and springs, and keeps it with well-timed jumps.

use gatelap_lab::{Handling, Prop, TICK, TICK_RATE, World, larger, smaller};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::feats::Feat;
use super::mover::{Gauges, INFUSION_TICKS, Mover, Tick, approach, level};
use super::technique::Technique;
use super::{Controls, props};

pub const HANDLING: Handling = Handling::new(RUN, RUN / TURN_RATE, RADIUS);

pub const RUN: f64 = 6.4;
pub const TOP_SPEED: f64 = 13.0;
const WALK: f64 = 2.4;
/// What an infusion multiplies the pace by, and for how many ticks a flask on a course does so.
const INFUSED: f64 = 1.25;
const FLASK_TICKS: u16 = 4 * TICK_RATE as u16;
/// The share of the pace that a slope of one in one takes, or gives, between these bounds.
const SLOPE_EFFECT: f64 = 0.55;
const SLOPE_BOUNDS: [f64; 2] = [0.4, 1.2];

/// Radians a second on the ground, in the air and in a slide.
const TURN_RATE: f64 = 9.0;
const AIR_TURN_RATE: f64 = 3.6;
const SLIDE_TURN_RATE: f64 = 2.2;
/// How fast the speed can change, in metres a second each second.
const GRIP: f64 = 16.0;
const AIR_GRIP: f64 = 5.0;
/// How fast running on loses speed that is above the pace, in the same unit.
const FADING: f64 = 3.5;
/// The share of the speed above the pace that the air takes in a second.
const AIR_DRAG: f64 = 0.36;
/// Below this cosine between the heading and the stick, the runner brakes to turn.
const SHARP_TURN: f64 = 0.5;

const GRAVITY: f64 = 17.0;
pub const JUMP_SPEED: f64 = 6.0;
pub const FASTEST_FALL: f64 = 50.0;
/// A jump is well timed within this many ticks before or after a landing.
pub const HOP_TICKS: u8 = 7;
/// It then adds this much speed, up to that many times the pace.
const HOP_GAIN: f64 = 0.45;
const HOP_PACE: f64 = 1.2;
/// The share of the speed above the pace that a landing keeps if no jump or slide follows,
const KEPT_BY_LANDING: f64 = 0.6;
/// and the share of the pace itself that is left after a jump that was pressed too early.
const KEPT_BY_STUMBLE: f64 = 0.7;

/// A slide begins above the first speed, and ends below the second.
pub const SLIDE_SPEEDS: [f64; 2] = [4.5, 3.0];
/// What a slide would gain down a wall, and loses to friction, in metres a second each second.
const SLIDE_PULL: f64 = 34.0;
const SLIDE_FRICTION: f64 = 0.9;
/// The share of its speed that a slide loses in a second.
const SLIDE_DRAG: f64 = 0.1;
/// After a slide the runner has to get up, or jump, before the next.
const GETTING_UP_TICKS: u8 = 36;
/// A slide is announced once it has gained speed for this many ticks.
const NOTABLE_SLIDE: u8 = 12;

const VAULT_GAIN: f64 = 1.5;
/// The hands push off a hurdle at this speed, and a runner who hits one climbs over at that.
const VAULT_LIFT: f64 = 3.0;
const CLAMBER: DVec2 = DVec2::new(2.5, 5.0);
/// A hurdle is within reach of a runner this far above it.
const VAULT_REACH: f64 = 0.9;
const BOUNCE_GAIN: f64 = 2.3;
const BOUNCE_SPEED: f64 = 9.5;
/// A spring throws a runner in a jump who is less than this high above its base.
const SPRING_REACH: f64 = 1.3;

const RADIUS: f64 = 0.35;
const HEIGHT: f64 = 1.6;
/// The deepest water that can be walked into.
pub const WADE: f64 = 1.1;
/// The share of the speed that each metre of water takes.
const WADING_DRAG: f64 = 0.45;
/// The steepest ground that can be scrambled up, as rise over run.
const STEEPEST: f64 = 3.0;
/// Metres in one stride of both legs.
const STRIDE: f64 = 3.4;
/// The speed at which a runner who follows a shore or a cliff edges away from it.
const EDGING_SPEED: f64 = 0.05;

/// What only a runner has. The order of the fields is part of the run file's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Legs {
    /// The ticks for which a press in the air still counts as a jump on landing.
    pub early: u8,
    /// The ticks for which a jump after a landing still counts as well timed.
    pub late: u8,
    /// A jump was pressed too early, so the next landing is a stumble.
    pub is_off_balance: bool,
    /// It is 0 out of a slide, and counts up from 1 while one gains speed.
    pub slide: u8,
    /// The ticks until another slide may begin.
    pub getting_up: u8,
}

impl Legs {
    #[inline]
    pub fn is_sliding(&self) -> bool {
        self.slide > 0
    }
}

pub fn gauges(runner: &Mover, world: &World) -> Gauges {
    let charge = ((runner.velocity.xz().length() - RUN) / (TOP_SPEED - RUN)).clamp(0.0, 1.0);
    Gauges { charge, cue: seconds_to_landing(runner, world), is_gliding: runner.legs.is_sliding() }
}

/// They are negative just after a landing. There are none while no hop is possible.
#[inline]
pub fn seconds_to_landing(runner: &Mover, world: &World) -> Option<f64> {
    let legs = &runner.legs;
    if runner.grounded {
        return (legs.late > 0).then(|| -f64::from(HOP_TICKS.saturating_sub(legs.late)) * TICK);
    }
    let (_, rise) = world.footing(runner.position);
    let climb = runner.velocity.y - rise.dot(runner.velocity.xz());
    let fall = (climb * climb + 2.0 * GRAVITY * larger(0.0, runner.height)).sqrt();
    (!legs.is_off_balance).then_some((climb + fall) / GRAVITY)
}

/// The rise of the ground per metre along the heading.
#[inline]
pub fn grade(runner: &Mover, world: &World) -> f64 {
    let (_, rise) = world.footing(runner.position);
    rise.dot(runner.heading.xz())
}

#[inline]
fn pace(runner: &Mover) -> f64 {
    if runner.infusion > 0 { RUN * INFUSED } else { RUN }
}

#[inline]
pub fn step(runner: &mut Mover, tick: Tick<'_>) {
    if runner.has_flask && tick.controls.holds(Controls::DRINK) {
        runner.has_flask = false;
        runner.infusion = INFUSION_TICKS;
    }
    let stick = tick.controls.stick();
    let ahead = tick.controls.level_aim();
    let effort = stick.length();
    let wish = if effort > 0.0 {
        (ahead * stick.y + ahead.perp() * stick.x) / effort
    } else {
        runner.heading.xz()
    };
    let mut speed = runner.velocity.xz().length();
    choose_stance(runner, speed, tick);
    let rate = match (runner.grounded, runner.legs.is_sliding()) {
        (true, true) => SLIDE_TURN_RATE,
        (true, false) => TURN_RATE,
        (false, _) => AIR_TURN_RATE,
    };
    runner.turn_toward(level(wish), rate * TICK);
    speed = if runner.legs.is_sliding() {
        slide(runner, speed, tick)
    } else {
        run(runner, speed, wish, smaller(1.0, effort), tick)
    };

    let jumps = time_jump(runner, &mut speed, tick);
    let falling = larger(-FASTEST_FALL, runner.velocity.y - GRAVITY * TICK);
    speed = speed.clamp(0.0, TOP_SPEED);
    runner.velocity = (runner.heading * speed).with_y(if jumps { JUMP_SPEED } else { falling });
    if !runner.legs.is_sliding() {
        runner.advance_cycle(speed * (TICK / STRIDE));
    }

    let from = runner.position;
    let floor = stride(runner, tick.world);
    settle(runner, floor, jumps);
    for prop in tick.world.props() {
        meet(runner, prop, from, tick);
    }
}

/// Begins or ends a slide.
#[inline]
fn choose_stance(runner: &mut Mover, speed: f64, tick: Tick<'_>) {
    let legs = &mut runner.legs;
    let wants_to = runner.grounded && tick.controls.holds(Controls::EASE);
    legs.getting_up = legs.getting_up.saturating_sub(1);
    if !legs.is_sliding() {
        legs.slide = u8::from(wants_to && speed > SLIDE_SPEEDS[0] && legs.getting_up == 0);
    } else if !wants_to || speed < SLIDE_SPEEDS[1] {
        legs.slide = 0;
        legs.getting_up = if runner.grounded { GETTING_UP_TICKS } else { 0 };
    }
}

#[inline]
fn wading_depth(runner: &Mover, world: &World) -> f64 {
    (world.water() - runner.position.y).clamp(0.0, WADE)
}

#[inline]
fn slide(runner: &mut Mover, speed: f64, tick: Tick<'_>) -> f64 {
    let grade = grade(runner, tick.world);
    let mut pull = -SLIDE_PULL * grade / (1.0 + grade * grade).sqrt();
    if !tick.allowed.has(Technique::Slide) {
        pull = smaller(0.0, pull);
    }
    let change =
        pull - SLIDE_FRICTION - SLIDE_DRAG * speed - GRIP * wading_depth(runner, tick.world);
    if change > 0.0 && runner.legs.slide <= NOTABLE_SLIDE {
        runner.legs.slide += 1;
        if runner.legs.slide > NOTABLE_SLIDE {
            runner.feats.add(Feat::Slide);
        }
    }
    speed + change * TICK
}

/// The speed after one tick on the feet or in the air.
#[inline]
fn run(runner: &Mover, speed: f64, wish: DVec2, effort: f64, tick: Tick<'_>) -> f64 {
    let facing = larger(0.0, runner.heading.xz().dot(wish));
    let walks = runner.grounded && tick.controls.holds(Controls::EASE);
    let wading = wading_depth(runner, tick.world);
    let mut target = if walks { WALK } else { pace(runner) } * effort * facing;
    target *= 1.0 - WADING_DRAG * wading;
    if runner.grounded {
        let slope = 1.0 - SLOPE_EFFECT * grade(runner, tick.world);
        target *= slope.clamp(SLOPE_BOUNDS[0], SLOPE_BOUNDS[1]);
    }
    let grip = if runner.grounded { GRIP } else { AIR_GRIP };
    let pushes_on = !walks && effort * facing > SHARP_TURN && wading == 0.0;
    if speed <= target || !pushes_on {
        approach(speed, target, grip * TICK)
    } else if runner.grounded && runner.legs.late == 0 {
        approach(speed, target, FADING * TICK)
    } else {
        speed + (target - speed) * AIR_DRAG * TICK
    }
}

/// Returns whether the runner jumps now, and changes the speed by how that was timed.
#[inline]
fn time_jump(runner: &mut Mover, speed: &mut f64, tick: Tick<'_>) -> bool {
    let pace = pace(runner);
    let legs = &mut runner.legs;
    if !runner.grounded {
        // A second press, or one that the landing does not follow in time, throws the runner off.
        legs.is_off_balance |= legs.early == 1 || (tick.is_pressed && legs.early > 0);
        legs.early = if tick.is_pressed { HOP_TICKS + 1 } else { legs.early.saturating_sub(1) };
        return false;
    }
    let jumps = tick.is_pressed || legs.early > 0;
    let has_just_landed = legs.late > 0;
    legs.early = 0;
    legs.late = if jumps { 0 } else { legs.late.saturating_sub(1) };
    if jumps && has_just_landed && tick.allowed.has(Technique::Hop) {
        if *speed > SLIDE_SPEEDS[0] {
            *speed = larger(*speed, smaller(*speed + HOP_GAIN, HOP_PACE * pace));
            runner.feats.add(Feat::Hop);
        }
    } else if has_just_landed && legs.late == 0 && !legs.is_sliding() && *speed > pace {
        *speed = pace + (*speed - pace) * KEPT_BY_LANDING;
    }
    jumps
}

/// Moves as far as the ground allows, along a shore or a cliff if need be, and returns the floor there.
#[inline]
fn stride(runner: &mut Mover, world: &World) -> f64 {
    let from = runner.position;
    let old_floor = from.y - runner.height;
    let mut velocity = runner.velocity;
    // First straight on, and then along whatever was in the way.
    for _ in 0..2 {
        let mut to = from + velocity * TICK;
        if let Some(away) = world.push_out(&mut to, RADIUS, HEIGHT) {
            brush(runner, away);
        }
        let (floor, rise) = world.footing(to);
        let too_deep = world.water() - floor > WADE
            && floor < old_floor
            && !runner.is_within(props::BOAT, world);
        let too_steep =
            rise.length_squared() > STEEPEST * STEEPEST && floor > old_floor && floor > to.y;
        if !too_deep && !too_steep {
            runner.position = to;
            return floor;
        }
        let away = if too_deep { rise } else { -rise }.normalize_or(DVec2::ZERO);
        brush(runner, away);
        velocity += level(away) * (EDGING_SPEED - smaller(0.0, velocity.xz().dot(away)));
    }
    runner.velocity = runner.velocity.with_xz(DVec2::ZERO);
    runner.position += runner.velocity * TICK;
    old_floor
}

/// Running squarely into something costs the speed that was won.
#[inline]
fn brush(runner: &mut Mover, away: DVec2) {
    let speed = runner.velocity.xz().length();
    if -runner.heading.xz().dot(away) > SHARP_TURN && speed > pace(runner) {
        if speed > HOP_PACE * pace(runner) {
            runner.feats.add(Feat::Bump);
        }
        set_speed(runner, pace(runner));
    }
}

#[inline]
fn set_speed(runner: &mut Mover, speed: f64) {
    runner.velocity = (runner.heading * smaller(TOP_SPEED, speed)).with_y(runner.velocity.y);
}

/// Keeps to the ground, or lands on it.
#[inline]
fn settle(runner: &mut Mover, floor: f64, jumps: bool) {
    let was_in_the_air = !runner.grounded;
    let clings = runner.grounded && !jumps && runner.position.y - floor < World::STEP;
    runner.grounded = clings || runner.position.y <= floor;
    if runner.grounded {
        runner.position.y = floor;
        runner.velocity.y = 0.0;
    }
    runner.height = runner.position.y - floor;
    if !was_in_the_air || !runner.grounded {
        return;
    }
    if !runner.legs.is_off_balance {
        runner.legs.late = HOP_TICKS;
        return;
    }
    runner.legs = Legs { getting_up: GETTING_UP_TICKS, ..Legs::default() };
    let speed = runner.velocity.xz().length();
    if speed > KEPT_BY_STUMBLE * RUN {
        set_speed(runner, KEPT_BY_STUMBLE * RUN);
        runner.feats.add(Feat::Stumble);
    }
}

#[inline]
fn meet(runner: &mut Mover, prop: &Prop, from: DVec3, tick: Tick<'_>) {
    let offset = runner.position - prop.position;
    let radius = prop.size.x / 2.0;
    let reach = if prop.kind == props::HURDLE { radius + TOP_SPEED * TICK } else { radius };
    if offset.xz().length_squared() > reach * reach {
        return;
    }
    let speed = runner.velocity.xz().length();
    let is_in_a_jump = !runner.grounded && !runner.legs.is_off_balance;
    if prop.kind == props::HURDLE {
        let has_crossed = (prop.local(from).z < 0.0) != (prop.local(runner.position).z < 0.0);
        if has_crossed && offset.y < prop.size.y + VAULT_REACH {
            cross_hurdle(runner, prop, is_in_a_jump, tick);
        }
    } else if prop.kind == props::SPRING {
        let is_thrown = is_in_a_jump && offset.y < SPRING_REACH && runner.velocity.y <= JUMP_SPEED;
        if is_thrown && tick.allowed.has(Technique::Bounce) {
            runner.velocity.y = BOUNCE_SPEED;
            runner.legs.early = 0;
            set_speed(runner, speed + BOUNCE_GAIN);
            runner.feats.add(Feat::Bounce);
        }
    } else if prop.kind == props::FLASK && offset.y.abs() < prop.size.y {
        drink_flask(runner, speed, tick);
    }
}

#[inline]
fn cross_hurdle(runner: &mut Mover, hurdle: &Prop, is_in_a_jump: bool, tick: Tick<'_>) {
    let speed = runner.velocity.xz().length();
    // Someone who ran along a hurdle could otherwise vault it again and again.
    let is_square = runner.heading.xz().dot(hurdle.facing).abs() > SHARP_TURN;
    if !is_in_a_jump {
        set_speed(runner, smaller(speed, CLAMBER.x));
        runner.velocity.y = CLAMBER.y;
        runner.grounded = false;
        runner.legs = Legs { is_off_balance: true, ..Legs::default() };
        runner.feats.add(Feat::Stumble);
    } else if is_square && tick.allowed.has(Technique::Vault) {
        runner.velocity.y = larger(runner.velocity.y, VAULT_LIFT);
        runner.legs.early = 0;
        set_speed(runner, speed + VAULT_GAIN);
        runner.feats.add(Feat::Vault);
    }
}

#[inline]
fn drink_flask(runner: &mut Mover, speed: f64, tick: Tick<'_>) {
    // A flask is not had again while the runner is still passing it.
    let is_fresh = runner.infusion < FLASK_TICKS - TICK_RATE as u16;
    if is_fresh && tick.allowed.has(Technique::Flask) {
        let gain = if runner.infusion == 0 { RUN * (INFUSED - 1.0) } else { 0.0 };
        runner.infusion = FLASK_TICKS;
        set_speed(runner, speed + gain);
        runner.feats.add(Feat::Flask);
    }
}
