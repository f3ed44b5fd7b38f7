//! Notices a script that moves a trial's racer along a ghost, so that the replay sets no record.
//!
//! A ghost that is only drawn is asked where it was. A replay asks for a place, and by the next step
//! the racer is exactly there. This guards against a mistake, and not against a cheat.

use std::collections::{BTreeMap, VecDeque};

use glam::DVec3;
use godot::prelude::*;

use crate::bridge::Bridge;

/// A script may ask for a few places in each tick, as it does to look ahead.
const PLACES_KEPT: usize = 4;
/// A racer who follows this many places in a row is being replayed.
const STEPS_TO_BE_SURE: u32 = 6;

#[derive(Default)]
pub(super) struct Playback {
    followers: BTreeMap<InstanceId, Follower>,
}

/// One trial's racer.
#[derive(Default)]
struct Follower {
    position: DVec3,
    /// The places that the ghost has given since the racer came to that position.
    given: VecDeque<DVec3>,
    steps_followed: u32,
}

impl Playback {
    /// A script has asked for this place.
    pub fn note_place(&mut self, place: DVec3) {
        let mut known = std::mem::take(&mut self.followers);
        for (trial, bridge) in Bridge::all_in_tree() {
            let Some(position) = bridge.racing_position() else { continue };
            let mut follower = known.remove(&trial).unwrap_or_default();
            follower.move_to(position);
            follower.give(place);
            if follower.steps_followed >= STEPS_TO_BE_SURE {
                bridge.note_replay();
            }
            self.followers.insert(trial, follower);
        }
    }

    /// A script has had the ghost move this node.
    pub fn note_node(node: &Gd<Node>) {
        for (_, bridge) in Bridge::all_in_tree() {
            if bridge.is_moved_with(node) {
                bridge.note_replay();
            }
        }
    }
}

impl Follower {
    fn move_to(&mut self, position: DVec3) {
        if is_same_place(position, self.position) {
            return;
        }
        let has_followed = self.given.iter().any(|&place| is_same_place(place, position));
        self.steps_followed = if has_followed { self.steps_followed + 1 } else { 0 };
        self.position = position;
        self.given.clear();
    }

    fn give(&mut self, place: DVec3) {
        if self.given.len() == PLACES_KEPT {
            self.given.pop_front();
        }
        self.given.push_back(place);
    }
}

/// They differ by no more than a trip through a node's single-precision transform can explain.
fn is_same_place(a: DVec3, b: DVec3) -> bool {
    a.distance(b) <= 1e-4 + a.length() * 1e-6
}
