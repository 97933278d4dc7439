//! The fuzzer, which `scripts/fuzz` builds and runs. What it finds goes into `tests/core/fuzzed.rs`.

#![no_main]

mod subjects;

use std::sync::LazyLock;

static SUBJECT: LazyLock<String> =
    LazyLock::new(|| std::env::var("HAYMAKER_FUZZ").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = subjects::exercise(&SUBJECT, bytes) {
        eprintln!("{error}");
        std::process::abort();
    }
});
