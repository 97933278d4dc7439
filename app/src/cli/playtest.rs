//! `haymaker playtest`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, anyhow};
use haymaker_core::Version;

use haymaker_core::playtest::{
    Appearance, Camera, ExternalClip, Input, Line, Order, Report, Runner, Scene, Setup, Snapshot,
    Tone, read_script,
};
use serde_json::json;

use super::{Format, Outcome, open_stack, output, print, printable, status, tell};
use crate::picture::{Scenery, Watcher, parse_size, still};

const EXAMPLES: &str = "\
Examples:
  haymaker playtest walk.lua --frames 120 --hold moveForward:10-70
  haymaker playtest fox.lua --frames 60 --model Fox.glb --picture fox.png
  haymaker playtest combo.lua --frames 300 --pack my_pack --hold primaryFire:1
  haymaker playtest --frames 600 --scene arena.scene.json

A script fails a run with error() or assert().";

/// Run a Lua script with no window, at 60 frames a second. Every run gives the same output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The script of the player, which is the scene's first character
    #[arg(value_name = "SCRIPT.lua", required_unless_present = "scene")]
    script: Option<PathBuf>,
    /// How many frames to run, after init
    #[arg(long, value_name = "N")]
    frames: u64,
    /// A glTF or FBX file in place of the default character
    #[arg(long, value_name = "FILE", conflicts_with = "scene")]
    model: Option<PathBuf>,
    /// A scene that the editor has saved
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    /// A pack whose clips the Punchy! arms play. With no model and no scene, the player is the arms. Repeatable, the highest first
    #[arg(long, value_name = "PACK")]
    pack: Vec<PathBuf>,
    /// An external clip for the player, from a model or a pack. Repeatable
    #[arg(long, value_name = "NAME=FILE", value_parser = parse_animation)]
    animation: Vec<(String, PathBuf)>,
    /// Hold a button of `input` down in these frames, which count from 1. Repeatable
    #[arg(long, value_name = "BUTTON[:FIRST[-LAST]]", value_parser = parse_hold)]
    hold: Vec<(String, RangeInclusive<u64>)>,
    /// Fail on a warning too, such as an unknown clip
    #[arg(long)]
    strict: bool,
    /// Draw the last frame to a PNG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Of that picture, in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
}

fn parse_animation(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=')
        .map(|(name, file)| (name.to_owned(), file.into()))
        .ok_or("write the clip's name, = and its file")
}

fn parse_hold(text: &str) -> Result<(String, RangeInclusive<u64>), String> {
    let (button, frames) =
        text.split_once(':').map_or((text, None), |(button, frames)| (button, Some(frames)));
    if !Input::BUTTONS.contains(&button) {
        return Err(format!("the buttons are {}", Input::BUTTONS.join(", ")));
    }
    let range = |frames: &str| {
        let (first, last) = frames.split_once('-').unwrap_or((frames, frames));
        Some(first.parse().ok()?..=last.parse().ok()?).filter(|range| !range.is_empty())
    };
    Ok((
        button.to_owned(),
        frames.map_or(Some(1..=u64::MAX), range).ok_or("frames are written as 10 or 10-70")?,
    ))
}

impl Arguments {
    fn setup(&self, version: Version) -> anyhow::Result<Setup> {
        let scene = self
            .scene
            .as_deref()
            .map_or_else(|| Ok(Scene::default()), Scene::open)
            .map_err(|cause| anyhow!(cause))?;
        let mut setup = Setup::new(scene, Arc::new(open_stack(&self.pack, version)?));
        setup.folder =
            self.scene.as_deref().and_then(Path::parent).map(Path::to_owned).unwrap_or_default();
        if self.script.is_none() && self.animation.is_empty() {
            return Ok(setup);
        }
        let index = setup.scene.player().unwrap_or(0);
        let player = setup
            .scene
            .objects
            .get_mut(index)
            .context("the scene has no object to give the script to")?;
        let from_here = |file: &Path| {
            if self.scene.is_some() { std::path::absolute(file) } else { Ok(file.to_owned()) }
                .map(|it| it.display().to_string())
        };
        if let Some(file) = &self.script {
            let name = file.display().to_string();
            setup.scripts.insert(name.clone(), read_script(file).map_err(|cause| anyhow!(cause))?);
            player.script = Some(name);
        }
        for (name, file) in &self.animation {
            player.external_clips.push(ExternalClip::new(name, &from_here(file)?));
        }
        if let Some(file) = &self.model {
            player.model = Appearance::File(from_here(file)?);
        } else if self.scene.is_none() && !self.pack.is_empty() {
            (player.model, setup.scene.camera) =
                (Appearance::Arms { item: None }, Camera::FirstPerson);
        }
        Ok(setup)
    }

    /// Every file and pack that a run reads.
    fn inputs(&self, setup: &Setup) -> Vec<PathBuf> {
        let mut inputs: Vec<_> =
            self.script.iter().chain(&self.scene).chain(&self.pack).cloned().collect();
        for object in &setup.scene.objects {
            let model = if let Appearance::File(file) = &object.model { Some(file) } else { None };
            let files = object
                .external_clips
                .iter()
                .map(|clip| &clip.file)
                .chain(model)
                .chain(&object.script);
            inputs.extend(files.map(|file| setup.folder.join(file)));
        }
        inputs
    }

    fn input(&self, frame: u64) -> Input {
        let mut input = Input::default();
        self.hold
            .iter()
            .filter(|(_, frames)| frames.contains(&frame))
            .for_each(|(button, _)| input.hold(button));
        input
    }
}

fn next_report(runner: &mut Runner, last: &Snapshot) -> Report {
    loop {
        match runner.receive(Duration::from_millis(200)) {
            Ok(Some(report)) => return report,
            Ok(None) => {}
            Err(cause) => {
                let mut report = Report::default();
                (report.snapshot, report.lines) =
                    (last.clone(), vec![Line::new(Tone::Error, cause)]);
                return report;
            }
        }
    }
}

fn name(tone: Tone) -> &'static str {
    match tone {
        Tone::Print => "print",
        Tone::Warning => "warning",
        Tone::Error => "error",
    }
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> Outcome {
    let setup = arguments.setup(version)?;
    if let Some(file) = &arguments.picture {
        output::check_not_input(file, arguments.inputs(&setup).iter().map(PathBuf::as_path))?;
    }
    let (mut runner, mut snapshot, mut said, mut has_failed) =
        (Runner::start(setup.clone(), || {}), Snapshot::default(), Vec::new(), false);
    loop {
        let report = next_report(&mut runner, &snapshot);
        let has_error = report.lines.iter().any(|line| line.tone == Tone::Error);
        has_failed |= has_error
            || (arguments.strict && report.lines.iter().any(|line| line.tone == Tone::Warning));
        snapshot = report.snapshot;
        for line in report.lines {
            let (file, number) = line.place.clone().unzip();
            match (format, line.tone) {
                (Format::Json, tone) => said.push(json!({"frame": snapshot.frame, "kind": name(tone), "text": line.text, "file": file, "line": number.flatten()})),
                (Format::Text, Tone::Print) => print(printable(&line.text))?,
                (Format::Text, tone) => tell(format_args!("{}: {line}", name(tone))),
            }
        }
        if has_error || snapshot.frame >= arguments.frames {
            break;
        }
        runner.send(Order::Step(vec![arguments.input(snapshot.frame + 1)]));
    }

    if let Some(file) = &arguments.picture {
        let subject = snapshot.objects.get(setup.scene.player().unwrap_or(0));
        let watcher = Watcher {
            subject,
            orbit: Watcher::from_the_front(),
            is_first_person: setup.scene.camera == Camera::FirstPerson,
            marks_subject: false,
        };
        let [width, height] = arguments.size;
        let scenery = Scenery::default().under(setup.stack.packs());
        let shot = watcher.shot(&snapshot, width as f32 / height as f32, &scenery);
        output::write(file, &still(&shot, arguments.size)?)?;
    }
    if format == Format::Json {
        print(json!({"frames": snapshot.frame, "console": said}))?;
    }
    status(!has_failed)
}
