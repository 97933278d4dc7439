//! Writing clips as a project for Blender or Blockbench.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;
use haymaker_core::project::{Project, ProjectKind};

use super::link::Linked;
use crate::folders::Folders;
use crate::window::base::Notice;
use crate::window::host::{Browse, ClipView, Command, Dialog, JobKind, Outbox, View};
use crate::window::session::{Scope, Session};
use crate::window::widgets::{Notes, choose, parts, row, segmented};
use crate::words;

const WRITING: JobKind = JobKind::awaited("Writing the project…", Scope::Pack).writing();
const WIDTH: Option<f32> = Some(260.0);

pub(super) struct SendDialog {
    path: String,
    folders: Folders,
    is_whole_pack: bool,
    links: bool,
    failure: Option<String>,
}

impl SendDialog {
    pub(super) fn new(session: &Session, folders: &Folders) -> Self {
        let folder = session.disk.home().path().and_then(Path::parent).unwrap_or(folders.packs());
        let name = words::folder_name(session.entry().map_or("arms", |it| it.name()));
        let path = folder.join(format!("{name}.glb")).display().to_string();
        Self { path, folders: folders.clone(), is_whole_pack: false, links: true, failure: None }
    }

    fn suggested_name(&self, session: &Session) -> String {
        let clip = session.entry().filter(|_| !self.is_whole_pack);
        words::folder_name(clip.map_or(session.pack().name(), |it| it.name()))
    }

    fn job(&self, open: ClipView<'_>, (file, kind): (std::path::PathBuf, ProjectKind)) -> Command {
        let (seen, stack, scenery) = (
            open.session.pack().clone(),
            Arc::clone(&open.session.packs.stack),
            open.view.scenery.clone(),
        );
        let all = open.session.pack().arm_clips();
        let clips =
            if self.is_whole_pack { all.cloned().collect() } else { vec![open.clip.clone()] };
        let (item, folders, links) =
            (open.session.cast().item.clone(), self.folders.clone(), self.links);
        Command::work(WRITING, move |progress| {
            let told = format!("Wrote {} to {}", words::count(clips.len(), "clip"), file.display());
            let bytes =
                Project::new(clips, item.as_ref(), &stack, (&scenery.library, &scenery.skin))
                    .encode(kind, progress);
            match bytes
                .map_err(anyhow::Error::from)
                .and_then(|it| Ok(folders.writer(&file).write_file(&file, &it)?))
            {
                Ok(()) => {
                    let link = links.then(|| Linked { file, options: None, seen }.into());
                    [Command::CloseDialog, Notice::done(told).into()]
                        .into_iter()
                        .chain(link)
                        .collect()
                }
                Err(error) => {
                    vec![Command::Fail("The project was not written", format!("{error:#}"))]
                }
            }
        })
    }
}

impl Dialog for SendDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        let Some(open) = ClipView::of(view) else { return out.push(Command::CloseDialog) };
        parts::title(ui, "Send to Blender or Blockbench", 520.0);
        let kind = ProjectKind::of(self.path.trim().as_ref());
        let kinds = [
            (
                Some(ProjectKind::Blender),
                "Blender",
                "A .glb, with an armature and the player's camera",
            ),
            (Some(ProjectKind::Blockbench), "Blockbench", "A .bbmodel, with Haymaker's rig"),
        ];
        if let Some(Some(kind)) = row(ui, "For", |ui| segmented(ui, kind, &kinds, WIDTH)) {
            self.path =
                Path::new(self.path.trim()).with_extension(kind.extension()).display().to_string();
        }
        let scopes = [
            (false, "This clip", "With the item that it is shown with"),
            (true, "All clips", "Every arm clip of the pack"),
        ];
        let suggested = self.suggested_name(open.session);
        row(ui, "What", |ui| choose(ui, &mut self.is_whole_pack, &scopes, WIDTH));
        let file = Path::new(self.path.trim());
        if let Some(kind) = kind.filter(|_| file.file_stem().is_some_and(|it| *it == *suggested)) {
            let name = format!("{}.{}", self.suggested_name(open.session), kind.extension());
            self.path = if file.ends_with(&name) {
                self.path.clone()
            } else {
                file.with_file_name(name).display().to_string()
            };
        }
        if parts::path_row(ui, "To", &mut self.path, (Browse::NewProject, true), out) {
            self.failure = None;
        }
        row(ui, "", |ui| ui.checkbox(&mut self.links, "Keep it linked"))
            .on_hover_text(super::LINK_HELP);
        let path = parts::typed_path(&self.path);
        match kind {
            Some(ProjectKind::Blender) => ui.note("In Blender, import it as glTF. Export to the same file, with Animation > Sampling Animations off"),
            Some(ProjectKind::Blockbench) => ui.note("Open it in Blockbench, and save the project"),
            None => ui.warning("The name has to end in .glb or .bbmodel"),
        }
        if path.as_ref().is_some_and(|it| it.exists()) {
            ui.warning("That file is there already. It is backed up, and replaced");
        }
        parts::failure(ui, self.failure.as_ref());
        let target = path.zip(kind);
        if parts::buttons(ui, "Write", target.is_some() && view.busy.is_none(), out) {
            out.extend(target.map(|it| self.job(open, it)));
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        self.path = path.display().to_string();
    }

    fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.failure)
    }
}
