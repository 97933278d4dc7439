//! Noticing what other programs do to the open pack, and taking that in.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use haymaker_core::pack::{Conflict, Disk, Home, Merge, OutsideChanges, Overwrite, Pack, PackPath};
use notify_debouncer_full::notify::EventKind::{Create, Modify, Remove};
use notify_debouncer_full::notify::event::ModifyKind;
use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use super::merge::MergeDialog;
use super::questions::conflict;
use super::{FileCommand, Files, SAVING};
use crate::window::base::Notice;
use crate::window::host::{Command, Destination, Host, Job, JobKind, Outbox, Request};
use crate::window::session::{Edit, Scope, Session, Stamp};
use crate::window::widgets::Diff;
use crate::words;

const FINDING_CHANGES: JobKind = JobKind::background("looking for changes", Scope::Files);
const WATCHING: JobKind = JobKind::background("watching", Scope::Pack);

/// How long the files have to be left alone, so that none is read while it is half written.
const QUIET: Duration = Duration::from_millis(250);

/// How often a home that is gone is looked for.
const SEARCH_SECONDS: f64 = 1.0;

type Watcher = Debouncer<RecommendedWatcher, NoCache>;

#[derive(Default)]
pub(crate) struct Watch {
    home: Home,
    /// Where the system cannot report changes, the files are looked at when the window gets the focus.
    watcher: Option<Watcher>,
    has_changed: Arc<AtomicBool>,
    /// A watcher stays with the folder that it began on, so a replaced folder needs a new one.
    is_replaced: Arc<AtomicBool>,
    /// While the home is gone, when to look for it again.
    next_search: Option<f64>,
}

pub(crate) enum ExternalCommand {
    Watching(Option<Box<Watcher>>),
    Gone,
    /// Looks at the files once more, as what was found is out of date.
    Retry(Option<HeldSave>),
    /// Merges, taking the other program's side in these conflicts.
    Decide(ExternalChange, BTreeSet<Conflict>),
    /// The last is whether its conflicts have been decided.
    Merged(ExternalChange, Box<Merge>, bool),
}

/// Changes that were found on disk.
#[derive(Clone)]
pub(crate) struct ExternalChange {
    changes: Arc<OutsideChanges>,
    stamp: Stamp,
    save: Option<HeldSave>,
    /// From what is here to what the other program wrote, in all that both have changed.
    pub(super) diff: Arc<Diff>,
}

/// A save that waits for a merge.
#[derive(Clone)]
pub(crate) struct HeldSave {
    pub(super) blocked_by: Vec<PackPath>,
    pub(super) then: Option<Destination>,
}

impl ExternalChange {
    pub(super) fn decide(self, taken: BTreeSet<Conflict>) -> Command {
        Command::Stamped {
            stamp: self.stamp,
            otherwise: vec![ExternalCommand::Retry(self.save.clone()).into()],
            then: vec![ExternalCommand::Decide(self, taken).into()],
        }
    }
}

impl Watch {
    pub(super) fn note_change(&self) {
        self.has_changed.store(true, Ordering::Relaxed);
    }
}

impl Files {
    pub(crate) fn update_watch(&mut self, host: &mut Host) {
        let (now, is_back) = host
            .context
            .input(|input| (input.time, input.events.contains(&egui::Event::WindowFocused(true))));
        let home = host.session.as_ref().map(|session| session.disk.home());
        if home.unwrap_or(&Home::Nowhere) != &self.watch.home {
            self.watch = Watch::default();
            self.start_watching(host);
        } else if !host.jobs.is_running(WATCHING) {
            match self.watch.next_search {
                Some(due) if now < due => {
                    host.context.request_repaint_after_secs((due - now) as f32)
                }
                Some(_) => self.start_watching(host),
                None if self.watch.is_replaced.swap(false, Ordering::Relaxed) => {
                    self.start_watching(host)
                }
                None => {}
            }
        }
        if is_back && self.watch.watcher.is_none() {
            self.watch.note_change();
        }
        let is_free = !host.has_dialog
            && !host.session.as_ref().is_some_and(Session::is_in_gesture)
            && ![SAVING, FINDING_CHANGES].iter().any(|&it| host.jobs.is_running(it));
        if is_free && self.watch.has_changed.swap(false, Ordering::Relaxed) {
            self.find_changes(None, host);
        }
    }

    fn start_watching(&mut self, host: &mut Host) {
        let disk = host.session.as_ref().map(|session| session.disk.clone()).unwrap_or_default();
        (self.watch.home, self.watch.watcher) = (disk.home().clone(), None);
        let flags = [&self.watch.has_changed, &self.watch.is_replaced].map(Arc::clone);
        let context = host.context.clone();
        host.jobs.cancel(WATCHING);
        host.jobs.start(WATCHING, move |_| {
            let watcher = watch(&disk, move |is_home_itself| {
                flags[usize::from(is_home_itself)].store(true, Ordering::Relaxed);
                context.request_repaint();
            });
            vec![if disk.is_gone() {
                ExternalCommand::Gone.into()
            } else {
                ExternalCommand::Watching(watcher.map(Box::new)).into()
            }]
        });
    }

    pub(crate) fn find_changes(&mut self, save: Option<HeldSave>, host: &mut Host) {
        let Some(session) = &host.session else { return };
        let (pack, disk) = (session.pack().clone(), session.disk.clone());
        let (stamp, retry) = (session.stamp(Scope::Files), ExternalCommand::Retry(save.clone()));
        let job = Job::new(FINDING_CHANGES, move |_| match (disk.outside_changes(), save) {
            (Ok(Some(changes)), save) => {
                let merge = Box::new(changes.merge(&pack, &BTreeSet::new()));
                let diff = Arc::new(difference(&changes, &pack, &merge));
                let change = ExternalChange { changes: Arc::new(changes), stamp, save, diff };
                vec![ExternalCommand::Merged(change, merge, false).into()]
            }
            (_, Some(save)) => vec![conflict(&save.blocked_by, save.then).into()],
            // Files that cannot be read now are looked at again when they change, or at a save.
            (_, None) => Vec::new(),
        });
        host.jobs.add(job.if_outdated(retry));
    }

    pub(crate) fn follow_disk(
        &mut self,
        command: ExternalCommand,
        host: &mut Host,
        out: &mut Outbox,
    ) {
        let Some(session) = &host.session else { return };
        match command {
            ExternalCommand::Watching(watcher) => {
                (self.watch.watcher, self.watch.next_search) = (watcher.map(|it| *it), None);
                // Something may have changed before the watch began.
                self.watch.note_change();
            }
            ExternalCommand::Gone => {
                let next = host.context.input(|input| input.time) + SEARCH_SECONDS;
                if self.watch.next_search.replace(next).is_none() {
                    let text = "The pack's files are gone from the disk. Save to write them again";
                    out.push(Notice::caution(text));
                }
            }
            ExternalCommand::Retry(save) => {
                self.watch.note_change();
                out.extend(save.map(HeldSave::resume));
            }
            ExternalCommand::Decide(change, taken) => {
                let pack = session.pack().clone();
                let retry = ExternalCommand::Retry(change.save.clone());
                let job = Job::new(FINDING_CHANGES, move |_| {
                    let merge = Box::new(change.changes.merge(&pack, &taken));
                    vec![ExternalCommand::Merged(change, merge, true).into()]
                });
                host.jobs.add(job.if_outdated(retry));
            }
            ExternalCommand::Merged(change, merge, is_decided) => {
                let needs_asking = !is_decided && !merge.conflicts.is_empty();
                let is_busy = needs_asking && host.has_dialog && change.save.is_none();
                if is_busy || session.is_in_gesture() {
                    out.push(ExternalCommand::Retry(change.save));
                } else if needs_asking {
                    out.push(MergeDialog::new(change, merge.conflicts));
                } else {
                    self.take_in(*merge, host, out);
                    out.extend(change.save.map(HeldSave::resume));
                }
            }
        }
    }

    fn take_in(&mut self, merge: Merge, host: &mut Host, out: &mut Outbox) {
        let Some(session) = &mut host.session else { return };
        let was_saved = !session.has_unsaved_work();
        let files = match &merge.writes[..] {
            [] => None,
            [only] => Some(only.path.file_name().to_owned()),
            several => Some(words::count(several.len(), "file")),
        };
        let paths: Vec<_> = merge.writes.iter().map(|write| write.path.to_string()).collect();
        let (label, verb) = if was_saved { ("Reload", "Reloaded") } else { ("Merge", "Merged") };
        let edit = Edit::of_files(label, merge.writes.into());
        session.edit_now(edit, &host.settings.preferences);
        session.set_disk(merge.disk, was_saved.then(|| session.document().state()));

        out.push(Request::ReloadAssets);
        let broken = session
            .pack()
            .problems()
            .into_iter()
            .find(|it| it.problem.is_error() && paths.contains(&it.file));
        let notice = |files| match broken.filter(|it| it.clip.is_none()) {
            Some(it) => Notice::caution(format!(
                "{verb} {files}, which another program has broken at line {}",
                it.problem.line
            )),
            None => Notice::done(format!("{verb} {files}, which another program changed")),
        };
        out.extend(files.map(notice));
    }
}

impl HeldSave {
    fn resume(self) -> Command {
        FileCommand::Save { overwrite: Overwrite::Refuse, then: self.then }.into()
    }
}

fn difference(changes: &OutsideChanges, pack: &Pack, mine: &Merge) -> Diff {
    if mine.conflicts.is_empty() {
        return Diff::default();
    }
    let mut theirs = changes.merge(pack, &mine.conflicts.iter().cloned().collect()).writes;
    for write in &mut theirs {
        if let Some(own) = mine.writes.iter().find(|own| own.path == write.path) {
            write.old.clone_from(&own.new);
        }
    }
    theirs.retain(|write| write.old != write.new);
    Diff::of(&theirs)
}

/// `on_change` is told whether it is the home itself, or a folder above it, that has changed.
fn watch(disk: &Disk, on_change: impl Fn(bool) + Send + 'static) -> Option<Watcher> {
    // A lone file is watched through its folder, since editors save by replacing it.
    let (folder, depth) = match disk.folder() {
        Some(folder) => (folder, RecursiveMode::Recursive),
        None => (disk.root()?.to_owned(), RecursiveMode::NonRecursive),
    };
    let watched = folder.clone();
    let handle = move |events: DebounceEventResult| {
        let Ok(events) = events else { return on_change(false) };
        for event in events.iter().filter(|event| !event.kind.is_access()) {
            let moves = matches!(event.kind, Create(_) | Remove(_) | Modify(ModifyKind::Name(_)));
            if moves && event.paths.iter().any(|path| watched.starts_with(path)) {
                on_change(true);
            } else if event.need_rescan()
                || event.paths.iter().any(|path| path.starts_with(&watched))
            {
                on_change(false);
            }
        }
    };
    let mut watcher: Watcher =
        new_debouncer_opt(Config::default().with_timeout(QUIET), handle, NoCache).ok()?;
    watcher.watch(&folder, depth).ok()?;
    // Some systems tell only the folder above of a rename. Without it, the rest still works.
    let _ = folder.parent().map(|parent| watcher.watch(parent, RecursiveMode::NonRecursive));
    Some(watcher)
}

impl From<ExternalCommand> for Command {
    fn from(command: ExternalCommand) -> Self {
        Self::own(command, Files::follow_disk)
    }
}
