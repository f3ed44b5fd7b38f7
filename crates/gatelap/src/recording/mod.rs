//! Makes a course from one run.
