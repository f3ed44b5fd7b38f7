//! Makes a year of daily courses in full, on one core, and proves the author's run on each.

use std::time::Instant;

use daily::Draft;
use gatelap::{Medal, course_file};
use gatelap_lab::{AllowedItems, proof};
use gatelap_sim::v2::Travel;

const FIRST_DAY: &str = "2027-01-01";
const DAYS: usize = 365;

fn main() {
    let began = Instant::now();
    let bare = &island::get().world;
    println!("Generating the island, once: {:.2} s", began.elapsed().as_secs_f64());

    let mut seconds = Vec::new();
    let mut shares = Vec::new();
    let days = std::iter::successors(daily::parse_date(FIRST_DAY), |date| date.next_day());
    for date in days.take(DAYS) {
        let began = Instant::now();
        let draft = Draft::of(date);
        let made = draft.calibrate();
        seconds.push(began.elapsed().as_secs_f64());

        let file = course_file::read(made.text.as_bytes()).expect("it is a course file");
        let world = bare.with_props(&file.world.props);
        let vehicle = Travel::new(daily::vehicle_of(date));
        let (_, author) = &made.ghosts[0];
        let finish =
            proof::verify(author, &file.course, &world, &vehicle, &AllowedItems::Only(Vec::new()));
        assert_eq!(finish.map(|finish| finish.medal), Ok(Some(Medal::Author)), "{date}");
        assert_eq!(made.ghosts.len(), Medal::LADDER.len(), "{date}");
        shares.push(author.time().seconds() / draft.plain_time().seconds());
    }
    for (title, mut values) in [("Seconds to make one", seconds), ("Author over plain", shares)] {
        values.sort_by(f64::total_cmp);
        let [least, median, most] = [0, DAYS / 2, DAYS - 1].map(|place| values[place]);
        println!("{title}: {least:.2} at least, {median:.2} the median, {most:.2} at most");
    }
}
