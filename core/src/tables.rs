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

/// How a release differs from 3.0.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Behaviour {
    name: String,
    pub(crate) easings: bool,
    /// It comes with the built-in clips that are known only from 3.1.
    pub(crate) later_clips: bool,
    /// One list may have several `interaction` entries with different conditions.
    pub(crate) keeps_interactions: bool,
    pub(crate) no_expressions: bool,
    /// Only V2 rotation has splines, they bulge between equal keys, and a squad starts at `pre`.
    pub(crate) old_splines: bool,
    /// In a Hold clip, each bone's last keyframe is moved to the clip's end.
    pub(crate) stretches_holds: bool,
    /// Off-hand windows apply to both dual tokens, and a clip begins at its first start token.
    pub(crate) old_off_hand: bool,
    /// The left arm rests differently, and a V2 grip turns about X last.
    pub(crate) old_rig: bool,
    camera: Camera,
}

/// What a release does with the keys of the `camera` bone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Camera {
    #[default]
    Unknown,
    /// It is the arms' parent, and no more.
    Arms,
    /// In a legacy clip it moves the player's view of the world too.
    WorldIfLegacy,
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

    /// Whether its arm clips may hold Molang.
    pub fn reads_expressions(self) -> bool {
        !self.0.no_expressions
    }

    pub fn camera(self) -> Camera {
        self.0.camera
    }

    pub(crate) fn behaviour(self) -> &'static Behaviour {
        self.0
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
