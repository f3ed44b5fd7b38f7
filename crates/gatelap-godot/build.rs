//! Sets `cfg(desktop)`, for what only a game on Linux, Windows or macOS needs.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(desktop)");
    let system = std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    if ["linux", "windows", "macos"].contains(&system.as_str()) {
        println!("cargo::rustc-cfg=desktop");
    }
}
