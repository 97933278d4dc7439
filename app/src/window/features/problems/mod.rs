//! The live check, the way from a problem to its place, and fixes on their way to review.

mod colouring;
mod excerpt;
mod list;
mod text;

use std::sync::Arc;

use haymaker_core::check::{Finding, Fix, Place, fix_all};

pub(crate) use list::{Problems, show_of_clip};
pub(crate) use text::TextPanel;

use crate::window::Editor;
use crate::window::base::Notice;
use crate::window::host::{Command, JobKind, Outbox, go_to, go_to_fault};
use crate::window::session::{Audit, Scope, Studio};
use crate::window::widgets::{PREPARING, Review};
use crate::words;

const CHECKING: JobKind = JobKind::background("checking", Scope::Pack);

impl Editor {
    /// One check runs at a time, and the next takes in all edits that were made meanwhile.
    pub(crate) fn keep_checking(&mut self) {
        let Some(studio) = &mut self.host.studio else { return };
        studio.refresh_layers(self.host.settings.preferences.version());
        if studio.current_audit().is_none() && !self.host.jobs.is_running(CHECKING) {
            let layers = Arc::clone(&studio.layers);
            self.host.jobs.start(CHECKING, |_| vec![Command::Checked(Audit::of(layers))]);
        }
    }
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
