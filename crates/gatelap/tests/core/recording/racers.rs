//! Which of several moving things is the racer.

use gatelap::recording::{Evidence, Glimpse};

use super::*;

/// The player turns by a quarter at each of these glimpses.
const PRESSES: [u32; 5] = [10, 45, 70, 120, 150];

fn changes_by(glimpse: u32) -> u32 {
    PRESSES.iter().filter(|&&press| press <= glimpse).count() as u32
}

fn steered(glimpse: u32) -> DVec3 {
    let heading = |changes| DQuat::from_rotation_y(f64::from(changes) * TAU / 4.0) * DVec3::X;
    (PRESSES[0]..glimpse).map(|step| heading(changes_by(step)) * 0.5).sum()
}

fn patrol(glimpse: u32) -> DVec3 {
    oval(f64::from(glimpse) / 300.0) / 4.0
}

fn watch(
    thing: impl Fn(u32) -> DVec3,
    camera: impl Fn(u32) -> DVec3,
    changes: impl Fn(u32) -> u32,
) -> Evidence {
    let mut evidence = Evidence::default();
    evidence.traits.length = 2.0;
    evidence.traits.is_body = true;
    for count in 0..200 {
        let mut glimpse = Glimpse::default();
        glimpse.position = thing(count);
        glimpse.camera = camera(count) + DVec3::Y * 10.0;
        glimpse.off_centre = thing(count).distance(camera(count)) / 30.0;
        glimpse.input_changes = changes(count);
        evidence.note(glimpse);
    }
    evidence
}

#[test]
fn the_camera_picks_the_racer_from_its_follower_and_an_enemy() {
    let camera = |glimpse: u32| steered(glimpse.saturating_sub(2));
    let racer = watch(steered, camera, |_| 0);
    let follower = watch(|glimpse| steered(glimpse.saturating_sub(14)), camera, |_| 0);
    let enemy = watch(patrol, camera, |_| 0);
    assert!(racer.score() > follower.score() && follower.score() > enemy.score());
    assert!(racer.is_tied_to_player() && !enemy.is_tied_to_player());
}

#[test]
fn under_a_fixed_camera_the_input_picks_it() {
    let racer = watch(steered, |_| DVec3::ZERO, changes_by);
    let opponent = watch(|glimpse| steered(glimpse + 17), |_| DVec3::ZERO, changes_by);
    assert!(racer.score() > opponent.score() + 2.0);
    assert!(racer.is_tied_to_player() && !opponent.is_tied_to_player());
}

#[test]
fn a_bare_arm_that_holds_the_camera_loses_to_what_it_follows() {
    let racer = watch(steered, steered, changes_by);
    let mut arm = racer.clone();
    arm.traits.is_body = false;
    arm.traits.holds_camera = true;
    arm.traits.reads_input = true;
    assert!(racer.score() > arm.score());
}

#[test]
fn a_script_that_reads_input_counts_only_if_somebody_plays() {
    let mut unplayed = watch(patrol, |_| DVec3::ZERO, |_| 0);
    let mut played = watch(patrol, |_| DVec3::ZERO, changes_by);
    unplayed.traits.reads_input = true;
    played.traits.reads_input = true;
    assert!(played.is_tied_to_player() && !unplayed.is_tied_to_player());
}
