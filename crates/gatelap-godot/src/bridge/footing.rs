//! Remembers where a racer with weight has stood, so that a respawn does not drop it into a gap.

use gatelap::ghost::Pose;
use gatelap::{GameTime, Respawn};
use glam::DVec3;

use super::Bridge;
use crate::body::{Body, GroundProbe};
use crate::rig::Rig;
use crate::space::Dimension;

/// Footholds are at least this many metres apart.
const SPACING: f64 = 0.2;
/// With more footholds than this, the older half is forgotten.
const MOST_FOOTHOLDS: usize = 8192;
/// A lap that follows straight on from another keeps this many, for a gap under the line.
const KEPT_FOR_NEXT_LAP: usize = 64;
/// A rigid body needs a ray to tell whether it stands, so it is asked only this often.
const SECONDS_BETWEEN_RAYS: f64 = 0.1;
/// A racer that reaches a gate after more than this many seconds in the air is flying.
const LONGEST_JUMP: f64 = 5.0;
/// A character has weight if, within these seconds of leaving a floor, it is pulled down by these
/// metres a second squared. One that is seen from above takes a wall for a floor, and is not.
const SECONDS_TO_SHOW_WEIGHT: f64 = 0.5;
const LEAST_GRAVITY: f64 = 1.0;
/// Ground this many metres below a gate is still under it.
const DEEPEST_GROUND: f64 = 200.0;
/// A racer is kept this many metres from an edge, or half its size if that is more. It is taken
/// back by at most this many such margins for that.
const LEAST_MARGIN: f64 = 0.5;
const MARGINS_BACK: f64 = 4.0;
/// The cosine of 60 degrees.
const TIPPED_OVER: f64 = 0.5;

#[derive(Default)]
pub(super) struct Footing {
    /// In the course's space, with the oldest first.
    footholds: Vec<Pose>,
    /// How many of them came before the last gate.
    before_gate: usize,
    seconds_in_air: f64,
    seconds_in_air_at_gate: f64,
    seconds_since_look: f64,
    /// A character's speed downwards in its last step, if that was in the air.
    falling_speed: Option<f64>,
    has_weight: bool,
    /// The racer's greatest extent in metres.
    size: f64,
}

impl Footing {
    fn add(&mut self, foothold: Pose) {
        let last = self.footholds.last();
        if last.is_some_and(|last| last.position.distance(foothold.position) < SPACING) {
            return;
        }
        if self.footholds.len() >= MOST_FOOTHOLDS {
            self.keep_latest(MOST_FOOTHOLDS / 2);
        }
        self.footholds.push(foothold);
    }

    fn keep_latest(&mut self, count: usize) {
        let forgotten = self.footholds.len().saturating_sub(count);
        self.footholds.drain(..forgotten);
        self.before_gate = self.before_gate.saturating_sub(forgotten);
    }

    fn look_for_weight(&mut self, body: &Body, down: DVec3, seconds: f64) {
        let has_just_left_a_floor =
            !self.footholds.is_empty() && self.seconds_in_air <= SECONDS_TO_SHOW_WEIGHT;
        if self.has_weight || !has_just_left_a_floor {
            return;
        }
        let speed = body.velocity().dot(down);
        if let Some(before) = self.falling_speed.replace(speed) {
            self.has_weight = speed - before > LEAST_GRAVITY * seconds;
        }
    }

    fn margin(&self) -> f64 {
        LEAST_MARGIN.max(self.size / 2.0)
    }

    /// How far below its origin the ground of a standing racer may be.
    fn reach(&self) -> f64 {
        self.size + LEAST_MARGIN
    }
}

impl Bridge {
    /// Call it at each arming. A restart has forgotten the footholds by then.
    pub(super) fn begin_noting_footing(&self, rig: &Rig) {
        let is_body = !matches!(Body::of(rig.driver()), Body::Other);
        self.notes_footing.set(is_body);
        if !is_body {
            return;
        }
        let mut footing = self.footing.borrow_mut();
        footing.keep_latest(KEPT_FOR_NEXT_LAP);
        if footing.size == 0.0 {
            footing.size = rig.bounds().size().max_element();
        }
    }

    pub(super) fn forget_footing(&self) {
        self.footing.take();
    }

    #[inline(never)]
    pub(super) fn note_footing(&self, duration: GameTime) {
        let Some(racer) = self.racer_in_tree() else { return };
        let rig = racer.rig();
        let body = Body::of(rig.driver());
        let is_on_floor = body.is_on_floor();
        let mut footing = self.footing.borrow_mut();
        footing.seconds_since_look += duration.seconds();
        if is_on_floor.is_none() && footing.seconds_since_look < SECONDS_BETWEEN_RAYS {
            return;
        }
        let seconds = std::mem::take(&mut footing.seconds_since_look);
        if is_on_floor.is_none() && !GroundProbe::can_look(rig.dimension()) {
            return;
        }
        let Some(down) = body.down() else { return };
        footing.has_weight |= body.is_simulated();
        let is_standing = is_on_floor.unwrap_or_else(|| {
            probe_of(&rig, down).finds_ground(rig.pose().translation, footing.reach())
        });
        if is_standing {
            footing.seconds_in_air = 0.0;
            footing.falling_speed = None;
            footing.add(self.pose_on_course(&rig));
        } else {
            footing.seconds_in_air += seconds;
            footing.look_for_weight(&body, down, seconds);
        }
    }

    pub(super) fn note_footing_at_gate(&self) {
        let mut footing = self.footing.borrow_mut();
        footing.before_gate = footing.footholds.len();
        footing.seconds_in_air_at_gate = footing.seconds_in_air;
    }

    /// Where a respawn goes in place of `at_gate`, if the racer would find no ground there.
    pub(super) fn foothold_for_respawn(&self, rig: &Rig, at_gate: Pose) -> Option<Pose> {
        let state = self.state.borrow();
        let rules = state.keeper.course()?.rules();
        let mut footing = self.footing.borrow_mut();
        let before_gate = footing.before_gate;
        footing.footholds.truncate(before_gate);
        let is_flying = rules.airborne || footing.seconds_in_air_at_gate > LONGEST_JUMP;
        if rules.respawn == Respawn::Moving || is_flying || !footing.has_weight {
            return None;
        }
        if !GroundProbe::can_look(rig.dimension()) {
            return None;
        }

        let body = Body::of(rig.driver());
        let probe = probe_of(rig, body.down()?);
        let frame = self.current_frame();
        let sides_with_ground = |pose: &Pose| {
            let place = frame.transform_point3(pose.position);
            probe.sides_with_ground(place, footing.margin(), footing.reach())
        };
        let stood_on_an_edge =
            footing.seconds_in_air_at_gate == 0.0 && sides_with_ground(&at_gate) > 1;
        if stood_on_an_edge
            || probe.finds_ground(frame.transform_point3(at_gate.position), DEEPEST_GROUND)
        {
            return None;
        }

        let mut usable = footing.footholds.iter().rev().filter(|foothold| {
            state.keeper.may_respawn_at(foothold.position)
                && probe.finds_ground(frame.transform_point3(foothold.position), footing.reach())
        });
        let latest = *usable.next()?;
        let mut best = latest;
        let mut most_sides = sides_with_ground(&latest);
        for foothold in usable {
            if foothold.position.distance(latest.position) > MARGINS_BACK * footing.margin() {
                break;
            }
            let sides = sides_with_ground(foothold);
            if sides > most_sides {
                most_sides = sides;
                best = *foothold;
            }
        }

        // A vehicle pitches in the air, so it is turned as it stood. Anything else may have been
        // flipped since, and only its flips at the gate are known.
        let is_vehicle =
            body.is_simulated() && (rig.dimension() == Dimension::Solid || rig.is_plain());
        let up = frame.inverse().transform_vector3(-probe.down).normalize_or_zero();
        let top = state.keeper.home().map_or(up, |home| home.rotation.inverse() * up);
        if !is_vehicle || (best.rotation * top).dot(up) < TIPPED_OVER {
            best.rotation = at_gate.rotation;
        }
        Some(best)
    }
}

fn probe_of(rig: &Rig, down: DVec3) -> GroundProbe {
    GroundProbe::new(rig.driver(), &rig.bodies(), down)
}
