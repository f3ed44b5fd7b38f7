//! A racer's animation: fitting, the budget, cutting, and reading bytes from a stranger.

use std::f64::consts::TAU;

use gatelap::animation::{
    Angles, Animation, AnimationError, BYTES_PER_SECOND, Channel, MAX_BYTES, Playhead, Reading,
    Recorder, Sample, blend_space, cut,
};
use gatelap::{DQuat, DVec3};
use glam::DVec2;

const FIXTURE: &[u8] = include_bytes!("../../fixtures/animation-v1.bin");

/// Offers a sample at every tick of a game that runs at 60 Hz.
fn record(seconds: u32, mut note: impl FnMut(&mut Sample<'_>, f64)) -> Recorder {
    let mut recorder = Recorder::default();
    for tick in 0..=seconds * 60 {
        let now = f64::from(tick) / 60.0;
        if let Some(mut sample) = recorder.sample(now) {
            note(&mut sample, now);
        }
    }
    recorder
}

fn played(recorder: &Recorder) -> Animation {
    Animation::from_bytes(&recorder.cut(0.0, f64::INFINITY)).unwrap()
}

fn value_at(animation: &Animation, channel: Channel, seconds: f64) -> Option<f64> {
    animation.track(channel)?.at(seconds)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}

/// A number from -1 to 1 that is the same for the same seed.
fn noise(seed: u64) -> f64 {
    let mixed = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (mixed >> 40) as f64 / f64::from(1 << 23) - 1.0
}

/// A curve, a jump, steps, and a stretch with no value.
fn one_of_each() -> Recorder {
    record(4, |sample, now| {
        sample.note(Channel::curve("lean", 0.02), (2.0 * now).sin());
        sample.note(Channel::steps("frame"), (now * 5.0).floor() % 4.0);
        if !(1.0..2.0).contains(&now) {
            sample.note(Channel::curve("walk", 0.02), now);
        }
    })
}

#[test]
fn a_curve_stays_within_its_tolerance_and_a_fiftieth_of_a_second() {
    let lean = Channel::curve("lean", 0.02);
    let recorder = record(20, |sample, now| sample.note(lean, (2.0 * now).sin()));
    let animation = played(&recorder);
    for tick in 0..1200 {
        let now = f64::from(tick) / 60.0;
        let allowed = 0.023 + 0.02 * (2.0 * (2.0 * now).cos()).abs();
        assert_near(value_at(&animation, lean, now).unwrap(), (2.0 * now).sin(), allowed);
    }
    assert!(recorder.cut(0.0, 20.0).len() < 200);
}

#[test]
fn nothing_is_stored_until_a_channel_leaves_its_rest() {
    let flap = Channel::curve("flap", 0.02);
    let recorder = record(3, |sample, now| {
        sample.note(flap, Reading::from(if now < 2.0 { 0.51 } else { 1.0 }).resting_at(0.5));
    });
    assert!(recorder.cut(0.0, 1.9).is_empty());
    assert_eq!(value_at(&played(&recorder), flap, 1.9), None);
    assert_eq!(value_at(&played(&recorder), flap, 2.1), Some(1.0));
}

#[test]
fn steps_and_jumps_show_no_value_on_the_way() {
    let frame = Channel::steps("frame");
    let scale = Channel::curve("scale", 0.02);
    let animation = played(&record(2, |sample, now| {
        sample.note(frame, if now < 1.0 { 2.0 } else { 7.0 });
        sample.note(scale, Reading::from(if now < 1.0 { 1.0 } else { -1.0 }).jumped(true));
    }));
    assert_eq!(value_at(&animation, frame, 0.99), Some(2.0));
    assert_eq!(value_at(&animation, scale, 0.99), Some(1.0));
    assert_eq!(value_at(&animation, scale, 1.0), Some(-1.0));
    let held = animation.track(frame).unwrap().held(1.5).unwrap();
    assert_eq!((held.value, held.previous, held.since), (7.0, Some(2.0), 1.0));
}

#[test]
fn a_channel_that_is_left_out_has_no_value_but_can_run_on() {
    let animation = played(&one_of_each());
    let walk = animation.track(Channel::curve("walk", 0.02)).unwrap();
    assert_eq!(walk.at(1.5), None);
    assert_near(walk.nearest(1.5), 0.967, 0.02);
    assert_near(walk.continued(1.5), 1.5, 0.03);
    assert_near(walk.at(2.5).unwrap(), 2.5, 0.03);
}

#[test]
fn a_cut_begins_at_zero_and_is_the_same_from_the_recorder_or_from_bytes() {
    let recorder = one_of_each();
    let bytes = recorder.cut(1.5, 3.0);
    let lap = Animation::from_bytes(&bytes).unwrap();
    let whole = played(&recorder);
    assert_eq!(Animation::from_bytes(&cut(&recorder.cut(0.0, 4.0), 1.5, 3.0)).unwrap(), lap);
    for name in ["lean", "frame", "walk"] {
        for tick in 0..=90 {
            let now = (f64::from(tick) - 0.01).max(0.0) / 60.0;
            let in_lap = value_at(&lap, Channel::steps(name), now);
            let in_whole = value_at(&whole, Channel::steps(name), now + 1.5);
            assert_near(in_lap.unwrap_or(9.0), in_whole.unwrap_or(9.0), 0.008);
        }
    }
}

#[test]
fn a_racer_that_shakes_every_part_still_keeps_to_the_budget() {
    let mut seed = 0;
    let recorder = record(30, |sample, _| {
        for part in 0..300 {
            seed += 1;
            let name = part.to_string();
            let channel =
                if part % 3 == 0 { Channel::steps(&name) } else { Channel::curve(&name, 0.01) };
            sample.note(channel, 100.0 * noise(seed));
        }
    });
    let bytes = recorder.cut(0.0, 30.0).len() as f64;
    assert!(bytes < 30.0 * BYTES_PER_SECOND + 1000.0, "{bytes} bytes");
}

#[test]
fn many_moving_parts_are_kept_more_loosely_and_none_is_lost() {
    let swing = |part: u32, now: f64| (6.0 * now + f64::from(part)).sin();
    let channel = |part: u32| Channel::curve(&part.to_string(), 0.02);
    let recorder = record(30, |sample, now| {
        for part in 0..20 {
            sample.note(channel(part), swing(part, now));
        }
    });
    assert!((recorder.cut(0.0, 30.0).len() as f64) < 30.0 * BYTES_PER_SECOND + 600.0);
    let animation = played(&recorder);
    for part in 0..20 {
        assert_near(value_at(&animation, channel(part), 20.0).unwrap(), swing(part, 20.0), 0.5);
    }
}

#[test]
fn small_parts_that_rattle_do_not_blur_a_large_one() {
    let trailer = Channel::curve("trailer", 0.02);
    let mut seed = 0;
    let animation = played(&record(30, |sample, now| {
        for link in 0..15 {
            seed += 1;
            sample.note(Channel::curve(&link.to_string(), 0.02).with_importance(0.05), noise(seed));
        }
        sample.note(trailer, now.sin());
    }));
    for tenth in 0..300 {
        let now = f64::from(tenth) / 10.0;
        assert_near(value_at(&animation, trailer, now).unwrap(), now.sin(), 0.12);
    }
}

#[test]
fn a_looping_clip_is_one_line_and_a_restart_is_a_jump() {
    let walk = Channel::curve("walk", 0.02);
    let position = |now: f64| (if now < 10.0 { now * 1.5 } else { (now - 10.0) * 1.5 }) % 0.8;
    let mut playhead = Playhead::default();
    let recorder = record(20, |sample, now| {
        sample.note(walk, playhead.follow(now, position(now), Some(0.8)));
    });
    assert!(recorder.cut(0.0, 20.0).len() < 30);
    let animation = played(&recorder);
    for now in [3.3, 9.99, 10.1, 19.0] {
        assert_near(animation.track(walk).unwrap().continued(now) % 0.8, position(now), 0.05);
    }
}

#[test]
fn a_steered_wheel_is_followed_though_it_turns_over_halfway_in_a_sample() {
    let mut angles = Angles::new(DQuat::IDENTITY);
    for sample in 0..190 {
        let steering = 0.5 * (f64::from(sample) / 10.0).sin();
        let spin = TAU / 400.0 * f64::from(sample * sample);
        let found = angles.follow(DQuat::from_rotation_y(steering) * DQuat::from_rotation_x(spin));
        assert!(found.abs_diff_eq(DVec3::new(spin, steering, 0.0), 1e-6), "{found}");
    }
}

#[test]
fn a_part_that_rattles_is_not_taken_to_spin() {
    let mut angles = Angles::new(DQuat::IDENTITY);
    for seed in 0..500 {
        let yaw = 1.2 * noise(seed);
        assert_near(angles.follow(DQuat::from_rotation_y(yaw)).y, yaw, 1e-9);
    }
}

#[test]
fn any_rotation_comes_back_from_its_angles() {
    let mut angles = Angles::new(DQuat::IDENTITY);
    for seed in 0..500 {
        let mut turn = DVec3::new(noise(3 * seed), noise(3 * seed + 1), noise(3 * seed + 2)) * 4.0;
        if seed % 5 == 0 {
            turn.x = TAU / 4.0;
        }
        let rotation = Angles::rotation_of(turn);
        assert!(Angles::rotation_of(angles.follow(rotation)).angle_between(rotation) < 0.011);
    }
}

#[test]
fn blend_spaces_share_the_weight_between_neighbours() {
    let line = [2.0, 0.0, 1.0].map(|x| DVec2::new(x, 0.0));
    assert_eq!(blend_space::along_line(&line, DVec2::new(1.25, 0.0)), [0.25, 0.0, 0.75]);
    assert_eq!(blend_space::along_line(&line, DVec2::new(-3.0, 0.0)), [0.0, 1.0, 0.0]);
    assert_eq!(blend_space::nearest(&line, DVec2::new(1.25, 0.0)), [0.0, 0.0, 1.0]);
    let corners = [DVec2::ZERO, DVec2::X, DVec2::Y];
    let weights = |x, y| blend_space::among_triangles(&corners, &[[0, 1, 2]], DVec2::new(x, y));
    assert_eq!(weights(0.5, 0.25), [0.25, 0.5, 0.25]);
    assert_eq!(weights(0.25, -2.0), [0.75, 0.25, 0.0]);
}

#[test]
fn the_first_format_still_plays() {
    let animation = Animation::from_bytes(FIXTURE).unwrap();
    let value = |name, seconds| value_at(&animation, Channel::steps(name), seconds);
    assert_near(value("lean", 0.8).unwrap(), 1.0, 0.03);
    assert_eq!(value("frame", 0.5), Some(2.0));
    assert_eq!(value("walk", 1.5), None);
}

#[test]
fn bytes_that_are_not_an_animation_are_refused_with_the_cause() {
    assert_eq!(Animation::from_bytes(&[2, 0]), Err(AnimationError::Newer(2)));
    assert_eq!(Animation::from_bytes(&[1, 0xff, 0x7f]), Err(AnimationError::TooLarge));
    assert_eq!(Animation::from_bytes(&vec![1; MAX_BYTES + 1]), Err(AnimationError::TooLarge));
    for length in 1..FIXTURE.len() {
        assert!(Animation::from_bytes(&FIXTURE[..length]).is_err());
    }
}

#[test]
fn damaged_bytes_that_are_accepted_play_finite_values() {
    let mut accepted = 0;
    for place in 0..FIXTURE.len() {
        for byte in [0, 1, 2, 3, 6, 0x7f, 0x80, 0xff] {
            let mut bytes = FIXTURE.to_vec();
            bytes[place] = byte;
            cut(&bytes, 0.7, 2.2);
            let Ok(animation) = Animation::from_bytes(&bytes) else { continue };
            accepted += 1;
            for name in ["lean", "frame", "walk"] {
                let Some(track) = animation.track(Channel::steps(name)) else { continue };
                for seconds in [-1.0, 0.0, 1.5, 3.0, 1e6] {
                    assert!(track.continued(seconds).is_finite());
                }
            }
        }
    }
    assert!(accepted > 100);
}
