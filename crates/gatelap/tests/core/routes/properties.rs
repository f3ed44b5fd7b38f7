//! What holds on any winding road, however often it crosses itself.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Arcs of 12 m radius or more, joined end to end. Most such roads cross themselves.
fn winding_road() -> impl Strategy<Value = Road> {
    let arc = (-1.0 / 12.0..1.0 / 12.0, 15..65);
    prop::collection::vec(arc, 6..14).prop_map(|arcs: Vec<(f64, i32)>| {
        let mut points = vec![x(0.0)];
        let mut heading = 0.0;
        for (curvature, metres) in arcs {
            for _ in 0..metres {
                heading += curvature;
                points.push(points[points.len() - 1] + flat(heading.cos(), heading.sin()));
            }
        }
        Road::new(points, false)
    })
}

/// A circuit with sharp corners, through points that lie anywhere.
fn tangled_circuit() -> impl Strategy<Value = Road> {
    let corner = (-100.0..100.0, -100.0..100.0).prop_map(|(x, z)| flat(x, z));
    let road = prop::collection::vec(corner, 4..8).prop_map(|corners| Road::new(corners, true));
    road.prop_filter("a side is too short", |road| {
        road.points.windows(2).all(|side| side[0].distance(side[1]) > 25.0)
    })
}

fn anywhere() -> impl Strategy<Value = DVec3> {
    let scale = prop::sample::select(vec![0.0, 1e-7, 50.0, 50.0, 1e9]);
    (prop::array::uniform3(-1.0..1.0), scale).prop_map(|(point, scale)| DVec3::from(point) * scale)
}

/// A road that crosses itself may go through a gate before its turn, and so leave out a stretch.
fn finishes_as_drawn(course: &Course, road: &Road) -> bool {
    let Some(run) = ghost_of(course, &whole(road)) else { return false };
    let laid =
        gatelap::route::lay_gates(&road.points, course.gates().len(), road.is_closed).unwrap();
    let distances = laid.iter().map(|gate| gate.distance).chain([road.length() + laid[0].distance]);
    let mut splits = run.splits().iter().zip(distances);
    splits
        .all(|(split, distance)| (split.seconds() * 20.0 + laid[0].distance - distance).abs() < 1.0)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn laid_gates_can_always_be_driven(
        road in prop_oneof![winding_road(), tangled_circuit()],
        gates in 2..17_usize,
    ) {
        let positions = along(&road, -4.9, road.length() * 1.5);
        prop_assert!(ghost_of(&plain(&road, gates), &positions).is_some());
    }

    #[test]
    fn on_a_known_road_progress_never_jumps_and_the_racer_in_front_leads(
        road in prop_oneof![winding_road(), tangled_circuit()],
        gates in 2..7_usize,
        speed in 8.0..70.0,
        lag in 3..60_usize,
    ) {
        let course = with_road(&road, gates);
        prop_assume!(finishes_as_drawn(&course, &road));
        let positions = road.drive(-4.9, road.length() * 1.5, speed, |_| 0.0);
        let seen = duel(&course, [None; 2], &positions, lag);
        // One step round a sharp corner is longer along the road than in a straight line.
        assert_smooth(seen, speed / 60.0 + 0.05);
        prop_assert!(seen.largest_fall < 0.05, "{seen:?}");
        prop_assert_eq!(seen.ticks_with_right_gap, seen.ticks);
    }

    #[test]
    fn the_same_holds_in_any_lane_of_a_road_that_is_known_or_learned(
        road in winding_road(),
        gates in 2..7_usize,
        is_learned: bool,
        lanes in prop::array::uniform2(-3.0..3.0_f64),
    ) {
        let unknown = plain(&road, gates);
        prop_assume!(finishes_as_drawn(&unknown, &road));
        let weave = |lane: f64| {
            road.drive(-4.9, road.length() + 5.0, 20.0, |it| lane * (it / 30.0 + lane).cos())
        };
        let run = ghost_of(&unknown, &weave(lanes[0])).unwrap();
        let driven = ghost_of(&unknown, &weave(lanes[1])).unwrap();
        let is_whole = |run: &gatelap::ghost::Ghost| {
            let leg = road.length() / (gates - 1) as f64;
            let mut at_gates = run.splits().iter().enumerate();
            at_gates.all(|(gate, split)| split.seconds() * 20.0 > leg * gate as f64 - 35.0)
        };
        prop_assume!(is_whole(&run) && is_whole(&driven));
        let course = if is_learned { unknown } else { with_road(&road, gates) };
        let known = is_learned.then_some(&run);
        assert_smooth(duel(&course, [known; 2], &weave(lanes[1]), 20), 1.5);
    }

    #[test]
    fn any_road_and_any_moves_give_a_distance_within_the_race(
        points in prop::collection::vec(anywhere(), 1..6),
        centres in prop::collection::vec((anywhere(), 0.1..60.0), 1..5),
        stops in prop::collection::vec(anywhere(), 1..5),
        kind in 0..4,
    ) {
        let gates = centres.iter().map(|&(centre, radius)| sphere(centre, radius));
        let rules = rules(|it| {
            it.laps = if kind == 0 { 1 } else { 2 };
            it.any_order = kind == 2;
            it.miss_penalty = (kind == 3).then_some(ms(1_000));
            it.countdown = Some(ms(1));
            it.max_step = 1e12;
        });
        let through: Vec<DVec3> = centres.iter().map(|gate| gate.0).collect();
        let road = [&points[..], &through].concat();
        let course = Course::builder("test").gates(gates).rules(rules).road(road).build().unwrap();
        let unknown = course.to_builder().road(Vec::new()).build().unwrap();
        let lap = [&stops[..], &stops, &through].concat();
        let positions = [&[lap[0]; 2][..], &lap, &lap, &lap].concat();
        let run = ghost_of(&unknown, &positions);
        for course in [course, unknown] {
            let mut driver = Driver::new(&course, run.as_ref(), positions[0]);
            for &position in &positions {
                driver.step(position);
                prop_assert!(driver.standing().distance().is_finite());
                let race = 0.0..=driver.keeper.race_length();
                prop_assert!(race.contains(&driver.keeper.distance()));
                prop_assert!(driver.keeper.gap().is_none_or(|gap| gap.time.seconds().abs() < 60.0));
            }
        }
    }

    #[test]
    fn a_winding_road_warns_backwards_if_it_is_known(
        road in winding_road(),
        gates in 2..7_usize,
        share in 0.4..0.9,
    ) {
        let course = with_road(&road, gates);
        prop_assume!(finishes_as_drawn(&course, &road));
        let turn = road.length() * share;
        let out = along(&road, -4.9, turn);
        let back = along(&road, turn, 0.0);
        // Where the road crosses itself, the way back may lead through the next gate.
        let gates_passed = |positions: &[DVec3]| {
            driven(&course, positions).keeper.standing().unwrap().splits().len()
        };
        prop_assume!(gates_passed(&out) == gates_passed(&[&out[..], &back].concat()));
        let warning = turn_round(&course, None, &out, &back);
        prop_assert!(warning.seconds <= 2.0, "{warning:?}");
    }
}
