//! Runs over several scenes, for scripts.

mod progress;
mod scenes;
pub mod sessions;

use gatelap::Medal;
use gatelap::setup::optional_time;
use gatelap::tour::Tour;
use godot::classes::ResourceLoader;
use godot::global::Error;
use godot::prelude::*;

pub use self::progress::{TimeTrialTourProgress, TimeTrialTourResult};
use crate::bridge::Bridge;

/// A run over several scenes, with one clock, splits, ghosts and a record.
///
/// List the levels in [member scenes], save this resource, and set it as the `tour` of the trial in
/// each level. A run begins in the first level, and counts if the others follow in order.
///
/// The clock starts with the first stage's. In a later level it runs from the moment that the trial
/// is armed, so the way to the first gate counts, and so does the time lost to a restart or a fall.
/// Loading, countdowns and pauses are left out.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TimeTrialTour {
    base: Base<Resource>,
    /// The name that the tour's records are kept under. It has to differ from every course id. If it
    /// is empty, the name of this resource's file is used.
    #[export]
    tour_id: GString,
    /// The levels, in order. Each has a trial whose `tour` is this resource.
    #[export(file = "*.tscn,*.scn")]
    scenes: PackedStringArray,
    /// Goes on to the next level by itself after each stage, unless the game has left the level by then.
    #[export]
    #[init(val = true)]
    changes_scenes: bool,
    /// How long a stage's results are shown before the next level is loaded.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 3.0)]
    seconds_between_stages: f64,

    #[export_group(name = "Medals")]
    /// The slowest whole run that earns the author medal. At 0, there is none.
    #[export(range = (0.0, 3600.0, 0.001, or_greater, suffix = "s"))]
    author_time: f64,
    /// The slowest whole run that earns gold. At 0, there is no gold.
    #[export(range = (0.0, 3600.0, 0.001, or_greater, suffix = "s"))]
    gold_time: f64,
    /// The slowest whole run that earns silver. At 0, there is no silver.
    #[export(range = (0.0, 3600.0, 0.001, or_greater, suffix = "s"))]
    silver_time: f64,
    /// The slowest whole run that earns bronze. At 0, there is no bronze.
    #[export(range = (0.0, 3600.0, 0.001, or_greater, suffix = "s"))]
    bronze_time: f64,
}

#[godot_api]
impl TimeTrialTour {
    /// A stage of a run has been finished. It comes just before the trial's own `finished`.
    #[signal]
    fn stage_finished(progress: Gd<TimeTrialTourProgress>);

    /// The last stage has been finished, and the records are up to date. It follows [signal stage_finished].
    #[signal]
    fn finished(result: Gd<TimeTrialTourResult>);

    /// The name that the records are kept under: [member tour_id], or else the name of the file.
    #[func]
    fn get_id(&self) -> GString {
        if !self.tour_id.is_empty() || self.base().is_built_in() {
            return self.tour_id.clone();
        }
        self.base().get_path().get_file().get_basename()
    }

    /// Why the tour cannot be run, or an empty string.
    #[func]
    fn get_problem(&self) -> String {
        self.rules().err().unwrap_or_default()
    }

    /// Gives up any run, and loads the first level.
    #[func(gd_self)]
    fn start(this: Gd<Self>) -> Error {
        if let Err(problem) = this.bind().rules() {
            godot_warn!("A time trial tour cannot start, because {problem}.");
            return Error::ERR_INVALID_DATA;
        }
        Self::abandon();
        let first = this.bind().scene_paths().swap_remove(0);
        let level = this.bind().get_level();
        scenes::show(&first, level)
    }

    /// The path of the level to load next, while one stage is finished and the next has not begun.
    /// At any other time it is empty.
    #[func]
    fn get_next_scene(&self) -> String {
        let stage = sessions::next_stage(&self.get_id().to_string());
        stage.and_then(|stage| self.scene_paths().into_iter().nth(stage)).unwrap_or_default()
    }

    /// Loads [method get_next_scene] in the place of the level that is in the tree, or else as the
    /// current scene. Returns `ERR_UNAVAILABLE` if no stage is due.
    #[func(gd_self)]
    fn go_to_next_stage(this: Gd<Self>) -> Error {
        let next = this.bind().get_next_scene();
        if next.is_empty() {
            return Error::ERR_UNAVAILABLE;
        }
        let level = this.bind().get_level();
        scenes::show(&next, level)
    }

    /// The root of the tour's level that is in the tree, or null.
    #[func]
    fn get_level(&self) -> Option<Gd<Node>> {
        Bridge::level_of_tour(&self.get_id().to_string())
    }

    /// Gives up every run that is under way. Call it when the player goes back to a menu, which a
    /// tour cannot tell from a loading screen.
    #[func]
    fn abandon() {
        sessions::abandon_all();
    }

    /// Has the level at `scene_path` played by itself, even if it is the first of a tour. Call it
    /// before loading that level. It lasts until another level of a tour is loaded, or until
    /// [method start] or [method abandon] is called.
    #[func]
    fn play_alone(scene_path: GString) {
        sessions::abandon_all();
        sessions::set_lone_scene(scenes::plain_path(&scene_path));
    }

    pub fn scene_paths(&self) -> Vec<String> {
        self.scenes.as_slice().iter().map(scenes::plain_path).collect()
    }

    pub fn rules(&self) -> Result<Tour, String> {
        let medals = gatelap::Medals::default()
            .with(Medal::Author, optional_time(self.author_time))
            .with(Medal::Gold, optional_time(self.gold_time))
            .with(Medal::Silver, optional_time(self.silver_time))
            .with(Medal::Bronze, optional_time(self.bronze_time));
        let tour = Tour::new(&self.get_id().to_string(), self.scenes.len(), medals);
        let tour = tour.map_err(|error| error.to_string())?;
        for (index, path) in self.scene_paths().iter().enumerate() {
            if path.is_empty() || !ResourceLoader::singleton().exists(path) {
                return Err(format!("its scene {index} (\"{path}\") does not exist"));
            }
        }
        Ok(tour)
    }
}
