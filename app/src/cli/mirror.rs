//! `haymaker mirror`.

use anyhow::Context as _;
use haymaker_core::Version;
use haymaker_core::edit::{Document, EditError};
use serde_json::json;

use super::changing::Place;
use super::sample::find_clip;
use super::{Format, printable};

/// Add or update a clip's copy for the other hand, which then follows it in the editor
#[derive(clap::Args)]
#[command(after_help = "Example:\n  haymaker mirror my_pack --clip slash_right")]
pub(super) struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The clip to mirror
    #[arg(long, value_name = "NAME")]
    clip: String,
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> anyhow::Result<()> {
    let (pack, disk) = arguments.place.open()?;
    let clip = find_clip(&pack, &arguments.clip)?;
    let (name, copy) = (clip.name().to_owned(), clip.name_of_copy());
    let id = pack.find(&name).ok_or(EditError::NoClip)?.1.id();
    let is_new = pack.find(&copy).is_none();
    let mut document = Document::new(pack, version);
    document
        .edit("Mirror", |edit| edit.mirror_clip(id))
        .with_context(|| format!("`{name}` cannot be mirrored"))?;
    let line = printable(&format!(
        "{copy} is {} mirror image of {name}",
        if is_new { "the new" } else { "now the" }
    ));
    let report = json!({"clip": name, "copy": copy, "added": is_new});
    arguments.place.finish((document.pack(), disk), format, (report, vec![line]))
}
