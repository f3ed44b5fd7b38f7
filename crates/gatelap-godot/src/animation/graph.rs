//! How a mixer blends its clips. An `AnimationPlayer` is a graph of one switch.
//!
//! Walking a graph asks for the causes that matter at one instant, and gives the clips that play.
//! The sampler answers from the racer, and a puppet answers from a recording.

use std::rc::Rc;

use gatelap::animation::{Channel, blend_space};
use glam::DVec2;
use godot::classes::{AnimationNodeAnimation, AnimationNodeOneShot};
use godot::prelude::*;

use super::clip::Clip;

/// A branch with less weight than this is not followed.
const LEAST_WEIGHT: f64 = 1e-3;
/// A stranger's ghost cannot push a mix further past its clips than this.
const MOST_AMOUNT: f64 = 4.0;

pub enum Graph {
    /// It plays nothing, or is of a kind that is not known.
    Silent,
    Leaf(Leaf),
    Mix(Mix),
    Space(Space),
    Switch(Switch),
}

pub struct Leaf {
    /// It is different for each leaf, amount and switch of one mixer.
    pub id: usize,
    pub clip: Rc<Clip>,
    pub loops: bool,
    pub channel: Channel,
    /// There is none in an `AnimationPlayer`.
    pub in_tree: Option<TreeLeaf>,
}

pub struct TreeLeaf {
    pub node: Gd<AnimationNodeAnimation>,
    pub position_parameter: StringName,
}

/// A number that decides a blend.
pub struct Amount {
    pub id: usize,
    pub channel: Channel,
    /// The change that takes the blend from one clip to another.
    pub range: f64,
    pub source: AmountSource,
}

pub enum AmountSource {
    Number(StringName),
    /// One axis of a `Vector2` parameter.
    Axis(StringName, usize),
    /// How far a one-shot has faded in. The text is the path of its parameters.
    OneShot(Gd<AnimationNodeOneShot>, String),
}

#[derive(Clone, Copy)]
pub enum MixKind {
    Blend2,
    Blend3,
    Add2,
    Add3,
    Sub2,
}

pub struct Mix {
    pub kind: MixKind,
    pub amount: Amount,
    pub inputs: Vec<Graph>,
    /// For each target, whether the mix applies to it. Without a filter it applies to all.
    pub filter: Option<Vec<bool>>,
}

pub struct Space {
    /// One for a line, and two for a plane.
    pub axes: Vec<Amount>,
    pub points: Vec<DVec2>,
    pub triangles: Vec<[usize; 3]>,
    pub is_discrete: bool,
    pub inputs: Vec<Graph>,
}

/// Plays one of its branches, and fades from the one before.
pub struct Switch {
    pub id: usize,
    pub source: SwitchSource,
    pub branches: Vec<Branch>,
    pub choice_channel: Channel,
    /// The length of the fade to the current choice, in hundredths of a second.
    pub fade_channel: Channel,
}

pub enum SwitchSource {
    Player,
    /// Its one branch plays while the tree is active.
    Tree,
    /// It has the parameter that holds the playback, and the transitions that fade.
    StateMachine(StringName, Vec<Fade>),
    /// It has the parameter that holds the input's index, and the seconds of every fade.
    Transition(StringName, f64),
}

pub struct Fade {
    pub from: StringName,
    pub to: StringName,
    pub seconds: f64,
}

pub struct Branch {
    pub name: StringName,
    /// What stands for the name in a recording.
    pub number: f64,
    pub graph: Graph,
}

/// What a switch plays at one instant.
pub struct Choice {
    pub branch: usize,
    pub fading_branch: Option<usize>,
    /// The weight of `branch`. The fading branch has the rest.
    pub share: f64,
}

pub trait Causes {
    fn amount(&mut self, amount: &Amount) -> f64;
    fn choice(&mut self, switch: &Switch) -> Option<Choice>;
    /// Seconds into the leaf's clip.
    fn position(&mut self, leaf: &Leaf) -> Option<f64>;
}

/// How much a branch counts for each target.
#[derive(Clone)]
pub struct Weights {
    all: f64,
    /// Once there has been a filter, a factor for each target.
    each: Option<Rc<[f64]>>,
}

impl Weights {
    pub const WHOLE: Self = Self { all: 1.0, each: None };

    pub fn of(&self, target: usize) -> f64 {
        self.all * self.each.as_ref().map_or(1.0, |each| each[target])
    }

    fn times(&self, factor: f64) -> Self {
        Self { all: self.all * factor, each: self.each.clone() }
    }

    fn filtered(&self, filter: Option<&Vec<bool>>, inside: f64, outside: f64) -> Self {
        let Some(filter) = filter else { return self.times(inside) };
        if inside.abs() < LEAST_WEIGHT && outside == 0.0 {
            return self.times(0.0);
        }
        let weight_of =
            |target: usize| self.of(target) * if filter[target] { inside } else { outside };
        Self { all: 1.0, each: Some((0..filter.len()).map(weight_of).collect()) }
    }
}

/// A clip that is playing.
pub struct Play<'a> {
    pub clip: &'a Clip,
    pub position: f64,
    pub weights: Weights,
}

impl Graph {
    /// Whether it moves no target, as a graph whose clips only set sprites' frames does.
    pub fn is_silent(&self) -> bool {
        match self {
            Self::Silent => true,
            Self::Leaf(leaf) => !leaf.clip.moves_a_target(),
            Self::Mix(Mix { inputs, .. }) | Self::Space(Space { inputs, .. }) => {
                inputs.iter().all(Self::is_silent)
            }
            Self::Switch(switch) => switch.branches.iter().all(|branch| branch.graph.is_silent()),
        }
    }

    pub fn walk<'a>(
        &'a self,
        weights: Weights,
        causes: &mut dyn Causes,
        plays: &mut Vec<Play<'a>>,
    ) {
        if weights.all.abs() < LEAST_WEIGHT {
            return;
        }
        match self {
            Self::Silent => {}
            Self::Leaf(leaf) => {
                if leaf.clip.moves_a_target()
                    && let Some(position) = causes.position(leaf)
                {
                    plays.push(Play { clip: &leaf.clip, position, weights });
                }
            }
            Self::Mix(mix) => {
                let shares = mix.weights_of_inputs(&weights, causes.amount(&mix.amount));
                for (input, weights) in mix.inputs.iter().zip(shares) {
                    input.walk(weights, causes, plays);
                }
            }
            Self::Space(space) => {
                for (input, share) in space.inputs.iter().zip(space.shares(causes)) {
                    input.walk(weights.times(share), causes, plays);
                }
            }
            Self::Switch(switch) => {
                let Some(choice) = causes.choice(switch) else { return };
                if let Some(fading) = choice.fading_branch {
                    switch.branches[fading].graph.walk(
                        weights.times(1.0 - choice.share),
                        causes,
                        plays,
                    );
                }
                switch.branches[choice.branch].graph.walk(
                    weights.times(choice.share),
                    causes,
                    plays,
                );
            }
        }
    }
}

impl Switch {
    pub fn branch_with(&self, number: f64) -> Option<usize> {
        self.branches.iter().position(|branch| branch.number == number)
    }
}

impl Mix {
    /// These are the weights that the engine's nodes of the same names give their inputs.
    fn weights_of_inputs(&self, weights: &Weights, amount: f64) -> Vec<Weights> {
        let amount = amount.clamp(-MOST_AMOUNT, MOST_AMOUNT);
        let filter = self.filter.as_ref();
        let only_inside = |share: f64| weights.filtered(filter, share, 0.0);
        let below = (-amount).max(0.0);
        let above = amount.max(0.0);
        match self.kind {
            MixKind::Blend2 => {
                vec![weights.filtered(filter, 1.0 - amount, 1.0), only_inside(amount)]
            }
            MixKind::Blend3 => {
                vec![weights.times(below), weights.times(1.0 - amount.abs()), weights.times(above)]
            }
            MixKind::Add2 => vec![weights.clone(), only_inside(amount)],
            MixKind::Add3 => vec![only_inside(below), weights.clone(), only_inside(above)],
            MixKind::Sub2 => vec![weights.clone(), only_inside(-amount)],
        }
    }
}

impl Space {
    fn shares(&self, causes: &mut dyn Causes) -> Vec<f64> {
        let mut position = DVec2::ZERO;
        for (axis, amount) in self.axes.iter().enumerate() {
            position[axis] = causes.amount(amount);
        }
        if self.is_discrete {
            blend_space::nearest(&self.points, position)
        } else if self.axes.len() == 1 {
            blend_space::along_line(&self.points, position)
        } else {
            blend_space::among_triangles(&self.points, &self.triangles, position)
        }
    }
}
