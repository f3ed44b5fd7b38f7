//! Finds a racer that is made at run time, or that has been freed and made again.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{Engine, ResourceUid};
use godot::prelude::*;

use super::Bridge;
use crate::rig::Rig;

/// A successor may be made this many seconds before the racer is freed, as it is during a death scene.
const LONGEST_OVERLAP: u64 = 5;
/// Only this many of the latest arrivals are kept.
const MOST_ARRIVALS: usize = 64;

/// What a node has in common with its successor.
#[derive(Clone, PartialEq)]
enum Likeness {
    Scene(GString),
    Script(InstanceId),
}

impl Likeness {
    fn of(node: &Gd<Node>) -> Option<Self> {
        let scene = node.get_scene_file_path();
        if !scene.is_empty() {
            return Some(Self::Scene(scene));
        }
        Some(Self::Script(node.get_script()?.instance_id()))
    }
}

/// Notes the nodes of one likeness that a signal announces, until it is dropped.
struct Arrivals {
    source: InstanceId,
    signal: &'static str,
    listener: Callable,
    /// Each node, with the physics tick at which it came.
    nodes: Rc<RefCell<Vec<(InstanceId, u64)>>>,
}

impl Arrivals {
    fn listen(mut source: Gd<Object>, signal: &'static str, likeness: Likeness) -> Self {
        let nodes = Rc::new(RefCell::new(Vec::new()));
        let heard = Rc::clone(&nodes);
        let listener = Callable::from_fn("note_arrival", move |arguments| {
            let Some(node) = arguments.first().and_then(|node| node.try_to::<Gd<Node>>().ok())
            else {
                return;
            };
            if Likeness::of(&node).as_ref() == Some(&likeness) {
                let mut heard = heard.borrow_mut();
                if heard.len() == MOST_ARRIVALS {
                    heard.remove(0);
                }
                heard.push((node.instance_id(), Engine::singleton().get_physics_frames()));
            }
        });
        source.connect(signal, &listener);
        Self { source: source.instance_id(), signal, listener, nodes }
    }

    fn since(&self, tick: u64) -> Vec<Gd<Node>> {
        let nodes = self.nodes.borrow();
        let recent = nodes.iter().filter(|(_, came)| *came >= tick);
        recent.filter_map(|(id, _)| Gd::try_from_instance_id(*id).ok()).collect()
    }
}

impl Drop for Arrivals {
    fn drop(&mut self) {
        if let Ok(mut source) = Gd::<Object>::try_from_instance_id(self.source) {
            source.disconnect(self.signal, &self.listener);
        }
    }
}

/// How the racer may be known again.
struct Trace {
    path: NodePath,
    /// The groups that had no other member.
    own_groups: Vec<StringName>,
    /// That of the racer, or of the vehicle that it is a part of.
    likeness: Option<Likeness>,
    /// From the node that has the likeness to the racer.
    inner_path: NodePath,
    beside: Option<Arrivals>,
    anywhere: Option<Arrivals>,
    lost_at: Option<u64>,
}

#[derive(Default)]
pub(super) struct Finder {
    trace: Option<Trace>,
    /// The `racer_scene` that is being looked for, and its instances.
    of_scene: Option<(GString, Arrivals)>,
    /// A node that would be the racer, but for its class.
    misfit: Option<String>,
    /// A racer has been made again on the grid, so its countdown is due.
    is_countdown_due: bool,
}

impl Bridge {
    pub(super) fn forget_racer(&self) {
        self.finder.take();
    }

    /// Notes how the racer may be known again, unless that has been done.
    pub(super) fn trace_racer(&self) {
        if self.finder.borrow().trace.is_some() || godot::init::is_editor_hint() {
            return;
        }
        let Some(racer) = self.racer_in_tree() else { return };
        self.finder.borrow_mut().trace =
            racer.node.node().map(|node| trace_of(&node, &racer.rig()));
    }

    /// Whether a property says where to find a racer at run time.
    pub(super) fn has_way_to_racer(&self) -> bool {
        let settings = &self.state.borrow().settings;
        !settings.racer_group.is_empty()
            || !settings.racer_path.is_empty()
            || !settings.racer_scene.is_empty()
    }

    /// Looks for a racer if there is none. Returns whether one that the properties promise is still awaited.
    pub fn awaits_racer(&self) -> bool {
        if self.racer().is_some() || godot::init::is_editor_hint() {
            return false;
        }
        let Some(owner) = self.owner().node().filter(|owner| owner.is_inside_tree()) else {
            return self.has_way_to_racer();
        };
        self.finder.borrow_mut().misfit = None;
        if let Some(racer) = self.find_in_racer_group(&owner) {
            self.adopt(racer);
            return false;
        }
        let Some(racer) = self.find_elsewhere(&owner) else { return self.has_way_to_racer() };
        let is_successor = self.state.borrow().racer.is_some();
        let is_at_start = self.adopt(racer);
        self.finder.borrow_mut().is_countdown_due = is_successor && is_at_start;
        false
    }

    /// A countdown is not repeated unasked, but a racer that is made again at the start asks for one.
    pub(super) fn count_down_for_successor(&self) {
        if !std::mem::take(&mut self.finder.borrow_mut().is_countdown_due) {
            return;
        }
        let state = self.state.borrow();
        let is_wanted = state.keeper.options().auto_arm && !state.keeper.is_due_to_arm();
        drop(state);
        if is_wanted && self.has_hold_racer() {
            self.move_to_start();
        } else if is_wanted {
            self.arm();
        }
    }

    /// Returns whether the racer stands before the start. One that is made again further on, as at a
    /// checkpoint of the game's own, is still restarted from where the first one stood.
    fn adopt(&self, racer: Gd<Node>) -> bool {
        let home = self.state.borrow().keeper.home();
        self.set_racer(Some(racer));
        self.refresh_course();
        let position = self.racer_position().unwrap_or_default();
        let is_at_start = self.state.borrow().keeper.can_start_from(position);
        if !is_at_start
            && home.is_some()
            && let Some(racer) = self.racer_in_tree()
        {
            self.keeper_mut().set_home(home);
            racer.note_first_stand(None);
        }
        is_at_start
    }

    fn find_in_racer_group(&self, owner: &Gd<Node>) -> Option<Gd<Node>> {
        let group = self.state.borrow().settings.racer_group.clone();
        if group.is_empty() {
            return None;
        }
        owner.get_tree().get_nodes_in_group(&group).iter_shared().find(|node| self.fits(node))
    }

    fn find_elsewhere(&self, owner: &Gd<Node>) -> Option<Gd<Node>> {
        let path = self.state.borrow().settings.racer_path.clone();
        let mut candidates = Vec::new();
        if !path.is_empty() {
            candidates.extend(owner.get_node_or_null(&path));
        }
        if let Some(trace) = &mut self.finder.borrow_mut().trace {
            candidates.extend(trace.successors(owner));
        }
        candidates.extend(self.instances_of_racer_scene(owner));
        candidates.into_iter().find(|node| {
            let is_there = node.is_inside_tree() && !node.is_queued_for_deletion();
            is_there && self.fits(node) && !self.is_rivals_racer(node)
        })
    }

    fn fits(&self, node: &Gd<Node>) -> bool {
        let class = self.dimension().node_class();
        if node.is_class(class) {
            return true;
        }
        let misfit = format!(
            "the node {} cannot be its racer, since it is a {} and this trial times a {class}",
            node.get_name(),
            node.get_class()
        );
        self.finder.borrow_mut().misfit = Some(misfit);
        false
    }

    pub(super) fn misfit(&self) -> Option<String> {
        self.finder.borrow().misfit.clone()
    }

    /// The editor looks for no racer, but it can tell if the node at that path would not do.
    pub(super) fn misfit_at_racer_path(&self) -> Option<String> {
        let path = self.state.borrow().settings.racer_path.clone();
        let owner = self.owner().node().filter(|owner| owner.is_inside_tree())?;
        let node = owner.get_node_or_null(&path).filter(|_| self.racer().is_none())?;
        if self.fits(&node) { None } else { self.misfit() }
    }

    /// Trials on other courses may well share a racer.
    pub(super) fn is_rivals_racer(&self, node: &Gd<Node>) -> bool {
        let source = self.state.borrow().course_source;
        let Some(host) = source.or_else(|| self.id()) else { return false };
        let racers =
            Self::all_on_course_of(host).into_iter().filter_map(|(_, trial)| trial.racer());
        racers.into_iter().any(|racer| racer == *node || node.is_ancestor_of(&racer))
    }

    /// The `racer_scene` property as a path, which the editor may have stored as a UID.
    pub(super) fn racer_scene_path(&self) -> GString {
        let scene = self.state.borrow().settings.racer_scene.clone();
        let ids = ResourceUid::singleton();
        let id = ids.text_to_id(&scene);
        if scene.begins_with("uid://") && ids.has_id(id) { ids.get_id_path(id) } else { scene }
    }

    /// The tree is searched once. After that, only the nodes that join it are looked at.
    fn instances_of_racer_scene(&self, owner: &Gd<Node>) -> Vec<Gd<Node>> {
        let scene = self.racer_scene_path();
        let mut finder = self.finder.borrow_mut();
        if scene.is_empty() {
            finder.of_scene = None;
            return Vec::new();
        }
        if let Some((_, arrivals)) = finder.of_scene.as_ref().filter(|(old, _)| *old == scene) {
            return arrivals.since(0);
        }
        let tree = owner.get_tree();
        let arrivals =
            Arrivals::listen(tree.clone().upcast(), "node_added", Likeness::Scene(scene.clone()));
        let mut waiting: Vec<Gd<Node>> = tree.get_root().into_iter().map(Gd::upcast).collect();
        while let Some(node) = waiting.pop() {
            if node.get_scene_file_path() == scene {
                arrivals.nodes.borrow_mut().push((node.instance_id(), 0));
            }
            let children: Vec<_> = node.get_children().iter_shared().collect();
            waiting.extend(children.into_iter().rev());
        }
        let found = arrivals.since(0);
        finder.of_scene = Some((scene, arrivals));
        found
    }
}

fn trace_of(racer: &Gd<Node>, rig: &Rig) -> Trace {
    let tree = racer.get_tree();
    let mut own_groups: Vec<_> = racer.get_groups().iter_shared().collect();
    // The engine's own groups begin with an underscore.
    own_groups.retain(|group| !group.begins_with("_") && tree.get_node_count_in_group(group) == 1);
    let root = rig.root().node().filter(|root| Likeness::of(root).is_some());
    let whole = root.unwrap_or_else(|| racer.clone());
    let likeness = Likeness::of(&whole);
    let mut beside = None;
    if let (Some(parent), Some(likeness)) = (whole.get_parent(), likeness.clone()) {
        beside = Some(Arrivals::listen(parent.upcast(), "child_entered_tree", likeness));
    }
    Trace {
        path: racer.get_path(),
        own_groups,
        likeness,
        inner_path: whole.get_path_to(racer),
        beside,
        anywhere: None,
        lost_at: None,
    }
}

impl Trace {
    /// The nodes that may have taken the racer's place, the likeliest first. Others of its kind that
    /// were there all along, such as opponents, are left out.
    fn successors(&mut self, owner: &Gd<Node>) -> Vec<Gd<Node>> {
        let engine = Engine::singleton();
        let tree = owner.get_tree();
        let lost_at = *self.lost_at.get_or_insert(engine.get_physics_frames());
        if self.anywhere.is_none()
            && let Some(likeness) = self.likeness.clone()
        {
            self.anywhere = Some(Arrivals::listen(tree.clone().upcast(), "node_added", likeness));
        }
        let mut found: Vec<_> = owner.get_node_or_null(&self.path).into_iter().collect();
        for group in &self.own_groups {
            found.extend(tree.get_first_node_in_group(group));
        }
        let overlap = LONGEST_OVERLAP * engine.get_physics_ticks_per_second().unsigned_abs() as u64;
        for arrivals in [&self.beside, &self.anywhere].into_iter().flatten() {
            for whole in arrivals.since(lost_at.saturating_sub(overlap)).into_iter().rev() {
                found.extend(whole.get_node_or_null(&self.inner_path));
            }
        }
        found
    }
}
