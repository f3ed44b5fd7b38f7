//! The trial's sounds as streams.

use gatelap_sound::{Cue, RATE};
use godot::classes::AudioStreamWav;
use godot::classes::audio_stream_wav::Format;
use godot::prelude::*;

/// Makes the sounds of a time trial, in code.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct TimeTrialSynth;

#[godot_api]
impl TimeTrialSynth {
    /// The sound `chime`, `bell`, `rush`, `count`, `go`, `miss`, `out`, `finish`, `bronze`, `silver`, `gold`,
    /// `author` or `best_lap`; null for any other name. `rush` climbs in pitch with gate `index` of `count`.
    #[func]
    fn make(
        cue: StringName,
        #[opt(default = 0)] index: i32,
        #[opt(default = 1)] count: i32,
    ) -> Option<Gd<AudioStreamWav>> {
        let (_, cue) = Cue::ALL.iter().find(|(name, _)| cue == *name)?;
        let mut stream = AudioStreamWav::new_gd();
        stream.set_format(Format::FORMAT_16_BITS);
        stream.set_mix_rate(RATE as i32);
        stream.set_data(&cue.record(index.max(0) as usize, count.max(1) as usize).to_pcm().into());
        Some(stream)
    }
}
