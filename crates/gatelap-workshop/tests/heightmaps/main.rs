//! Heightmaps as terrain tools write them.

mod ground;
mod images;
mod raw;
