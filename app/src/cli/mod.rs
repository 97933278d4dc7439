//! The command line. Pack authors script against it, so names and output shapes never change.

mod assets;
mod bake;
mod changing;
mod check;
mod completions;
mod convert_keys;
mod eval;
mod export;
mod export_project;
mod failing;
mod fit;
mod fix;
mod import;
mod items;
mod list;
mod mirror;
mod output;
mod playtest;
mod pose;
mod render;
mod report;
mod restyle;
mod sample;
mod why;

use std::fmt::Display;
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use haymaker_core::Version;
use haymaker_core::pack::Pack;
use haymaker_core::stack::Stack;

pub(crate) use failing::run;

use crate::window;

const EXAMPLES: &str = "\
Examples:
  haymaker                                    Open the editor
  haymaker my_pack --clip slash_right         Open a pack at one clip
  haymaker list my_pack.zip                   List its clips
  haymaker check my_pack                      Find what the game would drop or ignore
  haymaker why my_pack --item iron_sword --action attack
  haymaker sample my_pack --clip slash_right --times 0,0.25
  haymaker export slash.json --out my_pack.zip --clip slash --target group:SWORD --action attack
  haymaker render my_pack --clip slash_right --out slash.gif
  haymaker convert-keys my_pack --to v2       Convert with no change in motion

Exit status: 0 done; 1 the input has errors or the job cannot be done; 2 wrong use.";

/// An animation studio for resource packs of the Minecraft mod Punchy!
#[derive(Parser)]
#[command(name = "haymaker", version, after_help = EXAMPLES)]
#[command(override_usage = "haymaker [PATH] [--clip NAME]\n       haymaker <COMMAND> ...")]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A pack folder, a zip, a jar, one clip file or a Playtest scene, to open in the editor
    path: Option<PathBuf>,
    /// Open the editor on this clip, paused at 0
    #[arg(long, value_name = "NAME", requires = "path")]
    clip: Option<String>,
    /// The release of Punchy! to follow: 2.6, 3.0 (the default) or 3.1
    #[arg(long, global = true, value_name = "VERSION", value_parser = parse_version)]
    punchy: Option<Version>,
    /// With json, standard output is one JSON value and nothing else
    #[arg(long, global = true, value_enum, default_value_t)]
    format: Format,
}

#[derive(Subcommand)]
enum Command {
    List(list::Arguments),
    Sample(sample::Arguments),
    Export(export::Arguments),
    Check(check::Arguments),
    Fix(fix::Arguments),
    Why(why::Arguments),
    ConvertKeys(convert_keys::Arguments),
    Mirror(mirror::Arguments),
    Pose(pose::Arguments),
    Restyle(restyle::Arguments),
    Items(items::Arguments),
    Fit(fit::Arguments),
    Import(import::Arguments),
    ExportProject(export_project::Arguments),
    Bake(bake::Arguments),
    Eval(eval::Arguments),
    Render(render::Arguments),
    Playtest(playtest::Arguments),
    Completions(completions::Arguments),
    #[cfg(feature = "benchmarks")]
    Benchmarks(crate::benchmarks::Arguments),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Arguments {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let (version, format) = (self.punchy.unwrap_or_default(), self.format);
        match self.command {
            Some(Command::List(arguments)) => return list::run(&arguments, format),
            Some(Command::Check(arguments)) => return check::run(&arguments, version, format),
            Some(Command::Fix(arguments)) => return fix::run(&arguments, version, format),
            Some(Command::ConvertKeys(arguments)) => {
                return convert_keys::run(&arguments, version, format);
            }
            Some(Command::Restyle(arguments)) => return restyle::run(&arguments, version, format),
            Some(Command::Playtest(arguments)) => {
                return playtest::run(&arguments, version, format);
            }
            Some(Command::Bake(arguments)) => return bake::run(&arguments, version, format),
            Some(Command::Mirror(arguments)) => mirror::run(&arguments, version, format)?,
            Some(Command::Pose(arguments)) => pose::run(&arguments, version, format)?,
            Some(Command::Items(arguments)) => items::run(&arguments, version, format)?,
            Some(Command::Fit(arguments)) => fit::run(&arguments, version, format)?,
            Some(Command::Import(arguments)) => import::run(&arguments, version, format)?,
            Some(Command::ExportProject(arguments)) => {
                export_project::run(&arguments, version, format)?
            }
            Some(Command::Completions(arguments)) => completions::run(&arguments)?,
            #[cfg(feature = "benchmarks")]
            Some(Command::Benchmarks(arguments)) => crate::benchmarks::run(&arguments)?,
            Some(Command::Eval(arguments)) => eval::run(&arguments, format)?,
            Some(Command::Render(arguments)) => render::run(&arguments, version, format)?,
            Some(Command::Why(arguments)) => why::run(arguments, version, format)?,
            Some(Command::Sample(arguments)) => sample::run(&arguments, version)?,
            Some(Command::Export(arguments)) => export::run(arguments, version, format)?,
            None => {
                if let Some(path) = self.path.as_ref().filter(|path| !path.exists()) {
                    anyhow::bail!(
                        "`{}` is neither a file, a folder nor a command; try --help",
                        path.display()
                    );
                }
                window::run(window::Launch {
                    path: self.path,
                    clip: self.clip,
                    version: self.punchy,
                    ..window::Launch::default()
                })?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

type Outcome = anyhow::Result<ExitCode>;

fn status(is_success: bool) -> Outcome {
    Ok(if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Packs in the order of the player's list, the highest first.
fn open_stack(paths: &[PathBuf], version: Version) -> anyhow::Result<Stack> {
    Ok(Stack::new(open_packs(paths)?, version))
}

fn open_packs(paths: &[PathBuf]) -> anyhow::Result<Vec<Pack>> {
    paths.iter().map(|path| Ok(Pack::open(path)?.0)).collect()
}

fn parse_version(name: &str) -> Result<Version, String> {
    let mut known: Vec<_> = Version::all().map(|version| version.to_string()).collect();
    known.sort();
    Version::named(name).ok_or_else(|| format!("Haymaker follows Punchy! {}", known.join(", ")))
}

/// Writes a result. A reader that has gone away, as `head` does, is no error.
fn print(text: impl Display) -> io::Result<()> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a message for the person at the terminal.
fn tell(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

/// Names come from other people's files, and must not be able to steer the terminal.
fn printable(text: &str) -> String {
    let is_safe = |character: char| !character.is_control() || matches!(character, '\n' | '\t');
    text.chars().map(|character| if is_safe(character) { character } else { '\u{fffd}' }).collect()
}

/// An `f32` as JSON, with the digits that it was written with.
fn short(number: f32) -> serde_json::Value {
    number.to_string().parse::<f64>().map_or(serde_json::Value::Null, Into::into)
}
