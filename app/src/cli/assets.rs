//! `--assets`, which several commands share.

use std::path::PathBuf;

use anyhow::bail;
use haymaker_core::Version;
use haymaker_core::pack::Pack;
use haymaker_core::stack::Stack;

use super::{output, tell};
use crate::folders::Folders;
use crate::picture::{Scenery, Sources};

#[derive(clap::Args)]
pub(super) struct Assets {
    /// Where items come from: a jar, a resource pack, a folder of jars, or a game's folder. Punchy's jar gives its rig. Repeatable, the highest first
    #[arg(long = "assets", value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,
}

impl Assets {
    /// The stack of some packs in this game, and what draws its items. `sources` has the rest of the scenery.
    pub(super) fn load(
        &self,
        packs: Vec<Pack>,
        version: Version,
        mut sources: Sources,
    ) -> anyhow::Result<(Stack, Scenery)> {
        if let Some(path) = self.paths.iter().find(|path| !path.exists()) {
            bail!("there is nothing at {}", path.display());
        }
        let folders = Folders::of_user();
        let cache = folders.item_cache();
        sources.assets =
            self.paths.iter().flat_map(|path| folders.user().assets_at(path, &cache)).collect();
        let (scenery, error) =
            output::with_progress(|progress| Scenery::load(&sources, &cache, progress));
        error.map_or(Ok(()), Err)?;
        scenery.skipped.iter().for_each(|it| tell(format_args!("warning: {it}")));
        if scenery.resources.is_empty() && !self.paths.is_empty() {
            bail!("nothing that --assets names could be read");
        }
        let scenery = scenery.under(&packs);
        Ok((Stack::new(packs, version).in_game(scenery.library.catalog()), scenery))
    }
}
