//! Ranks the trials that share a course.

use gatelap::standings;
use godot::prelude::*;

use crate::bridge::Bridge;

/// Ranks several racers on one course.
///
/// Make it a child of the trial that has the course. It ranks that trial and every trial whose
/// `course_source` is that one. Finishers come first, by time, and then the rest, by gates passed and distance.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct TimeTrialStandings {
    base: Base<Node>,
    announced_order: Vec<InstanceId>,
}

#[godot_api]
impl TimeTrialStandings {
    /// Somebody has overtaken, joined or left.
    #[signal]
    fn order_changed();

    /// The trials, leader first.
    #[func]
    fn get_order(&self) -> Array<Gd<Node>> {
        self.order().into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok()).collect()
    }

    /// A trial's place, from 1, or 0 if it is not ranked here.
    #[func]
    fn get_place(&self, trial: Option<Gd<Node>>) -> i64 {
        let Some(trial) = trial else { return 0 };
        match self.order().iter().position(|&id| id == trial.instance_id()) {
            Some(index) => index as i64 + 1,
            None => 0,
        }
    }

    fn order(&self) -> Vec<InstanceId> {
        let Some(host) = self.base().get_parent() else { return Vec::new() };
        let mut trials = Vec::new();
        let mut attempts = Vec::new();
        for (id, bridge) in Bridge::all_on_course_of(host.instance_id()) {
            if let Some(attempt) = bridge.keeper().standing() {
                trials.push(id);
                attempts.push(attempt.clone());
            }
        }
        standings::rank(&attempts).into_iter().map(|index| trials[index]).collect()
    }
}

#[godot_api]
impl INode for TimeTrialStandings {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, _delta: f64) {
        let order = this.bind().order();
        if order != this.bind().announced_order {
            this.bind_mut().announced_order = order;
            this.signals().order_changed().emit();
        }
    }
}
