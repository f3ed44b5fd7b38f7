//! The properties that a ghost can move, and how each is read and written. A recording can reach
//! no property but these.

use gatelap::animation::number_for_name;
use glam::{DQuat, DVec3, DVec4};
use godot::classes::{MeshInstance3D, Skeleton3D, SpriteFrames};
use godot::prelude::*;

use super::pictures::Pictures;

/// The most columns or rows of a sprite sheet that a ghost may ask for.
const MOST_SHEET_CELLS: f64 = 1024.0;

/// Up to four numbers. A rotation is a quaternion, which in 2D turns about Z.
pub type Value = DVec4;

pub fn number(value: f64) -> Value {
    Value::new(value, 0.0, 0.0, 0.0)
}

pub fn flag(is_set: bool) -> Value {
    number(f64::from(u8::from(is_set)))
}

pub fn from_vector3(vector: Vector3) -> Value {
    Value::new(vector.x.into(), vector.y.into(), vector.z.into(), 0.0)
}

pub fn from_vector2(vector: Vector2) -> Value {
    Value::new(vector.x.into(), vector.y.into(), 0.0, 0.0)
}

pub fn from_quaternion(turn: Quaternion) -> Value {
    let parts = Value::new(turn.x.into(), turn.y.into(), turn.z.into(), turn.w.into());
    parts.normalize_or(Value::W)
}

pub fn from_angle(angle: f64) -> Value {
    DQuat::from_rotation_z(angle).into()
}

fn to_vector3(value: Value) -> Vector3 {
    Vector3::new(value.x as f32, value.y as f32, value.z as f32)
}

fn to_vector2(value: Value) -> Vector2 {
    Vector2::new(value.x as f32, value.y as f32)
}

fn to_quaternion(value: Value) -> Quaternion {
    Quaternion::new(value.x as f32, value.y as f32, value.z as f32, value.w as f32)
}

fn to_angle(value: Value) -> f32 {
    let side = DQuat::from_vec4(value) * DVec3::X;
    side.y.atan2(side.x) as f32
}

/// A node, already cast to the classes that are read at every sample. It may be freed at any time.
pub struct Handle {
    pub node: Gd<Node>,
    pub solid: Option<Gd<Node3D>>,
    pub flat: Option<Gd<Node2D>>,
    pub skeleton: Option<Gd<Skeleton3D>>,
    pub mesh: Option<Gd<MeshInstance3D>>,
}

impl Handle {
    pub fn of(node: Gd<Node>) -> Self {
        Self {
            solid: node.clone().try_cast().ok(),
            flat: node.clone().try_cast().ok(),
            skeleton: node.clone().try_cast().ok(),
            mesh: node.clone().try_cast().ok(),
            node,
        }
    }

    pub fn is_in_tree(&self) -> bool {
        self.node.is_instance_valid() && self.node.is_inside_tree()
    }

    pub fn is_visible(&self) -> bool {
        if let Some(solid) = &self.solid {
            return solid.is_visible();
        }
        if let Some(flat) = &self.flat {
            return flat.is_visible();
        }
        self.node.get("visible") != false.to_variant()
    }

    fn integer(&self, name: &str) -> i32 {
        self.node.get(name).try_to().unwrap_or(0)
    }

    fn sprite_frames(&self) -> Option<Gd<SpriteFrames>> {
        self.node.get("sprite_frames").try_to().ok()
    }

    fn frame_count(&self) -> i32 {
        let Some(frames) = self.sprite_frames() else {
            return self.integer("hframes").saturating_mul(self.integer("vframes"));
        };
        let name: StringName = self.node.get("animation").try_to().unwrap_or_default();
        if frames.has_animation(&name) { frames.get_frame_count(&name) } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Position,
    Rotation,
    Scale,
}

impl Field {
    pub const ALL: [Self; 3] = [Self::Position, Self::Rotation, Self::Scale];

    pub fn name(self) -> &'static str {
        match self {
            Self::Position => "position",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
        }
    }

    pub fn identity(self) -> Value {
        match self {
            Self::Position => Value::ZERO,
            Self::Rotation => Value::W,
            Self::Scale => Value::new(1.0, 1.0, 1.0, 0.0),
        }
    }

    pub fn of_transform_3d(self, transform: Transform3D) -> Value {
        let basis = transform.basis;
        match self {
            Self::Position => from_vector3(transform.origin),
            Self::Rotation => {
                let columns = basis.to_cols().map(|column| from_vector3(column).truncate());
                let sign = f64::from(basis.determinant().signum());
                let back = columns[2] * sign;
                gatelap::rotation_facing(-back, columns[1] * sign).into()
            }
            Self::Scale => from_vector3(basis.get_scale()),
        }
    }

    pub fn of_transform_2d(self, transform: Transform2D) -> Value {
        match self {
            Self::Position => from_vector2(transform.origin),
            Self::Rotation => from_angle(transform.rotation().into()),
            Self::Scale => from_vector2(transform.scale()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Transform(Field),
    Bone(i32, Field),
    BlendShape(i32),
    Visible,
    Skew,
    Opacity,
    /// `flip_h` or `flip_v`.
    Flip(&'static str),
    /// `hframes` or `vframes`.
    SheetCells(&'static str),
    Offset,
    Region,
    Texture,
    /// Which of its animations an animated sprite shows.
    SpriteAnimation,
    Frame,
}

impl Property {
    /// The part of a transform that it is, if any.
    pub fn field(self) -> Option<Field> {
        match self {
            Self::Transform(field) | Self::Bone(_, field) => Some(field),
            _ => None,
        }
    }

    /// How many channels it takes. A rotation takes three angles.
    pub fn width(self) -> usize {
        match self {
            Self::Transform(_) | Self::Bone(..) => 3,
            Self::Offset => 2,
            Self::Region => 4,
            _ => 1,
        }
    }

    /// The node has to exist.
    pub fn read(self, handle: &Handle, pictures: &Pictures) -> Option<Value> {
        let node = &handle.node;
        let value = match self {
            Self::Transform(field) => return read_transform(handle, field),
            Self::Bone(bone, field) => return read_bone(handle.skeleton.as_ref()?, bone, field),
            Self::BlendShape(shape) => {
                let mesh =
                    handle.mesh.as_ref().filter(|mesh| shape < mesh.get_blend_shape_count())?;
                number(mesh.get_blend_shape_value(shape).into())
            }
            Self::Visible => flag(handle.is_visible()),
            Self::Skew => number(handle.flat.as_ref()?.get_skew().into()),
            Self::Opacity => number(handle.flat.as_ref()?.get_modulate().a.into()),
            Self::Flip(name) => flag(node.get(name).booleanize()),
            Self::SheetCells(name) => number(handle.integer(name).into()),
            Self::Offset => from_vector2(node.get("offset").try_to().ok()?),
            Self::Region => {
                let Rect2 { position, size } = node.get("region_rect").try_to().ok()?;
                Value::new(position.x.into(), position.y.into(), size.x.into(), size.y.into())
            }
            Self::Texture => number(pictures.number_of(&node.get("texture"))),
            Self::SpriteAnimation => number(number_for_name(&node.get("animation").to_string())),
            Self::Frame => number(handle.integer("frame").into()),
        };
        Some(value)
    }

    /// Sets the property of a copy. A value that the copy has no use for is left out.
    pub fn write(self, handle: &mut Handle, value: Value, pictures: &Pictures) {
        match self {
            Self::Transform(field) => write_transform(handle, field, value),
            Self::Bone(bone, field) => write_bone(handle, bone, field, value),
            Self::BlendShape(shape) => {
                if let Some(mesh) = &mut handle.mesh
                    && shape < mesh.get_blend_shape_count()
                {
                    mesh.set_blend_shape_value(shape, value.x as f32);
                }
            }
            Self::Visible => handle.node.set("visible", &(value.x != 0.0).to_variant()),
            Self::Skew => handle.node.set("skew", &value.x.to_variant()),
            Self::Opacity => {
                handle.node.set_indexed("modulate:a", &value.x.clamp(0.0, 1.0).to_variant());
            }
            Self::Flip(name) => handle.node.set(name, &(value.x != 0.0).to_variant()),
            Self::SheetCells(name) => {
                handle.node.set(name, &(value.x.clamp(1.0, MOST_SHEET_CELLS) as i32).to_variant());
            }
            Self::Offset => handle.node.set("offset", &to_vector2(value).to_variant()),
            Self::Region => {
                let [x, y, width, height] = value.as_vec4().to_array();
                let region = Rect2::from_components(x, y, width, height);
                handle.node.set("region_rect", &region.to_variant());
            }
            Self::Texture => {
                if let Some(texture) = pictures.with_number(value.x) {
                    handle.node.set("texture", &texture);
                }
            }
            Self::SpriteAnimation => write_sprite_animation(handle, value.x),
            Self::Frame => {
                if (0.0..f64::from(handle.frame_count())).contains(&value.x) {
                    handle.node.set("frame", &(value.x as i32).to_variant());
                }
            }
        }
    }
}

fn read_transform(handle: &Handle, field: Field) -> Option<Value> {
    if let Some(node) = &handle.solid {
        return Some(match field {
            Field::Position => from_vector3(node.get_position()),
            // The engine reports an error if it is asked for the rotation of a flattened node.
            Field::Rotation if node.get_basis().determinant() == 0.0 => return None,
            Field::Rotation => from_euler(node),
            Field::Scale => from_vector3(node.get_scale()),
        });
    }
    let node = handle.flat.as_ref()?;
    Some(match field {
        Field::Position => from_vector2(node.get_position()),
        Field::Rotation => from_angle(node.get_rotation().into()),
        Field::Scale => from_vector2(node.get_scale()),
    })
}

/// `get_quaternion` would put a mirror on every axis, which need not be where `get_scale` has it.
fn from_euler(node: &Gd<Node3D>) -> Value {
    let basis = Basis::from_euler(node.get_rotation_order(), node.get_rotation());
    Field::Rotation.of_transform_3d(Transform3D::new(basis, Vector3::ZERO))
}

fn write_transform(handle: &mut Handle, field: Field, value: Value) {
    if let Some(node) = &mut handle.solid {
        match field {
            Field::Position => node.set_position(to_vector3(value)),
            Field::Rotation => {
                let (yaw, pitch, roll) = DQuat::from_vec4(value).to_euler(glam::EulerRot::YXZ);
                node.set_rotation(Vector3::new(pitch as f32, yaw as f32, roll as f32));
            }
            Field::Scale => node.set_scale(to_vector3(value)),
        }
    } else if let Some(node) = &mut handle.flat {
        match field {
            Field::Position => node.set_position(to_vector2(value)),
            Field::Rotation => node.set_rotation(to_angle(value)),
            Field::Scale => node.set_scale(to_vector2(value)),
        }
    }
}

fn read_bone(skeleton: &Gd<Skeleton3D>, bone: i32, field: Field) -> Option<Value> {
    if bone >= skeleton.get_bone_count() {
        return None;
    }
    Some(match field {
        Field::Position => from_vector3(skeleton.get_bone_pose_position(bone)),
        Field::Rotation => from_quaternion(skeleton.get_bone_pose_rotation(bone)),
        Field::Scale => from_vector3(skeleton.get_bone_pose_scale(bone)),
    })
}

fn write_bone(handle: &mut Handle, bone: i32, field: Field, value: Value) {
    let Some(skeleton) = &mut handle.skeleton else { return };
    if bone >= skeleton.get_bone_count() {
        return;
    }
    match field {
        Field::Position => skeleton.set_bone_pose_position(bone, to_vector3(value)),
        Field::Rotation => skeleton.set_bone_pose_rotation(bone, to_quaternion(value)),
        Field::Scale => skeleton.set_bone_pose_scale(bone, to_vector3(value)),
    }
}

fn write_sprite_animation(handle: &mut Handle, name_number: f64) {
    let Some(frames) = handle.sprite_frames() else { return };
    for name in frames.get_animation_names().as_slice() {
        if number_for_name(&name.to_string()) == name_number {
            handle.node.set("animation", &name.to_variant());
        }
    }
}
