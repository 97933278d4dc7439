//! `haymaker why`.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;
use haymaker_core::Version;
use haymaker_core::pack::{Target, TargetError};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Question;
use serde_json::json;

use super::assets::Assets;
use super::{Format, open_packs, print, printable};
use crate::picture::Sources;

const EXAMPLES: &str = "\
Examples:
  haymaker why my_pack --item minecraft:diamond_sword --action attack
  haymaker why my_pack other.zip --item mymod:katana --group SWORD --action inspect --hand left
  haymaker why my_pack --item none --action attack --clip my_punch";

/// Follow an item and an action to the clips that play, step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Pack folders, zips or jars, the highest first
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// The held item, or none for the empty hand
    #[arg(long, value_name = "ID", value_parser = parse_item)]
    item: String,
    /// What the player does, such as attack, mining, useItem, inspect or use_bow
    #[arg(long, value_name = "TYPE", value_parser = NonEmptyStringValueParser::new())]
    action: String,
    /// The item's group, such as SWORD, where its id does not tell
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    group: Option<String>,
    /// The arm that acts
    #[arg(long, value_enum, default_value_t)]
    hand: Hand,
    /// For a triggerable action, only this key
    #[arg(long)]
    key: Option<String>,
    /// End with why this clip plays, or does not
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    #[command(flatten)]
    assets: Assets,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum Hand {
    #[default]
    Right,
    Left,
}

impl Hand {
    pub(super) fn side(self) -> Side {
        match self {
            Self::Right => Side::Right,
            Self::Left => Side::Left,
        }
    }
}

pub(super) fn parse_item(id: &str) -> Result<String, TargetError> {
    Target::item(id).map(|_| id.to_owned())
}

pub(super) fn run(arguments: Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let mut question = Question::new(&arguments.item, &arguments.action);
    (question.group, question.key, question.expected) =
        (arguments.group, arguments.key, arguments.clip);
    question.hand = arguments.hand.side();
    let (stack, _) =
        arguments.assets.load(open_packs(&arguments.packs)?, version, Sources::default())?;
    let answer = stack.why(&question);
    let clips: Vec<_> = answer.clips.iter().map(|copy| copy.name.as_str()).collect();
    Ok(match format {
        Format::Json => {
            print(json!({"clips": clips, "steps": answer.steps, "needs_group": answer.needs_group}))
        }
        Format::Text => {
            let steps: String = (1..)
                .zip(&answer.steps)
                .map(|(number, step)| format!("{number}. {step}\n"))
                .collect();
            let clips = match clips.join(", ") {
                _ if answer.needs_group => "that depends; give --group or --assets".to_owned(),
                none if none.is_empty() => "nothing".to_owned(),
                clips => clips,
            };
            print(printable(&format!("{steps}\nPlays: {clips}")))
        }
    }?)
}
