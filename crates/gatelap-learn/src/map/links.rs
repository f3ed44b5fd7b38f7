//! The jumps that lead from one floor to another.

use std::collections::HashMap;
use std::sync::OnceLock;

use gatelap_drive::{Controls, Jump};
use glam::DVec3;

use super::ground::Ground;
use super::solids::Span;

/// A jump may fall for this many seconds beyond its own landing.
const LONGEST_DROP: f64 = 0.6;
/// About this many take-offs and landings lie along the longest jump.
const ANCHORS_PER_REACH: f64 = 12.0;
/// No jump relies on more than this share of its reach.
const BOLDEST: f64 = 1.1;
/// A racer that cannot jump may still fly off a ramp. This is its climb, as a share of its speed.
const RAMP_CLIMB: f64 = 0.25;
const USUAL_GRAVITY: f64 = 9.8;

/// A jump to a floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: usize,
    /// Which of the racer's jumps it takes. A flight off a ramp takes none.
    pub jump: Option<usize>,
    /// The share of that jump's reach that it needs.
    pub share: f64,
    /// How far the racer could have run in the time that it is in the air.
    pub cost: f64,
    /// If the landing is overhead, the X at which the racer rises past its end.
    pub round: Option<f64>,
    arc: usize,
    ticks: (usize, usize),
}

/// A racer's height after each tick of a jump, carried on below the ground that it left.
struct Arc {
    heights: Vec<f64>,
    peak: f64,
}

impl Arc {
    fn of(jump: &Jump, gravity: f64, tick: f64) -> Self {
        let mut heights = jump.heights.clone();
        // The last tick was cut short by the landing.
        heights.truncate(heights.len().saturating_sub(1).max(2));
        let mut fall = heights[heights.len() - 2] - heights[heights.len() - 1];
        for _ in 0..(LONGEST_DROP / tick) as usize {
            fall += gravity * tick * tick;
            heights.push(heights[heights.len() - 1] - fall);
        }
        Self { peak: heights.iter().copied().fold(0.0, f64::max), heights }
    }

    /// The first and the last tick at which it is at least that high.
    fn ticks_above(&self, height: f64) -> Option<(usize, usize)> {
        let is_above = |it: &f64| *it >= height;
        Some((self.heights.iter().position(is_above)?, self.heights.iter().rposition(is_above)?))
    }
}

#[derive(Default)]
pub(super) struct Links {
    arcs: Vec<Arc>,
    can_jump: bool,
    /// The metres that the racer covers in a tick.
    stride: f64,
    /// Take-offs and landings are a few floors out of each square of this many cells.
    block: i32,
    reach_in_blocks: i32,
    anchors: HashMap<(i32, i32), Vec<usize>>,
    found: HashMap<usize, OnceLock<Vec<Link>>>,
}

impl Links {
    pub fn new(ground: &Ground, controls: &Controls) -> Self {
        let tick = controls.tick;
        let mut arcs: Vec<Arc> =
            controls.jumps.iter().map(|it| Arc::of(it, controls.gravity, tick)).collect();
        let can_jump = !arcs.is_empty();
        if !can_jump {
            arcs.push(Arc::of(&ramp_flight(controls.speed, tick), USUAL_GRAVITY, tick));
        }
        let stride = controls.speed * tick;
        let reach =
            arcs.iter().map(|arc| arc.heights.len()).max().unwrap_or_default() as f64 * stride;
        let per_reach = if ground.solids.depth == 1 { 4.0 } else { 1.0 } * ANCHORS_PER_REACH;
        let block = (reach / per_reach / ground.solids.cell).ceil().max(1.0);
        let reach_in_blocks = (reach / (block * ground.solids.cell)).ceil() as i32;
        let mut links = Self {
            arcs,
            can_jump,
            stride,
            block: block as i32,
            reach_in_blocks,
            ..Self::default()
        };
        links.choose_anchors(ground);
        links
    }

    /// Each square keeps, for each of its levels, the floor that is furthest from an edge, and one
    /// that is at an edge if it has any.
    fn choose_anchors(&mut self, ground: &Ground) {
        for (index, floor) in
            ground.floors.iter().enumerate().filter(|(_, it)| ground.has_headroom(it))
        {
            let square = (floor.column.0 / self.block, floor.column.1 / self.block);
            let anchors = self.anchors.entry(square).or_default();
            let is_alike = |other: &&mut usize| {
                let other = &ground.floors[**other];
                f64::from(other.y - floor.y).abs() < ground.headroom / 2.0
                    && (other.to_edge == 0.0) == (floor.to_edge == 0.0)
            };
            match anchors.iter_mut().find(is_alike) {
                Some(other) if floor.to_edge > ground.floors[*other].to_edge => *other = index,
                Some(_) => {}
                None => anchors.push(index),
            }
        }
        self.found =
            self.anchors.values().flatten().map(|&index| (index, OnceLock::new())).collect();
    }

    pub fn can_jump(&self) -> bool {
        self.can_jump
    }

    /// Some points on the way of a jump.
    pub fn way_of(&self, link: &Link, from: DVec3, to: DVec3) -> [DVec3; 7] {
        let heights = &self.arcs[link.arc].heights;
        std::array::from_fn(|step| {
            let share = step as f64 / 6.0;
            let height = heights[(link.ticks.1 as f64 * share) as usize];
            from.lerp(to, share).with_y(if step == 0 { from.y } else { from.y + height })
        })
    }

    pub fn highest(&self) -> f64 {
        self.arcs.iter().filter(|_| self.can_jump).map(|arc| arc.peak).fold(0.0, f64::max)
    }

    /// The jumps from a floor. Most floors have none.
    pub fn from<'a>(&'a self, ground: &Ground, index: usize) -> &'a [Link] {
        self.found.get(&index).map_or(&[], |links| links.get_or_init(|| self.find(ground, index)))
    }

    fn find(&self, ground: &Ground, from: usize) -> Vec<Link> {
        let (x, z) = ground.floors[from].column;
        let span = -self.reach_in_blocks..=self.reach_in_blocks;
        let across = if ground.solids.depth == 1 { 0..=0 } else { span.clone() };
        let squares = span.flat_map(|dx| {
            across.clone().map(move |dz| (x / self.block + dx, z / self.block + dz))
        });
        let mut links = Vec::new();
        for &to in squares.filter_map(|square| self.anchors.get(&square)).flatten() {
            let offset = ground.position_on(to) - ground.position_on(from);
            let open_ground = f64::from(ground.floors[from].to_edge + ground.floors[to].to_edge);
            if open_ground < offset.with_y(0.0).length() || offset.y > ground.headroom {
                links.extend(
                    (0..self.arcs.len()).filter_map(|arc| self.link(ground, from, to, arc)),
                );
            }
        }
        links
    }

    fn link(&self, ground: &Ground, from: usize, to: usize, arc: usize) -> Option<Link> {
        /// Rising to a share of a jump's height is as hard as going this much less of its reach.
        const EASIER_UPWARD: f64 = 0.15;
        let (start, end) = (ground.position_on(from), ground.position_on(to));
        let ticks = self.arcs[arc].ticks_above(end.y - start.y)?;
        let cost = (ticks.1 + 1) as f64 * self.stride;
        let upward = (end.y - start.y) / self.arcs[arc].peak - EASIER_UPWARD;
        let share = ((end - start).with_y(0.0).length() / cost).max(upward);
        let mut link =
            Link { to, jump: self.can_jump.then_some(arc), share, cost, round: None, arc, ticks };
        if share <= BOLDEST && !is_clear(ground, from, to, &self.arcs[arc], ticks) {
            let x = way_round(ground, from, to)?;
            // The racer has to be out from under the landing well before it is level with it.
            let out = (x - start.x).abs() / (0.6 * (ticks.0 + 1) as f64 * self.stride);
            let back = (x - end.x).abs() / ((ticks.1 - ticks.0 + 1) as f64 * self.stride);
            link.share = upward.max(out).max(back);
            link.round = Some(x);
        }
        (link.share <= BOLDEST).then_some(link)
    }
}

/// The racer is taken to rise to its landing's height first, and then to cross.
fn is_clear(
    ground: &Ground,
    from: usize,
    to: usize,
    arc: &Arc,
    (first, last): (usize, usize),
) -> bool {
    let (start, end) = (ground.position_on(from), ground.position_on(to));
    let floor = f64::from(ground.floors[from].y);
    let slack = 0.15 * ground.headroom;
    let rise = (end.y - start.y).max(0.0);
    if ground.solids.is_solid(
        ground.floors[from].column,
        floor + slack,
        floor + rise + ground.headroom,
    ) {
        return false;
    }
    let steps = ((end - start).with_y(0.0).length() / ground.solids.cell).ceil() as usize;
    let mut is_needed = false;
    for step in 1..steps.max(1) {
        let share = step as f64 / steps as f64;
        let feet = floor + arc.heights[first + ((last - first) as f64 * share) as usize];
        let point = start.lerp(end, share);
        let column = ground.solids.column_at(point);
        if ground.solids.is_solid(column, feet + slack, feet + ground.headroom) {
            return false;
        }
        let is_ground = |span: &Span| (f64::from(span.high) - floor).abs() < slack;
        let has_ground = ground.solids.spans_in(column).iter().any(is_ground);
        is_needed |=
            !has_ground || ground.solids.is_solid(column, floor + slack, floor + ground.headroom);
    }
    is_needed || rise > slack
}

fn ramp_flight(speed: f64, tick: f64) -> Jump {
    let height = |ticks: u32| {
        let seconds = f64::from(ticks) * tick;
        RAMP_CLIMB * speed * seconds - USUAL_GRAVITY * seconds * seconds / 2.0
    };
    let count = (2.0 * RAMP_CLIMB * speed / USUAL_GRAVITY / tick) as u32;
    Jump { hold: 0, again: None, heights: (1..=count.max(3)).map(height).collect() }
}

/// In a side view, the X just beyond the end of a platform, where there is room to rise to it.
fn way_round(ground: &Ground, from: usize, to: usize) -> Option<f64> {
    let (low, high) = (&ground.floors[from], &ground.floors[to]);
    let (floor, top) = (f64::from(low.y), f64::from(high.y));
    if ground.solids.depth > 1 || high.to_edge > 0.0 || top - floor < ground.headroom {
        return None;
    }
    let cells = (1.5 * ground.radius / ground.solids.cell).ceil() as i32;
    let slack = 0.15 * ground.headroom;
    let is_free = |x: i32, up_to: f64| {
        !ground.solids.is_solid((x, 0), floor + slack, up_to + ground.headroom)
    };
    let is_open = |side: &i32| {
        let beyond = high.column.0 + side * cells;
        let way_out = low.column.0.min(beyond)..=low.column.0.max(beyond);
        (1..=cells + 1).all(|step| is_free(high.column.0 + side * step, top))
            && way_out.into_iter().all(|x| is_free(x, floor))
    };
    let side = [-1, 1].into_iter().find(is_open)?;
    Some(ground.solids.middle_of((high.column.0 + side * cells, 0), 0.0).x)
}
