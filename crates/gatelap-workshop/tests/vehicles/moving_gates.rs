//! Checks, pilots and proofs on a course whose gates move.

use gatelap::ghost::{Ghost, Labels, Recorder};
use gatelap::{Attempt, Course, Displacement, GameTime, Phase, course_file};
use gatelap_lab::check::{self, Rule};
use gatelap_lab::pilot::{Autopilot, Mark};
use gatelap_lab::player::{Device, ModelledPlayer, Skill};
use gatelap_lab::{Doubt, Vehicle, sweep};
use gatelap_sim::v1::MoverKind;
use glam::{DQuat, DVec2, DVec3, dvec3};

use crate::bench::{Bench, COUNTDOWN, FLYING_START, course_with, drive, faults, home_of, tower};
use crate::sled::Sled;

/// Three gates along +X, 60 m apart and 12 m up, with more keys for the middle one.
fn straight(rules: &str, keys: &str) -> Course {
    let text = format!(
        "id = 'straight'
        start.position = [-70, 12, 0]
        [rules]
        {rules}
        [[gates]]
        position = [-60, 12, 0]
        shape = 'line'
        [[gates]]
        position = [0, 12, 0]
        {keys}
        [[gates]]
        position = [60, 12, 0]
        shape = 'line'"
    );
    course_file::read(text.as_bytes()).unwrap().course
}

#[test]
fn poses_are_close_together_and_reach_both_ends() {
    for keys in ["'slide'\nreach = 7", "'swing'\ndegrees = 70", "'orbit'\nkeeps_facing = false"] {
        let course = straight("", &format!("phase = 0.13\nmotion = {keys}"));
        let poses = sweep::poses(&course.gates()[1]);
        let rim = |pose: &sweep::Pose| pose.gate.centre() - pose.gate.up() * 5.0;
        for (pose, next) in poses.iter().zip(poses.iter().cycle().skip(1)) {
            assert!(rim(pose).distance(rim(next)) <= sweep::SPACING, "{keys}");
        }
    }
    let course = straight("", "phase = 0.13\nmotion = 'slide'\nreach = 7");
    let sideways = sweep::poses(&course.gates()[1]).into_iter().map(|pose| pose.gate.centre().z);
    assert!((sideways.fold(0.0, f64::max) - 7.0).abs() < 1e-9);
}

#[test]
fn a_gate_is_checked_over_its_whole_motion() {
    let flyer = MoverKind::Flyer;
    let open = home_of(flyer, &[]);
    assert_eq!(faults(&straight("", "motion = 'slide'\nreach = [0, 5.9, 0]"), flyer, &open), []);
    let found = faults(&straight("", "motion = 'slide'\nreach = [0, 6.5, 0]"), flyer, &open);
    assert_eq!((found.len(), found[0].rule), (1, Rule::GateClearance));
    assert!((found[0].margin + 0.5).abs() < 0.01, "{}", found[0]);
    assert!(found[0].account.ends_with("with gate 1 where it is at 3.00 s"), "{}", found[0]);

    let alternative = "[[gates.alternatives]]\nposition = [0, 12, 40]\nmotion = 'orbit'";
    assert_eq!(faults(&straight("", alternative), flyer, &open), []);
    let low = straight("", &format!("{alternative}\npivot = [0, -4, 0]"));
    assert_eq!(faults(&low, flyer, &open)[0].rule, Rule::GateClearance);
}

#[test]
fn the_ways_to_and_from_a_moving_gate_are_checked() {
    let runner = MoverKind::Runner;
    let course = straight("", "shape = 'line'\nmotion = 'slide'\nreach = 16");
    for (x, gate) in [(-30.0, 1), (30.0, 2)] {
        let world = home_of(runner, &[tower(x, 5.0, 0.5)]);
        assert_eq!(faults(&straight("", "shape = 'line'"), runner, &world), []);
        let found = faults(&course, runner, &world);
        assert_eq!((found.len(), found[0].rule, found[0].gate), (1, Rule::Obstacle, gate));
    }
}

#[test]
fn a_gate_that_moves_into_the_turning_circle_is_a_fault() {
    let flyer = MoverKind::Flyer;
    let keys = "shape = 'sphere'\nradius = 1\nmotion = 'slide'\nreach = [-60, 0, 7]";
    let found = faults(&straight("", keys), flyer, &home_of(flyer, &[]));
    assert!(found.iter().any(|fault| fault.rule == Rule::Turn && fault.gate == 0), "{found:?}");
}

#[test]
fn a_gate_that_the_game_moves_is_named_as_unchecked() {
    assert_eq!(check::unchecked(&straight("", "motion = 'slide'")), []);
    let keys = "[[gates.alternatives]]\nposition = [0, 12, 40]\nmotion = 'free'";
    let unchecked = check::unchecked(&straight("", keys));
    let expected =
        "gate 1: the game moves its alternative 1, so it was checked only where it rests";
    assert_eq!((unchecked.len(), unchecked[0].to_string()), (1, expected.to_owned()));
}

/// Each moves by more than its own half width, so a pilot has to know where it will be.
fn motions_for(kind: MoverKind) -> Vec<&'static str> {
    let mut motions = vec![
        "shape = 'line'\nwidth = 5\nmotion = 'slide'\nreach = 8\nperiod = 12",
        "shape = 'line'\nwidth = 5\nmotion = 'orbit'\npivot = [0, 0, -5]\nperiod = 14",
    ];
    if kind == MoverKind::Flyer {
        motions.push("radius = 3\nmotion = 'swing'\npivot = [0, 15, 0]");
        motions.push("radius = 3\nmotion = 'orbit'\npivot = [0, 6, 0]");
    }
    motions
}

#[test]
fn the_autopilot_meets_a_moving_gate_at_the_first_try_in_every_phase() {
    for &kind in MoverKind::ALL {
        let world = home_of(kind, &[]);
        for keys in motions_for(kind) {
            for (eighth, rules) in (0..8).zip([FLYING_START, COUNTDOWN].into_iter().cycle()) {
                let phase = f64::from(eighth) / 8.0;
                let course = straight(rules, &format!("{keys}\nphase = {phase}"));
                let (lap, _) = drive(&course, kind, &world, &mut Autopilot::plain(&course));
                let outcome = (lap.attempt.phase(), lap.misses);
                assert_eq!(outcome, (Phase::Finished, 0), "{kind}, phase {phase}: {keys}");
                let pace = lap.attempt.clock().seconds() * kind.handling().cruise / course.length();
                assert!(pace < 1.3, "{kind}, phase {phase}, {pace:.2}: {keys}");
            }
        }
    }
}

#[test]
fn a_moving_gate_is_met_at_the_end_of_a_winding_route() {
    let road = [(-60.0, 0.0), (-45.0, 0.0), (-35.0, 40.0), (-25.0, 0.0), (0.0, 0.0), (60.0, 0.0)];
    let road: Vec<DVec3> = road.map(|(x, z)| dvec3(x, 12.0, z)).into();
    let kind = MoverKind::Runner;
    for quarter in 0..4 {
        let keys = format!("{}\nphase = {}", motions_for(kind)[0], f64::from(quarter) / 4.0);
        let course = straight("", &keys).to_builder().road(road.clone()).build().unwrap();
        let (lap, path) = drive(&course, kind, &home_of(kind, &[]), &mut Autopilot::plain(&course));
        assert_eq!((lap.attempt.phase(), lap.misses), (Phase::Finished, 0), "{quarter}");
        assert!(path.iter().any(|place| place.z > 37.0), "{quarter}");
    }
}

#[test]
fn a_gate_that_comes_along_the_route_never_turns_the_pilot_round() {
    let road: Vec<DVec3> =
        (-6..=6).map(|x| dvec3(10.0 * f64::from(x), 12.0, f64::from(x % 2))).collect();
    let kind = MoverKind::Flyer;
    for sixteenth in 0..16 {
        let phase = f64::from(sixteenth) / 16.0;
        let keys = format!(
            "motion = 'orbit'\npivot = [-12, 0, 0]\naxis = [0, 1, 0]\nperiod = 12\nphase = {phase}"
        );
        let course = straight("", &keys).to_builder().road(road.clone()).build().unwrap();
        let (lap, path) = drive(&course, kind, &home_of(kind, &[]), &mut Autopilot::plain(&course));
        assert_eq!((lap.attempt.phase(), lap.misses), (Phase::Finished, 0), "{phase}");
        assert!(path.is_sorted_by_key(|place| place.x), "{phase}");
    }
}

#[test]
fn most_skilled_players_meet_a_moving_gate_at_the_first_try() {
    for &kind in MoverKind::ALL {
        let world = home_of(kind, &[]);
        let mut clean = 0;
        for seed in 0..20 {
            let keys = format!("{}\nphase = {}", motions_for(kind)[0], seed as f64 / 20.0);
            let course = straight("", &keys);
            let mut player =
                ModelledPlayer::new(&course, &[], Skill::Skilled, Device::Gamepad, seed);
            let (lap, _) = drive(&course, kind, &world, &mut player);
            let seconds = lap.attempt.clock().seconds();
            let is_direct = seconds < 1.4 * course.length() / kind.handling().cruise;
            clean += usize::from(lap.attempt.finish().is_some() && lap.misses == 0 && is_direct);
        }
        assert!(clean >= 16, "{kind}: {clean} of 20");
    }
}

#[test]
fn a_pilot_goes_on_without_a_gate_that_costs_only_a_penalty() {
    let kind = MoverKind::Flyer;
    let course = straight("miss_penalty = 2", "");
    let wide = [Mark::default(), Mark::new(DVec2::new(1.5, 0.0), 0.0)];
    let (lap, path) =
        drive(&course, kind, &home_of(kind, &[]), &mut Autopilot::on_line(&course, &wide));
    assert_eq!(lap.attempt.finish().unwrap().penalty.seconds(), 2.0);
    assert!(path.is_sorted_by_key(|place| place.x), "it never turns back");
}

fn sled_on(course: Course) -> Bench<Sled> {
    Bench { course, ..Bench::new(Sled, FLYING_START) }
}

#[test]
fn inputs_prove_a_run_through_a_gate_with_a_stated_motion() {
    for rules in [FLYING_START, COUNTDOWN, "countdown = 1.001"] {
        for motion in ["slide", "swing", "orbit"] {
            let bench = sled_on(course_with(rules, &format!("motion = '{motion}'\nperiod = 20")));
            let ghost = Ghost::from_bytes(&bench.honest_run().to_bytes()).unwrap();
            assert_eq!(bench.doubt(&ghost), None, "{motion}, {rules}");
        }
    }
}

/// Goes straight along +X at 6 m/s, calling `meddle` before each step.
fn glide(course: &Course, mut meddle: impl FnMut(u32, &mut Attempt, &mut DVec3)) -> Ghost {
    let mut attempt = Attempt::new(course.clone());
    let mut recorder = Recorder::default();
    let mut position = dvec3(-1.05, 3.0, 0.0);
    attempt.arm(position);
    for tick in 0..600 {
        meddle(tick, &mut attempt, &mut position);
        position.x += 0.1;
        attempt.step(GameTime::tick(60), position);
        recorder.record(&attempt, DQuat::IDENTITY, &[]);
    }
    recorder.ghost(&attempt, Labels::default()).unwrap()
}

#[test]
fn inputs_cannot_prove_a_run_with_a_respawn_that_counts() {
    let respawn_once = |tick, attempt: &mut Attempt, position: &mut DVec3| {
        if tick == 50 && attempt.respawn() {
            position.x = 0.0;
        }
    };
    let counted = sled_on(course_with("respawn = 'moving'", ""));
    let ghost = glide(&counted.course, respawn_once);
    assert!(ghost.judge(&counted.course).unwrap().counts);
    assert_eq!(counted.doubt(&ghost), Some(Doubt::Respawned));
    assert_eq!(counted.doubt(&counted.honest_run()), None);

    let practice = sled_on(course_with("", ""));
    assert_eq!(practice.doubt(&glide(&practice.course, respawn_once)), Some(Doubt::NoInputs));
}

#[test]
fn inputs_cannot_prove_a_run_through_a_gate_that_the_game_moves() {
    let bench = sled_on(course_with("", "motion = 'free'"));
    let ghost = glide(&bench.course, |_, attempt, _| {
        attempt.move_gate(1, 0, Displacement { shift: DVec3::X, turn: DQuat::IDENTITY });
    });
    assert_eq!(bench.doubt(&ghost), Some(Doubt::FreeGate(1)));
    // A file could as well claim that the gate stayed at rest.
    assert_eq!(bench.doubt(&bench.honest_run()), Some(Doubt::FreeGate(1)));
}
