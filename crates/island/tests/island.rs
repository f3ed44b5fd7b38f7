//! What the island must hold.

use gatelap_lab::Vehicle;
use gatelap_sim::swimmer::Swimmer;
use gatelap_sim::v2::{Controls, Travel};
use gatelap_sim::{MoverKind, ObstacleKind, wayfinder};
use gatelap_sound::measure::{first_click, peak};
use glam::{DVec2, DVec3, Vec3Swizzles};
use island::ground_map;
use island::places::*;

fn round(centre: DVec2, radius: f64) -> impl Iterator<Item = DVec2> {
    (0..720)
        .map(move |step| centre + DVec2::from_angle(f64::from(step).to_radians() / 2.0) * radius)
}

#[test]
fn the_island_is_the_same_on_every_machine() {
    assert_eq!(format!("{:016x}", island::get().world.hash()), "c24dbd565494546c");
}

#[test]
fn the_sea_goes_all_round_a_coast_with_inlets() {
    let world = &island::get().world;
    assert!(round(DVec2::ZERO, 340.0).all(|place| world.depth(place) > 3.0));
    let wet: Vec<bool> = round(VILLAGE, 150.0).map(|place| world.depth(place) > 0.0).collect();
    assert!(wet.windows(2).filter(|pair| pair == &[false, true]).count() >= 4);
}

#[test]
fn every_building_is_wholly_on_dry_land_and_off_the_paths() {
    let world = &island::get().world;
    let buildings: Vec<_> =
        world.obstacles().iter().filter(|it| it.kind == ObstacleKind::Building).collect();
    assert!(buildings.len() > 12 && buildings.iter().any(|it| it.centre == WINDMILL));
    for building in &buildings {
        let ground = || {
            (0..=8)
                .flat_map(|ring| round(building.centre, building.reach() * f64::from(ring) / 8.0))
        };
        assert!(ground().all(|place| world.depth(place) < -2.0), "{building:?}");
        let is_house = building.reach() > 3.5;
        let is_free = |place| {
            distance_to_path(place) > 1.6
                && buildings.iter().all(|it| it == building || it.distance(place).0 > 0.0)
        };
        assert!(
            !is_house || ground().filter(|&place| building.distance(place).0 < 0.0).all(is_free),
            "{building:?}"
        );
    }
}

#[test]
fn treetops_are_below_fourteen_metres() {
    let trees = &island::get().trees;
    assert!(trees.len() > 400 && trees.iter().all(|tree| tree.position.y + tree.height < 14.0));
}

#[test]
fn the_meadow_is_west_of_the_village_with_the_windmill_in_view() {
    let world = &island::get().world;
    let eye =
        |place: DVec2, height: f64| place.extend(world.terrain().height(place) + height).xzy();
    let sight =
        (0..90).map(|step| eye(MEADOW, 1.6).lerp(eye(WINDMILL, 8.0), f64::from(step) / 100.0));
    let is_open = |point: glam::DVec3| {
        point.y > world.terrain().height(point.xz())
            && world.near(point.xz()).all(|it| it.distance(point.xz()).0 > 0.0)
    };
    assert!(sight.into_iter().all(is_open));
    assert!(VILLAGE.distance(MEADOW) < 100.0 && (MEADOW - VILLAGE).normalize().x < -0.9);
}

#[test]
fn every_place_but_the_lagoon_can_be_walked_to_from_the_beach() {
    for (name, place) in NAMED {
        assert_eq!(
            wayfinder::walk(&island::get().world, BEACH, place, 6.0).is_some(),
            name != "lagoon",
            "{name}"
        );
    }
}

#[test]
fn shallows_close_the_south_west_side_of_the_sandbar_to_boats() {
    let (world, [near, far]) = (&island::get().world, SANDBAR);
    let seaward = (far - near).normalize().perp();
    assert!(seaward.x > 0.0 && seaward.y < 0.0);
    for along in [0.2, 0.5, 0.8] {
        let floats = |aside: i32| {
            MoverKind::Rower.can_be_at(world, near.lerp(far, along) + seaward * f64::from(aside))
        };
        assert!(!(-100..0).any(floats) && (24..100).all(floats), "{along}");
    }
    assert!(world.depth(near.midpoint(far)) < 0.0 && world.depth(PIER[1]) > 1.0);
}

#[test]
fn no_sound_clips_or_clicks_even_where_it_loops() {
    for &(name, loops) in island::sounds::ALL {
        let (tape, silence) = (island::sounds::record(name).unwrap(), [0.0; 100]);
        let around = if loops { tape.samples() } else { &silence };
        assert!((0.05..0.3).contains(&peak(tape.samples())), "{name}");
        assert_eq!(first_click(&[around, tape.samples(), &around[..100]].concat()), None, "{name}");
    }
}

#[test]
fn a_runner_swims_across_the_lagoon_and_stands_up_on_the_far_side() {
    let world = &island::get().world;
    let (south, runner) = (DVec3::Z, Travel::new(MoverKind::Runner));
    let ahead = Controls::new(DVec2::Y, south);
    let mut mover = runner.at_rest(DVec3::new(110.0, 0.0, -32.0), south, world);
    let mut seconds = (0..3600).map(|tick| f64::from(tick) / 60.0);
    let mut swimmer = seconds.find_map(|_| {
        runner.step(&mut mover, ahead, world);
        Swimmer::of(&mover, world)
    });
    let swimmer = swimmer.as_mut().expect("the water gets deep");
    let landed = seconds.find_map(|_| {
        swimmer.step(ahead, world);
        assert!((swimmer.motion(world).position.y + 0.85).abs() < 1e-6);
        swimmer.ashore(world)
    });
    let landed = landed.expect("it takes under a minute");
    assert!(landed.motion().position.z > 60.0 && landed.motion().is_grounded);
    assert_eq!(Swimmer::of(&landed, world), None);
}

#[test]
fn shade_falls_away_from_the_sun() {
    let is_shaded = |sun: DVec3, place: DVec2| {
        let mut picture = ground_map::paint_unshaded(island::get());
        ground_map::add_shade(&mut picture, island::get(), sun);
        let pixel = (place + ground_map::SIZE as f64 / 2.0).as_usizevec2();
        picture[4 * (pixel.y * ground_map::SIZE + pixel.x) + 1] < 128
    };
    let (morning, evening) = (DVec3::new(0.8, 0.6, 0.0), DVec3::new(-0.8, 0.6, 0.0));
    let west_of_the_mill = WINDMILL - DVec2::X * 10.0;
    assert_eq!([morning, evening].map(|sun| is_shaded(sun, west_of_the_mill)), [true, false]);
}
