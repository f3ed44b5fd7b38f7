//! Works out the controls of a racer that goes where its nose points.

use gatelap_drive::{Axis, Move, Steered, Style, bearing};
use glam::DVec3;

use super::lab::{Lab, Stretch, Trace, level};
use super::{Going, Mover, snapped};
use crate::Problem;

const PRESS_SECONDS: f64 = 0.5;
const REST_SECONDS: f64 = 0.8;
/// The shortest and the longest run-up before an action is tried, in seconds.
const LEADS: [f64; 2] = [0.3, 1.5];
/// A plane on a runway is given this many seconds to reach its speed.
const RUNWAY_SECONDS: f64 = 5.0;
/// An action turns the racer if it does so by this many radians.
const LEAST_TURN: f64 = 0.03;
/// An action changes the speed if it changes the distance that is covered by this share.
const LEAST_CHANGE: f64 = 0.001;

#[derive(Clone, Copy)]
enum Turn {
    Yaw,
    Pitch,
    Roll,
}

/// Each action's trace, beside the same run without it.
struct Effects {
    base: Trace,
    traces: Vec<(u8, Trace)>,
    nose: DVec3,
    rate: f64,
    /// The ticks at which the action is pressed and let go, and the last one.
    from: usize,
    to: usize,
    end: usize,
}

/// Returns the style, and the other actions that change how the racer moves, unless nothing steers.
pub fn find(
    lab: &mut Lab,
    going: &Going,
    movers: &[Mover],
    jump_action: Option<u8>,
) -> Result<Option<(Style, Vec<u8>)>, Problem> {
    let with: Vec<u8> = going.action.into_iter().collect();
    let (lead_seconds, nose) = run_up(lab, going);
    let mut lead: Vec<Stretch> = vec![(&with, lead_seconds)];
    let mut effects = Effects::measure(lab, &lead, &with, nose, jump_action)?;
    let climb;
    if effects.axis(Turn::Pitch, &[]).is_none() && needs_flight(lab, going) {
        let mut runway = vec![(&with[..], RUNWAY_SECONDS)];
        let rolling = Effects::measure(lab, &runway, &with, nose, jump_action)?;
        if let Some((action, _)) = rolling.strongest(Turn::Pitch, 1.0, &[]) {
            climb = [&with[..], &[action]].concat();
            runway.extend([(&climb[..], 1.0), (&with[..], 0.5)]);
            effects = Effects::measure(lab, &runway, &with, nose, jump_action)?;
            lead = runway;
        }
    }

    let mut used = with.clone();
    let mut take = |turn: Turn, is_wanted: &dyn Fn(&Axis) -> bool| {
        let axis = effects.axis(turn, &used).filter(is_wanted)?;
        used.extend([axis.positive, axis.negative]);
        Some(axis)
    };
    let pitch = take(Turn::Pitch, &|_| !lab.level.is_flat);
    let roll = take(Turn::Roll, &|axis| pitch.is_some() && axis.held_angle.is_none());
    let yaw = take(Turn::Yaw, &|_| true);
    if yaw.is_none() && roll.is_none() {
        return Ok(None);
    }
    let mut steered = Steered { nose, throttle: going.action, brake: None, yaw, pitch, roll };
    choose_pedals(&mut steered, &effects, going, movers, &used);
    used.extend(steered.throttle.into_iter().chain(steered.brake));
    for axis in [&mut steered.yaw, &mut steered.pitch, &mut steered.roll].into_iter().flatten() {
        axis.is_digital = is_digital(lab, &lead, &with, axis.positive)?;
    }

    // A handbrake or a drift shows only in a turn.
    let turning = [&with[..], &[yaw.or(roll).map_or(0, |axis| axis.positive)]].concat();
    let in_turn = Effects::measure(lab, &lead, &turning, nose, jump_action)?;
    let mut buttons = Vec::new();
    for effects in [&effects, &in_turn] {
        for (action, trace) in &effects.traces {
            let is_new = !used.contains(action) && !buttons.contains(action);
            if is_new && trace.strays_from(&effects.base, lab.radius / 20.0) {
                buttons.push(*action);
            }
        }
    }
    buttons.retain(|&action| lab.is_allowed(action));
    Ok(Some((Style::Steered(steered), buttons)))
}

/// How many seconds the racer can gather speed before it meets a wall, and where its front is.
fn run_up(lab: &Lab, going: &Going) -> (f64, DVec3) {
    let trace = &going.trace;
    let speed = |tick: usize| level(trace.velocity(tick, lab.rate)).length();
    let mut fastest: f64 = 0.0;
    let is_stopped = |&tick: &usize| {
        fastest = fastest.max(speed(tick));
        fastest > 2.0 * lab.radius && speed(tick) < 0.8 * fastest
    };
    let clear = (1..trace.len()).find(is_stopped).unwrap_or(trace.len());
    let lead = (clear as f64 / lab.rate - PRESS_SECONDS - 0.2).clamp(LEADS[0], LEADS[1]);
    let tick = lab.ticks(lead);
    let nose = snapped(trace.at(tick).rotation.inverse() * level(trace.velocity(tick, lab.rate)));
    (lead, if nose == DVec3::ZERO { lab.level.nose } else { nose })
}

/// Whether some gate is far above the start.
fn needs_flight(lab: &Lab, going: &Going) -> bool {
    let ground = going.trace.at(0).position.y;
    lab.gates().iter().any(|gate| gate.y > ground + 3.0 * lab.level.size.y.max(2.0 * lab.radius))
}

fn choose_pedals(
    steered: &mut Steered,
    effects: &Effects,
    going: &Going,
    movers: &[Mover],
    used: &[u8],
) {
    let mut gains: Vec<(u8, f64)> = Vec::new();
    for (action, trace) in effects.traces.iter().filter(|(action, _)| !used.contains(action)) {
        let shortest = trace.len().min(effects.base.len()) - 1;
        let distance = |trace: &Trace| trace.distance(effects.from, effects.end.min(shortest));
        gains.push((*action, distance(trace) / distance(&effects.base) - 1.0));
    }
    gains.sort_by(|a, b| a.1.total_cmp(&b.1));
    let slowest = gains.first().filter(|(_, gain)| *gain < -LEAST_CHANGE);
    let fastest = gains.last().filter(|(_, gain)| *gain > LEAST_CHANGE);
    let forward = going.trace.at(0).rotation * steered.nose;
    let reverse = movers.iter().find(|mover| {
        !used.contains(&mover.action) && mover.velocity.normalize().dot(forward) < -0.7
    });
    steered.brake = reverse.map(|mover| mover.action).or(slowest.map(|&(action, _)| action));
    steered.throttle = steered.throttle.or(fastest.map(|&(action, _)| action));
}

fn is_digital(lab: &mut Lab, lead: &[Stretch], with: &[u8], action: u8) -> Result<bool, Problem> {
    const WEAKER: f32 = 0.7;
    let press = |strength: f32| {
        let mut moves = lab.moves_of(lead);
        let pad = with.iter().map(|&it| (it, 1.0)).chain([(action, strength)]).collect();
        moves.push(Move::hold(pad, lab.ticks(2.0 * PRESS_SECONDS) as u32));
        moves
    };
    let traces = lab.run_all(&[press(1.0), press(WEAKER)])?;
    let last = traces[0].len();
    let is_turned_alike =
        traces[0].at(last).rotation.angle_between(traces[1].at(last).rotation) < 1e-3;
    Ok(is_turned_alike && !traces[0].strays_from(&traces[1], 0.0))
}

impl Effects {
    fn measure(
        lab: &mut Lab,
        lead: &[Stretch],
        with: &[u8],
        nose: DVec3,
        jump_action: Option<u8>,
    ) -> Result<Self, Problem> {
        let base = lab.run_one(&[lead, &[(with, PRESS_SECONDS + REST_SECONDS)]].concat())?;
        let mut traces = lab.run_each(&base, lead, with, PRESS_SECONDS, REST_SECONDS)?;
        traces.retain(|(action, _)| Some(*action) != jump_action);
        let from = lead.iter().map(|&(_, seconds)| lab.ticks(seconds)).sum();
        let to = from + lab.ticks(PRESS_SECONDS);
        Ok(Self { base, traces, nose, rate: lab.rate, from, to, end: to + lab.ticks(REST_SECONDS) })
    }

    /// How many radians further an action has turned the racer by some tick.
    fn angle(&self, trace: &Trace, turn: Turn, tick: usize) -> f64 {
        let tick = tick.min(trace.len() - 1);
        let (ours, usual) = (trace.at(tick).rotation, self.base.at(tick).rotation);
        let nose = ours * self.nose;
        match turn {
            Turn::Yaw => bearing(usual * self.nose, nose, DVec3::Y),
            Turn::Pitch => {
                nose.y.clamp(-1.0, 1.0).asin() - (usual * self.nose).y.clamp(-1.0, 1.0).asin()
            }
            Turn::Roll => bearing(usual * DVec3::Y, ours * DVec3::Y, -nose),
        }
    }

    /// The action that turns the racer most that way, and by how much.
    fn strongest(&self, turn: Turn, sign: f64, used: &[u8]) -> Option<(u8, &Trace)> {
        let effect = |trace: &Trace| sign * self.angle(trace, turn, self.to);
        let is_real = |trace: &Trace| match turn {
            // A car's body dips under braking, and a bank drops a plane's nose.
            Turn::Pitch => {
                let rise = sign * (trace.at(self.to).position - self.base.at(self.to).position).y;
                let sideways =
                    [Turn::Yaw, Turn::Roll].map(|it| self.angle(trace, it, self.to).abs());
                let least_rise = 0.05 * effect(trace) * self.base.distance(self.from, self.to);
                rise > least_rise && effect(trace) > sideways[0].max(sideways[1])
            }
            _ => true,
        };
        let candidates = self.traces.iter().filter(|(action, trace)| {
            !used.contains(action) && effect(trace) > LEAST_TURN && is_real(trace)
        });
        let (action, trace) = candidates.max_by(|a, b| effect(&a.1).total_cmp(&effect(&b.1)))?;
        Some((*action, trace))
    }

    fn axis(&self, turn: Turn, used: &[u8]) -> Option<Axis> {
        /// A rate is measured over this many ticks.
        const SPAN: usize = 4;
        let (positive, one) = self.strongest(turn, 1.0, used)?;
        let (negative, other) = self.strongest(turn, -1.0, used)?;
        let spread = |tick| (self.angle(one, turn, tick) - self.angle(other, turn, tick)) / 2.0;
        let gain = |tick: usize| (spread(tick + SPAN) - spread(tick)) * self.rate / SPAN as f64;
        let rate = (self.from..self.to).map(gain).fold(LEAST_TURN, f64::max);
        let levels_out =
            !matches!(turn, Turn::Yaw) && spread(self.end).abs() < 0.5 * spread(self.to);
        let held_angle = levels_out.then(|| spread(self.to));
        Some(Axis { positive, negative, rate, held_angle, is_digital: false })
    }
}
