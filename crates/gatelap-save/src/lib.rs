//! Keeps [`Records`](gatelap::records::Records) in a file, safe from crashes and other processes.
//!
//! A [`Store`] holds the records in memory and saves each change, on a thread of its own or
//! without one. A [`SaveFile`] loads or saves everything at once, and blocks while it does.
//! Call [`flush_all`] before the program ends, in case something still holds a store.
//!
//! ```
//! use gatelap_save::{SaveFile, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("records.json");
//! let mut store = Store::open(SaveFile::new(&path));
//! store.change(|records| records.grant("sprint", "pennant"));
//!
//! for problem in gatelap_save::flush_all() {
//!     eprintln!("{problem}");
//! }
//! assert_eq!(SaveFile::new(&path).load()?.records, *store.records());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod disk;
mod error;
mod file;
mod journal;
mod lock;
mod mirror;
mod page;
mod paths;
mod quitting;
mod reader;
mod receipts;
mod saver;
mod store;
#[cfg(windows)]
mod windows;

pub use book::unix_millis;
pub use error::SaveError;
pub use file::SaveFile;
pub use page::{PageCopy, PageStorage};
pub use quitting::flush_all;
pub use store::{Report, Store};
