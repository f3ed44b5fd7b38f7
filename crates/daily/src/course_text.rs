//! Writes a layout as a course file.

use gatelap::course_file::PropKeys;
use gatelap_sim::v2::MoverKind;
use time::Date;

use crate::layout::{Layout, NARROW, Scale};

fn list(values: impl Into<[f64; 3]>) -> String {
    let [x, y, z] = values.into();
    format!("[{x:.2}, {y:.2}, {z:.2}]")
}

fn prop_line(prop: &PropKeys) -> String {
    let kind = &prop.kind;
    let [position, size, facing] = [prop.position, prop.size, prop.facing].map(list);
    format!(
        "    {{ kind = \"{kind}\", position = {position}, size = {size}, facing = {facing} }},\n"
    )
}

pub fn write(layout: &Layout, date: Date) -> String {
    let width = Scale::of(layout.kind).width;
    let (mount, shape, size_key, size) = match layout.kind {
        MoverKind::Flyer => ("broom", "ring", "radius", width / 2.0),
        MoverKind::Rower => ("boat", "line", "width", width),
        _ => ("none", "line", "width", width),
    };
    let mover = layout.kind;
    let start = list(layout.start);
    let facing = list((layout.gates[0].centre - layout.start).with_y(0.0).normalize());
    let props: String = layout.props.iter().map(prop_line).collect();
    let terrain = island::NAME;
    let mut text = format!(
        r#"format = 1
id = "daily-{date}"
name = "Daily course, {date}"

[rules]
mount = "{mount}"
countdown = 1.5
false_start_distance = 0.5

[start]
position = {start}
facing = {facing}

[world]
mover = "{mover}"
mover_version = 2
terrain = "{terrain}"
items = []
props = [
{props}]

[gate_defaults]
shape = "{shape}"
{size_key} = {size}
"#
    );
    for gate in &layout.gates {
        text += &format!("\n[[gates]]\nposition = {}\n", list(gate.centre));
        if let Some(shortcut) = gate.shortcut {
            text += &format!("\n[[gates.alternatives]]\nposition = {}\n", list(shortcut));
            text += &format!("{size_key} = {}\n", size * NARROW);
        }
    }
    text + "label = \"FINISH\"\n"
}
