//! Explores where no plan gets through, as Go-Explore does: it goes back to a place that some try
//! has reached, by replaying that try, and makes random moves from there.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use gatelap_drive::{Move, Outcome, Style};
use glam::{DQuat, DVec3, IVec3};

use super::Chance;
use super::lineage::Prefix;
use crate::map::Map;
use crate::probe::Findings;

/// A cell is as wide as the racer goes in this many seconds.
const CELL_SECONDS: f64 = 0.3;
/// A place is not kept if its try ended within this many seconds, since it may be beyond saving.
const DOOMED_SECONDS: f64 = 0.5;
/// One move lasts between these many seconds.
const MOVE_SECONDS: [f64; 2] = [0.15, 1.5];
/// The moves of a try last as long as the replay before them, within these bounds.
const ROAMING_SECONDS: [f64; 2] = [3.0, 10.0];
/// The best of this many cells is gone back to.
const ENTRANTS: usize = 12;
/// A place is worth a plan if it is this share as far from the gate as the last that was.
const CLEARLY_NEARER: f64 = 0.7;

/// The quickest known way to one place.
#[derive(Clone)]
pub(super) struct Cell {
    pub prefix: Prefix,
    pub position: DVec3,
    pub passed: u32,
    to_gate: f64,
    visits: u32,
}

#[derive(Default)]
pub(super) struct Explorer {
    /// By the number of gates passed.
    stages: Vec<Vec<Cell>>,
    indexes: HashMap<(u32, IVec3), usize>,
    /// The gates passed and the metres to the next, of the furthest cell that has been reported.
    frontier: Option<(u32, f64)>,
}

impl Explorer {
    /// Notes the places of a try. Returns one that is clearly further on than any before.
    pub fn absorb(&mut self, outcome: &Outcome, map: &Map, findings: &Findings) -> Option<Cell> {
        let controls = &findings.controls;
        let size = (CELL_SECONDS * controls.speed).max(2.0 * controls.radius);
        let sizes = DVec3::new(size, if controls.can_fly() { size } else { findings.height }, size);
        let stops = map.gates.stops(0.0);
        let safe = outcome.samples.len().saturating_sub((DOOMED_SECONDS / controls.tick) as usize);
        let tape = Arc::new(outcome.tape.clone());
        let mut best: Option<Cell> = None;
        for (tick, pair) in outcome.samples[..safe].windows(2).enumerate() {
            let (position, passed) = (controls.view.of(pair[1].position), pair[1].passed);
            let is_falling =
                controls.view.of(pair[0].position).y - position.y > controls.speed * controls.tick;
            let Some(stop) =
                stops.get(passed as usize).filter(|_| !is_falling || controls.can_fly())
            else {
                continue;
            };
            let prefix = Prefix { tape: Arc::clone(&tape), ticks: tick as u32 + 2 };
            let to_gate = position.distance(map.gates.centre(stop));
            let cell = Cell { prefix, position, passed, to_gate, visits: 0 };
            if best.as_ref().is_none_or(|best| (passed, -to_gate) > (best.passed, -best.to_gate)) {
                best = Some(cell.clone());
            }
            self.keep((position / sizes).round().as_ivec3(), cell);
        }
        let best = best?;
        let is_new = |(passed, to_gate): (u32, f64)| {
            best.passed > passed || best.passed == passed && best.to_gate < CLEARLY_NEARER * to_gate
        };
        self.frontier.is_none_or(is_new).then(|| {
            self.frontier = Some((best.passed, best.to_gate));
            best
        })
    }

    fn keep(&mut self, place: IVec3, cell: Cell) {
        let stage = cell.passed as usize;
        self.stages.resize_with(self.stages.len().max(stage + 1), Vec::new);
        let cells = &mut self.stages[stage];
        let index = *self.indexes.entry((cell.passed, place)).or_insert(cells.len());
        match cells.get_mut(index) {
            None => cells.push(cell),
            Some(known) if cell.prefix.ticks < known.prefix.ticks => {
                *known = Cell { visits: known.visits, ..cell }
            }
            Some(_) => {}
        }
    }

    /// Where to go back to, if anywhere has been reached, and what to do from there.
    pub fn propose(
        &mut self,
        map: &Map,
        findings: &Findings,
        chance: &mut Chance,
    ) -> (Option<Prefix>, Vec<Move>) {
        let cell = self.choose(chance);
        let (position, passed) =
            cell.as_ref().map_or((findings.start, 0), |it| (it.position, it.passed));
        let gate = map
            .gates
            .stops(0.0)
            .get(passed as usize)
            .map_or(position, |stop| map.gates.centre(stop));
        let tick = findings.controls.tick;
        let replayed = cell.as_ref().map_or(0.0, |cell| f64::from(cell.prefix.ticks) * tick);
        let mut left = replayed.clamp(ROAMING_SECONDS[0], ROAMING_SECONDS[1]);
        let is_blind =
            matches!(&findings.controls.style, Style::Directed(it) if it.pushes.is_empty());
        let is_blind = is_blind || chance.happens(0.15);
        let mut moves = Vec::new();
        while left > 0.0 {
            let seconds = chance.scale(MOVE_SECONDS[0], MOVE_SECONDS[1]);
            let ticks = (seconds / tick).ceil() as u32;
            if is_blind {
                moves.extend(blind_moves(&findings.useful, ticks, chance));
            } else {
                moves.extend(headed_moves(gate - position, findings, ticks, chance));
            }
            left -= seconds;
        }
        (cell.map(|cell| cell.prefix), moves)
    }

    /// A cell that has been left alone, and that is near its gate, is the likelier.
    fn choose(&mut self, chance: &mut Chance) -> Option<Cell> {
        let back = usize::from(chance.happens(0.15)).min(self.stages.len().checked_sub(1)?);
        let cells = self.stages.iter_mut().rev().skip(back).find(|cells| !cells.is_empty())?;
        let greed = chance.between(0.0, 2.0);
        let tiredness =
            |cell: &Cell| f64::from(cell.visits + 1) * cell.to_gate.max(1e-3).powf(greed);
        let entrants: Vec<usize> = (0..ENTRANTS).map(|_| chance.below(cells.len())).collect();
        let index = entrants
            .into_iter()
            .min_by(|&a, &b| tiredness(&cells[a]).total_cmp(&tiredness(&cells[b])))?;
        cells[index].visits += 1;
        Some(cells[index].clone())
    }
}

/// Holds some of the actions, or goes to and fro between two sets of them, as rowing needs.
fn blind_moves(actions: &[u8], ticks: u32, chance: &mut Chance) -> Vec<Move> {
    let mut pad =
        || actions.iter().filter(|_| chance.happens(0.35)).map(|&it| (it, 1.0)).collect::<Vec<_>>();
    let pads = [pad(), pad()];
    let stroke = if chance.happens(0.3) { 2 + chance.below(10) as u32 } else { ticks };
    (0..ticks.div_ceil(stroke) as usize)
        .map(|index| Move::hold(pads[index % 2].clone(), stroke))
        .collect()
}

fn headed_moves(to_gate: DVec3, findings: &Findings, ticks: u32, chance: &mut Chance) -> Vec<Move> {
    let controls = &findings.controls;
    let turn = if chance.happens(0.5) { 0.5 * chance.normal() } else { chance.between(0.0, TAU) };
    let mut heading = DQuat::from_rotation_y(turn) * to_gate.normalize_or(DVec3::X);
    heading.y = if controls.can_fly() { heading.y + 0.3 * chance.normal() } else { 0.0 };
    let heading = (!chance.happens(0.1)).then_some(heading);
    let others = controls.buttons.iter().filter(|&&action| controls.jump_action != Some(action));
    let pad: Vec<(u8, f32)> =
        others.filter(|_| chance.happens(0.25)).map(|&it| (it, 1.0)).collect();
    let mut moves = Vec::new();
    if let Some((action, jump)) = controls.jump_action.zip(chance.pick(&controls.jumps))
        && chance.happens(0.5)
    {
        let jumping =
            Move { ticks: jump.hold, pad: [&pad[..], &[(action, 1.0)]].concat(), heading };
        moves.push(jumping.clone());
        if let Some(again) = jump.again {
            moves.extend([Move { ticks: again - jump.hold, pad: pad.clone(), heading }, jumping]);
        }
    }
    moves.push(Move { ticks, pad, heading });
    moves
}
