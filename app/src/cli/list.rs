//! `haymaker list`.

use std::path::PathBuf;

use haymaker_core::clip::{Clip, LoopMode};
use haymaker_core::pack::{Binding, Overlay, Pack, PackPath, PackProblem, Target};
use haymaker_core::playback::{DEFAULT_SPEED_SETTING, Timing};
use haymaker_core::problem::Code;
use serde_json::{Value, json};

use super::{Format, Outcome, print, printable, short, status, tell};
use crate::{timing, words};

/// List the clips that the game would load, and what it would drop
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  haymaker list my_pack\n  haymaker list my_pack.zip --format json\n\n\
    The exit status is 1 if the game would drop a file or a clip; the rest is still listed."
)]
pub(super) struct Arguments {
    /// A pack folder, a zip, a jar or one clip file
    path: PathBuf,
}

struct Row<'a> {
    file: &'a PackPath,
    overlay: Option<&'a Overlay>,
    clip: &'a Clip,
    /// Under the first rule that names it, at the default speed setting.
    timing: Timing,
    rules: Vec<Use>,
}

/// A rule, or an entry of a definition, that plays a clip.
struct Use {
    target: Target,
    action: String,
    field: String,
    file: PackPath,
}

/// The entries of definitions that play an item clip, once for each of their items.
fn uses_of_parts(pack: &Pack, file: &PackPath, clip: &Clip) -> Vec<Use> {
    let mut uses = Vec::new();
    for (path, definition) in pack.definitions_with(file) {
        for entry in definition.entries_playing(clip.name()) {
            let field =
                if entry.then.as_deref() == Some(clip.name()) { "keep_looping" } else { "name" };
            let target = |id: &String| {
                id.strip_prefix('#').map_or_else(|| Target::item(id), Target::tag).ok()
            };
            uses.extend(definition.items.iter().filter_map(target).map(|target| Use {
                target,
                action: entry.action.clone(),
                field: field.to_owned(),
                file: path.clone(),
            }));
        }
    }
    uses
}

pub(super) fn run(arguments: &Arguments, format: Format) -> Outcome {
    let (pack, _) = Pack::open(&arguments.path)?;
    let clips = pack.loaded_in_any_version().chain(pack.item_entries());
    let rows = Vec::from_iter(
        clips.filter_map(|(file, entry)| Some(Row::new(&pack, file, entry.clip()?))),
    );
    let listed = |of_parts: bool| {
        rows.iter()
            .filter(|it| it.clip.format().moves_parts == of_parts)
            .map(Row::to_json)
            .collect::<Value>()
    };
    let remarks = pack.remarks().iter().filter(|(_, remark)| !remark.is_error());
    for (file, remark) in remarks.clone() {
        tell(format_args!("warning: {file}: {} [{}]", remark.message, remark.code.name()));
    }
    let is_all_skipped = pack.text_files().all(|path| !path.as_str().ends_with(".json"))
        && remarks.into_iter().any(|(_, remark)| remark.code == Code::SkippedFile);
    let mut errors = pack.problems();
    errors.retain(|found| found.problem.is_error());
    for error in &errors {
        tell(format_args!("dropped: {error}"));
    }
    // The game stops at a clip's first error, and so does this list.
    errors.dedup_by(|later, first| later.file == first.file && later.clip == first.clip);

    match format {
        Format::Json => print(json!({
            "clips": listed(false),
            "item_clips": listed(true),
            "dropped": errors.iter().map(dropped_json).collect::<Value>(),
            "overlays": pack.overlays().iter().map(overlay_json).collect::<Value>(),
        }))?,
        Format::Text if rows.is_empty() && errors.is_empty() => tell("no clips"),
        Format::Text if rows.is_empty() => {}
        Format::Text => print(table(&rows))?,
    }
    status(errors.is_empty() && !is_all_skipped)
}

impl<'a> Row<'a> {
    fn new(pack: &'a Pack, file: &'a PackPath, clip: &'a Clip) -> Self {
        let of_parts = clip.format().moves_parts;
        let bindings = if of_parts { Vec::new() } else { pack.bindings(clip.name()) };
        let timing = timing::under_rules(clip, &bindings, DEFAULT_SPEED_SETTING);
        let of_rule = |Binding { file, rule, field, .. }| Use {
            target: rule.target,
            action: rule.action,
            field,
            file,
        };
        let rules = if of_parts {
            uses_of_parts(pack, file, clip)
        } else {
            bindings.into_iter().map(of_rule).collect()
        };
        Self { file, overlay: pack.overlay_of(file), clip, timing, rules }
    }

    fn layout(&self) -> &'static str {
        if self.clip.emote().is_none() { self.clip.kind() } else { "emote" }
    }

    fn loop_word(&self) -> &'static str {
        match self.clip.loop_mode() {
            LoopMode::Once => "once",
            LoopMode::Loop => "loop",
            LoopMode::Hold => "hold",
        }
    }

    /// In real seconds.
    fn duration(&self) -> f32 {
        self.timing.real_seconds(self.clip.length().as_f64().max(0.0)) as f32
    }

    fn to_json(&self) -> Value {
        let rule = |it: &Use| json!({"target": it.target.to_string(), "action": it.action, "field": it.field, "file": it.file.as_str()});
        json!({
            "name": self.clip.name(),
            "file": self.file.as_str(),
            "overlay": self.overlay.map(|it| &it.directory),
            "layout": self.layout(),
            "length": short(self.clip.length().seconds()),
            "loop": self.loop_word(),
            "keys": self.clip.key_count(),
            "duration": short(self.duration()),
            "rules": self.rules.iter().map(rule).collect::<Value>(),
        })
    }

    fn cells(&self) -> [String; 7] {
        let rule = |it: &Use| format!("{} {}", words::target(&it.target), it.action);
        let mut rules: Vec<_> = self.rules.iter().take(2).map(rule).collect();
        rules.extend(self.rules.len().checked_sub(3).map(|more| format!("and {} more", more + 1)));
        [
            self.overlay.map_or_else(
                || self.clip.name().to_owned(),
                |it| format!("{} (in {})", self.clip.name(), it.directory),
            ),
            self.layout().to_owned(),
            format!("{} s", self.clip.length()),
            format!("{} s", words::decimal(f64::from(self.duration()), 3)),
            self.loop_word().to_owned(),
            self.clip.key_count().to_string(),
            rules.join(", "),
        ]
        .map(|cell| printable(&cell.replace(['\n', '\t'], " ")))
    }
}

fn overlay_json(overlay: &Overlay) -> Value {
    json!({"directory": overlay.directory, "formats": overlay.formats, "active": overlay.is_active})
}

fn dropped_json(found: &PackProblem) -> Value {
    json!({
        "name": found.clip.as_ref().map(|(_, name)| name),
        "file": found.file,
        "code": found.problem.code.name(),
        "line": found.problem.line,
        "column": found.problem.column,
        "message": found.problem.message,
    })
}

fn table(rows: &[Row<'_>]) -> String {
    let heading =
        ["CLIP", "LAYOUT", "LENGTH", "REAL", "LOOP", "KEYS", "PLAYED BY"].map(str::to_owned);
    let lines: Vec<_> = std::iter::once(heading).chain(rows.iter().map(Row::cells)).collect();
    let widths: [usize; 7] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
    });
    let padded = |line: &[String; 7]| {
        let cells =
            line.iter().zip(widths).map(|(cell, width)| format!("{cell:0$}  ", width.min(80)));
        cells.collect::<String>().trim_end().to_owned()
    };
    lines.iter().map(padded).collect::<Vec<_>>().join("\n")
}
