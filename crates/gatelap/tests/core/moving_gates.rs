//! Gates that slide, swing and orbit, and gates that the game moves.

use std::f64::consts::TAU;

use gatelap::ghost::Ghost;
use gatelap::{Beat, Displacement, Hinge, Motion};
use proptest::prelude::*;

use crate::track::*;

const RATES: [u32; 3] = [30, 60, 240];

fn beat(period: f64, phase: f64) -> Beat {
    Beat { period, phase }
}

fn hinge(pivot: DVec3, axis: DVec3) -> Hinge {
    Hinge { pivot, axis, keeps_facing: false }
}

fn through(gate: GatePlan) -> CourseBuilder {
    rings(&[0.0]).gates([gate, ring(100.0)])
}

/// Drives along X from just before the start. `mover` says where a free gate is at a race time.
fn drive(course: CourseBuilder, speed: f64, rate: u32, mover: impl Fn(f64) -> Displacement) -> Run {
    const LEAD_IN: f64 = 0.11;
    let mut run = Run::new(course, x(-LEAD_IN * speed));
    let mut tick = 0;
    while run.attempt.position().x < 101.0 && run.phase().is_live() {
        tick += 1;
        let seconds = f64::from(tick) / f64::from(rate) - LEAD_IN;
        run.attempt.move_gate(1, 0, mover(seconds));
        run.step(1.0 / f64::from(rate), x(seconds * speed));
    }
    run
}

fn at_rest(_seconds: f64) -> Displacement {
    Displacement::NONE
}

/// The first time at which `past` turns positive, found by halving.
fn first_root(past: impl Fn(f64) -> f64) -> f64 {
    let mut late =
        (1..).map(|step| f64::from(step) * 1e-3).find(|&time| past(time) >= 0.0).unwrap();
    let mut early = late - 1e-3;
    for _ in 0..30 {
        let middle = (early + late) / 2.0;
        if past(middle) < 0.0 { early = middle } else { late = middle }
    }
    late
}

#[track_caller]
fn assert_timed(run: &Run, seconds: f64) {
    let split = run.attempt.splits()[1].seconds();
    assert!((split - seconds).abs() <= 0.001, "{split} for {seconds}");
    let ghost = Ghost::from_bytes(&run.ghost().to_bytes()).unwrap();
    assert_eq!(ghost.judge(run.attempt.course()), Ok(run.attempt.finish().unwrap()));
}

#[test]
fn a_gate_that_slides_along_the_road_is_timed_to_the_millisecond() {
    for (speed, phase) in [(20.0, 0.1), (7.0, 0.4), (90.0, 0.8)] {
        let gate = ring(50.0).moving(Motion::Slide { reach: x(4.0), beat: beat(0.9, phase) });
        let seconds = first_root(|t| speed * t - 50.0 - 4.0 * ((t / 0.9 + phase) * TAU).sin());
        for rate in RATES {
            assert_timed(&drive(through(gate.clone()), speed, rate, at_rest), seconds);
        }
    }
}

#[test]
fn a_gate_that_swings_like_a_door_is_timed_to_the_millisecond() {
    let hinge = hinge(at(0.0, 0.0, 3.0), DVec3::Y);
    let gate = ring(50.0).moving(Motion::Swing { hinge, degrees: 40.0, beat: beat(1.3, 0.0) });
    // Turned by an angle about Y, the door meets the X axis at 50 - 3 tan(angle).
    let angle = |t: f64| 40f64.to_radians() * (t / 1.3 * TAU).sin();
    let seconds = first_root(|t| 11.0 * t - 50.0 + 3.0 * angle(t).tan());
    for rate in RATES {
        assert_timed(&drive(through(gate.clone()), 11.0, rate, at_rest), seconds);
    }
}

#[test]
fn a_sphere_in_orbit_is_timed_to_the_millisecond() {
    let hinge = hinge(at(-3.0, 0.0, 0.0), DVec3::Y);
    let gate = sphere(x(50.0), 3.5).moving(Motion::Orbit { hinge, beat: beat(0.7, 0.0) });
    let centre = |t: f64| at(47.0 + 3.0 * (t / 0.7 * TAU).cos(), 0.0, -3.0 * (t / 0.7 * TAU).sin());
    let seconds = first_root(|t| 3.5 - centre(t).distance(x(12.0 * t)));
    for rate in RATES {
        assert_timed(&drive(through(gate.clone()), 12.0, rate, at_rest), seconds);
    }
}

#[test]
fn a_windmill_sail_counts_only_when_it_is_there() {
    let hinge = hinge(at(0.0, 20.0, 0.0), DVec3::X);
    let sail = |phase| ring(50.0).moving(Motion::Orbit { hinge, beat: beat(5.0, phase) });
    assert_timed(&drive(through(sail(0.0)), 10.0, 60, at_rest), 5.0);
    let late = drive(through(sail(0.5)), 10.0, 60, at_rest);
    assert_eq!((late.passed(), late.missed()), (vec![0], vec![1]));
}

#[test]
fn a_gate_that_comes_from_far_off_the_road_is_passed() {
    let far_off = GatePlan::ring(at(80.0, 0.0, 60.0), 5.0).facing(DVec3::X);
    let gate =
        far_off.moving(Motion::Slide { reach: at(-30.0, 0.0, -60.0), beat: beat(20.0, 0.0) });
    assert_timed(&drive(through(gate), 10.0, 60, at_rest), 5.0);
}

#[test]
fn a_ghost_does_not_meet_a_free_gate_at_the_place_that_it_has_left() {
    let course = rings(&[0.0]).gates([ring(0.1).moving(Motion::Free), ring(100.0)]);
    let away = |_| Displacement { shift: x(50.0), turn: DQuat::IDENTITY };
    assert_timed(&drive(course, 100.0, 60, away), 0.501);
}

#[test]
fn a_gate_that_sweeps_over_a_racer_and_back_in_one_step_is_passed() {
    let gate = ring(50.0).moving(Motion::Slide { reach: x(-4.0), beat: beat(1.0, 0.0) });
    let mut run = Run::new(through(gate), x(0.0));
    for along in [12.0, 24.0, 36.0, 48.0] {
        run.step(0.25, x(along));
    }
    // The gate is half-way out a twelfth of a period after it sets off.
    assert_eq!(run.step(0.5, x(48.0)).splits(), [0, 1083]);
}

#[test]
fn a_gate_that_the_game_moves_is_timed_to_the_millisecond() {
    let wave = |t: f64| (t * 2.0).sin();
    let mover =
        |t| Displacement { shift: x(8.0 * wave(t)), turn: DQuat::from_rotation_y(0.5 * wave(t)) };
    let seconds = first_root(|t| 25.0 * t - 50.0 - 8.0 * wave(t));
    for rate in RATES {
        assert_timed(&drive(through(ring(50.0).moving(Motion::Free)), 25.0, rate, mover), seconds);
    }
}

#[test]
fn a_free_gate_passes_a_racer_who_stands_still_unless_it_jumps_or_the_clock_is_held() {
    let passes = |shift: f64, is_paused: bool| {
        let mut run = Run::new(through(ring(50.0).moving(Motion::Free)), x(0.0));
        run.tour(&[x(45.0)]);
        if is_paused {
            run.attempt.pause();
        }
        assert!(run.attempt.move_gate(
            1,
            0,
            Displacement { shift: x(shift), turn: DQuat::IDENTITY }
        ));
        run.attempt.resume(x(45.0));
        run.step(1.0, x(45.0)).step(1.0, x(45.0)).splits()
    };
    assert_eq!(passes(-10.0, false), [0, 5000]);
    assert_eq!(passes(-13.0, false), [0]);
    assert_eq!(passes(-10.0, true), [0]);
}

#[test]
fn only_a_free_gate_can_be_moved_and_only_to_a_real_place() {
    let mut attempt = Attempt::new(through(ring(50.0).moving(Motion::Free)).build().unwrap());
    let up = Displacement { shift: DVec3::Y, turn: DQuat::IDENTITY };
    assert!(attempt.move_gate(1, 0, up));
    assert!(
        !attempt.move_gate(0, 0, up)
            && !attempt.move_gate(1, 1, up)
            && !attempt.move_gate(9, 0, up)
    );
    assert!(!attempt.move_gate(1, 0, Displacement { shift: DVec3::NAN, ..up }));
    attempt.arm(x(-1.0));
    assert_eq!(attempt.gate_now(1, 0).unwrap().centre(), at(50.0, 1.0, 0.0));
}

#[test]
fn gates_move_through_the_countdown_and_wait_for_a_flying_start() {
    let gate = ring(50.0).moving(Motion::Slide { reach: DVec3::Y, beat: beat(4.0, 0.0) });
    let height = |course: CourseBuilder| {
        Run::new(course, x(-1.0)).step(2.0, x(-1.0)).attempt.gate_now(1, 0).unwrap().centre().y
    };
    assert_eq!(height(through(gate.clone())), 0.0);
    assert_eq!(height(through(gate).rules(rules(|it| it.countdown = Some(ms(3000))))), -1.0);
}

#[test]
fn two_sails_of_one_mill_are_two_gates() {
    let hinge = hinge(at(0.0, 20.0, 0.0), DVec3::X);
    let sail = |phase| ring(50.0).moving(Motion::Orbit { hinge, beat: beat(5.0, phase) });
    let course = rings(&[0.0]).gates([sail(0.0), sail(0.5)]).build().unwrap();
    assert!(!course.gates()[1].coincides_with(&course.gates()[2]));
}

#[test]
fn every_part_of_a_motion_is_in_the_fingerprint() {
    let upright = hinge(DVec3::Y, DVec3::X);
    let swing = |hinge, degrees, beat| ring(50.0).moving(Motion::Swing { hinge, degrees, beat });
    let gates = [
        ring(50.0),
        ring(50.0).moving(Motion::Free),
        ring(50.0).moving(Motion::Slide { reach: DVec3::Y, beat: beat(2.0, 0.0) }),
        ring(50.0).moving(Motion::Slide { reach: DVec3::Z, beat: beat(2.0, 0.0) }),
        ring(50.0).moving(Motion::Orbit { hinge: upright, beat: beat(2.0, 0.0) }),
        swing(upright, 30.0, beat(2.0, 0.0)),
        swing(upright, 31.0, beat(2.0, 0.0)),
        swing(upright, 30.0, beat(3.0, 0.0)),
        swing(upright, 30.0, beat(2.0, 0.5)),
        swing(hinge(DVec3::Z, DVec3::X), 30.0, beat(2.0, 0.0)),
        swing(hinge(DVec3::Y, DVec3::Z), 30.0, beat(2.0, 0.0)),
        swing(Hinge { keeps_facing: true, ..upright }, 30.0, beat(2.0, 0.0)),
    ];
    let count = gates.len();
    let fingerprints = gates.map(|gate| through(gate).build().unwrap().fingerprint());
    assert_eq!(std::collections::BTreeSet::from(fingerprints).len(), count);
}

#[test]
fn a_motion_that_makes_no_sense_is_refused_by_name() {
    let key = |motion| through(ring(50.0).moving(motion)).build().unwrap_err().key;
    let good = beat(2.0, 0.0);
    assert_eq!(key(Motion::Slide { reach: DVec3::NAN, beat: good }), "motion.reach");
    assert_eq!(key(Motion::Slide { reach: DVec3::Y, beat: beat(0.0, 0.0) }), "motion.period");
    assert_eq!(key(Motion::Slide { reach: DVec3::Y, beat: beat(2.0, 90.0) }), "motion.phase");
    assert_eq!(
        key(Motion::Orbit { hinge: hinge(DVec3::Y, DVec3::ZERO), beat: good }),
        "motion.axis"
    );

    let first = ring(0.0).moving(Motion::Slide { reach: DVec3::Y, beat: good });
    let error = Course::builder("test").gates([first, ring(9.0)]).build().unwrap_err();
    assert!(error.to_string().starts_with("gate 0: the gate that starts the clock cannot move"));
}

fn any_vector(size: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-size..size).prop_map(DVec3::from)
}

fn any_motion() -> impl Strategy<Value = Motion> {
    let parts = (0..3, any_vector(6.0), any_vector(1.0), any::<bool>(), 0.5..6.0, 0.0..1.0);
    parts.prop_map(|(kind, pivot, axis, keeps_facing, period, phase)| {
        let hinge = Hinge { pivot, axis: axis + x(0.01), keeps_facing };
        let beat = beat(period, phase);
        match kind {
            0 => Motion::Slide { reach: pivot, beat },
            1 => Motion::Swing { hinge, degrees: 70.0, beat },
            _ => Motion::Orbit { hinge, beat },
        }
    })
}

proptest! {
    #![proptest_config(crate::properties::seeded(60))]

    /// The reference moves the gate itself, in steps of a quarter of a millisecond.
    #[test]
    fn any_motion_is_timed_as_a_much_finer_step_would(motion in any_motion(), shape in 0..4usize, speed in 20.0..90.0) {
        let shape = [
            Shape::Ring { radius: 6.0 },
            Shape::Sphere { radius: 4.0 },
            Shape::Line { width: 9.0 },
            Shape::Rectangle { width: 14.0, height: 7.0 },
        ][shape];
        let course = through(GatePlan::new(x(50.0), shape).facing(DVec3::X).moving(motion));
        let gate = course.clone().build().unwrap().gates()[1].clone();
        let seen = |t: f64| {
            let now = gate.at_time(t);
            gate.centre() + gate.rotation() * (now.rotation().inverse() * (x(speed * t) - now.centre()))
        };
        let mut fine = (0..(100.0 / speed * 4000.0) as u32).map(|step| f64::from(step) / 4000.0);
        let expected = fine.find(|&t| gate.pass(seen(t), seen(t + 0.00025)).is_some());
        for rate in RATES {
            let run = drive(course.clone(), speed, rate, at_rest);
            match expected {
                Some(seconds) => assert_timed(&run, seconds),
                None => prop_assert_eq!(run.passed(), [0]),
            }
        }
    }
}
