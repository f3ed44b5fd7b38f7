//! Hidden nodes that call a trial at the points of a tick at which it records.

use std::rc::{Rc, Weak};

use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

use crate::bridge::Bridge;

/// Ahead of any script, and of the agent that reloads a level.
const FIRST_PRIORITY: i32 = -(1 << 30) - 1;
/// Behind any script, and just ahead of the node that steps the trials.
const LAST_PRIORITY: i32 = (1 << 30) - 1;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    /// It runs before everything else.
    #[default]
    First,
    /// It runs straight after the racer, and so sees what a script has pressed for it.
    AtRacer,
    /// It runs after everything else.
    Last,
}

/// Helps a time trial to record inputs. Scripts have no use for it.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct TimeTrialInputTap {
    base: Base<Node>,
    bridge: Weak<Bridge>,
    role: Role,
}

impl TimeTrialInputTap {
    pub fn add(parent: &mut Gd<Node>, bridge: &Rc<Bridge>, role: Role) -> Gd<Node> {
        let bridge = Rc::downgrade(bridge);
        let mut tap: Gd<Node> = Gd::from_init_fn(|base| Self { base, bridge, role }).upcast();
        let priority = match role {
            Role::First => FIRST_PRIORITY,
            Role::AtRacer => parent.get_physics_process_priority(),
            Role::Last => LAST_PRIORITY,
        };
        tap.set_process_mode(ProcessMode::ALWAYS);
        tap.set_physics_process_priority(priority);
        tap.set_process_priority(priority);
        parent.add_child_ex(&tap).internal(InternalMode::FRONT).done();
        tap
    }

    fn duty(this: &Gd<Self>) -> Option<(Rc<Bridge>, Role)> {
        let tap = this.bind();
        Some((tap.bridge.upgrade()?, tap.role))
    }
}

#[godot_api]
impl INode for TimeTrialInputTap {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, _delta: f64) {
        match Self::duty(&this) {
            Some((bridge, Role::First)) => bridge.begin_input_tick(this.get_tree().is_paused()),
            Some((bridge, Role::AtRacer)) => bridge.read_actions(),
            Some((bridge, Role::Last)) => bridge.end_input_tick(),
            None => {}
        }
    }

    #[func(gd_self)]
    fn process(this: Gd<Self>, _delta: f64) {
        match Self::duty(&this) {
            Some((bridge, Role::First)) => bridge.begin_input_frame(),
            Some((bridge, Role::Last)) => bridge.end_input_frame(),
            _ => {}
        }
    }
}
