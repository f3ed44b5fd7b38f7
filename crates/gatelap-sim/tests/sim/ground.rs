//! Small worlds and courses.

pub use gatelap::{Course, GatePlan, Phase, RaceTime, Rules, Shape, StartLine};
pub use gatelap_sim::{
    Controls, Footprint, Mover, MoverKind, Obstacle, ObstacleKind, Terrain, World,
};
pub use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

/// 400 m square in 1 m cells, with the sea at zero.
pub fn world(height: impl Fn(DVec2) -> f64, obstacles: &[Obstacle]) -> World {
    World::new(Terrain::square(401, 1.0, height).unwrap(), Some(0.0), obstacles.to_vec())
}

pub fn home_of(kind: MoverKind) -> World {
    world(
        |place| (place.x / 9.0).sin() * 0.4 + if kind == MoverKind::Rower { -5.0 } else { 1.0 },
        &[],
    )
}

pub fn post(kind: ObstacleKind, centre: DVec2, radius: f64, top: f64) -> Obstacle {
    Obstacle { kind, centre, footprint: Footprint::Round(radius), bottom: -9.0, top }
}

pub fn block(kind: ObstacleKind, centre: DVec2, half: DVec2, top: f64) -> Obstacle {
    Obstacle { footprint: Footprint::Box { half, axis: DVec2::X }, ..post(kind, centre, 0.0, top) }
}

/// A zigzag of ten to twenty seconds.
pub fn course_for(kind: MoverKind) -> Course {
    let (mut rules, leg) = (Rules::default(), if kind == MoverKind::Flyer { 45.0 } else { 25.0 });
    let (shape, y) = match kind {
        MoverKind::Runner => (Shape::Sphere { radius: 2.0 }, 1.0),
        MoverKind::Flyer => (Shape::Ring { radius: 5.0 }, 20.0),
        _ => (Shape::Line { width: 8.0 }, 0.0),
    };
    rules.airborne = kind == MoverKind::Flyer;
    rules.countdown = (kind == MoverKind::Runner).then(|| RaceTime::from_seconds(1.0));
    let gates = [(0.0, 0.0), (1.0, 0.3), (2.0, -0.1), (3.0, 0.2)]
        .map(|(x, z)| GatePlan::new(dvec3(x * leg, y, z * leg), shape));
    let start = StartLine { position: dvec3(-leg, y, 0.0), facing: DVec3::X };
    Course::builder("zigzag").gates(gates).rules(rules).start(start).build().unwrap()
}
