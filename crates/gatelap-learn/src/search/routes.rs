//! Where lineages come from: the map, the course's road, earlier runs, and exploration.

use std::sync::Arc;
use std::time::Instant;

use gatelap::inputs::Tape;
use gatelap::route::{Route, Source};
use gatelap_drive::{Ending, Knot, Line, Plan, Sample, Tuning};
use glam::DVec3;

use super::exploring::Cell;
use super::lineage::Lineage;
use super::tunings::{self, Tweak};
use super::{Searcher, tracing};
use crate::Failure;
use crate::knowledge::Knowledge;
use crate::map::{Draft, Manner, Origin, Stop, Zone};

/// The search keeps this many routes.
const MOST_LINEAGES: usize = 5;
/// Finding routes takes at most this share of the time, since it keeps a core from the game.
const ROUTING_SHARE: f64 = 0.1;
/// A place where tries fail is avoided within this many radii.
const ZONE_RADII: f64 = 3.0;

impl Searcher {
    fn add_lineage(&mut self, plan: Plan, stops: Vec<Stop>) -> &mut Lineage {
        if self.lineages.len() >= MOST_LINEAGES {
            let leader = self.leader().map(|lineage| lineage.id);
            let is_done = |lineage: &Lineage| Some(lineage.id) != leader && lineage.tries > 0;
            if let Some(oldest) = self.lineages.iter().position(is_done) {
                self.lineages.remove(oldest);
            }
        }
        self.next_id += 1;
        self.lineages.push(Lineage::new(self.next_id, plan, stops));
        self.lineages.last_mut().expect("one has just been added")
    }

    /// A route that nothing is known about is tried with every usual tuning.
    fn add_untuned(&mut self, plan: Plan, stops: Vec<Stop>) {
        let others = tunings::first_tunings(&self.findings.controls).split_off(1);
        self.add_lineage(plan, stops)
            .tweaks
            .extend(others.into_iter().map(|tuning| (Tweak::Tune(tuning), 0)));
    }

    fn origin(&self) -> Origin {
        Origin {
            position: self.findings.start,
            facing: self.findings.facing,
            passed: self.findings.passed,
        }
    }

    fn best_tuning(&self) -> Tuning {
        let usual = || tunings::first_tunings(&self.findings.controls)[0];
        self.leader().map_or_else(usual, |leader| leader.plan.knots[0].tuning)
    }

    fn route(&mut self, origin: Origin, manner: &Manner) -> (Plan, Vec<Stop>) {
        let began = Instant::now();
        let draft = self.map.route(origin, manner, &self.halt);
        self.routing_time += began.elapsed();
        let plan =
            draft.to_plan(&self.findings.controls, self.best_tuning(), self.map.fall_depth());
        (plan, draft.stops)
    }

    pub(super) fn has_time_to_route(&self) -> bool {
        self.methods.steering && self.routing_time < self.began.elapsed().mul_f64(ROUTING_SHARE)
    }

    pub fn start_from_map(&mut self) {
        let (plan, stops) =
            self.route(self.origin(), &tunings::cautious_manner(&self.findings.controls));
        self.add_untuned(plan, stops);
    }

    /// Follows the road of a course that has one.
    pub fn start_from_road(&mut self, course: &gatelap::Course) {
        let route = Route::of_course(course);
        if route.source() != Source::Road || course.rules().any_order {
            return;
        }
        let stops = self.map.gates.stops(0.0);
        let Origin { position, passed, .. } = self.origin();
        let mut draft = Draft {
            points: vec![position],
            passed: vec![passed],
            flights: Vec::new(),
            stops: stops.clone(),
        };
        for (pass, stop) in stops.iter().enumerate().skip(passed) {
            let mut points = vec![draft.points[draft.points.len() - 1]];
            points.extend(self.map.gates.road_to(&route, stop).into_iter().filter(|_| pass > 0));
            if points.len() == 1 {
                points.push(self.map.gates.centre(stop));
            }
            draft.follow(&Line::new(points), self.map.spacing(), pass + 1);
        }
        draft.run_out(self.findings.controls.speed, self.map.spacing());
        let plan = draft.to_plan(&self.findings.controls, self.best_tuning(), f64::INFINITY);
        self.add_untuned(plan, stops);
    }

    pub fn start_from_run(&mut self, samples: &[Sample], tape: Option<&Tape>) {
        if samples.len() >= 2 {
            let (plan, stops) =
                tracing::traced(samples, tape, &self.map, &self.findings, self.best_tuning());
            self.add_untuned(plan, stops);
        }
    }

    pub fn start_from_knowledge(&mut self, knowledge: Knowledge) {
        let stops = self.map.gates.stops(0.0);
        self.add_lineage(knowledge.best, stops.clone());
        self.cautious = Some(Arc::new(knowledge.cautious.clone()));
        // The level may have changed, and then the careful plan is the likelier to get through.
        self.add_lineage(knowledge.cautious, stops);
    }

    /// Looks for a way that keeps clear of the places where the routes so far have failed.
    pub(super) fn reroute_round(&mut self, failure: DVec3) {
        let controls = &self.findings.controls;
        let radius =
            ZONE_RADII * controls.radius.max(0.1 * controls.speed) * self.chance.between(0.7, 1.6);
        self.failures.push(Zone { centre: failure, radius });
        let mut manner = tunings::any_manner(controls, &mut self.chance);
        manner.margin = manner.margin.max(tunings::cautious_manner(controls).margin / 2.0);
        manner.avoid = self.failures.iter().copied().filter(|_| self.chance.happens(0.7)).collect();
        let (plan, stops) = self.route(self.origin(), &manner);
        self.add_lineage(plan, stops);
    }

    /// Plans the rest of the course from a place that exploring has reached.
    pub(super) fn go_on_from(&mut self, cell: Cell) {
        let origin =
            Origin { position: cell.position, facing: DVec3::ZERO, passed: cell.passed as usize };
        let (plan, stops) = self.route(origin, &tunings::cautious_manner(&self.findings.controls));
        self.add_lineage(plan, stops).prefix = Some(cell.prefix);
    }

    /// Any manner, which keeps clear of some of the places where the racer has got stuck.
    fn wary_manner(&mut self) -> Manner {
        const MOST_ZONES: usize = 12;
        let controls = &self.findings.controls;
        let mut manner = tunings::any_manner(controls, &mut self.chance);
        let stuck = self.endings.iter().rev().filter(|it| it.ending == Ending::Stuck);
        let zone = |failure: &Failure| Zone {
            centre: controls.view.of(failure.position),
            radius: ZONE_RADII * controls.radius,
        };
        manner.avoid = stuck.take(self.chance.below(MOST_ZONES)).map(zone).collect();
        manner
    }

    /// Another route, driven as the fastest is, which may turn out faster still.
    pub(super) fn add_challenger(&mut self) {
        let Some(leader) = self.leader().map(|leader| Arc::clone(&leader.plan)) else { return };
        let manner = self.wary_manner();
        let (mut plan, stops) = self.route(self.origin(), &manner);
        for (index, counterpart) in counterparts(&plan, &leader).into_iter().enumerate() {
            let (knot, old) = (&mut plan.knots[index], &leader.knots[counterpart]);
            *knot = Knot {
                position: knot.position,
                passed: knot.passed,
                pace: old.pace.max(1.0),
                ..*old
            };
        }
        plan.head_start = leader.head_start;
        self.add_lineage(plan, stops);
    }

    /// The leader's own line, made shorter or rounder all along.
    pub(super) fn resmoothed(&mut self, index: usize) -> Plan {
        let began = Instant::now();
        let manner = self.wary_manner();
        let lineage = &self.lineages[index];
        let stops =
            lineage.stops.iter().map(|stop| Stop { margin: manner.margin, ..*stop }).collect();
        let mut plan = Plan::clone(&lineage.plan);
        let mut draft = Draft::of_plan(&plan, stops);
        self.map.smooth(&mut draft, &manner);
        for (knot, (point, passed)) in
            plan.knots.iter_mut().zip(draft.points.into_iter().zip(draft.passed))
        {
            knot.position = point;
            knot.passed = passed as u32;
        }
        self.routing_time += began.elapsed();
        plan
    }
}

/// For each knot of one plan, the nearest of another's on the way to the same gate.
pub(crate) fn counterparts(plan: &Plan, other: &Plan) -> Vec<usize> {
    let line = Line::of(&other.knots);
    let nearest = |knot: &Knot| {
        let first = other.knots.partition_point(|it| it.passed < knot.passed).saturating_sub(1);
        let last = other.knots.partition_point(|it| it.passed <= knot.passed);
        let place = line.nearest(knot.position, first as f64, last as f64, DVec3::ONE);
        (place.round() as usize).min(other.knots.len() - 1)
    };
    plan.knots.iter().map(nearest).collect()
}
