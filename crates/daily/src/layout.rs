//! Throws the dice for where the gates stand.

use gatelap::course_file::PropKeys;
use gatelap_sim::v2::MoverKind;
use glam::{DVec2, DVec3, Vec3Swizzles};
use rand::Rng;
use rand_pcg::Pcg32;

use crate::{ground, props};

/// A start is this near to the middle of the map, along x and z.
const START_WITHIN: f64 = 260.0;
/// A layout is given up if this many throws find no place for the next gate.
const THROWS: usize = 12;
/// A gate keeps this share of the shortest leg away from every earlier gate.
const APART: f64 = 0.9;
/// A ring hangs up to this many metres higher than it has to.
const MOST_LIFT: f64 = 14.0;
/// A shortcut's gate is this share of the usual width, and this many widths from the gate that it replaces.
pub const NARROW: f64 = 0.5;
const SHORTCUT_OFFSET: f64 = 0.95;
/// It is made only where the cosine of the turn is less than this.
const SHORTCUT_COSINE: f64 = 0.85;

/// The sizes that suit one vehicle.
pub struct Scale {
    gates: usize,
    /// The shortest and the longest leg.
    legs: [f64; 2],
    /// The tangent of half the sharpest turn.
    sharpest: f64,
    /// The full width of a gate.
    pub width: f64,
}

impl Scale {
    pub fn of(kind: MoverKind) -> Self {
        match kind {
            MoverKind::Flyer => Self { gates: 14, legs: [40.0, 56.0], sharpest: 0.65, width: 10.0 },
            MoverKind::Rower => Self { gates: 11, legs: [17.0, 21.0], sharpest: 0.42, width: 10.0 },
            _ => Self { gates: 13, legs: [18.0, 26.0], sharpest: 0.7, width: 8.0 },
        }
    }
}

pub struct Gate {
    pub centre: DVec3,
    /// A narrow gate on the inside of the turn, which counts in its place.
    pub shortcut: Option<DVec3>,
}

pub struct Layout {
    pub kind: MoverKind,
    pub start: DVec3,
    pub gates: Vec<Gate>,
    pub props: Vec<PropKeys>,
}

/// From -1 to 1, evenly.
pub fn either_way(dice: &mut Pcg32) -> f64 {
    2.0 * dice.random::<f64>() - 1.0
}

/// A direction, turned by twice the angle whose tangent is given.
fn turned(direction: DVec2, tangent: f64) -> DVec2 {
    direction.rotate(DVec2::new(1.0 - tangent * tangent, 2.0 * tangent).normalize())
}

impl Layout {
    /// There is none if the dice lead into a dead end, or leave no room for a shortcut.
    pub fn throw(kind: MoverKind, dice: &mut Pcg32) -> Option<Self> {
        let place = DVec2::new(either_way(dice), either_way(dice)) * START_WITHIN;
        let mut heading = DVec2::new(either_way(dice), either_way(dice)).try_normalize()?;
        let mut points = vec![point_at(kind, place, dice)];
        while points.len() <= Scale::of(kind).gates {
            let next = (0..THROWS).find_map(|_| next_point(kind, &points, heading, dice))?;
            heading = (next - *points.last()?).xz().normalize();
            points.push(next);
        }
        let gates = with_shortcuts(kind, &points);
        if gates.iter().all(|gate| gate.shortcut.is_none()) {
            return None;
        }
        Some(Self { kind, start: points[0], gates, props: props::scatter(kind, &points, dice) })
    }
}

/// On the surface or, for a broom, high enough for a ring.
fn point_at(kind: MoverKind, place: DVec2, dice: &mut Pcg32) -> DVec3 {
    let mut height = ground::surface(place);
    if kind == MoverKind::Flyer {
        let radius = Scale::of(kind).width / 2.0;
        let lift = MOST_LIFT * gatelap_lab::larger(0.0, either_way(dice));
        height = ground::top_around(place, radius as i32) + radius + 0.3 + lift;
    }
    DVec3::new(place.x, height, place.y)
}

fn next_point(
    kind: MoverKind,
    points: &[DVec3],
    heading: DVec2,
    dice: &mut Pcg32,
) -> Option<DVec3> {
    let Scale { legs: [shortest, longest], sharpest, width, .. } = Scale::of(kind);
    let last = *points.last()?;
    let way = turned(heading, sharpest * either_way(dice));
    let length = shortest + (longest - shortest) * dice.random::<f64>();
    let next = point_at(kind, last.xz() + way * length, dice);

    let is_apart = points.iter().all(|point| point.xz().distance(next.xz()) > APART * shortest);
    let is_gentle = (next.y - last.y).abs() < 0.35 * length;
    // A boat that strays to the edge of a gate must still float.
    let aside = DVec3::new(-way.y, 0.0, way.x) * width / 2.0;
    let has_room = kind != MoverKind::Rower || ground::is_clear(kind, next - aside, next + aside);
    (is_apart && is_gentle && has_room && ground::is_clear(kind, last, next)).then_some(next)
}

/// No two gates in a row have a shortcut.
fn with_shortcuts(kind: MoverKind, points: &[DVec3]) -> Vec<Gate> {
    let mut gates: Vec<Gate> = Vec::new();
    for (index, &centre) in points.iter().enumerate().skip(1) {
        let is_free = gates.last().is_some_and(|gate| gate.shortcut.is_none());
        let after = points.get(index + 1).filter(|_| is_free);
        let shortcut = after.and_then(|&after| shortcut(kind, [points[index - 1], centre, after]));
        gates.push(Gate { centre, shortcut });
    }
    gates
}

fn shortcut(kind: MoverKind, [before, corner, after]: [DVec3; 3]) -> Option<DVec3> {
    let way_in = (corner - before).xz().normalize();
    let way_out = (after - corner).xz().normalize();
    if way_in.dot(way_out) > SHORTCUT_COSINE {
        return None;
    }
    let place =
        corner.xz() + (way_out - way_in).normalize() * SHORTCUT_OFFSET * Scale::of(kind).width;
    let height = if kind == MoverKind::Flyer { corner.y } else { ground::surface(place) };
    let inside = DVec3::new(place.x, height, place.y);
    let is_clear = ground::is_clear(kind, before, inside) && ground::is_clear(kind, inside, after);
    is_clear.then_some(inside)
}
