//! The simulated runs of a race of several laps, lap by lap.

use gatelap::ghost::Ghost;
use gatelap::{Course, Finish};
use maud::{Markup, html};

use crate::calibration::Calibration;

const MOST_LAPS: usize = 100;

pub fn draw(course: &Course, calibration: &Calibration) -> Markup {
    // The runs were made without the time limit, and may be slower than it.
    let unlimited = crate::calibration::without_limit(course);
    let finish_of = |run: &Option<Ghost>| run.as_ref()?.judge(&unlimited).ok();
    let mut runs: Vec<(&str, Finish)> = Vec::new();
    runs.extend(finish_of(&calibration.plain_run).map(|finish| ("Plain autopilot", finish)));
    runs.extend(finish_of(&calibration.author).map(|finish| ("Optimised line", finish)));
    if runs.is_empty() {
        return html! {};
    }
    let laps = course.rules().laps as usize;
    html! {
        h2 { "Laps" }
        table {
            tr { th { "Lap" } @for (name, _) in &runs { th { (name) } } }
            @for lap in 0..laps.min(MOST_LAPS) {
                tr {
                    td { (lap + 1) }
                    @for (_, finish) in &runs {
                        @let is_best = finish.laps.iter().min() == Some(&finish.laps[lap]);
                        td.best[is_best] { (finish.laps[lap]) }
                    }
                }
            }
            tr { th { "Race" } @for (_, finish) in &runs { th { (finish.time) } } }
        }
        p.key {
            "The best lap of each run is in green."
            @if laps > MOST_LAPS { " Only the first " (MOST_LAPS) " laps are listed." }
        }
    }
}
