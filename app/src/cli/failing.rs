//! Ending with an error: for the person at the terminal, and as JSON for a script.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory as _, Parser as _};
use serde_json::json;

use super::{Arguments, Command, print, tell};

const WRONG_USE: u8 = 2;

/// Runs a whole command line.
pub(crate) fn run(words: &[OsString]) -> ExitCode {
    // It is looked for by hand, as the line may not parse.
    let is_json = words.iter().any(|word| word == "--format=json")
        || words.windows(2).any(|pair| pair[0] == "--format" && pair[1] == "json");
    let fail = |message: &str, status: u8| {
        if is_json {
            // There is nowhere left to report a failure to.
            let _ = print(json!({"error": message}));
        }
        ExitCode::from(status)
    };
    match parse(words).map(Arguments::run) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            tell(format_args!("error: {error:#}"));
            fail(&format!("{error:#}"), 1)
        }
        Err(error) if error.use_stderr() => {
            let _ = error.print();
            fail(error.to_string().trim_start_matches("error: ").trim_end(), WRONG_USE)
        }
        Err(help) => help.exit(),
    }
}

fn parse(words: &[OsString]) -> Result<Arguments, clap::Error> {
    let refusal =
        |message: String| Arguments::command().error(ErrorKind::InvalidSubcommand, message);
    // The first word may be a pack to open, so clap cannot tell that it is a misspelt command.
    let first =
        words.get(1).and_then(|word| word.to_str()).filter(|word| !Path::new(word).exists());
    if let Some((word, meant)) = first.and_then(|word| Some((word, meant_command(word)?))) {
        return Err(refusal(format!("there is no command `{word}`; did you mean `{meant}`?")));
    }
    let arguments = Arguments::try_parse_from(words)?;
    match (&arguments.path, &arguments.command) {
        (Some(path), Some(_)) => {
            Err(refusal(format!("`{}` belongs after the command's name", path.display())))
        }
        (_, Some(Command::Import(import))) if let Some(conflict) = import.conflict() => {
            Err(refusal(conflict.to_owned()))
        }
        (_, Some(Command::Render(render))) if let Some(conflict) = render.conflict() => {
            Err(refusal(conflict.to_owned()))
        }
        _ => Ok(arguments),
    }
}

fn meant_command(word: &str) -> Option<String> {
    let command = Arguments::command();
    let names = command.get_subcommands().map(clap::Command::get_name);
    let distances = names.map(|name| (strsim::osa_distance(&word.to_lowercase(), name), name));
    let is_near = |&(distance, name): &(usize, &str)| {
        distance <= name.len().div_ceil(4).min(2) || name.split('-').next() == Some(word)
    };
    distances
        .filter(is_near)
        .min()
        .filter(|(_, name)| *name != word)
        .map(|(_, name)| name.to_owned())
}
