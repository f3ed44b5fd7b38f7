//! The wrong way, on a known road and on an unknown one.

use gatelap::WrongWay;
use gatelap::timekeeper::Notice;

use super::*;

/// A lane that goes 7 m wide of the gate at that distance.
fn missing(gate: f64) -> impl Fn(f64) -> f64 {
    move |distance: f64| (9.0 - (distance - gate).abs() / 2.0).clamp(0.0, 7.0)
}

#[test]
fn driving_backwards_warns_within_two_seconds_and_keeps_warning() {
    for road in [circle(), figure_of_eight()] {
        let unknown = plain(&road, 4);
        let run = ghost_of(&unknown, &whole(&road)).unwrap();
        for (course, known) in [(&with_road(&road, 4), None), (&unknown, Some(&run))] {
            for (turn, speed) in [(3.0, 20.0), (120.0, 6.0), (290.0, 80.0)] {
                let back = road.drive(turn, turn - 2.0 * road.length(), speed, |_| 0.0);
                let warning = turn_round(course, known, &along(&road, -5.0, turn), &back);
                assert!(warning.seconds <= 2.0 && warning.lapses == 0, "{warning:?} at {turn} m");
            }
        }
    }
}

#[test]
fn setting_off_backwards_from_the_grid_warns_even_before_a_flying_start() {
    let road = circle();
    let flying = with_road(&road, 4);
    for course in [flying.clone(), changed(&flying, |it| it.countdown = Some(ms(100)))] {
        for slot in [-5.0, 30.0] {
            let mut driver = driven(&course, &[road.at(slot); 20]);
            driver.follow(&along(&road, slot, slot - 40.0));
            assert!(driver.keeper.is_wrong_way(), "from {slot} m");
            driver.follow(&along(&road, slot - 40.0, -300.0));
            assert!(driver.keeper.is_wrong_way() && driver.alarms == 1, "from {slot} m");
            driver.keeper.arm(road.at(slot));
            let mut notices = std::iter::from_fn(|| driver.keeper.next_notice());
            assert!(notices.any(|notice| notice == Notice::WrongWay(false)));
        }
    }
}

#[test]
fn before_a_flying_start_nothing_else_warns() {
    let road = circle();
    let forwards = driven(&with_road(&road, 4), &along(&road, 30.0, 400.0));
    let off_the_road = driven(&with_road(&road, 4), &road.drive(-5.0, -200.0, 20.0, |_| -30.0));
    let unknown = driven(&plain(&road, 4), &along(&road, -5.0, -200.0));
    let stage = driven(&with_road(&hairpin(), 2), &along(&hairpin(), 200.0, -20.0));
    assert_eq!([forwards, off_the_road, unknown, stage].map(|driver| driver.alarms), [0; 4]);
}

#[test]
fn a_bounce_or_a_long_stop_is_not_the_wrong_way_and_a_little_ground_ends_a_warning() {
    let road = hairpin();
    let mut driver = driven_to(&with_road(&road, 2), &road, 80.0);
    driver.follow(&road.drive(80.0, 74.0, 2.0, |_| 0.0));
    for tick in 0..3_000 {
        driver.step(road.at(74.0 + 0.2 * f64::from(tick).sin()));
    }
    driver.follow(&along(&road, 74.0, 90.0));
    driver.follow(&road.drive(90.0, 75.0, 40.0, |_| 0.0));
    driver.follow(&along(&road, 75.0, 95.0));
    assert_eq!(driver.alarms, 0);
    driver.follow(&along(&road, 95.0, 50.0));
    driver.follow(&[road.at(50.0); 200]);
    assert!(driver.keeper.is_wrong_way());
    driver.follow(&along(&road, 50.0, 56.0));
    assert!(!driver.keeper.is_wrong_way());
}

#[test]
fn turning_back_for_a_missed_gate_is_the_right_way() {
    let road = straight(400);
    for penalty in [None, Some(ms(2_000))] {
        for course in [with_road(&road, 3), plain(&road, 3)] {
            let course = changed(&course, |it| it.miss_penalty = penalty);
            let mut driver = driven(&course, &road.drive(-5.0, 260.0, 20.0, missing(200.0)));
            driver.follow(&road.drive(260.0, 175.0, 20.0, missing(200.0)));
            driver.follow(&along(&road, 175.0, 405.0));
            assert!(driver.has_finished() && driver.alarms == 0);
        }
    }
}

#[test]
fn going_on_far_past_a_missed_gate_is_wrong_unless_it_may_be_skipped() {
    let road = straight(400);
    for (penalty, is_wrong) in [(None, true), (Some(ms(2_000)), false)] {
        for course in [with_road(&road, 3), plain(&road, 3)] {
            let course = changed(&course, |it| it.miss_penalty = penalty);
            let driver = driven(&course, &road.drive(-5.0, 350.0, 20.0, missing(200.0)));
            assert_eq!(driver.keeper.is_wrong_way(), is_wrong);
        }
    }
}

#[test]
fn half_a_lap_past_a_missed_gate_the_racer_is_on_the_way_to_it_again() {
    let road = circle();
    let gate = road.length() / 4.0;
    let mut driver = driven(&with_road(&road, 4), &road.drive(-5.0, 200.0, 20.0, missing(gate)));
    assert!(driver.keeper.is_wrong_way());
    driver.follow(&along(&road, 200.0, road.length() + 50.0));
    assert!(!driver.keeper.is_wrong_way());
    assert_near(driver.keeper.distance(), 50.0, 0.5);
}

#[test]
fn an_unknown_road_may_lead_anywhere_without_an_alarm() {
    let away_at_first = open(&[[0, 0], [150, 0], [150, 30], [-60, 30], [-60, 0], [-40, 0]]);
    let switchback = open(&[[0, 0], [150, 0], [150, 25], [20, 25], [20, 50], [200, 50]]);
    for road in [hairpin(), away_at_first, switchback] {
        let driver = driven(&plain(&road, 2), &whole(&road));
        assert!(driver.has_finished() && driver.alarms == 0);
    }
}

#[test]
fn a_road_that_comes_back_through_the_last_gate_raises_no_alarm() {
    let road = open(&[[0, 0], [100, 0], [-20, 0]]);
    let gates = [(0.0, 1.0), (80.0, 1.0), (-10.0, -1.0)];
    let course = Course::builder("test").gates(gates.map(|(at, way)| line_gate(x(at), x(way))));
    for course in [course.clone(), course.road(road.points.clone())] {
        let driver = driven(&course.build().unwrap(), &whole(&road));
        assert!(driver.has_finished() && driver.alarms == 0);
    }
}

#[test]
fn an_unknown_road_still_warns_on_a_straight_and_back_through_a_gate() {
    let road = straight(400);
    let back = along(&road, 380.0, 0.0);
    let warning = turn_round(&plain(&road, 3), None, &along(&road, -5.0, 380.0), &back);
    assert!(warning.seconds < 5.5 && warning.lapses == 0, "{warning:?}");
    let road = hairpin();
    let back = along(&road, 10.0, -20.0);
    let warning = turn_round(&plain(&road, 2), None, &along(&road, -5.0, 10.0), &back);
    assert!(warning.seconds < 0.8 && warning.lapses == 0, "{warning:?}");
}

#[test]
fn going_back_through_a_gate_warns_even_while_the_next_gate_comes_steadily_nearer() {
    let gates = [line_gate(x(0.0), DVec3::X), line_gate(flat(-3_000.0, 4_000.0), DVec3::Z)];
    let course = Course::builder("test").gates(gates).build().unwrap();
    let road = straight(100);
    for turn in [40.0, 50.0, 60.0, 70.0] {
        let back = along(&road, turn, -60.0);
        let warning = turn_round(&course, None, &along(&road, -5.0, turn), &back);
        assert_near(warning.seconds, turn / 20.0, 0.3);
    }
}

#[test]
fn a_racer_who_has_respawned_in_a_gate_may_roll_back_a_little() {
    let road = straight(400);
    for course in [with_road(&road, 3), plain(&road, 3)] {
        let mut driver = driven_to(&course, &road, 250.0);
        let place = driver.keeper.respawn().unwrap().position;
        for tick in 0..300 {
            driver.step(place + x(0.05 * f64::from(tick).cos()));
        }
        driver.follow(&road.drive(200.0, 197.0, 1.0, |_| 0.0));
        assert_eq!(driver.alarms, 0);
        driver.follow(&road.drive(197.0, 190.0, 10.0, |_| 0.0));
        assert!(driver.keeper.is_wrong_way());
    }
}

#[test]
fn a_bare_attempt_is_watched_along_the_road_of_its_course() {
    let road = hairpin();
    let mut run = Run::new(with_road(&road, 2).to_builder(), road.at(-5.0));
    let mut watch = WrongWay::default();
    let mut turns = Vec::new();
    let positions =
        [along(&road, -5.0, 150.0), along(&road, 150.0, 90.0), along(&road, 90.0, 225.0)];
    for &position in positions.concat().iter().step_by(6) {
        run.step(0.1, position);
        turns.extend(watch.update(&run.attempt));
    }
    assert_eq!((turns, run.phase()), (vec![true, false], Phase::Finished));
}
