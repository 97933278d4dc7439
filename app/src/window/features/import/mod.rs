//! Files of other tools: telling them from clip files, taking their clips in, and sending ours to them.

mod dialog;
mod link;
mod preview;
mod sending;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use haymaker_core::import::{Import, ImportOptions, Replaced};
use haymaker_core::model::Model;
use haymaker_core::pack::Pack;
use haymaker_core::{Progress, Version};

use crate::operations::import::{import_into, import_onto, sounds_of};
use crate::window::base::{Action, Notice, Workspace};
use crate::window::host::{
    Browse, Command, Destination, Feature, Host, JobKind, Opened, Outbox, Request,
};
use crate::window::session::{Edit, Navigation, Scope, Session};
use crate::window::widgets::PathDialog;
use crate::words;
use dialog::ImportDialog;
use link::{Link, Linked};
use sending::SendDialog;

const EXAMINING: JobKind = JobKind::awaited("Opening…", Scope::Nothing);
const IMPORTING: JobKind = JobKind::awaited("Importing…", Scope::Edits);

const FAILED: &str = "Nothing was imported";
const LINK_HELP: &str =
    "Whenever the other program saves the file, the clips take in its motion, as one undo step";

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted))
}

/// Under Scenes, a model is for the scene.
fn may_be_foreign(path: &Path, workspace: Workspace) -> bool {
    has_extension(path, "bbmodel")
        || has_extension(path, "json")
        || (Model::is_named_like_one(path) && workspace != Workspace::Scenes)
}

/// Opens the import dialog. Unless `is_asked_for`, a file that may be a clip file is opened instead.
fn examine(path: PathBuf, is_asked_for: bool) -> Command {
    Command::work(EXAMINING, move |_| {
        let must_import = is_asked_for || !has_extension(&path, "json");
        vec![match Import::open(&path) {
            Ok(import) if must_import || import.is_foreign() => {
                ImportDialog::new(path, import).into()
            }
            Err(error) if must_import => {
                Command::Fail(FAILED, format!("{}: {error}", path.display()))
            }
            _ => Request::Leave(Destination::ClipFile(path)).into(),
        }]
    })
}

/// What the dialog has come to.
struct Order {
    file: PathBuf,
    import: Arc<Import>,
    options: ImportOptions,
    is_onto: bool,
    links: bool,
}

fn told_of(file: &str, replaced: &Replaced) -> Notice {
    let told = match &Vec::from_iter(replaced.changed.iter().map(String::as_str))[..] {
        [] => format!("{file} has no new motion"),
        names => format!("Took the motion of {} from {file}", words::some_of(names, 3)),
    };
    match replaced.notes.first() {
        Some(note) => Notice::caution(format!("{told}. {}", words::prose(note))),
        None => Notice::done(told),
    }
}

impl Order {
    /// Baking can take long, so the work is done on a copy of the pack, and that is taken over.
    fn start(self, session: Option<&Session>, version: Version) -> Command {
        let open = session.map(|session| session.pack().clone());
        Command::work(IMPORTING, move |progress| {
            self.run(open, version, progress)
                .unwrap_or_else(|error| vec![Command::Fail(FAILED, format!("{error:#}"))])
        })
    }

    fn run(
        self,
        open: Option<Pack>,
        version: Version,
        progress: &Progress,
    ) -> anyhow::Result<Vec<Command>> {
        let (name, is_new) = (
            self.file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            open.is_none(),
        );
        let pack = open.unwrap_or_else(|| Pack::new(name.split('.').next().unwrap_or_default()));
        let (changed, first, notice) = if self.is_onto {
            let (changed, replaced) =
                import_onto((pack.clone(), None), &self.import, &self.options, version, progress)?;
            (changed, replaced.changed.first().cloned(), told_of(&name, &replaced))
        } else {
            let (mut sounds, mut notes) = sounds_of(&self.import, &self.file, progress);
            if pack.is_lone_file() && !std::mem::take(&mut sounds).is_empty() {
                notes
                    .push("a clip file by itself has no place for the project's sounds".to_owned());
            }
            let (changed, added) = import_into(
                pack.clone(),
                (&self.import, &sounds),
                &self.options,
                version,
                progress,
            )?;
            let remarks = Vec::from_iter(
                words::renamed(&added).into_iter().chain(notes.iter().map(words::prose)),
            );
            let told = [&[format!("Imported {}", words::count(added.len(), "clip"))], &remarks[..]]
                .concat()
                .join(". ");
            let notice =
                if remarks.is_empty() { Notice::done(told) } else { Notice::caution(told) };
            (changed, added.first().map(|it| it.name.clone()), notice)
        };
        let edit = Edit::of_files("Import", changed.changes_since(&pack)?.into());
        let opened = is_new.then(|| Opened { pack, ..Opened::default() }.into());
        let link = self
            .links
            .then(|| Linked { file: self.file, options: Some(self.options), seen: changed }.into());
        let first = first.map(|name| Navigation::OpenNamed(name).into());
        Ok(opened
            .into_iter()
            .chain([notice.into(), edit.into()])
            .chain(first)
            .chain(link)
            .collect())
    }
}

#[derive(Default)]
pub(crate) struct Importer {
    link: Option<Link>,
}

impl Feature for Importer {
    fn begin_frame(&mut self, host: &mut Host, _: &mut Outbox) {
        self.follow_link(host);
    }

    fn run(&mut self, action: Action, host: &mut Host, out: &mut Outbox) -> bool {
        match action {
            Action::ExportProject => {
                out.extend(host.session.as_ref().map(|it| SendDialog::new(it, &host.folders)))
            }
            Action::LinkedFile => {
                let file = host.session.as_mut().and_then(|it| it.linked_file.take());
                out.extend(
                    file.map(|it| Notice::done(format!("{} is no longer followed", it.display()))),
                );
            }
            Action::Import => {
                out.push(PathDialog::new("Import", "Next", Browse::ForeignFile, |path, out| {
                    out.push(examine(path, true))
                }))
            }
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, host: &mut Host, out: &mut Outbox) -> bool {
        match request {
            Request::Leave(Destination::Path { path, clip: None })
                if may_be_foreign(path, host.workspace) =>
            {
                out.push(examine(path.clone(), false))
            }
            _ => return false,
        }
        true
    }
}
