//! Works out what an `AnimationPlayer` or an `AnimationTree` makes of its clips.

use std::rc::Rc;

use glam::DQuat;
use godot::classes::AnimationMixer;
use godot::prelude::*;

use super::anatomy::Anatomy;
use super::clip::{Clip, Resolver, TargetIndex};
use super::graph::{Causes, Graph, Play, Weights};
use super::graph_reader::GraphReader;
use super::property::{Field, Property, Value};

/// The clip that the engine takes as the pose which others are blended from.
const RESET_CLIP: &str = "RESET";
/// A target with less weight than this is left alone.
const LEAST_WEIGHT: f64 = 1e-4;

pub struct Mixer {
    /// The racer's own, which may be freed at any time.
    pub node: Gd<AnimationMixer>,
    graph: Graph,
    /// Weights are then taken as they are. Otherwise they are scaled to add up to 1.
    is_deterministic: bool,
    /// For each target, the value that clips are blended from.
    origins: Vec<Value>,
}

impl Mixer {
    pub fn of(
        node: &Gd<AnimationMixer>,
        name: &str,
        index: &Rc<TargetIndex>,
        anatomy: &Anatomy,
    ) -> Self {
        let resolver = Rc::new(Resolver::new(node, index));
        let mut origins = Vec::new();
        for target in &anatomy.targets {
            let skeleton = &anatomy.parts[target.part].handle.skeleton;
            origins.push(match (target.property, skeleton) {
                (Property::Bone(bone, field), Some(skeleton)) => {
                    field.of_transform_3d(skeleton.get_bone_rest(bone))
                }
                (property, _) => property.field().map_or(Value::ZERO, Field::identity),
            });
        }
        if node.has_animation(RESET_CLIP)
            && let Some(reset) = node.get_animation(RESET_CLIP)
        {
            Clip::new(reset, &resolver).read(
                0.0,
                |_| true,
                |target, value| origins[target] = value,
            );
        }
        let graph = GraphReader::new(node, name, &resolver).read();
        Self {
            node: node.clone(),
            graph: if graph.is_silent() { Graph::Silent } else { graph },
            is_deterministic: node.is_deterministic(),
            origins,
        }
    }

    /// Sets the value of each target that a playing clip moves.
    pub fn blend(&self, anatomy: &Anatomy, causes: &mut dyn Causes, values: &mut [Option<Value>]) {
        let mut plays = Vec::new();
        self.graph.walk(Weights::WHOLE, causes, &mut plays);
        if plays.is_empty() {
            return;
        }

        let mut shares = Vec::new();
        let mut totals = vec![0.0; values.len()];
        for Play { clip, position, weights } in &plays {
            let counts = |target: usize| weights.of(target).abs() >= LEAST_WEIGHT;
            clip.read(*position, counts, |target, value| {
                totals[target] += weights.of(target);
                shares.push(Share { target, value, weight: weights.of(target) });
            });
        }
        for share in &shares {
            values[share.target] = Some(self.origins[share.target]);
        }
        for Share { target, value, mut weight } in shares {
            if !self.is_deterministic && totals[target].abs() >= LEAST_WEIGHT {
                weight /= totals[target];
            }
            let origin = self.origins[target];
            let Some(sum) = &mut values[target] else { continue };
            if anatomy.targets[target].is_rotation() {
                *sum = add_rotation(*sum, origin, value, weight);
            } else {
                *sum += (value - origin) * weight;
            }
        }
    }
}

/// What one clip gives one target.
struct Share {
    target: usize,
    value: Value,
    weight: f64,
}

/// Turns `sum` further by a share of the turn from `origin` to `value`, as the engine does.
fn add_rotation(sum: Value, origin: Value, value: Value, weight: f64) -> Value {
    let mut turn = DQuat::from_vec4(origin).conjugate() * DQuat::from_vec4(value);
    if weight != 1.0 {
        let shortest = if turn.w < 0.0 { -turn } else { turn };
        turn = DQuat::from_scaled_axis(shortest.to_scaled_axis() * weight);
    }
    Value::from(DQuat::from_vec4(sum) * turn).normalize_or(Value::W)
}
