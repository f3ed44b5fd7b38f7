//! The methods that carry a trial over a reload of its level. Only the addon's scripts call them.

use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::result::TimeTrialResult;

macro_rules! reload {
    ($class:ident) => {
        #[godot_api(secondary)]
        impl $class {
            #[func(gd_self)]
            fn _restart_in_place(this: Gd<Self>) -> bool {
                Self::bridge(&this).restart_in_place()
            }

            #[func(gd_self)]
            fn _end_for_reload(this: Gd<Self>) {
                Self::bridge(&this).end_for_reload();
            }

            #[func(gd_self)]
            fn _has_own_start(this: Gd<Self>) -> bool {
                Self::bridge(&this).has_own_start()
            }

            #[func(gd_self)]
            fn _set_earlier_result(this: Gd<Self>, result: Option<Gd<TimeTrialResult>>) {
                Self::bridge(&this).set_earlier_result(result);
            }
        }
    };
}

reload!(TimeTrial3D);
reload!(TimeTrial2D);
