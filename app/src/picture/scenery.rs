//! The user's own files that the preview draws with: items, a skin, and the mod's rig.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, anyhow};
use haymaker_core::Version;
use haymaker_core::input::{MOST_FILE_BYTES, read_file};
use haymaker_core::look::{Library, Resources, Skin};
use haymaker_core::pack::Pack;
use haymaker_core::playback::Frame;
use haymaker_core::rig::{ArmModel, Rig};
use haymaker_core::skeleton::Side;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sources {
    /// Jars and resource packs, the highest first.
    pub(crate) assets: Vec<PathBuf>,
    pub(crate) skin: Option<PathBuf>,
    pub(crate) arms: ArmModel,
}

#[derive(Clone)]
pub(crate) struct Scenery {
    pub(crate) library: Arc<Library>,
    pub(crate) skin: Skin,
    resources: Vec<Resources>,
    /// The rig of the user's copy of the mod, as each release would turn it.
    rigs: Vec<(Version, Rig)>,
}

impl Default for Scenery {
    fn default() -> Self {
        let skin = Skin::stand_in(ArmModel::Classic);
        Self { library: Arc::default(), skin, resources: Vec::new(), rigs: Vec::new() }
    }
}

impl Scenery {
    /// Whatever cannot be used is left out, with an error for it.
    pub(crate) fn load(sources: &Sources) -> (Self, Vec<anyhow::Error>) {
        let mut scenery = Self { skin: Skin::stand_in(sources.arms), ..Self::default() };
        let mut errors: Vec<_> =
            sources.assets.iter().filter_map(|path| scenery.add(path).err()).collect();
        if let Some(path) = &sources.skin {
            let png = read_file(path, MOST_FILE_BYTES).map_err(|error| error.to_string());
            match png.and_then(|png| Skin::from_png(&png, sources.arms)) {
                Ok(skin) => scenery.skin = skin,
                Err(cause) => errors.push(anyhow!("{} is no skin: {cause}", path.display())),
            }
        }
        (scenery.under(&[]), errors)
    }

    fn add(&mut self, path: &Path) -> anyhow::Result<()> {
        let resources = Resources::open(path)?;
        if let Some(file) = resources.file(Rig::GEOMETRY_FILE).filter(|_| self.rigs.is_empty()) {
            let place = || format!("{} in {}", Rig::GEOMETRY_FILE, path.display());
            let json = file.read().with_context(place)?;
            let rigs =
                Version::all().map(|it| Rig::of(it).with_geometry(&json).map(|rig| (it, rig)));
            self.rigs = rigs.collect::<Result<_, _>>().with_context(place)?;
        }
        self.resources.push(resources);
        Ok(())
    }

    /// The same, with the items of these packs on top.
    pub(crate) fn under(&self, packs: &[Pack]) -> Self {
        let all = packs.iter().map(Resources::of).chain(self.resources.iter().cloned());
        Self { library: Arc::new(Library::new(all.collect())), ..self.clone() }
    }

    /// Why items of a frame are stand-ins. With no files of the game that is to be expected, and
    /// is said only if the user `expects_real` ones all the same.
    pub(crate) fn faults(&self, frame: &Frame, expects_real: bool) -> Vec<String> {
        let fault = |side| {
            let (item, usage) = (frame.hand(side).item.as_ref()?, frame.hand(side).usage);
            let cause = self.library.in_hand(item, side, usage).fault?;
            Some(format!("{} is a stand-in, as {cause}", item.id()))
        };
        Side::BOTH
            .into_iter()
            .filter(|_| expects_real || self.has_the_game())
            .filter_map(fault)
            .collect()
    }

    pub(crate) fn has_the_game(&self) -> bool {
        self.resources.iter().any(Resources::is_the_game)
    }

    /// The rig from the user's copy of the mod, if there is one.
    pub(crate) fn own_rig(&self, version: Version) -> Option<Rig> {
        self.rigs.iter().find(|(it, _)| *it == version).map(|(_, rig)| *rig)
    }

    pub(crate) fn rig(&self, version: Version) -> Rig {
        self.own_rig(version).unwrap_or_else(|| Rig::of(version))
    }
}
