//! Runs that a script helped.
