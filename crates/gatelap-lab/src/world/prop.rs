//! Things that one course puts on its terrain.

use gatelap::course_file::PropKeys;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::World;
use super::obstacle::{Footprint, Obstacle, ObstacleKind};
use crate::digest::Digest;

/// The name of a kind of prop, in a form that is quick to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropKind(u64);

impl PropKind {
    /// The kind with that name, in any letter case.
    pub const fn named(name: &str) -> Self {
        // This is the FNV-1a hash.
        let mut hash: u64 = 0xCBF2_9CE4_8422_2325;
        let mut index = 0;
        while index < name.len() {
            hash ^= name.as_bytes()[index].to_ascii_lowercase() as u64;
            hash = hash.wrapping_mul(0x0100_0000_01B3);
            index += 1;
        }
        Self(hash)
    }
}

const BLOCK: PropKind = PropKind::named("block");
const POST: PropKind = PropKind::named("post");
const ARCH: PropKind = PropKind::named("arch");

/// An upright box that a course has put into the world. What it does is up to the vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// What it is.
    pub kind: PropKind,
    /// The middle of its base.
    pub position: DVec3,
    /// Its full width, height and length.
    pub size: DVec3,
    /// The unit direction of its length, as x and z.
    pub facing: DVec2,
}

impl From<&PropKeys> for Prop {
    fn from(keys: &PropKeys) -> Self {
        Self {
            kind: PropKind::named(&keys.kind),
            position: keys.position.into(),
            size: keys.size.into(),
            facing: DVec3::from(keys.facing).xz().normalize_or(DVec2::NEG_Y),
        }
    }
}

impl Prop {
    /// The kinds that every vehicle meets: a block to stand on, a round post, and an arch, which
    /// opens a way under a deck.
    pub const SOLID_KINDS: [&str; 3] = ["block", "post", "arch"];

    /// How far a point is to its right, above its base, and ahead of its middle.
    #[inline]
    pub fn local(&self, point: DVec3) -> DVec3 {
        let offset = point - self.position;
        DVec3::new(offset.xz().dot(self.facing.perp()), offset.y, offset.xz().dot(self.facing))
    }

    /// The metres from a point to its nearest side, seen from above: negative outside it.
    #[inline]
    pub fn depth_of(&self, point: DVec3) -> f64 {
        let room = self.size.xz() / 2.0 - self.local(point).xz().abs();
        crate::smaller(room.x, room.y)
    }

    pub(super) fn add_to(&self, digest: &mut Digest) {
        digest.add(self.kind.0);
        // Adding zero turns a negative zero into a positive one.
        digest.add_all((self.position + 0.0).to_array());
        digest.add_all(self.size.to_array());
        digest.add_all((self.facing + 0.0).to_array());
    }

    pub(super) fn build_into(&self, obstacles: &mut Vec<Obstacle>) {
        let solid = |kind, footprint| Obstacle {
            kind,
            centre: self.position.xz(),
            footprint,
            bottom: self.position.y - World::STEP,
            top: self.position.y + self.size.y,
        };
        if self.kind == BLOCK {
            let footprint = Footprint::Box { half: self.size.zx() / 2.0, axis: self.facing };
            obstacles.push(solid(ObstacleKind::Deck, footprint));
        } else if self.kind == POST {
            obstacles.push(solid(ObstacleKind::Rock, Footprint::Round(self.size.x / 2.0)));
        } else if self.kind == ARCH {
            *obstacles = obstacles.iter().flat_map(|obstacle| self.cut(obstacle)).collect();
        }
    }

    /// A deck that the arch stands in becomes a span, with what is left on either side of it.
    fn cut(&self, deck: &Obstacle) -> Vec<Obstacle> {
        let Footprint::Box { half, axis } = deck.footprint else { return vec![*deck] };
        if deck.kind != ObstacleKind::Deck || deck.distance(self.position.xz()).0 > 0.0 {
            return vec![*deck];
        }
        let middle = (self.position.xz() - deck.centre).dot(axis);
        let near = crate::larger(-half.x, middle - self.size.x / 2.0);
        let far = crate::smaller(half.x, middle + self.size.x / 2.0);
        let underside = crate::smaller(deck.top, self.position.y + self.size.y);
        let parts =
            [(-half.x, near, deck.bottom), (near, far, underside), (far, half.x, deck.bottom)];
        let part = |(from, to, bottom): (f64, f64, f64)| Obstacle {
            centre: deck.centre + axis * (from + to) / 2.0,
            footprint: Footprint::Box { half: half.with_x((to - from) / 2.0), axis },
            bottom,
            ..*deck
        };
        parts.into_iter().filter(|(from, to, _)| from < to).map(part).collect()
    }
}
