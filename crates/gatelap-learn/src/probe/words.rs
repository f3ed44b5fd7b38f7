//! Says what the experiments have shown.

use gatelap_drive::{Axis, Controls, Style};

/// What each action that the pilot uses does, as clauses such as `jump jumps`.
pub fn describe(controls: &Controls, actions: &[String]) -> Vec<String> {
    let name = |action: u8| actions[usize::from(action)].as_str();
    let pair = |axis: &Option<Axis>, verb: &str| {
        axis.map(|axis| format!("{} and {} {verb}", name(axis.positive), name(axis.negative)))
    };
    let mut clauses = Vec::new();
    match &controls.style {
        Style::Steered(steered) => {
            clauses.extend(steered.throttle.map(|action| format!("{} speeds up", name(action))));
            clauses.extend(steered.brake.map(|action| format!("{} brakes", name(action))));
            clauses.extend(pair(&steered.yaw, "steer"));
            clauses.extend(pair(&steered.pitch, "climb and dive"));
            clauses.extend(pair(&steered.roll, "roll"));
        }
        Style::Directed(directed) if directed.pushes.is_empty() => {}
        Style::Directed(directed) => {
            let mut pushes: Vec<u8> = directed.pushes.iter().map(|push| push.action).collect();
            pushes.sort_unstable();
            let names: Vec<&str> = pushes.into_iter().map(name).collect();
            clauses.push(format!("{} move", names.join(", ")));
        }
    }
    for &button in &controls.buttons {
        let effect = match controls.jump_action == Some(button) {
            true if controls.jumps.iter().any(|jump| jump.again.is_some()) => {
                "jumps, also in the air"
            }
            true => "jumps",
            false if controls.sprint == Some(button) => "sprints",
            false => "changes how it moves",
        };
        clauses.push(format!("{} {effect}", name(button)));
    }
    clauses
}
