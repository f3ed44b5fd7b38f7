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
        let headroom = vehicle.map_or(Handling::USUAL_HEADROOM, |it| it.handling.headroom);
        findings.extend(ground::survey(course, rules, world, radius, headroom));
    }
    // Of the several ways to a gate, only the worst for each rule is kept.
    sort_worst_first(&mut findings);
    findings.dedup_by_key(|finding| (finding.gate, finding.rule));

    findings.extend(layout::survey(course).into_iter().filter_map(Finding::of_layout));
    sort_worst_first(&mut findings);
    findings
}

/// As [`survey`], with the vehicle's own rules wherever `written` gives none. If the vehicle changes
/// on the way, each leg is checked for [what it is there](Vehicle::on_leg).
pub fn survey_for<V: Vehicle>(
    course: &Course,
    written: &Soundness,
    world: &World,
    vehicle: &V,
) -> Vec<Finding> {
    let gates = 0..course.gates().len();
    let legs: Vec<Option<V>> = gates.map(|gate| vehicle.on_leg(course, world, gate)).collect();
    let is_same = |a: &Option<V>, b: &Option<V>| a.as_ref().map(V::name) == b.as_ref().map(V::name);
    let mut findings = Vec::new();
    let mut first_gate = 0;
    for stage in legs.chunk_by(is_same) {
        let gates = first_gate..first_gate + stage.len();
        let vehicle = stage[0].as_ref();
        let rules = vehicle.map(|vehicle| written.or(&vehicle.soundness())).unwrap_or_default();
        let all = survey(course, &rules, Some(world), vehicle.map(Subject::of));
        findings.extend(all.into_iter().filter(|finding| gates.contains(&finding.gate)));
        first_gate = gates.end;
    }
    findings
}

fn sort_worst_first(findings: &mut [Finding]) {
    findings.sort_by(|a, b| {
        let by_subject = (a.gate, a.rule).cmp(&(b.gate, b.rule));
        by_subject.then(a.margin.total_cmp(&b.margin))
    });
}
