//! The user's own files that the preview draws with: items, a skin, and the mod's rig.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, anyhow};
use haymaker_core::input::{MOST_FILE_BYTES, read_file};
use haymaker_core::look::{Library, Look, Resources, Skin};
use haymaker_core::pack::Pack;
use haymaker_core::playback::{Frame, Held};
use haymaker_core::rig::{ArmModel, Rig};
use haymaker_core::skeleton::Side;
use haymaker_core::{Progress, Version};
use rayon::prelude::*;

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
    /// The highest first.
    pub(crate) resources: Arc<[(PathBuf, Resources)]>,
    /// Each file that was left out, with the cause.
    pub(crate) skipped: Arc<[String]>,
    /// The rig of the user's copy of the mod, as each release would turn it.
    rigs: Vec<(Version, Rig)>,
}

impl Default for Scenery {
    fn default() -> Self {
        let skin = Skin::stand_in(ArmModel::Classic);
        Self {
            library: Arc::default(),
            skin,
            resources: Arc::default(),
            skipped: Arc::default(),
            rigs: Vec::new(),
        }
    }
}

impl Scenery {
    /// Whatever cannot be used is left out. The error is for a skin or a rig that is none.
    pub(crate) fn load(
        sources: &Sources,
        cache: &Path,
        progress: &Progress,
    ) -> (Self, Option<anyhow::Error>) {
        progress.expect(sources.assets.len());
        let open = |path: &PathBuf| {
            let opened = (!progress.is_cancelled()).then(|| Resources::open(path, Some(cache)))?;
            progress.advance(1);
            Some(opened.map(|it| (path.clone(), it)))
        };
        let (mut resources, mut skipped) = (Vec::new(), Vec::new());
        for opened in sources.assets.par_iter().filter_map(open).collect::<Vec<_>>() {
            match opened {
                Ok(opened) => resources.push(opened),
                Err(error) => skipped.push(format!("{error}; it is skipped")),
            }
        }
        skipped.extend(resources.iter().flat_map(|(_, it)| it.faults()).cloned());
        let (resources, skipped, skin) =
            (resources.into(), skipped.into(), Skin::stand_in(sources.arms));
        let mut scenery = Self { resources, skipped, skin, ..Self::default() };
        let errors = [scenery.read_rig().err(), scenery.read_skin(sources).err()];
        (scenery, errors.into_iter().flatten().next())
    }

    fn read_skin(&mut self, sources: &Sources) -> anyhow::Result<()> {
        let Some(path) = &sources.skin else { return Ok(()) };
        let png = read_file(path, MOST_FILE_BYTES).map_err(|error| error.to_string());
        let skin = png.and_then(|png| Skin::from_png(&png, sources.arms));
        self.skin = skin.map_err(|cause| anyhow!("{} is no skin: {cause}", path.display()))?;
        Ok(())
    }

    fn read_rig(&mut self) -> anyhow::Result<()> {
        let mut files = self
            .resources
            .iter()
            .filter_map(|(path, it)| Some((path, it.file(Rig::GEOMETRY_FILE).ok()??)));
        let Some((path, file)) = files.next() else { return Ok(()) };
        let place = || format!("{} in {}", Rig::GEOMETRY_FILE, path.display());
        let json = file.read().with_context(place)?;
        let rigs = Version::all().map(|it| Rig::of(it).with_geometry(&json).map(|rig| (it, rig)));
        self.rigs = rigs.collect::<Result<_, _>>().with_context(place)?;
        Ok(())
    }

    /// With a library of its items, and those of these packs on top.
    pub(crate) fn under(&self, packs: &[Pack]) -> Self {
        let all =
            packs.iter().map(Resources::of).chain(self.resources.iter().map(|(_, it)| it.clone()));
        Self { library: Arc::new(Library::new(&Vec::from_iter(all))), ..self.clone() }
    }

    /// Why items of a frame are stand-ins. With no files of the game that is to be expected, and
    /// is said only if the user `expects_real` ones all the same.
    pub(crate) fn faults(&self, frame: &Frame, expects_real: bool) -> Vec<String> {
        let fault = |side| {
            let (item, usage) = (frame.hand(side).item.as_ref()?, frame.hand(side).usage);
            let is_expected =
                expects_real || self.game_jar().is_some() || self.library.catalog().has(item.id());
            let remark = self
                .remark(item, &self.library.in_hand(item, side, usage))
                .filter(|_| is_expected)?;
            Some(format!("{} {remark}", item.id()))
        };
        Side::BOTH.into_iter().filter_map(fault).collect()
    }

    /// Why an item does not look as in the game, as the end of a sentence that starts with it.
    pub(crate) fn remark(&self, item: &Held, look: &Look) -> Option<String> {
        let has_no_files = self.resources.is_empty() && !self.library.catalog().has(item.id());
        look.remark().map(|it| {
            if has_no_files { "is a stand-in, as no game is chosen".to_owned() } else { it }
        })
    }

    pub(crate) fn game_jar(&self) -> Option<&Path> {
        self.resources.iter().rfind(|(_, it)| it.is_the_game()).map(|(path, _)| path.as_path())
    }

    /// The rig from the user's copy of the mod, if there is one.
    pub(crate) fn own_rig(&self, version: Version) -> Option<Rig> {
        self.rigs.iter().find(|(it, _)| *it == version).map(|(_, rig)| *rig)
    }

    pub(crate) fn rig(&self, version: Version) -> Rig {
        self.own_rig(version).unwrap_or_else(|| Rig::of(version))
    }
}
