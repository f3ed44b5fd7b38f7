//! Holds the racer during a countdown, if the trial is asked to.

use std::rc::Rc;

use gatelap::{GameTime, Phase};
use glam::DVec3;

use super::Bridge;
use super::racer::WatchedRacer;
use crate::body::Hold;

pub(super) struct HeldRacer {
    racer: Rc<WatchedRacer>,
    hold: Hold,
    /// Where the timekeeper takes the grid to be.
    grid: DVec3,
}

impl Bridge {
    pub(super) fn wants_hold(&self) -> bool {
        let is_counting_down = self.state.borrow().keeper.phase() == Phase::Countdown;
        is_counting_down && self.has_hold_racer()
    }

    /// A trial that shares a course shares its hold too.
    fn has_hold_racer(&self) -> bool {
        if self.state.borrow().settings.hold_racer {
            return true;
        }
        self.source().is_some_and(|source| source.state.borrow().settings.hold_racer)
    }

    /// Holds the racer where it is, unless it is held already.
    pub(super) fn begin_hold(&self) {
        if !self.wants_hold() || self.state.borrow().held_racer.is_some() {
            return;
        }
        let Some(racer) = self.racer_in_tree() else { return };
        racer.note_weight();
        let to_course = self.state.borrow().frame.to_course;
        let mut hold = Hold::new(&racer.node, to_course);
        // A script that has never run gets one tick, in which it shows whether it has gravity.
        if racer.has_been_stepped.get() || racer.has_weight.get() {
            hold.stop_script(&racer.node);
        }
        let grid = to_course.transform_point3(racer.node.position());
        self.state.borrow_mut().held_racer = Some(HeldRacer { racer, hold, grid });
    }

    /// Call it before the racer is read.
    pub(super) fn pin_racer(&self, duration: GameTime) {
        self.begin_hold();
        // Moving the racer may run scripts, so the hold is out of the state meanwhile.
        let Some(mut held) = self.state.borrow_mut().held_racer.take() else { return };
        if held.racer.node.is_in_tree() {
            let to_world = self.state.borrow().frame.to_world;
            held.racer.note_weight();
            let has_weight = held.racer.has_weight.get();
            held.hold.stop_script(&held.racer.node);
            if is_in_physics_world(&held.racer) {
                held.hold.pin_and_settle(
                    &held.racer.node,
                    to_world,
                    duration.seconds(),
                    has_weight,
                );
            } else {
                held.hold.pin(&held.racer.node, to_world);
            }
            self.excuse_settling(&mut held);
        }
        self.state.borrow_mut().held_racer = Some(held);
    }

    /// Settling onto the ground is no false start, however little movement the course allows.
    fn excuse_settling(&self, held: &mut HeldRacer) {
        let Some(position) = self.racer_position() else { return };
        let mut keeper = self.keeper_mut();
        let Some(course) = keeper.course() else { return };
        if position.distance(held.grid) > course.rules().false_start_distance / 2.0 {
            keeper.notify_teleport();
            held.grid = position;
        }
    }

    pub(super) fn end_hold_if_over(&self) {
        if !self.wants_hold() {
            self.end_hold();
        }
    }

    /// If the countdown goes on, the next step holds the racer again wherever it then is.
    pub(super) fn end_hold(&self) {
        let held = self.state.borrow_mut().held_racer.take();
        if let Some(held) = held {
            held.hold.release(&held.racer.node);
        }
    }
}

/// A disabled body is taken out of the world, and with physics on its own thread a new one joins a tick late.
fn is_in_physics_world(racer: &WatchedRacer) -> bool {
    racer.has_been_stepped.get() && racer.node.node().is_some_and(|node| node.can_process())
}
