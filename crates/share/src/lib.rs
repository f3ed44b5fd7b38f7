//! The courses that players of Brumacosta build, and the codes that carry courses and ghosts.
//!
//! An [`Editor`] changes a [`Design`]. [`code`] writes one, or a ghost, as letters and digits, and
//! reads them again. A code comes from a stranger, so everything in it is checked.

pub mod code;
mod design;
mod editor;
mod layout;
mod letters;

pub use crate::design::{Author, Design, MAX_MAKER, MAX_NAME};
pub use crate::editor::Editor;
pub use crate::layout::{Layout, LayoutError, MAX_GATES, MIN_GATES};
