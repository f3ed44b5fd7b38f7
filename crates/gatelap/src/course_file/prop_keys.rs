//! The keys of a prop. Their comments are also the descriptions in the JSON Schema.

use serde::Deserialize;

/// A course may have this many props. A vehicle looks at every one of them in each tick.
pub const MAX_PROPS: usize = 500;
/// No position or size may be larger, in metres.
const LARGEST: f64 = 1e7;

/// Something that a course puts on its terrain.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Prop"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PropKeys {
    /// "block", "post" or "arch", or a kind that the vehicle reacts to.
    pub kind: String,
    /// The middle of its base.
    pub position: [f64; 3],
    /// Its full width, height and length. Default: 2 each.
    #[serde(default = "usual_size")]
    pub size: [f64; 3],
    /// The way that its length runs, seen from above. Default: along -Z.
    #[serde(default = "usual_facing")]
    pub facing: [f64; 3],
}

fn usual_size() -> [f64; 3] {
    [2.0; 3]
}

fn usual_facing() -> [f64; 3] {
    [0.0, 0.0, -1.0]
}

impl PropKeys {
    /// A prop of that kind.
    pub fn new(kind: &str, position: [f64; 3], size: [f64; 3], facing: [f64; 3]) -> Self {
        Self { kind: kind.to_owned(), position, size, facing }
    }

    /// The key that is at fault, and why.
    fn fault(&self) -> Option<(&'static str, &'static str)> {
        let is_number = |value: &f64| value.abs() <= LARGEST;
        let [x, _, z] = self.facing;
        if !self.position.iter().all(is_number) {
            return Some(("position", "must be three numbers no larger than 10,000,000"));
        }
        if !self.size.iter().all(|side| *side > 0.0 && is_number(side)) {
            return Some(("size", "must be three numbers of metres above zero"));
        }
        if !self.facing.iter().all(is_number) || x.abs() + z.abs() < 1e-6 {
            return Some(("facing", "must be a direction that shows from above"));
        }
        None
    }
}

/// The path of the first key that is at fault, and why.
pub(super) fn first_fault(props: &[PropKeys]) -> Option<(String, String)> {
    if props.len() > MAX_PROPS {
        let cause = format!("there are {} props, and a course may have {MAX_PROPS}", props.len());
        return Some(("world.props".to_owned(), cause));
    }
    props.iter().enumerate().find_map(|(index, prop)| {
        let (key, cause) = prop.fault()?;
        Some((format!("world.props.{index}.{key}"), format!("prop {index}: {key} {cause}")))
    })
}
