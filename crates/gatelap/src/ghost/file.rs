//! The ghost file: a short header, then the run, deflated. It is plain data from a stranger.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::de::DeserializeOwned;

use super::stored::Stored;
use super::{Ghost, MAX_NAME, padding};
use crate::text;

/// The newest version of the format that this release reads, and the one it writes.
pub const VERSION: u16 = 1;
/// A larger file is refused.
pub const MAX_BYTES: usize = 8 << 20;
/// A file that inflates to more is refused.
pub const MAX_INFLATED_BYTES: usize = 16 << 20;

const MAGIC: &[u8; 8] = b"GATELAPG";
/// The most characters kept of a course id, a category or an attachment's kind.
const MAX_LABEL: usize = 200;

// The byte before each optional section of the tail. The sections stand in this order.
const EXTRAS: u8 = 1;
const SCRIPT: u8 = 2;
const ANIMATION: u8 = 3;
const INPUTS: u8 = 4;

/// Why bytes cannot be read as a ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GhostError {
    /// The file is something else.
    #[error("this is not a Gatelap ghost file")]
    NotAGhost,
    /// A later release wrote it.
    #[error("the ghost is in format {0} and this Gatelap reads up to {VERSION}; update Gatelap")]
    Newer(u16),
    /// It is over [`MAX_BYTES`].
    #[error("a ghost file may hold at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// It inflates past [`MAX_INFLATED_BYTES`].
    #[error("the ghost inflates past the limit of {} MiB", MAX_INFLATED_BYTES >> 20)]
    Inflates,
    /// Its end is missing.
    #[error("the ghost file is cut short")]
    Truncated,
    /// Its contents make no sense.
    #[error("the ghost file is damaged: {0}")]
    Damaged(&'static str),
    /// It holds more than the run that it claims could need.
    #[error("the ghost is padded: {0}")]
    Padded(&'static str),
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], GhostError> {
    let (field, rest) = bytes.split_first_chunk().ok_or(GhostError::Truncated)?;
    *bytes = rest;
    Ok(*field)
}

/// Checks the header, and returns the deflated body that follows it.
fn body_of(file: &[u8]) -> Result<&[u8], GhostError> {
    if file.len() > MAX_BYTES {
        return Err(GhostError::TooLarge);
    }
    let mut rest = file.strip_prefix(MAGIC).ok_or(GhostError::NotAGhost)?;
    let version = u16::from_le_bytes(take(&mut rest)?);
    if version > VERSION {
        return Err(GhostError::Newer(version));
    }
    let length = u32::from_le_bytes(take(&mut rest)?) as usize;
    let checksum = u32::from_le_bytes(take(&mut rest)?);
    let body = rest.get(..length).ok_or(GhostError::Truncated)?;
    if crc32fast::hash(body) != checksum {
        return Err(GhostError::Damaged("its checksum is wrong"));
    }
    Ok(body)
}

fn decode(body: &[u8]) -> Result<Stored, GhostError> {
    let plain = match decompress_to_vec_with_limit(body, MAX_INFLATED_BYTES) {
        Ok(plain) => plain,
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            return Err(GhostError::Inflates);
        }
        Err(_) => return Err(GhostError::Damaged("it cannot be inflated")),
    };
    let mut rest = plain.as_slice();
    let mut stored: Stored = take_value(&mut rest)?;
    stored.extras = take_section(&mut rest, EXTRAS)?;
    stored.script = take_section(&mut rest, SCRIPT)?;
    stored.animation = take_section(&mut rest, ANIMATION)?;
    stored.inputs = take_section(&mut rest, INPUTS)?;
    if !rest.is_empty() {
        return Err(GhostError::Damaged("it ends in data of an unknown kind"));
    }
    Ok(stored)
}

fn take_value<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, GhostError> {
    let Ok((value, rest)) = postcard::take_from_bytes(bytes) else {
        return Err(GhostError::Damaged("it cannot be decoded"));
    };
    *bytes = rest;
    Ok(value)
}

fn take_section<T: DeserializeOwned + Default>(
    bytes: &mut &[u8],
    tag: u8,
) -> Result<T, GhostError> {
    let Some(section) = bytes.strip_prefix(&[tag]) else {
        return Ok(T::default());
    };
    *bytes = section;
    take_value(bytes)
}

fn encode(stored: &Stored) -> postcard::Result<Vec<u8>> {
    let mut plain = postcard::to_allocvec(stored)?;
    if !stored.extras.is_empty() {
        plain = postcard::to_extend(&(EXTRAS, &stored.extras), plain)?;
    }
    if !stored.script.is_empty() {
        plain = postcard::to_extend(&(SCRIPT, &stored.script), plain)?;
    }
    if !stored.animation.is_empty() {
        plain = postcard::to_extend(&(ANIMATION, &stored.animation), plain)?;
    }
    if !stored.inputs.is_empty() {
        plain = postcard::to_extend(&(INPUTS, &stored.inputs), plain)?;
    }
    Ok(plain)
}

impl Ghost {
    /// The ghost as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let plain = encode(&self.stored).expect("plain data always serialises");
        let body = compress_to_vec(&plain, 6);
        let mut file = MAGIC.to_vec();
        file.extend(VERSION.to_le_bytes());
        file.extend((body.len() as u32).to_le_bytes());
        file.extend(crc32fast::hash(&body).to_le_bytes());
        file.extend(body);
        file
    }

    /// Reads a ghost file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GhostError> {
        let body = body_of(bytes)?;
        let mut stored = decode(body)?;
        stored.name = text::plain(&stored.name, MAX_NAME);
        stored.course_id = text::plain(&stored.course_id, MAX_LABEL);
        stored.category = text::plain(&stored.category, MAX_LABEL);
        if let Some(attachment) = &mut stored.attachment {
            attachment.kind = text::plain(&attachment.kind, MAX_LABEL);
        }
        let ghost = Self::from_stored(stored)?;
        padding::check_attachment(&ghost.stored, body.len()).map_err(GhostError::Padded)?;
        padding::check_inputs(&ghost.stored, body.len()).map_err(GhostError::Padded)?;
        Ok(ghost)
    }
}
