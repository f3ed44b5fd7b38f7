//! Reads the racer. Any node will do; the methods that it has say the rest.

use std::cell::Cell;
use std::rc::Rc;

use gatelap::ghost::Attachment;
use gatelap::{MountRule, Racer, Rules};
use glam::{DAffine3, DQuat, DVec3};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::Timer;
use crate::space::{Spatial, rotation_of};

#[derive(Clone)]
pub struct Watched {
    /// Shared, since cloning the handle of a freed node panics.
    pub node: Rc<Spatial>,
    /// It has been seen in the tree and has not left since, which saves asking at each step.
    pub is_present: Rc<Cell<bool>>,
}

impl Watched {
    pub fn new(node: Spatial) -> Self {
        Self { node: Rc::new(node), is_present: Rc::default() }
    }

    pub fn find(&self) -> bool {
        // Nothing steps in the editor, where a closure must not outlive a reload of the library.
        if godot::init::is_editor_hint() {
            return self.node.is_in_tree();
        }
        if !self.is_present.get()
            && let Some(mut node) = self.node.node().filter(|node| node.is_inside_tree())
        {
            let is_present = Rc::clone(&self.is_present);
            let leaves = Callable::from_fn("racer_leaves", move |_| is_present.set(false));
            node.connect_flags("tree_exiting", &leaves, ConnectFlags::ONE_SHOT);
            self.is_present.set(true);
        }
        self.is_present.get()
    }

    pub fn ask(&self, method: &str, arguments: &[Variant]) -> Option<Variant> {
        let mut node = self.node.node().filter(|node| node.has_method(method))?;
        node.try_call(method, arguments).ok()
    }

    pub fn attachment(&self, steps: usize) -> Option<Attachment> {
        let data: AnyDictionary =
            self.ask("get_run_attachment", &[(steps as i64).to_variant()])?.try_to().ok()?;
        Some(Attachment {
            kind: data.get("kind")?.stringify().to_string(),
            version: data.get("version")?.try_to().ok()?,
            bytes: data.get("bytes")?.try_to::<PackedByteArray>().ok()?.to_vec(),
        })
    }
}

/// The racer at one instant, in the course's space.
#[derive(Default)]
pub struct Sighting {
    pub position: DVec3,
    pub rotation: DQuat,
    pub channels: Vec<f64>,
    mount: String,
    height: f64,
    grounded: bool,
    ineligible: bool,
}

impl Sighting {
    pub fn racer(&self) -> Racer<'_> {
        let mount = Some(self.mount.as_str()).filter(|mount| !mount.is_empty());
        Racer::from(self.position)
            .riding(mount)
            .at_height(self.height)
            .on_ground(self.grounded)
            .eligible(!self.ineligible)
    }

    pub fn pose(&self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.rotation, self.position)
    }
}

/// Whether the rules need more of the racer than its position.
pub fn has_questions(rules: &Rules) -> bool {
    rules.mount != MountRule::Any || rules.airborne || rules.max_height.is_some()
}

fn number(value: &Variant) -> Option<f64> {
    value.try_to_relaxed().ok()
}

impl Timer {
    /// None if the racer is gone, which its own methods may bring about.
    pub(super) fn sight(&self) -> Option<Sighting> {
        let (racer, rules, condition, records) = {
            let state = self.state.borrow();
            let rules = state.attempt.as_ref()?.course().rules().clone();
            (
                state.racer.clone().filter(Watched::find)?,
                rules,
                state.options.condition.clone(),
                state.options.record_ghost,
            )
        };
        let needed = |method: &str, rule: &str| {
            let answer = racer.ask(method, &[]);
            if answer.is_none() && racer.node.is_valid() {
                self.warn(&format!("{rule} needs the racer to have a method {method}()"));
            }
            answer.filter(|answer| !answer.is_nil())
        };
        let mut sighting = Sighting::default();
        if rules.mount != MountRule::Any {
            sighting.mount = needed("get_mount", "its mount rule")
                .map(|it| it.stringify().to_string())
                .unwrap_or_default();
        }
        if rules.airborne {
            sighting.grounded =
                needed("is_on_floor", "its airborne rule").is_some_and(|it| it.booleanize());
        }
        if rules.max_height.is_some() {
            let height = needed("get_height_above_ground", "its max_height rule");
            sighting.height = height.as_ref().and_then(number).unwrap_or(0.0) * racer.node.unit();
        }
        if let Some(channels) = records.then(|| racer.ask("get_ghost_channels", &[])).flatten() {
            let channels = channels.try_to_relaxed::<VarArray>().unwrap_or_default();
            sighting.channels =
                channels.iter_shared().map(|it| number(&it).unwrap_or(0.0)).collect();
        }
        if let Some(condition) = condition.filter(Callable::is_valid) {
            sighting.ineligible = !condition.callv(&VarArray::new()).booleanize();
        }
        let pose =
            self.state.borrow().to_course * racer.is_present.get().then(|| racer.node.pose())?;
        Some(Sighting { position: pose.translation, rotation: rotation_of(&pose), ..sighting })
    }
}
