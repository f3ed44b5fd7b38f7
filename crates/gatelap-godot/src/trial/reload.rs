//! The methods that carry a trial over a reload of its level.
