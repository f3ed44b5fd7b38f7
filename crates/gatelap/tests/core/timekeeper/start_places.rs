//! Where a racer may start from, and which way it faces there.

use gatelap::ghost::Pose;
use gatelap::records::Records;
use gatelap::timekeeper::Timekeeper;
use gatelap::{Course, DQuat, DVec3, GatePlan, StartLine};

/// A stage along +X with gates at 0, 50 and 100 m, and a start 5 m before it if it has a facing.
fn stage(facing: Option<DVec3>) -> Timekeeper<Records> {
    let mut builder = Course::builder("stage");
    for x in [0.0, 50.0, 100.0] {
        builder = builder.gate(GatePlan::ring(DVec3::X * x, 5.0));
    }
    if let Some(facing) = facing {
        builder = builder.start(StartLine { position: DVec3::X * -5.0, facing });
    }
    let mut keeper = Timekeeper::new(Records::default());
    keeper.set_course(Some(builder.build().unwrap().into()));
    keeper
}

#[test]
fn any_nose_is_put_along_a_start_line_or_a_run_up() {
    for keeper in [stage(Some(DVec3::X)), stage(None)] {
        for nose in [DVec3::Z, DVec3::NEG_Z, DVec3::X, DVec3::Y] {
            let rotation = keeper.start_pose_with_nose(nose).unwrap().rotation;
            assert!((rotation * nose).abs_diff_eq(DVec3::X, 1e-9), "{nose}");
            let top = if nose == DVec3::Y { DVec3::Z } else { DVec3::Y };
            assert!((rotation * top).abs_diff_eq(DVec3::Y, 1e-9), "{nose}");
        }
    }
}

#[test]
fn a_racer_with_no_start_line_returns_as_it_stood_whatever_its_nose() {
    let mut keeper = stage(None);
    let home = Pose::new(DVec3::X * -3.0, DQuat::from_rotation_y(1.0));
    keeper.set_home(Some(home));
    assert_eq!(keeper.start_pose_with_nose(DVec3::Z), Some(home));
    keeper.set_home(Some(Pose::new(DVec3::NAN, DQuat::IDENTITY)));
    assert_eq!(keeper.home(), None);
}

#[test]
fn only_a_start_line_that_points_away_does_not_face_the_course() {
    assert!(stage(None).start_faces_the_course());
    assert!(stage(Some(DVec3::X)).start_faces_the_course());
    assert!(!stage(Some(DVec3::NEG_X)).start_faces_the_course());
}

#[test]
fn a_place_is_beyond_the_start_only_on_the_road() {
    let keeper = stage(None);
    let places = [(-2.0, 0.0), (1.0, 0.0), (70.0, 4.0), (20.0, 80.0)];
    let places = places.map(|(x, z)| DVec3::new(x, 0.0, z));
    assert_eq!(places.map(|place| keeper.is_beyond_the_start(place)), [false, true, true, false]);
    assert_eq!(places.map(|place| keeper.can_start_from(place)), [true, false, false, false]);
}
