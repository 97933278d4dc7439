//! Paths inside a pack, and what the game looks for at each.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use super::FACTS;

pub(crate) const REFUSAL: &str =
    "Minecraft skips a file whose path has anything but a-z 0-9 _ - . /";

pub(crate) const CLIP_FOLDERS: [&str; 2] =
    ["assets/minecraft/punchy/animations/", "assets/punchy/animations/"];
pub(crate) const RULE_FOLDERS: [&str; 2] =
    ["assets/minecraft/punchy/compat/", "assets/punchy/compat/"];
pub(super) const BASE_RULES: &str = "assets/punchy/default_tuning.json";
pub(crate) const META: &str = "pack.mcmeta";
/// What Notepad makes of that name.
pub(crate) const META_AS_TEXT: &str = "pack.mcmeta.txt";
pub(super) const SOUND_EVENTS: &str = "assets/punchy/sounds.json";
const SOUND_FOLDER: &str = "assets/punchy/sounds/animationssounds/";

/// Windows takes these for devices, whatever follows a dot. The last two are followed by a digit.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A path from a pack's root, with forward slashes. It cannot lead out of the pack.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PackPath(String);

impl PackPath {
    /// Sorts before every path, and is none itself.
    pub(super) const LEAST: Self = Self(String::new());

    /// Accepts either kind of slash. There is no path that is empty, absolute or goes up.
    pub fn new(text: &str) -> Option<Self> {
        let text = text.replace('\\', "/");
        let is_plain = |part: &str| {
            let mut components = Path::new(part).components();
            matches!((components.next(), components.next()), (Some(Component::Normal(_)), None))
                && !part.contains('\0')
        };
        let text = text.strip_prefix("./").unwrap_or(&text);
        text.split('/').all(is_plain).then(|| Self(text.to_owned()))
    }

    pub(crate) fn meta() -> Self {
        Self(META.to_owned())
    }

    pub(crate) fn icon() -> Self {
        Self("pack.png".to_owned())
    }

    pub(crate) fn sound_events() -> Self {
        Self(SOUND_EVENTS.to_owned())
    }

    pub(crate) fn sound_folder() -> Self {
        Self(SOUND_FOLDER.to_owned())
    }

    /// `None` if Minecraft would refuse the name.
    pub fn of_sound(name: &str) -> Option<Self> {
        let is_legal = !name.is_empty() && name.chars().all(is_legal_character);
        is_legal.then(|| Self(format!("{SOUND_FOLDER}{name}.ogg")))
    }

    /// The file that a sound event means by an id such as `punchy:hits/one`, if that is a legal one.
    pub(crate) fn of_sound_id(id: &str) -> Option<Self> {
        let (namespace, name) = id.split_once(':').unwrap_or(("minecraft", id));
        Self::new(&format!("assets/{namespace}/sounds/{name}.ogg"))
            .filter(|path| path.is_legal() && !id.contains('\\'))
    }

    /// Where a new clip file goes.
    pub(crate) fn for_clips(name: &str) -> Self {
        let name = name.strip_suffix(".json").unwrap_or(name);
        let stem = portable(slug(name.strip_suffix(".animation").unwrap_or(name)));
        Self(format!("{}{stem}.animation.json", CLIP_FOLDERS[0]))
    }

    /// Where a new file of model parts goes: in one of their four folders, with this end to its name.
    pub(crate) fn for_model(folder: &str, name: &str, end: &str) -> Self {
        Self(format!(
            "assets/minecraft/punchy/{}/{folder}/{}{end}",
            super::MODELS,
            portable(slug(name))
        ))
    }

    /// Where the Emote file with an id goes.
    pub fn for_emote(id: &str) -> Self {
        Self(format!("{}.json", portable(slug(id.rsplit(':').next().unwrap_or(id)))))
    }

    /// Its name up to the first point.
    pub fn stem(&self) -> &str {
        self.file_name().split('.').next().unwrap_or_default()
    }

    /// The file of another name in the same folder.
    pub(crate) fn beside(&self, name: &str) -> Self {
        Self(format!(
            "{}{}",
            &self.0[..self.0.len() - self.file_name().len()],
            portable(slug(name))
        ))
    }

    /// Where a new rule file goes.
    pub(crate) fn for_rules(name: &str) -> Self {
        let stem = portable(slug(name));
        let is_taken = FACTS.reserved_rule_files.contains(&stem) || stem == FACTS.studio_rule_file;
        let tail = if is_taken { "_rules" } else { "" };
        Self(format!("{}{stem}{tail}.json", RULE_FOLDERS[0]))
    }

    /// This path of a JSON file, or the first like it with a number, that passes the test.
    pub(crate) fn first_that(self, fits: impl Fn(&Self) -> bool) -> Self {
        let end = if self.0.ends_with(".animation.json") { ".animation.json" } else { ".json" };
        let stem = self.0.strip_suffix(end).unwrap_or(&self.0);
        crate::unused_name(self.clone(), |number| Self(format!("{stem}_{number}{end}")), fits)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    pub(crate) fn under(&self, root: &Path) -> PathBuf {
        self.0.split('/').fold(root.to_owned(), |path, part| path.join(part))
    }

    /// The rules that lie below those of every rule file.
    pub(crate) fn is_base_rules(&self) -> bool {
        self.0 == BASE_RULES
    }

    pub(crate) fn is_reserved_for_rules(&self) -> bool {
        let stem = self.file_name().trim_end_matches(".json");
        !self.is_base_rules() && FACTS.reserved_rule_files.iter().any(|name| name == stem)
    }

    /// The same path, in the characters that Minecraft accepts.
    pub(crate) fn made_legal(&self) -> Option<Self> {
        Self::new(&self.0.split('/').map(slug).map(portable).collect::<Vec<_>>().join("/"))
    }

    /// The part of it that Windows reserves, if one is.
    pub(crate) fn reserved_part(&self) -> Option<&str> {
        self.0.split('/').find(|part| is_reserved_name(part))
    }

    /// The same for all the paths that name one file on a disk that ignores case.
    pub(crate) fn caseless(&self) -> String {
        self.0.to_lowercase()
    }

    pub(crate) fn is_json(&self) -> bool {
        Path::new(&self.0).extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
    }

    pub(crate) fn sound_name(&self) -> Option<&str> {
        let name = self.0.strip_prefix(SOUND_FOLDER)?.strip_suffix(".ogg")?;
        name.chars().all(is_legal_character).then_some(name)
    }

    /// Whether Minecraft reads a file at this path at all.
    pub(crate) fn is_legal(&self) -> bool {
        self.0.chars().all(|character| character == '/' || is_legal_character(character))
    }
}

impl fmt::Display for PackPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

pub(crate) fn is_legal_character(character: char) -> bool {
    matches!(character, 'a'..='z' | '0'..='9' | '_' | '-' | '.')
}

/// Whether Windows cannot have a file or a folder of this name, such as `aux.ogg`.
pub fn is_reserved_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    match stem.strip_suffix(|last: char| matches!(last, '1'..='9')) {
        Some(port) => DEVICES[4..].contains(&port),
        None => DEVICES[..4].contains(&stem.as_str()),
    }
}

fn portable(name: String) -> String {
    if is_reserved_name(&name) { format!("_{name}") } else { name }
}

/// A name that Minecraft accepts in a path, made from any text: `Bow Creak` gives `bow_creak`.
pub fn slug(text: &str) -> String {
    let lower = deunicode::deunicode(text).to_lowercase();
    let words =
        lower.split(|character| !is_legal_character(character)).filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>().join("_").trim_matches('.') {
        "" => "unnamed".to_owned(),
        slug => slug.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leaves_the_pack() {
        for text in ["", "/etc/passwd", "../a", "a/../../b", r"a\..\..\b", "a//b", "a/./b"] {
            assert_eq!(PackPath::new(text), None, "{text}");
        }
        assert_eq!(PackPath::new(r"assets\a.json").unwrap().as_str(), "assets/a.json");
    }

    #[test]
    fn any_name_gives_a_legal_file_name() {
        let names = ["Bow Creak", "Épée!", "../..", "Меч"].map(slug);
        assert_eq!(names, ["bow_creak", "epee", "_", "mech"]);
        assert_eq!(PackPath::for_clips("Aux").file_name(), "_aux.animation.json");
        let reserved =
            ["aux.ogg", "COM1", "nul.a.b", "com.json", "auxiliary"].map(is_reserved_name);
        assert_eq!(reserved, [true, true, true, false, false]);
        assert_eq!(PackPath::for_rules("Default Tuning").file_name(), "default_tuning_rules.json");
    }
}
