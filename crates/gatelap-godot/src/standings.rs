//! Ranks the trials that share a course.

use gatelap::standings;
use godot::prelude::*;

use crate::ticker;

/// Ranks several racers on one course.
///
/// Make it a child of the trial that has the course. It ranks that trial and every trial whose
/// `course_source` is that one: finishers by time, then the rest by gates passed and distance.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct TimeTrialStandings {
    base: Base<Node>,
    told: Vec<InstanceId>,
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
        let place =
            trial.and_then(|trial| self.order().iter().position(|&id| id == trial.instance_id()));
        place.map_or(0, |place| place as i64 + 1)
    }

    fn order(&self) -> Vec<InstanceId> {
        let Some(host) = self.base().get_parent().map(|parent| parent.instance_id()) else {
            return Vec::new();
        };
        let entrant = |timer: &std::rc::Rc<crate::timer::Timer>| {
            let id = timer.owner().node()?.instance_id();
            (id == host || timer.shares_course_of(host)).then(|| Some((id, timer.standing()?)))?
        };
        let field: Vec<_> = ticker::timers().iter().filter_map(entrant).collect();
        standings::rank(field.iter().map(|(_, attempt)| attempt))
            .into_iter()
            .map(|index| field[index].0)
            .collect()
    }
}

#[godot_api]
impl INode for TimeTrialStandings {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, _delta: f64) {
        let order = this.bind().order();
        if std::mem::replace(&mut this.bind_mut().told, order.clone()) != order {
            this.signals().order_changed().emit();
        }
    }
}
