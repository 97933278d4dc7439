//! Keeping the preview's items, skin and rig in step with the preferences and the open packs.

use std::path::PathBuf;
use std::sync::Arc;

use haymaker_core::drop_later;
use haymaker_core::rig::ArmModel;

use super::Viewport;
use crate::folders::Folders;
use crate::game::Game;
use crate::picture::{Scenery, Sources};
use crate::window::base::{Notice, OwnFiles};
use crate::window::host::{Command, Host, JobKind, Outbox};
use crate::window::session::Scope;
use crate::window::widgets::ByAddress;
use crate::words;

const READING_GAME: JobKind = JobKind::awaited("Reading the game's items…", Scope::Nothing);
const LOADING_ASSETS: JobKind = JobKind::background("loading assets", Scope::Nothing);
const ADDING_PACKS: JobKind = JobKind::background("adding the packs' items", Scope::Nothing);

#[derive(Default)]
pub(crate) struct PreviewAssets {
    /// What was last asked for. If that was cancelled, it is not asked for again.
    asked: Option<(OwnFiles, ArmModel)>,
    /// The user's own files, without the packs.
    own: Scenery,
    /// The state of each pack whose items have been asked for.
    packs: Option<Vec<ByAddress<()>>>,
}

impl Viewport {
    fn take_assets(&mut self, own: Scenery, _: &mut Host, _: &mut Outbox) {
        (self.assets.own, self.assets.packs) = (own, None);
    }

    fn take_scenery(&mut self, scenery: Scenery, host: &mut Host, _: &mut Outbox) {
        drop_later(std::mem::replace(&mut host.scenery, scenery));
    }
}

/// The highest first, and what is amiss with the game.
fn asset_paths(files: &OwnFiles, folders: &Folders) -> (Vec<PathBuf>, Option<String>) {
    let (user, cache) = (folders.user(), folders.item_cache());
    let mut paths =
        Vec::from_iter(files.resource_pack.iter().flat_map(|it| user.assets_at(it, &cache)));
    paths.extend(files.punchy_jar.clone());
    if files.stand_ins_only {
        return (paths, None);
    }
    let game = files.game.as_deref().and_then(|folder| user.game_at(folder));
    let jar = files.minecraft_jar.clone().or_else(|| user.minecraft_jar(game.as_ref(), &cache));
    let fault = files.game.as_ref().filter(|_| game.is_none());
    paths.extend(game.iter().flat_map(Game::packs_and_mods).chain(jar));
    (paths, fault.map(|folder| format!("there is no game at {} any more", folder.display())))
}

impl PreviewAssets {
    pub(crate) fn update(&mut self, host: &mut Host) {
        let preferences = &host.settings.preferences;
        if self
            .asked
            .as_ref()
            .is_none_or(|it| (&it.0, it.1) != (&preferences.files, preferences.arm_model()))
        {
            let (files, arms) =
                self.asked.insert((preferences.files.clone(), preferences.arm_model())).clone();
            let (folders, kind) = (
                host.folders.clone(),
                if files.game.is_some() { READING_GAME } else { LOADING_ASSETS },
            );
            [READING_GAME, LOADING_ASSETS].into_iter().for_each(|it| host.jobs.cancel(it));
            host.jobs.start(kind, move |progress| {
                let (assets, fault) = asset_paths(&files, &folders);
                let sources = Sources { assets, skin: files.skin, arms };
                let (own, error) = Scenery::load(&sources, &folders.item_cache(), progress);
                let skipped = own.skipped.first().map(|first| match own.skipped.len() - 1 {
                    0 => first.clone(),
                    more => format!(
                        "{first}. View > Game, skin and rig lists {} more",
                        words::count(more, "file")
                    ),
                });
                let notice =
                    error.map(|it| format!("{it:#}")).or(fault).or(skipped).map(Notice::refusal);
                notice
                    .into_iter()
                    .map(Command::from)
                    .chain([Command::own(own, Viewport::take_assets)])
                    .collect()
            });
        }
        let packs = host.session.iter().flat_map(|it| it.packs.stack.packs());
        let marks = Some(Vec::from_iter(packs.map(|it| ByAddress::of(it.assets_mark()))));
        if self.packs != marks {
            self.packs = marks;
            let (own, stack) =
                (self.own.clone(), host.session.as_ref().map(|it| Arc::clone(&it.packs.stack)));
            host.jobs.cancel(ADDING_PACKS);
            host.jobs.start(ADDING_PACKS, move |_| {
                let scenery = own.under(stack.as_ref().map_or(&[], |it| it.packs()));
                vec![Command::own(scenery, Viewport::take_scenery)]
            });
        }
        if let Some(session) = &mut host.session {
            session.refresh_staging(preferences, host.scenery.rig(preferences.version()));
        }
    }

    pub(crate) fn outdate_packs(&mut self) {
        self.packs = None;
    }
}
