//! The Godot objects that stand for the timekeeper's result and ghosts. They are kept, so that a
//! script which asks twice gets the same object twice.

use std::sync::Arc;

use gatelap::ghost::Ghost;
use gatelap::timekeeper::{AddGhostError, FinishedRun};
use godot::prelude::*;

use super::{Bridge, State};
use crate::ghost::TimeTrialGhost;
use crate::records::TimeTrialRecords;
use crate::result::TimeTrialResult;

#[derive(Default)]
pub(super) struct Objects {
    result: Option<(Arc<FinishedRun>, Gd<TimeTrialResult>)>,
    ghosts: Vec<Gd<TimeTrialGhost>>,
}

impl Objects {
    pub fn result_of(&mut self, run: &Arc<FinishedRun>) -> Gd<TimeTrialResult> {
        if let Some((known, result)) = &self.result
            && Arc::ptr_eq(known, run)
        {
            return result.clone();
        }
        let result = TimeTrialResult::of(run);
        self.result = Some((Arc::clone(run), result.clone()));
        result
    }

    /// Keeps an object for each of these ghosts, and for no other.
    fn keep_ghosts<'a>(&mut self, ghosts: impl Iterator<Item = &'a Ghost>) {
        let mut known = std::mem::take(&mut self.ghosts);
        for ghost in ghosts {
            let object = match known.iter().position(|object| object.bind().run() == ghost) {
                Some(place) => known.remove(place),
                None => TimeTrialGhost::of(ghost.clone()),
            };
            self.ghosts.push(object);
        }
    }
}

impl Bridge {
    pub fn records(&self) -> Gd<TimeTrialRecords> {
        self.state.borrow().keeper.book().get()
    }

    pub fn clear_records(&self) {
        let Some(course) = self.keeper().course().cloned() else { return };
        let category = self.keeper().options().category.clone();
        TimeTrialRecords::clear(self.records(), |all, now| {
            all.clear_board(&course, &category, now)
        });
    }

    pub fn last_result(&self) -> Option<Gd<TimeTrialResult>> {
        let State { keeper, objects, .. } = &mut *self.state.borrow_mut();
        let Some(run) = keeper.last_run() else { return self.earlier_result() };
        Some(objects.result_of(run))
    }

    pub fn ghosts(&self) -> Array<Gd<TimeTrialGhost>> {
        let State { keeper, objects, .. } = &mut *self.state.borrow_mut();
        objects.keep_ghosts(keeper.ghosts());
        objects.ghosts.iter().cloned().collect()
    }

    pub fn add_ghost(&self, ghost: Option<Gd<TimeTrialGhost>>) -> Result<(), String> {
        let ghost = ghost.ok_or("there is no ghost")?;
        self.refresh_course();
        let State { keeper, objects, course_error, .. } = &mut *self.state.borrow_mut();
        // The best run gets an object of its own first, in case the new ghost is a copy of it.
        objects.keep_ghosts(keeper.ghosts());
        match keeper.add_ghost(ghost.bind().run().clone()) {
            Ok(()) => {}
            Err(AddGhostError::NoCourse) => return Err(course_error.clone()),
            Err(error) => return Err(error.to_string()),
        }
        objects.ghosts.push(ghost);
        Ok(())
    }

    pub fn clear_ghosts(&self) {
        let State { keeper, objects, .. } = &mut *self.state.borrow_mut();
        keeper.clear_ghosts();
        objects.keep_ghosts(keeper.ghosts());
    }
}
