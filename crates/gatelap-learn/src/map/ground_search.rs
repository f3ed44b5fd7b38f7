//! Finds the way over the ground from gate to gate, with A*.

use std::collections::HashMap;

use glam::DVec3;
use pathfinding::prelude::{astar, build_path, dijkstra_all};

use super::draft::Waypoint;
use super::ground::{DIRECTIONS, Ground};
use super::links::Link;
use super::{Gates, Manner, Stop};
use crate::Halt;

/// Costs are whole numbers of this many to a metre.
const UNITS: f64 = 1000.0;
/// In radii: what any jump costs, and what the boldest costs on top.
const JUMP_COST: f64 = 1.0;
const RISK_COST: f64 = 2.5;
/// A take-off and a landing cost as much as walking this many radii there.
const TAKE_OFF_RADII: f64 = 1.0;
const LANDING_RADII: f64 = 3.0;
/// A drop costs this much for each metre that it falls.
const DROP_COST: f64 = 1.0;
/// The shares of its highest jump at which a racer may meet a gate that is too high for it.
const RISES: [f64; 3] = [0.0, 0.45, 0.85];

/// A floor, and how many of the gates in view have been passed.
type Node = (usize, usize);

/// A leg, with what its gate turned out to need.
type Leg = (Vec<Waypoint>, Stop);

pub(super) struct Search<'a> {
    ground: &'a Ground,
    gates: &'a Gates,
    manner: &'a Manner,
    halt: &'a Halt,
    /// The legs so far, by their first floor and their gates, since each lap has the same.
    known: HashMap<(usize, Vec<usize>), Option<Leg>>,
    /// Whether any jump will do, and any flight off a ramp.
    is_desperate: bool,
}

impl<'a> Search<'a> {
    pub fn new(ground: &'a Ground, gates: &'a Gates, manner: &'a Manner, halt: &'a Halt) -> Self {
        Self { ground, gates, manner, halt, known: HashMap::new(), is_desperate: false }
    }

    /// The way through the gate of one pass. It looks one gate further, so as to leave it well.
    /// If there is no such way, it ends as near to the gate as can be reached.
    pub fn leg(&mut self, from: DVec3, stops: &mut [Stop], pass: usize) -> Option<Vec<Waypoint>> {
        let last_gate = pass.checked_sub(1).map(|before| self.gates.centre(&stops[before]));
        let floor_under = |point| self.ground.floor_under(point, self.ground.headroom);
        let start = floor_under(from).or_else(|| floor_under(last_gate?))?;
        let ahead = &stops[pass..stops.len().min(pass + 2)];
        let key = (start, ahead.iter().map(|stop| stop.gate).collect());
        if !self.known.contains_key(&key) {
            let leg = self.find_somehow(start, ahead);
            self.known.insert(key.clone(), leg);
        }
        let (mut leg, stop) = self.known[&key].clone()?;
        stops[pass] = stop;
        leg.iter_mut().for_each(|point| point.passed += pass);
        Some(leg)
    }

    fn find_somehow(&mut self, start: usize, ahead: &[Stop]) -> Option<Leg> {
        self.is_desperate = false;
        let found = self.find(start, ahead).or_else(|| self.find(start, &ahead[..ahead.len() - 1]));
        self.is_desperate = true;
        let bare = Stop { margin: 0.0, ..ahead[0] };
        found.or_else(|| self.find(start, &[bare])).or_else(|| self.approach(start, bare))
    }

    /// A lift, a door or a spring that the map does not know is likeliest to be near the gate.
    fn approach(&mut self, start: usize, stop: Stop) -> Option<Leg> {
        /// Height counts this much, since whatever takes a racer up begins below.
        const WEIGHTS: DVec3 = DVec3::new(1.0, 0.25, 1.0);
        self.is_desperate = false;
        let successors = |node: &Node| {
            self.successors(*node, &[stop]).into_iter().filter(|((_, passed), _)| *passed == 0)
        };
        let reached = dijkstra_all(&(start, 0), successors);
        let gap = |&&(floor, _): &&Node| {
            let offset = (self.ground.position_on(floor) - self.gates.centre(&stop)) * WEIGHTS;
            ((offset.length() * UNITS) as u64, floor)
        };
        let nearest = reached.keys().min_by_key(gap)?;
        self.follow(&build_path(nearest, &reached), &stop)
    }

    fn find(&self, start: usize, stops: &[Stop]) -> Option<Leg> {
        let first = stops.first()?;
        let between = stops.get(1).map_or(0.0, |second| {
            let centre = self.gates.centre(first);
            self.gates.least_distance(second, centre) - self.gates.widest()
        });
        let estimate = |&(floor, passed): &Node| {
            let Some(stop) = stops.get(passed) else { return 0 };
            let distance = self.gates.least_distance(stop, self.ground.position_on(floor));
            ((distance + if passed == 0 { between.max(0.0) } else { 0.0 }) * UNITS) as u64
        };
        let is_goal = |&(_, passed): &Node| passed == stops.len();
        let (path, _) =
            astar(&(start, 0), |node| self.successors(*node, stops), estimate, is_goal)?;

        self.follow(&path, first)
    }

    /// The waypoints of a path, as far as its first gate.
    fn follow(&self, path: &[Node], first: &Stop) -> Option<Leg> {
        let mut leg = Vec::new();
        for pair in path.windows(2) {
            let ((from, _), (to, passed)) = (pair[0], pair[1]);
            let is_step =
                (0..DIRECTIONS.len()).any(|it| self.ground.neighbour(from, it) == Some(to));
            let is_taken = |link: &&Link| {
                !is_step
                    && link.to == to
                    && self.crossing(first, from, to, Some(link)).is_some() == (passed > 0)
            };
            let price = |link: &&Link| (self.cost_of(from, link) * UNITS) as u64;
            let link = self.links_from(from).filter(is_taken).min_by_key(price);
            let mut point = Waypoint::at(self.ground.position_on(to), passed);
            point.flight = link.map(|link| link.jump);
            point.round = link.and_then(|link| link.round);
            point.is_kept = passed > 0;
            if passed > 0 {
                let mut before = Waypoint::at(self.ground.position_on(from), 0);
                before.is_kept = true;
                leg.extend([before, point]);
                let rise = self.crossing(first, from, to, link)?;
                return Some((leg, Stop { rise, ..*first }));
            }
            leg.push(point);
        }
        Some((leg, *first))
    }

    fn links_from(&self, floor: usize) -> impl Iterator<Item = &Link> {
        let is_allowed = self.is_desperate || self.ground.links.can_jump();
        let links = if is_allowed { self.ground.links.from(self.ground, floor) } else { &[] };
        links.iter().filter(|link| self.is_desperate || link.share <= self.manner.boldness)
    }

    /// How far above the ground a move meets the gate, if it does.
    fn crossing(&self, stop: &Stop, from: usize, to: usize, link: Option<&Link>) -> Option<f64> {
        let (from, to) = (self.ground.position_on(from), self.ground.position_on(to));
        let highest = self.ground.links.highest();
        if self.gates.least_distance(stop, from) > from.distance(to) + highest {
            return None;
        }
        if let Some(link) = link {
            let way = self.ground.links.way_of(link, from, to);
            return way
                .windows(2)
                .any(|it| self.gates.is_crossed(stop, it[0], it[1]))
                .then_some(0.0);
        }
        let mut rises = RISES.into_iter().map(|share| share * highest);
        rises.find(|&rise| self.gates.is_crossed(&Stop { rise, ..*stop }, from, to))
    }

    fn cost_of(&self, from: usize, link: &Link) -> f64 {
        let risk = RISK_COST * (link.share / self.manner.boldness).powi(8);
        let footing = TAKE_OFF_RADII * (self.ground.cost_at(from, self.manner) - 1.0)
            + LANDING_RADII * (self.ground.cost_at(link.to, self.manner) - 1.0);
        let distance = self.ground.position_on(from).distance(self.ground.position_on(link.to));
        link.cost.max(distance) + (JUMP_COST + risk + footing) * self.ground.radius
    }

    fn successors(&self, (floor, passed): Node, stops: &[Stop]) -> Vec<(Node, u64)> {
        let mut found = Vec::new();
        if self.halt.is_due() {
            return found;
        }
        let (ground, radius) = (self.ground, self.ground.radius);
        let mut add = |to: usize, mut cost: f64, link: Option<&Link>| {
            let rise = self.crossing(&stops[passed], floor, to, link);
            if rise.is_some_and(|rise| rise > 0.0) {
                cost += (JUMP_COST + RISK_COST) * radius;
            }
            found.push(((to, passed + usize::from(rise.is_some())), (cost * UNITS) as u64));
        };
        for direction in 0..DIRECTIONS.len() {
            let Some(to) = ground.neighbour(floor, direction) else { continue };
            let length = ground.step_length(direction);
            let drop = (f64::from(ground.floors[floor].y - ground.floors[to].y) - length).max(0.0);
            add(to, length * ground.cost_at(to, self.manner) + DROP_COST * drop, None);
        }
        for link in self.links_from(floor) {
            add(link.to, self.cost_of(floor, link), Some(link));
        }
        found
    }
}
