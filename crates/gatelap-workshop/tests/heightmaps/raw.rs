//! RAW files, which do not say what they hold.

use std::f64::consts::TAU;

use gatelap_workshop::heightmap;

use crate::ground::*;

struct Writer {
    format: &'static str,
    /// The most that writing changes a height, in metres.
    error: f32,
    write: fn(f64) -> Vec<u8>,
}

fn level(share: f64) -> u16 {
    (share * 65_535.0).round() as u16
}

fn byte(share: f64) -> u8 {
    (share * 255.0).round() as u8
}

const U8: Writer = Writer { format: "u8", error: 0.4, write: |share| vec![byte(share)] };
const U16: Writer =
    Writer { format: "u16le", error: 0.002, write: |share| level(share).to_le_bytes().into() };
const WIDENED: Writer = Writer { format: "u16le", error: 0.4, write: |share| vec![byte(share); 2] };
const SHIFTED: Writer = Writer { format: "u16le", error: 1.2, write: |share| vec![0, byte(share)] };
const U16_BIG: Writer =
    Writer { format: "u16be", error: 0.002, write: |share| level(share).to_be_bytes().into() };
const R32: Writer =
    Writer { format: "f32le", error: 0.001, write: |share| (share as f32).to_le_bytes().into() };
const R32_BIG: Writer =
    Writer { format: "f32be", error: 0.001, write: |share| (share as f32).to_be_bytes().into() };
const R32_METRES: Writer = Writer {
    format: "f32le",
    error: 0.001,
    write: |share| ((share * HIGHEST) as f32).to_le_bytes().into(),
};
const WRITERS: [Writer; 8] = [U8, U16, WIDENED, SHIFTED, U16_BIG, R32, R32_BIG, R32_METRES];

impl Writer {
    fn bytes(&self, ground: &Ground) -> Vec<u8> {
        ground.shares.iter().flat_map(|&share| (self.write)(share)).collect()
    }

    fn read_back(&self, ground: &Ground, columns: Option<usize>) -> Result<(), String> {
        let result = ground.compare(&self.bytes(ground), &settings(columns), self.error);
        let example = (self.write)(0.3);
        result.map_err(|fault| {
            format!("{} {example:x?}, {}, {columns:?}: {fault}", self.format, ground.name)
        })
    }
}

fn grounds(sizes: &[[usize; 2]]) -> Vec<Ground> {
    let mut grounds = Vec::new();
    for &[columns, rows] in sizes {
        for (name, shape) in SHAPES {
            grounds.push(Ground::new(name, columns, rows, shape));
        }
    }
    grounds
}

#[test]
fn a_square_in_any_format_is_read_rightly_with_or_without_its_columns() {
    let mut faults = Vec::new();
    for ground in
        grounds(&[[9; 2], [16; 2], [17; 2], [32; 2], [33; 2], [64; 2], [129; 2], [256; 2]])
    {
        for writer in WRITERS {
            faults.extend(writer.read_back(&ground, None).err());
            faults.extend(writer.read_back(&ground, Some(ground.columns)).err());
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Each of these sizes has as many bytes as a square in the same format or in another.
#[test]
fn a_rectangle_is_read_with_its_columns_and_refused_without_them() {
    let mut faults = Vec::new();
    for ground in grounds(&[[128, 64], [64, 128], [256, 64], [64, 256]]) {
        for writer in WRITERS {
            faults.extend(writer.read_back(&ground, Some(ground.columns)).err());
            let fault = writer.read_back(&ground, None).unwrap_err();
            if !fault.contains("world.columns") {
                faults.push(fault);
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn built_shapes_and_noise_are_16_bit_and_little_endian() {
    let shapes: [(&str, Shape); 12] = [
        ("black", |_, _, _| 0.0),
        ("flat", |_, _, _| 0.3),
        ("slope along x", |x, _, _| x),
        ("slope along z", |_, z, _| z),
        ("raised slope", |x, _, _| 0.0635 + x / 8.0),
        ("tilt", |x, z, _| (x + z) / 2.0),
        ("wall along z", |x, _, _| if (0.5..0.52).contains(&x) { 0.61 } else { 0.0 }),
        ("raised wall", |x, _, _| if (0.5..0.52).contains(&x) { 0.61 } else { 0.25 }),
        ("wall along x", |_, z, _| if (0.5..0.52).contains(&z) { 0.61 } else { 0.1 }),
        ("cliff", |x, _, _| if x < 0.5 { 0.25 } else { 1.0 }),
        ("ripples", |x, z, _| 0.3 + 0.1 * (x * 2.0 * TAU).sin() + 0.3 * z),
        ("noise", |_, _, noise| noise.abs()),
    ];
    let mut faults = Vec::new();
    for side in (2..40).chain([64, 65, 128, 256]) {
        for (name, shape) in shapes {
            let ground = Ground::new(name, side, side, shape);
            for writer in [U16, WIDENED] {
                faults.extend(writer.read_back(&ground, None).err());
                faults.extend(writer.read_back(&ground, Some(side)).err());
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_setting_or_the_extension_settles_what_the_bytes_cannot() {
    let flat = Ground::new("flat", 32, 32, |_, _, _| 0.4);
    for writer in WRITERS {
        let mut stated = settings(None);
        stated.sample_format = Some(writer.format.to_owned());
        assert_eq!(flat.compare(&writer.bytes(&flat), &stated, writer.error), Ok(()));
    }
    assert_refused(&U8.bytes(&flat), &settings(None), "could be 8-bit samples in a square of 32");

    let mut named = settings(Some(32));
    named.heightmap = Some("flat.R32".to_owned());
    assert_eq!(heightmap::read(&[0; 4 * 32 * 32], &named).unwrap().size(), (32, 32));
    named.sample_format = Some("f64".to_owned());
    assert_refused(&[0; 8], &named, "use u8, u16le, u16be, f32le or f32be");
}

#[test]
fn floats_that_are_no_heights_or_do_not_fit_the_range_are_refused() {
    let mut ground = Ground::new("hills", 32, 32, hills);
    let mut low = settings(None);
    low.highest = Some(50.0);
    assert_refused(&R32_METRES.bytes(&ground), &low, "leave those out if the floats are metres");
    low.highest = None;
    assert_eq!(ground.compare(&R32_METRES.bytes(&ground), &low, 0.001), Ok(()));
    assert_refused(&R32.bytes(&ground), &low, "between 0 and 1, so give world.highest");

    let integers: Vec<u8> =
        ground.shares.iter().flat_map(|share| ((share * 4e9) as u32).to_le_bytes()).collect();
    assert_refused(&integers, &settings(Some(32)), "seem to have 32 bits");

    ground.shares[70] = 1.2;
    assert_refused(&R32.bytes(&ground), &settings(None), "or export them from 0 to 1");
    ground.shares[70] = f64::NAN;
    assert_refused(&R32.bytes(&ground), &settings(None), "column 6 of row 2 is NaN");
}

#[test]
fn other_kinds_of_file_are_refused_by_name_even_if_their_length_fits() {
    let starts: [(&[u8], &str); 6] = [
        (b"II*\0", "a TIFF image"),
        (b"\xff\xd8\xff\xe0", "a JPEG image"),
        (b"BM\0\x02\0\0", "a BMP image"),
        (b"P5\n16 16", "a PGM"),
        (b"RSCC", "a Godot resource"),
        (b"version https://git-lfs", "a Git LFS pointer"),
    ];
    for (start, name) in starts {
        let mut bytes = start.to_vec();
        bytes.resize(512, 0);
        assert_refused(&bytes, &settings(None), name);
        assert_refused(&bytes, &settings(Some(16)), name);
    }
}
