//! Decides what to try next.
//!
//! Until something finishes, routes are repaired where they fail, other routes are looked for, and
//! in the end the level is explored at random. After that, the time goes to whichever way of
//! getting faster has lately saved the most.

mod chance;
mod changes;
mod exploring;
mod frontier;
mod improving;
mod laps;
mod lineage;
mod mutating;
mod proposing;
mod repairing;
mod routes;
mod tracing;
mod tunings;

use std::sync::Arc;
use std::time::{Duration, Instant};

use gatelap::inputs::Tape;
use gatelap_drive::{Ending, Outcome, Plan, Try};

pub(crate) use self::chance::Chance;
pub(crate) use self::changes::tidy;
use self::exploring::Explorer;
use self::improving::{Comparison, Patch, Yields};
use self::lineage::{Lineage, Score};
use self::proposing::{Arm, Arms};
pub(crate) use self::routes::counterparts;
use self::tunings::Tweak;
use crate::game::Search;
use crate::knowledge::Knowledge;
use crate::map::{Map, Zone};
use crate::probe::Findings;
use crate::{Failure, Halt};

/// A change to a whole plan that saved this many seconds before it failed is tried again from this
/// many knots beyond the failure.
const PROMISING_SECONDS: f64 = 0.15;
const BEYOND_FAILURE: usize = 10;
/// About this share of a lead in the middle of a run is still there at its end.
const LEAD_WORTH: f64 = 0.5;

/// Which methods a search uses. All are on by default, and turning one off shows what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Methods {
    /// Steer along a line. Without it there is only exploration and mutation.
    pub steering: bool,
    /// Find that line on a map of the colliders, and not straight from gate to gate.
    pub map: bool,
    /// Change the line, its jumps and its tuning.
    pub line_search: bool,
    /// Make random moves from replayed places, where no line gets through.
    pub exploration: bool,
    /// Change the best run's inputs themselves.
    pub mutation: bool,
}

impl Default for Methods {
    fn default() -> Self {
        Self { steering: true, map: true, line_search: true, exploration: true, mutation: true }
    }
}

/// The fastest run so far.
#[derive(Clone)]
pub(crate) struct Champion {
    pub millis: i64,
    pub tape: Arc<Tape>,

    /// Its ghost as a file, if the try made one.
    pub ghost: Vec<u8>,
}

/// Where the try that got furthest ended.
#[derive(Clone, Debug)]
pub(crate) struct Furthest {
    pub failure: Failure,
    pub tape: Tape,
    to_gate: f64,
}

/// A try of one lineage's plan.
pub(crate) struct PlanNote {
    lineage: u64,
    plan: Arc<Plan>,
    original: Arc<Plan>,
    before: Option<Arc<Score>>,
    patches: Vec<Patch>,
    tweak: Option<(Tweak, usize)>,
}

pub(crate) struct Note {
    arm: Arm,
    plan: Option<PlanNote>,
}

pub(crate) struct Searcher {
    /// What every try begins as.
    pub blank: Try,
    map: Map,
    findings: Findings,
    methods: Methods,
    has_countdown: bool,
    halt: Halt,
    chance: Chance,
    lineages: Vec<Lineage>,
    next_id: u64,
    explorer: Explorer,
    failures: Vec<Zone>,
    yields: Yields,
    arms: Arms,
    has_tweaked: bool,
    /// The tries since any got further than all before it.
    stale: u32,
    began: Instant,
    routing_time: Duration,
    pub champion: Option<Champion>,
    pub furthest: Option<Furthest>,
    /// Where tries ended without a finish.
    pub endings: Vec<Failure>,
    /// The first plan that finished from the start.
    cautious: Option<Arc<Plan>>,
}

/// What a search is made from.
pub(crate) struct Setting {
    pub blank: Try,
    pub map: Map,
    pub findings: Findings,
    pub methods: Methods,
    pub has_countdown: bool,
    pub seed: u64,
}

impl Searcher {
    pub fn new(setting: Setting, halt: &Halt) -> Self {
        let Setting { mut blank, map, findings, methods, has_countdown, seed } = setting;
        blank.controls = Some(findings.controls.clone());
        Self {
            blank,
            map,
            findings,
            methods,
            has_countdown,
            halt: halt.clone(),
            chance: Chance::new(seed),
            lineages: Vec::new(),
            next_id: 0,
            explorer: Explorer::default(),
            failures: Vec::new(),
            yields: Yields::default(),
            arms: Arms::default(),
            has_tweaked: false,
            stale: 0,
            began: Instant::now(),
            routing_time: Duration::ZERO,
            champion: None,
            furthest: None,
            endings: Vec::new(),
            cautious: None,
        }
    }

    /// The lineage that is fastest, or else that has got furthest.
    fn leader(&self) -> Option<&Lineage> {
        let rank = |lineage: &&Lineage| {
            let score = lineage.score.as_ref()?;
            let gate = lineage.plan.knots.partition_point(|knot| knot.passed <= score.passed);
            Some((
                score.millis.map(|millis| -millis),
                score.passed,
                (score.reach - gate as f64) as i64,
            ))
        };
        self.lineages.iter().filter(|lineage| lineage.score.is_some()).max_by_key(rank)
    }

    /// Whether some plan has finished, or every route has had its first tries.
    pub fn has_tried_all(&self) -> bool {
        self.knowledge().is_some()
            || self.lineages.iter().all(|it| it.score.is_some() && it.tweaks.is_empty())
    }

    /// The fastest plans that begin at the start.
    pub fn knowledge(&self) -> Option<Knowledge> {
        let whole = self.lineages.iter().filter(|it| it.prefix.is_none() && it.millis().is_some());
        let lineage = whole.min_by_key(|lineage| lineage.millis())?;
        let cautious = self.cautious.as_deref()?.clone();
        Some(Knowledge { best: Plan::clone(&lineage.plan), cautious })
    }

    /// Forgets every time, since the game has turned out not to repeat them.
    pub fn forget_times(&mut self) {
        self.champion = None;
        for lineage in &mut self.lineages {
            lineage.score = None;
            lineage.winners.clear();
            lineage.frontier = frontier::Frontier::default();
            lineage.tweaks.push_front((Tweak::Nothing, 0));
        }
    }

    /// Returns by how many milliseconds the run beats the champion, if it has become the champion.
    pub fn crown(&mut self, outcome: &Outcome) -> Option<i64> {
        let millis = outcome.millis?;
        let lead = self.champion.as_ref().map_or(0, |champion| champion.millis - millis);
        if self.champion.is_some() && lead <= 0 {
            return None;
        }
        self.champion = Some(Champion {
            millis,
            tape: Arc::new(outcome.tape.clone()),

            ghost: outcome.ghost.clone(),
        });
        Some(lead)
    }

    fn note_failure(&mut self, outcome: &Outcome) {
        /// The report has no use for more.
        const MOST_ENDINGS: usize = 2000;
        let Some(failure) = Failure::of(outcome) else { return };
        let is_mishap = !matches!(failure.ending, Ending::PlayedOut | Ending::TooSlow);
        if is_mishap && self.endings.len() < MOST_ENDINGS {
            self.endings.push(failure.clone());
        }
        let position = self.findings.controls.view.of(failure.position);
        let stop = self.map.gates.stops(0.0).get(failure.passed).copied();
        let to_gate = stop.map_or(0.0, |stop| self.map.gates.centre(&stop).distance(position));
        let is_further = |known: &Furthest| {
            (failure.passed, is_mishap, -to_gate)
                > (known.failure.passed, known.failure.ending != Ending::PlayedOut, -known.to_gate)
        };
        if self.furthest.as_ref().is_some_and(|known| failure.passed > known.failure.passed) {
            self.stale = 0;
        }
        if self.furthest.as_ref().is_none_or(is_further) {
            self.furthest = Some(Furthest { failure, tape: outcome.tape.clone(), to_gate });
        }
    }

    /// Returns the milliseconds by which the lineage got faster, or is likely to.
    fn absorb_plan(&mut self, note: PlanNote, outcome: &Outcome) -> i64 {
        let Some(lineage) = self.lineages.iter_mut().find(|it| it.id == note.lineage) else {
            return 0;
        };
        let score = Arc::new(Score::of(outcome, self.findings.controls.view));
        let old_millis = lineage.millis();
        let is_taken = lineage.consider(&note.plan, &score);
        let mut seconds_ahead = 0.0;
        if let Some(best) = lineage.score.as_ref().filter(|best| best.millis.is_some())
            && note.plan.knots.len() == lineage.plan.knots.len()
        {
            seconds_ahead = lineage.frontier.note(&note.plan, &score, best);
        }
        if score.millis.is_some() && lineage.prefix.is_none() {
            self.cautious.get_or_insert_with(|| Arc::clone(&note.plan));
        }
        if let Some(before) = &note.before {
            let comparison =
                Comparison { original: &note.original, before, changed: &note.plan, after: &score };
            let winners = if note.patches.is_empty() && before.millis.is_some() {
                improving::harvest(&comparison)
            } else {
                improving::winners_among(&note.patches, &comparison, &mut self.yields)
            };
            let saved: f64 = winners.iter().map(|winner| winner.seconds_saved).sum();
            for winner in winners {
                lineage.winners.extend(laps::in_other_laps(
                    &winner,
                    &lineage.plan,
                    self.map.gates.per_lap(),
                ));
                lineage.winners.extend((!is_taken).then_some(winner));
            }
            // What saved time until it failed may well save more beyond that.
            let beyond = score.reach as usize + BEYOND_FAILURE;
            if score.millis.is_none()
                && saved > PROMISING_SECONDS
                && beyond + BEYOND_FAILURE < before.arrivals.len()
            {
                lineage.tweaks.extend(
                    note.tweak
                        .filter(|&(_, first)| first < beyond)
                        .map(|(tweak, _)| (tweak, beyond)),
                );
            }
            // It helped, but another try has got in first, so it is made again on top of that.
            if !is_taken && score.millis.is_some() && score.beats(before) {
                lineage.tweaks.extend(note.tweak);
            }
        }
        let saved = old_millis.zip(lineage.millis()).map_or(0, |(old, new)| old - new);
        let is_for_line = !note.patches.is_empty();
        saved + if is_for_line { (LEAD_WORTH * seconds_ahead * 1000.0) as i64 } else { 0 }
    }
}

impl Search for Searcher {
    type Note = Note;

    fn propose(&mut self) -> Option<(Try, Note)> {
        self.next_try()
    }

    fn absorb(&mut self, note: Note, outcome: Outcome) {
        let had_champion = self.champion.is_some();
        let lead = self.crown(&outcome);
        let is_planned = note.plan.is_some();
        let saving = note.plan.map_or(0, |plan| self.absorb_plan(plan, &outcome));
        let credit = if note.arm == Arm::Challenger {
            lead.unwrap_or(0)
        } else {
            saving.max(lead.unwrap_or(0))
        };
        self.arms.note(note.arm, credit);
        self.stale += 1;
        if outcome.millis.is_none() {
            self.note_failure(&outcome);
        }
        if !had_champion && self.methods.exploration {
            let cell = self.explorer.absorb(&outcome, &self.map, &self.findings);
            if let Some(cell) =
                cell.filter(|_| !is_planned && self.champion.is_none() && self.can_steer())
            {
                self.go_on_from(cell);
            }
        }
        let has_own_plan =
            self.lineages.iter().any(|it| it.prefix.is_none() && it.millis().is_some());
        if !had_champion && self.champion.is_some() && !has_own_plan && self.can_steer() {
            self.start_from_run(&outcome.samples, Some(&outcome.tape));
        }
    }
}
