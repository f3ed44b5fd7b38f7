//! Proposes medal times that each stand for a level of skill, on every device.

use gatelap::{Medals, RaceTime, proposal};

use crate::player::{Group, Skill};

/// Gold goes to this share of the experts' tries on their worst device,
const EXPERTS_WITH_GOLD: f64 = 0.7;
/// unless it would then go to more than this share of casual tries on their best.
const CASUALS_WITH_GOLD: f64 = 0.05;
/// Silver is set in the same way, for skilled players.
const SKILLED_WITH_SILVER: f64 = 0.5;
const CASUALS_WITH_SILVER: f64 = 0.5;
/// Bronze goes to this share of the novices' tries on their worst device.
const NOVICES_WITH_BRONZE: f64 = 0.9;

/// Gold for most experts and hardly any casual player, silver for half of the skilled, and bronze
/// for nearly every novice. None is faster than `author` or slower than `limit`. There is no
/// proposal if nobody of one skill finishes.
pub fn propose(groups: &[Group], author: RaceTime, limit: Option<RaceTime>) -> Option<Medals> {
    let for_experts = times(groups, Skill::Expert, EXPERTS_WITH_GOLD).max()?;
    let gold = for_experts.min(times(groups, Skill::Casual, CASUALS_WITH_GOLD).min()?);
    let for_skilled = times(groups, Skill::Skilled, SKILLED_WITH_SILVER).max()?;
    let for_casuals = times(groups, Skill::Casual, CASUALS_WITH_SILVER).min()?;
    let silver = for_skilled.min(for_casuals).max(gold);
    let bronze = times(groups, Skill::Novice, NOVICES_WITH_BRONZE).max()?.max(silver);
    Some(proposal::from_times([gold, silver, bronze], author, limit))
}

/// For each device, the time that this share of tries reached, or else the slowest finish.
fn times(groups: &[Group], skill: Skill, share: f64) -> impl Iterator<Item = RaceTime> {
    let fields = groups.iter().filter(move |group| group.skill == skill).map(|group| &group.field);
    fields.filter_map(move |field| field.time_for_share(share).or(field.times.last().copied()))
}
