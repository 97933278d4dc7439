//! Files of other tools: telling them from clip files, and adding their clips to a pack.

mod dialog;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use haymaker_core::Version;
use haymaker_core::import::{Import, ImportOptions};
use haymaker_core::pack::Pack;

use crate::operations::import::import_into;
use crate::window::base::{Action, Notice};
use crate::window::host::{
    Browse, Command, Destination, Feature, Host, JobKind, Opened, Outbox, Request,
};
use crate::window::session::{Edit, Navigation, Scope, Session};
use crate::window::widgets::PathDialog;
use crate::words;
use dialog::ImportDialog;

const EXAMINING: JobKind = JobKind::awaited("Opening…", Scope::Nothing);
const IMPORTING: JobKind = JobKind::awaited("Importing…", Scope::Edits);

const FAILED: &str = "Nothing was imported";

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted))
}

fn may_be_foreign(path: &Path) -> bool {
    has_extension(path, "bbmodel") || has_extension(path, "json")
}

/// Opens the import dialog. Unless `is_asked_for`, a file that may be a clip file is opened instead.
fn examine(path: PathBuf, is_asked_for: bool) -> Command {
    Command::work(EXAMINING, move |_| {
        let must_import = is_asked_for || has_extension(&path, "bbmodel");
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

/// Baking can take long, so the clips are added to a copy of the pack, and that is taken over.
fn add(
    session: Option<&Session>,
    name: String,
    import: Arc<Import>,
    options: ImportOptions,
    version: Version,
) -> Command {
    let open = session.map(|session| session.pack().clone());
    Command::work(IMPORTING, move |progress| {
        let is_new = open.is_none();
        let pack = open.unwrap_or_else(|| Pack::new(name.split('.').next().unwrap_or_default()));
        let (changed, added) = match import_into(pack.clone(), &import, &options, version, progress)
        {
            Ok(imported) => imported,
            Err(error) => return vec![Command::Fail(FAILED, error.to_string())],
        };
        let writes = match changed.changes_since(&pack) {
            Ok(writes) => writes.into(),
            Err(error) => return vec![Command::Fail(FAILED, error.to_string())],
        };
        let told = [format!("Imported {}", words::count(added.len(), "clip"))]
            .into_iter()
            .chain(words::renamed(&added));
        let told = told.collect::<Vec<_>>().join(". ");
        let is_plain = added.iter().all(|clip| clip.name == clip.wanted);
        let opened = is_new.then(|| Opened { pack, ..Opened::default() }.into());
        let edit = Edit::of_files("Import", writes);
        let first = added.first().map(|clip| Navigation::OpenNamed(clip.name.clone()).into());
        let notice = if is_plain { Notice::done(told) } else { Notice::caution(told) };
        opened.into_iter().chain([notice.into(), edit.into()]).chain(first).collect()
    })
}

pub(crate) struct Importer;

impl Feature for Importer {
    fn run(&mut self, action: Action, _: &mut Host, out: &mut Outbox) -> bool {
        match action {
            Action::Import => {
                out.push(PathDialog::new("Import", "Next", Browse::ForeignFile, |path, out| {
                    out.push(examine(path, true))
                }))
            }
            _ => return false,
        }
        true
    }

    fn answer(&mut self, request: &Request, _: &mut Host, out: &mut Outbox) -> bool {
        match request {
            Request::Leave(Destination::Path { path, clip: None }) if may_be_foreign(path) => {
                out.push(examine(path.clone(), false))
            }
            _ => return false,
        }
        true
    }
}
