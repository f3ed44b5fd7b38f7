//! Checks that a run begins as the course lets it, and not as it pleases.

use gatelap::{Course, GameTime, RaceTime};
use glam::DVec3;

use crate::doubt::Doubt;
use crate::format::{Countdown, Inputs, LeadIn, canonical_bytes};
use crate::items::AllowedItems;
use crate::placement::Placement;
use crate::vehicle::{TICK, TICK_RATE, Vehicle};
use crate::world::World;

/// The beginning of one run, and everything that it is held against.
pub(super) struct Start<'a, V: Vehicle> {
    pub course: &'a Course,
    pub world: &'a World,
    pub vehicle: &'a V,
    pub allowed: &'a AllowedItems,
    pub inputs: &'a Inputs<V::State, V::Input>,
}

impl<V: Vehicle> Start<'_, V> {
    /// The state before the tick in which the clock starts, if the run may begin with it.
    pub fn first_state(&self) -> Result<V::State, Doubt> {
        self.check_items()?;
        let first = &self.inputs.first;
        if !self.position_of(first).is_finite() {
            return Err(Doubt::ImpossibleStart);
        }
        let line = Placement::on_the_line(self.course, &self.vehicle.handling());
        if let Some(lead_in) = &self.inputs.lead_in
            && lead_in.placement.is_on(&line)
        {
            return self.replay(lead_in);
        }
        let is_possible = if self.has_countdown() {
            self.could_follow_countdown(&line)
        } else {
            self.vehicle.is_reachable(first, self.world, self.allowed)
        };
        if is_possible { Ok(first.clone()) } else { Err(Doubt::ImpossibleStart) }
    }

    /// How much of the countdown is left at the first state: more than nothing, and at most a tick.
    pub fn countdown_left(&self) -> GameTime {
        let countdown = self.course.rules().countdown.unwrap_or(RaceTime::ZERO);
        // Whole seconds are whole ticks, so only the rest of a second has to be counted out.
        let mut left = RaceTime::from_millis(millis_in_last_second(countdown)).exact();
        while left > GameTime::tick(TICK_RATE) {
            left = left - GameTime::tick(TICK_RATE);
        }
        left
    }

    /// How many whole ticks of the countdown come before the one in which the clock starts.
    fn countdown_ticks(&self) -> usize {
        let countdown = self.course.rules().countdown.unwrap_or(RaceTime::ZERO);
        let waited = countdown.exact() - self.countdown_left();
        (waited.seconds() / TICK).round() as usize
    }

    fn has_countdown(&self) -> bool {
        self.course.rules().countdown.is_some()
    }

    fn position_of(&self, state: &V::State) -> DVec3 {
        self.vehicle.motion(state).position
    }

    fn check_items(&self) -> Result<(), Doubt> {
        let given = self.inputs.lead_in.as_ref().map_or(&[][..], |it| &it.placement.items);
        for &item in self.vehicle.items() {
            let was_given = given.iter().any(|name| name.eq_ignore_ascii_case(item));
            let is_used = was_given || self.vehicle.has(&self.inputs.first, item);
            if is_used && !self.allowed.allows(item) {
                return Err(Doubt::ForbiddenItem(item.to_owned()));
            }
        }
        Ok(())
    }

    /// Simulates the run from the start line up to its first state.
    fn replay(&self, lead_in: &LeadIn<V::Input>) -> Result<V::State, Doubt> {
        if self.has_countdown() && lead_in.inputs.len() != self.countdown_ticks() {
            return Err(Doubt::ImpossibleStart);
        }
        let mut state = self.vehicle.place(&lead_in.placement, self.world);
        let mut path = vec![self.position_of(&state)];
        for &input in &lead_in.inputs {
            self.vehicle.step(&mut state, input, self.world);
            path.push(self.position_of(&state));
        }
        if canonical_bytes(&state) != canonical_bytes(&self.inputs.first) {
            return Err(Doubt::ImpossibleStart);
        }
        if self.has_countdown() {
            path.push(self.position_at_go(&state));
            // After a restart, a game takes the position one tick later as the grid.
            if self.strays(&path, path[0]) && self.strays(&path, path[1]) {
                return Err(Doubt::ImpossibleStart);
            }
        }
        Ok(state)
    }

    /// Whether any point of `path` is a false start.
    fn strays(&self, path: &[DVec3], grid: DVec3) -> bool {
        let limit = self.course.rules().false_start_distance;
        !path.iter().all(|point| point.distance(grid) <= limit)
    }

    /// Where the vehicle is at the instant at which the countdown ends.
    fn position_at_go(&self, first: &V::State) -> DVec3 {
        let mut after = first.clone();
        self.vehicle.step(&mut after, self.inputs.ticks[0], self.world);
        let share = self.countdown_left().seconds() / GameTime::tick(TICK_RATE).seconds();
        self.position_of(first).lerp(self.position_of(&after), share)
    }

    fn could_follow_countdown(&self, line: &Placement) -> bool {
        let first = &self.inputs.first;
        // A state from a file is stepped only once the vehicle has accepted it.
        if !self.vehicle.is_reachable(first, self.world, self.allowed) {
            return false;
        }
        let countdown = Countdown {
            grid: self.position_of(&self.vehicle.place(line, self.world)),
            ticks: self.countdown_ticks(),
            at_go: self.position_at_go(first),
            false_start_distance: self.course.rules().false_start_distance,
            allowed: self.allowed,
        };
        self.vehicle.format().could_follow(first, &countdown, self.world)
    }
}

/// From 1 to 1,000, for a time above zero.
fn millis_in_last_second(time: RaceTime) -> i64 {
    (time.millis() - 1) % 1000 + 1
}
