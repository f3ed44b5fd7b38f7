//! What a vehicle meets. Laps and proofs need a vehicle, and are tested with the workshop.

use gatelap_lab::{DVec2, DVec3, Footprint, Obstacle, ObstacleKind, Terrain, World};

#[test]
fn a_body_of_any_width_is_pushed_out_of_an_obstacle() {
    let post = Obstacle {
        kind: ObstacleKind::Rock,
        centre: DVec2::ZERO,
        footprint: Footprint::Round(1.0),
        bottom: 0.0,
        top: 5.0,
    };
    let world = World::new(Terrain::square(101, 1.0, |_| 0.0).unwrap(), None, vec![post]);
    for radius in [0.5, 1.5, 6.0] {
        let mut position = DVec3::X * (radius + 0.75);
        assert_eq!(world.push_out(&mut position, radius, 1.0), Some(DVec2::X), "{radius}");
        assert_eq!(position, DVec3::X * (radius + 1.0));
        assert_eq!(world.push_out(&mut position, radius, 1.0), None);
    }
}
