//! What a course's props do to its world.

use gatelap::course_file::PropKeys;
use gatelap_lab::{DVec2, DVec3, Footprint, Obstacle, ObstacleKind, Terrain, World};

fn prop(kind: &str, position: [f64; 3], size: [f64; 3]) -> PropKeys {
    PropKeys::new(kind, position, size, [1.0, 0.0, 0.0])
}

fn plain(obstacles: Vec<Obstacle>) -> World {
    World::new(Terrain::square(101, 1.0, |_| 0.0).unwrap(), None, obstacles)
}

fn stops(world: &World, x: f64, z: f64, height: f64) -> bool {
    world.push_out(&mut DVec3::new(x, 0.0, z), 0.3, height).is_some()
}

#[test]
fn a_block_is_stood_on_a_post_is_walked_round_and_other_kinds_are_not_solid() {
    let world = plain(Vec::new()).with_props(&[
        prop("Block", [0.0, 0.0, 0.0], [2.0, 1.5, 8.0]),
        prop("post", [20.0, 0.0, 0.0], [2.0, 3.0, 2.0]),
        prop("banner", [30.0, 0.0, 0.0], [2.0, 3.0, 2.0]),
    ]);
    let floor = |x, z| world.footing(DVec3::new(x, 2.0, z)).0;
    assert_eq!([floor(3.5, 0.0), floor(0.0, 3.5)], [1.5, 0.0]);
    assert_eq!([stops(&world, 21.0, 0.0, 1.6), stops(&world, 30.0, 0.0, 1.6)], [true, false]);
}

#[test]
fn an_arch_lets_what_is_low_enough_under_a_deck() {
    let footprint = Footprint::Box { half: DVec2::new(20.0, 2.0), axis: DVec2::X };
    let deck = Obstacle {
        kind: ObstacleKind::Deck,
        centre: DVec2::ZERO,
        footprint,
        bottom: -3.0,
        top: 1.2,
    };
    let world = plain(vec![deck]).with_props(&[prop("arch", [5.0, 0.0, 0.0], [4.0, 0.9, 4.0])]);
    assert!(!stops(&world, 5.0, 0.0, 0.75));
    assert!(stops(&world, 5.0, 0.0, 1.6) && stops(&world, 9.0, 0.0, 0.75));
    assert_eq!(world.footing(DVec3::new(5.0, 1.2, 0.0)).0, 1.2);
}

#[test]
fn every_value_of_a_prop_is_in_the_hash_and_no_props_change_nothing() {
    let bare = plain(Vec::new());
    assert_eq!(bare.with_props(&[]).hash(), bare.hash());
    let props = [
        prop("star", [0.0; 3], [2.0; 3]),
        prop("moon", [0.0; 3], [2.0; 3]),
        prop("star", [0.0, 0.1, 0.0], [2.0; 3]),
        prop("star", [0.0; 3], [2.0, 2.0, 2.1]),
        PropKeys::new("star", [0.0; 3], [2.0; 3], [1.0, 0.0, 0.1]),
    ];
    let hashes = props.map(|prop| bare.with_props(&[prop]).hash());
    let distinct: std::collections::HashSet<u64> =
        hashes.into_iter().chain([bare.hash()]).collect();
    assert_eq!(distinct.len(), 6);
}
