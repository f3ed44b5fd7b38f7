//! Corrects a rig from what is seen to move and to turn.

use glam::{DAffine3, DQuat, DVec3};

use super::nodes::is_top_level;
use super::structure::upright_turn;
use super::{ROOT, Rig, Roles, pose_of};
use crate::body::Stance;
use crate::space::rotation_of;

/// A shorter move than this many metres may be rounding.
const STILL: f64 = 1e-4;
/// A root that has moved this many times is the body. Fewer moves may be a game putting it somewhere.
const ROOT_MOVES: u32 = 3;
/// Moves of the root are forgotten after this many looks without one.
const LOOKS_TO_FORGET: u32 = 30;
/// A part that is this share of the racer's length from its place has left it, and is not just bobbing.
const LEFT_ITS_PLACE: f64 = 0.25;
/// A part that goes this many metres between two looks may have jumped.
const SHORTEST_JUMP: f64 = 1.0;
/// A node that has turned by fewer radians than this has not turned.
const UNTURNED: f64 = 2e-3;
/// A part that has turned by this many radians under an unturned model gives the heading.
const TURNED: f64 = 0.1;
/// A ball that has rolled by this many radians under an upright part does not give the heading.
const ROLLED: f64 = 0.5;

#[derive(Default)]
pub(super) struct Watch {
    /// The course's space when the poses below were read.
    frame: DAffine3,
    /// Each part's pose at the latest look.
    last: Vec<DAffine3>,
    /// Where each part stood when the root last moved, or the racer was last put somewhere.
    rest: Vec<DVec3>,
    /// How each part was turned when the racer was last put somewhere.
    rest_turns: Vec<DQuat>,
    length: Option<f64>,
    root_moves: u32,
    looks_since_root_moved: u32,
    /// Where the root was at the latest look. Unlike `last`, it outlives a placing.
    root_place: Option<DVec3>,
    /// How many metres the root went when it was last moved.
    root_jump: Option<f64>,
    /// The look has been seen to catch up with the root, as a smoothed model does.
    look_follows_root: bool,
    has_body_left_root: bool,
    has_model_moved: bool,
    /// The roles from before a part that turns became the model.
    before_turning: Option<Roles>,
    has_model_turned: bool,
    is_heading_sure: bool,
}

impl Rig {
    /// Whether looking could still change which node is timed. A race that is running needs only
    /// `is_racing` looks, since by then a root that has moved stays the body.
    pub fn may_change_body(&self, is_racing: bool) -> bool {
        let is_root_sure = is_racing && self.watch.borrow().root_moves >= ROOT_MOVES;
        self.follows_a_part() && !(is_root_sure && self.roles.get().body == ROOT)
    }

    pub fn may_change_model(&self) -> bool {
        let look_count = self.parts.iter().filter(|part| part.carries_look).count();
        look_count > 1 && !self.watch.borrow().is_heading_sure
    }

    fn follows_a_part(&self) -> bool {
        self.chosen == ROOT && !self.parts[ROOT].is_body && self.parts.len() > 1
    }

    /// A racer whose game animates its ghost gives that the turns of its model itself.
    pub fn keep_heading(&self) {
        self.watch.borrow_mut().is_heading_sure = true;
    }

    /// Says that the racer has been put somewhere, which shows nothing about how it moves.
    pub fn note_placing(&self) {
        self.watch.borrow_mut().last.clear();
    }

    /// Looks at the parts. If another of them is to be timed from now on, it returns where that one
    /// was at the look before.
    ///
    /// `frame` is the course's space, and `room` says how far a part may go from a place unfollowed.
    pub fn look(
        &self,
        frame: DAffine3,
        is_racing: bool,
        room: impl Fn(DVec3) -> f64,
    ) -> Option<DVec3> {
        let now: Vec<_> = self.parts.iter().map(|part| pose_of(&part.node)).collect();
        let may_change_body = self.may_change_body(is_racing);
        let watch = &mut *self.watch.borrow_mut();
        watch.note_root(frame.inverse().transform_point3(now[ROOT].translation));
        if watch.last.is_empty() {
            watch.begin(frame, now);
            return None;
        }
        watch.move_to(frame);
        let old_body = self.roles.get().body;
        if may_change_body {
            self.choose_body(watch, &now, room);
        }
        self.check_loose_model(watch, &now);
        if !watch.is_heading_sure {
            self.choose_model(watch, &now);
        }
        let body = self.roles.get().body;
        let was_at = watch.last[body].translation;
        watch.last = now;
        if body == old_body { None } else { Some(was_at) }
    }

    fn set_body(&self, watch: &mut Watch, roles: Roles) {
        if self.roles.get().body != roles.body {
            self.roles.set(roles);
            watch.before_turning = None;
            watch.has_model_turned = false;
        }
    }

    fn length(&self, watch: &mut Watch) -> f64 {
        *watch.length.get_or_insert_with(|| self.bounds().size().max_element())
    }

    fn choose_body(&self, watch: &mut Watch, now: &[DAffine3], room: impl Fn(DVec3) -> f64) {
        if now[ROOT].translation.distance(watch.last[ROOT].translation) > STILL {
            watch.root_moves = watch.root_moves.saturating_add(1);
            watch.looks_since_root_moved = 0;
            watch.rest = now.iter().map(|pose| pose.translation).collect();
            if !watch.has_body_left_root || watch.root_moves >= ROOT_MOVES {
                watch.has_body_left_root = false;
                self.set_body(watch, Roles::both(ROOT));
            }
            return;
        }
        watch.looks_since_root_moved = watch.looks_since_root_moved.saturating_add(1);
        if watch.looks_since_root_moved > LOOKS_TO_FORGET && watch.root_moves < ROOT_MOVES {
            watch.root_moves = 0;
        }
        let Some(roles) = self.roles_under_still_root(watch, now) else { return };
        let place = watch.rest[roles.body];
        let strayed = now[roles.body].translation.distance(place);
        if strayed <= STILL || strayed <= (self.length(watch) * LEFT_ITS_PLACE).min(room(place)) {
            return;
        }
        if self.roles.get().body == ROOT && self.is_catching_up(watch, now, roles.body) {
            watch.look_follows_root = true;
            return;
        }
        self.set_body(watch, roles);
        watch.has_body_left_root = watch.root_moves < ROOT_MOVES;
        for (index, part) in self.parts.iter().enumerate() {
            if watch.has_strayed(index, now) {
                part.is_loose.set(true);
            }
        }
    }

    /// Whether a part that the root may have left behind has come nearer to it, or has been put back
    /// by its script to where the root has just jumped from.
    fn is_catching_up(&self, watch: &Watch, now: &[DAffine3], index: usize) -> bool {
        let part = &self.parts[index];
        let is_top_level = part.node.node().is_some_and(|node| is_top_level(&node));
        let root = now[ROOT].translation;
        let is_nearer = now[index].translation.distance(root) < watch.rest[index].distance(root);
        let step = now[index].translation.distance(watch.last[index].translation);
        let has_jumped_back = watch
            .root_jump
            .is_some_and(|jump| step > SHORTEST_JUMP && step > jump / 2.0 && step < jump * 1.5);
        let may_be_behind = is_top_level || watch.root_jump.is_some();
        !part.is_body && (has_jumped_back || (is_nearer && may_be_behind))
    }

    /// The leading body, or else the topmost part that has moved and taken the look with it.
    fn roles_under_still_root(&self, watch: &Watch, now: &[DAffine3]) -> Option<Roles> {
        let has_look = self.parts.iter().any(|part| part.carries_look);
        let is_moving =
            |index: usize| self.parts[index].node.node().is_some() && watch.has_strayed(index, now);
        let has_root_travelled = watch.root_moves >= ROOT_MOVES;
        if self.guess.body != ROOT && is_moving(self.guess.body) && !has_root_travelled {
            return Some(self.guess);
        }
        if self.guess.body != ROOT && is_moving(self.guess.body) && is_moving(self.guess.model) {
            return Some(self.guess);
        }
        if has_root_travelled || watch.look_follows_root {
            return None;
        }
        let index = (1..self.parts.len())
            .find(|&index| is_moving(index) && (self.parts[index].carries_look || !has_look))?;
        let model_turn = upright_turn(&self.parts[index].node);
        Some(Roles { body: index, model: index, model_turn })
    }

    /// What was taken for the model is scenery if the body leaves without it.
    fn check_loose_model(&self, watch: &mut Watch, now: &[DAffine3]) {
        let roles = self.roles.get();
        if watch.has_model_moved || roles != self.guess || roles.model == roles.body {
            return;
        }
        watch.has_model_moved = watch.has_strayed(roles.model, now);
        let gone = now[roles.body].translation.distance(watch.rest[roles.body]);
        // A model that is moved in frames may be a few ticks late.
        const LENGTHS_TO_WAIT: f64 = 3.0;
        if !watch.has_model_moved && gone > self.length(watch) * LENGTHS_TO_WAIT {
            self.scenery.set(Some(roles.model));
            self.parts[roles.model].is_loose.set(false);
            self.roles.set(Roles::both(roles.body));
        }
    }

    /// Many characters never turn, but turn their model, and some balls keep theirs upright.
    fn choose_model(&self, watch: &mut Watch, now: &[DAffine3]) {
        let roles = watch.before_turning.unwrap_or(self.roles.get());
        let model_turn = watch.turn_since_rest(roles.model, now);
        let model = &self.parts[roles.model];
        watch.has_model_turned |= model_turn.angle_between(DQuat::IDENTITY) > UNTURNED;
        let may_roll = model.node.node().is_some_and(|node| node.is_class("RigidBody3D"));
        let is_side_view = model.is_body
            && model.node.is_in_tree()
            && Stance::of(&model.node).is_side_view(&model.node, true);
        if is_side_view || (watch.has_model_turned && !may_roll) {
            self.roles.set(roles);
            watch.is_heading_sure = true;
            return;
        }
        let has_rolled = tilt_of(model_turn) > ROLLED;
        if watch.has_model_turned {
            self.roles.set(roles);
            watch.before_turning = None;
            watch.is_heading_sure = has_rolled;
        } else if watch.before_turning.is_some() {
            return;
        }

        for index in roles.model + 1..self.parts.len() {
            let turn = watch.turn_since_rest(index, now);
            let is_upright = tilt_of(turn) < ROLLED / 2.0;
            // A flipped sprite reads as a half turn.
            let is_flipped = now[index].matrix3.determinant()
                * watch.last[roles.model].matrix3.determinant()
                < 0.0;
            let steers = !watch.has_model_turned && turn.angle_between(DQuat::IDENTITY) > TURNED;
            if self.parts[index].carries_look && is_upright && !is_flipped && (has_rolled || steers)
            {
                let at_rest = watch.rest_turns[roles.model] * roles.model_turn;
                let model_turn = watch.rest_turns[index].inverse() * at_rest;
                self.roles.set(Roles { body: roles.body, model: index, model_turn });
                watch.before_turning = Some(roles);
                return;
            }
        }
    }
}

impl Watch {
    fn begin(&mut self, frame: DAffine3, now: Vec<DAffine3>) {
        self.frame = frame;
        self.rest = now.iter().map(|pose| pose.translation).collect();
        self.rest_turns = now.iter().map(rotation_of).collect();
        self.last = now;
        if self.root_moves < ROOT_MOVES {
            self.root_moves = 0;
        }
    }

    /// `place` is in the course's space.
    fn note_root(&mut self, place: DVec3) {
        let Some(before) = self.root_place.replace(place) else { return };
        if before.distance(place) > STILL {
            self.root_jump = Some(before.distance(place));
        }
    }

    /// A racer that moves with its course has not moved.
    fn move_to(&mut self, frame: DAffine3) {
        if frame == self.frame {
            return;
        }
        let shift = frame * self.frame.inverse();
        self.frame = frame;
        for index in 0..self.last.len() {
            self.last[index] = shift * self.last[index];
            self.rest[index] = shift.transform_point3(self.rest[index]);
            self.rest_turns[index] = rotation_of(&shift) * self.rest_turns[index];
        }
    }

    fn has_strayed(&self, part: usize, now: &[DAffine3]) -> bool {
        now[part].translation.distance(self.rest[part]) > STILL
    }

    /// In the world's axes.
    fn turn_since_rest(&self, part: usize, now: &[DAffine3]) -> DQuat {
        rotation_of(&now[part]) * self.rest_turns[part].inverse()
    }
}

fn tilt_of(turn: DQuat) -> f64 {
    (turn * DVec3::Y).angle_between(DVec3::Y)
}
