//! Real items and skins, from a jar that the tests build.

use glam::{Vec2, Vec3, vec2, vec3};
use haymaker_core::Version;
use haymaker_core::clip::Moment;
use haymaker_core::look::{Library, Look, Quad, Resources, Skin, StandIn};
use haymaker_core::playback::{Cast, Held, Take, Usage};
use haymaker_core::rig::{ArmModel, Rig};
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Stack;
use serde_json::{Value, json};

use crate::jar::{Jar, png};
use crate::support::*;

/// A library, and the folder that its jars have to stay in.
pub(crate) struct Game(Library, #[expect(dead_code, reason = "it is only kept")] tempfile::TempDir);

impl std::ops::Deref for Game {
    type Target = Library;

    fn deref(&self) -> &Library {
        &self.0
    }
}

pub(crate) fn library(jars: &[Jar]) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let open = |(index, jar): (usize, &Jar)| {
        let path = folder.path().join(format!("{index}.jar"));
        jar.write(&path);
        Resources::open(&path, None).unwrap()
    };
    Game(Library::new(&Vec::from_iter(jars.iter().enumerate().map(open))), folder)
}

fn held(id: &str) -> Held {
    Stack::new([], Version::default()).item(id)
}

fn idle(library: &Library, id: &str) -> Look {
    library.in_hand(&held(id), Side::Right, Usage::Idle)
}

fn used_for(seconds: f32) -> Usage {
    let (clip, mut cast) =
        (clip_named("a", r#"{"animation_length": 9}"#), Cast::holding(Some(held("bow"))));
    cast.action = "use_bow".into();
    let staging = Stack::new([], Version::default()).stage(cast, None, Rig::of(Version::default()));
    Take::new(&clip, &staging).frame(Moment::at(time(seconds))).hand(Side::Right).usage
}

/// The red of each part's first pixel, by which the tests' sprites are told apart.
fn reds(look: &Look) -> Vec<u8> {
    assert_eq!(look.fault, None);
    look.parts.iter().map(|part| part.mesh.image().rgba()[0]).collect()
}

fn model(number: u8) -> Value {
    json!({"type": "minecraft:model", "model": format!("item/s{number}")})
}

/// Sprites `s1` to `s4` with those reds, and an item `it`.
fn defining(tree: &Value) -> Game {
    let jar =
        (1..=4).fold(Jar::of_the_game(), |jar, it| jar.sprite(&format!("s{it}"), [it, 0, 0, 255]));
    library(&[jar.json("items/it", &json!({"model": tree}))])
}

#[test]
fn every_type_of_node_picks_its_models() {
    let select = |property| {
        json!({"type": "select", "property": property, "fallback": model(1), "cases": [
        {"when": "gui", "model": model(2)}, {"when": ["ground", "thirdperson_righthand"], "model": model(3)}]})
    };
    let condition = |property| json!({"type": "condition", "property": property, "on_true": model(1), "on_false": model(2)});
    let range = |property, scale| {
        json!({"type": "range_dispatch", "property": property, "scale": scale, "fallback": model(1),
        "entries": [{"threshold": 0.9, "model": model(3)}, {"threshold": 0.65, "model": model(2)}]})
    };
    let table: [(Value, Usage, &[u8]); 13] = [
        (model(1), Usage::Idle, &[1]),
        (
            json!({"type": "composite", "models": [model(1), condition("broken")]}),
            Usage::Idle,
            &[1, 2],
        ),
        (condition("minecraft:using_item"), Usage::Idle, &[2]),
        (condition("minecraft:using_item"), Usage::HeldBack, &[2]),
        (condition("minecraft:using_item"), used_for(0.0), &[1]),
        (select("minecraft:display_context"), Usage::Idle, &[3]),
        (select("charge_type"), Usage::Idle, &[1]),
        (range("use_duration", 0.05), used_for(0.6), &[1]),
        (range("use_duration", 0.05), used_for(0.65), &[2]),
        (range("use_duration", 0.05), used_for(0.9), &[3]),
        (range("crossbow/pull", 1.0), used_for(1.0), &[2]),
        (range("compass", 1.0), used_for(5.0), &[1]),
        (json!({"type": "minecraft:empty"}), Usage::Idle, &[]),
    ];
    for (tree, usage, expected) in table {
        assert_eq!(
            reds(&defining(&tree).in_hand(&held("it"), Side::Right, usage)),
            expected,
            "{tree}"
        );
    }
    assert_eq!(reds(&defining(&select("display_context")).portrait(&held("it"))), [2]);
}

#[test]
fn a_node_is_tinted_and_transformed() {
    let mut tree = model(4);
    let plain = idle(&defining(&tree), "it").parts[0].matrix;
    tree["tints"] = json!([{"type": "constant", "value": -8_323_073}]);
    tree["transformation"] = json!({"translation": [1, 0, 0], "left_rotation": [0, 0, 1, 0], "scale": [2, 2, 2], "right_rotation": [0, 0, 0, 1]});
    let look = idle(&defining(&tree), "it");
    assert_eq!(reds(&look), [2]);
    let found = look.parts[0].matrix.transform_point3(vec3(1.0, 2.0, 3.0));
    assert!(found.abs_diff_eq(plain.transform_point3(vec3(14.0, -4.0, 6.0)), 1e-5));
}

#[test]
fn a_shield_and_a_trident_are_built_and_flipped_once() {
    let special = |kind: &str, more: Value| {
        let mut node = json!({"type": "special", "base": "item/handheld", "model": {"type": format!("minecraft:{kind}")}});
        node["transformation"] = more;
        json!({"model": {"type": "condition", "property": "using_item", "on_true": {}, "on_false": node}})
    };
    let jar = Jar::of_the_game()
        .json("items/shield", &special("shield", Value::Null))
        .json("items/trident", &special("trident", json!({"scale": [1, -1, -1]})))
        .json("items/chest", &special("chest", Value::Null))
        .file("textures/entity/shield/shield_base_nopattern.png", png(64, 64, |_, _| [7; 4]))
        .file("textures/entity/trident.png", png(32, 32, |_, _| [8; 4]));
    let library = library(&[jar]);
    let [shield, trident] =
        ["shield", "trident"].map(|id| library.in_hand(&held(id), Side::Right, used_for(1.0)));
    assert_eq!([reds(&shield), reds(&trident)], [[7], [8]]);
    assert_eq!([&shield, &trident].map(|it| it.parts[0].mesh.quads().len()), [12, 30]);
    assert!(shield.parts[0].matrix.abs_diff_eq(trident.parts[0].matrix, 1e-6));
    assert_eq!(
        idle(&library, "chest").remark().unwrap(),
        "is a stand-in, as the game draws it by code"
    );
}

#[test]
fn a_missing_or_broken_file_gives_a_stand_in_and_names_it() {
    let jar = Jar::of_the_game()
        .json("models/item/loop_sword", &json!({"parent": "item/b"}))
        .json("models/item/b", &json!({"parent": "minecraft:item/loop_sword"}))
        .json("models/item/orphan_sword", &json!({"parent": "item/gone"}))
        .file("models/item/torn_sword.json", "{\"parent\":")
        .json("models/item/bare_sword", &json!({"parent": "item/handheld", "textures": {"layer0": "item/bare"}}))
        .file("textures/item/bare.png", "not a picture")
        .json("models/item/ring_sword", &json!({"textures": {"a": "#b", "b": "#a"}, "elements": [{"from": [0, 0, 0], "to": [1, 1, 1], "faces": {"up": {"texture": "#a"}}}]}));
    let library = library(&[jar]);
    let causes = [
        ("loop", "models/item/loop_sword.json is its own ancestor"),
        ("orphan", "there is no assets/minecraft/models/item/gone.json"),
        ("torn", "torn_sword.json of 0.jar is broken in line 1"),
        ("bare", "textures/item/bare.png of 0.jar is broken"),
        ("ring", "has no texture #a"),
        ("unknown", "there is no assets/minecraft/models/item/unknown_sword.json"),
    ];
    for (name, cause) in causes {
        let look = idle(&library, &format!("{name}_sword"));
        assert!(look.fault.as_ref().unwrap().contains(cause), "{:?}", look.fault);
        assert_eq!(Some(look.parts[0].mesh.image()), StandIn::all()[0].sprite().as_ref());
    }
}

#[test]
fn a_pack_goes_over_the_jar_and_a_sprite_has_layers_walls_and_frames() {
    let two = json!({"parent": "item/generated", "textures": {"layer0": "#base", "base": "item/a", "layer1": "mod:strip", "layer3": "item/a"}});
    let jar = Jar::of_the_game()
        .sprite("a", [1, 0, 0, 255])
        .json("assets/mod/models/item/two", &two)
        .file(
            "assets/mod/textures/strip.png",
            png(2, 8, |x, y| [5, 0, 0, if (x, y) == (0, 0) { 255 } else { 0 }]),
        )
        .file("assets/mod/textures/strip.png.mcmeta", "{}");
    let library = library(&[
        Jar::default().file("textures/item/a.png", png(1, 1, |_, _| [9, 0, 0, 255])),
        jar,
    ]);
    let look = idle(&library, "mod:two");
    assert_eq!(reds(&look), [9, 5]);
    let corners = || look.parts[1].mesh.quads().iter().flat_map(|quad| quad.corners);
    let bounds = [corners().reduce(Vec3::min).unwrap(), corners().reduce(Vec3::max).unwrap()];
    assert_eq!(
        (look.parts[1].mesh.quads().len(), bounds),
        (6, [vec3(0.0, 8.0, 7.5), vec3(8.0, 16.0, 8.5)])
    );
    assert!(library.catalog().has("mod:two"));
}

fn only_quad(element: &Value) -> Quad {
    let parent = json!({"textures": {"t": "item/gone"}, "elements": [element]});
    let jar = Jar::of_the_game()
        .sprite("a", [1; 4])
        .json("models/block/shape", &parent)
        .json("models/item/it", &json!({"parent": "block/shape", "textures": {"t": "item/a"}}));
    idle(&library(&[jar]), "it").parts[0].mesh.quads()[0]
}

#[test]
fn each_face_of_an_element_has_its_plane_and_its_part_of_the_texture() {
    let table = [
        ("south", Vec3::Z, [1.0, 7.0, 11.0], [1.0, 9.0, 4.0, 14.0]),
        ("north", Vec3::NEG_Z, [4.0, 7.0, 3.0], [12.0, 9.0, 15.0, 14.0]),
        ("west", Vec3::NEG_X, [1.0, 7.0, 3.0], [3.0, 9.0, 11.0, 14.0]),
        ("east", Vec3::X, [4.0, 7.0, 11.0], [5.0, 9.0, 13.0, 14.0]),
        ("up", Vec3::Y, [1.0, 7.0, 3.0], [1.0, 3.0, 4.0, 11.0]),
        ("down", Vec3::NEG_Y, [1.0, 2.0, 11.0], [1.0, 5.0, 4.0, 13.0]),
    ];
    for (face, normal, corner, [u1, v1, u2, v2]) in table {
        let quad = only_quad(
            &json!({"from": [1, 2, 3], "to": [4, 7, 11], "faces": {face: {"texture": "#t"}}}),
        );
        let found = (quad.normal, quad.corners[0], quad.uvs[0] * 16.0, quad.uvs[2] * 16.0);
        assert_eq!(found, (normal, corner.into(), vec2(u1, v1), vec2(u2, v2)), "{face}");
    }
    let face = json!({"south": {"texture": "#t", "uv": [16, 0, 0, 16], "rotation": 90}});
    let turned = |rotation: Value| {
        only_quad(
            &json!({"from": [0, 0, 0], "to": [16, 16, 0], "faces": face, "rotation": rotation}),
        )
    };
    let rescaled = turned(json!({"origin": [0, 0, 0], "axis": "y", "angle": 45, "rescale": true}));
    assert!(rescaled.corners[1].abs_diff_eq(vec3(16.0, 16.0, -16.0), 1e-4));
    assert_eq!(rescaled.uvs[1], Vec2::X);
    assert!(
        turned(json!({"origin": [0, 0, 0], "x": 90, "z": 90})).corners[1]
            .abs_diff_eq(vec3(0.0, 16.0, 16.0), 1e-4)
    );
}

#[test]
fn a_block_takes_its_first_person_place_unless_a_pack_defines_it() {
    let display = json!({"thirdperson_righthand": {"rotation": [75, 45, 0], "translation": [0, 999, 0], "scale": [9, 9, 9]},
        "firstperson_righthand": {"rotation": [0, 45, 0], "scale": [0.4, 0.4, 0.4]}});
    let jar = || {
        Jar::of_the_game()
            .sprite("s1", [1; 4])
            .json("models/block/cube", &json!({"parent": "item/s1", "display": display}))
    };
    let definition = json!({"model": {"type": "model", "model": "block/cube"}});
    let place = |jars: &[Jar]| {
        let matrix = idle(&library(jars), "stone").parts[0].matrix;
        [matrix.transform_point3(Vec3::splat(8.0)).y, matrix.x_axis.length() * 16.0]
            .map(|it| (it * 100.0).round() / 100.0)
    };
    let defined = |jar: Jar| jar.json("items/stone", &definition);
    assert_eq!(place(&[defined(jar())]), [0.0, 0.4]);
    assert_eq!(place(&[defined(Jar::default()), defined(jar())]), [5.0, 4.0]);
}

#[test]
fn a_jar_from_before_item_definitions_has_its_bow_and_its_trident() {
    let stages =
        ["bow", "bow_pulling_0", "bow_pulling_1", "bow_pulling_2", "trident"].into_iter().zip(1..);
    let jar =
        stages.fold(Jar::of_the_game(), |jar, (name, red)| jar.sprite(name, [red, 0, 0, 255]));
    let overrides = [0.0, 0.65, 0.9].into_iter().zip(0..).map(|(pull, stage)| {
        json!({"predicate": {"pulling": 1, "pull": pull}, "model": format!("item/bow_pulling_{stage}")})
    });
    let bow = json!({"parent": "item/handheld", "textures": {"layer0": "item/bow"}, "overrides": Vec::from_iter(overrides)});
    let pack =
        Jar::default().json("models/item/bow", &bow).json("items/bow", &json!({"model": model(1)}));
    let jar = jar
        .json("models/item/trident_in_hand", &json!({"parent": "builtin/entity"}))
        .file("textures/entity/trident.png", png(32, 32, |_, _| [8; 4]));
    let library = library(&[pack, jar]);
    let bow = [Usage::Idle, used_for(0.0), used_for(0.7), used_for(1.0)]
        .map(|it| reds(&library.in_hand(&held("bow"), Side::Right, it))[0]);
    assert_eq!((bow, reds(&idle(&library, "trident"))), ([1, 2, 3, 4], vec![8]));
}

#[test]
fn every_stand_in_has_a_look_of_its_own() {
    let library = Library::default();
    let mut images: Vec<_> = StandIn::all()
        .iter()
        .map(|it| idle(&library, &it.id).parts[0].mesh.image().rgba().to_vec())
        .collect();
    images.sort();
    images.dedup();
    assert_eq!((images.len(), StandIn::all().len()), (17, 17));
}

#[test]
fn an_old_skin_lends_its_right_arm_to_the_left_and_other_sizes_are_refused() {
    let skin = |height| Skin::from_png(&png(64, height, |_, _| [9; 4]), ArmModel::Slim);
    let first_face = |skin: &Skin| Side::BOTH.map(|side| skin.arm(side).quads()[0]);
    let ([right, left], [_, own]) =
        (first_face(&skin(32).unwrap()), first_face(&skin(64).unwrap()));
    assert_eq!(
        (left.uvs, left.corners),
        (right.uvs, right.corners.map(|it| it * vec3(-1.0, 1.0, 1.0)))
    );
    assert_eq!(own.uvs[0] * 64.0, vec2(36.0, 48.0));
    assert_eq!(skin(50).unwrap_err(), "a skin is 64×64 or 64×32 pixels, but this is 64×50");
}
