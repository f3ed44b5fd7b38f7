//! `judge`, and tables as people really save them.

use crate::desk::*;

const GATES: &str = "x,y,z,nx,ny,nz,width,height\n0,0,0,1,0,0,10,4.5\n10.5,0,0,1,0,0,10,4.5\n";
const TRACE: &str = "t,x,y,z\n0,-1,0,0\n0.5,1,0,0\n1.5,9,0,0\n2.5,12,0,0\n";

fn judge(gates: impl AsRef<[u8]>, trace: impl AsRef<[u8]>, flags: &str) -> Answer {
    Desk::empty()
        .write("gates.csv", gates)
        .write("trace.csv", trace)
        .run(format!("judge gates.csv trace.csv {flags}").trim())
}

#[test]
fn the_result_is_one_line_of_json_and_the_last() {
    let line = "{\"outcome\":\"finished\",\"time\":1.75,\"medal\":null,\"splits\":[0.0,1.75],\"missed\":[]}\n";
    assert_eq!(judge(GATES, TRACE, "--json").out, line);
    let answer = judge(GATES, TRACE, "");
    assert_eq!((answer.code, answer.out), (0, format!("Finished in 1.750.\n{line}")));
}

#[test]
fn a_standing_start_is_at_time_zero() {
    let splits = |trace: &str| judge(GATES, trace, "--standing-start").json()["splits"].clone();
    assert_eq!(splits(TRACE), json!([0.25, 2.0]));
    assert_eq!(splits(&TRACE.replace("z\n", "z\n-3,-1,0,0\n")), json!([0.25, 2.0]));
    assert_eq!(splits(&TRACE.replace("\n0,-1", "\n0.3,-1")), json!([0.4, 2.0]));
    assert_eq!(splits("t,x,y,z\n1798171200,-1,0,0\n1798171201.2,11,0,0"), json!([0.1, 1.15]));
}

#[test]
fn a_run_that_does_not_finish_says_where_and_why() {
    let cases = [
        (
            "2,9,0,6\n3,12,0,6",
            "outside",
            json!(1.0),
            "it passed 1.000 m outside the opening, at line 5",
        ),
        (
            "2,9,0,7\n3,12,0,7\n4,12,0,0\n5,9,0,0",
            "backwards",
            json!(null),
            "it went through backwards, at line 7",
        ),
        ("2,21,0,0", "teleport", json!(20.0), "one step of 20.00 m, over the teleport limit"),
        ("2,7,0,0\n3,2,0,0", "never_reached", json!(3.5), "no nearer than 3.50 m, at line 4"),
    ];
    for (rows, outcome, metres, words) in cases {
        let answer = judge(GATES, format!("t,x,y,z\n0,-1,0,0\n1,1,0,0\n{rows}"), "");
        let json = answer.json();
        assert_eq!(
            (answer.code, &json["outcome"], &json["gate"], &json["metres"]),
            (1, &json!(outcome), &json!(1), &metres)
        );
        assert!(
            answer.out.starts_with("Did not pass gate 1") && answer.out.contains(words),
            "{}",
            answer.out
        );
    }
    assert_eq!(judge(GATES, "t,x,y,z\n0,-1,0,0\n1,21,0,0", "--max-step 30").code, 0);
}

#[test]
fn a_course_file_brings_its_medals_and_its_limit() {
    let desk = Desk::started();
    assert_eq!(desk.run("judge course.toml lap.csv").json()["medal"], "gold");
    desk.edit("time_limit = 90", "time_limit = 20").edit("gold = 38\nsilver = 44", "");
    assert_eq!(desk.run("judge course.toml lap.csv").json()["outcome"], "time_limit");
}

#[test]
fn tables_as_people_save_them_read_like_clean_ones() {
    let each_row = |text: &str, change: &dyn Fn(Vec<&str>) -> String| {
        text.lines().map(|row| change(row.split(',').collect()) + "\n").collect::<String>()
    };
    let saves = |text: &str| -> Vec<Vec<u8>> {
        vec![
            text.replace(',', ";").replace('.', ",").into(),
            text.replace(',', "\t").into(),
            text.replace(',', " , ").into(),
            format!("\u{feff}{text}").into(),
            utf16(&format!("\u{feff}{}", text.replace(',', "\t").replace('\n', "\r\n"))),
            utf16(text),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.trim_end().to_uppercase().into(),
            text.replace("x,y,", "X (m),y_m,").replace("t,X", "Time [s],X").into(),
            text.replace('\n', "\n\n,,,\n# a note\n").into(),
            [b"Sesi\xf3n 3, pista\nsep=,\n\n", text.as_bytes()].concat(),
            each_row(text, &|cells| cells.into_iter().rev().collect::<Vec<_>>().join(",")).into(),
            each_row(text, &|cells| format!("x_speed,{},\"a, b\",", cells.join(","))).into(),
            each_row(text, &|cells| format!("\"{}\"", cells.join("\",\"").replace('.', ",")))
                .into(),
        ]
    };
    let clean = judge(GATES, TRACE, "--json").out;
    for (index, (gates, trace)) in saves(GATES).into_iter().zip(saves(TRACE)).enumerate() {
        let answer = judge(gates, trace, "--json");
        assert_eq!(answer.out, clean, "save {index}: {}", answer.errors);
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused_with_its_line() {
    let cases = [
        (format!("{TRACE}3,NaN,0,0"), "trace.csv:6: x is \"NaN\", which is not a finite number"),
        (format!("title\r\n{}\r\n3,1,,0", TRACE.replace('\n', "\r\n")), "trace.csv:8: y is \"\""),
        (format!("{TRACE}#N/A,1,0,0"), "trace.csv:6: t is \"#N/A\""),
        (format!("{TRACE}2,1,0,0"), "trace.csv:6: time runs backwards, from 2.5 to 2"),
        (format!("{TRACE}2.5,1,0,0"), "trace.csv:6: time stands still"),
        (format!("{TRACE}3e9,1,0,0"), "trace.csv:6: the trace lasts more than"),
        (format!("{TRACE}3,5,1,0,0"), "trace.csv:6: the row has 5 cells and the header 4"),
        (
            format!("{TRACE}3,\"1,234\",0,0"),
            "trace.csv:6: x is \"1,234\", and earlier numbers use the other",
        ),
        (
            format!("{TRACE}\"{}", "3,1,0,0\n".repeat(200_000)),
            "trace.csv:6: a row is longer than 1 MiB",
        ),
        (TRACE.replace("t,", "t (ms),"), "trace.csv:1: t is in ms, and has to be in s"),
        (TRACE.replace("z\n", "z,time\n"), "trace.csv:1: columns 1 and 5 could both be t"),
        (TRACE.replace(",y,", ",height,"), "trace.csv:1: the header lacks y; it needs t, x, y, z"),
        ("t,x,y,z\n".to_owned(), "trace.csv: the trace has no rows"),
        (String::new(), "trace.csv: no header line names the columns t, x, y, z"),
    ];
    for (trace, message) in cases {
        judge(GATES, trace, "").is_refusal(message);
    }
    judge(GATES.replace("10.5,0,0,1", "10.5,0,0,0"), TRACE, "")
        .is_refusal("gates.csv:3: gate 1: facing must be");
    judge(GATES, TRACE, "--max-step nan").is_refusal("above zero");
    assert_eq!(judge(GATES, "", "--json").json()["outcome"], "bad_input");
}

fn trace_with(rows_under_header: &str) -> String {
    TRACE.replace("z\n", &format!("z\n{rows_under_header}\n"))
}

#[test]
fn a_row_of_units_is_read_and_other_units_are_refused() {
    let clean = judge(GATES, TRACE, "--json").out;
    let gates = GATES.replace("height\n", "height\nm,m,m,-,-,,m,m\n");
    for rows in ["s,m,m,m", "(Sec),[m],\"meters\", M\n", "s,,,", "-,-,-,-", "Time,X,Y,Z\ns,m,m,m"] {
        let answer = judge(&gates, trace_with(rows), "--json");
        assert_eq!(answer.out, clean, "{rows}: {}", answer.errors);
    }
    let with_extremes = TRACE.replace("z\n", "z,x_min\n").replace("t,", "time_sec,");
    assert_eq!(judge(GATES, with_extremes, "--json").out, clean);

    let cases = [
        (trace_with("ms,m,m,m"), "trace.csv:2: t is in ms, and has to be in s"),
        (trace_with("s,m,m,ft"), "trace.csv:2: z is in ft, and has to be in m"),
        (trace_with("s,furlongs,m,m"), "trace.csv:2: x is in furlongs, and has to be in m"),
        (trace_with("m,m,m,m"), "trace.csv:2: t is in m, and has to be in s"),
        (trace_with("0,m,0,0"), "trace.csv:2: x is \"m\", which is not a finite number"),
        (format!("s,cm,cm,cm\n{TRACE}"), "trace.csv:1: x is in cm, and has to be in m"),
        (TRACE.replace("x,", "x_mm,"), "trace.csv:1: x is in mm, and has to be in m"),
        (format!("{TRACE}s,m,m,m"), "trace.csv:6: t is \"s\""),
    ];
    for (trace, message) in cases {
        judge(GATES, trace, "").is_refusal(message);
    }
}

/// The start is also the finish.
const CIRCUIT: &str = "x,y,z,nx,ny,nz,width,height\n0,0,0,1,0,0,6,4\n0,0,0,1,0,0,6,4\n";

/// Goes over the line in one step of 16 m, and then drives whole laps of 7 s in short steps.
fn dropout_then_laps(laps: usize) -> String {
    let lap = ["8,0,9", "0,0,9", "-8,0,9", "-8,0,0", "-1,0,0", "1,0,0", "8,0,0"];
    let mut trace = "t,x,y,z\n0,-8,0,0\n1,8,0,0\n".to_owned();
    for (index, place) in lap.repeat(laps).iter().enumerate() {
        trace += &format!("{},{place}\n", index + 2);
    }
    trace
}

#[test]
fn a_dropout_is_blamed_even_if_its_gate_is_passed_a_lap_later() {
    let answer = judge(CIRCUIT, dropout_then_laps(1), "");
    let expected = "Did not pass gate 0: it went through in one step of 16.00 m";
    assert!(answer.out.starts_with(expected), "{}", answer.out);
    let json = answer.json();
    assert_eq!(json["outcome"], "teleport");
    assert_eq!(json["trace_line"], 3);
    assert_eq!(judge(CIRCUIT, dropout_then_laps(1), "--max-step 17").json()["time"], 6.0);
}

#[test]
fn a_dropout_is_named_beside_a_finish_or_a_later_miss() {
    let dropout = json!({"gate": 0, "why": "teleport", "metres": 16.0, "trace_line": 3});
    let finished = judge(CIRCUIT, dropout_then_laps(2), "");
    assert_eq!(finished.code, 0);
    assert_eq!(finished.json()["dropout"], dropout);
    assert!(finished.out.contains("Earlier, a pass did not count at gate 0"), "{}", finished.out);

    let wide = dropout_then_laps(2).replace("13,-1,0,0\n14,1,0,0", "13,-1,0,4\n14,1,0,4");
    let missed = judge(CIRCUIT, wide, "").json();
    assert_eq!(missed["outcome"], "outside");
    assert_eq!(missed["dropout"], dropout);
}

#[test]
fn a_dropout_through_an_alternative_is_named() {
    let course = "id = \"fork\"\n[[gates]]\nposition = [0, 0, 0]\nfacing = [1, 0, 0]\n\
                  [[gates]]\nposition = [20, 0, 40]\nfacing = [1, 0, 0]\n\
                  [[gates.alternatives]]\nposition = [20, 0, 0]\nfacing = [1, 0, 0]\n";
    let json = judge(course, "t,x,y,z\n0,-1,0,0\n1,1,0,0\n2,31,0,0", "").json();
    assert_eq!(json["outcome"], "teleport");
    assert_eq!(json["metres"], 30.0);
}

#[test]
fn latitude_and_longitude_are_refused_as_not_being_metres() {
    let logs = [
        (
            "<?xml version=\"1.0\"?>\n<gpx version=\"1.1\"><trk><trkseg>\n\
             <trkpt lat=\"42.1\" lon=\"-8.7\"/></trkseg></trk></gpx>",
            "it is a GPX file",
        ),
        (
            "File created on 01/02/2026\n\n[header]\ntime\n\n[column names]\nsats time lat long\n\n\
             [data]\n009 101500.00 +2526.00000 +0522.00000\n",
            "it is a VBO file",
        ),
        ("$GPRMC,101500,A,4206.0,N,00842.0,W,0.0,0.0,010226,,*00\n", "it is an NMEA log"),
        ("time,lat,lon\n0,42.1,-8.7\n", "it holds latitude and longitude"),
        ("Lap 3\nTime;GPS_Latitude (deg);GPS_Longitude (deg);z\n", "it holds latitude"),
        ("timestamp\tgpsLat\tgpsLng\n", "it holds latitude and longitude"),
    ];
    for (log, kind) in logs {
        for answer in [judge(GATES, log, ""), judge(log, TRACE, "")] {
            answer.is_refusal(kind);
            answer.is_refusal("positions must be in metres");
        }
    }
    judge(GATES, "t,x,y,lat,lon\n", "").is_refusal("the header lacks z");
    judge(GATES, "t,Lat Acc,Long Acc\n", "").is_refusal("the header lacks x, y, z");
    assert_eq!(judge(GATES, TRACE.replace("z\n", "z,lat,lon\n"), "").code, 0);
}
