//! From an action to the clips that play one after another, and how each of them ends.

use super::{Answer, ClipCopy, Question, Stack, built_in};
use crate::pack::Target;
use crate::pack::rules::can_play;
use crate::playback::{ActionType, Cast, Ending, Held};

/// Why a clip plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    /// The `type` of the action, and the field that names the clip.
    pub action: String,
    pub field: Option<String>,
    /// Whose rule that is, and from which pack. With none, the clip plays by its name.
    pub rule: Option<(Target, String)>,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) name: String,
    pub(super) cast: Cast,
    pub(super) cause: Cause,
    pub(super) ending: Ending,
    /// A factor on its speed.
    pub(super) haste: f64,
}

/// The steps of an action, and if its button is held, those for letting go.
pub(super) type Steps = (Vec<Step>, Option<Vec<Step>>);

impl Step {
    fn new(stack: &Stack, cast: &Cast, (action, answer): (&str, &Answer), copy: &ClipCopy) -> Self {
        let mut fields = answer
            .entries
            .iter()
            .flat_map(|entry| entry.rule.clips.iter().map(move |it| (entry, it)));
        let found = fields.find(|(_, (_, name))| can_play(name, &copy.name));
        let action = found.map_or(action, |(entry, _)| &entry.rule.action).to_owned();
        let cause = Cause {
            action: action.clone(),
            field: found.map(|(_, (field, _))| field.clone()),
            rule: found.map(|(entry, _)| {
                (entry.rule.target.clone(), stack.name_of(entry.level).to_owned())
            }),
        };
        Self {
            name: copy.name.clone(),
            cast: Cast { action, ..cast.clone() },
            cause,
            ending: Ending::Returns,
            haste: 1.0,
        }
    }
}

impl Stack {
    fn ask(&self, cast: &Cast, action: &str) -> Answer {
        let mut question = Question::new(cast.item.as_ref().map_or("", Held::id), action);
        question.group = cast.item.as_ref().and_then(|item| item.group).map(str::to_owned);
        question.hand = cast.acting;
        self.answer(&question)
    }

    pub(super) fn first_step(&self, cast: &Cast, action: &str) -> Option<Step> {
        let answer = self.ask(cast, action);
        Some(Step::new(self, cast, (action, &answer), answer.clips.first()?))
    }

    /// Like [`Self::first_step`], unless that is one of the mod's own clips.
    pub(super) fn own_step(&self, cast: &Cast, action: &str) -> Option<Step> {
        self.first_step(cast, action).filter(|it| self.winner(&it.name).is_some())
    }

    /// A hit of the combo, which counts round from 0.
    pub(super) fn hit(&self, cast: &Cast, number: usize, is_critical: bool) -> Option<Step> {
        let answer = self.ask(cast, "attack");
        let fields = answer.entries.iter().flat_map(|entry| &entry.rule.clips);
        let mut critical = fields.filter(|(field, _)| is_critical && field == "critical_hit");
        let critical = critical.find_map(|(_, name)| self.resolve(name, cast.acting));
        let copy = critical.or(answer.clips.get(number % answer.clips.len().max(1)))?;
        Some(Step::new(self, cast, ("attack", &answer), copy))
    }

    /// What a right click does with the acting hand's item, if that has a use of its own.
    pub(super) fn use_of(&self, cast: &Cast, is_primed: bool) -> Option<&'static str> {
        let item = cast.item.as_ref()?;
        let uses = built_in::uses_of(item.group)
            .map(|it| it.next.as_ref().filter(|_| is_primed).unwrap_or(&it.press).as_str());
        let action = if built_in::is_drink(item.id()) { Some("drinking") } else { uses };
        let has_own = |action: &&str| self.own_step(cast, action).is_some();
        let in_one_clip = match action {
            Some("eating") => "useEat",
            Some("drinking") => "useDrink",
            Some(_) => return action,
            None => "useItem",
        };
        action.filter(has_own).or(Some(in_one_clip).filter(has_own)).or(action)
    }

    pub(super) fn steps(&self, cast: &Cast, action: &str, is_primed: bool) -> Steps {
        let answer = self.ask(cast, action);
        let rule = answer.entries.first().map(|entry| &entry.rule);
        let known = ActionType::named(rule.map_or(action, |rule| &rule.action));
        let is_long =
            known.is_some_and(|it| it.uses_item || ActionType::family_of(&it.name) == "mining");
        let mut steps = Vec::from_iter(
            answer.clips.iter().map(|copy| Step::new(self, cast, (action, &answer), copy)),
        );
        if ActionType::family_of(action) == "fishingrod" || rule.is_some_and(|it| it.key.is_some())
        {
            // These clips are alternatives: casting and reeling in, or one for each key.
            let index = usize::from(is_primed).min(steps.len().saturating_sub(1));
            steps = steps.into_iter().skip(index).take(1).collect();
        }
        let has_end = known.is_some_and(|it| it.has_phases) && steps.len() == 3;
        let mut end = Vec::from_iter(steps.pop_if(|_| has_end));
        let uses = built_in::uses_of(cast.item.as_ref().and_then(|item| item.group));
        let release = uses.filter(|it| it.press == action).and_then(|it| it.release.as_ref());
        end.extend(release.and_then(|it| self.first_step(cast, it)));
        if let Some(last) = steps.last_mut() {
            let own =
                self.winner(&last.name).map_or(Ending::Returns, |clip| clip.loop_mode().into());
            let repeats = has_end || (is_long && known.is_some_and(|it| !it.uses_item));
            last.ending = if repeats { Ending::Loops } else { own };
        }
        let is_held = is_long || steps.last().is_some_and(|last| last.ending != Ending::Returns);
        (steps, is_held.then_some(end))
    }
}
