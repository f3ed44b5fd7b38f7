//! A ghost's run as a list of positions.

use glam::DVec3;

use crate::ghost::Ghost;

const SAMPLES_A_SECOND: f64 = 20.0;
/// A coarse look at a long run takes this many samples, and no fewer a second than a racer gets.
const COARSE_SAMPLES: f64 = 480.0;
const COARSE_SAMPLES_A_SECOND: f64 = 4.0;
/// A run of over 80 minutes is sampled less often.
const MOST_SAMPLES: f64 = 100_000.0;

/// Each teleport costs a search of its leg, so any further ones are taken for fast moves.
const MOST_TELEPORTS: usize = 1_000;

/// A ghost at one instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// Since the start, without penalties.
    pub seconds: f64,
    pub position: DVec3,
    /// The gates passed so far.
    pub passed: usize,
    /// The teleports so far.
    pub jumps: u32,
}

/// How closely a run is followed.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    Fine,
    /// Enough for a chart.
    Coarse,
}

/// What makes an instant worth a sample. At the same instant they come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Gate,
    Time,
    Landing,
}

/// Samples the run at a steady rate, at each gate, and on both sides of each teleport.
pub(super) fn samples(ghost: &Ghost, detail: Detail) -> Vec<Sample> {
    let mut instants = Vec::new();
    let mut end = 0.0;
    for arrival in ghost.arrivals() {
        end = arrival.seconds().max(end);
        instants.push((end, Cause::Gate));
    }
    let wanted = match detail {
        Detail::Fine => SAMPLES_A_SECOND,
        Detail::Coarse => (COARSE_SAMPLES / end).clamp(COARSE_SAMPLES_A_SECOND, SAMPLES_A_SECOND),
    };
    let rate = wanted.min(MOST_SAMPLES / end);
    for count in 0..(end * rate).ceil() as usize {
        instants.push((count as f64 / rate, Cause::Time));
    }
    for (began, ended) in ghost.teleport_times().take(MOST_TELEPORTS) {
        if began >= 0.0 && ended < end {
            instants.push((began, Cause::Time));
            instants.push((ended, Cause::Landing));
        }
    }
    instants.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    let mut samples = Vec::with_capacity(instants.len());
    let mut position_at = ghost.position_reader();
    let mut passed = 0;
    let mut jumps = 0;
    for (place, &(seconds, cause)) in instants.iter().enumerate() {
        let lands_now = instants.get(place + 1) == Some(&(seconds, Cause::Landing));
        match cause {
            Cause::Gate => passed += 1,
            Cause::Landing => jumps += 1,
            Cause::Time if lands_now => continue,
            Cause::Time => {}
        }
        let position = position_at(seconds);
        samples.push(Sample { seconds, position, passed, jumps });
    }
    samples
}
