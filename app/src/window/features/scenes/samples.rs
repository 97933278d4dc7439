//! The scenes in `assets/playtest/samples`, built into the program.

use haymaker_core::playtest::Scene;
use include_dir::{Dir, include_dir};

use super::draft::Draft;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../assets/playtest/samples");

/// What a new script starts as.
pub(crate) const NEW_SCRIPT: &str = include_str!("../../../../../assets/playtest/new.lua");

pub(crate) struct Sample {
    pub(crate) title: &'static str,
    stem: &'static str,
}

pub(crate) const SAMPLES: [Sample; 3] = [
    Sample { title: "Locomotion", stem: "locomotion" },
    Sample { title: "Sword swing and throw", stem: "sword" },
    Sample { title: "First-person arms", stem: "arms" },
];

impl Sample {
    pub(crate) fn draft(&self) -> Draft {
        let text = |name: &str| {
            FILES
                .get_file(name)
                .and_then(include_dir::File::contents_utf8)
                .unwrap_or_default()
                .to_owned()
        };
        let scene =
            Scene::parse(&text(&format!("{}{}", self.stem, Scene::SUFFIX))).unwrap_or_default();
        let mut draft = Draft::new(None, scene.clone());
        for name in scene.objects.into_iter().filter_map(|object| object.script) {
            draft.take_in(name.clone(), text(&name));
        }
        draft
    }
}
