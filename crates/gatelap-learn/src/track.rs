//! Where a run went, tick by tick.

use gatelap::ghost::Ghost;
use gatelap_drive::{Level, Sample};

/// A ghost's poses as the samples of a try would give them, from the start of its clock.
pub(crate) fn samples_of(ghost: &Ghost, level: &Level) -> Vec<Sample> {
    let rate = f64::from(level.opening.tick_rate);
    let arrivals: Vec<f64> = ghost.arrivals().map(|time| time.seconds()).collect();
    let end = arrivals.last().copied().unwrap_or_default();
    let sample = |tick: u32| {
        let clock = f64::from(tick) / rate;
        Sample {
            position: level.to_world.transform_point3(ghost.pose_at(clock).position),
            passed: arrivals.partition_point(|&arrival| arrival <= clock) as u32,
            clock,
            ..Sample::default()
        }
    };
    let ticks = ((end * rate).ceil() as u32).min(gatelap::inputs::MAX_TICKS);
    (0..=ticks).map(sample).collect()
}
