//! Reads a terrain from a grey PNG, an EXR, or a RAW file of 8-bit, 16-bit or float samples.

mod byte_order;
mod exr_file;
mod grey;
mod grid;
mod other_formats;
mod png_file;
mod raw_file;
mod sample_format;
mod squareness;

use gatelap::course_file::WorldSettings;
use gatelap_lab::Terrain;
use glam::DVec2;

pub use self::grid::MAX_SIDE;
use self::grid::{Grid, MAX_METRES, Samples};
pub(crate) use self::png_file::encode;

/// A larger file is refused.
pub const MAX_BYTES: usize = 256 << 20;

/// Filters overshoot, so floats this far outside 0 to 1 are still shares of the height range.
const OVERSHOOT: f32 = 0.01;
/// Floats that pass 1 but stay under this could be metres or overshooting shares.
const DOUBTFUL_METRES: f64 = 2.0;

/// Makes a terrain of a file's bytes. The error is a sentence about the file.
pub fn read(bytes: &[u8], settings: &WorldSettings) -> Result<Terrain, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("a heightmap may hold at most {} MiB", MAX_BYTES >> 20));
    }
    let Grid { samples, columns } = decode(bytes, settings)?;
    let heights = match samples {
        Samples::Levels(levels) => heights_of_levels(&levels, settings)?,
        Samples::Floats(floats) => heights_of_floats(floats, columns, settings)?,
    };

    let cell = settings.cell_size.unwrap_or(1.0);
    let rows = heights.len() / columns;
    let origin = match settings.origin {
        Some(origin) => DVec2::from(origin),
        None => DVec2::new(1.0 - columns as f64, 1.0 - rows as f64) * cell / 2.0,
    };
    Terrain::new(heights, columns, origin, cell).map_err(|error| error.to_string())
}

fn decode(bytes: &[u8], settings: &WorldSettings) -> Result<Grid, String> {
    if bytes.starts_with(png_file::SIGNATURE) {
        return png_file::read(bytes);
    }
    if bytes.starts_with(exr_file::SIGNATURE) {
        return exr_file::read(bytes);
    }
    // RAW samples can look like any signature, so a stated format settles that they are samples.
    if settings.sample_format.is_none()
        && let Some(format) = other_formats::name(bytes)
    {
        return Err(format!("it is {format}; a heightmap has to be a PNG, EXR or RAW file"));
    }
    raw_file::read(bytes, settings)
}

/// The heights of black and of white.
struct HeightRange {
    lowest: f64,
    span: f64,
}

impl HeightRange {
    fn new(settings: &WorldSettings) -> Result<Self, String> {
        let lowest = settings.lowest.unwrap_or(0.0);
        match settings.highest {
            Some(highest) if highest > lowest => Ok(Self { lowest, span: highest - lowest }),
            _ => Err("give world.highest, the height of a white sample, above world.lowest".into()),
        }
    }

    fn height(&self, sample: f64, white: f64) -> f32 {
        (self.lowest + self.span * sample / white) as f32
    }
}

fn heights_of_levels(levels: &[u16], settings: &WorldSettings) -> Result<Vec<f32>, String> {
    let range = HeightRange::new(settings)?;
    Ok(levels.iter().map(|&level| range.height(f64::from(level), f64::from(u16::MAX))).collect())
}

/// Terrain3D writes metres. Terrain generators write shares of the height range, from 0 to 1.
fn heights_of_floats(
    mut floats: Vec<f32>,
    columns: usize,
    settings: &WorldSettings,
) -> Result<Vec<f32>, String> {
    if let Some(index) = floats.iter().position(|value| !grid::is_height(*value)) {
        return Err(format!(
            "{} is {:e}, and a height has to be a number within {MAX_METRES} m of zero",
            grid::name_of_sample(index, columns),
            floats[index]
        ));
    }
    let least = floats.iter().copied().fold(f32::INFINITY, f32::min);
    let most = floats.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let are_shares = least >= -OVERSHOOT && most <= 1.0 + OVERSHOOT;
    if !are_shares {
        check_metres(least, most, settings)?;
        return Ok(floats);
    }
    if settings.highest.is_none() {
        let cause = "its floats lie between 0 and 1, so give world.highest, the height of a \
                     sample of 1 (which is 1 if they are metres already)";
        return Err(cause.to_owned());
    }
    let range = HeightRange::new(settings)?;
    for value in &mut floats {
        *value = range.height(f64::from(*value), 1.0);
    }
    Ok(floats)
}

/// Metres need no height range. One that is given and does not fit them shows a misunderstanding.
fn check_metres(least: f32, most: f32, settings: &WorldSettings) -> Result<(), String> {
    // People round the range that their editor shows.
    const ROUNDING: f64 = 1.0;
    let is_too_low = settings.lowest.is_some_and(|lowest| f64::from(least) < lowest - ROUNDING);
    let is_too_high = settings.highest.is_some_and(|highest| f64::from(most) > highest + ROUNDING);
    let is_doubtful = f64::from(most.max(-least)) < DOUBTFUL_METRES
        && settings.highest.is_some_and(|highest| highest > DOUBTFUL_METRES);
    if is_too_low || is_too_high || is_doubtful {
        return Err(format!(
            "its floats run from {least} to {most}, which does not fit world.lowest and \
             world.highest; leave those out if the floats are metres, or export them from 0 to 1"
        ));
    }
    Ok(())
}
