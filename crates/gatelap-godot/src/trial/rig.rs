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
