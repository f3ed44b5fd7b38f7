//! Books the gates that a step passes, misses or skips.

use glam::DVec3;

use super::lookout::{Booking, Deed, Sign};
use super::marshal::Hit;
use super::stage::{Scene, Sweep};
use super::{Attempt, Checkpoint, Event, LineCrossing, Pass, Phase};
use crate::GameTime;

/// What came of looking for misses in the rest of a step.
enum Search {
    /// Nothing more can count in this step.
    Over,
    /// Gates were booked, and the one now due may count from this fraction on.
    Skipped { fraction: f64, first: usize },
}

impl Attempt {
    /// Judges the step from the fraction `opens` on. It began at `began`.
    pub(super) fn take_gates(&mut self, sweep: &Sweep, began: GameTime, opens: f64) {
        let mut first = None;
        let mut latest = None;
        loop {
            let scene = Scene { course: &self.course, stage: &self.stage, sweep };
            let Some(hit) = self.marshal.pass(scene, latest.unwrap_or(opens)) else {
                match self.look_for_misses(sweep, began, opens, latest, first) {
                    Search::Skipped { fraction, first: index } => {
                        first = first.or(Some(index));
                        latest = Some(fraction);
                        continue;
                    }
                    Search::Over if first.is_none() => return self.restart_if_at_start(sweep),
                    Search::Over => return,
                }
            };
            // A straight step crosses a gate once, even if spheres bring the whole lap round in it.
            if first == Some(hit.way.index) || !self.take_hit(sweep, began, hit) {
                return;
            }
            first = first.or(Some(hit.way.index));
            latest = Some(hit.fraction);
        }
    }

    /// Returns whether the rest of the step may pass another gate.
    fn take_hit(&mut self, sweep: &Sweep, began: GameTime, hit: Hit) -> bool {
        let duration = self.now - began;
        let at = began + duration.part(hit.fraction);
        if at >= self.deadline {
            return false;
        }
        if self.phase == Phase::Armed {
            self.start_clock(at);
            self.set_stage_clock(began);
        }
        let travel = sweep.to - sweep.from;
        if hit.way.index == 0 {
            self.marshal.note_line_direction(travel);
        }
        let velocity = travel / duration.seconds();
        self.checkpoint = Some(Checkpoint {
            position: sweep.point_at(hit.fraction),
            velocity: if velocity.is_finite() { velocity } else { DVec3::ZERO },
        });
        self.book(sweep, Booking { way: hit.way, at, is_skipped: false, is_late: false })
    }

    /// Reports the misses in a step after the fraction `latest`, and books those that are final.
    fn look_for_misses(
        &mut self,
        sweep: &Sweep,
        began: GameTime,
        opens: f64,
        latest: Option<f64>,
        first: Option<usize>,
    ) -> Search {
        if self.phase != Phase::Racing {
            return Search::Over;
        }
        let mut after = Sign::at_end_of(latest.unwrap_or(-1.0));
        while let Some(sign) = self.lookout.next_sign(self.scene(sweep), &self.marshal, after) {
            after = sign;
            let fraction = sign.fraction.max(opens);
            let at = began + (self.now - began).part(fraction);
            let is_at_next_gate = sign.ahead == 1 && matches!(sign.deed, Deed::Through(_));
            if is_at_next_gate && self.count_line_late(sweep) {
                return Search::Skipped { fraction, first: 0 };
            }
            let verdict = self.lookout.weigh(&self.course, &self.marshal, sign, at);
            self.has_taken_note |= verdict.is_news;
            for index in verdict.missed {
                self.events.push(Event::GateMissed { index });
            }
            let Some(due) = verdict.left_behind.first().map(|booking| booking.way.index) else {
                continue;
            };
            if !self.may_skip() {
                continue;
            }
            if first == Some(due) || !self.book_all(sweep, verdict.left_behind) {
                return Search::Over;
            }
            return Search::Skipped { fraction, first: due };
        }
        Search::Over
    }

    /// The finish is never skipped.
    fn may_skip(&self) -> bool {
        self.course.rules().miss_penalty.is_some() && self.splits.len() + 1 < self.course.passes()
    }

    /// Returns whether the rest of the step may pass another gate.
    fn book_all(&mut self, sweep: &Sweep, bookings: Vec<Booking>) -> bool {
        let mut goes_on = true;
        for booking in bookings {
            if booking.at >= self.deadline {
                return false;
            }
            goes_on = self.book(sweep, booking);
        }
        goes_on
    }

    /// Gives the due gate its split. Returns whether the rest of the step may pass another gate.
    pub(super) fn book(&mut self, sweep: &Sweep, booking: Booking) -> bool {
        let Booking { way, at, is_skipped, is_late } = booking;
        let index = way.index;
        let passed = self.splits.len();
        if is_skipped {
            self.skipped.push(passed as u32);
        }
        let elapsed = (at - self.started_at).max(GameTime::ZERO);
        let arrival = self.shown(elapsed);
        let split = arrival + self.surcharge();
        self.lower_splits_to(split);
        self.arrivals.push(arrival);
        self.splits.push(split);
        self.passes.push(Pass { index, via: way.via, is_skipped });
        self.lookout.clear();
        if is_skipped {
            let time = self.course.rules().miss_penalty.unwrap_or_default();
            self.events.push(Event::Penalty { index, time });
        } else {
            self.events.push(Event::GatePassed { index, via: way.via, split });
            self.extend_limit(index);
        }
        self.set_deadline();

        if index == 0 && self.course.rules().is_circuit() {
            self.line_crossings.push(LineCrossing { elapsed, is_clean: !is_late });
            if passed > 0 {
                let lap = passed / self.course.gates().len() - 1;
                self.events.push(Event::LapCompleted { lap, time: self.lap_time(lap) });
            }
        }
        if self.splits.len() == self.course.passes() {
            self.phase = Phase::Finished;
            self.events.push(Event::Finished);
            return false;
        }
        self.marshal.advance(Scene { course: &self.course, stage: &self.stage, sweep }, index)
    }

    fn extend_limit(&mut self, index: usize) {
        let extension = self.course.gates()[index].plan().extension;
        if let (Some(limit), Some(time)) = (self.limit, extension) {
            self.limit = Some(limit + time);
            self.events.push(Event::TimeExtended { index, time });
        }
    }
}
