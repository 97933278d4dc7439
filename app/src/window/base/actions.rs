//! The table of actions. Shortcuts are Blockbench's wherever it has one.

use crate::window::host::Needs;

macro_rules! actions {
    ($($variant:ident $id:literal $label:literal [$($keys:literal),*] $needs:ident $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Action { $($variant),* }

        impl Action {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that settings know it by, which never changes.
            pub(super) fn id(self) -> &'static str {
                match self { $(Self::$variant => $id),* }
            }

            pub(crate) fn label(self) -> &'static str {
                match self { $(Self::$variant => $label),* }
            }

            pub(crate) fn help(self) -> &'static str {
                match self { $(Self::$variant => $help),* }
            }

            pub(super) fn default_shortcuts(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($keys),*]),* }
            }

            pub(crate) fn needs(self) -> Needs {
                match self { $(Self::$variant => Needs::$needs),* }
            }
        }
    };
}

actions! {
    NewPack "new_pack" "New pack…" ["Ctrl+Shift+N"] Nothing "Start an empty pack in a new folder";
    OpenFolder "open_folder" "Open folder…" ["Ctrl+O"] Nothing "Open a pack's folder";
    OpenFile "open_file" "Open zip, jar or clip file…" ["Ctrl+Shift+O"] Nothing "Open a zipped pack, a mod's jar or one clip file";
    OpenPath "open_path" "Open by path…" [] Nothing "Type or paste the path of a pack";
    OpenSample "open_sample" "Open the sample pack" [] Nothing "A sword combo, an idle loop and a bow draw to take apart";
    Import "import" "Import…" ["Ctrl+Shift+I"] Nothing "Bring in a Blockbench project, or a Bedrock or GeckoLib animation file";
    Save "save" "Save" ["Ctrl+S"] Pack "Write what you changed, and nothing else";
    SaveAs "save_as" "Save to a new folder…" ["Ctrl+Shift+S"] Pack "Copy the whole pack to a new folder, and carry on there";
    Export "export" "Export pack…" ["Ctrl+E"] Pack "Write a folder or a zip that is ready to load";
    ExportAgain "export_again" "Export again" ["Ctrl+Shift+E"] Pack "Export as last time, with no dialog";
    ExportPreview "export_preview" "Export Preview…" [] Clip "Save a picture or an animation of this clip, to share";
    RestoreBackup "restore_backup" "Restore a backup…" [] Pack "Bring back files that a save has replaced";
    Recover "recover" "Recover unsaved work…" [] Nothing "Look for work that a crash has left behind";
    ClosePack "close_pack" "Close pack" ["Ctrl+W"] Pack "Go back to the start screen";
    Quit "quit" "Quit" ["Ctrl+Q"] Nothing "Close Haymaker";

    Undo "undo" "Undo" ["Ctrl+Z"] Undo "Take back the last change";
    Redo "redo" "Redo" ["Ctrl+Y", "Ctrl+Shift+Z"] Redo "Make the undone change again";
    Cut "cut" "Cut" ["Ctrl+X"] Selection "Copy the selection and delete it";
    Copy "copy" "Copy" ["Ctrl+C"] Clip "Copy the selection, or the pose if nothing is selected";
    Paste "paste" "Paste" ["Ctrl+V"] Clip "Paste at the playhead. Keys of one bone go to the selected bone";
    PasteMirrored "paste_mirrored" "Paste mirrored" ["Ctrl+Shift+V"] Clip "Paste the keys or the pose for the other arm";
    Delete "delete" "Delete" ["Delete", "Backspace"] Selection "Delete the selected keys, events and sounds";
    SelectAll "select_all" "Select all" ["Ctrl+A"] Clip "Select every key, event and sound";
    SelectNone "select_none" "Select nothing" ["Ctrl+Shift+A"] Selection "Clear the selection";
    InvertSelection "invert_selection" "Invert selection" ["Ctrl+I"] Clip "Select what is not selected";
    SelectColumn "select_column" "Select at playhead" [] Clip "Select the whole pose at the playhead";
    Palette "palette" "Search commands…" ["Ctrl+K", "F"] Nothing "Find any command by name";

    NewClip "new_clip" "New clip…" ["Ctrl+N"] Pack "Add a V2 clip that plays at 1×";
    NewFromTemplate "new_from_template" "New from a template…" ["Ctrl+T"] Pack "A combo, a two-handed swing, mining, a bow draw, an inspect, an idle or equip, with its rule";
    MirrorClip "mirror_clip" "Copy for the other hand" ["Ctrl+L"] Clip "Make or update the mirror image of this clip. It follows every edit until it is unlinked";
    MirrorCombo "mirror_combo" "Copy the combo for the other hand" ["Ctrl+Shift+L"] Clip "The same for every clip of this clip's rule";
    Unlink "unlink" "Unlink from the other hand" [] Clip "Stop following the original, so that this copy can be edited";
    Continue "continue" "Continue from the last pose…" [] Clip "Start the next hit, or a new clip, where this one ends";
    DuplicateClip "duplicate_clip" "Duplicate clip" ["Ctrl+D"] Entry "Add a copy of this clip";
    RenameClip "rename_clip" "Rename clip…" ["F2"] Entry "Rename this clip; its motion and its rules follow";
    DeleteClip "delete_clip" "Delete clip" [] Entry "Remove this clip from the pack";
    EndAtPlayhead "end_at_playhead" "End clip at playhead" ["Ctrl+End"] Clip "Set the clip's length to the playhead's time";
    InsertTime "insert_time" "Insert or remove time…" [] Clip "Move everything after the playhead";
    ConvertKeys "convert_keys" "Convert keys…" [] Clip "Change this clip between legacy and V2, with the same motion";
    ConvertPack "convert_pack" "Convert the whole pack…" [] Pack "Change all or some clips between legacy and V2, with the same motion";

    KeyPose "key_pose" "Key the whole pose" ["K"] Clip "Key every bone in use at the playhead";
    KeyBone "key_bone" "Key the bone" ["Q"] Clip "Key the selected bone on the channel of the present tool";
    KeyBoneAtRest "key_bone_at_rest" "Key the bone at rest" ["Shift+Q"] Clip "Key the rest value on the channel of the present tool";
    InsertEvent "insert_event" "Insert Event…" ["Ctrl+M", "E"] Clip "Add a token at the playhead";
    InsertSound "insert_sound" "Insert Sound…" ["Shift+E"] Clip "Cue a sound at the playhead";
    NudgeEarlier "nudge_earlier" "Nudge earlier" ["Left"] Selection "Move the selection one frame earlier";
    NudgeLater "nudge_later" "Nudge later" ["Right"] Selection "Move the selection one frame later";
    RaiseKeys "raise_keys" "Raise on curves" ["Up"] Keys "Raise the selected keys on the curves that they were picked on";
    LowerKeys "lower_keys" "Lower on curves" ["Down"] Keys "Lower the selected keys on the curves that they were picked on";
    Stretch "stretch" "Stretch…" [] Selection "Slow the selection down or speed it up, about the playhead or an end";
    Reverse "reverse" "Reverse" [] Span "Play the selection backwards";
    EaseInAndOut "ease_in_and_out" "Ease in and out" ["F9"] Keys "Start and end gently. The inspector has every ease";
    AddHandles "add_handles" "Add handles" ["H"] Keys "Give the selected keys Bezier handles, to drag on the curves";
    MakePlain "make_plain" "Make keys plain" [] Clip "Turn eases, handles and added keys into ordinary keys, in the selected channels or in all";
    Simplify "simplify" "Simplify…" [] Clip "Fewer keys for the same motion, within a tolerance";
    FilterFlips "filter_flips" "Filter angle flips" [] Clip "Take needless turns of 180° and 360° out of the selected keys, or of all";
    BakeExpressions "bake_expressions" "Bake expressions" [] Clip "Replace the expressions of the selected keys, or of all, with plain keys";
    AutoKey "auto_key" "Auto-key" ["Shift+K"] Nothing "Key whatever is posed. When off, a pose stays only until the playhead moves";
    PosesCarryMarkers "poses_carry_markers" "Poses take events and sounds along" [] Nothing "A column of the Pose row also selects the events and sounds at its time";
    SnapToFrames "snap_to_frames" "Snap to frames" [] Nothing "What is dragged lands on a frame. Nothing else is ever moved";
    SnapToKeys "snap_to_keys" "Snap to keys" [] Nothing "What is dragged lands on a key nearby";

    GripLock "grip_lock" "Lock the off hand to the grip" ["Shift+G"] Clip "The other hand holds the item where it is now, through the playback range or from the playhead on";
    AddWave "add_wave" "Add a wave" [] Clip "The selected bone sways by a size and a number of cycles, on the channel of the present tool";
    AddShake "add_shake" "Add a shake" [] Clip "The selected bone trembles, on the channel of the present tool";
    AddLag "add_lag" "Let the item lag" [] Clip "The item trails its arm, and swings past when the arm stops";
    SetPivot "set_pivot" "Temporary pivot" ["Shift+P"] Clip "Click any point of the item or the arm, and rotating turns about it. Once more switches it off";
    LinkEnds "link_ends" "Link the ends" [] Clip "Loop, with the last pose always the first, and no hitch between them";
    ShiftRound "shift_round" "Shift round the loop…" [] Clip "Slide a bone in time, with its keys wrapping round the end";
    HoldPose "hold_pose" "Hold the pose…" [] Clip "Keep the pose at the playhead for a moment";
    ShowMolang "show_molang" "Write Molang" [] Clip "Open the editor for a key's expression and the clip's programs";
    AdoptMolang "adopt_molang" "Bake full Molang" [] Entry "Read in full, and bake, the Molang that Punchy! would read as 0 or drop this clip for";

    Check "check" "Check for Problems" ["F7"] Pack "List what the game would drop or pass over in silence";
    FixSafely "fix_safely" "Fix problems…" ["Shift+F7"] Pack "Review and apply every fix that guesses nothing";
    Why "why" "Why doesn't my clip play?" [] Pack "Follow an item and an action to a clip, step by step";
    NewRule "new_rule" "New rule…" [] Pack "Let an item and an action play a clip";
    NewGroup "new_group" "New custom group…" [] Pack "Name a set of items, to give them rules together";
    AddToStack "add_to_stack" "Add a pack to the stack…" [] Pack "Load another pack beside this one, as a player would";
    PackSettings "pack_settings" "Pack settings…" [] Pack "The name, description, icon and game versions";
    ShowText "show_text" "Show clip as text" [] Entry "Open this clip's file in the Text panel";

    MoveTool "move_tool" "Move" ["V"] Nothing "Move the selected bone";
    RotateTool "rotate_tool" "Rotate" ["R"] Nothing "Turn the selected bone";
    ScaleTool "scale_tool" "Scale" ["S"] Nothing "Scale the selected bone";
    SnapGizmos "snap_gizmos" "Snap gizmos" [] Nothing "Drag in steps of 5°, half a unit and a tenth of scale. Ctrl does the opposite";
    CopyPose "copy_pose" "Copy pose" ["Ctrl+Shift+C"] Clip "Copy the whole pose at the playhead";
    MirrorArm "mirror_arm" "Mirror to the other arm" [] Clip "Give the other arm the mirror image of this arm's pose";
    ResetBone "reset_bone" "Reset bone" ["Alt+R"] Clip "Put the selected bone at rest";
    ResetPose "reset_pose" "Reset pose" ["Alt+Shift+R"] Clip "Put every bone at rest";
    SavePose "save_pose" "Save pose…" [] Clip "Add this pose to your library, for use in any pack";

    Play "play" "Play or pause" ["Space"] Clip "Play or pause";
    GoToStart "go_to_start" "Go to start" ["Home"] Clip "Go to the start";
    GoToEnd "go_to_end" "Go to end" ["End"] Clip "Go to the end";
    PreviousFrame "previous_frame" "Previous frame" ["Comma"] Clip "Go back one frame";
    NextFrame "next_frame" "Next frame" ["Period"] Clip "Go on one frame";
    PreviousKey "previous_key" "Previous key" ["J"] Clip "Go to the key before the playhead";
    NextKey "next_key" "Next key" ["L"] Clip "Go to the key after the playhead";
    RangeStart "range_start" "Start range here" ["I"] Clip "Play from the playhead on";
    RangeEnd "range_end" "End range here" ["O"] Clip "Play up to the playhead";
    ClearRange "clear_range" "Play the whole clip" ["Shift+O"] Clip "Clear the playback range";
    Rehearse "rehearse" "Rehearse" ["T"] Clip "Click to attack and right-click to use, under this pack's rules";
    Blends "blends" "Blend back to rest" [] Nothing "After a clip, the arms swing back as in the game. This is approximate";
    Repeat "repeat" "Repeat" [] Nothing "Keep playing in the editor, whatever the clip's Loop is";
    Mute "mute" "Mute" ["M"] Nothing "Play and scrub without sound";

    Animate "animate" "Animate" ["Ctrl+1"] Pack "The workspace for posing and keying";
    Rules "rules" "Rules" ["Ctrl+2"] Pack "The workspace for what plays when";
    Playtest "playtest" "Playtest" ["Ctrl+3"] Nothing "The workspace for trying clips in play, from a script and the keyboard";
    RunScene "run_scene" "Run or pause the scene" ["F5"] Nothing "Run the Playtest scene and its scripts, or pause it";
    StepScene "step_scene" "Step the scene" ["F6"] Nothing "Run one frame of the Playtest scene";
    StopScene "stop_scene" "Stop the scene" ["Shift+F5"] Pack "End the run, and put everything back";
    PreviewScene "preview_scene" "Preview the scene's clips" [] Pack "Play each object's Current Animation, with its root motion and no script";
    NewScene "new_scene" "New scene" [] Nothing "Start a Playtest scene with the default character";
    OpenScene "open_scene" "Open a scene…" [] Nothing "Open a saved Playtest scene";
    SaveSceneAs "save_scene_as" "Save the scene as…" [] Pack "Save the Playtest scene and its scripts in another place";
    Fit "fit" "Fit timeline" ["Shift+F"] Clip "Show the whole clip";
    FitSelection "fit_selection" "Fit selection" ["Alt+F"] Span "Zoom in on the selection";
    SwapTimeline "swap_timeline" "Swap Dope Sheet and curves" ["F3"] Nothing "Show the Dope Sheet or the curves alone";
    ShowBoth "show_both" "Dope Sheet and curves" ["Shift+F3"] Nothing "Show the curves below the Dope Sheet";
    NormaliseCurves "normalise_curves" "Normalise curves" ["N"] Nothing "Stretch each curve to the full height";
    CurvesOfAllBones "curves_of_all_bones" "Curves of all bones" [] Nothing "Show every bone's curves, not only the selected one's";
    HideAddedKeys "hide_added_keys" "Hide added keys" [] Nothing "Show only the author's keys, not those that a conversion added";
    ShowIdleArm "show_idle_arm" "Show the idle arm" [] Nothing "The game leaves an empty off arm out of the player's view, unless the clip uses both arms";
    SlimArms "slim_arms" "Slim arms" [] Nothing "Preview with arms that are three pixels wide";
    OwnFiles "own_files" "Items, skin and rig…" [] Nothing "Draw with your own Minecraft jar, skin and copy of the mod";
    Ghosts "ghosts" "Ghosts" ["G"] Nothing "Show the poses before the playhead in blue, and those after it in red";
    Path "path" "Path" ["P"] Nothing "Show the way of the item's tip or the fist, with a dot at each frame and keys to drag";
    PathOfFist "path_of_fist" "Path of the fist" [] Nothing "Follow the fist, even when it holds an item";
    ResetOrbit "reset_orbit" "Reset orbit view" [] Pack "Put the orbit camera back where it started";
    ResetLayout "reset_layout" "Reset layout" [] Pack "Put the panels back where they started";
    FullScreen "full_screen" "Full screen" ["F11"] Nothing "Fill the screen, or stop filling it";

    Shortcuts "shortcuts" "Shortcuts…" ["F1"] Nothing "See and change every shortcut";
    About "about" "About Haymaker…" [] Nothing "The version and the licence";
}

/// Each menu, with its groups of actions. Every action is in exactly one.
pub(crate) const MENUS: &[(&str, &[&[Action]])] = {
    use Action::*;
    &[
        (
            "File",
            &[
                &[NewPack, OpenFolder, OpenFile, OpenPath, OpenSample],
                &[Import],
                &[Save, SaveAs, Export, ExportAgain, ExportPreview],
                &[NewScene, OpenScene, SaveSceneAs],
                &[RestoreBackup, Recover],
                &[ClosePack, Quit],
            ],
        ),
        (
            "Edit",
            &[
                &[Undo, Redo],
                &[Cut, Copy, Paste, PasteMirrored, Delete],
                &[SelectAll, SelectNone, InvertSelection, SelectColumn],
                &[Palette],
            ],
        ),
        (
            "Clip",
            &[
                &[NewClip, NewFromTemplate, DuplicateClip, RenameClip, DeleteClip, ShowText],
                &[MirrorClip, MirrorCombo, Unlink, Continue],
                &[EndAtPlayhead, InsertTime],
                &[ConvertKeys, ConvertPack],
            ],
        ),
        (
            "Key",
            &[
                &[KeyPose, KeyBone, KeyBoneAtRest, InsertEvent, InsertSound],
                &[NudgeEarlier, NudgeLater, RaiseKeys, LowerKeys, Stretch, Reverse],
                &[EaseInAndOut, AddHandles, MakePlain, Simplify, FilterFlips, BakeExpressions],
                &[AutoKey, PosesCarryMarkers, SnapToFrames, SnapToKeys],
            ],
        ),
        (
            "Pose",
            &[
                &[MoveTool, RotateTool, ScaleTool, SnapGizmos],
                &[CopyPose, MirrorArm, SavePose],
                &[ResetBone, ResetPose],
            ],
        ),
        (
            "Motion",
            &[
                &[GripLock, AddWave, AddShake, AddLag, SetPivot],
                &[LinkEnds, ShiftRound, HoldPose],
                &[ShowMolang, AdoptMolang],
            ],
        ),
        (
            "Play",
            &[
                &[Play, GoToStart, GoToEnd, PreviousFrame, NextFrame, PreviousKey, NextKey],
                &[RangeStart, RangeEnd, ClearRange],
                &[Rehearse, Blends, Repeat, Mute],
                &[RunScene, StepScene, StopScene, PreviewScene],
            ],
        ),
        ("Pack", &[&[Check, FixSafely, Why], &[NewRule, NewGroup, AddToStack], &[PackSettings]]),
        (
            "View",
            &[
                &[Animate, Rules, Playtest],
                &[
                    Fit,
                    FitSelection,
                    SwapTimeline,
                    ShowBoth,
                    NormaliseCurves,
                    CurvesOfAllBones,
                    HideAddedKeys,
                ],
                &[Ghosts, Path, PathOfFist],
                &[ShowIdleArm, SlimArms, OwnFiles],
                &[ResetOrbit, ResetLayout, FullScreen],
            ],
        ),
        ("Help", &[&[Shortcuts, About]]),
    ]
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_is_in_one_menu() {
        let listed: Vec<_> = MENUS.iter().flat_map(|(_, groups)| groups.concat()).collect();
        for action in Action::ALL {
            assert_eq!(listed.iter().filter(|listed| *listed == action).count(), 1, "{action:?}");
        }
    }
}
