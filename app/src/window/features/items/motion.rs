//! One of an item's actions, played over and over.

use haymaker_core::Time;
use haymaker_core::clip::Clip;
use haymaker_core::playback::{Cast, Frame, Held, RETURN_SECONDS, Take};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{Answer, Question};
use haymaker_core::template::Template;

use super::choice::Scene;

/// The real seconds at rest before it starts again, and the most that one clip is shown.
const PAUSE: f64 = 0.3;
const LONGEST: f64 = 10.0;

pub(super) struct Motion<'a> {
    pub(super) answer: Answer,
    clips: Vec<&'a Clip>,
    /// Whether those are ours, as the mod's own are known only by name.
    is_stand_in: bool,
}

impl<'a> Motion<'a> {
    pub(super) fn of(scene: Scene<'a>, cast: &Cast) -> Self {
        let mut question = Question::new(cast.item.as_ref().map_or("", Held::id), &cast.action);
        question.hand = cast.acting;
        let answer = scene.stack.answer(&question);
        let mut clips =
            Vec::from_iter(answer.clips.iter().filter_map(|copy| scene.stack.clip(copy)));
        let is_stand_in = clips.is_empty() && cast.acting == Side::Right;
        if is_stand_in {
            let group = cast.item.as_ref().and_then(Held::group);
            let fitting = Template::all().filter(|it| it.rule.action == cast.action);
            let best = fitting.min_by_key(|it| scene.stack.group_of(&it.rule.target) != group);
            clips.extend(
                best.into_iter().flat_map(Template::clips).map(|clip| -> &'a Clip { clip }),
            );
        }
        Self { answer, clips, is_stand_in }
    }

    pub(super) fn caption(&self) -> String {
        let names = Vec::from_iter(self.answer.clips.iter().map(|it| it.name.as_str())).join(", ");
        match (names.is_empty(), self.clips.is_empty()) {
            (true, _) => "No clip plays for this action".to_owned(),
            (_, true) => {
                format!("Punchy's own {names} would play. Add its jar to the stack to see that")
            }
            _ if self.is_stand_in => format!("A stand-in for Punchy's own {names}"),
            _ => format!("Plays {names}"),
        }
    }

    /// There is none if nothing plays.
    pub(super) fn frame(&self, scene: Scene<'_>, cast: &Cast, seconds: f64) -> Option<Frame> {
        let clips = self.clips.iter().filter(|_| !self.answer.clips.is_empty());
        let staged = Vec::from_iter(clips.map(|&clip| {
            (clip, scene.session.packs.stage(clip, cast.clone(), scene.view.preferences, scene.rig))
        }));
        let takes = Vec::from_iter(staged.iter().map(|(clip, staging)| {
            let take = Take::new(clip, staging);
            let seconds = take.timing().real_seconds(clip.length().as_f64()).clamp(0.0, LONGEST);
            (*clip, staging, take, seconds)
        }));
        let mut left =
            seconds % (takes.iter().map(|it| it.3).sum::<f64>() + RETURN_SECONDS + PAUSE);
        let at = |clip: &Clip, take: &Take<'_>, seconds| {
            take.frame(clip.moment_after(
                Time::new(take.timing().clip_seconds(seconds) as f32).unwrap_or_default(),
            ))
            .as_played()
        };
        for (clip, _, take, seconds) in &takes {
            if left < *seconds {
                return Some(at(clip, take, left));
            }
            left -= seconds;
        }
        let (clip, staging, take, seconds) = takes.last()?;
        Some(at(clip, take, *seconds).returning(staging, left))
    }
}
