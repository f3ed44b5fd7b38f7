//! Aims a newly chosen motion across its gate, as a course file does when it gives no vectors.

use gatelap::{Gate, Shape};
use glam::DVec3;
use godot::prelude::*;

use super::plan::direction;
use super::{GateNode, common, motion};
use crate::space::to_millimetre;

/// Which of a gate's vectors a scene or a script has set. Those are never aimed.
#[derive(Clone, Copy, Default)]
pub struct SetVectors {
    pub reach: bool,
    pub pivot: bool,
    pub axis: bool,
}

/// Whether setting a vector chooses it. Duplicating a gate sets even the defaults, outside the tree.
pub fn is_choice(gate: &Node, is_new_value: bool) -> bool {
    is_new_value || gate.is_inside_tree()
}

/// The vectors that a motion is to have, in metres. One that is to stay as it is holds nothing.
#[derive(Default)]
pub struct Aim {
    pub reach: Option<DVec3>,
    pub pivot: Option<DVec3>,
    pub axis: Option<DVec3>,
}

/// A gate that is outside the tree is not aimed, so loading a scene never changes a motion.
pub fn aim(node: Gd<Node>, kind: i32, set: SetVectors) -> Aim {
    let mut aim = Aim::default();
    if !matches!(kind, motion::SLIDE | motion::SWING | motion::ORBIT) {
        return aim;
    }
    let Some(gate) = GateNode::of(node) else { return aim };
    let Some(opening) = Opening::of(&gate) else { return aim };
    if kind == motion::SLIDE {
        if !set.reach {
            aim.reach = Some((opening.right * opening.shape.width() / 2.0).map(to_millimetre));
        }
        return aim;
    }
    let (pivot, axis) = opening.hinge(kind, matches!(gate, GateNode::Flat(_)));
    if !set.pivot {
        aim.pivot = Some(pivot.map(to_millimetre));
    }
    if !set.axis {
        aim.axis = Some(direction(axis));
    }
    aim
}

/// A gate as it lies in its course, before `reverse` turns that round.
struct Opening {
    shape: Shape,
    forward: DVec3,
    right: DVec3,
    up: DVec3,
}

impl Opening {
    /// Only the course knows which way a gate faces, since that may come from its neighbours.
    fn of(gate: &GateNode) -> Option<Self> {
        let (bridge, way) = common::place_in_race(&gate.node())?;
        let keeper = bridge.keeper();
        Some(Self::as_written(way.on(keeper.course()?)?, bridge.is_set_to_reverse()))
    }

    fn as_written(gate: &Gate, is_reversed: bool) -> Self {
        let sign = if is_reversed { -1.0 } else { 1.0 };
        Self {
            shape: gate.shape(),
            forward: gate.forward() * sign,
            right: gate.right() * sign,
            up: gate.up(),
        }
    }

    /// The pivot and the axis. A frame hangs from above. A gate with no top turns like a door.
    fn hinge(&self, kind: i32, is_flat: bool) -> (DVec3, DVec3) {
        let width = self.shape.width();
        if is_flat || matches!(self.shape, Shape::Line { .. } | Shape::Sphere { .. }) {
            let to_the_left = if kind == motion::SWING { width / 2.0 } else { width };
            return (-self.right * to_the_left, DVec3::Y);
        }
        (self.up * self.shape.height().unwrap_or(width), self.forward)
    }
}
