//! Everything about a racer that its ghosts can show. The sampler and the puppets share it.

use std::collections::HashMap;
use std::rc::Rc;

use glam::DAffine3;
use godot::classes::AnimationMixer;
use godot::prelude::*;

use super::clip::TargetIndex;
use super::mixer::Mixer;
use super::parts::{Inventory, Mounting, Part, nodes_of, parts_of};
use super::pictures::Pictures;
use super::property::{Field, Property, Value, flag};
use super::target::{Target, properties_of};
use crate::rig::Rig;
use crate::space::{Dimension, Embedded, rough_rotation_of};

pub struct Anatomy {
    pub dimension: Dimension,
    pub parts: Vec<Part>,
    /// Those of one part are together, in the order of the parts.
    pub targets: Vec<Target>,
    pub mixers: Vec<Mixer>,
    pub pictures: Pictures,
    inventory: Inventory,
}

impl Anatomy {
    /// The anatomy of a racer that is in the tree. It is `earlier` if the racer still has the same
    /// parts. Otherwise the parts that remain keep their rests, which earlier ghosts rely on.
    pub fn of(rig: &Rig, earlier: Option<&Rc<Self>>) -> Rc<Self> {
        let inventory = Inventory::of(rig);
        if let Some(earlier) = earlier.filter(|earlier| earlier.inventory == inventory) {
            return Rc::clone(earlier);
        }
        let mut anatomy = Self {
            dimension: rig.dimension(),
            parts: parts_of(rig, &inventory),
            targets: Vec::new(),
            mixers: Vec::new(),
            pictures: earlier.map(|earlier| earlier.pictures.clone()).unwrap_or_default(),
            inventory,
        };
        if !anatomy.parts.is_empty() {
            anatomy.add_targets(rig, &earlier.map(|earlier| earlier.rests()).unwrap_or_default());
            anatomy.add_mixers();
        }
        Rc::new(anatomy)
    }

    fn rests(&self) -> Rests {
        let mut rests = Rests::new();
        for target in &self.targets {
            rests.insert(RestKey::of(&self.parts[target.part], target.property), target.rest);
        }
        rests
    }

    fn add_targets(&mut self, rig: &Rig, earlier_rests: &Rests) {
        let length = rig.bounds().size().max_element() * self.dimension.units_per_metre();
        let to_racer = to_racer(rig);
        let first_drawn = self.parts.iter().position(|part| part.is_drawn);
        let mut targets = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let place = Place::of(part, &to_racer);
            for property in properties_of(part) {
                let unreadable = property.field().map_or(Value::ZERO, Field::identity);
                let rest = match earlier_rests.get(&RestKey::of(part, property)) {
                    Some(&rest) => rest,
                    None => self.read(part, &place, property).unwrap_or(unreadable),
                };
                let mut target = Target::new(index, part, property, rest, length);
                // A 2D ghost with no tracks faces the way that it moves, so one track says otherwise.
                let marks_the_ghost = self.dimension == Dimension::Flat
                    && property == Property::Visible
                    && first_drawn == Some(index);
                target.is_always_kept = marks_the_ghost || property == Property::Flip("flip_h");
                targets.push(target);
            }
        }
        self.targets = targets;
    }

    fn add_mixers(&mut self) {
        let index = Rc::new(TargetIndex::new(&self.parts, &self.targets));
        let mixers: Vec<Gd<AnimationMixer>> = nodes_of(&self.inventory.mixers);
        let has_textures = self.targets.iter().any(|target| target.property == Property::Texture);
        for (place, mixer) in mixers.iter().enumerate() {
            if has_textures {
                self.pictures.learn_from(mixer);
            }
            let mixer = Mixer::of(mixer, &format!("mixer_{place}"), &index, self);
            self.mixers.push(mixer);
        }
    }

    /// The value of every target, in their order. That of a part which is gone is none.
    pub fn read_all(&self, rig: &Rig, values: &mut Vec<Option<Value>>) {
        values.clear();
        let to_racer = to_racer(rig);
        for targets in self.targets.chunk_by(|a, b| a.part == b.part) {
            let part = &self.parts[targets[0].part];
            let place = Place::of(part, &to_racer);
            for target in targets {
                values.push(self.read(part, &place, target.property));
            }
        }
    }

    fn read(&self, part: &Part, place: &Place, property: Property) -> Option<Value> {
        match (place, property) {
            (Place::Gone, Property::Visible) => Some(flag(false)),
            (Place::Gone, _) => None,
            (_, Property::Visible) => {
                let mut nodes = part.hidden_by.iter();
                Some(flag(nodes.all(|node| node.node.is_instance_valid() && node.is_visible())))
            }
            (Place::Solid(place), Property::Transform(field)) => {
                Some(field.of_transform_3d(*place))
            }
            (Place::Flat(place), Property::Transform(field)) => Some(field.of_transform_2d(*place)),
            _ => property.read(&part.handle, &self.pictures),
        }
    }

    /// Whether none of its parts is left, as when the racer has been made again.
    pub fn is_gone(&self) -> bool {
        !self.parts.iter().any(|part| part.is_drawn && part.handle.is_in_tree())
    }

    /// Whether the racer may move without a sign beforehand, as a sprite or a clip does.
    pub fn is_lively(&self) -> bool {
        self.dimension == Dimension::Flat
            || !self.mixers.is_empty()
            || self.targets.iter().any(|target| target.property == Property::Frame)
    }
}

type Rests = HashMap<RestKey, Value>;

/// Another vehicle may have parts of the same names, so a rest belongs to the node itself.
#[derive(PartialEq, Eq, Hash)]
struct RestKey {
    node: InstanceId,
    is_free: bool,
    property: Property,
}

impl RestKey {
    fn of(part: &Part, property: Property) -> Self {
        let node = part.handle.node.instance_id_unchecked();
        Self { node, is_free: part.mounting == Mounting::Free, property }
    }
}

/// Where a part is at one instant.
enum Place {
    Gone,
    /// Its own properties say where.
    Mounted,
    /// A free part's transform within the racer's pose.
    Solid(Transform3D),
    Flat(Transform2D),
}

impl Place {
    fn of(part: &Part, to_racer: &DAffine3) -> Self {
        let handle = &part.handle;
        if !handle.is_in_tree() {
            return Self::Gone;
        }
        if part.mounting != Mounting::Free {
            return Self::Mounted;
        }
        if let Some(node) = &handle.solid {
            let pose: DAffine3 = node.get_global_transform().embed();
            return Self::Solid(Transform3D::extract(to_racer * pose));
        }
        let Some(node) = &handle.flat else { return Self::Mounted };
        let pose: DAffine3 = node.get_global_transform().embed();
        let unturned: DAffine3 = Transform2D::IDENTITY.embed();
        Self::Flat(Transform2D::extract(unturned * to_racer * pose))
    }
}

/// From the world to the racer's pose, which is without scale, as a ghost has it.
fn to_racer(rig: &Rig) -> DAffine3 {
    let pose = rig.pose();
    let back = rough_rotation_of(&pose).normalize().conjugate();
    DAffine3::from_rotation_translation(back, back * -pose.translation)
}
