//! Races modelled players along the learned route, in the real game.

use std::sync::Arc;

use gatelap::RaceTime;
use gatelap::ghost::Ghost;
use gatelap::inputs::Tape;
use gatelap_drive::{Controls, Habit, MAX_BUTTONS, Outcome, Plan, Player, Try};
use gatelap_lab::player::{Ability, Device, Field, Skill};
use glam::DVec3;

use crate::game::Search;
use crate::knowledge::Knowledge;
use crate::learning::GRACE;
use crate::search::{Chance, counterparts, tidy};
use crate::{Failure, Halt, Learned, News, Problem, Session};

/// Even a novice foresees this share of what the racer does during the reaction time.
const LEAST_FORESIGHT: f64 = 0.55;
/// A player keeps to the careful line where the best is this many seconds away from it.
const OTHER_WAY_SECONDS: f64 = 0.4;
/// A player uses a technique, or does not, for this many knots at a time.
const STRETCH: usize = 25;
/// A player who sees a jump coming times it this much better than other presses.
const FOCUSED_TIMING: f64 = 0.75;
/// A skill has its whole weight once this many of its tries have finished.
const ENOUGH_FINISHES: usize = 5;
/// How often a player backs off, or turns back for a gate, before giving up.
const RESCUES: u32 = 4;
/// Until a skill has finished once, it keeps this share of the pilot's tricks after each few tries.
const DARING_KEPT: f64 = 0.8;
const TRIES_PER_LESSON: usize = 3;
/// A try is given up at this many times the pilot's length.
const SLOWEST: u32 = 5;
/// The lines of this many tries are kept.
const MOST_LINES: usize = 24;
const TICKS_PER_POINT: usize = 6;

/// The tries of the modelled players.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Crowd {
    /// Each skill's tries, from novices to experts.
    pub groups: Vec<(Skill, Field)>,
    /// Where the tries ended that did not finish.
    pub failures: Vec<Failure>,
    /// Where some of the tries went, in the world's space.
    pub lines: Vec<Vec<DVec3>>,
}

impl Crowd {
    /// How many tries there were.
    pub fn tries(&self) -> usize {
        self.groups.iter().map(|(_, field)| field.tries).sum()
    }

    /// Each finish with its weight. Every skill weighs the same however often it fails, since a
    /// player who fails tries again, unless it has too few finishes to go by.
    pub fn weighted_times(&self) -> Vec<(RaceTime, f64)> {
        let weighted = |(_, field): &(Skill, Field)| {
            let weight = 1.0 / field.times.len().max(ENOUGH_FINISHES) as f64;
            field.times.iter().map(|&time| (time, weight)).collect::<Vec<_>>()
        };
        self.groups.iter().flat_map(weighted).collect()
    }
}

struct Meeting {
    blank: Try,
    knowledge: Arc<Knowledge>,
    controls: Controls,
    /// For each knot of the careful plan, the best plan's that is nearest to it.
    counterparts: Vec<usize>,
    seed: u64,
    proposed: usize,
    most: usize,
    crowd: Crowd,
    /// For each skill, the tries that failed before its first finish.
    early_failures: Vec<usize>,
    /// The fastest finish, in milliseconds, and its inputs.
    fastest: Option<(i64, Tape)>,
}

impl Session {
    /// Races up to `tries` modelled players until `halt` is due. There are none unless the pilot
    /// has a plan that finishes. A try that beats the pilot becomes its run.
    pub fn race_players(
        &mut self,
        learned: &mut Learned,
        tries: usize,
        seed: u64,
        halt: &Halt,
        tell: &mut dyn FnMut(News),
    ) -> Result<Crowd, Problem> {
        let (Some(knowledge), Some(run)) = (&learned.knowledge, &learned.run) else {
            return Ok(Crowd::default());
        };
        let controls = learned.findings.controls.clone();
        let ticks = run.inputs().map_or(run.steps() as u32, |tape| tape.ticks());
        let blank = Try {
            controls: Some(controls.clone()),
            rescues: RESCUES,
            max_ticks: SLOWEST * ticks,
            ..self.blank_try()
        };
        let groups = Skill::ALL.iter().map(|&skill| (skill, Field::default())).collect();
        let mut meeting = Meeting {
            blank,
            counterparts: counterparts(&knowledge.cautious, &knowledge.best),
            knowledge: Arc::new(knowledge.clone()),
            controls,
            seed,
            proposed: 0,
            most: tries,
            crowd: Crowd { groups, ..Crowd::default() },
            early_failures: vec![0; Skill::ALL.len()],
            fastest: None,
        };
        self.pool.run(&mut meeting, halt, |meeting, _| {
            tell(News::Players(meeting.crowd.tries()));
            true
        })?;
        meeting.crowd.groups.iter_mut().for_each(|(_, field)| field.times.sort());
        let to_beat = run.time().millis();
        if let Some((millis, tape)) = meeting.fastest.filter(|(millis, _)| *millis < to_beat) {
            match self.players_run(&tape, millis, knowledge) {
                Ok(Some(run)) => {
                    tell(News::Run(&run));
                    learned.run = Some(run);
                }
                Ok(None) => {}
                Err(problem) => learned
                    .warnings
                    .push(format!("a modelled player's faster run was lost, since {problem}")),
            }
        }
        Ok(meeting.crowd)
    }

    /// A player's finish as a run of the pilot's, if it repeats itself.
    fn players_run(
        &mut self,
        tape: &Tape,
        millis: i64,
        knowledge: &Knowledge,
    ) -> Result<Option<Ghost>, Problem> {
        let Some(file) = self.repeat_finish(tape, millis, &Halt::after(GRACE))? else {
            return Ok(None);
        };
        self.pilots_run(&file, Some(knowledge.clone())).map(Some)
    }
}

/// A part of a trick can be worse than none, and a player whom it always fails gives it up.
fn dared(mut ability: Ability, failures: usize) -> Ability {
    let share = DARING_KEPT.powi((failures / TRIES_PER_LESSON) as i32);
    ability.knowledge *= share;
    ability.repertoire *= share;
    ability
}

impl Meeting {
    /// The careful plan, moved toward the best one by as much as the player knows of it.
    fn plan_for(&self, ability: &Ability, chance: &mut Chance) -> Plan {
        let Knowledge { best, cautious } = &*self.knowledge;
        // A jump cannot be moved part of the way to another, so a player knows those or does not.
        let knows_jumps = !best.leaps.is_empty() && chance.happens(ability.knowledge.powi(2));
        let mut plan = if knows_jumps { best.clone() } else { cautious.clone() };
        let mut has_technique = false;
        for (index, knot) in plan.knots.iter_mut().enumerate() {
            let mut model = if knows_jumps { *knot } else { best.knots[self.counterparts[index]] };
            let is_near =
                model.position.distance(knot.position) < OTHER_WAY_SECONDS * self.controls.speed;
            if is_near && cautious.leaps.is_empty() {
                knot.position = knot.position.lerp(model.position, ability.knowledge.powi(2));
            }
            knot.pace *= (model.pace / knot.pace).powf(ability.knowledge);
            for (own, better) in knot.tuning.dials().into_iter().zip(model.tuning.dials()) {
                *own = own.powf(1.0 - ability.knowledge) * better.powf(ability.knowledge);
            }
            if index % STRETCH == 0 {
                has_technique = chance.happens(ability.repertoire);
            }
            knot.habits = if has_technique { model.habits } else { [Habit::Leave; MAX_BUTTONS] };
            // A technique that the careful plan needed is part of the course.
            if !knows_jumps && cautious.knots[index].habits != [Habit::Leave; MAX_BUTTONS] {
                knot.habits = cautious.knots[index].habits;
            }
        }
        plan.head_start = best.head_start * ability.knowledge.powi(2);
        self.mistime_jumps(&mut plan, ability, chance);
        plan
    }

    /// A player sees the edge coming, and so errs toward jumping early.
    fn mistime_jumps(&self, plan: &mut Plan, ability: &Ability, chance: &mut Chance) {
        let line = gatelap_drive::Line::of(&plan.knots);
        let spread = ability.timing * FOCUSED_TIMING;
        for leap in &mut plan.leaps {
            leap.from =
                line.moved(leap.from, (chance.normal() - 0.5) * spread * self.controls.speed);
            if let Some(again) = &mut leap.again {
                *again = (f64::from(*again) + chance.normal() * spread / self.controls.tick)
                    .max(4.0) as u32;
            }
        }
        tidy(plan);
    }
}

impl Search for Meeting {
    /// The index of the skill.
    type Note = usize;

    fn propose(&mut self) -> Option<(Try, usize)> {
        let number = self.proposed;
        if number >= self.most {
            return None;
        }
        self.proposed += 1;
        let skill = number % Skill::ALL.len();
        let device = Device::ALL[number / Skill::ALL.len() % Device::ALL.len()];
        let ability = Ability::of(Skill::ALL[skill], device);
        let seed = self.seed.rotate_left(32) ^ number as u64;
        let player = Player {
            reaction: ability.reaction,
            foresight: LEAST_FORESIGHT + (1.0 - LEAST_FORESIGHT) * ability.knowledge,
            shake: ability.shake,
            lapses: ability.lapses,
            timing: ability.timing,
            seed,
        };
        let dared = dared(ability, self.early_failures[skill]);
        let plan = self.plan_for(&dared, &mut Chance::new(seed));
        Some((Try { plan: Some(plan), player: Some(player), ..self.blank.clone() }, skill))
    }

    fn absorb(&mut self, skill: usize, outcome: Outcome) {
        let field = &mut self.crowd.groups[skill].1;
        field.tries += 1;
        field.missers += usize::from(outcome.ending == gatelap_drive::Ending::MissedGate);
        field.times.extend(outcome.millis.map(RaceTime::from_millis));
        self.early_failures[skill] += usize::from(field.times.is_empty());
        self.crowd.failures.extend(Failure::of(&outcome));
        if self.crowd.lines.len() < MOST_LINES {
            self.crowd.lines.push(
                outcome.samples.iter().step_by(TICKS_PER_POINT).map(|it| it.position).collect(),
            );
        }
        let is_fastest = |millis: &i64| self.fastest.as_ref().is_none_or(|(best, _)| millis < best);
        if let Some(millis) = outcome.millis.filter(is_fastest) {
            self.fastest = Some((millis, outcome.tape));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expert_who_keeps_failing_gives_up_tricks_and_keeps_steady_hands() {
        let [casual, expert] =
            [Skill::Casual, Skill::Expert].map(|skill| Ability::of(skill, Device::Gamepad));
        assert_eq!(dared(expert, 2), expert);
        let humbled = dared(expert, 20);
        assert!(humbled.knowledge < casual.knowledge && humbled.repertoire < casual.repertoire);
        assert_eq!(humbled.shake, expert.shake);
    }
}
