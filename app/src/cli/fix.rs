//! `haymaker fix`.

use haymaker_core::check::{Fix, fix_all};
use haymaker_core::stack::Stack;
use haymaker_core::{Progress, Version};
use serde_json::json;

use super::changing::Place;
use super::report::{self, Located};
use super::{Format, Outcome, status, tell};

const EXAMPLES: &str = "\
Examples:
  haymaker fix my_pack --dry-run
  haymaker fix my_pack
  haymaker fix my_pack.zip --out mended.zip

A safe fix never invents a value or chooses between two meanings; the editor offers the others one
by one. The exit status is 1 if errors are left.";

/// Apply the safe fixes, and list the problems that are left
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    place: Place,
}

pub(super) fn run(arguments: &Arguments, version: Version, format: Format) -> Outcome {
    let (pack, disk) = arguments.place.open()?;
    let fixed = fix_all(&Stack::new([pack], version), 0, &Progress::default());
    let locate = |finding| Located { pack: arguments.place.path(), names_pack: false, finding };
    let [mended, left] =
        [&fixed.mended, &fixed.left].map(|list| list.iter().map(locate).collect::<Vec<_>>());
    let json = json!({"problems": report::to_json(&left), "fixed": report::to_json(&mended)});
    let lines = (!left.is_empty()).then(|| report::to_text(&left));
    arguments.place.finish((&fixed.pack, disk), format, (json, Vec::from_iter(lines)))?;
    let verb = if arguments.place.is_dry_run() { "would fix" } else { "fixed" };
    for it in &mended {
        tell(format_args!(
            "{verb} {}: {}",
            it.place(),
            it.finding.safe_fix().map_or("", Fix::label)
        ));
    }
    tell(format_args!("left: {}", report::summary(&left)));
    let has_errors = fixed.left.iter().any(|finding| finding.problem.is_error());
    status(!has_errors)
}
