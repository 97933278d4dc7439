//! The Punchy! arms, with a pack's clips.

use glam::Vec3;
use haymaker_core::pack::Pack;
use haymaker_core::skeleton::{Bone, Side};
use haymaker_core::stack::Question;

use super::*;
use crate::support::{CLIPS, RULES, pack_of, write_tree};

fn clips(reach: f32) -> String {
    json!({"animations": {"jab": {
        "animation_length": 1,
        "timeline": {"0": "use_keyframes_v2;anim_speed_2;", "0.5": "hide_right_switch_item_*;"},
        "sound_effects": {"0.5": {"effect": "whoosh"}},
        "bones": {"right_arm": {"position": {"0": [0, 0, 0], "1": [0, 0, reach]}}, "tail": {"rotation": [1, 2, 3]}},
    }}})
    .to_string()
}

fn stack(reach: f32) -> Arc<Stack> {
    Stack::new([pack_of(&[(CLIPS, &clips(reach))])], Version::default()).into()
}

fn arms() -> Stage {
    Stage::full().with("model", json!({"arms": {}}))
}

fn arm(play: &Play) -> Vec3 {
    let sight = &play.snapshot.objects[0];
    sight.nodes[Bone::ALL.iter().position(|bone| *bone == Bone::RightArm).unwrap()]
        .w_axis
        .truncate()
}

#[test]
fn a_clip_plays_at_its_real_speed_with_its_sounds() {
    let mut play = Stage { stack: stack(-8.0), ..arms() }.start("g.playAnimation('jab', false, 0)");
    play.expect("g.getAnimationDuration('jab')", "0.5").pass(0.2);
    let early = play.snapshot.objects[0].arms.clone();
    assert!(play.sounds.is_empty());
    assert_eq!(play.pass(1.0).sounds, ["whoosh"]);
    assert_ne!(play.snapshot.objects[0].arms, early);
}

#[test]
fn an_edited_clip_shows_while_it_plays() {
    let mut play = Stage { stack: stack(-8.0), ..arms() }.start("g.playAnimation('jab', false, 0)");
    let rest = arm(&play);
    let before = arm(play.pass(0.25));
    play.obey(Order::Restack(stack(-16.0)));
    assert!(
        before.distance(rest) > 0.1 && arm(&play).abs_diff_eq(rest + 2.0 * (before - rest), 1e-4)
    );
    play.expect("g.getAnimationTime()", "0.25");
}

#[test]
fn a_pack_gives_external_clips_and_unknown_bones_are_reported() {
    let stage = arms().with("externalClips", json!([{"name": "theirs", "file": "pack"}]));
    write_tree(&stage.folder.path().join("pack"), &[(CLIPS, &clips(-8.0))]);
    let mut play = stage.start("g.playAnimation('theirs')");
    play.frame().lua("it = g.getAnimationDiagnostics()[1]");
    play.expect(
        "g.isAnimationPlaying('theirs'), it.status, it.boundTrackCount, it.missingBones",
        "true, partial, 1, {tail}",
    );
}

#[test]
fn a_script_plays_a_real_packs_combo_and_its_bow_as_why_says() {
    let Some(root) = crate::corpus::path("punchy/hyperpunchy-2.5") else { return };
    let stack = Arc::new(Stack::new([Pack::open(&root).unwrap().0], Version::default()));
    let named = |item, action| {
        Vec::from_iter(stack.why(&Question::new(item, action)).clips.into_iter().map(|it| it.name))
    };
    let (combo, draw) = (named("diamond_sword", "attack"), named("bow", "use_bow"));
    assert!(combo.len() > 1 && draw.len() == 1, "{combo:?} {draw:?}");
    let mut play = Stage { stack, ..arms() }.start("g.setItem('diamond_sword')");
    for name in combo.iter().chain(&combo[..1]) {
        play.expect("g.perform('attack')", name)
            .frame()
            .expect(&format!("g.isAnimationPlaying('{name}')"), "true")
            .pass(0.4);
    }
    play.lua("g.setItem('bow')").expect("g.perform('use_bow')", &draw[0]).pass(0.3);
    assert_eq!(
        play.snapshot.objects[0]
            .arms
            .as_ref()
            .unwrap()
            .hand(Side::Right)
            .item
            .as_ref()
            .unwrap()
            .id(),
        "minecraft:bow"
    );
}

#[test]
fn a_performed_clip_sounds_finishes_and_gives_way_to_the_mixer() {
    let rules = json!({"itemSpecific": {"stick": {"customAnimation": [{"type": "inspect", "name": "jab"}]}}});
    let pack = pack_of(&[(CLIPS, &clips(-8.0)), (RULES, &rules.to_string())]);
    let script = "g.setItem('stick') g.setItem('torch', 'off') function onAnimationFinished(name) ended = name end";
    let mut play =
        Stage { stack: Stack::new([pack], Version::default()).into(), ..arms() }.start(script);
    let rest = arm(&play);
    play.expect("g.perform('inspect'), g.perform('juggle')", "jab, nil")
        .pass(0.2)
        .expect("g.getAnimationTime() > 0.19, ended", "true, nil");
    assert!(arm(&play).distance(rest) > 0.1);
    assert_eq!(
        play.pass(0.4).expect("ended, g.isAnimationPlaying()", "jab, false").sounds,
        ["whoosh"]
    );
    assert_eq!(play.said(Tone::Warning), ["no clip plays for `juggle`"]);
    play.lua("g.perform('inspect') g.playAnimation('jab', true, 0)")
        .pass(0.75)
        .expect("g.getAnimationTime()", "0.25");
    assert!(
        Stage::full().start("g.perform('attack')").said(Tone::Error)[0]
            .contains("only the Punchy! arms")
    );
}
