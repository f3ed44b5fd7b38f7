//! The methods that ask about the racer: what it is made of, and why it cannot start.

use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::rig::TimeTrialRig;

macro_rules! rig {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// What the racer is made of, or null if there is no racer.
            #[func(gd_self)]
            fn get_rig(this: Gd<Self>) -> Option<Gd<TimeTrialRig>> {
                Self::bridge(&this).rig_object()
            }

            /// What the racer is being timed on: [constant CLOCK_PHYSICS_TICKS] or
            /// [constant CLOCK_FRAMES]. With [constant CLOCK_AUTOMATIC] it may change as the racer
            /// sets off.
            #[func(gd_self)]
            fn get_clock_in_use(this: Gd<Self>) -> i32 {
                Self::bridge(&this).clock_in_use()
            }

            /// Why the trial cannot start now, as a clause such as `it has no racer`. It is empty
            /// if nothing is known to be wrong.
            #[func(gd_self)]
            fn get_start_problem(this: Gd<Self>) -> GString {
                Self::bridge(&this).start_problem().as_str().into()
            }
        }
    };
}

rig!(TimeTrial3D);
rig!(TimeTrial2D);
