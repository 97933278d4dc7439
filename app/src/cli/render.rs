//! `haymaker render`.

use std::path::PathBuf;

use anyhow::ensure;
use clap::ValueEnum;
use haymaker_core::clip::Clip;

use haymaker_core::playback::{Cast, DEFAULT_SPEED_SETTING, Held, SETTING_RANGE, Staging, Take};
use haymaker_core::rig::ArmModel;
use haymaker_core::stack::{Question, Stack};
use haymaker_core::{Time, Version};
use serde_json::json;

use super::sample::{find_clip, parse_time};
use super::why::{Hand, parse_item};
use super::{Format, open_stack, output, print, tell};
use crate::picture::{Film, Kind, Orbit, Scenery, Sources, Viewpoint, parse_size};
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker render my_pack --clip slash_right --out slash.gif
  haymaker render my_pack --clip slash_right --out hit.png --time 0.25 --transparent
  haymaker render my_pack --clip slash_right --out slash.apng --item diamond_axe --assets 26.3.jar

What is not given comes from the rule that plays the clip.";

/// Draw the player's view of a clip: a PNG of one moment, or a GIF or APNG at real speed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// A pack folder, a zip, a jar or one clip file
    path: PathBuf,
    /// The clip's exact name
    #[arg(long, value_name = "NAME")]
    clip: String,
    /// A file that ends in .png, .gif or .apng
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
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    /// What the acting hand holds, or none
    #[arg(long, value_name = "ID", value_parser = parse_item)]
    item: Option<String>,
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
    /// Through the player's eyes, or from outside
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// Leave out the sky and the ground
    #[arg(long)]
    transparent: bool,
    /// Minecraft's jar or a resource pack for real items, or Punchy's jar for its rig. Repeatable, the highest first
    #[arg(long, value_name = "JAR_OR_PACK")]
    assets: Vec<PathBuf>,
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
    let kind = Kind::of(text.as_ref()).ok_or("the name has to end in .png, .gif or .apng")?;
    Ok((text.into(), kind))
}

fn parse_speed(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|it| SETTING_RANGE.contains(it))
        .ok_or("the setting runs from 0.5 to 7")
}

/// Here, a file that cannot be used stops the command.
pub(super) fn load(sources: &Sources) -> anyhow::Result<Scenery> {
    let (scenery, errors) = Scenery::load(sources);
    errors.into_iter().next().map_or(Ok(scenery), Err)
}

fn held(stack: &Stack, id: &str) -> Option<Held> {
    Question::new(id, "").item.map(|id| stack.item(&id))
}

/// The player that a clip's rule suggests, with what the user has said instead.
pub(super) fn cast(stack: &Stack, clip: &Clip, item: Option<&str>, hand: Option<Hand>) -> Cast {
    let mut cast = stack.cast_for(clip);
    cast.item = item.map_or(cast.item, |id| held(stack, id));
    cast.acting = hand.map_or(cast.acting, Hand::side);
    Cast { main_arm: cast.acting, ..cast }
}

impl Arguments {
    fn staging(&self, stack: &Stack, clip: &Clip, scenery: &Scenery) -> Staging {
        let mut cast = cast(stack, clip, self.item.as_deref(), self.hand);
        cast.other_item = self.off_item.as_ref().and_then(|id| held(stack, id));
        cast.action = self.action.clone().unwrap_or(cast.action);
        cast.speed_setting = self.speed;
        stack.stage(cast, Some(clip), scenery.rig(stack.version()))
    }
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let inputs = [&arguments.path].into_iter().chain(&arguments.assets).chain(&arguments.skin);
    output::check_not_input(&arguments.out.0, inputs.map(PathBuf::as_path))?;
    let stack = open_stack(std::slice::from_ref(&arguments.path), version)?;
    let clip = find_clip(&stack.packs()[0], &arguments.clip)?;
    let arms = if arguments.slim { ArmModel::Slim } else { ArmModel::Classic };
    let sources = Sources { assets: arguments.assets.clone(), skin: arguments.skin.clone(), arms };
    let scenery = load(&sources)?.under(stack.packs());
    let (out, kind) = &arguments.out;
    let end = arguments.until.unwrap_or(clip.length().max(Time::ZERO));
    ensure!(*kind == Kind::Png || arguments.time <= end, "--time is after the end, at {end} s");
    let film = Film {
        staging: arguments.staging(&stack, clip, &scenery),
        clip: clip.clone(),
        scenery,
        kind: *kind,
        size: arguments.size,
        viewpoint: match arguments.view {
            View::Player => Viewpoint::Player,
            View::Orbit => Viewpoint::Orbit(Orbit::default()),
        },
        is_transparent: arguments.transparent,
        times: arguments.time..=end,
        blends_out: arguments.blend_out,
    };
    let first = Take::new(clip, &film.staging).frame(clip.moment_after(arguments.time));
    let warnings = film.scenery.faults(&first, !arguments.assets.is_empty());
    warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));

    let delays = film.delays()?;
    let bytes = super::output::with_progress(|progress| film.encode(progress));
    output::write(out, &bytes?)?;
    let seconds =
        if *kind == Kind::Png { 0.0 } else { f64::from(delays.iter().sum::<u32>()) / 1000.0 };
    match format {
        Format::Json => print(
            json!({"file": out.display().to_string(), "frames": delays.len(), "seconds": seconds, "warnings": warnings}),
        )?,
        Format::Text => {
            tell(format_args!("wrote {} to {}", words::count(delays.len(), "frame"), out.display()))
        }
    }
    Ok(())
}
