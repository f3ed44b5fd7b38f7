//! In a rowing boat: rows by itself, and much faster for strokes that are pulled on the beat.

use gatelap_lab::{Handling, Prop, Steering, TICK, World, larger};
use glam::{DVec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::feats::Feat;
use super::mover::{Gauges, Mover, Tick, level};
use super::props;
use super::technique::Technique;

pub const HANDLING: Handling = Handling::new(CRUISE, CRUISE / TURN_RATE, RADIUS)
    .steered_by(Steering::Stick { gain: 4.0, damping: 0.9 })
    .with_headroom(HEIGHT);

/// The mean over a stroke, with no technique.
const CRUISE: f64 = 4.5;
pub const TURN_RATE: f64 = 0.8;
/// The share of the gap to the wanted rate of turn that closes in a second.
const TURN_RESPONSE: f64 = 3.5;
const RADIUS: f64 = 1.0;
/// With the rower lying flat.
const HEIGHT: f64 = 0.75;
/// The water that the boat needs.
pub const DRAUGHT: f64 = 0.6;
/// The share of its speed that the boat loses in a second, along and across itself.
const DRAG: f64 = 0.5;
const KEEL: f64 = 2.5;
/// The share of the effort that backing water gives, and the share that full rudder costs.
const BACKING: f64 = 0.45;
const RUDDER_COST: f64 = 0.15;
/// The share of its speed that a boat aground keeps in a tick.
const AGROUND_SPEED_KEPT: f64 = 0.9;
/// Hitting something faster than this, in metres a second, is announced.
const NOTABLE_BUMP: f64 = 2.0;

/// Strokes a second, and what each good stroke in a row adds to that and to the pull.
const TEMPO: f64 = 0.7;
const TEMPO_PER_STROKE: f64 = 0.07;
const PULL_PER_STROKE: f64 = 0.085;
pub const LONGEST_STREAK: u8 = 4;
/// A stroke is on the beat within this many seconds of it.
pub const BEAT_WINDOW: f64 = 0.14;
/// A beat that is let go by takes this many strokes off the streak.
const MISSED_BEAT: u8 = 2;
/// A botched stroke keeps this share of the speed, and the oars then do nothing for that many ticks.
const KEPT_BY_BOTCH: f64 = 0.8;
pub const STALL_TICKS: u8 = 36;
/// No rowing makes a boat faster than this.
pub const TOP_ROWING_SPEED: f64 = 6.6;

/// Metres a second in the middle of a current. It weakens over the last metre to its edge.
pub const CURRENT_SPEED: f64 = 2.6;
const CURRENT_EDGE: f64 = 1.0;
/// The share of the gap to the water's speed that closes in a second.
const CURRENT_GRIP: f64 = 2.5;

/// Metres a second.
pub const WAVE_SPEED: f64 = 8.5;
/// Metres from one crest to the next.
pub const WAVE_LENGTH: f64 = 8.0;
/// A wave is caught this fast, within this cosine of its way, and this share of a wave length
/// ahead of its crest.
const CATCHING_SPEED: f64 = 5.2;
const CATCHING_COSINE: f64 = 0.85;
const WAVE_FACE: f64 = 0.45;
/// It is lost beyond this cosine.
const SURFING_COSINE: f64 = 0.75;
/// The share of the gap to the wave's speed that closes in a second.
const WAVE_GRIP: f64 = 3.5;
/// A surfing boat is drawn to this share of a wave length ahead of the crest.
const SWEET_SPOT: f64 = 0.18;

/// What only a rower has. The order of the fields is part of the run file's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Oars {
    /// The good strokes in a row.
    pub streak: u8,
    /// The nearest beat has been played or let go by.
    pub is_beat_over: bool,
    /// The ticks for which the oars do nothing.
    pub stall: u8,
    pub is_surfing: bool,
    /// The velocity that the water lends the boat.
    pub stream: DVec2,
}

impl Oars {
    #[inline]
    fn tempo(&self) -> f64 {
        TEMPO + TEMPO_PER_STROKE * f64::from(self.streak)
    }
}

pub fn gauges(boat: &Mover) -> Gauges {
    let charge = f64::from(boat.oars.streak) / f64::from(LONGEST_STREAK);
    // Once a beat is over, the cue is for the next.
    let cue = if boat.oars.is_beat_over || boat.cycle >= 0.5 {
        let cycles = if boat.oars.is_beat_over && boat.cycle >= 0.5 { 2.0 } else { 1.0 };
        (cycles - boat.cycle) / boat.oars.tempo()
    } else {
        seconds_to_beat(boat)
    };
    Gauges { charge, cue: Some(cue), is_gliding: boat.oars.is_surfing }
}

/// To the nearest beat, which is where a stroke begins. They are negative after it.
#[inline]
pub fn seconds_to_beat(boat: &Mover) -> f64 {
    let cycles = if boat.cycle < 0.5 { -boat.cycle } else { 1.0 - boat.cycle };
    cycles / boat.oars.tempo()
}

/// Puts a runner who has dropped into the water afloat, with no more speed than rowing gives.
pub fn launch(boat: &mut Mover, world: &World) {
    boat.position.y = world.water();
    boat.velocity = level(boat.velocity.xz().clamp_length_max(TOP_ROWING_SPEED));
    boat.height = world.depth(boat.position.xz());
    boat.grounded = false;
}

#[inline]
pub fn step(boat: &mut Mover, tick: Tick<'_>) {
    let stick = tick.controls.stick();
    keep_time(boat, stick, tick);
    boat.turn += (stick.x * TURN_RATE - boat.turn) * (TURN_RESPONSE * TICK);
    let old = boat.heading.xz();
    let ahead = (old + old.perp() * (boat.turn * TICK)).normalize();
    boat.heading = level(ahead);

    let mut along = boat.velocity.xz().dot(ahead);
    along = match ride_wave(boat, along, tick) {
        Some(wave) => along + (wave - along) * (WAVE_GRIP * TICK),
        None => along + (pull(boat, stick) - along) * (DRAG * TICK),
    };
    let across = boat.velocity.xz().dot(ahead.perp()) * (1.0 - KEEL * TICK);
    boat.velocity = level(ahead * along + ahead.perp() * across);
    follow_currents(boat, tick);
    float(boat, tick.world);
}

/// Moves the stroke on, and judges a press against the beat.
#[inline]
fn keep_time(boat: &mut Mover, stick: DVec2, tick: Tick<'_>) {
    let stroke_per_tick = boat.oars.tempo() * TICK;
    let before = boat.cycle;
    // The oars finish their stroke after the stick is let go.
    if stick != DVec2::ZERO || before > stroke_per_tick {
        boat.advance_cycle(stroke_per_tick);
    } else {
        boat.oars.streak = 0;
    }
    let to_beat = seconds_to_beat(boat);
    let oars = &mut boat.oars;
    oars.stall = oars.stall.saturating_sub(1);
    if before < 0.5 && boat.cycle >= 0.5 {
        oars.is_beat_over = false;
    } else if !oars.is_beat_over && to_beat < -BEAT_WINDOW {
        oars.is_beat_over = true;
        oars.streak = oars.streak.saturating_sub(MISSED_BEAT);
    }
    if !tick.is_pressed || stick.y <= 0.0 || oars.stall > 0 {
        return;
    }
    if oars.is_beat_over || to_beat > BEAT_WINDOW {
        oars.streak = 0;
        oars.stall = STALL_TICKS;
        oars.is_surfing = false;
        boat.velocity *= KEPT_BY_BOTCH;
        boat.feats.add(Feat::Botch);
    } else if tick.allowed.has(Technique::Rhythm) {
        oars.is_beat_over = true;
        oars.streak = oars.streak.saturating_add(1).min(LONGEST_STREAK);
        boat.feats.add(Feat::Rhythm);
    }
}

/// The speed toward which the oars drive the boat, at this point of the stroke.
#[inline]
fn pull(boat: &Mover, stick: DVec2) -> f64 {
    /// The pull between strokes, and the scale of the arch that brings its mean to 1.
    const GLIDE: f64 = 0.5;
    const ARCH: f64 = 24.0;
    if boat.oars.stall > 0 {
        return 0.0;
    }
    let effort = if stick.y < 0.0 {
        BACKING * stick.y
    } else {
        stick.y * (1.0 - RUDDER_COST * stick.x.abs())
    };
    // The blades are in the water for the first half of the stroke.
    let stroke = GLIDE + ARCH * larger(0.0, boat.cycle * (0.5 - boat.cycle));
    CRUISE * effort * stroke * (1.0 + PULL_PER_STROKE * f64::from(boat.oars.streak))
}

/// How far ahead of the nearest crest behind it a boat is, as a share of a wave length.
#[inline]
fn place_on_wave(waves: &Prop, boat: &Mover) -> f64 {
    let lengths = (waves.local(boat.position).z - WAVE_SPEED * boat.seconds()) / WAVE_LENGTH;
    lengths - lengths.floor()
}

/// Catches or loses a wave. While the boat surfs, this returns the speed that keeps it on the face.
#[inline]
fn ride_wave(boat: &mut Mover, speed: f64, tick: Tick<'_>) -> Option<f64> {
    let was_surfing = boat.oars.is_surfing;
    boat.oars.is_surfing = false;
    if boat.oars.stall > 0 || boat.grounded || !tick.allowed.has(Technique::Surf) {
        return None;
    }
    let least_cosine = if was_surfing { SURFING_COSINE } else { CATCHING_COSINE };
    let cosine = |waves: &Prop| waves.facing.dot(boat.heading.xz());
    let is_usable =
        |waves: &&Prop| waves.depth_of(boat.position) > 0.0 && cosine(waves) > least_cosine;
    let waves = tick.world.props_of(props::WAVES).find(is_usable)?;
    let place = place_on_wave(waves, boat);
    let is_on_face = if was_surfing {
        place < WAVE_FACE + SWEET_SPOT
    } else {
        (SWEET_SPOT..WAVE_FACE).contains(&place)
    };
    if !is_on_face || speed < CATCHING_SPEED {
        return None;
    }
    let wave_speed = (WAVE_SPEED + (SWEET_SPOT - place) * WAVE_LENGTH) / cosine(waves);
    boat.oars.is_surfing = true;
    if !was_surfing {
        boat.feats.add(Feat::Surf);
    }
    Some(wave_speed)
}

#[inline]
fn follow_currents(boat: &mut Mover, tick: Tick<'_>) {
    let mut water = DVec2::ZERO;
    for current in tick.world.props_of(props::CURRENT) {
        let strength = (current.depth_of(boat.position) / CURRENT_EDGE).clamp(0.0, 1.0);
        water += current.facing * (CURRENT_SPEED * strength);
    }
    if !tick.allowed.has(Technique::Current) {
        water = DVec2::ZERO;
    }
    let help = |stream: DVec2| stream.dot(boat.heading.xz()) > CURRENT_SPEED / 2.0;
    let before = boat.oars.stream;
    let after = before + (water.clamp_length_max(CURRENT_SPEED) - before) * (CURRENT_GRIP * TICK);
    if help(after) && !help(before) {
        boat.feats.add(Feat::Current);
    }
    // A stream that only ever shrank would end as a number that is very slow to compute with.
    boat.oars.stream = if after.length_squared() < 1e-8 { DVec2::ZERO } else { after };
}

#[inline]
fn float(boat: &mut Mover, world: &World) {
    let mut to = boat.position + (boat.velocity + level(boat.oars.stream)) * TICK;
    if let Some(away) = world.push_out(&mut to, RADIUS, HEIGHT) {
        if -boat.velocity.xz().dot(away) > NOTABLE_BUMP {
            boat.feats.add(Feat::Bump);
        }
        boat.glance_off(away);
    }
    let (bed, rise) = world.terrain().surface(to.xz());
    let depth = world.water() - bed;
    boat.grounded = depth < DRAUGHT;
    // Toward deeper water it can always be rowed off.
    if boat.grounded && depth <= boat.height {
        boat.glance_off(-rise.normalize_or(boat.velocity.xz().normalize_or_zero()));
        boat.velocity *= AGROUND_SPEED_KEPT;
        boat.oars.stream = DVec2::ZERO;
    } else {
        boat.position = to;
        boat.height = depth;
    }
}
