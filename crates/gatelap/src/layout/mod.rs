//! Checks the gates of a course against each other and against its road. It needs no terrain and no vehicle.
//!
//! An alternative is checked like any other gate.
//!
//! ```
//! use gatelap::layout::{self, Rule};
//! use gatelap::{Course, DVec3, GatePlan};
//!
//! let course = Course::builder("sprint")
//!     .gate(GatePlan::ring(DVec3::ZERO, 5.0))
//!     .gate(GatePlan::ring(DVec3::new(50.0, 0.0, 0.0), 5.0).facing(DVec3::NEG_X))
//!     .build()?;
//! let findings = layout::survey(&course);
//! let fault = findings.iter().find(|finding| finding.is_fault()).expect("a gate is turned round");
//! assert_eq!((fault.rule, fault.gate), (Rule::Backwards, 1));
//! # Ok::<(), gatelap::CourseError>(())
//! ```

mod backwards;
mod finding;
mod grid;
mod legs;
mod outline;
mod overlap;
mod road;

pub use self::finding::{Finding, Rule};
pub use self::legs::{Leg, leg_points, legs};
pub use self::outline::outline;
use crate::Course;

/// Returns the worst place for each rule at each gate and alternative, in running order.
///
/// The layout is sound if no finding [is a fault](Finding::is_fault).
pub fn survey(course: &Course) -> Vec<Finding> {
    let mut findings = overlap::survey(course);
    findings.extend(backwards::survey(course));
    findings.extend(road::survey(course));
    findings.extend(grid::survey(course));
    let subject = |finding: &Finding| (finding.gate, finding.via, finding.rule);
    findings.sort_by(|a, b| subject(a).cmp(&subject(b)).then(a.margin.total_cmp(&b.margin)));
    findings.dedup_by_key(|finding| subject(finding));
    findings
}
