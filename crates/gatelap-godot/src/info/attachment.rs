//! The game's own data in a ghost.

use gatelap::ghost::Attachment;
use godot::prelude::*;

/// The game's own data about a run, such as its inputs.
///
/// Return one from the racer's `get_run_attachment(steps)`, and the ghost carries it.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct TimeTrialAttachment {
    /// Names the format, so that a game can tell its own from another's.
    #[var]
    kind: GString,
    /// The version of that format.
    #[var]
    version: u32,
    /// The data.
    #[var]
    bytes: PackedByteArray,
}

impl TimeTrialAttachment {
    pub fn of(attachment: &Attachment) -> Self {
        Self {
            kind: attachment.kind.as_str().into(),
            version: attachment.version,
            bytes: attachment.bytes.as_slice().into(),
        }
    }

    /// Reads one of these objects, or a Dictionary with the same keys.
    pub fn read(value: &Variant) -> Option<Attachment> {
        if let Ok(object) = value.try_to::<Gd<Self>>() {
            let object = object.bind();
            return Some(Attachment {
                kind: object.kind.to_string(),
                version: object.version,
                bytes: object.bytes.to_vec(),
            });
        }
        let dictionary: AnyDictionary = value.try_to().ok()?;
        Some(Attachment {
            kind: dictionary.get("kind")?.stringify().to_string(),
            version: dictionary.get("version")?.try_to().ok()?,
            bytes: dictionary.get("bytes")?.try_to::<PackedByteArray>().ok()?.to_vec(),
        })
    }

    pub fn to_dictionary(&self) -> VarDictionary {
        vdict! {
            "kind" => &self.kind,
            "version" => self.version,
            "bytes" => &self.bytes,
        }
    }
}
