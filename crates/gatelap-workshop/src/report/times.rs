//! How the times of each group of players lie against the medals.

use gatelap::{Course, RaceTime};
use glam::DVec2;
use maud::{Markup, html};

use super::{Axis, WIDTH, points};
use crate::calibration::{CAVEAT, Calibration, Field, medal_shares};

const ROW: f64 = 34.0;
const TOP: f64 = 58.0;
const BINS: usize = 120;

pub fn draw(course: &Course, calibration: Option<&Calibration>, real: &Field) -> Markup {
    let groups = calibration.iter().flat_map(|it| &it.groups);
    let mut rows: Vec<(String, &Field)> = groups
        .map(|it| (format!("{}, {}", it.skill.name(), it.device.name()), &it.field))
        .collect();
    rows.extend((real.tries > 0).then(|| ("real runs".to_owned(), real)));
    let runs = calibration.iter().flat_map(|it| [("author", &it.author), ("route", &it.plain_run)]);
    let runs: Vec<(&str, RaceTime)> =
        runs.filter_map(|(class, run)| Some((class, run.as_ref()?.time()))).collect();
    let medals = course.medals().on_offer().map(|(medal, time)| (medal.name(), time));
    let lines: Vec<(&str, RaceTime)> = runs.iter().copied().chain(medals).collect();

    let usual = rows
        .iter()
        .flat_map(|(_, field)| [0.0, 0.9].map(|share| field.time_for_share(share)))
        .flatten();
    let seconds = usual
        .chain(real.times.iter().copied())
        .chain(lines.iter().map(|line| line.1))
        .map(RaceTime::seconds);
    let (low, high) =
        seconds.fold((f64::MAX, 0.0f64), |(low, high), it| (low.min(it), high.max(it)));
    let axis = Axis { values: (low.min(high) * 0.96, high * 1.04), places: (150.0, WIDTH - 24.0) };
    let bottom = TOP + ROW * rows.len() as f64;
    html! {
        @if calibration.is_some() { p.caveat { (CAVEAT) } }
        svg viewBox=(format!("0 0 {WIDTH} {}", bottom + 30.0)) role="img" aria-label="Times against the medals" {
            @for tick in axis.ticks(10.0) {
                line.grid x1=(axis.at(tick)) x2=(axis.at(tick)) y1=(TOP) y2=(bottom) {}
                text x=(axis.at(tick)) y=(bottom + 20.0) text-anchor="middle" { (tick) " s" }
            }
            @for (index, (name, field)) in rows.iter().enumerate() {
                @let base = TOP + ROW * (index + 1) as f64;
                text x="140" y=(base - 6.0) text-anchor="end" { (name) }
                polygon fill=(if std::ptr::eq(*field, real) { "#e8590c" } else { "#4a90b8" }) points=(ridge(field, axis, base)) {}
            }
            @for (index, (class, time)) in lines.iter().enumerate() {
                @let (x, y) = (axis.at(time.seconds()), 16.0 + 16.0 * index.min(2) as f64);
                line class=(class) x1=(x) x2=(x) y1=(y + 4.0) y2=(bottom) {}
                text x=(x.min(WIDTH - 50.0)) y=(y) text-anchor="middle" { (if *class == "route" { "autopilot" } else { class }) " " (time) }
            }
        }
        table {
            tr {
                th { "Players" } th { "Tries" } th { "Median" }
                @for (medal, _) in course.medals().on_offer() { th { "At least " (medal) } }
                th { "Missed a gate" }
            }
            @for (name, field) in &rows {
                tr {
                    td { (name) }
                    td { (field.tries) }
                    td { (field.time_for_share(0.5).map_or("no finish".to_owned(), |time| time.to_string())) }
                    @for (_, share) in medal_shares(field, course.medals()) { td { (format!("{:.0} %", 100.0 * share)) } }
                    td { @if !std::ptr::eq(*field, real) { (100 * field.missers / field.tries.max(1)) " %" } }
                }
            }
        }
    }
}

/// A histogram, as the outline of a row.
fn ridge(field: &Field, axis: Axis, base: f64) -> String {
    let edge =
        |bin: usize| axis.values.0 + (axis.values.1 - axis.values.0) * bin as f64 / BINS as f64;
    let within = |bin: usize| field.share_within(RaceTime::from_seconds(edge(bin)));
    let shares: Vec<f64> = (0..BINS).map(|bin| within(bin + 1) - within(bin)).collect();
    let scale = (ROW - 6.0) / shares.iter().copied().fold(1e-9, f64::max);
    let tops = (0..BINS).flat_map(|bin| {
        [bin, bin + 1].map(|side| DVec2::new(axis.at(edge(side)), base - 0.5 - shares[bin] * scale))
    });
    points(tops.chain([axis.places.1, axis.places.0].map(|x| DVec2::new(x, base))))
}
