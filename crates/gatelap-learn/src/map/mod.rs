//! A map of the level, made from its colliders, and routes through it. All is in the pilot's view.

mod air;
mod draft;
mod gates;
mod ground;
mod ground_search;
mod links;
mod smoothing;
mod solids;

use gatelap::Course;
use gatelap_drive::{Controls, Level, View};
use glam::DVec3;

use self::air::Air;
pub(crate) use self::draft::Draft;
use self::draft::Waypoint;
pub(crate) use self::gates::{Gates, Stop};
use self::ground::Ground;
pub use self::solids::Solids;
use crate::Halt;
use crate::probe::Findings;

/// The line goes on for this many seconds after the finish, so that the racer does not slow down.
const RUN_OUT_SECONDS: f64 = 1.2;

/// A place where tries have failed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone {
    pub centre: DVec3,
    pub radius: f64,
}

/// What kind of route is wanted.
#[derive(Clone, Debug)]
pub(crate) struct Manner {
    /// The metres to keep from walls, edges and the sides of gates.
    pub margin: f64,
    /// The radius of a bend that costs as much again as its length.
    pub stiffness: f64,
    /// The greatest share of a jump's reach to rely on.
    pub boldness: f64,
    pub avoid: Vec<Zone>,
}

impl Manner {
    /// What each metre costs at a point, on top of its length.
    fn dread(&self, point: DVec3) -> f64 {
        const DREAD: f64 = 6.0;
        let is_in = |zone: &&Zone| zone.centre.distance_squared(point) < zone.radius.powi(2);
        DREAD * self.avoid.iter().filter(is_in).count() as f64
    }
}

/// Where the racer can go.
enum Room {
    /// The level has no colliders to go by.
    Open,
    Ground(Box<Ground>),
    Air(Air),
}

pub(crate) struct Map {
    room: Room,
    pub gates: Gates,
    controls: Controls,
    height: f64,
}

/// Where a route begins.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub position: DVec3,
    /// The way that the racer has to go first, or zero.
    pub facing: DVec3,
    pub passed: usize,
}

impl Map {
    pub fn new(level: &Level, course: &Course, findings: &Findings) -> Self {
        let controls = findings.controls.clone();
        let gates = Gates::new(level, course, &controls, findings.start);
        let mut points = gates.centres();
        points.push(findings.start);
        let margin = gates.widest().max(2.0 * controls.speed);
        // A wall is found to within a cell, and a plane keeps further from walls than that.
        let finest = controls.radius * if controls.can_fly() { 1.0 } else { 0.4 };
        let room = match Solids::around(level, controls.view, &points, margin, finest) {
            None => Room::Open,
            Some(solids) if controls.can_fly() => Room::Air(Air::new(solids, controls.radius)),
            Some(solids) => match Ground::new(solids, findings) {
                Some(ground) => Room::Ground(Box::new(ground)),
                None => Room::Open,
            },
        };
        Self { room, gates, controls, height: findings.height }
    }

    /// A map that knows only the gates.
    pub fn without_colliders(level: &Level, course: &Course, findings: &Findings) -> Self {
        let controls = findings.controls.clone();
        let gates = Gates::new(level, course, &controls, findings.start);
        Self { room: Room::Open, gates, controls, height: findings.height }
    }

    /// A racer that is this far below its line has fallen. With no ground, the line's heights are guesses.
    pub fn fall_depth(&self) -> f64 {
        match self.room {
            Room::Ground(_) if self.controls.is_steered() => 6.0 * self.height,
            Room::Ground(_) => 2.0 * self.height,
            _ => f64::INFINITY,
        }
    }

    /// The metres between two knots.
    pub fn spacing(&self) -> f64 {
        const SECONDS: f64 = 0.12;
        SECONDS * self.controls.speed
    }

    /// What going straight from one point to another costs, and where that really ends, which is on
    /// the ground for a racer that keeps to it. There is nothing if the way is blocked.
    pub fn travel(&self, from: DVec3, to: DVec3, manner: &Manner) -> Option<(f64, DVec3)> {
        match &self.room {
            Room::Open => Some((from.distance(to) * (1.0 + manner.dread(to)), to)),
            Room::Ground(ground) => ground.travel(from, to, manner),
            Room::Air(air) => Some((air.travel(from, to, manner)?, to)),
        }
    }

    /// A smooth line through the gates that are left. Where no way is found, it goes straight.
    pub fn route(&self, origin: Origin, manner: &Manner, halt: &Halt) -> Draft {
        let mut stops = self.gates.stops(manner.margin);
        let mut points = vec![Waypoint::at(origin.position, origin.passed)];
        let ahead = origin.position + origin.facing * manner.stiffness / 2.0;
        let way = self.travel(origin.position, ahead, manner).filter(|_| ahead != origin.position);
        let first = stops.get(origin.passed).map(|stop| self.gates.centre(stop));
        let is_gate_further =
            first.is_some_and(|gate| gate.distance(origin.position) > manner.stiffness);
        if let Some((_, ahead)) = way.filter(|_| is_gate_further) {
            points.push(Waypoint::at(ahead, origin.passed));
        }
        let mut search = None;
        if let Room::Ground(ground) = &self.room {
            search = Some(ground_search::Search::new(ground, &self.gates, manner, halt));
        }
        for pass in origin.passed..stops.len() {
            let from = points[points.len() - 1].position;
            points.extend(
                search.as_mut().and_then(|it| it.leg(from, &mut stops, pass)).unwrap_or_default(),
            );
            let reached = points[points.len() - 1];
            if reached.passed == pass {
                points.extend(self.direct_leg(reached.position, &stops, pass, manner, halt));
            }
        }
        let mut draft = Draft::through(&points, stops, self.spacing());
        draft.run_out(RUN_OUT_SECONDS * self.controls.speed, self.spacing());
        self.smooth(&mut draft, manner);
        draft
    }

    /// Makes a line shorter and rounder, as far as the walls and the gates allow.
    pub fn smooth(&self, draft: &mut Draft, manner: &Manner) {
        if self.controls.view == View::Upright {
            smoothing::smooth(self, draft, manner);
        }
    }

    /// A leg that meets its gate square on, and that in the air goes round what is in the way.
    fn direct_leg(
        &self,
        from: DVec3,
        stops: &[Stop],
        pass: usize,
        manner: &Manner,
        halt: &Halt,
    ) -> Vec<Waypoint> {
        let centre = self.gates.centre(&stops[pass]);
        let forward =
            self.gates.forward(&stops[pass]).unwrap_or((centre - from).normalize_or_zero());
        let mut reach = (manner.stiffness / 2.0).max(self.controls.radius);
        reach = reach.min(from.distance(centre) / 4.0);
        if let Some(next) = stops.get(pass + 1) {
            reach = reach.min(self.gates.centre(next).distance(centre) / 4.0);
        }
        let step = forward * reach.max(self.controls.radius / 2.0);
        let mut way = vec![centre - step];
        if let Room::Air(air) = &self.room {
            way = air.find_way(from, centre - step, manner, halt).unwrap_or(way);
        }
        let mut leg: Vec<Waypoint> =
            way.into_iter().map(|point| Waypoint::at(point, pass)).collect();
        if let Some(last) = leg.last_mut() {
            last.is_kept = true;
        }
        leg.push(Waypoint { is_kept: true, ..Waypoint::at(centre + step, pass + 1) });
        leg
    }
}
