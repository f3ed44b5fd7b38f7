//! Says why a trial cannot start: from how it is set up, and from what its racer is seen to do.

use gatelap::{Attempt, MountRule, Phase, Rules};
use glam::DVec3;
use godot::classes::{Engine, ResourceLoader};
use godot::prelude::*;

use super::Bridge;
use crate::rig::neighbours::{self, Neighbours};

pub(super) const NO_RACER: &str = "it has no racer; set its racer property";
pub(super) const LOST_RACER: &str = "its racer has been freed, or is not in the tree";
const MOVES_WITH_RACER: &str = "the trial moves with its racer; move it out from under that node";
const NO_SIZE: &str = "its scale is zero, so its gates have no size";
const BEYOND_START: &str = "its racer stands beyond gate 0, so it cannot cross that gate to start; \
    move the racer back, or move or turn the gate";
const START_BEYOND_START: &str = "its start is beyond gate 0, so a racer cannot cross that gate \
    from there; move the start back, or move or turn the gate";
const BACKWARDS: &str = "its racer has crossed gate 0 only backwards; turn the gate round, put the \
    gates in the order that they are driven in, or set reverse";
const OUTSIDE: &str = "its racer went by gate 0 outside the opening; a racer is timed at its \
    origin, so move the gate or make it larger";
const NEVER_MOVES: &str = "never moves, but";
const NEVER_STEPPED: &str = "auto_step is off, and no script has called step()";

/// This many steps in a row that are longer than `max_step` are travel, and no teleports.
const LONG_STEPS: u32 = 3;
/// A trial is too small for its racer if `max_step` allows less than this many metres a second.
const LOWEST_TOP_SPEED: f64 = 10.0;
/// What has not happened after this many glances, which is about five seconds, is reported.
const GLANCES_TO_WAIT: u32 = 20;

/// What has been seen of a racer that has not passed a gate yet.
#[derive(Default)]
pub(super) struct Trouble {
    /// The racer's position and count of jumps at the latest glance.
    last: Option<(DVec3, u32)>,
    long_steps: u32,
    has_jumped_the_start: bool,
    has_passed_a_gate: bool,
    has_moved: bool,
    neighbours: Option<Neighbours>,
    seen: Option<String>,
    glances_in_vain: u32,
}

impl Bridge {
    /// It is empty if nothing is known to be wrong.
    pub fn start_problem(&self) -> String {
        let error = self.course_error();
        if !error.is_empty() {
            return error;
        }
        if let Some(lack) = self.lack_of_racer() {
            return lack;
        }
        self.look_for_trouble();
        let trouble = self.trouble.borrow();
        let seen = trouble.seen.clone();
        if trouble.has_passed_a_gate {
            return seen.unwrap_or_default();
        }
        drop(trouble);
        seen.or_else(|| self.fault_of_setup()).unwrap_or_default()
    }

    fn lack_of_racer(&self) -> Option<String> {
        let is_in_editor = godot::init::is_editor_hint();
        let is_awaited = self.awaits_racer();
        if self.racer().is_some() {
            let is_outside = self.is_in_tree.get() && self.racer_in_tree().is_none();
            return is_outside.then(|| LOST_RACER.to_owned());
        }
        let misfit = self.misfit().or_else(|| self.misfit_at_racer_path());
        if let Some(fault) = misfit.or_else(|| self.fault_of_racer_scene()) {
            return Some(fault);
        }
        if is_awaited {
            return Some(self.awaited_racer());
        }
        if is_in_editor && self.has_way_to_racer() {
            return None;
        }
        let had_one = self.state.borrow().racer.is_some();
        Some(if had_one { LOST_RACER } else { NO_RACER }.to_owned())
    }

    pub(super) fn fault_of_racer_scene(&self) -> Option<String> {
        let scene = self.racer_scene_path();
        let is_missing = !scene.is_empty() && !ResourceLoader::singleton().exists(&scene);
        is_missing.then(|| format!("its racer_scene, {scene}, does not exist"))
    }

    fn awaited_racer(&self) -> String {
        let scene = self.racer_scene_path();
        let settings = &self.state.borrow().settings;
        let mut places = Vec::new();
        if !settings.racer_group.is_empty() {
            places.push(format!("in the group {}", settings.racer_group));
        }
        if !settings.racer_path.is_empty() {
            places.push(format!("at the path {}", settings.racer_path));
        }
        if !scene.is_empty() {
            places.push(format!("from the scene {scene}"));
        }
        format!("it has found no racer {}", places.join(" or "))
    }

    fn fault_of_setup(&self) -> Option<String> {
        if self.is_carried_by_racer(&self.owner().node()?) {
            return Some(MOVES_WITH_RACER.to_owned());
        }
        self.fault_of_scene()
    }

    pub(super) fn is_carried_by_racer(&self, owner: &Gd<Node>) -> bool {
        self.rig().and_then(|rig| rig.body().node()).is_some_and(|body| body.is_ancestor_of(owner))
    }

    /// What can be seen before anything has moved.
    pub(super) fn fault_of_scene(&self) -> Option<String> {
        if !self.is_in_tree.get() {
            return None;
        }
        self.fault_of_scale().or_else(|| self.fault_of_place()).or_else(|| self.fault_of_choice())
    }

    fn fault_of_scale(&self) -> Option<String> {
        let frame = self.current_frame().matrix3;
        let scale = frame.x_axis.length().min(frame.z_axis.length());
        if frame.determinant() == 0.0 {
            return Some(NO_SIZE.to_owned());
        }
        let longest = self.state.borrow().keeper.course()?.rules().max_step * scale;
        let rate = f64::from(Engine::singleton().get_physics_ticks_per_second());
        if scale >= 1.0 || longest * rate >= LOWEST_TOP_SPEED {
            return None;
        }
        let racer_length = self.rig().map_or(1.0, |rig| rig.bounds().size().max_element());
        let units = self.dimension().units_per_metre();
        (racer_length > longest).then(|| {
            format!(
                "it is scaled by {scale:.3}, so a move of more than {:.2} in one tick is over \
                 max_step and passes no gate; set its scale to 1, or raise max_step",
                longest * units
            )
        })
    }

    fn fault_of_place(&self) -> Option<String> {
        let rig = self.rig()?;
        let state = self.state.borrow();
        let keeper = &state.keeper;
        let is_in_editor = godot::init::is_editor_hint();
        if let Some(start) = keeper.course()?.start() {
            if keeper.is_beyond_the_start(start.position) {
                return Some(START_BEYOND_START.to_owned());
            }
            if is_in_editor {
                return None;
            }
        }
        // A game that arms or reverses its trial puts the racer in place first.
        let is_placed_later = !keeper.options().auto_arm || keeper.setup()?.is_turned_round;
        if is_placed_later && !keeper.phase().is_live() {
            return None;
        }
        let now = self.pose_on_course(&rig);
        let stood = keeper.home().unwrap_or(now);
        let is_beyond = [stood, now].iter().all(|pose| keeper.is_beyond_the_start(pose.position));
        is_beyond.then(|| BEYOND_START.to_owned())
    }

    /// A running game shows whether the racer moves, and the editor has to guess.
    fn fault_of_choice(&self) -> Option<String> {
        let racer = self.racer().filter(|_| godot::init::is_editor_hint())?;
        let mover = neighbours::likelier_racer(&*self.rig()?)?;
        Some(format!(
            "nothing seems to move its racer, {}; set racer to {} if that is what the player moves",
            racer.get_name(),
            mover.get_name()
        ))
    }

    /// The racer's next move is no travel, so it shows nothing.
    pub(super) fn forget_course_taken(&self) {
        self.trouble.borrow_mut().last = None;
    }

    pub(super) fn note_place_of_arming(&self) {
        let state = self.state.borrow();
        let mut trouble = self.trouble.borrow_mut();
        trouble.last = state.keeper.attempt().map(|attempt| (attempt.position(), attempt.jumps()));
        trouble.has_jumped_the_start = false;
        trouble.long_steps = 0;
    }

    pub(super) fn note_gate_passed(&self) {
        let mut trouble = self.trouble.borrow_mut();
        trouble.has_passed_a_gate = true;
        trouble.has_jumped_the_start = false;
        trouble.neighbours = None;
        trouble.seen = None;
    }

    /// Logs what has been wrong for a while. It runs a few times a second.
    pub(super) fn glance_at_start(&self) {
        self.look_for_trouble();
        if self.trouble.borrow().has_passed_a_gate {
            return;
        }
        let mut trouble = self.trouble.borrow_mut();
        trouble.glances_in_vain = trouble.glances_in_vain.saturating_add(1);
        let glances = trouble.glances_in_vain;
        drop(trouble);
        if glances != 1 && glances != GLANCES_TO_WAIT {
            return;
        }
        if self.racer().is_none() {
            let is_overdue = glances == GLANCES_TO_WAIT && self.has_way_to_racer();
            let fault = self.misfit().or_else(|| self.fault_of_racer_scene());
            if let Some(fault) = fault.or_else(|| is_overdue.then(|| self.awaited_racer())) {
                self.mention(&fault);
            }
        } else if let Some(fault) = self.fault_of_setup() {
            self.mention(&fault);
        } else if glances == GLANCES_TO_WAIT && self.is_never_stepped() {
            self.report_trouble(NEVER_STEPPED.to_owned());
        }
    }

    fn is_never_stepped(&self) -> bool {
        let state = self.state.borrow();
        let has_been_stepped =
            state.racer.as_ref().is_some_and(|racer| racer.has_been_stepped.get());
        !state.settings.auto_step && !has_been_stepped && state.keeper.options().auto_arm
    }

    /// Judges the racer's way since the last call, as if it were straight.
    pub(super) fn look_for_trouble(&self) {
        let state = self.state.borrow();
        let Some(attempt) = state.keeper.attempt().filter(|it| it.phase().is_live()) else {
            return;
        };
        let mut trouble = self.trouble.borrow_mut();
        let to = attempt.position();
        let Some((from, jumps)) = trouble.last.replace((to, attempt.jumps())) else { return };
        if trouble.seen.as_deref() == Some(NEVER_STEPPED) && from != to {
            trouble.seen = None;
        }
        let new_jumps = attempt.jumps().saturating_sub(jumps);
        let max_step = attempt.course().rules().max_step;
        if new_jumps > 0 && from.distance(to) > max_step * f64::from(new_jumps) {
            trouble.long_steps = trouble.long_steps.saturating_add(new_jumps);
            let is_due = attempt.splits().is_empty();
            trouble.has_jumped_the_start |=
                is_due && attempt.course().gates()[0].pass(from, to).is_some();
            drop((state, trouble));
            self.report_long_steps(max_step);
            return;
        }
        if from != to {
            trouble.long_steps = 0;
        }
        if trouble.has_passed_a_gate || new_jumps > 0 || attempt.phase() == Phase::Countdown {
            return;
        }
        let fault = fault_at_start(attempt, from, to, state.settings.condition.is_some());
        drop((state, trouble));
        match fault {
            Some(fault) => self.report_trouble(fault),
            None => self.look_at_neighbours(),
        }
    }

    fn report_long_steps(&self, max_step: f64) {
        let frame = self.current_frame();
        let longest = max_step * frame.x_axis.length() * self.dimension().units_per_metre();
        let mut fault = format!(
            "its racer moves more than {longest:.2} in one tick, which is over max_step and passes \
             no gate; raise max_step"
        );
        if frame.x_axis.length() < 0.99 {
            fault.push_str(", or set the trial's scale to 1");
        }
        let mut trouble = self.trouble.borrow_mut();
        let is_travel = trouble.long_steps >= LONG_STEPS;
        let has_jumped_the_start = trouble.has_jumped_the_start;
        if has_jumped_the_start {
            trouble.seen = Some(fault.clone());
        }
        drop(trouble);
        if is_travel && has_jumped_the_start {
            self.warn(&fault);
        } else if is_travel {
            self.mention(&format!("{fault} if that is no teleport"));
        }
    }

    fn report_trouble(&self, fault: String) {
        self.mention(&fault);
        self.trouble.borrow_mut().seen = Some(fault);
    }

    /// A racer that stands still while what stood with it drives off is the wrong node.
    fn look_at_neighbours(&self) {
        let Some(racer) = self.racer_in_tree().filter(|_| !self.trouble.borrow().has_moved) else {
            return;
        };
        let rig = racer.rig();
        let mut trouble = self.trouble.borrow_mut();
        let neighbours = trouble.neighbours.get_or_insert_with(|| Neighbours::of(&rig));
        if neighbours.has_racer_moved(&rig) {
            trouble.has_moved = true;
            trouble.neighbours = None;
            trouble.seen.take_if(|seen| seen.contains(NEVER_MOVES));
            return;
        }
        let gone = neighbours.one_that_left();
        drop(trouble);
        if let Some(gone) = gone.filter(|gone| !self.is_rivals_racer(gone)) {
            let name = racer.node.node().map(|node| node.get_name()).unwrap_or_default();
            let other = gone.get_name();
            self.report_trouble(format!(
                "its racer, {name}, {NEVER_MOVES} {other} does; set racer to {other}"
            ));
        }
    }

    pub(super) fn note_neighbours(&self) {
        let Some(racer) = self.racer_in_tree() else { return };
        let mut trouble = self.trouble.borrow_mut();
        if !trouble.has_passed_a_gate && !trouble.has_moved {
            trouble.neighbours = Some(Neighbours::of(&racer.rig()));
        }
    }
}

/// Why a way across the first gate did not pass it.
fn fault_at_start(
    attempt: &Attempt,
    from: DVec3,
    to: DVec3,
    has_condition: bool,
) -> Option<String> {
    let gate = &attempt.course().gates()[0];
    if gate.is_scripted() || gate.plan().motion.is_some() || !attempt.splits().is_empty() {
        return None;
    }
    if gate.ways().any(|way| way.pass(from, to).is_some()) {
        let rule = rule_against(attempt.course().rules(), has_condition)?;
        return Some(format!("its racer crossed gate 0 while {rule} did not allow it"));
    }
    let crossing = gate.crossing(from, to)?;
    if crossing.is_inside() && !crossing.forwards {
        return Some(BACKWARDS.to_owned());
    }
    let is_near_miss = crossing.forwards && crossing.outside_by <= gate.miss_margin();
    (is_near_miss && !crossing.is_inside()).then(|| OUTSIDE.to_owned())
}

fn rule_against(rules: &Rules, has_condition: bool) -> Option<String> {
    let mut names = Vec::new();
    if has_condition {
        names.push("its condition");
    }
    if rules.mount != MountRule::Any {
        names.push("its mount rule");
    }
    if rules.airborne {
        names.push("its airborne rule");
    }
    if rules.max_height.is_some() {
        names.push("its max_height");
    }
    if names.is_empty() { None } else { Some(names.join(" or ")) }
}
