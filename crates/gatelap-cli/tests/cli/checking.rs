//! `new`, `check`, `report`, `schema` and `completions`.

use crate::desk::*;

fn raw_of(png: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut frame = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut frame).unwrap();
    frame.chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect()
}

#[test]
fn a_new_course_is_sound_and_is_never_written_over() {
    let desk = Desk::started();
    assert_eq!(desk.run("check course.toml --json").json()["outcome"], "sound");
    desk.write("course.toml", "mine").run("new .").is_refusal("it is there already");
    assert_eq!(desk.text("course.toml"), "mine");
}

#[test]
fn a_finding_gives_the_gate_the_place_the_margin_and_the_line() {
    let desk = Desk::started();
    let answer = desk.edit("[-100, 10, 40]", "[-100, 3, 40]").run("check course.toml");
    assert_eq!(answer.code, 1);
    assert!(answer.out.starts_with("course.toml:42: gate 6: its frame is "), "{}", answer.out);
    let finding = &desk.run("check . --json").json()["findings"][0];
    assert_eq!(
        (&finding["rule"], &finding["gate"], &finding["line"]),
        (&json!("gate_clearance"), &json!(6), &json!(42))
    );
    assert!(
        finding["margin"].as_f64().unwrap() < -2.9
            && (finding["place"][2].as_f64().unwrap() - 40.0).abs() < 1.0
    );
    assert_eq!(desk.edit("[soundness]\nclearance = 1", "").run("check course.toml").code, 1);
}

#[test]
fn a_raw_heightmap_gives_the_same_findings_as_its_png() {
    let desk = Desk::started();
    let (clean, raw) = (desk.run("check course.toml").out, raw_of(&desk.bytes("terrain.png")));
    assert_eq!(
        desk.write("terrain.r16", &raw)
            .edit("terrain.png", "terrain.r16")
            .run("check course.toml")
            .out,
        clean
    );
    desk.write("terrain.r16", &raw[..raw.len() - 322])
        .run("check course.toml")
        .is_refusal("give world.columns");
    assert_eq!(
        desk.edit("cell_size = 2", "cell_size = 2\ncolumns = 161").run("check course.toml").code,
        0
    );
}

#[test]
fn a_fault_in_the_course_or_its_terrain_is_refused_with_its_line() {
    let cases = [
        ("radius", "raduis", "course.toml:21: unknown key `raduis`"),
        (
            "silver = 44",
            "silver = 4",
            "course.toml:17: silver (4.000) is faster than gold (38.000)",
        ),
        (
            "\"flyer\"",
            "\"bird\"",
            "course.toml:48: the mover is \"bird\"; use flyer, runner or rower",
        ),
        ("terrain.png", "gone.png", "course.toml:49: gone.png: "),
        ("highest = 60", "", "give world.highest"),
        ("cell_size = 2", "cell_size = 0", "a cell size of at least a millimetre"),
        ("heightmap = \"terrain.png\"", "terrain = \"mars\"", "the built-in one is \"brumacosta\""),
        ("heightmap = \"terrain.png\"", "", "these rules need ground"),
    ];
    for (old, new, message) in cases {
        Desk::started().edit(old, new).run("check course.toml").is_refusal(message);
    }
    let desk = Desk::started();
    desk.write("terrain.png", &desk.bytes("terrain.png")[..999])
        .run("check .")
        .is_refusal("the PNG is damaged");
}

#[test]
fn the_report_is_one_page_in_which_the_users_text_stays_text() {
    let desk = short_course();
    desk.edit("Round the hill", "</title><script>1</script>")
        .edit("\"START\"", "\"<img src=x>\"")
        .edit("[50, 16", "[50, 1");
    assert_eq!(desk.run("report course.toml --laps 24").code, 0);
    let page = desk.text("report.html");
    assert!(!page.contains("<script") && !page.contains("<img") && !page.contains("\"http"));
    for part in [
        "&lt;script&gt;",
        "0 &lt;img src=x&gt;",
        "data:image/png",
        "class=\"fault\"",
        "expert, touch",
        "are a model",
    ] {
        assert!(page.contains(part), "{part}");
    }
    desk.run("report course.toml -o ./course.toml").is_refusal("would replace the course");
}

#[test]
fn the_schema_and_the_completions_know_the_keys_and_the_commands() {
    let desk = Desk::empty();
    let schema = desk.run("schema --json").json();
    assert_eq!(
        (&schema["required"], &schema["additionalProperties"]),
        (&json!(["id"]), &json!(false))
    );
    assert!(schema["$defs"]["RuleKeys"]["properties"]["max_step"]["description"].is_string());
    assert!(desk.run("completions bash").out.contains("--standing-start"));
}

#[test]
fn the_report_never_replaces_a_file_that_it_reads() {
    let desk = short_course();
    desk.run("calibrate . --laps 1");
    std::fs::create_dir(desk.path("inner")).unwrap();
    let before = [desk.bytes("terrain.png"), desk.bytes("author.ghost")];
    let refuses = |options: &str, what: &str| {
        desk.run(&format!("report . {options}")).is_refusal(&format!("would replace {what}"));
    };
    refuses("-o terrain.png", "the course's heightmap");
    refuses("-o inner/../terrain.png", "the course's heightmap");
    refuses("-o author.ghost --runs author.ghost", "one of the runs");
    refuses("-o author.ghost --runs .", "one of the runs");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("terrain.png", desk.path("report.html")).unwrap();
        refuses("--no-model", "the course's heightmap");
    }
    assert_eq!([desk.bytes("terrain.png"), desk.bytes("author.ghost")], before);
}

#[test]
fn a_soundness_key_replaces_only_that_rule() {
    let desk = Desk::started();
    let broken_rules = || {
        let result = desk.run("check . --json").json();
        let faults = result["findings"].as_array().unwrap();
        faults.iter().map(|fault| fault["rule"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    desk.edit("\"flyer\"", "\"rower\"").edit("clearance = 1", "corridor = 3");
    assert_eq!(broken_rules(), ["depth"; 6], "a boat still needs water");

    desk.edit("\"rower\"", "\"runner\"").edit("sea_level = 0", "sea_level = 50");
    desk.edit("corridor = 3", "max_slope = 9");
    assert_eq!(broken_rules(), ["on_land"; 7], "a runner still needs land");
    desk.edit("max_slope = 9", "max_slope = 9\non_land = false");
    assert_eq!(broken_rules(), [""; 0]);
}

#[test]
fn a_fault_of_an_alternative_names_it() {
    let desk = Desk::started();
    let alternative = "[[gates.alternatives]]\nposition = [52, 30, 80]\nfacing = [-1, 0, 0.6]";
    let out = desk.edit("[50, 16, 80]", &format!("[50, 16, 80]\n{alternative}")).run("check .").out;
    assert!(out.contains("gate 1: its alternative 1 faces"), "{out}");
}
