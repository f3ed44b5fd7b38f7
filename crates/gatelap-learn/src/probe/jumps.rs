//! Finds the action that jumps, and how high and long its jumps are.

use gatelap_drive::{Jump, Move, View};

use super::HOLD_SECONDS;
use super::lab::{Lab, Trace};
use crate::Problem;

const TAP_SECONDS: f64 = 0.05;
const FLIGHT_SECONDS: f64 = 2.0;
/// If the start is under a ceiling, the racer goes this many seconds each way to find open sky.
const STROLLS: [f64; 2] = [0.6, 1.4];
/// Another way to jump is worth having if it is this many times as high or as long.
const CLEARLY_MORE: f64 = 1.12;

pub struct Jumping {
    pub action: u8,
    pub jumps: Vec<Jump>,
    pub gravity: f64,
}

fn peak(heights: &[f64]) -> (usize, f64) {
    let highest = heights.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    highest.unwrap_or_default()
}

/// A jump goes up and comes down again by itself. In 2D, up is the top of the screen.
pub fn find(lab: &mut Lab, idle: &Trace, held: &[(u8, Trace)]) -> Result<Option<Jumping>, Problem> {
    let view = if lab.level.is_flat { View::Side } else { View::Upright };
    let rise = |trace: &Trace, tick| view.of(trace.at(tick).position - idle.at(tick).position).y;
    let least = lab.radius / 4.0;
    for (action, trace) in held {
        // A racer that is driven up a slope rises too, but it goes further than it rises.
        let first = (0..trace.len()).find(|&tick| rise(trace, tick) > least);
        let is_upward = first.is_some_and(|tick| {
            trace.at(tick).position.distance(idle.at(tick).position) < 1.5 * rise(trace, tick)
        });
        let mut spot = Spot { action: *action, view, lead: Vec::new(), base: idle.clone() };
        let Some(mut jumps) = is_upward.then(|| spot.jumps(lab)).transpose()?.flatten() else {
            continue;
        };
        let others = held.iter().map(|(other, _)| *other).filter(|other| other != action);
        for (other, seconds) in others.flat_map(|other| STROLLS.map(|seconds| (other, seconds))) {
            if !jumps.iter().any(hits_ceiling) {
                break;
            }
            spot.move_on(lab, other, seconds)?;
            let is_better =
                |new: &Vec<Jump>| highest(new) > highest(&jumps) || !new.iter().any(hits_ceiling);
            jumps = spot.jumps(lab)?.filter(is_better).unwrap_or(jumps);
        }

        let (top, height) = peak(&jumps[0].heights);
        let ticks = (jumps[0].heights.len() - top).max(top + 1);
        let gravity = 2.0 * height / (ticks as f64 / lab.rate).powi(2);
        return Ok(Some(Jumping { action: *action, jumps, gravity }));
    }
    Ok(None)
}

fn highest(jumps: &[Jump]) -> f64 {
    jumps.iter().map(|jump| peak(&jump.heights).1).fold(0.0, f64::max)
}

/// A jump that is cut short is still rising fast just before its top.
fn hits_ceiling(jump: &Jump) -> bool {
    let climbs: Vec<f64> = jump.heights.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let fastest = climbs.iter().copied().fold(0.0, f64::max);
    let (top, _) = peak(&jump.heights);
    top > 3 && climbs[top - 3] > 0.3 * fastest && top > jump.hold as usize + 2
        || climbs.windows(3).any(|three| three[0] > 0.5 * fastest && three[2] <= 0.0)
}

/// A place to jump from.
struct Spot {
    action: u8,
    view: View,
    /// The moves that lead there, and what the racer does if it then stays.
    lead: Vec<Move>,
    base: Trace,
}

impl Spot {
    fn move_on(&mut self, lab: &mut Lab, action: u8, seconds: f64) -> Result<(), Problem> {
        self.lead = lab.moves_of(&[(&[action], seconds), (&[], 0.5)]);
        self.base = lab.run_one(&[(&[action], seconds), (&[], 0.5 + FLIGHT_SECONDS)])?;
        Ok(())
    }

    /// The heights after each tick of some moves.
    fn heights(
        &self,
        lab: &mut Lab,
        experiments: Vec<Vec<Move>>,
    ) -> Result<Vec<Vec<f64>>, Problem> {
        let from = self.lead.iter().map(|it| it.ticks as usize).sum::<usize>() + 1;
        let whole: Vec<_> =
            experiments.into_iter().map(|moves| [self.lead.clone(), moves].concat()).collect();
        let rise = |trace: &Trace, tick| {
            self.view.of(trace.at(tick).position - self.base.at(tick).position).y
        };
        let heights_of =
            |trace: &Trace| (from..trace.len()).map(|tick| rise(trace, tick)).collect();
        Ok(lab.run_all(&whole)?.iter().map(heights_of).collect())
    }

    /// A tap, a press that is held to the top, and second presses at the top and near the end.
    fn jumps(&self, lab: &mut Lab) -> Result<Option<Vec<Jump>>, Problem> {
        let jump = |hold: usize, again: Option<usize>, heights: Vec<f64>| {
            let again = again.map(|again| again as u32);
            Some(Jump { hold: hold as u32, again, heights: until_landing(heights.into_iter())? })
        };
        let (tap, long) = (lab.ticks(TAP_SECONDS).max(2), lab.ticks(HOLD_SECONDS));
        let presses = [tap, long].map(|hold| moves_of(lab, self.action, hold, None));
        let mut heights = self.heights(lab, presses.to_vec())?;
        let Some(tapped) = jump(tap, None, heights.remove(0)) else { return Ok(None) };
        let held = jump(long, None, heights.remove(0));
        let held = held.unwrap_or_else(|| tapped.clone());
        let hold = peak(&held.heights).0.clamp(tap, long);
        let agains = [hold + 3, (held.heights.len() * 17 / 20).max(hold + 3)];
        let mut jumps = vec![tapped];
        add_if_better(&mut jumps, Some(Jump { hold: hold as u32, ..held }));
        let doubles = agains.map(|again| moves_of(lab, self.action, hold, Some(again)));
        for (again, heights) in agains.into_iter().zip(self.heights(lab, doubles.to_vec())?) {
            add_if_better(&mut jumps, jump(hold, Some(again), heights));
        }
        Ok(Some(jumps))
    }
}

fn moves_of(lab: &Lab, action: u8, hold: usize, again: Option<usize>) -> Vec<Move> {
    let press = Move::hold(vec![(action, 1.0)], hold as u32);
    let mut moves = vec![press.clone()];
    if let Some(again) = again {
        moves.extend([Move::hold(Vec::new(), (again - hold) as u32), press]);
    }
    moves.push(Move::hold(Vec::new(), lab.ticks(FLIGHT_SECONDS) as u32));
    moves
}

/// The heights until the racer is back on the ground, or none if it does not come down.
fn until_landing(heights: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
    /// It has landed when it is below this share of its greatest height.
    const LANDED: f64 = 0.03;
    let mut kept = Vec::new();
    let mut highest: f64 = 0.0;
    for height in heights {
        kept.push(height);
        highest = highest.max(height);
        if highest > 0.01 && height < LANDED * highest {
            return Some(kept);
        }
    }
    None
}

fn add_if_better(jumps: &mut Vec<Jump>, jump: Option<Jump>) {
    let Some(jump) = jump else { return };
    let beats = |known: &Jump| {
        peak(&jump.heights).1 > CLEARLY_MORE * peak(&known.heights).1
            || jump.heights.len() as f64 > CLEARLY_MORE * known.heights.len() as f64
    };
    if jumps.iter().all(beats) {
        jumps.push(jump);
    }
}
