//! `haymaker check`.

use std::path::PathBuf;

use haymaker_core::Version;
use haymaker_core::check::check;
use haymaker_core::problem::Severity;
use serde_json::json;

use super::report::{self, Located};
use super::{Format, Outcome, open_stack, print, status, tell};

const EXAMPLES: &str = "\
Examples:
  haymaker check my_pack
  haymaker check my_pack.zip --strict --format json
  haymaker check my_pack other_pack.zip      Also what clashes; the first is the highest

An error is something that the game drops. A warning loads, but very likely does not do what was
meant. The exit status is 1 if there is an error.";

/// Find what the game would drop, or pass over without a word
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Pack folders, zips, jars or single files, the highest first
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Exit with 1 for a warning too
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> Outcome {
    let stack = open_stack(&arguments.paths, version)?;
    let by_pack: Vec<_> = (0..stack.packs().len()).map(|level| check(&stack, level)).collect();
    let names_packs = arguments.paths.len() > 1;
    let mut all: Vec<_> = arguments
        .paths
        .iter()
        .zip(&by_pack)
        .flat_map(|(pack, findings)| {
            findings.iter().map(move |finding| Located { pack, names_pack: names_packs, finding })
        })
        .collect();
    all.sort_by_key(|it| it.finding.problem.code);
    match format {
        Format::Json => print(json!({"problems": report::to_json(&all)}))?,
        Format::Text if all.is_empty() => {}
        Format::Text => print(report::to_text(&all))?,
    }
    tell(report::summary(&all));
    let limit = if arguments.strict { Severity::Warning } else { Severity::Error };
    let fails = all.iter().any(|it| it.finding.problem.code.severity() <= limit);
    status(!fails)
}
