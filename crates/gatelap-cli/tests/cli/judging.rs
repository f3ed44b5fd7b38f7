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
