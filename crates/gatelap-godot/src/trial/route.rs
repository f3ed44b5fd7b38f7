//! The methods that ask about a trial's route.

use godot::prelude::*;

use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::info::RouteSource;
use crate::space::packed_points;

macro_rules! route {
    ($class:ident, $points:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// One lap of the line that progress is measured along, within
            /// [method get_course_transform].
            #[func(gd_self)]
            fn get_route_points(this: Gd<Self>) -> $points {
                let bridge = Self::bridge(&this);
                bridge.look_at_path();
                match bridge.keeper().route() {
                    Some(route) => packed_points(&route.points()),
                    None => $points::new(),
                }
            }

            /// The points of [member route] or of the course file's route, in running order, within
            /// [method get_course_transform]. It is empty if there is neither.
            #[func(gd_self)]
            fn get_authored_route(this: Gd<Self>) -> $points {
                let bridge = Self::bridge(&this);
                bridge.look_at_path();
                bridge.with_course(|course| packed_points(course.road()))
            }

            /// Where [method get_route_points] come from.
            #[func(gd_self)]
            fn get_route_source(this: Gd<Self>) -> RouteSource {
                let bridge = Self::bridge(&this);
                bridge.look_at_path();
                bridge.keeper().route_source().into()
            }

            /// Why [member route] or the course file's route is not used. It is empty if all is
            /// well, or if there is neither. The trial runs without it.
            #[func(gd_self)]
            fn get_route_error(this: Gd<Self>) -> String {
                Self::bridge(&this).route_error()
            }
        }
    };
}

route!(TimeTrial3D, PackedVector3Array);
route!(TimeTrial2D, PackedVector2Array);
