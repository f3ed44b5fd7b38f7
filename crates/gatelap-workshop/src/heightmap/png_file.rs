//! Reads and writes PNG files.

use std::io::Cursor;

use super::grey::GreyPixels;
use super::grid::{self, Grid, Samples};

pub const SIGNATURE: &[u8] = b"\x89PNG";
const COLOUR_CHANNELS: usize = 3;
const MAX_PALETTE_COLOURS: usize = 256;

pub fn read(bytes: &[u8]) -> Result<Grid, String> {
    let damaged = |error| format!("the PNG is damaged: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let columns = reader.info().width as usize;
    let rows = reader.info().height as usize;
    grid::check_size(columns, rows)?;
    if let Some(palette) = &reader.info().palette {
        check_palette(palette)?;
    }
    let mut frame = vec![0; reader.output_buffer_size().ok_or("the PNG is too large")?];
    reader.next_frame(&mut frame).map_err(damaged)?;

    let (colour, depth) = reader.output_color_type();
    let is_16_bit = depth == png::BitDepth::Sixteen;
    let pixel_bytes = if is_16_bit { 2 * colour.samples() } else { colour.samples() };
    let level = |pixel: &[u8], channel: usize| {
        if is_16_bit {
            u16::from_be_bytes([pixel[2 * channel], pixel[2 * channel + 1]])
        } else {
            grid::widen(pixel[channel])
        }
    };

    let mut grey = GreyPixels::new(f32::from(u16::MAX));
    let mut levels = Vec::with_capacity(columns * rows);
    for pixel in frame.chunks_exact(pixel_bytes) {
        if colour.samples() < COLOUR_CHANNELS {
            levels.push(level(pixel, 0));
        } else {
            let [red, green, blue] = [0, 1, 2].map(|channel| f32::from(level(pixel, channel)));
            levels.push(grey.height(red, green, blue) as u16);
        }
    }
    grey.finish("PNG", columns)?;
    Ok(Grid { samples: Samples::Levels(levels), columns })
}

/// The decoder panics on a palette of the wrong length.
fn check_palette(palette: &[u8]) -> Result<(), String> {
    let is_whole = palette.len().is_multiple_of(COLOUR_CHANNELS);
    if !is_whole || palette.len() > COLOUR_CHANNELS * MAX_PALETTE_COLOURS {
        return Err("the PNG is damaged: its palette has the wrong length".to_owned());
    }
    Ok(())
}

pub fn encode(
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
