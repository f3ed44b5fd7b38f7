//! Presses a plan's buttons: its jumps, and its habits.

use crate::{Controls, Habit, Leap, MAX_BUTTONS, Pad};

/// A tap lasts this many seconds.
const TAP_SECONDS: f64 = 0.04;
/// After a jump is pressed, the racer cannot have landed for this many seconds.
pub(crate) const TAKE_OFF_SECONDS: f64 = 0.12;

/// A jump that is under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flight {
    pub leap: Leap,
    pub ticks: u32,
}

impl Flight {
    /// The action is let go for two ticks before a second press, so that the game sees both.
    pub fn is_held(&self) -> bool {
        match self.leap.again {
            Some(again) if self.ticks >= again => self.ticks - again < self.leap.hold,
            Some(again) => self.ticks < self.leap.hold && self.ticks + 2 < again,
            None => self.ticks < self.leap.hold,
        }
    }
}

/// When each button was last tapped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Habits {
    tapped_at: [Option<f64>; MAX_BUTTONS],
}

/// What decides whether a habit presses its button now.
pub(crate) struct Moment {
    pub seconds: f64,
    pub tap_seconds: f64,
    /// For how many seconds the racer has been on the ground, less the player's lateness.
    pub landed_for: Option<f64>,
    /// A planned jump is near, so its action is left alone.
    pub is_jump_reserved: bool,
    pub is_braking: bool,
    pub is_slow: bool,
}

impl Habits {
    pub fn press(&mut self, habits: &[Habit], controls: &Controls, moment: &Moment, pad: &mut Pad) {
        for (index, (&habit, &action)) in habits.iter().zip(&controls.buttons).enumerate() {
            if moment.is_jump_reserved && controls.jump_action == Some(action) {
                continue;
            }
            let since_tap = self.tapped_at[index].map_or(f64::INFINITY, |at| moment.seconds - at);
            let is_due = match habit {
                Habit::Leave | Habit::Hold | Habit::HoldWhenSlow => false,
                Habit::Tap => since_tap >= moment.tap_seconds.max(2.0 * TAP_SECONDS),
                Habit::TapOnLanding => {
                    since_tap > TAKE_OFF_SECONDS && moment.landed_for.is_some_and(|it| it >= 0.0)
                }
            };
            if is_due {
                self.tapped_at[index] = Some(moment.seconds);
            }
            let is_wanted = habit == Habit::Hold || habit == Habit::HoldWhenSlow && moment.is_slow;
            let is_held = is_wanted && !moment.is_braking;
            if is_held || is_due || since_tap < TAP_SECONDS {
                pad.push((action, 1.0));
            }
        }
    }
}
