//! The cues, measured.

use gatelap_sound::measure::{first_click, peak, strongest_pitch};
use gatelap_sound::{Cue, PURE, Tape};

fn in_silence(samples: &[f32]) -> Vec<f32> {
    [&[0.0; 100], samples, &[0.0; 100]].concat()
}

#[test]
fn every_cue_is_heard_and_neither_clips_nor_clicks() {
    for &(name, cue) in Cue::ALL {
        let samples = in_silence(cue.record(10, 11).samples());
        assert!((0.1..0.5).contains(&peak(&samples)), "{name}");
        assert_eq!(first_click(&samples), None, "{name}");
    }
}

#[test]
fn the_measures_find_a_note_and_where_it_is_cut_off() {
    let tape = Tape::default().note(0.0, 440.0, 1.0, PURE, 0.3);
    assert!((strongest_pitch(&tape.samples()[..4000]) - 440.0).abs() < 4.0);
    assert_eq!(first_click(&in_silence(&tape.samples()[..1027])), Some(1126));
}

#[test]
fn the_rush_climbs_from_ring_to_ring() {
    for count in [11, 40] {
        let pitch =
            |index| strongest_pitch(&Cue::Rush.record(index, count).samples()[20_000..21_500]);
        let pitches: Vec<f32> = (0..count).map(pitch).collect();
        assert!(pitches.is_sorted_by(|low, high| low < high), "{pitches:?}");
    }
}
