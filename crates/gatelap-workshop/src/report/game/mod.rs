//! The page about a trial in a Godot game.

mod ground;
mod map;

use gatelap::ghost::Ghost;
use gatelap::{Course, Medals};
use gatelap_lab::player::Field;
use gatelap_learn::{Crowd, Failure, Learned, Level, PIXELS_PER_METRE, Shortcut};
use maud::{Markup, html};

use super::frame;
use super::times::{self, Marker, Row};
use crate::calibration::CAVEAT;

/// What the page about a game's trial shows.
pub struct Game<'a> {
    /// The level, with its colliders.
    pub level: &'a Level,
    /// The course.
    pub course: &'a Course,
    /// What the pilot has learned, unless it was left out.
    pub learned: Option<&'a Learned>,
    /// The modelled players. There may be none.
    pub crowd: &'a Crowd,
    /// The developer's own run.
    pub developer: Option<&'a Ghost>,
    /// What the pilot's run takes and the developer's does not.
    pub shortcuts: &'a [Shortcut],
    /// Real players' times. There may be none.
    pub real: &'a Field,
    /// The medals that the evidence suggests.
    pub proposed: Option<Medals>,
}

impl Game<'_> {
    fn pilot(&self) -> Option<&Ghost> {
        self.learned?.run.as_ref()
    }

    fn pilot_failures(&self) -> &[Failure] {
        self.learned.map_or(&[], |learned| &learned.failures)
    }

    /// A length as the game's editor shows it.
    fn length(&self, metres: f64) -> String {
        if self.level.is_flat {
            format!("{:.0} px", metres * PIXELS_PER_METRE)
        } else {
            format!("{} m", (metres * 10.0).round() / 10.0)
        }
    }
}

/// The page. Text from the game is always escaped.
pub fn game_page(game: &Game) -> String {
    let course = game.course;
    let body = html! {
        p.facts {
            (game.level.scene) " · " (course.gates().len()) " gates"
            @if course.rules().laps > 1 { ", " (course.rules().laps) " laps" }
            @for (medal, time) in course.medals().on_offer() { " · " (medal) " " (time) }
            " · fingerprint " (course.fingerprint())
        }
        @if let Some(learned) = game.learned {
            @match &learned.run {
                Some(run) => p.sound { "The pilot finishes in " (run.time()) },
                None => p.unsound { "The pilot " (learned.describe_failure(course)) },
            }
        }
        h2 { "Map" }
        (map::draw(game))
        @if game.pilot().is_some() {
            h2 { "Shortcuts" }
            (shortcuts(game))
        }
        @if !game.crowd.failures.is_empty() {
            h2 { "Where the modelled players fail" }
            (failures(game))
        }
        @if game.crowd.tries() + game.real.tries > 0 {
            h2 { "Times" }
            (times_of(game))
        }
    };
    frame(course.id(), &body)
}

fn shortcuts(game: &Game) -> Markup {
    let gates = game.course.gates().len();
    html! {
        @match game.developer {
            None => p { "There is no run of yours to compare with. Give one with --from, or record the course." },
            Some(run) if game.shortcuts.is_empty() => p { "The pilot found no way that your run of " (run.time()) " did not take." },
            Some(run) => {
                p.key { "Where the pilot leaves the way of your run of " (run.time()) ", and is faster for it." }
                table {
                    tr { th { "On the map" } th { "On the way to" } th { "Shorter by" } th { "Faster by" } }
                    @for (index, shortcut) in game.shortcuts.iter().enumerate() {
                        tr {
                            td { "Shortcut " (index + 1) }
                            td { "gate " (shortcut.passed % gates) @if game.course.rules().laps > 1 { ", lap " (shortcut.passed.saturating_sub(1) / gates + 1) } }
                            td { (game.length(shortcut.metres)) }
                            td { (format!("{:.2} s", shortcut.seconds)) }
                        }
                    }
                }
            }
        }
    }
}

fn failures(game: &Game) -> Markup {
    let gates = game.course.gates().len();
    let mut counts = std::collections::BTreeMap::new();
    for failure in &game.crowd.failures {
        *counts.entry((failure.passed % gates, failure.ending.describe())).or_insert(0) += 1;
    }
    html! {
        table {
            tr { th { "On the way to" } th { "What happened" } th { "Tries" } th { "Of all tries" } }
            @for ((gate, what), count) in &counts {
                tr { td { "gate " (gate) } td { (what) } td { (count) } td { (100 * count / game.crowd.tries()) " %" } }
            }
        }
    }
}

fn times_of(game: &Game) -> Markup {
    let groups = game.crowd.groups.iter().filter(|(_, field)| field.tries > 0);
    let mut rows: Vec<Row> = groups
        .map(|(skill, field)| Row { name: skill.name().to_owned(), field, is_real: false })
        .collect();
    rows.extend(Row::of_real(game.real));
    let mut markers = Vec::new();
    markers.extend(game.pilot().map(|run| Marker {
        name: "pilot",
        class: "optimised",
        time: run.time(),
    }));
    markers.extend(game.developer.map(|run| Marker {
        name: "your run",
        class: "own",
        time: run.time(),
    }));
    let medals = game.proposed.unwrap_or(*game.course.medals()).with(gatelap::Medal::Author, None);
    markers.extend(Marker::of_medals(&medals));
    html! {
        @if game.crowd.tries() > 0 { p.caveat { (CAVEAT) } }
        @if game.proposed.is_some() { p.key { "The medal times here are the proposed ones." } }
        (times::chart(&rows, &markers, &medals))
    }
}
