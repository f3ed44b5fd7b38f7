//! Works out the controls of a racer that goes where the stick points.

use gatelap_drive::{Directed, Frame, Move, Push, Style, View};
use glam::DVec3;

use super::lab::{Lab, Trace, level};
use super::{Going, HOLD_SECONDS, Mover, RUN_SECONDS, no_style, snapped};
use crate::Problem;

/// Two directions are the same if their cosine is above this.
const ALIKE: f64 = 0.85;
const LEAD_SECONDS: f64 = 0.6;
const PRESS_SECONDS: f64 = 0.5;
/// A button matters if it changes the distance that is covered by this share.
const LEAST_CHANGE: f64 = 0.01;

/// Whether the racer can set off in more than one line, which a car cannot.
pub fn has_sideways(movers: &[Mover]) -> bool {
    let direction = |mover: &Mover| level(mover.velocity).normalize_or_zero();
    let is_across = |a: &Mover, b: &Mover| direction(a).cross(direction(b)).length() > ALIKE;
    movers.iter().any(|a| movers.iter().any(|b| is_across(a, b)))
}

/// Returns the style, and the other actions that change how the racer moves.
pub fn find(
    lab: &mut Lab,
    idle: &Trace,
    going: &Going,
    movers: &[Mover],
    jump_action: Option<u8>,
) -> Result<(Style, Vec<u8>), Problem> {
    let chosen = one_for_each_direction(movers, lab);
    let frame = if lab.level.is_flat { Frame::World } else { frame_of(&chosen, idle, lab) };
    let mut pushes = Vec::new();
    for mover in &chosen {
        let direction = snapped(in_frame(frame, mover, mover.tick, mover.velocity));
        // In a side view, down is a crouch or a drop, and up a ladder.
        if lab.view == View::Upright || direction.y == 0.0 {
            pushes.push(Push { action: mover.action, direction });
        }
    }

    let with: Vec<u8> = going.action.into_iter().collect();
    let traces = lab.run_each(&going.trace, &[(&with, LEAD_SECONDS)], &with, PRESS_SECONDS, 0.0)?;
    let (from, to) = (lab.ticks(LEAD_SECONDS), lab.ticks(LEAD_SECONDS + PRESS_SECONDS));
    let mut buttons = Vec::new();
    for (action, trace) in traces {
        let is_known = Some(action) == jump_action || pushes.iter().any(|it| it.action == action);
        let usual = going.trace.distance(from, to);
        let changes_speed = (trace.distance(from, to) - usual).abs() > LEAST_CHANGE * usual;
        let turn = trace.at(to).camera_yaw - going.trace.at(to).camera_yaw;
        let is_for_camera = turn.abs() > 0.1;
        if !is_known && changes_speed && !is_for_camera {
            buttons.push(action);
        }
    }
    if pushes.is_empty() {
        return Ok((no_style(), buttons));
    }
    let is_digital = is_digital(lab, &pushes)?;
    Ok((Style::Directed(Directed { frame, pushes, is_digital }), buttons))
}

/// A dash goes the same way as one of the directions, at another speed than the others have.
fn one_for_each_direction<'a>(movers: &'a [Mover], lab: &Lab) -> Vec<&'a Mover> {
    let mut speeds: Vec<f64> = movers.iter().map(|mover| mover.velocity.length()).collect();
    speeds.sort_by(f64::total_cmp);
    let usual = speeds.get(speeds.len().saturating_sub(1) / 2).copied().unwrap_or_default();
    let oddness = |mover: &Mover| {
        let by_name = if lab.sounds_like_boost(mover.action) { usual } else { 0.0 };
        (mover.velocity.length() - usual).abs() + by_name
    };
    let mut sorted: Vec<&Mover> = movers.iter().collect();
    sorted.sort_by(|a, b| oddness(a).total_cmp(&oddness(b)));
    let mut chosen: Vec<&Mover> = Vec::new();
    for mover in sorted {
        let direction = mover.velocity.normalize();
        if chosen.iter().all(|other| other.velocity.normalize().dot(direction) < ALIKE) {
            chosen.push(mover);
        }
    }
    chosen
}

fn in_frame(frame: Frame, mover: &Mover, tick: usize, velocity: DVec3) -> DVec3 {
    let sample = mover.trace.at(tick);
    frame.rotation(sample.camera_yaw).inverse() * velocity.normalize_or_zero()
}

/// The frame in which each action keeps its direction best. While the camera keeps still, the world
/// and the camera cannot be told apart, and the camera is the more usual.
fn frame_of(movers: &[&Mover], idle: &Trace, lab: &Lab) -> Frame {
    let wander = |frame: Frame| {
        let mut total = 0.0;
        for mover in movers {
            let first = in_frame(frame, mover, mover.tick, mover.velocity);
            for tick in mover.tick..mover.trace.len() {
                let velocity =
                    level(mover.trace.velocity(tick, lab.rate) - idle.velocity(tick, lab.rate));
                if velocity.length() > 0.9 * mover.velocity.length() {
                    total += in_frame(frame, mover, tick, velocity).distance(first);
                }
            }
        }
        total
    };
    if wander(Frame::World) < 0.5 * wander(Frame::Camera) { Frame::World } else { Frame::Camera }
}

/// Whether a weaker press does just the same. A game that normalises its stick shows the difference
/// only on a slant.
fn is_digital(lab: &mut Lab, pushes: &[Push]) -> Result<bool, Problem> {
    const WEAKER: f32 = 0.7;
    let first = pushes[0];
    let across = pushes.iter().find(|push| push.direction.dot(first.direction).abs() < 0.5);
    let ticks = lab.ticks(HOLD_SECONDS / 2.0) as u32;
    let press = |strength: f32| {
        let mut pad = vec![(first.action, strength)];
        pad.extend(across.map(|push| (push.action, 1.0)));
        vec![Move::hold(pad, ticks)]
    };
    let traces = lab.run_all(&[press(1.0), press(WEAKER)])?;
    Ok(!traces[0].strays_from(&traces[1], 0.0))
}

/// The button that keeps the racer faster while it is held, if there is one, and the top speed with it.
pub fn find_sprint(
    lab: &mut Lab,
    going: &Going,
    buttons: &[u8],
    jump_action: Option<u8>,
) -> Result<(Option<u8>, f64), Problem> {
    /// A sprint is this many times as fast for this many seconds, which a dash is not.
    const FASTER: f64 = 1.1;
    const LASTING: f64 = 0.45;
    let mut best = (None, going.trace.top_speed(lab.rate));
    for &button in buttons.iter().filter(|&&button| Some(button) != jump_action) {
        let held: Vec<u8> = going.action.into_iter().chain([button]).collect();
        let trace = lab.run_one(&[(&held, RUN_SECONDS)])?;
        let is_fast =
            |tick: &usize| level(trace.velocity(*tick, lab.rate)).length() > FASTER * best.1;
        if (0..trace.len()).filter(is_fast).count() > lab.ticks(LASTING) {
            best = (Some(button), trace.top_speed(lab.rate));
        }
    }
    Ok(best)
}
