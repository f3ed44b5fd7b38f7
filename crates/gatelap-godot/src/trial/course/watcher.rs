//! Tells markers which gates have changed, so that a long course costs them no more than a short one.

use std::rc::{Rc, Weak};

use gatelap::progress::{self, Turn};
use gatelap::{Attempt, Course, Gate};
use glam::DVec3;
use godot::prelude::*;

use crate::bridge::{Bridge, Way};
use crate::info::{self, TimeTrialGateInfo};
use crate::space::{Dimension, Embedded};

/// Says which of a trial's gates have changed since it was last asked. Get one from the trial's
/// `watch_gates()`.
///
/// A place is a position in the trial's `get_gate_infos()`, so each alternative has one of its own.
/// The watcher describes the course as it was at the last call of [method take_changed_gates].
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct TimeTrialGateWatcher {
    bridge: Weak<Bridge>,
    dimension: Dimension,
    course: Option<Course>,
    places: Vec<Place>,
    has_changed_turns: bool,
}

struct Place {
    way: Way,
    centre: DVec3,
    radius: f64,
    moves: bool,
    /// The turn that was last reported. There is none before the first report.
    turn: Option<Turn>,
}

#[godot_api]
impl TimeTrialGateWatcher {
    /// The places whose gates are new, or differ from what they were at the last call. Places that
    /// no longer exist are not listed, so compare [method get_count] as well.
    #[func]
    fn take_changed_gates(&mut self) -> PackedInt32Array {
        let course = self.bridge.upgrade().and_then(|bridge| bridge.keeper().course().cloned());
        let mut places = Vec::new();
        let mut changed = Vec::new();
        for (index, main_gate) in course.iter().flat_map(Course::gates).enumerate() {
            for (via, gate) in main_gate.ways().enumerate() {
                let mut place = Place::of(Way { index, via }, gate);
                match self.places.get(places.len()) {
                    Some(old) if old.way == place.way && self.gate_at(old) == Some(gate) => {
                        place.turn = old.turn;
                    }
                    _ => changed.push(places.len() as i32),
                }
                places.push(place);
            }
        }
        self.course = course;
        self.places = places;
        changed.into()
    }

    /// Up to `most` places whose turns have changed since they were last taken. If there are more,
    /// those nearest to the racer come first, and [method has_changed_turns] is then true.
    #[func]
    fn take_changed_turns(&mut self, most: i64) -> PackedInt32Array {
        let Some(bridge) = self.bridge.upgrade() else { return PackedInt32Array::new() };
        let turns = bridge.with_attempt(progress::turns);
        let turn_of = |place: &Place| turns.get(place.way.index).copied().unwrap_or(Turn::Passed);
        let mut changed = Vec::new();
        for (number, place) in self.places.iter().enumerate() {
            if place.turn != Some(turn_of(place)) {
                changed.push(number);
            }
        }

        let most = most.max(0) as usize;
        self.has_changed_turns = changed.len() > most;
        if self.has_changed_turns {
            let racer = bridge.with_attempt(Attempt::position);
            let distance = |number: usize| self.places[number].centre.distance_squared(racer);
            changed.select_nth_unstable_by(most, |&a, &b| distance(a).total_cmp(&distance(b)));
            changed.truncate(most);
        }
        for &number in &changed {
            let place = &mut self.places[number];
            place.turn = Some(turn_of(place));
        }
        changed.into_iter().map(|number| number as i32).collect()
    }

    /// Whether the last call of [method take_changed_turns] left any for the next.
    #[func]
    fn has_changed_turns(&self) -> bool {
        self.has_changed_turns
    }

    /// Has [method take_changed_turns] list every place again.
    #[func]
    fn forget_turns(&mut self) {
        for place in &mut self.places {
            place.turn = None;
        }
    }

    /// The turn of a place when it was last taken.
    #[func]
    fn get_turn(&self, place: i64) -> info::Turn {
        let turn = self.place(place).and_then(|place| place.turn);
        turn.unwrap_or(Turn::Later).into()
    }

    /// How many places there are.
    #[func]
    fn get_count(&self) -> i64 {
        self.places.len() as i64
    }

    /// The gate at a place, or null.
    #[func]
    fn get_info(&self, place: i64) -> Option<Gd<TimeTrialGateInfo>> {
        let way = self.place(place)?.way;
        TimeTrialGateInfo::object(self.course.as_ref()?, way.index, way.via, self.dimension)
    }

    /// The place of a gate or an alternative, or -1.
    #[func]
    fn find(&self, index: i64, via: i64) -> i64 {
        let Some(way) = Way::new(index, via) else { return -1 };
        match self.places.binary_search_by_key(&way, |place| place.way) {
            Ok(number) => number as i64,
            Err(_) => -1,
        }
    }

    /// The places of the gates that move.
    #[func]
    fn find_moving(&self) -> PackedInt32Array {
        self.find_all(|place| place.moves)
    }

    /// The places of the gates that move, and of those whose centres are within `distance` and their
    /// own width of `point`. The point is a [Vector3] or a [Vector2] within the trial's
    /// `get_course_transform()`.
    #[func]
    fn find_near(&self, point: Variant, distance: f64) -> PackedInt32Array {
        let point = match (point.try_to::<Vector3>(), point.try_to::<Vector2>()) {
            (Ok(point), _) => point.embed(),
            (_, Ok(point)) => point.embed(),
            _ => return PackedInt32Array::new(),
        };
        let metres = distance / self.dimension.units_per_metre();
        self.find_all(|place| {
            let reach = metres + 2.0 * place.radius;
            place.moves || place.centre.distance_squared(point) <= reach * reach
        })
    }

    pub fn of(bridge: &Rc<Bridge>, dimension: Dimension) -> Gd<Self> {
        Gd::from_object(Self {
            bridge: Rc::downgrade(bridge),
            dimension,
            course: None,
            places: Vec::new(),
            has_changed_turns: false,
        })
    }

    fn place(&self, number: i64) -> Option<&Place> {
        self.places.get(usize::try_from(number).ok()?)
    }

    fn gate_at(&self, place: &Place) -> Option<&Gate> {
        place.way.on(self.course.as_ref()?)
    }

    fn find_all(&self, is_wanted: impl Fn(&Place) -> bool) -> PackedInt32Array {
        let mut found = Vec::new();
        for (number, place) in self.places.iter().enumerate() {
            if is_wanted(place) {
                found.push(number as i32);
            }
        }
        found.into()
    }
}

impl Place {
    fn of(way: Way, gate: &Gate) -> Self {
        Self {
            way,
            centre: gate.centre(),
            radius: gate.shape().width() / 2.0,
            moves: gate.plan().motion.is_some(),
            turn: None,
        }
    }
}
