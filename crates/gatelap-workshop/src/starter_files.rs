//! Writes a small working course, to try every command on.

use std::path::{Path, PathBuf};

use gatelap_lab::TICK_RATE;
use glam::DVec2;

use crate::files::{InputError, write_file};
use crate::heightmap;
use crate::project::Project;
use crate::registry::Registry;
use crate::simulator::Simulator;

/// The course, with `VEHICLE` in place of the vehicle's name.
const COURSE: &str = include_str!("../assets/course.toml");
const NAMES: [&str; 4] = ["course.toml", "terrain.png", "course.schema.json", "lap.csv"];
/// Samples along each side of the terrain, the metres between them, and the metres from black to
/// white. The course file gives the last two as well.
const SIDE: usize = 161;
const CELL_SIZE: f64 = 2.0;
const HEIGHT_RANGE: f64 = 70.0;
/// The trace has a row for one tick in this many.
const TICKS_PER_ROW: u32 = 6;

/// Writes a course, its terrain, `schema` and a trace of one lap into `folder`, and returns their
/// paths. If any of them is there already, nothing is written.
///
/// The course is a flight round a hill, so `vehicle` should name one in `registry` that flies.
pub fn write(
    folder: &Path,
    schema: &str,
    registry: &Registry,
    vehicle: &str,
) -> Result<[PathBuf; 4], InputError> {
    let paths = NAMES.map(|name| folder.join(name));
    let [course_path, terrain_path, schema_path, trace_path] = &paths;
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(InputError::new(taken, "it is there already; choose another folder"));
    }
    if registry.vehicle_versions(vehicle).is_empty() {
        return Err(InputError::new(course_path, registry.refuse_vehicle(vehicle)));
    }
    std::fs::create_dir_all(folder).map_err(|error| InputError::new(folder, error))?;
    write_file(course_path, COURSE.replace("\"VEHICLE\"", &format!("{vehicle:?}")).as_bytes())?;
    write_file(terrain_path, &terrain())?;
    write_file(schema_path, schema.as_bytes())?;
    let project = Project::open_with(course_path, registry)?;
    write_file(trace_path, trace(&Simulator::new(&project)?).as_bytes())?;
    Ok(paths)
}

/// The heightmap, as a PNG file.
fn terrain() -> Vec<u8> {
    let middle = (SIDE - 1) as f64 / 2.0;
    let mut samples = Vec::with_capacity(2 * SIDE * SIDE);
    for row in 0..SIDE {
        for column in 0..SIDE {
            let place = (DVec2::new(column as f64, row as f64) - middle) * CELL_SIZE;
            let sample = metres_above_black(place) / HEIGHT_RANGE * f64::from(u16::MAX);
            samples.extend((sample as u16).to_be_bytes());
        }
    }
    heightmap::encode(SIDE, SIDE, png::ColorType::Grayscale, png::BitDepth::Sixteen, &samples)
}

/// A broad, rippled mound with two hills on it. The figures only shape the scenery.
fn metres_above_black(place: DVec2) -> f64 {
    let mound =
        |centre: DVec2, width: f64| (-place.distance_squared(centre) / (width * width)).exp();
    let ripples = 2.0 * (place.x / 17.0 + (place.y / 29.0).sin()).sin() * (place.y / 13.0).cos();
    let land = (20.0 + ripples) * mound(DVec2::ZERO, 110.0);
    let high_hill = 40.0 * mound(DVec2::new(-8.0, 0.0), 38.0);
    let low_hill = 17.0 * mound(DVec2::new(48.0, -42.0), 30.0);
    land + high_hill + low_hill + 1.0
}

fn trace(simulator: &Simulator<'_>) -> String {
    let mut text = "t,x,y,z\n".to_owned();
    let mut ticks = 0;
    simulator.watch_plain_lap(|attempt| {
        ticks += 1;
        if ticks % TICKS_PER_ROW == 0 || !attempt.phase().is_live() {
            let seconds = f64::from(ticks) / f64::from(TICK_RATE);
            let [x, y, z] = attempt.position().to_array();
            text += &format!("{seconds:.4},{x:.3},{y:.3},{z:.3}\n");
        }
    });
    text
}
