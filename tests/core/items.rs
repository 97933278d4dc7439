//! What a mod's files tell of its items, and the rules that are fitted to them.

use haymaker_core::edit::Document;
use haymaker_core::fit::{fit, suggest};
use haymaker_core::look::{Library, Resources};
use haymaker_core::pack::Pack;
use haymaker_core::playback::{Cast, Frame};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{Question, Stack};
use haymaker_core::{Progress, Version, check};
use serde_json::{Value, json};

use crate::jar::Jar;
use crate::looks::library;
use crate::support::*;

fn stack_in(library: &Library, packs: &[Pack]) -> Stack {
    Stack::new(packs.to_vec(), Version::default()).in_game(library.catalog())
}

fn rules(name: &str, value: &Value) -> Pack {
    let path = haymaker_core::pack::PackPath::new(RULES).unwrap();
    Pack::from_files(name, [(path, format!("{value:#}").as_bytes().into())])
}

fn fitted(library: &Library, pack: Pack) -> Pack {
    let stack = stack_in(library, std::slice::from_ref(&pack));
    let groups = fit(&stack, library, None, &Progress::default()).unwrap();
    let mut document = Document::new(pack, Version::default());
    document.edit("Fit", |edit| edit.add_fitted(&stack, &groups)).unwrap();
    document.pack().clone()
}

/// How many blocks the fist is from the nearest face of an item, and whether its tip is above it.
fn grip(stack: &Stack, library: &Library, id: &str, side: Side) -> (f32, bool) {
    let cast = Cast { acting: side, main_arm: side, ..Cast::holding(Some(stack.item(id))) };
    let frame = Frame::at_rest(&stack.stage(cast, None, Rig::of(Version::default())));
    let (limb, look) = (frame.limb(side), library.held(&frame, side));
    let palm = limb.tuner().palm();
    let held =
        limb.item().transform_point3(look.hold_near(limb.item().inverse().transform_point3(palm)));
    let top = look.outline().map(|it| limb.item().transform_point3(it).y).fold(f32::MIN, f32::max);
    (held.distance(palm), top > palm.y + 0.3)
}

#[test]
fn items_are_the_named_models_and_their_group_goes_by_tags_shape_and_name() {
    let block = |parent: &str| json!({"parent": parent, "textures": {"all": "item/a"}});
    let more = Jar::default()
        .json("assets/more/models/item/ruby_lantern", &block("block/cube_all"))
        .json("assets/more/models/item/ruby_slab", &block("block/slab"))
        .json("assets/more/models/item/toy_sword", &block("item/handheld"))
        .json("assets/more/models/item/long_bow", &block("item/generated"))
        .json("assets/more/models/item/pie", &block("item/generated"))
        .json("data/c/tags/item/foods", &json!({"values": ["more:pie"]}));
    let library = library(&[Jar::of_weapons(), more]);
    let stack = stack_in(&library, &[]);
    let found = Vec::from_iter(
        library.catalog().ids().map(|id| format!("{id} {}", stack.item(id).group().unwrap())),
    );
    let expected = "arms:gold_pike SWORD, arms:iron_claymore SWORD, arms:iron_pike SWORD, arms:rainbow INGREDIENT, \
        arms:war_hatchet INGREDIENT, more:long_bow BOW, more:pie FOOD, more:ruby_lantern FULL_BLOCK, \
        more:ruby_slab BLOCK, more:toy_sword INGREDIENT";
    assert_eq!(found.join(", "), expected);
    assert_eq!(library.catalog().name_of("arms:rainbow"), Some("Fine rainbow"));
}

#[test]
fn an_index_is_kept_until_its_jar_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, cache) = (folder.path().join("mod.jar"), folder.path().join("cache"));
    let count =
        || Library::new(&[Resources::open(&path, Some(&cache)).unwrap()]).catalog().ids().count();
    Jar::of_weapons().write(&path);
    assert_eq!(count(), 5);
    // With the same size and time, it is not opened.
    let about = path.metadata().unwrap();
    std::fs::write(&path, vec![0; about.len() as usize]).unwrap();
    std::fs::File::options()
        .write(true)
        .open(&path)
        .unwrap()
        .set_modified(about.modified().unwrap())
        .unwrap();
    assert_eq!(count(), 5);
    Jar::of_weapons().sprite("extra", [1; 4]).write(&path);
    assert_eq!(count(), 6);
}

#[test]
fn a_broken_tag_is_named_and_hides_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    Jar::of_weapons()
        .file("data/c/tags/item/torn.json", "{\n\"values\": [")
        .write(&folder.path().join("m.jar"));
    let resources = Resources::open(&folder.path().join("m.jar"), None).unwrap();
    assert!(
        resources.faults()[0].starts_with(
            "data/c/tags/item/torn.json of m.jar is skipped, as it is broken in line 2"
        )
    );
    assert!(
        Library::new(&[resources]).catalog().tags_of("arms:gold_pike").contains("minecraft:swords")
    );
}

#[test]
fn a_suggestion_takes_the_best_sign_and_says_which() {
    let library = library(&[Jar::of_weapons()]);
    let stack = stack_in(&library, &[]);
    for (id, group, reason) in [
        ("gold_pike", "SPEAR", "Its Better Combat data is `spear`"),
        ("iron_claymore", "SWORD", "Its Better Combat data is `claymore`"),
        ("war_hatchet", "AXE", "Its name ends in `hatchet`"),
    ] {
        let found = suggest(&stack, &library, &format!("arms:{id}")).unwrap();
        assert!(found.class.group == group && found.reason.starts_with(reason), "{found:?}");
    }
    assert!(suggest(&stack, &library, "arms:rainbow").is_err());
}

#[test]
fn fitted_items_share_groups_sit_in_both_fists_and_are_left_alone_afterwards() {
    let library = library(&[Jar::of_weapons()]);
    let before = grip(&stack_in(&library, &[]), &library, "arms:iron_pike", Side::Right);
    let pack = fitted(&library, Pack::new("mine"));
    let stack = stack_in(&library, std::slice::from_ref(&pack));
    assert_eq!(pack.custom_groups(), ["arms_hatchet", "arms_claymore", "arms_pike"]);
    for id in ["gold_pike", "iron_pike", "iron_claymore", "war_hatchet"] {
        for (distance, is_upright) in
            Side::BOTH.map(|side| grip(&stack, &library, &format!("arms:{id}"), side))
        {
            assert!(
                distance < 0.04 && distance < before.0 && is_upright,
                "{id} {distance} {before:?}"
            );
        }
    }
    let plays = |id, action| {
        Vec::from_iter(stack.why(&Question::new(id, action)).clips.into_iter().map(|it| it.name))
    };
    assert_eq!(plays("arms:gold_pike", "attack"), ["attack_spear_v2"]);
    assert_eq!(plays("arms:iron_claymore", "attack"), ["attack_1", "attack_2", "attack_mace"]);
    assert_eq!(plays("arms:iron_claymore", "inspect"), plays("iron_sword", "inspect"));
    assert!(fit(&stack, &library, None, &Progress::default()).unwrap().is_empty());
}

#[test]
fn every_weapon_of_a_real_mod_is_fitted_by_its_handle() {
    let Some(jar) = crate::corpus::path("mods/epic-knights-10.11-data.jar") else {
        return;
    };
    let library = Library::new(&[Resources::open(&jar, None).unwrap()]);
    let bare = stack_in(&library, &[]);
    let weapons = Vec::from_iter(library.catalog().ids().filter(|id| {
        suggest(&bare, &library, id).is_ok_and(|it| it.reason.contains("Better Combat"))
    }));
    let stack = stack_in(&library, &[fitted(&library, Pack::new("mine"))]);
    assert_eq!(weapons.len(), 228);
    for (id, side) in weapons.iter().flat_map(|id| Side::BOTH.map(|side| (id, side))) {
        let (distance, is_upright) = grip(&stack, &library, id, side);
        assert!(distance < 0.08 && is_upright, "{id} {side:?} {distance}");
    }
    assert_eq!(stack.item("magistuarmory:steel_pike").group(), Some("SPEAR"));
    assert!(check::check(&stack, 0).iter().all(|it| !it.file.contains("compat")));
}

fn last_step(stack: &Stack, item: &str, expected: Option<&str>) -> String {
    let question =
        Question { expected: expected.map(str::to_owned), ..Question::new(item, "inspect") };
    stack.why(&question).steps.pop().unwrap()
}

#[test]
fn why_ends_with_the_one_cause_its_line_and_a_remedy() {
    let library = library(&[Jar::of_weapons()]);
    let inspect = |clip: &str| json!({"customAnimation": [{"type": "inspect", "name": clip}]});
    let mine = rules(
        "mine",
        &json!({"item": {
        "AXE": {"customAnimation": [{"type": "attack", "name": "punch"}]}, "MACE": inspect("interact"), "SWORD": inspect("punch")}}),
    );
    let theirs = rules(
        "theirs",
        &json!({
        "customGroups": [{"name": "PIKES", "items": ["#arms:pikes"]}, {"name": "BIG", "items": ["arms:big"]}],
        "item": {"PIKES": inspect("climb"), "BIG": inspect("climb"), "SWORD": inspect("crawl")}}),
    );
    let stack = stack_in(&library, &[mine, theirs]);
    for (item, expected, parts) in [
        (
            "arms:gold_pike",
            Some("punch"),
            [
                "the tag #arms:pikes has a list of its own, which hides that of the group SWORD",
                "of theirs, line 19)",
                "Give",
            ],
        ),
        (
            "arms:big",
            None,
            [
                "So punch of mine does not play: the custom group BIG",
                "of theirs, line 27)",
                "in mine.",
            ],
        ),
        (
            "iron_sword",
            Some("crawl"),
            ["mine sets the same action", "of mine, line 21)", "Move theirs above it"],
        ),
        (
            "arms:rainbow",
            Some("interact"),
            [
                "named for the group MACE, and arms:rainbow is in INGREDIENT",
                "line 13)",
                "kind to MACE",
            ],
        ),
    ] {
        let step = last_step(&stack, item, expected);
        assert!(parts.iter().all(|it| step.contains(it)), "{step}");
    }
    let unknown = stack.why(&Question::new("other:thing", "inspect"));
    assert!(unknown.needs_group && unknown.clips.is_empty());
}
