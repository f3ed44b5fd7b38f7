//! Knows the files that are not read, so that they are never taken for RAW samples.

struct Format {
    name: &'static str,
    signatures: &'static [&'static [u8]],
}

const FORMATS: &[Format] = &[
    Format { name: "a TIFF image", signatures: &[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"] },
    Format {
        name: "a JPEG image",
        signatures: &[b"\xff\xd8\xff\xe0", b"\xff\xd8\xff\xe1", b"\xff\xd8\xff\xdb"],
    },
    Format { name: "a WebP image or another RIFF file", signatures: &[b"RIFF"] },
    Format { name: "a GIF image", signatures: &[b"GIF87a", b"GIF89a"] },
    Format { name: "a Photoshop file", signatures: &[b"8BPS"] },
    Format { name: "a DDS texture", signatures: &[b"DDS |"] },
    Format { name: "a Radiance HDR image", signatures: &[b"#?RADIANCE", b"#?RGBE"] },
    Format { name: "a Godot resource", signatures: &[b"RSRC", b"RSCC", b"[gd_resource"] },
    Format { name: "a Terragen terrain", signatures: &[b"TERRAGEN"] },
    Format { name: "an ASCII grid", signatures: &[b"ncols", b"NCOLS"] },
    Format { name: "a ZIP archive", signatures: &[b"PK\x03\x04"] },
    Format { name: "a Git LFS pointer", signatures: &[b"version https://git-lfs"] },
];

/// What kind of file this is, with its article, if it is a known kind that is not read.
pub fn name(bytes: &[u8]) -> Option<&'static str> {
    for format in FORMATS {
        if format.signatures.iter().any(|signature| bytes.starts_with(signature)) {
            return Some(format.name);
        }
    }
    // These signatures are short enough to be samples, so what follows them is checked too.
    let length = (bytes.len() as u32).to_le_bytes();
    match bytes {
        [b'B', b'M', rest @ ..] if rest.starts_with(&length) => Some("a BMP image"),
        [b'P', b'2' | b'5' | b'6' | b'f' | b'F', b'\n' | b' ', b'#' | b'1'..=b'9', ..] => {
            Some("a PGM, PPM or PFM image")
        }
        _ => None,
    }
}
