//! A file that stays linked: whenever another program saves it, the clips take in its motion.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use haymaker_core::edit::Document;
use haymaker_core::import::{Import, ImportOptions};
use haymaker_core::pack::Pack;
use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use super::{Importer, told_of};
use crate::operations::import::import_onto;
use crate::window::base::Notice;
use crate::window::host::{Command, Host, Job, JobKind, Outbox};
use crate::window::session::{Edit, Scope};

const UPDATING: JobKind = JobKind::awaited("Reading the linked file…", Scope::Edits);
/// How long the file has to be left alone, so that it is not read while it is half written.
const QUIET: Duration = Duration::from_millis(400);

/// What a link is made from.
pub(super) struct Linked {
    pub(super) file: PathBuf,
    /// With none, bones go by their names.
    pub(super) options: Option<ImportOptions>,
    /// Each clip as the file was last seen to have it. One that is still so in the file is left alone, so
    /// that an edit made here survives a save there.
    pub(super) seen: Pack,
}

pub(super) struct Link {
    linked: Linked,
    has_changed: Arc<AtomicBool>,
    _watcher: Debouncer<RecommendedWatcher, NoCache>,
}

impl From<Linked> for Command {
    fn from(linked: Linked) -> Self {
        Self::own(linked, Importer::link)
    }
}

impl Importer {
    fn link(&mut self, linked: Linked, host: &mut Host, out: &mut Outbox) {
        let has_changed = Arc::new(AtomicBool::new(false));
        let (flag, context, name) = (
            Arc::clone(&has_changed),
            host.context.clone(),
            linked.file.file_name().map(ToOwned::to_owned),
        );
        let handle = move |events: DebounceEventResult| {
            let mut events =
                events.iter().flatten().filter(|it| !it.kind.is_access() && !it.kind.is_remove());
            if events.any(|event| event.paths.iter().any(|it| it.file_name() == name.as_deref())) {
                flag.store(true, Ordering::Relaxed);
                context.request_repaint();
            }
        };
        // Programs save by replacing a file, so it is its folder that is watched.
        let watcher = new_debouncer_opt(Config::default().with_timeout(QUIET), handle, NoCache)
            .and_then(|mut it: Debouncer<_, _>| {
                it.watch(linked.file.parent().unwrap_or(&linked.file), RecursiveMode::NonRecursive)
                    .map(|()| it)
            });
        match (watcher, &mut host.session) {
            (Ok(watcher), Some(session)) => {
                session.linked_file = Some(linked.file.clone());
                self.link = Some(Link { linked, has_changed, _watcher: watcher });
            }
            (Err(error), _) => out.push(Notice::refusal(format!(
                "{} cannot be followed: {error}",
                linked.file.display()
            ))),
            _ => {}
        }
    }

    pub(super) fn follow_link(&mut self, host: &mut Host) {
        self.link.take_if(|link| {
            host.session.as_ref().and_then(|it| it.linked_file.as_ref()) != Some(&link.linked.file)
        });
        let Some((link, session)) = self.link.as_ref().zip(host.session.as_ref()) else { return };
        let is_free = !host.has_dialog && !session.is_in_gesture() && host.jobs.awaited().is_none();
        if !(is_free && link.has_changed.swap(false, Ordering::Relaxed)) {
            return;
        }
        let Linked { file, options, seen } = &link.linked;
        let (file, options, seen, pack) =
            (file.clone(), options.clone(), seen.clone(), session.pack().clone());
        let version = host.settings.preferences.version();
        let job = Job::new(UPDATING, move |progress| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let update = || {
                let import = Import::open(&file)?;
                // A bone that only now moves is found by its name.
                let mut own = import.options(Default::default());
                if let Some(options) = options {
                    own.bones.retain(|_, bone| options.bones.values().all(|it| it != bone));
                    own = ImportOptions {
                        bones: own.bones.into_iter().chain(options.bones).collect(),
                        ..options
                    };
                }
                let (new, replaced) =
                    import_onto((pack.clone(), Some(&seen)), &import, &own, version, progress)?;
                let mut seen = Document::new(seen, version).stopped_by(progress);
                seen.edit("Import", |edit| import.replace_in(edit, &own, None))?;
                anyhow::Ok((new.changes_since(&pack)?, replaced, seen.pack().clone()))
            };
            match update() {
                Ok((writes, replaced, seen)) => {
                    let edit = Edit::of_files("Linked update", writes.into());
                    vec![
                        edit.into(),
                        told_of(&name, &replaced).into(),
                        Command::own(seen, Self::note_seen),
                    ]
                }
                Err(error) => vec![
                    Notice::refusal(format!("{name} has changed, but was not taken in: {error:#}"))
                        .into(),
                ],
            }
        });
        host.jobs.add(job.if_outdated(Command::own((), Self::retry)));
    }

    fn note_seen(&mut self, seen: Pack, _: &mut Host, _: &mut Outbox) {
        if let Some(link) = &mut self.link {
            link.linked.seen = seen;
        }
    }

    fn retry(&mut self, (): (), _: &mut Host, _: &mut Outbox) {
        self.link.iter().for_each(|it| it.has_changed.store(true, Ordering::Relaxed));
    }
}
