//! What Punchy! would play differently, and the fixes.

use std::collections::{BTreeMap, BTreeSet};

use super::foreign::{Animation, Key, Kind, Note};
use super::{Import, ImportOptions, channel};
use crate::bake::Layout;
use crate::clip::{Lane, Marker, name_implies_xyz};
use crate::edit::Retime;
use crate::skeleton::Bone;
use crate::{Time, token};

/// A difference that can be fixed, or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Adjustment {
    Speed,
    Length,
    /// Both arms have keys, and there is no dual token.
    BothArms,
    /// Legacy rotation takes the short way round.
    LongWay,
    /// Punchy's spline stands still between equal keys.
    Bulge,
    /// The name gives a legacy clip another order of rotation.
    Order,
    /// Keys lie between frames, where Blockbench's export would not leave them.
    Frames,
    /// Another rig faces +Z, as glTF has it, and the player -Z.
    TurnRound,
}

/// Something about some of the animations that the user should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub text: String,
    /// The animations that it is about.
    pub clips: Vec<String>,
    /// The channels that it bears on, as `clip: bone.channel`, if it is about some only.
    pub channels: Vec<String>,
    /// The name that the user can give a value, and the value that it has now.
    pub assumption: Option<(String, String)>,
    /// Its fix, unless there is nothing to decide.
    pub adjustment: Option<Adjustment>,
}

impl Difference {
    /// Otherwise it is about tokens or the length, which a clip that exists keeps.
    pub fn bears_on_motion(&self) -> bool {
        use Adjustment::{Bulge, Frames, LongWay, TurnRound};
        matches!(self.adjustment, None | Some(LongWay | Bulge | Frames | TurnRound))
    }
}

impl Adjustment {
    pub const ALL: &[Self] = &[
        Self::Speed,
        Self::Length,
        Self::BothArms,
        Self::LongWay,
        Self::Bulge,
        Self::Order,
        Self::Frames,
        Self::TurnRound,
    ];

    fn texts(self) -> [&'static str; 2] {
        match self {
            Self::Speed => [
                "with no speed token, Punchy! plays most clips 5.5 times as fast",
                "add anim_speed_1",
            ],
            Self::Length => ["with no length, Punchy! stays on one frame", "end at the last key"],
            Self::BothArms => {
                ["both arms have keys, but Punchy! plays only the acting one", "add dual_handed"]
            }
            Self::LongWay => [
                "legacy rotation takes the short way round a step of more than 180°",
                "add keys on the long way",
            ],
            Self::Bulge => [
                "Blockbench's spline swings out between two equal smooth keys, and Punchy's stands still",
                "keep the swing with handles",
            ],
            Self::Order => [
                "a legacy clip that is named for a mace, trident or crossbow turns in another order",
                "add rotation_zyx",
            ],
            Self::Frames => [
                "some keys lie between frames, and Blockbench's own export moves them",
                "move them as it does",
            ],
            Self::TurnRound => [
                "another rig faces the viewer, as a rule, and the player faces away",
                "turn it round",
            ],
        }
    }

    pub fn remedy(self) -> &'static str {
        self.texts()[1]
    }

    fn applies_to(self, animation: &Animation, options: &ImportOptions) -> bool {
        let mapped = || {
            animation
                .bones
                .iter()
                .filter_map(|(name, keys)| Some((*options.bones.get(name)?, keys)))
        };
        let is_legacy = options.layout == Layout::Legacy;
        match self {
            Self::Speed => !animation.has_token(token::SPEED),
            Self::Length => {
                animation.length <= Time::ZERO && animation.keys().any(|key| key.time > Time::ZERO)
            }
            Self::BothArms => {
                let has_both = [Bone::RightArm, Bone::LeftArm]
                    .iter()
                    .all(|arm| mapped().any(|(bone, _)| bone == *arm));
                has_both
                    && !animation.tokens.iter().any(|it| it.text.starts_with(token::DUAL_HANDED))
            }
            Self::LongWay => is_legacy && mapped().any(|(_, keys)| channel::has_long_way(&keys[0])),
            Self::Bulge => mapped().any(|(_, it)| it.iter().any(|keys| channel::has_bulge(keys))),
            Self::Order => {
                is_legacy
                    && !animation.has_nodes
                    && name_implies_xyz(&animation.name)
                    && !animation.has_token(token::ORDER_XYZ)
                    && !animation.has_token(token::ORDER_ZYX)
            }
            Self::TurnRound => animation.has_nodes && options.maps_another_rig(),
            Self::Frames => {
                let stay_apart = |keys: &Vec<Key>| {
                    keys.is_sorted_by(|a, b| {
                        animation.on_frame(a.time) < animation.on_frame(b.time)
                    })
                };
                animation.keys().any(|key| animation.on_frame(key.time) != key.time)
                    && animation.bones.iter().flat_map(|(_, it)| it).all(stay_apart)
            }
        }
    }
}

impl Import {
    /// Those that can be fixed come first.
    pub fn differences(&self, options: &ImportOptions) -> Vec<Difference> {
        let mut found = BTreeMap::<_, [Vec<String>; 2]>::new();
        let (plain, everywhere) =
            (|text: &str| Note { text: text.to_owned(), assumption: None }, BTreeSet::new());
        for animation in self.animations(options).iter() {
            let fixable = Adjustment::ALL.iter().filter(|it| it.applies_to(animation, options));
            let fixable = fixable.map(|&it| ((false, Some(it), plain(it.texts()[0])), &everywhere));
            let remarks = animation.remarks(options).map(|it| (plain(it), &everywhere));
            let notes =
                animation.notes.iter().map(|(note, places)| (note.clone(), places)).chain(remarks);
            for (difference, places) in
                fixable.chain(notes.map(|(note, places)| ((true, None, note), places)))
            {
                let [clips, channels] = found.entry(difference).or_default();
                clips.push(animation.name.clone());
                channels.extend(places.iter().map(|it| format!("{}: {it}", animation.name)));
            }
        }
        let difference =
            |((_, adjustment, Note { text, assumption }), [clips, channels]): (_, [_; 2])| {
                Difference { text, clips, channels, assumption, adjustment }
            };
        found.into_iter().map(difference).collect()
    }
}

impl Animation {
    fn on_frame(&self, time: Time) -> Time {
        self.frame_rate
            .and_then(|rate| Retime::frame_time((time.as_f64() * rate).round(), rate))
            .unwrap_or(time)
    }

    fn remarks(&self, options: &ImportOptions) -> impl Iterator<Item = &'static str> {
        let pairs = || self.bones.iter().flat_map(|(_, it)| it).flat_map(|keys| keys.windows(2));
        let is_shaped = |pair: &[Key]| {
            pair[1].easing.is_some()
                || matches!(pair[0].way_to(&pair[1]), Kind::Bezier | Kind::Step)
        };
        let is_misexported = |pair: &[Key]| {
            use Kind::{Bezier, Smooth, Step};
            matches!(
                [pair[0].kind, pair[1].kind],
                [Step, Smooth | Bezier] | [Smooth, Bezier] | [Bezier, Smooth]
            )
        };
        let remarks = [
            (
                pairs().any(is_shaped),
                "Punchy! has no Bezier keys, steps or easings; they stay editable, and are baked",
            ),
            (
                pairs().any(is_misexported),
                "Blockbench exports a step, smooth or Bezier key beside another kind otherwise than it shows it; what it shows is kept",
            ),
            (
                self.has_nodes
                    && self.bones.iter().any(|(name, _)| !options.bones.contains_key(name)),
                "a bone that is not mapped is left out, but what hangs from it still moves with it",
            ),
            (
                !self.has_nodes
                    && self.bones.iter().any(|(name, _)| !options.bones.contains_key(name)),
                "bones that are not mapped keep their keys, and move nothing",
            ),
        ];
        remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark))
    }

    /// With the chosen fixes, but for those that shape the keys.
    pub(super) fn adjusted(&self, options: &ImportOptions) -> Self {
        let mut adjusted = self.clone();
        for adjustment in options.adjustments.iter().filter(|it| it.applies_to(self, options)) {
            match adjustment {
                Adjustment::Speed => {
                    adjusted.add_markers(Lane::Events, Time::ZERO, &format!("{}1", token::SPEED))
                }
                Adjustment::BothArms => {
                    adjusted.add_markers(Lane::Events, Time::ZERO, token::DUAL_HANDED)
                }
                Adjustment::Order => {
                    adjusted.add_markers(Lane::Events, Time::ZERO, token::ORDER_ZYX)
                }
                Adjustment::Length => {
                    adjusted.length = self.keys().map(|key| key.time).max().unwrap_or_default()
                }
                Adjustment::Frames => {
                    let keys = adjusted
                        .bones
                        .iter_mut()
                        .flat_map(|(_, it)| it)
                        .flatten()
                        .map(|key| &mut key.time);
                    let markers = adjusted
                        .tokens
                        .iter_mut()
                        .chain(&mut adjusted.sounds)
                        .map(|Marker { time, .. }| time);
                    keys.chain(markers).for_each(|time| *time = self.on_frame(*time));
                }
                Adjustment::LongWay | Adjustment::Bulge | Adjustment::TurnRound => {}
            }
        }
        adjusted
    }
}
