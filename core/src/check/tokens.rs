//! The words of `timeline` and `effects`.

use std::ops::Range;

use super::Fix;
use super::clip_fixes::extending;
use super::report::Report;
use super::survey::Survey;
use crate::clip::{Clip, EFFECT_LISTS, Key, Lane};
use crate::json::{Member, Node};
use crate::pack::rules::checked_id;
use crate::playback::{DEFAULT_SPEED_SETTING, SPEED_RANGE, Timing, written_speed};
use crate::problem::Code;
use crate::stack::meant_item;
use crate::token::{self, Holds, Token};
use crate::{Time, spelling};

/// A swing that takes fewer real seconds than this shows for two or three game ticks.
const BLINK: f64 = 0.15;

/// One token as it is written.
pub(super) struct Word {
    /// `None` in an `effects` list.
    pub(super) time: Option<Time>,
    pub(super) text: String,
    pub(super) span: Range<usize>,
    /// Whether the span is just the word, so that it can be replaced.
    is_exact: bool,
}

impl Word {
    fn respelt(&self, text: &str) -> Option<Fix> {
        let is_plain =
            text.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"'\\".contains(&byte));
        let change = vec![(self.span.clone(), text.to_owned())];
        (self.is_exact && is_plain).then(|| Fix::replacing(format!("write `{text}`"), change))
    }
}

pub(super) fn words(clip: Node<'_>) -> Vec<Word> {
    let timeline = clip.get(Lane::Events.member_name()).map(Node::members).unwrap_or_default();
    let timed = timeline
        .into_iter()
        .map(|it| (Some(Time::parse(&it.name()).unwrap_or_default()), it.value));
    let lists = EFFECT_LISTS.into_iter().filter_map(|name| Some((None, clip.get(name)?)));
    let mut words = Vec::new();
    for (time, string) in timed
        .chain(lists)
        .flat_map(|(time, it)| it.texts().into_iter().map(move |text| (time, text)))
    {
        let text = string.text().unwrap_or_default();
        let is_exact = string.source().get(1..string.source().len() - 1) == Some(text.as_bytes());
        for piece in token::split(&text) {
            let start = string.range().start + 1 + (piece.as_ptr().addr() - text.as_ptr().addr());
            let span = if is_exact { start..start + piece.len() } else { string.range() };
            words.push(Word { time, text: piece.to_lowercase(), span, is_exact });
        }
    }
    words.sort_by_key(|word| word.time);
    words
}

pub(super) fn check(report: &mut Report<'_>, entry: Member<'_>, clip: &Clip, survey: &Survey<'_>) {
    let words = words(entry.value);
    for word in &words {
        match token::recognise(&word.text) {
            Some(token) => {
                check_argument(report, word, token);
                check_place(report, word, token, clip);
            }
            None => check_unknown(report, word),
        }
    }
    check_pairs(report, &words, clip);
    check_speed(report, &words, (entry, clip), survey);
}

fn check_unknown(report: &mut Report<'_>, word: &Word) {
    let (text, span) = (word.text.as_str(), word.span.clone());
    let spellings = || {
        token::kinds().iter().flat_map(|kind| kind.spellings().map(move |it| (it.as_str(), kind)))
    };
    let bare = || spellings().filter(|(_, kind)| kind.parameter.is_none()).map(|(word, _)| word);
    let stem = text.trim_end_matches('_');
    if let Some(known) = token::with_extra_text(text) {
        let rest = text[known.len()..].trim_start_matches([':', '=', ' ']);
        let listed: Vec<_> = text.split([',', ' ']).filter(|it| !it.is_empty()).collect();
        let is_list = listed.iter().all(|it| token::recognise(it).is_some());
        let fix = if is_list { word.respelt(&listed.join(";")) } else { word.respelt(known) };
        report
            .within(
                Code::MalformedToken,
                span,
                format!("`{text}` is not the token `{known}`, so it does nothing"),
            )
            .offer(fix.map(|fix| fix.safe_if(is_list || rest == "true")));
    } else if let Some((full, _)) = spellings().find(|(it, _)| it.strip_suffix('_') == Some(stem)) {
        // What follows a hide token is never looked at, so `*` is no guess.
        let fix = word.respelt(&format!("{full}*")).filter(|_| full.starts_with("hide_"));
        report
            .within(Code::MalformedToken, span, format!("`{full}` needs a value after it"))
            .offer(fix.map(Fix::safe));
    } else if token::is_rule_field(text) {
        let message = format!("`{text}` is a field of a rule, not a token");
        report.within(Code::MisplacedToken, span, message);
    } else if token::is_left_over(text) {
        report.within(Code::IdleToken, span, format!("nothing is known to read `{text}`"));
    } else if let Some(meant) = spelling::respelt(text, bare()) {
        report
            .within(Code::MisspeltToken, span, format!("`{text}` is not the token `{meant}`"))
            .offer(word.respelt(meant).map(Fix::safe));
    } else if let Some(meant) =
        spelling::closest(text, bare()).map(str::to_owned).or_else(|| with_close_prefix(text))
    {
        report
            .within(Code::MisspeltToken, span, format!("`{text}` is no token, but `{meant}` is"))
            .offer(word.respelt(&meant));
    } else if !text.contains(':') {
        // A word with a prefix is meant for another program.
        let message = format!("Haymaker does not know the token `{text}`");
        report.within(Code::UnknownToken, span, message);
    }
}

/// The token that a word with a value, such as `anim_sped_2`, was probably meant to be.
fn with_close_prefix(text: &str) -> Option<String> {
    let prefixes = || {
        token::kinds().iter().filter(|kind| kind.parameter.is_some()).map(|kind| kind.word.as_str())
    };
    let ends = text
        .char_indices()
        .filter(|(_, it)| !it.is_alphabetic())
        .map(|(at, it)| at + usize::from(!it.is_ascii_digit()) * it.len_utf8());
    ends.filter(|&end| end < text.len()).find_map(|end| {
        Some(format!("{}{}", spelling::closest(&text[..end], prefixes())?, &text[end..]))
    })
}

fn check_argument(report: &mut Report<'_>, word: &Word, token: Token<'_>) {
    let (text, span, argument) = (&word.text, word.span.clone(), token.argument);
    match (token.kind.word.as_str(), written_speed(text)) {
        (token::SPEED, None) => {
            let fix = word
                .respelt(&format!("{}0{argument}", token::SPEED))
                .filter(|_| argument.starts_with('.') && argument.parse::<f32>().is_ok());
            report
                .within(
                    Code::MalformedToken,
                    span,
                    format!("`{text}` does not end in a number that starts with a digit"),
                )
                .offer(fix.map(Fix::safe));
        }
        (token::SPEED, Some(speed)) if !SPEED_RANGE.contains(&speed) => {
            let clamped = speed.clamp(*SPEED_RANGE.start(), *SPEED_RANGE.end());
            report
                .within(Code::SpeedOutOfRange, span, format!("`{text}` plays at {clamped}×"))
                .offer(word.respelt(&format!("{}{clamped}", token::SPEED)));
        }
        (token::SPEED, Some(speed))
            if argument
                .split_once('_')
                .is_some_and(|(_, rest)| rest.starts_with(|it: char| it.is_ascii_digit())) =>
        {
            report
                .within(Code::MalformedToken, span, format!("`{text}` is read as {speed}×"))
                .offer(word.respelt(&format!(
                    "{}{}",
                    token::SPEED,
                    argument.replacen('_', ".", 1)
                )));
        }
        (token::SPEED, Some(speed)) if argument.replace(',', ".").parse() != Ok(speed) => {
            report
                .within(
                    Code::SpeedWithText,
                    span,
                    format!("`{text}` has text after its number; the preview plays {speed}×"),
                )
                .offer(word.respelt(&format!("{}{speed}", token::SPEED)));
        }
        ("reduce_movement_force_", _)
            if !argument.parse().is_ok_and(|percent: u8| percent <= 100) =>
        {
            let message = format!("`{text}` does not end in a whole number from 0 to 100");
            report.within(Code::MalformedToken, span, message);
        }
        ("right_switch_item_" | "left_switch_item_", _) if checked_id(argument).is_err() => {
            let message = format!("`{text}` does not end in an item's id");
            report.within(Code::MalformedToken, span, message);
        }
        ("right_switch_item_" | "left_switch_item_", _) => {
            if let Some(meant) = meant_item(argument) {
                let respelt = format!("{}{meant}", &text[..text.len() - argument.len()]);
                report
                    .within(
                        Code::MisspeltItem,
                        span,
                        format!("`{argument}` is no known item, but `{meant}` is"),
                    )
                    .offer(word.respelt(&respelt));
            }
        }
        _ => {}
    }
}

fn check_place(report: &mut Report<'_>, word: &Word, token: Token<'_>, clip: &Clip) {
    let (text, span, kind) = (&word.text, word.span.clone(), token.kind);
    let is_order = [token::ORDER_XYZ, token::ORDER_ZYX].contains(&kind.word.as_str());
    match word.time {
        None if !kind.in_effects => {
            report.within(Code::MisplacedToken, span, format!("`{text}` works only in `timeline`"));
        }
        _ if kind.retired => drop(report.within(
            Code::IdleToken,
            span,
            format!("only some builds of Punchy! 2.6 read `{text}`"),
        )),
        time if is_order && clip.is_v2_at(time.unwrap_or_default()) => {
            report.within(Code::IdleToken, span, format!("a V2 clip takes no notice of `{text}`"));
        }
        Some(time)
            if time > clip.length()
                && clip.length() > Time::ZERO
                && kind.holds != Holds::Always =>
        {
            let message =
                format!("`{text}` is at {time} s, and the clip ends at {} s", clip.length());
            report.within(Code::MarkerPastEnd, span, message).offer([extending(clip, time)]);
        }
        Some(time) if kind.word == token::V2 && !clip.is_v2_at(Time::ZERO) => {
            let message =
                format!("the keys are read as legacy until {time} s, and as V2 from then on");
            report.within(Code::LateLayout, span, message);
        }
        Some(_) if token::cued_sound(text).is_some() => {
            report
                .within(
                    Code::OldSoundToken,
                    span,
                    "`sound_effects` is the present way to cue a sound",
                )
                .offer(as_sound_cue(word, clip));
        }
        _ => {}
    }
}

fn as_sound_cue(word: &Word, clip: &Clip) -> Option<Fix> {
    let (time, text, sound) =
        (word.time?, word.text.clone(), token::cued_sound(&word.text)?.to_owned());
    Some(Fix::editing_clip("move it to the Sounds lane", clip.name(), move |edit, id| {
        let old = edit.add_marker(id, Lane::Events, time, &text)?;
        edit.delete(id, &old)?;
        edit.add_marker(id, Lane::Sounds, time, &sound).map(drop)
    }))
}

fn check_pairs(report: &mut Report<'_>, words: &[Word], clip: &Clip) {
    let first = |known: &str| words.iter().find(|word| token::is(&word.text, known));
    let (stop, start) = (first("stop_if_offhand_item"), first("start_here_if_off_hand_item"));
    match (first(token::DUAL_HANDED), stop.or(start)) {
        // In 2.6 the window also applied to the other dual token.
        (None, Some(window)) if first("dual_handed_if_has_off_item").is_none() => {
            let message = format!("`{}` has nothing to act on without `dual_handed`", window.text);
            report.within(Code::UnpairedToken, window.span.clone(), message);
        }
        _ => {
            if let Some((start, _)) = start.zip(stop).filter(|(start, stop)| start.time > stop.time)
            {
                let message = "no start token comes before the first stop token";
                report.within(Code::LateEntry, start.span.clone(), message);
            }
        }
    }
    let is_always_held =
        ["use_shield", "use_trident"].iter().any(|name| clip.name().starts_with(name));
    if let Some(suppress) = first("suppress_mesh_animation")
        .filter(|_| first("start_mesh_animation").is_none() && !is_always_held)
    {
        let message = "with no `start_mesh_animation`, a bow or a crossbow never bends";
        report.within(Code::UnpairedToken, suppress.span.clone(), message);
    }
}

/// Whether it is one pose throughout, which looks the same at any speed.
fn is_still(clip: &Clip) -> bool {
    let is_constant = |id| {
        let mut keys = clip.played(id).keys();
        let first = keys.clone().next().map(Key::value);
        keys.all(|key| !key.has_expression() && [key.pre(), key.post()].map(Some) == [first; 2])
    };
    let is_late = |lane| clip.markers(lane).iter().any(|marker| marker.time > Time::ZERO);
    let has_keys = clip.bones().any(|bone| clip.has_keys(bone));
    has_keys && clip.track_ids().all(is_constant) && !Lane::BOTH.into_iter().any(is_late)
}

fn check_speed(
    report: &mut Report<'_>,
    words: &[Word],
    (entry, clip): (Member<'_>, &Clip),
    survey: &Survey<'_>,
) {
    let speeds: Vec<_> = words
        .iter()
        .filter_map(|word| Some((word, word.time?, written_speed(&word.text)?)))
        .collect();
    for [(word, time, speed), (_, next_time, next)] in speeds.array_windows() {
        if time == next_time && speed != next {
            let message = format!("the speed at {time} s is both {speed} and {next}");
            report.within(Code::RepeatedSpeed, word.span.clone(), message);
        }
    }
    let bindings: Vec<_> =
        survey.stack.packs().iter().flat_map(|pack| pack.bindings(clip.name())).collect();
    let action = bindings
        .first()
        .map(|binding| binding.rule.action.as_str())
        .or_else(|| survey.stack.built_in_action(clip.name()));
    let [usual, slow] =
        [DEFAULT_SPEED_SETTING, 1.0].map(|setting| Timing::of(clip, action, setting));
    let is_played = clip.length() > Time::ZERO && !survey.is_unused(clip.name());
    if !speeds.is_empty() || usual == slow || !is_played || is_still(clip) {
        return;
    }
    let fix = Fix::editing_clip("add `anim_speed_1`", clip.name(), |edit, id| {
        edit.set_speed(id, Some(1.0))
    });
    let seconds = usual.real_seconds(clip.length().as_f64());
    if seconds < BLINK {
        let message =
            format!("with no speed token, its {} s are over in {seconds:.2} s", clip.length());
        report.at(Code::TooFast, entry.label, message).offer([fix]);
    } else {
        report.at(Code::NoSpeedToken, entry.label, "there is no `anim_speed_` token").offer([fix]);
    }
}
