//! Finds out how a RAW file holds its samples, which the file does not say.
//!
//! Ground is continuous, so each byte resembles the same byte of the next sample. Where the bytes
//! give no sign of another format, they are 16-bit and little-endian, as most tools write them.

use super::grid;

/// One mean difference is clearly below another if it is less than this share of it.
pub const CLEARLY_LESS: f64 = 0.7;
const SOMEWHAT_LESS: f64 = 0.9;
/// A shorter file is too short to show anything by its bytes.
pub const MIN_BYTES: usize = 32;
/// In a shorter file than this, bytes can repeat by chance.
const SURE_BYTES: usize = 1024;
/// Two 8-bit samples that lie side by side seldom differ by more than this.
const SMALL_STEP: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleFormat {
    U8,
    U16Le,
    U16Be,
    F32Le,
    F32Be,
}

impl SampleFormat {
    /// Reads the value of `world.sample_format`.
    pub fn named(name: &str) -> Result<Self, String> {
        match name.to_lowercase().as_str() {
            "u8" => Ok(Self::U8),
            "u16le" => Ok(Self::U16Le),
            "u16be" => Ok(Self::U16Be),
            "f32le" => Ok(Self::F32Le),
            "f32be" => Ok(Self::F32Be),
            _ => Err(format!(
                "world.sample_format is {name:?}; use u8, u16le, u16be, f32le or f32be"
            )),
        }
    }

    /// The bytes in a sample.
    pub fn size(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16Le | Self::U16Be => 2,
            Self::F32Le | Self::F32Be => 4,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::U8 => "8-bit",
            Self::U16Le | Self::U16Be => "16-bit",
            Self::F32Le | Self::F32Be => "32-bit float (R32)",
        }
    }
}

/// The mean difference between every `step`-th byte and the byte that lies `lag` further on.
fn difference(bytes: &[u8], step: usize, lag: usize) -> f64 {
    let later = bytes.get(lag..).unwrap_or_default();
    let pairs = bytes.iter().zip(later).step_by(step);
    let count = pairs.len().max(1);
    let sum: u64 = pairs.map(|(one, other)| u64::from(one.abs_diff(*other))).sum();
    sum as f64 / count as f64
}

/// Finds the size of a sample. Any 16-bit file comes back as little-endian, because its byte order
/// can be found only once its rows are known.
pub fn detect(
    bytes: &[u8],
    columns: Option<usize>,
    file_name: Option<&str>,
) -> Result<SampleFormat, String> {
    if bytes.len() >= MIN_BYTES {
        if has_32_bit_samples(bytes) {
            return float_format(bytes).ok_or_else(|| {
                let cause = "its samples seem to have 32 bits, but they are not R32 floats that \
                             could be heights; if they are something else, give world.sample_format";
                cause.to_owned()
            });
        }
        if has_16_bit_samples(bytes) {
            return Ok(SampleFormat::U16Le);
        }
        if has_8_bit_samples(bytes) {
            return Ok(SampleFormat::U8);
        }
    }
    let file_name = file_name.unwrap_or_default().to_lowercase();
    match file_name.rsplit_once('.') {
        Some((_, "r8")) => Ok(SampleFormat::U8),
        Some((_, "r16")) => Ok(SampleFormat::U16Le),
        Some((_, "r32")) => Ok(float_format(bytes).unwrap_or(SampleFormat::F32Le)),
        _ => detect_by_shape(bytes, columns),
    }
}

/// In 16-bit samples, the high bytes change less than the low ones, and less from one sample to
/// the next than to the one after that.
fn has_smooth_high_bytes(bytes: &[u8]) -> bool {
    [0, 1].into_iter().any(|high| {
        let to_next = difference(&bytes[high..], 2, 2);
        let to_second_next = difference(&bytes[high..], 2, 4);
        let low_to_next = difference(&bytes[1 - high..], 2, 2);
        to_next < CLEARLY_LESS * to_second_next.min(low_to_next)
    })
}

/// The highest byte of a 32-bit sample resembles that of the next sample, and not the byte halfway.
fn has_32_bit_samples(bytes: &[u8]) -> bool {
    let highest_byte = match float_format(bytes) {
        Some(SampleFormat::F32Be) => 0,
        Some(_) => 3,
        None if bytes.len() < SURE_BYTES => return false,
        None => 3,
    };
    let to_next_sample = difference(&bytes[highest_byte..], 4, 4);
    let to_half_a_sample = difference(&bytes[highest_byte..], 4, 2);
    // A thin wall in 16-bit samples can miss every fourth byte, so the bytes between count too.
    let every_other = &bytes[highest_byte % 2..];
    let repeats = difference(every_other, 2, 4) < SOMEWHAT_LESS * difference(every_other, 2, 2);
    repeats && to_next_sample < CLEARLY_LESS * to_half_a_sample && !has_smooth_high_bytes(bytes)
}

/// The byte order in which the file is floats that could be heights. Bytes in the wrong order give
/// huge numbers, or else only tiny ones.
fn float_format(bytes: &[u8]) -> Option<SampleFormat> {
    const TINY: f32 = 1e-3;
    // A few holes do not hide the format, and get a message of their own.
    const SAMPLES_PER_HOLE: usize = 10;
    let quads = bytes.as_chunks().0;
    let are_heights = |decode: fn([u8; 4]) -> f32| {
        let floats = || quads.iter().copied().map(decode);
        let holes = floats().filter(|&value| !grid::is_height(value)).count();
        holes <= quads.len() / SAMPLES_PER_HOLE && floats().any(|value| value.abs() > TINY)
    };
    if are_heights(f32::from_le_bytes) {
        Some(SampleFormat::F32Le)
    } else if are_heights(f32::from_be_bytes) {
        Some(SampleFormat::F32Be)
    } else {
        None
    }
}

fn has_16_bit_samples(bytes: &[u8]) -> bool {
    difference(bytes, 1, 2) < CLEARLY_LESS * difference(bytes, 1, 1)
}

/// The two bytes of a 16-bit sample are unrelated, or else equal because they were widened from
/// 8 bits. Two 8-bit samples differ a little, and as often within a pair as between pairs.
fn has_8_bit_samples(bytes: &[u8]) -> bool {
    const MIN_STEPS: usize = 8;
    let mut steps = 0;
    let mut small_steps = 0;
    for &[one, other] in bytes.as_chunks().0 {
        if one != other {
            steps += 1;
            small_steps += usize::from(one.abs_diff(other) <= SMALL_STEP);
        }
    }
    let within_pairs = difference(bytes, 2, 1);
    let between_pairs = difference(&bytes[1..], 2, 1);
    small_steps >= MIN_STEPS && 2 * small_steps > steps && within_pairs > between_pairs / 2.0
}

/// For ground that is flat or tiny, or has only cliffs or noise, a square is the likeliest shape.
fn detect_by_shape(bytes: &[u8], columns: Option<usize>) -> Result<SampleFormat, String> {
    let side = bytes.len().isqrt();
    // As many bytes as that never make a square of 16-bit samples.
    if bytes.is_empty() || side * side != bytes.len() {
        return Ok(SampleFormat::U16Le);
    }
    if !side.is_multiple_of(2) {
        return Ok(SampleFormat::U8);
    }
    let Some(columns) = columns else {
        return Err(format!(
            "its bytes could be 8-bit samples in a square of {side}, R32 floats in a square of {}, \
             or 16-bit samples that are not square; give world.sample_format, and world.columns \
             if it is not square",
            side / 2
        ));
    };

    let has_unequal_pairs = difference(bytes, 2, 1) > 0.0;
    if columns == side / 2
        && has_unequal_pairs
        && let Some(format) = float_format(bytes)
    {
        return Ok(format);
    }
    // With 16-bit samples, this many bytes on is half a row away, where the ground is different.
    let is_flat = difference(bytes, 1, 1) == 0.0;
    let next_row_resembles =
        difference(bytes, 1, side) <= CLEARLY_LESS * difference(bytes, 1, 2 * side);
    if columns == side && next_row_resembles && !is_flat {
        return Ok(SampleFormat::U8);
    }
    Ok(SampleFormat::U16Le)
}
