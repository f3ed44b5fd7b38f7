//! How the times of each group of players lie against the medals.

use gatelap::{Course, Medals, RaceTime};
use glam::DVec2;
use maud::{Markup, html};

use super::drawing::{Axis, RIGHT_MARGIN, WIDTH, points};
use crate::calibration::{CAVEAT, Calibration, Field, medal_shares};

/// The height of a row, and the room for the names at their left.
const ROW: f64 = 34.0;
const LEFT_MARGIN: f64 = 150.0;
/// The height of a row's tallest bar.
const TALLEST_BAR: f64 = ROW - 6.0;
/// The height and the width of a marker's label, and the room under the lowest.
const TEXT_LINE: f64 = 16.0;
const LABEL_WIDTH: f64 = 130.0;
const UNDER_LABELS: f64 = 10.0;
const BINS: usize = 120;
/// The axis reaches the time within which this share of each group finishes.
const SHOWN_SHARE: f64 = 0.9;

/// The tries of one group of players.
pub struct Row<'a> {
    pub name: String,
    pub field: &'a Field,
    pub is_real: bool,
}

impl<'a> Row<'a> {
    pub fn of_real(field: &'a Field) -> Option<Self> {
        (field.tries > 0).then(|| Self { name: "real runs".to_owned(), field, is_real: true })
    }
}

/// An upright line at the time of a run or a medal.
pub struct Marker {
    pub name: &'static str,
    /// The style in `report.css`.
    pub class: &'static str,
    pub time: RaceTime,
}

impl Marker {
    pub fn of_medals(medals: &Medals) -> impl Iterator<Item = Self> {
        medals.on_offer().map(|(medal, time)| Self {
            name: medal.name(),
            class: medal.name(),
            time,
        })
    }
}

fn rows<'a>(calibration: Option<&'a Calibration>, real: &'a Field) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for group in calibration.iter().flat_map(|calibration| &calibration.groups) {
        let name = format!("{}, {}", group.skill.name(), group.device.name());
        rows.push(Row { name, field: &group.field, is_real: false });
    }
    rows.extend(Row::of_real(real));
    rows
}

fn markers(course: &Course, calibration: Option<&Calibration>) -> Vec<Marker> {
    let mut markers = Vec::new();
    if let Some(calibration) = calibration {
        if let Some(run) = &calibration.author {
            markers.push(Marker { name: "optimised", class: "optimised", time: run.time() });
        }
        if let Some(run) = &calibration.plain_run {
            markers.push(Marker { name: "autopilot", class: "route", time: run.time() });
        }
    }
    markers.extend(Marker::of_medals(course.medals()));
    markers
}

/// An axis that holds every marker, every real run and most modelled tries, with 4 % to spare.
fn time_axis(rows: &[Row<'_>], markers: &[Marker]) -> Axis {
    let mut times: Vec<RaceTime> = markers.iter().map(|marker| marker.time).collect();
    for row in rows {
        times.extend(row.field.times.first());
        times.extend(row.field.time_for_share(if row.is_real { 1.0 } else { SHOWN_SHARE }));
    }
    let low = times.iter().min().copied().unwrap_or_default().seconds();
    let high = times.iter().max().copied().unwrap_or_default().seconds();
    Axis { low: low * 0.96, high: high * 1.04, start: LEFT_MARGIN, end: WIDTH - RIGHT_MARGIN }
}

/// The middle of the label of a marker that is drawn at `x`.
fn label_x(x: f64) -> f64 {
    x.min(WIDTH - LABEL_WIDTH / 2.0)
}

/// The line of text for each marker's label: the highest on which it touches no earlier one.
fn label_rows(markers: &[Marker], axis: Axis) -> Vec<usize> {
    let x_of = |marker: &Marker| label_x(axis.at(marker.time.seconds()));
    let mut rows: Vec<usize> = Vec::new();
    for marker in markers {
        let is_taken = |row: usize| {
            let mut earlier = markers.iter().zip(&rows);
            earlier.any(|(other, &its_row)| {
                its_row == row && (x_of(other) - x_of(marker)).abs() < LABEL_WIDTH
            })
        };
        let mut row = 0;
        while is_taken(row) {
            row += 1;
        }
        rows.push(row);
    }
    rows
}

pub fn draw(course: &Course, calibration: Option<&Calibration>, real: &Field) -> Markup {
    html! {
        @if calibration.is_some() { p.caveat { (CAVEAT) } }
        (chart(&rows(calibration, real), &markers(course, calibration), course.medals()))
    }
}

/// The drawing, and a table of who earns each of `medals`.
pub fn chart(rows: &[Row<'_>], markers: &[Marker], medals: &Medals) -> Markup {
    let axis = time_axis(rows, markers);
    let label_rows = label_rows(markers, axis);
    let lowest = label_rows.iter().copied().max().unwrap_or(0);
    let top = TEXT_LINE * (lowest + 1) as f64 + UNDER_LABELS;
    let bottom = top + ROW * rows.len() as f64;
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {}", bottom + 30.0)) role="img" aria-label="Times against the medals" {
            @for tick in axis.ticks(10.0) {
                line.grid x1=(axis.at(tick)) x2=(axis.at(tick)) y1=(top) y2=(bottom) {}
                text x=(axis.at(tick)) y=(bottom + 20.0) text-anchor="middle" { (tick) " s" }
            }
            @for (index, Row { name, field, is_real }) in rows.iter().enumerate() {
                @let base = top + ROW * (index + 1) as f64;
                text x="140" y=(base - 6.0) text-anchor="end" { (name) }
                polygon fill=(if *is_real { "#e8590c" } else { "#4a90b8" }) points=(ridge(field, axis, base)) {}
            }
            @for (index, Marker { class, time, .. }) in markers.iter().enumerate() {
                @let x = axis.at(time.seconds());
                @let y = TEXT_LINE * (label_rows[index] + 1) as f64;
                line class=(class) x1=(x) x2=(x) y1=(y + 4.0) y2=(bottom) {}
            }
            @for (index, Marker { name, time, .. }) in markers.iter().enumerate() {
                @let x = axis.at(time.seconds());
                @let y = TEXT_LINE * (label_rows[index] + 1) as f64;
                text x=(label_x(x)) y=(y) text-anchor="middle" { (name) " " (time) }
            }
        }
        table {
            tr {
                th { "Players" } th { "Tries" } th { "Median" }
                @for (medal, _) in medals.on_offer() { th { "At least " (medal) } }
                th { "Missed a gate" }
            }
            @for Row { name, field, is_real } in rows {
                tr {
                    td { (name) }
                    td { (field.tries) }
                    td { (field.time_for_share(0.5).map_or("no finish".to_owned(), |time| time.to_string())) }
                    @for (_, share) in medal_shares(field, medals) { td { (format!("{:.0} %", 100.0 * share)) } }
                    td { @if !is_real { (100 * field.missers / field.tries.max(1)) " %" } }
                }
            }
        }
    }
}

/// A histogram, as the outline of a row.
fn ridge(field: &Field, axis: Axis, base: f64) -> String {
    let edge = |bin: usize| axis.low + (axis.high - axis.low) * bin as f64 / BINS as f64;
    let within = |bin: usize| field.share_within(RaceTime::from_seconds(edge(bin)));
    let shares: Vec<f64> = (0..BINS).map(|bin| within(bin + 1) - within(bin)).collect();
    let scale = TALLEST_BAR / shares.iter().copied().fold(1e-9, f64::max);
    let mut outline = Vec::with_capacity(2 * BINS + 2);
    for (bin, share) in shares.iter().enumerate() {
        // An empty bin still shows as a thin line.
        let top = base - 0.5 - share * scale;
        outline.push(DVec2::new(axis.at(edge(bin)), top));
        outline.push(DVec2::new(axis.at(edge(bin + 1)), top));
    }
    outline.push(DVec2::new(axis.end, base));
    outline.push(DVec2::new(axis.start, base));
    points(outline)
}
