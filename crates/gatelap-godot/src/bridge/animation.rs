//! Samples the racer's animation for its ghost.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gatelap::timekeeper::Notice;
use gatelap::{Event, Phase};

use super::Bridge;
use crate::animation::{Anatomy, Sampler};

#[derive(Default)]
pub(super) struct Animator {
    /// The time in the run at which to sample next. There is none unless a racer with parts is racing.
    next_seconds: Cell<Option<f64>>,
    sampler: RefCell<Option<Sampler>>,
}

impl Bridge {
    /// Every step ends here before its notices are handled, so it has to cost a still racer nothing.
    #[inline]
    pub(super) fn sample_animation(&self) {
        if let Some(due) = self.animator.next_seconds.get() {
            self.sample_if_due(due);
        }
    }

    pub(super) fn show_animator(&self, notice: &Notice) {
        let is_start = matches!(notice, Notice::Event(Event::Started));
        // The racer is first seen at its arming, so that its rest is how it stands before it moves.
        let is_first_arming = matches!(notice, Notice::Armed) && self.known_anatomy().is_none();
        if !is_start && !is_first_arming {
            return;
        }
        self.animator.next_seconds.set(None);
        let has_parts =
            self.wants_anatomy() && self.anatomy().is_some_and(|it| !it.parts.is_empty());
        if is_start && has_parts && self.records_animation() {
            self.sample_if_due(0.0);
        }
    }

    fn records_animation(&self) -> bool {
        let state = self.state.borrow();
        state.settings.animate_ghosts && state.keeper.options().record_ghost
    }

    /// Once a puppet has asked for the anatomy, it is kept up to date even if nothing is recorded.
    fn wants_anatomy(&self) -> bool {
        self.records_animation() || self.known_anatomy().is_some()
    }

    /// The racer's anatomy as it is now.
    pub fn anatomy(&self) -> Option<Rc<Anatomy>> {
        let rig = self.rig().filter(|rig| rig.is_whole())?;
        let known = self.known_anatomy();
        let anatomy = Anatomy::of(&rig, known.as_ref());
        if !known.is_some_and(|known| Rc::ptr_eq(&known, &anatomy)) {
            self.animator.sampler.replace(Some(Sampler::new(Rc::clone(&anatomy))));
        }
        Some(anatomy)
    }

    /// The racer's anatomy when it was last looked at.
    pub fn known_anatomy(&self) -> Option<Rc<Anatomy>> {
        Some(Rc::clone(self.animator.sampler.borrow().as_ref()?.anatomy()))
    }

    fn sample_if_due(&self, due: f64) {
        let state = self.state.borrow();
        let Some(attempt) = state.keeper.attempt().filter(|it| it.phase() == Phase::Racing) else {
            self.animator.next_seconds.set(None);
            return;
        };
        let seconds = attempt.elapsed().seconds();
        drop(state);
        if seconds < due {
            return;
        }
        let Some(rig) = self.rig() else { return };
        if self.known_anatomy().is_some_and(|anatomy| anatomy.is_gone()) {
            self.anatomy();
        }

        // Reading a property can run a script, so the state is not borrowed meanwhile.
        let Some(mut sampler) = self.animator.sampler.take() else { return };
        let mut recorder = std::mem::take(self.state.borrow_mut().keeper.animation_mut());
        let next_seconds = sampler.sample(&rig, &mut recorder, seconds);
        *self.state.borrow_mut().keeper.animation_mut() = recorder;
        self.animator.sampler.replace(Some(sampler));
        self.animator.next_seconds.set(Some(next_seconds));
    }
}
