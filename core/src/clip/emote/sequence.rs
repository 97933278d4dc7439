//! The steps of a Sequence.

use glam::Vec3;

use super::field::Field;
use super::{Emote, Step};
use crate::json::Kind;

impl Step {
    /// Uses up a repeat, and plays nothing.
    pub(crate) const CONTINUE: &str = "emote:continue";
    /// Leaves the step.
    pub(crate) const BREAK: &str = "emote:break";

    pub(crate) fn is_real(id: &str) -> bool {
        id != Self::CONTINUE && id != Self::BREAK
    }
}

pub(super) fn read(root: &Field<'_>, emote: &mut Emote) {
    let Some(field) = root.need("steps") else { return };
    emote.steps = steps(&field, true);
    let is_for_two = matches!(emote.steps[..], [Step::AwaitPartner { .. }]);
    let participants =
        if is_for_two { root.need("participants") } else { root.get("participants") };
    let [_, partner] =
        ["initiator", "partner"].map(|name| participant(&participants.as_ref()?.need(name)?));
    emote.partner = partner;
}

fn steps(field: &Field<'_>, is_top: bool) -> Vec<Step> {
    let items = field.some_items();
    let is_wait = |index: usize| items.get(index).is_some_and(|item| item.get("wait").is_some());
    let step = |(index, item): (usize, &Field<'_>)| match ["emote", "wait", "await_partner"]
        .map(|name| item.get(name))
    {
        [Some(emote), None, None] => Some(Step::Play {
            repeat: item.get("repeat").and_then(|it| it.whole(1.0, f32::MAX)).unwrap_or(1),
            transition: item.late("transition").and_then(|it| it.ticks()).unwrap_or_default(),
            choices: choices(&emote)?,
        }),
        [None, Some(wait), None] => {
            item.forbid(&["repeat", "transition"], "on a wait");
            let message = "waits, so it cannot be first, last or after another wait";
            item.ensure(index > 0 && index + 1 < items.len() && !is_wait(index - 1), message);
            wait.some_ticks().map(Step::Wait)
        }
        [None, None, Some(awaited)] => {
            let message = "awaits a partner, so it has to be the Sequence's only step";
            item.ensure(is_top && items.len() == 1, message)?;
            item.forbid(&["repeat", "transition"], "beside `await_partner`");
            awaited.need("timeout").and_then(|it| it.some_ticks());
            let offer = awaited.need("emote").and_then(|it| {
                it.id()
                    .filter(|id| it.ensure(Step::is_real(id), "has to be an Animation").is_some())
            });
            let [matched, timeout] =
                ["matched", "timeout"].map(|name| item.need(name).map(|it| steps(&it, false)));
            Some(Step::AwaitPartner { offer: offer?, matched: matched?, timeout: timeout? })
        }
        _ => item.expect(None, "needs exactly one of `emote`, `wait` and `await_partner`"),
    };
    let steps: Vec<_> = items.iter().enumerate().filter_map(step).collect();
    let plays = |step: &Step| match step {
        Step::Play { choices, .. } => choices.iter().any(|(id, _)| Step::is_real(id)),
        other => matches!(other, Step::AwaitPartner { .. }),
    };
    let message = "has to play at least one Animation";
    field.ensure(!is_top || steps.len() < items.len().max(1) || steps.iter().any(plays), message);
    steps
}

fn choices(field: &Field<'_>) -> Option<Vec<(String, u32)>> {
    if field.node.kind() != Kind::Array {
        return Some(vec![(field.id()?, 1)]);
    }
    let items = field.some_items();
    let is_weighted = items.iter().any(|item| item.node.kind() == Kind::Number);
    field.ensure(!is_weighted || items.len().is_multiple_of(2), "needs a weight after each id")?;
    let choice = |pair: &[Field<'_>]| {
        Some((pair[0].id()?, pair.get(1).map_or(Some(1), |weight| weight.whole(1.0, 100.0))?))
    };
    let choices: Vec<_> =
        items.chunks(1 + usize::from(is_weighted)).map(choice).collect::<Option<_>>()?;
    let adds_up = !is_weighted || choices.iter().map(|(_, weight)| weight).sum::<u32>() == 100;
    field.ensure(adds_up, "needs weights that total 100");
    let ids: std::collections::BTreeSet<_> = choices.iter().map(|(id, _)| id).collect();
    field.ensure(ids.len() == choices.len(), "names an id twice");
    Some(choices).filter(|choices| !choices.is_empty())
}

/// As the initiator sees it, who faces -Z.
fn participant(field: &Field<'_>) -> Option<(Vec3, f32)> {
    let numbers = |field: &Field<'_>, read: &dyn Fn(&str) -> Option<&str>| {
        let number = |word: &str| {
            read(word)
                .and_then(|rest| if rest.is_empty() { Some(0.0) } else { rest.parse::<f32>().ok() })
        };
        field
            .node
            .text()?
            .split_whitespace()
            .map(|word| number(word).filter(|it| it.is_finite()))
            .collect::<Option<Vec<_>>>()
    };
    let (position, rotation) = (field.need("position")?, field.need("rotation")?);
    let offset =
        ['~', '^'].into_iter().find_map(|mark| numbers(&position, &|word| word.strip_prefix(mark)));
    let message = "needs three values, all with ~ or all with ^";
    let offset = position.expect(offset.and_then(|it| <[f32; 3]>::try_from(it).ok()), message);
    let angles = numbers(&rotation, &|word| Some(word.strip_prefix('~').unwrap_or(word)))
        .filter(|it| it.len() == 2);
    let yaw = rotation.expect(angles, "needs a yaw and a pitch")?[0];
    Some((Vec3::from(offset?) * Vec3::new(-1.0, 1.0, -1.0), yaw))
}
