//! The live check, the Text panel, and fixes on their way to review.

mod colouring;
mod excerpt;
mod game;
mod list;
mod text;

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use haymaker_core::check::{Finding, Fix, Place, fix_all};
use haymaker_core::drop_later;

use crate::window::base::{Action, Notice, Panel};
use crate::window::host::{Command, Feature, Host, JobKind, Outbox, PackView, go_to, go_to_fault};
use crate::window::session::{CheckResult, Scope, Session};
use crate::window::widgets::{PREPARING, Review};
use crate::words;
use list::{ProblemList, show_of_clip};
use text::TextPanel;

const CHECKING: JobKind = JobKind::background("checking", Scope::Pack);

const READING_GAME: JobKind = JobKind::background("reading the game's log", Scope::Pack);

#[derive(Default)]
pub(crate) struct Problems {
    list: ProblemList,
    text: TextPanel,
    /// The pack's place in the game when that was last read.
    read_for: Option<PathBuf>,
    from_game: Vec<Finding>,
    /// Whether the last check lacks those.
    has_news: bool,
}

impl Problems {
    /// The game is read again whenever the user may be coming from it.
    fn read_game(&mut self, host: &mut Host) {
        let Some(session) = host.session.as_ref().filter(|_| !host.jobs.is_running(READING_GAME))
        else {
            return;
        };
        let is_back =
            host.context.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        let place = game::place_in_game(session);
        if std::mem::replace(&mut self.read_for, place.clone()) == place && !is_back {
            return;
        }
        let (pack, version) = (session.pack().clone(), session.packs.stack.version());
        host.jobs.start(READING_GAME, move |_| {
            let findings = place.map(|it| game::findings(&pack, &it, version)).unwrap_or_default();
            vec![Command::own(findings, |it: &mut Self, findings, _, _| {
                it.has_news |= !(findings.is_empty() && it.from_game.is_empty());
                it.from_game = findings;
            })]
        });
    }
}

impl Feature for Problems {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, &host.session) {
            (Action::Check, _) => {
                self.read_for = None;
                out.push(Panel::Problems);
            }
            (Action::FixSafely, Some(session)) => out.push(review_safe_fixes(session)),
            (Action::ShowText, Some(session)) => go_to_text_of_clip(session, out),
            _ => return false,
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel, pack: PackView<'_>, out: &mut Outbox) -> bool {
        match panel {
            Panel::Problems => self.list.show(ui, pack, out),
            Panel::Text => self.text.show(ui, pack, out),
            Panel::Inspector if pack.session.entry().is_some() && pack.session.clip().is_none() => {
                show_of_clip(ui, pack, out)
            }
            _ => return false,
        }
        true
    }

    /// One check runs at a time, and the next takes in all edits that were made meanwhile.
    fn begin_frame(&mut self, host: &mut Host, _: &mut Outbox) {
        self.read_game(host);
        let Some(session) = &host.session else { return };
        if (session.current_check().is_none() || self.has_news)
            && !session.is_in_gesture()
            && !host.jobs.is_running(CHECKING)
        {
            let (packs, from_game) = (Arc::clone(&session.packs), self.from_game.clone());
            self.has_news = false;
            host.jobs.start(CHECKING, |_| {
                let mut checked = CheckResult::of(packs);
                checked.findings.extend(from_game);
                checked.findings.sort_by_key(|it| it.problem.code);
                let checked = Arc::new(checked);
                vec![Command::with_session(|session| drop_later(session.checked.replace(checked)))]
            });
        }
    }
}

fn go_to_text_of_clip(session: &Session, out: &mut Outbox) {
    let Some((file, entry)) = session.entry().and_then(|it| session.pack().entry(it.id())) else {
        return;
    };
    if entry.clip().is_none() {
        return go_to_fault(entry, session, out);
    }
    let text = session.pack().content(file).and_then(|blob| blob.read().ok()).unwrap_or_default();
    let label = serde_json::Value::from(entry.name()).to_string();
    let start = text.windows(label.len()).position(|part| part == label.as_bytes());
    go_to(Place::Text(file.clone(), start.map_or(0..0, |at| at..at + label.len())), session, out);
}

fn review_safe_fixes(session: &Session) -> Command {
    let packs = Arc::clone(&session.packs);
    Command::work(PREPARING, move |progress| {
        let fixed = fix_all(&packs.stack, packs.level, progress);
        if fixed.mended.is_empty() {
            return vec![Notice::caution("No problem here has a fix that is safe").into()];
        }
        let line = |finding: &Finding| Some(describe(finding, finding.safe_fix()?));
        let title = format!("Fix {}", words::count(fixed.mended.len(), "problem"));
        let review = Review::new(
            "Apply the safe fixes",
            title,
            fixed.mended.iter().filter_map(line).collect(),
        );
        vec![review.of_pack(&packs, &fixed.pack)]
    })
}

fn review_fix(checked: &CheckResult, finding: &Finding, fix: &Fix) -> Command {
    let (packs, finding, fix) = (Arc::clone(&checked.packs), finding.clone(), fix.clone());
    Command::work(PREPARING, move |_| {
        let title = finding.problem.code.title().to_owned();
        let review = Review::new("Fix a problem", title, vec![describe(&finding, &fix)]);
        vec![match finding.fixed(packs.pack(), &fix, packs.stack.version()) {
            Ok(pack) => review.of_pack(&packs, &pack),
            Err(error) => Notice::refusal(error).into(),
        }]
    })
}

fn describe(finding: &Finding, fix: &Fix) -> String {
    words::prose(format!("{}  →  {}", finding.problem.message, fix.label()))
}
