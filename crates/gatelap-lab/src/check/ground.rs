//! The rules that hold a course against its terrain.

use std::collections::BTreeMap;

use gatelap::course_file::Soundness;
use gatelap::{Course, Gate, Shape, layout};
use glam::{DVec3, Vec3Swizzles};

use super::band::Band;
use super::finding::{Finding, Rule};
use super::lines::{self, Moment};
use crate::sweep;
use crate::world::{Obstacle, ObstacleKind, World};

/// Ground this near a tree is forest.
const FOREST_REACH: f64 = 6.0;
/// An obstacle is still measured when it is this much further away than the rule needs.
const OBSTACLE_REACH: f64 = 6.0;

/// The least value that has been seen so far.
#[derive(Clone, Copy)]
struct Least {
    value: f64,
    place: DVec3,
    /// What it was measured to, such as "a tree", where the rule has to say.
    thing: &'static str,
}

impl Least {
    const NONE: Self = Self { value: f64::INFINITY, place: DVec3::ZERO, thing: "" };

    fn see(&mut self, value: f64, place: DVec3) {
        self.see_thing(value, place, "");
    }

    fn see_thing(&mut self, value: f64, place: DVec3, thing: &'static str) {
        if value < self.value {
            *self = Self { value, place, thing };
        }
    }
}

struct Surveyor<'a> {
    world: &'a World,
    rules: &'a Soundness,
    /// The vehicle passes under whatever is higher than this.
    headroom: f64,
    /// The gate that is being measured, or that the leg being measured leads to.
    gate: usize,
    /// Where a moving gate stands for that measurement.
    moment: Option<Moment>,
    /// The worst place so far for each rule at each gate.
    findings: BTreeMap<(usize, Rule), Finding>,
}

pub fn survey(
    course: &Course,
    rules: &Soundness,
    world: &World,
    vehicle_radius: f64,
    headroom: f64,
) -> Vec<Finding> {
    let mut surveyor =
        Surveyor { world, rules, headroom, gate: 0, moment: None, findings: BTreeMap::new() };
    for leg in layout::legs(course) {
        surveyor.gate = leg.gate;
        for piece in lines::pieces(course, &leg) {
            surveyor.moment = piece.moment;
            surveyor.check_way(piece.from, piece.to, vehicle_radius);
        }
    }
    for (index, gate) in course.gates().iter().enumerate() {
        surveyor.gate = index;
        for way in gate.ways() {
            surveyor.moment = None;
            surveyor.check_frame(way);
            for pose in sweep::poses(way) {
                surveyor.moment = Some(Moment { gate: index, seconds: pose.seconds });
                surveyor.check_frame(&pose.gate);
            }
        }
    }
    surveyor.findings.into_values().collect()
}

impl<'a> Surveyor<'a> {
    fn check_way(&mut self, from: DVec3, to: DVec3, vehicle_radius: f64) {
        let line = Band::new(from, to, 0.0);
        self.check_clearance(&line);
        self.check_forest_height(&line);

        let rules = self.rules;
        let width = rules.corridor.unwrap_or(0.0);
        let corridor = Band::new(from, to, width);
        self.check_on_map(&corridor);
        if rules.on_land == Some(true) || rules.max_slope.is_some() || rules.min_depth.is_some() {
            self.check_surface(&corridor);
            self.check_obstacles(&corridor, (width / 2.0).max(vehicle_radius));
        }
    }

    /// Notes that the value has to be over `needed`, unless nothing was seen.
    fn note(&mut self, rule: Rule, least: Least, needed: f64, account: String) {
        let gate = self.gate;
        let margin = least.value - needed;
        let has_worse =
            self.findings.get(&(gate, rule)).is_some_and(|worst| worst.margin <= margin);
        if !least.value.is_finite() || has_worse {
            return;
        }
        let account = account + &Moment::remark(self.moment);
        self.findings
            .insert((gate, rule), Finding { rule, gate, place: least.place, margin, account });
    }

    fn note_clearance(&mut self, rule: Rule, subject: &str, least: Least, needed: f64) {
        let side = if least.value < 0.0 { "below the top of" } else { "above" };
        let account = format!("{subject} is {:.2} m {side} {}", least.value.abs(), least.thing);
        self.note(rule, least, needed, account);
    }

    fn obstacles_near(&self, line: &Band, reach: f64) -> Vec<&'a Obstacle> {
        let all = self.world.obstacles().iter();
        all.filter(|obstacle| line.may_come_within(obstacle, reach)).collect()
    }

    /// Measures how high a line is over the ground, the water and those obstacles.
    fn measure_clearance(&self, line: &Band, obstacles: &[&Obstacle], least: &mut Least) {
        let water = self.world.water();
        line.visit_ground(self.world.terrain(), |ground, _| {
            let point = line.line_at(ground.xz());
            let thing = if water > ground.y { "the water" } else { "the ground" };
            least.see_thing(point.y - ground.y.max(water), point, thing);
        });
        for obstacle in obstacles {
            if line.may_come_within(obstacle, 0.0)
                && let Some(point) = line.lowest_over(obstacle, 0.0)
            {
                least.see_thing(point.y - obstacle.top, point, obstacle.kind.name());
            }
        }
    }

    fn check_clearance(&mut self, line: &Band) {
        let Some(needed) = self.rules.clearance else { return };
        let mut least = Least::NONE;
        self.measure_clearance(line, &self.obstacles_near(line, 0.0), &mut least);
        self.note_clearance(Rule::Clearance, "the line to it", least, needed);
    }

    fn check_forest_height(&mut self, line: &Band) {
        let Some(needed) = self.rules.forest_height else { return };
        let sea_level = self.world.sea_level().unwrap_or(0.0);
        let mut least = Least::NONE;
        for obstacle in self.obstacles_near(line, FOREST_REACH) {
            if obstacle.kind == ObstacleKind::Tree
                && let Some(point) = line.lowest_over(obstacle, FOREST_REACH)
            {
                least.see(point.y - sea_level, point);
            }
        }
        let height = least.value;
        let account = format!("the line to it is {height:.2} m up over forest, and needs {needed}");
        self.note(Rule::ForestHeight, least, needed, account);
    }

    fn check_frame(&mut self, gate: &Gate) {
        let Some(needed) = self.rules.clearance else { return };
        if !matches!(gate.shape(), Shape::Ring { .. } | Shape::Rectangle { .. }) {
            return;
        }
        let outline = layout::outline(gate);
        let centre = Band::new(gate.centre(), gate.centre(), 0.0);
        let obstacles = self.obstacles_near(&centre, outline[0].distance(gate.centre()));
        let mut least = Least::NONE;
        for side in outline.windows(2) {
            self.measure_clearance(&Band::new(side[0], side[1], 0.0), &obstacles, &mut least);
        }
        self.note_clearance(Rule::GateClearance, "its frame", least, needed);
    }

    fn check_on_map(&mut self, corridor: &Band) {
        let (low, high) = self.world.terrain().bounds();
        let mut inside = Least::NONE;
        for &corner in corridor.corners() {
            let to_edge = (corner - low).min(high - corner).min_element();
            inside.see(to_edge, corridor.line_at(corner));
        }
        let side = if inside.value < 0.0 { "past" } else { "from" };
        let metres = inside.value.abs();
        let account = format!("the way to it is {metres:.2} m {side} the edge of the terrain");
        self.note(Rule::OnMap, inside, 0.0, account);
    }

    /// Checks for dry land, slope and depth, in one pass over the ground.
    fn check_surface(&mut self, corridor: &Band) {
        let sea_level = self.world.sea_level();
        let mut dry = Least::NONE;
        let mut deep = Least::NONE;
        // The slope is negated, so that the steepest is the least.
        let mut gentle = Least::NONE;
        corridor.visit_ground(self.world.terrain(), |ground, slope| {
            dry.see(sea_level.map_or(f64::INFINITY, |level| ground.y - level), ground);
            deep.see(sea_level.map_or(0.0, |level| level - ground.y), ground);
            gentle.see(-slope, ground);
        });
        if self.rules.on_land == Some(true) {
            let side = if dry.value < 0.0 { "under" } else { "above the" };
            let account = format!("the way to it is {:.2} m {side} water", dry.value.abs());
            self.note(Rule::OnLand, dry, 0.0, account);
        }
        if let Some(limit) = self.rules.max_slope {
            let slope = -gentle.value;
            let account =
                format!("the way to it has a slope of {slope:.3}, and the limit is {limit}");
            self.note(Rule::Slope, gentle, -limit, account);
        }
        if let Some(needed) = self.rules.min_depth {
            let depth = deep.value.max(0.0);
            let account = format!("the way to it has {depth:.2} m of water, and needs {needed}");
            self.note(Rule::Depth, deep, needed, account);
        }
    }

    fn check_obstacles(&mut self, corridor: &Band, needed: f64) {
        let is_on_water = self.rules.min_depth.is_some();
        let mut room = Least::NONE;
        for obstacle in self.obstacles_near(corridor, needed + OBSTACLE_REACH) {
            let surface = self.world.terrain().height(obstacle.centre).max(self.world.water());
            let is_overhead = obstacle.bottom >= surface + self.headroom;
            let is_walked_on = obstacle.kind == ObstacleKind::Deck && !is_on_water;
            if !is_overhead && !is_walked_on {
                let (distance, place) = corridor.nearest(obstacle);
                room.see_thing(distance, place, obstacle.kind.name());
            }
        }
        let metres = room.value.max(0.0);
        let account =
            format!("the way to it is {metres:.2} m from {}, and needs {needed}", room.thing);
        self.note(Rule::Obstacle, room, needed, account);
    }
}
