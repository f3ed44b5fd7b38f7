//! The core's tests, as one program so that they link once.

mod conditions;
mod course_files;
mod courses;
mod gates;
mod ghost_files;
mod ghosts;
mod layout;
mod marshalling;
mod properties;
mod race_shapes;
mod records;
mod splits;
mod timing_cases;
mod track;
mod values;
