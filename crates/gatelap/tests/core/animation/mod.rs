//! Animation in ghosts.
