//! Reads Godot's log, since a script error, a panic or a leak still exits with 0.

use anyhow::{Result, ensure};

/// A test prints this, and then the text of a warning that it means to cause.
const EXPECT: &str = "expect warning: ";
/// Said whatever the project does.
const HARMLESS: [&str; 6] = [
    // Under Xvfb.
    "Could not set V-Sync mode",
    "XOpenIM failed",
    // By a release template, whenever a container is freed.
    "Signal: 'size_flags_changed', callable: ''.",
    "Signal: 'visibility_changed', callable: ''.",
    // By Godot 4.4.0, at every import with no window.
    "Do not use progress dialog (task) while flushing the message queue",
    "Condition \"!tasks.has(p_task)\" is true",
];

/// Takes out what is harmless, with the line after it that says where it was printed.
fn without_noise(log: &str) -> String {
    let mut kept = String::new();
    let mut is_after_noise = false;
    for line in log.lines() {
        let is_noise = HARMLESS.iter().any(|harmless| line.contains(harmless));
        let is_its_place = is_after_noise && line.trim_start().starts_with("at: ");
        if !is_noise && !is_its_place {
            kept += line;
            kept += "\n";
        }
        is_after_noise = is_noise;
    }
    kept
}

/// Returns the log if it holds no error and no leak. It may hold warnings.
pub fn without_errors(log: String) -> Result<String> {
    let log = without_noise(&log);
    let others: Vec<&str> = log.lines().filter(|line| !line.contains("WARNING:")).collect();
    require_no_faults(&others.join("\n"))?;
    Ok(log)
}

/// Returns the log if it holds no error, no leak, and just the warnings that it announced.
pub fn clean(log: String) -> Result<String> {
    let log = without_noise(&log);
    require_no_faults(&log)?;
    Ok(log)
}

fn require_no_faults(log: &str) -> Result<()> {
    let (mut expected, mut faults) = (Vec::new(), Vec::new());
    for line in log.lines() {
        let is_warning = line.contains("WARNING:");
        if let Some(text) = line.strip_prefix(EXPECT) {
            expected.push(text.trim());
        } else if let Some(place) =
            expected.iter().position(|text| is_warning && line.contains(text))
        {
            expected.remove(place);
        } else if is_warning
            || ["ERROR:", "panicked", "leaked", "handle_crash"]
                .iter()
                .any(|sign| line.contains(sign))
        {
            faults.push(line.to_owned());
        }
    }
    faults.extend(expected.iter().map(|text| format!("a warning never came: {text}")));
    let is_progress = |line: &&str| line.contains("% ] ") || line.contains("[ DONE ]");
    let told = || log.lines().filter(|line| !is_progress(line)).collect::<Vec<_>>().join("\n");
    ensure!(faults.is_empty(), "{}\nGodot's log is not clean:\n{}", told(), faults.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn errors_leaks_and_warnings_out_of_turn_are_faults() {
        let is_clean = |log: &str| super::clean(log.to_owned()).is_ok();
        assert!(is_clean(
            "Godot Engine\nexpect warning: no racer\nWARNING: it has no racer\n3 passed"
        ));
        assert!(
            !is_clean("SCRIPT ERROR: Invalid call")
                && !is_clean("WARNING: ObjectDB instances leaked at exit")
        );
        assert!(!is_clean("expect warning: no racer") && !is_clean("expect warning: x\nERROR: x"));
    }

    #[test]
    fn the_errors_of_an_import_by_godot_4_4_0_are_no_fault() {
        let log = "ERROR: Do not use progress dialog (task) while flushing the message queue or \
            using call_deferred()!\nERROR: Condition \"!tasks.has(p_task)\" is true. Returning: canceled";
        assert!(super::clean(log.to_owned()).is_ok());
    }

    #[test]
    fn noise_after_the_result_line_is_taken_out() {
        let log = "{}\nERROR: Signal: 'visibility_changed', callable: ''.\n   at: _disconnect";
        assert_eq!(super::without_errors(log.to_owned()).unwrap(), "{}\n");
    }

    #[test]
    fn where_warnings_are_allowed_errors_still_are_not() {
        assert!(super::without_errors("WARNING: no icon".to_owned()).is_ok());
        assert!(super::without_errors("WARNING: no icon\nERROR: no disk".to_owned()).is_err());
    }
}
