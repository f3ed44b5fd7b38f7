//! Runs the learning pilot for the editor, on a thread. Only the editor's library has it.

mod work;

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use gatelap::{Medal, RaceTime};
use gatelap_learn::Halt;
use godot::classes::{Os, ProjectSettings};
use godot::prelude::*;

use self::work::{Order, Status, Task};

/// Learns a course, or checks that its level replays exactly, in other processes of the game. It
/// does the work of the trial's buttons, and exists only in the editor's build of Godot.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct TimeTrialLearner {
    status: Arc<Mutex<Status>>,
    running: Option<(JoinHandle<()>, Halt)>,
}

impl TimeTrialLearner {
    fn start(&mut self, task: Task, scene: &GString, trial: &GString, minutes: f64) -> bool {
        let Ok(allowed) = Duration::try_from_secs_f64(minutes.min(1e6) * 60.0) else {
            return false;
        };
        if self.is_running() {
            return false;
        }
        let order = Order {
            task,
            folder: ProjectSettings::singleton().globalize_path("res://").to_string().into(),
            godot: Os::singleton().get_executable_path().to_string().into(),
            scene: scene.to_string(),
            trial: trial.to_string(),
            halt: Halt::after(allowed),
        };
        self.status = Arc::default();
        let (status, halt) = (Arc::clone(&self.status), order.halt.clone());
        self.running = Some((thread::spawn(move || order.carry_out(&status)), halt));
        true
    }

    fn status(&self) -> Status {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[godot_api]
impl TimeTrialLearner {
    /// Begins to learn the trial at the path `trial` in a saved scene, and then to race modelled
    /// players. Returns whether it has begun.
    #[func]
    fn learn(&mut self, scene: GString, trial: GString, minutes: f64) -> bool {
        self.start(Task::Learn, &scene, &trial, minutes)
    }

    /// Begins to check whether the level replays exactly. Returns whether it has begun.
    #[func]
    fn check_replay(&mut self, scene: GString, trial: GString, minutes: f64) -> bool {
        self.start(Task::CheckReplay, &scene, &trial, minutes)
    }

    /// Ends the work soon. The best run so far is kept.
    #[func]
    fn stop(&self) {
        if let Some((_, halt)) = &self.running {
            halt.stop();
        }
    }

    /// Whether it is still at work.
    #[func]
    fn is_running(&self) -> bool {
        self.running.as_ref().is_some_and(|(thread, _)| !thread.is_finished())
    }

    /// How the work is getting on, or what has come of it, in sentences.
    #[func]
    fn get_message(&self) -> GString {
        GString::from(&self.status().message)
    }

    /// The path of the saved run, or an empty string.
    #[func]
    fn get_run_path(&self) -> GString {
        ProjectSettings::singleton().localize_path(&self.status().run_path)
    }

    /// The proposed author, gold, silver and bronze times in seconds, or none. An author time of 0
    /// is no proposal.
    #[func]
    fn get_medal_times(&self) -> PackedFloat64Array {
        let Some(medals) = self.status().medals else { return PackedFloat64Array::new() };
        let order = [Medal::Author, Medal::Gold, Medal::Silver, Medal::Bronze];
        order.into_iter().map(|it| medals.time_for(it).map_or(0.0, RaceTime::seconds)).collect()
    }
}

impl Drop for TimeTrialLearner {
    /// The thread has to end before the library can be unloaded.
    fn drop(&mut self) {
        if let Some((thread, halt)) = self.running.take() {
            halt.stop();
            thread.join().ok();
        }
    }
}
