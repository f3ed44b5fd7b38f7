//! Tells one version of a course from another.

use std::fmt;

use glam::DVec3;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{GatePlan, Motion, MountRule, Respawn, Rules, Shape, Solid, StartLine, Volume};

/// A hash of what decides how fast a course can be run: its geometry, in millimetres, and its rules.
///
/// Labels, medal times, the time limit, its extensions, the road and the run-up to a flying start
/// are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fingerprint([u8; 8]);

impl Fingerprint {
    // Records are stored under this value: a new setting must add nothing at its default.
    pub(crate) fn of(gates: &[GatePlan], rules: &Rules, start: Option<StartLine>) -> Self {
        let mut hash = Fields(Sha256::new());
        for gate in gates {
            hash.gate(gate);
            for alternative in &gate.alternatives {
                hash.add("or", &[]);
                hash.gate(alternative);
            }
        }
        hash.add("max_step", &[rules.max_step]);
        if rules.is_circuit() {
            hash.add("laps", &[f64::from(rules.laps)]);
        }
        if let Some(countdown) = rules.countdown {
            hash.add("countdown", &[countdown.seconds(), rules.false_start_distance]);
            if let Some(start) = start {
                hash.add("start", &start.position.to_array());
            }
        }
        if rules.mount != MountRule::Any {
            hash.add("mount", &[]);
            hash.add(rules.mount.name(), &[]);
        }
        if rules.any_order {
            hash.add("any_order", &[]);
        }
        if let Some(penalty) = rules.miss_penalty {
            hash.add("miss_penalty", &[penalty.seconds()]);
        }
        if rules.airborne {
            hash.add("airborne", &[]);
        }
        if let Some(height) = rules.max_height {
            hash.add("max_height", &[height]);
        }
        if rules.allow_time_scale {
            hash.add("allow_time_scale", &[]);
        }
        if rules.respawn != Respawn::Practice {
            hash.add("respawn", &[rules.respawn_penalty.unwrap_or_default().seconds()]);
            hash.add(rules.respawn.name(), &[]);
        }
        let digest = hash.0.finalize();
        Self(std::array::from_fn(|index| digest[index]))
    }

    /// Reads the sixteen hexadecimal digits that a fingerprint is shown as.
    pub fn parse(text: &str) -> Option<Self> {
        let value = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16)?;
        Some(Self(value.to_be_bytes()))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", u64::from_be_bytes(self.0))
    }
}

struct Fields(Sha256);

impl Fields {
    fn add(&mut self, name: &str, values: &[f64]) {
        self.0.update((name.len() as u64).to_le_bytes());
        self.0.update(name);
        for value in values {
            self.0.update(((value * 1000.0).round() as i64).to_le_bytes());
        }
    }

    fn gate(&mut self, gate: &GatePlan) {
        self.add(gate.shape.name(), &[gate.shape.width(), gate.shape.height().unwrap_or(0.0)]);
        self.add("at", &gate.centre.to_array());
        match gate.shape {
            Shape::Sphere { .. } => {}
            Shape::Line { .. } => self.direction("facing", gate.facing.map(|way| way.with_y(0.0))),
            Shape::Ring { .. } => self.direction("facing", gate.facing),
            Shape::Rectangle { .. } => {
                self.direction("facing", gate.facing);
                self.direction("up", gate.up);
            }
        }
        if gate.is_scripted {
            self.add("scripted", &[]);
        }
        for solid in gate.volume.iter().flat_map(Volume::solids) {
            self.solid(solid);
        }
        if let Some(motion) = &gate.motion {
            self.motion(motion);
        }
    }

    fn solid(&mut self, solid: &Solid) {
        let lengths = solid.form.lengths();
        self.add("solid", &[lengths.len() as f64]);
        self.add(solid.form.name(), &lengths);
        self.add("offset", &solid.offset.to_array());
        self.add("axes", &solid.axes.to_cols_array());
    }

    fn motion(&mut self, motion: &Motion) {
        self.add(motion.name(), &[]);
        if let Some(beat) = motion.beat() {
            self.add("beat", &[beat.period, beat.phase]);
        }
        if let Some(hinge) = motion.hinge() {
            self.add("pivot", &hinge.pivot.to_array());
            self.direction("axis", Some(hinge.axis));
            self.add("keeps_facing", &[f64::from(hinge.keeps_facing)]);
        }
        match *motion {
            Motion::Slide { reach, .. } => self.add("reach", &reach.to_array()),
            Motion::Swing { degrees, .. } => self.add("degrees", &[degrees]),
            Motion::Orbit { .. } | Motion::Free => {}
        }
    }

    fn direction(&mut self, name: &str, direction: Option<DVec3>) {
        if let Some(direction) = direction {
            self.add(name, &direction.normalize_or_zero().to_array());
        }
    }
}
