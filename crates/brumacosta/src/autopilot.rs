//! The plain autopilot, at the controls of the player's body.

use std::collections::VecDeque;

use gatelap::{Course, Phase, course_file};
use gatelap_sim::pilot::{self, Pilot, Progress};
use gatelap_sim::{Controls, Mover, lap, wayfinder};
use glam::{DVec2, Vec3Swizzles};
use godot::prelude::*;

use crate::body::PlayerBody;
use crate::{exact, vector};

/// Walks to a place, or races a course, with the controls that a player has.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
struct Autopilot {
    way: VecDeque<DVec2>,
    /// The course, the pilot, and the mover as it was when the pilot took over.
    race: Option<(Course, pilot::Autopilot, Mover)>,
    /// Where the latest controls aimed, for the camera to follow.
    #[var]
    aim: Vector3,
}

#[godot_api]
impl Autopilot {
    /// Plans a walk to within `reach` of `target`. Returns whether there is a way.
    #[func]
    fn plan_walk(&mut self, from: Vector3, target: Vector3, reach: f64) -> bool {
        self.way =
            wayfinder::walk(&island::get().world, exact(from).xz(), exact(target).xz(), reach)
                .unwrap_or_default()
                .into();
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
        let (place, reach) = (exact(position).xz(), if self.way.len() > 1 { 1.2 } else { 0.5 });
        self.way.pop_front_if(|next| next.distance(place) < reach);
        vector(
            self.way
                .front()
                .map_or(DVec2::ZERO, |next| (*next - place).normalize_or_zero())
                .extend(0.0)
                .xzy(),
        )
    }

    /// One tick of the walk, or of standing still.
    #[func]
    fn walk(&mut self, mut body: Gd<PlayerBody>) {
        let mover = *body.bind().mover();
        let way = exact(self.follow_way(vector(mover.position()))).try_normalize();
        self.steer(
            &mut body,
            way.map_or(Controls::new(DVec2::ZERO, mover.heading()), |way| pilot::head(&mover, way)),
        );
    }

    /// Takes over for a race on the course in that text. Returns whether the text is a course.
    #[func]
    fn begin_race(&mut self, body: Gd<PlayerBody>, course_text: String) -> bool {
        let course = course_file::read(course_text.as_bytes()).ok().map(|file| file.course);
        self.race = course
            .map(|course| (course.clone(), pilot::Autopilot::plain(&course), *body.bind().mover()));
        self.race.is_some()
    }

    /// One tick of the race.
    #[func]
    fn race(&mut self, mut body: Gd<PlayerBody>, is_counting_down: bool, due_gate: u32) {
        let Some((course, pilot, _)) = &mut self.race else { return };
        let phase = if is_counting_down { Phase::Countdown } else { Phase::Racing };
        let controls = pilot.controls(
            body.bind().mover(),
            Progress::new(phase, due_gate as usize % course.gates().len()),
        );
        self.steer(&mut body, controls);
    }

    /// The time of the same race from the same first state with no engine, or `NAN`.
    #[func]
    fn get_direct_time(&self) -> f64 {
        let direct = |(course, _, mover): &(Course, _, Mover)| {
            lap::run(course, &island::get().world, *mover, &mut pilot::Autopilot::plain(course))
                .attempt
                .finish()
        };
        self.race.as_ref().and_then(direct).map_or(f64::NAN, |finish| finish.time.seconds())
    }

    fn steer(&mut self, body: &mut Gd<PlayerBody>, controls: Controls) {
        self.aim = vector(controls.aim());
        body.bind_mut().apply(controls);
    }
}
