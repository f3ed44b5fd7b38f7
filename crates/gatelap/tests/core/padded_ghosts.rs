//! What a ghost costs to keep has to be in step with the run that it claims.

use gatelap::Fingerprint;
use gatelap::ghost::{Attachment, Ghost, GhostError, Labels, MAX_CHANNELS, Objection, Recorder};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use serde::{Deserialize, Serialize};

use crate::track::*;

const HEADER: usize = 18;
const TOO_MANY_STEPS: &str = "it has more than 250,000 steps and 6,000 for each second of its run";
const TOO_MANY_KEYS: &str = "it has more than 100,000 keys and 6,000 for each second of its run";

/// The body of a ghost file in format 1, as a forger would read and write it.
#[derive(Clone, Serialize, Deserialize)]
struct Body {
    course_id: String,
    fingerprint: Fingerprint,
    category: String,
    name: String,
    splits: Vec<RaceTime>,
    skipped: Vec<u32>,
    miss_penalty: RaceTime,
    marks: u32,
    origin: GameTime,
    durations: Vec<(u32, GameTime)>,
    teleports: Vec<u32>,
    pins: Vec<Pin>,
    tracks: Vec<Track>,
    attachment: Option<Attachment>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Pin {
    step: u32,
    from: DVec3,
    to: DVec3,
    heights: [f64; 2],
}

#[derive(Clone, Serialize, Deserialize)]
struct Track {
    first: i64,
    spans: Vec<u32>,
    corrections: Vec<i64>,
}

impl Body {
    fn of(ghost: &Ghost) -> Self {
        postcard::from_bytes(&decompress_to_vec(&ghost.to_bytes()[HEADER..]).unwrap()).unwrap()
    }

    fn read(&self) -> Result<Ghost, GhostError> {
        let body = compress_to_vec(&postcard::to_allocvec(self).unwrap(), 1);
        let mut file = b"GATELAPG\x01\x00".to_vec();
        file.extend((body.len() as u32).to_le_bytes());
        file.extend(crc32fast::hash(&body).to_le_bytes());
        file.extend(body);
        Ghost::from_bytes(&file)
    }

    /// Puts `count` more steps after the first `after` of [`short_run`]'s four.
    /// Each track is then a level line with one key at each end.
    fn with_steps(mut self, after: u32, count: u32, length: GameTime) -> Self {
        self.durations = vec![(1, GameTime::tick(1)); 4];
        self.durations.insert(after as usize, (count, length));
        for pin in self.pins.iter_mut().filter(|pin| pin.step > after) {
            pin.step += count;
        }
        for track in &mut self.tracks {
            *track = Track { first: 0, spans: vec![4 + count], corrections: vec![0] };
        }
        self
    }

    /// Gives that many tracks a key at every step. The keys go up and down, so none is a repeat.
    fn with_a_key_at_every_step(mut self, tracks: usize) -> Self {
        let steps: u32 = self.durations.iter().map(|&(count, _)| count).sum();
        let corrections = [2, -2].into_iter().cycle().take(steps as usize).collect();
        let busy = Track { first: 0, spans: vec![1; steps as usize], corrections };
        self.tracks.resize(self.tracks.len().max(tracks), busy.clone());
        self.tracks[..tracks].fill(busy);
        self
    }
}

/// Four steps of a second each. The clock stops at 3.500.
fn short_run() -> Run {
    let mut run = Run::new(rings(&[0.0, 28.0]), x(0.0));
    run.step(1.0, x(8.0)).step(1.0, x(16.0)).step(1.0, x(24.0)).step(1.0, x(32.0));
    run
}

fn body() -> Body {
    Body::of(&short_run().ghost())
}

#[track_caller]
fn assert_padded(body: &Body, cause: &'static str) {
    assert_eq!(body.read().err(), Some(GhostError::Padded(cause)));
}

fn nanoseconds(count: f64) -> GameTime {
    GameTime::from_seconds(count * 1e-9)
}

#[test]
fn steps_after_the_finish_or_before_the_start_are_refused() {
    assert_eq!(body().read().unwrap().time(), ms(3500));
    for count in [1, 1_999_996] {
        for length in [GameTime::ZERO, GameTime::tick(60)] {
            assert_padded(&body().with_steps(4, count, length), "it has steps after its finish");
            assert_padded(&body().with_steps(0, count, length), "it has steps before its start");
        }
    }
    let error = body().with_steps(4, 1, GameTime::ZERO).read().unwrap_err();
    assert_eq!(error.to_string(), "the ghost is padded: it has steps after its finish");
}

#[test]
fn padding_that_is_hidden_behind_one_more_exact_step_does_not_stand() {
    let run = short_run();
    let course = run.attempt.course();
    let second = GameTime::tick(1);

    // The racer goes on at 8 m/s for one more second, at one end or the other.
    let mut longer = body();
    longer.durations = vec![(5, second)];
    for track in &mut longer.tracks {
        track.corrections = vec![track.corrections[0] / 4 * 5];
        track.spans = vec![5];
    }

    let mut late = longer.clone();
    late.pins.push(Pin { step: 5, from: x(32.0), to: x(40.0), heights: [0.0; 2] });
    let objection = late.read().unwrap().judge(course).unwrap_err();
    assert_eq!((objection, objection.name()), (Objection::StepsAfterFinish, "padded"));

    let mut early = longer;
    early.origin = early.origin - second - nanoseconds(100.0);
    early.tracks[0].first -= 800;
    for pin in &mut early.pins {
        pin.step += 1;
    }
    early.pins.insert(0, Pin { step: 1, from: x(-8.0), to: x(-0.001), heights: [0.0; 2] });
    let objection = early.read().unwrap().judge(course).unwrap_err();
    assert_eq!((objection, objection.name()), (Objection::EarlyStart, "impossible_start"));
}

#[test]
fn a_flood_of_empty_or_tiny_steps_in_mid_run_is_refused_at_the_stated_limit() {
    let most = 250_000 + 21_000 - 4;
    for length in [GameTime::ZERO, nanoseconds(2.0)] {
        assert!(body().with_steps(2, most, length).read().is_ok());
        assert_padded(&body().with_steps(2, most + 1, length), TOO_MANY_STEPS);
    }
}

#[test]
fn a_pause_of_hours_at_a_time_scale_of_zero_opens_and_stands_only_where_that_is_allowed() {
    for is_allowed in [true, false] {
        let course = rings(&[0.0, 28.0]).rules(rules(|it| it.allow_time_scale = is_allowed));
        let mut run = Run::new(course, x(0.0));
        run.step(1.0, x(8.0)).step(1.0, x(16.0));
        run.attempt.mark_time_scaled();
        for _ in 0..2 * 60 * 60 * 60 {
            run.step(0.0, x(16.0));
        }
        let file = run.step(1.0, x(24.0)).step(1.0, x(32.0)).ghost().to_bytes();
        let judged = Ghost::from_bytes(&file).unwrap().judge(run.attempt.course());
        let expected = if is_allowed { Ok(ms(3500)) } else { Err(Objection::TooManySteps) };
        assert_eq!(judged.map(|finish| finish.time), expected);
    }
}

#[test]
fn a_negative_penalty_does_not_buy_a_longer_allowance() {
    let mut forged = body().with_steps(2, 600_000, GameTime::tick(60));
    forged.skipped = vec![1];
    forged.miss_penalty = ms(-10_000_000);
    assert_padded(&forged, TOO_MANY_STEPS);
}

#[test]
fn a_flood_of_keys_channels_teleports_or_lengths_of_step_is_refused() {
    for length in [GameTime::ZERO, nanoseconds(2.0)] {
        let stretched = body().with_steps(2, 10_000, length);
        assert!(stretched.clone().with_a_key_at_every_step(7).read().is_ok());
        assert_padded(&stretched.with_a_key_at_every_step(7 + MAX_CHANNELS), TOO_MANY_KEYS);
    }

    let stretched = body().with_steps(2, 130_000, nanoseconds(2.0));
    assert!(stretched.read().is_ok());
    assert_padded(&stretched.clone().with_a_key_at_every_step(1), TOO_MANY_KEYS);

    let mut teleporting = stretched.clone();
    teleporting.teleports = (3..130_000).collect();
    assert_padded(&teleporting, TOO_MANY_KEYS);

    let mut uneven = stretched;
    uneven.durations.splice(2..3, vec![(1, nanoseconds(2.0)); 130_000]);
    assert_padded(&uneven, TOO_MANY_KEYS);
}

#[test]
fn a_flood_of_exact_steps_or_skipped_gates_is_refused() {
    let cause = "it has more exact steps or skipped gates than it has splits";
    let mut pinned = body();
    pinned.pins = (1..=4).map(|step| Pin { step, ..pinned.pins[0] }).collect();
    assert_padded(&pinned, cause);
    let mut skipping = body();
    skipping.skipped = vec![9; 3];
    assert_padded(&skipping, cause);
}

#[test]
fn an_attachment_may_be_large_unless_it_inflates_out_of_a_small_file() {
    let carrying = |bytes: Vec<u8>| {
        let attachment = Attachment { kind: "picture".into(), version: 1, bytes };
        Body { attachment: Some(attachment), ..body() }.read()
    };
    let noise = (0..1u32 << 19).flat_map(|n| crc32fast::hash(&n.to_le_bytes()).to_le_bytes());
    assert!(carrying(noise.collect()).is_ok());
    assert!(carrying(vec![0; 1 << 20]).is_ok());
    let refusal = carrying(vec![0; 2 << 20]).unwrap_err().to_string();
    assert!(refusal.starts_with("the ghost is padded: its attachment inflates past 1 MiB"));
}

#[test]
fn a_run_with_an_hour_at_a_time_scale_of_zero_opens_and_keeps_few_keys() {
    const HOUR: u32 = 60 * 60 * 60;
    let mut run = Run::new(rings(&[0.0, 28.0]), x(0.0));
    run.step(1.0, x(8.0)).step(1.0, x(16.0));
    for _ in 0..HOUR {
        run.step(0.0, x(16.0));
    }
    let recorded = run.step(1.0, x(24.0)).step(1.0, x(32.0)).ghost();

    // Release 0.1.0 could write a key into every track at each of those steps.
    let mut released = Body::of(&recorded);
    for (track, plain) in released.tracks.iter_mut().zip(body().tracks) {
        let half_way = plain.corrections[0] / 2;
        track.spans = [vec![2], vec![1; HOUR as usize], vec![2]].concat();
        let standing = vec![0; HOUR as usize - 1];
        track.corrections = [vec![half_way, -half_way / 2], standing, vec![half_way]].concat();
    }
    let opened = released.read().unwrap();
    assert_eq!(opened.judge(run.attempt.course()).unwrap().time, ms(3500));
    let along = [1.0, 2.0, 3.0].map(|seconds| opened.pose_at(seconds).position.x);
    assert_eq!(along, [8.0, 16.0, 24.0]);
    for ghost in [recorded, opened] {
        assert!(Body::of(&ghost).tracks.iter().all(|track| track.spans.len() <= 4));
    }
}

#[test]
fn a_run_that_shakes_in_every_track_at_every_uneven_step_at_240_hz_opens() {
    let mut attempt = Attempt::new(rings(&[0.0, 600.0]).build().unwrap());
    let mut recorder = Recorder::default();
    attempt.arm(x(0.0));
    let mut tick = 0.0;
    while attempt.phase().is_live() {
        tick += 1.0;
        let shake = if tick % 2.0 == 0.0 { 0.2 } else { -0.2 };
        let position = at(1.0 + tick / 24.0 + shake, shake, shake);
        attempt.step(GameTime::from_seconds((1.0 + shake) / 240.0), position);
        let rotation = DQuat::from_xyzw(shake, shake, shake, 1.0 + 2.0 * shake);
        recorder.record(&attempt, rotation, &[shake; MAX_CHANNELS]);
    }
    let ghost = recorder.ghost(&attempt, Labels::default()).unwrap();
    let keys: usize = Body::of(&ghost).tracks.iter().map(|track| track.spans.len()).sum();
    assert_eq!(keys, 23 * ghost.steps());
    let opened = Ghost::from_bytes(&ghost.to_bytes()).unwrap();
    assert_eq!(opened.judge(attempt.course()).ok(), attempt.finish());
}
