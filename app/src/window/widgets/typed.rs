//! What the user types into a number field.

use haymaker_core::Time;
use haymaker_core::clip::Axis;
use haymaker_core::molang::Expression;

/// Takes a decimal comma and plain arithmetic: `0,25` and `90/2`. The result is finite.
pub(crate) fn parse_number(text: &str) -> Result<f32, String> {
    let text = text.trim().trim_end_matches(['s', '°', '×', '%', ' ']).replace(',', ".");
    let expression =
        Expression::parse(&text).ok().filter(|expression| expression.slips().is_empty());
    let expression =
        expression.filter(|expression| !expression.reads_clock()).ok_or("this is not a number")?;
    expression.constant().ok_or_else(|| "this divides by zero, or is too large".to_owned())
}

pub(crate) fn parse_time(text: &str) -> Result<Time, String> {
    let seconds = parse_number(text)?;
    let is_exact = text.trim().replace(',', ".").parse() == Ok(seconds);
    let time = if is_exact { Time::new(seconds) } else { Time::rounded(f64::from(seconds)) };
    time.filter(|&time| time >= Time::ZERO).ok_or_else(|| "a time cannot be negative".to_owned())
}

/// A number, or an expression of either dialect that is read as it is meant.
pub(crate) fn parse_axis(text: &str) -> Result<Axis, String> {
    let has_names =
        text.contains(|letter: char| letter.is_alphabetic() && !matches!(letter, 'e' | 'E'));
    if !has_names {
        return parse_number(text).and_then(|number| Axis::number(number).ok_or_else(String::new));
    }
    let axis = Axis::parse_any(text.trim()).map_err(|error| {
        format!("{error} (at letter {})", text.trim()[..error.span().start].chars().count() + 1)
    })?;
    let Some(expression) = axis.as_expression() else { return Ok(axis) };
    let pitfall = expression.pitfalls().iter().find(|it| it.changes_the_result());
    expression
        .slips()
        .first()
        .map(ToString::to_string)
        .or(pitfall.map(ToString::to_string))
        .map_or(Ok(axis), Err)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_take_commas_and_arithmetic_but_nothing_infinite() {
        assert_eq!(["0,25", "90/2", " -1.5 s"].map(parse_number), [Ok(0.25), Ok(45.0), Ok(-1.5)]);
        for text in ["0/0", "1e999", "NaN", "inf", "", "2 +", "1,2,3", "1/(2-2)"] {
            assert!(parse_number(text).is_err() && parse_axis(text).is_err(), "{text}");
        }
        assert!(parse_axis("math.max(q.anim_time, 1)").unwrap().as_expression().is_some());
    }
}
