//! The daily course.

use std::collections::HashSet;

use daily::{Date, Draft};
use gatelap::{Medal, course_file};
use gatelap_lab::pilot::Autopilot;
use gatelap_lab::{AllowedItems, Digest, Placement, Vehicle, check, lap, proof};
use gatelap_sim::v2::{MoverKind, Travel};

fn days(count: usize) -> impl Iterator<Item = Date> {
    std::iter::successors(daily::parse_date("2027-01-01"), |date| date.next_day()).take(count)
}

#[test]
fn a_year_of_courses_are_all_different_sound_and_finished_and_none_has_changed() {
    let (mut fingerprints, mut digest) = (HashSet::new(), Digest::default());
    for date in days(365) {
        let draft = Draft::of(date);
        let file = course_file::read(draft.text().as_bytes()).unwrap();
        let (course, world) = (&file.course, island::get().world.with_props(&file.world.props));
        let vehicle = Travel::new(MoverKind::named(file.world.mover.as_ref().unwrap()).unwrap());
        let findings = check::survey_for(course, &file.soundness, &world, &vehicle);
        assert!(!findings.is_empty() && !findings.iter().any(|it| it.is_fault()), "{date}");
        let start = vehicle.place(&Placement::on_the_line(course, &vehicle.handling()), &world);
        let lap = lap::run(course, &world, &vehicle, start, &mut Autopilot::plain(course));
        assert!(lap.attempt.finish().is_some_and(|it| it.time.seconds() < 60.0), "{date}");
        assert!(course.gates().iter().any(|gate| gate.ways().count() > 1), "{date}");
        assert!(fingerprints.insert(course.fingerprint()), "{date}");
        digest.add_bytes(draft.text().as_bytes());
    }
    // Stored runs are proved against these very courses.
    assert_eq!(digest.value(), 13_734_614_364_682_150_844);
}

#[test]
fn each_vehicle_gets_a_ladder_with_ghosts_and_a_proved_author() {
    let mut kinds = HashSet::new();
    for date in days(3) {
        let draft = Draft::of(date);
        let made = draft.calibrate();
        let file = course_file::read(made.text.as_bytes()).unwrap();
        let medals: Vec<_> = made
            .ghosts
            .iter()
            .map(|(_, it)| it.judge(&file.course).unwrap().medal.unwrap())
            .collect();
        assert_eq!(medals, Medal::LADDER, "{date}");

        let world = island::get().world.with_props(&file.world.props);
        let vehicle = Travel::new(daily::vehicle_of(date));
        let author = &made.ghosts[0].1;
        proof::verify(author, &file.course, &world, &vehicle, &AllowedItems::Only(vec![])).unwrap();
        assert!(author.time().seconds() < 0.85 * draft.plain_time().seconds(), "{date}");
        assert_eq!(made.files().last().unwrap().0, "course.toml");
        kinds.insert(vehicle.name().to_owned());
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn only_a_real_date_is_read() {
    assert_eq!(daily::parse_date(" 2028-2-29\n").unwrap().to_string(), "2028-02-29");
    for text in ["2027-02-29", "2027-13-01", "27/01/2027", "2027-01", "", "-1-01-01", "99999-01-01"]
    {
        assert_eq!(daily::parse_date(text), None, "{text}");
    }
}
