//! What can be asked of an attempt.

use glam::DVec3;

use super::stage::Way;
use super::{
    Attempt, Checkpoint, EndReason, Event, Finish, Marks, Pass, Phase, PracticeReason, Stride,
};
use crate::{Course, GameTime, Gate, Motion, RaceTime};

impl Attempt {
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
            _ if self.started => self.shown(self.elapsed()) + self.surcharge(),
            _ => RaceTime::ZERO,
        }
    }

    /// Rounds a time since the start as the race's clock does.
    pub(super) fn shown(&self, elapsed: GameTime) -> RaceTime {
        (self.clock_offset + elapsed).rounded() - self.clock_offset.rounded()
    }

    /// The exact time from the start to the end of the latest step, without penalties.
    /// It is negative during a countdown.
    pub fn elapsed(&self) -> GameTime {
        if self.phase == Phase::Armed { GameTime::ZERO } else { self.now - self.started_at }
    }

    /// The exact time since the attempt was armed, without pauses.
    pub fn since_arming(&self) -> GameTime {
        self.now
    }

    /// The race time that gates with a stated motion go by. It is negative during a countdown and
    /// zero before a flying start, and it leaves out penalties.
    pub fn motion_time(&self) -> GameTime {
        self.clock_offset + self.elapsed()
    }

    /// One opening as it stands after the latest step: `via` is 0 for the gate itself, and from 1
    /// for its alternatives.
    pub fn gate_now(&self, index: usize, via: usize) -> Option<Gate> {
        let gate = self.course.gates().get(index)?.ways().nth(via)?;
        if gate.plan().motion == Some(Motion::Free) {
            return Some(gate.displaced(self.stage.travel_of(Way { index, via })?.to));
        }
        Some(gate.at_time(self.motion_time().seconds()))
    }

    /// What missed gates and respawns have added to the clock.
    pub fn penalty(&self) -> RaceTime {
        let rules = self.course.rules();
        let for_misses = rules.miss_penalty.unwrap_or_default().times(self.skipped.len());
        for_misses + rules.respawn_penalty.unwrap_or_default().times(self.respawns.len())
    }

    /// All that is on the clock besides the time that has passed.
    pub(crate) fn surcharge(&self) -> RaceTime {
        self.penalty() + self.added_time()
    }

    /// When each gate was reached: the splits without what penalties and the game added.
    pub(crate) fn arrivals(&self) -> &[RaceTime] {
        &self.arrivals
    }

    /// How many times the racer has respawned.
    pub fn respawns(&self) -> usize {
        self.respawns.len()
    }

    /// Whether this try was begun by the crossing that finished the one before.
    pub fn follows_a_finish(&self) -> bool {
        self.follows_a_finish
    }

    /// The time until the limit, with the extensions earned so far, if there is a limit.
    pub fn time_left(&self) -> Option<RaceTime> {
        Some((self.limit? - self.clock()).max(RaceTime::ZERO))
    }

    pub(super) fn seconds_left(&self, at: GameTime) -> u32 {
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
        if !self.phase.is_live() {
            return None;
        }
        let distance = |index: usize| self.centre_now(index).distance(self.position);
        self.marshal.nearest_due(self.position, distance)
    }

    fn centre_now(&self, index: usize) -> DVec3 {
        let gate = &self.course.gates()[index];
        if gate.plan().motion.is_none() {
            return gate.centre();
        }
        self.gate_now(index, 0).map_or(gate.centre(), |moved| moved.centre())
    }

    /// How many gates in a row, from the due one on, the racer is known to have left behind. They stay
    /// due until the racer turns back for them, or passes a later gate and pays a penalty for each.
    pub fn gates_gone_by(&self) -> usize {
        self.lookout.left_behind()
    }

    pub(super) fn last_gate_index(&self) -> Option<usize> {
        Some(self.passes.last()?.index)
    }

    /// The last gate passed, or the alternative that was taken for it.
    pub fn last_gate(&self) -> Option<&Gate> {
        let last = self.passes.last()?;
        self.course.gates()[last.index].ways().nth(last.via)
    }

    /// The way taken at the last gate: 0 for the gate itself, and from 1 for its alternatives.
    pub fn last_via(&self) -> Option<usize> {
        Some(self.passes.last()?.via)
    }

    /// The lap being run, counted from 0.
    pub fn lap(&self) -> usize {
        let lap = self.splits.len().saturating_sub(1) / self.course.gates().len();
        lap.min(self.course.rules().laps as usize - 1)
    }

    /// The time since the lap began. The first lap begins when the clock starts.
    pub fn lap_clock(&self) -> RaceTime {
        self.clock() - self.clock_before_lap(self.lap())
    }

    /// The time of each lap that is complete.
    pub fn lap_times(&self) -> Vec<RaceTime> {
        let complete = self.lap() + usize::from(self.phase == Phase::Finished);
        (0..complete).map(|lap| self.lap_time(lap)).collect()
    }

    pub(crate) fn clock_before_lap(&self, lap: usize) -> RaceTime {
        if lap == 0 { RaceTime::ZERO } else { self.splits[lap * self.course.gates().len()] }
    }

    pub(super) fn lap_time(&self, lap: usize) -> RaceTime {
        let last = ((lap + 1) * self.course.gates().len()).min(self.splits.len() - 1);
        self.splits[last] - self.clock_before_lap(lap)
    }

    /// The exact time from the start to the beginning of a lap that has begun.
    pub(crate) fn elapsed_before_lap(&self, lap: usize) -> GameTime {
        if lap == 0 { GameTime::ZERO } else { self.line_crossings[lap].elapsed }
    }

    /// Whether a complete lap may be the best lap: it counts, and ran from line to line.
    pub(crate) fn is_whole_lap(&self, lap: usize) -> bool {
        self.counts() && self.line_crossings[lap].is_clean && self.line_crossings[lap + 1].is_clean
    }

    /// Whether the run may still set a record.
    pub fn counts(&self) -> bool {
        self.practice_reason().is_none()
    }

    /// Why the run may not set a record.
    pub fn practice_reason(&self) -> Option<PracticeReason> {
        let is_scaled = self.marks.time_scaled() && !self.course.rules().allow_time_scale;
        if is_scaled && !self.marks.practice() {
            return Some(PracticeReason::TimeScale);
        }
        self.marks.practice_reason()
    }

    /// How many of the racer's moves were not travelled: teleports, and moves during a pause.
    pub fn jumps(&self) -> u32 {
        self.jumps
    }

    /// Whether the racer stood past the first gate at GO.
    pub fn began_past_the_line(&self) -> bool {
        self.past_the_line.is_some()
    }

    pub(crate) fn checkpoint(&self) -> Option<Checkpoint> {
        self.checkpoint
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

    /// The result, once the last gate has been passed.
    pub fn finish(&self) -> Option<Finish> {
        if self.phase != Phase::Finished {
            return None;
        }
        let time = self.clock();
        let counts = self.counts();
        Some(Finish {
            time,
            splits: self.splits.clone(),
            passes: self.passes.clone(),
            respawns: self.respawns(),
            laps: self.lap_times(),
            penalty: self.penalty(),
            added_time: self.added_time(),
            scripted_passes: self.script.passes,
            is_scripted: self.is_scripted(),
            medal: self.course.medals().earned_by(time).filter(|_| counts),
            marks: self.marks,
            counts,
            practice_reason: self.practice_reason(),
        })
    }
}
