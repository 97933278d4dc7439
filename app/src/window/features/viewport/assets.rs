//! Keeping the preview's items, skin and rig in step with the preferences and the open packs.

use haymaker_core::rig::ArmModel;

use crate::picture::{Scenery, Sources};
use crate::window::Editor;
use crate::window::base::{Notice, OwnFiles};
use crate::window::host::{Command, JobKind};
use crate::window::session::Scope;

const DRESSING: JobKind = JobKind::background("loading assets", Scope::Nothing);

pub(crate) type Wanted = (OwnFiles, ArmModel);

#[derive(Default)]
pub(crate) struct Wardrobe {
    loaded: Option<Wanted>,
    /// Whether its library has the items of the packs that are open now.
    has_packs: bool,
}

impl Wardrobe {
    pub(crate) fn take_in(&mut self, wanted: Wanted) {
        *self = Self { loaded: Some(wanted), has_packs: false };
    }

    pub(crate) fn outdate_packs(&mut self) {
        self.has_packs = false;
    }
}

impl Editor {
    pub(crate) fn keep_dressed(&mut self) {
        let (preferences, wardrobe) = (&self.host.settings.preferences, &mut self.wardrobe);
        let wanted = (preferences.files.clone(), preferences.arm_model());
        if wardrobe.loaded.as_ref() != Some(&wanted) && !self.host.jobs.is_running(DRESSING) {
            let user = self.host.folders.user().clone();
            self.host.jobs.start(DRESSING, move |_| {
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
                notices.chain([Command::Dressed(Box::new((wanted, scenery)))]).collect()
            });
        }
        let Some(studio) = &mut self.host.studio else { return };
        if !std::mem::replace(&mut wardrobe.has_packs, true) {
            self.host.scenery = self.host.scenery.under(studio.layers.stack.packs());
        }
        studio.refresh_staging(preferences, self.host.scenery.rig(preferences.version()));
    }
}
