//! The order of several racers, and the gaps between them.

use gatelap::standings;

use super::*;

fn order(field: &[&Driver]) -> Vec<usize> {
    standings::order(&Vec::from_iter(field.iter().map(|driver| driver.standing())))
}

fn gap(racer: &Driver, other: &Driver) -> Option<f64> {
    Some(standings::gap(&racer.standing(), &other.standing())?.seconds())
}

#[test]
fn the_outside_lane_of_a_wide_straight_is_no_further_from_the_gate() {
    let road = straight(200);
    let course = road.course(3, 30.0, 1).build().unwrap();
    let outside = driven(&course, &road.drive(-5.0, 97.0, 20.0, |_| 12.0));
    let middle = driven_to(&course, &road, 96.0);
    assert!(outside.leads(&middle));
    let attempts = [&middle, &outside].map(|driver| driver.keeper.attempt().unwrap());
    assert_eq!(standings::rank(attempts), [1, 0]);
}

#[test]
fn bare_attempts_rank_along_the_road_of_their_course() {
    let road = hairpin();
    let course = with_road(&road, 2);
    let field = [20.0, 130.0, 90.0, 210.0].map(|distance| driven_to(&course, &road, distance));
    assert_eq!(standings::rank(field.iter().map(|it| it.keeper.attempt().unwrap())), [3, 1, 2, 0]);
}

#[test]
fn racers_who_know_other_lines_or_none_are_measured_on_one() {
    let road = figure_of_eight();
    let course = plain(&road, 2);
    let end = road.length() + 5.0;
    let inner = ghost_of(&course, &road.drive(-5.0, end, 20.0, |_| 4.0)).unwrap();
    let weaving = ghost_of(&course, &road.drive(-5.0, end, 30.0, |it| 3.0 * (it / 9.0).sin()));
    let weaving = weaving.unwrap();
    for known in [[Some(&inner), Some(&weaving)], [None, Some(&inner)], [Some(&inner), None]] {
        let seen = duel(&course, known, &whole(&road), 30);
        assert!(seen.ticks_ahead * 100 >= seen.ticks * 99, "{seen:?}");
    }
}

#[test]
fn going_on_past_a_missed_gate_earns_a_place_only_with_a_penalty() {
    let road = straight(400);
    for (penalty, expected) in [(None, [1, 2, 0]), (Some(ms(2_000)), [0, 1, 2])] {
        for course in [with_road(&road, 3), plain(&road, 3)] {
            let course = changed(&course, |it| it.miss_penalty = penalty);
            let wide = |distance: f64| if distance > 100.0 { 7.0 } else { 0.0 };
            let skipper = driven(&course, &road.drive(-5.0, 300.0, 20.0, wide));
            let others = [250.0, 190.0].map(|distance| driven_to(&course, &road, distance));
            assert_eq!(order(&[&skipper, &others[0], &others[1]]), expected);
        }
    }
}

#[test]
fn a_racer_who_has_gone_far_back_through_a_gate_ranks_where_they_are() {
    let road = straight(400);
    let course = with_road(&road, 3);
    let mut lost = driven_to(&course, &road, 210.0);
    lost.follow(&along(&road, 210.0, 120.0));
    assert!(driven_to(&course, &road, 150.0).leads(&lost));
}

#[test]
fn a_grid_is_ranked_along_the_road_on_both_sides_of_the_line() {
    let road = circle();
    for course in [with_road(&road, 4), plain(&road, 4)] {
        let course = changed(&course, |it| it.countdown = Some(ms(500)));
        let slots = [-8.0, 25.0, 2.0, -16.0];
        let mut field = slots.map(|slot| Driver::new(&course, None, road.at(slot)));
        assert_eq!(order(&field.each_ref()), [1, 2, 0, 3], "in the countdown");
        for (driver, slot) in field.iter_mut().zip(slots) {
            driver.follow(&[road.at(slot); 40]);
        }
        for tick in 0..360 {
            assert_eq!(order(&field.each_ref()), [1, 2, 0, 3], "at tick {tick}");
            for (driver, slot) in field.iter_mut().zip(slots) {
                driver.step(road.at(slot + f64::from(tick) / 3.0));
            }
        }
        assert!(field.iter().all(|driver| driver.alarms == 0));
    }
}

#[test]
fn round_one_gate_with_no_known_road_the_racer_who_crossed_first_leads() {
    let road = circle();
    let course = plain(&road, 1);
    assert!(driven_to(&course, &road, 150.0).leads(&driven_to(&course, &road, 20.0)));
}

#[test]
fn a_finish_on_a_circuit_stands_through_further_laps_until_the_game_arms() {
    let road = circle();
    let lap = road.length();
    for hot_laps in [true, false] {
        let course = plain(&road, 4);
        let mut winner = Driver::new(&course, None, road.at(-5.0));
        let mut options = winner.keeper.options().clone();
        options.hot_laps = hot_laps;
        winner.keeper.set_options(options);
        winner.follow(&road.drive(-5.0, lap + 1.0, 40.0, |_| 0.0));
        let second = driven(&course, &whole(&road));
        for position in road.drive(lap + 1.0, 3.5 * lap, 10.0, |_| 0.0) {
            winner.step(position);
            assert!(winner.leads(&second));
        }
        assert_near(gap(&second, &winner).unwrap(), lap / 40.0, 0.01);
        winner.keeper.arm(road.at(-5.0));
        assert!(second.leads(&winner));
    }
}

#[test]
fn a_standing_is_forgotten_on_another_course() {
    let road = circle();
    let mut driver = driven(&plain(&road, 4), &whole(&road));
    assert!(driver.standing().has_finished());
    driver.keeper.set_course(Some(plain(&road, 5).into()));
    assert!(!driver.standing().has_finished());
}

#[test]
fn those_who_are_out_rank_by_the_furthest_that_they_got() {
    let road = circle();
    let course = changed(&with_road(&road, 2), |it| it.time_limit = Some(ms(12_000)));
    let mut turned = driven_to(&course, &road, 120.0);
    turned.follow(&along(&road, 120.0, 10.0));
    let mut field = [driven_to(&course, &road, 60.0), turned, driven_to(&course, &road, 200.0)];
    for driver in &mut field {
        let position = driver.keeper.attempt().unwrap().position();
        driver.follow(&[position; 720]);
        assert!(driver.standing().is_out() && driver.keeper.phase() == Phase::Armed);
    }
    assert_eq!(order(&field.each_ref()), [2, 1, 0]);
    assert_near(field[1].standing().distance(), 120.0, 3.0);

    field[0].follow(&along(&road, 60.0, road.length() + 20.0));
    assert_eq!(order(&field.each_ref()), [2, 1, 0]);
    field[0].keeper.arm(road.at(-5.0));
    assert_eq!(order(&field.each_ref()), [0, 2, 1]);
}

#[test]
fn the_gap_is_how_long_ago_the_leader_was_here_and_ends_as_the_margin_of_victory() {
    let road = hairpin();
    let course = with_road(&road, 2);
    let mut fast = Driver::new(&course, None, road.at(-0.01));
    let mut slow = Driver::new(&course, None, road.at(-0.01));
    assert_eq!(gap(&slow, &fast), None);
    for tick in 1..=1_330 {
        let seconds = f64::from(tick) / 60.0;
        fast.step(road.at(20.0 * seconds));
        slow.step(road.at(10.0 * seconds));
        assert_near(gap(&slow, &fast).unwrap(), seconds.min(22.0) / 2.0, 0.01);
        assert_eq!(gap(&fast, &slow), gap(&slow, &fast).map(|gap| -gap));
    }
}

#[test]
fn on_straight_legs_a_stop_and_a_turn_are_placed_exactly_enough() {
    let road = straight(400);
    let course = plain(&road, 2);
    for stop in [100.0, 112.0, 124.0, 136.0] {
        let mut leader = driven_to(&course, &road, stop);
        leader.follow(&[road.at(stop); 300]);
        assert_near(gap(&driven_to(&course, &road, stop - 10.0), &leader).unwrap(), 5.5, 0.05);

        let mut turned = driven_to(&course, &road, stop);
        turned.follow(&along(&road, stop, 50.0));
        turned.keeper.cancel("gave_up");
        assert_near(turned.standing().distance(), stop, 3.0);
    }
}

#[test]
fn the_gap_to_a_leader_who_has_respawned_is_to_their_latest_pass() {
    let road = straight(400);
    let course = with_road(&road, 2);
    let mut leader = driven_to(&course, &road, 300.0);
    let place = leader.keeper.respawn().unwrap().position;
    leader.step(place);
    leader.follow(&along(&road, 0.0, 100.0));
    assert_near(gap(&driven_to(&course, &road, 60.0), &leader).unwrap(), 2.0, 0.05);
}
