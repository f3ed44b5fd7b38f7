//! What a pilot needs to know about a vehicle, and what it asks of one.

use glam::{DVec2, DVec3};

/// How a vehicle is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Steering {
    /// It turns toward [`Intent::aim`], as a character follows the camera.
    Aim,
    /// The x of [`Intent::stick`] is its wheel or rudder.
    Stick {
        /// How far a pilot pushes the stick for each radian that the vehicle is off course.
        gain: f64,
        /// How far a pilot eases off for each radian a second that it is already turning.
        damping: f64,
    },
}

/// The figures by which pilots drive a vehicle, and by which a course is checked for it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Handling {
    /// Metres a second, level and straight, at full effort.
    pub cruise: f64,
    /// The radius of its tightest turn at that speed.
    pub turn_radius: f64,
    /// Metres from its middle to its side.
    pub radius: f64,
    /// It passes under whatever is more than this many metres above the surface.
    pub headroom: f64,
    /// How it is turned.
    pub steering: Steering,
    /// Whether it can choose its height, so that a line may pass high or low through a gate.
    pub flies: bool,
}

impl Handling {
    /// The headroom of a vehicle that does not give its own.
    pub const USUAL_HEADROOM: f64 = 2.0;

    /// A vehicle that keeps to the surface and turns toward the aim.
    ///
    /// # Panics
    /// If `cruise` is not above zero, or a radius is negative.
    #[inline]
    pub const fn new(cruise: f64, turn_radius: f64, radius: f64) -> Self {
        assert!(cruise > 0.0 && cruise.is_finite(), "a vehicle needs a cruising speed above zero");
        assert!(turn_radius >= 0.0 && radius >= 0.0, "a vehicle's radii must not be negative");
        let headroom = Self::USUAL_HEADROOM;
        Self { cruise, turn_radius, radius, headroom, steering: Steering::Aim, flies: false }
    }

    /// The same vehicle, able to pass under whatever is higher than that.
    #[must_use]
    #[inline]
    pub const fn with_headroom(self, headroom: f64) -> Self {
        Self { headroom, ..self }
    }

    /// The same vehicle, turned in that way.
    #[must_use]
    #[inline]
    pub const fn steered_by(self, steering: Steering) -> Self {
        Self { steering, ..self }
    }

    /// The same vehicle, able to choose its height.
    #[must_use]
    #[inline]
    pub const fn flying(self) -> Self {
        Self { flies: true, ..self }
    }
}

/// What a pilot wants in one tick. The vehicle turns it into its own kind of input.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// X is to the right and y is forwards. Each may go past 1 or -1, so clamp them.
    pub stick: DVec2,
    /// The unit direction in which the pilot looks.
    pub aim: DVec3,
    /// The pilot is waiting for the start, and presses no button.
    pub is_waiting: bool,
    /// The pilot is backing away from something that it was stuck against.
    pub is_stuck: bool,
    /// The pilot wants to use whatever item it carries.
    pub uses_items: bool,
}

impl Intent {
    /// That stick and that aim, and nothing else.
    #[inline]
    pub fn new(stick: DVec2, aim: DVec3) -> Self {
        Self { stick, aim, is_waiting: false, is_stuck: false, uses_items: false }
    }
}

/// How a pilot works the buttons of a vehicle's techniques in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reflex {
    /// The buttons that the pilot means to use: bit 0 for the first, and so on.
    pub buttons: u8,
    /// The seconds by which the next timed press comes late. It is negative if that comes early.
    pub lateness: f64,
}

impl Reflex {
    /// Those buttons, pressed that late.
    #[inline]
    pub fn new(buttons: u8, lateness: f64) -> Self {
        Self { buttons, lateness }
    }

    /// Whether the pilot means to use that button, counted from 0.
    #[inline]
    pub fn uses(self, button: u32) -> bool {
        self.buttons >> button & 1 == 1
    }
}
