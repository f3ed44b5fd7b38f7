//! Where the gates are during one step, and that step as each gate sees it.
//!
//! A moving gate is judged in its own space: the racer's path is carried back to where the gate
//! rests. That path is curved, so it is followed in short straight pieces.

use std::collections::BTreeMap;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Course, Displacement, GameTime, Gate, Motion};

/// A piece lasts no longer than this, in seconds.
const LONGEST_PIECE: f64 = 0.001;
/// A step of over a second is followed less finely, so that its cost has a bound.
const MOST_PIECES: f64 = 1024.0;
/// A gate that the game moves is only known at the ends of a step, so finer pieces would add nothing.
const PIECES_OF_A_FREE_GATE: u32 = 8;

/// One opening of a course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Way {
    pub index: usize,
    /// 0 for the gate itself, and from 1 for its alternatives.
    pub via: usize,
}

/// Each opening of gate `index`.
pub(crate) fn ways_of(course: &Course, index: usize) -> impl Iterator<Item = (Way, &Gate)> {
    course.gates()[index].ways().enumerate().map(move |(via, gate)| (Way { index, via }, gate))
}

/// Where a gate that the game moves was at the two ends of a step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Travel {
    pub from: Displacement,
    pub to: Displacement,
}

impl Travel {
    const NONE: Self = Self { from: Displacement::NONE, to: Displacement::NONE };
}

/// One straight move of the racer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub from: DVec3,
    pub to: DVec3,
    /// The part of the step in which the racer is low enough for a gate to count.
    pub low_enough: (f64, f64),
}

impl Sweep {
    pub fn new(from: DVec3, to: DVec3, heights: (f64, f64), ceiling: Option<f64>) -> Self {
        let (first, last) = heights;
        let low_enough = match ceiling.map(|top| (first < top, last < top, top)) {
            None | Some((true, true, _)) => (0.0, 1.0),
            Some((true, false, top)) => (0.0, (top - first) / (last - first)),
            Some((false, true, top)) => ((first - top) / (first - last), 1.0),
            Some((false, false, _)) => (1.0, 0.0),
        };
        Self { from, to, low_enough }
    }

    /// The racer's position at that fraction of the step. Both ends are exact.
    pub fn point_at(&self, fraction: f64) -> DVec3 {
        if fraction >= 1.0 { self.to } else { self.from + (self.to - self.from) * fraction }
    }

    /// The first fraction of a window, and no earlier than `after`, at which a gate counts.
    pub fn first_in(&self, window: (f64, f64), after: f64) -> Option<f64> {
        let (opens, closes) = window;
        let fraction = opens.max(after).max(self.low_enough.0);
        (fraction <= closes.min(self.low_enough.1)).then_some(fraction)
    }
}

/// A straight part of a step, in the space where a gate rests.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub from: DVec3,
    pub to: DVec3,
    begins: f64,
    span: f64,
}

impl Piece {
    /// The whole step, as a fixed gate sees it.
    pub fn whole(sweep: &Sweep) -> Self {
        Self { from: sweep.from, to: sweep.to, begins: 0.0, span: 1.0 }
    }

    /// Turns a fraction of the piece into a fraction of the step.
    pub fn in_step(&self, fraction: f64) -> f64 {
        (self.begins + self.span * fraction).min(1.0)
    }

    /// Turns a fraction of the step into a fraction of the piece.
    pub fn in_piece(&self, fraction: f64) -> f64 {
        (fraction - self.begins) / self.span
    }

    pub fn window_in_step(&self, window: (f64, f64)) -> (f64, f64) {
        (self.in_step(window.0), self.in_step(window.1))
    }
}

/// Knows where each gate is during the latest step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    /// Race time at the two ends of the step.
    pub began: GameTime,
    pub ended: GameTime,
    free_gates: BTreeMap<Way, Travel>,
    /// A step has used the moves in `free_gates`.
    is_spent: bool,
    /// A ghost holds only the free gates that a step met, so in its replay the others are nowhere.
    lacks_other_gates: bool,
}

impl Stage {
    /// Says where a free gate will be at the end of the next step.
    pub fn move_gate(&mut self, way: Way, to: Displacement) {
        self.settle_if_spent();
        self.free_gates.entry(way).or_insert(Travel::NONE).to = to;
    }

    /// Has the next step use these moves, and no other free gate.
    pub fn replay(&mut self, moves: impl IntoIterator<Item = (Way, Travel)>) {
        self.free_gates = moves.into_iter().collect();
        self.is_spent = false;
        self.lacks_other_gates = true;
    }

    pub fn begin_step(&mut self) {
        self.settle_if_spent();
        self.is_spent = true;
    }

    /// Lets the latest step be taken once more, by the attempt that follows.
    pub fn rewind(&mut self) {
        self.is_spent = false;
    }

    fn settle_if_spent(&mut self) {
        if std::mem::take(&mut self.is_spent) {
            self.settle();
        }
    }

    /// The free gates are now where they were moved to, without having travelled there.
    pub fn settle(&mut self) {
        for travel in self.free_gates.values_mut() {
            travel.from = travel.to;
        }
    }

    pub fn travel_of(&self, way: Way) -> Option<Travel> {
        match self.free_gates.get(&way) {
            Some(&travel) => Some(travel),
            None if self.lacks_other_gates => None,
            None => Some(Travel::NONE),
        }
    }

    fn displacement(&self, way: Way, motion: &Motion, fraction: f64) -> Displacement {
        if *motion != Motion::Free {
            return motion.at((self.began + (self.ended - self.began).part(fraction)).seconds());
        }
        let travel = self.travel_of(way).unwrap_or(Travel::NONE);
        if fraction <= 0.0 {
            travel.from
        } else if fraction >= 1.0 {
            travel.to
        } else {
            travel.from.toward(travel.to, fraction)
        }
    }

    /// Where a point lies, at that fraction of the step, in the space where the gate rests.
    pub fn seen_by(&self, way: Way, gate: &Gate, point: DVec3, fraction: f64) -> DVec3 {
        let Some(motion) = &gate.plan().motion else { return point };
        let moved = self.displacement(way, motion, fraction);
        gate.centre() + moved.turn.inverse() * (point - gate.centre() - moved.shift)
    }

    /// How far the racer can move from `point`, where the step ended, and not pass or miss the gate.
    pub fn room(&self, way: Way, gate: &Gate, point: DVec3) -> f64 {
        match gate.room_beyond_motion(point) {
            Some(room) => room.max(0.0),
            // The game's next move of a free gate has the room worked out again.
            None => gate.room(self.seen_by(way, gate, point, 1.0)),
        }
    }
}

/// One step, with all that is needed to judge it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub course: &'a Course,
    pub stage: &'a Stage,
    pub sweep: &'a Sweep,
}

impl<'a> Scene<'a> {
    /// Where the racer is at that fraction of the step, in the space where the gate rests.
    pub fn racer_seen_by(&self, way: Way, gate: &Gate, fraction: f64) -> DVec3 {
        self.stage.seen_by(way, gate, self.sweep.point_at(fraction), fraction)
    }

    /// The step as the gate sees it, in order. There are no pieces if it cannot meet the gate.
    pub fn pieces(self, way: Way, gate: &'a Gate) -> impl Iterator<Item = Piece> + 'a {
        let count = self.piece_count(way, gate);
        (0..count).map(move |piece| {
            if gate.plan().motion.is_none() {
                return Piece::whole(self.sweep);
            }
            let begins = f64::from(piece) / f64::from(count);
            let ends = f64::from(piece + 1) / f64::from(count);
            Piece {
                from: self.racer_seen_by(way, gate, begins),
                to: self.racer_seen_by(way, gate, ends),
                begins,
                span: ends - begins,
            }
        })
    }

    fn piece_count(&self, way: Way, gate: &Gate) -> u32 {
        let Some(motion) = &gate.plan().motion else { return 1 };
        if *motion != Motion::Free {
            let seconds = (self.stage.ended - self.stage.began).seconds();
            let travel = self.sweep.from.distance(self.sweep.to);
            let furthest = self.sweep.from.distance(gate.centre()) + travel;
            let closes_by = travel + motion.top_speed(furthest) * seconds;
            if gate.room(self.racer_seen_by(way, gate, 0.0)) > closes_by {
                return 0;
            }
            return (seconds / LONGEST_PIECE).ceil().clamp(1.0, MOST_PIECES) as u32;
        }
        // A gate that jumps has been teleported, and passes over nobody.
        let longest = self.course.rules().max_step;
        match self.stage.travel_of(way) {
            Some(travel) if travel.from.shift.distance(travel.to.shift) <= longest => {
                PIECES_OF_A_FREE_GATE
            }
            _ => 0,
        }
    }

    /// The free gates that this step may have had to do with, for a ghost to keep.
    pub fn free_gates_met(self) -> Vec<(Way, Travel)> {
        let mut met = Vec::new();
        for index in 0..self.course.gates().len() {
            for (way, gate) in ways_of(self.course, index) {
                if gate.plan().motion != Some(Motion::Free) {
                    continue;
                }
                let meets = |piece: Piece| gate.is_met_by(piece.from, piece.to);
                // The first gate also decides where the grid stands.
                if (index == 0 || self.pieces(way, gate).any(meets))
                    && let Some(travel) = self.stage.travel_of(way)
                {
                    met.push((way, travel));
                }
            }
        }
        met
    }
}
