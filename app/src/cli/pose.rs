//! `haymaker pose`.

use anyhow::{Context as _, ensure};
use glam::Vec3;
use haymaker_core::clip::{Clip, Moment};
use haymaker_core::edit::{Document, EditError};
use haymaker_core::look::Library;
use haymaker_core::pack::Pack;
use haymaker_core::playback::{Frame, Staging, Take};

use haymaker_core::{Time, Version};
use serde_json::json;

use super::assets::Assets;
use super::changing::Place;
use super::sample::{find_clip, parse_time};
use super::why::{Hand, parse_item};
use super::{Format, print, render, short, tell};
use crate::picture::Sources;
use crate::words;

const EXAMPLES: &str = "\
Examples:
  haymaker pose my_pack --clip slash_right --time 0.25
  haymaker pose my_pack --clip slash_right --time 0.25 --fist 0.3,-0.4,-1 --tip=-0.5,0,-1.5

Points are in blocks from the eye: X to the right, Y up, and -Z ahead.";
/// The shoulder is kept off a screen of this shape.
const ASPECT: f32 = 16.0 / 9.0;
const FARTHEST: f32 = 1000.0;

/// Put a fist at a point and aim its item, as the Hand tool does; or say where both are
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The clip's exact name
    #[arg(long, value_name = "NAME")]
    clip: String,
    /// In clip seconds
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = parse_time)]
    time: Time,
    /// Where the fist goes. The item keeps its direction
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    fist: Option<Vec3>,
    /// What the item points at
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    tip: Option<Vec3>,
    /// The direction that the item's edge faces, such as the way of the swing
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    edge: Option<Vec3>,
    /// A further turn about the line from the fist to the tip, right-handed
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = parse_degrees)]
    roll: Option<f32>,
    /// The hand, if not the one that the clip is for
    #[arg(long, value_enum)]
    hand: Option<Hand>,
    /// What that hand holds, or none, if not what the clip's rule says
    #[arg(long, value_name = "ID", value_parser = parse_item)]
    item: Option<String>,
    #[command(flatten)]
    assets: Assets,
}

fn parse_point(text: &str) -> Result<Vec3, &'static str> {
    let number = |it: &str| it.trim().parse().ok().filter(|it: &f32| it.abs() <= FARTHEST);
    let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
    let point = numbers.and_then(|it| <[f32; 3]>::try_from(it).ok());
    point
        .map(Vec3::from)
        .ok_or("give three numbers of up to 1000 with commas between them, such as 0.3,-0.4,-1")
}

fn parse_degrees(text: &str) -> Result<f32, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|it: &f32| it.abs() <= 3600.0)
        .ok_or("give a number of degrees, up to 3600")
}

impl Arguments {
    fn frame(&self, clip: &Clip, staging: &Staging) -> Frame {
        Take::new(clip, staging).settled().frame(Moment::at(self.time))
    }

    fn report(
        &self,
        clip: &Clip,
        staging: &Staging,
        library: &Library,
    ) -> anyhow::Result<(serde_json::Value, Vec<String>)> {
        let (frame, side) = (self.frame(clip, staging), staging.cast().acting);
        let limb = frame.limb(side);
        let tip =
            library.held(&frame, side).farthest(&limb).map(|tip| limb.item().transform_point3(tip));
        let points = [("fist", Some(limb.fist())), ("tip", tip)];
        ensure!(
            points.iter().flat_map(|(_, it)| it).all(|it| it.is_finite()),
            "the keys are too large to give a pose"
        );
        let numbers =
            |point: Vec3| point.to_array().map(|it| short((it * 1e4).round() / 1e4 + 0.0));
        let line = |(name, point): (&str, Option<Vec3>)| {
            Some(format!(
                "{name}: {}",
                point?.to_array().map(|it| words::decimal(it.into(), 4)).join(", ")
            ))
        };
        Ok((
            json!({"fist": numbers(limb.fist()), "tip": tip.map(numbers)}),
            points.into_iter().filter_map(line).collect(),
        ))
    }
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let only_reports =
        arguments.fist.or(arguments.tip).or(arguments.edge).is_none() && arguments.roll.is_none();
    let (pack, storage) = if only_reports {
        (Pack::open(arguments.place.path())?.0, None)
    } else {
        arguments.place.open().map(|(pack, storage)| (pack, Some(storage)))?
    };
    let clip = find_clip(&pack, &arguments.clip)?;
    let (stack, scenery) =
        arguments.assets.load(vec![pack.clone()], version, Sources::default())?;
    let cast = render::cast(&stack, Some(clip), arguments.item.as_deref(), arguments.hand);
    let staging = stack.stage(cast, Some(clip), scenery.rig(version));
    let Some(storage) = storage else {
        let (json, lines) = arguments.report(clip, &staging, &scenery.library)?;
        return Ok(if format == Format::Json { print(json) } else { print(lines.join("\n")) }?);
    };
    if let Some(original) = clip.original() {
        anyhow::bail!("`{}` is the linked copy of `{original}`; pose that one", clip.name());
    }

    let (frame, side, time) =
        (arguments.frame(clip, &staging), staging.cast().acting, arguments.time);
    let limb = frame.limb(side);
    let tip = scenery.library.held(&frame, side).farthest(&limb);
    let mut solver = limb.solver(tip, ASPECT).ok_or(EditError::NoHand)?;
    arguments.fist.inspect(|&fist| solver.move_fist(fist));
    if let Some(tip) = arguments.tip {
        ensure!(solver.tip().is_some(), "the hand is empty here, so it has no tip; give --item");
        ensure!(
            tip.distance(solver.fist()) > 1e-3,
            "the tip is where the fist is, which gives no direction"
        );
        solver.point(tip - solver.fist());
    }
    arguments.edge.inspect(|&heading| solver.lead_with_edge(heading));
    solver.roll(arguments.roll.unwrap_or_default());

    let id = pack.find(clip.name()).ok_or(EditError::NoClip)?.1.id();
    let mut document = Document::new(pack.clone(), version);
    let posed = document.edit("Pose", |edit| edit.key_hand(id, side, time, &solver.values()));
    posed.with_context(|| format!("`{}` cannot be posed", clip.name()))?;
    let clip = document.pack().clip(id).ok_or(EditError::NoClip)?;
    if arguments.frame(clip, &staging).limb(side).shows_shoulder(ASPECT) {
        tell(
            "warning: the arm is too short to come from outside the view, so its cut end shows; bring the fist nearer or lower",
        );
    }
    if arguments.fist.is_some_and(|fist| fist.z > 0.0) {
        tell("warning: the fist is behind the eye; ahead is -Z");
    }
    if time > clip.length() {
        tell(format_args!(
            "warning: the clip ends at {} s, so the game never reaches this pose",
            clip.length()
        ));
    }
    arguments.place.finish(
        (document.pack(), storage),
        format,
        arguments.report(clip, &staging, &scenery.library)?,
    )
}
