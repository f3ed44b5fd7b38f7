//! Compares two replays node by node, and names the likely cause of a difference.

use std::collections::HashMap;

use gatelap::text;
use gatelap_drive::{NodeState, Outcome};

const LONGEST_NAME: usize = 200;

/// How a second replay was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// Just as the first was, in another new process.
    Again,
    /// In a process that had played the level before.
    Reloaded,
    /// With more frames between the same ticks.
    FrameRate,
    /// With other random numbers before the trial entered the tree, as each player has.
    EarlyRandom,
}

impl Condition {
    /// Its name in a result line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Again => "again",
            Self::Reloaded => "reloaded",
            Self::FrameRate => "frame_rate",
            Self::EarlyRandom => "early_random",
        }
    }

    fn phrase(self) -> &'static str {
        match self {
            Self::Again => "From one process to the next",
            Self::Reloaded => "After a reload",
            Self::FrameRate => "At another frame rate",
            Self::EarlyRandom => "With other random numbers at the load",
        }
    }

    /// The signs that would explain a difference, the likeliest first, each with its advice.
    fn causes(self) -> &'static [(&'static str, &'static str)] {
        const CLOCK: &str =
            "its script reads the clock or counts frames. Add up the delta of _physics_process()";
        match self {
            Self::Again => &[
                (
                    "own_random",
                    "its script calls randomize() or has a RandomNumberGenerator, whose seed is not \
                 recorded. Use the global randf(), or seed the generator with randi() in _ready()",
                ),
                ("clock", CLOCK),
                (
                    "thread",
                    "its script waits for a thread or a request, which takes a different time in each run",
                ),
                (
                    "random",
                    "its script draws random numbers after some other script has called randomize()",
                ),
            ],
            Self::Reloaded => &[
                (
                    "autoload",
                    "it is an autoload, which keeps its variables. Reset them in the level's _ready()",
                ),
                (
                    "static",
                    "its script has a static variable, which keeps its value. Reset it in _ready()",
                ),
                ("clock", CLOCK),
            ],
            Self::FrameRate => &[
                ("process", "it is changed in _process(). Change it in _physics_process()"),
                (
                    "idle_animation",
                    "an animation moves it once a frame. Set the callback mode to Physics",
                ),
                ("idle_timer", "a timer or a tween runs once a frame. Have it process in physics"),
                ("clock", CLOCK),
            ],
            Self::EarlyRandom => &[(
                "random",
                "its script draws a random number before the trial enters the tree, as for the \
                 first value of a variable. Draw it in _ready(), or add @onready",
            )],
        }
    }

    fn usual_cause(self) -> &'static str {
        match self {
            Self::Again => {
                "something reads the clock, has random numbers of its own, or runs on a thread"
            }
            Self::Reloaded => {
                "an autoload, a static variable or a shared resource keeps what the last run left in it"
            }
            Self::FrameRate => {
                "something that affects it runs in _process(), or on a timer, a tween or an animation"
            }
            Self::EarlyRandom => "something draws a random number in _init() or _enter_tree()",
        }
    }
}

/// The first way in which two replays differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// How the second was made.
    pub condition: Condition,
    /// The first tick at which the racer is somewhere else.
    pub racer_tick: u32,
    /// The path of the node that differs first. It is empty if only the racer's position shows it.
    pub node: String,
    /// Its script variable that differs. It is empty for its transform.
    pub variable: String,
    /// The first tick at which that differs.
    pub tick: u32,
    /// The likely cause and what to do, as a clause.
    pub cause: &'static str,
}

impl Difference {
    /// The same in sentences.
    pub fn describe(&self) -> String {
        let what = match (self.node.as_str(), self.variable.as_str()) {
            ("", _) => "the racer".to_owned(),
            (node, "") => format!("the transform of {node}"),
            (node, variable) => format!("the variable {variable} of {node}"),
        };
        format!(
            "{}, {what} differs first, at tick {}, and the racer is somewhere else from tick {}. \
             The likely cause is that {}.",
            self.condition.phrase(),
            self.tick,
            self.racer_tick,
            self.cause
        )
    }
}

fn is_solid(state: &NodeState) -> bool {
    state.is_physical && !state.class.starts_with("Area") && state.variable.is_empty()
}

/// Each part of a node that differs, with the first tick at which it does.
fn differing<'a>(one: &'a Outcome, other: &Outcome) -> Vec<(u32, &'a NodeState)> {
    let others: HashMap<_, _> =
        other.nodes.iter().map(|it| ((&it.node, &it.variable), &it.changes)).collect();
    let first_tick = |state: &'a NodeState| {
        let theirs = others.get(&(&state.node, &state.variable)).map_or(&[][..], |it| &it[..]);
        let alike = state.changes.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        let ticks = [state.changes.get(alike), theirs.get(alike)].into_iter().flatten();
        Some((ticks.map(|&(tick, _)| tick).min()?, state))
    };
    one.nodes.iter().filter_map(first_tick).collect()
}

fn cause_of(state: &NodeState, condition: Condition) -> Option<&'static str> {
    let is_seen = |(sign, _): &&(&str, &str)| state.signs.iter().any(|it| it == sign);
    condition.causes().iter().find(is_seen).map(|&(_, cause)| cause)
}

pub(super) fn difference(
    one: &Outcome,
    other: &Outcome,
    condition: Condition,
) -> Option<Difference> {
    let racer_tick = one.tape.first_difference(&other.tape)?;
    let mut suspects = differing(one, other);
    suspects.retain(|&(tick, _)| tick <= racer_tick + 1);
    // Cameras and looks always differ with the frame rate, and are seldom to blame.
    let innocence = |state: &NodeState| match condition {
        Condition::FrameRate if one.is_moved_in_frames => {
            usize::from(!state.is_racer || !state.variable.is_empty())
        }
        Condition::FrameRate if is_solid(state) && !state.is_racer => 0,
        Condition::FrameRate => {
            1 + usize::from(!state.is_racer && cause_of(state, condition).is_none())
        }
        _ => 0,
    };
    let first = suspects.into_iter().min_by_key(|&(tick, state)| {
        let is_unexplained = cause_of(state, condition).is_none();
        (
            tick >= racer_tick && is_unexplained,
            innocence(state),
            tick,
            is_unexplained,
            state.variable.is_empty(),
        )
    });
    let name = |name: &str| text::plain(name, LONGEST_NAME);
    Some(Difference {
        condition,
        racer_tick,
        node: first.map(|(_, state)| name(&state.node)).unwrap_or_default(),
        variable: first.map(|(_, state)| name(&state.variable)).unwrap_or_default(),
        tick: first.map_or(racer_tick, |(tick, _)| tick),
        cause: first
            .and_then(|(_, state)| cause_of(state, condition))
            .unwrap_or(condition.usual_cause()),
    })
}

/// A body that differs, though this run did not meet it.
pub(super) fn near_miss(one: &Outcome, other: &Outcome, condition: Condition) -> Option<String> {
    let bodies =
        differing(one, other).into_iter().filter(|(_, state)| is_solid(state) && !state.is_racer);
    let (tick, state) = bodies.min_by_key(|&(tick, _)| tick)?;
    Some(format!(
        "{}, {} differs from tick {tick}, so a run that touches it may not verify. The likely cause is that {}.",
        condition.phrase(),
        text::plain(&state.node, LONGEST_NAME),
        cause_of(state, condition).unwrap_or(condition.usual_cause())
    ))
}

pub(super) fn device_warning(outcome: &Outcome) -> Vec<String> {
    let reads_device =
        |state: &&NodeState| state.is_racer && state.signs.iter().any(|it| it == "device");
    let warning = |state: &NodeState| {
        format!(
            "The script of {} reads keys, sticks or the pointer directly. Only actions and the mouse's \
             motion are recorded, so a run that depends on the others will not verify.",
            text::plain(&state.node, LONGEST_NAME)
        )
    };
    outcome.nodes.iter().find(reads_device).map(warning).into_iter().collect()
}
