//! Makes the daily course of Brumacosta from a date.
//!
//! A course is laid out by dice that the date seeds. It is then checked, searched and raced by
//! modelled players, with the code that `gatelap check` and `gatelap calibrate` use. Nothing here
//! uses more than arithmetic and square roots, so every machine gets the same bytes.
//!
//! Runs are stored against a day's gates and props, so a released layout must never change.

mod course_text;
mod ground;
mod layout;
mod medals;
mod props;

use gatelap::course_file::{self, CourseFile};
use gatelap::ghost::Ghost;
use gatelap::{Medal, RaceTime};
use gatelap_lab::pilot::Autopilot;
use gatelap_lab::{Placement, Vehicle, World, check, lap};
use gatelap_sim::v2::{MoverKind, Travel};
use rand::SeedableRng;
use rand_pcg::Pcg32;
pub use time::Date;

use crate::layout::Layout;

/// The seconds that the plain autopilot may take.
const PLAIN_SECONDS: std::ops::Range<f64> = 38.0..60.0;

/// A day's course, which is sound and can be finished, and has no medals yet.
pub struct Draft {
    text: String,
    file: CourseFile,
    world: World,
    vehicle: Travel,
    seed: u64,
    plain_time: RaceTime,
}

/// A day's course, ready to race.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Daily {
    /// Its course file.
    pub text: String,
    /// A run for each medal. The author's has the inputs that prove it.
    pub ghosts: Vec<(Medal, Ghost)>,
}

impl Daily {
    /// The name and the contents of each of its files. The course file comes last, so whoever
    /// writes them in this order can take it as a sign that the others are there.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let ghost_file =
            |(medal, ghost): &(Medal, Ghost)| (format!("{}.ghost", medal.name()), ghost.to_bytes());
        let mut files: Vec<_> = self.ghosts.iter().map(ghost_file).collect();
        files.push(("course.toml".to_owned(), self.text.clone().into_bytes()));
        files
    }
}

/// Reads a date such as `2027-01-31`.
pub fn parse_date(text: &str) -> Option<Date> {
    let (year, rest) = text.trim().split_once('-')?;
    let (month, day) = rest.split_once('-')?;
    let month = month.parse::<u8>().ok()?.try_into().ok()?;
    Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()
}

/// The vehicle of that day. They take turns.
pub fn vehicle_of(date: Date) -> MoverKind {
    MoverKind::ALL[date.to_julian_day().rem_euclid(3) as usize]
}

impl Draft {
    /// Lays out courses for that day until one passes every check.
    pub fn of(date: Date) -> Self {
        let seed = u64::from(date.to_julian_day().unsigned_abs());
        let mut dice = Pcg32::seed_from_u64(seed);
        loop {
            let layout = Layout::throw(vehicle_of(date), &mut dice);
            if let Some(draft) = layout.and_then(|layout| Self::checked(&layout, date, seed)) {
                return draft;
            }
        }
    }

    fn checked(layout: &Layout, date: Date, seed: u64) -> Option<Self> {
        // What is checked is what the file says, with its rounded numbers.
        let text = course_text::write(layout, date);
        let file = course_file::read(text.as_bytes()).ok()?;
        let world = island::get().world.with_props(&file.world.props);
        let vehicle = Travel::new(layout.kind);
        let course = &file.course;
        let findings = check::survey_for(course, &file.soundness, &world, &vehicle);
        if findings.iter().any(|finding| finding.is_fault()) {
            return None;
        }
        let start = vehicle.place(&Placement::on_the_line(course, &vehicle.handling()), &world);
        let lap = lap::run(course, &world, &vehicle, start, &mut Autopilot::plain(course));
        let plain_time = lap.attempt.finish()?.time;
        let is_fair = lap.misses == 0 && PLAIN_SECONDS.contains(&plain_time.seconds());
        is_fair.then_some(Self { text, file, world, vehicle, seed, plain_time })
    }

    /// Its course file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The time of the plain autopilot.
    pub fn plain_time(&self) -> RaceTime {
        self.plain_time
    }
}
