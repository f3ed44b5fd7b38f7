//! Turns the timekeeper's notices into signals.

use gatelap::Event;
use gatelap::timekeeper::Notice;
use godot::prelude::*;

use super::Bridge;
use crate::info::TimeTrialAttempt;

/// Handlers that cause more notices than this in one go are taken to be in an endless loop.
const MOST_CAUSED_NOTICES: usize = 1000;

impl Bridge {
    /// Emits the notices that are waiting, and any that their handlers cause.
    pub(super) fn emit_notices(&self) {
        self.end_hold_if_over();
        if self.is_emitting.replace(true) {
            return;
        }
        if self.has_racer_changed.take() {
            self.emit("racer_changed", &[]);
        }
        let most = self.state.borrow().keeper.notice_count() + MOST_CAUSED_NOTICES;
        for _ in 0..most {
            let Some(notice) = self.next_notice() else { break };
            self.emit_notice(notice);
        }
        if self.next_notice().is_some() {
            while self.next_notice().is_some() {}
            self.warn("its signal handlers keep causing new signals, so the rest were dropped");
        }
        self.is_emitting.set(false);
    }

    fn next_notice(&self) -> Option<Notice> {
        self.state.borrow_mut().keeper.next_notice()
    }

    fn emit_notice(&self, notice: Notice) {
        self.show_animator(&notice);
        self.show_tour(&notice);
        match notice {
            Notice::CourseChanged => self.emit("course_changed", &[]),
            Notice::Armed => {
                self.note_arming();
                self.emit("armed", &[]);
            }
            Notice::Respawned { penalty, .. } => self.emit("respawned", vslice![penalty.seconds()]),
            Notice::TimeAdded { time, .. } => self.emit("time_added", vslice![time.seconds()]),
            Notice::BestLap { time, .. } => self.emit("best_lap_set", vslice![time.seconds()]),
            Notice::Event(event) => self.emit_event(event),
            Notice::WrongWay(is_wrong_way) => self.emit("wrong_way_changed", vslice![is_wrong_way]),
            Notice::Finished(run) => {
                let result = self.state.borrow_mut().objects.result_of(&run);
                self.emit("finished", vslice![result]);
            }
            Notice::Ended(ending) => {
                let attempt = Gd::from_object(TimeTrialAttempt::of_ending(&ending));
                self.emit("cancelled", vslice![StringName::from(&ending.name)]);
                self.emit("attempt_cancelled", vslice![attempt]);
            }
            _ => {}
        }
    }

    fn note_arming(&self) {
        let Some(racer) = self.racer_in_tree() else { return };
        if racer.first_stand.borrow().is_none() {
            racer.note_first_stand(Some(self.current_frame().inverse()));
        }
        self.trace_racer();
        self.renew_pace();
        self.note_racer_placed();
        self.look_at_rig();
        self.note_place_of_arming();
        self.note_neighbours();
        self.begin_watching_speed();
        self.begin_noting_footing(&racer.rig());
        self.begin_hold();
    }

    fn emit_event(&self, event: Event) {
        let is_at_gate =
            matches!(event, Event::Started | Event::GatePassed { .. } | Event::Penalty { .. });
        if is_at_gate && let Some(racer) = self.racer_in_tree() {
            let stand = racer.stand(None);
            racer.stand_at_gate.replace(Some(stand));
            if let Event::GatePassed { .. } = event {
                self.note_nose_at_gate(&racer);
                self.note_gate_passed();
            }
        }
        if matches!(event, Event::Started | Event::GatePassed { .. }) {
            self.note_footing_at_gate();
        }
        match event {
            Event::Countdown { seconds_left, .. } => {
                self.emit("counted_down", vslice![seconds_left]);
            }
            Event::Started => {
                self.note_start_of_clock();
                self.emit("started", &[]);
            }
            Event::GatePassed { index, split, .. } => {
                self.emit("gate_passed", vslice![index as i64, split.seconds()]);
            }
            Event::GateMissed { index, .. } => self.emit("gate_missed", vslice![index as i64]),
            Event::Penalty { index, time, .. } => {
                self.emit("penalised", vslice![index as i64, time.seconds()]);
            }
            Event::TimeExtended { index, time, .. } => {
                self.emit("time_extended", vslice![index as i64, time.seconds()]);
            }
            Event::LapCompleted { lap, time, .. } => {
                self.emit("lap_completed", vslice![lap as i64, time.seconds()]);
            }
            _ => {}
        }
    }

    /// An earlier handler may have freed the trial.
    fn emit(&self, signal: &str, arguments: &[Variant]) {
        if let Some(mut owner) = self.owner().node() {
            owner.emit_signal(signal, arguments);
        }
    }
}
