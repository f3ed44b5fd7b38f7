//! The changes that the search makes to a line.

use glam::{DVec2, DVec3};
use rand::Rng;
use rand_pcg::Pcg32;

use super::Climb;
use crate::pilot::{Curve, Mark, Target};
use crate::vehicle::Vehicle;

/// No mark is further than this share of the way to the edge of its opening.
const WIDEST_AIM: f64 = 0.85;
/// Until this share of the search is done, it changes long stretches of the course alike.
const BROAD_SHARE: f64 = 0.04;
/// A bend is at most this share of its leg's length.
const DEEPEST_BEND: f64 = 0.7;
/// A lead is at most this share of it.
const LONGEST_LEAD: f64 = 0.5;
/// A leg is bent toward a prop only if that lies between these shares of it.
const WITHIN_LEG: [f64; 2] = [0.12, 0.88];

/// One change, as shares of a leg's length or of an opening, so that it suits any leg.
#[derive(Clone, Copy)]
enum Change {
    Aim(DVec2),
    Lead(f64),
    Bend([DVec2; 2]),
    Straighten,
    Buttons(u8),
    Opening(usize),
    /// Pass over one of the props near the leg. The number picks it.
    Visit(usize),
}

pub(super) struct Changes<'a, V: Vehicle> {
    climb: &'a Climb<'a, V>,
    random: Pcg32,
    /// For each gate, the length of the way to it, and whether that is flown.
    legs: Vec<(f64, bool)>,
}

impl<'a, V: Vehicle> Changes<'a, V> {
    pub fn new(climb: &'a Climb<'a, V>, random: Pcg32) -> Self {
        let Climb { course, world, vehicle, start } = *climb;
        let mut from = vehicle.motion(start).position;
        let mut legs = Vec::new();
        for (index, gate) in course.gates().iter().enumerate() {
            let flies = vehicle.on_leg(course, world, index).is_some_and(|it| it.handling().flies);
            legs.push((from.distance(gate.centre()), flies));
            from = gate.centre();
        }
        Self { climb, random, legs }
    }

    /// From 0 to 1, evenly.
    pub fn share(&mut self) -> f64 {
        self.random.random()
    }

    /// Counts in `u32`, since `usize` would give other numbers in a browser.
    fn below(&mut self, count: usize) -> usize {
        self.random.random_range(0..count as u32) as usize
    }

    /// From -1 to 1, and more often small than large.
    fn jolt(&mut self) -> f64 {
        (2.0 * self.share() - 1.0) * self.share()
    }

    fn jolts(&mut self) -> DVec2 {
        DVec2::new(self.jolt(), self.jolt())
    }

    /// Changes some gates of the line, and returns the first. `progress` runs from 0 to 1.
    pub fn make_one(&mut self, line: &mut [Mark], progress: f64) -> usize {
        let first = self.below(line.len());
        if progress < BROAD_SHARE {
            let first = if self.share() < 0.5 { 0 } else { first };
            let change = self.pick(1.0);
            for gate in first..line.len() {
                self.apply(change, line, gate);
            }
            return first;
        }
        // A shortcut often pays only together with a change to its neighbours.
        let last = (first + self.below(3)).min(line.len() - 1);
        let is_alike = self.share() < 0.25;
        let mut change = self.pick(1.0 - 0.7 * progress);
        for gate in first..=last {
            self.apply(change, line, gate);
            if !is_alike {
                change = self.pick(1.0 - 0.7 * progress);
            }
        }
        first
    }

    fn pick(&mut self, size: f64) -> Change {
        match self.below(20) {
            0..5 => Change::Aim(self.jolts() * size),
            5..7 => Change::Lead(0.4 * self.jolt() * size),
            7..9 => Change::Bend([0.6 * self.jolts() * size; 2]),
            9..12 => Change::Bend([0.6 * self.jolts() * size, 0.6 * self.jolts() * size]),
            12 => Change::Straighten,
            13..16 => {
                Change::Buttons(self.below(1 << self.climb.vehicle.technique_buttons()) as u8)
            }
            16..18 => Change::Opening(self.below(usize::from(u8::MAX))),
            _ => Change::Visit(self.below(usize::from(u8::MAX))),
        }
    }

    fn apply(&self, change: Change, line: &mut [Mark], gate: usize) {
        let (length, flies) = self.legs[gate];
        let mut mark = line[gate];
        match change {
            Change::Aim(by) => mark.aim += by,
            Change::Lead(by) => {
                mark.lead = (mark.lead + by * length).clamp(0.0, LONGEST_LEAD * length)
            }
            Change::Bend(by) => mark.bend = [0, 1].map(|half| mark.bend[half] + by[half] * length),
            Change::Straighten => mark.bend = [DVec2::ZERO; 2],
            Change::Buttons(buttons) => mark.buttons = buttons,
            Change::Opening(number) => {
                let via = number % self.climb.course.gates()[gate].ways().count();
                if via != mark.via {
                    mark = Mark { via, buttons: mark.buttons, ..Mark::default() };
                }
            }
            Change::Visit(number) => mark.bend = self.bend_to_a_prop(line, gate, number),
        }
        let usable = DVec2::new(1.0, f64::from(u8::from(flies)));
        mark.aim = (mark.aim * usable).clamp_length_max(WIDEST_AIM);
        mark.bend = mark.bend.map(|bend| (bend * usable).clamp_length_max(DEEPEST_BEND * length));
        line[gate] = mark;
    }

    /// The bend that takes a leg over one of the props beside it, or the present one if there is none.
    fn bend_to_a_prop(&self, line: &[Mark], gate: usize, number: usize) -> [DVec2; 2] {
        let Climb { course, world, vehicle, start } = *self.climb;
        let targets = Target::along(course, line);
        let from = if gate == 0 { vehicle.motion(start).position } else { targets[gate - 1].point };
        let bend = line[gate].bend;
        let Some(curve) = Curve::new(from, targets[gate].point, bend) else { return bend };
        let is_beside = |place: &DVec3| {
            (WITHIN_LEG[0]..WITHIN_LEG[1]).contains(&curve.share_of(*place))
                && curve.offset_of(*place).length() < 0.5 * self.legs[gate].0
        };
        let places: Vec<DVec3> =
            world.props().iter().map(|it| it.position).filter(is_beside).collect();
        if places.is_empty() {
            return bend;
        }
        let place = places[number % places.len()];
        let [early, late] = Curve::weights(curve.share_of(place));
        [curve.offset_of(place) / (early + late); 2]
    }
}
