//! The trial nodes. Godot cannot derive one Rust class from another, so a macro writes both.

use std::rc::Rc;

use gatelap::{EndReason, GameTime, Medal, RaceTime, course_file};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use crate::ghost::TimeTrialGhost;
use crate::layout::Settings;
use crate::records::TimeTrialRecords;
use crate::result::{TimeTrialResult, medal_name, or_never, seconds};
use crate::space::{Embedded, PIXELS_PER_METRE};
use crate::timer::{Link, Options, Timer};

macro_rules! trial_class {
    ($($header:tt)*) => { trial_class_with_properties! { [$($header)*]
        /// For a racer that is made at run time: while there is no racer, the first node in this group becomes it.
        #[export] racer_group, set_racer_group: StringName = StringName::default();
        /// The name that records and rewards are kept under. If empty, it is the course file's id,
        /// or else the scene's and this node's names, and renaming either leaves the records behind.
        #[export] course_id, set_course_id: GString = GString::new();
        /// A course file to use in place of gate nodes. A property that is not at its default replaces the file's value.
        #[export(file = "*.toml")] course_file, set_course_file: GString = GString::new();
        /// Records are kept apart for each category, such as the vehicle.
        #[export] category, set_category: GString = GString::new();

        #[export_group(name = "Race")]
        /// How many times round. With more than one, the first gate is also the finish.
        #[export(range = (1.0, 99.0, 1.0, or_greater))] laps, set_laps: i32 = 1;
        /// The first gate is also the finish, even in a race of one lap.
        #[export] circuit, set_circuit: bool = false;
        /// Run the gates the other way. It has records of its own.
        #[export] reverse, set_reverse: bool = false;
        /// The gates between the start and the finish count in any order, and from either side.
        #[export] any_order, set_any_order: bool = false;
        /// Seconds of countdown before the clock starts. At 0 it starts at the first gate.
        #[export(range = (0.0, 10.0, or_greater, suffix = "s"))] countdown, set_countdown: f64 = 0.0;
        /// Running past this ends the attempt. At 0 there is no limit.
        #[export(range = (0.0, 600.0, or_greater, suffix = "s"))] time_limit, set_time_limit: f64 = 0.0;
        /// A missed gate adds this to the clock and is skipped. At 0 the racer has to go back for it.
        #[export(range = (0.0, 60.0, or_greater, suffix = "s"))] miss_penalty, set_miss_penalty: f64 = 0.0;

        #[export_group(name = "Medals")]
        /// The slowest time that earns gold. At 0 there is no gold.
        #[export(range = (0.0, 600.0, or_greater, suffix = "s"))] gold_time, set_gold_time: f64 = 0.0;
        /// The slowest time that earns silver. At 0 there is no silver.
        #[export(range = (0.0, 600.0, or_greater, suffix = "s"))] silver_time, set_silver_time: f64 = 0.0;
        /// The slowest time that earns bronze. At 0 it is the time limit, if there is one.
        #[export(range = (0.0, 600.0, or_greater, suffix = "s"))] bronze_time, set_bronze_time: f64 = 0.0;

        #[export_group(name = "Parts")]
        /// Draw the gates. Add a `TimeTrialMarkers3D` or `TimeTrialMarkers2D` child to change how.
        #[export] show_markers, set_show_markers: bool = true;
        /// Show the clock and the results. Add a `TimeTrialHud` child to change how.
        #[export] show_hud, set_show_hud: bool = true;
        /// Draw the best run and added ghosts. Add a `TimeTrialGhosts` child to change how.
        #[export] show_ghosts, set_show_ghosts: bool = true;
        /// Play the countdown, gate and medal sounds. Add a `TimeTrialSounds` child to change them.
        #[export] play_sounds, set_play_sounds: bool = true;
        /// Restart on the action `time_trial_restart` (Backspace), and respawn on `time_trial_respawn` (Delete).
        #[export] use_keys, set_use_keys: bool = true;

        #[export_group(name = "Advanced")]
        /// Arm as soon as there is a racer and, unless there is a countdown, again after each attempt.
        #[export] auto_arm, set_auto_arm: bool = true;
        /// Step after every physics tick. Turn it off to call `step()` yourself.
        #[export] auto_step, set_auto_step: bool = true;
        /// Record each run as a ghost.
        #[export] record_ghost, set_record_ghost: bool = true;
        /// The name that goes into ghosts.
        #[export] racer_name, set_racer_name: GString = GString::new();
        /// A run with `Engine.time_scale` other than 1 may set a record.
        #[export] allow_time_scale, set_allow_time_scale: bool = false;
        /// What the racer's `get_mount()` has to return: a name, `none` for on foot, or empty for anything.
        #[export] mount, set_mount: GString = GString::new();
        /// Landing, by the racer's `is_on_floor()`, ends the attempt.
        #[export] airborne, set_airborne: bool = false;
        /// Gates count only while the racer's `get_height_above_ground()` is less than this. At 0 any height will do.
        #[export] max_height, set_max_height: f64 = 0.0;
        /// A longer move in one tick is a teleport, and passes no gate.
        #[export] max_step, set_max_step: f64 = 12.0 * Self::UNITS;
        /// Moving further than this during the countdown is a false start.
        #[export] false_start_distance, set_false_start_distance: f64 = 4.0 * Self::UNITS;
        /// Where this trial's records are kept. If null, in `TimeTrialRecords.get_default()`.
        records, set_records: Option<Gd<TimeTrialRecords>> = None;
        /// The game's own condition. It is called at each step, and while it returns false no gate counts.
        condition, set_condition: Callable = Callable::invalid();
    } };
}

macro_rules! trial_class_with_properties {
    (
        [$(#[doc = $about:literal])* $class:ident: $base:ident, $interface:ident, $notification:ident, $vector:ident, $transform:ident, $units:expr]
        $($(#[$($attribute:tt)*])* $field:ident, $setter:ident: $type:ty = $default:expr;)+
    ) => {
        $(#[doc = $about])*
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            base: Base<$base>,
            timer: Rc<Timer>,
            #[init(val = true)]
            is_new: bool,
            /// The node that is timed: a character, a rigid body, a vehicle or any other.
            #[export] #[var(get = get_racer, set = set_racer)]
            racer: PhantomVar<Option<Gd<$base>>>,
            /// Where a restart puts the racer. If empty, it is where the racer first stood.
            #[export] #[var(get = get_start_line, set = set_start_line)]
            start_line: PhantomVar<Option<Gd<$base>>>,
            /// Another trial whose course this one shares, to time a second racer on it.
            #[export] #[var(get = get_course_source, set = set_course_source)]
            course_source: PhantomVar<Option<Gd<$class>>>,
            $($(#[$($attribute)*])* #[var(set = $setter)] #[init(val = $default)] $field: $type,)+
            /// Holds the clock and the countdown. Pausing the tree does the same.
            #[var(get = get_paused, set = set_paused)]
            paused: PhantomVar<bool>,
        }

        #[godot_api]
        impl $class {
            /// A clean try has begun: the trial counts down, or waits at the first gate.
            #[signal] fn armed();
            /// The countdown shows a new number.
            #[signal] fn counted_down(seconds_left: i64);
            /// The clock has started.
            #[signal] fn started();
            /// A gate has been passed. `index` counts from 0 on each lap, and `time` is the clock at the crossing.
            #[signal] fn gate_passed(index: i64, time: f64);
            /// The racer has gone by the gate that is due.
            #[signal] fn gate_missed(index: i64);
            /// A missed gate has been skipped, and `seconds` added to the clock.
            #[signal] fn penalised(index: i64, seconds: f64);
            /// A gate has added `seconds` to the time limit.
            #[signal] fn time_extended(index: i64, seconds: f64);
            /// A lap of a circuit, counted from 0, has taken `time`.
            #[signal] fn lap_completed(lap: i64, time: f64);
            /// The racer has begun to go the wrong way, or has stopped.
            #[signal] fn wrong_way_changed(is_wrong_way: bool);
            /// The last gate has been passed, and the records are up to date.
            #[signal] fn finished(result: Gd<TimeTrialResult>);
            /// The attempt is over without a finish: `cancelled`, `restarted`, `time_limit`, `false_start`, `dismounted`,
            /// `mounted`, `landed`, `invalid_position`, `racer_lost`, `course_changed`, or what was given to `cancel()`.
            #[signal] fn cancelled(reason: StringName);
            /// Put the racer here for a new try. If nothing is connected, the trial moves the racer itself.
            #[signal] fn restart_requested(transform: $transform);
            /// Put the racer here, at the last gate. If nothing is connected, the trial moves the racer itself.
            #[signal] fn respawn_requested(transform: $transform);
            /// The gates or the settings have changed.
            #[signal] fn course_changed();

            $(#[func] fn $setter(&mut self, value: $type) { self.$field = value; self.configure(); })+
            #[func] fn get_racer(&self) -> Option<Gd<$base>> { self.timer.racer()?.try_cast().ok() }
            #[func] fn set_racer(&self, value: Option<Gd<$base>>) { self.timer.set_racer(value.map(Gd::upcast)); }
            #[func] fn get_start_line(&self) -> Option<Gd<$base>> { self.timer.link(Link::StartLine)?.try_cast().ok() }
            #[func] fn set_start_line(&self, value: Option<Gd<$base>>) { self.timer.set_link(Link::StartLine, value.map(Gd::upcast)); }
            #[func] fn get_course_source(&self) -> Option<Gd<$class>> { self.timer.link(Link::CourseSource)?.try_cast().ok() }
            #[func] fn set_course_source(&self, value: Option<Gd<$class>>) { self.timer.set_link(Link::CourseSource, value.map(Gd::upcast)); }
            #[func] fn get_paused(&self) -> bool { self.timer.is_paused() }
            #[func] fn set_paused(&self, value: bool) { self.timer.set_paused(value); }

            /// Begins a clean try from where the racer is. Without a racer or a course it warns and returns false.
            #[func(gd_self)] fn arm(this: Gd<Self>) -> bool { Self::timer(this).arm() }
            /// Ends the attempt, for a reason of your own if you give one.
            #[func(gd_self)] fn cancel(this: Gd<Self>, #[opt(default = "cancelled")] reason: StringName) {
                Self::timer(this).end(EndReason::Cancelled, Some(reason));
            }
            /// Puts the racer at the start and arms a clean try. Returns whether it could.
            #[func(gd_self)] fn restart(this: Gd<Self>) -> bool { Self::timer(this).restart() }
            /// Puts the racer at the last gate. The run goes on as practice, and sets no record. Returns whether the clock was running.
            #[func(gd_self)] fn respawn(this: Gd<Self>) -> bool { Self::timer(this).respawn() }
            /// Says that the racer's next move is a teleport, however short, so that it passes no gate.
            #[func(gd_self)] fn notify_teleport(this: Gd<Self>) { Self::timer(this).notify_teleport(); }
            /// Says that the whole world has just been moved by `offset`.
            #[func(gd_self)] fn shift_origin(this: Gd<Self>, offset: $vector) { Self::timer(this).shift_origin(offset.embed()); }
            /// Moves the clock on by `delta` seconds and reads the racer. Use it only with `auto_step` off.
            #[func(gd_self)] fn step(this: Gd<Self>, delta: f64) {
                let is_scaled = godot::classes::Engine::singleton().get_time_scale() != 1.0;
                Self::timer(this).step(GameTime::from_seconds(delta.clamp(0.0, 1e6)), is_scaled);
            }
            /// Reads the course file again.
            #[func(gd_self)] fn reload_course(this: Gd<Self>) { Self::timer(this).touch(); }

            /// `idle`, `armed`, `countdown`, `racing`, `finished` or `ended`.
            #[func(gd_self)] fn get_state(this: Gd<Self>) -> StringName { Self::timer(this).attempt(|it| it.phase().name()).unwrap_or("idle").into() }
            /// The time on the clock, penalties included.
            #[func(gd_self)] fn get_time(this: Gd<Self>) -> f64 { Self::timer(this).attempt(|it| it.clock().seconds()).unwrap_or(0.0) }
            /// The exact time since the start, without penalties, which is what ghosts go by. It is negative in a countdown.
            #[func(gd_self)] fn get_elapsed(this: Gd<Self>) -> f64 { Self::timer(this).attempt(|it| it.elapsed().seconds()).unwrap_or(0.0) }
            /// The time until the limit, or `INF`.
            #[func(gd_self)] fn get_time_left(this: Gd<Self>) -> f64 { or_never(Self::timer(this).attempt(|it| it.time_left()).flatten()) }
            /// The clock at each gate passed so far.
            #[func(gd_self)] fn get_splits(this: Gd<Self>) -> PackedFloat64Array { Self::timer(this).attempt(|it| seconds(it.splits())).unwrap_or_default() }
            /// The lap being run, counted from 0.
            #[func(gd_self)] fn get_lap(this: Gd<Self>) -> i64 { Self::timer(this).attempt(|it| it.lap() as i64).unwrap_or(0) }
            /// The gate to pass next, the nearest if the order is free, or -1 if no attempt is live.
            #[func(gd_self)] fn get_due_gate(this: Gd<Self>) -> i64 { Self::timer(this).attempt(|it| it.due_gate()).flatten().map_or(-1, |it| it as i64) }
            /// Every gate that counts now.
            #[func(gd_self)] fn get_due_gates(this: Gd<Self>) -> PackedInt32Array {
                Self::timer(this).attempt(|it| it.due_gates().iter().map(|&index| index as i32).collect()).unwrap_or_default()
            }
            /// Whether the racer is going the wrong way.
            #[func(gd_self)] fn is_wrong_way(this: Gd<Self>) -> bool { Self::timer(this).is_wrong_way() }
            /// The result of the latest finish, or null.
            #[func(gd_self)] fn get_last_result(this: Gd<Self>) -> Option<Gd<TimeTrialResult>> { Self::timer(this).result() }

            /// Why there is no course, with the file and line if it comes from one. It is empty if all is well.
            #[func(gd_self)] fn get_course_error(this: Gd<Self>) -> String { Self::timer(this).error() }
            /// The name in the course file, if there is one.
            #[func(gd_self)] fn get_course_name(this: Gd<Self>) -> String { Self::timer(this).course_name() }
            /// Identifies the geometry and the rules. Records and ghosts belong to one fingerprint.
            #[func(gd_self)] fn get_fingerprint(this: Gd<Self>) -> String { Self::timer(this).course().map(|it| it.fingerprint().to_string()).unwrap_or_default() }
            /// The course as the text of a course file.
            #[func(gd_self)] fn get_course_text(this: Gd<Self>) -> String { Self::timer(this).course().as_ref().map(course_file::write).unwrap_or_default() }
            /// The id, rules and medal times in force, by the names of their properties, and `has_start`.
            #[func(gd_self)] fn get_rules(this: Gd<Self>) -> VarDictionary { Self::timer(this).rules() }
            /// How many gates a lap has, not counting alternatives.
            #[func(gd_self)] fn get_gate_count(this: Gd<Self>) -> i64 { Self::timer(this).course().map_or(0, |it| it.gates().len() as i64) }
            /// Every gate and alternative, in running order: `index`, `via` (0, or from 1 for an alternative), `shape`, `transform`
            /// (within `get_course_transform()`), `size` (full width and height), `label`, `extension` and `faces_along_course`.
            #[func(gd_self)] fn get_gates(this: Gd<Self>) -> Array<VarDictionary> { Self::timer(this).gates() }
            /// The global transform of the space that gates and ghosts are in.
            #[func(gd_self)] fn get_course_transform(this: Gd<Self>) -> $transform { $transform::extract(Self::timer(this).course_pose()) }
            /// The global transform at which a restart puts the racer.
            #[func(gd_self)] fn get_start_transform(this: Gd<Self>) -> $transform { $transform::extract(Self::timer(this).start_pose()) }
            /// The slowest time that earns `gold`, `silver` or `bronze`, or `INF` if that medal is not on offer.
            #[func(gd_self)] fn get_medal_time(this: Gd<Self>, medal: StringName) -> f64 {
                or_never(Self::timer(this).course().and_then(|it| it.medals().time_for(Medal::named(&medal.to_string())?)))
            }
            /// The best medal that `time` earns, or an empty name.
            #[func(gd_self)] fn get_medal_for(this: Gd<Self>, time: f64) -> StringName {
                medal_name(Self::timer(this).course().and_then(|it| it.medals().earned_by(RaceTime::checked(time)?)))
            }

            /// The records in use: `records`, or the default ones.
            #[func(gd_self)] fn get_records_in_use(this: Gd<Self>) -> Gd<TimeTrialRecords> { Self::timer(this).records() }
            /// The best time on this course in this category, or `INF`.
            #[func(gd_self)] fn get_best_time(this: Gd<Self>) -> f64 { or_never(Self::timer(this).board().best.map(|best| best.time)) }
            /// The ghost of the best time, or null.
            #[func(gd_self)] fn get_best_ghost(this: Gd<Self>) -> Option<Gd<TimeTrialGhost>> { Self::timer(this).board().best?.ghost()?.ok().map(TimeTrialGhost::of) }
            /// The time of a run made of the best segments, or `INF`.
            #[func(gd_self)] fn get_sum_of_best(this: Gd<Self>) -> f64 { or_never(Self::timer(this).board().sum_of_best()) }
            /// The last ten attempts, newest first: `unix_time`, `outcome`, `time` and `gates`.
            #[func(gd_self)] fn get_recent_attempts(this: Gd<Self>) -> Array<VarDictionary> { Self::timer(this).recent_attempts() }
            /// A row for each gate passed so far, as in `TimeTrialResult.split_table`.
            #[func(gd_self)] fn get_split_table(this: Gd<Self>) -> Array<VarDictionary> { Self::timer(this).split_table() }
            /// Seconds behind the best run right now: negative when ahead, and `NAN` with nothing to compare.
            /// With no best run, the first added ghost stands in.
            #[func(gd_self)] fn get_live_gap(this: Gd<Self>) -> f64 { Self::timer(this).live_gap() }
            /// The next `medal` still in reach, and the `gap` in seconds to a run that would just earn it. It is empty if there is none.
            #[func(gd_self)] fn get_pace(this: Gd<Self>) -> VarDictionary { Self::timer(this).pace() }
            /// Adds a ghost to race from the next start. Returns an empty string, or why it does not stand on this course.
            #[func(gd_self)] fn add_ghost(this: Gd<Self>, ghost: Option<Gd<TimeTrialGhost>>) -> String { Self::timer(this).add_ghost(ghost) }
            /// Removes the ghosts that were added.
            #[func(gd_self)] fn clear_ghosts(this: Gd<Self>) { Self::timer(this).clear_ghosts(); }
            /// The ghosts of this attempt: the best run if there is one, then those added.
            #[func(gd_self)] fn get_ghosts(this: Gd<Self>) -> Array<Gd<TimeTrialGhost>> { Self::timer(this).ghosts() }
        }

        impl $class {
            /// Of this dimension, in a metre.
            const UNITS: f64 = $units;

            /// The node is not bound while the timer works, so handlers are free to use it.
            fn timer(mut this: Gd<Self>) -> Rc<Timer> {
                if this.bind().is_new {
                    this.bind_mut().configure();
                }
                Rc::clone(&this.bind().timer)
            }

            fn configure(&mut self) {
                self.is_new = false;
                self.timer.adopt(self.to_gd().upcast());
                let settings = Settings {
                    course_id: self.course_id.to_string(),
                    course_file: self.course_file.clone(),
                    laps: self.laps,
                    circuit: self.circuit,
                    reverse: self.reverse,
                    any_order: self.any_order,
                    countdown: self.countdown,
                    false_start_distance: self.false_start_distance / Self::UNITS,
                    time_limit: self.time_limit,
                    miss_penalty: self.miss_penalty,
                    medals: [self.gold_time, self.silver_time, self.bronze_time],
                    max_step: self.max_step / Self::UNITS,
                    mount: self.mount.to_string(),
                    airborne: self.airborne,
                    max_height: self.max_height / Self::UNITS,
                    allow_time_scale: self.allow_time_scale,
                };
                let options = Options {
                    category: self.category.to_string(),
                    racer_name: self.racer_name.to_string(),
                    racer_group: self.racer_group.clone(),
                    auto_arm: self.auto_arm,
                    auto_step: self.auto_step,
                    record_ghost: self.record_ghost,
                    wants_parts: self.show_markers || self.show_hud || self.show_ghosts || self.play_sounds || self.use_keys,
                    records: self.records.clone(),
                    condition: Some(self.condition.clone()).filter(|it| !it.is_null()),
                };
                self.timer.configure(settings, options);
            }
        }

        #[godot_api]
        impl $interface for $class {
            #[func(gd_self)]
            fn enter_tree(mut this: Gd<Self>) {
                this.set_notify_transform(true);
                Self::timer(this).entered_tree();
            }

            #[func(gd_self)]
            fn ready(this: Gd<Self>) {
                Self::timer(this).add_parts();
            }

            #[func(gd_self)]
            fn exit_tree(this: Gd<Self>) {
                Self::timer(this).leaving_tree();
            }

            fn on_notification(&mut self, what: $notification) {
                use $notification as Notice;
                match what {
                    _ if self.is_new => {}
                    Notice::CHILD_ORDER_CHANGED => self.timer.touch(),
                    Notice::TRANSFORM_CHANGED => self.timer.moved(),
                    Notice::PAUSED | Notice::UNPAUSED => self.timer.hold(what == Notice::PAUSED),
                    _ => {}
                }
            }

            #[func(gd_self)]
            fn get_configuration_warnings(this: Gd<Self>) -> PackedStringArray {
                Self::timer(this).warnings()
            }
        }
    };
}

trial_class! {
    /// Times one racer through gates, with markers, a HUD, sounds, a ghost and saved records.
    ///
    /// Add `TimeTrialGate3D` children or set `course_file`, and set `racer`. Times are in seconds and distances in metres.
    TimeTrial3D: Node3D, INode3D, Node3DNotification, Vector3, Transform3D, 1.0
}

trial_class! {
    /// Times one racer through gates, with markers, a HUD, sounds, a ghost and saved records.
    ///
    /// Add `TimeTrialGate2D` children or set `course_file`, and set `racer`. Times are in seconds and distances in pixels.
    TimeTrial2D: Node2D, INode2D, CanvasItemNotification, Vector2, Transform2D, PIXELS_PER_METRE
}
