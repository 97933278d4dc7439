//! Exporting, and remembering how, so that the next time takes one key.

mod dialog;
mod pack_settings;
mod plan;
mod send_clip;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use haymaker_core::edit::StateId;
use haymaker_core::export::{Export, ExportError, destination};
use haymaker_core::pack::{Overwrite, PackPath};

use crate::folders::Folders;
use crate::game::Game;
use crate::window::base::{Action, Notice};
use crate::window::host::{Command, Feature, Host, JobKind, Outbox, Request, is_same_place};
use crate::window::session::{CheckResult, ExportOrder, PackStack, Scope, Session};
use crate::window::widgets::Message;
use crate::words;
use dialog::ExportDialog;
use pack_settings::PackSettings;
use send_clip::SendClip;

const EXPORTING: JobKind = JobKind::awaited("Exporting…", Scope::Pack).writing();

pub(crate) enum ExportCommand {
    Run(ExportJob),
    /// Repeats the last export of this pack.
    Again,
    Done(ExportJob),
    /// Gives later exports another name.
    Name(String),
}

#[derive(Clone)]
pub(crate) struct ExportJob {
    pub(crate) order: ExportOrder,
    /// About files that were changed since the last export wrote them.
    pub(crate) overwrite: Overwrite,
    /// Whether it is the one that Export again repeats.
    pub(crate) is_remembered: bool,
    /// Whether it is a repeat, whose warnings have been read before.
    pub(crate) is_repeat: bool,
}

/// The open pack, as a job needs it for an export.
pub(crate) struct Source {
    packs: Arc<PackStack>,
    home: Option<PathBuf>,
    is_saved: bool,
    /// What the game will list it as.
    pub(crate) name: String,
}

impl Source {
    pub(crate) fn of(session: &Session) -> Self {
        let name =
            words::export_name(session.notes.name.as_deref().unwrap_or(session.pack().name()));
        Self {
            packs: Arc::clone(&session.packs),
            home: session.disk.home().path().map(PathBuf::from),
            is_saved: !session.has_unsaved_work(),
            name,
        }
    }

    pub(crate) fn plan(&self, order: &ExportOrder) -> Result<Export, ExportError> {
        let (mut request, out) = (order.request(), destination(&order.path, &self.name)?);
        if self.home.as_ref().is_some_and(|home| is_same_place(home, &out)) {
            let text = "that is the open pack itself. Save it, or choose another place";
            return Err(ExportError::CannotReplace(out, text));
        }
        (request.version, request.source_path) = (self.packs.stack.version(), self.home.clone());
        Export::plan(self.packs.pack(), &request, &out)
    }
}

impl ExportJob {
    pub(crate) fn new(order: ExportOrder) -> Self {
        Self { order, overwrite: Overwrite::Refuse, is_remembered: true, is_repeat: false }
    }

    fn run(mut self, source: &Source, folders: &Folders) -> Result<Vec<Command>, ExportError> {
        self.order.path = destination(&self.order.path, &source.name)?;
        let writer = folders.writer(&self.order.path);
        let export = source.plan(&self.order)?;
        if self.overwrite == Overwrite::Refuse && !export.overtaken().is_empty() {
            self.overwrite = Overwrite::Allow;
            return Ok(vec![overtaken(&export.overtaken(), self).into()]);
        }
        let checked = CheckResult::of(Arc::clone(&source.packs));
        export.write(&writer)?;
        self.order.receipt = export.receipt();

        let clips = words::count(export.clip_count, "clip");
        let mut summary = format!("Exported {clips} to {}", self.order.path.display());
        let stays = export
            .kept
            .iter()
            .map(PackPath::file_name)
            .chain(export.kept_clips.iter().map(String::as_str));
        for (verb, names) in [
            ("Left out", export.left_out.iter().map(PackPath::file_name).collect()),
            ("Still there:", Vec::from_iter(stays)),
        ] {
            if !names.is_empty() {
                summary += &format!(". {verb} {}", words::some_of(&names, 3));
            }
        }
        summary += &format!(". {}", next_steps(&self.order.path, source.is_saved));
        let problems = words::tally(checked.serious()).filter(|_| self.order.clip.is_none());
        let outcome = match (&export.warnings[..], problems) {
            ([], None) => Notice::done(summary).into(),
            (warnings, Some(tally)) if warnings.is_empty() || self.is_repeat => {
                Notice::caution(format!("{summary}. Problems has {tally}")).into()
            }
            ([first, ..], None) if self.is_repeat => {
                Notice::caution(words::prose(format!("{summary}. But {first}"))).into()
            }
            (warnings, _) => {
                let text = format!("{summary}.\n\nBut:\n{}", warnings.join("\n"));
                Message::plain("Exported, with warnings", text).into()
            }
        };
        Ok(vec![Command::CloseDialog, ExportCommand::Done(self).into(), outcome])
    }
}

#[derive(Default)]
pub(crate) struct Exporter {
    /// The point of the history that the files were last seen at.
    saved: Option<StateId>,
}

/// What is left for the user to do.
fn next_steps(path: &Path, is_saved: bool) -> String {
    let in_game = match Game::of_pack(path) {
        Some(game) if game.enabled_packs().iter().any(|it| is_same_place(it, path)) => {
            "In the game, F3+T reloads it"
        }
        Some(_) => {
            "In the game, switch it on under Options > Resource Packs; from then on F3+T reloads it"
        }
        None => "The game loads it from its resourcepacks folder",
    };
    format!(
        "{in_game}. The project itself {}",
        if is_saved { "is saved" } else { "has unsaved changes" }
    )
}

impl Exporter {
    fn export_after_saving(session: &Session, game: Option<&Path>) -> Option<Command> {
        // One that lies in the game is there already.
        if session.disk.root().and_then(Game::of_pack).is_some() && session.notes.export.is_none() {
            return Some(Notice::done("Saved. In the game, F3+T reloads it").into());
        }
        Some(match (&session.notes.export, game) {
            _ if session.pack().is_of_emotes() => return None,
            (None, Some(game)) => {
                let path = dialog::unused_path(&game.join("resourcepacks"), false, session).into();
                ExportCommand::Run(ExportJob::new(ExportOrder { path, ..ExportOrder::default() }))
                    .into()
            }
            _ => ExportCommand::Again.into(),
        })
    }
    fn apply(&mut self, command: ExportCommand, host: &mut Host, out: &mut Outbox) {
        let Some(session) = &mut host.session else { return };
        match command {
            ExportCommand::Again => out.push(match session.notes.export.clone() {
                Some(order) => Command::from(ExportCommand::Run(ExportJob {
                    is_repeat: true,
                    ..ExportJob::new(order)
                })),
                None => Action::Export.into(),
            }),
            ExportCommand::Run(_) if host.jobs.is_running(EXPORTING) => {
                out.push(Notice::caution("The last export is still being written"));
            }
            ExportCommand::Run(job) => {
                session.refresh_stack(
                    host.settings.preferences.version(),
                    host.scenery.library.catalog(),
                );
                let (source, folders) = (Source::of(session), host.folders.clone());
                host.jobs.start(EXPORTING, move |_| {
                    job.run(&source, &folders).unwrap_or_else(|error| {
                        vec![Command::Fail("Nothing was exported", error.to_string())]
                    })
                });
            }
            ExportCommand::Done(ExportJob { order, is_remembered, .. }) => {
                if session.other_packs().packs.iter().any(|(it, _)| is_same_place(it, &order.path))
                {
                    out.push(Request::ReloadStack);
                }
                // JSON cannot hold a path that is not text.
                if is_remembered && order.path.to_str().is_some() {
                    host.settings.export_folder = order.path.parent().map(PathBuf::from);
                    session.notes.export = Some(order);
                }
            }
            ExportCommand::Name(name) => {
                // The new name is a new place, which the dialog has to show once.
                (session.notes.name, session.notes.export) = (Some(name), None);
            }
        }
    }
}

fn overtaken(files: &[&PackPath], job: ExportJob) -> Message {
    let files: String = files.iter().map(|file| format!("\n{file}")).collect();
    let text = format!(
        "Since the last export to {}, another program has changed:{files}\n\n\
                 If you go on, your clips and rules replace those of the same name there, and the \
                 files as they are now are kept among Haymaker's backups.",
        job.order.path.display()
    );
    let answers = vec![("Cancel", None), ("Export anyway", Some(ExportCommand::Run(job).into()))];
    Message::question("The exported pack has been changed", text, answers)
}

impl From<ExportCommand> for Command {
    fn from(command: ExportCommand) -> Self {
        Self::own(command, Exporter::apply)
    }
}

impl Feature for Exporter {
    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match (action, &host.session) {
            (Action::Export, Some(session)) => {
                out.push(ExportDialog::new(host.view(), session, &host.folders))
            }
            (Action::ExportAgain, _) => out.push(ExportCommand::Again),
            (Action::PackSettings, Some(session)) => out.push(PackSettings::new(session)),
            _ => return false,
        }
        true
    }

    fn end_frame(&mut self, host: &mut Host, out: &mut Outbox) {
        let Some(session) = host.session.as_ref().filter(|it| it.saved.is_some()) else { return };
        let (preferences, before) =
            (&host.settings.preferences, std::mem::replace(&mut self.saved, session.saved));
        if preferences.exports_on_save && before.is_some() && before != session.saved {
            out.extend(Self::export_after_saving(session, preferences.files.game.as_deref()));
        }
    }

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        match (request, &host.session) {
            (Request::SendClip(clip), Some(session)) => out.push(SendClip::new(session, clip)),
            _ => return false,
        }
        true
    }
}
