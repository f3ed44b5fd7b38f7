//! Makes the three movers known to the general tools.

use gatelap::course_file::Soundness;
use gatelap_lab::format::Format;
use gatelap_lab::{AllowedItems, Handling, Intent, Motion, Vehicle, World};
use glam::DVec3;

use super::controls::Controls;
use super::format::{FirstFormat, VERSION};
use super::kind::MoverKind;
use super::mover::Mover;
use super::runner::INFUSION;
use super::{reach, rower};

/// The steepest route for a runner, as rise over run: a little less than can be walked up.
const RUNNING_SLOPE: f64 = 1.0;

impl Vehicle for MoverKind {
    type State = Mover;
    type Input = Controls;

    fn name(&self) -> &str {
        MoverKind::name(*self)
    }

    fn version(&self) -> u32 {
        VERSION
    }

    #[inline]
    fn handling(&self) -> Handling {
        *self.figures()
    }

    fn at_rest(&self, position: DVec3, facing: DVec3, world: &World) -> Mover {
        Mover::at(*self, world, position, facing)
    }

    #[inline]
    fn step(&self, mover: &mut Mover, controls: Controls, world: &World) {
        mover.step(controls, world);
    }

    #[inline]
    fn motion(&self, mover: &Mover) -> Motion {
        mover.motion()
    }

    #[inline]
    fn input(&self, mover: &Mover, intent: Intent) -> Controls {
        let controls = Controls::new(intent.stick, intent.aim);
        if intent.is_waiting {
            return controls;
        }
        if intent.is_stuck {
            // The camera stays where the last controls, which are rounded, had put it.
            return Controls::new(intent.stick, controls.aim()).with(Controls::JUMP, true);
        }
        let takes_off = *self == Self::Flyer && mover.grounded;
        let drinks = intent.uses_items && mover.has_flask;
        controls.with(Controls::JUMP, takes_off).with(Controls::DRINK, drinks)
    }

    fn soundness(&self) -> Soundness {
        let mut rules = Soundness::default();
        match self {
            Self::Runner => {
                rules.on_land = Some(true);
                rules.max_slope = Some(RUNNING_SLOPE);
            }
            Self::Flyer => rules.clearance = Some(0.0),
            Self::Rower => rules.min_depth = Some(rower::DRAUGHT),
        }
        rules
    }

    fn is_reachable(&self, mover: &Mover, world: &World, allowed: &AllowedItems) -> bool {
        mover.kind == *self && reach::is_reachable(mover, world, allowed)
    }

    /// A flyer or a rower may carry a flask too, but cannot drink it.
    fn items(&self) -> &[&str] {
        if *self == Self::Runner { &[INFUSION] } else { &[] }
    }

    fn give(&self, mover: &mut Mover, item: &str) {
        if item == INFUSION {
            mover.give_flask();
        }
    }

    fn has(&self, mover: &Mover, item: &str) -> bool {
        item == INFUSION && (mover.has_flask || mover.boost > 0)
    }

    fn channels(&self, mover: &Mover) -> Vec<f64> {
        mover.channels().to_vec()
    }

    fn format(&self) -> &dyn Format<Mover, Controls> {
        &FirstFormat
    }
}
