//! Weighs the evidence of which clock moves a racer.

use gatelap::Phase;
use glam::DVec3;

/// This many moves on one clock are travel. Fewer may be the game putting the racer somewhere.
pub(super) const SURE_MOVES: u32 = 3;

/// What has been seen of when the racer moves.
#[derive(Default)]
pub(super) struct Pace {
    pub is_on_frames: bool,
    /// Where the racer was at the latest look, in the world.
    pub last_seen: Option<DVec3>,
    /// Frames in a row in which it moved, with no move in a tick between them.
    pub frame_moves: u32,
    pub moved_in_last_frame: bool,
    pub has_moved_in_frames: bool,
    /// Moves outside frames since the last tick without one.
    pub tick_moves_in_a_row: u32,
    pub moved_since_last_tick: bool,
    pub tick_moves_in_race: u32,
    pub has_moved_in_ticks: bool,
    /// How many seconds the frames of this race are ahead of its ticks.
    pub lead: f64,
    /// The next step has been declared a teleport.
    pub is_teleport_due: bool,
    /// The clock was paused when this frame began.
    pub began_paused: bool,
}

impl Pace {
    /// The move since the last look, if there was one.
    pub fn look(&mut self, position: DVec3) -> Option<DVec3> {
        let before = self.last_seen.replace(position)?;
        if before == position || !position.is_finite() { None } else { Some(position - before) }
    }

    pub fn note_tick_move(&mut self) {
        self.frame_moves = 0;
        self.moved_since_last_tick = true;
        self.tick_moves_in_a_row = self.tick_moves_in_a_row.saturating_add(1);
        self.tick_moves_in_race = self.tick_moves_in_race.saturating_add(1);
        let is_sure = self.tick_moves_in_a_row >= SURE_MOVES;
        self.has_moved_in_ticks |= is_sure;
        if is_sure || !self.moved_in_last_frame {
            self.is_on_frames = false;
        }
    }

    pub fn end_tick(&mut self) {
        if !std::mem::take(&mut self.moved_since_last_tick) {
            self.tick_moves_in_a_row = 0;
        }
    }

    /// A racer that has never moved in a tick is believed at once, since its first move may pass a gate.
    pub fn note_frame_move(&mut self, phase: Phase) {
        self.frame_moves = self.frame_moves.saturating_add(1);
        let is_believed = !self.has_moved_in_ticks && phase != Phase::Countdown;
        let is_sure = self.frame_moves >= SURE_MOVES && self.tick_moves_in_a_row == 0;
        self.is_on_frames |= is_believed || is_sure;
        if is_sure {
            self.has_moved_in_frames = true;
            self.has_moved_in_ticks = false;
        }
    }
}
