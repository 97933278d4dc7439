//! Check for Problems: all that the game would drop or pass over in silence, and the fixes.
//!
//! It reads the text that saving would write, so its places are those of the files.

mod clip_fixes;
mod clips;
mod emotes;
mod fields;
mod files;
mod finding;
mod fix;
mod fixing;
mod game;
mod groups;
mod keys;
mod meta;
mod models;
mod report;
mod rules;
mod sheet;
mod sounds;
mod survey;
mod syntax;
mod timing;
mod tokens;

use std::sync::Arc;

use rayon::prelude::*;

pub use finding::{Finding, Place};
pub use fix::Fix;
pub use fixing::{Fixed, fix_all};
pub use game::{check_log, check_order, not_enabled};

use crate::pack::PackPath;
use crate::stack::{Level, Stack};
use report::Report;
use sheet::{Content, Sheet};
use survey::Survey;

/// The problems of one pack of a stack: the gravest first, then by code, file and place.
pub fn check(stack: &Stack, level: Level) -> Vec<Finding> {
    let Some(pack) = stack.packs().get(level) else { return Vec::new() };
    let paths: Vec<_> = pack.paths().collect();
    let sheets: Vec<_> =
        paths.par_iter().filter_map(|path| Sheet::open(pack, path)).map(Arc::new).collect();
    let survey = Survey::new(stack, level, &sheets);
    let mut findings: Vec<_> =
        sheets.par_iter().flat_map_iter(|sheet| check_sheet(sheet, &survey)).collect();
    findings.extend(files::check_listing(&survey));
    findings.sort_by(|a, b| a.order().cmp(&b.order()));
    findings
}

fn check_sheet(sheet: &Arc<Sheet>, survey: &Survey<'_>) -> Vec<Finding> {
    let mut report = Report::on(sheet);
    if let Content::Stray(role) = sheet.content {
        files::check_stray(&mut report, role, survey);
        return report.finish();
    }
    syntax::check(&mut report);
    match (&sheet.content, sheet.root()) {
        (Content::Clips(file), Some(root)) if file.is_emote() => {
            emotes::check(&mut report, root, file, survey)
        }
        (Content::Clips(file), Some(root)) => clips::check(&mut report, root, file, survey),
        (Content::Rules(file), Some(root)) => {
            fields::check(&mut report, root, file);
            rules::check(&mut report, root, file, survey);
            groups::check(&mut report, root, file, survey);
            timing::check_cues(&mut report, root, survey);
            timing::check_particle_textures(&mut report, file, survey);
            timing::check_movement(&mut report, file, survey);
        }
        (Content::Settings, Some(root)) if sheet.path == PackPath::meta() => {
            meta::check(&mut report, root)
        }
        (Content::Settings, Some(root)) => sounds::check_events(&mut report, root, survey),
        (Content::StrayDefinition, Some(root)) => drop(models::read(&mut report, root)),
        (Content::Definition, Some(root)) => {
            models::check_definition(&mut report, root, survey);
            rules::check_mentions(&mut report, root, survey);
            timing::check_cues(&mut report, root, survey);
        }
        _ => {}
    }
    report.finish()
}
