use super::*;

fn parse(text: &str, grammar: Grammar) -> Result<Document, SyntaxError> {
    Document::parse(text.as_bytes().into(), grammar)
}

#[track_caller]
fn check_edit(before: &str, edit: impl FnOnce(&mut Container<'_>), after: &str) {
    let document = parse(before, Grammar::Lenient).unwrap();
    let mut root = Draft::Kept(document.root());
    edit(root.as_object());
    assert_eq!(String::from_utf8(document.print(&root)).unwrap(), after);
}

#[test]
fn each_grammar_accepts_what_the_game_does() {
    let table = [
        ("\u{feff}{}", true, true),
        ("{ // a\n /* b */ # c\n }", true, false),
        ("{} // after the end", false, true),
        ("{'a': 1}", true, false),
        ("{a: b}", true, false),
        (r#"{"a" = 1; "b" => 2}"#, true, false),
        (r#"{"a": minecraft:stick}"#, false, false),
        (r#"{"a": .5}"#, true, false),
        (r#"{"a": 1,}"#, false, false),
        (r#"{"a": [1,]}"#, true, false),
        (r#"{"a": 1 "b": 2}"#, false, false),
        (r#"{"a": "\q"}"#, false, false),
        ("{\"a\": \"two\nlines\"}", true, true),
        ("{ /* open", false, false),
        ("", false, false),
    ];
    for (text, lenient, strict) in table {
        assert_eq!(parse(text, Grammar::Lenient).is_ok(), lenient, "lenient {text}");
        assert_eq!(parse(text, Grammar::Strict).is_ok(), strict, "strict {text}");
    }
}

#[test]
fn a_trailing_comma_in_a_list_adds_a_null() {
    let document = parse("[0, 0, 0,]", Grammar::Lenient).unwrap();
    let kinds: Vec<_> = document.root().items().map(Node::kind).collect();
    assert_eq!(kinds, [Kind::Number, Kind::Number, Kind::Number, Kind::Null]);
}

#[test]
fn a_repeated_name_has_its_first_place_and_last_value() {
    let document = parse(r#"{"a": 1, "b": 2, "a": 3}"#, Grammar::Lenient).unwrap();
    let members = document.root().members();
    let values: Vec<_> = members.iter().filter_map(|member| member.value.number()).collect();
    assert_eq!(values, [3.0, 2.0]);
}

#[test]
fn deep_nesting_and_utf16_are_named_as_the_cause() {
    let deep = parse(&"[".repeat(100_000), Grammar::Lenient).unwrap_err();
    assert_eq!(deep.message, "values are nested more than 255 deep");
    let wide = Document::parse([0xFF, 0xFE, b'{', 0].into(), Grammar::Lenient).unwrap_err();
    assert!(wide.message.contains("UTF-16"));
}

#[test]
fn any_text_survives_quoting_as_ascii() {
    let original = "é \"x\" \\ \n\t 🗡";
    let quoted = text::encode(original);
    assert!(quoted.is_ascii());
    assert_eq!(text::decode(quoted.as_bytes()), original);
}

#[test]
fn opening_a_container_changes_nothing() {
    let odd = "\u{feff} { // top\r\n\t'a' /* ,} */ = 1 ; b=>[ ] # c\n , \"c\":{ } }\n";
    check_edit(odd, |root| assert!(root.member("b").as_list().entries.is_empty()), odd);
}

#[test]
fn new_text_takes_the_layout_of_its_file() {
    let add = |root: &mut Container<'_>| {
        let list = Draft::list([1, 2].map(Draft::literal)).on_one_line();
        *root.member("b") = Draft::object([("c", list)]);
    };
    let tabs = "{\r\n\t\"a\": 1,\r\n\t\"b\": {\r\n\t\t\"c\": [1, 2]\r\n\t}\r\n}";
    check_edit("{\r\n\t\"a\": 1\r\n}", add, tabs);
    check_edit(r#"{"a": 1}"#, add, r#"{"a": 1, "b": {"c": [1, 2]}}"#);
    check_edit(r#"{"a":1}"#, add, r#"{"a":1,"b":{"c":[1,2]}}"#);
    check_edit("{}\n", add, "{\n  \"b\": {\n    \"c\": [1, 2]\n  }\n}\n");
}

#[test]
fn removing_an_entry_takes_its_comma_and_leaves_its_comments() {
    check_edit(r#"{"a": 1, "b": 2}"#, |root| root.remove("a"), r#"{"b": 2}"#);
    check_edit(r#"{"a": 1, "b": 2}"#, |root| root.remove("b"), r#"{"a": 1}"#);
    check_edit("{\n  \"a\": 1\n}", |root| root.remove("a"), "{}");
    let commented = "{\n  \"a\": 1, // one\n  // two\n  \"b\": 2\n}";
    check_edit(commented, |root| root.remove("b"), "{\n  \"a\": 1 // one\n  // two\n}");
}

#[test]
fn a_moved_entry_takes_its_comment_and_hides_nothing_behind_it() {
    let swap = |root: &mut Container<'_>| root.entries.swap(0, 1);
    check_edit("{a: 1, // one\n b: 2}", swap, "{b: 2,\n a: 1 // one\n}");
}

#[test]
fn a_value_from_another_file_is_indented_anew() {
    let other = parse("{\r\n\t\"x\": [1.50, 2] // why\r\n}", Grammar::Lenient).unwrap();
    let document = parse("{\n  \"a\": 1\n}", Grammar::Lenient).unwrap();
    let mut root = Draft::Kept(document.root());
    *root.as_object().member("a") = Draft::Kept(other.root());
    let expected = "{\n  \"a\": {\n    // why\n    \"x\": [1.50, 2]\n  }\n}";
    assert_eq!(String::from_utf8(document.print(&root)).unwrap(), expected);
}
