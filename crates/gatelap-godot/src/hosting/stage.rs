//! The script that loads and removes levels, `hosting/stage.gd`.

use gatelap::inputs::Arrival;
use gatelap_drive::NodeState;
use godot::prelude::*;

#[derive(Clone)]
pub struct Stage(Gd<Node>);

impl Stage {
    pub fn of(node: Gd<Node>) -> Self {
        Self(node)
    }

    pub fn node(&self) -> Gd<Node> {
        self.0.clone()
    }

    /// Removes the level, and whatever the game has added. Returns whether there was any.
    pub fn clear(&self) -> bool {
        self.node().call("clear", &[]).booleanize()
    }

    /// Loads a scene into a fresh world. Returns its path, or why it cannot.
    pub fn open(&self, scene: &str, arrival: Arrival, early_seed: u32) -> Result<String, String> {
        let arguments = vslice![scene, arrival as i64, early_seed];
        let problem = self.node().call("open", arguments).to_string();
        if problem.is_empty() { Ok(self.0.get("scene_path").to_string()) } else { Err(problem) }
    }

    pub fn quieten(&self, trial: &Gd<Node>, has_keys: bool, has_ghost: bool) {
        self.node().call("quieten", vslice![*trial, has_keys, has_ghost]);
    }

    pub fn path_of(&self, node: &Gd<Node>) -> String {
        self.node().call("path_of", vslice![*node]).to_string()
    }

    pub fn note_nodes(&self, tick: u32, trial: &Gd<Node>) {
        self.node().call("note_nodes", vslice![tick, *trial]);
    }

    pub fn take_nodes(&self) -> Vec<NodeState> {
        let histories: Array<VarDictionary> = self.node().call("take_nodes", &[]).to();
        histories.iter_shared().map(|history| state_of(&history)).collect()
    }
}

fn state_of(history: &VarDictionary) -> NodeState {
    let text = |key: &str| history.get_or_nil(key).to_string();
    let signs: PackedStringArray = history.get_or_nil("signs").to();
    let changes: PackedInt64Array = history.get_or_nil("changes").to();
    let pairs = changes.as_slice().as_chunks::<2>().0;
    NodeState {
        node: text("node"),
        variable: text("variable"),
        class: text("class"),
        is_racer: history.get_or_nil("is_racer").booleanize(),
        is_physical: history.get_or_nil("is_physical").booleanize(),
        signs: signs.as_slice().iter().map(GString::to_string).collect(),
        changes: pairs.iter().map(|&[tick, hash]| (tick as u32, hash as u32)).collect(),
    }
}
