//! Loading other packs beside the open one, and copying clips from them.

use std::path::PathBuf;
use std::sync::Arc;

use haymaker_core::Progress;
use haymaker_core::export::with_clip_from;
use haymaker_core::pack::Pack;
use haymaker_core::stack::Level;

use super::Rules;
use crate::window::base::{Notice, Panel};
use crate::window::host::{Browse, Command, Host, JobKind, Outbox, is_same_place};
use crate::window::session::{OtherPacks, Scope, Session};
use crate::window::widgets::{PREPARING, PathDialog, Review};

const STACKING: JobKind = JobKind::awaited("Opening the other packs…", Scope::Pack);

pub(crate) enum StackCommand {
    /// Puts a pack below all the others.
    Add(PathBuf),
    /// The path of the pack at each level; the open pack has `None`.
    Arrange(Vec<Option<PathBuf>>),
    /// Reads the other packs again.
    Reload,
    Loaded(OtherPacks),
}

impl Rules {
    pub(crate) fn restack(&mut self, command: StackCommand, host: &mut Host, out: &mut Outbox) {
        let Some(session) = &mut host.session else { return };
        let order = session.notes.order();
        match command {
            StackCommand::Add(path) => {
                let own = session.disk.home().path();
                let mut present = order.iter().filter_map(|it| it.as_deref().or(own));
                if present.any(|other| is_same_place(other, &path)) {
                    return out.push(Notice::caution("That pack is in the stack already"));
                }
                let loaded = session.other_packs().packs.clone();
                out.push(Command::work(STACKING, move |progress| {
                    add(path, order, loaded, progress)
                }));
                out.push(Panel::Stack);
            }
            StackCommand::Arrange(order) => {
                let loaded = session.other_packs().packs.clone();
                out.push(Command::work(STACKING, move |progress| load(order, &loaded, progress)));
            }
            StackCommand::Reload => {
                out.push(Command::work(STACKING, |progress| load(order, &[], progress)))
            }
            StackCommand::Loaded(other_packs) => {
                session.notes.stack =
                    other_packs.packs.iter().map(|(path, _)| path.clone()).collect();
                session.notes.level = other_packs.level;
                session.set_other_packs(other_packs);
            }
        }
    }
}

fn add(
    path: PathBuf,
    mut order: Vec<Option<PathBuf>>,
    mut loaded: Vec<(PathBuf, Pack)>,
    progress: &Progress,
) -> Vec<Command> {
    match Pack::open_until(&path, progress) {
        Ok((pack, _)) => loaded.push((path.clone(), pack)),
        Err(error) => return vec![Command::Fail("The pack was not added", error.to_string())],
    }
    order.push(Some(path));
    load(order, &loaded, progress)
}

fn load(
    order: Vec<Option<PathBuf>>,
    loaded: &[(PathBuf, Pack)],
    progress: &Progress,
) -> Vec<Command> {
    let (mut other_packs, mut commands) = (OtherPacks::default(), Vec::new());
    for path in order {
        let Some(path) = path else {
            other_packs.level = other_packs.packs.len();
            continue;
        };
        let known = loaded.iter().find(|(known, _)| *known == path);
        match known
            .map_or_else(|| Pack::open_until(&path, progress).map(|it| it.0), |it| Ok(it.1.clone()))
        {
            Ok(pack) => other_packs.packs.push((path, pack)),
            Err(error) => {
                // Its drive may only be unplugged, so it keeps its place.
                let name =
                    format!("{} (not found)", path.file_name().unwrap_or_default().display());
                other_packs.packs.push((path, Pack::from_files(&name, [])));
                commands.push(
                    Notice::refusal(format!(
                        "a pack of the stack counts as empty for now: {error}"
                    ))
                    .into(),
                );
            }
        }
    }
    commands.push(StackCommand::Loaded(other_packs).into());
    commands
}

/// Brings a clip of the pack at a level into the open one.
pub(crate) fn review_copy(session: &Session, level: Level, clip: &str) -> Command {
    let (packs, clip) = (Arc::clone(&session.packs), clip.to_owned());
    Command::work(PREPARING, move |_| {
        let source = &packs.stack.packs()[level];
        let reasons =
            vec!["Its copy for the other hand, its sounds and its rules come with it".to_owned()];
        let title = format!("Copy {clip} from {}", source.name());
        let review = Review::new("Copy a clip from another pack", title, reasons);
        vec![match with_clip_from(source, &clip, packs.pack(), packs.stack.version()) {
            Ok(pack) => review.of_pack(&packs, &pack),
            Err(error) => Command::Fail("The clip was not copied", error.to_string()),
        }]
    })
}

pub(crate) fn path_dialog() -> PathDialog {
    PathDialog::new("Add a pack to the stack", "Add", Browse::Folder, |path, out| {
        out.accept(StackCommand::Add(path));
    })
}

impl From<StackCommand> for Command {
    fn from(command: StackCommand) -> Self {
        Self::own(command, Rules::restack)
    }
}
