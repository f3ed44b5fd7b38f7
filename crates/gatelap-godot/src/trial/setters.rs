//! The trial's signals, and the accessors of its properties. The bindings need both in one block.

use gatelap::timekeeper::Pause;
use godot::classes::{Path2D, Path3D};
use godot::prelude::*;

use super::properties::*;
use crate::bridge::{self, Link};
use crate::info::{self, TimeTrialAttempt};
use crate::records::TimeTrialRecords;
use crate::result::TimeTrialResult;
use crate::tour::TimeTrialTour;

macro_rules! signals_and_setters {
    ($class:ident, $base:ident, $path:ident, $vector:ident, $transform:ident) => {
        #[godot_api(no_typed_signals)]
        impl $class {
            /// A respawn puts the racer down at rest, and makes the run practice.
            #[constant]
            const RESPAWN_PRACTICE: i32 = info::RESPAWN_PRACTICE;
            /// A respawn puts the racer down at rest, and the run still counts.
            #[constant]
            const RESPAWN_STANDING: i32 = info::RESPAWN_STANDING;
            /// A respawn gives the racer the velocity that it had at the gate, and the run still
            /// counts.
            #[constant]
            const RESPAWN_MOVING: i32 = info::RESPAWN_MOVING;
            /// A restart puts the racer back at the start, and leaves the level as it is.
            #[constant]
            const RESTART_MOVE_RACER: i32 = 0;
            /// A restart reloads the level into a fresh physics world.
            #[constant]
            const RESTART_RELOAD_LEVEL: i32 = 1;
            /// The trial finds out whether the racer moves in physics ticks or in frames.
            #[constant]
            const CLOCK_AUTOMATIC: i32 = bridge::CLOCK_AUTOMATIC;
            /// The racer is read after each physics tick.
            #[constant]
            const CLOCK_PHYSICS_TICKS: i32 = bridge::CLOCK_PHYSICS_TICKS;
            /// The racer is read after each frame, which suits one that moves in `_process()`.
            #[constant]
            const CLOCK_FRAMES: i32 = bridge::CLOCK_FRAMES;

            /// A clean attempt has begun. The trial counts down, or waits at the first gate.
            #[signal]
            fn armed();

            /// The countdown shows a new number.
            #[signal]
            fn counted_down(seconds_left: i64);

            /// The clock has started.
            #[signal]
            fn started();

            /// A gate has been passed. `index` counts from 0 on each lap, and `time` is the clock
            /// at the crossing.
            #[signal]
            fn gate_passed(index: i64, time: f64);

            /// The racer has gone by a gate. Several that are missed in a row are each reported.
            #[signal]
            fn gate_missed(index: i64);

            /// The racer has gone on without a missed gate, and `seconds` have been added to the
            /// clock.
            #[signal]
            fn penalised(index: i64, seconds: f64);

            /// A gate has added `seconds` to the time limit.
            #[signal]
            fn time_extended(index: i64, seconds: f64);

            /// A lap of a circuit, counted from 0, has taken `time`.
            #[signal]
            fn lap_completed(lap: i64, time: f64);

            /// A lap of a race of several laps has become the best lap in the records.
            #[signal]
            fn best_lap_set(time: f64);

            /// The racer has been respawned, and `penalty` seconds have been added to the clock.
            #[signal]
            fn respawned(penalty: f64);

            /// The racer has begun to go the wrong way, or has stopped.
            #[signal]
            fn wrong_way_changed(is_wrong_way: bool);

            /// The last gate has been passed, and the records are up to date.
            #[signal]
            fn finished(result: Gd<TimeTrialResult>);

            /// The attempt is over without a finish. The reason is `cancelled`, `restarted`,
            /// `time_limit`, `false_start`, `dismounted`, `mounted`, `landed`, `invalid_position`,
            /// `racer_lost`, `course_changed`, or what was given to [method cancel].
            #[signal]
            fn cancelled(reason: StringName);

            /// It follows each [signal cancelled], with the reason as an enum, the clock and the
            /// gates passed.
            #[signal]
            fn attempt_cancelled(attempt: Gd<TimeTrialAttempt>);

            /// Asks you to put the racer here for a new attempt. If nothing is connected, the trial
            /// moves the racer itself.
            #[signal]
            fn restart_requested(transform: $transform);

            /// Asks you to put the racer here, as it was at the last gate, and to give it
            /// [method get_respawn_velocity]. If nothing is connected, the trial does that itself.
            #[signal]
            fn respawn_requested(transform: $transform);

            /// A script has added `seconds` to the clock. They are negative if it took time off.
            #[signal]
            fn time_added(seconds: f64);

            /// A restart has reloaded the level. This trial is about to be freed, and `trial` has
            /// taken its place.
            #[signal]
            fn reloaded(trial: Gd<Node>);

            /// The trial has another racer, or follows another part of it.
            #[signal]
            fn racer_changed();

            /// The gates or the settings have changed.
            #[signal]
            fn course_changed();

            #[func]
            pub fn get_racer(&self) -> Option<Gd<$base>> {
                self.bridge.racer()?.try_cast().ok()
            }

            #[func]
            pub fn set_racer(&self, value: Option<Gd<$base>>) {
                self.bridge.set_racer(value.map(Gd::upcast));
            }

            #[func]
            pub fn get_start_line(&self) -> Option<Gd<$base>> {
                self.bridge.link(Link::StartLine)?.try_cast().ok()
            }

            #[func]
            pub fn set_start_line(&self, value: Option<Gd<$base>>) {
                self.bridge.set_link(Link::StartLine, value.map(Gd::upcast));
            }

            #[func]
            pub fn get_route(&self) -> Option<Gd<$path>> {
                self.bridge.link(Link::Route)?.try_cast().ok()
            }

            #[func]
            pub fn set_route(&self, value: Option<Gd<$path>>) {
                self.bridge.set_link(Link::Route, value.map(Gd::upcast));
            }

            #[func]
            pub fn get_course_source(&self) -> Option<Gd<$class>> {
                self.bridge.link(Link::CourseSource)?.try_cast().ok()
            }

            #[func]
            pub fn set_course_source(&self, value: Option<Gd<$class>>) {
                self.bridge.set_link(Link::CourseSource, value.map(Gd::upcast));
            }

            #[func]
            pub fn get_paused(&self) -> bool {
                self.bridge.is_paused()
            }

            #[func]
            pub fn set_paused(&self, value: bool) {
                self.bridge.set_paused(Pause::Trial, value);
            }

            #[func]
            pub fn set_racer_group(&mut self, value: StringName) {
                self.racer_group = value;
                self.configure();
            }

            #[func]
            pub fn set_course_id(&mut self, value: GString) {
                self.course_id = value;
                self.configure();
            }

            #[func]
            pub fn set_course_file(&mut self, value: GString) {
                self.course_file = value;
                self.configure();
            }

            #[func]
            pub fn set_category(&mut self, value: GString) {
                self.category = value;
                self.configure();
            }

            #[func]
            pub fn set_laps(&mut self, value: i32) {
                self.laps = value;
                self.configure();
            }

            #[func]
            pub fn set_circuit(&mut self, value: bool) {
                self.circuit = value;
                self.configure();
            }

            #[func]
            pub fn set_reverse(&mut self, value: bool) {
                self.reverse = value;
                self.configure();
            }

            #[func]
            pub fn set_any_order(&mut self, value: bool) {
                self.any_order = value;
                self.configure();
            }

            #[func]
            pub fn set_countdown(&mut self, value: f64) {
                self.countdown = value;
                self.configure();
            }

            #[func]
            pub fn set_time_limit(&mut self, value: f64) {
                self.time_limit = value;
                self.configure();
            }

            #[func]
            pub fn set_miss_penalty(&mut self, value: f64) {
                self.miss_penalty = value;
                self.configure();
            }

            #[func]
            pub fn set_hold_racer(&mut self, value: bool) {
                self.hold_racer = value;
                self.configure();
            }

            #[func]
            pub fn set_hot_laps(&mut self, value: bool) {
                self.hot_laps = value;
                self.configure();
            }

            #[func]
            pub fn set_restart_at_start(&mut self, value: bool) {
                self.restart_at_start = value;
                self.configure();
            }

            #[func]
            pub fn set_respawn_mode(&mut self, value: i32) {
                self.respawn_mode = value;
                self.configure();
            }

            #[func]
            pub fn set_respawn_penalty(&mut self, value: f64) {
                self.respawn_penalty = value;
                self.configure();
            }

            #[func]
            pub fn set_keep_abandoned_segments(&mut self, value: bool) {
                self.keep_abandoned_segments = value;
                self.configure();
            }

            #[func]
            pub fn set_author_time(&mut self, value: f64) {
                self.author_time = value;
                self.configure();
            }

            #[func]
            pub fn set_gold_time(&mut self, value: f64) {
                self.gold_time = value;
                self.configure();
            }

            #[func]
            pub fn set_silver_time(&mut self, value: f64) {
                self.silver_time = value;
                self.configure();
            }

            #[func]
            pub fn set_bronze_time(&mut self, value: f64) {
                self.bronze_time = value;
                self.configure();
            }

            #[func]
            pub fn set_show_markers(&mut self, value: bool) {
                self.show_markers = value;
                self.configure();
            }

            #[func]
            pub fn set_show_hud(&mut self, value: bool) {
                self.show_hud = value;
                self.configure();
            }

            #[func]
            pub fn set_show_ghosts(&mut self, value: bool) {
                self.show_ghosts = value;
                self.configure();
            }

            #[func]
            pub fn set_play_sounds(&mut self, value: bool) {
                self.play_sounds = value;
                self.configure();
            }

            #[func]
            pub fn set_use_keys(&mut self, value: bool) {
                self.use_keys = value;
                self.configure();
            }

            #[func]
            pub fn set_auto_arm(&mut self, value: bool) {
                self.auto_arm = value;
                self.configure();
            }

            #[func]
            pub fn set_auto_step(&mut self, value: bool) {
                self.auto_step = value;
                self.configure();
            }

            #[func]
            pub fn set_record_ghost(&mut self, value: bool) {
                self.record_ghost = value;
                self.configure();
            }

            #[func]
            pub fn set_racer_name(&mut self, value: GString) {
                self.racer_name = value;
                self.configure();
            }

            #[func]
            pub fn set_allow_time_scale(&mut self, value: bool) {
                self.allow_time_scale = value;
                self.configure();
            }

            #[func]
            pub fn set_mount(&mut self, value: GString) {
                self.mount = value;
                self.configure();
            }

            #[func]
            pub fn set_airborne(&mut self, value: bool) {
                self.airborne = value;
                self.configure();
            }

            #[func]
            pub fn set_max_height(&mut self, value: f64) {
                self.max_height = value;
                self.configure();
            }

            #[func]
            pub fn set_max_step(&mut self, value: f64) {
                self.max_step = value;
                self.configure();
            }

            #[func]
            pub fn set_false_start_distance(&mut self, value: f64) {
                self.false_start_distance = value;
                self.configure();
            }

            #[func]
            pub fn set_restart_mode(&mut self, value: i32) {
                self.restart_mode = value;
                self.configure();
                let bridge = self.bridge.clone();
                // This lets the script that notes the level read the trial.
                let _unbound = self.base_mut();
                bridge.note_level();
                bridge.follow_input_settings();
            }

            #[func]
            pub fn set_racer_path(&mut self, value: NodePath) {
                self.racer_path = value;
                self.configure();
            }

            #[func]
            pub fn set_racer_scene(&mut self, value: GString) {
                self.racer_scene = value;
                self.configure();
            }

            #[func]
            pub fn set_racer_nose(&mut self, value: $vector) {
                self.racer_nose = value;
                self.configure();
            }

            #[func]
            pub fn set_racer_size(&mut self, value: $vector) {
                self.racer_size = value;
                self.configure();
            }

            #[func]
            pub fn set_clock(&mut self, value: i32) {
                self.clock = value;
                self.configure();
            }

            #[func]
            pub fn set_tour(&mut self, value: Option<Gd<TimeTrialTour>>) {
                self.tour = value;
                self.configure();
            }

            #[func]
            pub fn set_author_ghost(&mut self, value: GString) {
                self.author_ghost = value;
                self.configure();
            }

            #[func]
            pub fn set_animate_ghosts(&mut self, value: bool) {
                self.animate_ghosts = value;
                self.configure();
            }

            #[func]
            pub fn set_record_inputs(&mut self, value: bool) {
                self.record_inputs = value;
                self.configure();
                let bridge = self.bridge.clone();
                // The trial is told of the children that this adds.
                let _unbound = self.base_mut();
                bridge.follow_input_settings();
            }

            #[func]
            pub fn set_input_actions(&mut self, value: PackedStringArray) {
                self.input_actions = value;
                self.configure();
            }

            #[func]
            pub fn set_level(&mut self, value: NodePath) {
                self.level = value;
                self.configure();
            }

            #[func]
            pub fn set_records(&mut self, value: Option<Gd<TimeTrialRecords>>) {
                self.records = value;
                self.configure();
            }

            #[func]
            pub fn set_condition(&mut self, value: Callable) {
                self.condition = value;
                self.configure();
            }
        }
    };
}

signals_and_setters!(TimeTrial3D, Node3D, Path3D, Vector3, Transform3D);
signals_and_setters!(TimeTrial2D, Node2D, Path2D, Vector2, Transform2D);
