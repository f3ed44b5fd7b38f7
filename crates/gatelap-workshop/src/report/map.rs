//! The course from above, north up, on shaded terrain.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gatelap::ghost::Ghost;
use gatelap::{Gate, Shape};
use gatelap_lab::check::Finding;
use gatelap_lab::{ObstacleKind, World};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};
use maud::{Markup, html};

use super::{WIDTH, points, round_step, tidy};
use crate::calibration::Calibration;
use crate::{Project, heightmap};

const TALLEST: f64 = 760.0;

struct View {
    middle: DVec2,
    size: DVec2,
    per_metre: f64,
}

impl View {
    fn around(places: impl Iterator<Item = DVec2>) -> Self {
        let (low, high) =
            places.fold((DVec2::MAX, DVec2::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let extent = (high - low).max(DVec2::ONE);
        let per_metre = ((DVec2::new(WIDTH, TALLEST) - 130.0) / extent).min_element();
        let size = DVec2::new(WIDTH, (extent.y * per_metre + 130.0).max(260.0).round());
        Self { middle: low.midpoint(high), size, per_metre }
    }

    fn at(&self, point: DVec3) -> DVec2 {
        ((point.xz() - self.middle) * self.per_metre + self.size / 2.0).map(tidy)
    }

    fn ghost_line(&self, ghost: &Ghost) -> String {
        points((0..=1000).map(|step| {
            self.at(ghost.pose_at(ghost.time().seconds() * f64::from(step) / 1000.0).position)
        }))
    }
}

pub fn draw(project: &Project, faults: &[&Finding], calibration: Option<&Calibration>) -> Markup {
    let course = project.course();
    let gates = || course.gates().iter().flat_map(Gate::ways);
    let ends = gates().flat_map(|gate| {
        [-0.5, 0.5].map(|side| gate.centre() + gate.right() * side * gate.shape().width())
    });
    let view = View::around(
        ends.chain(course.start().map(|start| start.position)).map(|point| point.xz()),
    );
    let bar = round_step(90.0 / view.per_metre);
    let lap = course.route().take(course.gates().len() + 2);
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {}", view.size.y)) role="img" aria-label="The course from above" {
            @if let Some(world) = project.world() {
                image width=(WIDTH) height=(view.size.y) href={ "data:image/png;base64," (BASE64_STANDARD.encode(shade(world, &view))) } {}
            }
            polyline.route points=(points(lap.map(|point| view.at(point)))) {}
            @if let Some(calibration) = calibration {
                @if let Some(run) = &calibration.plain_run { polyline.plain points=(view.ghost_line(run)) {} }
                @if let Some(run) = &calibration.author { polyline.author points=(view.ghost_line(run)) {} }
            }
            @for (index, gate) in gates().enumerate() { (mark(&view, gate, index == 0)) }
            (arrow(&view, &course.gates()[0]))
            @for fault in faults { circle.fault cx=(view.at(fault.place).x) cy=(view.at(fault.place).y) r="11" { title { (fault) } } }
            (labels(&view, course.gates()))
            path.route fill="none" d=(format!("M20 {} v6 h{} v-6", view.size.y - 22.0, tidy(bar * view.per_metre))) {}
            text x="26" y=(view.size.y - 22.0) { (bar) " m" }
        }
        p.key {
            "Seen from above, with +X to the right and +Z down. Orange: gates. Green: the first gate, with the way to go. Black: the centre line."
            @if calibration.is_some() { " White dashes: the plain autopilot. Pink: the optimised line." }
            @if !faults.is_empty() { " Red circles: faults." }
        }
    }
}

fn mark(view: &View, gate: &Gate, is_first: bool) -> Markup {
    // On a long circuit a gate drawn to scale would be a speck.
    let (centre, half) =
        (view.at(gate.centre()), (gate.shape().width() / 2.0 * view.per_metre).max(5.0));
    let across = gate.right().xz().normalize_or(DVec2::X) * half;
    html! {
        @if let Shape::Sphere { .. } = gate.shape() {
            circle.gate.first[is_first] cx=(centre.x) cy=(centre.y) r=(tidy(half)) {}
        } @else {
            polyline.gate.first[is_first] points=(points([centre - across, centre + across])) {}
        }
    }
}

fn arrow(view: &View, gate: &Gate) -> Markup {
    let (ahead, centre) = (gate.forward().xz().normalize_or(DVec2::X), view.at(gate.centre()));
    let corners =
        [(10.0, -7.0), (24.0, 0.0), (10.0, 7.0)].map(|corner| centre + ahead.rotate(corner.into()));
    html! { polygon fill="#0b7a3b" stroke="#fff" points=(points(corners)) {} }
}

/// Numbers the gates, leaving out each number that has no clear place.
fn labels(view: &View, gates: &[Gate]) -> Markup {
    const MOST: usize = 400;
    let centres: Vec<DVec2> = gates.iter().map(|gate| view.at(gate.centre())).collect();
    let mut placed: Vec<(DVec2, DVec2, String)> = Vec::new();
    for (index, gate) in gates.iter().enumerate().step_by(gates.len().div_ceil(MOST)) {
        let text = format!("{index} {}", gatelap::text::plain(&gate.plan().label, 24))
            .trim_end()
            .to_owned();
        let half = DVec2::new(4.2 * text.chars().count() as f64 + 3.0, 8.0);
        let across = gate.right().xz().normalize_or(DVec2::X);
        let offset = across
            * ((gate.shape().width() / 2.0 * view.per_metre).max(5.0)
                + 3.0
                + across.abs().dot(half));
        let is_clear = |place: &DVec2| {
            let touches =
                |other: DVec2, reach: DVec2| (other - *place).abs().cmplt(half + reach).all();
            !placed.iter().any(|it| touches(it.0, it.1 + 2.0))
                && !centres.iter().any(|&it| touches(it, DVec2::splat(3.0)))
        };
        let is_repeat =
            gates[..index].iter().take(MOST).any(|earlier| earlier.coincides_with(gate));
        if let Some(place) = [centres[index] - offset, centres[index] + offset]
            .into_iter()
            .find(is_clear)
            .filter(|_| !is_repeat)
        {
            placed.push((place, half, text));
        }
    }
    html! { @for (place, _, text) in placed { text text-anchor="middle" x=(tidy(place.x)) y=(tidy(place.y + 4.5)) { (text) } } }
}

fn shade(world: &World, view: &View) -> Vec<u8> {
    let (columns, rows, (low, high)) =
        (view.size.x as usize, view.size.y as usize, world.terrain().bounds());
    let heights = world.terrain().heights().iter().map(|&height| f64::from(height));
    let base = world.sea_level().unwrap_or_else(|| heights.clone().fold(f64::MAX, f64::min));
    let top = heights.fold(base + 1.0, f64::max);
    let pixel = |index: usize| {
        let place = (DVec2::new((index % columns) as f64, (index / columns) as f64) + 0.5
            - view.size / 2.0)
            / view.per_metre
            + view.middle;
        let ((height, rise), depth) = (world.terrain().surface(place), world.depth(place));
        let solid = world.near(place).find(|it| it.distance(place).0 <= 0.0);
        let light = (1.0 + 0.5 * (rise.x + rise.y)).clamp(0.55, 1.2);
        let colour = match solid.map(|it| it.kind) {
            _ if place != place.clamp(low, high) => DVec3::splat(238.0),
            Some(ObstacleKind::Tree) => dvec3(84.0, 132.0, 92.0),
            Some(ObstacleKind::Rock) => dvec3(150.0, 148.0, 146.0),
            Some(_) => dvec3(150.0, 108.0, 88.0),
            None if depth > 0.6 => {
                dvec3(150.0, 205.0, 222.0).lerp(dvec3(92.0, 146.0, 194.0), (depth / 10.0).min(1.0))
            }
            None if depth > 0.0 => dvec3(196.0, 232.0, 230.0),
            None if depth > -1.0 => dvec3(236.0, 224.0, 184.0) * light,
            None => {
                dvec3(168.0, 200.0, 138.0)
                    .lerp(dvec3(208.0, 192.0, 170.0), (height - base) / (top - base))
                    * light
            }
        };
        colour.to_array().map(|channel| channel as u8)
    };
    let pixels: Vec<u8> = (0..columns * rows).flat_map(pixel).collect();
    heightmap::encode(columns, rows, png::ColorType::Rgb, png::BitDepth::Eight, &pixels)
}
