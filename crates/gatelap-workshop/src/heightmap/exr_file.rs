//! Reads OpenEXR files. Terrain3D writes one channel of floats, named `Y`.

use std::io::Cursor;
use std::panic;

use exr::image::{AnyChannel, FlatSamples};
use exr::meta::MetaData;
use exr::meta::header::Header;
use exr::prelude::{ReadChannels, ReadLayers};

use super::grey::GreyPixels;
use super::grid::{self, Grid, Samples};

pub const SIGNATURE: &[u8] = &[0x76, 0x2f, 0x31, 0x01];
/// The most that the channels may hold once they are unpacked. One channel of the largest size fits.
const MAX_UNPACKED_BYTES: usize = 512 << 20;

pub fn read(bytes: &[u8]) -> Result<Grid, String> {
    // The decoder has assertions that a damaged file can break.
    match panic::catch_unwind(|| decode(bytes)) {
        Ok(result) => result,
        Err(_) => Err("the EXR is damaged".to_owned()),
    }
}

fn describe(error: exr::error::Error) -> String {
    match error {
        exr::error::Error::NotSupported(feature) => {
            format!("the EXR cannot be read ({feature}); save it with ZIP or PIZ compression")
        }
        other => format!("the EXR is damaged: {other}"),
    }
}

fn decode(bytes: &[u8]) -> Result<Grid, String> {
    let meta_data = MetaData::read_from_buffered(bytes, false).map_err(describe)?;
    let [header] = &meta_data.headers[..] else {
        return Err("the EXR has several parts, and a heightmap has one".to_owned());
    };
    check_limits(header)?;

    let image = exr::prelude::read()
        .no_deep_data()
        .largest_resolution_level()
        .all_channels()
        .first_valid_layer()
        .all_attributes()
        .non_parallel()
        .from_buffered(Cursor::new(bytes))
        .map_err(describe)?;
    let columns = image.layer_data.size.width();
    let floats = heights(image.layer_data.channel_data.list.into_vec(), columns)?;
    Ok(Grid { samples: Samples::Floats(floats), columns })
}

/// The decoder takes the memory that the header asks for, however short the file is.
fn check_limits(header: &Header) -> Result<(), String> {
    let size = header.layer_size;
    grid::check_size(size.width(), size.height())?;
    let block = header.max_block_pixel_size();
    let most_pixels = size.area().max(block.width().saturating_mul(block.height()));
    if most_pixels.saturating_mul(header.channels.bytes_per_pixel) > MAX_UNPACKED_BYTES {
        return Err(format!(
            "the EXR unpacks to more than {} MiB; save it with a single channel",
            MAX_UNPACKED_BYTES >> 20
        ));
    }
    Ok(())
}

fn heights(mut channels: Vec<AnyChannel<FlatSamples>>, columns: usize) -> Result<Vec<f32>, String> {
    if channels.len() > 1 {
        channels.retain(|channel| channel.name != *"A");
    }
    let names: Vec<String> = channels.iter().map(|channel| channel.name.to_string()).collect();
    let mut planes = Vec::new();
    for channel in channels {
        planes.push(floats(channel.sample_data)?);
    }
    // A file lists its channels in alphabetical order.
    match &mut planes[..] {
        [only] => Ok(std::mem::take(only)),
        [blue, green, red] if names == ["B", "G", "R"] => grey_heights(red, green, blue, columns),
        _ => Err(format!(
            "the EXR has the channels {}; a heightmap has one, or else R, G and B",
            names.join(", ")
        )),
    }
}

fn floats(samples: FlatSamples) -> Result<Vec<f32>, String> {
    match samples {
        FlatSamples::F32(floats) => Ok(floats),
        FlatSamples::F16(halves) => Ok(halves.into_iter().map(f32::from).collect()),
        FlatSamples::U32(_) => Err("the EXR holds integers; save it with floats".to_owned()),
    }
}

fn grey_heights(
    red: &[f32],
    green: &[f32],
    blue: &[f32],
    columns: usize,
) -> Result<Vec<f32>, String> {
    let white = red.iter().fold(0.0, |most: f32, value| most.max(value.abs()));
    let mut grey = GreyPixels::new(white);
    let mut heights = Vec::with_capacity(red.len());
    for index in 0..red.len() {
        heights.push(grey.height(red[index], green[index], blue[index]));
    }
    grey.finish("EXR", columns)?;
    Ok(heights)
}
