//! One try at a course: the clock, the conditions and the order of the gates.

mod event;
mod gates;
mod grid;
mod line;
mod lookout;
mod marks;
mod marshal;
mod nearby;
mod queries;
mod replay;
mod script;
mod stage;
mod step;

use glam::DVec3;

pub use self::event::{EndReason, Event, Finish, Pass, Phase, Racer};
use self::grid::Footing;
pub use self::grid::Grid;
use self::lookout::Lookout;
pub use self::lookout::MAX_MISSES_IN_A_ROW;
pub use self::marks::{Marks, PracticeReason};
use self::marshal::Marshal;
pub use self::replay::Edition;
use self::script::Script;
pub(crate) use self::script::TimeChange;
use self::stage::{Stage, Sweep};
pub(crate) use self::stage::{Travel, Way};
use crate::{Course, Displacement, GameTime, Motion, MountRule, RaceTime, Respawn};

/// Where the latest step began, and how long it took.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    /// The position and the height. A step on the open road saves itself the copy.
    pub began: Option<(DVec3, f64)>,
    pub duration: GameTime,
    /// It was real travel, and no teleport.
    pub travelled: bool,
}

/// A ball of space with nothing in it to judge, so that most steps cost one comparison.
#[derive(Clone, Copy, Debug)]
struct OpenRoad {
    centre: DVec3,
    radius_squared: f64,
}

impl OpenRoad {
    const NONE: Self = Self { centre: DVec3::ZERO, radius_squared: -1.0 };
}

/// How the racer passed the last gate, or left the grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    pub position: DVec3,
    pub velocity: DVec3,
}

/// When the line of a circuit counted.
#[derive(Clone, Copy, Debug)]
struct LineCrossing {
    /// The exact time since the start.
    elapsed: GameTime,
    /// It was crossed while it was due, and not skipped or counted afterwards.
    is_clean: bool,
}

/// Times one racer round one course. Arm it again for another try.
// The fields that a step on the open road uses come first and stay together, for the cache's sake.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Attempt {
    phase: Phase,
    has_conditions: bool,
    paused: bool,
    /// Unpaused time since arming.
    now: GameTime,
    /// The first instant past the limit.
    deadline: GameTime,
    position: DVec3,
    height: f64,
    open_road: OpenRoad,
    max_step_squared: f64,
    stride: Option<Stride>,
    events: Vec<Event>,
    course: Course,

    started: bool,
    started_at: GameTime,
    /// The race time at the start. It is zero, unless one lap is replayed apart from its race.
    clock_offset: GameTime,
    /// The time limit, with the extensions earned so far.
    limit: Option<RaceTime>,
    /// Where the racer must stay during the countdown. A replay that joins late cannot know.
    grid: Option<DVec3>,
    /// The opening of the first gate that the racer stood past at GO.
    past_the_line: Option<(Way, Footing)>,
    restarts_at_start: bool,
    follows_a_finish: bool,
    teleport_declared: bool,
    /// How many moves were not travelled.
    jumps: u32,
    /// The latest careful step told the lookout something new.
    has_taken_note: bool,
    stage: Stage,
    marshal: Marshal,
    lookout: Lookout,
    checkpoint: Option<Checkpoint>,
    marks: Marks,
    splits: Vec<RaceTime>,
    /// The splits without what penalties and the game added.
    arrivals: Vec<RaceTime>,
    passes: Vec<Pass>,
    /// The places in `splits` of the gates that were skipped for a penalty.
    skipped: Vec<u32>,
    /// How many gates had been passed at each respawn.
    respawns: Vec<u32>,
    line_crossings: Vec<LineCrossing>,
    script: Script,
}

impl Attempt {
    /// An idle attempt.
    pub fn new(course: Course) -> Self {
        Self::with_edition(course, Edition::Current)
    }

    /// An idle attempt that is judged by the rules of that edition, to replay a run made under them.
    pub fn with_edition(course: Course, edition: Edition) -> Self {
        let rules = course.rules();
        Self {
            phase: Phase::Idle,
            has_conditions: rules.airborne || rules.mount != MountRule::Any,
            paused: false,
            now: GameTime::ZERO,
            deadline: GameTime::NEVER,
            position: DVec3::ZERO,
            height: 0.0,
            open_road: OpenRoad::NONE,
            max_step_squared: rules.max_step * rules.max_step,
            stride: None,
            events: Vec::new(),
            started: false,
            started_at: GameTime::ZERO,
            clock_offset: GameTime::ZERO,
            limit: rules.time_limit,
            grid: None,
            past_the_line: None,
            restarts_at_start: false,
            follows_a_finish: false,
            teleport_declared: false,
            jumps: 0,
            has_taken_note: false,
            stage: Stage::default(),
            marshal: Marshal::new(&course, edition),
            lookout: Lookout::default(),
            checkpoint: None,
            marks: Marks::default(),
            splits: Vec::new(),
            arrivals: Vec::new(),
            passes: Vec::new(),
            skipped: Vec::new(),
            respawns: Vec::new(),
            line_crossings: Vec::new(),
            script: Script::default(),
            course,
        }
    }

    /// Begins a clean try from where the racer is: it counts down, or waits at the first gate.
    /// A try that was under way ends as [`EndReason::Restarted`]. A pause stays in force.
    pub fn arm<'a>(&mut self, racer: impl Into<Racer<'a>>) -> &[Event] {
        let countdown = self.course.rules().countdown.map(RaceTime::exact);
        self.arm_with_countdown(racer.into(), countdown)
    }

    /// Arms with only `left` of the countdown to go, as a replay does that begins just before the
    /// start. On a course with a flying start it is the same as [`arm`](Self::arm).
    pub fn arm_late<'a>(&mut self, racer: impl Into<Racer<'a>>, left: GameTime) -> &[Event] {
        let countdown = self.course.rules().countdown.map(|_| left.max(GameTime::ZERO));
        self.arm_with_countdown(racer.into(), countdown);
        self.grid = None;
        &self.events
    }

    fn arm_with_countdown(&mut self, racer: Racer<'_>, countdown: Option<GameTime>) -> &[Event] {
        let clean = Self::with_edition(self.course.clone(), self.marshal.edition());
        let earlier = std::mem::replace(self, clean);
        self.paused = earlier.paused;
        self.restarts_at_start = earlier.restarts_at_start;
        self.keep_gates_of(&earlier);
        if earlier.phase.is_under_way() {
            self.events.push(Event::Ended(EndReason::Restarted));
        }
        self.position = racer.position;
        self.height = racer.height;
        self.grid = Some(racer.position);
        if !racer.position.is_finite() {
            self.stop(EndReason::InvalidPosition);
        } else if let Some(countdown) = countdown {
            self.phase = Phase::Countdown;
            self.started_at = countdown;
            self.events.push(Event::Countdown { seconds_left: self.seconds_left(self.now) });
        } else {
            self.phase = Phase::Armed;
            let is_inside = self.is_inside_a_due_sphere();
            self.marshal.wait_outside(is_inside);
        }
        &self.events
    }

    /// Leaves the gates that the game moves where an earlier try on the same course had them.
    pub(crate) fn keep_gates_of(&mut self, earlier: &Self) {
        self.stage = earlier.stage.clone();
        self.stage.settle();
    }

    fn is_inside_a_due_sphere(&self) -> bool {
        let sweep = Sweep::new(self.position, self.position, (0.0, 0.0), None);
        self.marshal.is_held(self.scene(&sweep), 0.0)
    }

    fn stop(&mut self, reason: EndReason) {
        self.phase = Phase::Ended(reason);
        self.open_road = OpenRoad::NONE;
        self.events.push(Event::Ended(reason));
    }

    /// Ends a live attempt for a reason that only the game knows. Otherwise nothing happens.
    pub fn end(&mut self, reason: EndReason) -> &[Event] {
        self.events.clear();
        if self.phase.is_live() {
            self.stop(reason);
        }
        &self.events
    }

    /// Stops the clock and the countdown. Steps taken meanwhile pass no gate.
    pub fn pause(&mut self) {
        self.paused = true;
        self.open_road = OpenRoad::NONE;
    }

    /// Lets the clock run on. If the racer has moved since the last step, that move passes no gate.
    pub fn resume(&mut self, position: DVec3) {
        if std::mem::take(&mut self.paused) && position.is_finite() {
            self.jump_to(position);
        }
    }

    /// Declares that the next step is a teleport, however short: it passes no gate.
    pub fn notify_teleport(&mut self) {
        self.teleport_declared = true;
        self.open_road = OpenRoad::NONE;
    }

    /// Says where a gate with [`Motion::Free`] will be at the end of the next step. It gets there in a
    /// straight line during that step, and stays until it is moved again. `via` is 0 for the gate
    /// itself, and from 1 for its alternatives.
    ///
    /// Returns false, and moves nothing, if there is no such free gate or the displacement is not finite.
    pub fn move_gate(&mut self, index: usize, via: usize, to: Displacement) -> bool {
        let gate = self.course.gates().get(index).and_then(|gate| gate.ways().nth(via));
        let is_free = gate.is_some_and(|gate| gate.plan().motion == Some(Motion::Free));
        let to = Displacement { turn: to.turn.normalize(), ..to };
        if !is_free || !to.is_valid() {
            return false;
        }
        self.stage.move_gate(Way { index, via }, to);
        self.open_road = OpenRoad::NONE;
        true
    }

    /// With a flying start, has a crossing of the first gate end the try when that gate is not due.
    pub(crate) fn set_restarts_at_start(&mut self, restarts: bool) {
        self.restarts_at_start = restarts;
        self.open_road = OpenRoad::NONE;
    }

    /// Declares a teleport back to the [last gate](Self::last_gate), and applies the course's
    /// [`Respawn`] rule: the run becomes practice, or pays any penalty. Returns whether the attempt was running.
    pub fn respawn(&mut self) -> bool {
        if self.phase != Phase::Racing {
            return false;
        }
        if self.course.rules().respawn == Respawn::Practice {
            self.make_practice(PracticeReason::Respawn);
        }
        self.respawns.push(self.splits.len() as u32);
        self.set_deadline();
        self.lookout.clear();
        self.marshal.expect_respawn();
        self.notify_teleport();
        true
    }

    /// Turns a running attempt into practice, which sets no record.
    pub fn mark_practice(&mut self) {
        if self.phase == Phase::Racing {
            self.make_practice(PracticeReason::Game);
        }
    }

    /// Turns a live attempt into practice for that reason, even if its clock has not started yet.
    pub fn make_practice(&mut self, reason: PracticeReason) {
        if self.phase.is_live() {
            self.marks.set_practice(reason);
        }
    }

    /// Marks a running attempt as run in slow motion or fast forward.
    pub fn mark_time_scaled(&mut self) {
        if self.phase == Phase::Racing {
            self.marks.set_time_scaled();
        }
    }
}
