//! `haymaker benchmarks`, which `scripts/benchmarks` builds and runs. `docs/speed.md` has the method.

mod engine;
mod frames;
mod growth;
mod items;
mod material;
mod processes;
mod table;

use std::path::PathBuf;

use material::Material;

/// Time the work that has a target, beside its baseline
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Only this group
    #[arg(long)]
    only: Option<Group>,
    /// What molangjs took for the same expression
    #[arg(long, value_name = "NANOSECONDS")]
    molangjs: Option<f64>,
    /// A real pack, in place of a generated one
    #[arg(long)]
    pack: Option<PathBuf>,
    /// Do only this job on that pack, and print what it cost
    #[arg(long, hide = true, requires = "pack")]
    job: Option<processes::Job>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Group {
    Engine,
    Frames,
    Packs,
    Items,
    Growth,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if let Some((job, path)) = arguments.job.zip(arguments.pack.as_ref()) {
        return processes::do_job(job, path);
    }
    let material = Material::new(arguments.pack.as_deref())?;
    let is_wanted = |group| arguments.only.is_none_or(|only| only == group);
    table::heading();
    if is_wanted(Group::Engine) {
        engine::run(&material, arguments.molangjs)?;
    }
    if is_wanted(Group::Frames) {
        frames::run(&material)?;
    }
    if is_wanted(Group::Packs) {
        processes::run(&material)?;
    }
    if is_wanted(Group::Items) {
        items::run()?;
    }
    if is_wanted(Group::Growth) {
        growth::run()?;
    }
    Ok(())
}
