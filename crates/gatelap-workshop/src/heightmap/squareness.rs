//! Checks that a RAW file which is taken for a square really is one.
//!
//! A map of 1,024 by 256 has as many samples as a square of 512. Its true rows are the ones that
//! resemble each other.

/// A smaller map has too few rows to show anything.
const MIN_SIDE: usize = 32;
/// One difference is far below another if it is less than this share of it.
const FAR_LESS: f64 = 0.5;
/// Noise makes equal differences vary by up to this factor.
const ABOUT_EQUAL: f64 = 1.1;

pub fn check<T: Copy + Into<f64>>(samples: &[T], side: usize) -> Result<(), String> {
    if side < MIN_SIDE || !side.is_multiple_of(2) {
        return Ok(());
    }
    let likely_columns = if has_longer_rows(samples, side) {
        2 * side
    } else if has_shorter_rows(samples, side) {
        side / 2
    } else {
        return Ok(());
    };
    Err(format!(
        "its samples look like rows of {likely_columns}, not like a square of {side}; \
         give world.columns"
    ))
}

fn has_longer_rows<T: Copy + Into<f64>>(samples: &[T], side: usize) -> bool {
    mean_difference(samples, 2 * side) < FAR_LESS * mean_difference(samples, side)
}

fn has_shorter_rows<T: Copy + Into<f64>>(samples: &[T], side: usize) -> bool {
    let half = side / 2;
    let at_half = mean_difference(samples, half);
    let is_closest = at_half < FAR_LESS * mean_difference(samples, half / 2)
        && at_half < ABOUT_EQUAL * mean_difference(samples, side);
    // A square may simply repeat itself along x. Then the halves of one row are far more alike
    // than the halves of neighbouring rows.
    let rows = samples.chunks_exact(side);
    let within_rows = rows.map(|row| mean_difference(row, half)).sum::<f64>() / side as f64;
    is_closest && within_rows > FAR_LESS * at_half
}

/// The mean difference between each sample and the one that lies `lag` further on.
fn mean_difference<T: Copy + Into<f64>>(samples: &[T], lag: usize) -> f64 {
    let pairs = samples.iter().zip(&samples[lag..]);
    let count = pairs.len();
    let sum: f64 = pairs.map(|(&one, &other)| (one.into() - other.into()).abs()).sum();
    sum / count as f64
}
