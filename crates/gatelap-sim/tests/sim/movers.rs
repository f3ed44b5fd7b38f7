//! How the three movers move, and what stops them.

use gatelap_sim::wayfinder;
use rand::{Rng, SeedableRng};

use crate::ground::*;

const EAST: DVec3 = DVec3::X;

fn hold(mover: &mut Mover, world: &World, controls: Controls, seconds: f64) -> Mover {
    (0..(seconds * 60.0) as u32).for_each(|_| mover.step(controls, world));
    *mover
}

fn ahead(aim: DVec3) -> Controls {
    Controls::new(DVec2::Y, aim.normalize())
}

fn start(kind: MoverKind, world: &World, y: f64) -> Mover {
    Mover::at(kind, world, dvec3(0.0, y, 0.0), EAST)
}

#[test]
fn the_ground_is_two_flat_triangles_a_cell() {
    let terrain = Terrain::new(vec![0.0, 4.0, 2.0, 10.0], 2, dvec2(10.0, 10.0), 2.0).unwrap();
    assert_eq!(terrain.surface(dvec2(11.5, 10.5)), (4.5, dvec2(2.0, 3.0)));
    assert_eq!(terrain.surface(dvec2(10.5, 11.5)), (3.5, dvec2(4.0, 1.0)));
    assert_eq!([terrain.height(dvec2(-9.0, -9.0)), terrain.height(dvec2(99.0, 99.0))], [0.0, 10.0]);
    assert!(Terrain::new(vec![0.0; 5], 2, DVec2::ZERO, 1.0).is_err());
    assert!(Terrain::new(vec![f32::NAN; 4], 2, DVec2::ZERO, 1.0).is_err());
}

#[test]
fn each_mover_has_momentum_a_cruising_speed_and_a_turning_limit() {
    for &kind in MoverKind::ALL {
        let (world, go) = (home_of(kind), ahead(EAST));
        let mut mover = Mover::at(kind, &world, dvec3(-190.0, 30.0, 0.0), EAST);
        assert!(
            hold(&mut mover, &world, go, 0.1).velocity().length() < 0.4 * kind.cruise(),
            "{kind}"
        );
        let from = hold(&mut mover, &world, go, 12.0).position();
        let speed = hold(&mut mover, &world, go, 10.0).position().distance(from) / 10.0;
        assert!((speed / kind.cruise() - 1.0).abs() < 0.01, "{kind} at {speed}");
        let right =
            Controls::new(if kind == MoverKind::Rower { DVec2::ONE } else { DVec2::Y }, DVec3::Z);
        let turned = hold(&mut mover.clone(), &world, right, 0.1).heading().xz().to_angle();
        assert!(turned > 0.0 && turned <= 0.101 * kind.cruise() / kind.turn_radius(), "{kind}");
        let idle = Controls::new(DVec2::ZERO, EAST);
        assert!(hold(&mut mover, &world, idle, 0.1).velocity().x > 0.6 * kind.cruise(), "{kind}");
        assert!(hold(&mut mover, &world, idle, 15.0).velocity().length() < 0.01, "{kind}");
    }
}

#[test]
fn nothing_goes_through_a_tree_or_a_house_or_off_the_map() {
    let solids = [
        post(ObstacleKind::Tree, dvec2(20.0, 0.0), 1.0, 40.0),
        block(ObstacleKind::Building, dvec2(25.0, 0.0), dvec2(6.0, 9.0), 40.0),
    ];
    for (kind, solid) in MoverKind::ALL.iter().flat_map(|&kind| solids.map(|solid| (kind, solid))) {
        let world = world(|_| if kind == MoverKind::Rower { -5.0 } else { 1.0 }, &[solid]);
        let end = hold(&mut start(kind, &world, 20.0), &world, ahead(EAST), 15.0).position();
        assert!((end.x - (19.0 - kind.radius())).abs() < 0.01, "{kind} ends at {end}");
        let mut leaving = Mover::at(kind, &world, dvec3(190.0, 20.0, 0.0), EAST);
        assert_eq!(hold(&mut leaving, &world, ahead(EAST), 15.0).position().x, 200.0);
    }
}

#[test]
fn a_runner_walks_jumps_and_drinks() {
    let world = world(|_| 1.0, &[]);
    let mut runner = start(MoverKind::Runner, &world, 1.0);
    assert!(
        hold(&mut runner, &world, ahead(EAST).with(Controls::EASE, true), 1.0).velocity().x < 3.0
    );
    let airborne = hold(&mut runner, &world, ahead(EAST).with(Controls::JUMP, true), 0.35);
    assert!(!airborne.is_grounded() && (0.8..1.3).contains(&airborne.height()));
    let drink = ahead(EAST).with(Controls::DRINK, true);
    let sober = hold(&mut runner, &world, drink, 1.0);
    assert!(sober.is_grounded() && sober.boost() == 0.0);
    runner.give_flask();
    assert!(hold(&mut runner, &world, drink, 11.0).velocity().x > 1.2 * sober.velocity().x);
    assert_eq!(hold(&mut runner, &world, drink, 2.0).velocity().x, sober.velocity().x);
}

#[test]
fn a_runner_wades_but_stops_at_deep_water_and_at_cliffs() {
    for (rise, furthest) in [(-0.1, 31.0), (3.0, 10.0)] {
        let world = world(|place| 1.0 + rise * gatelap_lab::larger(place.x - 10.0, 0.0), &[]);
        let mut runner = start(MoverKind::Runner, &world, 1.0);
        let end = hold(&mut runner, &world, ahead(dvec3(1.0, 0.0, 0.3)), 15.0).position();
        assert!((end.x - furthest).abs() < 0.3 && end.z > 12.0, "{end}");
        assert!(hold(&mut runner, &world, ahead(-EAST), 9.0).position().x < 0.0);
    }
}

#[test]
fn a_runner_walks_out_along_a_pier_and_not_off_its_end() {
    let pier = block(ObstacleKind::Deck, dvec2(15.0, 0.0), dvec2(15.0, 2.0), 1.2);
    let world = world(|place| 1.0 - 0.3 * gatelap_lab::larger(place.x, 0.0), &[pier]);
    let end = hold(&mut start(MoverKind::Runner, &world, 1.0), &world, ahead(EAST), 9.0).position();
    assert!((end.y - 1.2).abs() < 1e-6 && (29.0..=30.0).contains(&end.x), "{end}");
}

#[test]
fn a_flyer_takes_off_goes_where_the_camera_points_skims_and_lands() {
    let world = world(|_| 1.0, &[]);
    let mut flyer = Mover::at(MoverKind::Flyer, &world, dvec3(-190.0, 0.0, 0.0), EAST);
    assert!(hold(&mut flyer, &world, ahead(EAST), 1.0).is_grounded());
    let climb = dvec3(1.0, 0.4, 0.5).normalize();
    assert!(hold(&mut flyer, &world, ahead(climb), 3.0).velocity().angle_between(climb) < 0.03);
    let low = hold(&mut flyer, &world, ahead(dvec3(1.0, -0.3, 0.0)), 9.0);
    assert!(!low.is_grounded() && low.height() < 1.3 && low.velocity().x > 14.0);
    assert!(hold(&mut flyer, &world, ahead(EAST).with(Controls::EASE, true), 1.0).is_grounded());
    assert!(
        hold(&mut flyer, &world, Controls::default().with(Controls::JUMP, true), 1.0).height()
            > 4.0
    );
}

#[test]
fn a_flyer_cannot_land_on_the_sea() {
    let world = world(|_| -5.0, &[]);
    let sink = Controls::default().with(Controls::EASE, true);
    let flyer = hold(&mut start(MoverKind::Flyer, &world, 9.0), &world, sink, 5.0);
    assert!(!flyer.is_grounded() && flyer.position().y > 0.0);
}

#[test]
fn a_boat_grounds_in_less_than_sixty_centimetres_and_can_back_off() {
    for (depth, grounds) in [(0.61, false), (0.59, true)] {
        let world = world(|place| if place.x < 20.0 { -3.0 } else { -depth }, &[]);
        let mut boat = start(MoverKind::Rower, &world, 0.0);
        let end = hold(&mut boat, &world, ahead(EAST), 20.0).position();
        assert_eq!((end.x < 21.0, boat.is_stalled()), (grounds, grounds));
        assert!(
            hold(&mut boat, &world, Controls::new(DVec2::NEG_Y, EAST), 12.0).position().x
                < end.x - 5.0
        );
    }
}

#[test]
fn no_mashing_of_the_controls_ends_under_the_ground_or_in_no_number() {
    let tree = post(ObstacleKind::Tree, dvec2(5.0, 5.0), 2.0, 9.0);
    let world = world(|place| 6.0 * (place.x / 5.0).sin() * (place.y / 7.0).cos() - 1.0, &[tree]);
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    for &kind in MoverKind::ALL {
        let mut mover = start(kind, &world, 0.0);
        for _ in 0..2000 {
            let axes: [f64; 5] = std::array::from_fn(|_| {
                [-1.0, 0.0, 1.0, f64::NAN, random.random()][random.random_range(0..5)]
            });
            let controls = Controls::new(dvec2(axes[0], axes[1]), dvec3(axes[2], axes[3], axes[4]));
            let at = hold(&mut mover, &world, controls.with(random.random(), true), 0.4).position();
            assert!(
                at.y > world.terrain().height(at.xz()) - 0.001 && mover.rotation().is_normalized(),
                "{mover:?}"
            );
        }
    }
}

#[test]
fn a_way_on_foot_goes_round_an_inlet_and_not_across_a_strait() {
    let cut = |length: f64| {
        world(move |place| if place.x.abs() < 5.0 && place.y < length { -3.0 } else { 1.0 }, &[])
    };
    let walk = |world| wayfinder::walk(&world, dvec2(180.0, 0.0), dvec2(-20.0, 0.0), 2.0);
    assert!(walk(cut(30.0)).unwrap().iter().any(|place| place.y >= 30.0));
    assert_eq!(walk(cut(999.0)), None);
}
