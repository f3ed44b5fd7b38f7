//! The plain autopilot, at the controls of the player's body.

use std::collections::VecDeque;

use gatelap::ghost::Attachment;
use gatelap::{Course, Phase, course_file};
use gatelap_lab::format::Inputs;
use gatelap_lab::pilot::{self, Pilot, Progress};
use gatelap_lab::{Vehicle, lap};
use gatelap_sim::v2::{Controls, Mover, Travel};
use gatelap_sim::wayfinder;
use glam::{DVec2, DVec3, Vec3Swizzles};
use godot::prelude::*;

use crate::body::PlayerBody;
use crate::{exact, vector};

/// How near a walk must come to each place on the way, and to the last.
const REACH_ON_THE_WAY: f64 = 1.2;
const REACH_AT_THE_END: f64 = 0.5;

struct Race {
    course: Course,
    pilot: pilot::Autopilot,
    /// The mover as it was when the pilot took over.
    first: Mover,
    vehicle: Travel,
    body: Gd<PlayerBody>,
}

/// Walks to a place, races a course or replays a run, with the controls that a player has.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct Autopilot {
    way: VecDeque<DVec2>,
    race: Option<Race>,
    /// The inputs of a stored run that have yet to be played.
    replay: VecDeque<Controls>,
    /// Where the latest controls aimed, for the camera to follow.
    #[var]
    aim: Vector3,
}

#[godot_api]
impl Autopilot {
    /// Plans a walk to within `reach` of `target`. Returns whether there is a way.
    #[func]
    fn plan_walk(&mut self, from: Vector3, target: Vector3, reach: f64) -> bool {
        let world = &island::get().world;
        let way = wayfinder::walk(world, exact(from).xz(), exact(target).xz(), reach);
        self.way = way.unwrap_or_default().into();
        !self.way.is_empty()
    }

    /// Whether the walk is over.
    #[func]
    fn has_arrived(&self) -> bool {
        self.way.is_empty()
    }

    /// The unit direction in which the walk goes on from `position`, or zero at its end.
    #[func]
    fn follow_way(&mut self, position: Vector3) -> Vector3 {
        let place = exact(position).xz();
        let reach = if self.way.len() > 1 { REACH_ON_THE_WAY } else { REACH_AT_THE_END };
        self.way.pop_front_if(|next| next.distance(place) < reach);
        let Some(&next) = self.way.front() else { return Vector3::ZERO };
        let direction = (next - place).normalize_or_zero();
        vector(DVec3::new(direction.x, 0.0, direction.y))
    }

    /// One tick of the walk, or of standing still.
    #[func]
    fn walk(&mut self, mut body: Gd<PlayerBody>) {
        let mover = *body.bind().mover();
        let vehicle = body.bind().vehicle();
        let motion = body.bind().motion();
        let controls = match exact(self.follow_way(vector(motion.position))).try_normalize() {
            Some(way) => {
                vehicle.input(&mover, pilot::head(&vehicle.handling_in(&mover), &motion, way))
            }
            None => Controls::new(DVec2::ZERO, motion.heading),
        };
        self.steer(&mut body, controls);
    }

    /// Takes over for a race on the course in that text. Returns whether the text is a course.
    #[func]
    fn begin_race(&mut self, body: Gd<PlayerBody>, course_text: String) -> bool {
        let Ok(file) = course_file::read(course_text.as_bytes()) else {
            self.race = None;
            return false;
        };
        let pilot = pilot::Autopilot::plain(&file.course);
        let first = *body.bind().mover();
        let vehicle = body.bind().vehicle();
        self.race = Some(Race { course: file.course, pilot, first, vehicle, body });
        true
    }

    /// One tick of the race.
    #[func]
    fn race(&mut self, mut body: Gd<PlayerBody>, is_counting_down: bool, due_gate: u32) {
        let Some(race) = &mut self.race else { return };
        let phase = if is_counting_down { Phase::Countdown } else { Phase::Racing };
        let progress = Progress::new(phase, due_gate as usize % race.course.gates().len());
        let mover = *body.bind().mover();
        let controls = race.pilot.input(&race.vehicle, &mover, progress);
        self.steer(&mut body, controls);
    }

    /// Takes over to play the inputs in a ghost's attachment, from its start line. Returns whether it
    /// holds any for this version of the vehicles.
    #[func]
    fn begin_replay(
        &mut self,
        mut body: Gd<PlayerBody>,
        kind: String,
        version: u32,
        bytes: PackedByteArray,
    ) -> bool {
        let attachment = Attachment { kind, version, bytes: bytes.to_vec() };
        let inputs = body.bind().vehicle().format().read(&attachment).ok();
        self.replay.clear();
        let Some(Inputs { lead_in: Some(lead_in), ticks, .. }) = inputs else { return false };
        if !lead_in.placement.items.is_empty() {
            body.bind_mut().give_flask();
        }
        self.replay = [lead_in.inputs, ticks].concat().into();
        true
    }

    /// One tick of the replay or, after its end, of standing still.
    #[func]
    fn replay(&mut self, mut body: Gd<PlayerBody>) {
        match self.replay.pop_front() {
            Some(controls) => self.steer(&mut body, controls),
            None => self.walk(body),
        }
    }

    /// The time of the same race from the same first state with no engine, or `NAN`.
    #[func]
    fn get_direct_time(&self) -> f64 {
        let Some(Race { course, first, vehicle, body, .. }) = &self.race else { return f64::NAN };
        let mut pilot = pilot::Autopilot::plain(course);
        let lap = lap::run(course, body.bind().world(), vehicle, *first, &mut pilot);
        lap.attempt.finish().map_or(f64::NAN, |finish| finish.time.seconds())
    }

    fn steer(&mut self, body: &mut Gd<PlayerBody>, controls: Controls) {
        self.aim = vector(controls.aim());
        body.bind_mut().apply(controls);
    }
}
