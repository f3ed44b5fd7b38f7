//! Sends modelled players round a course.

use gatelap::{Course, RaceTime};

use super::ability::{Device, Skill};
use super::field::{Field, Group};
use super::modelled::ModelledPlayer;
use crate::lap;
use crate::pilot::Mark;
use crate::vehicle::Vehicle;
use crate::world::World;

/// What every modelled try has in common.
pub struct Tries<'a, V: Vehicle> {
    /// The course. A time limit would hide the slow tries.
    pub course: &'a Course,
    /// What it is run on.
    pub world: &'a World,
    /// What it is run with.
    pub vehicle: &'a V,
    /// The state on the start line.
    pub start: &'a V::State,
    /// The best line.
    pub line: &'a [Mark],
    /// The same seed gives the same tries.
    pub seed: u64,
    /// How many tries each group has.
    pub tries_each: usize,
}

/// How one try went.
#[derive(Clone, Copy, Debug)]
pub struct Try {
    time: Option<RaceTime>,
    has_missed: bool,
}

impl<V: Vehicle> Tries<'_, V> {
    /// One try of one group. Each has a seed of its own, so they may be run in any order.
    pub fn run_one(&self, group: usize, number: usize) -> Try {
        let (skill, device) = Group::players(group);
        let seed = self.seed.rotate_left(32) ^ (group * self.tries_each + number) as u64;
        let mut player = ModelledPlayer::new(self.course, self.line, skill, device, seed);
        let lap = lap::run(self.course, self.world, self.vehicle, self.start.clone(), &mut player);
        Try { time: lap.attempt.finish().map(|finish| finish.time), has_missed: lap.misses > 0 }
    }

    /// Every try of one group, on this thread.
    pub fn run_group(&self, group: usize) -> Group {
        let numbers = 0..self.tries_each;
        let tries: Vec<Try> = numbers.map(|number| self.run_one(group, number)).collect();
        Group::of_tries(group, &tries)
    }

    /// Every try of every group, on this thread.
    pub fn run_all(&self) -> Vec<Group> {
        (0..Group::COUNT).map(|group| self.run_group(group)).collect()
    }
}

impl Group {
    /// There is one group for each skill on each device.
    pub const COUNT: usize = Skill::ALL.len() * Device::ALL.len();

    fn players(group: usize) -> (Skill, Device) {
        (Skill::ALL[group / Device::ALL.len()], Device::ALL[group % Device::ALL.len()])
    }

    /// The numbers of the groups with that skill.
    pub fn numbers_of(skill: Skill) -> impl Iterator<Item = usize> {
        (0..Self::COUNT).filter(move |&group| Self::players(group).0 == skill)
    }

    /// The group with that number, which made those tries.
    pub fn of_tries(group: usize, tries: &[Try]) -> Self {
        let (skill, device) = Self::players(group);
        let mut field = Field::of_times(tries.iter().filter_map(|one| one.time).collect());
        field.tries = tries.len();
        field.missers = tries.iter().filter(|one| one.has_missed).count();
        Self { skill, device, field }
    }
}
