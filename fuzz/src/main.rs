//! Runs libFuzzer on the reader that `GATELAP_READER` names. `cargo xtask fuzz` builds it.
#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<gatelap_fuzz::Reader> = LazyLock::new(|| {
    let name = std::env::var("GATELAP_READER").unwrap_or_default();
    gatelap_fuzz::READERS.iter().find(|it| it.0 == name).expect("GATELAP_READER names a reader").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    READER(bytes);
});
