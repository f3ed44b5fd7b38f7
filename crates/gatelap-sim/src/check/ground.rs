//! The rules that hold a course against its terrain.

use gatelap::course_file::Soundness;
use gatelap::{Course, Shape};
use glam::{DVec3, Vec3Swizzles};

use super::band::Band;
use super::{Finding, Rule, legs, outline};
use crate::{MoverKind, Obstacle, ObstacleKind, World};

/// Ground this near a tree is forest.
const FOREST_REACH: f64 = 6.0;
/// Someone on the ground passes under whatever is higher than this.
const HEADROOM: f64 = 2.0;

/// The least value seen, where, and over what.
#[derive(Clone, Copy)]
struct Least(f64, DVec3, &'static str);

impl Least {
    const NONE: Self = Self(f64::INFINITY, DVec3::ZERO, "");

    fn see(&mut self, value: f64, place: DVec3, what: &'static str) {
        if value < self.0 {
            *self = Self(value, place, what);
        }
    }
}

struct Surveyor<'a> {
    world: &'a World,
    rules: &'a Soundness,
    gate: usize,
    findings: Vec<Finding>,
}

pub fn survey(
    course: &Course,
    rules: &Soundness,
    world: &World,
    mover: Option<MoverKind>,
) -> Vec<Finding> {
    let mut surveyor = Surveyor { world, rules, gate: 0, findings: Vec::new() };
    for (gate, from, to) in legs(course) {
        surveyor.gate = gate;
        surveyor.air(&Band::new(from, to, 0.0));
        surveyor.corridor(from, to, mover.map_or(0.0, MoverKind::radius));
    }
    for (index, gate) in course.gates().iter().enumerate() {
        surveyor.gate = index;
        gate.ways().for_each(|way| surveyor.frame(way));
    }
    surveyor.findings
}

impl Surveyor<'_> {
    /// Notes that the value has to be over `needed`, unless nothing was seen.
    fn note(&mut self, rule: Rule, Least(value, place, _): Least, needed: f64, account: String) {
        let finding = Finding { rule, gate: self.gate, place, margin: value - needed, account };
        self.findings.extend(value.is_finite().then_some(finding));
    }

    fn clearance(&self, line: &Band, obstacles: &[&Obstacle], least: &mut Least) {
        let water = self.world.water();
        line.visit_ground(self.world.terrain(), |ground, _| {
            let point = line.line_at(ground.xz());
            least.see(
                point.y - ground.y.max(water),
                point,
                if water > ground.y { "the water" } else { "the ground" },
            );
        });
        for obstacle in obstacles.iter().filter(|it| line.may_come_within(it, 0.0)) {
            if let Some(point) = line.lowest_over(obstacle, 0.0) {
                least.see(point.y - obstacle.top, point, obstacle.kind.name());
            }
        }
    }

    fn obstacles_near(&self, line: &Band, reach: f64) -> Vec<&Obstacle> {
        self.world.obstacles().iter().filter(|it| line.may_come_within(it, reach)).collect()
    }

    fn note_clearance(&mut self, rule: Rule, what: &str, least: Least, needed: f64) {
        let side = if least.0 < 0.0 { "below the top of" } else { "above" };
        self.note(
            rule,
            least,
            needed,
            format!("{what} is {:.2} m {side} {}", least.0.abs(), least.2),
        );
    }

    fn air(&mut self, line: &Band) {
        if let Some(needed) = self.rules.clearance {
            let mut least = Least::NONE;
            self.clearance(line, &self.obstacles_near(line, 0.0), &mut least);
            self.note_clearance(Rule::Clearance, "the line to it", least, needed);
        }
        if let Some(needed) = self.rules.forest_height {
            let mut least = Least::NONE;
            let trees = self
                .obstacles_near(line, FOREST_REACH)
                .into_iter()
                .filter(|it| it.kind == ObstacleKind::Tree);
            for point in trees.filter_map(|tree| line.lowest_over(tree, FOREST_REACH)) {
                least.see(point.y - self.world.sea_level().unwrap_or(0.0), point, "");
            }
            let account =
                format!("the line to it is {:.2} m up over forest, and needs {needed}", least.0);
            self.note(Rule::ForestHeight, least, needed, account);
        }
    }

    fn frame(&mut self, gate: &gatelap::Gate) {
        let has_frame = matches!(gate.shape(), Shape::Ring { .. } | Shape::Rectangle { .. });
        let Some(needed) = self.rules.clearance.filter(|_| has_frame) else { return };
        let (mut least, outline) = (Least::NONE, outline(gate));
        let reach = outline[0].distance(gate.centre());
        let obstacles = self.obstacles_near(&Band::new(gate.centre(), gate.centre(), 0.0), reach);
        for side in outline.windows(2) {
            self.clearance(&Band::new(side[0], side[1], 0.0), &obstacles, &mut least);
        }
        self.note_clearance(Rule::GateClearance, "its frame", least, needed);
    }

    fn corridor(&mut self, from: DVec3, to: DVec3, mover_radius: f64) {
        let (rules, world) = (self.rules, self.world);
        let width = rules.corridor.unwrap_or(0.0);
        let band = Band::new(from, to, width);
        let (mut inside, (low, high)) = (Least::NONE, world.terrain().bounds());
        for &corner in band.corners() {
            inside.see((corner - low).min(high - corner).min_element(), band.line_at(corner), "");
        }
        let side = if inside.0 < 0.0 { "past" } else { "from" };
        self.note(
            Rule::OnMap,
            inside,
            0.0,
            format!("the way to it is {:.2} m {side} the edge of the terrain", inside.0.abs()),
        );

        let on_land = rules.on_land == Some(true);
        if !on_land && rules.max_slope.is_none() && rules.min_depth.is_none() {
            return;
        }
        let (mut dry, mut deep, mut gentle) = (Least::NONE, Least::NONE, Least::NONE);
        band.visit_ground(world.terrain(), |ground, slope| {
            dry.see(ground.y - world.sea_level().unwrap_or(f64::NEG_INFINITY), ground, "");
            deep.see(world.sea_level().map_or(0.0, |level| level - ground.y), ground, "");
            gentle.see(-slope, ground, "");
        });
        if on_land {
            let side = if dry.0 < 0.0 { "under" } else { "above the" };
            self.note(
                Rule::OnLand,
                dry,
                0.0,
                format!("the way to it is {:.2} m {side} water", dry.0.abs()),
            );
        }
        if let Some(limit) = rules.max_slope {
            let account =
                format!("the way to it has a slope of {:.3}, and the limit is {limit}", -gentle.0);
            self.note(Rule::Slope, gentle, -limit, account);
        }
        if let Some(needed) = rules.min_depth {
            let account =
                format!("the way to it has {:.2} m of water, and needs {needed}", deep.0.max(0.0));
            self.note(Rule::Depth, deep, needed, account);
        }
        self.obstruction(&band, (width / 2.0).max(mover_radius));
    }

    fn obstruction(&mut self, band: &Band, needed: f64) {
        let (mut room, is_on_water) = (Least::NONE, self.rules.min_depth.is_some());
        for obstacle in self.obstacles_near(band, needed + FOREST_REACH) {
            let surface = self.world.terrain().height(obstacle.centre).max(self.world.water());
            if obstacle.bottom < surface + HEADROOM
                && (is_on_water || obstacle.kind != ObstacleKind::Deck)
            {
                let (distance, place) = band.nearest(obstacle);
                room.see(distance, place, obstacle.kind.name());
            }
        }
        let account = format!(
            "the way to it is {:.2} m from {}, and needs {needed}",
            room.0.max(0.0),
            room.2
        );
        self.note(Rule::Obstacle, room, needed, account);
    }
}
