//! Where a built course's start and gates are, and the course file that they make.
//!
//! Runs are stored against that file's gates and rules, so what a layout means must never change.

use gatelap::course_file::{self, CourseFile};
use gatelap_lab::check::{self, Finding};
use gatelap_lab::larger;
use gatelap_sim::v2::{MoverKind, Travel};
use glam::{DVec3, I16Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A course with fewer gates cannot be raced.
pub const MIN_GATES: usize = 2;
/// No more can be added.
pub const MAX_GATES: usize = 60;

/// Places are kept in whole tenths of a metre.
const STEPS_IN_METRE: f64 = 10.0;
/// Metres from the middle of the island along x or z, and above the sea.
const FARTHEST: f64 = 340.0;
const HIGHEST: f64 = 150.0;
/// Metres between a gate and whatever comes before it, seen from above.
const LEAST_SPACING: f64 = 3.0;
/// Metres.
const WIDTHS: std::ops::RangeInclusive<u8> = 3..=24;

/// Why a layout is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    /// It has more than [`MAX_GATES`].
    #[error("a course has at most {MAX_GATES} gates")]
    TooManyGates,
    /// The start or a gate is beyond the island's waters, or too high.
    #[error("a place is too far from the island")]
    TooFar,
    /// A gate is on top of the one before it, or of the start.
    #[error("a gate is within {LEAST_SPACING} m of the place before it")]
    TooClose,
    /// A gate is too narrow or too wide.
    #[error("a gate is from {} to {} m wide", WIDTHS.start(), WIDTHS.end())]
    Width,
    /// The start is where the vehicle cannot be.
    #[error("the vehicle cannot be at the start")]
    BadStart,
}

/// The order of the fields is part of a code's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Gate {
    pub place: [i16; 3],
    pub width: u8,
}

/// A vehicle, a start and gates. The order of the fields is part of a code's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub(crate) vehicle: MoverKind,
    pub(crate) start: [i16; 3],
    pub(crate) gates: Vec<Gate>,
}

impl Layout {
    /// A course that has only its start.
    pub fn new(vehicle: MoverKind, start: DVec3) -> Result<Self, LayoutError> {
        let mut layout = Self { vehicle, start: [0; 3], gates: Vec::new() };
        layout.start = layout.round(start)?;
        layout.check()?;
        Ok(layout)
    }

    /// What it is raced with.
    pub fn vehicle(&self) -> MoverKind {
        self.vehicle
    }

    /// The start, and then the middle of each gate.
    pub fn points(&self) -> Vec<DVec3> {
        let gates = self.gates.iter().map(|gate| gate.place);
        [self.start].into_iter().chain(gates).map(|place| self.locate(place)).collect()
    }

    /// The width of each gate, in metres.
    pub fn widths(&self) -> impl Iterator<Item = u8> {
        self.gates.iter().map(|gate| gate.width)
    }

    /// The id of its course, which the records go by. Only the layout decides it.
    pub fn id(&self) -> String {
        // This is FNV-1a.
        let bytes = postcard::to_allocvec(self).expect("plain data always serialises");
        let hash = bytes.iter().fold(0xCBF2_9CE4_8422_2325_u64, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
        });
        format!("built-{hash:016x}")
    }

    /// Its course file, with no medals.
    pub fn text(&self) -> String {
        let (mount, shape, size_key, size_share) = match self.vehicle {
            MoverKind::Flyer => ("broom", "ring", "radius", 0.5),
            MoverKind::Rower => ("boat", "line", "width", 1.0),
            _ => ("none", "line", "width", 1.0),
        };
        let points = self.points();
        let ahead = points.get(1).map_or(DVec3::NEG_Z, |&first| first - points[0]);
        let (id, mover, terrain) = (self.id(), self.vehicle, island::NAME);
        let (start, facing) = (list(points[0]), list(ahead.with_y(0.0)));
        let mut text = format!(
            r#"format = 1
id = "{id}"

[rules]
mount = "{mount}"
countdown = 1.5
false_start_distance = 0.5

[start]
position = {start}
facing = {facing}

[world]
mover = "{mover}"
mover_version = 2
terrain = "{terrain}"
items = []

[gate_defaults]
shape = "{shape}"
"#
        );
        for (&point, width) in points[1..].iter().zip(self.widths()) {
            let size = f64::from(width) * size_share;
            text += &format!("\n[[gates]]\nposition = {}\n{size_key} = {size}\n", list(point));
        }
        if !self.gates.is_empty() {
            text += "label = \"FINISH\"\n";
        }
        text
    }

    /// The course, if it has enough gates to be one.
    pub fn file(&self) -> Option<CourseFile> {
        if self.gates.len() < MIN_GATES {
            return None;
        }
        course_file::read(self.text().as_bytes()).ok()
    }

    /// What `gatelap check` finds wrong with it.
    pub fn faults(&self) -> Vec<Finding> {
        let Some(file) = self.file() else { return Vec::new() };
        let vehicle = Travel::new(self.vehicle);
        let world = &island::get().world;
        let mut findings = check::survey_for(&file.course, &file.soundness, world, &vehicle);
        findings.retain(Finding::is_fault);
        findings
    }

    /// The width that a new gate has, unless it follows another.
    pub(crate) fn usual_width(&self) -> u8 {
        match self.vehicle {
            MoverKind::Flyer => 10,
            MoverKind::Rower => 12,
            _ => 8,
        }
    }

    /// Only a flyer's places keep their height. The others lie on the ground or the water.
    pub(crate) fn round(&self, point: DVec3) -> Result<[i16; 3], LayoutError> {
        if !point.is_finite() {
            return Err(LayoutError::TooFar);
        }
        let height = if self.vehicle == MoverKind::Flyer { larger(0.0, point.y) } else { 0.0 };
        Ok((point.with_y(height) * STEPS_IN_METRE).round().as_i16vec3().to_array())
    }

    fn locate(&self, place: [i16; 3]) -> DVec3 {
        let point = I16Vec3::from(place).as_dvec3() / STEPS_IN_METRE;
        let world = &island::get().world;
        let floor = match self.vehicle {
            MoverKind::Rower => world.terrain().height(point.xz()),
            _ => world.footing(point.with_y(f64::MAX)).0,
        };
        point.with_y(larger(point.y, floor))
    }

    pub(crate) fn check(&self) -> Result<(), LayoutError> {
        if self.gates.len() > MAX_GATES {
            return Err(LayoutError::TooManyGates);
        }
        if !self.widths().all(|width| WIDTHS.contains(&width)) {
            return Err(LayoutError::Width);
        }
        let highest = if self.vehicle == MoverKind::Flyer { HIGHEST } else { 0.0 };
        for place in self.gates.iter().map(|gate| gate.place).chain([self.start]) {
            let point = I16Vec3::from(place).as_dvec3() / STEPS_IN_METRE;
            if point.xz().abs().max_element() > FARTHEST || !(0.0..=highest).contains(&point.y) {
                return Err(LayoutError::TooFar);
            }
        }
        let points = self.points();
        if points.windows(2).any(|leg| leg[0].xz().distance(leg[1].xz()) < LEAST_SPACING) {
            return Err(LayoutError::TooClose);
        }
        if !self.can_start_at(points[0]) {
            return Err(LayoutError::BadStart);
        }
        Ok(())
    }

    /// A start inside something would push the racer out, into a false start.
    fn can_start_at(&self, start: DVec3) -> bool {
        let world = &island::get().world;
        if self.vehicle != MoverKind::Flyer {
            return self.vehicle.can_be_at(world, start.xz());
        }
        let mut body = start;
        world.push_out(&mut body, 0.7, 1.5).is_none() && start.y >= 0.5
    }
}

fn list(point: DVec3) -> String {
    format!("[{:.2}, {:.2}, {:.2}]", point.x, point.y, point.z)
}
