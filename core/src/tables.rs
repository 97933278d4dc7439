//! What we know about the mod is data: the files in `assets/tables`, built into the program.

use std::fmt;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Declares a table that is parsed when it is first used.
macro_rules! table {
    ($name:ident: $type:ty = $file:literal) => {
        static $name: std::sync::LazyLock<$type> = std::sync::LazyLock::new(|| {
            $crate::tables::parse(include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../assets/",
                $file
            )))
        });
    };
}
pub(crate) use table;

#[expect(clippy::expect_used, reason = "the text is built in, and the tests load every table")]
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).expect("a built-in table has the shape of its type")
}

table!(VERSIONS: Vec<Behaviour> = "tables/versions.json");

#[derive(Debug, PartialEq, Eq, Deserialize)]
struct Behaviour {
    name: String,
    easings: bool,
    later_clips: bool,
    keeps_interactions: bool,
}

/// A release of Punchy!, whose behaviour the preview follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(&'static Behaviour);

impl Version {
    /// The releases that Haymaker can follow.
    pub fn all() -> impl Iterator<Item = Self> {
        LazyLock::force(&VERSIONS).iter().map(Self)
    }

    /// The release with a name such as `3.1`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|version| version.0.name == name)
    }

    pub(crate) fn has_easings(self) -> bool {
        self.0.easings
    }

    /// Whether it comes with the built-in clips that are known only from 3.1.
    pub(crate) fn has_later_clips(self) -> bool {
        self.0.later_clips
    }

    /// Whether one list may have several `interaction` entries with different conditions.
    pub(crate) fn keeps_interactions(self) -> bool {
        self.0.keeps_interactions
    }
}

impl Default for Version {
    /// The first in the table, which is the release that the mod's reference describes.
    fn default() -> Self {
        Self(&VERSIONS[0])
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.name.fmt(formatter)
    }
}
