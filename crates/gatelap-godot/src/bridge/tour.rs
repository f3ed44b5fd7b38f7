//! Makes a trial a stage of a run over several scenes.
//!
//! The tour works from the attempt's own clock, so it costs a step nothing. It only has to look
//! before an attempt is replaced, at each notice, and when a script asks.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use gatelap::timekeeper::Notice;
use gatelap::tour::{Tour, Visit};
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::Bridge;
use crate::files;
use crate::tour::sessions::{self, SharedKeeper};
use crate::tour::{TimeTrialTour, TimeTrialTourProgress, TimeTrialTourResult};

const GUIDE: &str = "res://addons/gatelap/tour/guide.gd";

thread_local! {
    /// The trials in the tree that are stages.
    static STAGES: RefCell<BTreeSet<InstanceId>> = RefCell::default();
}

#[derive(Default)]
pub(super) struct Stage {
    /// The value of the trial's property when it was last read.
    resource: Cell<Option<InstanceId>>,
    /// It outlasts the trial's time in the tree, for a handler that has just changed the scene.
    link: RefCell<Option<Box<Link>>>,
    has_left: Cell<bool>,
    has_guide: Cell<bool>,
}

struct Link {
    tour: Gd<TimeTrialTour>,
    keeper: SharedKeeper,
    visit: Visit,
    level: InstanceId,
    /// A stage has been finished, and the tour's signals have yet to say so.
    unreported: Option<Gd<TimeTrialTourProgress>>,
    result: Option<Gd<TimeTrialTourResult>>,
}

/// Where a trial stands in its tour.
struct Place {
    rules: Tour,
    level: InstanceId,
    stages: Vec<usize>,
}

impl Bridge {
    /// The visit begins at the first look, when the whole level is in the tree.
    pub(super) fn join_tour(&self) {
        self.stage.resource.set(None);
        self.stage.link.take();
        self.stage.has_left.set(false);
    }

    /// The attempt has not been ended yet.
    pub(super) fn leave_tour(&self) {
        self.look_at_stage();
        self.stage.has_left.set(true);
        self.end_visit();
    }

    /// The tour hears of each notice before scripts do.
    pub(super) fn show_tour(&self, notice: &Notice) {
        self.follow_tour();
        if matches!(notice, Notice::Finished(_)) {
            self.emit_tour_signals();
        }
    }

    /// Brings the tour up to date with the attempt.
    pub(super) fn follow_tour(&self) {
        if self.stage.has_left.get() || !self.is_in_tree.get() {
            return;
        }
        let resource = self.state.borrow().settings.tour.as_ref().map(Gd::instance_id);
        if self.stage.resource.replace(resource) != resource {
            self.end_visit();
            self.begin_visit();
        }
        self.look_at_stage();
    }

    pub fn tour_progress(&self) -> Option<Gd<TimeTrialTourProgress>> {
        self.follow_tour();
        self.read_tour_progress()
    }

    /// The level of a trial in the tree that is a stage of that tour.
    pub fn level_of_tour(tour_id: &str) -> Option<Gd<Node>> {
        for bridge in Self::all_stages() {
            if let Some(link) = &*bridge.stage.link.borrow()
                && link.keeper.borrow().tour().id() == tour_id
            {
                return Gd::try_from_instance_id(link.level).ok();
            }
        }
        None
    }

    /// No stage goes on racing a run that has been cleared.
    pub fn refresh_tour_rivals() {
        sessions::refresh_rivals();
        Self::look_at_all_stages();
    }

    /// Why the trial's tour is not used.
    pub(super) fn tour_warning(&self) -> Option<String> {
        let tour = self.state.borrow().settings.tour.clone()?;
        let problem = self.place_in(&tour).err()?;
        Some(format!("the tour is not used, because {problem}"))
    }

    fn all_stages() -> Vec<Rc<Self>> {
        STAGES.with_borrow(|stages| stages.iter().copied().filter_map(Self::in_tree).collect())
    }

    /// The next level may be in the tree already, and waiting for its turn.
    fn look_at_all_stages() {
        for bridge in Self::all_stages() {
            bridge.look_at_stage();
        }
    }

    fn look_at_stage(&self) {
        let mut held_link = self.stage.link.borrow_mut();
        let Some(link) = &mut *held_link else { return };
        let mut state = self.state.borrow_mut();
        let keeper = &mut state.keeper;
        let mut tour = link.keeper.borrow_mut();
        if !tour.follow(&mut link.visit, keeper) {
            return;
        }
        link.result = None;
        if tour.next_stage().is_none()
            && let Some(result) = tour.result()
        {
            link.result = Some(TimeTrialTourResult::of(result, keeper.book().get()));
        }
        drop(tour);
        drop(state);
        drop(held_link);

        let progress = self.read_tour_progress();
        if let Some(link) = &mut *self.stage.link.borrow_mut() {
            link.unreported = progress;
        }
        Self::look_at_all_stages();
    }

    fn read_tour_progress(&self) -> Option<Gd<TimeTrialTourProgress>> {
        let state = self.state.borrow();
        let held_link = self.stage.link.borrow();
        let link = held_link.as_ref()?;
        let tour = link.keeper.borrow();
        let progress = tour.progress(&link.visit, &state.keeper)?;
        let mut object = TimeTrialTourProgress::of(&progress, tour.tour().stage_count());
        if progress.is_stage_finished {
            object.result = link.result.clone();
        }
        Some(Gd::from_object(object))
    }

    fn emit_tour_signals(&self) {
        let mut held_link = self.stage.link.borrow_mut();
        let Some(link) = &mut *held_link else { return };
        let Some(progress) = link.unreported.take() else { return };
        let mut tour = link.tour.clone();
        drop(held_link);
        let result = progress.bind().result.clone();
        tour.emit_signal("stage_finished", vslice![progress]);
        if let Some(result) = result {
            tour.emit_signal("finished", vslice![result]);
        }
    }

    fn begin_visit(&self) {
        self.stage.link.take();
        self.state.borrow_mut().keeper.set_rival(None);
        let tour = self.state.borrow().settings.tour.clone();
        let (Some(tour), Some(owner)) = (tour, self.owner().node()) else { return };
        let Ok(place) = self.place_in(&tour) else {
            self.warn(&self.tour_warning().unwrap_or_default());
            return;
        };
        let scenes: Vec<String> = scenes_around(&owner).into_iter().map(|(_, path)| path).collect();
        if godot::init::is_editor_hint() || sessions::is_played_alone(&scenes) {
            return;
        }
        let keeper = sessions::keeper_of(place.rules);
        let visit = keeper.borrow_mut().visit(place.stages);
        *self.stage.link.borrow_mut() = Some(Box::new(Link {
            tour,
            keeper,
            visit,
            level: place.level,
            unreported: None,
            result: None,
        }));
        STAGES.with_borrow_mut(|stages| stages.insert(owner.instance_id()));
        self.add_guide(owner);
    }

    fn end_visit(&self) {
        let Some(id) = self.id() else { return };
        if !STAGES.with_borrow_mut(|stages| stages.remove(&id)) {
            return;
        }
        if let Some(link) = &*self.stage.link.borrow() {
            link.keeper.borrow_mut().leave(&link.visit);
        }
        Self::look_at_all_stages();
    }

    /// Adds the node that loads the next level, and restarts the tour at a key.
    fn add_guide(&self, mut owner: Gd<Node>) {
        if self.stage.has_guide.replace(true) {
            return;
        }
        // A child of the trial may ask about the tour in `_ready()`, when no node can be added.
        let add = Callable::from_linked_fn("add_tour_guide", &owner.clone(), move |_| {
            if let Some(guide) = files::instantiate_script(GUIDE) {
                owner.add_child_ex(&guide).internal(InternalMode::BACK).done();
            }
        });
        add.call_deferred(&[]);
    }

    fn place_in(&self, tour: &Gd<TimeTrialTour>) -> Result<Place, String> {
        let rules = tour.bind().rules()?;
        let state = self.state.borrow();
        if state.course_source.is_some() {
            return Err("a tour follows one racer; set it only on the course_source".to_owned());
        }
        if state.keeper.course().is_some_and(|course| course.id() == rules.id()) {
            return Err(format!("its id \"{}\" is also the id of this course", rules.id()));
        }

        let owner = self.owner().node().ok_or("the trial has been freed")?;
        let listed = tour.bind().scene_paths();
        for (level, path) in scenes_around(&owner) {
            let stages: Vec<usize> = (0..listed.len()).filter(|&at| listed[at] == path).collect();
            if !stages.is_empty() {
                return Ok(Place { rules, level, stages });
            }
        }
        Err("the scene that this trial is in is not among its scenes".to_owned())
    }
}

/// The root and the path of each scene that holds the node, from the inside out.
fn scenes_around(node: &Gd<Node>) -> Vec<(InstanceId, String)> {
    let mut scenes = Vec::new();
    let mut next = Some(node.clone());
    while let Some(node) = next {
        let path = node.get_scene_file_path();
        if !path.is_empty() {
            scenes.push((node.instance_id(), path.to_string()));
        }
        next = node.get_parent();
    }
    scenes
}
