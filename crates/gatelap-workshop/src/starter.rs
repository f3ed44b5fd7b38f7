//! A small working course, to try every command on.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use gatelap_sim::pilot::Autopilot;
use gatelap_sim::{TICK_RATE, lap};
use glam::DVec2;

use crate::{InputError, Project, heightmap, write_file};

const COURSE: &str = include_str!("../assets/course.toml");
const SIDE: usize = 161;

/// Writes the course, its terrain, `schema` and a trace of one lap into `folder`, and returns their
/// paths. If any of them is there already, nothing is written.
pub fn create(folder: &Path, schema: &str) -> Result<[PathBuf; 4], InputError> {
    let paths = ["course.toml", "terrain.png", "course.schema.json", "lap.csv"]
        .map(|name| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(InputError::new(taken, "it is there already; choose another folder"));
    }
    std::fs::create_dir_all(folder).map_err(|error| InputError::new(folder, error))?;
    write_file(&paths[0], COURSE.as_bytes())?;
    write_file(&paths[1], &terrain())?;
    write_file(&paths[2], schema.as_bytes())?;
    write_file(&paths[3], trace(&Project::open(&paths[0])?)?.as_bytes())?;
    Ok(paths)
}

fn terrain() -> Vec<u8> {
    let sample = |index: usize| {
        let place =
            DVec2::new((index % SIDE) as f64, (index / SIDE) as f64) * 2.0 - (SIDE - 1) as f64;
        let hill = |x: f64, z: f64, width: f64| {
            (-place.distance_squared(DVec2::new(x, z)) / (width * width)).exp()
        };
        let ripples =
            2.0 * (place.x / 17.0 + (place.y / 29.0).sin()).sin() * (place.y / 13.0).cos();
        let height = (20.0 + ripples) * hill(0.0, 0.0, 110.0)
            + 40.0 * hill(-8.0, 0.0, 38.0)
            + 17.0 * hill(48.0, -42.0, 30.0);
        (((height + 1.0) / 70.0 * 65535.0) as u16).to_be_bytes()
    };
    let samples: Vec<u8> = (0..SIDE * SIDE).flat_map(sample).collect();
    heightmap::encode(SIDE, SIDE, png::ColorType::Grayscale, png::BitDepth::Sixteen, &samples)
}

fn trace(project: &Project) -> Result<String, InputError> {
    let ((kind, world), course) = (project.simulation()?, project.course());
    let (mut text, mut ticks) = ("t,x,y,z\n".to_owned(), 0);
    lap::watch(
        course,
        world,
        lap::on_the_line(kind, course, world),
        &mut Autopilot::plain(course),
        |mover, _, attempt| {
            ticks += 1;
            if ticks % 6 == 0 || !attempt.phase().is_live() {
                let [x, y, z] = mover.position().to_array();
                writeln!(
                    text,
                    "{:.4},{x:.3},{y:.3},{z:.3}",
                    f64::from(ticks) / f64::from(TICK_RATE)
                )
                .ok();
            }
        },
    );
    Ok(text)
}
