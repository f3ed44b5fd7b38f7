use gatelap::Respawn;
use gatelap::ghost::Ghost;
use gatelap::timekeeper::Sighting;

use super::*;

fn with_respawn(respawn: Respawn, penalty: Option<i64>) -> CourseBuilder {
    short().rules(rules(|it| {
        it.respawn = respawn;
        it.respawn_penalty = penalty.map(ms);
    }))
}

#[test]
fn a_respawn_gives_back_the_pose_that_the_racer_had_at_the_gate() {
    let mut trial = Trial::short();
    trial.change_options(|options| options.record_ghost = false);
    for step in -2..16 {
        let along = f64::from(step) + 0.5;
        let mut sighting = Sighting::from(at(along, 0.5, -3.0));
        sighting.rotation = DQuat::from_rotation_y(along.ceil());
        trial.keeper.step(TICK, sighting);
    }
    let pose = trial.keeper.respawn().unwrap();
    assert_eq!(pose.position, at(10.0, 0.5, -3.0));
    assert_eq!(pose.rotation, DQuat::from_rotation_y(11.0));
}

#[test]
fn a_second_respawn_soon_after_stands_a_tumbled_racer_upright() {
    let nose_along_x = DQuat::from_rotation_y(90f64.to_radians());
    for (roll, ticks, is_righted) in
        [(180.0, 60, true), (-100.0, 60, true), (180.0, 200, false), (40.0, 60, false)]
    {
        let rolled = DQuat::from_rotation_x(f64::to_radians(roll)) * nose_along_x;
        let mut trial = Trial::short();
        trial.start_and_go(9.0, 10.0);
        let mut sighting = Sighting::from(x(11.0));
        sighting.rotation = rolled;
        trial.keeper.step(TICK, sighting);
        assert_eq!(trial.keeper.respawn().unwrap().rotation, rolled);
        trial.wait(ticks);
        let expected = if is_righted { nose_along_x } else { rolled };
        let rotation = trial.keeper.respawn().unwrap().rotation;
        assert!(rotation.angle_between(expected) < 1e-6, "{roll} degrees");
    }
}

#[test]
fn only_a_moving_respawn_gives_back_the_speed() {
    for (respawn, speed) in
        [(Respawn::Practice, 0.0), (Respawn::Standing, 0.0), (Respawn::Moving, 12.0)]
    {
        let mut trial = Trial::new(with_respawn(respawn, None));
        trial.start_and_go(11.0, 12.0);
        trial.go(15.0, 2.0);
        assert!(trial.keeper.respawn_velocity().abs_diff_eq(x(speed), 1e-6), "{respawn:?}");
    }
}

#[test]
fn a_run_can_count_with_its_respawns_on_the_clock() {
    let mut trial = Trial::new(with_respawn(Respawn::Standing, Some(3000)));
    trial.start_and_go(15.0, 10.0);
    trial.heard();
    trial.keeper.respawn();
    trial.along = trial.keeper.respawn().unwrap().position.x;
    assert_eq!(trial.heard(), ["Respawned { penalty: RaceTime(3000) }"; 2]);
    assert_eq!(trial.clock(), 7500);
    trial.go(21.0, 10.0);

    let run = trial.keeper.last_run().unwrap();
    assert!(run.entry.is_record);
    assert_eq!((run.finish.time, run.finish.penalty, run.finish.respawns), (ms(8500), ms(6000), 2));
    let ghost = Ghost::from_bytes(&run.ghost.as_ref().unwrap().to_bytes()).unwrap();
    assert_eq!(ghost.judge(trial.keeper.course().unwrap()).as_ref(), Ok(&run.finish));
    assert_eq!(ghost.arrivals().collect::<Vec<_>>(), times(&[0, 1000, 2500]));
}

#[test]
fn a_respawn_penalty_can_use_up_the_time_limit() {
    let course = with_respawn(Respawn::Moving, Some(3000)).build().unwrap();
    let mut rules = course.rules().clone();
    rules.time_limit = Some(ms(4000));
    let mut trial = Trial::new(course.to_builder().rules(rules));
    trial.start_and_go(15.0, 10.0);
    trial.keeper.respawn();
    trial.wait(1);
    assert_eq!(trial.outcomes(), ["time_limit"]);
}

#[test]
fn a_respawn_a_hair_behind_the_gate_of_a_one_gate_circuit_is_no_lap() {
    let mut run = Run::new(rings(&[0.0]).rules(rules(|it| it.laps = 3)), x(-2.0));
    run.tour(&CORNERS[..4]).tour(&[x(-3.0)]).attempt.respawn();
    assert_eq!(run.step(0.1, x(-1e-6)).tour(&[x(5.0)]).attempt.lap(), 0);
    assert_eq!(run.tour(&CORNERS).attempt.lap(), 1);
}

#[test]
fn each_meaning_of_a_respawn_has_its_own_records() {
    let courses = [
        short(),
        with_respawn(Respawn::Standing, None),
        with_respawn(Respawn::Moving, None),
        with_respawn(Respawn::Moving, Some(1000)),
    ];
    let fingerprints = courses.map(|course| course.build().unwrap().fingerprint());
    assert_eq!(std::collections::BTreeSet::from(fingerprints).len(), 4);
    let error = with_respawn(Respawn::Practice, Some(1000)).build().unwrap_err();
    assert_eq!(error.key, "rules.respawn_penalty");
}
