//! The core's tests, as one program so that they link once.

mod conditions;
mod course_file_roads;
mod course_files;
mod courses;
mod gates;
mod ghost_files;
mod ghosts;
mod grids;
mod layout;
mod marshalling;
mod misses;
mod moving_gates;
mod overrides;
mod padded_ghosts;
mod progress;
mod properties;
mod proposals;
mod race_shapes;
mod record_changes;
mod records;
mod rewrites;
mod splits;
mod timekeeper;
mod timing_cases;
mod track;
mod values;
