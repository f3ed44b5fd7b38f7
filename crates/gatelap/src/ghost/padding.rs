//! Keeps what a ghost costs in step with the run that it claims.
//!
//! Repeated bytes deflate a thousand times over, so the size of the file says little about the
//! memory that it needs. Each limit here is a fixed allowance, and more for each second of the run.

use super::stored::Stored;
use super::timeline::Timeline;

/// Enough for the clock to stand still for over an hour at 60 Hz, as it does in a game that pauses
/// with a time scale of zero.
const SPARE_STEPS: f64 = 250_000.0;
/// Enough for 60 Hz at a hundredth of the usual speed.
const STEPS_PER_SECOND: f64 = 6_000.0;
const SPARE_KEYS: f64 = 100_000.0;
/// Enough for a key in all 23 tracks, and a new length of step, at every step at 240 Hz.
const KEYS_PER_SECOND: f64 = 6_000.0;
const SPARE_ATTACHMENT_BYTES: f64 = 1024.0 * 1024.0;
const ATTACHMENT_BYTES_PER_SECOND: f64 = 64.0 * 1024.0;
/// Real data, such as a picture, makes the file large too, and so it is not counted as padding.
const ATTACHMENT_BYTES_PER_FILE_BYTE: f64 = 8.0;
const SPARE_ANIMATION_BYTES: f64 = 256.0 * 1024.0;
const ANIMATION_BYTES_PER_SECOND: f64 = 8.0 * 1024.0;
const SPARE_INPUT_BYTES: usize = 1 << 20;
/// Each tick has a byte that cannot be deflated, so this allows over ten entries in every tick.
const INPUT_BYTES_PER_FILE_BYTE: usize = 256;

/// Penalties add no poses, and a forged negative one must not make the run seem longer.
fn claimed_seconds(stored: &Stored) -> f64 {
    let time = stored.splits.last().copied().unwrap_or_default();
    let arrival = stored.arrivals().last().unwrap_or_default();
    // Time that the game took off was really run.
    if stored.script.changes.is_empty() { time.min(arrival).seconds() } else { arrival.seconds() }
}

/// A recording begins with the step that started the clock, and ends with the one that finished.
pub(super) fn check_steps(stored: &Stored, timeline: &Timeline) -> Result<(), &'static str> {
    if stored.pins.first().is_some_and(|pin| pin.step != 1) {
        return Err("it has steps before its start");
    }
    if stored.pins.last().is_some_and(|pin| pin.step != timeline.steps()) {
        return Err("it has steps after its finish");
    }
    let gates = stored.splits.len();
    if stored.pins.len() > gates + 1 || stored.skipped.len() > gates {
        return Err("it has more exact steps or skipped gates than it has splits");
    }
    // A game may leave its time scale at zero for any length of time, and steps take no room to keep.
    if has_too_many_steps(stored, timeline) && !stored.marks.time_scaled() {
        return Err("it has more than 250,000 steps and 6,000 for each second of its run");
    }
    Ok(())
}

pub(super) fn has_too_many_steps(stored: &Stored, timeline: &Timeline) -> bool {
    f64::from(timeline.steps()) > SPARE_STEPS + STEPS_PER_SECOND * claimed_seconds(stored)
}

/// A teleport, a change in the length of the steps and an entry in the tail each count as a key too.
pub(super) fn check_keys(stored: &Stored) -> Result<(), &'static str> {
    let in_tracks: usize = stored.tracks.iter().map(|track| track.key_count()).sum();
    let keys =
        in_tracks + stored.durations.len() + stored.teleports.len() + stored.extras.entries();
    if keys as f64 > SPARE_KEYS + KEYS_PER_SECOND * claimed_seconds(stored) {
        return Err("it has more than 100,000 keys and 6,000 for each second of its run");
    }
    Ok(())
}

pub(super) fn check_attachment(stored: &Stored, file_bytes: usize) -> Result<(), &'static str> {
    let Some(attachment) = &stored.attachment else {
        return Ok(());
    };
    let allowed = SPARE_ATTACHMENT_BYTES
        + ATTACHMENT_BYTES_PER_SECOND * claimed_seconds(stored)
        + ATTACHMENT_BYTES_PER_FILE_BYTE * file_bytes as f64;
    if attachment.bytes.len() as f64 > allowed {
        return Err("its attachment inflates past 1 MiB, 64 KiB for each second of its run, \
                    and 8 times the size of the file");
    }
    Ok(())
}

/// Inputs begin before the run does, so its time says nothing of their size.
pub(super) fn check_inputs(stored: &Stored, file_bytes: usize) -> Result<(), &'static str> {
    if stored.inputs.len() > SPARE_INPUT_BYTES + INPUT_BYTES_PER_FILE_BYTE * file_bytes {
        return Err("its inputs inflate past 1 MiB and 256 times the size of the file");
    }
    Ok(())
}

pub(super) fn check_animation(stored: &Stored) -> Result<(), &'static str> {
    let allowed = SPARE_ANIMATION_BYTES + ANIMATION_BYTES_PER_SECOND * claimed_seconds(stored);
    if stored.animation.len() as f64 > allowed {
        return Err("its animation inflates past 256 KiB and 8 KiB for each second of its run");
    }
    Ok(())
}
