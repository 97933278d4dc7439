//! From a clip's rules to the player who is shown playing it, and to the tuning of what they hold.

use std::collections::HashSet;

use super::grouping::known_group;
use super::{Entry, Level, Stack, built_in};
use crate::clip::Clip;
use crate::pack::rules::{can_play, checked_id, full_id};
use crate::pack::{RuleFile, Target};
use crate::playback::{
    ActionType, Blending, Cast, Fit, Held, IDLE, Movement, Prop, Staging, switched_items,
};
use crate::rig::{Rig, Tuned};
use crate::skeleton::Side;

impl Stack {
    /// An item that a target stands for. There is none for the empty hand.
    pub fn item_for(&self, target: &Target) -> Option<Held> {
        let custom = self.groups().find(|(.., group)| *target == Target::Group(group.name.clone()));
        let member =
            custom.and_then(|(.., group)| group.items.iter().find(|id| !id.starts_with('#')));
        match (target, member) {
            (Target::Item(id) | Target::Variant { id, .. }, _) | (_, Some(id)) => {
                Some(self.item(id))
            }
            _ if target.name() == Target::EMPTY_HAND => None,
            _ => {
                let group = self.group_of(target).and_then(known_group);
                let example = group.map_or(Some("iron_sword"), built_in::example_of);
                let item = self.item(example.unwrap_or("stone"));
                Some(Held { group: group.or(item.group), ..item })
            }
        }
    }

    /// An item for each target that one pack has rules for: first those with clips, and common weapons before others.
    pub fn items_with_rules(&self, level: Level) -> Vec<Option<Held>> {
        let files = || self.rule_files().filter(|it| it.0 == level).map(|it| it.2);
        let groups = Target::built_in_groups();
        let rank = |target: &Target| {
            let group =
                self.group_of(target).and_then(|own| groups.iter().position(|it| it == own));
            (!matches!(target, Target::Group(_)), group.unwrap_or(groups.len()))
        };
        let mut animated = Vec::from_iter(files().flat_map(RuleFile::rules).map(|it| &it.target));
        animated.sort_by_cached_key(|it| rank(it));
        let targets =
            animated.into_iter().chain(files().flat_map(|it| &it.tunings).map(|it| &it.target));
        let defined = self.packs[level]
            .definitions()
            .iter()
            .flat_map(|(_, it)| it.items.first())
            .map(|id| Some(self.item(id)));
        let mut seen = HashSet::new();
        targets
            .map(|it| self.item_for(it))
            .chain(defined)
            .filter(|it| seen.insert(it.as_ref().map(|it| it.id().to_owned())))
            .collect()
    }

    /// Whether an action is one that a target's group has a rule for, or that only its items do.
    pub fn is_typical(&self, target: &Target, action: &str) -> bool {
        let group = self.group_of(target);
        let targets = [Some(target.clone()), group.map(|it| Target::Group(it.to_owned()))];
        let mut entries = targets.iter().flatten().filter_map(|it| self.list(it)).flatten();
        entries.any(|it| it.rule.action == action)
            || built_in::group_for(action).is_some_and(|own| group == Some(own))
    }

    /// A player who attacks with an item that a target stands for.
    pub fn cast_for_target(&self, target: &Target) -> Cast {
        Cast::holding(self.item_for(target))
    }

    /// The entries that can play a clip, those of packs before the mod's own.
    fn entries_playing<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Entry> {
        let names_it =
            move |entry: &&Entry| entry.rule.clips.iter().any(|(_, it)| can_play(it, name));
        self.all_entries().filter(names_it)
    }

    /// The most likely player of a clip: by the rules that play it, and else by its name and its keys.
    pub fn cast_for(&self, clip: &Clip) -> Cast {
        if clip.format().moves_parts {
            return self.cast_for_item_clip(clip);
        }
        let (name, groups) = (clip.name(), Target::built_in_groups());
        // Of several targets that share a clip, a common weapon is the most telling.
        let rank = |entry: &&Entry| {
            let group = self
                .group_of(&entry.rule.target)
                .and_then(|own| groups.iter().position(|it| it == own));
            (entry.level == self.built_in_level(), group.unwrap_or(groups.len()))
        };
        let entry = self.entries_playing(name).min_by_key(rank);
        let is_fixed =
            |action: &&ActionType| action.fixed_names.iter().any(|it| it == Side::stem(name));
        let fixed = ActionType::all().iter().find(is_fixed).map(|action| &action.name);
        let action = entry.map(|entry| &entry.rule.action).or(fixed);

        let by_action = action.and_then(|action| {
            let family = ActionType::family_of(action);
            built_in::group_for(&family)
                .or((family.contains("Eat") || family == "drinking").then_some("FOOD"))
        });
        let by_name = || name.split(['_', '.']).find_map(|word| known_group(&word.to_uppercase()));
        let guess = Target::Group(by_action.or_else(by_name).unwrap_or("SWORD").to_owned());
        let target = entry.map(|entry| &entry.rule.target).filter(|it| **it != Target::Default);
        let mut cast = self.cast_for_target(target.unwrap_or(&guess));
        cast.action = action.cloned().unwrap_or(cast.action);
        let has = |action: &&str| {
            entry.is_some_and(|it| !self.entries(&it.rule.target, action).is_empty())
        };
        if ActionType::family_of(&cast.action) == IDLE
            && Movement::ON_ONE_CLOCK[1..].iter().any(has)
        {
            Movement::STANDING.clone_into(&mut cast.action);
        }
        cast.acting = clip.likely_side();
        cast.main_arm = cast.acting;
        // A hold is exact for the item that it was fitted to. One that a token shows is there anyway.
        for layer in clip.layers() {
            let Some((side, id)) = layer.side_of_item().zip(layer.item.as_deref()) else {
                continue;
            };
            if side == cast.acting {
                cast.item = Some(self.item(id));
            } else if switched_items(clip).all(|it| full_id(it) != id) {
                cast.other_item = Some(self.item(id));
            }
        }
        cast
    }

    /// Looks up all that the rules say of a cast, and of the items that a clip switches to.
    pub fn stage(&self, mut cast: Cast, clip: Option<&Clip>, rig: Rig) -> Staging {
        // A cast may have been chosen before the last edit.
        for item in cast.item.iter_mut().chain(&mut cast.other_item) {
            item.model = self.model_of(item.id());
        }
        let is_of_parts = clip.is_some_and(|it| it.format().moves_parts);
        let partner = is_of_parts.then(|| self.partner_for(&cast)).flatten();
        let clip = if is_of_parts { partner.as_ref().map(|it| &*it.0) } else { clip };
        let ids = clip.into_iter().flat_map(switched_items).filter_map(|id| checked_id(id).ok());
        let held = [None, cast.item.clone(), cast.other_item.clone()].into_iter();
        let mut props = Vec::<Prop>::new();
        for held in held.chain(ids.map(|id| Some(self.item(&id)))) {
            if props.iter().all(|prop| prop.held != held) {
                props.push(Prop { fits: self.fits(held.as_ref(), cast.main_arm), held });
            }
        }
        let family = ActionType::family_of(&cast.action);
        let entry =
            clip.and_then(|clip| self.entries_playing(clip.name()).find(|it| it.family == family));
        let rule = entry.map(|entry| &entry.rule);
        let is_set = |names: &[&str]| {
            let mut values = names.iter().filter_map(|name| rule?.value(&[name]));
            values.any(|value| {
                *value == true || value.as_str().is_some_and(|it| it.eq_ignore_ascii_case("true"))
            })
        };
        let rebasing = [
            "blend_from_current_origin",
            "blendFromCurrentOrigin",
            "rebase_blend_in",
            "rebaseBlendIn",
        ];
        let blending = Blending {
            skips_in: is_set(&["skip_blend_in"]),
            skips_out: is_set(&["skip_blend_out"]),
            rebases: is_set(&rebasing),
        };
        Staging { cast, version: self.version, rig, props, blending, partner }
    }

    /// The targets that an item's pose or its arm's comes from, the most specific first.
    pub(super) fn tuning_targets(&self, held: Option<&Held>, tuned: Tuned) -> Vec<Target> {
        let (id, group) =
            held.map_or((None, Some(Target::EMPTY_HAND)), |it| (Some(it.id()), it.group));
        let targets = self.targets_of(id, group);
        let arm_kind = self.tunings(&targets).find_map(|it| it.arm_kind.clone());
        arm_kind
            .filter(|_| tuned == Tuned::Arm)
            .map_or(targets, |kind| self.targets_of(id, Some(&kind)))
    }

    fn fits(&self, held: Option<&Held>, main_arm: Side) -> [Fit; 2] {
        let targets = [
            self.tuning_targets(held, Tuned::Item),
            self.tuning_targets(held, Tuned::Arm),
            vec![Target::Default],
        ];
        let [own, arms, global] = targets.each_ref().map(|it| Vec::from_iter(self.tunings(it)));
        Side::BOTH.map(|side| {
            let at = side as usize;
            let arm = arms.iter().find_map(|it| Some((&it.target, it.arm[at]?)));
            let mut item = own.iter().find_map(|it| it.item[at]).unwrap_or_default();
            item.turns_zxy = held.is_some_and(Held::turns_zxy);
            Fit {
                item: item.plus(global.iter().find_map(|it| it.item[at]).unwrap_or_default(), 1.0),
                arm: arm.map(|(_, tuning)| tuning).unwrap_or_default(),
                global_arm: global.iter().find_map(|it| it.arm[at]).unwrap_or_default(),
                is_exact: matches!(arm, Some((Target::Item(_), _))),
                is_kept: own
                    .iter()
                    .any(|it| it.is_kept[at] || (it.is_kept_on_main_arm && side == main_arm)),
                is_kept_when_acting: own.iter().any(|it| it.is_kept_when_acting),
            }
        })
    }
}

impl Held {
    pub(super) fn turns_zxy(&self) -> bool {
        self.group == Some("CHEST") || self.id.ends_with("piston")
    }
}
