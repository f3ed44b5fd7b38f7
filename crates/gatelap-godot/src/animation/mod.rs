//! Makes ghosts move like their racer.
//!
//! An [`Anatomy`] lists the racer's parts and the properties of theirs that can move. A [`Sampler`]
//! records them, and a puppet plays a recording on plain copies of the parts.
//!
//! Where a clip moves a property, only the cause is recorded: which clips play, where they are, and
//! how they are blended. The sampler works the blend out as the puppet will, and records directly
//! any property that then differs from the racer's. The copies have no `AnimationMixer`, so they
//! can be shown at any instant, and no track can call a method or play a sound.

mod anatomy;
mod causes;
mod clip;
mod comparison;
mod graph;
mod graph_reader;
mod mixer;
mod parts;
mod pictures;
mod property;
mod puppet;
mod sampler;
mod sampler_class;
mod target;

pub use self::anatomy::Anatomy;
pub use self::sampler::Sampler;
