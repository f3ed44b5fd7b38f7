//! Times the author's run on a course, and again when the course has been edited.
//!
//! A ghost holds only the steps from its start to its finish. The steps before and after go into its
//! attachment, so that the first and the last gate can be moved outwards too.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::take::{Arrival, MAX_SAMPLES, Sample};
use crate::ghost::{Attachment, Ghost, Labels, Recorder};
use crate::{Attempt, Course, GameTime, Phase, Racer, animation};

const NAME: &str = "Author";
const ATTACHMENT_KIND: &str = "gatelap/margins";
const ATTACHMENT_VERSION: u32 = 1;
/// A margin lasts at most this many seconds, and its poses are at least this far apart.
const LONGEST_MARGIN: f64 = 10.0;
const MARGIN_STEP: f64 = 0.049;

/// Why a run has no time on a course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RetimeError {
    /// It does not pass this gate in its turn, or within the rules.
    #[error("it does not pass gate {0}")]
    MissesGate(usize),
    /// It ends after this many laps.
    #[error("it has only {0} of the laps")]
    TooFewLaps(usize),
    /// It has more steps than a take or a ghost may.
    #[error("it is too long to be timed again")]
    TooLong,
}

/// The run of `ghost` as a ghost on `course`, in that category, if its poses still finish the course.
///
/// A ghost that already stands on the course keeps its exact time. Any other is timed from poses
/// that are kept to 2 cm.
pub fn retime(ghost: &Ghost, course: &Course, category: &str) -> Result<Ghost, RetimeError> {
    if ghost.category() == category && ghost.judge(course).is_ok() {
        return Ok(ghost.clone());
    }
    if ghost.steps() > MAX_SAMPLES {
        return Err(RetimeError::TooLong);
    }
    let margins = Margins::of(ghost).unwrap_or_else(|| Margins::guessed_for(ghost));
    let mut samples: Vec<Sample> = margins.run_up.iter().map(MarginPose::sample).collect();
    samples.extend(samples_of(ghost));
    samples.extend(margins.run_out.iter().map(MarginPose::sample));
    for sample in &mut samples {
        sample.seconds += margins.start;
    }
    samples.retain(Sample::is_valid);
    let timed = best_attempt(&samples, course, Labels::new(ghost.name(), category))?;
    Ok(timed.with_animation(&margins.animation))
}

/// The best attempt in the samples, with margins.
pub(super) fn ghost_of_run(
    samples: &[Sample],
    animation: &[u8],
    course: &Course,
    category: &str,
) -> Result<Ghost, RetimeError> {
    let timed = best_attempt(samples, course, Labels::new(NAME, category))?;
    let margins = Margins::around(&timed, samples, animation);
    let bytes = postcard::to_allocvec(&margins).expect("margins are plain data");
    let kind = ATTACHMENT_KIND.to_owned();
    let attachment = Attachment { kind, version: ATTACHMENT_VERSION, bytes };
    Ok(timed.with_animation(animation).with_attachment(Some(attachment)))
}

/// How many gates the first attempt in the samples passes, counted over all laps.
pub(super) fn splits_reached(samples: &[Sample], course: &Course) -> usize {
    drive(samples, course, &mut Recorder::default()).attempt.splits().len()
}

/// A finished attempt, and where it lies among the samples.
struct Timed {
    ghost: Ghost,
    /// The samples' clock when the attempt's clock started.
    start: f64,
}

impl Timed {
    fn end(&self) -> f64 {
        self.start + self.ghost.clock_after(self.ghost.steps()).seconds()
    }

    fn with_animation(&self, whole: &[u8]) -> Ghost {
        self.ghost.with_animation(animation::cut(whole, self.start, self.end()))
    }
}

struct Drive {
    attempt: Attempt,
    /// The index of the last sample that was used.
    last: usize,
}

fn drive(samples: &[Sample], course: &Course, recorder: &mut Recorder) -> Drive {
    let racer = |sample: &Sample| Racer::from(sample.position).riding(course.rules().mount.mount());
    let mut attempt = Attempt::new(course.clone());
    let is_on_frames = has_uneven_steps(samples);
    let mut last = 0;
    if let Some(first) = samples.first() {
        attempt.arm_late(racer(first), GameTime::ZERO);
    }
    while attempt.phase().is_live() && last + 1 < samples.len() {
        let sample = &samples[last + 1];
        if sample.arrival != Arrival::Moved {
            attempt.notify_teleport();
        }
        let duration =
            GameTime::from_seconds(sample.seconds) - GameTime::from_seconds(samples[last].seconds);
        attempt.step(duration, racer(sample));
        if is_on_frames {
            recorder.record_frame(&attempt, sample.rotation, &[]);
        } else {
            recorder.record(&attempt, sample.rotation, &[]);
        }
        last += 1;
    }
    Drive { attempt, last }
}

/// A racer that is moved in frames has steps of every length, which a ghost keeps in another way.
fn has_uneven_steps(samples: &[Sample]) -> bool {
    const SAME_LENGTH: f64 = 1e-6;
    let is_uneven = |three: &&[Sample]| {
        (three[2].seconds - 2.0 * three[1].seconds + three[0].seconds).abs() > SAME_LENGTH
    };
    samples.windows(3).filter(is_uneven).count() * 2 > samples.len()
}

/// On a circuit with a flying start, each lap that was driven is another attempt.
fn best_attempt(
    samples: &[Sample],
    course: &Course,
    labels: Labels<'_>,
) -> Result<Timed, RetimeError> {
    let mut best: Option<Timed> = None;
    let mut rest = samples;
    loop {
        let mut recorder = Recorder::default();
        let Drive { attempt, last } = drive(rest, course, &mut recorder);
        if attempt.phase() != Phase::Finished {
            return best.ok_or(why_unfinished(&attempt));
        }
        let ghost = recorder.ghost(&attempt, labels).ok_or(RetimeError::TooLong)?;
        let start = rest[last].seconds - ghost.clock_after(ghost.steps()).seconds();
        let timed = match best {
            Some(earlier) if earlier.ghost.time() <= ghost.time() => earlier,
            _ => Timed { ghost, start },
        };
        let has_flying_laps = course.rules().is_circuit() && course.rules().countdown.is_none();
        if !has_flying_laps || last < 2 {
            return Ok(timed);
        }
        best = Some(timed);
        rest = &rest[last - 1..];
    }
}

fn why_unfinished(attempt: &Attempt) -> RetimeError {
    let gates = attempt.course().gates().len();
    let passed = attempt.splits().len();
    let laps = passed.saturating_sub(1) / gates;
    if laps > 0 { RetimeError::TooFewLaps(laps) } else { RetimeError::MissesGate(passed % gates) }
}

/// The ghost's steps, on its own clock.
fn samples_of(ghost: &Ghost) -> Vec<Sample> {
    let landings: Vec<f64> = ghost.teleport_times().map(|(_, landed)| landed).collect();
    let mut samples = Vec::new();
    for step in 0..=ghost.steps() {
        let mut sample = sample_at(ghost, step);
        if landings.binary_search_by(|landed| landed.total_cmp(&sample.seconds)).is_ok() {
            sample.arrival = Arrival::Teleported;
        }
        samples.push(sample);
    }
    samples
}

fn sample_at(ghost: &Ghost, step: usize) -> Sample {
    let seconds = ghost.clock_after(step).seconds();
    let pose = ghost.pose_at(seconds);
    Sample::new(seconds, pose.position, pose.rotation)
}

/// The order of the fields is part of the format.
#[derive(Serialize, Deserialize)]
struct MarginPose {
    /// On the ghost's clock.
    seconds: f32,
    position: Vec3,
    rotation: Quat,
    is_teleport: bool,
}

impl MarginPose {
    fn of(sample: &Sample, start: f64) -> Self {
        Self {
            seconds: (sample.seconds - start) as f32,
            position: sample.position.as_vec3(),
            rotation: sample.rotation.as_quat(),
            is_teleport: sample.arrival != Arrival::Moved,
        }
    }

    fn sample(&self) -> Sample {
        let mut sample =
            Sample::new(self.seconds.into(), self.position.as_dvec3(), self.rotation.as_dquat());
        if self.is_teleport {
            sample.arrival = Arrival::Teleported;
        }
        sample
    }
}

/// The contents of the attachment. The order of the fields is part of the format.
#[derive(Serialize, Deserialize)]
struct Margins {
    run_up: Vec<MarginPose>,
    run_out: Vec<MarginPose>,
    /// The animation of the run with both of its margins.
    animation: Vec<u8>,
    /// The animation's clock when the ghost's clock starts.
    start: f64,
}

impl Margins {
    fn around(timed: &Timed, samples: &[Sample], animation: &[u8]) -> Self {
        const SAME_INSTANT: f64 = 1e-4;
        let first = timed.start + timed.ghost.clock_after(0).seconds();
        let from = (first - LONGEST_MARGIN).max(samples[0].seconds);
        let to = (timed.end() + LONGEST_MARGIN).min(samples[samples.len() - 1].seconds);
        Self {
            run_up: thinned(samples, from..=first - SAME_INSTANT, timed.start),
            run_out: thinned(samples, timed.end() + SAME_INSTANT..=to, timed.start),
            animation: animation::cut(animation, from, to),
            start: timed.start - from,
        }
    }

    fn of(ghost: &Ghost) -> Option<Self> {
        let attachment = ghost.attachment()?;
        if attachment.kind != ATTACHMENT_KIND || attachment.version != ATTACHMENT_VERSION {
            return None;
        }
        let margins: Self = postcard::from_bytes(&attachment.bytes).ok()?;
        let is_short = margins.run_up.len() + margins.run_out.len() < MAX_SAMPLES;
        (is_short && (0.0..=2.0 * LONGEST_MARGIN).contains(&margins.start)).then_some(margins)
    }

    /// An ordinary ghost is carried on a little at each end, since its poses may be 2 cm short of a gate.
    fn guessed_for(ghost: &Ghost) -> Self {
        let beyond = |end: usize, inner: usize| {
            let mut sample = sample_at(ghost, end);
            let inner = sample_at(ghost, inner);
            sample.seconds += sample.seconds - inner.seconds;
            sample.position += sample.position - inner.position;
            vec![MarginPose::of(&sample, 0.0)]
        };
        let steps = ghost.steps();
        let reach = steps.min(4);
        Self {
            run_up: beyond(0, reach),
            run_out: beyond(steps, steps - reach),
            animation: ghost.animation().to_vec(),
            start: 0.0,
        }
    }
}

fn thinned(
    samples: &[Sample],
    seconds: std::ops::RangeInclusive<f64>,
    start: f64,
) -> Vec<MarginPose> {
    let mut poses = Vec::new();
    let mut latest = f64::NEG_INFINITY;
    for sample in samples.iter().filter(|sample| seconds.contains(&sample.seconds)) {
        if sample.seconds - latest >= MARGIN_STEP || sample.arrival != Arrival::Moved {
            poses.push(MarginPose::of(sample, start));
            latest = sample.seconds;
        }
    }
    poses
}
