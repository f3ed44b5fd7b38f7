//! The pilot finds out the controls, a way through, and a faster one.

use gatelap_drive::Style;
use gatelap_learn::{Learning, News, Problem};

use crate::toy::{Kind, Reset, Toy, car_among_walls, halt, islands, plane_and_tower};

fn actions_of(toy: &Toy) -> Vec<String> {
    let (mut clauses, halt) = (Vec::new(), halt());
    let mut tell = |news: News| {
        if let News::Controls(told) = news {
            clauses = told.to_vec();
            halt.stop();
        }
    };
    toy.session().learn(&Learning::default(), &halt, &mut tell).unwrap();
    clauses
}

#[test]
fn each_action_is_known_by_what_it_does() {
    assert_eq!(
        actions_of(&car_among_walls()),
        ["d speeds up", "a brakes", "c and b steer", "f changes how it moves"]
    );
    assert_eq!(actions_of(&islands()), ["a, b, c, d move", "e jumps"]);
    assert_eq!(actions_of(&plane_and_tower()), ["a and d steer", "e and b climb and dive"]);
}

#[test]
fn a_reset_key_is_no_control_however_little_it_moves_the_racer() {
    for mut toy in [car_among_walls(), islands()] {
        // The racer now starts a little above the ground, as most do.
        for (middle, _) in &mut toy.blocks {
            middle.y -= 0.4;
        }
        for reset in [Reset::ToStart, Reset::Lift] {
            assert_eq!(actions_of(&Toy { reset: Some(reset), ..toy.clone() }), actions_of(&toy));
        }
    }
}

#[test]
fn a_car_goes_round_a_wall_and_uses_its_boost() {
    // The way round is over 48 m, which takes 4 s at the speed that the car has with no boost.
    car_among_walls().learn_until(3.7, Learning::default());
}

#[test]
fn a_walker_jumps_from_island_to_island() {
    islands().learn_until(4.3, Learning::default());
}

#[test]
fn a_plane_goes_round_a_tower() {
    plane_and_tower().learn_until(9.7, Learning::default());
}

#[test]
fn the_map_alone_gives_a_line_that_finishes() {
    for toy in [car_among_walls(), islands(), plane_and_tower()] {
        let mut learning = Learning::default();
        learning.methods.line_search = false;
        learning.methods.exploration = false;
        learning.methods.mutation = false;
        toy.learn_until(20.0, learning);
    }
}

#[test]
fn what_no_collider_shows_is_got_past_by_trying() {
    for toy in [car_among_walls(), islands()] {
        Toy { shows_blocks: false, ..toy }.learn_until(60.0, Learning::default());
    }
}

#[test]
fn exploration_alone_finds_a_way() {
    let mut learning = Learning::default();
    learning.methods.steering = false;
    islands().learn_until(120.0, learning);
}

#[test]
fn a_ghost_with_no_inputs_shows_the_way_and_its_jumps() {
    let toy = islands();
    let (_, learned) = toy.learn_until(20.0, Learning::default());
    let mut learning = Learning::default();
    learning.runs = vec![learned.run.unwrap().with_inputs(None).with_attachment(None)];
    learning.methods.map = false;
    learning.methods.exploration = false;
    let (session, _) = toy.learn_until(20.0, learning);
    assert!(session.work_done().0 < 80, "{:?}", session.work_done());
}

#[test]
fn an_action_that_crashes_the_game_is_left_alone() {
    let toy = Toy { fatal_action: Some(5), ..car_among_walls() };
    let (_, learned) = toy.learn_until(20.0, Learning::default());
    assert!(learned.findings.controls.buttons.is_empty());
    assert!(matches!(learned.findings.controls.style, Style::Steered(_)));
}

#[test]
fn a_game_whose_throttle_crashes_it_says_so() {
    let toy = Toy {
        fatal_action: Some(3),
        kind: Kind::Car,
        blocks: car_among_walls().blocks,
        ..car_among_walls()
    };
    let stuck = Toy {
        blocks: [toy.blocks.clone(), vec![crate::toy::block([-5.0, -1.0, 0.5], [5.0, 2.0, 1.0])]]
            .concat(),
        ..toy
    };
    let problem = stuck.session().learn(&Learning::default(), &halt(), &mut |_| {}).unwrap_err();
    assert!(matches!(problem, Problem::Crashed(_)), "{problem}");
}
