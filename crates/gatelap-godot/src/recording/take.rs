//! A take as scripts see it.

use gatelap::recording::{Arrival, Layout, RoadEdges, Sample, Take, Wishes};
use glam::DAffine3;
use godot::prelude::*;

use super::draft::TimeTrialDraft;
use super::embedded_point;
use crate::space::{Dimension, Embedded, rotation_of};

/// The poses of one racer while a course is recorded.
///
/// [TimeTrialCourseRecorder] fills one, so most scripts have no use for this class. Positions and
/// lengths are in the trial's own space and units, with the types of its dimension.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct TimeTrialTake {
    take: Take,
}

#[godot_api]
impl TimeTrialTake {
    /// The run shows whether the course is a circuit or a stage.
    #[constant]
    const LAYOUT_AUTOMATIC: i32 = 0;
    /// The course ends where it began.
    #[constant]
    const LAYOUT_CIRCUIT: i32 = 1;
    /// The course runs from one place to another.
    #[constant]
    const LAYOUT_STAGE: i32 = 2;

    /// Reads what [method to_bytes] gave. It returns null if the bytes are damaged.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        Some(Gd::from_object(Self { take: Take::from_bytes(bytes.as_slice())? }))
    }

    /// The take as bytes, for the same version of the addon to read.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.take.to_bytes().into()
    }

    /// Adds the racer's transform at a later time than the last. `is_remade` says that the racer
    /// or its level has been made again since then.
    #[func]
    fn add_pose(&mut self, seconds: f64, pose: Variant, is_grounded: bool, is_remade: bool) {
        let embedded: DAffine3 = match pose.get_type() {
            VariantType::TRANSFORM3D => pose.to::<Transform3D>().embed(),
            VariantType::TRANSFORM2D => pose.to::<Transform2D>().embed(),
            _ => return godot_error!("The pose has to be a Transform3D or a Transform2D."),
        };
        self.take.is_flat = pose.get_type() == VariantType::TRANSFORM2D;
        let mut sample = Sample::new(seconds, embedded.translation, rotation_of(&embedded));
        sample.is_grounded = is_grounded;
        if is_remade {
            sample.arrival = Arrival::Remade;
        }
        self.take.push(sample);
    }

    /// Notes how far the road reaches to the left and to the right of the latest pose, for a racer
    /// that is going along `heading`. An edge that was not found is `INF`.
    #[func]
    fn add_road_edges(&mut self, heading: Variant, left: f64, right: f64) {
        let Some(latest) = self.take.samples().last() else { return };
        let units = self.dimension().units_per_metre();
        let edges = RoadEdges {
            position: latest.position,
            heading: embedded_point(&heading).normalize_or_zero(),
            left: left / units,
            right: right / units,
        };
        self.take.edges.push(edges);
    }

    /// Gives the racer's size, and how far its middle is above its origin.
    #[func]
    fn set_racer_size(&mut self, size: Variant, middle: f64) {
        self.take.size = embedded_point(&size).abs();
        self.take.middle = middle / self.dimension().units_per_metre();
    }

    /// Gives the racer's animation, as a [TimeTrialAnimationSampler] took it on the poses' clock.
    #[func]
    fn set_animation(&mut self, bytes: PackedByteArray) {
        self.take.animation = bytes.to_vec();
    }

    /// Whether it holds 216,000 poses, and takes no more.
    #[func]
    fn is_full(&self) -> bool {
        self.take.is_full()
    }

    /// Whether the attempt under way has driven that many laps of a circuit. `layout` is one of the
    /// `LAYOUT_` constants.
    #[func]
    fn has_closed_laps(&self, layout: i32, laps: i32) -> bool {
        self.take.has_closed_laps(wishes_of(layout, laps))
    }

    /// Finds a course in the latest attempt that went anywhere. If there is none, the draft's
    /// `error` says why.
    #[func]
    fn make_draft(&self, layout: i32, laps: i32) -> Gd<TimeTrialDraft> {
        TimeTrialDraft::of(self.take.draft(wishes_of(layout, laps)), self.dimension())
    }

    fn dimension(&self) -> Dimension {
        if self.take.is_flat { Dimension::Flat } else { Dimension::Solid }
    }
}

fn wishes_of(layout: i32, laps: i32) -> Wishes {
    let mut wishes = Wishes::default();
    wishes.layout = match layout {
        TimeTrialTake::LAYOUT_CIRCUIT => Some(Layout::Circuit),
        TimeTrialTake::LAYOUT_STAGE => Some(Layout::Stage),
        _ => None,
    };
    wishes.laps = laps.max(1) as u32;
    wishes
}
