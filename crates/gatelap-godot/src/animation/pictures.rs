//! The textures that the racer's sprites are known to use. A ghost can choose among these, and can
//! never have a file loaded.

use std::cell::RefCell;

use gatelap::animation::number_for_name;
use godot::classes::animation::TrackType;
use godot::classes::{AnimationMixer, Texture2D};
use godot::prelude::*;

/// A game that makes a new texture at every frame must not fill the memory.
const MOST_PICTURES: usize = 256;
/// The number for a sprite with no texture.
const NO_PICTURE: f64 = 0.0;

#[derive(Clone)]
struct Picture {
    number: f64,
    texture: Gd<Texture2D>,
}

#[derive(Clone, Default)]
pub struct Pictures {
    known: RefCell<Vec<Picture>>,
}

impl Pictures {
    /// The number that stands for a texture, which is known from then on.
    pub fn number_of(&self, texture: &Variant) -> f64 {
        let Ok(texture) = texture.try_to::<Gd<Texture2D>>() else { return NO_PICTURE };
        let mut known = self.known.borrow_mut();
        if let Some(picture) = known.iter().find(|picture| picture.texture == texture) {
            return picture.number;
        }
        let mut name = texture.get_path().to_string();
        if name.is_empty() {
            name = known.len().to_string();
        }
        let number = number_for_name(&name);
        if known.len() < MOST_PICTURES {
            known.push(Picture { number, texture });
        }
        number
    }

    pub fn with_number(&self, number: f64) -> Option<Variant> {
        if number == NO_PICTURE {
            return Some(Variant::nil());
        }
        let known = self.known.borrow();
        let picture = known.iter().find(|picture| picture.number == number)?;
        Some(picture.texture.to_variant())
    }

    /// Learns the textures that a mixer's clips set, so that a ghost has them before the racer does.
    pub fn learn_from(&self, mixer: &Gd<AnimationMixer>) {
        for name in mixer.get_animation_list().as_slice() {
            let Some(clip) = mixer.get_animation(&StringName::from(name)) else { continue };
            for track in 0..clip.get_track_count() {
                let sets_texture = clip.track_get_type(track) == TrackType::VALUE
                    && clip.track_get_path(track).to_string().ends_with(":texture");
                if !sets_texture {
                    continue;
                }
                for key in 0..clip.track_get_key_count(track) {
                    self.number_of(&clip.track_get_key_value(track, key));
                }
            }
        }
    }
}
