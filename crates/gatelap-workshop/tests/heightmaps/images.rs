//! PNG and EXR files.

use std::io::Cursor;

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage, f16};
use gatelap::course_file::WorldSettings;
use gatelap_workshop::heightmap;

use crate::ground::*;

/// Written by Godot 4.6 with `save_exr(path, true)`, the call that Terrain3D exports with. The
/// image is 48 by 40 in `FORMAT_RF`, and holds `2.5 * x + 10 * y - 7.25`.
const GODOT_EXR: &[u8] = include_bytes!("godot-slope.exr");
const SIDE: usize = 40;

fn png(pixel: impl Fn(usize) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Rgb);
    let data: Vec<u8> = (0..SIDE * SIDE).flat_map(pixel).collect();
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    bytes
}

fn exr(channels: Vec<(&str, FlatSamples)>) -> Vec<u8> {
    let list = channels.into_iter().map(|(name, samples)| AnyChannel::new(name, samples)).collect();
    let mut bytes = Vec::new();
    let image = Image::from_channels((SIDE, SIDE), AnyChannels::sort(list));
    image.write().non_parallel().to_buffered(Cursor::new(&mut bytes)).unwrap();
    bytes
}

#[test]
fn a_png_that_is_nearly_grey_has_the_heights_of_its_grey() {
    let flat = Ground::new("flat", SIDE, SIDE, |_, _, _| 0.4);
    let images = [
        png(|index| if index == 5 { [102, 103, 102] } else { [102; 3] }),
        png(|index| if index % 2 == 0 { [99, 102, 102] } else { [102, 102, 104] }),
        png(|index| if index == 5 { [255, 102, 102] } else { [102; 3] }),
        png(|index| [102, index as u8 % 2, 0]),
    ];
    for image in images {
        assert_eq!(flat.compare(&image, &settings(None), 0.001), Ok(()));
    }
}

#[test]
fn a_png_in_colour_is_refused() {
    let images = [
        png(|index| [60, 120 + index as u8 % 50, 40]),
        png(|_| [102, 102, 110]),
        png(|index| if index < 2 { [20, 40, 200] } else { [102; 3] }),
    ];
    for image in images {
        assert_refused(&image, &settings(None), "the PNG is in colour");
    }
}

#[test]
fn an_exr_from_godot_is_read_in_metres() {
    for columns in [None, Some(7)] {
        let mut settings = WorldSettings::default();
        settings.columns = columns;
        let terrain = heightmap::read(GODOT_EXR, &settings).unwrap();
        assert_eq!(terrain.size(), (48, 40));
        for (index, &height) in terrain.heights().iter().enumerate() {
            assert_eq!(height, 2.5 * (index % 48) as f32 + 10.0 * (index / 48) as f32 - 7.25);
        }
    }
}

#[test]
fn an_exr_may_hold_shares_half_floats_or_grey_in_three_channels() {
    let ground = Ground::new("hills", SIDE, SIDE, hills);
    let shares = || FlatSamples::F32(ground.shares.iter().map(|&share| share as f32).collect());
    let halves = FlatSamples::F16(ground.metres().into_iter().map(f16::from_f32).collect());
    let all = |value| FlatSamples::F32(vec![value; SIDE * SIDE]);
    let images = [
        exr(vec![("height", shares())]),
        exr(vec![("R", halves)]),
        exr(vec![("R", shares()), ("G", shares()), ("B", shares()), ("A", all(1.0))]),
        exr(vec![("R", shares()), ("G", all(0.0)), ("B", all(0.0))]),
    ];
    for image in images {
        assert_eq!(ground.compare(&image, &settings(None), 0.07), Ok(()));
    }

    let refused = [
        (exr(vec![("R", shares()), ("G", all(0.5)), ("B", all(0.1))]), "the EXR is in colour"),
        (exr(vec![("U", shares()), ("V", shares())]), "has the channels U, V"),
        (exr(vec![("Y", FlatSamples::U32(vec![7; SIDE * SIDE]))]), "holds integers"),
    ];
    for (image, words) in refused {
        assert_refused(&image, &settings(None), words);
    }
}

#[test]
fn an_exr_that_is_cut_short_or_claims_to_be_huge_is_refused() {
    for length in (4..GODOT_EXR.len()).step_by(97) {
        assert_refused(&GODOT_EXR[..length], &WorldSettings::default(), "the EXR is damaged");
    }
    let key = b"dataWindow\0box2i\0";
    let window = GODOT_EXR.windows(key.len()).position(|bytes| bytes == key).unwrap() + key.len();
    // After the attribute's length come the least x and y, and then the greatest x.
    let greatest_x = window + 12;
    let mut huge = GODOT_EXR.to_vec();
    huge[greatest_x..greatest_x + 4].copy_from_slice(&99_999_i32.to_le_bytes());
    assert_refused(&huge, &WorldSettings::default(), "it is 100000 by 40 samples");
}
