//! Every name of both dialects, for completion and help.

use std::sync::LazyLock;

use super::functions::{FIRST_LATE, FULL, Function};
use super::player::Query;
use crate::easing::Easing;

/// A name as it is best written; a function's ends in `(`.
#[derive(Debug)]
pub struct Name {
    /// What to type.
    pub text: String,
    pub help: String,
    pub is_in_punchy: bool,
}

/// Those that Punchy! knows come first.
pub fn names() -> &'static [Name] {
    static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
        let name = |text: String, help: &str, is_late: bool| {
            let bare = text.trim_start_matches("math.").trim_end_matches('(');
            let is_in_punchy =
                Function::of_punchy(bare).is_some() || ["q.anim_time", "pi", "e"].contains(&bare);
            let help = if is_late { format!("{help} (extension)") } else { help.to_owned() };
            Name { is_in_punchy, text, help }
        };
        let queries = Query::all().iter().map(|query| {
            let label = format!("q.{}{}", query.name, if query.is_function() { "(" } else { "" });
            name(label, &query.help, query.is_late)
        });
        let functions = FULL.iter().enumerate().map(|(index, (word, help, _))| {
            name(format!("math.{word}("), help, index >= FIRST_LATE)
        });
        let eases = Easing::all().map(|it| {
            name(format!("math.{}(", it.snake_case()), "(a, b, t): from a to b, eased", true)
        });
        let others = [
            ("math.tan(", "Tangent of an angle in degrees"),
            ("math.pi", "3.14159…"),
            ("math.e", "2.71828…"),
            ("loop(", "(n, { … }): runs a block n times"),
            ("return", "Ends with this value"),
            ("break", "Leaves the loop"),
            ("continue", "Goes on to the loop's next round"),
        ];
        let others = others.map(|(text, help)| name(text.to_owned(), help, false));
        let mut names: Vec<_> = queries.chain(functions).chain(others).chain(eases).collect();
        names.sort_by_key(|name| !name.is_in_punchy);
        names
    });
    &NAMES
}
