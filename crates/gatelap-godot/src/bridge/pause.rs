//! Pauses. One that comes after the racer's move must not take that move, or its time, off the clock.

use gatelap::GameTime;
use gatelap::timekeeper::Pause;
use glam::DVec3;
use godot::classes::Engine;
use godot::obj::Singleton;

use super::Bridge;
use super::step::Step;
use crate::body::Body;
use crate::ticker::Tick;

/// Two moves are the same one if they differ by less than this share of their length.
const SAME_MOVE: f64 = 0.05;

/// How things stood when a pause began within a tick.
#[derive(Clone, Copy)]
pub(super) struct Onset {
    cause: Pause,
    tick: u64,
    /// The racer's move since the last step, in the course's space.
    travel: DVec3,
    /// The attempt's position and time, which a restart or a respawn would change.
    stepped_to: (DVec3, GameTime),
}

impl Bridge {
    pub fn is_paused(&self) -> bool {
        self.state.borrow().keeper.is_paused(Pause::Trial)
    }

    pub fn set_paused(&self, cause: Pause, is_paused: bool) {
        let was_held = self.state.borrow().keeper.is_held();
        if is_paused {
            if !was_held {
                self.pause_onset.set(self.onset(cause));
            }
            self.keeper_mut().pause(cause);
            return;
        }
        self.read_free_gates();
        let mut position = None;
        if was_held && !self.has_stood_since_onset() {
            position = self.racer_position();
            self.note_racer_placed();
        }
        self.keeper_mut().resume(cause, position);
    }

    fn stepped_to(&self) -> Option<(DVec3, GameTime)> {
        let state = self.state.borrow();
        let attempt = state.keeper.attempt().filter(|attempt| attempt.phase().is_live())?;
        Some((attempt.position(), attempt.elapsed()))
    }

    fn onset(&self, cause: Pause) -> Option<Onset> {
        let engine = Engine::singleton();
        let is_on_ticks = self.state.borrow().settings.auto_step && !self.is_on_frames();
        if !is_on_ticks || !engine.is_in_physics_frame() {
            return None;
        }
        let stepped_to = self.stepped_to()?;
        let travel = self.travel_since_step()?;
        Some(Onset { cause, tick: engine.get_physics_frames(), travel, stepped_to })
    }

    /// The onset of a pause in this very tick, if the attempt is still as it was then.
    fn fresh_onset(&self) -> Option<Onset> {
        let onset = self.pause_onset.get()?;
        let is_this_tick = onset.tick == Engine::singleton().get_physics_frames();
        (is_this_tick && self.stepped_to() == Some(onset.stepped_to)).then_some(onset)
    }

    fn travel_since(&self, onset: Onset) -> Option<DVec3> {
        Some(self.travel_since_step()? - onset.travel)
    }

    /// A pause that begins and ends in one tick then leaves that tick's step as it is.
    fn has_stood_since_onset(&self) -> bool {
        self.fresh_onset().and_then(|onset| self.travel_since(onset)) == Some(DVec3::ZERO)
    }

    /// Whether that move was made by `move_and_slide()`, as a script may after it has paused the tree.
    fn is_slide(&self, travel: DVec3) -> bool {
        let slide = self.rig().and_then(|rig| Body::of(rig.driver()).last_slide());
        let to_course = self.state.borrow().frame.to_course;
        let slide = slide.map(|slide| to_course.transform_vector3(slide));
        slide.is_some_and(|slide| slide.distance(travel) < SAME_MOVE * travel.length())
    }

    /// Takes the step of the tick in which a pause began, if the racer had moved in it.
    #[cold]
    pub(super) fn complete_paused_tick(&self, tick: Tick) {
        let onset = self.fresh_onset().filter(|_| self.state.borrow().keeper.is_held());
        self.pause_onset.take();
        let Some(onset) = onset else { return };
        let Some(mut shortfall) = self.travel_since(onset) else { return };
        if onset.cause == Pause::Game && self.is_slide(shortfall) {
            shortfall = DVec3::ZERO;
        } else if onset.travel == DVec3::ZERO {
            return;
        }
        let whole = Step::whole(tick.duration, tick.is_time_scaled);
        self.step_before_pause(Step { shortfall, ..whole });
    }

    /// Steps as if the pause had not yet begun.
    pub(super) fn step_before_pause(&self, step: Step) {
        let Some(mut reading) = self.read_racer() else { return };
        reading.hold_back(step.shortfall);
        let mut sighting = reading.sighting();
        sighting.is_time_scaled = step.is_time_scaled;
        sighting.is_frame = step.is_frame;
        let mut keeper = self.keeper_mut();
        let mut causes = vec![Pause::Trial, Pause::Game];
        causes.retain(|&cause| keeper.is_paused(cause));
        for &cause in &causes {
            keeper.resume(cause, None);
        }
        keeper.step(step.duration, sighting);
        for cause in causes {
            keeper.pause(cause);
        }
        drop(keeper);
        self.sample_animation();
        self.report_step();
    }
}
