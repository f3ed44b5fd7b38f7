//! How a pilot means to take one gate, and the leg that leads to it.

use gatelap::{Course, Gate};
use glam::{DVec2, DVec3};

/// A mark that is outside its gate's volume is moved this many metres past the nearest surface.
const INTO_A_VOLUME: f64 = 0.5;

/// How to take one gate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// Where to aim, right and up from the centre: 1 is the edge of the opening.
    pub aim: DVec2,
    /// Start to turn toward the next gate this many metres early. On a route, it also cuts the
    /// bends on the way to this gate.
    pub lead: f64,
    /// 0 for the gate itself, or the number of the alternative to take, counted from 1.
    pub via: usize,
    /// Metres right and up by which the first and the second half of a straight leg are pulled
    /// aside, as by the handles of a Bézier curve.
    pub bend: [DVec2; 2],
    /// The [technique buttons](crate::Vehicle::technique_buttons) to use on the way, one bit each.
    pub buttons: u8,
}

impl Mark {
    /// A mark with that aim and that lead.
    pub fn new(aim: DVec2, lead: f64) -> Self {
        Self { aim, lead, ..Self::default() }
    }

    /// Whether it has more than an aim and a lead.
    pub fn has_trick(&self) -> bool {
        *self != Self::new(self.aim, self.lead)
    }
}

/// A mark, as a point in the course's space, with the gate at rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub point: DVec3,
    pub lead: f64,
    pub via: usize,
    pub buttons: u8,
    /// The leg to it, if that is bent.
    pub curve: Option<Curve>,
}

impl Target {
    /// One for each gate. Those past the end of `line` are taken plainly.
    pub fn along(course: &Course, line: &[Mark]) -> Vec<Self> {
        let mut targets = Vec::with_capacity(course.gates().len());
        let mut from = course.start().map(|start| start.position);
        for (index, gate) in course.gates().iter().enumerate() {
            let mark = line.get(index).copied().unwrap_or_default();
            let point = point_in(gate.ways().nth(mark.via).unwrap_or(gate), mark.aim);
            // Each lap of a circuit comes to the first gate from another place than the start does.
            let may_bend = index > 0 || !course.rules().is_circuit();
            let is_bent = may_bend && mark.bend != [DVec2::ZERO; 2];
            let curve =
                from.filter(|_| is_bent).and_then(|from| Curve::new(from, point, mark.bend));
            targets.push(Self {
                point,
                lead: mark.lead,
                via: mark.via,
                buttons: mark.buttons,
                curve,
            });
            from = Some(point);
        }
        targets
    }

    /// Straight for the middle of `opening`, with no technique.
    pub fn careful(self, opening: &Gate) -> Self {
        Self { point: opening.centre(), lead: 0.0, buttons: 0, curve: None, ..self }
    }
}

fn point_in(gate: &Gate, aim: DVec2) -> DVec3 {
    let half_width = gate.shape().width() / 2.0;
    let half_height = gate.shape().height().unwrap_or(0.0) / 2.0;
    let across = gate.right() * aim.x * half_width;
    let above = gate.up() * aim.y * half_height;
    let point = gate.centre() + across + above;
    match gate.nearest_in_volume(point) {
        Some(nearest) => nearest + (nearest - point).normalize_or_zero() * INTO_A_VOLUME,
        None => point,
    }
}

/// A bent leg.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    from: DVec3,
    chord: DVec3,
    /// The chord's unit direction and its length, seen from above.
    ahead: DVec3,
    metres: f64,
    bend: [DVec2; 2],
}

impl Curve {
    /// There is none for a leg that goes straight up or down.
    pub fn new(from: DVec3, to: DVec3, bend: [DVec2; 2]) -> Option<Self> {
        let chord = to - from;
        let level = chord.with_y(0.0);
        Some(Self { from, chord, ahead: level.try_normalize()?, metres: level.length(), bend })
    }

    /// How far along the leg a point is: 0 at its beginning and 1 at its end.
    #[inline]
    pub fn share_of(&self, point: DVec3) -> f64 {
        (point - self.from).dot(self.ahead) / self.metres
    }

    /// How far a point is to the right of the chord, and above it.
    pub fn offset_of(&self, point: DVec3) -> DVec2 {
        let offset = point - self.from - self.chord * self.share_of(point);
        DVec2::new(offset.dot(self.ahead.cross(DVec3::Y)), offset.y)
    }

    /// How much of each of the two bends shows at that share of the leg.
    #[inline]
    pub fn weights(share: f64) -> [f64; 2] {
        let arch = 3.0 * share * (1.0 - share);
        [arch * (1.0 - share), arch * share]
    }

    /// The point that is `look` metres further on than `position`, unless that is past the end.
    #[inline]
    pub fn ahead_of(&self, position: DVec3, look: f64) -> Option<DVec3> {
        let share = self.share_of(position).max(0.0) + look / self.metres;
        if share >= 1.0 {
            return None;
        }
        let [early, late] = Self::weights(share);
        let offset = self.bend[0] * early + self.bend[1] * late;
        let aside = self.ahead.cross(DVec3::Y) * offset.x + DVec3::Y * offset.y;
        Some(self.from + self.chord * share + aside)
    }
}
