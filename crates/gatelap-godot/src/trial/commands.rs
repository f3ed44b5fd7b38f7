//! The methods that make a trial do something.

use gatelap::GameTime;
use godot::classes::Engine;
use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::space::Embedded;

/// A longer step would overflow the clock.
const LONGEST_STEP_SECONDS: f64 = 1e6;

macro_rules! commands {
    ($class:ident, $vector:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Begins a clean attempt from where the racer is. Without a racer or a course, it
            /// warns and returns false.
            #[func(gd_self)]
            fn arm(this: Gd<Self>) -> bool {
                Self::bridge(&this).arm()
            }

            /// Ends the attempt, for a reason of your own if you give one.
            #[func(gd_self)]
            fn cancel(this: Gd<Self>, #[opt(default = "cancelled")] reason: StringName) {
                Self::bridge(&this).cancel(&reason.to_string());
            }

            /// Puts the racer at the start and arms a clean attempt. Returns whether it could.
            #[func(gd_self)]
            fn restart(this: Gd<Self>) -> bool {
                Self::bridge(&this).restart()
            }

            /// Puts the racer where it was when it passed the last gate, facing as it faced.
            /// [member respawn_mode] says whether the run still counts. Returns whether the clock
            /// was running.
            #[func(gd_self)]
            fn respawn(this: Gd<Self>) -> bool {
                Self::bridge(&this).respawn()
            }

            /// The global velocity that a respawn gives the racer. It is zero unless
            /// [member respawn_mode] is [constant RESPAWN_MOVING]. A racer that keeps its speed in
            /// a variable of its own should read this on [signal respawned].
            #[func(gd_self)]
            fn get_respawn_velocity(this: Gd<Self>) -> $vector {
                Embedded::extract(Self::bridge(&this).respawn_velocity())
            }

            /// Says that the racer's next move is a teleport, however short, so that it passes no
            /// gate.
            #[func(gd_self)]
            fn notify_teleport(this: Gd<Self>) {
                Self::bridge(&this).notify_teleport();
            }

            /// Says that the whole world has just been moved by `offset`.
            #[func(gd_self)]
            fn shift_origin(this: Gd<Self>, offset: $vector) {
                Self::bridge(&this).shift_origin(offset.embed());
            }

            /// Moves the clock on by `delta` seconds and reads the racer. Use it only with
            /// [member auto_step] off.
            #[func(gd_self)]
            fn step(this: Gd<Self>, delta: f64) {
                let duration = GameTime::from_seconds(delta.clamp(0.0, LONGEST_STEP_SECONDS));
                let is_time_scaled = Engine::singleton().get_time_scale() != 1.0;
                Self::bridge(&this).step_by_hand(duration, is_time_scaled);
            }

            /// Reads the course file, the gate nodes and the route again.
            #[func(gd_self)]
            fn reload_course(this: Gd<Self>) {
                Self::bridge(&this).mark_stale();
            }
        }
    };
}

commands!(TimeTrial3D, Vector3);
commands!(TimeTrial2D, Vector2);
