//! Stands gates along a recorded route, and sizes them so that any honest line passes.

use glam::DVec3;

use super::manner::Gait;
use super::run::{Run, SAME_WAY, Sides};
use crate::route::Line;
use crate::{GatePlan, Shape};

/// Gates are this many seconds apart, and at least this many times the racer's room to one side.
const SECONDS_APART: f64 = 2.0;
const ROOMS_APART: f64 = 3.0;
const FEWEST_ON_A_CIRCUIT: usize = 4;
const MOST_GATES: usize = 200;
/// A gate is moved by up to this share of the spacing, in this many tries to each side.
const FURTHEST_MOVE: f64 = 0.35;
const TRIES: i32 = 6;
/// The finish stands this many seconds before the end of a stage, since a game may end its level
/// a little sooner for another player.
const SECONDS_BEFORE_END: f64 = 0.3;
/// A gate reaches past the road's edge by this share of the road's width, or by the racer's
/// length or twice its width, whichever is less.
const VERGE: f64 = 0.15;
/// A jumper's gate stands upright unless the sine of the route's slope is greater.
const STEEP: f64 = 0.85;
/// What counts against a place, beside its bend, which costs from 0 to 1.
const COST_OF_MOVING: f64 = 0.08;
const COST_OF_CROWDING: f64 = 0.5;
const COST_OF_MID_AIR: f64 = 0.8;
const COST_OF_JUNCTION: f64 = 0.5;
/// A road that measures more than this many times its usual width is a junction or a yard.
const JUNCTION_WIDTHS: f64 = 2.0;
/// A road is of its usual width up to this many times that.
const USUAL_WIDTHS: f64 = 1.2;

/// A gate, and how good its place is.
struct Site {
    plan: GatePlan,
    cost: f64,
    has_road: bool,
}

/// How far an opening reaches from the route.
#[derive(Clone, Copy)]
struct Opening {
    sides: Sides,
    above: f64,
    /// An opening that reached further to one side would take in another stretch of the route.
    clear_aside: f64,
}

pub(super) struct Laid {
    pub gates: Vec<GatePlan>,
    /// Whether most of them were sized to a road that was measured.
    pub has_road: bool,
}

pub(super) struct Layer<'a> {
    pub run: &'a Run<'a>,
    /// On a circuit it begins at the line, and repeats.
    pub route: &'a Line,
    pub is_closed: bool,
    /// Other places at which the run crossed the line of a circuit.
    pub line_crossings: Vec<DVec3>,
    pub usual_width: Option<f64>,
    /// Where a jumper stood.
    pub footholds: Vec<DVec3>,
}

impl Layer<'_> {
    pub fn lay(&self) -> Laid {
        let manner = &self.run.manner;
        let length = self.route.length();
        let run_out = manner.length.max(SECONDS_BEFORE_END * manner.cruising_speed);
        let first = if self.is_closed { 0.0 } else { self.run.lead().min(length / 4.0) };
        let last = if self.is_closed { length } else { length - run_out.min(length / 4.0) };

        let wanted = (SECONDS_APART * manner.cruising_speed).max(ROOMS_APART * manner.room_aside());
        let fewest = if self.is_closed { FEWEST_ON_A_CIRCUIT } else { 1 };
        let legs = (((last - first) / wanted).ceil() as usize).clamp(fewest, MOST_GATES - 1);
        let spacing = (last - first) / legs as f64;

        let mut sites = vec![self.site_at(first, &self.line_crossings)];
        for leg in 1..legs {
            let even = first + spacing * leg as f64;
            sites.push(self.best_site(even, spacing * FURTHEST_MOVE, -TRIES..=TRIES));
        }
        if !self.is_closed {
            let furthest = (spacing * FURTHEST_MOVE).min(2.0 * manner.length);
            sites.push(self.best_site(last, furthest, -TRIES..=0));
        }
        let on_road = sites.iter().filter(|site| site.has_road).count();
        let has_road = manner.gait == Gait::Drives && 2 * on_road >= sites.len();
        Laid { gates: sites.into_iter().map(|site| site.plan).collect(), has_road }
    }

    fn best_site(&self, even: f64, furthest: f64, tries: impl Iterator<Item = i32>) -> Site {
        let tried = tries.map(|step| {
            let share = f64::from(step) / f64::from(TRIES);
            let mut site = self.site_at(even + furthest * share, &[]);
            site.cost += COST_OF_MOVING * share.abs();
            site
        });
        tried.min_by(|a, b| a.cost.total_cmp(&b.cost)).expect("there is a try")
    }

    /// The gate at that distance along the route. It also takes in the places in `must_hold`.
    fn site_at(&self, distance: f64, must_hold: &[DVec3]) -> Site {
        let manner = &self.run.manner;
        let place = self.route.point_at(distance);
        let facing = self.facing_at(distance);
        let right = facing.cross(DVec3::Y).normalize_or(DVec3::X);
        let edges = self.run.edges_at(place, facing);
        let has_road = edges.left.is_finite() && edges.right.is_finite();

        let sides = self.sides_for(self.without_junction(edges));
        let wanted = Opening { sides, above: manner.room_above(), clear_aside: f64::INFINITY };
        let mut opening = self.clear_of_other_stretches(wanted, distance, facing, right);
        let kept_width =
            (opening.sides.left + opening.sides.right) / (wanted.sides.left + wanted.sides.right);
        let crowding = 1.0 - kept_width.min(opening.above / wanted.above);
        for &other in must_hold {
            let aside = (other - place).dot(right);
            opening.sides.left = opening.sides.left.max(manner.length - aside);
            opening.sides.right = opening.sides.right.max(manner.length + aside);
            opening.above = opening.above.max((other - place).y.abs() + manner.length);
        }
        // Only a road is known to be clear to its middle. Elsewhere that could be inside a hill.
        if !has_road || manner.gait != Gait::Drives {
            let reach = opening.sides.left.max(opening.sides.right);
            let reach = if must_hold.is_empty() { reach.min(self.widest(opening)) } else { reach };
            opening.sides = Sides { left: reach, right: reach };
        }
        let cost = self.bend_at(distance, facing)
            + COST_OF_CROWDING * crowding
            + COST_OF_MID_AIR * self.mid_air_at(place)
            + COST_OF_JUNCTION * self.widening_of(edges);
        Site { plan: self.plan_of(place, facing, right, opening), cost, has_road }
    }

    /// From 0, where a jumper stood, to 1 at its own length from any such place.
    fn mid_air_at(&self, place: DVec3) -> f64 {
        let distances = self.footholds.iter().map(|foothold| foothold.distance(place));
        let Some(nearest) = distances.min_by(f64::total_cmp) else { return 0.0 };
        (nearest / self.run.manner.length).min(1.0)
    }

    /// From 0, where a driver's road is of its usual width, to 1 at a junction.
    fn widening_of(&self, edges: Sides) -> f64 {
        let Some(usual) = self.usual_width else { return 0.0 };
        if self.run.manner.gait != Gait::Drives {
            return 0.0;
        }
        let widths = (edges.left + edges.right) / usual;
        ((widths - USUAL_WIDTHS) / (JUNCTION_WIDTHS - USUAL_WIDTHS)).clamp(0.0, 1.0)
    }

    /// At a junction, the road is taken to reach no more than its usual width to each side.
    fn without_junction(&self, edges: Sides) -> Sides {
        let Some(usual) = self.usual_width else { return edges };
        let measured = |edge: f64| if edge.is_finite() { edge } else { 0.0 };
        if measured(edges.left) + measured(edges.right) <= JUNCTION_WIDTHS * usual {
            return edges;
        }
        let capped = |edge: f64| if edge.is_finite() { edge.min(usual) } else { edge };
        Sides { left: capped(edges.left), right: capped(edges.right) }
    }

    /// An opening that is even about the route may overshoot its narrow side by the racer's room.
    fn widest(&self, opening: Opening) -> f64 {
        let narrow_side = opening.sides.left.min(opening.sides.right);
        (narrow_side + self.run.manner.room_aside()).min(opening.clear_aside.max(narrow_side))
    }

    fn facing_at(&self, distance: f64) -> DVec3 {
        let manner = &self.run.manner;
        let direction = self.route.direction_at(distance, manner.length);
        if manner.gait != Gait::Jumps {
            // A driver weaves, and the gate should face along the road.
            let trend = self.route.direction_at(distance, manner.room_aside());
            return if trend.dot(direction) > SAME_WAY { trend } else { direction };
        }
        // One jump says little about the way that the level goes.
        let reach = manner.room_above();
        let trend = self.route.point_at(distance + reach) - self.route.point_at(distance - reach);
        let trend = trend.normalize_or(direction);
        if trend.dot(manner.up).abs() > STEEP {
            return manner.up * trend.dot(manner.up).signum();
        }
        manner.level(direction).normalize_or(direction)
    }

    /// From 0, where the route goes straight through the gate, to 1.
    fn bend_at(&self, distance: f64, facing: DVec3) -> f64 {
        let manner = &self.run.manner;
        let mut least_alike: f64 = 1.0;
        for reach in [manner.length, manner.room_aside()] {
            for direction in self.route.directions_at(distance, reach) {
                least_alike = least_alike.min(direction.dot(facing));
            }
        }
        (1.0 - least_alike) / 2.0
    }

    fn sides_for(&self, edges: Sides) -> Sides {
        let manner = &self.run.manner;
        let road_width = edges.left + edges.right;
        let verge = if road_width.is_finite() { VERGE * road_width } else { 0.0 };
        let reach = |edge: f64| {
            if !edge.is_finite() {
                return manner.room_aside();
            }
            let past_edge = edge + verge.max(manner.length.min(2.0 * manner.width));
            // A jumper need not keep to its platform.
            if manner.gait == Gait::Jumps { past_edge.max(manner.room_aside()) } else { past_edge }
        };
        Sides { left: reach(edges.left), right: reach(edges.right) }
    }

    /// Narrows the opening so that no other stretch of the route goes through it.
    fn clear_of_other_stretches(
        &self,
        wanted: Opening,
        distance: f64,
        facing: DVec3,
        right: DVec3,
    ) -> Opening {
        let manner = &self.run.manner;
        let place = self.route.point_at(distance);
        let top = right.cross(facing);
        let share_of = |gap: f64| {
            let share = if manner.gait == Gait::Jumps { gap - manner.length } else { gap / 2.0 };
            share.max(1.5 * manner.length)
        };
        let widest = wanted.sides.left.max(wanted.sides.right).max(wanted.above);
        let mut opening = wanted;
        for crossing in self.other_crossings(distance, facing, 3.0 * widest + manner.length) {
            let aside = (crossing - place).dot(right);
            let above = (crossing - place).dot(top).abs();
            let side = if aside < 0.0 { &mut opening.sides.left } else { &mut opening.sides.right };
            let is_clear_above = above > wanted.above && share_of(above) >= wanted.above;
            if share_of(aside.abs()) >= *side || is_clear_above {
                continue;
            }
            if above > aside.abs() {
                opening.above = opening.above.min(share_of(above));
            } else {
                *side = share_of(aside.abs());
                opening.clear_aside = opening.clear_aside.min(aside.abs() - manner.length);
            }
        }
        opening
    }

    /// Where other stretches of the route cross the plane of a gate, within `radius` of it.
    fn other_crossings(&self, distance: f64, facing: DVec3, radius: f64) -> Vec<DVec3> {
        let place = self.route.point_at(distance);
        let length = self.route.length();
        let own_stretch = 2.0 * self.run.manner.room_aside();
        let mut crossings = Vec::new();
        let mut index = 0;
        while index < self.route.segment_count() {
            let segment = self.route.segment(index);
            let to = segment.point_at(segment.end());
            let before = (segment.from - place).dot(facing);
            let after = (to - place).dot(facing);
            let mut apart = (segment.start - distance).abs();
            if self.is_closed {
                apart = apart.min(length - apart);
            }
            if (before < 0.0) != (after < 0.0) && apart > own_stretch + segment.length {
                crossings.push(segment.from.lerp(to, before / (before - after)));
            }
            // The route cannot come nearer by more than a metre for each metre along it.
            let clear_until = segment.end() + (to.distance(place) - radius).max(0.0);
            if clear_until >= length {
                break;
            }
            index = self.route.index_from(index, clear_until).max(index + 1);
        }
        crossings
    }

    fn plan_of(&self, place: DVec3, facing: DVec3, right: DVec3, opening: Opening) -> GatePlan {
        /// The centre is raised by this share of its way to the middle of the road, which may be banked.
        const BANK: f64 = 0.2;
        let manner = &self.run.manner;
        let width = rounded_up(opening.sides.left + opening.sides.right);
        let shift = (opening.sides.right - opening.sides.left) / 2.0;
        let mut centre = place + right * shift + manner.up * manner.middle;
        let shape = if manner.is_flat || manner.gait == Gait::Flies {
            Shape::Ring { radius: width / 2.0 }
        } else {
            let lift = (BANK * shift.abs()).min(manner.height);
            centre.y += lift;
            Shape::Rectangle { width, height: rounded_up(2.0 * (opening.above + lift)) }
        };
        GatePlan::new(centre, shape).facing(facing)
    }
}

/// To two figures, so that the inspector shows a size that a person might have typed.
fn rounded_up(size: f64) -> f64 {
    let step = libm::pow(10.0, libm::floor(libm::log10(size)) - 1.0);
    (size / step).ceil() * step
}
