//! One property of one part, with the channels that it is recorded in.

use gatelap::animation::{Angles, Animation, Channel};
use glam::DQuat;
use godot::prelude::*;

use super::parts::{Mounting, Part};
use super::property::{Field, Property, Value};
use crate::rig::frame_of;

/// How closely each kind of value is kept. A position's is a share of the racer's length.
const POSITION_TOLERANCE: f64 = 0.005;
const ANGLE_TOLERANCE: f64 = 0.025;
const SCALE_TOLERANCE: f64 = 0.025;
const SHARE_TOLERANCE: f64 = 0.04;
/// The importance of a bone or a sprite, whose size is not known.
const UNMEASURED_IMPORTANCE: f64 = 0.3;
/// A stranger's ghost cannot take a value more tolerances than this from its rest. For a position
/// that is ten lengths of the racer, and for a scale it is eight times the size.
const POSITION_REACH: f64 = 2000.0;
const OTHER_REACH: f64 = 280.0;
/// The most pixels that a ghost may move a sprite's offset or region by.
const PIXEL_REACH: f64 = 16384.0;
/// A node with a scale of exactly 0 cannot be inverted, which the engine reports as an error.
const LEAST_SCALE: f64 = 1e-4;

pub struct Target {
    pub part: usize,
    pub property: Property,
    /// Its value when the racer was first seen. A ghost that says nothing of it shows this.
    pub rest: Value,
    /// It is 0 for a property that changes in steps.
    pub tolerance: f64,
    pub channels: Vec<Channel>,
    /// It is recorded even while it is at rest.
    pub is_always_kept: bool,
}

impl Target {
    /// `length` is the racer's, in the scene's units.
    pub fn new(index: usize, part: &Part, property: Property, rest: Value, length: f64) -> Self {
        let name = format!("{}:{}", part.name, name_of(part, property));
        let tolerance = match property {
            Property::Transform(field) | Property::Bone(_, field) => match field {
                Field::Position => POSITION_TOLERANCE * length / scale_around(part, property),
                Field::Rotation => ANGLE_TOLERANCE,
                Field::Scale if rest.abs().max_element() <= LEAST_SCALE => SCALE_TOLERANCE,
                Field::Scale => SCALE_TOLERANCE * rest.abs().max_element(),
            },
            Property::Skew => ANGLE_TOLERANCE,
            Property::BlendShape(_) | Property::Opacity => SHARE_TOLERANCE,
            _ => 0.0,
        };
        // A small part can be turned or scaled wrongly by more before it shows.
        let importance = match property {
            Property::Transform(Field::Rotation | Field::Scale) => {
                part.extent.map_or(UNMEASURED_IMPORTANCE, |extent| extent / length)
            }
            Property::Bone(..) => UNMEASURED_IMPORTANCE,
            _ => 1.0,
        };
        let mut channels = Vec::new();
        for axis in 0..property.width() {
            let name = format!("{name}:{axis}");
            if tolerance == 0.0 {
                channels.push(Channel::steps(&name));
            } else {
                channels.push(Channel::curve(&name, tolerance).with_importance(importance));
            }
        }
        Self { part: index, property, rest, tolerance, channels, is_always_kept: false }
    }

    pub fn is_rotation(&self) -> bool {
        self.property.field() == Some(Field::Rotation)
    }

    /// The rest, as it is recorded. For a rotation that is three angles.
    pub fn rest_in_channels(&self) -> Value {
        if !self.is_rotation() {
            return self.rest;
        }
        Angles::new(DQuat::from_vec4(self.rest)).latest().extend(0.0)
    }

    /// How far apart two of its values are. For a rotation that is about the angle between them.
    pub fn distance(&self, a: Value, b: Value) -> f64 {
        if !self.is_rotation() {
            return (a - b).abs().max_element();
        }
        2.0 * a.distance_squared(b).min(a.distance_squared(-b)).sqrt()
    }

    pub fn is_in(&self, animation: &Animation) -> bool {
        self.channels.iter().any(|&channel| animation.track(channel).is_some())
    }

    /// What was recorded for that time, if anything was.
    pub fn recorded_at(&self, animation: &Animation, seconds: f64) -> Option<Value> {
        let mut value = None;
        for (axis, &channel) in self.channels.iter().enumerate() {
            if let Some(number) = animation.track(channel).and_then(|track| track.at(seconds)) {
                value.get_or_insert_with(|| self.rest_in_channels())[axis] = number;
            }
        }
        let value = value?;
        if self.is_rotation() {
            return Some(Angles::rotation_of(value.truncate()).into());
        }
        let reach = match self.property {
            Property::Offset | Property::Region => PIXEL_REACH,
            _ if self.tolerance == 0.0 => return Some(value),
            _ if self.property.field() == Some(Field::Position) => POSITION_REACH * self.tolerance,
            _ => OTHER_REACH * self.tolerance,
        };
        Some(value.clamp(self.rest - reach, self.rest + reach))
    }

    /// The value, made fit for the engine.
    pub fn usable(&self, mut value: Value) -> Value {
        if !value.is_finite() {
            return self.rest;
        }
        if self.property.field() == Some(Field::Scale) {
            for axis in 0..3 {
                value[axis] = value[axis].abs().max(LEAST_SCALE).copysign(value[axis]);
            }
        }
        value
    }
}

/// The properties that a part has. A sprite's frame comes after all that decides how many it has.
pub fn properties_of(part: &Part) -> Vec<Property> {
    let handle = &part.handle;
    let mut properties = vec![Property::Visible];
    let has_place = handle.solid.is_some() || handle.flat.is_some();
    if has_place && !matches!(part.mounting, Mounting::OnBone(_)) {
        properties.extend(Field::ALL.map(Property::Transform));
    }
    if handle.flat.is_some() {
        properties.push(Property::Opacity);
        if part.mounting != Mounting::Free {
            properties.push(Property::Skew);
        }
    }
    if let Some(skeleton) = &handle.skeleton {
        for bone in 0..skeleton.get_bone_count() {
            properties.extend(Field::ALL.map(|field| Property::Bone(bone, field)));
        }
    }
    if !part.is_drawn {
        return properties;
    }
    if let Some(mesh) = &handle.mesh {
        properties.extend((0..mesh.get_blend_shape_count()).map(Property::BlendShape));
    }

    let is_either =
        |flat: &str, solid: &str| handle.node.is_class(flat) || handle.node.is_class(solid);
    if is_either("Sprite2D", "Sprite3D") {
        properties.extend([Property::Texture, Property::Region]);
        properties.extend(["hframes", "vframes"].map(Property::SheetCells));
    } else if is_either("AnimatedSprite2D", "AnimatedSprite3D") {
        properties.push(Property::SpriteAnimation);
    } else {
        return properties;
    }
    properties.extend(["flip_h", "flip_v"].map(Property::Flip));
    properties.extend([Property::Offset, Property::Frame]);
    properties
}

/// These names are part of the format, since channels are known by their hashes.
fn name_of(part: &Part, property: Property) -> String {
    let name = match property {
        Property::Transform(field) if part.mounting == Mounting::Free => {
            return format!("free_{}", field.name());
        }
        Property::Bone(bone, field) => {
            let bone = part.handle.skeleton.as_ref().map(|skeleton| skeleton.get_bone_name(bone));
            return format!("{}:{}", bone.unwrap_or_default(), field.name());
        }
        Property::BlendShape(shape) => return format!("blend_shape_{shape}"),
        Property::Transform(field) => field.name(),
        Property::Flip(name) | Property::SheetCells(name) => name,
        Property::Visible => "visible",
        Property::Skew => "skew",
        Property::Opacity => "opacity",
        Property::Offset => "offset",
        Property::Region => "region",
        Property::Texture => "texture",
        Property::SpriteAnimation => "animation",
        Property::Frame => "frame",
    };
    name.to_owned()
}

/// How much larger a move of the property is in the world. An imported model is often in centimetres.
fn scale_around(part: &Part, property: Property) -> f64 {
    let node: Option<Gd<Node>> = match property {
        Property::Bone(..) => Some(part.handle.node.clone()),
        _ if part.mounting == Mounting::Free => None,
        _ => part.handle.node.get_parent(),
    };
    let scale = node.map_or(1.0, |node| frame_of(&node).x_axis.length());
    if scale > LEAST_SCALE { scale } else { 1.0 }
}
