//! One gate that has an area, or a node whose freeing passes it.
//!
//! A game reacts as soon as a racer's body touches an area, and the racer's position may never get
//! inside. So a touch is kept while the racer is still closing in, which leaves the sweep its
//! chance to give an exact time. If the racer stops closing in, the touch passes the gate.

use gatelap::{Attempt, Displacement, Gate};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::sensing::{RacerBox, Touchers, is_switched_on};
use crate::bridge::Way;
use crate::gate::{KnownArea, Links};
use crate::space::{Spatial, rotation_of};

/// An area may report an overlap this many physics ticks after it began or ended.
const LATEST_REPORT: u64 = 3;
/// Single precision makes an area that stands still seem to move by less than this.
const ROUNDING: f64 = 1e-4;

/// Why a gate is to be passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Touch,
    Freeing,
    /// The racer has reached the place of a node that was freed before the attempt.
    StandIn,
}

/// The attempt after a step.
pub(super) struct Look<'a> {
    pub attempt: &'a Attempt,
    pub touchers: &'a Touchers,
    pub racer_box: Option<RacerBox>,
    /// Where the step began.
    pub from: DVec3,
    /// The engine's count of physics ticks.
    pub tick: u64,
}

/// The metres from the racer's position to the gate.
#[derive(Clone, Copy)]
struct Touch {
    at_first: f64,
    at_last_look: f64,
}

/// What has become of the node whose freeing passes the gate.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Fate {
    #[default]
    Alive,
    /// It was freed in this attempt, and the gate is passed as soon as it is due.
    Freed,
    /// It passed the gate on an earlier lap.
    Used,
    GoneBefore,
}

#[derive(Clone, Copy, Default)]
struct Memory {
    touch: Option<Touch>,
    /// Until this tick, a touch is only the one that has counted already, or that a teleport made.
    deaf_until: Option<u64>,
    /// The racer's position has not been outside the gate since it was passed, or put there.
    must_leave: bool,
    fate: Fate,
}

pub(super) struct Watch {
    pub way: Way,
    area: Option<KnownArea>,
    /// From the area's own space, where it rests, to the course's.
    rest: DAffine3,
    centre: DVec3,
    /// No movement passes the gate, so a touch does at once.
    is_unswept: bool,
    /// The game's script passes the gate, and its area only shows where it is.
    ignores_touch: bool,
    doomed: Option<InstanceId>,
    memory: Memory,
}

impl Watch {
    /// There is none for a gate that needs no watching.
    pub fn new(way: Way, gate: &Gate, links: Links, trial_frame: DAffine3) -> Option<Self> {
        let area = links.area.filter(|_| gate.volume().is_some());
        if area.is_none() && links.doomed.is_none() {
            return None;
        }
        Some(Self {
            way,
            rest: trial_frame * area.as_ref().map_or(DAffine3::IDENTITY, |area| area.rest),
            centre: gate.centre(),
            is_unswept: gate.is_scripted(),
            ignores_touch: links.is_scripted || area.is_none(),
            area,
            doomed: links.doomed,
            memory: Memory::default(),
        })
    }

    pub fn taking_over_from(self, old: Option<Self>) -> Self {
        match old {
            Some(old) if old.doomed == self.doomed => Self { memory: old.memory, ..self },
            _ => self,
        }
    }

    pub fn has_area(&self) -> bool {
        self.area.is_some()
    }

    pub fn displacement(&self, to_course: DAffine3) -> Option<Displacement> {
        let area = Spatial::of(self.area_in_game()?)?;
        let now = to_course * area.frame();
        let centre = now.transform_point3(self.rest.inverse().transform_point3(self.centre));
        let turn = (rotation_of(&now) * rotation_of(&self.rest).inverse()).normalize();
        let rounding = ROUNDING + self.centre.length() * f64::from(f32::EPSILON);
        if centre.distance(self.centre) < rounding && turn.xyz().length() < ROUNDING {
            return Some(Displacement::NONE);
        }
        Some(Displacement { shift: centre - self.centre, turn })
    }

    pub fn begin_attempt(&mut self) {
        let fate = if self.is_doomed_gone() { Fate::GoneBefore } else { Fate::Alive };
        self.memory = Memory { fate, ..Memory::default() };
    }

    pub fn note_pass(&mut self) {
        if self.memory.fate == Fate::Freed {
            self.memory.fate = Fate::Used;
        }
    }

    /// No touch counts until the racer has been clear of the area.
    pub fn wait_until_clear(&mut self, tick: u64) {
        self.memory.touch = None;
        self.memory.deaf_until = Some(tick + LATEST_REPORT);
        self.memory.must_leave = true;
    }

    /// Returns whether the touch passes the gate without waiting for a step.
    pub fn note_touch(&mut self, attempt: &Attempt) -> bool {
        if self.ignores_touch || self.memory.deaf_until.is_some() {
            return false;
        }
        let Some(gate) = self.gate_now(attempt) else { return false };
        let distance = gate.distance_to(attempt.position());
        self.memory.touch.get_or_insert(Touch { at_first: distance, at_last_look: distance });
        self.is_unswept && self.is_due(attempt)
    }

    /// Returns why the gate is to be passed now, if it is.
    pub fn look(&mut self, look: &Look<'_>) -> Option<Cause> {
        if self.memory.fate == Fate::Alive && self.is_doomed_gone() {
            self.memory.fate = Fate::Freed;
        }
        let is_due = self.is_due(look.attempt);
        if is_due && self.memory.fate == Fate::Freed {
            return Some(Cause::Freeing);
        }
        if let Some(until) = self.memory.deaf_until {
            self.wait(look, until);
        }
        if self.memory.must_leave {
            self.memory.must_leave = self.is_reached(look, look.attempt.position());
            return None;
        }
        if self.is_passed_by_touch(look, is_due) {
            return Some(Cause::Touch);
        }
        if !is_due {
            return None;
        }
        if self.is_touched_unreported(look) && self.note_touch(look.attempt) {
            return Some(Cause::Touch);
        }
        if self.is_unswept { self.look_without_help(look) } else { None }
    }

    fn wait(&mut self, look: &Look<'_>, until: u64) {
        let is_touching = self.area_in_game().is_some_and(|area| look.touchers.overlap(&area));
        if is_touching || self.is_touched_unreported(look) {
            self.memory.deaf_until = Some(look.tick + LATEST_REPORT);
        } else if look.tick >= until {
            self.memory.deaf_until = None;
        }
    }

    /// A pickup may be gone since an earlier run, or be found by other means than its own area.
    fn is_touched_unreported(&self, look: &Look<'_>) -> bool {
        let Some(racer_box) = look.racer_box else { return false };
        self.gate_now(look.attempt).is_some_and(|gate| racer_box.touches(&gate))
            && !look.touchers.are_none()
            && !self.area_in_game().is_some_and(|area| is_switched_on(&area))
    }

    fn is_passed_by_touch(&mut self, look: &Look<'_>, is_due: bool) -> bool {
        let Some(touch) = self.memory.touch.take() else { return false };
        let Some(gate) = self.gate_now(look.attempt) else { return false };
        let distance = gate.distance_to(look.attempt.position());
        if distance <= touch.at_first + ROUNDING {
            self.memory.touch = Some(Touch { at_last_look: distance, ..touch });
        }
        // If the racer is inside and the gate is still due, the sweep had a reason to refuse it.
        let has_stopped_closing_in = distance > 0.0 && distance >= touch.at_last_look;
        is_due && (self.is_unswept || has_stopped_closing_in)
    }

    /// A gate that waits for something which can no longer happen is passed by reaching it.
    fn look_without_help(&self, look: &Look<'_>) -> Option<Cause> {
        if !self.is_reached(look, look.from) {
            return None;
        }
        match self.memory.fate {
            Fate::GoneBefore => return Some(Cause::StandIn),
            Fate::Used => return Some(Cause::Touch),
            Fate::Alive | Fate::Freed => {}
        }
        let is_sensed = self.area_in_game().is_some_and(|area| look.touchers.are_sensed_by(&area));
        (!self.ignores_touch && !is_sensed).then_some(Cause::Touch)
    }

    fn is_reached(&self, look: &Look<'_>, from: DVec3) -> bool {
        let to = look.attempt.position();
        self.gate_now(look.attempt).is_some_and(|gate| gate.is_reached_by(from, to))
    }

    fn is_due(&self, attempt: &Attempt) -> bool {
        attempt.due_gates().binary_search(&self.way.index).is_ok()
    }

    fn gate_now(&self, attempt: &Attempt) -> Option<Gate> {
        attempt.gate_now(self.way.index, self.way.via)
    }

    fn area_in_game(&self) -> Option<Gd<Node>> {
        self.area.as_ref()?.node().filter(|area| area.is_inside_tree())
    }

    fn is_doomed_gone(&self) -> bool {
        let Some(id) = self.doomed else { return false };
        match Gd::<Node>::try_from_instance_id(id) {
            Ok(node) => node.is_queued_for_deletion(),
            Err(_) => true,
        }
    }
}
