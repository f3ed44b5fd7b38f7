//! The part of the world that the map shows.

use gatelap::{Course, Gate};
use gatelap_lab::sweep;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::drawing::{POSES, WIDTH, tidy};
use super::lap_line::LapLine;

/// The least and the greatest height of the map, and the room round the course, in its own units.
const SHORTEST: f64 = 260.0;
const TALLEST: f64 = 760.0;
const MARGINS: f64 = 130.0;

pub struct View {
    /// The x and z in the middle of the map.
    middle: DVec2,
    pub size: DVec2,
    pub per_metre: f64,
}

impl View {
    /// Holds the line of a lap, the start, and every gate from side to side wherever it moves.
    pub fn around(course: &Course, lap: &LapLine) -> Self {
        let mut places = lap.points.clone();
        places.extend(course.start().map(|start| start.position));
        let sides = |gate: &Gate| {
            let to_side = gate.right() * 0.5 * gate.shape().width();
            [gate.centre() - to_side, gate.centre() + to_side]
        };
        for gate in course.gates().iter().flat_map(Gate::ways) {
            places.extend(sides(gate));
            places.extend(gate.volume_lines().into_iter().flatten());
            for pose in sweep::poses_counted(gate, POSES) {
                places.extend(sides(&pose.gate));
            }
        }
        Self::holding(&places)
    }

    /// Holds those places.
    pub fn holding(places: &[DVec3]) -> Self {
        let low = places.iter().copied().fold(DVec3::MAX, DVec3::min).xz();
        let high = places.iter().copied().fold(DVec3::MIN, DVec3::max).xz();
        let extent = (high - low).max(DVec2::ONE);
        let per_metre = ((DVec2::new(WIDTH, TALLEST) - MARGINS) / extent).min_element();
        let height = (extent.y * per_metre + MARGINS).max(SHORTEST).round();
        Self { middle: low.midpoint(high), size: DVec2::new(WIDTH, height), per_metre }
    }

    /// Where a point of the world is drawn.
    pub fn at(&self, point: DVec3) -> DVec2 {
        ((point.xz() - self.middle) * self.per_metre + self.size / 2.0).map(tidy)
    }

    /// The x and z in the middle of a pixel.
    pub fn place_of(&self, column: usize, row: usize) -> DVec2 {
        let pixel = DVec2::new(column as f64, row as f64) + 0.5;
        (pixel - self.size / 2.0) / self.per_metre + self.middle
    }
}
