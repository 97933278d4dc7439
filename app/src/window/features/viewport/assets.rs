//! Keeping the preview's items, skin and rig in step with the preferences and the open packs.

use haymaker_core::rig::ArmModel;

use super::Viewport;
use crate::picture::{Scenery, Sources};
use crate::window::base::{Notice, OwnFiles};
use crate::window::host::{Command, Host, JobKind, Outbox};
use crate::window::session::Scope;

const LOADING_ASSETS: JobKind = JobKind::background("loading assets", Scope::Nothing);

pub(crate) type Wanted = (OwnFiles, ArmModel);

#[derive(Default)]
pub(crate) struct PreviewAssets {
    loaded: Option<Wanted>,
    /// Whether its library has the items of the packs that are open now.
    has_packs: bool,
}

impl Viewport {
    fn take_assets(
        &mut self,
        (wanted, scenery): (Wanted, Scenery),
        host: &mut Host,
        _: &mut Outbox,
    ) {
        host.scenery = scenery;
        self.assets = PreviewAssets { loaded: Some(wanted), has_packs: false };
    }
}

impl PreviewAssets {
    pub(crate) fn update(&mut self, host: &mut Host) {
        let preferences = &host.settings.preferences;
        let wanted = (preferences.files.clone(), preferences.arm_model());
        if self.loaded.as_ref() != Some(&wanted) && !host.jobs.is_running(LOADING_ASSETS) {
            let user = host.folders.user().clone();
            host.jobs.start(LOADING_ASSETS, move |_| {
                let (files, arms) = wanted.clone();
                let jar = (!files.stand_ins_only)
                    .then(|| files.minecraft_jar.or_else(|| user.minecraft_jar()));
                let assets = [files.resource_pack, files.punchy_jar, jar.flatten()]
                    .into_iter()
                    .flatten()
                    .collect();
                let (scenery, errors) = Scenery::load(&Sources { assets, skin: files.skin, arms });
                let notices =
                    errors.iter().map(|error| Notice::refusal(format!("{error:#}")).into());
                notices.chain([Command::own((wanted, scenery), Viewport::take_assets)]).collect()
            });
        }
        let Some(session) = &mut host.session else { return };
        if !std::mem::replace(&mut self.has_packs, true) {
            host.scenery = host.scenery.under(session.packs.stack.packs());
        }
        session.refresh_staging(preferences, host.scenery.rig(preferences.version()));
    }

    pub(crate) fn outdate_packs(&mut self) {
        self.has_packs = false;
    }
}
