//! The one cause for which a clip does not play, where that is written, and what to do about it.

use super::why::{Trace, describe};
use super::{Entry, Source};
use crate::pack::Target;
use crate::pack::rules::{can_play, folded_key};
use crate::playback::ActionType;

/// How near an entry came to playing, the nearest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    /// It is in the list that the game takes.
    InList,
    /// The item answers to its target, but to a more specific one too.
    Hidden,
    OtherAction,
    OtherItem,
    OtherItemAndAction,
}

struct Cause {
    what: String,
    source: Source,
    remedy: String,
}

impl<'a> Trace<'a> {
    /// With no clip expected, it is about a higher pack's entry that would have played.
    pub(super) fn verdict(&mut self, group: Option<&str>) {
        let stack = self.stack;
        let targets = stack.targets_of(self.question.item.as_deref(), group);
        let Some(name) = &self.question.expected else {
            let playing = self.answer.entries.first().map_or(stack.built_in_level(), |it| it.level);
            let rivals = stack
                .all_entries()
                .filter(|it| it.level < playing && it.rule.target != Target::Default);
            let rivals = rivals.filter(|it| self.miss(it, &targets, group) == Miss::Hidden);
            let rival = rivals.min_by_key(|it| {
                (it.level, !targets.contains(&it.rule.target), rank(&it.rule.target))
            });
            if let Some((entry, name)) =
                rival.and_then(|it| Some((it, *it.rule.sequence().first()?)))
            {
                self.blame(
                    &format!("{name} of {}", stack.name_of(entry.level)),
                    entry,
                    &targets,
                    group,
                );
            }
            return;
        };
        let for_hand =
            stack.resolve(name, self.question.hand).filter(|_| stack.copies(name).is_empty());
        let name = for_hand.map_or(name, |copy| &copy.name);
        let naming = stack
            .all_entries()
            .filter(|entry| entry.rule.clips.iter().any(|(_, it)| can_play(it, name)));
        let nearest = naming.min_by_key(|it| {
            (
                !self.answer.entries.contains(it),
                self.miss(it, &targets, group),
                !targets.contains(&it.rule.target),
                it.level,
                rank(&it.rule.target),
            )
        });
        match (stack.copies(name).first(), nearest) {
            (None, _) => self.say(self.absence(name)),
            (Some(copy), _) if self.answer.clips.contains(copy) => self.say(format!(
                "So {name} of {} plays. If the game disagrees, see that the pack is switched on, and press F3+T.",
                stack.name_of(copy.level)
            )),
            (_, Some(entry)) => self.blame(name, entry, &targets, group),
            (_, None) => self.say(format!(
                "So {name} does not play: no rule that loads names it. Add a rule for {} that does.",
                self.question.action
            )),
        }
    }

    fn blame(&mut self, clip: &str, entry: &Entry, targets: &[Target], group: Option<&str>) {
        let Cause { what, source, remedy } = match self.miss(entry, targets, group) {
            Miss::InList => self.in_list(entry, group),
            Miss::Hidden => self.hidden(entry),
            miss => self.elsewhere(entry, miss, group),
        };
        self.say(format!(
            "So {clip} does not play: {what} ({}). {remedy}.",
            self.stack.place_of(&source)
        ));
        self.answer.cause = Some(source);
    }

    fn family(&self) -> String {
        ActionType::family_of(&self.question.action)
    }

    /// The target whose entries of the action count.
    fn taken(&self) -> &Target {
        let own = self
            .answer
            .list
            .as_ref()
            .filter(|it| !self.stack.entries(it, &self.family()).is_empty());
        own.unwrap_or(&Target::Default)
    }

    fn miss(&self, entry: &Entry, targets: &[Target], group: Option<&str>) -> Miss {
        let target = &entry.rule.target;
        // Whichever its group is, a list of its own hides that one's.
        let may_be_its_group =
            group.is_none() && rank(target) < usize::MAX && target.name() != Target::EMPTY_HAND;
        let is_its = targets.contains(target) || *target == Target::Default || may_be_its_group;
        match (entry.family == self.family(), is_its) {
            (true, _) if target == self.taken() => Miss::InList,
            (true, true) => Miss::Hidden,
            (true, false) => Miss::OtherItem,
            (false, true) => Miss::OtherAction,
            (false, false) => Miss::OtherItemAndAction,
        }
    }

    fn hidden(&self, entry: &Entry) -> Cause {
        let list = self.answer.list.as_ref().unwrap_or(&Target::Default);
        let entries = self.stack.list(list).unwrap_or_default();
        let first =
            self.answer.entries.first().filter(|it| it.rule.target == *list).or(entries.first());
        let source = first
            .map(|it| self.stack.source_of(it))
            .or_else(|| Some(self.stack.setting(list, "customAnimation")?.1));
        let own = match list {
            Target::Group(name) if rank(list) == usize::MAX => format!("the custom group {name}"),
            other => describe(other),
        };
        let remedy = match source.as_ref().filter(|it| it.level < entry.level) {
            Some(above) => format!(
                "Put the entry into that list, in {} or a pack above it",
                self.stack.name_of(above.level)
            ),
            None => format!(
                "Give {own} the same entry for {} in {}",
                entry.rule.action,
                self.stack.name_of(entry.level)
            ),
        };
        let what = format!(
            "{own} has a list of its own, which hides that of {}",
            describe(&entry.rule.target)
        );
        Cause { what, source: source.unwrap_or_else(|| self.stack.source_of(entry)), remedy }
    }

    fn in_list(&self, entry: &Entry, group: Option<&str>) -> Cause {
        let (stack, rule) = (self.stack, &entry.rule);
        let winner = stack
            .entries(&rule.target, &entry.family)
            .into_iter()
            .rfind(|it| it.rule.identity() == rule.identity());
        let winner = winner.or(self.answer.entries.first()).unwrap_or(entry);
        let unmet = Vec::from_iter(rule.conditions().filter(|it| !self.meets(rule, it, group)));
        let is_other_key = self
            .question
            .key
            .as_deref()
            .is_some_and(|key| rule.key.as_deref().map(folded_key) != Some(folded_key(key)));
        let (what, at, remedy) = match &entry.overridden_by {
            Some((level, _)) if *level < entry.level => (
                format!("{} sets the same action for the same target, and is higher", stack.name_of(*level)),
                winner,
                format!("Move {} above it", stack.name_of(entry.level)),
            ),
            Some(_) => ("another entry for the same action and target is read first".to_owned(), winner, "Remove one of the two".to_owned()),
            None if entry.is_collapsed => ("a later entry of the same type in its list replaces it".to_owned(), winner, "Remove one of the two".to_owned()),
            None if is_other_key => ("its entry is for another key".to_owned(), entry, "Press that key, or change it".to_owned()),
            None if rule.lacks_a_phase() => ("its entry lacks a phase".to_owned(), entry, "Name a clip for the start, the loop and the end".to_owned()),
            None if !unmet.is_empty() => {
                (format!("its entry plays only when its {} holds", unmet.join(" and ")), entry, "Meet that condition, or remove it".to_owned())
            }
            None if self.answer.entries.contains(entry) => (
                "its entry has it only for the other hand, for a critical hit, or in a field that this action does not read".to_owned(),
                entry,
                "Name it in a field that this action reads, with a copy for this hand".to_owned(),
            ),
            None => ("an entry with more conditions is preferred".to_owned(), winner, "Narrow or remove that one".to_owned()),
        };
        Cause { what, source: stack.source_of(at), remedy }
    }

    fn elsewhere(&self, entry: &Entry, miss: Miss, group: Option<&str>) -> Cause {
        let (rule, action) = (&entry.rule, &self.question.action);
        let target = describe(&rule.target);
        let holder = self.question.item.as_deref().or(group).unwrap_or_default();
        let (what, remedy) = match miss {
            Miss::OtherAction => (
                format!("it is named for {}, and not for {action}", rule.action),
                format!("Add an entry for {action} that names it"),
            ),
            Miss::OtherItem if rank(&rule.target) < usize::MAX && self.question.item.is_some() => (
                format!(
                    "it is named for {target}, and {holder} is in {}",
                    group.unwrap_or("another")
                ),
                format!(
                    "Set the item's kind to {}, or give it a rule of its own",
                    rule.target.name()
                ),
            ),
            _ => (
                format!("it is named for {} with {target}, and not with {holder}", rule.action),
                format!("Add a rule for {action} with {holder} that names it"),
            ),
        };
        Cause { what, source: self.stack.source_of(entry), remedy }
    }
}

/// The place of one of Punchy's own groups, of which the common weapons are first.
fn rank(target: &Target) -> usize {
    let is_it = |name: &String| matches!(target, Target::Group(own) if own == name);
    Target::built_in_groups().iter().position(is_it).unwrap_or(usize::MAX)
}
