//! Every course that the game's mods hold, against the figures in the mod's own `tests/figures.json`.
//!
//! An original trial has figures for all that it keeps. Every other course meets the same targets.

use std::path::Path;

use gatelap::ghost::Ghost;
use gatelap::{Course, Medal, Phase};
use gatelap_lab::pilot::{Autopilot, Pilot, Progress};
use gatelap_lab::{Log, Placement, TICK_RATE, Vehicle, World, lap};
use gatelap_sim::v2::{Controls, Mover, MoverKind, Travel};
use gatelap_workshop::{Project, Simulator, read_ghost};

use crate::desk::*;

struct Shipped {
    project: Project,
    figures: Value,
}

impl Shipped {
    fn is_original(&self) -> bool {
        self.figures["medals"].is_array()
    }

    fn course(&self) -> &Course {
        self.project.course()
    }

    fn world(&self) -> &World {
        self.project.world().unwrap()
    }

    fn vehicle(&self) -> Travel {
        assert_eq!(self.project.vehicle_version(), Some(2));
        Travel::new(MoverKind::named(self.project.vehicle_name().unwrap()).unwrap())
    }

    fn log(&self) -> Log<Travel> {
        let line = Placement::on_the_line(self.course(), &self.vehicle().handling());
        Log::placed(&self.vehicle(), &line, self.world())
    }

    fn lap(&self, mut pilot: impl Pilot<Travel>) -> lap::Lap {
        lap::run(self.course(), self.world(), &self.vehicle(), *self.log().state(), &mut pilot)
    }

    fn plain_time(&self) -> f64 {
        self.lap(Autopilot::plain(self.course())).attempt.finish().unwrap().time.seconds()
    }

    fn ghost(&self, medal: Medal) -> Ghost {
        read_ghost(&self.project.path().with_file_name(format!("{}.ghost", medal.name()))).unwrap()
    }
}

/// Any mod may be deleted, so they are looked for. Finding none would make every test here pass.
fn courses() -> Vec<Shipped> {
    let mods = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../game/mods");
    let mut courses = Vec::new();
    for entry in mods.read_dir().unwrap() {
        let folder = entry.unwrap().path();
        let figures = folder.join("tests/figures.json");
        // A mod that has either file needs the other, so that a renamed one cannot go unchecked.
        if folder.join("course.toml").exists() || figures.exists() {
            let figures = serde_json::from_slice(&std::fs::read(figures).unwrap()).unwrap();
            courses.push(Shipped { project: Project::open(&folder).unwrap(), figures });
        }
    }
    assert!(!courses.is_empty(), "no mod under {} holds a course", mods.display());
    courses
}

#[test]
fn each_course_is_sound() {
    for Shipped { project, .. } in courses() {
        let survey = project.survey();
        assert_eq!(survey.iter().find(|finding| finding.is_fault()), None, "{}", project.name());
    }
}

#[test]
fn each_original_trial_keeps_its_figures() {
    for Shipped { project, figures } in courses().into_iter().filter(Shipped::is_original) {
        let course = project.course();
        assert_eq!(json!(course.gates().len()), figures["gates"]);
        for gate in course.gates() {
            assert_eq!(json!([gate.shape().name(), gate.shape().width()]), figures["gate"]);
        }
        let times = Medal::ALL.iter().map(|&it| course.medals().time_for(it).unwrap().seconds());
        assert_eq!(times.collect::<Value>(), figures["medals"]);
        assert_eq!(
            (course.medals().bronze, course.rules().max_step),
            (course.rules().time_limit, 12.0)
        );
        let length = figures["length"].as_f64();
        assert!(length.is_none_or(|length| (course.length() / length - 1.0).abs() < 0.02));
        let rules = project.soundness();
        let mut rules = json!({
            "clearance": rules.clearance, "forest_height": rules.forest_height, "on_land": rules.on_land,
            "max_slope": rules.max_slope, "min_depth": rules.min_depth, "corridor": rules.corridor,
        });
        rules.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        assert_eq!(rules, figures["soundness"], "{}", project.name());
    }
}

#[test]
fn the_plain_autopilot_makes_its_time_and_the_author_is_far_faster() {
    for shipped in courses() {
        let (name, figures) = (shipped.project.name(), &shipped.figures);
        let lap = shipped.lap(Autopilot::plain(shipped.course()));
        let finish = lap.attempt.finish().unwrap();
        let plain = finish.time.seconds();
        assert!(
            (plain / figures["autopilot"].as_f64().unwrap() - 1.0).abs() < 0.03,
            "{name}: {plain}"
        );
        assert_eq!(
            (json!(finish.medal.unwrap().name()), lap.misses),
            (figures["autopilot_medal"].clone(), 0),
            "{name}"
        );
        assert!(shipped.vehicle().name() == "runner" || lap.grounded_ticks == 0, "{name}");

        let simulator = Simulator::new(&shipped.project).unwrap();
        let author = simulator.verify(&shipped.ghost(Medal::Author)).unwrap().finish.time;
        assert_eq!(Some(author), shipped.course().medals().author, "{name}");
        let most = if shipped.is_original() { 0.88 } else { 0.8 };
        assert!(author.seconds() <= most * plain, "{name}: {author} against {plain}");
    }
}

#[test]
fn a_new_course_is_short_and_busy_and_its_author_takes_a_risk() {
    for shipped in courses().into_iter().filter(|it| !it.is_original()) {
        let (name, course) = (shipped.project.name(), shipped.course());
        let author = shipped.ghost(Medal::Author);
        let changes_vehicle = course.rules().mount.name() == "any";
        assert!(author.time().seconds() >= 25.0, "{name}");
        assert!(changes_vehicle || shipped.plain_time() <= 60.0, "{name}");
        let splits: Vec<f64> = author.splits().iter().map(|split| split.seconds()).collect();
        let longest = splits.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max);
        assert!(
            longest <= if changes_vehicle { 6.0 } else { 4.0 },
            "{name}: {longest} s with no gate"
        );

        let takes_alternative = |(gate, split): (&gatelap::Gate, &f64)| {
            let distance =
                |way: &gatelap::Gate| way.centre().distance(author.pose_at(*split).position);
            gate.ways().skip(1).any(|other| distance(other) < other.shape().width() / 2.0)
        };
        assert!(course.gates().iter().zip(&splits).any(takes_alternative), "{name}");
    }
}

#[test]
fn each_medal_has_a_ghost_that_just_earns_it() {
    for shipped in courses() {
        for (medal, time) in shipped.course().medals().on_offer() {
            let run = shipped.ghost(medal).judge(shipped.course()).unwrap();
            let spare = 1.0 - run.time.seconds() / time.seconds();
            assert_eq!(run.medal, Some(medal), "{}", shipped.project.name());
            assert!(spare < 0.02, "{}: {medal} by {spare}", shipped.project.name());
        }
    }
}

/// The plain autopilot, with buttons that go down for half of each period.
struct Masher {
    pilot: Autopilot,
    buttons: u8,
    period: u32,
    ticks: u32,
}

impl Pilot<Travel> for Masher {
    fn input(&mut self, vehicle: &Travel, mover: &Mover, progress: Progress) -> Controls {
        self.ticks += 1;
        let is_down = self.ticks % self.period <= (self.period - 1) / 2;
        let controls = self.pilot.input(vehicle, mover, progress);
        if is_down && progress.phase != Phase::Countdown {
            controls.with(self.buttons, true)
        } else {
            controls
        }
    }
}

#[test]
fn no_button_that_is_held_or_mashed_beats_the_plain_autopilot() {
    let held = 1;
    let mashed = [3, 4, 5, 6, 8, 10, 12, 15, 30].map(|per_second| TICK_RATE / per_second);
    let mut gains = Vec::new();
    for shipped in courses() {
        let plain = shipped.plain_time();
        for buttons in [Controls::JUMP, Controls::EASE, Controls::JUMP | Controls::EASE] {
            for period in mashed.into_iter().chain([held]) {
                let pilot = Autopilot::plain(shipped.course());
                let finish =
                    shipped.lap(Masher { pilot, buttons, period, ticks: 0 }).attempt.finish();
                let gain = finish.map_or(0.0, |finish| 1.0 - finish.time.seconds() / plain);
                if gain > 0.02 {
                    gains.push(format!(
                        "{}: {buttons} each {period}: {gain:.3}",
                        shipped.project.name()
                    ));
                }
            }
        }
    }
    assert_eq!(gains, [""; 0]);
}

#[test]
fn a_ghost_of_each_course_is_small_and_true_at_every_tick() {
    for shipped in courses() {
        let (course, world, vehicle) = (shipped.course(), shipped.world(), shipped.vehicle());
        let (start, mut poses) = (*shipped.log().state(), Vec::new());
        lap::watch(
            course,
            world,
            &vehicle,
            start,
            &mut Autopilot::plain(course),
            |mover, _, attempt| {
                poses.extend(
                    attempt.has_started().then(|| (attempt.elapsed().seconds(), mover.motion())),
                );
            },
        );
        let (_, ghost) =
            lap::record(course, world, shipped.log(), &mut Autopilot::plain(course), "");
        let bytes = ghost.unwrap().with_attachment(None).to_bytes();
        let ghost = Ghost::from_bytes(&bytes).unwrap();
        // The new courses turn far more often.
        let most = if shipped.is_original() { 100.0 } else { 150.0 } * ghost.time().seconds();
        assert!(bytes.len() as f64 <= most, "{}: {} bytes", shipped.project.name(), bytes.len());
        assert_eq!(poses.len(), ghost.steps());
        for (seconds, motion) in poses {
            let pose = ghost.pose_at(seconds);
            assert!(pose.position.distance(motion.position) <= 0.02);
            assert!(pose.rotation.angle_between(motion.rotation()).to_degrees() <= 2.0);
        }
    }
}
