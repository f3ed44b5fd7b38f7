//! The autopilot and the modelled players.

use gatelap::EndReason;
use gatelap_sim::lap;
use gatelap_sim::pilot::{Autopilot, Mark};
use gatelap_sim::player::{Device, ModelledPlayer, Skill};

use crate::ground::*;

#[test]
fn the_plain_autopilot_finishes_cleanly_at_about_cruising_speed() {
    for &kind in MoverKind::ALL {
        let (course, world) = (course_for(kind), home_of(kind));
        let lap = lap::run(
            &course,
            &world,
            lap::on_the_line(kind, &course, &world),
            &mut Autopilot::plain(&course),
        );
        let pace = course.length() / lap.attempt.finish().unwrap().time.seconds() / kind.cruise();
        assert!((0.85..1.1).contains(&pace) && lap.misses == 0, "{kind} at {pace}");
    }
}

#[test]
fn a_pilot_that_misses_a_gate_turns_back_and_takes_it() {
    for kind in [MoverKind::Flyer, MoverKind::Rower] {
        let (course, world) = (course_for(kind), home_of(kind));
        let wide = [Mark::default(), Mark::new(dvec2(1.6, 0.0), 0.0)];
        let lap = lap::run(
            &course,
            &world,
            lap::on_the_line(kind, &course, &world),
            &mut Autopilot::on_line(&course, &wide),
        );
        assert_eq!((lap.attempt.phase(), lap.misses), (Phase::Finished, 1), "{kind}");
    }
}

#[test]
fn a_pilot_gets_round_a_wall_and_gives_up_on_a_moat() {
    let course = course_for(MoverKind::Runner);
    let end = |world: World| {
        let runner = lap::on_the_line(MoverKind::Runner, &course, &world);
        lap::run(&course, &world, runner, &mut Autopilot::plain(&course)).attempt.phase()
    };
    let wall = block(ObstacleKind::Building, dvec2(-10.0, 0.0), dvec2(1.0, 3.0), 9.0);
    assert_eq!(end(world(|_| 1.0, &[wall])), Phase::Finished);
    assert_eq!(
        end(world(|place| if (8.0..14.0).contains(&place.x) { -5.0 } else { 1.0 }, &[])),
        Phase::Ended(EndReason::Cancelled)
    );
}

#[test]
fn modelled_players_are_seeded_and_the_better_ones_are_faster() {
    for &kind in MoverKind::ALL {
        let (course, world) = (course_for(kind), home_of(kind));
        let total = |skill, device| -> RaceTime {
            let one = |seed| {
                let mut player = ModelledPlayer::new(&course, &[], skill, device, seed);
                lap::run(&course, &world, lap::on_the_line(kind, &course, &world), &mut player)
                    .attempt
                    .finish()
            };
            (0..60)
                .map(|seed| one(seed).map_or(RaceTime::from_seconds(60.0), |finish| finish.time))
                .sum()
        };
        assert!(
            Skill::ALL
                .iter()
                .map(|&skill| total(skill, Device::Gamepad))
                .is_sorted_by(|a, b| a > b),
            "{kind}"
        );
        assert!(
            total(Skill::Novice, Device::Touch) > total(Skill::Novice, Device::Keyboard),
            "{kind}"
        );
        assert_eq!(total(Skill::Casual, Device::Touch), total(Skill::Casual, Device::Touch));
    }
}
