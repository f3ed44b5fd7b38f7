//! Ranks the trials that share a course.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use gatelap::RaceTime;
use gatelap::standings::{self, Standing};
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::info::TimeTrialGap;
use crate::times::seconds_or_nan;

thread_local! {
    /// How many times anything has happened that could change an order.
    static CHANGES: Cell<u64> = const { Cell::new(0) };
    /// The standings that are in the tree, each with the trial above it.
    static IN_TREE: RefCell<Vec<Entry>> = RefCell::default();
}

struct Entry {
    host: InstanceId,
    standings: InstanceId,
}

/// Has every ranking worked out again when it is next asked for.
pub fn note_change() {
    CHANGES.set(CHANGES.get() + 1);
}

/// The order at one instant. Every racer's HUD asks for it, so it is worked out once for all of them.
#[derive(Default)]
struct Ranking {
    changes: u64,
    host: Option<InstanceId>,
    /// The leader comes first in both.
    trials: Vec<InstanceId>,
    standings: Vec<Standing>,
    indices: HashMap<InstanceId, usize>,
}

impl Ranking {
    fn of(host: Option<InstanceId>) -> Self {
        let mut trials = Vec::new();
        let mut snapshots = Vec::new();
        for (id, bridge) in host.map(Bridge::all_on_course_of).unwrap_or_default() {
            if let Some(snapshot) = bridge.keeper().snapshot() {
                trials.push(id);
                snapshots.push(snapshot);
            }
        }
        let mut ranking = Self { changes: CHANGES.get(), host, ..Self::default() };
        for index in standings::order(&snapshots) {
            ranking.indices.insert(trials[index], ranking.trials.len());
            ranking.trials.push(trials[index]);
            ranking.standings.push(snapshots[index].clone());
        }
        ranking
    }

    fn index_of(&self, trial: Option<Gd<Node>>) -> Option<usize> {
        self.indices.get(&trial?.instance_id()).copied()
    }

    fn gap(&self, racer: Option<usize>, other: Option<usize>) -> Option<RaceTime> {
        standings::gap(self.standings.get(racer?)?, self.standings.get(other?)?)
    }
}

/// Ranks several racers on one course.
///
/// Make it a child of the trial that has the course. It ranks that trial and every trial whose
/// `course_source` is that one. Finishers come first, by time, and keep their places when they drive on.
/// The rest are ranked by how far along the route they are, or for those who are out, how far they got.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct TimeTrialStandings {
    base: Base<Node>,
    ranking: RefCell<Rc<Ranking>>,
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
        self.ranking().trials.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok()).collect()
    }

    /// A trial's place, from 1, or 0 if it is not ranked here.
    #[func]
    fn get_place(&self, trial: Option<Gd<Node>>) -> i64 {
        match self.ranking().index_of(trial) {
            Some(index) => index as i64 + 1,
            None => 0,
        }
    }

    /// How many seconds `trial` is behind `other`. It is negative when ahead, and `NAN` if either of
    /// them has not started, is out or is not ranked here.
    #[func]
    fn get_gap(&self, trial: Option<Gd<Node>>, other: Option<Gd<Node>>) -> f64 {
        let ranking = self.ranking();
        seconds_or_nan(ranking.gap(ranking.index_of(trial), ranking.index_of(other)))
    }

    /// The gap from `trial` to the racer one place ahead, or from the leader to the second, with that
    /// racer's `racer_name`. It is null where [method get_gap] would be `NAN`.
    #[func]
    fn get_gap_info(&self, trial: Option<Gd<Node>>) -> Option<Gd<TimeTrialGap>> {
        let ranking = self.ranking();
        let index = ranking.index_of(trial)?;
        let neighbour = if index == 0 { 1 } else { index - 1 };
        let gap = ranking.gap(Some(index), Some(neighbour))?;
        let other = Bridge::in_tree(ranking.trials[neighbour])?;
        Some(TimeTrialGap::to_racer(gap, &other.keeper().options().racer_name))
    }

    fn ranking(&self) -> Rc<Ranking> {
        let host = self.base().get_parent().map(|host| host.instance_id());
        let known = Rc::clone(&self.ranking.borrow());
        if known.changes == CHANGES.get() && known.host == host {
            return known;
        }
        let ranking = Rc::new(Ranking::of(host));
        self.ranking.replace(Rc::clone(&ranking));
        ranking
    }

    /// The first standings under that trial.
    pub fn under(host: InstanceId) -> Option<Gd<Self>> {
        IN_TREE.with_borrow(|all| {
            let entry = all.iter().find(|entry| entry.host == host)?;
            Gd::try_from_instance_id(entry.standings).ok()
        })
    }
}

#[godot_api]
impl INode for TimeTrialStandings {
    #[func(gd_self)]
    fn enter_tree(this: Gd<Self>) {
        let Some(host) = this.get_parent() else { return };
        let entry = Entry { host: host.instance_id(), standings: this.instance_id() };
        IN_TREE.with_borrow_mut(|all| all.push(entry));
    }

    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        IN_TREE.with_borrow_mut(|all| all.retain(|entry| entry.standings != this.instance_id()));
    }

    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, _delta: f64) {
        let ranking = this.bind().ranking();
        if ranking.trials != this.bind().announced_order {
            this.bind_mut().announced_order = ranking.trials.clone();
            this.signals().order_changed().emit();
        }
    }
}
