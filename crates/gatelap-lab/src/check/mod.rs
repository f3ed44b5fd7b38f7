//! Proves a course sound: exactly, over the terrain's triangles, and not by sampling.
//!
//! The lines between the gates follow the course's route, if it has one. A moving gate is checked
//! in each of its [poses](crate::sweep::poses).

mod band;
mod finding;
mod ground;
mod lines;
mod turns;
mod unchecked;

use gatelap::course_file::Soundness;
use gatelap::{Course, layout};

pub use self::finding::{Finding, Rule};
pub use self::unchecked::{Unchecked, unchecked};
use crate::handling::Handling;
use crate::vehicle::Vehicle;
use crate::world::World;

/// What the checks need to know of the vehicle that a course is for.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    name: &'a str,
    handling: Handling,
}

impl<'a> Subject<'a> {
    /// Takes it from that vehicle.
    pub fn of(vehicle: &'a impl Vehicle) -> Self {
        Self { name: vehicle.name(), handling: vehicle.handling() }
    }
}

/// Measures every rule at every gate, in the order of the gates. The course is sound if no finding
/// [is a fault](Finding::is_fault). Without a world or a vehicle, the rules that need one are left out.
pub fn survey(
    course: &Course,
    rules: &Soundness,
    world: Option<&World>,
    vehicle: Option<Subject<'_>>,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(vehicle) = vehicle {
        findings.extend(turns::survey(course, vehicle.name, vehicle.handling.turn_radius));
    }
    if let Some(world) = world {
        let radius = vehicle.map_or(0.0, |vehicle| vehicle.handling.radius);
        findings.extend(ground::survey(course, rules, world, radius));
    }
    // Of the several ways to a gate, only the worst for each rule is kept.
    sort_worst_first(&mut findings);
    findings.dedup_by_key(|finding| (finding.gate, finding.rule));

    findings.extend(layout::survey(course).into_iter().filter_map(Finding::of_layout));
    sort_worst_first(&mut findings);
    findings
}

fn sort_worst_first(findings: &mut [Finding]) {
    findings.sort_by(|a, b| {
        let by_subject = (a.gate, a.rule).cmp(&(b.gate, b.rule));
        by_subject.then(a.margin.total_cmp(&b.margin))
    });
}
