//! Reads a terrain from a greyscale PNG, or from RAW: 16-bit little-endian samples, row by row.

use std::io::Cursor;

use gatelap::course_file::WorldSettings;
use gatelap_sim::Terrain;
use glam::DVec2;

/// The most samples along one side.
pub const MAX_SIDE: usize = 8193;
/// A larger file is refused.
pub const MAX_BYTES: usize = 256 << 20;

/// Makes a terrain of a file's bytes. The error is a sentence about the file.
pub fn read(bytes: &[u8], settings: &WorldSettings) -> Result<Terrain, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("a heightmap may hold at most {} MiB", MAX_BYTES >> 20));
    }
    let lowest = settings.lowest.unwrap_or(0.0);
    let highest = settings.highest.filter(|&highest| highest > lowest);
    let range = highest
        .ok_or("give world.highest, the height of a white sample, above world.lowest")?
        - lowest;
    let (samples, columns) =
        if bytes.starts_with(b"\x89PNG") { png(bytes)? } else { raw(bytes, settings.columns)? };
    let cell = settings.cell_size.unwrap_or(1.0);
    let centred =
        DVec2::new(1.0 - columns as f64, 1.0 - (samples.len() / columns) as f64) * cell / 2.0;
    let heights =
        samples.into_iter().map(|sample| (lowest + range * f64::from(sample) / 65535.0) as f32);
    Terrain::new(heights.collect(), columns, settings.origin.map_or(centred, DVec2::from), cell)
        .map_err(|error| error.to_string())
}

fn check_size(columns: usize, rows: usize) -> Result<(), String> {
    match columns.max(rows) {
        ..=MAX_SIDE => Ok(()),
        _ => Err(format!(
            "it is {columns} by {rows} samples, and the most is {MAX_SIDE} by {MAX_SIDE}"
        )),
    }
}

fn png(bytes: &[u8]) -> Result<(Vec<u16>, usize), String> {
    let damaged = |error| format!("the PNG is damaged: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (columns, rows) = (reader.info().width as usize, reader.info().height as usize);
    check_size(columns, rows)?;
    // The decoder panics on one.
    if reader.info().palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256) {
        return Err("the PNG is damaged: its palette has the wrong length".to_owned());
    }
    let (colour, depth) = reader.output_color_type();
    let mut frame = vec![0; reader.output_buffer_size().ok_or("the PNG is too large")?];
    reader.next_frame(&mut frame).map_err(damaged)?;
    let width = if depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let sample = |pixel: &[u8]| {
        let channel = |index: usize| {
            u16::from_be_bytes([pixel[index * width], pixel[index * width + width - 1]])
        };
        // Godot and some terrain tools keep the height in red alone.
        let is_height =
            colour.samples() < 3 || [[channel(0); 2], [0; 2]].contains(&[channel(1), channel(2)]);
        is_height.then(|| channel(0)).ok_or("the PNG is in colour; a heightmap is grey")
    };
    Ok((
        frame.chunks_exact(width * colour.samples()).map(sample).collect::<Result<_, _>>()?,
        columns,
    ))
}

fn raw(bytes: &[u8], columns: Option<u32>) -> Result<(Vec<u16>, usize), String> {
    let count = bytes.len() / 2;
    let width = columns.map_or(count.isqrt(), |columns| columns as usize).max(1);
    let rows = if columns.is_some() { count / width } else { width };
    if width * rows * 2 != bytes.len() {
        let shape = columns.map_or("a square (give world.columns)".to_owned(), |columns| {
            format!("rows of {columns}")
        });
        return Err(format!(
            "it is no PNG, and its {} bytes are not 16-bit samples in {shape}",
            bytes.len()
        ));
    }
    check_size(width, rows)?;
    Ok((bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect(), width))
}

pub(crate) fn encode(
    columns: usize,
    rows: usize,
    colour: png::ColorType,
    depth: png::BitDepth,
    data: &[u8],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, columns as u32, rows as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(data));
    written.expect("the data fits the size");
    bytes
}
