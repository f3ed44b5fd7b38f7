//! Shares the tries out among the methods.

use std::sync::Arc;

use gatelap::inputs::Tape;
use gatelap_drive::{Move, Plan, Style, Try};

use super::changes::Editor;
use super::improving::{self, Patch};
use super::lineage::Prefix;
use super::tunings::{self, Tweak};
use super::{Note, PlanNote, Searcher, mutating, repairing};

/// After this many tries that got no further, a route is given up for another.
const STALE_ROUTE: u32 = 24;
/// After this many that passed no new gate, half of the tries explore.
const STALE_SEARCH: u32 = 80;
/// A challenger has this many tries to finish, and this many more for each hundredth that it is
/// within the last of these of the leader's time.
const CHALLENGE_TRIES: u32 = 8;
const TRIES_PER_HUNDREDTH: f64 = 6.0;
const HOPELESS_HUNDREDTHS: f64 = 4.0;
/// A try that takes this many times as long as its lineage's best has nothing more to show.
const SLOWEST: f64 = 1.15;
/// Nor has a change to a whole plan that falls this many seconds behind.
const HOPELESS_SECONDS: f64 = 0.6;
/// The share of the changes to a line that go on from a try that was ahead, if there is one.
const FROM_LEAD: f64 = 0.75;
/// How often a racer that is stuck may back off, until its plan has finished.
const RESCUES: u32 = 2;

/// A way of getting faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arm {
    /// Changes along the leader's line.
    Line,
    /// A change to all of the leader's plan.
    Whole,
    /// Another route.
    Challenger,
    /// A change to the champion's inputs.
    Inputs,
    /// Nothing has finished yet.
    Finding,
}

/// The share of the tries that each arm gets whatever it saves. The rest go by what each has saved.
const LEAST_SHARES: [(Arm, f64); 4] =
    [(Arm::Line, 0.3), (Arm::Whole, 0.08), (Arm::Challenger, 0.12), (Arm::Inputs, 0.02)];

/// The milliseconds that each arm has lately saved for each try.
pub(super) struct Arms([f64; 5]);

impl Default for Arms {
    /// A first plan is followed so carefully that a change to all of it has the most to gain.
    fn default() -> Self {
        Self([10.0, 60.0, 10.0, 0.0, 0.0])
    }
}

impl Arms {
    pub fn note(&mut self, arm: Arm, millis_saved: i64) {
        const MEMORY: f64 = 0.93;
        let mean = &mut self.0[arm as usize];
        *mean = *mean * MEMORY + millis_saved as f64 * (1.0 - MEMORY);
    }

    fn weight(&self, arm: Arm, least: f64) -> f64 {
        let free: f64 = 1.0 - LEAST_SHARES.iter().map(|(_, share)| share).sum::<f64>();
        least
            + free * self.0[arm as usize]
                / self.0[..LEAST_SHARES.len()].iter().sum::<f64>().max(1e-9)
    }
}

impl Searcher {
    pub(crate) fn can_steer(&self) -> bool {
        let is_unknown =
            matches!(&self.findings.controls.style, Style::Directed(it) if it.pushes.is_empty());
        self.methods.steering && !is_unknown
    }

    pub(super) fn next_try(&mut self) -> Option<(Try, Note)> {
        let leader = self.leader().map(|leader| leader.id);
        let leader = self.lineages.iter().position(|lineage| Some(lineage.id) == leader);
        let finisher = leader.filter(|&index| self.lineages[index].millis().is_some());
        if let Some(index) = finisher.filter(|_| !self.has_tweaked && self.methods.line_search) {
            self.has_tweaked = true;
            self.lineages[index]
                .tweaks
                .extend(tunings::first_tweaks(&self.findings).into_iter().map(|tweak| (tweak, 0)));
        }
        if let Some(index) = finisher.filter(|&index| improving::is_ripe(&self.lineages[index]))
            && let Some((plan, patches)) = improving::merged(&mut self.lineages[index])
        {
            return Some(self.try_plan(index, plan, patches, Arm::Finding));
        }
        let waiting = self.lineages.iter().enumerate().filter(|(_, it)| !it.tweaks.is_empty());
        if let Some((index, _)) = waiting.min_by_key(|(_, lineage)| lineage.tries) {
            let tweak = self.lineages[index].tweaks.pop_front()?;
            return Some(self.try_tweak(index, tweak, Arm::Finding));
        }
        match finisher {
            Some(index) => self.make_faster(index),
            None => self.find_a_way(leader),
        }
    }

    fn find_a_way(&mut self, leader: Option<usize>) -> Option<(Try, Note)> {
        let can_repair = leader.is_some() && self.methods.line_search;
        let is_waiting = leader.is_none() && !self.lineages.is_empty();
        if self.champion.is_some()
            && self.methods.mutation
            && (!can_repair || self.chance.happens(0.3))
        {
            return self.mutate();
        }
        let is_stuck = self.stale > STALE_SEARCH && self.chance.happens(0.5);
        if self.champion.is_none()
            && self.methods.exploration
            && !is_waiting
            && (is_stuck || !can_repair)
        {
            let (prefix, moves) =
                self.explorer.propose(&self.map, &self.findings, &mut self.chance);
            return Some((
                self.try_of(prefix.as_ref(), moves),
                Note { arm: Arm::Finding, plan: None },
            ));
        }
        let leader = leader.filter(|_| can_repair)?;
        let newest = self.lineages.len() - 1;
        if self.lineages[newest].stale > STALE_ROUTE && self.has_time_to_route() {
            let failure =
                self.lineages[newest].score.as_ref().map(|score| (score.reach, score.end));
            let (reach, end) = failure.unwrap_or_default();
            let knot = self.lineages[newest].plan.knots[reach as usize].position;
            self.reroute_round(if self.findings.controls.can_fly() { end } else { knot });
            return self.next_try();
        }
        let index = if self.chance.happens(0.5) { leader } else { newest };
        Some(self.repair(index, Arm::Finding))
    }

    fn make_faster(&mut self, leader: usize) -> Option<(Try, Note)> {
        let weight = |&(arm, least): &(Arm, f64)| {
            let is_on =
                if arm == Arm::Inputs { self.methods.mutation } else { self.methods.line_search };
            if is_on { self.arms.weight(arm, least) } else { 0.0 }
        };
        let weights: Vec<f64> = LEAST_SHARES.iter().map(weight).collect();
        if weights.iter().sum::<f64>() == 0.0 {
            return None;
        }
        match LEAST_SHARES[self.chance.weighted(&weights)].0 {
            Arm::Inputs => self.mutate(),
            Arm::Challenger => self.challenge(leader),
            Arm::Whole => Some(self.change_whole(leader, Arm::Whole)),
            _ => Some(self.change_line(leader, Arm::Line)),
        }
    }

    fn challenge(&mut self, leader: usize) -> Option<(Try, Note)> {
        let best = self.lineages[leader].millis()? as f64;
        let is_hopeful = |&index: &usize| {
            let lineage = &self.lineages[index];
            let behind =
                lineage.millis().map_or(HOPELESS_HUNDREDTHS, |it| 100.0 * (it as f64 / best - 1.0));
            let earned = TRIES_PER_HUNDREDTH * (HOPELESS_HUNDREDTHS - behind).max(0.0);
            index != leader && lineage.tries < CHALLENGE_TRIES + earned as u32
        };
        let hopeful = (0..self.lineages.len()).rev().find(is_hopeful);
        Some(match hopeful {
            None if self.has_time_to_route() => {
                self.add_challenger();
                return self.next_try();
            }
            None => self.change_line(leader, Arm::Line),
            Some(index) if self.lineages[index].millis().is_none() => {
                self.repair(index, Arm::Challenger)
            }
            Some(index) => self.change_line(index, Arm::Challenger),
        })
    }

    fn repair(&mut self, index: usize, arm: Arm) -> (Try, Note) {
        let lineage = &self.lineages[index];
        let controls = &self.findings.controls;
        let share_of_tunings = if controls.is_steered() { 0.3 } else { 0.1 };
        let Some(score) = lineage.score.as_ref().filter(|_| !self.chance.happens(share_of_tunings))
        else {
            let factors = tunings::any_factors(controls, &mut self.chance);
            return self.try_tweak(index, (Tweak::Scale(factors), 0), arm);
        };
        let (map, stops, chance) = (&self.map, &lineage.stops[..], &mut self.chance);
        let mut editor =
            Editor { map, controls, stops, score, chance, daring: 1.0, may_wait: true };
        let plan = repairing::repaired(&lineage.plan, lineage.stale, &mut editor);
        self.try_plan(index, plan, Vec::new(), arm)
    }

    fn change_whole(&mut self, index: usize, arm: Arm) -> (Try, Note) {
        if self.has_time_to_route() && self.chance.happens(0.15) {
            let plan = self.resmoothed(index);
            return self.try_plan(index, plan, Vec::new(), arm);
        }
        let plan = &self.lineages[index].plan;
        let tweak =
            tunings::any_tweak(plan, &self.findings.controls, self.has_countdown, &mut self.chance);
        self.try_tweak(index, (tweak, 0), arm)
    }

    fn change_line(&mut self, index: usize, arm: Arm) -> (Try, Note) {
        let lineage = &mut self.lineages[index];
        let is_due = self.chance.happens(0.1 * lineage.winners.len().min(4) as f64);
        if is_due && let Some((plan, patches)) = improving::merged(lineage) {
            return self.try_plan(index, plan, patches, arm);
        }
        let Some(score) = &lineage.score else { return self.change_whole(index, arm) };
        let is_ahead = self.chance.happens(FROM_LEAD);
        let ahead = is_ahead.then(|| lineage.frontier.next_plan(&lineage.plan, score)).flatten();
        let (base, from) = match &ahead {
            Some((plan, from)) => (plan, Some(*from)),
            None => (&*lineage.plan, None),
        };
        let (map, controls, stops) = (&self.map, &self.findings.controls, &lineage.stops[..]);
        let daring = self.chance.scale(0.3, 1.2);
        let mut editor = Editor {
            map,
            controls,
            stops,
            score,
            chance: &mut self.chance,
            daring,
            may_wait: false,
        };
        let (plan, patches) = improving::scattered(base, from, &self.yields, &mut editor);
        self.try_plan(index, plan, patches, arm)
    }

    fn mutate(&mut self) -> Option<(Try, Note)> {
        let tape: Arc<Tape> = Arc::clone(&self.champion.as_ref()?.tape);
        let (ticks, moves) = mutating::mutated(&tape, &self.findings.useful, &mut self.chance);
        let task = self.try_of(Some(&Prefix { tape, ticks }), moves);
        Some((task, Note { arm: Arm::Inputs, plan: None }))
    }

    fn try_of(&self, prefix: Option<&Prefix>, moves: Vec<Move>) -> Try {
        let mut task = Try { moves, ..self.blank.clone() };
        if let Some(prefix) = prefix {
            task.opening = prefix.tape.opening.clone();
            task.entries = prefix.tape.entries_before(prefix.ticks).to_vec();
            task.taped_ticks = prefix.ticks;
        }
        task
    }

    fn try_tweak(&mut self, index: usize, tweak: (Tweak, usize), arm: Arm) -> (Try, Note) {
        let plan = tweak.0.applied_to(&self.lineages[index].plan, tweak.1);
        let (task, mut note) = self.try_plan(index, plan, Vec::new(), arm);
        note.plan.iter_mut().for_each(|plan| plan.tweak = Some(tweak));
        (task, note)
    }

    fn try_plan(&mut self, index: usize, plan: Plan, patches: Vec<Patch>, arm: Arm) -> (Try, Note) {
        self.lineages[index].tries += 1;
        let lineage = &self.lineages[index];
        let mut task = self.try_of(lineage.prefix.as_ref(), Vec::new());
        task.plan = Some(plan.clone());
        match lineage.score.as_ref().filter(|score| score.millis.is_some()) {
            Some(score) if patches.is_empty() => {
                task.max_ticks = (f64::from(score.ticks) * SLOWEST) as u32;
                task.clock_limits =
                    score.arrivals.iter().map(|clock| clock + HOPELESS_SECONDS).collect();
            }
            Some(score) => task.max_ticks = (f64::from(score.ticks) * SLOWEST) as u32,
            None => task.rescues = if self.champion.is_none() { RESCUES } else { 0 },
        }
        // A plan that finished only by backing off has to be allowed that again.
        task.rescues = task.rescues.max(lineage.score.as_ref().map_or(0, |score| score.rescues));
        let note = PlanNote {
            lineage: lineage.id,
            plan: Arc::new(plan),
            original: Arc::clone(&lineage.plan),
            before: lineage.score.clone(),
            patches,
            tweak: None,
        };
        (task, Note { arm, plan: Some(note) })
    }
}
