//! What a player or a pilot does in one tick.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// One tick of input, in whole numbers so that a run can be stored and simulated again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    pub(super) stick: [i8; 2],
    pub(super) aim: [i16; 3],
    pub(super) buttons: u8,
}

/// How many steps each axis has on each side of zero.
const STICK_UNITS: f64 = 127.0;
const AIM_UNITS: f64 = 4096.0;

/// Rounds without a call into the maths library. NaN gives zero.
#[inline]
fn quantise(value: f64, units: f64) -> i16 {
    (value.clamp(-1.0, 1.0) * units + 0.5f64.copysign(value)) as i16
}

impl Controls {
    /// Jump on foot; take off and climb on the broom.
    pub const JUMP: u8 = 1;
    /// Walk on foot; sink and land on the broom.
    pub const EASE: u8 = 2;
    /// Drink the infusion that the runner carries.
    pub const DRINK: u8 = 4;

    /// `stick` is x to the right and y forwards. `aim` is the unit direction in which the camera looks.
    #[inline]
    pub fn new(stick: DVec2, aim: DVec3) -> Self {
        Self {
            stick: stick.to_array().map(|axis| quantise(axis, STICK_UNITS) as i8),
            aim: aim.to_array().map(|axis| quantise(axis, AIM_UNITS)),
            buttons: 0,
        }
    }

    /// The same controls with a button held, or not.
    #[must_use]
    #[inline]
    pub fn with(self, button: u8, held: bool) -> Self {
        let buttons = if held { self.buttons | button } else { self.buttons & !button };
        Self { buttons, ..self }
    }

    /// Whether a button is held.
    #[inline]
    pub fn holds(self, button: u8) -> bool {
        self.buttons & button != 0
    }

    /// The stick, each axis from -1 to 1.
    #[inline]
    pub fn stick(self) -> DVec2 {
        DVec2::from(self.stick.map(|axis| f64::from(axis.max(-i8::MAX)) * (1.0 / STICK_UNITS)))
    }

    /// The unit direction of the camera.
    #[inline]
    pub fn aim(self) -> DVec3 {
        DVec3::from(self.aim.map(f64::from)).normalize_or(DVec3::NEG_Z)
    }

    /// The camera's direction seen from above.
    #[inline]
    pub(crate) fn level_aim(self) -> DVec2 {
        DVec3::from(self.aim.map(f64::from)).xz().normalize_or(DVec2::NEG_Y)
    }
}
