//! The gate nodes, and the plans that a course is made of.

mod across;
mod area;
mod common;
mod flat;
mod links;
mod motion;
mod plan;
mod rest;
mod setters;
mod shapes;
mod solid;

use gatelap::GatePlan;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

pub use self::area::{KnownArea, areas_in};
use self::flat::TimeTrialGate2D;
pub use self::links::Links;
pub use self::motion::CLOCKWISE;
use self::rest::Rest;
pub use self::shapes::has_enabled_shape;
use self::solid::TimeTrialGate3D;
use crate::space::{Dimension, Embedded};

/// The plans of the gates among a node's children. `frame` leads from that node's space to the course's.
pub fn plans_under(parent: &Gd<Node>, frame: DAffine3) -> Vec<GatePlan> {
    GateNode::under(parent).iter().map(|gate| gate.plan(frame, frame)).collect()
}

/// A gate node of either dimension. Its poses are in its parent's space.
#[derive(Clone)]
pub enum GateNode {
    Solid(Gd<TimeTrialGate3D>),
    Flat(Gd<TimeTrialGate2D>),
}

impl GateNode {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match node.try_cast() {
            Ok(gate) => Some(Self::Solid(gate)),
            Err(node) => node.try_cast().ok().map(Self::Flat),
        }
    }

    /// There is none if it has been freed.
    pub fn with_id(id: InstanceId) -> Option<Self> {
        Self::of(Gd::try_from_instance_id(id).ok()?)
    }

    /// The gates among a node's children.
    pub fn under(parent: &Gd<Node>) -> Vec<Self> {
        parent.get_children().iter_shared().filter_map(Self::of).collect()
    }

    pub fn node(&self) -> Gd<Node> {
        match self {
            Self::Solid(gate) => gate.clone().upcast(),
            Self::Flat(gate) => gate.clone().upcast(),
        }
    }

    pub fn dimension(&self) -> Dimension {
        match self {
            Self::Solid(_) => Dimension::Solid,
            Self::Flat(_) => Dimension::Flat,
        }
    }

    pub fn pose(&self) -> DAffine3 {
        match self {
            Self::Solid(gate) => gate.get_transform().embed(),
            Self::Flat(gate) => gate.get_transform().embed(),
        }
    }

    pub fn set_pose(&self, pose: DAffine3) {
        match self {
            Self::Solid(gate) => gate.clone().set_transform(Embedded::extract(pose)),
            Self::Flat(gate) => gate.clone().set_transform(Embedded::extract(pose)),
        }
    }

    pub fn rest_pose(&self) -> DAffine3 {
        self.rest().pose(self.pose())
    }

    pub fn is_driven(&self) -> bool {
        self.rest().is_driven()
    }

    /// Moves the node, and leaves its rest where it is.
    pub fn drive_to(&self, pose: DAffine3) {
        // The node is known to be undisturbed by comparing, so this has the node's precision.
        let put_at = match self {
            Self::Solid(_) => Transform3D::extract(pose).embed(),
            Self::Flat(_) => Transform2D::extract(pose).embed(),
        };
        let now = self.pose();
        self.set_rest(Rest::Driven { rest: self.rest().pose(now), put_at });
        if put_at != now {
            self.set_pose(pose);
        }
    }

    /// Puts a node that the trial has moved back at its rest.
    pub fn stop_driving(&self) {
        if self.is_driven() {
            self.drive_to(self.rest_pose());
            self.set_rest(Rest::Here);
        }
    }

    /// The rest of a free gate does not follow its node, so a shift of the world has to carry it.
    pub fn shift_free_rest(&self, offset: DVec3) {
        if let Rest::Free { rest } = self.rest() {
            self.set_rest(Rest::Free { rest: DAffine3::from_translation(offset) * rest });
        }
        for gate in self.ways() {
            gate.change_links(|links| {
                if let Some(area) = &mut links.area {
                    area.shift_rest(offset);
                }
            });
        }
    }

    /// This gate, then its alternatives.
    pub fn ways(&self) -> Vec<Self> {
        let mut ways = vec![self.clone()];
        ways.extend(Self::under(&self.node()));
        ways
    }

    pub fn links(&self) -> Links {
        self.change_links(|links| links.clone())
    }

    fn change_links<T>(&self, change: impl FnOnce(&mut Links) -> T) -> T {
        match self {
            Self::Solid(gate) => change(&mut gate.bind().links.borrow_mut()),
            Self::Flat(gate) => change(&mut gate.bind().links.borrow_mut()),
        }
    }

    fn rest(&self) -> Rest {
        match self {
            Self::Solid(gate) => gate.bind().rest.get(),
            Self::Flat(gate) => gate.bind().rest.get(),
        }
    }

    fn set_rest(&self, rest: Rest) {
        match self {
            Self::Solid(gate) => gate.bind().rest.set(rest),
            Self::Flat(gate) => gate.bind().rest.set(rest),
        }
    }

    /// The frames lead to the course's space, from the node's parent's and from the trial's.
    fn plan(&self, frame: DAffine3, trial_frame: DAffine3) -> GatePlan {
        let pose = frame * self.rest_pose();
        let mut plan = match self {
            Self::Solid(gate) => gate.bind().plan(&pose),
            Self::Flat(gate) => gate.bind().plan(&pose),
        };
        let of_area = self.change_links(|links| {
            links.read_area(&self.node());
            links.plan_of_area(trial_frame)
        });
        if let Some(mut of_area) = of_area {
            of_area.label = plan.label;
            of_area.extension = plan.extension;
            plan = of_area;
        }
        let own_frame = self.dimension().pose_as_frame(pose);
        for alternative in Self::under(&self.node()) {
            plan.alternatives.push(alternative.plan(own_frame, trial_frame));
        }
        plan
    }
}
