//! Hides a vehicle's type, so that a course file can choose one by name.
//!
//! Each method is a whole job, so the laps inside it still call the vehicle directly.

use std::fmt;
use std::panic::RefUnwindSafe;

use gatelap::course_file::Soundness;
use gatelap::ghost::Ghost;
use gatelap::{Attempt, Course, Finish, Medal};
use gatelap_lab::check::{self, Finding, Subject};
use gatelap_lab::format::Setup;
use gatelap_lab::pilot::{Autopilot, Mark};
use gatelap_lab::{AllowedItems, Doubt, Placement, Vehicle, World, lap, pacing, proof};

use crate::calibration::{self, Calibration, Settings};

/// One version of one vehicle.
pub(crate) trait AnyVehicle: Send + Sync + RefUnwindSafe {
    fn name(&self) -> &str;
    fn version(&self) -> u32;
    fn items(&self) -> &[&str];
    fn props(&self) -> &[&str];
    fn techniques(&self) -> &[&str];
    fn soundness(&self) -> Soundness;
    fn survey(&self, course: &Course, written: &Soundness, world: &World) -> Vec<Finding>;
    fn subject(&self) -> Subject<'_>;
    fn setup_of(&self, ghost: &Ghost) -> Result<Setup, Doubt>;

    fn verify(
        &self,
        ghost: &Ghost,
        course: &Course,
        world: &World,
        allowed: &AllowedItems,
    ) -> Result<Finish, Doubt>;

    fn calibrate(
        &self,
        course: &Course,
        world: &World,
        settings: &Settings,
        on_progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Calibration;

    /// A run that just earns that medal, with as little of `line` as that takes.
    fn pace(
        &self,
        course: &Course,
        world: &World,
        settings: &Settings,
        line: &[Mark],
        medal: Medal,
    ) -> Option<Ghost>;

    /// Shows `onlooker` the attempt after each tick of the plain autopilot's lap.
    fn watch_plain_lap(&self, course: &Course, world: &World, onlooker: &mut dyn FnMut(&Attempt));
}

impl fmt::Debug for dyn AnyVehicle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} version {}", self.name(), self.version())
    }
}

pub(crate) struct Registered<V>(pub V);

impl<V: Vehicle + RefUnwindSafe> AnyVehicle for Registered<V> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn version(&self) -> u32 {
        self.0.version()
    }

    fn items(&self) -> &[&str] {
        self.0.items()
    }

    fn props(&self) -> &[&str] {
        self.0.props()
    }

    fn techniques(&self) -> &[&str] {
        self.0.techniques()
    }

    fn survey(&self, course: &Course, written: &Soundness, world: &World) -> Vec<Finding> {
        check::survey_for(course, written, world, &self.0)
    }

    fn soundness(&self) -> Soundness {
        self.0.soundness()
    }

    fn subject(&self) -> Subject<'_> {
        Subject::of(&self.0)
    }

    fn setup_of(&self, ghost: &Ghost) -> Result<Setup, Doubt> {
        proof::setup_of(ghost, &self.0)
    }

    fn verify(
        &self,
        ghost: &Ghost,
        course: &Course,
        world: &World,
        allowed: &AllowedItems,
    ) -> Result<Finish, Doubt> {
        proof::verify(ghost, course, world, &self.0, allowed)
    }

    fn calibrate(
        &self,
        course: &Course,
        world: &World,
        settings: &Settings,
        on_progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Calibration {
        calibration::run(course, world, &self.0, settings, on_progress)
    }

    fn pace(
        &self,
        course: &Course,
        world: &World,
        settings: &Settings,
        line: &[Mark],
        medal: Medal,
    ) -> Option<Ghost> {
        let placement = calibration::placement(course, &self.0, settings);
        pacing::ghost_of(medal, course, world, &self.0, &placement, line)
    }

    fn watch_plain_lap(&self, course: &Course, world: &World, onlooker: &mut dyn FnMut(&Attempt)) {
        let start = self.0.place(&Placement::on_the_line(course, &self.0.handling()), world);
        let mut pilot = Autopilot::plain(course);
        lap::watch(course, world, &self.0, start, &mut pilot, |_, _, attempt| onlooker(attempt));
    }
}
