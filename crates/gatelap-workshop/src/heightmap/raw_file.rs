//! Reads RAW files: samples row by row, with no header.

use gatelap::course_file::WorldSettings;

use super::grid::{self, Grid, Samples};
use super::sample_format::{self, SampleFormat};
use super::{byte_order, squareness};

pub fn read(bytes: &[u8], settings: &WorldSettings) -> Result<Grid, String> {
    let given_columns = settings.columns.map(|columns| (columns as usize).max(1));
    let mut format = match &settings.sample_format {
        Some(name) => SampleFormat::named(name)?,
        None => sample_format::detect(bytes, given_columns, settings.heightmap.as_deref())?,
    };
    let columns = count_columns(bytes.len(), format, given_columns)?;
    if settings.sample_format.is_none() && format == SampleFormat::U16Le {
        format = byte_order::detect(bytes, columns)?;
    }

    let samples = decode(bytes, format);
    if given_columns.is_none() {
        match &samples {
            Samples::Levels(levels) => squareness::check(levels, columns)?,
            Samples::Floats(floats) => squareness::check(floats, columns)?,
        }
    }
    Ok(Grid { samples, columns })
}

fn count_columns(
    length: usize,
    format: SampleFormat,
    given_columns: Option<usize>,
) -> Result<usize, String> {
    let count = length / format.size();
    let columns = given_columns.unwrap_or(count.isqrt().max(1));
    let rows = if given_columns.is_some() { count / columns } else { columns };
    if columns * rows * format.size() != length {
        let shape = match given_columns {
            Some(columns) => format!("rows of {columns}"),
            None => "a square (give world.columns)".to_owned(),
        };
        return Err(format!(
            "it is no PNG or EXR, and its {length} bytes are not {} samples in {shape}",
            format.description()
        ));
    }
    grid::check_size(columns, rows)?;
    Ok(columns)
}

fn decode(bytes: &[u8], format: SampleFormat) -> Samples {
    let pairs = bytes.as_chunks().0.iter().copied();
    let quads = bytes.as_chunks().0.iter().copied();
    match format {
        SampleFormat::U8 => Samples::Levels(bytes.iter().copied().map(grid::widen).collect()),
        SampleFormat::U16Le => Samples::Levels(pairs.map(u16::from_le_bytes).collect()),
        SampleFormat::U16Be => Samples::Levels(pairs.map(u16::from_be_bytes).collect()),
        SampleFormat::F32Le => Samples::Floats(quads.map(f32::from_le_bytes).collect()),
        SampleFormat::F32Be => Samples::Floats(quads.map(f32::from_be_bytes).collect()),
    }
}
