//! The methods that ask about a trial's course.

mod watcher;

use gatelap::{Grid, course_file, layout};
use godot::prelude::*;

use self::watcher::TimeTrialGateWatcher;
use super::properties::{TimeTrial2D, TimeTrial3D};
use crate::bridge::Way;
use crate::info::{TimeTrialFault, TimeTrialGateInfo, TimeTrialLeg, TimeTrialRules};
use crate::space::Embedded;

macro_rules! course {
    ($class:ident, $transform:ident, $point:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Why there is no course, with the file and the line if it comes from a file. It is
            /// empty if all is well.
            #[func(gd_self)]
            fn get_course_error(this: Gd<Self>) -> String {
                Self::bridge(&this).course_error()
            }

            /// The name in the course file, if there is one.
            #[func(gd_self)]
            fn get_course_name(this: Gd<Self>) -> String {
                match Self::bridge(&this).keeper().setup() {
                    Some(setup) => setup.name.clone(),
                    None => String::new(),
                }
            }

            /// Identifies the geometry and the rules. Records and ghosts belong to one fingerprint.
            #[func(gd_self)]
            fn get_fingerprint(this: Gd<Self>) -> String {
                Self::bridge(&this).with_course(|course| course.fingerprint().to_string())
            }

            /// The course as the text of a course file.
            #[func(gd_self)]
            fn get_course_text(this: Gd<Self>) -> String {
                Self::bridge(&this).with_course(course_file::write)
            }

            /// Writes the course to a course file. Returns an empty string, or why it could not.
            /// It never replaces a file that is not a course file.
            ///
            /// The comments, name, `[world]` and `[soundness]` of the file at `original_path` are
            /// kept. If there is no such file, those of the file at `path` are kept.
            #[func(gd_self)]
            fn save_course_file(
                this: Gd<Self>,
                path: GString,
                #[opt(default = "")] original_path: GString,
            ) -> String {
                let saved = Self::bridge(&this).save_course_file(&path, &original_path);
                saved.err().unwrap_or_default()
            }

            /// The id, rules and medal times that are in force, or null if there is no course.
            #[func(gd_self)]
            fn get_rules_info(this: Gd<Self>) -> Option<Gd<TimeTrialRules>> {
                let rules =
                    TimeTrialRules::of(Self::bridge(&this).keeper().course()?, Self::DIMENSION);
                Some(Gd::from_object(rules))
            }

            /// As [method get_rules_info], as a Dictionary without `start_transform`. It is empty
            /// if there is no course.
            #[func(gd_self)]
            fn get_rules(this: Gd<Self>) -> VarDictionary {
                Self::bridge(&this).with_course(|course| {
                    TimeTrialRules::of(course, Self::DIMENSION).to_dictionary()
                })
            }

            /// How many gates a lap has, not counting alternatives.
            #[func(gd_self)]
            fn get_gate_count(this: Gd<Self>) -> i64 {
                Self::bridge(&this).with_course(|course| course.gates().len() as i64)
            }

            /// Every gate and alternative, in running order.
            #[func(gd_self)]
            fn get_gate_infos(this: Gd<Self>) -> Array<Gd<TimeTrialGateInfo>> {
                Self::bridge(&this)
                    .with_course(|course| TimeTrialGateInfo::objects(course, Self::DIMENSION))
            }

            /// One gate, or null if there is no such gate. `via` is 0 for the gate itself, and
            /// counts from 1 for its alternatives.
            #[func(gd_self)]
            fn get_gate_info(
                this: Gd<Self>,
                index: i64,
                #[opt(default = 0)] via: i64,
            ) -> Option<Gd<TimeTrialGateInfo>> {
                let way = Way::new(index, via)?;
                Self::bridge(&this).with_course(|course| {
                    TimeTrialGateInfo::object(course, way.index, way.via, Self::DIMENSION)
                })
            }

            /// A new watcher, which tells markers of your own which gates to draw again.
            #[func(gd_self)]
            fn watch_gates(this: Gd<Self>) -> Gd<TimeTrialGateWatcher> {
                TimeTrialGateWatcher::of(&Self::bridge(&this), Self::DIMENSION)
            }

            /// As [method get_gate_infos], as Dictionaries with the keys `index`, `via`, `shape`,
            /// `transform`, `size`, `label`, `extension` and `faces_along_course`. The shape is
            /// `ring`, `rectangle`, `line` or `sphere`.
            #[func(gd_self)]
            fn get_gates(this: Gd<Self>) -> Array<VarDictionary> {
                Self::bridge(&this)
                    .with_course(|course| TimeTrialGateInfo::dictionaries(course, Self::DIMENSION))
            }

            /// The ways to each gate of one lap, from each gate or alternative before it.
            #[func(gd_self)]
            fn get_legs(this: Gd<Self>) -> Array<Gd<TimeTrialLeg>> {
                let bridge = Self::bridge(&this);
                bridge.look_at_path();
                bridge.with_course(|course| {
                    let legs = layout::legs(course);
                    legs.iter().map(|leg| TimeTrialLeg::of(course, leg, Self::DIMENSION)).collect()
                })
            }

            /// Gates that cut through each other, face backwards, have an unsure facing or stand
            /// off the route, and a start line that is too far past the first gate. It does not
            /// look at the scene's colliders.
            #[func(gd_self)]
            fn get_layout_faults(this: Gd<Self>) -> Array<Gd<TimeTrialFault>> {
                let findings = Self::bridge(&this).with_course(layout::survey);
                let faults = findings.iter().filter(|finding| finding.is_fault());
                faults.map(|fault| TimeTrialFault::of(fault, Self::DIMENSION)).collect()
            }

            /// The global transform of the space that gates and ghosts are in.
            #[func(gd_self)]
            fn get_course_transform(this: Gd<Self>) -> $transform {
                Embedded::extract(Self::bridge(&this).course_transform())
            }

            /// Whether a racer that stands at this position at GO, within
            /// [method get_course_transform], is just past the first gate, which then counts as
            /// passed. Without a countdown it never is.
            #[func(gd_self)]
            fn is_just_past_line(this: Gd<Self>, position: $point) -> bool {
                Self::bridge(&this)
                    .with_course(|course| Grid::at(course, position.embed()) == Grid::JustPast)
            }

            /// The global transform at which a restart puts the racer.
            #[func(gd_self)]
            fn get_start_transform(this: Gd<Self>) -> $transform {
                let bridge = Self::bridge(&this);
                let start = bridge.start_pose();
                Embedded::extract(bridge.global_transform_of(start))
            }
        }
    };
}

course!(TimeTrial3D, Transform3D, Vector3);
course!(TimeTrial2D, Transform2D, Vector2);
