//! What is done with some bytes. They may be refused, but nothing may panic or be lost.

use std::error::Error;
use std::hint::black_box;
use std::sync::Arc;

use haymaker_core::bake::Layout;
use haymaker_core::check::{check, fix_all};
use haymaker_core::clip::{Clip, ClipFile, Moment};
use haymaker_core::edit::Document;
use haymaker_core::emote::Performance;
use haymaker_core::import::Import;
use haymaker_core::look::{Library, Resources};
use haymaker_core::model::Model;
use haymaker_core::molang::{Dialect, Expression, Programs, Simulation};
use haymaker_core::pack::{Pack, PackPath, Recovery};
use haymaker_core::playback::Take;
use haymaker_core::playtest::{Input, Order, Run, Scene, Setup};
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::Side;
use haymaker_core::stack::{Question, Stack};
use haymaker_core::{Progress, Time, Version};

type Outcome = Result<(), Box<dyn Error>>;

const CLIPS: &str = "assets/minecraft/punchy/animations/a.json";

pub(crate) fn exercise(subject: &str, bytes: &[u8]) -> Outcome {
    match subject {
        "clips" => clips(bytes),
        "rules" => rules(bytes),
        "molang" => molang(&String::from_utf8_lossy(bytes)),
        "items" => items(bytes),
        "import" => import(bytes),
        "zip" => zip(bytes),
        "gltf" | "fbx" => model(bytes, subject),
        _ => Err("the subjects are clips, rules, molang, items, import, zip, gltf and fbx".into()),
    }
}

fn pack_with(paths: &[&str], bytes: &[u8]) -> Pack {
    Pack::from_files(
        "a",
        paths.iter().filter_map(|path| Some((PackPath::new(path)?, bytes.into()))),
    )
}

fn play(clip: &Clip, stack: &Stack) {
    let staging = stack.stage(stack.cast_for(clip), Some(clip), Rig::of(stack.version()));
    let take = Take::new(clip, &staging);
    for time in
        [0.0, 0.37, 1.0].map(|share| Time::new(clip.length().seconds() * share).unwrap_or_default())
    {
        black_box(take.frame(Moment::at(time)));
        black_box(
            clip.emote().map(|emote| {
                emote.placements(&clip.sample(Moment::at(time), stack.version())).len()
            }),
        );
    }
    if clip.emote().is_some_and(haymaker_core::clip::Emote::is_sequence) {
        black_box(Performance::new(clip, &|_| None).placements(Time::ZERO).len());
    }
}

fn check_and_fix(pack: Pack) -> Stack {
    let stack = Stack::new([pack], Version::default());
    black_box((check(&stack, 0), fix_all(&stack, 0, &Progress::default())));
    stack
}

/// Punchy's clips with their tokens and source, and the Emote mod's files with their SNBT.
fn clips(bytes: &[u8]) -> Outcome {
    let stack = check_and_fix(pack_with(&[CLIPS], bytes));
    let mut document = Document::new(stack.packs()[0].clone(), Version::default());
    let text = |document: &Document| {
        document.pack().clip_files().map(|(_, file)| file.to_bytes()).next().unwrap_or_default()
    };
    for (_, entry) in stack.packs()[0].loaded().take(3) {
        entry.clip().into_iter().for_each(|clip| play(clip, &stack));
        drop(
            document.edit("Edit", |edit| {
                edit.set_length(entry.id(), Time::new(2.0).unwrap_or_default())
            }),
        );
    }
    let (saved, edited) = (ClipFile::read(text(&document)), document.pack().entries().count());
    assert_eq!(saved.entries().len(), edited, "saving has lost a clip");
    document.go_to(0);
    assert!(*text(&document) == *bytes, "undo has not given the bytes back");
    Ok(())
}

/// Rules, `pack.mcmeta` and `sounds.json`.
fn rules(bytes: &[u8]) -> Outcome {
    let stack = check_and_fix(pack_with(
        &["assets/minecraft/punchy/compat/a.json", "pack.mcmeta", "assets/punchy/sounds.json"],
        bytes,
    ));
    black_box(stack.why(&Question::new("iron_sword", "attack")));
    for target in stack.targets().take(40) {
        black_box(stack.stage(stack.cast_for_target(target), None, Rig::of(stack.version())));
    }
    Ok(())
}

fn molang(text: &str) -> Outcome {
    for dialect in [Dialect::Punchy, Dialect::Value, Dialect::Program, Dialect::Foreign] {
        match Expression::parse_as(text, dialect) {
            Ok(expression) => {
                assert!(expression.evaluate(0.3).is_finite());
                black_box((
                    expression.constant(),
                    Simulation::new(Programs::default(), 1.0, 0).run(&expression, 0.3, &[]).ok(),
                ));
                assert!(expression.pitfalls().iter().all(|it| text.get(it.span()).is_some()));
            }
            Err(error) => assert!(text.get(error.span()).is_some()),
        }
    }
    Ok(())
}

/// The game's item definitions and models.
fn items(bytes: &[u8]) -> Outcome {
    let stack = Stack::new([], Version::default());
    for paths in [
        &["assets/minecraft/models/item/a.json"][..],
        &["assets/minecraft/items/a.json", "assets/minecraft/models/item/a.json"],
    ] {
        let library = Library::new(&[Resources::of(&pack_with(paths, bytes))]);
        black_box(library.in_hand(&stack.item("a"), Side::Left, Default::default()));
    }
    Ok(())
}

fn import(bytes: &[u8]) -> Outcome {
    let Ok(import) = Import::read(&bytes.into()) else { return Ok(()) };
    let layout = if bytes.len().is_multiple_of(2) { Layout::V2 } else { Layout::Legacy };
    let mut document = Document::new(Pack::new("a"), Version::default());
    if document.edit("Import", |edit| import.add_to(edit, &import.options(layout))).is_ok() {
        for (_, file) in document.pack().clip_files() {
            let saved = ClipFile::read(file.to_bytes());
            let error = saved.entries().iter().find_map(|entry| entry.error());
            assert!(
                saved.problems().is_empty() && error.is_none(),
                "the game would drop it: {error:?}"
            );
        }
    }
    Ok(())
}

fn zip(bytes: &[u8]) -> Outcome {
    let file = tempfile::Builder::new().suffix(".zip").tempfile()?;
    std::fs::write(&file, bytes)?;
    if let Ok((pack, _)) = Pack::open(file.path()) {
        check_and_fix(pack);
    }
    black_box(Recovery::read(file.path()).ok());
    Ok(())
}

fn model(bytes: &[u8], extension: &str) -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(format!("a.{extension}"));
    std::fs::write(&path, bytes)?;
    if Model::open(&path).is_ok() {
        let objects = serde_json::json!([{"id": "a", "model": {"file": path}}, {"id": "b", "kind": "mesh", "body": "dynamic", "model": {"file": path}}]);
        let scene = Scene::parse(
            &serde_json::json!({"haymaker_scene": 1, "objects": objects}).to_string(),
        )?;
        let mut run = Run::new(&Setup::new(scene, Arc::new(Stack::new([], Version::default()))))?;
        run.obey(Order::Step(vec![Input::default(); 3]));
        black_box(run.report());
    }
    Ok(())
}
