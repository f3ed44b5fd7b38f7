//! Finds a level's trial, and describes it.

use std::rc::Rc;

use gatelap::course_file;
use gatelap_drive::{Level, Reply, Survey};
use godot::classes::Engine;
use godot::prelude::*;

use super::{Visit, shapes};
use crate::bridge::Bridge;
use crate::space::Dimension;

/// A game may add its trial or its racer this many seconds after the scene.
const PATIENCE_SECONDS: u32 = 15;
/// Colliders that are built by deferred calls are there after this many ticks.
const SETTLING_TICKS: u32 = 6;

pub struct Surveying {
    pub scene: String,
    survey: Survey,
    frames: u32,
    frames_with_trial: u32,
}

impl Surveying {
    pub fn new(survey: Survey) -> Self {
        Self { scene: survey.scene.clone(), survey, frames: 0, frames_with_trial: 0 }
    }

    /// Call it at the end of each frame. It returns the reply once there is one.
    pub fn look(&mut self, visit: &Visit) -> Option<Reply> {
        self.frames += 1;
        let rate = Engine::singleton().get_physics_ticks_per_second() as u32;
        let Some((index, trial)) = self.choose(visit) else {
            return (self.frames > PATIENCE_SECONDS * rate)
                .then(|| Reply::Refusal(self.lack(visit)));
        };
        self.frames_with_trial += 1;
        if self.frames_with_trial < SETTLING_TICKS {
            return None;
        }
        Some(match self.describe(visit, index, &trial) {
            Some(level) => Reply::Level(Box::new(level)),
            None => Reply::Refusal(self.lack(visit)),
        })
    }

    fn is_named(&self, visit: &Visit, trial: &Bridge) -> bool {
        let wanted = &self.survey.trial;
        let Some(node) = trial.node().filter(|_| trial.is_in_tree()) else { return false };
        wanted.is_empty()
            || format!("/{}", visit.stage.path_of(&node)).ends_with(&format!("/{wanted}"))
            || trial.with_course(|course| course.id() == wanted)
    }

    /// One with the wanted course comes first, and then one that the game has set going.
    fn choose(&self, visit: &Visit) -> Option<(usize, Rc<Bridge>)> {
        let mut trials: Vec<_> = visit.trials.borrow().iter().cloned().enumerate().collect();
        trials.retain(|(_, trial)| {
            self.is_named(visit, trial)
                && trial.rig().is_some()
                && trial.tape().is_some()
                && trial.keeper().course().is_some()
        });
        trials.into_iter().min_by_key(|(_, trial)| {
            let is_wanted = trial.with_course(|course| course.id() == self.survey.course_id);
            (!is_wanted, !trial.keeper().phase().is_under_way())
        })
    }

    /// Why no trial will do.
    fn lack(&self, visit: &Visit) -> String {
        let scene = &self.scene;
        let trials = visit.trials.borrow().clone();
        let paths: Vec<_> =
            trials.iter().filter_map(|it| it.node()).map(|it| visit.stage.path_of(&it)).collect();
        let Some(trial) = trials.iter().find(|trial| self.is_named(visit, trial)) else {
            return match (trials.is_empty(), self.survey.trial.is_empty() || paths.is_empty()) {
                (true, _) => format!("{scene} has no time trial"),
                (false, true) => format!("{scene} removes its time trial as soon as it has loaded"),
                (false, false) => format!(
                    "{scene} has no trial called {}; it has {}",
                    self.survey.trial,
                    paths.join(", ")
                ),
            };
        };
        let error = trial.course_error();
        if !error.is_empty() {
            format!("the trial in {scene} has no course: {error}")
        } else if trial.rig().is_none() {
            format!(
                "the trial in {scene} has no racer. If a menu makes the racer, give a small scene \
                 that does the same"
            )
        } else {
            format!("{scene} stays paused after it has loaded")
        }
    }

    fn describe(&self, visit: &Visit, index: usize, trial: &Bridge) -> Option<Level> {
        let node = trial.node()?;
        let rig = trial.rig()?;
        let rig_object = trial.rig_object()?;
        let course = course_file::write(trial.keeper().course()?);
        let category = trial.keeper().options().category.clone();
        let to_world = trial.frame_to_world();
        let mut colliders = Vec::new();
        if self.survey.wants_colliders {
            colliders = shapes::around(&rig);
        }
        let rig_object = rig_object.bind();
        Some(Level {
            scene: self.scene.clone(),
            trial: index,
            trial_path: visit.stage.path_of(&node),
            course,
            to_world,
            category,
            author_ghost: trial.author_run().map(|ghost| ghost.to_bytes()).unwrap_or_default(),
            opening: trial.tape()?.opening,
            records_inputs: trial.records_inputs(),
            is_flat: rig.dimension() == Dimension::Flat,
            nose: rig_object.nose(),
            size: rig_object.bounds().size(),
            colliders,
        })
    }
}
