//! The methods for a trial's moving gates.

use gatelap::Course;
use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::bridge::{Way, pose_of_gate};
use crate::space::Embedded;

macro_rules! motion {
    ($class:ident, $transform:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Whether any gate or alternative moves.
            #[func(gd_self)]
            fn has_moving_gates(this: Gd<Self>) -> bool {
                Self::bridge(&this).with_course(Course::has_moving_gates)
            }

            /// Where a gate stood for this racer at the latest step, within
            /// [method get_course_transform]. `via` is 0 for the gate itself, and counts from 1 for
            /// its alternatives. If there is no such gate, it is the identity.
            #[func(gd_self)]
            fn get_gate_transform(
                this: Gd<Self>,
                index: i64,
                #[opt(default = 0)] via: i64,
            ) -> $transform {
                let pose = Self::bridge(&this).with_attempt(|attempt| {
                    let way = Way::new(index, via)?;
                    Some(pose_of_gate(&attempt.gate_now(way.index, way.via)?))
                });
                pose.map_or($transform::IDENTITY, Embedded::extract)
            }

            /// As [method get_gate_transform], at `seconds` of race time. A gate that the game
            /// moves is taken to be at rest.
            #[func(gd_self)]
            fn get_gate_transform_at(
                this: Gd<Self>,
                index: i64,
                via: i64,
                seconds: f64,
            ) -> $transform {
                let pose = Self::bridge(&this).with_course(|course| {
                    let gate = Way::new(index, via)?.on(course)?;
                    Some(pose_of_gate(&gate.at_time(seconds)))
                });
                pose.map_or($transform::IDENTITY, Embedded::extract)
            }

            /// Puts a gate whose motion is free at a global transform, from the next step on. This
            /// is how to move a gate of a course file, which has no node. Returns false if there is
            /// no such free gate, or if the transform is not finite.
            #[func(gd_self)]
            fn move_gate(
                this: Gd<Self>,
                index: i64,
                to: $transform,
                #[opt(default = 0)] via: i64,
            ) -> bool {
                let Some(way) = Way::new(index, via) else { return false };
                Self::bridge(&this).move_gate(way, to.embed())
            }
        }
    };
}

motion!(TimeTrial3D, Transform3D);
motion!(TimeTrial2D, Transform2D);
