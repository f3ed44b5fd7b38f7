//! Works out what a racer is made of from the scene alone.

use std::cell::Cell;

use glam::{DAffine3, DQuat, DVec3};
use godot::prelude::*;

use super::nodes::{self, all_under, frame_of, is_moving_body, is_within, visuals_under};
use super::{Bounds, Part, ROOT, Rig, Roles, pose_of};
use crate::space::{Dimension, Spatial, rotation_of};

/// A vehicle's root is at most this many parents above the node that was chosen.
const MOST_PARENTS: usize = 4;
/// Joints are looked for beside a body only among this many nodes.
const MOST_SIBLINGS: i32 = 256;
/// This many of the root's other children are watched for movement.
const MOST_OTHER_PARTS: usize = 12;
/// A model beside a body that has a look of its own has to have this many times its bulk.
const LARGER: f64 = 1.5;
/// A model is at most this many times as long as the body that it stands for.
const LONGEST_MODEL: f64 = 6.0;
/// How many metres long a body with no shape is taken to be.
const USUAL_LENGTH: f64 = 2.0;

impl Rig {
    /// `chosen` is the root, the body or the model. It must not have been freed.
    pub fn of(chosen: Spatial) -> Self {
        let dimension = chosen.dimension();
        let chosen = chosen.node().expect("a rig is made of a node that exists");
        let root = root_of(&chosen, dimension);
        let bodies = bodies_of(&root, dimension);
        let lead = lead_of(&bodies, &chosen);
        let loose_model = lead.as_ref().and_then(|lead| loose_model_of(&root, lead, dimension));
        let look =
            loose_model.as_ref().or(lead.as_ref()).and_then(|top| main_visual(top, dimension));
        let look = look.or_else(|| main_visual(&root, dimension));

        let mut parts = Vec::new();
        for node in part_nodes(&root, &chosen, &bodies, look.as_ref()) {
            let Some(spatial) = in_dimension(&node, dimension) else { continue };
            parts.push(Part {
                node: spatial,
                is_body: bodies.contains(&node),
                carries_look: look.as_ref().is_some_and(|look| is_within(look, &node)),
                is_loose: Cell::new(Some(&node) == loose_model.as_ref()),
            });
        }
        let index_of =
            |node: &Gd<Node>| parts.iter().position(|part| part.node.node().as_ref() == Some(node));
        let lead = lead.as_ref().and_then(index_of);
        let chosen = index_of(&chosen).unwrap_or(ROOT);

        let mut guess = Roles::both(chosen);
        if let Some(lead) = lead.filter(|&lead| chosen == ROOT || chosen == lead) {
            guess = Roles::both(lead);
            if let Some(model) = loose_model.as_ref().and_then(index_of) {
                guess.model = model;
                guess.model_turn = upright_turn(&parts[model].node);
            }
        }
        Self {
            parts,
            chosen,
            lead,
            guess,
            roles: Cell::new(guess),
            scenery: Cell::new(None),
            child_count: root.get_child_count(),
            watch: Default::default(),
        }
    }
}

fn in_dimension(node: &Gd<Node>, dimension: Dimension) -> Option<Spatial> {
    Spatial::of(node.clone()).filter(|spatial| spatial.dimension() == dimension)
}

/// The whole vehicle or character that `chosen` is a part of.
fn root_of(chosen: &Gd<Node>, dimension: Dimension) -> Gd<Node> {
    let mut root = chosen.clone();
    let mut below = chosen.clone();
    for _ in 0..MOST_PARENTS {
        let Some(parent) = below.get_parent() else { break };
        if in_dimension(&parent, dimension).is_none() || nodes::is_level(&parent, &below) {
            break;
        }
        if is_vehicle_of(&parent, &root, dimension) {
            root = parent.clone();
        }
        below = parent;
    }
    root
}

/// Whether `whole` adds something to `part` that belongs to the same racer.
fn is_vehicle_of(whole: &Gd<Node>, part: &Gd<Node>, dimension: Dimension) -> bool {
    let bodies: Vec<_> = all_under(whole).into_iter().filter(is_moving_body).collect();
    let own_body = bodies.iter().find(|body| is_within(body, part));
    let Some(body) = own_body.or(bodies.first()) else { return false };
    let joined = joined_to(body, &joints_in(all_under(whole)));
    let is_one_racer = bodies.iter().all(|other| joined.contains(other) || is_within(other, body));
    if !is_one_racer {
        return false;
    }
    let loose_model = loose_model_of(whole, body, dimension);
    if own_body.is_none() {
        let look = loose_model.as_ref().unwrap_or(body);
        return main_visual(look, dimension).is_some_and(|visual| is_within(&visual, part));
    }
    let is_its_scene = part == body && part.get_owner().as_ref() == Some(whole);
    let adds_a_body = bodies.iter().any(|other| !is_within(other, part));
    let adds_the_model = loose_model.is_some_and(|model| !is_within(&model, part));
    adds_a_body || adds_the_model || (is_its_scene && has_no_other_look(whole, part))
}

fn has_no_other_look(whole: &Gd<Node>, part: &Gd<Node>) -> bool {
    visuals_under(whole).iter().all(|visual| is_within(visual, part))
}

/// The two ends of a joint. An end that is fixed to the world is none.
type Joint = [Option<Gd<Node>>; 2];

fn joints_in(candidates: Vec<Gd<Node>>) -> Vec<Joint> {
    let mut joints = Vec::new();
    for node in candidates {
        if node.is_class("Joint3D") || node.is_class("Joint2D") {
            joints.push(["node_a", "node_b"].map(|end| {
                let path = node.get(end).try_to::<NodePath>().ok()?;
                node.get_node_or_null(&path).filter(is_moving_body)
            }));
        }
    }
    joints
}

/// `body`, and those that hang from it. A rope that leads to a fixed point belongs to the level.
fn joined_to(body: &Gd<Node>, joints: &[Joint]) -> Vec<Gd<Node>> {
    let mut joined = vec![body.clone()];
    let mut next = 0;
    while let Some(link) = joined.get(next).cloned() {
        next += 1;
        for joint in joints.iter().filter(|joint| joint.contains(&Some(link.clone()))) {
            for end in joint {
                match end {
                    None => return vec![body.clone()],
                    Some(end) if !joined.contains(end) => joined.push(end.clone()),
                    Some(_) => {}
                }
            }
        }
    }
    joined
}

/// The bodies under the root, and those beside it that are joined to it.
fn bodies_of(root: &Gd<Node>, dimension: Dimension) -> Vec<Gd<Node>> {
    let mut candidates = all_under(root);
    let mut bodies: Vec<_> =
        candidates.iter().filter(|node| is_moving_body(node)).cloned().collect();
    bodies.retain(|body| in_dimension(body, dimension).is_some());
    let Some(first) = bodies.first().cloned() else { return bodies };
    if let Some(parent) = root.get_parent()
        && parent.get_child_count() <= MOST_SIBLINGS
    {
        for sibling in parent.get_children().iter_shared().filter(|sibling| sibling != root) {
            if sibling.is_class("RigidBody3D") || sibling.is_class("RigidBody2D") {
                candidates.extend(sibling.get_children().iter_shared());
            }
            candidates.push(sibling);
        }
    }
    for body in joined_to(&first, &joints_in(candidates)) {
        if !bodies.contains(&body) {
            bodies.push(body);
        }
    }
    bodies
}

/// The body that was chosen or holds what was, or else the first that a script or a camera marks out.
fn lead_of(bodies: &[Gd<Node>], chosen: &Gd<Node>) -> Option<Gd<Node>> {
    if let Some(holder) = bodies.iter().rev().find(|body| is_within(chosen, body)) {
        return Some(holder.clone());
    }
    let mut lead = None;
    let mut most_signs = 0;
    for body in bodies.iter().filter(|body| body.get_parent().is_some()) {
        let has_camera = all_under(body).iter().any(nodes::is_camera);
        let signs = u8::from(has_camera) + u8::from(nodes::has_script(body));
        if lead.is_none() || signs > most_signs {
            lead = Some(body.clone());
            most_signs = signs;
        }
    }
    lead
}

fn bulk_of(visual: &Gd<Node>, dimension: Dimension) -> f64 {
    let bounds = Bounds::round(std::slice::from_ref(visual), DAffine3::IDENTITY);
    bounds.map_or(0.0, |bounds| bounds.bulk(dimension))
}

fn largest(visuals: Vec<Gd<Node>>, dimension: Dimension) -> Option<Gd<Node>> {
    let mut largest = None;
    let mut most_bulk = -1.0;
    for visual in visuals {
        let bulk = bulk_of(&visual, dimension);
        if bulk > most_bulk {
            largest = Some(visual);
            most_bulk = bulk;
        }
    }
    largest
}

fn main_visual(top: &Gd<Node>, dimension: Dimension) -> Option<Gd<Node>> {
    largest(visuals_under(top), dimension)
}

/// The node that a script keeps with `body`, to be seen in its place, as a car is with its ball.
fn loose_model_of(root: &Gd<Node>, body: &Gd<Node>, dimension: Dimension) -> Option<Gd<Node>> {
    let mut own = Vec::new();
    let mut loose = Vec::new();
    for visual in visuals_under(root) {
        if loose_holder(&visual, root, dimension).is_some() {
            loose.push(visual);
        } else if is_within(&visual, body) {
            own.push(visual);
        }
    }
    loose.retain(|visual| could_stand_for(visual, body));
    let visual = largest(loose, dimension)?;
    if let Some(own) = largest(own, dimension)
        && bulk_of(&visual, dimension) <= LARGER * bulk_of(&own, dimension)
    {
        return None;
    }
    loose_holder(&visual, root, dimension)
}

/// The topmost node that holds a visual which no physics body carries.
fn loose_holder(visual: &Gd<Node>, root: &Gd<Node>, dimension: Dimension) -> Option<Gd<Node>> {
    let mut holder = None;
    let mut node = visual.clone();
    loop {
        if is_moving_body(&node) {
            return None;
        }
        if node == *root {
            return holder;
        }
        if in_dimension(&node, dimension).is_some() {
            holder = Some(node.clone());
        }
        if nodes::is_top_level(&node) {
            return holder;
        }
        node = node.get_parent()?;
    }
}

fn could_stand_for(visual: &Gd<Node>, body: &Gd<Node>) -> bool {
    let shapes = Bounds::round(&nodes::shapes_under(body), DAffine3::IDENTITY);
    let body_length = shapes.map_or(USUAL_LENGTH, |shapes| shapes.size().max_element());
    let place = frame_of(visual).translation;
    let bounds = Bounds::round(std::slice::from_ref(visual), DAffine3::IDENTITY)
        .unwrap_or(Bounds::about(place, DVec3::ZERO));
    let length = bounds.size().max_element();
    let is_near = bounds.centre().distance(frame_of(body).translation) <= length + body_length;
    // A top-level model stands anywhere until its script first runs.
    let mut holders = std::iter::successors(Some(visual.clone()), |node| node.get_parent());
    let is_its_own = is_within(visual, body) && holders.any(|node| nodes::is_top_level(&node));
    length <= LONGEST_MODEL * body_length && (is_near || is_its_own)
}

/// The root comes first, and each other node after its parents.
fn part_nodes(
    root: &Gd<Node>,
    chosen: &Gd<Node>,
    bodies: &[Gd<Node>],
    look: Option<&Gd<Node>>,
) -> Vec<Gd<Node>> {
    let mut wanted = bodies.to_vec();
    wanted.push(chosen.clone());
    let holders = std::iter::successors(look.cloned(), |node| node.get_parent());
    wanted.extend(holders.take_while(|node| node != root));
    if !is_moving_body(root) {
        let others = root.get_children().iter_shared().collect::<Vec<_>>();
        wanted.extend(others.into_iter().filter(could_be_moved).take(MOST_OTHER_PARTS));
    }
    wanted.sort_by_key(|node| {
        std::iter::successors(node.get_parent(), |node| node.get_parent()).count()
    });
    let mut parts = vec![root.clone()];
    for node in wanted {
        if !parts.contains(&node) {
            parts.push(node);
        }
    }
    parts
}

/// A camera's arm swings about by itself, and says nothing of where the racer is.
fn could_be_moved(node: &Gd<Node>) -> bool {
    let is_a_camera_arm = visuals_under(node).is_empty()
        && !nodes::has_script(node)
        && all_under(node).iter().any(nodes::is_camera);
    let has_place = Spatial::of(node.clone()).is_some();
    has_place && !nodes::is_trial(node) && !nodes::is_camera(node) && !is_a_camera_arm
}

/// A mesh may have been laid on its side to look right, as a capsule is. This turn undoes that.
pub(super) fn upright_turn(model: &Spatial) -> DQuat {
    let up = rotation_of(&pose_of(model)).inverse() * DVec3::Y;
    let sideways = up.x.abs().max(up.z.abs());
    // The cosine of 10 degrees. A model that leans by less than a right angle is on a slope.
    const ON_ITS_SIDE: f64 = 0.985;
    if sideways < ON_ITS_SIDE {
        return DQuat::IDENTITY;
    }
    DQuat::from_rotation_arc(DVec3::Y, up.round())
}
