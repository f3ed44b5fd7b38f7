//! Throws the dice for what lies between the gates. Nothing is put in the plain autopilot's way.

use gatelap::course_file::PropKeys;
use gatelap_sim::v2::MoverKind;
use glam::{DVec3, Vec3Swizzles};
use rand::Rng;
use rand_pcg::Pcg32;

use crate::ground;

const STAR_CHANCE: f64 = 0.4;
const STAR_SIZE: [f64; 3] = [3.6; 3];

/// A kind of prop that stands beside the middle of a leg.
struct Kind {
    name: &'static str,
    size: [f64; 3],
    /// Metres from the leg to its middle.
    aside: f64,
}

/// One is picked for each leg. A kind that is listed twice comes twice as often.
const ON_FOOT: [Option<Kind>; 6] = [
    Some(HURDLE),
    Some(HURDLE),
    Some(Kind { name: "spring", size: [3.0, 0.5, 3.0], aside: 2.2 }),
    Some(Kind { name: "flask", size: [2.6, 3.0, 2.6], aside: 2.8 }),
    None,
    None,
];
const HURDLE: Kind = Kind { name: "hurdle", size: [4.0, 0.8, 0.3], aside: 2.6 };
const AFLOAT: [Option<Kind>; 5] = [
    Some(CURRENT),
    Some(CURRENT),
    Some(Kind { name: "waves", size: [16.0, 1.0, 24.0], aside: 0.0 }),
    None,
    None,
];
const CURRENT: Kind = Kind { name: "current", size: [6.0, 1.0, 17.0], aside: 4.2 };

/// `points` are the start and the gates.
pub fn scatter(kind: MoverKind, points: &[DVec3], dice: &mut Pcg32) -> Vec<PropKeys> {
    let legs = points.windows(2).skip(1);
    match kind {
        MoverKind::Flyer => legs.filter_map(|leg| star(leg[0], dice)).collect(),
        MoverKind::Rower => legs.filter_map(|leg| beside(kind, leg, &AFLOAT, dice)).collect(),
        _ => legs.filter_map(|leg| beside(kind, leg, &ON_FOOT, dice)).collect(),
    }
}

fn star(ring: DVec3, dice: &mut Pcg32) -> Option<PropKeys> {
    let star = || PropKeys::new("star", ring.into(), STAR_SIZE, DVec3::NEG_Z.into());
    dice.random_bool(STAR_CHANCE).then(star)
}

fn beside(
    mover: MoverKind,
    leg: &[DVec3],
    kinds: &[Option<Kind>],
    dice: &mut Pcg32,
) -> Option<PropKeys> {
    // The dice count in `u32`, since `usize` would give other numbers in a browser.
    let kind = kinds[dice.random_range(0..kinds.len() as u32) as usize].as_ref()?;
    let ahead = (leg[1] - leg[0]).with_y(0.0).normalize();
    let right = ahead.cross(DVec3::Y);
    let side = if dice.random() { right } else { -right };
    let middle = leg[0].midpoint(leg[1]) + side * kind.aside;
    let position = middle.with_y(ground::surface(middle.xz()));
    let reach = right * kind.size[0] / 2.0;
    let prop = || PropKeys::new(kind.name, position.into(), kind.size, ahead.into());
    ground::is_clear(mover, position - reach, position + reach).then(prop)
}
