//! The method that asks about a trial's author ghost.

use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::ghost::TimeTrialGhost;

macro_rules! recording {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// The ghost in [member author_ghost], timed on the course as it now is. It is null if
            /// there is none, or if its poses no longer finish the course.
            #[func(gd_self)]
            fn get_author_run(this: Gd<Self>) -> Option<Gd<TimeTrialGhost>> {
                let bridge = Self::bridge(&this);
                bridge.keeper().course()?;
                Some(TimeTrialGhost::of(bridge.author_run()?))
            }
        }
    };
}

recording!(TimeTrial3D);
recording!(TimeTrial2D);
