//! The level of a game, with the lines that were driven in it.

use base64::prelude::{BASE64_STANDARD, Engine};
use gatelap::ghost::Ghost;
use gatelap::{Gate, Shape};
use gatelap_learn::{Collider, Failure};
use glam::{DVec2, DVec3};
use maud::{Markup, html};

use super::{Game, ground};
use crate::report::drawing::{WIDTH, points, round_step, tidy};
use crate::report::view::View;

const SCALE_BAR: f64 = 90.0;
/// A run is drawn as this many straight pieces.
const RUN_PIECES: u32 = 1200;
const LEAST_HALF_GATE: f64 = 5.0;
const MOST_LABELS: usize = 200;
/// How far a label is from what it names.
const LABEL_OFFSET: DVec2 = DVec2::new(9.0, -9.0);

fn line_of(game: &Game, run: &Ghost) -> Vec<DVec3> {
    let end = run.clock_after(run.steps()).seconds();
    let place = |piece: u32| run.pose_at(end * f64::from(piece) / f64::from(RUN_PIECES)).position;
    (0..=RUN_PIECES).map(|piece| game.level.to_world.transform_point3(place(piece))).collect()
}

/// The middle of a gate and its two sides, in the world.
fn span_of(game: &Game, gate: &Gate) -> [DVec3; 3] {
    let side = gate.right() * gate.shape().width() / 2.0;
    [gate.centre(), gate.centre() - side, gate.centre() + side]
        .map(|it| game.level.to_world.transform_point3(it))
}

pub fn draw(game: &Game) -> Markup {
    let pilot = game.pilot().map(|run| line_of(game, run)).unwrap_or_default();
    let developer = game.developer.map(|run| line_of(game, run)).unwrap_or_default();
    let gates: Vec<(usize, &Gate)> = game
        .course
        .gates()
        .iter()
        .enumerate()
        .flat_map(|(index, gate)| gate.ways().map(move |way| (index, way)))
        .collect();
    let mut places: Vec<DVec3> = gates.iter().flat_map(|(_, gate)| span_of(game, gate)).collect();
    places.extend(pilot.iter().chain(&developer));
    places.extend(game.learned.map(|it| it.findings.controls.view.to_world(it.findings.start)));
    let view = View::holding(&places);
    let drawn = |line: &[DVec3]| points(line.iter().map(|&point| view.at(point)));
    let bar = round_step(SCALE_BAR / view.per_metre);
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {}", view.size.y)) role="img" aria-label="The level and its lines" {
            @if game.level.is_flat {
                (edges(game, &view))
            } @else if let Some(png) = ground::paint(game.level, &places, &view) {
                image width=(WIDTH) height=(view.size.y) href={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) } {}
            }
            @for line in &game.crowd.lines { polyline.crowd points=(drawn(line)) {} }
            @for shortcut in game.shortcuts { polyline.shortcut points=(drawn(&shortcut.line)) {} }
            polyline.own points=(drawn(&developer)) {}
            polyline.optimised points=(drawn(&pilot)) {}
            (crosses(game.pilot_failures(), &view, "searched"))
            (crosses(&game.crowd.failures, &view, "failed"))
            @for &(index, gate) in &gates { (mark(game, &view, gate, index)) }
            @for (index, shortcut) in game.shortcuts.iter().enumerate() {
                @let place = view.at(shortcut.line[shortcut.line.len() / 2]) + LABEL_OFFSET;
                text x=(tidy(place.x)) y=(tidy(place.y)) font-weight="600" { "Shortcut " (index + 1) }
            }
            path.route fill="none" d=(format!("M20 {} v6 h{} v-6", view.size.y - 22.0, tidy(bar * view.per_metre))) {}
            text x="26" y=(view.size.y - 22.0) { (game.length(bar)) }
        }
        (key(game))
    }
}

fn key(game: &Game) -> Markup {
    html! {
        p.key {
            @if game.level.colliders.is_empty() {
                "The level has no colliders that the racer can hit, so only the lines are drawn."
            } @else if game.level.is_flat {
                "The colliders as the screen shows them. A dashed one is one-way."
            } @else {
                "The colliders from above, with +X to the right and +Z down. Higher ground is browner, and pale blue has nothing to stand on."
            }
            " Orange: gates. Green: the first gate."
            @if game.pilot().is_some() { " Pink: the pilot." }
            @if game.developer.is_some() { " Black: your run." }
            @if !game.shortcuts.is_empty() { " Yellow: a shortcut." }
            @if !game.crowd.lines.is_empty() { " Blue: some of the modelled players." }
            @if !game.crowd.failures.is_empty() { " Red crosses: where they failed." }
            @if !game.pilot_failures().is_empty() { " Grey crosses: where the pilot's tries failed." }
        }
    }
}

fn edges(game: &Game, view: &View) -> Markup {
    let path_of = |ends: &[glam::Vec3]| -> String {
        let edge = |[from, to]: &[glam::Vec3; 2]| {
            let (from, to) = (view.at(from.as_dvec3()), view.at(to.as_dvec3()));
            format!("M{} {}L{} {}", from.x, from.y, to.x, to.y)
        };
        ends.as_chunks().0.iter().map(edge).collect()
    };
    html! {
        @for collider in &game.level.colliders {
            @match collider {
                Collider::Edges(ends) => path.wall d=(path_of(ends)) {},
                Collider::Ledge(ends) => path.wall.ledge d=(path_of(ends)) {},
                _ => {}
            }
        }
    }
}

fn crosses(failures: &[Failure], view: &View, class: &str) -> Markup {
    let cross = |failure: &Failure| {
        let place = view.at(failure.position) - 3.0;
        format!("M{} {}l6 6m0-6l-6 6", tidy(place.x), tidy(place.y))
    };
    html! { @if !failures.is_empty() { path class=(class) d=(failures.iter().map(cross).collect::<String>()) {} } }
}

fn mark(game: &Game, view: &View, gate: &Gate, index: usize) -> Markup {
    let [centre, left, right] = span_of(game, gate).map(|point| view.at(point));
    let half = (left.distance(right) / 2.0).max(LEAST_HALF_GATE);
    let across = (right - left).normalize_or(DVec2::X) * half;
    let is_round = matches!(gate.shape(), Shape::Sphere { .. });
    let label =
        centre + LABEL_OFFSET + if is_round { DVec2::new(0.6, -0.6) * half } else { across };
    html! {
        @if is_round {
            circle.gate.first[index == 0] cx=(centre.x) cy=(centre.y) r=(tidy(half)) {}
        } @else {
            polyline.gate.first[index == 0] points=(points([centre - across, centre + across])) {}
        }
        @if index < MOST_LABELS { text x=(tidy(label.x)) y=(tidy(label.y)) { (index) } }
    }
}
