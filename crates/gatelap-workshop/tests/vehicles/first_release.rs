//! The names of the first release still open the island and calibrate with an infusion.

#![allow(deprecated, reason = "they are what is being tested")]

use std::path::Path;

use gatelap_sim::{MoverKind, proof};
use gatelap_workshop::calibrate::{Options, calibrate};
use gatelap_workshop::{Project, starter};

use crate::bench::{COUNTDOWN, course, field};

#[test]
fn an_island_course_opens_with_no_registry() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../releases/0.1.0/regatta");
    let project = Project::open(&path).unwrap();
    let (kind, world) = project.simulation().unwrap();
    assert_eq!(kind, MoverKind::Rower);
    assert_eq!(world.hash(), island::get().world.hash());

    let gates_only = Project::open_without_terrain(&path).unwrap();
    assert!(gates_only.world().is_none());
    assert!(gates_only.survey().iter().any(|finding| finding.rule.name() == "turn"));
}

#[test]
fn the_option_for_an_infusion_gives_a_runner_one() {
    let course = course(COUNTDOWN);
    let world = field();
    let mut options = Options::default();
    options.laps = 1;
    options.infusion = true;
    let calibration = calibrate(&course, MoverKind::Runner, &world, options, &|_, _| ());
    let author = calibration.author.unwrap();
    assert!(proof::Inputs::of(&author).unwrap().first.has_flask());
    assert!(proof::verify(&author, &course, MoverKind::Runner, &world).is_ok());
}

#[test]
fn the_starter_course_is_for_the_flyer() {
    let folder = tempfile::tempdir().unwrap();
    let [course, ..] = starter::create(folder.path(), "{}").unwrap();
    assert_eq!(Project::open(&course).unwrap().simulation().unwrap().0, MoverKind::Flyer);
}
