//! Learning the road from a run that was not perfect.

use gatelap::Respawn;
use gatelap::ghost::Ghost;
use gatelap::timekeeper::{Against, Gap};

use super::*;

/// The run teaches the hairpin, so that a clean racer is followed smoothly.
#[track_caller]
fn assert_teaches_the_hairpin(course: &Course, run: &Ghost) {
    assert_near(Route::choose(course, [run]).length(), 220.0, 4.0);
    assert_smooth(duel(course, [Some(run); 2], &whole(&hairpin()), 15), 0.4);
}

/// A run of the hairpin with a mishap that begins and ends at that distance.
fn run_with(course: &Course, distance: f64, mishap: &[DVec3]) -> Ghost {
    let road = hairpin();
    let positions =
        [&along(&road, -4.9, distance), mishap, &along(&road, distance, 225.0)].concat();
    ghost_of(course, &positions).unwrap()
}

#[test]
fn a_stop_a_spin_a_crash_and_reversing_are_no_part_of_the_road() {
    let road = hairpin();
    let spin = closed_curve(|angle| flat(50.0 + 3.0 * angle.sin(), 3.0 - 3.0 * angle.cos()));
    let crash = open(&[[50, 0], [56, -14], [50, 0]]);
    let turned = open(&[[80, 0], [83, 2], [80, 4], [30, 4], [27, 2], [30, 0], [80, 0]]);
    let mishaps = [
        (50.0, vec![road.at(50.0); 300]),
        (50.0, spin.drive(0.0, spin.length(), 8.0, |_| 0.0)),
        (50.0, along(&crash, 0.0, crash.length())),
        (80.0, along(&turned, 0.0, turned.length())),
        (50.0, [along(&road, 50.0, 48.0), along(&road, 48.0, 50.0)].concat()),
        (160.0, [along(&road, 160.0, 60.0), along(&road, 60.0, 160.0)].concat()),
        (0.5, [along(&road, 0.5, -20.0), along(&road, -20.0, 0.5)].concat()),
    ];
    for gates in [2, 3] {
        let course = plain(&road, gates);
        for (distance, mishap) in &mishaps {
            assert_teaches_the_hairpin(&course, &run_with(&course, *distance, mishap));
        }
    }
}

#[test]
fn what_a_respawn_undid_is_no_part_of_the_road() {
    let road = hairpin();
    let course = changed(&plain(&road, 3), |it| it.respawn = Respawn::Standing);
    let off_the_cliff = open(&[[40, 20], [30, 90]]);
    let mut driver = driven_to(&course, &road, 180.0);
    driver.follow(&along(&off_the_cliff, 0.0, 70.0));
    let place = driver.keeper.respawn().unwrap().position;
    driver.step(place);
    driver.follow(&along(&road, 110.0, 225.0));
    assert_teaches_the_hairpin(&course, driver.keeper.last_run().unwrap().ghost.as_ref().unwrap());
}

#[test]
fn loops_crossings_and_long_spurs_are_part_of_the_road() {
    let roundabout = open(&[[0, 0], [60, 0], [60, 30], [30, 30], [30, 0], [120, 0]]);
    let bridge = open(&[[0, 0], [80, 0], [80, 30], [50, 30], [50, -60]]);
    let spur = open(&[[0, 0], [40, 0], [40, 80], [41, 0], [90, 0]]);
    let small_circuit = closed_curve(|angle| flat(30.0 * angle.sin(), 5.5 * angle.cos()));
    for (road, gates) in [(roundabout, 2), (bridge, 2), (spur, 2), (small_circuit, 1)] {
        let course = plain(&road, gates);
        let run = ghost_of(&course, &whole(&road)).unwrap();
        assert_near(Route::choose(&course, [&run]).length(), road.length(), 3.0);

        assert_smooth(duel(&course, [Some(&run); 2], &whole(&road), 30), 1.5);
    }
}

#[test]
fn a_spiral_ramp_is_no_spin() {
    let ramp = (0..=108).map(|step| {
        let angle = TAU * f64::from(step) / 36.0;
        at(5.0 * angle.sin(), 3.0 * angle / TAU, 5.0 - 5.0 * angle.cos())
    });
    let points = [x(-40.0)].into_iter().chain(ramp).chain([at(40.0, 9.0, 0.0)]);
    let road = Road::new(points.collect(), false);
    let course = plain(&road, 2);
    let run = ghost_of(&course, &whole(&road)).unwrap();
    assert_near(Route::choose(&course, [&run]).length(), road.length(), 2.0);
}

#[test]
fn a_run_from_any_grid_teaches_the_whole_lap() {
    let road = circle();
    for slot in [-12.0, 0.0, 2.0, 25.0] {
        let start = StartLine { position: road.at(slot), facing: DVec3::Z };
        let course = changed(&plain(&road, 4), |it| it.countdown = Some(ms(500)));
        let course = course.to_builder().start(start).build().unwrap();
        let positions = [vec![road.at(slot); 60], along(&road, slot, road.length() + 5.0)].concat();
        let run = ghost_of(&course, &positions).unwrap();
        assert_near(Route::choose(&course, [&run]).length(), road.length() - slot.min(0.0), 1.5);
        let seen = duel(&course, [Some(&run); 2], &positions, 5);
        assert!(seen.alarms == 0 && seen.largest_jump < 0.1, "{seen:?} from {slot} m");
        assert!(seen.largest_live_gap < 0.05, "{seen:?} from {slot} m");
    }
}

#[test]
fn each_lap_keeps_its_own_line() {
    let road = circle();
    let course = road.course(2, 10.0, 2).build().unwrap();
    let lap = road.length();
    let wide_in_lap_two = |distance: f64| {
        if distance > lap { 25.0 * (TAU * distance / lap).sin().powi(2) } else { 0.0 }
    };
    let positions = road.drive(-5.0, 2.0 * lap + 5.0, 20.0, wide_in_lap_two);
    let run = ghost_of(&course, &positions).unwrap();
    let seen = duel(&course, [Some(&run); 2], &positions, 15);
    assert_smooth(seen, 0.2);
    assert!(seen.largest_live_gap < 0.02, "{seen:?}");
}

#[test]
fn a_run_that_skipped_a_gate_still_gives_that_gate_its_place() {
    let road = hairpin();
    let course = changed(&plain(&road, 5), |it| it.miss_penalty = Some(ms(2_000)));
    let swerve = |distance: f64| (7.0 - (distance - 55.0).abs() / 3.0).max(0.0);
    let run = ghost_of(&course, &road.drive(-5.0, 225.0, 20.0, swerve)).unwrap();
    assert_eq!(run.judge(&course).unwrap().penalty, ms(2_000));
    assert_near(Route::choose(&course, [&run]).distance_at_pass(1), 55.0, 3.0);
    assert_smooth(duel(&course, [Some(&run); 2], &whole(&road), 30), 1.0);
}

#[test]
fn a_run_has_no_gap_to_itself_even_where_it_stood_still_or_reversed() {
    let road = hairpin();
    let course = plain(&road, 2);
    let stop = vec![road.at(60.0); 120];
    let parts =
        [along(&road, -5.0, 60.0), stop, along(&road, 60.0, 40.0), along(&road, 40.0, 225.0)];
    let positions = parts.concat();
    let run = ghost_of(&course, &positions).unwrap();
    let seen = duel(&course, [Some(&run); 2], &positions, 30);
    assert!(seen.has_finished && seen.largest_live_gap < 0.06, "{seen:?}");
}

#[test]
fn the_gap_and_the_chart_follow_the_road_and_name_the_rival() {
    let road = hairpin();
    let course = with_road(&road, 2).to_builder().medals(medals(22_000, 30_000)).build().unwrap();
    let slowly = |to: f64| road.drive(-5.0, to, 10.0, |_| 0.0);
    let gap_at_150 = |driver: &mut Driver| {
        driver.keeper.arm(road.at(-5.0));
        driver.follow(&slowly(150.0));
        let Gap { time, against, .. } = driver.keeper.gap().unwrap();
        ((time.seconds() * 10.0).round() / 10.0, against)
    };
    let mut driver = Driver::new(&course, None, road.at(-5.0));
    assert_eq!(driver.keeper.gap(), None);
    assert_eq!(gap_at_150(&mut driver), (0.0, Against::Medal(Medal::Gold)));

    let mut friend = Run::new(course.to_builder(), road.at(-5.0));
    for &corner in &road.points[1..] {
        friend.drive(corner, 30.0);
    }
    driver.keeper.add_ghost(friend.drive(road.at(225.0), 30.0).ghost()).unwrap();
    assert_eq!(gap_at_150(&mut driver), (10.0, Against::Ghost("Lía".to_owned())));

    driver.keeper.arm(road.at(-5.0));
    driver.follow(&whole(&road));
    assert_eq!(gap_at_150(&mut driver), (7.5, Against::Best));
    driver.follow(&road.drive(150.0, 225.0, 10.0, |_| 0.0));
    for &(share, gap) in &driver.keeper.last_run().unwrap().gap_chart {
        assert_near(gap, 11.0 * share, 0.1);
    }
}

#[test]
fn a_route_is_learned_at_the_finish_and_can_be_lent_to_a_racer_without_one() {
    let road = hairpin();
    let course = plain(&road, 2);
    let mut host = driven_to(&course, &road, 200.0);
    assert_eq!(host.keeper.route_source(), Some(Source::Legs));
    host.follow(&along(&road, 200.0, 225.0));
    assert_eq!(host.keeper.route_source(), Some(Source::Run));

    for (course, source) in [(course, Source::Run), (plain(&road, 3), Source::Legs)] {
        let mut guest = Driver::new(&course, None, road.at(-5.0));
        guest.keeper.lend_route(host.keeper.learned_route());
        guest.follow(&along(&road, -5.0, 50.0));
        assert_eq!(guest.keeper.route_source(), Some(source));
    }
}

#[test]
fn a_pacer_of_splits_goes_along_the_road() {
    let road = hairpin();
    let driver = driven_to(&with_road(&road, 2), &road, 110.0);
    let attempt = driver.keeper.attempt().unwrap();
    let pacer = gatelap::splits::Pacer::of_splits(attempt.course(), &times(&[0, 8_000]));
    assert_near(pacer.live_gap(attempt).unwrap().seconds(), 1.5, 0.02);
}
