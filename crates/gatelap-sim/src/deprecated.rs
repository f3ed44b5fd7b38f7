//! The names of the first release, as thin wrappers round `gatelap_lab` and version 1 of the movers.

#![allow(deprecated, reason = "the old names refer to each other")]

/// Course checks. They are now in [`gatelap_lab::check`].
pub mod check {
    use gatelap::course_file::Soundness;
    use gatelap::{Course, Gate, layout};
    use gatelap_lab::World;
    use gatelap_lab::check::Subject;
    pub use gatelap_lab::check::{Finding, Rule};
    use glam::DVec3;

    use crate::v1::MoverKind;

    /// Measures every rule at every gate.
    #[deprecated(note = "use gatelap_lab::check::survey")]
    pub fn survey(
        course: &Course,
        rules: &Soundness,
        world: Option<&World>,
        mover: Option<MoverKind>,
    ) -> Vec<Finding> {
        gatelap_lab::check::survey(course, rules, world, mover.as_ref().map(Subject::of))
    }

    /// The ways to each gate of one lap: the gate's index, and the two ends.
    #[deprecated(note = "use gatelap::layout::legs")]
    pub fn legs(course: &Course) -> Vec<(usize, DVec3, DVec3)> {
        layout::legs(course).into_iter().map(|leg| (leg.gate, leg.from, leg.to)).collect()
    }

    /// A gate's frame as a closed line.
    #[deprecated(note = "use gatelap::layout::outline")]
    pub fn outline(gate: &Gate) -> Vec<DVec3> {
        layout::outline(gate)
    }
}

/// Laps. They are now in [`gatelap_lab::lap`].
pub mod lap {
    use gatelap::ghost::Ghost;
    use gatelap::{Attempt, Course};
    pub use gatelap_lab::lap::Lap;
    use gatelap_lab::{Log, Placement, Vehicle, World};

    use super::pilot::{Pilot, Progress};
    use crate::v1::{Controls, Mover, MoverKind};

    struct Adapter<'a, P>(&'a mut P);

    impl<P: Pilot> gatelap_lab::pilot::Pilot<MoverKind> for Adapter<'_, P> {
        #[inline]
        fn input(&mut self, _: &MoverKind, mover: &Mover, progress: Progress) -> Controls {
            self.0.controls(mover, progress)
        }
    }

    /// A mover at rest on the course's start line.
    #[deprecated(note = "use gatelap_lab::Placement::on_the_line and Vehicle::place")]
    pub fn on_the_line(kind: MoverKind, course: &Course, world: &World) -> Mover {
        kind.place(&Placement::on_the_line(course, &kind.handling()), world)
    }

    /// Lets the pilot run an attempt to its end.
    #[deprecated(note = "use gatelap_lab::lap::run")]
    pub fn run(course: &Course, world: &World, mover: Mover, pilot: &mut impl Pilot) -> Lap {
        gatelap_lab::lap::run(course, world, &mover.kind(), mover, &mut Adapter(pilot))
    }

    /// As [`run`], and if it finishes, its ghost with the inputs that prove it.
    #[deprecated(note = "use gatelap_lab::lap::record")]
    pub fn record(
        course: &Course,
        world: &World,
        mover: Mover,
        pilot: &mut impl Pilot,
        name: &str,
    ) -> (Lap, Option<Ghost>) {
        let log = Log::new(&mover.kind(), mover);
        gatelap_lab::lap::record(course, world, log, &mut Adapter(pilot), name)
    }

    /// As [`run`], showing `onlooker` the mover, the controls and the attempt after each tick.
    #[deprecated(note = "use gatelap_lab::lap::watch")]
    #[inline]
    pub fn watch(
        course: &Course,
        world: &World,
        mover: Mover,
        pilot: &mut impl Pilot,
        onlooker: impl FnMut(&Mover, Controls, &Attempt),
    ) -> Lap {
        gatelap_lab::lap::watch(course, world, &mover.kind(), mover, &mut Adapter(pilot), onlooker)
    }
}

/// Pilots. They are now in [`gatelap_lab::pilot`].
pub mod pilot {
    use gatelap_lab::Vehicle;
    use gatelap_lab::pilot::Pilot as _;
    pub use gatelap_lab::pilot::{Autopilot, Mark, Progress};
    use glam::DVec3;

    use crate::v1::{Controls, Mover, MoverKind};

    /// Anything that can take the controls of a mover.
    #[deprecated(note = "use gatelap_lab::pilot::Pilot")]
    pub trait Pilot {
        /// The controls for the next tick.
        fn controls(&mut self, mover: &Mover, progress: Progress) -> Controls;
    }

    impl Pilot for Autopilot {
        #[inline]
        fn controls(&mut self, mover: &Mover, progress: Progress) -> Controls {
            self.input(&mover.kind(), mover, progress)
        }
    }

    impl Pilot for gatelap_lab::player::ModelledPlayer<MoverKind> {
        #[inline]
        fn controls(&mut self, mover: &Mover, progress: Progress) -> Controls {
            self.input(&mover.kind(), mover, progress)
        }
    }

    /// The controls that send a mover along `way` at full effort.
    #[deprecated(note = "use gatelap_lab::pilot::head and Vehicle::input")]
    #[inline]
    pub fn head(mover: &Mover, way: DVec3) -> Controls {
        let kind = mover.kind();
        kind.input(mover, gatelap_lab::pilot::head(&kind.handling(), &mover.motion(), way))
    }
}

/// Modelled players. They are now in [`gatelap_lab::player`].
pub mod player {
    pub use gatelap_lab::player::{Device, Skill};

    /// One modelled player on one try.
    #[deprecated(note = "use gatelap_lab::player::ModelledPlayer")]
    pub type ModelledPlayer = gatelap_lab::player::ModelledPlayer<crate::v1::MoverKind>;
}

/// Proofs. They are now in [`gatelap_lab::proof`].
pub mod proof {
    use gatelap::ghost::{Attachment, Ghost, Objection};
    use gatelap::{Course, Finish};
    use gatelap_lab::format::{Format, Setup};
    use gatelap_lab::{AllowedItems, Doubt as NewDoubt, World};

    use crate::v1::{self, Controls, FirstFormat, Mover, MoverKind};

    /// The kind of the attachment that holds the inputs of version 1.
    #[deprecated(note = "use gatelap_lab::proof::setup_of")]
    pub const KIND: &str = v1::KIND;
    /// The version of the movers that this module works with.
    #[deprecated(note = "use gatelap_lab::Vehicle::version")]
    pub const VERSION: u32 = v1::VERSION;

    /// The inputs of a run, taken out of a ghost.
    #[deprecated(note = "use gatelap_lab::format::Inputs")]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Inputs {
        setup: Setup,
        /// The mover just before the clock started.
        pub first: Mover,
        /// The controls at each tick.
        pub controls: Vec<Controls>,
        checks: Vec<u8>,
        digest: u64,
    }

    impl Inputs {
        /// Reads the inputs that a ghost carries.
        pub fn of(ghost: &Ghost) -> Result<Self, Doubt> {
            let attachment = ghost.attachment().ok_or(Doubt::NoInputs)?;
            let gatelap_lab::format::Inputs { setup, first, ticks, checks, digest, .. } =
                FirstFormat.read(attachment).map_err(Doubt::of)?;
            if ticks.len() != ghost.steps() {
                return Err(Doubt::Unreadable);
            }
            Ok(Self { setup, first, controls: ticks, checks, digest })
        }

        /// The inputs as a ghost's attachment.
        pub fn attachment(&self) -> Attachment {
            let Self { setup, first, controls: ticks, checks, digest } = self.clone();
            let lead_in = None;
            FirstFormat.write(&gatelap_lab::format::Inputs {
                setup,
                lead_in,
                first,
                ticks,
                checks,
                digest,
            })
        }
    }

    /// Follows a mover, so that the inputs of its latest ticks can be had when a run finishes.
    #[deprecated(note = "use gatelap_lab::Log")]
    #[derive(Clone, Debug)]
    pub struct Log(gatelap_lab::Log<MoverKind>);

    impl Log {
        /// Begins with the mover as it is.
        pub fn new(first: Mover) -> Self {
            Self(gatelap_lab::Log::new(&first.kind(), first))
        }

        /// Notes one tick: its controls, and the mover after it.
        pub fn push(&mut self, controls: Controls, after: &Mover) {
            self.0.push(controls, after);
        }

        /// The proof of the latest `ticks`, if the log goes back that far.
        pub fn attachment(&self, ticks: usize, world: &World) -> Option<Attachment> {
            self.0.attachment(ticks, world)
        }
    }

    /// Why a run is not proved.
    #[deprecated(note = "use gatelap_lab::Doubt")]
    #[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
    #[non_exhaustive]
    pub enum Doubt {
        /// Its claim fails even as poses.
        #[error(transparent)]
        Objection(#[from] Objection),
        /// It was not made with a built-in mover.
        #[error("the run holds no inputs")]
        NoInputs,
        /// It was made with another version of the movers.
        #[error("the run is from version {0} of the simulation, and this is version {VERSION}")]
        OtherVersion(u32),
        /// It was run on other ground.
        #[error("the run is from another terrain")]
        OtherTerrain,
        /// It was made with another mover than the course is for.
        #[error("the run is by a {0}, which the course is not for")]
        OtherMover(MoverKind),
        /// Its inputs are damaged.
        #[error("the run's inputs cannot be read")]
        Unreadable,
        /// No play leads to its first state.
        #[error(
            "the run begins in a state that the mover cannot reach, or away from the start line"
        )]
        ImpossibleStart,
        /// Its inputs do not give the run that it holds.
        #[error("the simulation parts from the run at tick {0}")]
        Parts(usize),
    }

    impl Doubt {
        fn of(doubt: NewDoubt) -> Self {
            match doubt {
                NewDoubt::Objection(objection) => Self::Objection(objection),
                doubt if doubt.leaves_the_poses() => Self::NoInputs,
                NewDoubt::OtherVersion(version) => Self::OtherVersion(version),
                NewDoubt::OtherTerrain => Self::OtherTerrain,
                NewDoubt::OtherVehicle(name) => {
                    MoverKind::named(&name).map_or(Self::NoInputs, Self::OtherMover)
                }
                NewDoubt::Unreadable => Self::Unreadable,
                NewDoubt::OtherClock(tick) | NewDoubt::Differs(tick) => Self::Parts(tick),
                _ => Self::ImpossibleStart,
            }
        }

        /// The doubt in `snake_case`, as result lines give it.
        pub fn name(self) -> &'static str {
            let doubt = match self {
                Self::Objection(objection) => NewDoubt::Objection(objection),
                Self::NoInputs => NewDoubt::NoInputs,
                Self::OtherVersion(version) => NewDoubt::OtherVersion(version),
                Self::OtherTerrain => NewDoubt::OtherTerrain,
                Self::OtherMover(kind) => NewDoubt::OtherVehicle(kind.to_string()),
                Self::Unreadable => NewDoubt::Unreadable,
                Self::ImpossibleStart => NewDoubt::ImpossibleStart,
                Self::Parts(tick) => NewDoubt::Differs(tick),
            };
            doubt.name()
        }
    }

    /// Simulates a run again from its inputs, and confirms its poses, splits and time.
    #[deprecated(note = "use gatelap_lab::proof::verify")]
    pub fn verify(
        ghost: &Ghost,
        course: &Course,
        kind: MoverKind,
        world: &World,
    ) -> Result<Finish, Doubt> {
        gatelap_lab::proof::verify(ghost, course, world, &kind, &AllowedItems::All)
            .map_err(Doubt::of)
    }
}
