//! The sampler as scripts see it.

use std::rc::Rc;

use gatelap::animation::Recorder;
use godot::prelude::*;

use super::{Anatomy, Sampler};
use crate::rig::{Rig, TimeTrialRig};

/// Records a racer's animation where there is no trial to do it, as while a course is recorded.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialAnimationSampler {
    rig: Rc<Rig>,
    sampler: Sampler,
    recorder: Recorder,
    next_seconds: f64,
}

#[godot_api]
impl TimeTrialAnimationSampler {
    /// A sampler of that racer. Make it before the racer sets off, since what its parts are like
    /// now is taken as their rest.
    #[func]
    fn of(rig: Gd<TimeTrialRig>) -> Gd<Self> {
        let rig = rig.bind().rig();
        let sampler = Sampler::new(Anatomy::of(&rig, None));
        Gd::from_object(Self { rig, sampler, recorder: Recorder::default(), next_seconds: 0.0 })
    }

    /// Goes on with another rig, such as the same racer after its level was reloaded. What has been
    /// recorded is kept.
    #[func]
    fn set_rig(&mut self, rig: Gd<TimeTrialRig>) {
        self.rig = rig.bind().rig();
        self.sampler = Sampler::new(Anatomy::of(&self.rig, Some(self.sampler.anatomy())));
    }

    /// Call it after each physics tick, with a clock that begins at 0 and never goes back.
    #[func]
    fn sample(&mut self, seconds: f64) {
        if seconds >= self.next_seconds {
            self.next_seconds = self.sampler.sample(&self.rig, &mut self.recorder, seconds);
        }
    }

    /// Everything so far, in the form that a ghost carries. It is empty if nothing has moved.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.recorder.cut(0.0, self.next_seconds).into()
    }
}
