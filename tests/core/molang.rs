//! The full dialect of Molang, and its simulated player.

use haymaker_core::molang::{Dialect, Expression, Failure, Player, Programs, Query, Simulation};
use proptest::prelude::*;

use crate::support::seeded;

fn program(text: &str) -> Expression {
    Expression::parse_as(text, Dialect::Program).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn run(text: &str) -> Result<f64, Failure> {
    Simulation::default().run(&program(text), 0.0, &[])
}

fn simulation(initialize: &str, tick: &str, length: f32) -> Simulation {
    let mut programs = Programs::default();
    (programs.initialize, programs.tick) = (Some(program(initialize)), Some(program(tick)));
    Simulation::new(programs, length, 0)
}

#[test]
fn values_are_the_mods() {
    let table = [
        ("1 + 2 * 3", 7.0),
        ("10 - 4 - 3", 3.0),
        ("8 / 4 / 2", 1.0),
        ("1 / 0", 0.0),
        ("1 < 2 == 1", 1.0),
        ("1 || 0 && 0", 1.0),
        ("2 && 3", 1.0),
        ("!0 + 1", 2.0),
        ("0 ? 7", 0.0),
        ("v.missing ?? 4", 4.0),
        ("--3", 3.0),
        ("sin(90)", 0.0),
        ("math.atan2(1, 0)", 90.0),
        ("math.min_angle(270)", -90.0),
        ("1; 2;", 2.0),
        ("return 3; 4", 3.0),
        ("t.a = 2; return t.a * 2;", 4.0),
        ("V.Speed = 2; variable.SPEED", 2.0),
        ("1 ? { v.a = 5; }; v.a", 5.0),
        ("{ v.a = 5; }; v.a", 0.0),
        ("v.n = 0; loop(2.5, { v.n = v.n + 1; }); v.n", 3.0),
        ("v.n = 0; loop(9, { v.n = v.n + 1; v.n >= 3 ? break; }); v.n", 3.0),
        ("math.round(-2.5)", -2.0),
        ("math.mod(-7, 3)", -1.0),
        ("math.clamp(5, 3, 1)", 3.0),
        ("math.min(3, 2, 1)", 2.0),
        ("math.hermite_blend(0.25)", 0.15625),
        ("5. + math.pi * 0 + pi + math.e + math.tan(45)", 5.0),
        ("v.a[1] + (1 -> 2) + 'a'", 0.0),
        ("loop(5000, { t.n = t.n + 1; 1 ? continue; t.n = 0; }); t.n", 1024.0),
        ("'a' ? 1 : 2", 1.0),
        ("'' ? 1 : 2", 2.0),
        (
            "math.lerprotate(350, 10, 0.5) + math.sign(0) + math.copy_sign(2, -1) + math.inverse_lerp(2, 4, 3)",
            357.5,
        ),
        (
            "math.pow(2, 3) + math.trunc(-1.7) + math.ceil(0.2) + math.exp(0) + math.ln(1) + math.cos()",
            10.0,
        ),
        (
            "math.asin(1) + math.acos(1) + math.atan(1) + math.lerp(0, 2, 2) + math.floor(1.5) + math.max(1)",
            141.0,
        ),
        ("math.ease_in_elastic(0, 1, 0.25)", -0.005524),
        ("math.ease_in_bounce(0, 1, 0.25)", 0.027344),
        ("q.any('a', 'b') + q.all(1, 1, 1) + q.in_range(2, 2, 3) + q.approx_eq(1, 2)", 2.0),
        (
            "math.random(2, 2) + math.random(3, 1) + math.random_integer(0.2, 0.8) + math.die_roll_integer(2.5, 1, 1)",
            5.0,
        ),
    ];
    for (text, value) in table {
        assert!((run(text).unwrap() - value).abs() < 1e-6, "{text} is {:?}", run(text));
    }
    for text in [
        ".5",
        "1e3",
        "1.0f",
        "5 % 2",
        "\"a\"",
        "(1",
        "'a",
        " ",
        "v.",
        "1 & 2",
        "q.any",
        "q.anim_time(1)",
        "q.in_range(1)",
    ] {
        assert!(Expression::parse_as(text, Dialect::Program).is_err(), "{text}");
    }
}

#[test]
fn each_disputed_shape_has_its_value_a_warning_and_a_fix_that_ends_it() {
    let table = [
        ("-math.abs(3)", -3.0, -3.0),
        ("!math.abs(0)", 1.0, 1.0),
        ("v.a = 1 ? 5 : 6; v.a", 5.0, 5.0),
        ("1 ? 2 : 0 ? 3 : 4", 2.0, 2.0),
        ("1 ? { v.a = 5; } : { v.a = 6; }; v.a", 5.0, 5.0),
        ("loop(3, { return 8; }); 2", 8.0, 8.0),
        ("v.a = v.b = 3; v.b", 0.0, 3.0),
        ("v.a += 1", 1.0, 1.0),
        ("v.a += 1; v.a", 0.0, 1.0),
        ("3 +", 3.0, 3.0),
        ("()", 0.0, 0.0),
        ("'a' == 'b'", 1.0, 0.0),
        ("v.a = 0; v.a ?? 4", 4.0, 4.0),
    ];
    for (text, value, fixed_value) in table {
        let expression = program(text);
        let [pitfall] = expression.pitfalls() else {
            panic!("{text}: {:?}", expression.pitfalls())
        };
        let fixed = pitfall.fixed(text).unwrap();
        assert_eq!((run(text), run(&fixed)), (Ok(value), Ok(fixed_value)), "{text} as {fixed}");
        assert!(
            program(&fixed).pitfalls().iter().all(haymaker_core::molang::Pitfall::is_extension),
            "{fixed}"
        );
    }
    assert_eq!(run("math.sqrt(-1) + 2"), Err(Failure::NotFinite));
}

#[test]
fn programs_run_from_the_first_tick_and_any_tick_can_be_asked_for() {
    let counter = simulation(
        "v.n = 10;",
        "v.n = v.n + 1; v.d = v.d + q.delta_time * 4; v.r = v.r + math.random(0, 1);",
        600.0,
    );
    let at = |seconds: f64, name| counter.variables(seconds)[name];
    assert_eq!(
        [at(600.0, "n"), at(0.0, "n"), at(0.25, "n"), at(0.275, "n"), at(0.0, "d")],
        [12_011.0, 11.0, 16.0, 16.5, 0.0]
    );
    assert!((at(0.5, "d") - 2.0).abs() < 1e-9 && (at(600.0, "r") - 6000.0).abs() < 150.0);
    let mut programs = counter.programs().clone();
    assert_eq!(Simulation::new(programs.clone(), 1.0, 0).variables(1.0), counter.variables(1.0));
    programs.seed = 1;
    assert_ne!(Simulation::new(programs, 1.0, 0).variables(1.0), counter.variables(1.0));
    let key = program("v.n * math.sin(q.anim_time) + (t.a = 2) + math.die_roll(3, 0, 1)");
    assert_eq!(
        allocation_counter::measure(|| assert!(counter.evaluate(&key, 599.0).is_ok())).count_total,
        0
    );
}

#[test]
fn the_player_answers_every_query() {
    assert_eq!(Query::all().iter().filter(|query| !query.is_late).count(), 33);
    let mut programs = Programs::default();
    let ones: Vec<_> = Query::all()
        .iter()
        .filter(|it| programs.player.get(&it.name) != 0.0)
        .map(|it| it.name.as_str())
        .collect();
    assert_eq!(ones, ["is_on_ground", "is_emoting"]);
    programs.player = Player::presets().find(|(name, _)| *name == "Sprinting").unwrap().1;
    for (name, value) in [
        ("q.body_y_rotation", 170.0),
        ("query.head_y_rotation", -170.0),
        ("q.head_x_rotation", 30.0),
    ] {
        programs.player.set(name, value).unwrap();
    }
    assert!(programs.player.set("q.anim_time", 1.0).is_err());
    let simulation = Simulation::new(programs, 2.0, 3);
    let answers = [
        ("target_y_rotation", 20.0),
        ("eye_target_x_rotation", 30.0),
        ("is_moving", 1.0),
        ("modified_distance_moved", 10.0),
        ("life_time", 0.5),
        ("anim_time_ticks", 10.0),
        ("anim_length", 2.0),
        ("loop_count", 3.0),
    ];
    for (name, value) in answers {
        assert_eq!(simulation.evaluate(&program(&format!("q.{name}")), 0.5), Ok(value), "{name}");
    }
}

#[test]
fn nothing_runs_for_ever_or_too_deep() {
    assert_eq!(
        run("loop(1024, { loop(1024, { loop(1024, { t.a = 1; }); }); })"),
        Err(Failure::TooMuchWork)
    );
    assert_eq!(run("math.die_roll(999999999999, 0, 1)"), Err(Failure::TooMuchWork));
    let halt = simulation("1", "loop(1024, { loop(9, { v.a = 1; }); })", 600.0).halt().unwrap();
    assert_eq!((halt.program, halt.failure), ("tick", Failure::TooMuchWork));
    for part in ["(", "-", "1?", "{", "loop(1,", "return ", "v.a[", "math.abs("] {
        assert!(
            Expression::parse_as(&part.repeat(1500), Dialect::Program)
                .unwrap_err()
                .to_string()
                .contains("nested"),
            "{part}"
        );
    }
    assert_eq!(run(&["t.a"; 3000].join("=")), Ok(0.0));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_refused_in_its_place_or_evaluates(parts in prop::collection::vec(prop::sample::select(&[
        "1", "v.a", "t.b", "q.anim_time", "math.abs(", "loop(2,", "(", ")", "{", "}", ";", "?", ":", "??", "=", "==", "-", "+", "!", "'é'", "é", " ", ",", "return ", "break",
    ][..]), 0..14)) {
        let text = parts.concat();
        match Expression::parse_as(&text, Dialect::Program) {
            Ok(expression) => {
                prop_assert!(run(&text).is_ok());
                prop_assert!(expression.pitfalls().iter().all(|it| text.get(it.span()).is_some()));
            }
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }
}
