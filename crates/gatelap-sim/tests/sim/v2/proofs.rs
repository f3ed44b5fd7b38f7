//! Honest runs are proved, forged starts are not, and no step has changed.

use gatelap::ghost::Ghost;
use gatelap_lab::pilot::Mark;
use gatelap_lab::player::{Device, ModelledPlayer, Skill};
use gatelap_lab::{AllowedItems, Digest, Doubt, Log, Placement, lap, proof};
use gatelap_sim::v2::Technique;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use super::rig::*;
use crate::ground::{course_for, home_of};

/// Mostly flat out, since that comes nearest to each bound.
fn mash(random: &mut Pcg32) -> Controls {
    let mut axis = |usual: f64| {
        if random.random_bool(0.7) { usual } else { random.random_range(-1.5..1.5) }
    };
    let stick = dvec2(axis(0.0), axis(1.0));
    let aim = dvec3(axis(1.0), axis(-0.3), axis(0.0)).normalize();
    Controls::new(stick, aim).with(random.random::<u8>() & random.random::<u8>(), true)
}

/// Plays with controls that change now and then, and presses jump on most cues.
fn play_freely(rig: Rig, seed: u64, seconds: f64, mut look: impl FnMut(&Rig)) -> Rig {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut held = mash(&mut random);
    rig.play(seconds, |rig| {
        look(rig);
        if random.random_bool(0.02) {
            held = mash(&mut random);
        }
        let is_timed = seed.is_multiple_of(2) && rig.mover.kind() != MoverKind::Flyer;
        if is_timed { held.with(Controls::JUMP, rig.cue().abs() < 0.04) } else { held }
    })
}

/// Hills and lakes that are made with arithmetic alone.
fn crags() -> World {
    let ridge = |metres: f64| (metres.rem_euclid(1.0) - 0.5).abs();
    world(|place| 26.0 * ridge(place.x / 70.0) + 9.0 * ridge(place.y / 23.0) - 7.0, &[])
}

#[test]
fn every_state_of_free_play_is_reachable_and_above_the_ground() {
    for (&kind, seed) in MoverKind::ALL.iter().flat_map(|kind| (0..24).map(move |it| (kind, it))) {
        let is_level = seed < 12 || kind == MoverKind::Rower;
        let mut rig = Rig::new(kind, if is_level { home_of(kind) } else { crags() }, 90.0);
        rig.mover.give_flask();
        play_freely(rig, seed, 60.0, |Rig { mover, vehicle, world, .. }| {
            // A runner who falls from a height is refused, as the manual says.
            let is_falling = kind == MoverKind::Runner && mover.motion().height > 3.9;
            assert!(
                is_falling || vehicle.is_reachable(mover, world, &AllowedItems::All),
                "{mover:?}"
            );
        });
    }
}

#[test]
fn a_flying_start_with_more_than_play_can_give_is_refused() {
    let forgeries = [
        (MoverKind::Flyer, "/velocity", json!([28.1, 0.0, 0.0])),
        (MoverKind::Flyer, "/flight/speed", json!(28.1)),
        (MoverKind::Flyer, "/flight/charge", json!(1.1)),
        (MoverKind::Flyer, "/flight/thrust", json!(37)),
        (MoverKind::Flyer, "/heading", json!([2.0, 0.0, 0.0])),
        (MoverKind::Flyer, "/grounded", json!(true)),
        (MoverKind::Flyer, "/oars/stream", json!([1.0, 0.0])),
        (MoverKind::Runner, "/velocity", json!([13.1, 0.0, 0.0])),
        (MoverKind::Runner, "/velocity", json!([0.0, 6.1, 0.0])),
        (MoverKind::Runner, "/legs/late", json!(8)),
        (MoverKind::Runner, "/infusion", json!(721)),
        (MoverKind::Runner, "/kind", json!(MoverKind::Flyer)),
        (MoverKind::Rower, "/velocity", json!([6.7, 0.0, 0.0])),
        (MoverKind::Rower, "/oars/streak", json!(5)),
        (MoverKind::Rower, "/oars/is_surfing", json!(true)),
        (MoverKind::Rower, "/oars/stream", json!([1.0, 0.0])),
    ];
    for (kind, field, value) in forgeries {
        let Rig { mover, vehicle, world, .. } = Rig::new(kind, home_of(kind), 30.0);
        assert!(vehicle.is_reachable(&mover, &world, &AllowedItems::All));
        let mut state = json!(mover);
        *state.pointer_mut(field).unwrap() = value;
        let forged = serde_json::from_value(state).unwrap();
        assert!(!vehicle.is_reachable(&forged, &world, &AllowedItems::All), "{kind}{field}");
    }
}

#[test]
fn noisy_runs_with_techniques_are_proved_only_among_their_own_props() {
    for &kind in MoverKind::ALL {
        let (course, vehicle) = (course_for(kind), Travel::new(kind));
        let placed = |x| home_of(kind).with_props(&[prop("current", [x, 0.0, 0.0], [9.0; 3])]);
        let (world, other) = (placed(9.0), placed(9.5));
        let mut mark = Mark::default();
        mark.buttons = 0b11;
        let mut proved = 0;
        for seed in 0..120 {
            let (skill, device) = (Skill::ALL[seed % 4], Device::ALL[seed % 3]);
            let mut player = ModelledPlayer::new(&course, &[mark; 4], skill, device, seed as u64);
            let log = Log::placed(
                &vehicle,
                &Placement::on_the_line(&course, &vehicle.handling()),
                &world,
            );
            let (lap, Some(ghost)) = lap::record(&course, &world, log, &mut player, "") else {
                continue;
            };
            let ghost = Ghost::from_bytes(&ghost.to_bytes()).unwrap();
            let verify =
                |world| proof::verify(&ghost, &course, world, &vehicle, &AllowedItems::All);
            assert_eq!(verify(&world).ok(), lap.attempt.finish(), "{kind} {seed}");
            assert_eq!(verify(&other), Err(Doubt::OtherTerrain));
            proved += 1;
        }
        assert!(proved > 100, "{kind}: {proved}");
    }
}

/// Stored runs are proved by stepping them again, so this number must never change.
#[test]
fn free_play_among_every_kind_of_prop_gives_the_same_bits_as_ever() {
    let bare = crags();
    let mut random = Pcg32::seed_from_u64(7);
    let kinds = ["star", "sails", "hurdle", "spring", "flask", "current", "waves", "post", "block"];
    let scatter = |kind: &&str| {
        let place = dvec2(random.random_range(-195.0..0.0), random.random_range(-25.0..25.0));
        let y = gatelap_lab::larger(0.0, bare.terrain().height(place));
        let y = if *kind == "star" { y + 3.0 } else { y };
        let side = if ["current", "waves", "hurdle", "star"].contains(kind) { 14.0 } else { 4.0 };
        prop(kind, [place.x, y, place.y], [side, 1.0 + side / 9.0, side])
    };
    let props: Vec<PropKeys> = kinds.iter().cycle().take(360).map(scatter).collect();
    let (mut digest, mut feats) = (Digest::default(), Vec::new());
    for (&kind, seed) in MoverKind::ALL.iter().flat_map(|kind| (0..48).map(move |it| (kind, it))) {
        let ground = if kind == MoverKind::Rower { world(|_| -5.0, &[]) } else { bare.clone() };
        let rig = Rig::new(
            kind,
            ground.with_props(&props[..if seed < 32 { 360 } else { 60 }]),
            seed as f64,
        );
        let look = |rig: &Rig| digest.add_all((rig.motion().position + 0.0).to_array());
        feats.extend(play_freely(rig, seed, 40.0, look).feats);
    }
    let unseen: Vec<_> = Technique::NAMES.iter().filter(|name| !feats.contains(name)).collect();
    assert_eq!(unseen, [&""; 0]);
    assert_eq!(digest.value(), 6_759_567_344_208_340_740);
}
