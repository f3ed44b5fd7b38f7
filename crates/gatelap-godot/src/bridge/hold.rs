//! Holds the racer during a countdown, if the trial is asked to.

use std::rc::Rc;

use gatelap::{GameTime, Phase};
use glam::{DAffine3, DVec3};

use super::Bridge;
use super::racer::WatchedRacer;
use crate::body::{Body, Hold, StoppedScript};
use crate::rig::{Rig, Snapshot};
use crate::space::Spatial;

/// How many metres a trailer may shift on the grid. Holding it tighter would strain its hitch.
const TRAILER_SLACK: f64 = 0.3;

pub(super) struct HeldRacer {
    racer: Rc<WatchedRacer>,
    rig: Rc<Rig>,
    /// Each part that is held, after its parents.
    parts: Vec<(Spatial, Hold)>,
    /// A rigid body's speed is the engine's, and its script may be what holds it up, so it has none.
    scripts: Vec<StoppedScript>,
    /// How the parts stood when the hold began.
    layout: Snapshot,
    /// Where the timekeeper takes the grid to be.
    grid: DVec3,
}

impl HeldRacer {
    fn new(racer: Rc<WatchedRacer>, to_course: DAffine3) -> Self {
        let rig = racer.rig();
        let mut parts = Vec::new();
        for node in rig.carried_nodes() {
            let hold = Hold::new(&node, to_course);
            parts.push((node, hold));
        }
        let mut scripts = Vec::new();
        if !Body::of(rig.driver()).is_simulated() {
            let nodes = [rig.root(), rig.driver(), rig.body()].map(Spatial::node);
            scripts.extend(nodes.iter().flatten().map(StoppedScript::of));
        }
        let grid = to_course.transform_point3(rig.pose().translation);
        Self { racer, layout: rig.snapshot(), rig, parts, scripts, grid }
    }

    fn stop_scripts(&mut self, moves_in_frames: bool) {
        for script in &mut self.scripts {
            script.stop(moves_in_frames);
        }
    }

    /// The leading part settles, and so does a trailer on its own springs. The rest go with the leader.
    fn pin(&mut self, to_world: DAffine3, seconds: f64) {
        let may_settle = is_in_physics_world(&self.racer);
        let has_weight = self.racer.has_weight.get();
        let driver = self.rig.driver().node();
        let mut settling = DVec3::ZERO;
        let mut followers = Vec::new();
        for (part, hold) in self.parts.iter_mut().filter(|(part, _)| part.is_in_tree()) {
            let is_driver = part.node() == driver;
            let has_springs = part.node().is_some_and(|node| node.is_class("VehicleBody3D"));
            if !is_driver && !has_springs {
                followers.push((part, hold));
                continue;
            }
            if may_settle && !is_driver && hold.drift(part, to_world) <= TRAILER_SLACK {
                continue;
            }
            if may_settle {
                hold.pin_and_settle(part, to_world, seconds, has_weight);
            } else {
                hold.pin(part, to_world);
            }
            if is_driver {
                settling = hold.settling();
            }
        }
        for (part, hold) in followers {
            hold.pin_beside(part, to_world, settling);
        }
    }
}

impl Bridge {
    pub(super) fn wants_hold(&self) -> bool {
        let is_counting_down = self.state.borrow().keeper.phase() == Phase::Countdown;
        is_counting_down && self.has_hold_racer()
    }

    /// A trial that shares a course shares its hold too.
    pub(super) fn has_hold_racer(&self) -> bool {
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
        let mut held = HeldRacer::new(racer, to_course);
        // A script that has never run gets one tick, in which it shows whether it has gravity.
        if held.racer.has_been_stepped.get() || held.racer.has_weight.get() {
            held.stop_scripts(self.is_moved_in_frames());
        }
        self.state.borrow_mut().held_racer = Some(held);
    }

    /// Another part has turned out to be the one that moves, so it is put back and held from now on.
    /// Returns where it is then, unless the racer is not being held.
    pub(super) fn renew_hold(&self) -> Option<DVec3> {
        let held = self.state.borrow_mut().held_racer.take()?;
        held.rig.restore(&held.layout);
        let position = held.rig.pose().translation;
        held.scripts.into_iter().for_each(StoppedScript::release);
        self.begin_hold();
        Some(position)
    }

    /// Call it before the racer is read.
    pub(super) fn pin_racer(&self, duration: GameTime) {
        self.begin_hold();
        // Moving the racer may run scripts, so the hold is out of the state meanwhile.
        let Some(mut held) = self.state.borrow_mut().held_racer.take() else { return };
        if held.racer.node.is_in_tree() {
            let to_world = self.state.borrow().frame.to_world;
            held.racer.note_weight();
            held.stop_scripts(self.is_moved_in_frames());
            held.pin(to_world, duration.seconds());
            self.note_racer_placed();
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
            held.scripts.into_iter().for_each(StoppedScript::release);
        }
    }
}

/// A disabled body is taken out of the world, and with physics on its own thread a new one joins a tick late.
fn is_in_physics_world(racer: &WatchedRacer) -> bool {
    racer.has_been_stepped.get()
        && racer.rig().driver().node().is_some_and(|node| node.can_process())
}
