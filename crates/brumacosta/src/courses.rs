//! What scripts need to know of the vehicles' props, and the making of the daily course.

use daily::Draft;
use gatelap_sim::v2::{props, sails_angle};
use godot::prelude::*;

/// The figures by which props are drawn, so that what is seen is what the vehicles meet.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct PropRules;

#[godot_api]
impl PropRules {
    /// A star gives its kick to a broom that is at least this fast.
    #[func]
    fn kick_speed() -> f64 {
        props::KICK_SPEED
    }

    /// How far the sails have turned at that prop time, in radians.
    #[func]
    fn sails_angle(seconds: f64) -> f64 {
        sails_angle(seconds)
    }

    /// Metres a second.
    #[func]
    fn current_speed() -> f64 {
        props::CURRENT_SPEED
    }

    /// Metres a second.
    #[func]
    fn wave_speed() -> f64 {
        props::WAVE_SPEED
    }

    /// Metres from one crest to the next. At a prop time of zero, one lies across the prop's middle.
    #[func]
    fn wave_length() -> f64 {
        props::WAVE_LENGTH
    }
}

/// Makes the course of a day. Its functions may be called on any thread.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct DailyCourse;

#[godot_api]
impl DailyCourse {
    /// Whether the text is a date, written as `2027-01-31` is.
    #[func]
    fn is_date(text: String) -> bool {
        daily::parse_date(&text).is_some_and(|date| date.to_string() == text)
    }

    /// The bytes of each of that day's files by name, with the course file last. It takes about a
    /// second. There are none if the text is no date.
    #[func]
    fn make(date: String) -> VarDictionary {
        let mut files = VarDictionary::new();
        let Some(date) = daily::parse_date(&date) else { return files };
        for (name, bytes) in Draft::of(date).calibrate().files() {
            files.set(name.as_str(), &PackedByteArray::from(bytes));
        }
        files
    }
}
