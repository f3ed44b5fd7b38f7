//! The course from above, north up, on shaded terrain.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gatelap::ghost::Ghost;
use gatelap::{Gate, Motion, Shape};
use gatelap_lab::check::Finding;
use gatelap_lab::{road, sweep};
use glam::{DVec2, DVec3, Vec3Swizzles};
use maud::{Markup, html};

use super::drawing::{POSES, WIDTH, points, round_step, tidy};
use super::lap_line::{LapLine, line_name};
use super::shading;
use super::view::View;
use crate::calibration::Calibration;
use crate::project::Project;

/// The scale bar is at least this long.
const SCALE_BAR: f64 = 90.0;
/// A run is drawn as this many straight pieces.
const RUN_PIECES: u32 = 1000;
/// On a long circuit a gate drawn to scale would be a speck, so none is drawn smaller than this.
const LEAST_HALF_GATE: f64 = 5.0;
/// The arrow at the first gate, pointing along x.
const ARROW: [DVec2; 3] = [DVec2::new(10.0, -7.0), DVec2::new(24.0, 0.0), DVec2::new(10.0, 7.0)];

const MOST_LABELS: usize = 400;
const MOST_LABEL_CHARACTERS: usize = 24;
/// Half the width of a character, and half the height of a line.
const HALF_CHARACTER: DVec2 = DVec2::new(4.2, 8.0);
/// The room that a label keeps from a gate, and from another label.
const ROOM_FROM_GATE: f64 = 3.0;
const ROOM_FROM_LABEL: f64 = 2.0;
/// From the middle of a line of text down to its baseline.
const BASELINE: f64 = 4.5;

pub fn draw(project: &Project, faults: &[&Finding], calibration: Option<&Calibration>) -> Markup {
    let course = project.course();
    let gates: Vec<&Gate> = course.gates().iter().flat_map(Gate::ways).collect();
    let lap = LapLine::of(course);
    let view = View::around(course, &lap);
    let bar = round_step(SCALE_BAR / view.per_metre);
    let mut line: Vec<DVec2> = lap.points.iter().map(|&point| view.at(point)).collect();
    line.dedup();
    let motions: Vec<Motion> = gates.iter().filter_map(|gate| gate.plan().motion).collect();
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {}", view.size.y)) role="img" aria-label="The course from above" {
            @if let Some(world) = project.world() {
                image width=(WIDTH) height=(view.size.y) href={ "data:image/png;base64," (BASE64_STANDARD.encode(shading::paint(world, &view))) } {}
            }
            @for gate in &gates { (swept_area(&view, gate)) }
            polyline.route.road[road::is_authored(course)] points=(points(line)) {}
            @if let Some(calibration) = calibration {
                @if let Some(run) = &calibration.plain_run { polyline.plain points=(run_line(&view, run)) {} }
                @if let Some(run) = &calibration.author { polyline.optimised points=(run_line(&view, run)) {} }
            }
            @for (index, gate) in gates.iter().enumerate() { (mark(&view, gate, index == 0)) }
            (arrow(&view, &course.gates()[0]))
            @for fault in faults { circle.fault cx=(view.at(fault.place).x) cy=(view.at(fault.place).y) r="11" { title { (fault) } } }
            (labels(&view, course.gates()))
            path.route fill="none" d=(format!("M20 {} v6 h{} v-6", view.size.y - 22.0, tidy(bar * view.per_metre))) {}
            text x="26" y=(view.size.y - 22.0) { (bar) " m" }
        }
        p.key {
            "Seen from above, with +X to the right and +Z down. Orange: gates. Green: the first gate, with the way to go. Black: the " (line_name(course)) "."
            @if motions.iter().any(|motion| *motion != Motion::Free) { " Pale orange: where a moving gate goes." }
            @if motions.contains(&Motion::Free) { " Dotted: a gate that the game moves, where it rests." }
            @if calibration.is_some() { " White dashes: the plain autopilot. Pink: the optimised line." }
            @if !faults.is_empty() { " Red circles: faults." }
        }
    }
}

fn run_line(view: &View, run: &Ghost) -> String {
    points((0..=RUN_PIECES).map(|piece| {
        let seconds = run.time().seconds() * f64::from(piece) / f64::from(RUN_PIECES);
        view.at(run.pose_at(seconds).position)
    }))
}

/// Half the width at which a gate is drawn.
fn half_width(view: &View, gate: &Gate) -> f64 {
    (gate.shape().width() / 2.0 * view.per_metre).max(LEAST_HALF_GATE)
}

fn mark(view: &View, gate: &Gate, is_first: bool) -> Markup {
    let centre = view.at(gate.centre());
    let half = half_width(view, gate);
    let across = gate.right().xz().normalize_or(DVec2::X) * half;
    // A gate that is up to the game is drawn dashed.
    let is_free = gate.plan().motion == Some(Motion::Free) || gate.is_scripted();
    html! {
        @if gate.volume().is_some() && half > LEAST_HALF_GATE {
            path.gate.first[is_first].free[is_free] d=(volume_path(view, gate)) {}
        } @else if let Shape::Sphere { .. } = gate.shape() {
            circle.gate.first[is_first].free[is_free] cx=(centre.x) cy=(centre.y) r=(tidy(half)) {}
        } @else {
            polyline.gate.first[is_first].free[is_free] points=(points([centre - across, centre + across])) {}
        }
    }
}

/// The lines of a volume from above, where many of them coincide.
fn volume_path(view: &View, gate: &Gate) -> String {
    let stroke = |line: [DVec3; 2]| format!("M{}", points(line.map(|end| view.at(end))));
    let strokes: BTreeSet<String> = gate.volume_lines().into_iter().map(stroke).collect();
    strokes.into_iter().collect()
}

/// A moving gate in each of its poses, joined by the track of its centre.
fn swept_area(view: &View, gate: &Gate) -> Markup {
    let poses = sweep::poses_counted(gate, POSES);
    let track = poses.iter().map(|pose| view.at(pose.gate.centre()));
    html! {
        @if !poses.is_empty() {
            g.sweep {
                polygon.gate points=(points(track)) {}
                @for pose in &poses { (mark(view, &pose.gate, false)) }
            }
        }
    }
}

fn arrow(view: &View, gate: &Gate) -> Markup {
    let ahead = gate.forward().xz().normalize_or(DVec2::X);
    let corners = ARROW.map(|corner| view.at(gate.centre()) + ahead.rotate(corner));
    html! { polygon fill="#0b7a3b" stroke="#fff" points=(points(corners)) {} }
}

struct Label {
    centre: DVec2,
    half_size: DVec2,
    text: String,
}

impl Label {
    /// Whether it overlaps a box of that half size.
    fn touches(&self, centre: DVec2, half_size: DVec2) -> bool {
        (centre - self.centre).abs().cmplt(self.half_size + half_size).all()
    }
}

/// The two places for a gate's label, one at each side of it.
fn places_for_label(view: &View, index: usize, gate: &Gate) -> [Label; 2] {
    let name = gatelap::text::plain(&gate.plan().label, MOST_LABEL_CHARACTERS);
    let text = format!("{index} {name}").trim_end().to_owned();
    let half_length = HALF_CHARACTER.x * text.chars().count() as f64 + ROOM_FROM_GATE;
    let half_size = DVec2::new(half_length, HALF_CHARACTER.y);
    let across = gate.right().xz().normalize_or(DVec2::X);
    let offset = across * (half_width(view, gate) + ROOM_FROM_GATE + across.abs().dot(half_size));
    let centre = view.at(gate.centre());
    [centre - offset, centre + offset].map(|centre| Label { centre, half_size, text: text.clone() })
}

/// Numbers the gates, leaving out each number that has no clear place.
fn labels(view: &View, gates: &[Gate]) -> Markup {
    let centres: Vec<DVec2> = gates.iter().map(|gate| view.at(gate.centre())).collect();
    let mut placed: Vec<Label> = Vec::new();
    for (index, gate) in gates.iter().enumerate().step_by(gates.len().div_ceil(MOST_LABELS)) {
        let mut earlier = gates[..index].iter().take(MOST_LABELS);
        if earlier.any(|earlier| earlier.coincides_with(gate)) {
            continue;
        }
        let is_clear = |label: &Label| {
            let hits_label =
                |other: &Label| label.touches(other.centre, other.half_size + ROOM_FROM_LABEL);
            let hits_gate = |&centre: &DVec2| label.touches(centre, DVec2::splat(ROOM_FROM_GATE));
            !placed.iter().any(hits_label) && !centres.iter().any(hits_gate)
        };
        if let Some(label) = places_for_label(view, index, gate).into_iter().find(is_clear) {
            placed.push(label);
        }
    }
    html! {
        @for Label { centre, text, .. } in placed {
            text text-anchor="middle" x=(tidy(centre.x)) y=(tidy(centre.y + BASELINE)) { (text) }
        }
    }
}
