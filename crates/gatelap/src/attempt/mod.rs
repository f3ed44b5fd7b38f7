//! One try at a course: the clock, the conditions and the order of the gates.

mod event;
mod marshal;
mod step;

use glam::DVec3;

pub use self::event::{EndReason, Event, Finish, Marks, Pass, Phase, Racer};
use self::marshal::Marshal;
use crate::{Course, GameTime, Gate, RaceTime};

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

/// Times one racer round one course. Arm it again for another try.
#[derive(Clone, Debug)]
pub struct Attempt {
    course: Course,
    phase: Phase,
    paused: bool,
    /// Unpaused time since arming.
    now: GameTime,
    started: bool,
    started_at: GameTime,
    /// The time limit, with the extensions earned so far.
    limit: Option<RaceTime>,
    /// The first instant past the limit.
    deadline: GameTime,
    position: DVec3,
    height: f64,
    /// Where the racer must stay during the countdown. A replay that joins late cannot know.
    grid: Option<DVec3>,
    teleport_declared: bool,
    stride: Option<Stride>,
    open_road: OpenRoad,
    max_step_squared: f64,
    has_conditions: bool,
    marshal: Marshal,
    /// The index of the last gate passed, and the way through it.
    last_gate: Option<(usize, usize)>,
    marks: Marks,
    splits: Vec<RaceTime>,
    passes: Vec<Pass>,
    /// The places in `splits` of the gates that were skipped for a penalty.
    skipped: Vec<u32>,
    events: Vec<Event>,
}

impl Attempt {
    /// An idle attempt.
    pub fn new(course: Course) -> Self {
        let rules = course.rules();
        Self {
            phase: Phase::Idle,
            paused: false,
            now: GameTime::ZERO,
            started: false,
            started_at: GameTime::ZERO,
            limit: rules.time_limit,
            deadline: GameTime::NEVER,
            position: DVec3::ZERO,
            height: 0.0,
            grid: None,
            teleport_declared: false,
            stride: None,
            open_road: OpenRoad::NONE,
            max_step_squared: rules.max_step * rules.max_step,
            has_conditions: rules.airborne || rules.mount != crate::MountRule::Any,
            marshal: Marshal::new(&course),
            last_gate: None,
            marks: Marks::default(),
            splits: Vec::new(),
            passes: Vec::new(),
            skipped: Vec::new(),
            events: Vec::new(),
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
        let interrupted = self.phase.is_under_way();
        *self = Self { paused: self.paused, ..Self::new(self.course.clone()) };
        self.events.extend(interrupted.then_some(Event::Ended(EndReason::Restarted)));
        (self.position, self.height) = (racer.position, racer.height);
        self.grid = Some(racer.position);
        if !racer.position.is_finite() {
            self.stop(EndReason::InvalidPosition);
        } else if let Some(countdown) = countdown {
            (self.phase, self.started_at) = (Phase::Countdown, countdown);
            self.events.push(Event::Countdown { seconds_left: self.seconds_left(self.now) });
        } else {
            self.phase = Phase::Armed;
            self.marshal.wait_outside(&self.course, racer.position);
        }
        &self.events
    }

    fn stop(&mut self, reason: EndReason) {
        (self.phase, self.open_road) = (Phase::Ended(reason), OpenRoad::NONE);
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
        (self.paused, self.open_road) = (true, OpenRoad::NONE);
    }

    /// Lets the clock run on. If the racer has moved since the last step, that move passes no gate.
    pub fn resume(&mut self, position: DVec3) {
        if std::mem::take(&mut self.paused) && position.is_finite() {
            self.marshal.jump(&self.course, self.position, position);
            self.position = position;
        }
    }

    /// Declares that the next step is a teleport, however short: it passes no gate.
    pub fn notify_teleport(&mut self) {
        (self.teleport_declared, self.open_road) = (true, OpenRoad::NONE);
    }

    /// Turns a running attempt into practice, which sets no record, and declares a teleport.
    /// Put the racer at [`last_gate`](Self::last_gate). Returns whether the attempt was running.
    pub fn respawn(&mut self) -> bool {
        if self.phase == Phase::Racing {
            self.marks.set(Marks::PRACTICE);
            self.notify_teleport();
        }
        self.phase == Phase::Racing
    }

    /// Marks a running attempt as run in slow motion or fast forward.
    pub fn mark_time_scaled(&mut self) {
        if self.phase == Phase::Racing {
            self.marks.set(Marks::TIME_SCALED);
        }
    }

    /// Lets time pass and moves the racer, judging nothing: the stretch between a ghost's gates.
    pub(crate) fn coast(&mut self, duration: GameTime, position: DVec3, height: f64) {
        self.now += duration;
        (self.position, self.height, self.open_road) = (position, height, OpenRoad::NONE);
        self.marshal.forgive();
    }

    /// If the racer is inside a due sphere, the attempt as it would be had the racer been put there.
    pub(crate) fn if_put_here(&self) -> Option<Self> {
        self.marshal.is_held(&self.course, self.position).then(|| {
            let mut put = self.clone();
            put.marshal.wait_outside(&self.course, self.position);
            put
        })
    }

    /// The course being run.
    pub fn course(&self) -> &Course {
        &self.course
    }

    /// Where the attempt has got to.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether the clock is held.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether the clock has started in this try.
    pub fn has_started(&self) -> bool {
        self.started
    }

    /// The events of the latest call to [`arm`](Self::arm), [`step`](Self::step) or [`end`](Self::end).
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The time on the clock, penalties included: zero before the start, and held at the end.
    pub fn clock(&self) -> RaceTime {
        match self.phase {
            Phase::Finished => self.splits.last().copied().unwrap_or_default(),
            Phase::Ended(EndReason::TimeLimit) => self.limit.unwrap_or_default(),
            _ if self.started => self.elapsed().rounded() + self.penalty(),
            _ => RaceTime::ZERO,
        }
    }

    /// The exact time from the start to the end of the latest step, without penalties.
    /// It is negative during a countdown.
    pub fn elapsed(&self) -> GameTime {
        if self.phase == Phase::Armed { GameTime::ZERO } else { self.now - self.started_at }
    }

    /// What missed gates have added to the clock.
    pub fn penalty(&self) -> RaceTime {
        self.course.rules().miss_penalty.unwrap_or_default().times(self.skipped.len())
    }

    /// The time until the limit, with the extensions earned so far, if there is a limit.
    pub fn time_left(&self) -> Option<RaceTime> {
        Some((self.limit? - self.clock()).max(RaceTime::ZERO))
    }

    fn seconds_left(&self, at: GameTime) -> u32 {
        (self.started_at - at).seconds().ceil() as u32
    }

    /// The clock at each gate passed so far.
    pub fn splits(&self) -> &[RaceTime] {
        &self.splits
    }

    /// The gate of each of the [splits](Self::splits).
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The gates that count now, from 0 on each lap: one, or several if the order is free.
    pub fn due_gates(&self) -> &[usize] {
        if self.phase.is_live() { self.marshal.due() } else { &[] }
    }

    /// The nearest of the [due gates](Self::due_gates).
    pub fn due_gate(&self) -> Option<usize> {
        let distance = |&index: &usize| self.course.gates()[index].centre().distance(self.position);
        self.due_gates().iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The last gate passed, or the alternative that was taken for it.
    pub fn last_gate(&self) -> Option<&Gate> {
        let (index, via) = self.last_gate?;
        self.course.gates()[index].ways().nth(via)
    }

    /// The way taken at the last gate: 0 for the gate itself, and from 1 for its alternatives.
    pub fn last_via(&self) -> Option<usize> {
        let (_, via) = self.last_gate?;
        Some(via)
    }

    /// The lap being run, counted from 0.
    pub fn lap(&self) -> usize {
        let lap = self.splits.len().saturating_sub(1) / self.course.gates().len();
        lap.min(self.course.rules().laps as usize - 1)
    }

    fn lap_time(&self, lap: usize) -> RaceTime {
        let gates = self.course.gates().len();
        let began = if lap == 0 { RaceTime::ZERO } else { self.splits[lap * gates] };
        self.splits[((lap + 1) * gates).min(self.splits.len() - 1)] - began
    }

    /// Where the racer was after the latest step.
    #[inline]
    pub fn position(&self) -> DVec3 {
        self.position
    }

    /// None unless the latest step moved the clock on.
    #[inline]
    pub(crate) fn stride(&self) -> Option<Stride> {
        self.stride
    }

    pub(crate) fn height(&self) -> f64 {
        self.height
    }

    pub(crate) fn skipped(&self) -> &[u32] {
        &self.skipped
    }

    /// What sets this run apart so far.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    pub(crate) fn set_marks(&mut self, marks: Marks) {
        self.marks = marks;
    }

    /// The result, once the last gate has been passed.
    pub fn finish(&self) -> Option<Finish> {
        if self.phase != Phase::Finished {
            return None;
        }
        let (rules, time) = (self.course.rules(), self.clock());
        let counts =
            !self.marks.practice() && (rules.allow_time_scale || !self.marks.time_scaled());
        Some(Finish {
            time,
            splits: self.splits.clone(),
            passes: self.passes.clone(),
            respawns: 0,
            laps: (0..rules.laps as usize).map(|lap| self.lap_time(lap)).collect(),
            penalty: self.penalty(),
            medal: self.course.medals().earned_by(time).filter(|_| counts),
            marks: self.marks,
            counts,
        })
    }
}
