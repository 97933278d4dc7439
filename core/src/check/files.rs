//! Folders and file names: what the game does not find, or refuses to look at.

use super::report::Report;
use super::survey::{Survey, legal_name};
use super::{Finding, Fix, sounds};
use crate::clip::ClipFile;
use crate::json::Node;
use crate::pack::path::{self, CLIP_FOLDERS, RULE_FOLDERS};
use crate::pack::{MODELS, Pack, PackPath, Role};
use crate::problem::Code;
use crate::stack::is_built_in_clip;

pub(super) fn check_stray(report: &mut Report<'_>, role: Role, survey: &Survey<'_>) {
    let (sheet, pack) = (report.sheet, survey.pack);
    let (path, text) = (&sheet.path, String::from_utf8_lossy(&sheet.written));
    if survey.is_swapped(path)
        || pack.is_loose()
        || pack.path_in_game(path) == PackPath::sound_events()
    {
        return;
    }
    let stem = path.file_name().split(".json").next().unwrap_or_default();
    let (what, folder, to, is_safe) = match role {
        Role::Clips => {
            let clips = sheet
                .root()
                .and_then(|root| root.get("animations"))
                .into_iter()
                .flat_map(Node::written_members);
            let names: Vec<_> = clips.map(|clip| clip.name().trim().to_owned()).collect();
            let is_named = names.iter().any(|name| {
                survey.is_named(name) && !is_built_in_clip(name, survey.stack.version())
            });
            let is_vanilla_place = !path.as_str().starts_with("assets/")
                || path.as_str().starts_with("assets/minecraft/");
            // Other mods keep files of the same form, for rigs of their own.
            let is_ours = is_named
                || path.as_str().to_lowercase().contains("punchy")
                || ["itemgrip_", "use_keyframes_v2", "anim_speed_"]
                    .iter()
                    .any(|word| text.contains(word))
                || (is_vanilla_place && text.contains("\"right_arm\""));
            if !is_ours || (names.is_empty() && sheet.error.is_none()) {
                return;
            }
            // Moving a spare copy in would change what plays.
            let replaces = |name: &String| !survey.stack.copies(name).is_empty();
            (
                "clips",
                CLIP_FOLDERS[0].to_owned(),
                PackPath::for_clips(stem),
                !names.is_empty() && !names.iter().any(replaces),
            )
        }
        Role::Rules => {
            let is_only = pack.rule_files.keys().all(|other| other == path);
            ("rules", RULE_FOLDERS[0].to_owned(), PackPath::for_rules(stem), is_only)
        }
        _ if path.file_name() == "sounds.json" && text.contains("\"animationssounds/") => {
            let is_only_ours = sheet.root().is_some_and(|root| {
                root.members().iter().all(|it| it.name().starts_with("animationssounds/"))
            });
            (
                "its sound events",
                PackPath::sound_events().to_string(),
                PackPath::sound_events(),
                is_only_ours,
            )
        }
        _ => return,
    };
    let place = if folder.ends_with('/') {
        format!("`.json` files in `{folder}`")
    } else {
        format!("`{folder}`")
    };
    let fix = Fix::moving(pack, path, beside(path, &to, pack)).map(|fix| fix.safe_if(is_safe));
    report.whole(Code::MisplacedFile, format!("Punchy! takes {what} only from {place}")).offer(fix);
}

/// A path in the same overlay as a file, if that is in one.
fn beside(file: &PackPath, path: &PackPath, pack: &Pack) -> PackPath {
    let inside =
        pack.overlay_of(file).and_then(|it| PackPath::new(&format!("{}/{path}", it.directory)));
    inside.unwrap_or_else(|| path.clone())
}

/// All that can be told from the names of the files.
pub(super) fn check_listing(survey: &Survey<'_>) -> Vec<Finding> {
    let pack = survey.pack;
    let remarks = pack.remarks.iter();
    let mut found: Vec<_> =
        remarks.map(|(file, it)| Finding::of_file(file, it.code, &it.message)).collect();
    let misnamed = pack
        .paths()
        .find(|it| [path::META, path::META_AS_TEXT, "pack.mcmeta.json"].contains(&&*it.caseless()));
    if let Some(misnamed) = misnamed.filter(|_| !pack.has_file(&PackPath::meta())) {
        let message = format!("the game looks for `pack.mcmeta`, and this is called `{misnamed}`");
        found
            .push_mut(Finding::of_file(misnamed.as_str(), Code::NoPackMeta, message))
            .offer(Fix::moving(pack, misnamed, PackPath::meta()).map(Fix::safe));
    } else if !pack.has_file(&PackPath::meta()) && survey.is_resource_pack() {
        let mut about = pack.about();
        about.description = pack.name().to_owned();
        let fix =
            Fix::editing("add one for every game version", move |edit| edit.set_about(&about));
        let message = "a resource pack needs a `pack.mcmeta` at its root";
        found
            .push_mut(Finding::of_file(PackPath::meta().as_str(), Code::NoPackMeta, message))
            .offer([fix]);
    }
    for path in pack.paths().filter(|_| !pack.is_loose()) {
        found.extend(check_path(path, survey).or_else(|| check_portable(path, survey)));
        if pack.path_in_game(path).as_str().starts_with("assets/punchy/sounds/")
            && path.as_str().ends_with(".ogg")
        {
            found.extend(sounds::check_content(path, survey));
        }
    }
    found.extend(sounds::check_files(survey));
    found
}

fn check_portable(path: &PackPath, survey: &Survey<'_>) -> Option<Finding> {
    let twin = survey.pack.files_like(path).find(|other| *other > path);
    let message = match (path.reserved_part(), twin) {
        (Some(name), _) => format!("Windows reserves the name `{name}`"),
        (None, Some(twin)) => format!("`{twin}` differs from this only in capitals"),
        (None, None) => return None,
    };
    Some(Finding::of_file(path.as_str(), Code::UnportablePath, message))
}

fn check_path(file: &PackPath, survey: &Survey<'_>) -> Option<Finding> {
    let path = &survey.pack.path_in_game(file);
    let (pack, text) = (survey.pack, path.as_str());
    let (stem, extension) = path.file_name().rsplit_once('.')?;
    let is_in_sound_folder =
        text.strip_suffix(path.file_name()) == Some(PackPath::sound_folder().as_str());
    let sound = legal_name(stem);
    let is_wanted = pack.sound(&sound).is_none() && survey.meant_sounds.contains(&sound);
    let is_ogg = extension.eq_ignore_ascii_case("ogg");
    let is_read = pack.role_of(file) != Role::Other
        || (is_ogg && is_in_sound_folder)
        || path.model_folder() == Some(MODELS);
    let (code, message, to, is_safe) = match path.model_folder().filter(|folder| *folder != MODELS)
    {
        _ if is_read && !path.is_legal() && extension != "rpo" => {
            // It may be a spare copy of another file, with its name made up by a file manager.
            let clips = pack.clip_files.get(file).into_iter().flat_map(ClipFile::entries);
            let is_a_copy = clips.into_iter().any(|it| {
                survey.stack.copies(it.name()).iter().any(|other| other.level == survey.level)
            });
            let is_safe =
                !survey.is_swapped(path) && !is_a_copy && !stem.to_lowercase().contains("copy");
            (Code::InvalidPath, path::REFUSAL.to_owned(), path.made_legal(), is_safe)
        }
        Some(folder) => (
            Code::MisplacedFile,
            format!("the folder for model parts is `{MODELS}`, not `{folder}`"),
            PackPath::new(&text.replacen(folder, MODELS, 1)),
            false,
        ),
        None if is_ogg
            && !is_in_sound_folder
            && (is_wanted
                || (text.contains("/animations")
                    && !text.starts_with(PackPath::sound_folder().as_str()))) =>
        {
            // Another mod's own sound may just have the same name.
            let is_safe = text.contains("punchy")
                || text.contains("animations")
                || !text.starts_with("assets/");
            (
                Code::MisplacedFile,
                format!("Punchy! takes sounds only from `{}`", PackPath::sound_folder()),
                PackPath::of_sound(&sound),
                is_safe,
            )
        }
        None if is_in_sound_folder && ["wav", "mp3", "flac"].contains(&extension) && is_wanted => (
            Code::NotVorbis,
            "the game plays only `.ogg` files; drop this one on the Sounds lane to convert it"
                .to_owned(),
            None,
            false,
        ),
        None => return None,
    };
    let mut finding = Finding::of_file(file.as_str(), code, message);
    finding.offer(
        to.and_then(|to| Fix::moving(pack, file, beside(file, &to, pack)))
            .map(|fix| fix.safe_if(is_safe)),
    );
    Some(finding)
}
