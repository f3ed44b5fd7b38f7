//! Proofs, modelled players and shortcuts.

use gatelap::ghost::Attachment;
use gatelap_learn::{Doubt, Learning, News, shortcuts};
use glam::DVec3;

use crate::toy::{Kind, Toy, block, car_among_walls, halt, islands};

#[test]
fn the_pilots_run_verifies_only_in_the_game_that_it_was_made_in() {
    let toy = car_among_walls();
    let (mut session, learned) = toy.learn_until(20.0, Learning::default());
    let run = learned.run.unwrap();
    assert_eq!(session.verify(&run, &halt()).unwrap().map(|finish| finish.time), Ok(run.time()));
    assert_eq!(islands().session().verify(&run, &halt()).unwrap(), Err(Doubt::OtherCourse));

    let blocked = Toy {
        blocks: [toy.blocks.clone(), vec![block([-40.0, -1.0, -15.0], [40.0, 2.0, -16.0])]]
            .concat(),
        ..toy
    };
    let Err(Doubt::Differs { clock, .. }) = blocked.session().verify(&run, &halt()).unwrap() else {
        panic!()
    };
    let place = run.pose_at(clock.seconds()).position;
    assert!((place.z + 14.5).abs() < 0.3, "{place}");
}

#[test]
fn a_search_goes_on_from_the_plan_in_a_run_and_survives_a_damaged_one() {
    let toy = car_among_walls();
    let run = toy.learn_until(3.7, Learning::default()).1.run.unwrap();
    let plan = run.attachment().unwrap().clone();
    let tries_from = |attachment: Attachment| {
        let mut learning = Learning::default();
        learning.runs = vec![run.with_inputs(None).with_attachment(Some(attachment))];
        toy.learn_until(3.7, learning).0.work_done().0
    };
    let with_plan = tries_from(plan.clone());
    let damaged = Attachment {
        bytes: plan
            .bytes
            .iter()
            .enumerate()
            .map(|(index, &byte)| if index % 9 == 8 { 0xFF } else { byte })
            .collect(),
        ..plan
    };
    assert!(with_plan < tries_from(damaged));
}

#[test]
fn better_players_are_faster_and_none_beats_the_pilot_by_much() {
    let (mut session, mut learned) = car_among_walls().learn_until(3.7, Learning::default());
    let pilots = learned.run.as_ref().unwrap().time();
    let crowd = session.race_players(&mut learned, 240, 1, &halt(), &mut |_| {}).unwrap();
    assert_eq!(crowd.tries(), 240);
    let medians: Vec<_> =
        crowd.groups.iter().map(|(_, field)| field.times[field.times.len() / 2]).collect();
    assert!(medians.is_sorted_by(|worse, better| worse > better), "{medians:?}");
    assert!(crowd.groups[3].1.times[0].seconds() > 0.97 * pilots.seconds());
    assert_eq!(crowd.failures.len() + crowd.weighted_times().len(), 240);
}

#[test]
fn a_player_who_misses_a_narrow_gate_turns_back_for_it() {
    let gates =
        [[0.0, 0.0, -4.0], [6.0, 0.0, -30.0], [0.0, 0.0, -55.0]].map(|it| (it, DVec3::NEG_Z));
    let floor = block([-200.0, -1.5, -200.0], [200.0, -0.5, 200.0]);
    let toy = Toy::new(Kind::Car, vec![floor], 0.6, &gates);
    let (mut session, mut learned) = toy.learn_until(20.0, Learning::default());
    let crowd = session.race_players(&mut learned, 120, 1, &halt(), &mut |_| {}).unwrap();
    let best = learned.run.unwrap().time().seconds();
    let times = crowd.weighted_times();
    let second_tries = times.iter().filter(|(time, _)| time.seconds() > 2.0 * best).count();
    assert!(second_tries >= 5, "{second_tries} of {}", times.len());
}

#[test]
fn a_player_who_beats_the_pilot_gives_it_the_run() {
    let (mut session, mut learned) = car_among_walls().learn_until(20.0, Learning::default());
    let first = learned.run.as_ref().unwrap().time();
    let mut told = Vec::new();
    let tell = &mut |news: News| {
        if let News::Run(run) = news {
            told.push(run.time());
        }
    };
    let crowd = session.race_players(&mut learned, 240, 1, &halt(), tell).unwrap();
    let fastest = crowd.weighted_times().into_iter().map(|(time, _)| time).min().unwrap();
    assert!(fastest < first, "{fastest} against {first}");
    assert_eq!(told, [fastest]);
    let run = learned.run.unwrap();
    assert_eq!(session.verify(&run, &halt()).unwrap().map(|finish| finish.time), Ok(fastest));
}

#[test]
fn a_gap_in_a_wall_is_a_shortcut_and_the_same_way_is_none() {
    let toy = car_among_walls();
    let wall = |from: f64, to: f64| block([from, -1.0, -24.0], [to, 2.0, -25.0]);
    let with_gap =
        Toy { blocks: vec![toy.blocks[0], wall(-14.0, -3.0), wall(3.0, 40.0)], ..toy.clone() };
    let (session, round) = toy.learn_until(20.0, Learning::default());
    let (round, through) =
        (round.run.unwrap(), with_gap.learn_until(20.0, Learning::default()).1.run.unwrap());
    let found = shortcuts(&through, &round, session.level());
    assert!(found.len() == 1 && found[0].passed == 1 && found[0].metres > 5.0, "{found:?}");
    assert!(shortcuts(&round, &through, session.level()).is_empty());
    let faster = toy.learn_until(3.7, Learning::default()).1.run.unwrap();
    assert!(shortcuts(&faster, &round, session.level()).is_empty());
}
