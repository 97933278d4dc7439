//! Blockbench projects, Bedrock and GeckoLib animation files, and the motions of glTF models, as clips.
//!
//! The motion is that of Blockbench's own preview. What Punchy! lacks becomes source, and is baked.

mod bedrock;
mod channel;
mod comparing;
mod differences;
mod foreign;
mod model;
mod molang;
mod onto;
mod period;
mod project;
mod project_model;
mod retarget;

use std::borrow::Cow;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

pub use differences::{Adjustment, Difference};
pub use model::ModelImport;
pub use onto::Replaced;

use crate::bake::{BakeError, Layout, bake_source};
use crate::clip::{Axis, Clip, ClipEntry, Lane, Marker, Track};
use crate::edit::{EditError, Transaction};
use crate::json::{Document, Grammar};
use crate::model::{Model, Motion};
use crate::pack::Blob;
use crate::problem::Problem;
use crate::rig::Rig;
use crate::skeleton::{Bone, Channel, Side};
use crate::{Progress, Time, Version, token};
use foreign::Animation;
use molang::Values;
use retarget::is_namesake;

/// The animations of one file.
#[derive(Clone, Debug)]
pub struct Import {
    animations: Vec<Animation>,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    /// It is read again when the user gives values.
    Text(Arc<Document>),
    Model(Arc<Model>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportOptions {
    /// How the numbers are meant.
    pub layout: Layout,
    /// The rig's bone for each of the file's. Any other keeps its name, and moves nothing.
    pub bones: BTreeMap<String, Bone>,
    pub adjustments: BTreeSet<Adjustment>,
    /// Molang for what would otherwise be [assumed](Difference::assumption).
    pub values: BTreeMap<String, String>,
    /// The one animation to take, if not all.
    pub only: Option<String>,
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
    #[error("{0}")]
    BadModel(String),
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

fn animations_in(document: &Document, values: Values) -> Vec<Animation> {
    let root = document.root();
    let is_project = root.get("animations").is_some_and(|it| !it.is_object());
    if is_project { project::read(root, values) } else { bedrock::read(root, values) }
}

/// A node of our own rig that is only carried along is not one that has keys.
fn animation_of(model: &Model, (name, motion): &(String, Arc<Motion>)) -> Animation {
    let mut animation = Animation::named(name, &Arc::default());
    let is_ours = |name: &str| {
        let is_hand = |side: Side| {
            name.strip_prefix("hand") == Some(side.suffix())
                && model.find(side.grip().name()).is_some()
        };
        Rig::NODES.into_iter().any(|it| is_namesake(name, it))
            || Side::BOTH.into_iter().any(is_hand)
    };
    let moved =
        model.moved_by(motion).into_iter().filter(|&(name, is_keyed)| is_keyed || !is_ours(name));
    animation.bones = moved.map(|(name, _)| (name.to_owned(), Default::default())).collect();
    (animation.length, animation.has_nodes) =
        (Time::rounded(motion.length).unwrap_or_default(), true);
    animation
}

impl ImportOptions {
    /// Whether an arm or a grip follows a bone of another name.
    fn maps_another_rig(&self) -> bool {
        self.bones.iter().any(|(name, &bone)| bone.side().is_some() && !is_namesake(name, bone))
    }

    /// Why some Molang cannot be a name's value, if it cannot.
    pub fn fault_of_value(value: &str) -> Option<String> {
        match Axis::parse_foreign(&molang::translate(value, &Values::default()).text) {
            Ok(axis) => axis.as_expression()?.slips().first().map(ToString::to_string),
            Err(error) => Some(error.to_string()),
        }
    }
    /// Gives a value to a name, however that is spelt. Returns the name as [`Difference::assumption`] has it.
    pub fn set_value(&mut self, name: &str, value: &str) -> String {
        self.values.insert(molang::canonical(name), value.trim().to_owned());
        molang::canonical(name)
    }
}

impl Import {
    /// Reads a `.bbmodel`, an animation file, or a glTF or FBX model.
    pub fn open(path: &Path) -> Result<Self, ImportError> {
        if !Model::is_named_like_one(path) {
            return Self::read(&read_bytes(path)?);
        }
        let model = Model::read(path).map_err(ImportError::BadModel)?;
        Self::of(
            model.motions.iter().map(|it| animation_of(&model, it)).collect(),
            Source::Model(Arc::new(model)),
        )
    }

    pub fn read(bytes: &Arc<[u8]>) -> Result<Self, ImportError> {
        let document = parse(bytes)?;
        Self::of(animations_in(&document, Values::default()), Source::Text(Arc::new(document)))
    }

    fn of(animations: Vec<Animation>, source: Source) -> Result<Self, ImportError> {
        if animations.is_empty() {
            Err(ImportError::Empty)
        } else {
            Ok(Self { animations, source })
        }
    }

    fn animations(&self, options: &ImportOptions) -> Cow<'_, [Animation]> {
        let mut all = match &self.source {
            Source::Text(document) if !options.values.is_empty() => Cow::Owned(animations_in(
                document,
                Values { given: options.values.clone(), ..Values::default() },
            )),
            _ => Cow::Borrowed(&self.animations[..]),
        };
        if let Some(name) = &options.only {
            all = all.iter().filter(|it| it.name == *name).take(1).cloned().collect();
        }
        all
    }

    fn nodes_of(&self, animation: &Animation) -> Option<(&Model, &Motion)> {
        let Source::Model(model) = &self.source else { return None };
        let nth = self.animations.iter().position(|it| it.name == animation.name)?;
        Some((model, &model.motions[nth].1))
    }

    /// The bones of the rig that it can move.
    fn rig_bones(&self) -> &'static [Bone] {
        if self.is_model() { &Rig::NODES } else { &Bone::ALL }
    }

    /// Whether it has poses and not numbers, which come out the same in either layout.
    pub fn is_model(&self) -> bool {
        matches!(self.source, Source::Model(_))
    }

    /// Whether it is plainly not a clip file of Punchy's: it is GeckoLib's, or for another rig.
    pub fn is_foreign(&self) -> bool {
        let (Source::Text(document), bones) = (&self.source, self.bones()) else { return true };
        document.root().get("geckolib_format_version").is_some()
            || (!bones.is_empty() && bones.iter().all(|name| Bone::named(name).is_none()))
    }

    /// The names of its sounds, with the paths that it has for their files.
    pub fn sound_files(&self) -> BTreeMap<&str, &str> {
        self.animations
            .iter()
            .flat_map(|it| &it.sound_files)
            .map(|(name, path)| (name.as_str(), path.as_str()))
            .collect()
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

    /// With each bone mapped whose name is the rig's but for its spelling, and every fix that keeps the motion as it is shown.
    pub fn options(&self, layout: Layout) -> ImportOptions {
        let alike =
            |name: &str| self.rig_bones().iter().copied().find(|&bone| is_namesake(name, bone));
        let (names, mut bones) = (self.bones(), BTreeMap::new());
        for name in &names {
            let is_free = |bone: &Bone| {
                bone.name() == *name
                    || (!names.contains(bone.name()) && bones.values().all(|it| it != bone))
            };
            bones.extend(alike(name).filter(is_free).map(|bone| ((*name).to_owned(), bone)));
        }
        let adjustments =
            Adjustment::ALL.iter().copied().filter(|it| *it != Adjustment::Frames).collect();
        ImportOptions { layout, bones, adjustments, ..ImportOptions::default() }
    }

    /// Adds the clips to a pack. One whose name is taken gets a number.
    pub fn add_to(
        &self,
        edit: &mut Transaction<'_>,
        options: &ImportOptions,
    ) -> Result<Vec<Imported>, EditError> {
        let (path, mut added) = (edit.own_clip_file()?, Vec::new());
        let wanted: BTreeSet<_> = self.names().collect();
        let work = (edit.version(), &edit.progress());
        for animation in self.animations(options).iter() {
            let is_free = |name: &String| {
                edit.pack().find(name).is_none()
                    && (*name == animation.name || !wanted.contains(name.as_str()))
            };
            let numbered = |number| suffixed(&animation.name, number);
            let name = crate::unused_name(animation.name.clone(), numbered, is_free);
            let (adjusted, mut clip) = (animation.adjusted(options), Clip::blank(&name));
            adjusted.describe(&mut clip, options.layout);
            let unknown = match self.nodes_of(animation) {
                Some(nodes) => {
                    retarget::trace(nodes, (&mut clip, None), options, work)?;
                    clip = retarget::simplified(&clip, &Vec::from_iter(clip.track_ids()), work)?;
                    Vec::new()
                }
                None => adjusted.fill(&mut clip, options, work)?,
            };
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
    /// Gives a clip its length, its loop, its tokens and its sounds.
    fn describe(&self, clip: &mut Clip, layout: Layout) {
        (clip.length, clip.loop_mode) = (self.length, self.loop_mode);
        for (lane, markers) in [(Lane::Events, &self.tokens), (Lane::Sounds, &self.sounds)] {
            clip.change_markers(lane, |list| {
                list.extend(
                    (lane == Lane::Events && layout == Layout::V2)
                        .then(|| Marker { time: Time::ZERO, text: token::V2.to_owned() }),
                );
                list.extend(markers.iter().filter(|marker| marker.text != token::V2).cloned());
                list.sort_by_key(|marker| marker.time);
            });
        }
    }

    /// Gives a clip its keys.
    fn fill(
        &self,
        clip: &mut Clip,
        options: &ImportOptions,
        work: (Version, &Progress),
    ) -> Result<Unmapped, BakeError> {
        let (blank, mut unknown) = (clip.clone(), Vec::new());
        for (name, channels) in &self.bones {
            let tracks = channel::tracks(channels, self.loop_mode, options);
            match options.bones.get(name) {
                Some(&bone) => {
                    bone.tracks().zip(tracks).for_each(|(id, track)| *clip.track_mut(id) = track);
                    if options.layout == Layout::Legacy
                        && options.adjustments.contains(&Adjustment::LongWay)
                    {
                        channel::keep_long_ways(clip, bone, work)?;
                    }
                }
                None if Bone::named(name).is_some() => {
                    unknown.push((format!("{name}_unused"), plain(&blank, tracks, work)?))
                }
                None => unknown.push((name.clone(), plain(&blank, tracks, work)?)),
            }
        }
        Ok(unknown)
    }
}

/// Some channels as they are baked on a bone of this clip.
fn plain(
    clip: &Clip,
    tracks: [Track; 3],
    (version, progress): (Version, &Progress),
) -> Result<[Track; 3], BakeError> {
    let mut scratch = clip.clone();
    Bone::Body.tracks().zip(tracks).for_each(|(id, track)| *scratch.track_mut(id) = track);
    scratch.run_with(Default::default(), 0);
    let mut baked = bake_source(&scratch, Bone::Body, &crate::bake::ALL_TIMES, version, progress)?;
    Ok(Channel::ALL.map(|it| {
        baked[it as usize].take().unwrap_or_else(|| scratch.track(Bone::Body.track(it)).clone())
    }))
}

/// The whole name stays, so that the second `attack_1` is not taken for `attack_2`.
fn suffixed(name: &str, number: u32) -> String {
    let stem = Side::stem(name);
    format!("{stem}_{number}{}", &name[stem.len()..])
}
