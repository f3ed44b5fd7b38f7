//! Calibrates a day's course, with fewer laps than `gatelap calibrate` runs.

use gatelap::{Medal, course_file, proposal};
use gatelap_lab::pilot::Autopilot;
use gatelap_lab::player::Tries;
use gatelap_lab::technique_search::Climb;
use gatelap_lab::{Log, Placement, Vehicle, ladder, lap, pacing};

use crate::{Daily, Draft};

const SEARCH_LAPS: usize = 2000;
/// For each skill on each device.
const TRIES_EACH: usize = 20;

impl Draft {
    /// Finds the author's line, sets the medals by skill, and makes a ghost for each.
    pub fn calibrate(&self) -> Daily {
        let Self { world, vehicle, seed, .. } = self;
        let course = &self.file.course;
        let placement = Placement::on_the_line(course, &vehicle.handling());
        let start = &vehicle.place(&placement, world);
        let line = &Climb::new(course, world, vehicle, start).run(*seed, SEARCH_LAPS, &|| ()).line;

        let log = Log::placed(vehicle, &placement, world);
        let (_, author) =
            lap::record(course, world, log, &mut Autopilot::on_line(course, line), "Author");
        let author = author.expect("the search begins from the plain line, which finishes");
        let tries =
            Tries { course, world, vehicle, start, line, seed: *seed, tries_each: TRIES_EACH };
        let by_skill = ladder::propose(&tries.run_all(), author.time(), None);
        let lower_medals = by_skill.unwrap_or_else(|| proposal::from_author(author.time()));
        let medals = proposal::with_author(lower_medals, author.time());

        let bytes = course_file::rewrite_medals(self.text.as_bytes(), &medals);
        let bytes = bytes.expect("the draft is a course file, and the medals are in order");
        let course = &course_file::read(&bytes).expect("it was just written").course;
        let mut ghosts = vec![(Medal::Author, author)];
        for &medal in Medal::ALL {
            let ghost = pacing::ghost_of(medal, course, world, vehicle, &placement, line);
            ghosts.extend(ghost.map(|ghost| (medal, ghost)));
        }
        Daily { text: String::from_utf8_lossy(&bytes).into_owned(), ghosts }
    }
}
