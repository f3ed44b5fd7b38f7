//! Plays one try in the level.

use std::cell::RefCell;
use std::sync::Arc;

use gatelap::inputs::{Arrival, Input};
use gatelap::timekeeper::FinishedRun;
use gatelap_drive::{Detail, Ending, Gesture, Hands, Reply, Run, Try};
use godot::classes::{SceneTree, Viewport};
use godot::prelude::*;

use super::Visit;
use super::fingers::Fingers;
use super::stage::Stage;
use crate::bridge::Bridge;

/// A game may pause itself for an introduction of this many seconds, or add its trial this late.
const PATIENCE_SECONDS: u32 = 15;
const RESPAWN: &str = "time_trial_respawn";

/// A pause that a recorded player had made, during which actions changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Interlude {
    None,
    /// The host has paused the game, for one tick.
    Ours,
    /// The game is paused by itself.
    Theirs,
}

struct Progress {
    /// It is taken when the try ends.
    run: Option<Run>,
    hands: Hands,
    /// The inputs of the coming tick, and whether the engine has been given them.
    coming: Option<Vec<Input>>,
    is_prepared: bool,
    interlude: Interlude,
    has_ticked: bool,
    has_pressed: bool,
    frames_without_tick: u32,
    finish: Option<Arc<FinishedRun>>,
    viewport: Option<Gd<Viewport>>,
}

pub struct Playing {
    pub trial: usize,
    tree: Gd<SceneTree>,
    fingers: Fingers,
    patience: u32,
    detail: Detail,
    is_replay: bool,
    progress: RefCell<Progress>,
}

impl Playing {
    /// Presses what was held when the level came.
    pub fn new(task: Try, stage: &Stage) -> Self {
        let tree = stage.node().get_tree();
        let fingers = Fingers::new(&task.opening.actions, &tree);
        let mut hands = Hands::new(task.opening.actions.len());
        let (trial, detail, is_replay) = (task.trial, task.detail, task.is_replay);
        let patience = PATIENCE_SECONDS * task.opening.tick_rate;
        let mut run = Run::new(task);
        let coming = run.inputs();
        fingers.make(&hands.unseen(&coming, &run.following_inputs()));
        let progress = Progress {
            run: Some(run),
            hands,
            coming: Some(coming),
            is_prepared: false,
            interlude: Interlude::None,
            has_ticked: false,
            has_pressed: false,
            frames_without_tick: 0,
            finish: None,
            viewport: None,
        };
        Self { trial, tree, fingers, patience, detail, is_replay, progress: RefCell::new(progress) }
    }

    fn with_task<T: Default>(&self, read: impl FnOnce(&Try) -> T) -> T {
        self.progress.borrow().run.as_ref().map(|run| read(run.task())).unwrap_or_default()
    }

    pub fn scene(&self) -> (String, Arrival) {
        self.with_task(|task| (task.scene.clone(), task.opening.arrival))
    }

    pub fn early_seed(&self) -> u32 {
        self.with_task(|task| task.early_seed)
    }

    pub fn actions(&self) -> Vec<String> {
        self.with_task(|task| task.opening.actions.clone())
    }

    pub fn wants_ghost(&self) -> bool {
        self.detail == Detail::Ghost
    }

    /// Whether the trial's own respawn key is pressed.
    pub fn needs_keys(&self) -> bool {
        self.with_task(|task| {
            let respawn = task.opening.actions.iter().position(|name| name == RESPAWN);
            let is_respawn = |action: u8| Some(usize::from(action)) == respawn;
            task.entries
                .iter()
                .any(|it| matches!(it.input, Input::Action(action, _) if is_respawn(action)))
        })
    }

    /// A player may have paused between the load and the first tick.
    pub fn prepare_first_tick(&self) {
        let is_resumed = |inputs: &Vec<Input>| inputs.contains(&Input::Resumed);
        if self.progress.borrow().coming.as_ref().is_some_and(is_resumed) {
            self.prepare_unless_paused();
        } else {
            self.prepare_tick();
        }
    }

    /// Gives the engine the events of the coming tick, unless it has them.
    fn prepare_tick(&self) {
        self.fingers.make(&self.take_gestures());
    }

    fn take_gestures(&self) -> Vec<Gesture> {
        let mut progress = self.progress.borrow_mut();
        let Progress { hands, coming: Some(coming), is_prepared: is_prepared @ false, .. } =
            &mut *progress
        else {
            return Vec::new();
        };
        *is_prepared = true;
        let gestures = hands.before_tick(coming);
        progress.has_pressed |= !gestures.is_empty();
        gestures
    }

    pub fn begin_tick(&self) -> Vec<Input> {
        self.prepare_tick();
        let mut progress = self.progress.borrow_mut();
        progress.is_prepared = false;
        progress.interlude = Interlude::None;
        let gestures = progress.hands.within_tick();
        let inputs = progress.coming.take().unwrap_or_default();
        drop(progress);
        self.fingers.make(&gestures);
        inputs
    }

    pub fn end_tick(&self, stage: &Stage, bridge: &Bridge) {
        self.progress.borrow_mut().has_ticked = true;
        let tick = self.progress.borrow().run.as_ref().map_or(0, Run::ticks);
        if let Some(trial) = bridge.node().filter(|_| self.detail == Detail::Nodes) {
            stage.note_nodes(tick, &trial);
        }
    }

    /// Call it at the end of each frame. It returns the reply once the try is over.
    pub fn look(&self, visit: &Visit) -> Option<Reply> {
        let Some(bridge) = visit.target() else {
            let problem = "the scene did not bring the same trial when it was loaded again";
            return self.is_out_of_patience().then(|| Reply::Refusal(problem.to_owned()));
        };
        let has_finished = self.note_finish(&bridge);
        let has_left = !bridge.is_in_tree() || visit.has_asked_for_reload.get();
        let mut ending = None;
        if std::mem::take(&mut self.progress.borrow_mut().has_ticked) {
            ending = self.observe(&bridge);
        } else if self.is_out_of_patience() {
            ending = self.end_long_pause();
        }
        let is_last = !self.is_replay || ending == Some(Ending::PlayedOut);
        if has_finished && is_last {
            ending = Some(Ending::Finished);
        } else if has_left {
            ending = Some(Ending::LeftLevel);
        }
        match ending {
            Some(ending) => self.conclude(ending, &bridge, &visit.stage),
            None => {
                self.prepare_unless_paused();
                None
            }
        }
    }

    fn is_out_of_patience(&self) -> bool {
        let mut progress = self.progress.borrow_mut();
        progress.frames_without_tick += 1;
        // A pause that comes once the pilot has pressed something is most likely its doing.
        let share = if progress.has_pressed && !self.is_replay { PATIENCE_SECONDS } else { 1 };
        progress.frames_without_tick > self.patience / share
    }

    /// A recorded player left the pause by a menu, which no tape holds.
    fn end_long_pause(&self) -> Option<Ending> {
        if !self.is_replay || !self.tree.is_paused() {
            return Some(Ending::Paused);
        }
        self.progress.borrow_mut().frames_without_tick = 0;
        self.tree.clone().set_pause(false);
        None
    }

    fn note_finish(&self, bridge: &Bridge) -> bool {
        let Some(finish) = bridge.latest_finish() else { return false };
        let known = self.progress.borrow_mut().finish.replace(Arc::clone(&finish));
        !known.is_some_and(|known| Arc::ptr_eq(&known, &finish))
    }

    fn observe(&self, bridge: &Bridge) -> Option<Ending> {
        let camera_yaw = self.camera_yaw(bridge);
        let mut progress = self.progress.borrow_mut();
        progress.frames_without_tick = 0;
        let run = progress.run.as_mut()?;
        let ending = bridge.with_sight(camera_yaw, |sight| run.observe(sight));
        progress.coming = Some(run.inputs());
        ending
    }

    fn camera_yaw(&self, bridge: &Bridge) -> f64 {
        let mut progress = self.progress.borrow_mut();
        if progress.viewport.is_none() {
            progress.viewport = bridge.node().and_then(|trial| trial.get_viewport());
        }
        let viewport = progress.viewport.as_ref().filter(|it| it.is_instance_valid());
        let Some(camera) = viewport.and_then(|it| it.get_camera_3d()) else { return 0.0 };
        // Its right stays level even if it looks straight down.
        let right = camera.get_global_basis().col_a();
        f64::from(-right.z).atan2(right.x.into())
    }

    fn prepare_unless_paused(&self) {
        let is_paused = self.tree.is_paused();
        let mut progress = self.progress.borrow_mut();
        let Progress { run: Some(run), coming: Some(coming), hands, interlude, .. } =
            &mut *progress
        else {
            return;
        };
        if *interlude == Interlude::None && coming.contains(&Input::Resumed) {
            *interlude = if is_paused { Interlude::Theirs } else { Interlude::Ours };
            let gestures = hands.unseen(coming, &run.following_inputs());
            drop(progress);
            self.tree.clone().set_pause(true);
            self.fingers.make(&gestures);
            return;
        }
        let is_ours = *interlude == Interlude::Ours;
        let is_resuming = is_ours || *interlude == Interlude::Theirs && !is_paused;
        drop(progress);
        if is_resuming {
            self.resume();
        } else if !is_paused || !self.is_replay {
            self.prepare_tick();
        }
    }

    /// The press that ended the player's pause is among the events, and must not begin another.
    fn resume(&self) {
        for gesture in self.take_gestures() {
            self.tree.clone().set_pause(false);
            self.fingers.make(&[gesture]);
            self.fingers.deliver();
        }
        self.tree.clone().set_pause(false);
    }

    fn conclude(&self, ending: Ending, bridge: &Bridge, stage: &Stage) -> Option<Reply> {
        let mut progress = self.progress.borrow_mut();
        let finish = progress.finish.take().filter(|_| ending == Ending::Finished);
        let mut outcome =
            progress.run.take()?.into_outcome(ending, bridge.tape().unwrap_or_default());
        drop(progress);
        outcome.is_moved_in_frames = bridge.has_frame_mover();
        if let Some(run) = finish {
            outcome.millis = run.finish.counts.then(|| run.finish.time.millis());
            outcome.ghost = run.ghost.as_ref().map(|ghost| ghost.to_bytes()).unwrap_or_default();
        }
        if self.detail == Detail::Nodes {
            outcome.nodes = stage.take_nodes();
        }
        Some(Reply::Outcome(Box::new(outcome)))
    }
}
