//! The files that a scene names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use crate::clip::Clip;
use crate::input::read_text;
use crate::model::{Model, Motion};
use crate::pack::Pack;
use crate::playback::{Held, Staging};
use crate::rig::Rig;
use crate::stack::Stack;

const MOST_SCRIPT_BYTES: u64 = 1 << 20;
const MODELS_KEPT: usize = 32;

type Stamp = (PathBuf, Option<(SystemTime, u64)>);

/// Models that have been read, kept from one run to the next. Its copies share them.
#[derive(Clone, Debug, Default)]
pub struct Shelf(Arc<Mutex<HashMap<Stamp, Arc<Model>>>>);

/// The packs whose clips the arms play.
#[derive(Clone)]
pub(super) struct Repertoire {
    pub(super) stack: Arc<Stack>,
    pub(super) rig: Rig,
    /// What the main hand and the off hand hold, if not what each clip's rule says.
    pub(super) items: Option<[Option<Held>; 2]>,
}

pub fn read_script(path: &Path) -> Result<String, String> {
    read_text(path, MOST_SCRIPT_BYTES)
        .map_err(|cause| format!("{} cannot be read: {cause}", path.display()))
}

impl Shelf {
    pub(super) fn model(&self, path: &Path) -> Result<Arc<Model>, String> {
        let stamp =
            (path.to_owned(), path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok());
        if let Some(known) = self.0.lock().ok().and_then(|models| models.get(&stamp).cloned()) {
            return Ok(known);
        }
        let model = Arc::new(Model::open(path)?);
        if let Ok(mut models) = self.0.lock() {
            let is_full = models.len() >= MODELS_KEPT;
            models.retain(|(other, _), _| other != path && !is_full);
            models.insert(stamp, Arc::clone(&model));
        }
        Ok(model)
    }

    /// The clip of this name in a model or a pack, or else the first that is longer than zero.
    pub(super) fn clip(
        &self,
        path: &Path,
        name: &str,
        like: &Repertoire,
    ) -> Result<Arc<Motion>, String> {
        let all = if Model::is_named_like_one(path) {
            self.model(path)?.motions.clone()
        } else {
            let pack = Pack::open(path).map_err(|error| error.to_string())?.0;
            Repertoire { stack: Arc::new(Stack::new([pack], like.stack.version())), ..like.clone() }
                .motions()
        };
        let found = all
            .iter()
            .find(|(own, _)| own == name)
            .or_else(|| all.iter().find(|(_, motion)| motion.length > 0.0));
        found
            .map(|(_, motion)| Arc::clone(motion))
            .ok_or_else(|| format!("{} has no clip", path.display()))
    }
}

impl Repertoire {
    pub(super) fn staging(&self, clip: Option<&Clip>) -> Staging {
        let idle = || crate::playback::Cast::holding(Some(self.stack.item("iron_sword")));
        let mut cast = clip.map_or_else(idle, |clip| self.stack.cast_for(clip));
        if let Some([main, off]) = self.items.clone() {
            (cast.item, cast.other_item) = (main, off.or(cast.other_item));
        }
        self.stack.stage(cast, clip, self.rig)
    }

    pub(super) fn motions(&self) -> Vec<(String, Arc<Motion>)> {
        let mut motions = Vec::<(String, _)>::new();
        for clip in
            self.stack.packs().iter().flat_map(Pack::loaded).filter_map(|(_, entry)| entry.clip())
        {
            if clip.format().is_first_person && motions.iter().all(|(name, _)| name != clip.name())
            {
                motions.push((
                    clip.name().to_owned(),
                    Arc::new(Motion::of_arms(clip, self.staging(Some(clip)))),
                ));
            }
        }
        motions
    }
}
