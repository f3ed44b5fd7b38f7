//! Finds out by experiment what each action does.
//!
//! Every experiment is compared with the same try without the action, so what the level does by
//! itself cancels out.

mod directed;
mod jumps;
mod lab;
mod steered;
mod words;

use gatelap_drive::{Controls, Directed, Frame, MAX_BUTTONS, Style, View};
use glam::DVec3;

use self::lab::{Lab, Trace, level};
pub use self::words::describe;
use crate::{Halt, Problem, Session};

/// A game may ignore its controls for an introduction. These waits are tried in turn, in seconds.
const WAITS: [f64; 3] = [0.5, 4.5, 12.0];
const HOLD_SECONDS: f64 = 1.0;
const RUN_SECONDS: f64 = 4.0;
/// An action moves the racer if it does this share of what the strongest does.
const LEAST_EFFECT: f64 = 0.08;

/// What the experiments have shown.
#[derive(Clone, Debug)]
pub struct Findings {
    /// How the racer is driven.
    pub controls: Controls,
    /// Where it comes to rest at the start, in the pilot's view.
    pub start: DVec3,
    /// The way that it has to set off, or zero if it can go any way.
    pub facing: DVec3,
    /// How many gates it has passed by then, as on a grid that is past the line.
    pub passed: usize,
    /// The seconds that it takes from rest to nearly as far as a countdown allows. It is 0 with no countdown.
    pub roll_up: f64,
    /// Its height, in metres.
    pub height: f64,
    /// Every action that changes how it moves, and does not end a try.
    pub useful: Vec<u8>,
}

/// An action that moves a racer from how it starts.
struct Mover {
    action: u8,
    trace: Trace,
    /// The tick at which it has had its effect, and the velocity that it has added by then.
    tick: usize,
    velocity: DVec3,
}

/// The way that the racer is set going for the later experiments.
struct Going {
    action: Option<u8>,
    trace: Trace,
}

pub(crate) fn probe(session: &mut Session, halt: &Halt) -> Result<Findings, Problem> {
    let mut lab = Lab::new(session, halt);
    lab.check_repeatability()?;
    for wait in WAITS {
        lab.wait_for(wait);
        if let Some(findings) = experiment(&mut lab)? {
            return Ok(findings);
        }
    }
    Err(lab.failure.unwrap_or(Problem::NoControls))
}

fn experiment(lab: &mut Lab) -> Result<Option<Findings>, Problem> {
    lab.view = View::Upright;
    let idle = lab.run_one(&[(&[], RUN_SECONDS)])?;
    let mut held = lab.run_each(&idle, &[], &[], HOLD_SECONDS, 0.0)?;
    held.retain(|(_, trace)| trace.strays_from(&idle, 0.0));
    let is_coasting = idle.distance(0, lab.ticks(HOLD_SECONDS)) > 4.0 * lab.radius;
    if held.is_empty() && (!is_coasting || lab.may_wait_longer(&idle)) {
        return Ok(None);
    }

    let jumping = jumps::find(lab, &idle, &held)?;
    if jumping.is_some() && lab.level.is_flat {
        lab.view = View::Side;
    }
    let idle = idle.seen(lab.view);
    let jump_action = jumping.as_ref().map(|jumping| jumping.action);
    let mut useful: Vec<u8> = held.iter().map(|(action, _)| *action).collect();
    held.retain(|(action, _)| Some(*action) != jump_action);
    let movers = movers_among(held, &idle, lab);
    let going = set_going(lab, &idle, &movers, is_coasting)?;

    let mut style = None;
    if is_coasting || !directed::has_sideways(&movers) {
        style = steered::find(lab, &going, &movers, jump_action)?;
    }
    let (style, mut buttons) = match style {
        Some(found) => found,
        None => directed::find(lab, &idle, &going, &movers, jump_action)?,
    };
    buttons.splice(0..0, jump_action);
    buttons.truncate(MAX_BUTTONS);
    useful.extend(&buttons);
    useful.retain(|action| lab.is_allowed(*action));

    let (sprint, speed) = match &style {
        Style::Directed(_) => directed::find_sprint(lab, &going, &buttons, jump_action)?,
        Style::Steered(_) => (None, going.trace.top_speed(lab.rate)),
    };
    let start = idle.at(0);
    let extents = (start.rotation * lab.level.size).abs();
    let (facing, width) = match &style {
        Style::Steered(steered) => {
            useful.extend(
                [steered.yaw, steered.pitch, steered.roll]
                    .iter()
                    .flatten()
                    .flat_map(|axis| [axis.positive, axis.negative]),
            );
            let across = lab.level.size.dot(steered.nose.cross(DVec3::Y).abs());
            (start.rotation * steered.nose, across)
        }
        Style::Directed(_) if lab.view == View::Side => (DVec3::ZERO, extents.x),
        Style::Directed(_) => (DVec3::ZERO, lab.level.size.x.min(lab.level.size.z)),
    };
    useful.sort_unstable();
    useful.dedup();
    let controls = Controls {
        view: lab.view,
        style,
        jump_action,
        gravity: jumping.as_ref().map_or(0.0, |jumping| jumping.gravity),
        jumps: jumping.map(|jumping| jumping.jumps).unwrap_or_default(),
        buttons,
        sprint,
        speed: speed.max(2.0 * lab.radius),
        radius: (width / 2.0).max(lab.radius / 2.0),
        tick: 1.0 / lab.rate,
    };
    let is_from_above = lab.level.is_flat && lab.view == View::Upright;
    let height = if is_from_above { width } else { extents.y }.max(controls.radius);
    let passed = if is_coasting { 0 } else { start.passed as usize };
    let start = if is_coasting { lab.first_position() } else { start.position };
    let has_rolled = |&tick: &usize| going.trace.distance(0, tick) > lab.rolling_allowed();
    let roll_up = (0..going.trace.len()).find(has_rolled).unwrap_or_default().saturating_sub(1)
        as f64
        / lab.rate;
    Ok(Some(Findings { controls, start, facing, passed, roll_up, height, useful }))
}

fn movers_among(held: Vec<(u8, Trace)>, idle: &Trace, lab: &Lab) -> Vec<Mover> {
    /// The effect is read once it is this near to its greatest, before any wall has turned it.
    const NEARLY: f64 = 0.97;

    let mut movers = Vec::new();
    for (action, trace) in held {
        let trace = trace.seen(lab.view);
        let added = |tick| trace.velocity(tick, lab.rate) - idle.velocity(tick, lab.rate);
        // A racer that walks off an edge falls, which is none of the action's doing.
        let rises = (1..trace.len()).map(added).find(|it| it.length() > lab.radius / 2.0);
        let is_vertical = rises.is_some_and(|it| it.y.abs() > 2.0 * level(it).length());
        let effect = |tick| if is_vertical { added(tick) } else { level(added(tick)) };
        let most = (1..trace.len()).map(|tick| effect(tick).length()).fold(0.0, f64::max);
        let Some(tick) = (1..trace.len()).find(|&it| effect(it).length() >= NEARLY * most) else {
            continue;
        };
        let velocity = effect(tick);
        movers.push(Mover { action, trace, tick, velocity });
    }
    let most = movers.iter().map(|mover| mover.velocity.length()).fold(0.0, f64::max);
    let least = (LEAST_EFFECT * most).max(lab.radius / 4.0);
    movers.retain(|mover| mover.velocity.length() > least);
    movers
}

/// Holds whichever action gives the racer a clear run, toward the first gate if there is a choice.
fn set_going(
    lab: &mut Lab,
    idle: &Trace,
    movers: &[Mover],
    is_coasting: bool,
) -> Result<Going, Problem> {
    /// Going forward is faster than reversing if it is this many times as fast.
    const CLEARLY: f64 = 1.3;

    let mut movers: Vec<&Mover> = movers.iter().filter(|it| it.velocity.y == 0.0).collect();
    if movers.iter().any(|mover| !lab.sounds_like_boost(mover.action)) {
        movers.retain(|mover| !lab.sounds_like_boost(mover.action));
    }
    let to_gate = level(lab.first_target() - idle.at(0).position).normalize_or_zero();
    let worth = |mover: &Mover| {
        let is_toward = mover.velocity.dot(to_gate) > 0.0;
        mover.velocity.length() * if is_toward { CLEARLY } else { 1.0 }
    };
    let best = movers.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
    match best.filter(|_| !is_coasting) {
        Some(mover) => {
            let trace = lab.run_one(&[(&[mover.action], RUN_SECONDS)])?;
            Ok(Going { action: Some(mover.action), trace })
        }
        None => Ok(Going { action: None, trace: idle.clone() }),
    }
}

/// The style of a racer that no action is known to drive.
fn no_style() -> Style {
    Style::Directed(Directed { frame: Frame::World, pushes: Vec::new(), is_digital: true })
}

/// The nearest axis, if the direction is close to one. Walls and slopes blur a measurement.
fn snapped(direction: DVec3) -> DVec3 {
    /// The cosine of 22 degrees.
    const CLOSE: f64 = 0.927;
    let direction = direction.normalize_or_zero();
    let axes = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    axes.into_iter().find(|axis| axis.dot(direction) > CLOSE).unwrap_or(direction)
}
