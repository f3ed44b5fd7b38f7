//! Changes the inputs of a run themselves, as tool-assisted runs are made.

use gatelap::inputs::{Input, Tape};
use gatelap_drive::{Move, Pad};

use super::Chance;

/// A change lasts between these many seconds.
const SECONDS: [f64; 2] = [0.02, 0.5];

/// What is held in each tick.
pub(super) fn pads_of(tape: &Tape) -> Vec<Pad> {
    let mut entries = tape.entries.iter().peekable();
    let mut pad = Pad::new();
    let mut pads = Vec::new();
    for tick in 0..tape.ticks() {
        while let Some(entry) = entries.next_if(|entry| entry.tick == tick) {
            if let Input::Action(action, state) = entry.input {
                pad.retain(|&(held, _)| held != action);
                pad.extend(state.is_pressed.then_some((action, state.raw_strength)));
            }
        }
        pads.push(pad.clone());
    }
    pads
}

/// How many ticks to replay, and the changed inputs that follow them.
///
/// Nothing steers the racer back afterwards, so a change near the end is the likelier to survive.
pub(super) fn mutated(tape: &Tape, actions: &[u8], chance: &mut Chance) -> (u32, Vec<Move>) {
    let mut pads = pads_of(tape);
    let first = (pads.len() as f64 * (1.0 - chance.between(0.0, 1.0).powi(2))) as usize;
    let first = first.min(pads.len().saturating_sub(1));
    let ticks = (chance.scale(SECONDS[0], SECONDS[1]) * f64::from(tape.opening.tick_rate)).ceil();
    let last = (first + ticks as usize).min(pads.len());
    let action = chance.pick(actions).copied().unwrap_or_default();
    match chance.below(4) {
        0 => drop(pads.drain(first..last.min(pads.len().saturating_sub(1)))),
        1 => {
            let neighbour = if chance.happens(0.5) { first.saturating_sub(1) } else { last };
            let held = pads.get(neighbour).cloned().unwrap_or_default();
            pads[first..last].fill(held);
        }
        _ => {
            let change = chance.normal() as f32 * 0.6;
            pads[first..last].iter_mut().for_each(|pad| nudge(pad, action, change));
        }
    }
    let runs = pads[first..].chunk_by(|a, b| a == b);
    (first as u32, runs.map(|run| Move::hold(run[0].clone(), run.len() as u32)).collect())
}

fn nudge(pad: &mut Pad, action: u8, change: f32) {
    let old = pad.iter().find(|&&(held, _)| held == action).map_or(0.0, |&(_, strength)| strength);
    let new = (old + change).min(1.0);
    pad.retain(|&(held, _)| held != action);
    pad.extend((new > 0.0).then_some((action, new)));
}
