//! What a racer is made of: the node that is timed, the node that gives its heading, and the rest.
//!
//! [`structure`] makes a first guess from the scene, and [`watch`] corrects it from what moves.

mod bounds;
mod cameras;
mod class;
pub mod neighbours;
mod nodes;
mod snapshot;
mod structure;
mod watch;

use std::cell::{Cell, RefCell};

use glam::{DAffine3, DMat3, DQuat, DVec3};
use godot::prelude::*;

pub use self::bounds::Bounds;
pub use self::class::TimeTrialRig;
pub use self::nodes::{all_under, frame_of, is_moving_body, is_top_level, pose_of};
pub use self::snapshot::Snapshot;
use self::watch::Watch;
use crate::space::{Dimension, Spatial, rotation_of};

/// The root is the first of the parts.
const ROOT: usize = 0;
/// The files whose models face +Z by their format's convention.
const MODEL_FILES: [&str; 4] = ["glb", "gltf", "blend", "fbx"];

/// A node of the racer that may move by itself.
struct Part {
    node: Spatial,
    is_body: bool,
    /// It is the racer's largest mesh or sprite, or has that under it.
    carries_look: bool,
    /// It does not simply follow its parent, so it has to be put in its place too.
    is_loose: Cell<bool>,
}

/// Which of the parts is timed, and which gives the heading.
#[derive(Clone, Copy, PartialEq)]
struct Roles {
    body: usize,
    model: usize,
    /// From the model's own axes to those of the racer's pose.
    model_turn: DQuat,
}

impl Roles {
    const fn both(part: usize) -> Self {
        Self { body: part, model: part, model_turn: DQuat::IDENTITY }
    }

    fn pose(self, pose_of_part: impl Fn(usize) -> DAffine3) -> DAffine3 {
        let body = pose_of_part(self.body);
        if self == Self::both(self.body) {
            return body;
        }
        let rotation = rotation_of(&pose_of_part(self.model)) * self.model_turn;
        DAffine3::from_mat3_translation(DMat3::from_quat(rotation), body.translation)
    }
}

/// A racer's nodes. Any of them may be freed at any time.
pub struct Rig {
    /// Each comes after its parents.
    parts: Vec<Part>,
    chosen: usize,
    /// The physics body that leads the others.
    lead: Option<usize>,
    /// What the structure suggests.
    guess: Roles,
    roles: Cell<Roles>,
    /// A part that was taken for the model, and that stayed behind when the body left.
    scenery: Cell<Option<usize>>,
    child_count: i32,
    watch: RefCell<Watch>,
}

impl Rig {
    pub fn root(&self) -> &Spatial {
        &self.parts[ROOT].node
    }

    /// The node whose position is timed.
    pub fn body(&self) -> &Spatial {
        &self.parts[self.roles.get().body].node
    }

    /// The node that gives the heading.
    pub fn model(&self) -> &Spatial {
        &self.parts[self.roles.get().model].node
    }

    /// The node that the others follow. It differs from the body when a model has been chosen that
    /// copies a physics body.
    pub fn driver(&self) -> &Spatial {
        &self.parts[self.driver_index()].node
    }

    fn driver_index(&self) -> usize {
        match self.lead {
            Some(lead) if self.chosen != ROOT && self.parts[lead].node.node().is_some() => lead,
            _ => self.roles.get().body,
        }
    }

    pub fn dimension(&self) -> Dimension {
        self.root().dimension()
    }

    /// Whether the racer's pose is just its body's.
    pub fn is_plain(&self) -> bool {
        let roles = self.roles.get();
        roles == Roles::both(roles.body)
    }

    /// Whether the racer's pose is that of the node that was chosen.
    pub fn is_only_chosen(&self) -> bool {
        self.roles.get() == Roles::both(self.chosen)
    }

    /// Whether the body and the model are both in the tree.
    pub fn is_whole(&self) -> bool {
        self.body().is_in_tree() && self.model().is_in_tree()
    }

    /// Whether the root has gained or lost a child since the rig was made.
    pub fn has_other_children(&self) -> bool {
        self.root().node().is_some_and(|root| root.get_child_count() != self.child_count)
    }

    /// Whether it has no look, and no body but the node that was chosen.
    pub fn is_bare(&self) -> bool {
        let has_other_body = self.lead.is_some_and(|lead| lead != self.chosen);
        !has_other_body && !self.parts.iter().any(|part| part.carries_look)
    }

    /// The body's position with the model's rotation, in the world.
    pub fn pose(&self) -> DAffine3 {
        self.roles.get().pose(|index| pose_of(&self.parts[index].node))
    }

    /// The physics bodies that move, with the leading one first.
    pub fn bodies(&self) -> Vec<Gd<Node>> {
        let mut bodies = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let Some(node) = part.node.node().filter(|_| part.is_body) else { continue };
            if Some(index) == self.lead {
                bodies.insert(0, node);
            } else {
                bodies.push(node);
            }
        }
        bodies
    }

    /// The root, and any body that is joined to the racer from outside it.
    pub fn tops(&self) -> Vec<Gd<Node>> {
        let Some(root) = self.root().node() else { return Vec::new() };
        let mut tops = self.bodies();
        tops.retain(|body| !nodes::is_within(body, &root));
        tops.insert(0, root);
        tops
    }

    /// The meshes and sprites that can be seen.
    pub fn visuals(&self) -> Vec<Gd<Node>> {
        self.without_scenery(self.tops().iter().flat_map(nodes::visuals_under).collect())
    }

    /// The meshes and sprites, with those that are hidden now.
    pub fn all_visuals(&self) -> Vec<Gd<Node>> {
        self.without_scenery(self.tops().iter().flat_map(nodes::all_visuals_under).collect())
    }

    fn without_scenery(&self, mut visuals: Vec<Gd<Node>>) -> Vec<Gd<Node>> {
        if let Some(scenery) = self.scenery.get().and_then(|index| self.parts[index].node.node()) {
            visuals.retain(|visual| !nodes::is_within(visual, &scenery));
        }
        visuals
    }

    /// The box round the visuals, or else the collision shapes, in the unscaled space of the pose.
    pub fn bounds(&self) -> Bounds {
        let pose = self.pose();
        let unscaled = DAffine3::from_rotation_translation(rotation_of(&pose), pose.translation);
        let to_racer = self.dimension().pose_as_frame(unscaled).inverse();
        if let Some(bounds) = Bounds::round(&self.visuals(), to_racer) {
            return bounds;
        }
        let shapes: Vec<_> = self.tops().iter().flat_map(nodes::shapes_under).collect();
        Bounds::round(&shapes, to_racer).unwrap_or(Bounds::about(DVec3::ZERO, DVec3::ONE))
    }

    /// Whether the heading is that of a `VehicleBody3D`, which the engine drives toward +Z.
    pub fn is_engine_vehicle(&self) -> bool {
        let Some(driver) = self.driver().node() else { return false };
        driver.is_class("VehicleBody3D") && self.faces_backwards(self.driver())
    }

    /// Whether the look is an imported model whose front, which is its +Z, is the pose's +Z too.
    pub fn has_model_facing_z(&self) -> bool {
        let is_imported = |part: &&Part| {
            let file = part.node.node().map(|node| node.get_scene_file_path()).unwrap_or_default();
            MODEL_FILES.contains(&file.get_extension().to_lower().to_string().as_str())
        };
        let imported = self.parts.iter().filter(|part| part.carries_look).find(is_imported);
        imported.is_some_and(|part| self.faces_backwards(&part.node))
    }

    fn faces_backwards(&self, node: &Spatial) -> bool {
        // The cosine of 45 degrees.
        const ALONG: f64 = 0.7;
        let front = rotation_of(&pose_of(node)) * DVec3::Z;
        front.dot(rotation_of(&self.pose()) * DVec3::Z) > ALONG
    }
}
