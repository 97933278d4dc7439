//! An animation as Blockbench has it, in the signs of an exported file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::molang::{Values, assignments, translate};
use super::period::{Period, period};

use crate::clip::{Axis, Ease, Easing, Lane, LoopMode, Marker, Vector};
use crate::json::Node;
use crate::molang::Expression;
use crate::skeleton::Channel;
use crate::{Time, token};

/// The name under which the length of a motion that never repeats is asked for, and its seconds.
const OPEN_LENGTH: (&str, &str) = ("animation_length", "10");

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Note {
    pub(super) text: String,
    /// What it is about, if the user can give that a value, and the value that it has now.
    pub(super) assumption: Option<(String, String)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Animation {
    pub(super) name: String,
    pub(super) length: Time,
    pub(super) loop_mode: LoopMode,
    /// The frames in a second that a project's export rounds to.
    pub(super) frame_rate: Option<f64>,
    pub(super) bones: Vec<(String, [Vec<Key>; 3])>,
    /// Whether its motion is that of a model's nodes, so that its bones have no keys here.
    pub(super) has_nodes: bool,
    pub(super) tokens: Vec<Marker>,
    pub(super) sounds: Vec<Marker>,
    /// The names of sounds, with the paths that a project has for them.
    pub(super) sound_files: BTreeMap<String, String>,
    /// What was left out, changed or assumed in reading, with the channels that it bears on.
    pub(super) notes: BTreeMap<Note, BTreeSet<String>>,
    /// The channel that is being read, as `bone.channel`.
    pub(super) place: Option<String>,
    values: Arc<Values>,
}

#[derive(Clone, Debug)]
pub(super) struct Key {
    pub(super) time: Time,
    pub(super) arriving: Vector,
    pub(super) leaving: Vector,
    pub(super) kind: Kind,
    /// For each axis, the handle to the left and the one to the right, in seconds and value.
    pub(super) handles: [[Vec2; 2]; 3],
    /// GeckoLib's, for the way to this key.
    pub(super) easing: Option<Ease>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Linear,
    Smooth,
    Bezier,
    Step,
}

impl Kind {
    pub(super) fn named(node: Option<Node<'_>>) -> Self {
        match node.and_then(Node::text).as_deref() {
            Some("catmullrom") => Self::Smooth,
            Some("bezier") => Self::Bezier,
            Some("step") => Self::Step,
            _ => Self::Linear,
        }
    }
}

impl Key {
    pub(super) fn new(time: Time, arriving: Vector, leaving: Vector, kind: Kind) -> Self {
        let flat = [Vec2::new(-0.1, 0.0), Vec2::new(0.1, 0.0)];
        Self { time, arriving, leaving, kind, handles: [flat; 3], easing: None }
    }

    pub(super) fn is_jump(&self) -> bool {
        self.arriving != self.leaving
    }

    /// The value that it arrives at, and the one that it leaves from.
    pub(super) fn values(&self) -> [Vec3; 2] {
        [&self.arriving, &self.leaving].map(|side| side.evaluate(self.time.seconds()))
    }

    /// What Blockbench's preview does between this key and the next.
    pub(super) fn way_to(&self, next: &Self) -> Kind {
        let is_either = |kind| self.kind == kind || next.kind == kind;
        match self.kind {
            Kind::Step => Kind::Step,
            _ if is_either(Kind::Smooth) => Kind::Smooth,
            _ if is_either(Kind::Bezier) => Kind::Bezier,
            _ => Kind::Linear,
        }
    }
}

/// As much of an expression as tells it from others.
fn excerpt(text: &str) -> String {
    text.char_indices()
        .nth(80)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// A number, or text that spells one.
pub(super) fn number(node: Node<'_>) -> Option<f32> {
    node.scalar_text()?.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

impl Animation {
    pub(super) fn named(name: &str, values: &Arc<Values>) -> Self {
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("unnamed");
        Self { name: name.to_owned(), values: Arc::clone(values), ..Self::default() }
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.bones.iter().flat_map(|(_, channels)| channels.iter().flatten())
    }

    pub(super) fn has_token(&self, word: &str) -> bool {
        self.tokens.iter().any(|marker| token::is(&marker.text, word))
    }

    pub(super) fn note(&mut self, text: impl Into<String>) {
        self.notes
            .entry(Note { text: text.into(), assumption: None })
            .or_default()
            .extend(self.place.clone());
    }

    fn assume(&mut self, text: String, name: String, value: String) {
        self.notes
            .entry(Note { text, assumption: Some((name, value)) })
            .or_default()
            .extend(self.place.clone());
    }

    /// Gives a motion that only expressions make a length, as Punchy! would stay on its first frame.
    pub(super) fn finish(mut self) -> Self {
        self.place = None;
        if self.length > Time::ZERO || self.keys().any(|key| key.time > Time::ZERO) {
            return self;
        }
        let axes = self.keys().flat_map(|key| key.leaving.axes());
        match period(&Vec::from_iter(axes.filter_map(Axis::as_expression))) {
            Period::Still => {}
            Period::Of(length) => {
                self.length = length;
                self.note("with no length, it gets the time in which its motion repeats");
            }
            Period::Unknown => {
                let (name, usual) = OPEN_LENGTH;
                let given = self
                    .values
                    .given
                    .get(name)
                    .and_then(|it| Time::parse(it))
                    .filter(|&it| it > Time::ZERO);
                self.length = given.or(Time::parse(usual)).unwrap_or_default();
                let text = format!(
                    "it has no `{name}` and its motion does not repeat, so {} s of it are taken",
                    self.length
                );
                self.assume(text, name.to_owned(), self.length.to_string());
            }
        }
        self
    }

    /// Of two keys at one time, the later stays.
    pub(super) fn add_key(&mut self, bone: &str, channel: Channel, key: Key) {
        let index = self.bones.iter().rposition(|(name, _)| name == bone).unwrap_or_else(|| {
            self.bones.push((bone.to_owned(), Default::default()));
            self.bones.len() - 1
        });
        let keys = &mut self.bones[index].1[channel as usize];
        match keys.binary_search_by_key(&key.time, |other| other.time) {
            Ok(place) => {
                keys[place] = key;
                self.note("of two keys at one time, the later stays");
            }
            Err(place) => keys.insert(place, key),
        }
    }

    pub(super) fn add_markers(&mut self, lane: Lane, time: Time, text: &str) {
        let markers =
            text.lines().flat_map(|line| lane.read(line)).map(|text| Marker { time, text });
        if lane == Lane::Events { &mut self.tokens } else { &mut self.sounds }.extend(markers);
    }

    /// Notes each of these members that is set, as Punchy! has nothing like them.
    pub(super) fn note_unread(&mut self, node: Node<'_>, names: &[&str]) {
        let is_set = |value: Node<'_>| {
            value.scalar_text().is_none_or(|text| !["", "false"].contains(&text.trim()))
        };
        for name in names.iter().filter(|name| node.get(name).is_some_and(is_set)) {
            self.note(format!("Punchy! has no `{name}`, which is left out"));
        }
    }

    /// What one axis sets, the later ones can read.
    pub(super) fn axes(&mut self, nodes: [Option<Node<'_>>; 3]) -> [Axis; 3] {
        let mut earlier = String::new();
        nodes.map(|node| {
            let text =
                node.and_then(Node::scalar_text).unwrap_or_default().replace(['\n', '\r'], "");
            if let Some(number) = text
                .trim()
                .parse()
                .ok()
                .or(text.trim().is_empty().then_some(0.0))
                .and_then(Axis::number)
            {
                return number;
            }
            let has_variables =
                ["v.", "variable."].iter().any(|it| text.to_lowercase().contains(it));
            let whole = if has_variables { format!("{earlier}{text}") } else { text.clone() };
            earlier += &assignments(&text);
            self.expression(&whole)
        })
    }

    fn expression(&mut self, text: &str) -> Axis {
        let translation = translate(text, &self.values);
        translation.faults.into_iter().for_each(|fault| self.note(fault));
        for (name, value) in translation.assumed {
            self.assume(
                format!("`{name}` is not known here, and is taken as {value}"),
                name,
                value,
            );
        }
        let text = excerpt(text);
        let axis = Axis::parse_foreign(&translation.text).unwrap_or_else(|error| {
            self.note(format!("`{text}` cannot be read, and counts as 0: {error}"));
            Axis::ZERO
        });
        for slip in axis.as_expression().into_iter().flat_map(Expression::slips) {
            self.note(format!("in `{text}`, {slip}"));
        }
        let is_too_large =
            |it: &Expression| !it.reads_clock() && it.try_evaluate(0.0).is_ok_and(f32::is_infinite);
        if axis.as_expression().is_some_and(is_too_large) {
            self.note(format!("`{text}` is too large for the game, and counts as 0"));
            return Axis::ZERO;
        }
        let Some(expression) = axis.as_expression().filter(|it| it.is_full()) else { return axis };
        for pitfall in expression.pitfalls().iter().filter(|it| it.changes_the_result()) {
            self.note(pitfall.to_string());
        }
        expression.constant().and_then(Axis::number).unwrap_or_else(|| {
            self.note("Molang that Punchy! cannot read is baked for a player who stands still, and stays editable");
            axis.clone()
        })
    }

    pub(super) fn easing(&mut self, key: Node<'_>) -> Option<Ease> {
        if ["easingX", "easingY", "easingZ"]
            .iter()
            .any(|name| key.get(name).and_then(Node::text).is_some_and(|it| it != "linear"))
        {
            self.note("an easing for one axis alone is played straight");
        }
        let name = key.get("easing")?.text().filter(|name| name != "linear")?;
        let amount = key.get("easingArgs").and_then(|list| number(list.items().next()?));
        match Easing::named(&name) {
            Some(easing) if easing.differs_in_gecko() => {
                Some(Ease::Gecko(easing, amount.map(|it| (it * 100.0).round() as i16)))
            }
            Some(easing) => Some(Ease::Curve(easing)),
            None if name == "step" => Some(Ease::Steps(amount.unwrap_or(5.0).max(2.0) as u8)),
            None => {
                self.note(format!("the easing `{name}` is played straight"));
                None
            }
        }
    }
}
