//! The first state of a run: every honest one is proved, and none that is out of reach.

use gatelap::ghost::{Ghost, Labels, Recorder};
use gatelap::{Attempt, GameTime};
use gatelap_lab::pilot::{Autopilot, Pilot, Progress};
use gatelap_lab::{AllowedItems, Doubt, Log, Placement, Vehicle, proof};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::ground::*;

const REFUSED: Option<Doubt> = Some(Doubt::ImpossibleStart);
const NO_ITEMS: AllowedItems = AllowedItems::Only(Vec::new());

/// A straight course along x, whose start is at the origin.
struct Trial {
    kind: MoverKind,
    course: Course,
    world: World,
    allowed: AllowedItems,
}

impl Trial {
    fn new(kind: MoverKind, countdown: Option<f64>) -> Self {
        let mut rules = Rules::default();
        rules.countdown = countdown.map(RaceTime::from_seconds);
        let gate = |x| GatePlan::new(dvec3(x, 9.0, 0.0), Shape::Line { width: 60.0 });
        let start = StartLine { position: dvec3(0.0, 9.0, 0.0), facing: DVec3::X };
        let course =
            Course::builder("dash").gates([10.0, 20.0].map(gate)).rules(rules).start(start);
        Self {
            kind,
            course: course.build().unwrap(),
            world: home_of(kind),
            allowed: AllowedItems::All,
        }
    }

    fn on_the_grid(&self) -> Mover {
        self.kind.place(&Placement::on_the_line(&self.course, &self.kind.handling()), &self.world)
    }

    /// At rest `metres` past the grid, with those fields then set to anything.
    fn forged(&self, metres: f64, fields: Value) -> Mover {
        let at_rest = Mover::at(self.kind, &self.world, dvec3(metres, 9.0, 0.0), DVec3::X);
        let mut state = json!(at_rest);
        for (name, value) in fields.as_object().unwrap() {
            state[name] = value.clone();
        }
        serde_json::from_value(state).unwrap()
    }

    /// Races an armed attempt. `creep` has the controls during the countdown, and the autopilot after.
    fn race(
        &self,
        mut attempt: Attempt,
        mut mover: Mover,
        mut creep: impl FnMut() -> Controls,
    ) -> Option<Ghost> {
        let mut pilot = Autopilot::plain(&self.course);
        let mut recorder = Recorder::default();
        let mut log = Log::new(&self.kind, mover);
        while let Some(due) = attempt.due_gate() {
            let controls = match attempt.phase() {
                Phase::Countdown => creep(),
                phase => pilot.input(&self.kind, &mover, Progress::new(phase, due)),
            };
            mover.step(controls, &self.world);
            log.push(controls, &mover);
            attempt.step(GameTime::tick(60), mover.racer(None));
            recorder.record(&attempt, mover.rotation(), &[]);
        }
        let ghost = recorder.ghost(&attempt, Labels::default())?;
        Some(ghost.with_attachment(log.attachment(ghost.steps(), &self.world)))
    }

    fn doubt(&self, ghost: &Ghost) -> Option<Doubt> {
        proof::verify(ghost, &self.course, &self.world, &self.kind, &self.allowed).err()
    }

    /// The doubt about a run that is simulated in full from `first`, in the tick that starts the clock.
    fn doubt_from(&self, first: Mover) -> Option<Doubt> {
        let mut attempt = Attempt::new(self.course.clone());
        attempt.arm_late(first.racer(None), GameTime::tick(60));
        let ghost = self.race(attempt, first, || Controls::new(DVec2::Y, DVec3::X)).unwrap();
        self.doubt(&ghost)
    }

    /// The same, for a run that begins `metres` past the grid at that speed.
    fn doubt_at(&self, metres: f64, speed: f64) -> Option<Doubt> {
        self.doubt_from(self.forged(metres, json!({ "velocity": [speed, 0.0, 0.0] })))
    }
}

/// Mostly flat out and straight on, since that comes nearest to each bound.
fn mash(random: &mut Pcg32) -> Controls {
    let mut axis = |usual: f64| {
        if random.random_bool(0.7) { usual } else { random.random_range(-1.5..1.5) }
    };
    let stick = dvec2(axis(0.0), axis(1.0));
    let aim = dvec3(axis(1.0), axis(-0.3), axis(0.0)).normalize();
    let buttons = if random.random_bool(0.5) { 0 } else { random.random() };
    Controls::new(stick, aim).with(buttons, true)
}

#[test]
fn whatever_a_player_does_in_the_countdown_the_run_is_proved() {
    let mut random = Pcg32::seed_from_u64(1);
    for &kind in MoverKind::ALL {
        for countdown in [0.001, 0.05, 0.3, 0.71, 1.0, 2.0, 3.0] {
            let trial = Trial::new(kind, Some(countdown));
            let mut finishers = 0;
            for _ in 0..150 {
                let mut mover = trial.on_the_grid();
                if random.random() {
                    mover.give_flask();
                }
                let mut attempt = Attempt::new(trial.course.clone());
                attempt.arm(mover.racer(None));
                // A game declares a teleport when it restarts the racer.
                if random.random() {
                    attempt.notify_teleport();
                }
                let mut idle_ticks = random.random_range(0..=(countdown * 60.0) as u32);
                let mut held = mash(&mut random);
                let creep = || {
                    if random.random_bool(0.03) {
                        held = mash(&mut random);
                    }
                    idle_ticks = idle_ticks.saturating_sub(1);
                    if idle_ticks > 0 { Controls::default() } else { held }
                };
                if let Some(ghost) = trial.race(attempt, mover, creep) {
                    assert_eq!(trial.doubt(&ghost), None, "{kind} after {countdown} s");
                    finishers += 1;
                }
            }
            assert!(finishers >= 10, "{kind} after {countdown} s: {finishers} were no false start");
        }
    }
}

#[test]
fn every_state_of_free_play_is_reachable() {
    let mut random = Pcg32::seed_from_u64(2);
    for &kind in MoverKind::ALL {
        let world = home_of(kind);
        for _ in 0..12 {
            let mut mover = Mover::at(kind, &world, dvec3(-190.0, 60.0, 0.0), DVec3::X);
            mover.give_flask();
            for _ in 0..12 {
                let controls = mash(&mut random);
                for tick in 0..random.random_range(1..600) {
                    mover.step(controls, &world);
                    let is_sampled = kind != MoverKind::Rower || tick % 13 == 0;
                    assert!(
                        !is_sampled || kind.is_reachable(&mover, &world, &AllowedItems::All),
                        "{mover:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_run_cannot_be_past_the_false_start_distance_at_go() {
    let trial = Trial::new(MoverKind::Runner, Some(3.0));
    assert_eq!(trial.doubt_at(3.85, 6.4), None);
    assert_eq!(trial.doubt_at(3.98, 6.4), REFUSED, "it is within 4 m only until its last tick");
    assert_eq!(trial.doubt_at(7.9, 0.0), REFUSED);
}

#[test]
fn a_run_cannot_be_further_or_faster_than_its_countdown_allows() {
    let boat = Trial::new(MoverKind::Rower, Some(3.0));
    let at_the_end_of_a_pull = |speed| json!({ "velocity": [speed, 0.0, 0.0], "cycle": 0.45 });
    assert_eq!(boat.doubt_from(boat.forged(0.0, at_the_end_of_a_pull(3.85))), None);
    assert_eq!(boat.doubt_from(boat.forged(0.0, at_the_end_of_a_pull(3.95))), REFUSED);
    assert_eq!(boat.doubt_at(0.0, 5.4), REFUSED);

    let boat = Trial::new(MoverKind::Rower, Some(1.0));
    assert_eq!([boat.doubt_at(1.0, 0.0), boat.doubt_at(2.0, 0.0)], [None, REFUSED]);
    let runner = Trial::new(MoverKind::Runner, Some(0.2));
    assert_eq!([runner.doubt_at(0.0, 2.9), runner.doubt_at(0.0, 3.1)], [None, REFUSED]);
    let flyer = Trial::new(MoverKind::Flyer, Some(0.2));
    assert_eq!([flyer.doubt_at(0.0, 8.0), flyer.doubt_at(0.0, 10.0)], [None, REFUSED]);
}

#[test]
fn a_flying_start_is_no_faster_than_the_mover_can_go() {
    let is_reachable = |kind: MoverKind, fields: Value| {
        let trial = Trial::new(kind, None);
        kind.is_reachable(&trial.forged(0.0, fields), &trial.world, &AllowedItems::All)
    };
    assert!(is_reachable(MoverKind::Flyer, json!({ "velocity": [16.07, 0.0, 0.0] })));
    assert!(!is_reachable(MoverKind::Flyer, json!({ "velocity": [16.1, 0.0, 0.0] })));
    // A boat is fastest as the blades leave the water, and slowest as they go in.
    assert!(is_reachable(MoverKind::Rower, json!({ "velocity": [4.9, 0.0, 0.0], "cycle": 0.45 })));
    assert!(!is_reachable(MoverKind::Rower, json!({ "velocity": [5.0, 0.0, 0.0], "cycle": 0.45 })));
    assert!(!is_reachable(MoverKind::Rower, json!({ "velocity": [4.2, 0.0, 0.0], "cycle": 0.05 })));
    assert!(!is_reachable(MoverKind::Runner, json!({ "velocity": [0.0, 6.1, 0.0] })));
}

#[test]
fn a_run_cannot_begin_standing_on_the_air() {
    let trial = Trial::new(MoverKind::Runner, Some(3.0));
    let in_the_air =
        |grounded| json!({ "position": [0.0, 2.0, 0.0], "height": 1.0, "grounded": grounded });
    assert_eq!(trial.doubt_from(trial.forged(0.0, in_the_air(false))), None);
    assert_eq!(trial.doubt_from(trial.forged(0.0, in_the_air(true))), REFUSED);
}

#[test]
fn a_course_without_infusions_refuses_a_flask_a_boost_and_the_speed_of_one() {
    let forbidden = Some(Doubt::ForbiddenItem("infusion".into()));
    let cases = [
        (json!({ "has_flask": true }), forbidden.clone()),
        (json!({ "boost": 700 }), forbidden),
        (json!({ "velocity": [7.9, 0.0, 0.0] }), REFUSED),
        (json!({ "velocity": [6.4, 0.0, 0.0] }), None),
    ];
    let usual = Trial::new(MoverKind::Runner, Some(3.0));
    let sober = Trial { allowed: NO_ITEMS, ..Trial::new(MoverKind::Runner, Some(3.0)) };
    for (fields, doubt) in cases {
        let first = usual.forged(0.0, fields);
        assert_eq!(usual.doubt_from(first), None, "{first:?}");
        assert_eq!(sober.doubt_from(first), doubt, "{first:?}");
    }
    let both = json!({ "has_flask": true, "velocity": [7.9, 0.0, 0.0] });
    assert_eq!(usual.doubt_from(usual.forged(0.0, both)), REFUSED, "it has not drunk yet");
}
