//! Watches the due gate and those after it, and notices when the racer has gone on without one.
//!
//! Going by a gate proves little, since the road may lead back to it, and going through a later
//! gate proves little if the road is driven twice. So the lookout gathers notes until they agree.

use super::Edition;
use super::marshal::Marshal;
use super::stage::{Piece, Scene, Way, ways_of};
use crate::{Course, GameTime, Gate, Motion};

/// How many gates are watched beyond those that the racer has gone by.
const LOOK_AHEAD: usize = 4;
/// The most gates that can be missed in a row.
pub const MAX_MISSES_IN_A_ROW: usize = 64;

/// What the racer did at a gate that does not count yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Deed {
    /// It went through the opening, by that way.
    Through(usize),
    /// It crossed the plane just outside the opening.
    Near,
    /// It crossed the plane further off, but within the length of a leg.
    Wide,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Sign {
    pub fraction: f64,
    /// How many places after the due gate this one comes.
    pub ahead: usize,
    pub deed: Deed,
}

impl Sign {
    /// Comes after every sign at that fraction of a step, and before all later ones.
    pub fn at_end_of(fraction: f64) -> Self {
        Self { fraction, ahead: usize::MAX, deed: Deed::Wide }
    }
}

/// What is known of one gate since the last one that counted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Note {
    is_gone_by: bool,
    near_at: Option<GameTime>,
    /// When the racer went through it, and by which way.
    through: Option<(GameTime, usize)>,
    is_reported: bool,
}

/// A gate that is to get its split.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Booking {
    pub way: Way,
    pub at: GameTime,
    pub is_skipped: bool,
    /// It is booked afterwards, and not as the racer goes through it.
    pub is_late: bool,
}

/// What one sign has shown.
#[derive(Debug, Default)]
pub(crate) struct Verdict {
    /// The gates to report as missed, in order.
    pub missed: Vec<usize>,
    /// The gates that the racer has really left behind, from the due one on.
    pub left_behind: Vec<Booking>,
    /// A replay needs this step to come to the same verdict later.
    pub is_news: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lookout {
    /// For the due gate and those after it.
    notes: Vec<Note>,
}

impl Lookout {
    pub fn clear(&mut self) {
        self.notes.clear();
    }

    /// How many gates in a row, from the due one, the racer is known to have missed or gone through.
    pub fn left_behind(&self) -> usize {
        self.notes.iter().take_while(|note| note.is_reported || note.through.is_some()).count()
    }

    fn gone_by(&self) -> usize {
        self.notes.iter().take_while(|note| note.is_gone_by).count()
    }

    /// How many places after the due gate the last watched one comes.
    fn horizon(&self, course: &Course, marshal: &Marshal) -> usize {
        if course.rules().any_order {
            return 0;
        }
        let wanted = match marshal.edition() {
            Edition::First => 1,
            Edition::Current => self.notes.len() + LOOK_AHEAD,
        };
        let in_race = course.passes() - marshal.passed() - 1;
        let horizon = wanted.min(MAX_MISSES_IN_A_ROW).min(in_race).min(course.gates().len() - 1);
        // Nothing that the racer does can miss a gate that only the game passes.
        let is_scripted =
            |&ahead: &usize| gate_at(course, marshal, ahead).ways().any(Gate::is_scripted);
        match (0..=horizon).find(is_scripted) {
            Some(ahead) => ahead.saturating_sub(1),
            None => horizon,
        }
    }

    /// How far the racer can move from the end of the step, in any direction, and give no sign.
    pub fn room(&self, scene: Scene<'_>, marshal: &Marshal) -> f64 {
        let point = scene.sweep.to;
        let horizon = self.horizon(scene.course, marshal);
        let mut room = 1e9_f64;
        for ahead in 1..=horizon {
            for (way, gate) in ways_of(scene.course, index_at(scene.course, marshal, ahead)) {
                room = room.min(scene.stage.room(way, gate, point));
            }
        }
        if self.gone_by() < horizon {
            let index = index_at(scene.course, marshal, self.gone_by());
            let reach = longer_leg(scene.course, index);
            for (way, gate) in ways_of(scene.course, index) {
                let seen = if is_free(gate) { scene.racer_seen_by(way, gate, 1.0) } else { point };
                room = room.min(gate.room_to_plane(seen, reach));
            }
        }
        room
    }

    /// The first sign in a step that passed no due gate, later than `after`.
    pub fn next_sign(&self, scene: Scene<'_>, marshal: &Marshal, after: Sign) -> Option<Sign> {
        if marshal.is_free() {
            return None;
        }
        let course = scene.course;
        let horizon = self.horizon(course, marshal);
        let gone_by = self.gone_by();
        let mut first: Option<Sign> = None;
        let mut offer = |fraction: f64, ahead: usize, deed: Deed| {
            let sign = Sign { fraction, ahead, deed };
            if sign > after && first.is_none_or(|first| sign < first) {
                first = Some(sign);
            }
        };
        for ahead in 0..=horizon {
            if ahead > 0 && !self.tells_anything(course, marshal, ahead) {
                continue;
            }
            let index = index_at(course, marshal, ahead);
            // A racer who goes by one way in may be making for another.
            let can_be_near = ahead <= gone_by && course.gates()[index].ways().count() == 1;
            for (way, gate) in ways_of(course, index) {
                for piece in scene.pieces(way, gate) {
                    if ahead > 0
                        && let Some(fraction) = through(scene, marshal, way, gate, &piece)
                    {
                        offer(fraction, ahead, Deed::Through(way.via));
                    } else if can_be_near && let Some(fraction) = near(marshal, gate, &piece) {
                        offer(fraction, ahead, Deed::Near);
                    }
                }
                if ahead == gone_by
                    && ahead < horizon
                    && let Some(fraction) = wide(scene, way, gate)
                {
                    offer(fraction, ahead, Deed::Wide);
                }
            }
        }
        first
    }

    /// Crossing a later gate says nothing if it could just as well be the due gate or the last one.
    /// The last one does tell once the racer has been all the way round, and close to a missed gate.
    fn tells_anything(&self, course: &Course, marshal: &Marshal, ahead: usize) -> bool {
        let gate = gate_at(course, marshal, ahead);
        if gate.coincides_with(gate_at(course, marshal, 0)) {
            return false;
        }
        if !last_gate(course, marshal).is_some_and(|last| last.coincides_with(gate)) {
            return true;
        }
        let has_been_close = |note: &Note| note.near_at.is_some() || note.through.is_some();
        marshal.edition() == Edition::Current
            && self.gone_by() >= ahead
            && self.notes.iter().any(has_been_close)
    }

    /// Takes note of a sign that was given at the time `at`.
    pub fn weigh(
        &mut self,
        course: &Course,
        marshal: &Marshal,
        sign: Sign,
        at: GameTime,
    ) -> Verdict {
        let ahead = sign.ahead;
        if self.notes.len() <= ahead {
            self.notes.resize(ahead + 1, Note::default());
        }
        let before = self.notes[ahead];
        let note = &mut self.notes[ahead];
        note.is_gone_by = true;
        match sign.deed {
            Deed::Through(via) => note.through = note.through.or(Some((at, via))),
            Deed::Near => note.near_at = note.near_at.or(Some(at)),
            Deed::Wide => {}
        }
        let mut verdict = Verdict { is_news: *note != before, ..Verdict::default() };

        match sign.deed {
            Deed::Through(_) if self.has_gone_on(course, marshal, ahead) => {
                verdict.missed = self.report(course, marshal, ahead);
                verdict.left_behind = self.bookings(course, marshal, ahead, at);
            }
            Deed::Through(_) if ahead == 1 || is_stranded_at_finish(course, marshal, ahead) => {
                verdict.missed = self.report(course, marshal, ahead);
            }
            Deed::Near if ahead == 0 => {
                // The due gate is reported each time, since the racer may be trying again.
                self.notes[0].is_reported = false;
                verdict.missed = self.report(course, marshal, 1);
                // Only the same gate follows a repeated one, so nothing later can show the miss.
                if marshal.edition() == Edition::First || is_followed_by_itself(course, marshal) {
                    verdict.left_behind = self.bookings(course, marshal, 1, at);
                }
            }
            Deed::Near if self.left_behind() >= ahead && marshal.edition() == Edition::Current => {
                verdict.missed = self.report(course, marshal, ahead + 1);
            }
            _ => {}
        }
        verdict
    }

    /// Whether going through the gate that many places ahead shows that the due one is left behind.
    fn has_gone_on(&self, course: &Course, marshal: &Marshal, ahead: usize) -> bool {
        if ahead == 1 {
            return !self.doubts_next_gate(course, marshal);
        }
        // No gate follows the finish to bear it out, so it is given the doubt of one gate.
        let doubt = usize::from(is_finish(course, marshal, ahead));
        let bears_out_next_gate = self.notes[1].through.is_some();
        if ahead <= self.gone_by() + doubt || bears_out_next_gate {
            return true;
        }
        // A short cut goes by no gate. It shows in two gates in a row that lead away from the due one.
        if self.notes[ahead - 1].through.is_none() {
            return false;
        }
        if course.rules().is_circuit() {
            let gates = course.gates().len();
            // Across the infield they lead back toward it, so there the end of the lap decides.
            if (gates - 1..=gates).contains(&(marshal.due()[0] + ahead)) {
                return true;
            }
            let is_nearer_behind = 2 * (ahead - 1) >= gates;
            if is_nearer_behind {
                return false;
            }
        }
        let due = gate_at(course, marshal, 0).centre();
        let distance_of = |ahead| gate_at(course, marshal, ahead).centre().distance(due);
        distance_of(ahead) > distance_of(ahead - 1)
    }

    /// A loop or a bridge can lead through the next gate first. Then the gate after it has to tell.
    fn doubts_next_gate(&self, course: &Course, marshal: &Marshal) -> bool {
        marshal.edition() == Edition::Current
            && self.notes[0].near_at.is_none()
            && self.horizon(course, marshal) >= 2
            && self.tells_anything(course, marshal, 2)
            && may_be_on_the_way(course, marshal, 1)
    }

    /// Marks the missed gates among the first `count`, and returns those that had not been reported.
    fn report(&mut self, course: &Course, marshal: &Marshal, count: usize) -> Vec<usize> {
        let mut missed = Vec::new();
        for (ahead, note) in self.notes.iter_mut().enumerate().take(count) {
            if note.through.is_none() && !note.is_reported {
                note.is_reported = true;
                missed.push(index_at(course, marshal, ahead));
            }
        }
        missed
    }

    /// A gate is booked when the racer was at it, or else along with the gate that follows.
    fn bookings(
        &self,
        course: &Course,
        marshal: &Marshal,
        count: usize,
        now: GameTime,
    ) -> Vec<Booking> {
        let mut bookings = Vec::new();
        let mut at = now;
        for (ahead, note) in self.notes[..count].iter().enumerate().rev() {
            let (was_there, via) = note.through.unwrap_or((note.near_at.unwrap_or(at), 0));
            at = at.min(was_there);
            let way = Way { index: index_at(course, marshal, ahead), via };
            bookings.push(Booking { way, at, is_skipped: note.through.is_none(), is_late: true });
        }
        bookings.reverse();
        bookings
    }
}

fn index_at(course: &Course, marshal: &Marshal, ahead: usize) -> usize {
    (marshal.due()[0] + ahead) % course.gates().len()
}

fn gate_at<'a>(course: &'a Course, marshal: &Marshal, ahead: usize) -> &'a Gate {
    &course.gates()[index_at(course, marshal, ahead)]
}

fn is_finish(course: &Course, marshal: &Marshal, ahead: usize) -> bool {
    marshal.passed() + ahead + 1 == course.passes()
}

fn is_followed_by_itself(course: &Course, marshal: &Marshal) -> bool {
    gate_at(course, marshal, 1).coincides_with(gate_at(course, marshal, 0))
}

/// Whether the road from the last gate to the due one may well lead through this later gate.
fn may_be_on_the_way(course: &Course, marshal: &Marshal, ahead: usize) -> bool {
    const LONGEST_DETOUR: f64 = 2.0;
    let Some(last) = last_gate(course, marshal) else { return false };
    let due = gate_at(course, marshal, 0).centre();
    let later = gate_at(course, marshal, ahead).centre();
    let detour = last.centre().distance(later) + later.distance(due);
    detour <= LONGEST_DETOUR * last.centre().distance(due)
}

fn is_stranded_at_finish(course: &Course, marshal: &Marshal, ahead: usize) -> bool {
    is_finish(course, marshal, ahead)
        && !course.rules().is_circuit()
        && marshal.passed() > 0
        && !may_be_on_the_way(course, marshal, ahead)
}

fn last_gate<'a>(course: &'a Course, marshal: &Marshal) -> Option<&'a Gate> {
    course.gate_after(marshal.passed().checked_sub(1)?)
}

fn is_free(gate: &Gate) -> bool {
    gate.plan().motion == Some(Motion::Free)
}

/// The longer of the straight legs to and from a gate.
fn longer_leg(course: &Course, index: usize) -> f64 {
    let gates = course.gates();
    let (before, after) = if course.rules().is_circuit() {
        ((index + gates.len() - 1) % gates.len(), (index + 1) % gates.len())
    } else {
        (index.saturating_sub(1), (index + 1).min(gates.len() - 1))
    };
    let centre = gates[index].centre();
    centre.distance(gates[before].centre()).max(centre.distance(gates[after].centre()))
}

fn through(
    scene: Scene<'_>,
    marshal: &Marshal,
    way: Way,
    gate: &Gate,
    piece: &Piece,
) -> Option<f64> {
    if gate.holds(piece.from) {
        return None;
    }
    let window = piece.window_in_step(marshal.entry(way, gate, piece)?);
    match marshal.edition() {
        Edition::First => Some(window.0),
        Edition::Current => scene.sweep.first_in(window, 0.0),
    }
}

fn near(marshal: &Marshal, gate: &Gate, piece: &Piece) -> Option<f64> {
    // A racer may cross a volume's plane on the way into it.
    if gate.volume().is_some() {
        return None;
    }
    let crossing = gate.crossing(piece.from, piece.to)?;
    let is_refused_for_repeating = marshal.is_repeated() && crossing.is_inside();
    if !crossing.forwards || is_refused_for_repeating || marshal.counts_from_any_side(gate) {
        return None;
    }
    (crossing.outside_by <= gate.miss_margin()).then(|| piece.in_step(crossing.fraction))
}

/// A gate with a stated motion is gone by where it rests, which is near enough for this.
fn wide(scene: Scene<'_>, way: Way, gate: &Gate) -> Option<f64> {
    let goes_by = |piece: Piece| {
        let crossing = gate.crossing(piece.from, piece.to)?;
        let is_by = crossing.forwards && crossing.outside_by <= longer_leg(scene.course, way.index);
        is_by.then(|| piece.in_step(crossing.fraction))
    };
    if is_free(gate) {
        scene.pieces(way, gate).find_map(goes_by)
    } else {
        goes_by(Piece::whole(scene.sweep))
    }
}
