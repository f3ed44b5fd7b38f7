//! Makes a rival's ghost on the island: `rival COURSE_FILE SECONDS NAME GHOST_FILE`.
//!
//! The run takes as much of a fast line as it needs to come just under that time.

use gatelap::{Medal, RaceTime, course_file, proposal};
use gatelap_lab::technique_search::Climb;
use gatelap_lab::{Placement, Vehicle, pacing};
use gatelap_sim::v2::{MoverKind, Travel};

const SEARCH_LAPS: usize = 8000;
const SEED: u64 = 11;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [course_path, seconds, name, ghost_path] = words.as_slice() else {
        return Err("give a course file, the seconds, a name and a file to write".into());
    };
    let time = RaceTime::checked(seconds.parse()?).ok_or("that is no time")?;
    let text =
        course_file::rewrite_medals(&std::fs::read(course_path)?, &proposal::from_author(time))?;
    let file = course_file::read(&text)?;
    let kind = file.world.mover.as_deref().and_then(MoverKind::named).ok_or("it names no mover")?;
    let (course, vehicle) = (&file.course, &Travel::new(kind));
    let world = &island::get().world.with_props(&file.world.props);
    let placement = Placement::on_the_line(course, &vehicle.handling());
    let start = &vehicle.place(&placement, world);
    let line = Climb::new(course, world, vehicle, start).run(SEED, SEARCH_LAPS, &|| ()).line;
    let ghost = pacing::ghost_of(Medal::Author, course, world, vehicle, &placement, &line);
    let ghost = ghost.ok_or("no run that was found is so fast")?.with_name(name);
    std::fs::write(ghost_path, ghost.to_bytes())?;
    println!("{name} takes {}", ghost.time());
    Ok(())
}
