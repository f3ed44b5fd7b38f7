//! A racer's animation, as a ghost keeps it.
