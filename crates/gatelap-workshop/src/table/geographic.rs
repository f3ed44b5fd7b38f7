//! Knows the logs that hold latitude and longitude, so that they are refused with the real cause.

struct Format {
    name: &'static str,
    /// What the start of such a file holds, in lower case.
    marks: &'static [&'static str],
}

const FORMATS: &[Format] = &[
    Format { name: "a GPX file", marks: &["<gpx"] },
    Format { name: "a KML file", marks: &["<kml"] },
    Format { name: "a TCX file", marks: &["<trainingcenterdatabase"] },
    Format { name: "a VBO file", marks: &["[column names]"] },
    Format { name: "an NMEA log", marks: &["$gpgga", "$gprmc", "$gngga", "$gnrmc"] },
];

/// Why a file that starts with `head` cannot be used, if its positions are geographic.
pub fn objection(head: &[u8]) -> Option<String> {
    let head = String::from_utf8_lossy(head).to_lowercase();
    let is_marked = |format: &&Format| format.marks.iter().any(|mark| head.contains(mark));
    let kind = match FORMATS.iter().find(is_marked) {
        Some(format) => format!("it is {}, which holds latitude and longitude", format.name),
        None if names_both_angles(&head) => "it holds latitude and longitude".to_owned(),
        None => return None,
    };
    Some(format!("{kind}, and positions must be in metres"))
}

fn names_both_angles(text: &str) -> bool {
    let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
    let mut has_latitude = text.contains("latitud");
    let mut has_longitude = text.contains("longitud");
    for (index, word) in words.iter().enumerate() {
        // `Lat Acc` and `Long G` are lateral and longitudinal.
        let next = words.get(index + 1).copied().unwrap_or_default();
        if next != "g" && !next.starts_with("acc") {
            let word = word.trim_start_matches("gps");
            has_latitude |= word == "lat";
            has_longitude |= matches!(word, "lon" | "long" | "lng");
        }
    }
    has_latitude && has_longitude
}
