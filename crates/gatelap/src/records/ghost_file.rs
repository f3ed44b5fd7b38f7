//! A ghost as the records hold it.
//!
//! Encoding and decoding a ghost are too slow for the frame of a finish. Each is done only when
//! it is first needed, and all the copies of the records share the result.

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

use crate::RaceTime;
use crate::ghost::{Ghost, GhostError};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GhostFile {
    /// A merge does not decode ghosts, so it cannot tell a damaged one. A slower ghost takes the
    /// place of a damaged one by being of a later generation.
    pub generation: u32,
    pub data: GhostData,
}

/// It compares as its bytes do.
#[derive(Clone, Debug)]
pub(super) struct GhostData(Arc<Forms>);

/// At least one of the two is always there.
#[derive(Debug)]
struct Forms {
    bytes: OnceLock<Vec<u8>>,
    ghost: OnceLock<Result<Ghost, GhostError>>,
}

impl GhostData {
    pub fn of_bytes(bytes: Vec<u8>) -> Self {
        Self(Arc::new(Forms { bytes: bytes.into(), ghost: OnceLock::new() }))
    }

    pub fn of_ghost(ghost: &Ghost) -> Self {
        Self(Arc::new(Forms { bytes: OnceLock::new(), ghost: Ok(ghost.clone()).into() }))
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.bytes.get_or_init(|| match self.0.ghost.get() {
            Some(Ok(ghost)) => ghost.to_bytes(),
            _ => unreachable!("data that has no bytes was made from a ghost"),
        })
    }

    pub fn ghost(&self) -> Result<Ghost, GhostError> {
        self.0.ghost.get_or_init(|| Ghost::from_bytes(self.bytes())).clone()
    }

    /// The ghost's time, if it can be had without decoding.
    fn known_time(&self) -> Option<RaceTime> {
        let ghost = self.0.ghost.get()?.as_ref().ok()?;
        Some(ghost.time())
    }
}

impl PartialEq for GhostData {
    fn eq(&self, other: &Self) -> bool {
        if let (Some(ours), Some(theirs)) = (self.known_time(), other.known_time())
            && ours != theirs
        {
            return false;
        }
        self.cmp(other) == Ordering::Equal
    }
}

impl Eq for GhostData {}

impl PartialOrd for GhostData {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for GhostData {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) {
            return Ordering::Equal;
        }
        self.bytes().cmp(other.bytes())
    }
}
