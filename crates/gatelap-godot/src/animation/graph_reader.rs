//! Reads the graph of an `AnimationPlayer` or an `AnimationTree`. It changes neither.

use std::collections::HashMap;
use std::rc::Rc;

use gatelap::animation::{Channel, number_for_name};
use glam::DVec2;
use godot::classes::animation::LoopMode;
use godot::classes::animation_node_one_shot::MixMode;
use godot::classes::{
    AnimationMixer, AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D,
    AnimationNodeBlendSpace2D, AnimationNodeBlendTree, AnimationNodeOneShot,
    AnimationNodeStateMachine, AnimationNodeTransition, AnimationTree,
    animation_node_blend_space_1d, animation_node_blend_space_2d,
};
use godot::prelude::*;

use super::clip::{Clip, Resolver};
use super::graph::{
    Amount, AmountSource, Branch, Fade, Graph, Leaf, Mix, MixKind, Space, Switch, SwitchSource,
    TreeLeaf,
};

/// How closely the position in a clip is kept, in seconds.
const POSITION_TOLERANCE: f64 = 0.008;
/// How closely an amount is kept, as a share of its range.
const AMOUNT_TOLERANCE: f64 = 0.03;
/// A tree that holds itself would otherwise be read for ever.
const MOST_NODES: usize = 2048;
const MOST_PATH_BYTES: usize = 512;

const MIX_CLASSES: [(&str, MixKind, &str); 5] = [
    ("AnimationNodeBlend2", MixKind::Blend2, "blend_amount"),
    ("AnimationNodeBlend3", MixKind::Blend3, "blend_amount"),
    ("AnimationNodeAdd2", MixKind::Add2, "add_amount"),
    ("AnimationNodeAdd3", MixKind::Add3, "add_amount"),
    ("AnimationNodeSub2", MixKind::Sub2, "sub_amount"),
];
/// These change only where their input's clips are, and that is recorded at the leaves.
const TIME_CLASSES: [&str; 3] =
    ["AnimationNodeOutput", "AnimationNodeTimeScale", "AnimationNodeTimeSeek"];

pub struct GraphReader<'a> {
    mixer: &'a Gd<AnimationMixer>,
    name: &'a str,
    resolver: &'a Rc<Resolver>,
    clips: HashMap<String, Rc<Clip>>,
    nodes_read: usize,
    next_id: usize,
}

impl<'a> GraphReader<'a> {
    /// `name` sets the mixer's channels apart from those of the racer's other mixers.
    pub fn new(mixer: &'a Gd<AnimationMixer>, name: &'a str, resolver: &'a Rc<Resolver>) -> Self {
        Self { mixer, name, resolver, clips: HashMap::new(), nodes_read: 0, next_id: 0 }
    }

    pub fn read(mut self) -> Graph {
        if let Ok(tree) = self.mixer.clone().try_cast::<AnimationTree>() {
            let graph = self.read_root(tree.get_tree_root().map(Gd::upcast), "parameters/");
            return self.switch("", SwitchSource::Tree, vec![branch("tree", graph)]);
        }
        let mut branches = Vec::new();
        for name in self.mixer.get_animation_list().as_slice() {
            let name = name.to_string();
            branches.push(branch(&name, self.leaf(&name, &name, None)));
        }
        self.switch("", SwitchSource::Player, branches)
    }

    /// Reads a node that has no inputs. `path` is where its parameters are, and ends in a slash.
    fn read_root(&mut self, node: Option<Gd<AnimationNode>>, path: &str) -> Graph {
        let Some(node) = node.filter(|_| self.may_read(path)) else { return Graph::Silent };
        if let Ok(leaf) = node.clone().try_cast::<AnimationNodeAnimation>() {
            let clip_name = leaf.get_animation().to_string();
            let position_parameter = parameter(path, "current_position");
            self.leaf(path, &clip_name, Some(TreeLeaf { node: leaf, position_parameter }))
        } else if let Ok(tree) = node.clone().try_cast::<AnimationNodeBlendTree>() {
            let connections = connections_of(&tree);
            self.read_in_blend_tree(&BlendTree { tree, connections, path }, "output")
        } else if let Ok(machine) = node.clone().try_cast::<AnimationNodeStateMachine>() {
            self.read_state_machine(&machine, path)
        } else if let Ok(line) = node.clone().try_cast::<AnimationNodeBlendSpace1D>() {
            self.read_line(&line, path)
        } else if let Ok(plane) = node.try_cast::<AnimationNodeBlendSpace2D>() {
            self.read_plane(&plane, path)
        } else {
            Graph::Silent
        }
    }

    fn may_read(&mut self, path: &str) -> bool {
        self.nodes_read += 1;
        self.nodes_read <= MOST_NODES && path.len() <= MOST_PATH_BYTES
    }

    fn read_in_blend_tree(&mut self, within: &BlendTree<'_>, name: &str) -> Graph {
        let path = format!("{}{name}/", within.path);
        let Some(node) = within.tree.get_node(name).filter(|_| self.may_read(&path)) else {
            return Graph::Silent;
        };
        let mut inputs = Vec::new();
        for input in 0..node.get_input_count() {
            inputs.push(match within.connections.get(&(name.to_owned(), input)) {
                Some(source) => self.read_in_blend_tree(within, source),
                None => Graph::Silent,
            });
        }

        if TIME_CLASSES.iter().any(|class| node.is_class(*class)) {
            return inputs.pop().unwrap_or(Graph::Silent);
        }
        if let Ok(transition) = node.clone().try_cast::<AnimationNodeTransition>() {
            let mut branches = Vec::new();
            for (input, graph) in inputs.into_iter().enumerate() {
                branches.push(branch(&input.to_string(), graph));
            }
            let index = parameter(&path, "current_index");
            let source = SwitchSource::Transition(index, transition.get_xfade_time());
            return self.switch(&path, source, branches);
        }
        let Some((kind, source)) = mix_of(&node, &path) else {
            return self.read_root(Some(node), &path);
        };
        let amount = self.amount(&path, source, 1.0);
        Graph::Mix(Mix { kind, amount, inputs, filter: self.filter_of(&node) })
    }

    fn read_state_machine(&mut self, machine: &Gd<AnimationNodeStateMachine>, path: &str) -> Graph {
        let mut branches = Vec::new();
        // Godot 4.4 has no method that lists the states.
        for property in machine.get_property_list().iter_shared() {
            let property = property.get_or_nil("name").to_string();
            let state =
                property.strip_prefix("states/").and_then(|rest| rest.strip_suffix("/node"));
            if let Some(state) = state {
                let graph = self.read_root(machine.get_node(state), &format!("{path}{state}/"));
                branches.push(branch(state, graph));
            }
        }
        let mut fades = Vec::new();
        for index in 0..machine.get_transition_count() {
            let Some(transition) = machine.get_transition(index) else { continue };
            fades.push(Fade {
                from: machine.get_transition_from(index),
                to: machine.get_transition_to(index),
                seconds: transition.get_xfade_time().into(),
            });
        }
        self.switch(path, SwitchSource::StateMachine(parameter(path, "playback"), fades), branches)
    }

    fn read_line(&mut self, line: &Gd<AnimationNodeBlendSpace1D>, path: &str) -> Graph {
        let mut points = Vec::new();
        let mut inputs = Vec::new();
        for point in 0..line.get_blend_point_count() {
            points.push(DVec2::new(line.get_blend_point_position(point).into(), 0.0));
            let node = line.get_blend_point_node(point).map(Gd::upcast);
            inputs.push(self.read_root(node, &format!("{path}{point}/")));
        }
        let source = AmountSource::Number(parameter(path, "blend_position"));
        let axes = vec![self.amount(path, source, least_spacing(&points))];
        let is_discrete =
            line.get_blend_mode() != animation_node_blend_space_1d::BlendMode::INTERPOLATED;
        Graph::Space(Space { axes, points, triangles: Vec::new(), is_discrete, inputs })
    }

    fn read_plane(&mut self, plane: &Gd<AnimationNodeBlendSpace2D>, path: &str) -> Graph {
        let mut points = Vec::new();
        let mut inputs = Vec::new();
        for point in 0..plane.get_blend_point_count() {
            let position = plane.get_blend_point_position(point);
            points.push(DVec2::new(position.x.into(), position.y.into()));
            let node = plane.get_blend_point_node(point).map(Gd::upcast);
            inputs.push(self.read_root(node, &format!("{path}{point}/")));
        }
        let mut triangles = Vec::new();
        for triangle in 0..plane.get_triangle_count() {
            triangles
                .push([0, 1, 2].map(|corner| plane.get_triangle_point(triangle, corner) as usize));
        }
        let mut axes = Vec::new();
        for axis in 0..2 {
            let source = AmountSource::Axis(parameter(path, "blend_position"), axis);
            axes.push(self.amount(&format!("{path}{axis}"), source, least_spacing(&points)));
        }
        let is_discrete =
            plane.get_blend_mode() != animation_node_blend_space_2d::BlendMode::INTERPOLATED;
        Graph::Space(Space { axes, points, triangles, is_discrete, inputs })
    }

    fn filter_of(&self, node: &Gd<AnimationNode>) -> Option<Vec<bool>> {
        if !node.is_filter_enabled() {
            return None;
        }
        let mut filter = vec![false; self.resolver.target_count()];
        let paths: VarArray = node.get("filters").try_to().unwrap_or_default();
        for path in paths.iter_shared() {
            for target in self.resolver.targets_at(&NodePath::from(&path.stringify())) {
                filter[target] = true;
            }
        }
        Some(filter)
    }

    fn leaf(&mut self, path: &str, clip_name: &str, in_tree: Option<TreeLeaf>) -> Graph {
        if !self.mixer.has_animation(clip_name) {
            return Graph::Silent;
        }
        let Some(animation) = self.mixer.get_animation(clip_name) else { return Graph::Silent };
        let new_clip = || Rc::new(Clip::new(animation, self.resolver));
        let clip = Rc::clone(self.clips.entry(clip_name.to_owned()).or_insert_with(new_clip));
        let loop_mode = match &in_tree {
            Some(leaf) if leaf.node.is_using_custom_timeline() => leaf.node.get_loop_mode(),
            _ => clip.loop_mode(),
        };
        Graph::Leaf(Leaf {
            id: self.new_id(),
            clip,
            loops: loop_mode == LoopMode::LINEAR,
            channel: Channel::curve(&format!("{}:{path}:position", self.name), POSITION_TOLERANCE),
            in_tree,
        })
    }

    fn amount(&mut self, path: &str, source: AmountSource, range: f64) -> Amount {
        let name = format!("{}:{path}:amount", self.name);
        let channel = Channel::curve(&name, AMOUNT_TOLERANCE * range);
        Amount { id: self.new_id(), channel, range, source }
    }

    fn switch(&mut self, path: &str, source: SwitchSource, branches: Vec<Branch>) -> Graph {
        Graph::Switch(Switch {
            id: self.new_id(),
            source,
            branches,
            choice_channel: Channel::steps(&format!("{}:{path}:choice", self.name)),
            fade_channel: Channel::steps(&format!("{}:{path}:fade", self.name)),
        })
    }

    fn new_id(&mut self) -> usize {
        self.next_id += 1;
        self.next_id
    }
}

struct BlendTree<'a> {
    tree: Gd<AnimationNodeBlendTree>,
    /// For a node's name and one of its inputs, the name of the node that feeds it.
    connections: HashMap<(String, i32), String>,
    path: &'a str,
}

fn connections_of(tree: &Gd<AnimationNodeBlendTree>) -> HashMap<(String, i32), String> {
    let list: VarArray = tree.get("node_connections").try_to().unwrap_or_default();
    let list: Vec<Variant> = list.iter_shared().collect();
    let mut connections = HashMap::new();
    for [to, input, from] in list.as_chunks().0 {
        connections.insert((to.to_string(), input.try_to().unwrap_or(0)), from.to_string());
    }
    connections
}

fn mix_of(node: &Gd<AnimationNode>, path: &str) -> Option<(MixKind, AmountSource)> {
    if let Ok(shot) = node.clone().try_cast::<AnimationNodeOneShot>() {
        let kind =
            if shot.get_mix_mode() == MixMode::ADD { MixKind::Add2 } else { MixKind::Blend2 };
        return Some((kind, AmountSource::OneShot(shot, path.to_owned())));
    }
    let (_, kind, name) = MIX_CLASSES.into_iter().find(|(class, ..)| node.is_class(*class))?;
    Some((kind, AmountSource::Number(parameter(path, name))))
}

/// The distance over which a blend space goes from one clip to another.
fn least_spacing(points: &[DVec2]) -> f64 {
    let mut least = f64::INFINITY;
    for (index, point) in points.iter().enumerate() {
        for other in points[..index].iter().filter(|other| *other != point) {
            least = least.min(point.distance(*other));
        }
    }
    if least.is_finite() { least } else { 1.0 }
}

fn branch(name: &str, graph: Graph) -> Branch {
    Branch { name: name.into(), number: number_for_name(name), graph }
}

pub fn parameter(path: &str, name: &str) -> StringName {
    StringName::from(&format!("{path}{name}"))
}
