//! The rig as scripts see it.

use std::rc::Rc;

use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::{Bounds, Rig};
use crate::space::{Dimension, Embedded, Spatial};

/// What a racer is made of: the node that is timed, the node that gives its heading, and its look.
///
/// Get one from [method TimeTrial3D.get_rig], or for any node from [method of]. Lengths are in
/// metres in 3D and in pixels in 2D, and each value has the type of the racer's dimension.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct TimeTrialRig {
    rig: Rc<Rig>,
    /// In the axes of a pose. Zero stands for what the rig itself suggests.
    nose: DVec3,
    /// Zero measures the racer.
    size: DVec3,
    /// The whole vehicle or character.
    #[var(get = get_root, no_set)]
    root: PhantomVar<Option<Gd<Node>>>,
    /// The node whose position is timed. Under a root that stands still, it is the part that moves.
    #[var(get = get_body, no_set)]
    body: PhantomVar<Option<Gd<Node>>>,
    /// The node that gives the heading.
    #[var(get = get_model, no_set)]
    model: PhantomVar<Option<Gd<Node>>>,
}

impl TimeTrialRig {
    pub fn object(rig: Rc<Rig>, nose: DVec3, size: DVec3) -> Gd<Self> {
        Gd::from_object(Self {
            rig,
            nose,
            size,
            root: PhantomVar::default(),
            body: PhantomVar::default(),
            model: PhantomVar::default(),
        })
    }

    pub fn rig(&self) -> Rc<Rig> {
        Rc::clone(&self.rig)
    }

    /// The racer's front, in the axes of a pose.
    pub fn nose(&self) -> DVec3 {
        let faces_z = self.rig.is_engine_vehicle() || self.rig.has_model_facing_z();
        self.nose.normalize_or(if faces_z { DVec3::Z } else { DVec3::NEG_Z })
    }

    pub fn bounds(&self) -> Bounds {
        let measured = self.rig.bounds();
        if self.size == DVec3::ZERO {
            return measured;
        }
        Bounds::about(measured.centre(), self.size.abs())
    }
}

#[godot_api]
impl TimeTrialRig {
    /// The rig that `node` is the root, the body or the model of. It works in the editor and
    /// outside the tree too, and returns null unless the node is a [Node3D] or a [Node2D].
    #[func]
    fn of(node: Option<Gd<Node>>) -> Option<Gd<Self>> {
        let rig = Rig::of(Spatial::of(node?)?);
        Some(Self::object(Rc::new(rig), DVec3::ZERO, DVec3::ZERO))
    }

    #[func]
    fn get_root(&self) -> Option<Gd<Node>> {
        self.rig.root().node()
    }

    #[func]
    fn get_body(&self) -> Option<Gd<Node>> {
        self.rig.body().node()
    }

    #[func]
    fn get_model(&self) -> Option<Gd<Node>> {
        self.rig.model().node()
    }

    /// Corrects [member body] and [member model] from what has moved since the last call. A trial
    /// does this for its own rig. For one from [method of], call it after each physics tick.
    #[func]
    fn look(&self) {
        self.rig.look(DAffine3::IDENTITY, false, |_| f64::INFINITY);
    }

    /// The racer's rigid bodies and character bodies, such as a truck and its trailer. The one that
    /// leads comes first.
    #[func]
    fn get_bodies(&self) -> Array<Gd<Node>> {
        self.rig.bodies().into_iter().collect()
    }

    /// The meshes and sprites that are not hidden. What hangs from a camera or is under a
    /// [CanvasLayer] is left out.
    #[func]
    fn get_visuals(&self) -> Array<Gd<Node>> {
        self.rig.visuals().into_iter().collect()
    }

    /// The body's global position with the model's rotation, as a [Transform3D] or a [Transform2D]
    /// with no scale. It is the pose that ghosts store.
    #[func]
    fn get_pose(&self) -> Variant {
        let pose = self.rig.pose();
        let rotation = crate::space::rotation_of(&pose);
        let unscaled = DAffine3::from_rotation_translation(rotation, pose.translation);
        self.rig.dimension().transform_variant(unscaled)
    }

    /// The size of [method get_bounds].
    #[func]
    fn get_size(&self) -> Variant {
        self.rig.dimension().point_variant(self.bounds().size())
    }

    /// The [AABB] or [Rect2] round the racer, within [method get_pose]. It is measured from the
    /// visuals, or else from the collision shapes, and is one metre across if there are neither.
    #[func]
    fn get_bounds(&self) -> Variant {
        let bounds = self.bounds();
        let (corner, size) = (bounds.least, bounds.size());
        match self.rig.dimension() {
            Dimension::Solid => {
                Aabb::new(Embedded::extract(corner), Embedded::extract(size)).to_variant()
            }
            Dimension::Flat => {
                Rect2::new(Embedded::extract(corner), Embedded::extract(size)).to_variant()
            }
        }
    }

    /// The unit direction of the racer's front, within [method get_pose].
    #[func]
    fn get_nose(&self) -> Variant {
        let nose = self.nose();
        let dimension = self.rig.dimension();
        dimension
            .direction_variant(dimension.frame_as_pose(DAffine3::IDENTITY).transform_vector3(nose))
    }
}
