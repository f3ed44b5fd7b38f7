//! Keeps [`Records`](gatelap::records::Records) in a file, safe from crashes and other processes.
//!
//! A [`SaveFile`] does the work and blocks. A [`Store`] does it on a thread of its own.

mod file;
mod store;

pub use file::{SaveError, SaveFile};
pub use store::{Report, Store};
