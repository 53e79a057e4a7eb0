//! The stack in linear memory gets more room than the browser's own, so that the browser's
//! overflows first, with an error that says so.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 32 << 20);
    }
}
