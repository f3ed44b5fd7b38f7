//! How far a racer can move and have nothing to do with a gate. These are lower bounds.

use glam::DVec3;

use super::{Gate, Shape, Volume};

impl Gate {
    /// How far the point is from anywhere that the gate, at rest, can be passed or missed.
    pub(crate) fn room(&self, point: DVec3) -> f64 {
        if self.is_scripted() {
            return f64::INFINITY;
        }
        // A volume is never missed narrowly, so its plane does not matter.
        if let Some(volume) = self.volume() {
            return volume.room(self.in_volume(point));
        }
        let room = self.room_to_plane(point, self.miss_margin());
        match self.plan.shape {
            Shape::Sphere { radius } => room.min(point.distance(self.plan.centre) - radius),
            _ if self.has_unsure_facing => room.min(self.room_beyond(self.plan.centre, 0.0, point)),
            _ => room,
        }
    }

    /// How far the point is from the part of the gate's plane that is within `reach` of the opening.
    pub(crate) fn room_to_plane(&self, point: DVec3, reach: f64) -> f64 {
        let aside = self.outside_by(point - self.plan.centre) - reach;
        self.distance_past(point).abs().max(aside)
    }

    /// How far the point is from anywhere that the gate can ever be passed or missed, if it has a
    /// stated motion.
    pub(crate) fn room_beyond_motion(&self, point: DVec3) -> Option<f64> {
        let motion = self.plan.motion.as_ref()?;
        let range = motion.range()?;
        let tilts = motion
            .hinge()
            .is_some_and(|hinge| !hinge.keeps_facing && hinge.axis.with_y(0.0) != DVec3::ZERO);
        // A line has no top or bottom, so one that tilts may be met anywhere.
        let is_tilting_line = tilts && self.plan.shape.height().is_none();
        if is_tilting_line || self.volume().is_some_and(Volume::is_endless) {
            return Some(0.0);
        }
        Some(self.room_beyond(self.plan.centre + range.offset, range.radius, point))
    }

    /// The room left by the gate in any rotation, with its centre anywhere within `radius` of `middle`.
    fn room_beyond(&self, middle: DVec3, radius: f64, point: DVec3) -> f64 {
        let half_width = self.plan.shape.width() / 2.0 + self.miss_margin();
        let offset = point - middle;
        match self.plan.shape.height() {
            Some(height) => {
                let half_height = height / 2.0 + self.miss_margin();
                offset.length() - radius - glam::DVec2::new(half_width, half_height).length()
            }
            None => offset.with_y(0.0).length() - radius - half_width,
        }
    }
}
