//! What a preview must be told, as a clip alone does not fix the picture.

use std::sync::Arc;

use super::{ActionType, DEFAULT_SPEED_SETTING, ItemModel};
use crate::Version;
use crate::clip::Clip;
use crate::rig::{Rig, Tuning};
use crate::skeleton::Side;

/// An item in a hand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Held {
    pub(crate) id: Arc<str>,
    pub(crate) group: Option<&'static str>,
    pub(crate) model: Option<Arc<ItemModel>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cast {
    /// The `type` of the action, or the name of a [`Movement`](super::Movement).
    pub action: String,
    pub acting: Side,
    pub main_arm: Side,
    /// What the acting hand holds.
    pub item: Option<Held>,
    /// What the other hand holds.
    pub other_item: Option<Held>,
    /// The Animation Speed setting.
    pub speed_setting: f32,
    /// This changes the speed of swimming and of walking.
    pub is_sprinting: bool,
}

/// A cast, with all that the packs' rules make of it. [`Stack::stage`](crate::stack::Stack::stage)
/// makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Staging {
    pub(crate) cast: Cast,
    pub(crate) version: Version,
    pub(crate) rig: Rig,
    /// The empty hand, the held items, and those that the clip's tokens switch to.
    pub(crate) props: Vec<Prop>,
    pub(crate) blending: Blending,
    pub(crate) partner: Option<Partner>,
}

/// The arm clip that answers the same action as an item clip. It is equal only to its own clones.
#[derive(Clone, Debug)]
pub(crate) struct Partner(pub(crate) Arc<Clip>);

impl PartialEq for Partner {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// An item or the empty hand, with its tuning on each side.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prop {
    pub(crate) held: Option<Held>,
    pub(crate) fits: [Fit; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fit {
    pub(crate) item: Tuning,
    /// The part of the arm's tuning that a clip can take away, and the part that it cannot.
    pub(crate) arm: Tuning,
    pub(crate) global_arm: Tuning,
    /// Whether the arm tuning is given for this very id, which no token takes away.
    pub(crate) is_exact: bool,
    pub(crate) is_kept: bool,
    pub(crate) is_kept_when_acting: bool,
}

/// The flags of the rule that plays the clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blending {
    pub(crate) skips_in: bool,
    pub(crate) skips_out: bool,
    pub(crate) rebases: bool,
}

impl Held {
    /// Its full id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The Punchy group that it is in, if that can be told.
    pub fn group(&self) -> Option<&'static str> {
        self.group
    }

    /// The model parts that are drawn in its place.
    pub fn model(&self) -> Option<&Arc<ItemModel>> {
        self.model.as_ref()
    }
}

impl Cast {
    /// A right-handed player attacks with this item, at the default speed.
    pub fn holding(item: Option<Held>) -> Self {
        Self {
            action: "attack".to_owned(),
            acting: Side::Right,
            main_arm: Side::Right,
            item,
            other_item: None,
            speed_setting: DEFAULT_SPEED_SETTING,
            is_sprinting: false,
        }
    }

    /// The same player, with one hand acting.
    #[must_use]
    pub(crate) fn acting_with(&self, side: Side) -> Self {
        let [item, other_item] = [side, side.opposite()].map(|it| self.item_of(it).cloned());
        Self { acting: side, item, other_item, ..self.clone() }
    }

    /// What one hand really holds.
    pub fn item_of(&self, side: Side) -> Option<&Held> {
        if side == self.acting { self.item.as_ref() } else { self.other_item.as_ref() }
    }

    pub(super) fn action_type(&self) -> Option<&'static ActionType> {
        ActionType::named(&self.action)
    }
}

impl Staging {
    pub fn cast(&self) -> &Cast {
        &self.cast
    }

    /// The arm clip that plays along with an item clip.
    pub fn partner(&self) -> Option<&Clip> {
        self.partner.as_ref().map(|it| &*it.0)
    }

    /// Whether an item has parts, which may move while the arms rest.
    pub(crate) fn has_parts(&self) -> bool {
        self.props.iter().any(|prop| prop.held.as_ref().is_some_and(|it| it.model.is_some()))
    }

    /// The release of the mod that is followed.
    pub fn version(&self) -> Version {
        self.version
    }

    pub(super) fn fit(&self, held: Option<&Held>, side: Side) -> Fit {
        let prop = self.props.iter().find(|prop| prop.held.as_ref() == held);
        prop.map(|prop| prop.fits[side as usize]).unwrap_or_default()
    }

    /// The item that a token names.
    pub(super) fn switched(&self, id: &str) -> Option<&Held> {
        let is_it =
            |held: &&Held| *held.id == *id || held.id.strip_prefix("minecraft:") == Some(id);
        self.props.iter().filter_map(|prop| prop.held.as_ref()).find(is_it)
    }
}
