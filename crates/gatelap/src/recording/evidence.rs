//! Weighs whether something that moves is the player's racer.
//!
//! No one sign settles it. A trailer follows the camera as well as its truck does, an opponent may
//! share the player's script, and a camera may stand still. So each sign adds to a score.

use glam::DVec3;

// What each sign is worth.
const HOLDS_CAMERA: f64 = 3.0;
const READS_INPUT: f64 = 1.5;
const NAMED_PLAYER: f64 = 1.0;
const IS_BODY: f64 = 1.0;
const MOVES_WITH_CAMERA: f64 = 2.0;
const STAYS_IN_VIEW: f64 = 1.5;
const KEEPS_ITS_DISTANCE: f64 = 1.0;
const ANSWERS_INPUT: f64 = 3.0;
const WAITS_FOR_INPUT: f64 = 1.0;
/// Something with no body and no look, such as a camera's arm, keeps this share of its score.
const SHARE_IF_BARE: f64 = 0.3;
/// Something that has gone nowhere keeps this share, and earns the rest over this many of its lengths.
const SHARE_IF_STILL: f64 = 0.3;
const LENGTHS_TO_TRAVEL: f64 = 4.0;
/// A sign of at least this strength, from 0 to 1, shows that the player has to do with it.
const CLEAR_SIGN: f64 = 0.4;
/// A change of input shows in the motion of this many glimpses.
const GLIMPSES_TO_ANSWER: u32 = 3;

/// What is known of something without watching it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Traits {
    /// Its greatest extent, in the units of the glimpses.
    pub length: f64,
    /// The camera is a part of it.
    pub holds_camera: bool,
    /// Its code reads the player's input.
    pub reads_input: bool,
    /// Its name or one of its groups says that it is a player.
    pub is_named_player: bool,
    /// It is a character or a rigid body.
    pub is_body: bool,
    /// It can be seen.
    pub is_visible: bool,
}

/// One look at something. Take them at a steady rate, about 20 times a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Glimpse {
    /// Where it is.
    pub position: DVec3,
    /// Where the camera is.
    pub camera: DVec3,
    /// How far it is from the middle of the picture: 0 there, and 1 or more at the edge.
    pub off_centre: f64,
    /// How many times the player has pressed or let go of something so far.
    pub input_changes: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1.0;
    }

    fn value(self) -> f64 {
        self.sum / self.count.max(1.0)
    }
}

/// The signs that one moving thing has given so far.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// What is known without watching.
    pub traits: Traits,
    first: Option<Glimpse>,
    latest: Glimpse,
    /// Its last two steps, the later first.
    steps: [DVec3; 2],
    furthest: f64,
    furthest_before_input: f64,
    /// How alike its step and the camera's are, from -1 to 1.
    shared_motion: Mean,
    in_view: Mean,
    distance: Mean,
    squared_distance: Mean,
    /// Its changes of acceleration just after a change of input, and at other times.
    jerk_after_input: Mean,
    other_jerk: Mean,
    glimpses_since_input: u32,
}

impl Evidence {
    /// Adds a glimpse. One that is not finite is ignored.
    pub fn note(&mut self, glimpse: Glimpse) {
        if !glimpse.position.is_finite() || !glimpse.camera.is_finite() {
            return;
        }
        let Some(first) = self.first else {
            self.first = Some(glimpse);
            self.latest = glimpse;
            self.glimpses_since_input = GLIMPSES_TO_ANSWER;
            return;
        };
        self.furthest = self.furthest.max(glimpse.position.distance(first.position));
        if glimpse.input_changes == 0 {
            self.furthest_before_input = self.furthest;
        }
        let step = glimpse.position - self.latest.position;
        self.note_camera(&glimpse, step);
        self.note_input(&glimpse, step);
        self.steps = [step, self.steps[0]];
        self.latest = glimpse;
    }

    fn note_camera(&mut self, glimpse: &Glimpse, step: DVec3) {
        let camera_step = glimpse.camera - self.latest.camera;
        // Each glimpse has the same weight, so that one teleport cannot outweigh a whole run.
        let motion = (step.length_squared() + camera_step.length_squared()) / 2.0;
        let least_motion = (self.traits.length * 1e-3).powi(2);
        if motion > least_motion {
            self.shared_motion.add(step.dot(camera_step) / motion);
        }
        self.in_view.add(1.0 - glimpse.off_centre.min(1.0));
        let distance = glimpse.position.distance(glimpse.camera);
        self.distance.add(distance);
        self.squared_distance.add(distance * distance);
    }

    fn note_input(&mut self, glimpse: &Glimpse, step: DVec3) {
        if glimpse.input_changes != self.latest.input_changes {
            self.glimpses_since_input = 0;
        }
        let jerk = (step - 2.0 * self.steps[0] + self.steps[1]).length().min(self.traits.length);
        // The first steps have none before them to be compared with.
        if self.in_view.count > 2.0 {
            if self.glimpses_since_input < GLIMPSES_TO_ANSWER {
                self.jerk_after_input.add(jerk);
            } else {
                self.other_jerk.add(jerk);
            }
        }
        self.glimpses_since_input = self.glimpses_since_input.saturating_add(1);
    }

    /// How likely it is to be the racer. It only means something beside another's score.
    pub fn score(&self) -> f64 {
        let traits = &self.traits;
        let has_waited = self.has_seen_input() && self.furthest_before_input < 2.0 * traits.length;
        let signs = HOLDS_CAMERA * f64::from(traits.holds_camera)
            + READS_INPUT * f64::from(traits.reads_input)
            + NAMED_PLAYER * f64::from(traits.is_named_player)
            + IS_BODY * f64::from(traits.is_body)
            + MOVES_WITH_CAMERA * self.shared_motion.value().max(0.0)
            + STAYS_IN_VIEW * self.in_view.value()
            + KEEPS_ITS_DISTANCE * self.steadiness()
            + ANSWERS_INPUT * self.response()
            + WAITS_FOR_INPUT * f64::from(has_waited);
        let travel = (self.furthest / (LENGTHS_TO_TRAVEL * traits.length)).min(1.0);
        let share = SHARE_IF_STILL + (1.0 - SHARE_IF_STILL) * travel;
        let is_bare = !traits.is_body && !traits.is_visible;
        if is_bare { signs * share * SHARE_IF_BARE } else { signs * share }
    }

    /// Whether anything ties it to the player. An enemy on patrol, while nobody plays, has no tie.
    pub fn is_tied_to_player(&self) -> bool {
        let traits = &self.traits;
        let is_followed = traits.holds_camera || self.shared_motion.value() > CLEAR_SIGN;
        let is_steered =
            traits.reads_input || traits.is_named_player || self.response() > CLEAR_SIGN;
        is_followed || (self.has_seen_input() && is_steered)
    }

    fn has_seen_input(&self) -> bool {
        self.latest.input_changes > 0
    }

    /// From 0 to 1, which is a distance from the camera that never varies by much of its length.
    fn steadiness(&self) -> f64 {
        let variance = self.squared_distance.value() - self.distance.value().powi(2);
        let scale = self.traits.length.max(f64::MIN_POSITIVE);
        scale / (scale + variance.max(0.0).sqrt())
    }

    /// From 0 to 1, which is motion that changes only when the input does.
    fn response(&self) -> f64 {
        let after = self.jerk_after_input.value();
        let otherwise = self.other_jerk.value();
        // Rounding makes even steady motion jerk a little.
        let noise = self.traits.length * 1e-4 + f64::MIN_POSITIVE;
        if self.other_jerk.count == 0.0 {
            return 0.0;
        }
        ((after - otherwise) / (after + otherwise + noise)).max(0.0)
    }
}
