use super::*;

fn parse(text: &str) -> Expression {
    Expression::parse(text).unwrap()
}

#[test]
fn values_are_the_games() {
    let table = [
        ("1 + 2 * 3 - 4 / 2", 5.0),
        ("8 / 4 / 2", 1.0),
        ("--+2", 2.0),
        ("MATH.Sin(Q.Anim_Time * 180) * 4", 4.0),
        ("query.animtime", 0.5),
        ("1 / 0", 0.0),
        ("sqrt(-4)", 0.0),
        ("round(0.5) + round(2.5) + round(3.5)", 6.0),
        ("round(-2.5)", -2.0),
        ("min(3, 1, 2) + max(4)", 5.0),
        ("clamp(5, 3, 1)", 3.0),
        ("clamp(5, 6)", 5.0),
        ("abs(-2, 9) + abs()", 2.0),
        ("math.pow(2, 3) + v.x", 0.0),
        ("1.2.3 + .5e1", 5.0),
        ("2 +", 2.0),
        ("2**3", 0.0),
        ("2 * (1 + 3", 8.0),
        ("1e999", 0.0),
    ];
    for (text, value) in table {
        assert_eq!(parse(text).evaluate(0.5), value, "{text}");
    }
}

#[test]
fn leftover_text_is_an_error_at_its_place() {
    let table =
        [("1 > 2", 2), ("return 1", 7), ("2 pi", 2), ("1,5", 1), ("sin(30))", 7), ("1 ×", 2)];
    for (text, start) in table {
        assert_eq!(Expression::parse(text).unwrap_err().span().start, start, "{text}");
    }
    assert!(Expression::parse("  ").is_err());
}

#[test]
fn no_size_of_expression_overflows_the_stack() {
    assert!(Expression::parse(&"(".repeat(100_000)).is_err());
    assert!(Expression::parse(&"-".repeat(100_000)).is_err());
    assert_eq!(parse(&["1"; 100_000].join("+")).evaluate(0.0), 100_000.0);
}

#[test]
fn negating_flips_the_value_and_undoes_itself() {
    for text in ["5 - math.sin(q.anim_time*90)*2", "-(1) + (2)", "1e-3", "-(q.anim_time)"] {
        let (original, negated) = (parse(text), parse(text).negated().unwrap());
        assert_eq!(negated.evaluate(1.0), -original.evaluate(1.0), "{text}");
        assert_eq!(negated.negated().unwrap().text(), text);
    }
}

#[test]
fn adding_keeps_one_final_term() {
    let raised = parse("sin(q.anim_time + 1)").plus(2.0).unwrap();
    assert_eq!(raised.text(), "sin(q.anim_time + 1) + 2");
    assert_eq!(raised.plus(-2.5).unwrap().text(), "sin(q.anim_time + 1) - 0.5");
    assert_eq!(raised.plus(-2.0).unwrap().text(), "sin(q.anim_time + 1)");
    assert_eq!(parse("1 + 2 * 3").plus(1.0).unwrap().evaluate(0.0), 8.0);
    assert_eq!(parse("2 * (1 + 3").plus(1.0).unwrap().evaluate(0.0), 9.0);
}

#[test]
fn every_offered_name_is_known() {
    for name in names().iter().filter(|it| it.is_in_punchy).map(|it| &it.text) {
        assert_eq!(parse(&name.replace('(', "(1)")).slips(), [], "{name}");
    }
}
