//! Circuits and stages, and how gates are sized.

use gatelap::Shape;
use gatelap::recording::TakeError;

use super::*;

const OVAL_METRES: f64 = 484.4;

fn round_oval(laps: f64) -> Player {
    let mut player = Player::car(oval(0.0));
    player.wait(1.0).go(&curve(0.0, laps, oval));
    player
}

#[test]
fn a_lap_is_a_circuit_whose_line_is_just_ahead_of_the_spawn() {
    let draft = round_oval(1.1).draft();
    assert_eq!(draft.layout, Layout::Circuit);
    assert_near(draft.length, OVAL_METRES, 1.0);
    assert_near(author_seconds(&draft), OVAL_METRES / 20.0, 0.02);
    assert_near(draft.gates[0].centre.distance(oval(0.0)), 5.0, 0.5);
    assert!(draft.route.len() < 20, "{} points", draft.route.len());
    assert_eq!(draft.route[0].position, draft.route[draft.route.len() - 1].position);
    assert_eq!(draft.added_metres, 0.0);
}

#[test]
fn the_recording_can_end_only_once_the_laps_are_driven() {
    assert!(!round_oval(0.99).take.has_closed_laps(wish(None, 1)));
    assert!(round_oval(1.1).take.has_closed_laps(wish(None, 1)));
    assert!(!round_oval(1.1).take.has_closed_laps(wish(Some(Layout::Stage), 1)));
    assert!(!round_oval(1.9).take.has_closed_laps(wish(None, 2)));
    assert!(round_oval(2.1).take.has_closed_laps(wish(None, 2)));
}

#[test]
fn of_several_laps_the_route_is_one_and_the_fastest_is_the_authors() {
    let mut player = round_oval(1.02);
    player.speed = 25.0;
    player.go(&curve(1.02, 2.02, oval));
    player.speed = 15.0;
    player.go(&curve(2.02, 3.4, oval));
    let draft = player.draft();
    assert_near(draft.length, OVAL_METRES, 1.0);
    assert_near(author_seconds(&draft), OVAL_METRES / 25.0, 0.05);
    assert_eq!(player.take.draft(wish(None, 2)).unwrap().laps, 2);
    assert_eq!(player.take.draft(wish(None, 9)).unwrap().laps, 3);
}

#[test]
fn a_figure_of_eight_is_one_lap_wherever_it_begins() {
    for width in [70.0, 25.0] {
        let eight =
            |share: f64| flat(150.0 * (share * TAU).sin(), width * (2.0 * share * TAU).sin());
        let length: f64 = curve(0.0, 1.0, eight).windows(2).map(|it| it[0].distance(it[1])).sum();
        for start in [0.0, 0.1, 0.25, 0.45] {
            let mut player = Player::car(eight(start));
            player.go(&curve(start, start + 0.9, eight));
            assert!(!player.take.has_closed_laps(Wishes::default()), "from {start}");
            player.go(&curve(start + 0.9, start + 1.1, eight));
            assert_near(author_seconds(&player.draft()), length / 20.0, 0.05);
        }
    }
}

#[test]
fn a_lap_may_end_beside_its_start() {
    let outwards = |share: f64| oval(share) * (1.0 + 0.15 * share.min(1.0).powi(4));
    let mut player = Player::car(oval(0.0));
    player.go(&curve(0.0, 1.1, outwards));
    let draft = player.draft();
    assert_eq!(draft.layout, Layout::Circuit);
    assert!(player.finishes(&sound_course(&draft)));
}

#[test]
fn a_lap_that_stops_short_of_the_line_is_completed() {
    for laps in [0.96, 1.0, 1.01] {
        let mut player = round_oval(laps);
        let draft = player.wait(2.0).draft();
        assert_eq!(draft.layout, Layout::Circuit);
        assert!(draft.added_metres > 0.0);
        assert_near(author_seconds(&draft), OVAL_METRES / 20.0, 0.1);
    }
    assert_eq!(round_oval(0.85).draft().layout, Layout::Stage);
}

#[test]
fn a_run_up_is_no_part_of_the_loop() {
    let mut player = Player::car(flat(160.0, -80.0));
    player.go(&[flat(100.0, -20.0)]).go(&curve(0.0, 1.4, oval));
    assert!(player.take.has_closed_laps(Wishes::default()));
    let draft = player.draft();
    assert_near(draft.length, OVAL_METRES, 3.0);
    assert!(draft.route.iter().all(|knot| knot.position.x < 103.0));
    assert!(player.finishes(&sound_course(&draft)));
}

#[test]
fn a_stage_that_turns_back_beside_its_start_is_no_circuit() {
    let mut player = Player::car(DVec3::ZERO);
    player.go(&[flat(200.0, 0.0), flat(210.0, 5.0), flat(200.0, 10.0), flat(0.0, 10.0)]);
    let draft = player.draft();
    assert_eq!(draft.layout, Layout::Stage);
    // The way back does not go through a gate of the way out.
    assert!(draft.gates[1].centre.z + draft.gates[1].shape.width() / 2.0 < 10.0);
    assert!(player.finishes(&sound_course(&draft)));
}

#[test]
fn a_road_that_is_driven_to_and_fro_is_no_circuit() {
    let mut player = Player::car(DVec3::ZERO);
    player.go(&[flat(200.0, 0.0), flat(200.0, 4.0), flat(-10.0, 4.0), flat(-10.0, 0.0)]);
    assert!(!player.go(&[flat(100.0, 0.0)]).take.has_closed_laps(Wishes::default()));
}

#[test]
fn a_trailer_makes_no_gate_wider() {
    let width_for = |length: f64| {
        let mut truck = Player::new(DVec3::new(2.0, 2.0, length), 10.0, DVec3::ZERO);
        truck.go(&[flat(300.0, 0.0)]).draft().gates[1].shape.width()
    };
    assert_eq!([width_for(16.0), width_for(4.0)], [24.0, 24.0]);
}

#[test]
fn a_spiral_ramp_and_a_loop_on_the_way_are_stages() {
    let mut climber = Player::car(oval(0.0));
    climber.go(&curve(0.0, 2.5, |share| oval(share) + DVec3::Y * 5.0 * share));
    assert_eq!(climber.draft().layout, Layout::Stage);
    assert!(climber.finishes(&sound_course(&climber.draft())));

    let mut looper = Player::car(flat(100.0, -150.0));
    looper.go(&curve(0.0, 1.0, oval)).go(&[flat(100.0, 300.0)]);
    assert!(!looper.take.has_closed_laps(Wishes::default()));
    assert_eq!(looper.draft().layout, Layout::Stage);
}

#[test]
fn the_author_may_say_which_it_is() {
    let as_stage = round_oval(1.5).take.draft(wish(Some(Layout::Stage), 1)).unwrap();
    assert_near(as_stage.length, 1.5 * OVAL_METRES, 2.0);
    let circuit = wish(Some(Layout::Circuit), 1);
    assert_eq!(round_oval(0.85).take.draft(circuit).unwrap().layout, Layout::Circuit);
    assert_eq!(round_oval(0.5).take.draft(circuit).unwrap_err(), TakeError::NotClosed);
}

#[test]
fn gates_span_a_measured_road_whichever_side_was_driven() {
    let mut player = Player::new(DVec3::new(0.6, 0.5, 1.0), 8.0, DVec3::ZERO);
    player.edges = Some([1.0, 11.0]);
    let draft = player.go(&[flat(0.0, -100.0)]).draft();
    assert!(draft.has_road);
    for gate in &draft.gates {
        assert_near(gate.centre.x, 5.0, 0.01);
        assert_near(gate.shape.width(), 15.6, 0.5);
    }
}

#[test]
fn without_a_road_gates_suit_the_racer() {
    let mut kart = Player::new(DVec3::new(0.6, 0.5, 1.0), 5.0, DVec3::ZERO);
    let draft = kart.go(&[flat(100.0, 0.0)]).draft();
    assert_eq!((draft.gait, draft.has_road, draft.max_step), (Gait::Drives, false, 12.0));
    assert_near(draft.gates[1].shape.width(), 6.0, 0.11);

    let mut plane = Player::new(DVec3::new(10.0, 2.0, 8.0), 80.0, DVec3::ZERO);
    plane.sample.is_grounded = false;
    let draft = plane.go(&[DVec3::new(2000.0, 300.0, 0.0)]).draft();
    assert_eq!(draft.gait, Gait::Flies);
    assert!(
        matches!(draft.gates[1].shape, Shape::Ring { radius } if (30.0..31.0).contains(&radius))
    );
    assert_near(draft.max_step, 20.5, 0.5);
}

#[test]
fn a_jumpers_gates_stand_upright_and_take_a_higher_jump() {
    for (is_flat, up) in [(false, DVec3::Y), (true, DVec3::NEG_Z)] {
        let hop = |height: f64, first_run: f64| {
            let size = if is_flat { DVec3::new(0.6, 0.0, 1.0) } else { DVec3::new(0.6, 1.0, 0.6) };
            let mut player = Player::new(size, 4.0, DVec3::ZERO);
            player.take.is_flat = is_flat;
            for count in 0..10 {
                let take_off = first_run + 6.0 * f64::from(count);
                player.go(&[flat(take_off, 0.0)]).jump(flat(take_off + 3.0, 0.0), up, height);
            }
            player.go(&[flat(66.0, 0.0)]);
            player
        };
        let draft = hop(2.0, 3.0).draft();
        assert_eq!(draft.gait, Gait::Jumps);
        assert!(draft.gates.iter().all(|gate| gate.facing.unwrap().x > 0.999));
        for first_run in [0.5, 2.0, 3.5, 5.0] {
            assert!(hop(4.0, first_run).finishes(&sound_course(&draft)));
        }
    }
}

#[test]
fn the_nose_is_the_axis_that_leads() {
    for nose in [DVec3::NEG_Z, DVec3::Z, DVec3::X] {
        let mut player = Player::car(oval(0.0));
        player.model_turn = rotation_facing(nose, DVec3::Y).inverse();
        assert_eq!(player.go(&curve(0.0, 0.7, oval)).draft().nose, Some(nose));
    }
    let mut unturned = Take::default();
    for sample in round_oval(1.1).take.samples() {
        unturned.push(Sample::new(sample.seconds, sample.position, DQuat::IDENTITY));
    }
    assert_eq!(unturned.draft(Wishes::default()).unwrap().nose, None);
}
