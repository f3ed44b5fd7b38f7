//! Generates the island of Brumacosta, the same on every machine. X is east and Z is south.
//!
//! Changing the ground or anything solid changes the world's hash, and the author ghosts must then
//! be made again.

mod forest;
pub mod ground_map;
mod heights;
pub mod places;
pub mod sounds;
mod village;

use std::sync::LazyLock;

use gatelap_sim::{Terrain, World};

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

/// Heights along each side, two metres apart.
const SAMPLES: usize = 385;

static ISLAND: LazyLock<Island> = LazyLock::new(|| {
    let relief = heights::Relief::new();
    let terrain = Terrain::square(SAMPLES, 2.0, |place| relief.height(place))
        .expect("the heights are finite");
    let houses = village::houses(&terrain);
    let mut obstacles = village::obstacles(&houses, &terrain);
    let (trees, rocks) = (forest::trees(&terrain, &obstacles), forest::rocks(&terrain));
    obstacles
        .extend(trees.iter().flat_map(Tree::obstacles).chain(rocks.iter().map(Rock::obstacle)));
    Island { world: World::new(terrain, Some(0.0), obstacles), trees, rocks, houses }
});

/// The island. It is generated on first use.
pub fn get() -> &'static Island {
    &ISLAND
}
