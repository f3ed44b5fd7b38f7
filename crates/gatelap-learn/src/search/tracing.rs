//! Makes a plan of a run that someone else made.

use gatelap::inputs::Tape;
use gatelap_drive::{Controls, Habit, Knot, Leap, Line, Plan, Sample, Tuning};
use glam::DVec3;

use super::changes::tidy;
use super::mutating::pads_of;
use crate::map::{Draft, Map, Stop};
use crate::probe::Findings;

/// A ghost's poses are smoothed, so a change of speed is measured over this many seconds.
const SPAN_SECONDS: f64 = 0.05;
/// A take-off gains at least this share of a jump's upward speed.
const TAKE_OFF: f64 = 0.45;

/// A jump in a run, in ticks.
struct Hop {
    from: usize,
    again: Option<usize>,
    to: usize,
}

/// The plan, and the gates in the order in which the run took them.
pub(super) fn traced(
    samples: &[Sample],
    tape: Option<&Tape>,
    map: &Map,
    findings: &Findings,
    tuning: Tuning,
) -> (Plan, Vec<Stop>) {
    let controls = &findings.controls;
    let mut path: Vec<DVec3> =
        samples.iter().map(|sample| controls.view.of(sample.position)).collect();
    let hops = hops_in(&path, controls);
    for hop in &hops {
        let (low, high) = (path[hop.from].y, path[hop.to].y);
        for (tick, point) in path[hop.from..hop.to].iter_mut().enumerate() {
            point.y = low + (high - low) * tick as f64 / (hop.to - hop.from) as f64;
        }
    }

    // A ghost begins at the first gate, and its racer before that.
    let mut draft = Draft {
        points: vec![findings.start],
        passed: vec![findings.passed],
        flights: Vec::new(),
        stops: Vec::new(),
    };
    draft.follow(&Line::new(vec![findings.start, path[0]]), map.spacing(), findings.passed);
    let mut places = Vec::new();
    let mut ticks = vec![0; draft.points.len()];
    for (tick, (&point, sample)) in path.iter().zip(samples).enumerate() {
        let share = point.distance(draft.points[draft.points.len() - 1]) / map.spacing();
        places.push((draft.points.len() - 1) as f64 + share.min(1.0));
        if share >= 1.0 || tick + 1 == path.len() {
            draft.points.push(point);
            draft.passed.push((sample.passed as usize).max(findings.passed));
            ticks.push(tick);
        }
    }
    draft.run_out(controls.speed, map.spacing());

    let pads = tape.map(pads_of).unwrap_or_default();
    let mut knots: Vec<Knot> = draft.knots(controls, tuning);
    for (knot, pad) in knots.iter_mut().zip(ticks.iter().map_while(|&tick| pads.get(tick))) {
        for (habit, action) in knot.habits.iter_mut().zip(&controls.buttons) {
            let is_held = pad.iter().any(|(held, _)| held == action);
            if is_held && controls.jump_action != Some(*action) {
                *habit = Habit::Hold;
            }
        }
    }
    let hold = controls.jumps.iter().map(|jump| jump.hold).max().unwrap_or_default();
    let leap_of = |hop: &Hop| Leap {
        from: places[hop.from],
        to: places[hop.to] + 1.0,
        hold,
        again: hop.again.map(|again| (again - hop.from) as u32),
    };
    let leaps = hops.iter().map(leap_of).collect();
    let mut plan =
        Plan { knots, leaps, waits: Vec::new(), head_start: 0.0, fall_depth: map.fall_depth() };
    tidy(&mut plan);
    (plan, stops_of(&plan_points(samples, controls), map))
}

fn plan_points(samples: &[Sample], controls: &Controls) -> Vec<(DVec3, u32)> {
    samples.iter().map(|sample| (controls.view.of(sample.position), sample.passed)).collect()
}

fn stops_of(points: &[(DVec3, u32)], map: &Map) -> Vec<Stop> {
    let mut stops = map.gates.stops(0.0);
    if map.gates.is_in_any_order() {
        for (pass, stop) in stops.iter_mut().enumerate() {
            let at_gate = points.iter().find(|&&(_, passed)| passed as usize > pass);
            stop.gate = at_gate.map_or(stop.gate, |&(position, _)| map.gates.nearest(position));
        }
    }
    stops
}

fn hops_in(path: &[DVec3], controls: &Controls) -> Vec<Hop> {
    let Some(jump) = controls.jumps.last() else { return Vec::new() };
    let lift =
        jump.heights.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max) / controls.tick;
    let span = (SPAN_SECONDS / controls.tick).ceil() as usize;
    let climb = |tick: usize| (path[tick + span].y - path[tick].y) / (span as f64 * controls.tick);
    let kick = |tick: usize| climb(tick) - climb(tick - span);
    let free_fall = -0.3 * controls.gravity * span as f64 * controls.tick;

    let mut hops: Vec<Hop> = Vec::new();
    let mut tick = span;
    while tick + 2 * span < path.len() {
        let is_take_off = climb(tick) > TAKE_OFF * lift
            && kick(tick) > TAKE_OFF * lift
            && kick(tick) >= kick(tick + 1);
        if !is_take_off {
            tick += 1;
            continue;
        }
        let end = path.len() - span - 1;
        let to = (tick + 2 * span..end).find(|&later| kick(later) > -free_fall).unwrap_or(end);
        let can_jump_again = controls.jumps.iter().any(|jump| jump.again.is_some());
        match hops.last_mut() {
            // It took off again without having landed.
            Some(last) if can_jump_again && last.again.is_none() && tick <= last.to + span + 1 => {
                last.again = Some(tick);
                last.to = to;
            }
            _ => hops.push(Hop { from: tick, again: None, to }),
        }
        tick = to;
    }
    hops
}
