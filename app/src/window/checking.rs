//! The live check, the way from a problem to its place, and fixes on their way to review.

use std::sync::Arc;

use haymaker_core::check::{Finding, Fix, Place, fix_all};
use haymaker_core::clip::{Clip, ClipEntry};

use super::Editor;
use crate::window::base::Panel;
use crate::window::host::{Command, JobKind, Navigation, Notice, Outbox};
use crate::window::session::{Audit, RuleCell, Scope, Studio, TextSpot};
use crate::window::widgets::{PREPARING, Review};
use crate::words;

const CHECKING: JobKind = JobKind::background("checking", Scope::Pack);

impl Editor {
    /// One check runs at a time, and the next takes in all edits that were made meanwhile.
    pub(super) fn keep_checking(&mut self) {
        let Some(studio) = &mut self.studio else { return };
        studio.refresh_layers(self.settings.preferences.version());
        if studio.current_audit().is_none() && !self.jobs.is_running(CHECKING) {
            let layers = Arc::clone(&studio.layers);
            self.jobs.start(CHECKING, |_| vec![Command::Checked(Audit::of(layers))]);
        }
    }
}

/// Shows the key, token, rule or text that a problem is about.
pub(crate) fn go_to(place: Place, studio: &Studio, out: &mut Outbox) {
    match place {
        Place::Clip(name, selection) => {
            let Some((_, entry)) = studio.pack().find(&name) else { return };
            out.push(Navigation::OpenClip(entry.id()));
            if let Some(key) = selection.keys.first() {
                out.push(Navigation::SelectBone(key.track.bone));
            }
            let length = entry.clip().map(Clip::length).unwrap_or_default();
            if let Some(span) = selection.span() {
                out.push(Navigation::Seek(length.min(*span.start())));
            }
            out.push(Navigation::Select(selection));
            [Panel::Timeline, Panel::PlayerView, Panel::Problems]
                .into_iter()
                .for_each(|it| out.push(it));
        }
        Place::Rule(_, rule) => {
            out.push(Navigation::PickRule(RuleCell::of(&rule)));
            [Panel::RuleTable, Panel::Rule].into_iter().for_each(|it| out.push(it));
        }
        Place::Text(file, span) => {
            out.push(Navigation::OpenText(TextSpot { file, span }));
            out.push(Panel::Text);
        }
        _ => out.push(Notice::caution("This is about a file that has no text to show")),
    }
}

/// Shows the text of a clip that the game drops, at its first fault.
pub(crate) fn go_to_fault(entry: &ClipEntry, studio: &Studio, out: &mut Outbox) {
    let Some((file, _)) = studio.pack().entry(entry.id()) else { return };
    let mut findings = studio.current_audit().into_iter().flat_map(|audit| &audit.findings);
    let is_its =
        |it: &&Finding| it.file == file.as_str() && it.clip.as_deref() == Some(entry.name());
    // A clip's own problems have their places in the file as it was read.
    let as_read = || {
        let span = entry.error().or(entry.problems().first()).and_then(|it| it.span.clone());
        Place::Text(file.clone(), span.unwrap_or_default())
    };
    go_to(findings.find(is_its).map_or_else(as_read, Finding::text_place), studio, out);
}

pub(crate) fn go_to_text_of_clip(studio: &Studio, out: &mut Outbox) {
    let Some((file, entry)) = studio.entry().and_then(|it| studio.pack().entry(it.id())) else {
        return;
    };
    if entry.clip().is_none() {
        return go_to_fault(entry, studio, out);
    }
    let text = studio.pack().content(file).and_then(|blob| blob.read().ok()).unwrap_or_default();
    let label = serde_json::Value::from(entry.name()).to_string();
    let start = text.windows(label.len()).position(|part| part == label.as_bytes());
    go_to(Place::Text(file.clone(), start.map_or(0..0, |at| at..at + label.len())), studio, out);
}

pub(crate) fn review_safe_fixes(studio: &Studio) -> Command {
    let layers = Arc::clone(&studio.layers);
    Command::work(PREPARING, move |progress| {
        let fixed = fix_all(&layers.stack, layers.level, progress);
        if fixed.mended.is_empty() {
            return vec![Notice::caution("No problem here has a fix that is safe").into()];
        }
        let line = |finding: &Finding| Some(describe(finding, finding.safe_fix()?));
        let review = Review::new(
            "Apply the safe fixes",
            format!("Fix {}", words::count(fixed.mended.len(), "problem")),
            fixed.mended.iter().filter_map(line).collect(),
        );
        vec![review.of_pack(&layers, &fixed.pack)]
    })
}

pub(crate) fn review_fix(audit: &Audit, finding: &Finding, fix: &Fix) -> Command {
    let (layers, finding, fix) = (Arc::clone(&audit.layers), finding.clone(), fix.clone());
    Command::work(PREPARING, move |_| {
        let title = finding.problem.code.title().to_owned();
        let review = Review::new("Fix a problem", title, vec![describe(&finding, &fix)]);
        vec![match finding.fixed(layers.pack(), &fix, layers.stack.version()) {
            Ok(pack) => review.of_pack(&layers, &pack),
            Err(error) => Notice::refusal(error).into(),
        }]
    })
}

fn describe(finding: &Finding, fix: &Fix) -> String {
    words::prose(format!("{}  →  {}", finding.problem.message, fix.label()))
}
