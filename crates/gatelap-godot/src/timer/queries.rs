//! What scripts ask a trial about.

use gatelap::records::{Board, Try};
use gatelap::{Attempt, Course, Gate};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::{Link, Timer};
use crate::records::TimeTrialRecords;
use crate::result::TimeTrialResult;
use crate::space::facing;

impl Timer {
    pub fn attempt<T>(&self, look: impl FnOnce(&Attempt) -> T) -> Option<T> {
        self.refresh();
        self.state.borrow().attempt.as_ref().map(look)
    }

    /// The attempt that the racer is ranked by.
    pub fn standing(&self) -> Option<Attempt> {
        let finished = self.state.borrow().finished.clone();
        finished.or_else(|| self.attempt(Clone::clone))
    }

    pub fn course(&self) -> Option<Course> {
        self.refresh();
        self.state.borrow().layout.as_ref().map(|layout| layout.course.clone())
    }

    pub fn course_name(&self) -> String {
        self.refresh();
        self.state.borrow().layout.as_ref().map(|layout| layout.name.clone()).unwrap_or_default()
    }

    pub fn error(&self) -> String {
        self.refresh();
        self.state.borrow().error.clone()
    }

    pub fn board(&self) -> Board {
        self.refresh();
        self.state.borrow().board()
    }

    pub fn records(&self) -> Gd<TimeTrialRecords> {
        self.state.borrow().records()
    }

    pub fn result(&self) -> Option<Gd<TimeTrialResult>> {
        self.state.borrow().result.clone()
    }

    pub fn is_wrong_way(&self) -> bool {
        self.state.borrow().wrong_way.is_on()
    }

    pub fn shares_course_of(&self, trial: InstanceId) -> bool {
        self.state.borrow().links[Link::CourseSource as usize] == Some(trial)
    }

    /// Reads the transform afresh without keeping it, since `shift_origin` compares with the one kept.
    fn frame(&self) -> DAffine3 {
        let source = self.source();
        let timer = source.as_deref().unwrap_or(self);
        if timer.owner().is_in_tree() { timer.own_frame() } else { self.state.borrow().frame }
    }

    pub fn course_pose(&self) -> DAffine3 {
        self.owner().frame_as_pose(self.frame())
    }

    /// The authored start; or where the racer first stood; or a short run-up to the first gate.
    pub fn start_pose(&self) -> DAffine3 {
        let at = |position, forward| {
            DAffine3::from_rotation_translation(facing(forward, DVec3::Y), position)
        };
        let Some(course) = self.course() else { return self.frame() };
        let (first, state) = (&course.gates()[0], self.state.borrow());
        let run_up =
            at(first.centre() - first.forward() * 1.5 * first.shape().width(), first.forward());
        let authored = course.start().map(|start| at(start.position, start.facing));
        self.frame() * authored.or(state.home.filter(|_| !state.settings.reverse)).unwrap_or(run_up)
    }

    pub fn gates(&self) -> Array<VarDictionary> {
        let Some(course) = self.course() else { return Array::new() };
        let (owner, unit) = (self.owner(), self.owner().unit());
        let entry = |index: usize, via: usize, gate: &Gate| {
            let (shape, plan) = (gate.shape(), gate.plan());
            let size = [shape.width(), shape.height().unwrap_or(f64::INFINITY)]
                .map(|metres| (metres / unit) as f32);
            vdict! {
                "index" => index as i64,
                "via" => via as i64,
                "shape" => &StringName::from(shape.name()),
                "transform" => &owner.transform_variant(DAffine3::from_rotation_translation(gate.rotation(), gate.centre())),
                "size" => Vector2::from_array(size),
                "label" => plan.label.as_str(),
                "extension" => plan.extension.map_or(0.0, |time| time.seconds()),
                "faces_along_course" => plan.facing.is_none(),
            }
        };
        let ways = course
            .gates()
            .iter()
            .enumerate()
            .flat_map(|(index, gate)| gate.ways().enumerate().map(move |way| (index, way)));
        ways.map(|(index, (via, gate))| entry(index, via, gate)).collect()
    }

    /// The rules in force, under the names of the properties that set them.
    pub fn rules(&self) -> VarDictionary {
        let Some(course) = self.course() else { return VarDictionary::new() };
        let (rules, medals, unit) = (course.rules(), course.medals(), self.owner().unit());
        let seconds = |time: Option<gatelap::RaceTime>| time.map_or(0.0, |time| time.seconds());
        vdict! {
            "course_id" => course.id(),
            "laps" => rules.laps,
            "circuit" => rules.is_circuit(),
            "any_order" => rules.any_order,
            "countdown" => seconds(rules.countdown),
            "false_start_distance" => rules.false_start_distance / unit,
            "time_limit" => seconds(rules.time_limit),
            "miss_penalty" => seconds(rules.miss_penalty),
            "gold_time" => seconds(medals.gold),
            "silver_time" => seconds(medals.silver),
            "bronze_time" => seconds(medals.bronze.filter(|&time| Some(time) != course.longest_time())),
            "max_step" => rules.max_step / unit,
            "mount" => if rules.mount == gatelap::MountRule::Any { "" } else { rules.mount.name() },
            "airborne" => rules.airborne,
            "max_height" => rules.max_height.unwrap_or(0.0) / unit,
            "allow_time_scale" => rules.allow_time_scale,
            "has_start" => course.start().is_some(),
        }
    }

    pub fn recent_attempts(&self) -> Array<VarDictionary> {
        let entry = |attempt: &Try| {
            vdict! {
                "unix_time" => attempt.at as f64 / 1000.0,
                "outcome" => &StringName::from(&attempt.outcome),
                "time" => attempt.time.seconds(),
                "gates" => attempt.gates as i64,
            }
        };
        self.board().recent.iter().rev().map(entry).collect()
    }

    /// What the editor shows beside the node.
    pub fn warnings(&self) -> PackedStringArray {
        let mut warnings = Vec::new();
        if !self.error().is_empty() {
            warnings.push(format!("There is no course: {}.", self.error()));
        }
        let holds = |racer: &Gd<Node>| {
            self.owner().node().is_some_and(|owner| racer.is_ancestor_of(&owner))
        };
        match self.racer() {
            None if !self.state.borrow().options.racer_group.is_empty() => {}
            None => warnings.push("Set Racer to the node that is timed. If that is made at run time, set Racer Group.".to_owned()),
            Some(racer) if holds(&racer) => warnings.push(
                "The trial moves with its racer. Move it out from under that node.".to_owned(),
            ),
            Some(_) => {}
        }
        warnings.iter().map(GString::from).collect()
    }
}
