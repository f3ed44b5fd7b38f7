//! Defines a new vehicle, and then checks, calibrates and verifies a course with it.
//!
//! Run it with `cargo run -p gatelap-workshop --example kart`.

use std::error::Error;
use std::path::Path;

use gatelap::course_file::Soundness;
use gatelap::ghost::Ghost;
use gatelap_lab::{Handling, Intent, Motion, Steering, TICK, Terrain, Vehicle, World};
use gatelap_workshop::calibrate::Settings;
use gatelap_workshop::{Project, Registry, Simulator};
use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

const TOP_SPEED: f64 = 14.0;
/// Radians a second, with the wheel hard over.
const TURN_RATE: f64 = 1.4;
/// The share of the gap to the wanted speed that closes in a second.
const RESPONSE: f64 = 0.9;
const RADIUS: f64 = 0.8;
const HEIGHT: f64 = 1.0;

#[derive(Clone)]
struct Kart;

#[derive(Clone, Serialize, Deserialize)]
struct KartState {
    position: DVec3,
    /// A unit direction, seen from above.
    heading: DVec2,
    speed: f64,
}

/// Each control runs from -100 to 100.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct KartInput {
    wheel: i8,
    pedal: i8,
}

/// A control as a number from -1 to 1. A run file could hold any value, so it is clamped.
fn share(control: i8) -> f64 {
    f64::from(control.clamp(-100, 100)) / 100.0
}

impl Vehicle for Kart {
    type State = KartState;
    type Input = KartInput;

    fn name(&self) -> &str {
        "kart"
    }

    fn version(&self) -> u32 {
        1
    }

    fn handling(&self) -> Handling {
        let wheel = Steering::Stick { gain: 3.0, damping: 0.0 };
        Handling::new(TOP_SPEED, TOP_SPEED / TURN_RATE, RADIUS).steered_by(wheel)
    }

    fn at_rest(&self, position: DVec3, facing: DVec3, world: &World) -> KartState {
        let ground = world.terrain().height(position.xz());
        let heading = facing.xz().normalize_or(DVec2::X);
        KartState { position: position.with_y(ground), heading, speed: 0.0 }
    }

    fn step(&self, kart: &mut KartState, input: KartInput, world: &World) {
        let turn = share(input.wheel) * TURN_RATE * TICK;
        kart.heading = (kart.heading + kart.heading.perp() * turn).normalize();
        kart.speed += (share(input.pedal) * TOP_SPEED - kart.speed) * RESPONSE * TICK;
        kart.position += self.motion(kart).velocity * TICK;
        if world.push_out(&mut kart.position, RADIUS, HEIGHT).is_some() {
            kart.speed = 0.0;
        }
        kart.position.y = world.terrain().height(kart.position.xz());
    }

    fn motion(&self, kart: &KartState) -> Motion {
        let heading = DVec3::new(kart.heading.x, 0.0, kart.heading.y);
        Motion::new(kart.position, heading * kart.speed, heading)
    }

    fn input(&self, _: &KartState, intent: Intent) -> KartInput {
        let percent = intent.stick.clamp(DVec2::NEG_ONE, DVec2::ONE) * 100.0;
        KartInput { wheel: percent.x as i8, pedal: percent.y as i8 }
    }

    fn soundness(&self) -> Soundness {
        let mut rules = Soundness::default();
        rules.max_slope = Some(0.3);
        rules
    }
}

/// A square of 200 m that rises gently toward its edges.
fn downs() -> World {
    let terrain = Terrain::square(101, 2.0, |place| place.length_squared() / 2000.0);
    World::new(terrain.expect("the heights are finite"), None, Vec::new())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut registry = Registry::new();
    registry.add_vehicle(Kart);
    registry.add_terrain("downs", 1, downs);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/kart.toml");
    let project = Project::open_with(&path, &registry)?;

    if let Some(fault) = project.survey().iter().find(|finding| finding.is_fault()) {
        return Err(fault.to_string().into());
    }
    println!("{} is sound.", project.name());

    let simulator = Simulator::new(&project)?;
    let calibration = simulator.calibrate(&Settings::default(), &|_, _| ())?;
    let medals = calibration.propose(project.course(), [0.15, 0.5, 0.9]);
    for (medal, time) in medals.ok_or("nobody finishes the course")?.on_offer() {
        println!("Proposed {medal}: {time}");
    }

    let file = calibration.author.ok_or("no line finishes the course")?.to_bytes();
    let proved = simulator.verify(&Ghost::from_bytes(&file)?)?;
    println!("The author's run of {} is proved by its inputs.", proved.finish.time);
    Ok(())
}
