//! `daily`.

use crate::desk::*;

#[test]
fn a_day_gives_a_sound_course_with_a_proved_author_and_the_same_bytes_each_time() {
    let desk = Desk::empty();
    let written = desk.run("daily one --date 2027-03-01 --json").json();
    assert_eq!(written["files"].as_array().unwrap().len(), 5);
    assert_eq!(desk.run("check one").code, 0);
    let proved = desk.run("verify one one/author.ghost --require-inputs").json();
    assert_eq!(proved["medal"], "author");

    desk.run_with(&["daily", "two", "--date", "2027-03-01"], "1");
    for file in ["course.toml", "author.ghost", "gold.ghost", "silver.ghost", "bronze.ghost"] {
        assert!(desk.bytes(&format!("one/{file}")) == desk.bytes(&format!("two/{file}")), "{file}");
    }
}

#[test]
fn it_writes_over_nothing_and_refuses_what_is_no_date() {
    let desk = Desk::empty();
    desk.write("course.toml", "mine");
    desk.run("daily .").is_refusal("course.toml: it is there already");
    assert!(desk.text("course.toml") == "mine" && !desk.path("author.ghost").exists());
    desk.run("daily new --date 2027-02-30").is_refusal("give a date such as");
}
