//! Export Preview: the open clip, or some seconds of play, as a picture or an animation.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;
use egui::{ProgressBar, Ui};
use haymaker_core::Progress;
use haymaker_core::clip::ClipEntry;

use crate::colours::COLOURS;
use crate::folders::Folders;
use crate::picture::{Around, Film, Kind, Orbit, Recording, Viewpoint};
use crate::window::base::Notice;
use crate::window::host::{Browse, ClipView, Command, Dialog, Job, JobKind, Outbox, View};
use crate::window::session::{Scope, Session};
use crate::window::widgets::{Notes, choose, parts, row, segmented};
use crate::words;

const FILMING: JobKind = JobKind::background("filming", Scope::Nothing);

const HEIGHTS: [(u32, &str, &str); 3] = [
    (360, "Small", "360 pixels high"),
    (720, "Medium", "720 pixels high"),
    (1080, "Large", "1080 pixels high"),
];
const WIDTH: Option<f32> = Some(280.0);

type Encode = Box<dyn FnOnce(&Progress) -> anyhow::Result<Vec<u8>> + Send>;

pub(crate) struct PreviewDialog {
    /// With none, it is of the open clip.
    recording: Option<Arc<Recording>>,
    path: String,
    folders: Folders,
    height: u32,
    orbit: Orbit,
    is_orbit: bool,
    is_transparent: bool,
    progress: Option<Progress>,
    failure: Option<String>,
}

impl Drop for PreviewDialog {
    fn drop(&mut self) {
        self.progress.iter().for_each(Progress::cancel);
    }
}

impl PreviewDialog {
    pub(crate) fn new(session: &Session, orbit: Orbit, folders: &Folders) -> Self {
        let folder = session.disk.home().path().and_then(Path::parent).unwrap_or(folders.packs());
        let name = words::folder_name(session.entry().map_or("preview", ClipEntry::name));
        let path = folder.join(format!("{name}.gif")).display().to_string();
        Self {
            recording: None,
            path,
            folders: folders.clone(),
            height: HEIGHTS[0].0,
            orbit,
            is_orbit: false,
            is_transparent: false,
            progress: None,
            failure: None,
        }
    }

    pub(crate) fn of_recording(mut self, recording: Arc<Recording>) -> Self {
        self.path = Path::new(&self.path).with_file_name("playtest.gif").display().to_string();
        self.recording = Some(recording);
        self
    }

    fn settings(&mut self, ui: &mut Ui, kind: Option<Kind>, out: &mut Outbox) {
        row(ui, "As", |ui| {
            let options = [
                (Some(Kind::Gif), "GIF", "An animation that plays everywhere, in 256 colours"),
                (Some(Kind::Apng), "APNG", "An animation in full colour"),
                (Some(Kind::Mp4), "MP4", "A video with the sounds. It needs ffmpeg"),
                (Some(Kind::Png), "PNG", "One picture, at the playhead"),
            ];
            let options = &options[..options.len() - usize::from(self.recording.is_some())];
            if let Some(Some(kind)) = segmented(ui, kind, options, WIDTH) {
                self.path = Path::new(self.path.trim())
                    .with_extension(kind.extension())
                    .display()
                    .to_string();
            }
        });
        row(ui, "Size", |ui| choose(ui, &mut self.height, &HEIGHTS, WIDTH));
        let views = [
            (false, "Player", "What the player sees"),
            (true, "Orbit", "From where the orbit view is"),
        ];
        if self.recording.is_none() {
            row(ui, "View", |ui| choose(ui, &mut self.is_orbit, &views, WIDTH));
            let transparent = egui::Checkbox::new(&mut self.is_transparent, "Transparent");
            row(ui, "", |ui| ui.add_enabled(kind != Some(Kind::Mp4), transparent))
                .on_hover_text("Leave out the sky and the ground");
        }
        if parts::path_row(ui, "To", &mut self.path, (Browse::NewPicture, true), out) {
            self.failure = None;
        }
    }

    /// What it would be, and the work of making it.
    fn plan(&self, view: View<'_>, kind: Option<Kind>) -> anyhow::Result<(String, Encode)> {
        let kind = kind.context("the name has to end in .gif, .apng, .mp4 or .png")?;
        let size @ [width, height] =
            [(self.height as f32 * view.preferences.aspect_ratio()).round() as u32, self.height];
        let (delays, back, encode): (_, _, Encode) = match self.recording.clone() {
            Some(recording) => {
                let scenery = view.scenery.clone();
                (
                    kind.delays(recording.seconds())?,
                    "",
                    Box::new(move |progress| recording.encode((kind, size), &scenery, progress)),
                )
            }
            None => {
                let film = self.film(ClipView::of(view).context("no clip is open")?, kind, size);
                let back = if film.returns() { ", with the way back to rest" } else { "" };
                (film.delays()?, back, Box::new(move |progress| film.encode(progress)))
            }
        };
        let seconds = words::decimal(f64::from(delays.iter().sum::<u32>()) / 1000.0, 2);
        let what = if kind == Kind::Png {
            "at the playhead".to_owned()
        } else {
            format!("{seconds} s at real speed{back}")
        };
        Ok((format!("{width}×{height}, {what}"), encode))
    }

    fn film(&self, open: ClipView<'_>, kind: Kind, size: [u32; 2]) -> Film {
        let playhead = &open.session.playhead;
        let around = Around::of(open.clip.format());
        let orbit = if self.orbit.around == around { self.orbit } else { Orbit::new(around) };
        Film {
            clip: Some(open.clip.clone()),
            performance: open.session.performance().cloned(),
            staging: (**open.session.staging()).clone(),
            scenery: open.view.scenery.clone(),
            kind,
            size,
            stack: Arc::clone(&open.session.packs.stack),
            viewpoint: if self.is_orbit { Viewpoint::Orbit(orbit) } else { Viewpoint::Player },
            is_transparent: self.is_transparent && kind != Kind::Mp4,
            times: if kind == Kind::Png {
                playhead.time()..=playhead.time()
            } else {
                playhead.played(open.clip)
            },
            blends_out: open.preferences.blends && kind != Kind::Png,
        }
    }

    fn start(&mut self, encode: Encode, path: PathBuf, out: &mut Outbox) {
        self.failure = None;

        let folders = self.folders.clone();
        let job = Job::new(FILMING, move |progress| {
            let bytes = encode(progress);
            if progress.is_cancelled() {
                return Vec::new();
            }
            match bytes.and_then(|bytes| Ok(folders.writer(&path).write_file(&path, &bytes)?)) {
                Ok(()) => vec![
                    Command::CloseDialog,
                    Notice::done(format!("Saved {}", path.display())).into(),
                ],
                Err(error) => {
                    vec![Command::Fail("The preview was not saved", format!("{error:#}"))]
                }
            }
        });
        self.progress = Some(job.progress.clone());
        out.push(job);
    }
}

impl Dialog for PreviewDialog {
    fn show(&mut self, ui: &mut Ui, view: View<'_>, out: &mut Outbox) {
        parts::title(ui, "Export Preview", 520.0);
        self.progress.take_if(|_| self.failure.is_some());
        let kind = Kind::of(self.path.trim().as_ref());
        ui.add_enabled_ui(self.progress.is_none(), |ui| self.settings(ui, kind, out));
        let planned = self.plan(view, kind).map_err(|error| error.to_string());
        let path = parts::typed_path(&self.path);
        if let Ok((what, _)) = &planned {
            let replaces = if path.as_ref().is_some_and(|it| it.exists()) {
                ". It replaces the file that is there, which is kept among the backups"
            } else {
                ""
            };
            ui.note(format!("{what}{replaces}"));
            if let Some(progress) = &self.progress {
                let share = progress.share().unwrap_or_default();
                ui.add(ProgressBar::new(share).desired_height(8.0).fill(COLOURS.selection));
                ui.ctx().request_repaint_after_secs(0.1);
            }
        }
        parts::failure(ui, planned.as_ref().err().or(self.failure.as_ref()));
        let is_ready = planned.is_ok() && path.is_some() && self.progress.is_none();
        if parts::buttons(ui, "Export", is_ready, out)
            && let (Ok((_, encode)), Some(path)) = (planned, path)
        {
            self.start(encode, path, out);
        }
    }

    fn take_path(&mut self, path: &Path, _: &mut Outbox) {
        self.path = path.display().to_string();
    }

    fn failure_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.failure)
    }
}
