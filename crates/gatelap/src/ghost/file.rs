//! The ghost file: a short header, then the run, deflated. It is plain data from a stranger.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::{Ghost, MAX_NAME, Stored};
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
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], GhostError> {
    let (field, rest) = bytes.split_first_chunk().ok_or(GhostError::Truncated)?;
    *bytes = rest;
    Ok(*field)
}

impl Ghost {
    /// The ghost as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let plain = postcard::to_allocvec(&*self.stored).expect("plain data always serialises");
        let body = compress_to_vec(&plain, 6);
        let (length, checksum) = (body.len() as u32, crc32fast::hash(&body));
        [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &body]
            .concat()
    }

    /// Reads a ghost file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GhostError> {
        if bytes.len() > MAX_BYTES {
            return Err(GhostError::TooLarge);
        }
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(GhostError::NotAGhost)?;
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
        let plain =
            decompress_to_vec_with_limit(body, MAX_INFLATED_BYTES).map_err(|error| match error
                .status
            {
                TINFLStatus::HasMoreOutput => GhostError::Inflates,
                _ => GhostError::Damaged("it cannot be inflated"),
            })?;
        let mut stored: Stored = postcard::from_bytes(&plain)
            .map_err(|_| GhostError::Damaged("it cannot be decoded"))?;
        stored.name = text::plain(&stored.name, MAX_NAME);
        let kind = stored.attachment.as_mut().map(|attachment| &mut attachment.kind);
        for label in [&mut stored.course_id, &mut stored.category].into_iter().chain(kind) {
            *label = text::plain(label, MAX_LABEL);
        }
        Self::from_stored(stored).map_err(GhostError::Damaged)
    }
}
