//! Changes to one stretch of a plan.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use gatelap_drive::{Controls, Habit, Leap, Line, Plan, View, Wait};
use glam::DVec3;

use super::lineage::Score;
use super::{Chance, tunings};
use crate::map::{Manner, Map, Stop};

/// The knots that a change may touch. Its first and last stay where they are.
pub(super) type Stretch = RangeInclusive<usize>;

/// The map is careful, and a racer does not keep exactly to its line. So this share of the changes
/// is tried whatever the map says.
const UNCHECKED: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Sideways,
    Upward,
    Straighten,
    Faster,
    Slower,
    Tune,
    Habit,
    MoveLeap,
    AlterLeap,
    AddLeap,
    DropLeap,
    Wait,
}

impl Kind {
    pub const ALL: [Self; 12] = [
        Self::Sideways,
        Self::Upward,
        Self::Straighten,
        Self::Faster,
        Self::Slower,
        Self::Tune,
        Self::Habit,
        Self::MoveLeap,
        Self::AlterLeap,
        Self::AddLeap,
        Self::DropLeap,
        Self::Wait,
    ];

    /// How likely it is to get a racer past a place where it fails.
    pub fn weight_in_repair(self) -> f64 {
        match self {
            Self::Sideways | Self::MoveLeap => 4.0,
            Self::Upward | Self::Slower | Self::Tune | Self::AlterLeap | Self::AddLeap => 2.0,
            Self::Straighten | Self::Habit | Self::Wait => 1.0,
            Self::Faster | Self::DropLeap => 0.5,
        }
    }
}

/// Puts a plan's jumps and stops in order, and within its line.
pub(crate) fn tidy(plan: &mut Plan) {
    let end = (plan.knots.len() - 1) as f64;
    plan.leaps.sort_by(|a, b| a.from.total_cmp(&b.from));
    plan.waits.sort_by(|a, b| a.at.total_cmp(&b.at));
    for leap in &mut plan.leaps {
        leap.from = leap.from.clamp(0.0, end);
        leap.to = leap.to.clamp(leap.from, end);
        leap.hold = leap.hold.max(1);
    }
}

fn holds(stretch: &Stretch, place: f64) -> bool {
    (*stretch.start() as f64..*stretch.end() as f64).contains(&place)
}

/// Makes a stretch of one plan as it is in another, which has as many knots.
pub(super) fn copy_stretch(from: &Plan, to: &mut Plan, stretch: &Stretch) {
    /// Where the two lines differ at an end, they are joined over this many knots.
    const JOINT: f64 = 6.0;
    let (first, last) = (*stretch.start(), *stretch.end());
    let gaps = [first, last].map(|end| to.knots[end].position - from.knots[end].position);
    let (least, most) = (to.knots[first].passed, to.knots[last].passed);
    for index in stretch.clone() {
        let fading = |knots: usize| (1.0 - knots as f64 / JOINT).max(0.0).powi(2);
        let mut knot = from.knots[index];
        knot.position += gaps[0] * fading(index - first) + gaps[1] * fading(last - index);
        knot.passed = knot.passed.clamp(least, most);
        to.knots[index] = knot;
    }
    to.leaps.retain(|leap| !holds(stretch, leap.from));
    to.leaps.extend(from.leaps.iter().filter(|leap| holds(stretch, leap.from)));
    to.waits.retain(|wait| !holds(stretch, wait.at));
    to.waits.extend(from.waits.iter().filter(|wait| holds(stretch, wait.at)));
    tidy(to);
}

pub(super) fn is_stretch_alike(one: &Plan, other: &Plan, stretch: &Stretch) -> bool {
    let leaps = |plan: &Plan| -> Vec<Leap> {
        plan.leaps.iter().copied().filter(|leap| holds(stretch, leap.from)).collect()
    };
    one.knots[stretch.clone()] == other.knots[stretch.clone()] && leaps(one) == leaps(other)
}

pub(super) struct Editor<'a> {
    pub map: &'a Map,
    pub controls: &'a Controls,
    pub stops: &'a [Stop],
    /// How the plan did before it was changed.
    pub score: &'a Score,
    pub chance: &'a mut Chance,
    /// What the usual size of a change is multiplied by.
    pub daring: f64,
    /// Whether a stop may be added. None makes a run faster.
    pub may_wait: bool,
}

impl Editor<'_> {
    /// Returns whether the change could be made. If not, the plan is as it was.
    pub fn change(&mut self, plan: &mut Plan, stretch: &Stretch, kind: Kind) -> bool {
        let has_sides = self.controls.view == View::Upright;
        let is_changed = match kind {
            Kind::Sideways => has_sides && self.bend(plan, stretch, false),
            Kind::Upward => self.controls.can_fly() && self.bend(plan, stretch, true),
            Kind::Straighten => has_sides && self.straighten(plan, stretch),
            Kind::Faster => self.speed_up(plan, stretch),
            Kind::Slower => self.slow_down(plan, stretch),
            Kind::Tune => {
                let factors = tunings::any_factors(self.controls, self.chance);
                tunings::scale(&mut plan.knots[stretch.clone()], factors);
                true
            }
            Kind::Habit => self.set_habit(plan, stretch),
            Kind::MoveLeap | Kind::AlterLeap | Kind::DropLeap => {
                self.change_leap(plan, stretch, kind)
            }
            Kind::AddLeap => self.add_leap(plan, stretch),
            Kind::Wait => self.change_wait(plan, stretch),
        };
        tidy(plan);
        is_changed
    }

    fn bend(&mut self, plan: &mut Plan, stretch: &Stretch, is_upward: bool) -> bool {
        let old = points_of(plan, stretch);
        let length = Line::new(old.clone()).length();
        let depth = self.chance.sign() * self.daring * length * self.chance.scale(0.01, 0.12);
        let last = old.len() - 1;
        let moved = |(index, point): (usize, &DVec3)| {
            let along = old[(index + 2).min(last)] - old[index.saturating_sub(2)];
            let way = if is_upward { DVec3::Y } else { along.cross(DVec3::Y).normalize_or_zero() };
            point + way * depth * (PI * index as f64 / last as f64).sin().powi(2)
        };
        let new = old.iter().enumerate().map(moved).collect();
        self.reshape(plan, stretch, new)
    }

    /// A small share keeps the ends smooth, and a whole one makes a straight line.
    fn straighten(&mut self, plan: &mut Plan, stretch: &Stretch) -> bool {
        let old = points_of(plan, stretch);
        let share = self.chance.scale(0.1, 1.5).min(1.0);
        let last = old.len() - 1;
        let moved = |(index, point): (usize, &DVec3)| {
            let along = index as f64 / last as f64;
            let easing = (PI * along).sin().max(share * share);
            point.lerp(old[0].lerp(old[last], along), share * easing)
        };
        let new = old.iter().enumerate().map(moved).collect();
        self.reshape(plan, stretch, new)
    }

    /// Gives a stretch new points, unless they go through a wall or by a gate where the old did not.
    fn reshape(&mut self, plan: &mut Plan, stretch: &Stretch, mut new: Vec<DVec3>) -> bool {
        let old = points_of(plan, stretch);
        let is_checked = !self.chance.happens(UNCHECKED);
        let manner = Manner { margin: 0.0, stiffness: 0.0, boldness: 1.0, avoid: Vec::new() };
        for index in 1..new.len() {
            let end = |points: &[DVec3]| {
                let (_, end) = self.map.travel(points[index - 1], points[index], &manner)?;
                let slack = self.map.spacing() + new[index].distance(old[index]);
                ((end.y - points[index].y).abs() < slack).then_some(end)
            };
            match (end(&new), end(&old)) {
                (Some(end), Some(_)) if index + 1 < new.len() => new[index] = end,
                (None, Some(_)) if is_checked => return false,
                _ => {}
            }
        }
        let knots = &mut plan.knots[stretch.clone()];
        let (before, after) = (knots[0].passed as usize, knots[knots.len() - 1].passed as usize);
        let count =
            |points: &[DVec3]| self.map.gates.count_along(self.stops, points, before, after);
        let counts = count(&new);
        let has_passed = counts.last() == Some(&after);
        if !has_passed && is_checked && count(&old).last() == Some(&after) {
            return false;
        }
        for ((knot, point), passed) in knots.iter_mut().zip(new).zip(counts) {
            knot.position = point;
            knot.passed = if has_passed { passed as u32 } else { knot.passed };
        }
        true
    }

    fn speed_up(&mut self, plan: &mut Plan, stretch: &Stretch) -> bool {
        /// Beyond this pace no bend holds the racer back.
        const FREE: f64 = 4.0;
        let factor = 1.0 + self.chance.scale(0.04, 0.6);
        let knots = &mut plan.knots[stretch.clone()];
        let is_held_back = knots.iter().any(|knot| knot.pace < FREE);
        knots.iter_mut().for_each(|knot| knot.pace = (knot.pace * factor).min(FREE));
        is_held_back
    }

    fn slow_down(&mut self, plan: &mut Plan, stretch: &Stretch) -> bool {
        let factor = 1.0 / (1.0 + self.daring * self.chance.scale(0.04, 0.4));
        let knots = &mut plan.knots[self.part_of(stretch)];
        knots.iter_mut().for_each(|knot| knot.pace = knot.pace.min(1.2) * factor);
        true
    }

    fn part_of(&mut self, stretch: &Stretch) -> Stretch {
        if self.chance.happens(0.4) {
            return stretch.clone();
        }
        let count = stretch.end() - stretch.start() + 1;
        let ends = [(); 2].map(|()| stretch.start() + self.chance.below(count));
        ends[0].min(ends[1])..=ends[0].max(ends[1])
    }

    fn set_habit(&mut self, plan: &mut Plan, stretch: &Stretch) -> bool {
        let button = self.chance.below(self.controls.buttons.len());
        let Some(&action) = self.controls.buttons.get(button) else { return false };
        let is_jump = self.controls.jump_action == Some(action);
        let weights = if is_jump { [2.0, 0.5, 0.0, 0.3, 2.0] } else { [2.0, 3.0, 1.0, 0.5, 0.0] };
        let habits =
            [Habit::Leave, Habit::Hold, Habit::HoldWhenSlow, Habit::Tap, Habit::TapOnLanding];
        let habit = habits[self.chance.weighted(&weights)];
        let knots = &mut plan.knots[self.part_of(stretch)];
        let is_new = knots.iter().any(|knot| knot.habits[button] != habit);
        knots.iter_mut().for_each(|knot| knot.habits[button] = habit);
        is_new
    }

    fn change_leap(&mut self, plan: &mut Plan, stretch: &Stretch, kind: Kind) -> bool {
        let inside: Vec<usize> =
            (0..plan.leaps.len()).filter(|&it| holds(stretch, plan.leaps[it].from)).collect();
        // In a repair, the last jump before the failure is the likeliest cause.
        let chosen = if self.may_wait && self.chance.happens(0.6) {
            inside.last()
        } else {
            self.chance.pick(&inside)
        };
        let Some(&index) = chosen else { return false };
        let leap = &mut plan.leaps[index];
        let shift = self.daring * self.chance.scale(0.15, 2.0) * self.chance.sign();
        match kind {
            Kind::DropLeap => {
                plan.leaps.remove(index);
            }
            Kind::MoveLeap if self.chance.happens(0.4) => leap.to += 2.0 * shift,
            Kind::MoveLeap if holds(stretch, leap.from + shift) => leap.from += shift,
            Kind::MoveLeap => return false,
            _ => {
                let Some(jump) = self.chance.pick(&self.controls.jumps) else { return false };
                let factor = (0.25 * self.chance.normal()).exp();
                let scaled = |ticks: u32| (f64::from(ticks) * factor).round().max(1.0) as u32;
                if self.chance.happens(0.5) {
                    (leap.hold, leap.again) = (jump.hold, jump.again);
                }
                match &mut leap.again {
                    Some(again) => *again = scaled(*again).max(3),
                    None => leap.hold = scaled(leap.hold),
                }
            }
        }
        true
    }

    fn add_leap(&mut self, plan: &mut Plan, stretch: &Stretch) -> bool {
        let Some(jump) = self.chance.pick(&self.controls.jumps) else { return false };
        // A jump is likeliest to help just before a place where the racer is held up.
        let places =
            [(); 3].map(|()| self.chance.between(*stretch.start() as f64, *stretch.end() as f64));
        let delay = |place: &f64| {
            let clock =
                |knots: usize| self.score.clock_at(*place as usize + knots).unwrap_or_default();
            ((clock(3) - clock(1)) * 10.0) as i64
        };
        let from = places.into_iter().max_by_key(delay).unwrap_or_default();
        let knots = jump.heights.len() as f64 * self.controls.tick * self.controls.speed
            / self.map.spacing();
        let to = from + knots * self.chance.between(0.8, 1.8);
        // It takes the place of any that it would be in the air for.
        plan.leaps.retain(|leap| {
            !holds(stretch, leap.from) || leap.to < from || leap.from > from + knots
        });
        plan.leaps.push(Leap { from, to, hold: jump.hold, again: jump.again });
        true
    }

    fn change_wait(&mut self, plan: &mut Plan, stretch: &Stretch) -> bool {
        if let Some(index) = plan.waits.iter().position(|wait| holds(stretch, wait.at)) {
            let factor = self.chance.between(-0.2, if self.may_wait { 1.6 } else { 1.0 });
            plan.waits[index].ticks = (f64::from(plan.waits[index].ticks) * factor) as u32;
            plan.waits.retain(|wait| wait.ticks > 0);
            return true;
        }
        let at = self.chance.between(*stretch.start() as f64, *stretch.end() as f64);
        if self.may_wait {
            plan.waits.push(Wait {
                at,
                ticks: (self.chance.scale(0.15, 4.0) / self.controls.tick) as u32,
            });
        }
        self.may_wait
    }
}

fn points_of(plan: &Plan, stretch: &Stretch) -> Vec<DVec3> {
    plan.knots[stretch.clone()].iter().map(|knot| knot.position).collect()
}
