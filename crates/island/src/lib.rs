//! Generates the island of Brumacosta, the same on every machine. X is east and Z is south.
//!
//! A stored run is proved on the very ground that it was run on, so the ground and the solid things
//! of a released version must never change. A changed island is a new version beside this one.

mod forest;
pub mod ground_map;
mod heights;
pub mod places;
#[cfg(feature = "sounds")]
pub mod sounds;
mod village;

use std::sync::LazyLock;

use gatelap_lab::{Terrain, World};

pub use crate::forest::{Rock, Tree, TreeKind};
pub use crate::village::House;

/// The island, with what stands on it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Island {
    /// What movers meet.
    pub world: World,
    /// Every tree.
    pub trees: Vec<Tree>,
    /// Every boulder.
    pub rocks: Vec<Rock>,
    /// The village's houses.
    pub houses: Vec<House>,
}

/// What a course file calls the island, as `world.terrain`.
pub const NAME: &str = "brumacosta";

/// Heights along each side, two metres apart.
const SAMPLES: usize = 385;

static ISLAND: LazyLock<Island> = LazyLock::new(generate_v1);

fn generate_v1() -> Island {
    let relief = heights::Relief::new();
    let terrain = Terrain::square(SAMPLES, 2.0, |place| relief.height(place))
        .expect("the heights are finite");
    let houses = village::houses(&terrain);
    let mut obstacles = village::obstacles(&houses, &terrain);
    let trees = forest::trees(&terrain, &obstacles);
    let rocks = forest::rocks(&terrain);
    obstacles.extend(trees.iter().flat_map(Tree::obstacles));
    obstacles.extend(rocks.iter().map(Rock::obstacle));
    Island { world: World::new(terrain, Some(0.0), obstacles), trees, rocks, houses }
}

/// Generates version 1 of the island's ground, with everything solid on it, for a registry.
pub fn ground_v1() -> World {
    generate_v1().world
}

/// The island, in its newest version. It is generated on first use.
pub fn get() -> &'static Island {
    &ISLAND
}
