//! Clip files in every form and layout that the game reads.

use proptest::prelude::*;
use proptest::sample::select;

/// JSON whose objects may repeat a name.
#[derive(Clone, Debug)]
enum Json {
    Word(&'static str),
    List(Vec<Json>),
    Object(Vec<(&'static str, Json)>),
    /// A value that is printed between two marks.
    Marked(Box<Json>),
}

const MARK: char = '|';

fn word(words: &'static [&'static str]) -> impl Strategy<Value = Json> + Clone {
    select(words).prop_map(Json::Word)
}

fn object(
    names: &'static [&'static str],
    value: impl Strategy<Value = Json>,
    most: usize,
) -> impl Strategy<Value = Json> {
    prop::collection::vec((select(names), value), 0..=most).prop_map(Json::Object)
}

/// An object with some of these members, in any order.
fn record(members: Vec<(&'static str, BoxedStrategy<Json>)>) -> impl Strategy<Value = Json> {
    let maybe = |(name, value): (_, BoxedStrategy<Json>)| {
        prop::option::weighted(0.6, value.prop_map(move |value| (name, value)))
    };
    let members: Vec<_> = members.into_iter().map(maybe).collect();
    members.prop_shuffle().prop_map(|members| Json::Object(members.into_iter().flatten().collect()))
}

const TIMES: &[&str] = &["0", "0.0", ".25", "0.5", "0.50", "5e-1", "0.75f", "1.0", "-0.25", "1.5"];

fn vector() -> BoxedStrategy<Json> {
    let axis =
        word(&["0", "-0", "1.50", "-2e1", "359", ".5", "\"7\"", "'q.anim_time * 9'", "\"2 +\""]);
    prop::collection::vec(axis, 3).prop_map(Json::List).boxed()
}

fn key() -> impl Strategy<Value = Json> {
    let nested = || prop_oneof![6 => vector(), 1 => object(&["vector"], vector(), 1)].boxed();
    let modes =
        &["\"catmullrom\"", "\" Linear\"", "\"step\"", "\"spherical_squad\"", "\"easeInQuad\""];
    let full = record(vec![
        ("pre", nested()),
        ("post", nested()),
        ("vector", vector()),
        ("lerp_mode", word(modes).boxed()),
        ("easing", word(modes).boxed()),
        ("note", word(&["null"]).boxed()),
    ]);
    prop_oneof![4 => vector(), 4 => full, 1 => word(&["2"])]
}

fn channel() -> impl Strategy<Value = Json> {
    prop_oneof![8 => object(TIMES, key(), 6), 1 => vector(), 1 => word(&["0"])]
}

fn clip() -> impl Strategy<Value = Json> {
    let bone = object(&["rotation", "position", "scale", "rotation", "bend"], channel(), 4);
    let token = word(&[
        "\"use_keyframes_v2;\"",
        "\"ANIM_SPEED_2; x\"",
        "\"rot_xyz\"",
        "\"\"",
        "'x;x'",
        "3",
    ]);
    let tokens = token.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Json::List),
            object(&["a", "b"], inner, 3)
        ]
    });
    let name = word(&["\"hit\"", "\" Whoosh \"", "1"]);
    let sound = prop_oneof![name.clone(), object(&["effect", "locator"], name, 2)];
    record(vec![
        ("animation_length", word(&["1", "1.50", "\"2\""]).boxed()),
        ("loop", word(&["true", "false", "\"hold\"", "\"hold_on_last_frame\""]).boxed()),
        ("bones", object(&["right_arm", "right_arm", "body", "tail"], bone, 3).boxed()),
        ("timeline", object(TIMES, tokens.clone(), 4).boxed()),
        ("sound_effects", object(TIMES, sound, 4).boxed()),
        ("effects", tokens.clone().boxed()),
        ("event", tokens.boxed()),
        ("unknown é", word(&["[1,]", "{a = b}"]).boxed()),
    ])
}

/// Files whose first clip is called `a`, and loads.
pub(crate) fn file() -> impl Strategy<Value = String> {
    file_starting_with(clip())
}

pub(crate) const MARKED_TIME: f32 = 0.6;

/// A file in three parts. The middle one is a rotation key of `left_arm` in its first clip.
pub(crate) fn file_around_a_key() -> impl Strategy<Value = (String, String, String)> {
    let others = || prop::collection::vec((select(TIMES), key()), 0..4);
    let first =
        (others(), key(), others(), channel()).prop_map(|(mut keys, key, later, position)| {
            keys.push(("0.60", Json::Marked(Box::new(key))));
            keys.extend(later);
            let bone = Json::Object(vec![("position", position), ("rotation", Json::Object(keys))]);
            Json::Object(vec![("bones", Json::Object(vec![("left_arm", bone)]))])
        });
    file_starting_with(first).prop_map(|text| {
        let mut parts = text.split(MARK).map(str::to_owned);
        (parts.next().unwrap(), parts.next().unwrap(), parts.next().unwrap())
    })
}

fn file_starting_with(first: impl Strategy<Value = Json>) -> impl Strategy<Value = String> {
    let entry = prop_oneof![8 => clip(), 1 => word(&["{\"bones\": null}", "[]"])];
    let rest = prop::collection::vec((select(&["b", " mace ", "a"][..]), entry), 0..3);
    let spaces = &["", " ", "\n  ", "\r\n\t", " /* , } */ ", " // note\n", "\n# note\r\n "];
    let spaces = prop::collection::vec(select(&spaces[..]), 1..6);
    (first, rest, spaces, select(&["", "\u{feff}"][..])).prop_map(
        |(first, mut clips, spaces, mark)| {
            clips.insert(0, ("a", first));
            let mut text = mark.to_owned();
            print(
                &Json::Object(vec![("animations", Json::Object(clips))]),
                &mut spaces.into_iter().cycle(),
                &mut text,
            );
            text
        },
    )
}

fn print(value: &Json, spaces: &mut impl Iterator<Item = &'static str>, text: &mut String) {
    let (brackets, entries): (_, Vec<_>) = match value {
        Json::Word(word) => return text.push_str(word),
        Json::Marked(inner) => {
            text.push(MARK);
            print(inner, spaces, text);
            return text.push(MARK);
        }
        Json::List(items) => (['[', ']'], items.iter().map(|item| (None, item)).collect()),
        Json::Object(members) => {
            (['{', '}'], members.iter().map(|(name, value)| (Some(name), value)).collect())
        }
    };
    text.push(brackets[0]);
    for (index, (name, value)) in entries.into_iter().enumerate() {
        text.push_str(if index > 0 { "," } else { "" });
        text.extend(spaces.next());
        if let Some(name) = name {
            text.push_str(&format!("\"{name}\":"));
            text.extend(spaces.next());
        }
        print(value, spaces, text);
        text.extend(spaces.next().filter(|_| index % 3 == 2));
    }
    text.extend(spaces.next());
    text.push(brackets[1]);
}
