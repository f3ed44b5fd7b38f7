//! Everything that a vehicle can meet: ground, water and obstacles.
//!
//! Released vehicles move by these queries, so their results must never change.

mod obstacle;
mod prop;
mod terrain;

use std::sync::OnceLock;

use gatelap::course_file::PropKeys;
use glam::{DVec2, DVec3, Vec3Swizzles};

pub use self::obstacle::{Footprint, Obstacle, ObstacleKind};
pub use self::prop::{Prop, PropKind};
pub use self::terrain::{Terrain, TerrainError};
use crate::digest::Digest;

/// The map is divided into this many buckets along each side.
const BUCKETS: usize = 128;
/// A bucket lists every obstacle that a body of this radius could touch from inside it.
const BUCKET_REACH: f64 = 1.5;
/// The most that one obstacle pushes in a tick, so that a body that drops into it is not thrown.
const MOST_PUSH: f64 = 0.5;
/// Stands for the water level where there is no water.
const FAR_BELOW: f64 = -1e9;

/// Ground, water and obstacles.
#[derive(Clone, Debug)]
pub struct World {
    terrain: Terrain,
    sea_level: Option<f64>,
    obstacles: Vec<Obstacle>,
    props: Vec<Prop>,
    /// The indices of the obstacles near each part of the map, row by row.
    buckets: Vec<Vec<u32>>,
    buckets_per_metre: DVec2,
    /// The least and the greatest x and z.
    low: DVec2,
    high: DVec2,
    summit: f64,
    hash: OnceLock<u64>,
}

impl World {
    /// A body steps this far up onto a deck, or down from one, without a jump.
    pub const STEP: f64 = 0.6;

    /// Gathers the parts. Without a sea level there is no water.
    pub fn new(terrain: Terrain, sea_level: Option<f64>, obstacles: Vec<Obstacle>) -> Self {
        let (low, high) = terrain.bounds();
        let highest_ground = terrain.heights().iter().copied().fold(f32::MIN, f32::max);
        let tops = obstacles.iter().map(|obstacle| obstacle.top);
        let mut world = Self {
            summit: tops.fold(f64::from(highest_ground), f64::max),
            buckets_per_metre: BUCKETS as f64 / (high - low),
            buckets: vec![Vec::new(); BUCKETS * BUCKETS],
            hash: OnceLock::new(),
            terrain,
            sea_level,
            obstacles,
            props: Vec::new(),
            low,
            high,
        };
        world.fill_buckets();
        world
    }

    /// A copy of this world with a course's props in it. Those that are solid become obstacles too.
    #[must_use]
    pub fn with_props(&self, props: &[PropKeys]) -> Self {
        let mut obstacles = self.obstacles.clone();
        let mut all_props = self.props.clone();
        for keys in props {
            let prop = Prop::from(keys);
            prop.build_into(&mut obstacles);
            all_props.push(prop);
        }
        Self { props: all_props, ..Self::new(self.terrain.clone(), self.sea_level, obstacles) }
    }

    fn fill_buckets(&mut self) {
        for (index, obstacle) in self.obstacles.iter().enumerate() {
            let reach = obstacle.reach() + BUCKET_REACH;
            let (first_column, first_row) = self.bucket(obstacle.centre - reach);
            let (last_column, last_row) = self.bucket(obstacle.centre + reach);
            for row in first_row..=last_row {
                for column in first_column..=last_column {
                    self.buckets[row * BUCKETS + column].push(index as u32);
                }
            }
        }
    }

    /// The column and the row of the bucket that holds a place.
    #[inline]
    fn bucket(&self, place: DVec2) -> (usize, usize) {
        let grid = (place - self.low) * self.buckets_per_metre;
        let column = (grid.x as u32 as usize).min(BUCKETS - 1);
        let row = (grid.y as u32 as usize).min(BUCKETS - 1);
        (column, row)
    }

    /// The ground.
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The height of the water, if there is any.
    pub fn sea_level(&self) -> Option<f64> {
        self.sea_level
    }

    /// Everything solid that stands on the ground.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    /// What a course has put into it.
    #[inline]
    pub fn props(&self) -> &[Prop] {
        &self.props
    }

    /// The props of that kind.
    #[inline]
    pub fn props_of(&self, kind: PropKind) -> impl Iterator<Item = &Prop> {
        self.props.iter().filter(move |prop| prop.kind == kind)
    }

    /// The height of the highest ground or obstacle.
    #[inline]
    pub fn summit(&self) -> f64 {
        self.summit
    }

    /// The height of the water or, if there is none, a height far below anything.
    #[inline]
    pub fn water(&self) -> f64 {
        self.sea_level.unwrap_or(FAR_BELOW)
    }

    /// Metres of water at a place: negative on land.
    #[inline]
    pub fn depth(&self, place: DVec2) -> f64 {
        self.water() - self.terrain.height(place)
    }

    /// Every obstacle within 1.5 m of a place, and perhaps some that are further away.
    #[inline]
    pub fn near(&self, place: DVec2) -> impl Iterator<Item = &Obstacle> {
        let (column, row) = self.bucket(place);
        self.buckets[row * BUCKETS + column].iter().map(|&index| &self.obstacles[index as usize])
    }

    /// The height of what feet at `position` would stand on, the ground or a deck, and its rise
    /// per metre along x and z.
    #[inline]
    pub fn footing(&self, position: DVec3) -> (f64, DVec2) {
        let place = position.xz();
        let (mut floor, mut rise) = self.terrain.surface(place);
        for obstacle in self.near(place) {
            let could_carry = obstacle.kind == ObstacleKind::Deck
                && obstacle.top > floor
                && obstacle.top <= position.y + Self::STEP;
            if could_carry && obstacle.distance(place).0 <= 0.0 {
                floor = obstacle.top;
                rise = DVec2::ZERO;
            }
        }
        (floor, rise)
    }

    /// Moves an upright cylinder, which stands at `position`, out of obstacles and back onto the
    /// map. If it had to be moved, this returns the unit direction of the move.
    #[inline]
    pub fn push_out(&self, position: &mut DVec3, radius: f64, height: f64) -> Option<DVec2> {
        let mut place = position.xz().clamp(self.low, self.high);
        let body = Cylinder { bottom: position.y, radius, height };
        if radius <= BUCKET_REACH {
            for obstacle in self.near(place) {
                body.push_out_of(obstacle, &mut place);
            }
        } else {
            for obstacle in &self.obstacles {
                body.push_out_of(obstacle, &mut place);
            }
        }
        let push = place - position.xz();
        position.x = place.x;
        position.z = place.y;
        if push == DVec2::ZERO { None } else { Some(push.normalize_or_zero()) }
    }

    /// Identifies the world, so that a run is proved on the ground that it was run on.
    pub fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| self.work_out_hash())
    }

    fn work_out_hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add_all([self.low.x, self.low.y, self.high.x, self.high.y]);
        digest.add_all([self.terrain.cell(), self.water()]);
        digest.add_all(self.terrain.heights().iter().map(|&height| f64::from(height)));
        for obstacle in &self.obstacles {
            let (half, axis) = match obstacle.footprint {
                Footprint::Round(radius) => (DVec2::splat(radius), DVec2::ZERO),
                Footprint::Box { half, axis } => (half, axis),
            };
            digest.add(obstacle.kind as u64);
            digest.add_all(obstacle.centre.to_array());
            digest.add_all(half.to_array());
            digest.add_all(axis.to_array());
            digest.add_all([obstacle.bottom, obstacle.top]);
        }
        for prop in &self.props {
            prop.add_to(&mut digest);
        }
        digest.value()
    }
}

/// A body, as obstacles meet it.
struct Cylinder {
    bottom: f64,
    radius: f64,
    height: f64,
}

impl Cylinder {
    #[inline]
    fn push_out_of(&self, obstacle: &Obstacle, place: &mut DVec2) {
        let step = if obstacle.kind == ObstacleKind::Deck { World::STEP } else { 0.0 };
        if self.bottom + step < obstacle.top && self.bottom + self.height > obstacle.bottom {
            let (distance, way_out) = obstacle.distance(*place);
            *place += way_out * (self.radius - distance).clamp(0.0, MOST_PUSH);
        }
    }
}
