//! `haymaker completions`.

use clap::CommandFactory as _;

const EXAMPLES: &str = "\
Examples:
  haymaker completions bash > ~/.local/share/bash-completion/completions/haymaker
  haymaker completions fish > ~/.config/fish/completions/haymaker.fish
  haymaker completions powershell | Out-String | Invoke-Expression";

/// Print the script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The shell
    shell: clap_complete::Shell,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut script = Vec::new();
    let text = "haymaker";
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), text, &mut script);
    Ok(super::print(String::from_utf8(script)?.trim_end())?)
}
