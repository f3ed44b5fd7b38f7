//! Courses made from one run.
