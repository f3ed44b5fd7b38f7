//! A timekeeper with a racer that moves along the X axis.

mod any_race;
mod arming;
mod course_changes;
mod laps;
mod pauses;
mod respawns;
mod results;
mod rivals;
mod start_places;
mod starts;

use std::sync::Arc;

use gatelap::records::Records;
use gatelap::timekeeper::{FinishedRun, Notice, Options, Timekeeper};

use crate::track::*;

const TICK: GameTime = GameTime::tick(60);

struct Trial {
    keeper: Timekeeper<Records>,
    along: f64,
}

impl Trial {
    fn new(course: CourseBuilder) -> Self {
        let mut trial = Self { keeper: Timekeeper::new(Records::default()), along: -1.0 };
        trial.set_course(course);
        trial.heard();
        trial
    }

    /// Rings at 0, 10 and 20 m.
    fn short() -> Self {
        Self::new(short())
    }

    fn set_course(&mut self, course: CourseBuilder) {
        self.keeper.set_course(Some(course.build().unwrap().into()));
    }

    fn change_options(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.keeper.options().clone();
        change(&mut options);
        self.keeper.set_options(options);
    }

    fn wait(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.keeper.step(TICK, x(self.along));
        }
    }

    fn go(&mut self, to: f64, speed: f64) {
        let from = self.along;
        let ticks = ((to - from).abs() / speed * 60.0).round();
        for tick in 1..=ticks as u32 {
            self.along = from + (to - from) * f64::from(tick) / ticks;
            self.wait(1);
        }
    }

    fn start_and_go(&mut self, to: f64, speed: f64) {
        self.along = -1.0;
        assert!(self.keeper.arm(x(self.along)));
        self.go(to, speed);
    }

    fn run(&mut self, speed: f64) -> Arc<FinishedRun> {
        self.start_and_go(21.0, speed);
        Arc::clone(self.keeper.last_run().unwrap())
    }

    /// Takes the notices, as one word each.
    fn heard(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.keeper.next_notice()).map(word_for).collect()
    }

    fn clock(&self) -> i64 {
        self.keeper.attempt().unwrap().clock().millis()
    }

    fn outcomes(&self) -> Vec<String> {
        self.keeper.board().recent.into_iter().map(|attempt| attempt.outcome).collect()
    }
}

fn short() -> CourseBuilder {
    rings(&[0.0, 10.0, 20.0])
}

fn with_countdown(course: CourseBuilder) -> CourseBuilder {
    course.rules(rules(|it| it.countdown = Some(ms(1_000))))
}

fn word_for(notice: Notice) -> String {
    match notice {
        Notice::CourseChanged => "course".to_owned(),
        Notice::Armed => "armed".to_owned(),
        Notice::Event(Event::Countdown { seconds_left, .. }) => format!("count {seconds_left}"),
        Notice::Event(Event::Started) => "started".to_owned(),
        Notice::Event(Event::GatePassed { index, .. }) => format!("gate {index}"),
        Notice::WrongWay(is_on) => format!("wrong way {is_on}"),
        Notice::Finished(run) => format!("finished {}", run.finish.time),
        Notice::Ended(ending) => ending.name,
        other => format!("{other:?}"),
    }
}
