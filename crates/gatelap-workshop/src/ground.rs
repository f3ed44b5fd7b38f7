//! The terrain of one course, with that course's props on it.

use std::sync::{Arc, OnceLock};

use gatelap::course_file::PropKeys;
use gatelap_lab::World;

use crate::registry::TerrainVersion;

/// One version of a registered terrain. It is made, and given its props, when it is first needed.
#[derive(Debug)]
pub(crate) struct Version {
    terrain: Arc<TerrainVersion>,
    props: Vec<PropKeys>,
    with_props: OnceLock<World>,
}

impl Version {
    fn world(&self) -> &World {
        if self.props.is_empty() {
            return &self.terrain.world;
        }
        self.with_props.get_or_init(|| self.terrain.world.with_props(&self.props))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Ground {
    None,
    Heightmap(Arc<World>),
    /// Every version of a registered terrain, newest first.
    Registered(Arc<[Version]>),
}

impl Ground {
    pub fn heightmap(world: World, props: &[PropKeys]) -> Self {
        Self::Heightmap(Arc::new(if props.is_empty() { world } else { world.with_props(props) }))
    }

    pub fn registered(versions: Vec<Arc<TerrainVersion>>, props: &[PropKeys]) -> Self {
        let version =
            |terrain| Version { terrain, props: props.to_vec(), with_props: OnceLock::new() };
        Self::Registered(versions.into_iter().map(version).collect())
    }

    pub fn newest(&self) -> Option<&World> {
        match self {
            Self::None => None,
            Self::Heightmap(world) => Some(world),
            Self::Registered(versions) => Some(versions.first()?.world()),
        }
    }

    /// The version that has that hash, and its number if it has one.
    pub fn find(&self, hash: u64) -> Option<(&World, Option<u32>)> {
        if let Self::Registered(versions) = self {
            let found = versions.iter().find(|version| version.world().hash() == hash)?;
            return Some((found.world(), Some(found.terrain.version)));
        }
        self.newest().filter(|world| world.hash() == hash).map(|world| (world, None))
    }
}
