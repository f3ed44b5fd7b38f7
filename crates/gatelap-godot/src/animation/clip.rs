//! One of the game's `Animation` resources, as far as it moves a ghost's targets. It is only read.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use gatelap::animation::Angles;
use godot::classes::animation::{LoopMode, TrackType};
use godot::classes::{Animation, AnimationMixer, MeshInstance3D, Skeleton3D};
use godot::prelude::*;

use super::parts::{Mounting, Part};
use super::property::{
    Field, Property, Value, from_angle, from_quaternion, from_vector2, from_vector3, number,
};
use super::target::Target;

/// Finds the target that a track moves.
pub struct TargetIndex {
    places: HashMap<(InstanceId, Property), usize>,
    pub count: usize,
}

impl TargetIndex {
    /// A free part is recorded within the racer's pose, which no clip knows of.
    pub fn new(parts: &[Part], targets: &[Target]) -> Self {
        let mut places = HashMap::new();
        for (place, target) in targets.iter().enumerate() {
            let part = &parts[target.part];
            let is_free_transform = part.mounting == Mounting::Free
                && matches!(target.property, Property::Transform(_));
            if !is_free_transform {
                places.insert((part.handle.node.instance_id(), target.property), place);
            }
        }
        Self { places, count: targets.len() }
    }
}

/// Turns the paths of one mixer's tracks into targets.
pub struct Resolver {
    root: Option<InstanceId>,
    root_motion_track: NodePath,
    index: Rc<TargetIndex>,
}

impl Resolver {
    pub fn new(mixer: &Gd<AnimationMixer>, index: &Rc<TargetIndex>) -> Self {
        Self {
            root: mixer.get_node_or_null(&mixer.get_root_node()).map(|root| root.instance_id()),
            root_motion_track: mixer.get_root_motion_track(),
            index: Rc::clone(index),
        }
    }

    pub fn target_count(&self) -> usize {
        self.index.count
    }

    /// The targets that tracks with that path can move.
    pub fn targets_at(&self, path: &NodePath) -> Vec<usize> {
        let kinds = [
            TrackType::POSITION_3D,
            TrackType::ROTATION_3D,
            TrackType::SCALE_3D,
            TrackType::BLEND_SHAPE,
            TrackType::VALUE,
        ];
        kinds.into_iter().filter_map(|kind| Some(self.resolve(path, kind)?.target)).collect()
    }

    fn resolve(&self, path: &NodePath, kind: TrackType) -> Option<Link> {
        if *path == self.root_motion_track || path.get_subname_count() > 1 {
            return None;
        }
        let root: Gd<Node> = Gd::try_from_instance_id(self.root?).ok()?;
        let node = root.get_node_or_null(path)?;
        let has_subname = path.get_subname_count() == 1;
        let subname = if has_subname { path.get_subname(0).to_string() } else { String::new() };
        let mut factor = 1.0;
        let property = match (kind, field_of_track(kind)) {
            (_, Some(field)) if !has_subname => Property::Transform(field),
            (_, Some(field)) => {
                let skeleton = node.clone().try_cast::<Skeleton3D>().ok()?;
                if field == Field::Position {
                    factor = skeleton.get_motion_scale().into();
                }
                Property::Bone(skeleton.find_bone(&subname), field)
            }
            (TrackType::BLEND_SHAPE, _) => {
                let mut mesh = node.clone().try_cast::<MeshInstance3D>().ok()?;
                Property::BlendShape(mesh.find_blend_shape_by_name(&subname))
            }
            (TrackType::VALUE, _) => match subname.as_str() {
                "position" => Property::Transform(Field::Position),
                "rotation" | "quaternion" => Property::Transform(Field::Rotation),
                "rotation_degrees" => {
                    factor = 1.0_f64.to_radians();
                    Property::Transform(Field::Rotation)
                }
                "scale" => Property::Transform(Field::Scale),
                "skew" => Property::Skew,
                _ => return None,
            },
            _ => return None,
        };
        let target = *self.index.places.get(&(node.instance_id(), property))?;
        Some(Link { target, kind, is_rotation: property.field() == Some(Field::Rotation), factor })
    }
}

fn field_of_track(kind: TrackType) -> Option<Field> {
    match kind {
        TrackType::POSITION_3D => Some(Field::Position),
        TrackType::ROTATION_3D => Some(Field::Rotation),
        TrackType::SCALE_3D => Some(Field::Scale),
        _ => None,
    }
}

/// How a track moves its target.
struct Link {
    target: usize,
    kind: TrackType,
    is_rotation: bool,
    /// What the track's values are multiplied by.
    factor: f64,
}

pub struct Clip {
    animation: Gd<Animation>,
    resolver: Rc<Resolver>,
    /// One for each track. Most clips of a large library never play, so this waits until one does.
    links: OnceCell<Vec<Option<Link>>>,
}

impl Clip {
    pub fn new(animation: Gd<Animation>, resolver: &Rc<Resolver>) -> Self {
        Self { animation, resolver: Rc::clone(resolver), links: OnceCell::new() }
    }

    pub fn length(&self) -> f64 {
        self.animation.get_length().into()
    }

    pub fn loop_mode(&self) -> LoopMode {
        self.animation.get_loop_mode()
    }

    /// Whether it moves any target. One that only sets a sprite's frame does not.
    pub fn moves_a_target(&self) -> bool {
        self.links().iter().any(Option::is_some)
    }

    /// Calls `take` with each target that `wants` accepts, and its value at that position.
    pub fn read(
        &self,
        position: f64,
        wants: impl Fn(usize) -> bool,
        mut take: impl FnMut(usize, Value),
    ) {
        let links = self.links();
        if links.len() != self.animation.get_track_count() as usize {
            return;
        }
        for (track, link) in links.iter().enumerate() {
            let Some(link) = link.as_ref().filter(|link| wants(link.target)) else { continue };
            if let Some(value) = self.value_of(track as i32, link, position) {
                take(link.target, value);
            }
        }
    }

    fn links(&self) -> &[Option<Link>] {
        let link_of = |track: i32| {
            let clip = &self.animation;
            let link =
                self.resolver.resolve(&clip.track_get_path(track), clip.track_get_type(track))?;
            (clip.track_is_enabled(track) && clip.track_get_key_count(track) > 0).then_some(link)
        };
        self.links.get_or_init(|| (0..self.animation.get_track_count()).map(link_of).collect())
    }

    fn value_of(&self, track: i32, link: &Link, position: f64) -> Option<Value> {
        let clip = &self.animation;
        let value = match link.kind {
            TrackType::POSITION_3D => {
                from_vector3(clip.position_track_interpolate(track, position)) * link.factor
            }
            TrackType::ROTATION_3D => {
                from_quaternion(clip.rotation_track_interpolate(track, position))
            }
            TrackType::SCALE_3D => from_vector3(clip.scale_track_interpolate(track, position)),
            TrackType::BLEND_SHAPE => {
                number(clip.blend_shape_track_interpolate(track, position).into())
            }
            _ => return value_of_variant(&clip.value_track_interpolate(track, position), link),
        };
        Some(value)
    }
}

fn value_of_variant(variant: &Variant, link: &Link) -> Option<Value> {
    let value = match variant.get_type() {
        VariantType::QUATERNION => from_quaternion(variant.to()),
        VariantType::VECTOR3 if link.is_rotation => {
            Angles::rotation_of(from_vector3(variant.to()).truncate() * link.factor).into()
        }
        VariantType::VECTOR3 => from_vector3(variant.to()),
        VariantType::VECTOR2 => from_vector2(variant.to()),
        _ if link.is_rotation => from_angle(variant.try_to_relaxed::<f64>().ok()? * link.factor),
        _ => number(variant.try_to_relaxed().ok()?),
    };
    Some(value)
}
