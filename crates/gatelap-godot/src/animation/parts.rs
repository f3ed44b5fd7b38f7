//! Chooses the nodes of a racer that a ghost needs, and how each hangs from the others.

use std::collections::{HashMap, HashSet};

use godot::classes::animation::TrackType;
use godot::classes::{AnimationMixer, BoneAttachment3D, MeshInstance3D, VisualInstance3D};
use godot::prelude::*;

use super::property::Handle;
use crate::rig::{Rig, all_under, frame_of, is_moving_body, is_top_level};
use crate::space::{Dimension, Embedded};

/// A ghost shows no more of a racer's meshes and sprites than this.
const MOST_VISUALS: usize = 512;
const SKELETON_CLASSES: [&str; 3] = ["Skeleton3D", "Skeleton2D", "Bone2D"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mounting {
    /// Its transform is kept within the racer's pose.
    Free,
    /// Its transform is kept within that other part.
    Under(usize),
    /// It is under that skeleton, and follows one of its bones.
    OnBone(usize),
}

pub struct Part {
    pub handle: Handle,
    /// Its path within the racer, which is the same for every racer made from the same scene.
    pub name: String,
    pub mounting: Mounting,
    pub is_drawn: bool,
    /// In 3D, about how many metres across it is, with all that it carries.
    pub extent: Option<f64>,
    /// The nodes that hide it: itself, and any above it that are not parts. The racer's root is
    /// never among them, since a ghost that is hidden whole would be of no use.
    pub hidden_by: Vec<Handle>,
}

impl Part {
    pub fn parent(&self) -> Option<usize> {
        match self.mounting {
            Mounting::Free => None,
            Mounting::Under(parent) | Mounting::OnBone(parent) => Some(parent),
        }
    }
}

/// What a racer holds right now. Two equal inventories give the same parts.
#[derive(PartialEq)]
pub struct Inventory {
    pub visuals: Vec<InstanceId>,
    pub mixers: Vec<InstanceId>,
    skeletons: Vec<InstanceId>,
    /// The meshes, sprite frames, animation trees and libraries, which a game may exchange.
    resources: Vec<InstanceId>,
    body: Option<InstanceId>,
}

impl Inventory {
    pub fn of(rig: &Rig) -> Self {
        let mut inventory = Self {
            visuals: Vec::new(),
            mixers: Vec::new(),
            skeletons: Vec::new(),
            resources: Vec::new(),
            body: rig.body().node().map(|body| body.instance_id()),
        };
        let visuals = rig.all_visuals().into_iter().filter(|node| can_be_copied(node, rig));
        for visual in visuals.take(MOST_VISUALS) {
            inventory.visuals.push(visual.instance_id());
            inventory.add_resource(&visual.get("mesh"));
            inventory.add_resource(&visual.get("sprite_frames"));
        }
        if inventory.visuals.is_empty() {
            return inventory;
        }
        for node in rig.tops().iter().flat_map(all_under) {
            if let Ok(mixer) = node.clone().try_cast::<AnimationMixer>() {
                inventory.add_mixer(&mixer);
            } else if SKELETON_CLASSES.iter().any(|class| node.is_class(*class)) {
                inventory.skeletons.push(node.instance_id());
            }
        }
        inventory
    }

    fn add_mixer(&mut self, mixer: &Gd<AnimationMixer>) {
        self.mixers.push(mixer.instance_id());
        self.add_resource(&mixer.get("tree_root"));
        for name in mixer.get_animation_library_list().iter_shared() {
            self.add_resource(&mixer.get_animation_library(&name).to_variant());
        }
    }

    fn add_resource(&mut self, resource: &Variant) {
        self.resources.extend(resource.object_id());
    }
}

/// A trail that a script draws anew at each frame would show the racer's own trail on the ghost.
fn can_be_copied(visual: &Gd<Node>, rig: &Rig) -> bool {
    if let Ok(instance) = visual.clone().try_cast::<MeshInstance3D>() {
        let is_trail = instance.get_mesh().is_some_and(|mesh| mesh.is_class("ImmediateMesh"));
        return !is_trail && rig.dimension() == Dimension::Solid;
    }
    if visual.is_class("Control") {
        let is_in_the_world = visual.get_parent().is_some_and(|parent| parent.is_class("Node2D"));
        return is_in_the_world && rig.dimension() == Dimension::Flat;
    }
    visual.is_class(rig.dimension().node_class())
}

pub fn nodes_of<T: Inherits<Node>>(ids: &[InstanceId]) -> Vec<Gd<T>> {
    ids.iter().filter_map(|&id| Gd::try_from_instance_id(id).ok()).collect()
}

/// The parts of a racer. Each comes after its parent.
pub fn parts_of(rig: &Rig, inventory: &Inventory) -> Vec<Part> {
    let tops = rig.tops();
    let mut finder = Finder {
        rig,
        drawn: inventory.visuals.iter().copied().collect(),
        mixers: nodes_of(&inventory.mixers),
        bodies: rig.bodies(),
        branches: HashMap::new(),
        parts: Vec::new(),
    };
    for leaves in [&inventory.visuals, &inventory.skeletons] {
        for leaf in nodes_of(leaves) {
            finder.add_branch(leaf, &tops);
        }
    }
    for (index, top) in tops.iter().enumerate() {
        if finder.branches.contains_key(&top.instance_id()) {
            finder.visit(top, index.to_string(), None, None);
        }
    }
    add_up_extents(&mut finder.parts);
    finder.parts
}

fn extent_of(node: &Gd<Node>) -> Option<f64> {
    let visual = node.clone().try_cast::<VisualInstance3D>().ok()?;
    let size = frame_of(node).transform_vector3(visual.get_aabb().size.embed());
    Some(size.length()).filter(|extent| extent.is_finite())
}

fn add_up_extents(parts: &mut [Part]) {
    for index in (0..parts.len()).rev() {
        let (Some(parent), Some(extent)) = (parts[index].parent(), parts[index].extent) else {
            continue;
        };
        let place_of = |part: &Part| frame_of(&part.handle.node).translation;
        let carried = extent + 2.0 * place_of(&parts[index]).distance(place_of(&parts[parent]));
        parts[parent].extent = Some(carried.max(parts[parent].extent.unwrap_or(0.0)));
    }
}

struct Finder<'a> {
    rig: &'a Rig,
    drawn: HashSet<InstanceId>,
    mixers: Vec<Gd<AnimationMixer>>,
    bodies: Vec<Gd<Node>>,
    /// For each node that is needed, those of its children that are needed too.
    branches: HashMap<InstanceId, Vec<Gd<Node>>>,
    parts: Vec<Part>,
}

impl Finder<'_> {
    fn add_branch(&mut self, leaf: Gd<Node>, tops: &[Gd<Node>]) {
        let mut node = leaf;
        let mut is_known = self.branches.contains_key(&node.instance_id());
        self.branches.entry(node.instance_id()).or_default();
        while !is_known && !tops.contains(&node) {
            let Some(parent) = node.get_parent() else { return };
            is_known = self.branches.contains_key(&parent.instance_id());
            self.branches.entry(parent.instance_id()).or_default().push(node);
            node = parent;
        }
    }

    /// `left_out` has the nodes above that are not parts. It is none for the top of the racer.
    fn visit(
        &mut self,
        node: &Gd<Node>,
        name: String,
        parent: Option<usize>,
        left_out: Option<Vec<Gd<Node>>>,
    ) {
        let mut children = self.branches.remove(&node.instance_id()).unwrap_or_default();
        children.sort_by_key(|child| child.get_index());
        let mounting = self.mounting_of(node, parent);
        let mut hidden_by = Vec::new();
        if let Some(left_out) = left_out {
            hidden_by = left_out;
            hidden_by.push(node.clone());
        }

        let mut index = None;
        if self.is_part(node, mounting, &children) {
            index = Some(self.parts.len());
            self.parts.push(Part {
                handle: Handle::of(node.clone()),
                name: name.clone(),
                mounting,
                is_drawn: self.drawn.contains(&node.instance_id()),
                extent: extent_of(node),
                hidden_by: hidden_by.drain(..).map(Handle::of).collect(),
            });
        }
        for child in children {
            let name = format!("{name}/{}", lasting_name(&child));
            self.visit(&child, name, index, Some(hidden_by.clone()));
        }
    }

    fn mounting_of(&self, node: &Gd<Node>, parent: Option<usize>) -> Mounting {
        let Some(parent) = parent else { return Mounting::Free };
        let moves_by_itself = is_top_level(node) || is_moving_body(node);
        if moves_by_itself && !node.is_class("Control") {
            return Mounting::Free;
        }
        match node.clone().try_cast::<BoneAttachment3D>() {
            Ok(attachment) if follows_its_parents_bone(&attachment) => Mounting::OnBone(parent),
            _ => Mounting::Under(parent),
        }
    }

    /// A node that only carries one other is left out, as is a root that stays behind. The pose
    /// often follows a node below them, and they would then have to record its motion backwards.
    fn is_part(&self, node: &Gd<Node>, mounting: Mounting, children: &[Gd<Node>]) -> bool {
        if self.drawn.contains(&node.instance_id()) {
            return true;
        }
        if !node.is_class(self.rig.dimension().node_class()) {
            return false;
        }
        let is_skeleton = SKELETON_CLASSES.iter().any(|class| node.is_class(*class));
        let holds_a_control = children.iter().any(|child| child.is_class("Control"));
        if mounting != Mounting::Free || is_skeleton || holds_a_control {
            return true;
        }
        match children {
            _ if self.stays_behind(node) => false,
            [only_child] => self.is_moved_by_a_clip(only_child),
            _ => true,
        }
    }

    fn stays_behind(&self, node: &Gd<Node>) -> bool {
        let is_above = |body: &Gd<Node>| node.is_ancestor_of(body);
        let body = self.rig.body().node();
        let is_body = body.as_ref() == Some(node) || is_moving_body(node);
        !is_body && (body.iter().any(is_above) || self.bodies.first().is_some_and(is_above))
    }

    fn is_moved_by_a_clip(&self, node: &Gd<Node>) -> bool {
        const TYPES: [TrackType; 3] =
            [TrackType::POSITION_3D, TrackType::ROTATION_3D, TrackType::SCALE_3D];
        for mixer in &self.mixers {
            let Some(root) = mixer.get_node_or_null(&mixer.get_root_node()) else { continue };
            if !root.is_ancestor_of(node) {
                continue;
            }
            let path = root.get_path_to(node);
            for name in mixer.get_animation_list().as_slice() {
                let Some(clip) = mixer.get_animation(&StringName::from(name)) else { continue };
                if TYPES.into_iter().any(|kind| clip.find_track(&path, kind) >= 0) {
                    return true;
                }
            }
        }
        false
    }
}

fn follows_its_parents_bone(attachment: &Gd<BoneAttachment3D>) -> bool {
    attachment.get_parent().is_some_and(|parent| parent.is_class("Skeleton3D"))
        && attachment.get_bone_idx() >= 0
        && !attachment.get_override_pose()
        && !attachment.get_use_external_skeleton()
}

/// A node that a script did not name gets another name each time, so its place stands for it.
fn lasting_name(node: &Gd<Node>) -> String {
    let name = node.get_name().to_string();
    if name.starts_with('@') { format!("@{}", node.get_index()) } else { name }
}
