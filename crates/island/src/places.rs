//! Where things are, as x and z.

use glam::{DVec2, dvec2 as at};

/// The starting beach, where the player appears.
pub const BEACH: DVec2 = at(-40.0, 191.0);
/// The village square.
pub const VILLAGE: DVec2 = at(-66.0, 22.0);
/// The windmill.
pub const WINDMILL: DVec2 = at(-112.0, -14.0);
/// The middle of the western meadow.
pub const MEADOW: DVec2 = at(-162.0, 36.0);
/// The middle of Caleta Salobre.
pub const LAGOON: DVec2 = at(128.0, 28.0);
/// The two ends of the pier, shore first.
pub const PIER: [DVec2; 2] = [at(66.0, 30.0), at(94.0, 30.0)];
/// Half the pier's width.
pub const PIER_HALF_WIDTH: f64 = 1.6;
/// The height of the pier's deck.
pub const PIER_HEIGHT: f64 = 0.95;
/// The two ends of the sandbar island, south-east first.
pub const SANDBAR: [DVec2; 2] = [at(200.0, -52.0), at(52.0, -240.0)];
/// The top of the hill.
pub const SUMMIT: DVec2 = at(-62.0, -122.0);
/// The lighthouse, on its headland.
pub const LIGHTHOUSE: DVec2 = at(-186.0, 150.0);

/// The places that scripts can ask for.
pub const NAMED: [(&str, DVec2); 10] = [
    ("beach", BEACH),
    ("village", VILLAGE),
    ("windmill", WINDMILL),
    ("meadow", MEADOW),
    ("lagoon", LAGOON),
    ("pier", PIER[0]),
    ("pier_end", PIER[1]),
    ("sandbar", at(126.0, -146.0)),
    ("summit", SUMMIT),
    ("lighthouse", LIGHTHOUSE),
];

/// The dirt trail round the meadow.
pub const TRAIL: &[DVec2] = &[
    at(-122.0, 30.0),
    at(-143.0, -4.0),
    at(-185.0, -8.0),
    at(-211.0, 28.0),
    at(-196.0, 72.0),
    at(-152.0, 80.0),
    at(-118.0, 41.0),
    at(-122.0, 30.0),
];

/// The trail and the footpaths.
pub const PATHS: [&[DVec2]; 6] = [
    TRAIL,
    &[
        at(-41.0, 178.0),
        at(-47.0, 146.0),
        at(-42.0, 118.0),
        at(-54.0, 88.0),
        at(-63.0, 58.0),
        VILLAGE,
    ],
    &[VILLAGE, at(-92.0, 27.0), at(-122.0, 30.0)],
    &[VILLAGE, at(-34.0, 20.0), at(-6.0, 31.0), at(28.0, 25.0), at(52.0, 31.0), PIER[0]],
    &[VILLAGE, at(-72.0, -2.0), at(-90.0, -9.0), at(-107.0, -12.0)],
    &[at(-152.0, 80.0), at(-160.0, 106.0), at(-176.0, 128.0), at(-184.0, 146.0)],
];

/// Metres from a place to the stretch between two others.
pub(crate) fn distance_to_stretch(place: DVec2, from: DVec2, to: DVec2) -> f64 {
    let along = (place - from).dot(to - from) / from.distance_squared(to);
    place.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// Metres from a place to the nearest path.
pub fn distance_to_path(place: DVec2) -> f64 {
    let stretches = PATHS.iter().flat_map(|path| path.windows(2));
    stretches.map(|ends| distance_to_stretch(place, ends[0], ends[1])).fold(f64::MAX, f64::min)
}
