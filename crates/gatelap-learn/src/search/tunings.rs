//! Changes to a whole plan: how it is followed, and what its buttons do.

use gatelap_drive::{Controls, DIALS, Habit, Knot, Plan, Style, Tuning};

use super::Chance;
use crate::map::Manner;
use crate::probe::Findings;

/// The shortest and the longest look ahead, in seconds.
const LOOK_AHEADS: [f64; 2] = [0.03, 4.0];
const MOST_OF_ANY_DIAL: f64 = 1e6;

/// A change that can be made to any plan.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tweak {
    /// The plan as it is.
    Nothing,
    Tune(Tuning),
    /// Each number of the tuning is multiplied by one of these.
    Scale([f64; DIALS]),
    HeadStart(f64),
    /// The button with that index is used so everywhere.
    Habit(usize, Habit),
}

impl Tweak {
    /// It leaves the knots before `first` alone.
    pub fn applied_to(self, plan: &Plan, first: usize) -> Plan {
        let mut plan = plan.clone();
        let knots = &mut plan.knots[first..];
        match self {
            Self::Nothing => {}
            Self::Tune(tuning) => knots.iter_mut().for_each(|knot| knot.tuning = tuning),
            Self::Scale(factors) => scale(knots, factors),
            Self::HeadStart(seconds) => plan.head_start = seconds,
            Self::Habit(button, habit) => knots.iter_mut().for_each(|it| it.habits[button] = habit),
        }
        plan
    }
}

/// How fast the racer can turn, in radians a second.
fn turn_rate(controls: &Controls) -> f64 {
    /// A plane that turns by banking does so about this fast, and a character about that fast.
    const USUAL_RATES: [f64; 2] = [0.6, 8.0];
    match &controls.style {
        Style::Steered(steered) if steered.roll.is_some() => {
            steered.yaw.map_or(0.0, |yaw| yaw.rate).max(USUAL_RATES[0])
        }
        Style::Steered(steered) => steered.yaw.map_or(USUAL_RATES[0], |yaw| yaw.rate),
        Style::Directed(_) => USUAL_RATES[1],
    }
}

/// A route with room to spare.
pub(crate) fn cautious_manner(controls: &Controls) -> Manner {
    let margin = match (controls.can_fly(), controls.is_steered()) {
        (true, _) => (3.0 * controls.radius).max(0.25 * controls.speed),
        (false, true) => (2.5 * controls.radius).max(0.15 * controls.speed),
        (false, false) => 1.5 * controls.radius,
    };
    Manner {
        margin,
        stiffness: controls.speed / turn_rate(controls),
        boldness: 0.8,
        avoid: Vec::new(),
    }
}

/// Any route, from a very careful one to one that shaves every corner.
pub(super) fn any_manner(controls: &Controls, chance: &mut Chance) -> Manner {
    let usual = cautious_manner(controls);
    Manner {
        margin: usual.margin * chance.scale(0.15, 1.6),
        stiffness: usual.stiffness * chance.scale(0.35, 2.5),
        boldness: chance.between(0.7, 1.1),
        ..usual
    }
}

/// Ways to follow a line that suit most racers of this kind, the likeliest first.
pub(crate) fn first_tunings(controls: &Controls) -> Vec<Tuning> {
    let speed = controls.speed;
    let grip = speed * turn_rate(controls);
    let usual = Tuning {
        look_ahead: 0.5,
        gain: 1.05,
        damping: 0.8,
        slip: 0.4,
        pitch_gain: 1.2,
        bank: 3.0,
        grip: 0.6 * grip,
        braking: 0.7 * speed,
        caution: 0.6,
        tap_seconds: 0.2,
        slow_speed: 0.8 * speed,
        crest: 12.0,
        persistence: 2.0,
    };
    if !controls.is_steered() {
        let nimble =
            Tuning { look_ahead: 0.16, gain: 2.0, grip: 3.0 * grip, braking: 5.0 * speed, ..usual };
        let sliding =
            Tuning { look_ahead: 0.4, gain: 4.0, damping: 3.0, grip: 0.1 * grip, ..usual };
        return vec![
            nimble,
            Tuning { look_ahead: 0.1, damping: 1.5, grip: 0.5 * grip, ..nimble },
            sliding,
        ];
    }
    vec![
        usual,
        Tuning {
            look_ahead: 0.7,
            gain: 1.8,
            damping: 1.5,
            slip: 0.6,
            grip: 2.0 * grip,
            caution: 0.2,
            crest: 100.0,
            persistence: 0.2,
            ..usual
        },
        Tuning {
            look_ahead: 0.7,
            grip: 0.25 * grip,
            braking: 0.3 * speed,
            caution: 1.0,
            bank: 2.0,
            ..usual
        },
        Tuning {
            look_ahead: 0.35,
            gain: 1.0,
            slip: 0.2,
            grip: 2.0 * grip,
            caution: 0.2,
            bank: 5.0,
            ..usual
        },
        Tuning {
            look_ahead: 1.1,
            gain: 2.0,
            pitch_gain: 2.0,
            damping: 0.3,
            slip: 0.7,
            bank: 4.0,
            persistence: 0.2,
            ..usual
        },
    ]
}

/// What is worth trying once on any plan that finishes.
pub(super) fn first_tweaks(findings: &Findings) -> Vec<Tweak> {
    let controls = &findings.controls;
    // It is followed carefully, and a racer may well not need to slow down for anything.
    let mut ones = first_tunings(controls)[0];
    ones.dials().into_iter().for_each(|dial| *dial = 1.0);
    let bolder = |factor: f64| {
        let mut factors =
            Tuning { grip: factor, braking: factor, crest: factor, caution: 1.0 / factor, ..ones };
        Tweak::Scale(factors.dials().map(|it| *it))
    };
    let mut tweaks = vec![bolder(1.6), bolder(4.0)];
    for (button, &action) in
        controls.buttons.iter().enumerate().filter(|(_, it)| Some(**it) != controls.sprint)
    {
        let habits: &[Habit] = if controls.jump_action == Some(action) {
            &[Habit::TapOnLanding, Habit::Hold]
        } else {
            &[Habit::HoldWhenSlow, Habit::Hold, Habit::Tap]
        };
        tweaks.extend(habits.iter().map(|&habit| Tweak::Habit(button, habit)));
    }
    if findings.roll_up > 0.0 {
        tweaks.extend([1.0, 0.85].map(|share| Tweak::HeadStart(share * findings.roll_up)));
    }
    tweaks
}

pub(super) fn scale(knots: &mut [Knot], factors: [f64; DIALS]) {
    for tuning in knots.iter_mut().map(|knot| &mut knot.tuning) {
        for (dial, factor) in tuning.dials().into_iter().zip(factors) {
            *dial = (*dial * factor).min(MOST_OF_ANY_DIAL);
        }
        tuning.slip = tuning.slip.min(1.0);
        tuning.look_ahead = tuning.look_ahead.clamp(LOOK_AHEADS[0], LOOK_AHEADS[1]);
    }
}

/// Factors that change a few numbers of a tuning. Only those that this racer uses are changed.
pub(super) fn any_factors(controls: &Controls, chance: &mut Chance) -> [f64; DIALS] {
    let rolls = matches!(&controls.style, Style::Steered(steered) if steered.roll.is_some());
    let if_steered = f64::from(controls.is_steered());
    let if_buttons = f64::from(!controls.buttons.is_empty());
    let mut weights = Tuning {
        look_ahead: 2.0,
        gain: 1.5,
        damping: 1.0,
        slip: if_steered,
        pitch_gain: if_steered * f64::from(controls.can_fly()),
        bank: f64::from(rolls),
        grip: 2.0,
        braking: 0.7,
        caution: 0.7 * if_steered,
        tap_seconds: 0.2 * if_buttons,
        slow_speed: 0.7 * if_buttons * if_steered,
        crest: 0.7 * if_steered * f64::from(!controls.can_fly()),
        persistence: 0.7 * if_steered,
    };
    let weights = weights.dials().map(|weight| *weight);
    let spread = chance.scale(0.15, 0.7);
    let mut factors = [1.0; DIALS];
    for _ in 0..=chance.below(3) {
        factors[chance.weighted(&weights)] *= (spread * chance.normal()).exp();
    }
    factors
}

/// A change to all of a plan.
pub(super) fn any_tweak(
    plan: &Plan,
    controls: &Controls,
    has_countdown: bool,
    chance: &mut Chance,
) -> Tweak {
    if has_countdown && chance.happens(0.2) {
        let change = chance.scale(0.03, 0.6) * (0.5 + chance.normal());
        return Tweak::HeadStart((plan.head_start + change).max(0.0));
    }
    Tweak::Scale(any_factors(controls, chance))
}
