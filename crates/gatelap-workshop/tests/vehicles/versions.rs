//! A run is verified with the versions of the vehicle and the terrain that it was made with.

use gatelap::ghost::{Attachment, Ghost};
use gatelap_lab::{Doubt, World};
use gatelap_sim::v1::MoverKind;
use gatelap_workshop::{Registry, Simulator};

use crate::bench::{Bench, COUNTDOWN, author_run, field, flat, open};
use crate::sled::{SecondSled, Sled};

fn raised_field() -> World {
    flat(2.0)
}

fn registry(sleds: &[u32], fields: &[u32]) -> Registry {
    let mut registry = Registry::new();
    for version in sleds {
        match version {
            1 => registry.add_vehicle(Sled),
            _ => registry.add_vehicle(SecondSled),
        };
    }
    for &version in fields {
        registry.add_terrain("field", version, if version == 1 { field } else { raised_field });
    }
    registry
}

fn run_with(registry: &Registry) -> Ghost {
    author_run(&open(registry, COUNTDOWN, "").unwrap(), &[]).unwrap()
}

/// The versions of the vehicle and of the terrain that prove the run.
fn verify_with(registry: &Registry, ghost: &Ghost) -> Result<(u32, Option<u32>), Doubt> {
    let project = open(registry, COUNTDOWN, "").unwrap();
    let proved = Simulator::new(&project).unwrap().verify(ghost)?;
    assert_eq!(proved.finish.time, ghost.time());
    Ok((proved.vehicle_version, proved.terrain_version))
}

#[test]
fn a_run_of_each_pair_of_versions_is_proved_with_that_pair() {
    let everything = registry(&[1, 2], &[1, 2]);
    for (sled, field) in [(1, 1), (1, 2), (2, 1), (2, 2)] {
        let ghost = run_with(&registry(&[sled], &[field]));
        assert_eq!(verify_with(&everything, &ghost), Ok((sled, Some(field))));
    }
}

#[test]
fn calibration_uses_the_newest_versions_whatever_the_order_of_registration() {
    let old = run_with(&registry(&[1], &[1]));
    for order in [[1, 2], [2, 1]] {
        let both = registry(&order, &order);
        let new = run_with(&both);
        assert_eq!(verify_with(&both, &new), Ok((2, Some(2))));
        assert!(new.time() < old.time(), "the pilot uses the new button");
    }
}

#[test]
fn a_version_that_is_not_registered_is_named() {
    let ghost = run_with(&registry(&[2], &[2]));
    assert_eq!(verify_with(&registry(&[1], &[1, 2]), &ghost), Err(Doubt::OtherVersion(2)));
    assert_eq!(verify_with(&registry(&[1, 2], &[1]), &ghost), Err(Doubt::OtherTerrain));

    let later_format = Attachment { version: 7, ..ghost.attachment().unwrap().clone() };
    let ghost = ghost.with_attachment(Some(later_format));
    assert_eq!(verify_with(&registry(&[2], &[2]), &ghost), Err(Doubt::OtherVersion(7)));
}

#[test]
fn a_run_by_another_vehicle_is_named_whichever_format_each_uses() {
    let runner = Bench::new(MoverKind::Runner, COUNTDOWN);
    let by_sled = Bench::new(Sled, COUNTDOWN).honest_run();
    assert_eq!(runner.doubt(&by_sled), Some(Doubt::OtherVehicle("sled".into())));

    let mut registry = registry(&[1], &[1]);
    assert_eq!(verify_with(&registry, &runner.honest_run()), Err(Doubt::NoInputs));
    registry.add_vehicle(MoverKind::Runner);
    let doubt = verify_with(&registry, &runner.honest_run());
    assert_eq!(doubt, Err(Doubt::OtherVehicle("runner".into())));
}

#[test]
fn a_name_that_is_not_registered_is_refused_with_those_that_are() {
    let cause = |registry: &Registry| open(registry, COUNTDOWN, "").unwrap_err().cause;
    let mut registry = Registry::new();
    assert_eq!(cause(&registry), "the mover is \"sled\", and no vehicle is registered");
    registry.add_vehicle(MoverKind::Rower).add_vehicle(MoverKind::Flyer);
    assert_eq!(cause(&registry), "the mover is \"sled\"; use rower or flyer");

    registry.add_vehicle(Sled);
    assert!(cause(&registry).starts_with("the terrain is \"field\"; none is built in"));
    registry.add_terrain("moor", 1, field).add_terrain("moor", 2, field);
    registry.add_terrain("fen", 1, field);
    assert!(cause(&registry).contains("the built-in ones are \"moor\" and \"fen\""));
}

#[test]
#[should_panic(expected = "version 1 of the vehicle \"sled\" was added twice")]
fn a_version_cannot_be_registered_twice() {
    registry(&[1, 1], &[]);
}

/// It stands for every stored run in the standard format, so it must never be made again.
#[test]
fn the_fixture_of_the_standard_format_is_proved() {
    let ghost = Ghost::from_bytes(include_bytes!("../fixtures/sled-v1.ghost")).unwrap();
    assert_eq!(verify_with(&registry(&[1, 2], &[1, 2]), &ghost), Ok((1, Some(1))));
}
