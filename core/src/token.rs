//! The words that a clip's `timeline` and `effects` may hold.
//!
//! The mod keeps growing, so a word that is not in the table is never an error.

use serde::Deserialize;

use crate::tables::table;

table!(TOKENS: Vec<TokenKind> = "tables/tokens.json");

table!(NO_TOKENS: NoTokens = "tables/no_tokens.json");

/// Words that look like tokens and are none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoTokens {
    left_over: Vec<String>,
    rule_fields: Vec<String>,
}

/// Puts a clip's keys in the V2 layout.
pub const V2: &str = "use_keyframes_v2";
/// Makes both arms follow a clip.
pub const DUAL_HANDED: &str = "dual_handed";
pub(crate) const ORDER_XYZ: &str = "rotation_xyz";
pub(crate) const ORDER_ZYX: &str = "rotation_zyx";
pub(crate) const SPEED: &str = "anim_speed_";

/// A token that Haymaker knows.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TokenKind {
    /// How it is written. If it has a parameter, this is the text in front of that.
    pub word: String,
    /// Other spellings that the game reads.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Its name in the animator's words; `{}` stands for the parameter.
    pub label: String,
    /// The heading that it is listed under.
    pub group: String,
    pub description: String,
    /// What follows the word, if anything does.
    pub parameter: Option<Parameter>,
    pub holds: Holds,
    /// Whether it also works in the `effects` list.
    #[serde(default)]
    pub in_effects: bool,
    /// Whether it is only recognised, and should not be added to new clips.
    #[serde(default)]
    pub retired: bool,
}

/// The value at the end of a token.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub label: String,
    pub example: String,
}

/// How long a token holds.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holds {
    /// From its time to the end of the clip.
    ToEnd,
    /// Until the next token of the family with this name.
    UntilNext(String),
    /// For the whole clip, wherever it stands.
    Always,
    /// Only at its own time.
    Instant,
}

/// A token taken apart.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: &'static TokenKind,
    /// Its parameter, which is empty if it takes none.
    pub argument: &'a str,
}

/// Every token that Haymaker knows.
pub fn kinds() -> &'static [TokenKind] {
    &TOKENS
}

/// Recognises a token that is trimmed and in lower case.
pub fn recognise(text: &str) -> Option<Token<'_>> {
    TOKENS.iter().find_map(|kind| {
        let argument = kind.spellings().find_map(|word| {
            text.strip_prefix(word).filter(|rest| rest.is_empty() == kind.parameter.is_none())
        })?;
        Some(Token { kind, argument })
    })
}

/// Whether a token is `word` or one of its other spellings.
pub(crate) fn is(text: &str, word: &str) -> bool {
    recognise(text).is_some_and(|token| token.kind.word == word)
}

/// The known token that an unknown one starts with, as in `dual_handed:true`.
pub(crate) fn with_extra_text(text: &str) -> Option<&str> {
    let end = text.find(|next: char| !next.is_ascii_alphanumeric() && next != '_')?;
    (recognise(text).is_none() && recognise(&text[..end]).is_some()).then(|| &text[..end])
}

/// Whether a word is one that the mod's own clips have, and that nothing reads.
pub(crate) fn is_left_over(text: &str) -> bool {
    NO_TOKENS.left_over.iter().any(|word| word == text)
}

pub(crate) fn is_rule_field(text: &str) -> bool {
    NO_TOKENS.rule_fields.iter().any(|word| word == text)
}

/// The sound that a token plays, if it is one of the old ways to cue one.
pub(crate) fn cued_sound(text: &str) -> Option<&str> {
    recognise(text).filter(|token| token.kind.word.starts_with("play_")).map(|token| token.argument)
}

/// The token for the other hand, if it is about one.
pub(crate) fn mirrored(text: &str) -> String {
    let [right, left] = ["right_switch_item", "left_switch_item"];
    match recognise(text) {
        Some(token) if token.kind.word.contains(right) => text.replacen(right, left, 1),
        Some(token) if token.kind.word.contains(left) => text.replacen(left, right, 1),
        _ => text.to_owned(),
    }
}

/// The tokens in a string, as they are written there.
pub(crate) fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|piece| !piece.is_empty())
}

impl TokenKind {
    /// Whether its parameter is an item's id.
    pub fn takes_item(&self) -> bool {
        self.parameter.is_some() && self.word.contains("switch_item")
    }
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.word).chain(&self.aliases)
    }
}

impl Token<'_> {
    /// The token in the animator's words.
    pub fn label(&self) -> String {
        self.kind.label.replace("{}", self.argument.trim_start_matches("minecraft:"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_recognised_as_its_own_kind() {
        for kind in kinds() {
            let example = kind.parameter.as_ref().map_or("", |parameter| &parameter.example);
            for word in kind.spellings() {
                let text = format!("{word}{example}");
                let token = recognise(&text).unwrap();
                assert_eq!((&token.kind.word, token.argument), (&kind.word, example));
            }
        }
    }

    #[test]
    fn a_token_matches_only_as_a_whole() {
        for text in ["dual_handed:true", "hide_left_switch_item", "hide_left_switch_item_"] {
            assert!(recognise(text).is_none(), "{text}");
        }
        assert_eq!(with_extra_text("dual_handed:true"), Some("dual_handed"));
        assert_eq!(with_extra_text("left_switch_item_minecraft:arrow"), None);
    }
}
