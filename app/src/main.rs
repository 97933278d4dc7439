//! Haymaker: the editor, and its command line.

mod audio;
// It times the real window, which is private.
#[cfg(feature = "benchmarks")]
#[path = "../../tests/benchmarks/mod.rs"]
mod benchmarks;
mod cli;
mod colours;
mod crash_log;
mod diff;
mod folders;
mod game;
mod icon;
mod launchers;
mod operations;
mod picture;
mod recoveries;
mod timing;
mod window;
mod words;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run(&Vec::from_iter(std::env::args_os()))
}

#[cfg(test)]
#[path = "../../tests/corpus.rs"]
mod corpus;
#[cfg(test)]
#[path = "../../tests/emote_files.rs"]
mod test_emote_files;
#[cfg(test)]
#[path = "../../tests/files.rs"]
mod test_files;
#[cfg(test)]
#[path = "../../tests/jar.rs"]
mod test_jar;
#[cfg(test)]
#[path = "../../tests/snapshot.rs"]
mod test_snapshot;

#[cfg(test)]
#[path = "../../tests/projects.rs"]
mod test_projects;
// These live in the program itself, so that nothing has to be public for their sake.
#[cfg(test)]
#[path = "../../tests/window/mod.rs"]
mod window_tests;
