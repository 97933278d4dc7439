//! Blockbench projects, and Bedrock and GeckoLib animation files, as clips.
//!
//! The motion is that of Blockbench's own preview. What Punchy! lacks becomes source, and is baked.

mod bedrock;
mod channel;
mod differences;
mod foreign;
mod model;
mod project;
mod project_model;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

pub use differences::{Adjustment, Difference};
pub use model::ModelImport;

use crate::bake::{BakeError, Layout, bake_source};
use crate::clip::{Clip, ClipEntry, Lane, Marker, Track};
use crate::edit::{EditError, Transaction};
use crate::json::{Document, Grammar};
use crate::pack::Blob;
use crate::problem::Problem;
use crate::skeleton::{Bone, Channel, Side};
use crate::{Time, spelling, token};
use foreign::Animation;

/// The animations of one file.
#[derive(Clone, Debug)]
pub struct Import {
    animations: Vec<Animation>,
    is_gecko: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImportOptions {
    /// How the numbers are meant.
    pub layout: Layout,
    /// The rig's bone for each of the file's. Any other keeps its name, and moves nothing.
    pub bones: BTreeMap<String, Bone>,
    pub adjustments: BTreeSet<Adjustment>,
}

/// A clip that has been added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub name: String,
    /// Its name in the file, which is another if that was taken.
    pub wanted: String,
}

/// Why a file cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("it is not valid JSON: {0}")]
    Syntax(Problem),
    /// It starts with `<lz>`.
    #[error("it is a compressed project; save it again from Blockbench")]
    Compressed,
    #[error("it has no animations")]
    Empty,
    /// The cause goes on from "it".
    #[error("it {0}")]
    NoModel(String),
}

fn read_bytes(path: &Path) -> Result<Arc<[u8]>, ImportError> {
    Blob::in_file(path.to_owned())
        .read()
        .map_err(|error| ImportError::Unreadable(error.to_string()))
}

fn parse(bytes: &[u8]) -> Result<Document, ImportError> {
    if bytes.starts_with(b"<lz>") {
        return Err(ImportError::Compressed);
    }
    // The game never reads this file, so it may be UTF-16.
    let bytes: Arc<[u8]> = encoding_rs::UTF_8.decode(bytes).0.as_bytes().into();
    Document::parse(Arc::clone(&bytes), Grammar::Lenient)
        .map_err(|error| ImportError::Syntax(Problem::of_syntax(&bytes, error)))
}

impl Import {
    /// Reads a `.bbmodel` or an animation file.
    pub fn open(path: &Path) -> Result<Self, ImportError> {
        Self::read(&read_bytes(path)?)
    }

    pub fn read(bytes: &Arc<[u8]>) -> Result<Self, ImportError> {
        let document = parse(bytes)?;
        let root = document.root();
        let is_project = root.get("animations").is_some_and(|it| !it.is_object());
        let animations = if is_project { project::read(root) } else { bedrock::read(root) };
        let is_gecko = root.get("geckolib_format_version").is_some();
        Some(Self { animations, is_gecko })
            .filter(|it| !it.animations.is_empty())
            .ok_or(ImportError::Empty)
    }

    /// Whether it is plainly not a clip file of Punchy's: it is GeckoLib's, or for another rig.
    pub fn is_foreign(&self) -> bool {
        let bones = self.bones();
        self.is_gecko || (!bones.is_empty() && bones.iter().all(|name| Bone::named(name).is_none()))
    }

    /// The names of its animations, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.animations.iter().map(|animation| animation.name.as_str())
    }

    pub fn bones(&self) -> BTreeSet<&str> {
        self.animations.iter().flat_map(|it| &it.bones).map(|(name, _)| name.as_str()).collect()
    }

    /// The layout that its own tokens say, if any do.
    pub fn stated_layout(&self) -> Option<Layout> {
        self.animations.iter().any(|it| it.has_token(token::V2)).then_some(Layout::V2)
    }

    /// With each bone mapped whose name is the rig's but for its spelling, and nothing adjusted.
    pub fn options(&self, layout: Layout) -> ImportOptions {
        let alike = |name: &str| {
            Bone::ALL
                .into_iter()
                .find(|bone| spelling::folded(bone.name()) == spelling::folded(name))
        };
        let (names, mut bones) = (self.bones(), BTreeMap::new());
        for name in &names {
            let is_free = |bone: &Bone| {
                bone.name() == *name
                    || (!names.contains(bone.name()) && bones.values().all(|it| it != bone))
            };
            bones.extend(alike(name).filter(is_free).map(|bone| ((*name).to_owned(), bone)));
        }
        ImportOptions { layout, bones, adjustments: BTreeSet::new() }
    }

    /// Adds the clips to a pack. One whose name is taken gets a number.
    pub fn add_to(
        &self,
        edit: &mut Transaction<'_>,
        options: &ImportOptions,
    ) -> Result<Vec<Imported>, EditError> {
        let (path, mut added) = (edit.own_clip_file()?, Vec::new());
        let wanted: BTreeSet<_> = self.names().collect();
        for animation in &self.animations {
            let is_free = |name: &String| {
                edit.pack().find(name).is_none()
                    && (*name == animation.name || !wanted.contains(name.as_str()))
            };
            let numbered = |number| suffixed(&animation.name, number);
            let name = crate::unused_name(animation.name.clone(), numbered, is_free);
            let (clip, unknown) =
                animation.adjusted(options).to_clip(Clip::blank(&name), options, edit)?;
            let entry =
                ClipEntry::with_unknown_bones(&name, &unknown).ok_or(EditError::BlankName)?;
            let id = entry.id();
            edit.append_entry(&path, entry);
            edit.take_over(id, &clip)?;
            edit.bake_again(id)?;
            added.push(Imported { name, wanted: animation.name.clone() });
        }

        Ok(added)
    }
}

/// The name and the plain keys of each bone that is not mapped.
type Unmapped = Vec<(String, [Track; 3])>;

impl Animation {
    fn to_clip(
        &self,
        mut clip: Clip,
        options: &ImportOptions,
        edit: &Transaction<'_>,
    ) -> Result<(Clip, Unmapped), BakeError> {
        (clip.length, clip.loop_mode) = (self.length, self.loop_mode);
        for (lane, markers) in [(Lane::Events, &self.tokens), (Lane::Sounds, &self.sounds)] {
            clip.change_markers(lane, |list| {
                list.extend(
                    (lane == Lane::Events && options.layout == Layout::V2)
                        .then(|| Marker { time: Time::ZERO, text: token::V2.to_owned() }),
                );
                list.extend(markers.iter().filter(|marker| marker.text != token::V2).cloned());
                list.sort_by_key(|marker| marker.time);
            });
        }
        let (blank, mut unknown) = (clip.clone(), Vec::new());
        for (name, channels) in &self.bones {
            let tracks = channel::tracks(channels, self.loop_mode, options);
            match options.bones.get(name) {
                Some(&bone) => {
                    bone.tracks().zip(tracks).for_each(|(id, track)| *clip.track_mut(id) = track);
                    if options.layout == Layout::Legacy
                        && options.adjustments.contains(&Adjustment::LongWay)
                    {
                        channel::keep_long_ways(&mut clip, bone, edit)?;
                    }
                }
                None if Bone::named(name).is_some() => {
                    unknown.push((format!("{name}_unused"), plain(&blank, tracks, edit)?))
                }
                None => unknown.push((name.clone(), plain(&blank, tracks, edit)?)),
            }
        }
        Ok((clip, unknown))
    }
}

/// Some channels as they are baked on a bone of this clip.
fn plain(clip: &Clip, tracks: [Track; 3], edit: &Transaction<'_>) -> Result<[Track; 3], BakeError> {
    let mut scratch = clip.clone();
    Bone::Body.tracks().zip(tracks).for_each(|(id, track)| *scratch.track_mut(id) = track);
    scratch.run_with(Default::default(), 0);
    let progress = edit.progress();
    let mut baked =
        bake_source(&scratch, Bone::Body, &crate::bake::ALL_TIMES, edit.version(), &progress)?;
    Ok(Channel::ALL.map(|it| {
        baked[it as usize].take().unwrap_or_else(|| scratch.track(Bone::Body.track(it)).clone())
    }))
}

/// The whole name stays, so that the second `attack_1` is not taken for `attack_2`.
fn suffixed(name: &str, number: u32) -> String {
    let stem = Side::stem(name);
    format!("{stem}_{number}{}", &name[stem.len()..])
}
