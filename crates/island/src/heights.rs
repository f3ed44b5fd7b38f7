//! The shape of the land and the sea bed.

use fastnoise_lite::FastNoiseLite;
use glam::{DVec2, dvec2 as at};

use crate::places::*;

const SEA_BED: f64 = -9.0;
/// Too shallow for the boat, and shallow enough to wade.
const SHALLOWS: f64 = -0.38;

/// From 0 at `from` to 1 at `to`, smoothly. `from` may be the greater.
pub fn ramp(from: f64, to: f64, value: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// The greater of two, with the corner between them rounded over `width`.
fn join(a: f64, b: f64, width: f64) -> f64 {
    let overlap = (width - (a - b).abs()).max(0.0) / width;
    a.max(b) + overlap * overlap * width / 4.0
}

pub struct Relief(FastNoiseLite);

impl Relief {
    pub fn new() -> Self {
        let mut noise = FastNoiseLite::with_seed(1977);
        noise.set_frequency(Some(1.0));
        Self(noise)
    }

    /// From -1 to 1, with bumps about `size` metres across.
    pub fn noise(&self, place: DVec2, size: f64) -> f64 {
        f64::from(self.0.get_noise_2d((place.x / size + size) as f32, (place.y / size) as f32))
    }

    /// Roughly the metres inland from the main island's shore: negative at sea.
    fn inland(&self, place: DVec2) -> f64 {
        let disc = |centre: DVec2, radius: f64| radius - place.distance(centre);
        let channel = |from, to, half_width: f64| half_width - distance_to_stretch(place, from, to);
        let ragged = 17.0 * self.noise(place, 150.0) + 6.0 * self.noise(place, 47.0);
        let calm = ramp(25.0, 70.0, place.distance(BEACH));
        let land = [
            disc(MEADOW, 74.0),
            disc(LIGHTHOUSE, 24.0),
            channel(at(70.0, 96.0), at(172.0, 92.0), 17.0),
        ]
        .into_iter()
        .fold(disc(at(-48.0, 12.0), 188.0) + ragged * calm, |land, more| {
            join(land, more + 0.2 * ragged, 24.0)
        });
        let water = [
            disc(LAGOON, 52.0) + 0.15 * ragged * ramp(8.0, 40.0, place.distance(PIER[0])),
            channel(LAGOON, at(240.0, 0.0), 34.0),
            channel(at(62.0, 200.0), at(26.0, 128.0), 8.0) + 0.3 * ragged,
            channel(at(-232.0, -112.0), at(-158.0, -66.0), 9.0) + 0.3 * ragged,
            channel(at(-138.0, 210.0), at(-120.0, 146.0), 10.0) + 0.3 * ragged,
        ];
        -water.into_iter().fold(-land, |sea, more| join(sea, more, 12.0))
    }

    fn land(&self, place: DVec2, inland: f64) -> f64 {
        let near =
            |centre: DVec2, inner: f64, outer: f64| ramp(outer, inner, place.distance(centre));
        let beach = 1.5 * (inland / 20.0).min(1.0);
        let rolling = 2.3 + 1.5 * self.noise(place, 90.0) + 0.4 * self.noise(place, 31.0);
        let mut height = beach + rolling * ramp(12.0, 55.0, inland);

        let hill = near(SUMMIT, 0.0, 88.0) * 33.0 + near(SUMMIT + at(52.0, 14.0), 0.0, 52.0) * 11.0;
        if hill > 0.0 {
            let crags = 1.0 - self.noise(place, 52.0).abs() + 0.12 * self.noise(place, 13.0);
            height += hill * (0.8 + 0.4 * crags) * ramp(0.0, 30.0, inland);
        }
        height += 7.0
            * near(LIGHTHOUSE, 16.0, 52.0)
            * ramp(1.0, 9.0 + 3.0 * self.noise(place, 11.0), inland);
        let meadow = 3.4 + 1.3 * self.noise(place, 110.0);
        height = mix(
            height,
            meadow * ramp(-14.0, 34.0, inland),
            near(MEADOW, 56.0, 84.0) * ramp(0.0, 14.0, inland),
        );
        height = mix(height, 4.6, near(VILLAGE, 34.0, 58.0));
        height + 3.4 * near(WINDMILL, 6.0, 24.0)
    }

    pub fn height(&self, place: DVec2) -> f64 {
        let inland = self.inland(place);
        if inland >= 0.0 {
            return self.land(place, inland);
        }
        let shelf = |offshore: f64| {
            -0.11 * offshore.min(24.0) + (SEA_BED + 2.64) * ramp(18.0, 90.0, offshore)
        };
        let [near_end, far_end] = SANDBAR;
        let axis = (far_end - near_end).normalize();
        let along = (place - near_end).dot(axis);
        let seaward = (place - near_end).dot(axis.perp());
        let off_bar =
            distance_to_stretch(place, near_end, far_end) - 10.0 - 5.0 * self.noise(place, 64.0);
        let bar =
            if off_bar < 0.0 { 1.2 * ramp(-1.0, 10.0, -off_bar) } else { shelf(1.5 * off_bar) };

        let length = near_end.distance(far_end);
        let flats = ramp(4.0, 22.0, along)
            * ramp(length + 14.0, length - 6.0, along)
            * ramp(2.0, -4.0, seaward);
        let flats =
            flats * ramp(-150.0, -120.0, seaward) * ramp(56.0, 72.0, place.distance(LAGOON));
        let bed = shelf(-inland).max(bar);
        bed.max(mix(bed, SHALLOWS + 0.12 * self.noise(place, 23.0), flats))
    }
}
