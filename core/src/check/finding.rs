//! One problem that the check has found, and the way to it.

use std::ops::Range;
use std::sync::Arc;

use super::Fix;
use super::sheet::{Content, Sheet};
use crate::Time;
use crate::clip::{Clip, Lane};
use crate::edit::{KeyRef, Selection};
use crate::json::Member;
use crate::pack::{PackPath, Rule};
use crate::problem::{Code, Problem};
use crate::skeleton::Channel;

/// A problem, with its file and what can be done about it.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Relative to the pack's root.
    pub file: String,
    /// The name of the clip that it is in.
    pub clip: Option<String>,
    pub problem: Problem,
    /// What would mend it. Only the first can be safe.
    pub fixes: Vec<Fix>,
    /// The text that was checked, and the offset in what was parsed of it.
    pub(super) source: Option<(Arc<Sheet>, usize)>,
    /// The place of one that was not found in the text.
    pub(super) leads_to: Option<Place>,
}

/// Where a problem is best looked at.
#[derive(Clone, Debug)]
pub enum Place {
    /// In a clip of a file that loads: at these keys, tokens or sounds, if it is at any.
    Clip(PackPath, String, Selection),
    /// In an entry of a rule file that loads.
    Rule(PackPath, Box<Rule>),
    /// At these bytes of a file's text.
    Text(PackPath, Range<usize>),
    /// It is about a file that has no text to show.
    Nowhere,
}

impl Finding {
    pub(super) fn of_file(file: &str, code: Code, message: impl Into<String>) -> Self {
        let problem = Problem::of_file(code, message);
        Self {
            file: file.to_owned(),
            clip: None,
            problem,
            fixes: Vec::new(),
            source: None,
            leads_to: None,
        }
    }

    pub(super) fn offer(&mut self, fixes: impl IntoIterator<Item = Fix>) -> &mut Self {
        self.fixes.extend(fixes);
        self
    }

    pub(super) fn order(&self) -> impl Ord + use<'_> {
        (self.problem.code, &self.file, self.problem.line, self.problem.column)
    }

    /// The fix that changes only what can be meant in one way.
    pub fn safe_fix(&self) -> Option<&Fix> {
        self.fixes.first().filter(|fix| fix.is_safe())
    }

    /// The line that it is on, and the bytes of that line which are at fault. Of a very long line
    /// it is only the part around them.
    pub fn excerpt(&self) -> Option<(String, Range<usize>)> {
        const REACH: usize = 60;
        let (text, span) = (&self.source.as_ref()?.0.written, self.problem.span.clone()?);
        let is_on_line = |byte: &&u8| !matches!(byte, b'\r' | b'\n');
        let before = text[..span.start].iter().rev().take(REACH).take_while(is_on_line).count();
        let after = text[span.start..]
            .iter()
            .take(span.len().min(REACH) + REACH)
            .take_while(is_on_line)
            .count();
        let middle = span.start + span.len().min(after);
        let [before, fault, after] =
            [span.start - before..span.start, span.start..middle, middle..span.start + after].map(
                |part| {
                    String::from_utf8_lossy(&text[part])
                        .replace(|letter: char| letter.is_control() || letter == '\u{feff}', " ")
                },
            );
        Some((format!("{before}{fault}{after}"), before.len()..before.len() + fault.len()))
    }

    /// Its place in the text of its file.
    pub fn text_place(&self) -> Place {
        let span = self.problem.span.clone().unwrap_or_default();
        self.source
            .as_ref()
            .map(|(sheet, _)| Place::Text(sheet.path.clone(), span))
            .or_else(|| self.leads_to.clone())
            .unwrap_or(Place::Nowhere)
    }

    /// The key, token or rule that it is about, or else its text.
    pub fn place(&self) -> Place {
        let source = self
            .source
            .as_ref()
            .filter(|(sheet, _)| sheet.mended.is_none() && self.problem.span.is_some());
        let in_model = source.and_then(|(sheet, offset)| match &sheet.content {
            Content::Clips(file) if !file.is_emote() => {
                let members = sheet.document()?.members_around(*offset);
                let [_, entry, inside @ ..] = &members[..] else { return None };
                let clip = file.entries().get(entry.slot)?.clip()?;
                let fault = self
                    .problem
                    .span
                    .clone()
                    .map(|span| String::from_utf8_lossy(&sheet.written[span]).to_lowercase());
                Some(Place::Clip(
                    sheet.path.clone(),
                    clip.name().to_owned(),
                    selection(clip, inside, &fault?)?,
                ))
            }
            Content::Rules(file) if file.problems().is_empty() => {
                let holds =
                    |rule: &&Rule| file.node_of(rule).is_some_and(|it| it.range().contains(offset));
                // The form of an entry has no place for what the game does not read.
                let is_in_form = ![Code::IgnoredField, Code::MisspeltField, Code::RepeatedMember]
                    .contains(&self.problem.code);
                let rule = file.rules().find(holds).filter(|_| is_in_form)?;
                Some(Place::Rule(sheet.path.clone(), Box::new(rule.clone())))
            }
            _ => None,
        });
        in_model.unwrap_or_else(|| self.text_place())
    }
}

/// What the timeline shows of a place in a clip; `None` if it shows nothing of it.
fn selection(clip: &Clip, members: &[Member<'_>], fault: &str) -> Option<Selection> {
    let names: Vec<_> = members.iter().map(Member::name).collect();
    let mut selection = Selection::default();
    match names.iter().map(AsRef::as_ref).collect::<Vec<_>>()[..] {
        [] | ["animation_length" | "loop"] => return Some(selection),
        ["bones", bone, channel, ref rest @ ..] => {
            let track = clip.bone_named(bone)?.track(Channel::named(channel)?);
            let time = rest.first().map_or(Some(Time::ZERO), |time| Time::parse(time))?;
            selection.keys.extend(clip.track(track).get(time).map(|_| KeyRef { track, time }));
        }
        [lane, time, ..] => {
            let lane = Lane::BOTH.into_iter().find(|known| known.member_name() == lane)?;
            let is_on_time = fault.trim_matches('"') == time;
            let there = clip
                .markers(lane)
                .iter()
                .filter(|it| it.time == Time::parse(time).unwrap_or_default());
            let meant =
                there.filter(|marker| is_on_time || fault.contains(&marker.text.to_lowercase()));
            selection.markers.extend(meant.map(|marker| (lane, marker.clone())));
        }
        _ => {}
    }
    (!selection.is_empty()).then_some(selection)
}
