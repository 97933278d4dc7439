//! From an item and an action to the clips that play, step by step.

use super::{Basis, ClipCopy, Entry, Source, Stack};
use crate::Time;
use crate::json::quote;
use crate::pack::rules::{folded_key, full_id, full_name};
use crate::pack::{Blob, Pack, Rule, Target};
use crate::playback::{ActionType, DEFAULT_SPEED_SETTING, Timing, fixed_speed};
use crate::skeleton::Side;
use crate::spelling;

/// What the player holds and does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The item's id. With none, it is any item of the group, or else the empty hand.
    pub item: Option<String>,
    /// The item's group, where its id does not tell.
    pub group: Option<String>,
    /// The `type` of the action.
    pub action: String,
    pub hand: Side,
    /// The key that is pressed, if the action has several.
    pub key: Option<String>,
    /// A clip that is expected to play, on which the last step gives a verdict.
    pub expected: Option<String>,
}

/// What the game then does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The clips that play, in order.
    pub clips: Vec<ClipCopy>,
    pub entries: Vec<Entry>,
    /// The target whose list the game takes.
    pub list: Option<Target>,
    /// How it comes to that, in sentences.
    pub steps: Vec<String>,
    /// Where the cause is that the last of them gives for a clip not playing.
    pub cause: Option<Source>,
    /// Whether it all depends on the item's group, which is not known. There are no clips then.
    pub needs_group: bool,
}

impl Question {
    /// The right arm does something with an item. `air` and `none` are the empty hand.
    pub fn new(item: &str, action: &str) -> Self {
        let is_empty = ["", "none", "air", "minecraft:air"].contains(&item.trim());
        let item = (!is_empty).then(|| full_id(item.trim()));
        let action = action.trim().to_owned();
        Self { item, group: None, action, hand: Side::Right, key: None, expected: None }
    }
}

pub(super) struct Trace<'a> {
    pub(super) stack: &'a Stack,
    pub(super) question: &'a Question,
    pub(super) answer: Answer,
    /// What was said of the last clip.
    remarks: String,
    /// Whether it searches the packs for why something is missing, which is slow.
    seeks_causes: bool,
}

impl Stack {
    /// Follows the game's choice of a clip. Conditions that depend on the world are taken not to hold.
    pub fn why(&self, question: &Question) -> Answer {
        self.follow(question, true)
    }

    /// Like [`Self::why`], with the steps only in part.
    pub fn answer(&self, question: &Question) -> Answer {
        self.follow(question, false)
    }

    fn follow(&self, question: &Question, seeks_causes: bool) -> Answer {
        let (answer, remarks) = Default::default();
        let mut trace = Trace { stack: self, question, answer, remarks, seeks_causes };
        if seeks_causes {
            trace.slips();
            trace.dropped_files();
        }
        let group = trace.group();
        let list = trace.list(group.as_deref());
        if seeks_causes && group.is_none() && list.is_none() {
            trace.say("What plays depends on its group. Which one is it in? Give the group, or its mod's jar.".to_owned());
            return Answer { needs_group: true, ..trace.answer };
        }
        trace.answer.list.clone_from(&list);
        let (playing, passed_over) = trace.entries(list.as_ref(), group.as_deref());
        playing.iter().for_each(|entry| trace.play(entry));
        trace.answer.steps.extend(passed_over);
        if playing.is_empty() {
            trace.say(format!("No entry for {} applies.", question.action));
        }
        if trace.answer.clips.is_empty() {
            trace.fixed_name(group.as_deref());
        }
        if seeks_causes {
            trace.verdict(group.as_deref());
        }
        trace.answer
    }
}

impl<'a> Trace<'a> {
    pub(super) fn say(&mut self, step: String) {
        self.answer.steps.push(step);
    }

    fn source(&self, entry: &Entry) -> String {
        if entry.level == self.stack.built_in_level() {
            return "the built-in rules".to_owned();
        }
        format!("{} of {}", entry.file.file_name(), self.stack.name_of(entry.level))
    }

    /// Says so if the question itself seems to have a typo.
    fn slips(&mut self) {
        let Question { action, group, .. } = self.question;
        let actions = ActionType::all().iter().map(|known| known.name.as_str());
        let groups = Target::built_in_groups().iter().map(String::as_str);
        let odd_action = Some(action).filter(|it| ActionType::named(it).is_none());
        let odd_group =
            group.as_ref().filter(|it| !groups.clone().any(|known| known.eq_ignore_ascii_case(it)));
        let near = [
            odd_action.and_then(|it| Some((it, spelling::closest(it, actions)?))),
            odd_group.and_then(|it| Some((it, spelling::closest(it, groups)?))),
        ];
        for (given, meant) in near.into_iter().flatten() {
            self.say(format!("The game knows no {given}. Did you mean {meant}?"));
        }
    }

    fn dropped_files(&mut self) {
        for pack in self.stack.packs() {
            let mut errors = pack.problems();
            errors.retain(|found| found.problem.is_error() && found.clip.is_none());
            errors.dedup_by(|later, first| later.file == first.file);
            for found in errors {
                let (name, problem) = (pack.name(), &found.problem);
                self.say(format!(
                    "The game drops {} of {name}, so nothing in it counts: {} (line {}).",
                    found.file, problem.message, problem.line
                ));
            }
        }
    }

    fn group(&mut self) -> Option<String> {
        let Question { item, group: given, .. } = self.question;
        let given =
            given.as_deref().and_then(|name| Some(Target::group(name).ok()?.name().to_owned()));
        let Some(id) = item else {
            let group = given.unwrap_or_else(|| Target::EMPTY_HAND.to_owned());
            self.say(format!(
                "The hand holds {}.",
                if group == Target::EMPTY_HAND {
                    "nothing".to_owned()
                } else {
                    format!("an item of the group {group}")
                }
            ));
            return Some(group);
        };
        let found = self
            .stack
            .grouping(id)
            .filter(|(_, basis)| given.is_none() || matches!(basis, Basis::Kind(_)));
        let found = found.map(|(group, basis)| (group.to_owned(), basis.to_string()));
        let known = found.or(given.map(|group| (group, "as given".to_owned())));
        self.say(match &known {
            Some((group, reason)) => format!("{id} is in the group {group}, {reason}."),
            None => format!("The group of {id} cannot be told from its id."),
        });
        known.map(|(group, _)| group)
    }

    fn list(&mut self, group: Option<&str>) -> Option<Target> {
        let mut candidates = self.stack.targets_of(self.question.item.as_deref(), group);
        candidates.retain(|target| self.stack.list(target).is_some());
        let Some((taken, hidden)) = candidates.split_first() else {
            self.answer.steps.extend(
                group.map(|_| {
                    "Neither this item nor its group has any rules of its own.".to_owned()
                }),
            );
            return None;
        };
        let hidden: Vec<_> = hidden.iter().map(describe).collect();
        self.say(match &hidden[..] {
            [] => format!("The game takes the list of {}.", describe(taken)),
            _ => format!(
                "The game takes the list of {}. That hides the list of {}: the two are not merged.",
                describe(taken),
                hidden.join(" and of ")
            ),
        });
        Some(taken.clone())
    }

    /// Those that play, and a sentence on each of the others.
    fn entries(
        &mut self,
        list: Option<&Target>,
        group: Option<&str>,
    ) -> (Vec<&'a Entry>, Vec<String>) {
        let (stack, action) = (self.stack, &self.question.action);
        let family = ActionType::family_of(action);
        let target = list.filter(|list| !stack.entries(list, &family).is_empty());
        if list.is_some() && target.is_none() {
            self.say(format!(
                "That list has no entry for {action}, so the default entries are tried."
            ));
        }
        let all = stack.list(target.unwrap_or(&Target::Default)).unwrap_or_default();
        let (mut playing, mut passed_over) = (Vec::new(), Vec::new());
        for entry in all.iter().filter(|entry| entry.family == family) {
            let (source, clips) = (self.source(entry), entry.rule.sequence().join(", "));
            let unmet: Vec<_> =
                entry.rule.conditions().filter(|it| !self.meets(&entry.rule, it, group)).collect();
            let is_other_key = self.question.key.as_deref().is_some_and(|key| {
                entry.rule.key.as_deref().map(folded_key) != Some(folded_key(key))
            });
            let fate = match &entry.overridden_by {
                _ if is_other_key => continue,
                Some((level, file)) => {
                    format!("loses to the one in {} of {}", file.file_name(), stack.name_of(*level))
                }
                None if entry.is_collapsed => {
                    "is replaced by a later one of the same type in its list".to_owned()
                }
                None if entry.rule.lacks_a_phase() => {
                    "is passed over, as it lacks a phase".to_owned()
                }
                None if !unmet.is_empty() => {
                    format!("plays only when its {} holds", unmet.join(" and "))
                }
                None => {
                    playing.push(entry);
                    continue;
                }
            };
            passed_over.push(format!("The entry in {source} ({clips}) {fate}."));
        }
        // Each key has an entry of its own; otherwise the one with an item filter is preferred.
        if playing.iter().all(|entry| entry.rule.key.is_none()) {
            playing.sort_by_key(|entry| std::cmp::Reverse(entry.rule.conditions().count()));
            playing.truncate(1);
        }
        (playing, passed_over)
    }

    pub(super) fn meets(&self, rule: &Rule, condition: &str, group: Option<&str>) -> bool {
        let Some(value) = rule.value(&[condition]) else { return true };
        match value.as_array() {
            Some(items) if ActionType::family_of(&rule.action) != "interaction" => {
                let names = self.stack.names_of(self.question.item.as_deref(), group);
                items
                    .iter()
                    .filter_map(|item| item.as_str())
                    .any(|item| names.contains(&full_name(item.trim())))
            }
            _ => *value == false,
        }
    }

    fn play(&mut self, entry: &Entry) {
        let (rule, names) = (&entry.rule, entry.rule.sequence());
        let key = rule.key.as_ref().map(|key| format!(" on the key {key}")).unwrap_or_default();
        let named = if names.is_empty() { "no clip".to_owned() } else { names.join(", then ") };
        let critical = rule.clips.iter().find(|(field, _)| field == "critical_hit");
        let critical = critical
            .map(|(_, name)| format!(", and {name} for a critical hit"))
            .unwrap_or_default();
        self.say(format!(
            "The entry for {}{key} in {} names {named}{critical}.",
            rule.action,
            self.source(entry)
        ));
        for name in names {
            match self.stack.resolve(name, self.question.hand) {
                Some(copy) => self.take(name, copy),
                None if self.seeks_causes => self.say(self.absence(name)),
                None => {}
            }
        }
        self.answer.entries.push(entry.clone());
    }

    fn take(&mut self, reference: &str, copy: &ClipCopy) {
        let (stack, name) = (self.stack, &copy.name);
        let owner = |copy: &ClipCopy| match copy.id {
            Some(_) => format!("the clip in the pack {}", stack.name_of(copy.level)),
            None => "the built-in clip".to_owned(),
        };
        let losers: Vec<_> = stack.copies(name).iter().skip(1).map(owner).collect();
        let mut step = if name == reference {
            name.clone()
        } else {
            format!("For this hand {reference} is {name}, which")
        };
        step += &format!(" is {}", owner(copy));
        if !losers.is_empty() {
            step += &format!(", in place of {}", losers.join(" and "));
        }
        if let Some(clip) = stack.clip(copy) {
            let rate = Timing::of(clip, Some(&self.question.action), DEFAULT_SPEED_SETTING)
                .rate_at(Time::ZERO);
            let hand = self.question.hand;
            let is_still = !clip.has_keys(hand.arm()) && clip.has_keys(hand.opposite().arm());
            let remarks = [
                (clip.length() <= Time::ZERO, "It has no length, so it stays on one frame"),
                (
                    fixed_speed(clip).is_none() && rate == f64::from(DEFAULT_SPEED_SETTING),
                    "It has no speed token, so it plays at the player's setting, 5.5× by default",
                ),
                (is_still, "It has keys only for the other arm, and nothing is mirrored"),
            ];
            let own = remarks.iter().filter(|(holds, _)| *holds).map(|(_, it)| format!(". {it}"));
            let own: String = own.collect();
            let is_repeat = !own.is_empty() && self.remarks == own;
            step += if is_repeat { ". The same holds for it" } else { &own };
            self.remarks = own;
        }
        self.say(step + ".");
        self.answer.clips.push(copy.clone());
    }

    pub(super) fn absence(&self, name: &str) -> String {
        let in_packs = self.stack.packs().iter().flat_map(|pack| pack.copies(name));
        if let Some(error) = in_packs.into_iter().find_map(|(_, entry)| entry.error()) {
            return format!(
                "The game drops the clip {name}: {} (line {}).",
                error.message, error.line
            );
        }
        let others = self.stack.packs().iter().flat_map(Pack::other_files);
        let mut stray = others.filter(|(path, _)| path.is_json() && path.as_str().contains("anim"));
        let has_it = |blob: &Blob| {
            blob.read().is_ok_and(|text| String::from_utf8_lossy(&text).contains(&quote(name)))
        };
        if let Some((path, _)) = stray.find(|(_, blob)| has_it(blob)) {
            return format!(
                "No clip called {name} loads. {path} has that name in it, but the game takes no clips from there."
            );
        }
        let references = self.stack.references();
        match spelling::closest(name, references.iter().map(|(_, name)| *name)) {
            Some(near) => format!(
                "No clip is called {name}. There is {near}, but a name has to match exactly, capitals included."
            ),
            None => format!("No clip is called {name}."),
        }
    }

    fn fixed_name(&mut self, group: Option<&str>) {
        let family = ActionType::named(&ActionType::family_of(&self.question.action));
        let names = family.into_iter().flat_map(|family| &family.fixed_names);
        let for_group = group
            .zip(family)
            .map(|(group, family)| format!("{}_{}", family.name, group.to_lowercase()));
        let stack = self.stack;
        let found = for_group
            .iter()
            .chain(names)
            .find_map(|name| Some((name, stack.resolve(name, self.question.hand)?)));
        match found {
            Some((name, copy)) => {
                self.say(format!("The game falls back on the fixed name {name}."));
                self.take(name, copy);
            }
            None => self.say("No clip plays.".to_owned()),
        }
    }
}

pub(super) fn describe(target: &Target) -> String {
    match target {
        Target::Group(name) => format!("the group {name}"),
        Target::Tag(id) => format!("the tag #{id}"),
        Target::Default => "any item".to_owned(),
        _ => format!("the item {}", target.name()),
    }
}
