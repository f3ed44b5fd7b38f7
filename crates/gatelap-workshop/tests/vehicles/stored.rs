//! Takes a run file apart into named fields, and puts it together again with a valid checksum.
//!
//! The types here mirror the private ones of each format. Taking a file apart fails unless they
//! account for every byte of it, so a field cannot be added to a format without being added here.

use gatelap::Course;
use gatelap::ghost::{Ghost, VERSION};
use gatelap_lab::format::Standard;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The magic, the version, the length and the checksum.
const HEADER_BYTES: usize = 8 + 2 + 4 + 4;

type Vector = [f64; 3];

#[derive(Serialize, Deserialize)]
struct Body {
    course_id: String,
    fingerprint: [u8; 8],
    category: String,
    name: String,
    splits: Vec<i64>,
    skipped: Vec<u32>,
    miss_penalty: i64,
    marks: u32,
    origin: i64,
    durations: Vec<Stretch>,
    teleports: Vec<u32>,
    pins: Vec<Pin>,
    tracks: Vec<Track>,
    attachment: Option<Attachment>,
}

#[derive(Serialize, Deserialize)]
struct Stretch {
    steps: u32,
    length: i64,
}

#[derive(Serialize, Deserialize)]
struct Pin {
    step: u32,
    from: Vector,
    to: Vector,
    heights: [f64; 2],
}

#[derive(Serialize, Deserialize)]
struct Track {
    first: i64,
    spans: Vec<u32>,
    corrections: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
struct Attachment {
    kind: String,
    version: u32,
    bytes: Vec<u8>,
}

/// What follows the body in a run that needs it.
#[derive(Serialize, Deserialize)]
struct Tail {
    version: u8,
    pins: Vec<Pin>,
    respawns: Vec<Respawned>,
    respawn_penalty: i64,
    gate_moves: Vec<GateMove>,
    lap: Option<Lap>,
}

#[derive(Serialize, Deserialize)]
struct Respawned {
    step: u32,
    passed: u32,
}

#[derive(Serialize, Deserialize)]
struct GateMove {
    step: u32,
    index: usize,
    via: usize,
    from: Displacement,
    to: Displacement,
}

#[derive(Serialize, Deserialize)]
struct Displacement {
    shift: Vector,
    turn: [f64; 4],
}

#[derive(Serialize, Deserialize)]
struct Lap {
    index: u32,
    offset: i64,
}

/// What the game's own code did to the run.
#[derive(Serialize, Deserialize)]
struct Script {
    version: u8,
    passes: Vec<ScriptedPass>,
    changes: Vec<TimeChange>,
    arrivals: Vec<i64>,
}

#[derive(Serialize, Deserialize)]
struct ScriptedPass {
    step: u32,
    index: usize,
    via: usize,
}

#[derive(Serialize, Deserialize)]
struct TimeChange {
    passed: u32,
    time: i64,
}

#[derive(Serialize, Deserialize)]
struct Animation {
    version: u8,
    bytes: Vec<u8>,
}

/// The inputs of the island's vehicles, version 1.
#[derive(Serialize, Deserialize)]
struct FirstInputs {
    world: u64,
    first: Mover,
    changes: [Vec<i16>; 6],
    checks: Vec<u8>,
    digest: u64,
}

#[derive(Serialize, Deserialize)]
struct Mover {
    kind: u32,
    position: Vector,
    velocity: Vector,
    heading: Vector,
    turn: f64,
    cycle: f64,
    height: f64,
    grounded: bool,
    has_flask: bool,
    boost: u16,
}

#[derive(Serialize, Deserialize)]
struct StandardInputs {
    vehicle: String,
    version: u32,
    world: u64,
    placement: Option<Placement>,
    lead_in_ticks: u32,
    first: Vec<u8>,
    inputs: Vec<u8>,
    checks: Vec<u8>,
    digest: u64,
}

#[derive(Serialize, Deserialize)]
struct Placement {
    position: Vector,
    facing: Vector,
    items: Vec<String>,
}

fn decode<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Value {
    let advice = "the format has changed: add the new field to the types in this file";
    let mirror: T = postcard::from_bytes(bytes).expect(advice);
    assert!(postcard::to_allocvec(&mirror).unwrap() == bytes, "{advice}");
    json!(mirror)
}

/// Takes the section that begins with the byte `tag` off the front of `rest`, if it is there.
fn take_section<T: Serialize + DeserializeOwned>(rest: &mut &[u8], tag: u8) -> Option<Value> {
    if rest.first() != Some(&tag) {
        return None;
    }
    let (section, after) = postcard::take_from_bytes::<T>(rest).unwrap();
    *rest = after;
    Some(json!(section))
}

/// None if an edit has left a value that the field's type cannot hold.
fn encode<T: Serialize + DeserializeOwned>(fields: &Value) -> Option<Vec<u8>> {
    Some(postcard::to_allocvec(&T::deserialize(fields).ok()?).unwrap())
}

/// The fields of the ghost under `ghost`, and those of its attachment's bytes under `inputs`.
/// Those of its tail, if it has one, are under `tail`, `script` and `animation`.
pub fn take_apart(ghost: &Ghost) -> Value {
    let body = miniz_oxide::inflate::decompress_to_vec(&ghost.to_bytes()[HEADER_BYTES..]).unwrap();
    let (_, mut tail) = postcard::take_from_bytes::<Body>(&body).unwrap();
    let mut fields = decode::<Body>(&body[..body.len() - tail.len()]);
    fields["attachment"].as_object_mut().unwrap().remove("bytes");
    let attachment = ghost.attachment().unwrap();
    let inputs = if attachment.kind == Standard::KIND {
        decode::<StandardInputs>(&attachment.bytes)
    } else {
        decode::<FirstInputs>(&attachment.bytes)
    };
    let mut run = json!({ "ghost": fields, "inputs": inputs });
    if let Some(section) = take_section::<Tail>(&mut tail, 1) {
        run["tail"] = section;
    }
    if let Some(section) = take_section::<Script>(&mut tail, 2) {
        run["script"] = section;
    }
    if let Some(section) = take_section::<Animation>(&mut tail, 3) {
        run["animation"] = section;
    }
    assert!(tail.is_empty(), "the format has changed: add the new part to the types in this file");
    run
}

/// None if the fields cannot be stored, or if the reader refuses the file.
pub fn put_together(run: &Value) -> Option<Ghost> {
    let inputs = &run["inputs"];
    let is_standard = inputs.get("vehicle").is_some();
    let bytes = if is_standard {
        encode::<StandardInputs>(inputs)?
    } else {
        encode::<FirstInputs>(inputs)?
    };
    let mut fields = run["ghost"].clone();
    fields["attachment"]["bytes"] = json!(bytes);

    let mut plain = encode::<Body>(&fields)?;
    if let Some(tail) = run.get("tail") {
        plain.extend(encode::<Tail>(tail)?);
    }
    if let Some(script) = run.get("script") {
        plain.extend(encode::<Script>(script)?);
    }
    if let Some(animation) = run.get("animation") {
        plain.extend(encode::<Animation>(animation)?);
    }
    let body = miniz_oxide::deflate::compress_to_vec(&plain, 0);
    let length = (body.len() as u32).to_le_bytes();
    let checksum = crc32fast::hash(&body).to_le_bytes();
    let file = [&b"GATELAPG"[..], &VERSION.to_le_bytes(), &length, &checksum, &body].concat();
    Ghost::from_bytes(&file).ok()
}

/// The same run, claiming to be from that course.
pub fn with_fingerprint_of(ghost: &Ghost, course: &Course) -> Ghost {
    let mut run = take_apart(ghost);
    run["ghost"]["fingerprint"] = json!(course.fingerprint());
    put_together(&run).unwrap()
}
