//! Jobs on whole packs. Each has a process of its own, so that its peak memory is known.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Context as _;
use clap::{Parser as _, ValueEnum};
use cpu_time::ProcessTime;
use haymaker_core::Time;
use haymaker_core::Version;
use haymaker_core::edit::Document;
use haymaker_core::pack::{Overwrite, Pack, Writer};
use serde::{Deserialize, Serialize};

use super::material::Material;
use super::table::{self, Figure};

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Job {
    Open,
    Check,
    ConvertKeys,
    Restyle,
    Save,
    /// Of a game's folder.
    Index,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Cost {
    pub(super) seconds: f64,
    processor_seconds: f64,
    /// Above what the process had at its start.
    pub(super) peak_bytes: f64,
}

fn peak_bytes() -> anyhow::Result<f64> {
    let status =
        std::fs::read_to_string("/proc/self/status").context("memory is measured only on Linux")?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    Ok(kilobytes.context("the system does not tell the peak memory")?.parse::<f64>()? * 1024.0)
}

/// Opens a pack and changes the length of every clip. The work that is returned saves it.
fn prepare_save(path: &Path) -> anyhow::Result<impl FnOnce() -> anyhow::Result<()>> {
    let (pack, mut disk) = Pack::open(path)?;
    let ids = Vec::from_iter(pack.loaded().map(|(_, entry)| entry.id()));
    let (mut document, length) =
        (Document::new(pack, Version::default()), Time::new(999.0).unwrap_or_default());
    document.edit("Lengthen", |edit| ids.iter().try_for_each(|&id| edit.set_length(id, length)))?;
    let writer = Writer::wait_for(path, &path.with_file_name("home"));
    Ok(move || Ok(_ = disk.save(document.pack(), Overwrite::Refuse, &writer)?))
}

pub(super) fn do_job(job: Job, path: &Path) -> anyhow::Result<()> {
    let memory = peak_bytes()?;
    let command = |words: &[&str]| {
        let line =
            ["haymaker"].iter().chain(words).map(Into::into).chain([path.as_os_str().to_owned()]);
        let arguments = crate::cli::Arguments::parse_from::<_, std::ffi::OsString>(line);
        Box::new(|| arguments.run().map(drop))
    };
    let work: Box<dyn FnOnce() -> anyhow::Result<()>> = match job {
        Job::Open => Box::new(|| Ok(_ = Pack::open(path)?)),
        Job::Check => command(&["check"]),
        Job::ConvertKeys => command(&["convert-keys", "--to", "v2"]),
        Job::Restyle => {
            command(&["restyle", "--exaggerate", "1.3", "--smooth", "0.1", "--warp", "0.1=0.08"])
        }
        Job::Index => Box::new(|| super::items::index(path)),
        Job::Save => Box::new(prepare_save(path)?),
    };
    let (start, processor) = (Instant::now(), ProcessTime::try_now()?);
    work()?;
    let (seconds, processor_seconds) =
        (start.elapsed().as_secs_f64(), processor.try_elapsed()?.as_secs_f64());
    println!(
        "\n{}",
        serde_json::to_string(&Cost {
            seconds,
            processor_seconds,
            peak_bytes: peak_bytes()? - memory
        })?
    );
    Ok(())
}

fn name(job: Job) -> String {
    job.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

pub(super) fn cost(job: Job, path: &Path) -> anyhow::Result<Cost> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["benchmarks", "--job", &name(job), "--pack"])
        .arg(path)
        .env("HAYMAKER_HOME", path.with_file_name("home"));
    let output = command.output()?;
    let last = String::from_utf8_lossy(&output.stdout).lines().last().map(serde_json::from_str);
    last.and_then(Result::ok).with_context(|| {
        format!("{} failed: {}", name(job), String::from_utf8_lossy(&output.stderr))
    })
}

/// On a new copy of the pack, with its files this many times.
fn median_cost(job: Job, material: &Material, times: usize) -> anyhow::Result<Cost> {
    let costs = (0..3).map(|_| cost(job, &material.multiplied(times)?));
    let mut costs = costs.collect::<anyhow::Result<Vec<_>>>()?;
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(costs.remove(1))
}

pub(super) fn run(material: &Material) -> anyhow::Result<()> {
    let seconds = |job| anyhow::Ok(Figure::Seconds(median_cost(job, material, 1)?.seconds));
    let baseline = (seconds(Job::ConvertKeys)?, "`convert-keys`");
    table::compare(
        "`restyle` on the pack, with all three flags",
        seconds(Job::Restyle)?,
        baseline,
        2.0,
    );
    for job in [Job::Check, Job::ConvertKeys, Job::Save] {
        let (once, tenfold) = (median_cost(job, material, 1)?, median_cost(job, material, 10)?);
        let work = format!("`{}` on ten times the pack", name(job));
        table::compare(
            &work,
            Figure::Seconds(tenfold.seconds),
            (Figure::Seconds(once.seconds), "the pack"),
            12.0,
        );
        table::compare(
            "Its peak memory",
            Figure::Bytes(tenfold.peak_bytes),
            (Figure::Bytes(once.peak_bytes), "the pack"),
            12.0,
        );
        table::state(
            "Its cores in use",
            Figure::Count(tenfold.processor_seconds / tenfold.seconds),
            "2",
        );
    }
    Ok(())
}
