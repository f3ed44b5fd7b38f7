//! Proving runs by their inputs.

use gatelap::ghost::{Attachment, Ghost};
use gatelap_sim::lap;
use gatelap_sim::pilot::Autopilot;
use gatelap_sim::player::{Device, ModelledPlayer, Skill};
use gatelap_sim::proof::{Doubt, Inputs, Log, verify};

use crate::ground::*;

fn plain_run(kind: MoverKind, world: &World, mover: Option<Mover>) -> Ghost {
    let course = course_for(kind);
    let mover = mover.unwrap_or_else(|| lap::on_the_line(kind, &course, world));
    lap::record(&course, world, mover, &mut Autopilot::plain(&course), "").1.unwrap()
}

fn doubt(ghost: &Ghost, kind: MoverKind) -> Option<Doubt> {
    verify(ghost, &course_for(kind), kind, &home_of(kind)).err()
}

fn edited(ghost: &Ghost, edit: impl FnOnce(&mut Inputs)) -> Ghost {
    let mut inputs = Inputs::of(ghost).unwrap();
    edit(&mut inputs);
    ghost.with_attachment(Some(inputs.attachment()))
}

#[test]
fn a_thousand_noisy_runs_of_each_mover_all_verify() {
    for &kind in MoverKind::ALL {
        let (course, world) = (course_for(kind), home_of(kind));
        let run = |seed: usize| {
            let mut mover = lap::on_the_line(kind, &course, &world);
            if seed.is_multiple_of(5) {
                mover.give_flask();
            }
            let mut player = ModelledPlayer::new(
                &course,
                &[],
                Skill::ALL[seed % 4],
                Device::ALL[seed % 3],
                seed as u64,
            );
            let (lap, ghost) = lap::record(&course, &world, mover, &mut player, "");
            Some((lap.attempt.finish()?, Ghost::from_bytes(&ghost.unwrap().to_bytes()).unwrap()))
        };
        let verified = (0..1100).filter_map(run).take(1000).inspect(|(finish, ghost)| {
            assert_eq!(verify(ghost, &course, kind, &world).as_ref(), Ok(finish));
        });
        assert_eq!(verified.count(), 1000, "{kind}");
    }
}

#[test]
fn an_edited_input_parts_at_its_tick() {
    for &kind in MoverKind::ALL {
        let ghost = plain_run(kind, &home_of(kind), None);
        let ghost = edited(&ghost, |inputs| {
            inputs.controls[199] = inputs.controls[199].with(Controls::DRINK, true)
        });
        assert_eq!(doubt(&ghost, kind), Some(Doubt::Parts(200)));
    }
}

#[test]
fn honest_inputs_do_not_prove_faster_poses() {
    let (kind, world) = (MoverKind::Runner, home_of(MoverKind::Runner));
    let mut boosted = lap::on_the_line(kind, &course_for(kind), &world);
    boosted.give_flask();
    let (fast, slow) = (plain_run(kind, &world, Some(boosted)), plain_run(kind, &world, None));
    assert!(fast.time() < slow.time() && doubt(&fast, kind).is_none());

    let (mut mover, inputs) =
        (Inputs::of(&slow).unwrap().first, Inputs::of(&slow).unwrap().controls);
    let mut log = Log::new(mover);
    for &controls in &inputs[..fast.steps()] {
        mover.step(controls, &world);
        log.push(controls, &mover);
    }
    assert!(log.attachment(fast.steps() + 1, &world).is_none());
    let forged = fast.with_attachment(log.attachment(fast.steps(), &world));
    assert!(matches!(doubt(&forged, kind), Some(Doubt::Parts(25..35))));
}

#[test]
fn a_head_start_or_an_impossible_speed_does_not_verify() {
    let (kind, world) = (MoverKind::Runner, home_of(MoverKind::Runner));
    let ahead = Mover::at(kind, &world, dvec3(-5.0, 1.0, 0.0), DVec3::X);
    assert_eq!(doubt(&plain_run(kind, &world, Some(ahead)), kind), Some(Doubt::ImpossibleStart));

    let ghost = plain_run(MoverKind::Flyer, &world, None);
    let (speed, mut attachment) =
        (Inputs::of(&ghost).unwrap().first.velocity().x, ghost.attachment().unwrap().clone());
    let place = attachment.bytes.windows(8).position(|bytes| bytes == speed.to_le_bytes()).unwrap();
    attachment.bytes[place..place + 8].copy_from_slice(&99f64.to_le_bytes());
    assert_eq!(
        doubt(&ghost.with_attachment(Some(attachment)), MoverKind::Flyer),
        Some(Doubt::ImpossibleStart)
    );
}

#[test]
fn each_other_reason_for_doubt_is_named() {
    let (kind, home) = (MoverKind::Flyer, home_of(MoverKind::Flyer));
    let (ghost, course) = (plain_run(kind, &home, None), course_for(kind));
    let proof = ghost.attachment().unwrap().clone();
    let carrying = |attachment| doubt(&ghost.with_attachment(attachment), kind).unwrap();
    let doubts = [
        verify(&ghost, &course_for(MoverKind::Rower), kind, &home).unwrap_err(),
        verify(&ghost, &course, MoverKind::Runner, &home).unwrap_err(),
        verify(&ghost, &course, kind, &world(|_| 1.0, &[])).unwrap_err(),
        carrying(None),
        carrying(Some(Attachment { kind: "keys".into(), ..proof.clone() })),
        carrying(Some(Attachment { version: 9, ..proof.clone() })),
        carrying(Some(Attachment { bytes: proof.bytes[..99].to_vec(), ..proof })),
    ];
    let names = "other_course other_mover other_terrain no_inputs no_inputs other_version unreadable_inputs";
    assert_eq!(doubts.map(Doubt::name).join(" "), names);
}

#[test]
fn inputs_of_version_1_open_whole() {
    let ghost = Ghost::from_bytes(include_bytes!("../fixtures/inputs-v1.ghost")).unwrap();
    let inputs = Inputs::of(&ghost).unwrap();
    assert_eq!((inputs.first.kind(), inputs.controls.len()), (MoverKind::Flyer, ghost.steps()));
    assert_eq!(ghost.attachment(), Some(&inputs.attachment()));
}
