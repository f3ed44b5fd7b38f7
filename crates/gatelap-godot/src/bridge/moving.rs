//! Moving gates. The nodes of stated motions are moved by race time, and free gates are read from their nodes.

use std::collections::BTreeMap;
use std::rc::Rc;

use gatelap::setup::Setup;
use gatelap::{Course, Displacement, Gate, Motion};
use glam::DAffine3;
use godot::prelude::*;

use super::Bridge;
use crate::gate::GateNode;
use crate::space::rotation_of;

/// A gate or an alternative, as the race counts it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub index: usize,
    pub via: usize,
}

impl Way {
    pub fn new(index: i64, via: i64) -> Option<Self> {
        Some(Self { index: index.try_into().ok()?, via: via.try_into().ok()? })
    }

    pub fn on(self, course: &Course) -> Option<&Gate> {
        course.gates().get(self.index)?.ways().nth(self.via)
    }
}

/// The node of a moving gate, or of a still alternative that its moving parent would carry off.
struct MovingNode {
    way: Way,
    node: InstanceId,
    /// The gate node that it is an alternative to.
    parent: Option<InstanceId>,
    motion: Option<Motion>,
    /// In the course's space.
    rest: DAffine3,
}

impl MovingNode {
    fn is_free(&self) -> bool {
        self.motion == Some(Motion::Free)
    }

    /// From the space of the node's parent to the course's.
    fn frame(&self, trial_frame: DAffine3) -> DAffine3 {
        match self.parent.and_then(GateNode::with_id) {
            Some(parent) => parent.dimension().pose_as_frame(trial_frame * parent.pose()),
            None => trial_frame,
        }
    }
}

#[derive(Default)]
pub(super) struct MovingGates {
    /// Each parent comes before its alternatives.
    nodes: Rc<[MovingNode]>,
    /// Nodes that the trial has moved, and that the course no longer moves.
    left_over: Vec<InstanceId>,
    /// Where the game has put the free gates of a course file.
    placed: BTreeMap<Way, Displacement>,
    /// The trial whose race time the nodes follow while their own trial is not under way.
    stand_in: Option<InstanceId>,
    /// The race time that the nodes show.
    shown_time: Option<f64>,
}

impl Bridge {
    /// Matches the gate nodes to a course that has just been read from them.
    pub(super) fn find_moving_nodes(&self, setup: Option<&Setup>) {
        let Some(owner) = self.owner().node() else { return };
        let will_move = setup.is_some_and(|setup| setup.course.has_moving_gates());
        if !will_move && !self.has_moving_gates() {
            return;
        }
        let trial_frame = self.gate_frame();
        let own_setup = setup.filter(|_| self.state.borrow().course_source.is_none());
        let mut nodes = Vec::new();
        let mut left_over = Vec::new();
        for (written, main) in GateNode::under(&owner).into_iter().enumerate() {
            let index = own_setup.map_or(written, |setup| setup.raced_index(written));
            let motion_of = |via| motion_of_node(Way { index, via }.on(&own_setup?.course)?);
            let main_id = main.node().instance_id();
            let main_frame = main.dimension().pose_as_frame(trial_frame * main.rest_pose());
            let alternatives = GateNode::under(&main.node());
            for (via, gate) in std::iter::once(main).chain(alternatives).enumerate() {
                let node = gate.node().instance_id();
                let parent = if via == 0 { None } else { Some(main_id) };
                let frame = if via == 0 { trial_frame } else { main_frame };
                if motion_of(via).is_some() || motion_of(0).is_some() {
                    let way = Way { index, via };
                    let rest = frame * gate.rest_pose();
                    nodes.push(MovingNode { way, node, parent, motion: motion_of(via), rest });
                } else if gate.is_driven() {
                    left_over.push(node);
                }
            }
        }

        let mut state = self.state.borrow_mut();
        let old_fingerprint = state.keeper.course().map(Course::fingerprint);
        if old_fingerprint != setup.map(|setup| setup.course.fingerprint()) {
            state.moving.placed.clear();
        }
        state.moving.nodes = nodes.into();
        state.moving.left_over = left_over;
    }

    pub(super) fn has_moving_gates(&self) -> bool {
        self.state.borrow().keeper.course().is_some_and(Course::has_moving_gates)
    }

    /// Tells the timekeeper where the free gates are.
    pub(super) fn read_free_gates(&self) {
        if !self.has_moving_gates() {
            return;
        }
        let source = self.source();
        let mut displacements = source.as_deref().unwrap_or(self).free_displacements();
        displacements.extend(self.area_displacements());
        for (way, displacement) in displacements {
            self.keeper_mut().move_gate(way.index, way.via, displacement);
        }
    }

    fn free_displacements(&self) -> Vec<(Way, Displacement)> {
        let trial_frame = self.gate_frame();
        let state = self.state.borrow();
        let mut found: Vec<_> = state.moving.placed.clone().into_iter().collect();
        for moving in state.moving.nodes.iter().filter(|moving| moving.is_free()) {
            let Some(gate) = GateNode::with_id(moving.node) else { continue };
            let now = moving.frame(trial_frame) * gate.pose();
            found.push((moving.way, displacement_between(moving.rest, now)));
        }
        found
    }

    /// Puts a free gate at a global pose. Returns whether there is such a gate.
    pub fn move_gate(&self, way: Way, global_pose: DAffine3) -> bool {
        if let Some(source) = self.source() {
            return source.move_gate(way, global_pose);
        }
        let Some(rest) = self.with_course(|course| rest_of_free_gate(course, way)) else {
            return false;
        };
        let pose = self.current_frame().inverse() * global_pose;
        if !pose.is_finite() || self.follows_an_area(way) {
            return false;
        }
        let displacement = displacement_between(rest, pose);
        let nodes = Rc::clone(&self.state.borrow().moving.nodes);
        let Some(moving) = nodes.iter().find(|moving| moving.way == way) else {
            self.state.borrow_mut().moving.placed.insert(way, displacement);
            return true;
        };
        if let Some(gate) = GateNode::with_id(moving.node) {
            let frame = moving.frame(self.gate_frame());
            gate.set_pose(frame.inverse() * displaced(moving.rest, displacement));
        }
        true
    }

    /// Puts the nodes of stated motions where this trial's race time has them, if they follow this trial.
    pub(super) fn drive_gates(&self) {
        let source = self.source();
        let host = source.as_deref().unwrap_or(self);
        let left_over = std::mem::take(&mut host.state.borrow_mut().moving.left_over);
        for gate in left_over.into_iter().filter_map(GateNode::with_id) {
            gate.stop_driving();
        }
        if godot::init::is_editor_hint() || !self.has_moving_gates() || !self.times_nodes_of(host) {
            return;
        }
        let Some(seconds) =
            self.state.borrow().keeper.attempt().map(|attempt| attempt.motion_time().seconds())
        else {
            return;
        };
        host.show_gates_at(seconds);
    }

    /// Racers who share a course share its nodes too. Those follow the trial that has the course,
    /// or while that one is not under way, another that is.
    fn times_nodes_of(&self, host: &Self) -> bool {
        let is_host = std::ptr::eq(self, host);
        if host.is_under_way() {
            return is_host;
        }
        let stand_in = host.state.borrow().moving.stand_in.and_then(Self::in_tree);
        if let Some(stand_in) = stand_in.filter(|other| other.is_under_way()) {
            return std::ptr::eq(self, &*stand_in);
        }
        if self.is_under_way() {
            host.state.borrow_mut().moving.stand_in = self.id();
            return true;
        }
        is_host
    }

    fn is_under_way(&self) -> bool {
        self.state.borrow().keeper.phase().is_under_way()
    }

    fn show_gates_at(&self, seconds: f64) {
        /// A longer step of race time than this is a jump, which physics interpolation must not smooth.
        const LONGEST_GLIDE: f64 = 0.5;

        let trial_frame = self.gate_frame();
        let nodes = Rc::clone(&self.state.borrow().moving.nodes);
        let shown_time = self.state.borrow_mut().moving.shown_time.replace(seconds);
        let glides =
            shown_time.is_some_and(|shown| (0.0..LONGEST_GLIDE).contains(&(seconds - shown)));
        for moving in nodes.iter().filter(|moving| !moving.is_free()) {
            let Some(gate) = GateNode::with_id(moving.node) else { continue };
            let displacement =
                moving.motion.map_or(Displacement::NONE, |motion| motion.at(seconds));
            let pose = moving.frame(trial_frame).inverse() * displaced(moving.rest, displacement);
            if !pose.is_finite() {
                continue;
            }
            gate.drive_to(pose);
            if !glides {
                gate.node().reset_physics_interpolation();
            }
        }
    }
}

pub fn pose_of_gate(gate: &Gate) -> DAffine3 {
    DAffine3::from_rotation_translation(gate.rotation(), gate.centre())
}

/// The only volumes that nodes make are areas, which are followed in place of their gates' nodes.
fn motion_of_node(gate: &Gate) -> Option<Motion> {
    if gate.volume().is_some() { None } else { gate.plan().motion }
}

fn rest_of_free_gate(course: &Course, way: Way) -> Option<DAffine3> {
    let gate = way.on(course)?;
    if gate.plan().motion == Some(Motion::Free) { Some(pose_of_gate(gate)) } else { None }
}

fn displacement_between(rest: DAffine3, now: DAffine3) -> Displacement {
    if now == rest {
        return Displacement::NONE;
    }
    let turn = rotation_of(&now) * rotation_of(&rest).inverse();
    Displacement { shift: now.translation - rest.translation, turn: turn.normalize() }
}

fn displaced(rest: DAffine3, by: Displacement) -> DAffine3 {
    let mut pose = DAffine3::from_quat(by.turn) * rest;
    pose.translation = rest.translation + by.shift;
    pose
}
