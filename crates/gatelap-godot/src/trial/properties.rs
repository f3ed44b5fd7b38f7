//! The trial classes, with their properties.

use std::rc::Rc;

use gatelap::setup::{Overrides, optional_time};
use gatelap::timekeeper::Options;
use gatelap::{Medal, Medals, MountRule, Rules};
use godot::classes::{Path2D, Path3D};
use godot::prelude::*;

use crate::bridge::{Bridge, Settings};
use crate::info::respawn_of_mode;
use crate::records::TimeTrialRecords;
use crate::space::{Dimension, Embedded};
use crate::tour::TimeTrialTour;

macro_rules! properties {
    ($class:ident, $base:ident, $path:ident, $vector:ident, $dimension:expr) => {
        /// Times one racer through gates, with markers, a HUD, sounds, a ghost and saved records.
        ///
        /// Add gates as its children, or set [member course_file], and then set [member racer]. A
        /// [TimeTrial3D] takes [TimeTrialGate3D] nodes and measures in metres. A [TimeTrial2D]
        /// takes [TimeTrialGate2D] nodes and measures in pixels.
        ///
        /// Times are in seconds. A time that does not exist is `INF`, and a gap with nothing to
        /// compare is `NAN`.
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            base: Base<$base>,
            pub bridge: Rc<Bridge>,
            /// The node that is timed: a character, a rigid body, a vehicle or any other. If it
            /// stands still, the part of it that moves is followed. See [method get_rig].
            #[export]
            #[var(get = get_racer, set = set_racer)]
            racer: PhantomVar<Option<Gd<$base>>>,
            /// Where a restart puts the racer, with its nose along this node's forward axis. If it
            /// is empty, a restart goes to where the racer first stood.
            #[export]
            #[var(get = get_start_line, set = set_start_line)]
            start_line: PhantomVar<Option<Gd<$base>>>,
            /// A path that follows the road through the gates of one lap. Standings, gaps and the
            /// wrong way are measured along it, and it changes no time. If it is empty, the course
            /// file's route is used, or else the line of the best run, or else straight legs.
            #[export]
            #[var(get = get_route, set = set_route)]
            route: PhantomVar<Option<Gd<$path>>>,
            /// Another trial whose course this one shares, to time a second racer on it.
            #[export]
            #[var(get = get_course_source, set = set_course_source)]
            course_source: PhantomVar<Option<Gd<$class>>>,
            /// For a racer that is made at run time. While there is no racer, the first node in
            /// this group becomes it.
            #[export]
            #[var(set = set_racer_group)]
            pub racer_group: StringName,
            /// The name that records and rewards are kept under. If it is empty, the course file's
            /// id is used, or else the names of the scene and this node. Renaming either of those
            /// leaves the records behind.
            #[export]
            #[var(set = set_course_id)]
            pub course_id: GString,
            /// A course file to use in place of gate nodes. A property that is not at its default
            /// replaces the file's value.
            #[export(file = "*.toml")]
            #[var(set = set_course_file)]
            pub course_file: GString,
            /// Records are kept apart for each category, such as the vehicle. Changing it during a
            /// run makes that run practice.
            #[export]
            #[var(set = set_category)]
            pub category: GString,
            /// What [method restart] does: one of the `RESTART_` constants.
            #[export(enum = (MoveRacer, ReloadLevel))]
            #[var(set = set_restart_mode)]
            pub restart_mode: i32,

            #[export_group(name = "Racer Details")]
            /// For a racer that is made at run time. While there is no racer, the node at this
            /// path becomes it.
            #[export]
            #[var(set = set_racer_path)]
            pub racer_path: NodePath,
            /// For a racer that is made at run time. While there is no racer, an instance of this
            /// scene becomes it.
            #[export(file = "*.tscn,*.scn")]
            #[var(set = set_racer_scene)]
            pub racer_scene: GString,
            /// The direction in which the racer's nose points, in its own axes. At zero, the trial
            /// works it out.
            #[export]
            #[var(set = set_racer_nose)]
            pub racer_nose: $vector,
            /// The racer's size, for markers and checks. At zero, the trial measures it.
            #[export]
            #[var(set = set_racer_size)]
            pub racer_size: $vector,
            /// What the racer is timed on: one of the `CLOCK_` constants.
            #[export(enum = (Automatic, PhysicsTicks, Frames))]
            #[var(set = set_clock)]
            pub clock: i32,

            #[export_group(name = "Race")]
            /// How many laps the race has. With more than one, the first gate is also the finish.
            #[export(range = (1.0, 99.0, 1.0, or_greater))]
            #[var(set = set_laps)]
            #[init(val = 1)]
            pub laps: i32,
            /// The first gate is also the finish, even in a race of one lap.
            #[export]
            #[var(set = set_circuit)]
            pub circuit: bool,
            /// Runs the gates the other way, with records of its own. A course file that is
            /// reversed already stays reversed.
            #[export]
            #[var(set = set_reverse)]
            pub reverse: bool,
            /// The gates between the start and the finish count in any order, and from either side.
            #[export]
            #[var(set = set_any_order)]
            pub any_order: bool,
            /// Seconds of countdown before the clock starts. At 0, the clock starts at the first
            /// gate.
            #[export(range = (0.0, 10.0, or_greater, suffix = "s"))]
            #[var(set = set_countdown)]
            pub countdown: f64,
            /// Keeps the racer on its grid until the countdown is over. A racer that is not a rigid
            /// body also has its own `_physics_process()` switched off, so that it stores up no
            /// speed. The first countdown begins by putting the racer on the grid. Trials that have
            /// this one as their [member course_source] hold their racers too.
            #[export]
            #[var(set = set_hold_racer)]
            pub hold_racer: bool,
            /// On a circuit with a flying start, the crossing that finishes one attempt also starts
            /// the next. It needs [member auto_arm].
            #[export]
            #[var(set = set_hot_laps)]
            #[init(val = true)]
            pub hot_laps: bool,
            /// With a flying start, crossing the first gate when it is not due starts the clock
            /// again.
            #[export]
            #[var(set = set_restart_at_start)]
            pub restart_at_start: bool,
            /// Running past this time ends the attempt. At 0, there is no limit.
            #[export(range = (0.0, 600.0, or_greater, suffix = "s"))]
            #[var(set = set_time_limit)]
            pub time_limit: f64,
            /// A missed gate adds this to the clock once the racer has passed a later one. At 0,
            /// the racer has to go back for it.
            #[export(range = (0.0, 60.0, or_greater, suffix = "s"))]
            #[var(set = set_miss_penalty)]
            pub miss_penalty: f64,
            /// What a respawn means: one of the `RESPAWN_` constants.
            #[export(enum = (Practice, Standing, Moving))]
            #[var(set = set_respawn_mode)]
            pub respawn_mode: i32,
            /// Seconds that each respawn adds to the clock. It is an error to set it while
            /// [member respawn_mode] is [constant RESPAWN_PRACTICE].
            #[export(range = (0.0, 60.0, or_greater, suffix = "s"))]
            #[var(set = set_respawn_penalty)]
            pub respawn_penalty: f64,
            /// The legs of a run that does not finish may set best segments too.
            #[export]
            #[var(set = set_keep_abandoned_segments)]
            pub keep_abandoned_segments: bool,
            /// The run over several scenes that this trial is a stage of.
            #[export]
            #[var(set = set_tour)]
            pub tour: Option<Gd<TimeTrialTour>>,

            #[export_group(name = "Medals")]
            /// The slowest time that earns the author medal, which is above gold. At 0, there is
            /// none.
            #[export(range = (0.0, 600.0, 0.001, or_greater, suffix = "s"))]
            #[var(set = set_author_time)]
            pub author_time: f64,
            /// The slowest time that earns gold. At 0, there is no gold.
            #[export(range = (0.0, 600.0, or_greater, suffix = "s"))]
            #[var(set = set_gold_time)]
            pub gold_time: f64,
            /// The slowest time that earns silver. At 0, there is no silver.
            #[export(range = (0.0, 600.0, or_greater, suffix = "s"))]
            #[var(set = set_silver_time)]
            pub silver_time: f64,
            /// The slowest time that earns bronze. At 0, it is the time limit, if there is one.
            #[export(range = (0.0, 600.0, or_greater, suffix = "s"))]
            #[var(set = set_bronze_time)]
            pub bronze_time: f64,
            /// A ghost file with the author's run, which players race against.
            #[export(file = "*.ghost")]
            #[var(set = set_author_ghost)]
            pub author_ghost: GString,

            #[export_group(name = "Parts")]
            /// Draws the gates. Add a [TimeTrialMarkers3D] or [TimeTrialMarkers2D] child to change
            /// how.
            #[export]
            #[var(set = set_show_markers)]
            #[init(val = true)]
            pub show_markers: bool,
            /// Shows the clock and the results. Add a [TimeTrialHud] child to change how.
            #[export]
            #[var(set = set_show_hud)]
            #[init(val = true)]
            pub show_hud: bool,
            /// Draws the best run and any added ghosts. Add a [TimeTrialGhosts] child to change
            /// how.
            #[export]
            #[var(set = set_show_ghosts)]
            #[init(val = true)]
            pub show_ghosts: bool,
            /// Plays the countdown, gate and medal sounds. Add a [TimeTrialSounds] child to change
            /// them.
            #[export]
            #[var(set = set_play_sounds)]
            #[init(val = true)]
            pub play_sounds: bool,
            /// Restarts on the action `time_trial_restart` (Backspace), and respawns on
            /// `time_trial_respawn` (Delete). R and T do the same if the game does not use them.
            #[export]
            #[var(set = set_use_keys)]
            #[init(val = true)]
            pub use_keys: bool,

            #[export_group(name = "Advanced")]
            /// Arms as soon as there is a racer. Unless there is a countdown, it arms again after
            /// each attempt.
            #[export]
            #[var(set = set_auto_arm)]
            #[init(val = true)]
            pub auto_arm: bool,
            /// Steps after every physics tick or frame, as [member clock] says. Turn it off to call
            /// [method step] yourself.
            #[export]
            #[var(set = set_auto_step)]
            #[init(val = true)]
            pub auto_step: bool,
            /// Records each run as a ghost.
            #[export]
            #[var(set = set_record_ghost)]
            #[init(val = true)]
            pub record_ghost: bool,
            /// Records the racer's animation in its ghosts.
            #[export]
            #[var(set = set_animate_ghosts)]
            #[init(val = true)]
            pub animate_ghosts: bool,
            /// Records the input actions, the mouse's motion and the random seed from the load of
            /// the level, and puts them into ghosts, so that `gatelap verify` can play a run again.
            /// It needs [constant RESTART_RELOAD_LEVEL], and seeds the global random numbers.
            #[export]
            #[var(set = set_record_inputs)]
            pub record_inputs: bool,
            /// The actions that [member record_inputs] records and that the learning pilot may
            /// press. If it is empty, they are all of the game's own, and the `ui_` directions,
            /// `ui_accept` and `ui_select`.
            #[export]
            #[var(set = set_input_actions)]
            pub input_actions: PackedStringArray,
            /// The node that [constant RESTART_RELOAD_LEVEL] makes again. If it is empty, it is the
            /// nearest scene that holds both the trial and its racer.
            #[export]
            #[var(set = set_level)]
            pub level: NodePath,
            /// The name that goes into ghosts.
            #[export]
            #[var(set = set_racer_name)]
            pub racer_name: GString,
            /// A run with an [member Engine.time_scale] other than 1 may set a record. A scale of 0
            /// is always a pause.
            #[export]
            #[var(set = set_allow_time_scale)]
            pub allow_time_scale: bool,
            /// What the racer's `get_mount()` has to return: a name, `none` for on foot, or empty
            /// for anything.
            #[export]
            #[var(set = set_mount)]
            pub mount: GString,
            /// Landing ends the attempt. The racer's `is_on_floor()` says when it has landed.
            #[export]
            #[var(set = set_airborne)]
            pub airborne: bool,
            /// Gates count only while the racer's `get_height_above_ground()` is less than this. At
            /// 0, any height will do.
            #[export]
            #[var(set = set_max_height)]
            pub max_height: f64,
            /// A longer move in one tick is a teleport, and passes no gate.
            #[export]
            #[var(set = set_max_step)]
            #[init(val = Rules::default().max_step * Self::UNITS_PER_METRE)]
            pub max_step: f64,
            /// Moving further than this during the countdown is a false start.
            #[export]
            #[var(set = set_false_start_distance)]
            #[init(val = Rules::default().false_start_distance * Self::UNITS_PER_METRE)]
            pub false_start_distance: f64,
            /// Where this trial's records are kept. If it is null, they are kept in
            /// [method TimeTrialRecords.get_default].
            #[var(set = set_records)]
            pub records: Option<Gd<TimeTrialRecords>>,
            /// The game's own condition. It is called at each step, and no gate counts while it
            /// returns false.
            #[var(set = set_condition)]
            #[init(val = Callable::invalid())]
            pub condition: Callable,
            /// Holds the clock and the countdown. Pausing the tree does the same.
            #[var(get = get_paused, set = set_paused)]
            paused: PhantomVar<bool>,
        }

        impl $class {
            pub const DIMENSION: Dimension = $dimension;
            const UNITS_PER_METRE: f64 = Self::DIMENSION.units_per_metre();

            /// The node is not bound while the bridge works, so signal handlers are free to use it.
            pub fn bridge(this: &Gd<Self>) -> Rc<Bridge> {
                let trial = this.bind();
                if !trial.bridge.is_configured() {
                    trial.configure();
                }
                Rc::clone(&trial.bridge)
            }

            /// Hands the properties to the bridge.
            pub fn configure(&self) {
                let records = self.records.clone();
                let owner = self.to_gd().upcast();
                self.bridge.configure(owner, self.settings(), self.options(), records);
            }

            fn settings(&self) -> Settings {
                let wants_parts = self.show_markers
                    || self.show_hud
                    || self.show_ghosts
                    || self.play_sounds
                    || self.use_keys;
                Settings {
                    course_file: self.course_file.clone(),
                    overrides: self.overrides(),
                    racer_group: self.racer_group.clone(),
                    racer_path: self.racer_path.clone(),
                    racer_scene: self.racer_scene.clone(),
                    racer_nose: self.racer_nose.embed(),
                    racer_size: self.racer_size.embed(),
                    clock: self.clock,
                    restart_mode: self.restart_mode,
                    author_ghost: self.author_ghost.clone(),
                    animate_ghosts: self.animate_ghosts,
                    record_inputs: self.record_inputs,
                    input_actions: self.input_actions.clone(),
                    tour: self.tour.clone(),
                    auto_step: self.auto_step,
                    hold_racer: self.hold_racer,
                    wants_parts,
                    condition: (!self.condition.is_null()).then(|| self.condition.clone()),
                }
            }

            fn options(&self) -> Options {
                let mut options = Options::default();
                options.category = self.category.to_string();
                options.racer_name = self.racer_name.to_string();
                options.auto_arm = self.auto_arm;
                options.hot_laps = self.hot_laps;
                options.restart_at_start = self.restart_at_start;
                options.record_ghost = self.record_ghost;
                options.wait_for_attachment = true;
                options
            }

            fn overrides(&self) -> Overrides {
                let mut overrides = Overrides::default();
                overrides.id = self.course_id.to_string();
                overrides.reverse = self.reverse;
                overrides.rules = self.rules();
                if !self.mount.is_empty() {
                    overrides.mount = Some(MountRule::named(&self.mount.to_string()));
                }
                overrides.medals = medals_of(self.gold_time, self.silver_time, self.bronze_time)
                    .with(Medal::Author, optional_time(self.author_time));
                overrides
            }

            fn rules(&self) -> Rules {
                let mut rules = Rules::default();
                rules.laps = self.laps.max(0) as u32;
                rules.circuit = self.circuit;
                rules.any_order = self.any_order;
                rules.miss_penalty = optional_time(self.miss_penalty);
                rules.respawn = respawn_of_mode(self.respawn_mode);
                rules.respawn_penalty = optional_time(self.respawn_penalty);
                rules.keep_abandoned_segments = self.keep_abandoned_segments;
                rules.countdown = optional_time(self.countdown);
                rules.false_start_distance = self.false_start_distance / Self::UNITS_PER_METRE;
                rules.time_limit = optional_time(self.time_limit);
                rules.max_step = self.max_step / Self::UNITS_PER_METRE;
                rules.airborne = self.airborne;
                if self.max_height != 0.0 {
                    rules.max_height = Some(self.max_height / Self::UNITS_PER_METRE);
                }
                rules.allow_time_scale = self.allow_time_scale;
                rules
            }
        }
    };
}

properties!(TimeTrial3D, Node3D, Path3D, Vector3, Dimension::Solid);
properties!(TimeTrial2D, Node2D, Path2D, Vector2, Dimension::Flat);

/// Medal times as the properties hold them, where 0 means that a medal is not set.
pub fn medals_of(gold: f64, silver: f64, bronze: f64) -> Medals {
    Medals::default()
        .with(Medal::Gold, optional_time(gold))
        .with(Medal::Silver, optional_time(silver))
        .with(Medal::Bronze, optional_time(bronze))
}
