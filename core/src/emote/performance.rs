//! One run of a Sequence, with its random choices made.

use glam::{Mat4, Quat};

use super::Placement;
use crate::clip::{Clip, Lane, LoopMode, Marker, Moment, Step, nearest_tick, time_of};
use crate::{Time, Version};

/// A longer Sequence is previewed up to here.
const MOST_SEGMENTS: usize = 500;
/// How long an Animation that is missing takes in the preview.
const MISSING_TICKS: u32 = 20;

/// A Sequence as it plays for one seed. A partner, if one is awaited, joins after the offer.
#[derive(Clone, Debug)]
pub struct Performance {
    timeline: Clip,
    segments: Vec<Segment>,
}

#[derive(Clone, Debug)]
struct Segment {
    /// The tick at which it begins to blend in, and the one at which it begins to play.
    enters: u32,
    starts: u32,
    clip: Option<Clip>,
    has_partner: bool,
}

struct Director<'a> {
    find: &'a dyn Fn(&str) -> Option<&'a Clip>,
    random: fastrand::Rng,
    performance: Performance,
    tick: u32,
    has_partner: bool,
}

impl Performance {
    /// `find` gives the Animation with an id. The Sequence's own player and seed are used.
    pub fn new<'a>(sequence: &Clip, find: &'a dyn Fn(&str) -> Option<&'a Clip>) -> Self {
        let random = fastrand::Rng::with_seed(sequence.simulation().programs().seed.into());
        let performance = Self { timeline: sequence.clone(), segments: Vec::new() };
        let mut director = Director { find, random, performance, tick: 0, has_partner: false };
        director.play_all(sequence.emote().map_or(&[], |emote| &emote.steps));
        director.performance.timeline.length = time_of(director.tick);
        director.performance
    }

    /// The Sequence with the length of this run, and an event for each thing that it plays.
    pub fn timeline(&self) -> &Clip {
        &self.timeline
    }

    /// The nodes of the Animation that plays at a time; those of the others are hidden.
    pub fn placements(&self, time: Time) -> Vec<Placement<'_>> {
        let index =
            self.segments.partition_point(|it| time_of(it.enters) <= time).saturating_sub(1);
        let Some(segment) = self.segments.get(index) else { return Vec::new() };
        let [enters, starts] = [segment.enters, segment.starts].map(|tick| time_of(tick).seconds());
        let mut placements = self.of_segment(segment, time.seconds() - starts);
        if let Some(earlier) =
            self.segments.get(index.wrapping_sub(1)).filter(|_| time.seconds() < starts)
        {
            let from = self.of_segment(earlier, f32::MAX);
            let share = (time.seconds() - enters) / (starts - enters);
            for (nth, placement) in placements.iter_mut().enumerate() {
                let is_same = |it: &&Placement<'_>| it.node.bone == placement.node.bone;
                let start = from.get(nth).filter(is_same).or_else(|| from.iter().find(is_same));
                placement.matrix = start
                    .and_then(|it| blend(it.matrix, placement.matrix, share))
                    .unwrap_or(placement.matrix);
            }
        }
        placements
    }

    fn of_segment<'a>(&self, segment: &'a Segment, seconds: f32) -> Vec<Placement<'a>> {
        let Some((clip, emote)) =
            segment.clip.as_ref().and_then(|clip| Some((clip, clip.emote()?)))
        else {
            return Vec::new();
        };
        let time = Time::new(seconds.clamp(0.0, clip.length().seconds())).unwrap_or_default();
        let mut placements = emote.placements(&clip.sample(Moment::at(time), Version::default()));
        let Some((offset, yaw)) = self.timeline.emote().and_then(|it| it.partner) else {
            return placements;
        };
        let place =
            Mat4::from_rotation_translation(Quat::from_rotation_y(-yaw.to_radians()), offset);
        let has_own = placements.iter().any(|it| it.node.space == "partner");
        let theirs = placements.iter().filter(|it| {
            segment.has_partner && it.node.space == if has_own { "partner" } else { "initiator" }
        });
        let theirs: Vec<_> =
            theirs.map(|it| Placement { matrix: place * it.matrix, ..*it }).collect();
        placements.retain(|it| it.node.space != "partner");
        placements.extend(theirs);
        placements
    }
}

fn blend(from: Mat4, to: Mat4, share: f32) -> Option<Mat4> {
    let [a, b] =
        [from, to].map(|it| (it.determinant() != 0.0).then(|| it.to_scale_rotation_translation()));
    let (a, b) = a.zip(b)?;
    let rotation = a.1.normalize().slerp(b.1.normalize(), share);
    Some(Mat4::from_scale_rotation_translation(
        a.0.lerp(b.0, share),
        rotation,
        a.2.lerp(b.2, share),
    ))
}

impl Director<'_> {
    fn play_all(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Play { choices, repeat, transition } => {
                    self.play_step(choices, *repeat, *transition)
                }
                Step::Wait(ticks) => self.pass("Wait".to_owned(), *ticks),
                Step::AwaitPartner { offer, matched, .. } => {
                    self.play(offer, 0);
                    self.has_partner = true;
                    self.play_all(matched);
                }
            }
        }
    }

    fn play_step(&mut self, choices: &[(String, u32)], repeat: u32, transition: u32) {
        let (mut last, mut delay) = (None, 0);
        let is_varied = choices.iter().filter(|(id, _)| Step::is_real(id)).count() > 1;
        for _ in 0..repeat.min(MOST_SEGMENTS as u32) {
            let open = choices.iter().filter(|(id, _)| !is_varied || Some(id) != last);
            let mut left =
                self.random.u32(..open.clone().map(|(_, weight)| weight).sum::<u32>().max(1));
            let Some((id, _)) = open.into_iter().find(|(_, weight)| {
                left.checked_sub(*weight).inspect(|rest| left = *rest).is_none()
            }) else {
                return;
            };
            if id == Step::BREAK || self.performance.segments.len() == MOST_SEGMENTS {
                return;
            } else if id != Step::CONTINUE {
                self.tick = self.tick.saturating_add(delay);
                (last, delay) = (Some(id), self.play(id, transition));
            }
        }
    }

    /// Returns the ticks that it waits before another cycle.
    fn play(&mut self, id: &str, transition: u32) -> u32 {
        let own = self.performance.timeline.simulation().programs();
        let clip = (self.find)(id)
            .filter(|clip| clip.emote().is_some_and(|it| !it.is_sequence()))
            .map(|clip| {
                let (mut clip, mut programs) = (clip.clone(), clip.simulation().programs().clone());
                (programs.player, programs.seed) =
                    (own.player.clone(), own.seed.wrapping_add(self.tick));
                clip.run_with(programs, 0);
                clip
            });
        let enters = self.tick;
        let transition = if self.performance.segments.is_empty() { 0 } else { transition };
        let ticks = clip.as_ref().map_or(MISSING_TICKS, |clip| nearest_tick(clip.length()));
        let delay = clip
            .as_ref()
            .filter(|it| it.loop_mode() == LoopMode::Loop)
            .and_then(Clip::emote)
            .map_or(0, |it| it.loop_delay);
        let label = if clip.is_some() { id.to_owned() } else { format!("{id} (missing)") };
        self.pass(label, transition.saturating_add(ticks));
        self.performance.segments.push(Segment {
            enters,
            starts: enters.saturating_add(transition),
            clip,
            has_partner: self.has_partner,
        });
        delay
    }

    fn pass(&mut self, text: String, ticks: u32) {
        let time = time_of(self.tick);
        self.performance
            .timeline
            .change_markers(Lane::Events, |events| events.push(Marker { time, text }));
        self.tick = self.tick.saturating_add(ticks);
    }
}
