//! Helpers for the tests of every module.

use proptest::test_runner::{Config, RngSeed};

use crate::Time;
use crate::clip::{Clip, ClipFile};

/// Property tests run the same cases every time.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x4841_594d),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn time(seconds: f32) -> Time {
    Time::new(seconds).unwrap()
}

pub(crate) fn clip_named(name: &str, json: &str) -> Clip {
    let file = ClipFile::read(format!(r#"{{"animations": {{"{name}": {json}}}}}"#).as_bytes());
    file.entries()[0].clip().unwrap().clone()
}
