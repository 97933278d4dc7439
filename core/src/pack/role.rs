//! What each file of a pack is: by its place, and where that is wrong, by its content.

use super::path::{BASE_RULES, CLIP_FOLDERS, META, RULE_FOLDERS, SOUND_EVENTS};
use super::{Pack, PackPath};
use crate::json::Node;
use crate::spelling;

pub(crate) const MODELS: &str = "model_parts_items";

/// Parts of the paths of files that look like arm clips or rules and are neither: those of the mod
/// Punchy! Moves, hand-off rules, the geo map, the player's rig and the mod's third-person clips.
const CARRIED: [&str; 5] =
    ["punchy_moves/", "punchy_rules/", "rp_geo_map.json", "punchy/geo/", "player_3_p"];

/// Whether a file is only ever carried along as it is. The path may be from anywhere.
pub(super) fn is_carried(path: &str) -> bool {
    let path = path.to_lowercase().replace('\\', "/");
    CARRIED.iter().any(|part| path.contains(part))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Clips,
    Rules,
    ItemClips,
    /// Of model parts.
    Definition,
    /// `pack.mcmeta` and `sounds.json`, which exporting and adding sounds change.
    Settings,
    Other,
}

/// What a file is, once it has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Identity {
    /// It is where the game looks for a file of its role.
    InPlace(Role),
    /// It looks like a file of this role, but is somewhere else.
    Stray(Role),
    /// It is in a folder that is spelt almost like the one for model parts.
    StrayDefinition,
}

impl PackPath {
    pub(crate) fn role(&self) -> Role {
        let is_json_in = |folder: &&str| self.as_str().starts_with(folder) && self.is_json();
        match self.as_str() {
            _ if CLIP_FOLDERS.iter().any(is_json_in) => Role::Clips,
            _ if RULE_FOLDERS.iter().any(is_json_in) => Role::Rules,
            BASE_RULES => Role::Rules,
            META | SOUND_EVENTS => Role::Settings,
            _ => match self.among_models().filter(|_| self.is_json()) {
                Some(rest) if rest.starts_with("definitions/") => Role::Definition,
                Some(rest)
                    if rest.starts_with("animations/") || rest.ends_with(".animation.json") =>
                {
                    Role::ItemClips
                }
                _ => Role::Other,
            },
        }
    }

    /// The rest of its path, if it is in the folder for model parts of any namespace.
    pub(crate) fn among_models(&self) -> Option<&str> {
        let (_, rest) = self.as_str().strip_prefix("assets/")?.split_once('/')?;
        rest.strip_prefix("punchy/")?.strip_prefix(MODELS)?.strip_prefix('/')
    }

    /// The folder of its path that is, or is meant to be, the one for model parts.
    pub(crate) fn model_folder(&self) -> Option<&str> {
        self.as_str().split('/').find(|part| spelling::closest(part, [MODELS]).is_some())
    }

    fn is_model_definition(&self) -> bool {
        self.model_folder().is_some() && self.as_str().contains("/definitions/")
    }

    /// Whether a file that the game does not take for one of Punchy's is worth opening.
    fn may_be_stray(&self) -> bool {
        let lower = self.as_str().to_lowercase();
        let is_text = [".json", ".json.txt", ".jsonc"].iter().any(|end| lower.ends_with(end));
        let is_hidden = lower.split('/').any(|part| part.starts_with('.'));
        let is_near =
            ["punchy", "anim", "compat", "sounds.json"].iter().any(|word| lower.contains(word));
        let is_own =
            is_carried(&lower) || self.model_folder().is_some_and(|_| !self.is_model_definition());
        is_text && !is_hidden && !is_own && (is_near || lower.matches('/').count() < 3)
    }
}

impl Pack {
    /// What a file at this path is to the pack. Outside a pack's folders, a file stays what it is.
    pub(crate) fn role_of(&self, path: &PackPath) -> Role {
        match self.path_in_game(path).role() {
            Role::ItemClips => Role::ItemClips,
            _ if self.clip_files.contains_key(path) => Role::Clips,
            _ if self.rule_files.contains_key(path) => Role::Rules,
            Role::Other
                if self.is_loose
                    && path.as_str().ends_with(".animation.json")
                    && !is_carried(path.as_str()) =>
            {
                Role::Clips
            }
            Role::Settings if self.overlay_of(path).is_some() => Role::Other,
            role => role,
        }
    }

    /// Whether Punchy! reads a file, or its author may have meant that.
    pub(crate) fn concerns_punchy(&self, path: &PackPath) -> bool {
        self.role_of(path) != Role::Other || path.may_be_stray()
    }

    /// `root` is that of the text, if it parses.
    pub(crate) fn identify(
        &self,
        path: &PackPath,
        text: &[u8],
        root: Option<Node<'_>>,
    ) -> Identity {
        let has_clips = root.map(|root| root.get("animations").is_some());
        match (self.role_of(path), has_clips) {
            (Role::Other, _) if path.is_model_definition() => Identity::StrayDefinition,
            (Role::Other, _) => Identity::Stray(role_by_content(text)),
            (Role::Clips, Some(false))
                if !self.is_loose() && role_by_content(text) == Role::Rules =>
            {
                Identity::Stray(Role::Rules)
            }
            (Role::Rules, Some(true)) if role_by_content(text) == Role::Clips => {
                Identity::Stray(Role::Clips)
            }
            (role, _) => Identity::InPlace(role),
        }
    }
}

/// What a JSON file looks like, wherever it lies. It goes by the text, which may not parse.
pub(super) fn role_by_content(bytes: &[u8]) -> Role {
    let text = String::from_utf8_lossy(bytes);
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    match () {
        () if has_any(&["\"animation_length\"", "\"animations\"", "\"bones\""]) => Role::Clips,
        () if has_any(&[
            "customAnimation",
            "customGroups",
            "itemSpecific",
            "default_animations",
        ]) =>
        {
            Role::Rules
        }
        () => Role::Other,
    }
}
