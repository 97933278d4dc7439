//! The kinds of problem: each with its stable name, its weight, and what the game does about it.

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The game drops a file, a clip or the pack's metadata.
    Error,
    /// It loads, but very likely does not do what was meant.
    Warning,
    /// It may well be meant.
    Note,
}

impl Severity {
    /// The stable name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

macro_rules! codes {
    ($($severity:ident { $($variant:ident $name:literal $title:literal $outcome:expr;)* })*) => {
        /// A kind of problem. Its name never changes, as scripts depend on it.
        ///
        /// Codes sort by severity, the gravest first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($(#[doc = concat!("`", $name, "`: ", $title)] $variant,)*)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The stable name.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// How much problems of this kind matter.
            pub fn severity(self) -> Severity {
                match self { $($(Self::$variant => Severity::$severity,)*)* }
            }

            /// A heading for all problems of this kind.
            pub fn title(self) -> &'static str {
                match self { $($(Self::$variant => $title,)*)* }
            }

            /// What the game does about it.
            pub fn outcome(self) -> &'static str {
                match self { $($(Self::$variant => $outcome,)*)* }
            }
        }
    };
}

const DROPS_FILE: &str = "the game drops the whole file";
const DROPS_RULES: &str = "the game drops the whole file, and says nothing";
const DROPS_CLIP: &str = "the game drops the clip";
const REFUSES_META: &str = "the game refuses the pack's metadata";
const SKIPS_CLIP: &str = "the game says nothing, and skips the clip";
const IGNORES: &str = "the game says nothing, and ignores it";
const NEVER_READS: &str = "the game says nothing, and never reads the file";
const READS_ZERO: &str = "the game says nothing, and reads 0";
const STAYS_SILENT: &str = "the game says nothing, and plays no sound";
const FALLS_BACK: &str = "the game says nothing, and plays a default clip or none";
const NEVER_APPLIES: &str = "the game says nothing, and the rule never applies";
const TAKES_LAST: &str = "the game says nothing, and takes the last";
const TAKES_FIRST: &str = "the game says nothing, and takes the first";
const REFUSES_EMOTE: &str = "the Emote mod refuses the file";
const LOADS: &str = "the game loads it all the same";

codes! {
    Error {
        Unreadable "unreadable" "A file cannot be read" DROPS_FILE;
        OverLimit "over_limit" "A file or a clip is beyond Haymaker's limits" "the game may load it; Haymaker leaves it as it is";
        InvalidPath "invalid_path" "A path has a character that Minecraft refuses" "the game skips the whole file";
        InvalidJson "invalid_json" "A file is not valid JSON" DROPS_FILE;
        TopNotObject "top_not_object" "A file has no object at its top" DROPS_FILE;
        NotThreeValues "not_three_values" "A key does not have three values" DROPS_CLIP;
        BadAxis "bad_axis" "An axis is neither a number nor text" DROPS_CLIP;
        BadExpression "bad_expression" "An expression does not parse" DROPS_CLIP;
        BadKeyTime "bad_key_time" "A key's time is not a number" DROPS_CLIP;
        BonesNotObject "bones_not_object" "A clip's bones are not an object" DROPS_CLIP;
        BoneNotObject "bone_not_object" "A bone is not an object" DROPS_CLIP;
        TimelineNotObject "timeline_not_object" "A timeline is not an object" DROPS_CLIP;
        BadLength "bad_length" "A length is not a number" DROPS_CLIP;
        BadEmote "bad_emote" "An Emote file breaks a rule of schema 4" REFUSES_EMOTE;
        BadEmoteMolang "bad_emote_molang" "An Emote file's Molang fails a load check" REFUSES_EMOTE;
        UnsupportedSchema "unsupported_schema" "An Emote file is not of schema 4" "Haymaker does not open it, and leaves it as it is";
        BadRuleShape "bad_rule_shape" "A rule's field has the wrong shape" DROPS_RULES;
        RepeatedTarget "repeated_target" "A target is in one section twice" DROPS_RULES;
        BadSoundEvent "bad_sound_event" "A sound event is malformed" "the game loses the events from there on";
        BadPackMeta "bad_pack_meta" "pack.mcmeta lacks something, or has a bad overlay" REFUSES_META;
        BadPackFormat "bad_pack_format" "The game versions in pack.mcmeta disagree" "the game refuses the pack's metadata from Minecraft 1.21.9 on";
    }
    Warning {
        NotEnabled "not_enabled" "The pack is not switched on in the game" "the game plays nothing of it";
        HiddenInGame "hidden_in_game" "A pack above it in the game hides something" "the game takes the higher pack's";
        GameWarning "game_warning" "The game's log warns about the pack" "the game wrote this when it last loaded its packs";
        BackslashPaths "backslash_paths" "A zip has backslashes in its paths" "the game says nothing, and finds no such file";
        DotPaths "dot_paths" "A zip's paths start with ./" "the game says nothing, and finds no such file";
        UnportablePath "unportable_path" "A path that Windows or macOS cannot have" "the pack cannot be unpacked whole on those systems";
        SkippedFile "skipped_file" "A link, or a path that leads out of the pack" "Haymaker neither reads nor writes it";
        WrappedPack "wrapped_pack" "A zip has one folder too many" "the game does not list the pack";
        NoPackMeta "no_pack_meta" "There is no pack.mcmeta" "the game does not list the pack";
        BadOverlay "bad_overlay" "An overlay's entry has no sound range of formats" "the game does not use the overlay, and may refuse the pack's metadata";
        MisplacedFile "misplaced_file" "A file is where the game does not look" NEVER_READS;
        IncompleteModel "incomplete_model" "A model-part definition lacks a field" "the game says nothing, and skips the definition";
        MissingModelFile "missing_model_file" "A definition names a file that is not there" "the game has nothing to draw or to play there";
        BadGeometry "bad_geometry" "A definition's model cannot be read" "the game has no parts to draw";
        MissingItemClip "missing_item_clip" "A definition names a clip that its files lack" "the game says nothing, and the parts stay still";
        BadStrip "bad_strip" "A strip of frames does not fit its image" "the game says nothing, and shows the whole image at once";
        ItemInTwoModels "item_in_two_models" "Two definitions are for one item" "the game says nothing, and takes either one";
        OutOfStep "out_of_step" "Idle, walk and sprint clips differ in length or speed" "the game plays them on one clock, so they drift apart";
        LookAlike "look_alike" "A curly quote or a no-break space outside text" "the game says nothing, and takes it for part of a name or a value";
        RepeatedMember "repeated_member" "A name is in one object twice" TAKES_LAST;
        MisspeltField "misspelt_field" "A field is spelt almost like a known one" IGNORES;
        NoAnimations "no_animations" "A clip file has no animations" "the game says nothing, and takes no clips from it";
        ClipNotObject "clip_not_object" "A clip is not an object" SKIPS_CLIP;
        BlankClipName "blank_clip_name" "A clip has no name" SKIPS_CLIP;
        RepeatedClip "repeated_clip" "Two clips of the pack have one name" "the game says nothing, and plays the other one";
        NoLength "no_length" "A clip has no length" "the game says nothing, and stays on one frame";
        LengthIsText "length_is_text" "A length is written as text" "the game takes the number, as far as is known";
        UnlistedLoop "unlisted_loop" "A loop value that the game does not know" "the game says nothing, and plays the clip once";
        UnknownBone "unknown_bone" "A bone that the rig lacks" IGNORES;
        UnknownChannel "unknown_channel" "A channel that the game does not know" IGNORES;
        IgnoredChannel "ignored_channel" "A channel is one number or text" IGNORES;
        KeyWithoutValue "key_without_value" "A key has no [x, y, z]" "the game says nothing, and uses the rest value";
        AmbiguousKey "ambiguous_key" "Releases of the mod read a key differently" "the game says nothing, and the pose depends on the release";
        RepeatedKeyTime "repeated_key_time" "Two keys of a channel have one time" TAKES_LAST;
        UnlistedMode "unlisted_mode" "A mode that the game does not know" "the game says nothing, and blends in a straight line";
        IgnoredEasing "ignored_easing" "An easing that this release does not read" IGNORES;
        IgnoredPre "ignored_pre" "A jump where only V2 rotation can jump" "the game says nothing, and reads only `post`";
        SphericalPop "spherical_pop" "A spherical key is turned past 90° on Y" "the game says nothing, and the arm pops at the key";
        NumberTooLarge "number_too_large" "A number is too large" "the game says nothing, and its pose is not defined";
        ExpressionSlip "expression_slip" "Part of an expression is missing or unknown" READS_ZERO;
        UnreadExpression "unread_expression" "An expression that this release does not read" "the game has no Molang before 3.0, and may drop the clip";
        MolangPitfall "molang_pitfall" "Molang that does not do what it seems to" "the Emote mod says nothing, and gives another value";
        MolangFailure "molang_failure" "Molang has no finite value at some tick" "the Emote mod stops playing there";
        MissingAnimation "missing_animation" "A Sequence names an Animation that is not here" "the Emote mod refuses the Sequence, unless the server has that Animation";
        BadSequenceStep "bad_sequence_step" "A Sequence names something that it cannot play" "the Emote mod refuses the Sequence";
        SourceOutdated "source_outdated" "Another program changed keys that were baked" "the game plays the plain keys, and so does Haymaker";
        UnknownSource "unknown_source" "Eases that Haymaker cannot read" "the game plays the plain keys, and so does Haymaker";
        BadMarkerTime "bad_marker_time" "The time of a token or a sound is not a number" "the game says nothing, and fires it at 0";
        IgnoredMarker "ignored_marker" "A token or a sound is not text" IGNORES;
        MalformedToken "malformed_token" "A token has too much or too little after it" IGNORES;
        MisspeltToken "misspelt_token" "A word is close to a token" IGNORES;
        MisplacedToken "misplaced_token" "A token is where it does not work" IGNORES;
        MarkerPastEnd "marker_past_end" "A token or a sound comes after the end" "the game says nothing, and never reaches it";
        LateLayout "late_layout" "The convention changes in mid-clip" "the game says nothing, and the pose jumps there";
        SpeedOutOfRange "speed_out_of_range" "A speed is outside 0.5 to 5.5" "the game says nothing, and clamps it";
        SpeedWithText "speed_with_text" "A speed token has text after its number" "the sources disagree on whether the game takes the number or ignores the token";
        MisspeltItem "misspelt_item" "A token's item is one slip from a known one" "the game says nothing, and does not show that item";
        RepeatedSpeed "repeated_speed" "Two speeds at one time" "the game says nothing, and probably takes the last";
        TooFast "too_fast" "A clip with no speed token is over in a blink" "the game plays it at the player's setting, 5.5× by default";
        WrongArm "wrong_arm" "Only the arm that does not act has keys" "the game says nothing, and no arm moves";
        UnpairedToken "unpaired_token" "A token lacks the one that it works with" "the game says nothing";
        MissingClip "missing_clip" "A rule names a clip that does not exist" FALLS_BACK;
        ClipNameCase "clip_name_case" "A rule spells a clip with other capitals" FALLS_BACK;
        IncompleteEntry "incomplete_entry" "An entry lacks its type or a clip" FALLS_BACK;
        MisspeltAction "misspelt_action" "A type is close to a known one" NEVER_APPLIES;
        CollapsedEntries "collapsed_entries" "A list has one type twice" TAKES_LAST;
        RepeatedRule "repeated_rule" "Two files of the pack set one action of one target" TAKES_FIRST;
        HidesCombo "hides_combo" "An item's rule hides its group's attack" "the game says nothing, and attacks with the default punch";
        IgnoredField "ignored_field" "A field or a type that looks right and does nothing" IGNORES;
        BadKind "bad_kind" "A kind is not one of Punchy's groups" IGNORES;
        BadItemId "bad_item_id" "An id that no item can have" NEVER_APPLIES;
        UnknownTriggerKey "unknown_trigger_key" "A trigger key that the game does not know" "the game says nothing, and binds no key";
        TextIsFalse "text_is_false" "Text where true or false belongs" "the game says nothing, and reads false";
        NotANumber "not_a_number" "A pose has a number that is not finite" "the game says nothing, and may load no rules at all";
        PoseWithoutScale "pose_without_scale" "An item's pose has no scale" READS_ZERO;
        UnknownGroup "unknown_group" "A target is not a group" NEVER_APPLIES;
        UnusedGroup "unused_group" "A custom group that no rule uses" "the game says nothing, and its items keep their usual clips";
        RepeatedGroup "repeated_group" "Two custom groups have one name" TAKES_FIRST;
        ItemInTwoGroups "item_in_two_groups" "An item is in two custom groups" "the game says nothing, and takes either one";
        BadSoundName "bad_sound_name" "A sound's name has a character that Minecraft refuses" STAYS_SILENT;
        MissingSound "missing_sound" "A sound has no file" STAYS_SILENT;
        SoundWithoutEvent "sound_without_event" "A sound has no event in sounds.json" STAYS_SILENT;
        NotVorbis "not_vorbis" "A sound's file is not Ogg Vorbis" "the game plays no sound";
        UnplayableSound "unplayable_sound" "An Ogg file is damaged, or is neither mono nor stereo" "the game plays no sound, or only its start";
        ClipClash "clip_clash" "A higher pack has a clip of the same name" "the game plays the higher pack's clip";
        RuleClash "rule_clash" "A higher pack sets the same action of the same target" "the game follows the higher pack's rule";
    }
    Note {
        GameRemark "game_remark" "The game's log mentions the pack" "the game wrote this when it last loaded its packs";
        EmoteExtension "emote_extension" "Something that came with later builds of the Emote mod" "the first builds of the Emote mod may refuse the file";
        LenientJson "lenient_json" "A file is not strict JSON" LOADS;
        ReservedFileName "reserved_file_name" "A rule file has one of the mod's own names" "the game may take it in place of the built-in rules";
        OldPackFormat "old_pack_format" "The pack is for no version that has Punchy!" "the game lists it as incompatible, but lets the player switch it on";
        NoClips "no_clips" "A clip file is empty" LOADS;
        NonAsciiName "non_ascii_name" "A clip's name is not ASCII" "Punchy! 2.6 may read another name on Windows";
        KeysPastEnd "keys_past_end" "Keys lie after the clip's end" "the game never reaches them, though they shape the last stretch";
        NoSpeedToken "no_speed_token" "A clip follows the player's speed setting" "the game plays it 5.5 times as fast as drawn, by default";
        UnshownKeys "unshown_keys" "Keys that the player does not see" "the game draws nothing with them";
        IdleToken "idle_token" "A word that does nothing here" IGNORES;
        UnknownToken "unknown_token" "A token that Haymaker does not know" "the game ignores it, unless a later release reads it";
        OldSoundToken "old_sound_token" "A sound is cued by a token" "Punchy! 2.6 plays it; later releases may not";
        LateEntry "late_entry" "The off hand's first start comes after a stop" "Punchy! 2.6 skips the clip up to it when the off hand holds an item";
        UnusedClip "unused_clip" "No rule names a clip" "the game loads it, and never plays it";
        ReplacesBuiltIn "replaces_built_in" "A clip has a built-in clip's name" "the game plays it wherever any pack's rule names that clip";
        HidesEntries "hides_entries" "An item's rule hides other entries of its group" "the game plays the defaults for those actions";
        GroupMissesItem "group_misses_item" "A group's rule does not reach its own item" "the game follows the item's built-in rule";
        KindUnderItem "kind_under_item" "A kind is set on a group" "Punchy! 2.6 reads it only for single items";
        UnknownAction "unknown_action" "A type that Haymaker does not know" "the game ignores it, unless a later release reads it";
        UnknownPart "unknown_part" "A bone that the item's model lacks" IGNORES;
        ParticleToken "particle_token" "A particle token, which the mod has switched off" IGNORES;
        ItemMolang "item_molang" "An item clip has Molang that arm clips lack" "the game may play it, or read it as 0";
        UnusedSound "unused_sound" "No clip cues a sound" "the game loads it, and never plays it";
    }
}
