//! What a game's actions do, as experiments have shown it.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The space in which the pilot thinks. Up is always +Y there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    /// The world's own space: 3D, or 2D seen from above.
    #[default]
    Upright,
    /// 2D seen from the side, so that the top of the screen is up.
    Side,
}

impl View {
    /// A point or a direction of the world, in this view.
    pub fn of(self, world: DVec3) -> DVec3 {
        match self {
            Self::Upright => world,
            Self::Side => DVec3::new(world.x, -world.z, world.y),
        }
    }

    /// A point or a direction of this view, in the world.
    pub fn to_world(self, seen: DVec3) -> DVec3 {
        match self {
            Self::Upright => seen,
            Self::Side => DVec3::new(seen.x, seen.z, -seen.y),
        }
    }

    /// A rotation of the world, in this view.
    pub fn rotation_of(self, world: DQuat) -> DQuat {
        match self {
            Self::Upright => world,
            Self::Side => DQuat::from_rotation_x(FRAC_PI_2) * world,
        }
    }
}

/// Two actions that turn the racer opposite ways.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// It turns left, raises the nose, or banks to the left.
    pub positive: u8,
    /// It does the opposite.
    pub negative: u8,
    /// How fast a full press turns the racer, in radians a second.
    pub rate: f64,
    /// If the racer levels out when it is let go, the angle at which a full press holds it.
    pub held_angle: Option<f64>,
    /// Whether half a press does as much as a whole one.
    pub is_digital: bool,
}

/// A racer that goes where its nose points, such as a car or a plane.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steered {
    /// Its front, within its own rotation.
    pub nose: DVec3,
    /// The action that makes it go faster.
    pub throttle: Option<u8>,
    /// The action that slows or reverses it.
    pub brake: Option<u8>,
    /// What turns it left and right.
    pub yaw: Option<Axis>,
    /// What raises and lowers its nose.
    pub pitch: Option<Axis>,
    /// What rolls it, if it stays rolled.
    pub roll: Option<Axis>,
}

/// What a direction of movement is relative to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Frame {
    /// The world.
    World,
    /// The camera's turn about the vertical.
    Camera,
}

impl Frame {
    /// From this frame to the pilot's view.
    pub fn rotation(self, camera_yaw: f64) -> DQuat {
        match self {
            Self::World => DQuat::IDENTITY,
            Self::Camera => DQuat::from_rotation_y(camera_yaw),
        }
    }
}

/// An action that moves the racer one way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Push {
    /// The action.
    pub action: u8,
    /// The unit direction, within the frame.
    pub direction: DVec3,
}

/// A racer that goes where the stick points, such as a character or a marble.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Directed {
    /// What the directions are relative to.
    pub frame: Frame,
    /// The actions that move it.
    pub pushes: Vec<Push>,
    /// Whether half a press does as much as a whole one.
    pub is_digital: bool,
}

/// How a racer is driven.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Style {
    /// By a throttle and by turning.
    Steered(Steered),
    /// By a direction.
    Directed(Directed),
}

/// One way to jump.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jump {
    /// For how many ticks the action is held.
    pub hold: u32,
    /// After how many ticks it is pressed again, for a second jump in the air.
    pub again: Option<u32>,
    /// The racer's height after each tick, until it lands.
    pub heights: Vec<f64>,
}

/// What a game's actions do. Each is an index into the actions of the run's opening.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// Which way is up.
    pub view: View,
    /// How the racer is driven.
    pub style: Style,
    /// The action that jumps.
    pub jump_action: Option<u8>,
    /// The ways to jump, lowest first.
    pub jumps: Vec<Jump>,
    /// How fast a jump falls, in metres a second each second.
    pub gravity: f64,
    /// The actions that change how the racer moves in some other way, and the jump.
    pub buttons: Vec<u8>,
    /// The one of those that makes it faster for as long as it is held.
    pub sprint: Option<u8>,
    /// The usual speed, with any sprint, in metres a second.
    pub speed: f64,
    /// Half of the racer's width, in metres.
    pub radius: f64,
    /// The length of a tick, in seconds.
    pub tick: f64,
}

impl Controls {
    /// Whether the racer can choose its height.
    pub fn can_fly(&self) -> bool {
        /// A direction is upward if this much of it is.
        const UPWARD: f64 = 0.7;
        match &self.style {
            Style::Steered(steered) => steered.pitch.is_some(),
            Style::Directed(directed) => directed.pushes.iter().any(|it| it.direction.y > UPWARD),
        }
    }

    /// Whether it has a throttle and turns.
    pub fn is_steered(&self) -> bool {
        matches!(self.style, Style::Steered(_))
    }
}
