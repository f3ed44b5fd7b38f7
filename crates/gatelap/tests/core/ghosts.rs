//! Recording and playing ghosts.

use gatelap::ghost::{Attachment, Ghost, Labels, MAX_CHANNELS, Objection, Recorder};
use gatelap::records::Records;
use gatelap::timekeeper::{Sighting, Timekeeper};

use crate::track::*;

/// Weaves, climbs and rolls right over, with a stride that swings between -1 and 1.
fn weave(seconds: f64) -> (DVec3, DQuat, f64) {
    let position = at(12.0 * seconds - 0.1, 2.0 * (0.7 * seconds).sin(), 3.0 * seconds.sin());
    let rotation = DQuat::from_rotation_y(seconds.cos()) * DQuat::from_rotation_x(0.9 * seconds);
    (position, rotation, (3.0 * seconds).sin())
}

#[test]
fn every_tick_is_kept_within_two_centimetres_and_two_degrees_in_few_bytes() {
    let mut attempt = Attempt::new(rings(&[0.0, 200.0, 480.0]).build().unwrap());
    let mut recorder = Recorder::default();
    attempt.arm(weave(0.0).0);
    for tick in 1..=2401 {
        let (position, rotation, stride) = weave(f64::from(tick) / 60.0);
        attempt.step(GameTime::tick(60), position);
        // Engines hand out either sign of the same rotation.
        recorder.record(&attempt, if tick % 2 == 0 { rotation } else { -rotation }, &[stride]);
    }
    let ghost = recorder.ghost(&attempt, Labels::default()).unwrap();
    assert_follows_the_weave(&ghost);
    assert!(ghost.to_bytes().len() < 40 * 45, "{} bytes", ghost.to_bytes().len());
}

#[test]
fn a_winding_ghost_of_format_1_plays_as_it_was_run() {
    assert_follows_the_weave(
        &Ghost::from_bytes(include_bytes!("../fixtures/weave-v1.ghost")).unwrap(),
    );
}

fn assert_follows_the_weave(ghost: &Ghost) {
    assert_eq!((ghost.steps(), ghost.teleports()), (2401, 0));
    for tick in 1..=ghost.steps() {
        let (position, rotation, stride) = weave(tick as f64 / 60.0);
        let seconds = ghost.clock_after(tick).seconds();
        let pose = ghost.pose_at(seconds);
        assert!(pose.position.distance(position) < 0.02);
        assert!(pose.rotation.angle_between(rotation).to_degrees() < 2.0);
        assert!((ghost.channels_at(seconds).next().unwrap() - stride).abs() <= 0.0201);
    }
}

#[test]
fn a_ghost_stands_still_outside_its_run_and_carries_its_labels() {
    let run = sprint(10.0);
    let ghost = run.ghost();
    assert_eq!(ghost.pose_at(-9.0), ghost.pose_at(-1.0));
    assert!(
        ghost.pose_at(-9.0).position.x > -0.2
            && (ghost.pose_at(99.0).position.x - 100.1).abs() < 0.12
    );
    assert_eq!((ghost.name(), ghost.category(), ghost.course_id()), ("Lía", "kart", "test"));
    assert_eq!((ghost.time(), ghost.splits()), (ms(10_000), run.attempt.splits()));
    assert_eq!(ghost.channels_at(1.0).count(), 0);
}

#[test]
fn a_ghost_is_never_drawn_on_the_way_through_a_teleport() {
    let mut run = Run::new(rings(&[0.0, 100.0]), x(0.0));
    let ghost =
        run.step(1.0, x(10.0)).step(1.0, x(80.0)).step(1.0, x(90.0)).step(1.0, x(101.0)).ghost();
    let along = [0.5, 1.5, 1.99, 2.0, 2.5].map(|seconds| ghost.pose_at(seconds).position.x.round());
    assert_eq!((along, ghost.teleports()), ([5.0, 10.0, 10.0, 80.0, 85.0], 1));
}

#[test]
fn a_pause_is_left_out_of_the_ghost_even_if_the_racer_was_moved() {
    let mut run = Run::new(rings(&[0.0, 20.0]), x(0.0));
    run.step(1.0, x(10.0)).attempt.pause();
    run.step(9.0, x(15.0)).attempt.resume(x(18.0));
    let ghost = run.step(1.0, x(22.0)).ghost();
    assert_eq!([0.99, 1.25].map(|seconds| ghost.pose_at(seconds).position.x.round()), [10.0, 19.0]);
    assert_eq!(ghost.judge(run.attempt.course()).unwrap().time, ms(1500));
}

#[test]
fn a_standing_start_with_a_ceiling_is_judged_again() {
    let rules = rules(|it| {
        (it.countdown, it.max_height, it.mount) =
            (Some(ms(3000)), Some(2.0), MountRule::named("kart"));
    });
    let kart = |along, height| Racer::from(x(along)).riding(Some("kart")).at_height(height);
    let mut run =
        Run::new(Course::builder("test").gate(sphere(x(10.0), 3.0)).rules(rules), kart(0.0, 0.0));
    run.step(2.7, kart(3.9, 0.0)).step(0.5, kart(-3.9, 0.0)).step(1.0, kart(8.0, 3.5));
    run.attempt.mark_time_scaled();
    let finish = run.step(1.0, kart(9.0, 0.5)).attempt.finish().unwrap();
    assert_eq!((finish.time, run.ghost().marks()), (ms(1700), finish.marks));
    assert_eq!(run.ghost().judge(run.attempt.course()), Ok(finish));
}

#[test]
fn odd_rotations_and_channels_do_no_harm() {
    let (mut attempt, mut recorder) =
        (Attempt::new(rings(&[0.0, 5.0]).build().unwrap()), Recorder::default());
    attempt.arm(x(0.0));
    attempt.step(GameTime::tick(1), x(3.0));
    recorder.record(&attempt, DQuat::from_rotation_y(1.0) * 3.0, &[f64::NAN; MAX_CHANNELS + 5]);
    attempt.step(GameTime::tick(1), x(6.0));
    recorder.record(&attempt, DQuat::NAN, &[1.0]);
    let ghost = recorder.ghost(&attempt, Labels::default()).unwrap();
    assert!(ghost.pose_at(2.0).rotation.angle_between(DQuat::from_rotation_y(1.0)) < 0.04);
    let channels: Vec<f64> = ghost.channels_at(2.0).collect();
    assert_eq!((channels.len(), channels[0], channels[1]), (MAX_CHANNELS, 1.0, 0.0));
}

#[test]
fn a_run_that_was_not_followed_from_its_start_has_no_ghost() {
    let (run, mut late) = (sprint(10.0), Recorder::default());
    late.record(&run.attempt, DQuat::IDENTITY, &[]);
    assert!(late.ghost(&run.attempt, Labels::default()).is_none());
}

#[test]
fn a_ghost_does_not_stand_on_another_course_or_past_a_tighter_limit() {
    let (run, other) = (sprint(10.0), rings(&[0.0, 100.0]).build().unwrap());
    assert_eq!(run.ghost().judge(&other).unwrap_err().name(), "other_course");
    let tight = rings(&[0.0, 50.0, 100.0]).rules(rules(|it| it.time_limit = Some(ms(9000))));
    let objection = run.ghost().judge(&tight.build().unwrap()).unwrap_err();
    assert_eq!((objection, objection.name()), (Objection::Unfinished(2), "unfinished"));
    let longer = sprint_on(rings(&[0.0, 50.0]), 10.0).attempt;
    assert_eq!(run.ghost().confirm(&longer), Err(Objection::OtherSplits(3)));
}

#[test]
fn an_attachment_is_carried_and_can_be_taken_off() {
    let (plain, data) =
        (sprint(10.0).ghost(), Attachment { kind: "keys".into(), version: 3, bytes: vec![7] });
    let laden = plain.with_attachment(Some(data.clone()));
    assert_eq!((laden.attachment(), laden == plain), (Some(&data), false));
    assert_eq!(laden.with_attachment(None), plain);
    assert_eq!(laden.with_name("A\nB").name(), "AB");
    assert_eq!(laden.with_name("Another").with_name(laden.name()), laden);
}

#[test]
fn a_gate_passed_in_a_step_of_no_time_is_judged_again() {
    let mut run = Run::new(rings(&[0.0, 10.0, 30.0]), x(0.0));
    run.step(1.0, x(8.0)).step(0.0, x(12.0)).step(1.0, x(20.0)).step(1.0, x(30.0));
    assert_eq!(run.ghost().judge(run.attempt.course()).unwrap().splits, times(&[0, 1000, 3000]));
}

#[test]
fn nothing_is_recorded_while_the_next_try_waits() {
    let mut run = Run::new(rings(&[0.0, 10.0]), x(0.0));
    run.step(1.0, x(5.0)).attempt.arm(x(-9.0));
    assert_eq!(run.step(1.0, x(-8.0)).step(1.0, x(-7.0)).recorder.steps(), 1);
}

#[test]
fn a_long_run_that_is_fitted_in_batches_stays_close_at_every_step() {
    let path = |seconds: f64| at(seconds * 10.0 - 0.05, (seconds * 0.9).sin(), 0.0);
    let mut run = Run::new(rings(&[0.0, 1000.0]), path(0.0));
    let mut seconds = 0.0;
    let mut seen = Vec::new();
    while run.attempt.phase().is_live() {
        let step = if seen.len() % 700 < 5 { 0.04 } else { 1.0 / 60.0 };
        seconds += step;
        run.step(step, path(seconds));
        seen.push((run.attempt.elapsed().seconds(), path(seconds)));
    }
    let ghost = run.ghost();
    assert!(seen.len() > 5000 && ghost.to_bytes().len() < 2000);
    for (seconds, position) in seen {
        assert!(ghost.pose_at(seconds).position.distance(position) < 0.02, "at {seconds} s");
    }
}

#[test]
fn a_run_on_uneven_frames_has_a_small_ghost_that_is_judged_alike() {
    let path = |seconds: f64| at(seconds * 10.0 - 0.05, (seconds * 0.9).sin(), 0.0);
    let course = rings(&[0.0, 100.0, 200.0, 300.0]).build().unwrap();
    for rate in [20.0, 144.0] {
        let mut keeper = Timekeeper::new(Records::default());
        keeper.set_course(Some(course.clone().into()));
        keeper.arm(path(0.0));
        let mut seconds: f64 = 0.0;
        while keeper.last_run().is_none() {
            let frame = (1.0 + 0.3 * (seconds * 997.0).sin()) / rate;
            seconds += frame;
            let mut sighting = Sighting::from(path(seconds));
            sighting.is_frame = true;
            keeper.step(GameTime::from_seconds(frame), sighting);
        }
        let run = keeper.last_run().unwrap();
        let ghost = run.ghost.as_ref().unwrap();
        assert_eq!(ghost.judge(&course).as_ref(), Ok(&run.finish));
        assert!(ghost.to_bytes().len() < 30 * 30, "{} bytes", ghost.to_bytes().len());
        for tenth in 0..300 {
            let seconds = f64::from(tenth) / 10.0;
            assert!(ghost.pose_at(seconds).position.distance(path(seconds + 0.005)) < 0.021);
        }
    }
}
