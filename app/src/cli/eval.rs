//! `haymaker eval`.

use anyhow::{anyhow, ensure};
use clap::ValueEnum;
use haymaker_core::molang::{Dialect, Expression, Programs, Simulation};
use serde_json::json;

use super::{Format, print, tell};

const EXAMPLES: &str = "\
Examples:
  haymaker eval 'math.sin(q.anim_time * 360) * 4' --time 0.25
  haymaker eval 'q.is_sneaking ? v.low : 0' --dialect full --set q.is_sneaking=1 --set v.low=-3";

/// Print the value of a Molang expression
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The expression, or in the full dialect several statements
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// As Punchy! reads it, or as the Emote mod does
    #[arg(long, value_enum, default_value_t)]
    dialect: DialectName,
    /// What q.anim_time is, in seconds
    #[arg(long, value_name = "T", default_value = "0", allow_hyphen_values = true, value_parser = parse_number)]
    time: f64,
    /// A query or a variable, such as q.is_sneaking=1 or v.x=3. Repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<(String, f64)>,
    /// Picks what the random functions give
    #[arg(long, value_name = "N", default_value_t)]
    seed: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum DialectName {
    #[default]
    Punchy,
    Full,
}

pub(super) fn run(arguments: &Arguments, format: Format) -> anyhow::Result<()> {
    let (text, is_full) = (&arguments.expression, arguments.dialect == DialectName::Full);
    let column = |offset: usize| text[..offset].chars().count() + 1;
    let expression =
        Expression::parse_as(text, if is_full { Dialect::Program } else { Dialect::Punchy });
    let expression =
        expression.map_err(|error| anyhow!("at column {}: {error}", column(error.span().start)))?;
    let pitfalls = expression
        .pitfalls()
        .iter()
        .map(|it| format!("at column {}: {it}", column(it.span().start)));
    let warnings: Vec<_> =
        expression.slips().iter().map(ToString::to_string).chain(pitfalls).collect();
    warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));

    let (mut programs, mut variables) = (Programs::default(), Vec::new());
    let (mut time, mut length, mut cycle) = (arguments.time, 0.0, 0);
    programs.seed = arguments.seed;
    for (name, value) in &arguments.set {
        match name.split_once('.') {
            Some(("v" | "variable", name)) => variables.push((name.to_owned(), *value)),
            Some(("q" | "query", "anim_time" | "life_time")) => time = *value,
            Some(("q" | "query", "anim_length")) => length = *value as f32,
            Some(("q" | "query", "loop_count")) => cycle = *value as u32,
            _ => programs.player.set(name, *value as f32)?,
        }
    }
    let value = if is_full {
        Simulation::new(programs, length, cycle).run(&expression, time, &variables)? + 0.0
    } else {
        expression.evaluate(time as f32).to_string().parse::<f64>()? + 0.0
    };
    ensure!(value.is_finite(), "the value is not a finite number");
    Ok(if format == Format::Json {
        print(json!({"value": value, "warnings": warnings}))
    } else {
        print(value)
    }?)
}

fn parse_number(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or("this is not a number")
}

/// The name is in lower case.
pub(super) fn parse_setting(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    let flag = ["false", "true"].iter().position(|word| value.trim().eq_ignore_ascii_case(word));
    Ok((name.trim().to_lowercase(), flag.map_or_else(|| parse_number(value), |it| Ok(it as f64))?))
}
