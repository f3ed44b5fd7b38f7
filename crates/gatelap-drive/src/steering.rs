//! Turns a point to aim at, and a speed, into the strengths of actions.

use glam::DVec3;

use crate::sight::Motion;
use crate::{Axis, Controls, Directed, Pad, Steered, Style, Tuning};

/// Strengths come in this many steps, so that a tape does not change at every tick.
const STEPS: f64 = 24.0;
/// Braking is at its hardest this far above the wanted speed, as a share of the usual one.
const BRAKING_BAND: f64 = 0.15;
/// A racer that is aimed far to the side still keeps this share of its usual speed.
const LEAST_PACE: f64 = 0.3;
/// Below this share of its usual speed, a racer's velocity says little of where it is heading.
const SURE_HEADING: f64 = 0.3;
/// The share of the trim that is forgotten in a second.
const TRIM_FADING: f64 = 0.7;
/// In radians.
const STEEPEST_BANK: f64 = 1.3;
/// The seconds in which a bank should be reached.
const BANK_SECONDS: f64 = 0.15;

/// Where the racer should go.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub target: DVec3,
    /// It may be infinite.
    pub speed: f64,
    /// A steered racer backs away, with its nose swinging toward the target.
    pub is_reversing: bool,
}

/// The angle from one direction to another about an axis. It is positive to the left.
pub fn bearing(from: DVec3, to: DVec3, axis: DVec3) -> f64 {
    let along = from.dot(to) - from.dot(axis) * to.dot(axis);
    from.cross(to).dot(axis).atan2(along)
}

/// Holds what an action that is only on or off still owes, so that it gives a part by pulsing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    owed: Vec<f64>,
    /// What is added to the steering, for a racer that turns more or less than was measured.
    trim: f64,
    pub is_braking: bool,
}

impl Steering {
    pub fn steer(
        &mut self,
        controls: &Controls,
        tuning: &Tuning,
        motion: &Motion,
        aim: Aim,
    ) -> Pad {
        let mut pad = Pad::new();
        match &controls.style {
            Style::Steered(steered) => {
                let error = self.turn(steered, controls, tuning, motion, aim, &mut pad);
                self.use_pedals(
                    steered,
                    controls.speed,
                    tuning.caution * error,
                    motion,
                    aim,
                    &mut pad,
                );
            }
            Style::Directed(directed) => {
                let wish = wish_of(controls, tuning, motion, aim);
                self.push(directed, motion, wish, &mut pad);
            }
        }
        pad
    }

    /// Returns how many radians the target is to the side.
    fn turn(
        &mut self,
        steered: &Steered,
        controls: &Controls,
        tuning: &Tuning,
        motion: &Motion,
        aim: Aim,
        pad: &mut Pad,
    ) -> f64 {
        let nose = motion.rotation * steered.nose;
        let offset = aim.target - motion.position;
        let up = if steered.roll.is_some() { motion.rotation * DVec3::Y } else { DVec3::Y };
        let right = nose.cross(up).normalize_or(DVec3::X);
        let sureness =
            (motion.velocity.dot(nose) / (SURE_HEADING * controls.speed)).clamp(0.0, 1.0);
        let heading = nose.lerp(motion.velocity.normalize_or(nose), tuning.slip * sureness);
        let command = |axis: &Axis, wanted: f64, about: DVec3| {
            (wanted + tuning.damping * (wanted - motion.spin.dot(about))) / axis.rate
        };

        let error = bearing(heading, offset, up);
        if let Some(yaw) = &steered.yaw {
            let wanted = 2.0 * tuning.gain * error / tuning.look_ahead;
            let value = command(yaw, wanted, up) + self.trim;
            let shortfall =
                if value.abs() < 1.0 { (wanted - motion.spin.dot(up)) / yaw.rate } else { 0.0 };
            self.trim += (tuning.persistence * shortfall * sureness - TRIM_FADING * self.trim)
                * controls.tick;
            let value = if aim.is_reversing { -error.signum() } else { value };
            self.tilt(yaw, value, pad);
        }
        if let Some(pitch) = &steered.pitch {
            let rise =
                |direction: DVec3| direction.normalize_or_zero().dot(up).clamp(-1.0, 1.0).asin();
            let wanted =
                2.0 * tuning.pitch_gain * (rise(offset) - rise(heading)) / tuning.look_ahead;
            let holding =
                pitch.held_angle.map_or(0.0, |angle| nose.y.clamp(-1.0, 1.0).asin() / angle);
            self.tilt(pitch, command(pitch, wanted, right) + holding, pad);
        }
        if let Some(roll) = &steered.roll {
            let wanted = tuning.bank * bearing(heading, offset, DVec3::Y);
            let bank = bearing(DVec3::Y, up, -nose);
            let rate = (wanted.clamp(-STEEPEST_BANK, STEEPEST_BANK) - bank) / BANK_SECONDS;
            self.tilt(roll, command(roll, rate, -nose), pad);
        }
        error.abs()
    }

    fn use_pedals(
        &mut self,
        steered: &Steered,
        usual_speed: f64,
        slowing: f64,
        motion: &Motion,
        aim: Aim,
        pad: &mut Pad,
    ) {
        let speed = motion.velocity.dot(motion.rotation * steered.nose);
        let mut wanted = aim.speed;
        // The first third is free, so that a racer that is nearly on line is never held back.
        if slowing > LEAST_PACE {
            wanted = wanted.min(usual_speed * (1.0 + LEAST_PACE - slowing).max(LEAST_PACE));
        }
        let excess = (speed - wanted) / (BRAKING_BAND * usual_speed);
        self.is_braking = excess > 0.0 || aim.is_reversing;
        let (pedal, strength) = match () {
            () if aim.is_reversing => (steered.brake, 1.0),
            () if excess > 0.0 => (steered.brake, excess),
            () if wanted > 0.0 => (steered.throttle, 1.0),
            () => (None, 0.0),
        };
        if let Some(pedal) = pedal {
            self.press(pedal, strength, false, pad);
        }
    }

    fn push(&mut self, directed: &Directed, motion: &Motion, wish: DVec3, pad: &mut Pad) {
        let wish = directed.frame.rotation(motion.camera_yaw).inverse() * wish;
        let Some(first) = directed.pushes.first() else { return };
        // The corner of a square stick is further out than its side, and no game is slower for that.
        let across = first.direction.cross(DVec3::Y);
        let largest = wish.dot(first.direction).abs().max(wish.dot(across).abs()).max(wish.y.abs());
        let scale = if wish.length() >= 1.0 { 1.0 / largest } else { 1.0 };
        for push in &directed.pushes {
            self.press(push.action, wish.dot(push.direction) * scale, directed.is_digital, pad);
        }
    }

    fn tilt(&mut self, axis: &Axis, value: f64, pad: &mut Pad) {
        let action = if value > 0.0 { axis.positive } else { axis.negative };
        self.press(action, value.abs(), axis.is_digital, pad);
    }

    fn press(&mut self, action: u8, strength: f64, is_digital: bool, pad: &mut Pad) {
        let mut strength = (strength.clamp(0.0, 1.0) * STEPS).round() / STEPS;
        if is_digital && strength > 0.0 {
            let index = usize::from(action);
            self.owed.resize(self.owed.len().max(index + 1), 0.0);
            let due = self.owed[index] + strength;
            strength = due.round().clamp(0.0, 1.0);
            self.owed[index] = due - strength;
        }
        if strength > 0.0 {
            pad.push((action, strength as f32));
        }
    }
}

/// Where the stick should point, and how far. At 1 or more it is at its edge.
fn wish_of(controls: &Controls, tuning: &Tuning, motion: &Motion, aim: Aim) -> DVec3 {
    let axes = if controls.can_fly() { DVec3::ONE } else { DVec3::new(1.0, 0.0, 1.0) };
    let direction = ((aim.target - motion.position) * axes).normalize_or_zero();
    let velocity = motion.velocity * axes / controls.speed;
    let drift = velocity.reject_from_normalized(direction);
    let pace = aim.speed / controls.speed;
    let shortfall = pace - velocity.dot(direction);
    let drive = (pace + tuning.gain * shortfall).clamp(-1.0, 1.0);
    let wish = direction * drive - drift * tuning.damping;
    // Rounding must not leave a full press just short of the edge.
    if drive == 1.0 { wish * 2.0 } else { wish }
}
