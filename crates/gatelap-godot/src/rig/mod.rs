//! What a racer is made of.
