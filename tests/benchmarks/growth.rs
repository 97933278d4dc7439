//! Every count in a pack that can grow, at some size and at ten times that.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::ensure;
use serde_json::{Value, json};

use super::table::{self, Figure};

const CLIPS: &str = "assets/minecraft/punchy/animations";
const RULES: &str = "assets/minecraft/punchy/compat";
const SOUND: &[u8] = include_bytes!("../sounds/tone.ogg");

type Files = Vec<(String, Vec<u8>)>;

/// What there is many of, how many in the smaller pack, the pack for a count, and the commands.
type Case = (&'static str, usize, fn(usize) -> Files, &'static [&'static str]);

const CHECK: &str = "check pack --format json";
const FIX: &str = "fix pack --dry-run";
const LIST: &str = "list pack";
/// It is timed when the zip exists, with every number in it different.
const EXPORT: &str = "export pack --out old.zip --dry-run";
const CARRY: &str = "export pack --clip clip_0 --with-rules --out new --dry-run";

const CASES: [Case; 16] = [
    ("Rules for items", 1000, item_rules, &[CHECK, LIST, EXPORT, CARRY]),
    ("Entries of one list", 1000, one_list, &[CHECK, EXPORT]),
    ("Rule files", 300, rule_files, &[CHECK, EXPORT]),
    ("Rule files for one target", 300, rival_files, &[CHECK]),
    ("Custom groups", 1000, groups, &[CHECK, EXPORT, CARRY]),
    (
        "Clips",
        1000,
        clips,
        &[CHECK, LIST, EXPORT, "convert-keys pack --to v2 --dry-run", "bake pack --dry-run"],
    ),
    (
        "Clips to import",
        1000,
        clips,
        &[
            "import pack/assets/minecraft/punchy/animations/a.json --layout v2 --out a.json --dry-run",
        ],
    ),
    ("Clip files", 300, clip_files, &[CHECK, LIST, EXPORT]),
    ("Missing clip names", 1000, missing_clips, &[CHECK]),
    ("Missing commas", 1000, missing_commas, &[CHECK, FIX]),
    ("Times with a decimal comma", 1000, decimal_commas, &[FIX]),
    ("Unknown bones", 1000, unknown_bones, &[CHECK]),
    ("Tokens", 1000, tokens, &[CHECK]),
    ("Sounds with no event", 300, sounds, &[FIX, EXPORT]),
    ("Misnamed files", 300, misnamed_files, &[FIX]),
    ("Misspelt targets", 1000, misspelt_targets, &[FIX]),
];

fn many(count: usize, one: impl Fn(usize) -> (String, Value)) -> Value {
    (0..count).map(one).collect()
}

fn file(folder: &str, name: &str, content: &Value) -> (String, Vec<u8>) {
    (format!("{folder}/{name}.json"), format!("{content:#}").into_bytes())
}

fn clip(index: usize) -> (String, Value) {
    let bones = json!({"right_arm": {"rotation": {"0": [0, 0, 0], "1": [-40.5, 0, 0]}}});
    (
        format!("clip_{index}"),
        json!({"animation_length": 1, "timeline": {"0": "anim_speed_1"}, "bones": bones}),
    )
}

fn with_clips(clips: &Value) -> Files {
    vec![file(CLIPS, "a", &json!({"animations": clips}))]
}

fn list(clip: &str) -> Value {
    json!({"customAnimation": [{"type": "attack", "var_1": clip, "weight": 40.5}]})
}

fn with_rules(count: usize, rules: &Value) -> Files {
    [with_clips(&many(count, clip)), vec![file(RULES, "a", rules)]].concat()
}

fn item_rules(count: usize) -> Files {
    with_rules(
        count,
        &json!({"itemSpecific": many(count, |n| (format!("mod:item_{n}"), list(&format!("clip_{n}"))))}),
    )
}

fn one_list(count: usize) -> Files {
    let entries = (0..count).map(|n| json!({"type": "interaction", "items": [format!("mod:block_{n}")], "name": "clip_0", "weight": 40.5}));
    with_rules(1, &json!({"item": {"SWORD": {"customAnimation": Value::from_iter(entries)}}}))
}

fn rule_files(count: usize) -> Files {
    let one = |n| {
        file(
            RULES,
            &format!("{n}"),
            &json!({"itemSpecific": {format!("mod:item_{n}"): list("attack_1")}}),
        )
    };
    (0..count).map(one).collect()
}

fn rival_files(count: usize) -> Files {
    (0..count)
        .map(|n| file(RULES, &format!("{n}"), &json!({"item": {"SWORD": list("attack_1")}})))
        .collect()
}

fn groups(count: usize) -> Files {
    let groups =
        (0..count).map(|n| json!({"name": format!("G{n}"), "items": [format!("mod:item_{n}")]}));
    let lists = many(count, |n| (format!("G{n}"), list(&format!("clip_{n}"))));
    with_rules(count, &json!({"customGroups": Value::from_iter(groups), "item": lists}))
}

fn clips(count: usize) -> Files {
    with_clips(&many(count, clip))
}

fn clip_files(count: usize) -> Files {
    (0..count)
        .map(|n| file(CLIPS, &format!("{n}"), &json!({"animations": Value::from_iter([clip(n)])})))
        .collect()
}

fn missing_clips(count: usize) -> Files {
    with_rules(
        count,
        &json!({"itemSpecific": many(count, |n| (format!("mod:item_{n}"), list(&format!("clap_{n}"))))}),
    )
}

fn missing_commas(count: usize) -> Files {
    let [(path, text)] = &clips(count)[..] else { return Vec::new() };
    vec![(
        path.clone(),
        String::from_utf8_lossy(text).replace("},\n    \"", "}\n    \"").into_bytes(),
    )]
}

fn one_clip(member: &str, content: &Value) -> Files {
    with_clips(&json!({"a": {"animation_length": 100_000, member: content}}))
}

fn decimal_commas(count: usize) -> Files {
    one_clip(
        "bones",
        &json!({"body": {"position": many(count, |n| (format!("{n},5"), json!([0, 1, 0])))}}),
    )
}

fn unknown_bones(count: usize) -> Files {
    one_clip("bones", &many(count, |n| (format!("tail_{n}"), json!({"position": [0, 1, 0]}))))
}

fn tokens(count: usize) -> Files {
    one_clip("timeline", &many(count, |n| (format!("{n}"), json!("anim_speed_2;dual_haned"))))
}

fn sounds(count: usize) -> Files {
    let files = (0..count)
        .map(|n| (format!("assets/punchy/sounds/animationssounds/hit_{n}.ogg"), SOUND.to_vec()));
    files
        .chain(one_clip(
            "sound_effects",
            &many(count, |n| (format!("{n}"), json!(format!("hit_{n}")))),
        ))
        .collect()
}

fn misnamed_files(count: usize) -> Files {
    clip_files(count)
        .into_iter()
        .map(|(path, text)| (path.replace(".json", " Swing.json"), text))
        .collect()
}

fn misspelt_targets(count: usize) -> Files {
    with_rules(
        1,
        &json!({"itemSpecific": many(count, |n| (format!("mod:Item_{n}"), list("clip_0")))}),
    )
}

fn write_pack(root: &Path, files: &Files) -> anyhow::Result<()> {
    for (path, bytes) in files {
        let path = root.join(path);
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(path, bytes)?;
    }
    Ok(())
}

fn seconds(folder: &Path, line: &str) -> anyhow::Result<f64> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(line.split(' ')).current_dir(folder).env("HAYMAKER_HOME", folder.join("home"));
    let (start, output) = (Instant::now(), command.output()?);
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(
        !said.starts_with("error") && output.status.code().is_some_and(|it| it < 2),
        "{line}: {said:.500}"
    );
    Ok(start.elapsed().as_secs_f64())
}

pub(super) fn run() -> anyhow::Result<()> {
    for (what, count, files, lines) in CASES {
        let prepare = |count| {
            let (folder, files) = (tempfile::tempdir()?, files(count));
            write_pack(&folder.path().join("pack"), &files)?;
            if lines.contains(&EXPORT) {
                let is_text = |path: &String| path.ends_with(".json");
                let older = |(path, bytes): (String, Vec<u8>)| {
                    let text = is_text(&path).then(|| {
                        String::from_utf8_lossy(&bytes).replace("40.5", "30").into_bytes()
                    });
                    (path, text.unwrap_or(bytes))
                };
                write_pack(&folder.path().join("old"), &files.into_iter().map(older).collect())?;
                seconds(folder.path(), "export old --out old.zip")?;
            }
            anyhow::Ok(folder)
        };
        let (small, large) = (prepare(count)?, prepare(10 * count)?);
        for line in lines {
            let time = |folder: &Path| {
                (0..3)
                    .map(|_| seconds(folder, line))
                    .collect::<anyhow::Result<_>>()
                    .map(table::median)
            };
            let (baseline, figure): (Figure, _) = (time(small.path())?, time(large.path())?);
            let command = if *line == CARRY {
                "export --clip"
            } else {
                line.split(' ').next().unwrap_or_default()
            };
            table::compare(
                &format!("{what}, {}: `{command}`", 10 * count),
                figure,
                (baseline, "a tenth"),
                12.0,
            );
        }
    }
    Ok(())
}
