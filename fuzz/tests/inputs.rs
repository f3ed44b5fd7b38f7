//! Replays what fuzzing starts from, and the minimised inputs of the faults that it has found.

use std::path::Path;

#[test]
fn no_kept_input_panics_and_each_sound_one_is_accepted() {
    for (name, reader) in gatelap_fuzz::READERS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs").join(name);
        let mut sound = 0;
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            println!("{}", entry.path().display());
            let accepted = reader(&std::fs::read(entry.path()).unwrap()).is_some();
            if entry.file_name().to_string_lossy().starts_with("sound") {
                assert!(accepted);
                sound += 1;
            }
        }
        assert!(sound > 0, "{name} has no sound input to start from");
    }
}
