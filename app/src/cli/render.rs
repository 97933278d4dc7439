//! `haymaker render`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use clap::ValueEnum;
use haymaker_core::clip::{Clip, Emote};
use haymaker_core::emote::Performance;

use haymaker_core::pack::Target;
use haymaker_core::playback::{Cast, DEFAULT_SPEED_SETTING, Held, SETTING_RANGE, Staging};
use haymaker_core::rig::ArmModel;
use haymaker_core::stack::{Basis, Question, Stack};
use haymaker_core::{Time, Version};
use serde_json::json;

use super::assets::Assets;
use super::sample::{find_any_clip, parse_time};
use super::why::{Hand, parse_item};
use super::{Format, open_packs, output, print, tell};
use crate::picture::{Around, Film, Kind, Orbit, Scenery, Sources, Viewpoint, parse_size, sheet};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker render my_pack --clip slash_right --out slash.gif
  haymaker render my_pack --clip slash_right --out hit.png --time 0.25 --transparent
  haymaker render my_pack --clip slash_right --out slash.apng --item diamond_axe --assets 26.3.jar
  haymaker render my_pack --out rest.png --assets mods --item mod:pike --item mod:katana --sheet 1

What is not given comes from the rule that plays the clip.";

/// Draw the player's view of a clip: a PNG of one moment, or a GIF, APNG or MP4 at real speed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A pack folder, a zip, a jar or one clip file
    path: PathBuf,
    /// A pack below that one. Repeatable, the highest first
    #[arg(long, value_name = "PACK")]
    with: Vec<PathBuf>,
    /// The exact name of an arm clip, an item clip or an emote. With none, the arms are at rest
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// A file that ends in .png, .gif, .apng or .mp4. An .mp4 has the sounds, and needs ffmpeg
    #[arg(long, value_name = "FILE", value_parser = parse_out)]
    out: (PathBuf, Kind),
    /// The clip seconds of a PNG, or at which an animation starts
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true, value_parser = parse_time)]
    time: Time,
    /// The clip seconds at which an animation ends, if not at the clip's end
    #[arg(long, value_name = "T", value_parser = parse_time)]
    until: Option<Time>,
    /// Go on while the arms return to rest
    #[arg(long)]
    blend_out: bool,
    /// Of each frame, in pixels [default: 1280x720, or 320x180 in a sheet]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Lay out so many frames in one PNG, with a row for each item
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    sheet: Option<u32>,
    /// What the acting hand holds, or none. Repeatable with --sheet
    #[arg(long, value_name = "ID", value_parser = parse_item)]
    item: Vec<String>,
    /// That item's group, such as SWORD, where its id and its files do not tell
    #[arg(long, value_parser = parse_group)]
    group: Option<String>,
    /// What the other hand holds
    #[arg(long, value_name = "ID", value_parser = parse_item)]
    off_item: Option<String>,
    /// The type of the action that plays the clip
    #[arg(long, value_name = "TYPE")]
    action: Option<String>,
    /// The player's main arm, which acts
    #[arg(long, value_enum)]
    hand: Option<Hand>,
    /// The player's Animation Speed setting
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SPEED_SETTING, value_parser = parse_speed)]
    speed: f32,
    /// Through the player's eyes, or from outside, where an item clip shows its item by itself
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// Leave out the sky and the ground
    #[arg(long)]
    transparent: bool,
    #[command(flatten)]
    assets: Assets,
    /// A player's skin
    #[arg(long, value_name = "PNG")]
    skin: Option<PathBuf>,
    /// Arms that are three pixels wide
    #[arg(long)]
    slim: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum View {
    #[default]
    Player,
    Orbit,
}

fn parse_out(text: &str) -> Result<(PathBuf, Kind), &'static str> {
    let kind = Kind::of(text.as_ref()).ok_or("the name has to end in .png, .gif, .apng or .mp4")?;
    Ok((text.into(), kind))
}

fn parse_speed(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|it| SETTING_RANGE.contains(it))
        .ok_or("the setting runs from 0.5 to 7")
}

fn parse_group(text: &str) -> Result<String, String> {
    let groups = Target::built_in_groups();
    let known = groups.iter().find(|it| it.eq_ignore_ascii_case(text.trim()));
    known.cloned().ok_or_else(|| format!("Punchy's groups are {}", groups.join(", ")))
}

fn held(stack: &Stack, id: &str) -> Option<Held> {
    Question::new(id, "").item.map(|id| stack.item(&id))
}

/// The player that a clip's rule suggests, with what the user has said instead.
pub(super) fn cast(
    stack: &Stack,
    clip: Option<&Clip>,
    item: Option<&str>,
    hand: Option<Hand>,
) -> Cast {
    let mut cast =
        clip.map_or_else(|| stack.cast_for_target(&Target::Default), |it| stack.cast_for(it));
    cast.item = item.map_or(cast.item, |id| held(stack, id));
    cast.acting = hand.map_or(cast.acting, Hand::side);
    Cast { main_arm: cast.acting, ..cast }
}

impl Arguments {
    /// What is wrong with them that clap cannot tell.
    pub(super) fn conflict(&self) -> Option<&'static str> {
        match (self.sheet, self.out.1) {
            (None, _) if self.item.len() > 1 => Some("several items need --sheet"),
            (Some(_), Kind::Gif | Kind::Apng | Kind::Mp4) => Some("a sheet is a .png"),
            (_, Kind::Mp4) if self.transparent => Some("an .mp4 cannot be transparent"),
            _ => None,
        }
    }
    /// The items' own clips go before others of the same name, and one emote by itself needs no name.
    fn find<'a>(
        &self,
        stack: &'a Stack,
        item: Option<&'a Held>,
    ) -> anyhow::Result<Option<&'a Clip>> {
        let (own, others) = (&stack.packs()[0], &stack.packs()[1..]);
        let Some(name) = &self.clip else {
            let emotes = Vec::from_iter(own.entries().filter(|_| own.is_of_emotes()));
            ensure!(emotes.len() < 2, "there are {} emotes; name one with --clip", emotes.len());
            return emotes.first().map(|(_, it)| find_any_clip(own, it.name())).transpose();
        };
        let is_of_arms = stack.packs().iter().any(|pack| pack.find(name).is_some());
        let of_item = item.and_then(Held::model).filter(|_| !is_of_arms);
        let found = of_item.and_then(|model| model.clips().find(|it| it.name() == name));
        let of_others = || others.iter().find_map(|pack| find_any_clip(pack, name).ok());
        found
            .map_or_else(|| find_any_clip(own, name).or_else(|error| of_others().ok_or(error)), Ok)
            .map(Some)
    }

    fn staging(
        &self,
        stack: &Stack,
        (clip, item): (Option<&Clip>, Option<&str>),
        scenery: &Scenery,
    ) -> Staging {
        let mut cast = cast(stack, clip, item, self.hand);
        if let Some(group) = &self.group {
            // As in the game, a kind goes before all else.
            let has_kind = |it: &Held| matches!(stack.grouping(it.id()), Some((_, Basis::Kind(_))));
            cast.item = match item {
                Some(_) => {
                    cast.item.map(|it| it.in_group(group).filter(|_| !has_kind(&it)).unwrap_or(it))
                }
                None => stack.item_for(&Target::Group(group.clone())),
            };
        }
        cast.other_item = self.off_item.as_ref().and_then(|id| held(stack, id));
        cast.action = self.action.clone().unwrap_or(cast.action);
        cast.speed_setting = self.speed;
        stack.stage(cast, clip, scenery.rig(stack.version()))
    }
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let paths = [std::slice::from_ref(&arguments.path), &arguments.with].concat();
    let inputs = paths.iter().chain(&arguments.assets.paths).chain(&arguments.skin);
    let (out, kind) = &arguments.out;
    output::check_not_input(out, inputs.map(PathBuf::as_path))?;
    let arms = if arguments.slim { ArmModel::Slim } else { ArmModel::Classic };
    let sources = Sources { skin: arguments.skin.clone(), arms, ..Sources::default() };
    let (stack, scenery) = arguments.assets.load(open_packs(&paths)?, version, sources)?;
    let stack = Arc::new(stack);
    let first_item = arguments.item.first().and_then(|id| held(&stack, id));
    let clip = arguments.find(&stack, first_item.as_ref())?;
    let find = |id: &str| stack.packs()[0].find(id)?.1.clip();
    let sequence = clip.filter(|it| it.emote().is_some_and(Emote::is_sequence));
    let performance = sequence.map(|it| Arc::new(Performance::new(it, &find)));
    let clip = performance.as_deref().map(Performance::timeline).or(clip);
    let end = arguments.until.unwrap_or(clip.map_or(arguments.time, Clip::end));
    let is_still = *kind == Kind::Png && arguments.sheet.is_none_or(|frames| frames == 1);
    ensure!(is_still || arguments.time <= end, "--time is after the end, at {end} s");
    let film = |item: Option<&str>| Film {
        staging: arguments.staging(&stack, (clip, item), &scenery),
        clip: clip.cloned(),
        performance: performance.clone(),
        scenery: scenery.clone(),
        stack: Arc::clone(&stack),
        kind: *kind,
        size: arguments.size.unwrap_or(if arguments.sheet.is_some() {
            [320, 180]
        } else {
            [1280, 720]
        }),
        viewpoint: match arguments.view {
            View::Player => Viewpoint::Player,
            View::Orbit => Viewpoint::Orbit(Orbit::new(
                clip.map_or(Around::Arms, |it| Around::of(it.format())),
            )),
        },
        is_transparent: arguments.transparent,
        times: arguments.time..=end,
        blends_out: arguments.blend_out,
    };
    let mut films = Vec::from_iter(arguments.item.iter().map(|it| film(Some(it))));
    films.extend(films.is_empty().then(|| film(None)));
    let expects_real = !arguments.assets.paths.is_empty();
    let warnings = Vec::from_iter(
        films.iter().flat_map(|it| scenery.faults(&it.frame(0, false), expects_real)),
    );
    warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));

    let first = films.first().context("there is nothing to draw")?;
    let delays = first.delays()?;
    let bytes = output::with_progress(|progress| match arguments.sheet {
        Some(frames) => sheet(&films, frames, progress),
        None => first.encode(progress),
    });
    output::write(out, &bytes?)?;
    let frames = arguments.sheet.map_or(delays.len(), |it| it as usize * films.len());
    let seconds =
        if *kind == Kind::Png { 0.0 } else { f64::from(delays.iter().sum::<u32>()) / 1000.0 };
    match format {
        Format::Json => print(
            json!({"file": out.display().to_string(), "frames": frames, "seconds": seconds, "warnings": warnings}),
        )?,
        Format::Text => {
            tell(format_args!("wrote {} to {}", words::count(frames, "frame"), out.display()))
        }
    }
    Ok(())
}
