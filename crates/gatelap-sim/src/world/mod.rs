//! Everything that a mover can meet: ground, water and obstacles.

mod obstacle;
mod terrain;

use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec3Swizzles};

pub use self::obstacle::{Footprint, Obstacle, ObstacleKind};
pub use self::terrain::{Terrain, TerrainError};
use crate::proof::Digest;

/// No mover is wider than this from its middle, so one bucket holds all that it can touch.
const WIDEST_MOVER: f64 = 1.5;
const BUCKETS: usize = 128;
/// A mover steps up or down this far without a jump.
pub(crate) const STEP: f64 = 0.6;

/// Ground, water and obstacles.
#[derive(Clone, Debug)]
pub struct World {
    terrain: Terrain,
    sea_level: Option<f64>,
    obstacles: Vec<Obstacle>,
    buckets: Vec<Vec<u32>>,
    per_bucket: DVec2,
    bounds: (DVec2, DVec2),
    /// The highest ground or obstacle.
    summit: f64,
    hash: OnceLock<u64>,
}

impl World {
    /// Gathers the parts. Without a sea level there is no water.
    pub fn new(terrain: Terrain, sea_level: Option<f64>, obstacles: Vec<Obstacle>) -> Self {
        let bounds = terrain.bounds();
        let ground = f64::from(terrain.heights().iter().copied().fold(f32::MIN, f32::max));
        let mut world = Self {
            summit: obstacles.iter().fold(ground, |summit, it| summit.max(it.top)),
            per_bucket: BUCKETS as f64 / (bounds.1 - bounds.0),
            buckets: vec![Vec::new(); BUCKETS * BUCKETS],
            obstacles: Vec::new(),
            hash: OnceLock::new(),
            terrain,
            sea_level,
            bounds,
        };
        for (index, obstacle) in obstacles.iter().enumerate() {
            let reach = obstacle.reach() + WIDEST_MOVER;
            let (first, last) =
                (world.bucket(obstacle.centre - reach), world.bucket(obstacle.centre + reach));
            for row in first.1..=last.1 {
                (first.0..=last.0)
                    .for_each(|column| world.buckets[row * BUCKETS + column].push(index as u32));
            }
        }
        Self { obstacles, ..world }
    }

    #[inline]
    fn bucket(&self, place: DVec2) -> (usize, usize) {
        let grid = (place - self.bounds.0) * self.per_bucket;
        ((grid.x as u32 as usize).min(BUCKETS - 1), (grid.y as u32 as usize).min(BUCKETS - 1))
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

    pub(crate) fn summit(&self) -> f64 {
        self.summit
    }

    /// The height of the water, or far below anything.
    #[inline]
    pub(crate) fn water(&self) -> f64 {
        self.sea_level.unwrap_or(-1e9)
    }

    /// Metres of water at a place: negative on land.
    #[inline]
    pub fn depth(&self, place: DVec2) -> f64 {
        self.water() - self.terrain.height(place)
    }

    /// The obstacles that something at this place could touch.
    #[inline]
    pub fn near(&self, place: DVec2) -> impl Iterator<Item = &Obstacle> {
        let (column, row) = self.bucket(place);
        self.buckets[row * BUCKETS + column].iter().map(|&index| &self.obstacles[index as usize])
    }

    /// What feet at `position` would stand on, the ground or a deck, and its rise per metre.
    #[inline]
    pub fn footing(&self, position: DVec3) -> (f64, DVec2) {
        let place = position.xz();
        self.near(place).fold(self.terrain.surface(place), |floor, it| {
            let carries =
                it.kind == ObstacleKind::Deck && it.top > floor.0 && it.top <= position.y + STEP;
            if carries && it.distance(place).0 <= 0.0 { (it.top, DVec2::ZERO) } else { floor }
        })
    }

    /// Moves an upright body out of obstacles and back onto the map. Returns the way it was pushed.
    #[inline]
    pub(crate) fn push_out(&self, position: &mut DVec3, radius: f64, height: f64) -> Option<DVec2> {
        let mut place = position.xz().clamp(self.bounds.0, self.bounds.1);
        for obstacle in self.near(place) {
            let step = if obstacle.kind == ObstacleKind::Deck { STEP } else { 0.0 };
            if position.y + step < obstacle.top && position.y + height > obstacle.bottom {
                let (distance, way) = obstacle.distance(place);
                // Something that drops in from above slides off, and is not thrown.
                place += way * (radius - distance).clamp(0.0, 0.5);
            }
        }
        let push = place - position.xz();
        (position.x, position.z) = (place.x, place.y);
        (push != DVec2::ZERO).then(|| push.normalize_or_zero())
    }

    /// Identifies the world, so that a run is proved on the ground that it was run on.
    pub fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| {
            let mut digest = Digest::default();
            digest.add_all([self.bounds.0.x, self.bounds.0.y, self.bounds.1.x, self.bounds.1.y]);
            digest.add_all([self.terrain.cell(), self.water()]);
            digest.add_all(self.terrain.heights().iter().map(|&height| f64::from(height)));
            for it in &self.obstacles {
                let (half, axis) = match it.footprint {
                    Footprint::Round(radius) => (DVec2::splat(radius), DVec2::ZERO),
                    Footprint::Box { half, axis } => (half, axis),
                };
                digest.add(it.kind as u64);
                digest.add_all([
                    it.centre.x,
                    it.centre.y,
                    half.x,
                    half.y,
                    axis.x,
                    axis.y,
                    it.bottom,
                    it.top,
                ]);
            }
            digest.value()
        })
    }
}
