//! Everything that the user can ask for by name, menu by menu. This table feeds the menus, the
//! shortcuts, the tooltips and the palette. Shortcuts are Blockbench's wherever it has one.

use super::preferences::Preferences;

/// What has to be there for an action to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Needs {
    Nothing,
    Pack,
    Undo,
    Redo,
    /// A clip, even a broken one.
    Entry,
    Clip,
    Selection,
    Keys,
    /// A selection that covers more than one time.
    Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    /// It is only for arm clips.
    Arms,
    /// It is for Punchy's packs, arm clips and item clips, and not for emotes.
    Punchy,
    /// It is only for the Emote mod's files.
    Emotes,
    /// It acts at the playhead, which has to stand still on a frame for that.
    Pauses,
    /// It works in every workspace, although it needs a clip or a selection.
    Anywhere,
}

/// A line has the name, the id, the label, the shortcuts, the needs, any flags, the help, and for a
/// switch its preference.
macro_rules! actions {
    ($($menu:literal { $({ $(
        $variant:ident $id:literal $label:literal [$($keys:literal),*] $needs:ident $(+ $flag:ident)*
        $help:literal $(=> $switch:ident)?;
    )* })* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Action { $($($($variant,)*)*)* }

        /// Each menu, with its groups of actions.
        pub(crate) const MENUS: &[(&str, &[&[Action]])] = &[$(($menu, &[$(&[$(Action::$variant),*]),*])),*];

        const ROWS: &[Row] = &[$($($(Row {
            id: $id,
            label: $label,
            shortcuts: &[$($keys),*],
            needs: Needs::$needs,
            flags: &[$(Flag::$flag),*],
            help: $help,
        },)*)*)*];

        impl Action {
            pub(crate) const ALL: &[Self] = &[$($($(Self::$variant,)*)*)*];

            /// Whether the preference is on that it switches, if it switches one.
            pub(crate) fn switch(self, preferences: &Preferences) -> Option<bool> {
                match self {
                    $($($($(Self::$variant => Some(preferences.$switch),)?)*)*)*
                    _ => None,
                }
            }

            pub(crate) fn switch_mut(self, preferences: &mut Preferences) -> Option<&mut bool> {
                match self {
                    $($($($(Self::$variant => Some(&mut preferences.$switch),)?)*)*)*
                    _ => None,
                }
            }
        }
    };
}

struct Row {
    id: &'static str,
    label: &'static str,
    shortcuts: &'static [&'static str],
    needs: Needs,
    flags: &'static [Flag],
    help: &'static str,
}

impl Action {
    /// The name that settings know it by, which never changes.
    pub(super) fn id(self) -> &'static str {
        ROWS[self as usize].id
    }

    pub(crate) fn label(self) -> &'static str {
        ROWS[self as usize].label
    }

    pub(crate) fn help(self) -> &'static str {
        ROWS[self as usize].help
    }

    pub(super) fn default_shortcuts(self) -> &'static [&'static str] {
        ROWS[self as usize].shortcuts
    }

    pub(crate) fn needs(self) -> Needs {
        ROWS[self as usize].needs
    }

    pub(crate) fn has(self, flag: Flag) -> bool {
        ROWS[self as usize].flags.contains(&flag)
    }
}

actions! {
    "File" {
        {
            NewPack "new_pack" "New pack…" ["Ctrl+Shift+N"] Nothing "Start an empty pack in a new folder";
            NewEmote "new_emote" "New emote…" [] Nothing "Animate a whole player, for the Emote mod";
            OpenFolder "open_folder" "Open folder…" ["Ctrl+O"] Nothing "Open a pack's folder";
            OpenFile "open_file" "Open zip, jar or clip file…" ["Ctrl+Shift+O"] Nothing "Open a zipped pack, a mod's jar or one clip file";
            OpenPath "open_path" "Open by path…" [] Nothing "Type or paste the path of a pack";
            OpenStarter "open_starter" "Open the starter pack" [] Nothing "Clips for every weapon and tool, to install or to build on";
            OpenSample "open_sample" "Open the sample pack" [] Nothing "A sword combo, an idle loop and a bow draw to take apart";
        }
        {
            Import "import" "Import…" ["Ctrl+Shift+I"] Nothing + Punchy "Bring in a Blockbench project, a Bedrock or GeckoLib animation file, or a glTF file from Blender";
            ExportProject "export_project" "Send to Blender or Blockbench…" [] Clip + Arms + Anywhere "Write clips as a .glb or a .bbmodel, and take in what is saved there";
            LinkedFile "linked_file" "Follow the linked file" [] Pack + Punchy "While this is ticked, clips take in what the other program saves. Choose it to end the link";
        }
        {
            Save "save" "Save" ["Ctrl+S"] Pack "Write what you changed, and nothing else";
            SaveAs "save_as" "Save to a new folder…" ["Ctrl+Shift+S"] Pack "Copy the whole pack to a new folder, and carry on there";
            Export "export" "Export pack…" ["Ctrl+E"] Pack + Punchy "Write a folder or a zip that is ready to load";
            ExportAgain "export_again" "Export again" ["Ctrl+Shift+E"] Pack + Punchy "Export as last time, with no dialog";
            ExportOnSave "export_on_save" "Export on every save" [] Nothing + Punchy "Each save also goes to the last export's place, or else to the chosen game" => exports_on_save;
            ExportPreview "export_preview" "Export Preview…" [] Clip "Save a picture or an animation of this clip, to share";
        }
        {
            NewScene "new_scene" "New scene" [] Nothing "Start a Playtest scene with the default character";
            OpenScene "open_scene" "Open a scene…" [] Nothing "Open a saved Playtest scene";
            SaveSceneAs "save_scene_as" "Save the scene as…" [] Pack "Save the Playtest scene and its scripts in another place";
        }
        {
            RestoreBackup "restore_backup" "Restore a backup…" [] Pack "Bring back files that a save has replaced";
            Recover "recover" "Recover unsaved work…" [] Nothing "Look for work that a crash has left behind";
        }
        {
            ClosePack "close_pack" "Close pack" ["Ctrl+W"] Pack "Go back to the start screen";
            Quit "quit" "Quit" ["Ctrl+Q"] Nothing "Close Haymaker";
        }
    }
    "Edit" {
        {
            Undo "undo" "Undo" ["Ctrl+Z"] Undo "Take back the last change";
            Redo "redo" "Redo" ["Ctrl+Y", "Ctrl+Shift+Z"] Redo "Make the undone change again";
        }
        {
            Cut "cut" "Cut" ["Ctrl+X"] Selection "Copy the selection and delete it";
            Copy "copy" "Copy" ["Ctrl+C"] Clip "Copy the selection, or the pose if nothing is selected";
            Paste "paste" "Paste" ["Ctrl+V"] Clip + Pauses "Paste at the playhead. Keys of one bone go to the selected bone";
            PasteMirrored "paste_mirrored" "Paste mirrored" ["Ctrl+Shift+V"] Clip + Pauses "Paste the keys or the pose for the other arm";
            Delete "delete" "Delete" ["Delete", "Backspace"] Selection "Delete the selected keys, events and sounds";
        }
        {
            SelectAll "select_all" "Select all" ["Ctrl+A"] Clip "Select every key, event and sound";
            SelectNone "select_none" "Select nothing" ["Ctrl+Shift+A"] Selection "Clear the selection";
            InvertSelection "invert_selection" "Invert selection" ["Ctrl+I"] Clip "Select what is not selected";
            SelectColumn "select_column" "Select at playhead" [] Clip + Pauses "Select the whole pose at the playhead";
        }
        {
            Palette "palette" "Search commands…" ["Ctrl+K", "F"] Nothing "Find any command by name, or anything in the manual";
        }
    }
    "Clip" {
        {
            NewClip "new_clip" "New clip…" ["Ctrl+N"] Pack + Punchy "Add an empty clip";
            NewFromTemplate "new_from_template" "New from a template…" ["Ctrl+T"] Pack + Punchy "Start from a clip of the starter pack, with its sounds and its rule";
            NewSequence "new_sequence" "New Sequence…" [] Pack + Emotes "Play emotes one after another, for the Emote mod";
            DuplicateClip "duplicate_clip" "Duplicate clip" ["Ctrl+D"] Entry "Add a copy of this clip";
            RenameClip "rename_clip" "Rename clip…" ["F2"] Entry "Rename this clip; its motion and its rules follow";
            DeleteClip "delete_clip" "Delete clip" [] Entry "Remove this clip from the pack";
            ShowText "show_text" "Show clip as text" [] Entry "Open this clip's file in the Text panel";
        }
        {
            MirrorClip "mirror_clip" "Copy for the other hand" ["Ctrl+L"] Clip + Arms "Make or update the mirror image of this clip. It follows every edit until it is unlinked";
            MirrorCombo "mirror_combo" "Copy the combo for the other hand" ["Ctrl+Shift+L"] Clip + Arms "The same for every clip of this clip's rule";
            Unlink "unlink" "Unlink from the other hand" [] Clip + Arms + Pauses "Stop following the original, so that this copy can be edited";
            Continue "continue" "Continue from the last pose…" [] Clip + Arms + Anywhere "Start the next hit, or a new clip, where this one ends";
        }
        {
            EndAtPlayhead "end_at_playhead" "End clip at playhead" ["Ctrl+End"] Clip + Pauses "Set the clip's length to the playhead's time";
            InsertTime "insert_time" "Insert or remove time…" [] Clip + Anywhere "Move everything after the playhead";
        }
        {
            ConvertKeys "convert_keys" "Convert keys…" [] Clip + Arms + Anywhere "Change this clip between Punchy's two conventions for keys, the older legacy and the newer V2. The motion stays the same";
            ConvertPack "convert_pack" "Convert the whole pack…" [] Pack + Punchy "Change many clips between Punchy's two conventions for keys. The motion stays the same";
        }
    }
    "Key" {
        {
            KeyPose "key_pose" "Key the whole pose" ["K"] Clip + Pauses "Key every bone in use at the playhead";
            KeyBone "key_bone" "Key the bone" ["Q"] Clip + Pauses "Key the selected bone on the channel of the present tool";
            KeyBoneAtRest "key_bone_at_rest" "Key the bone at rest" ["Shift+Q"] Clip + Pauses "Key the rest value on the channel of the present tool";
            InsertEvent "insert_event" "Insert Event…" ["Ctrl+M", "E"] Clip + Anywhere "Add a token at the playhead, or in an emote a command";
            InsertSound "insert_sound" "Insert Sound…" ["Shift+E"] Clip + Punchy + Anywhere "Cue a sound at the playhead";
        }
        {
            NudgeEarlier "nudge_earlier" "Nudge earlier" ["Left"] Selection "Move the selection one frame earlier";
            NudgeLater "nudge_later" "Nudge later" ["Right"] Selection "Move the selection one frame later";
            RaiseKeys "raise_keys" "Raise on curves" ["Up"] Keys "Raise the selected keys on the curves that they were picked on";
            LowerKeys "lower_keys" "Lower on curves" ["Down"] Keys "Lower the selected keys on the curves that they were picked on";
            Stretch "stretch" "Stretch…" [] Selection + Anywhere "Slow the selection down or speed it up, about the playhead or an end";
            Reverse "reverse" "Reverse" [] Span "Play the selection backwards";
        }
        {
            EaseInAndOut "ease_in_and_out" "Ease in and out" ["F9"] Keys "Start and end gently. The inspector has every ease";
            AddHandles "add_handles" "Add handles" ["H"] Keys + Punchy "Give the selected keys Bezier handles, to drag on the curves";
            MakePlain "make_plain" "Make keys plain" [] Clip + Pauses "Turn eases, handles and added keys into ordinary keys, in the selected channels or in all";
            Simplify "simplify" "Simplify…" [] Clip + Anywhere "Fewer keys for the same motion, within a tolerance";
            FilterFlips "filter_flips" "Filter angle flips" [] Clip + Punchy + Pauses "Take needless turns of 180° and 360° out of the selected keys, or of all";
            BakeExpressions "bake_expressions" "Bake expressions" [] Clip + Pauses "Replace the expressions of the selected keys, or of all, with plain keys";
        }
        {
            AutoKey "auto_key" "Auto-key" ["Shift+K"] Nothing "Key whatever is posed. When off, a pose stays only until the playhead moves" => auto_key;
            PosesCarryMarkers "poses_carry_markers" "Poses take events and sounds along" [] Nothing "A column of the Pose row also selects the events and sounds at its time" => poses_carry_markers;
            SnapToFrames "snap_to_frames" "Snap to frames" [] Nothing "What is dragged lands on a frame. Nothing else is ever moved" => snap_to_frames;
            SnapToKeys "snap_to_keys" "Snap to keys" [] Nothing "What is dragged lands on a key nearby" => snap_to_keys;
        }
    }
    "Pose" {
        {
            HandTool "hand_tool" "Hand" ["A"] Nothing + Arms "Drag the fist, the item's tip, its collar or the elbow. The arm and the grip follow";
            DrawTool "draw_tool" "Draw a swing" ["D"] Nothing + Arms "One stroke on the picture is the tip's path, and its speed is the timing";
            MoveTool "move_tool" "Move" ["V"] Nothing "Move the selected bone";
            RotateTool "rotate_tool" "Rotate" ["R"] Nothing "Turn the selected bone";
            ScaleTool "scale_tool" "Scale" ["S"] Nothing "Scale the selected bone";
            SnapGizmos "snap_gizmos" "Snap gizmos" [] Nothing "Drag in steps of 5°, half a unit and a tenth of scale. Ctrl does the opposite" => snap_gizmos;
        }
        {
            CopyPose "copy_pose" "Copy pose" ["Ctrl+Shift+C"] Clip + Pauses "Copy the whole pose at the playhead";
            ShowFlat "show_flat" "Show the item's flat" ["C"] Clip + Arms + Pauses "Roll the item until its flat side faces the player. Once more turns it over";
            MirrorArm "mirror_arm" "Mirror to the other arm" [] Clip + Pauses "Give the other arm the mirror image of this arm's pose";
            NamePose "name_pose" "Name the pose…" [] Clip + Pauses "Give the pose at the playhead a name, to show on the Pose row";
            SavePose "save_pose" "Save pose…" [] Clip + Arms + Anywhere "Add this pose to your library, for use in any pack";
        }
        {
            ResetBone "reset_bone" "Reset bone" ["Alt+R"] Clip + Pauses "Put the selected bone at rest";
            ResetPose "reset_pose" "Reset pose" ["Alt+Shift+R"] Clip + Pauses "Put every bone at rest";
        }
    }
    "Motion" {
        {
            GripLock "grip_lock" "Lock the off hand to the grip" ["Shift+G"] Clip + Arms + Pauses "The other hand holds the item where it is now, through the playback range or from the playhead on";
            Pass "pass" "Pass the item to the other hand" [] Clip + Arms + Pauses "The other hand takes the item at the playhead, and gives it back later";
            Toss "toss" "Toss the item" ["Shift+T"] Clip + Arms + Pauses "The item leaves the hand at the playhead, flies an arc and is caught";
            ItemLock "item_lock" "Stick the off hand's item to this one" [] Clip + Arms + Pauses "From the playhead on, it stays where it is on this item, and its hand is free to leave";
        }
        {
            AddPoseLayer "add_pose_layer" "Add a pose layer" ["Shift+L"] Clip + Pauses "Pose on top of the motion, with a few keys of your own. The clip's keys stay as they are";
            AddWave "add_wave" "Add a wave" [] Clip "The selected bone sways by a size and a number of cycles, on the channel of the present tool";
            AddShake "add_shake" "Add a shake" [] Clip "The selected bone trembles, on the channel of the present tool";
            AddLag "add_lag" "Let the item lag" [] Clip + Arms "The item trails its arm, and swings past when the arm stops";
            AddSpin "add_spin" "Spin the item" ["Shift+R"] Clip + Arms + Pauses "The item makes whole turns, through the playback range or around the playhead";
            SetPivot "set_pivot" "Temporary pivot" ["Shift+P"] Clip + Arms + Pauses "Click any point of the item or the arm, and rotating turns about it. Once more switches it off";
        }
        {
            LinkEnds "link_ends" "Link the ends" [] Clip "Loop, with the last pose always the first, and no hitch between them";
            OffsetInLoop "shift_round" "Offset in the loop…" [] Clip + Punchy + Anywhere "Make a bone move earlier or later than the others. Keys that pass the end come in at the start";
            HoldPose "hold_pose" "Hold the pose…" [] Clip + Anywhere "Keep the pose at the playhead for a moment";
        }
        {
            ShowMolang "show_molang" "Write Molang" [] Clip "Open the editor for a key's expression and the clip's programs";
            AdoptMolang "adopt_molang" "Bake full Molang" [] Entry + Punchy "Read in full, and bake, the Molang that Punchy! would read as 0 or drop this clip for";
        }
    }
    "Reshape" {
        {
            ShowSliders "show_sliders" "Exaggerate, smooth or ease" [] Clip "Open the sliders that reshape the selection, the clip or many clips";
            FindPoses "find_poses" "Find the poses…" [] Clip + Anywhere "Turn dense keys into a few whole poses with handles";
            Falloff "falloff" "Falloff" ["U"] Clip "Posing takes the neighbouring keys along. It is on by itself where keys are dense, and the wheel sets its reach during a drag";
        }
        {
            Pin "pin" "Pin the moment" ["B"] Clip + Pauses "Put a pin on the ruler, or take it away. Drag it to retime; sliders leave its pose as it is";
            RemovePins "remove_pins" "Remove all pins" [] Clip "Take every pin away. The motion stays as it is";
            Ripple "ripple" "Ripple" [] Nothing "When a pin or keys are moved, all that comes later keeps its distance, and so does the end" => ripples;
            HitStop "hit_stop" "Hit-stop" ["Shift+H"] Clip + Pauses "Freeze the pose at the playhead for an instant. Unless Ripple is on, the motion catches up by the next pin or the end";
        }
    }
    "Play" {
        {
            Play "play" "Play or pause" ["Space"] Clip "Play or pause";
            GoToStart "go_to_start" "Go to start" ["Home"] Clip + Pauses "Go to the start";
            GoToEnd "go_to_end" "Go to end" ["End"] Clip + Pauses "Go to the end";
            PreviousFrame "previous_frame" "Previous frame" ["Comma"] Clip + Pauses "Go back one frame";
            NextFrame "next_frame" "Next frame" ["Period"] Clip + Pauses "Go on one frame";
            PreviousKey "previous_key" "Previous key" ["J"] Clip + Pauses "Go to the key before the playhead";
            NextKey "next_key" "Next key" ["L"] Clip + Pauses "Go to the key after the playhead";
        }
        {
            RangeStart "range_start" "Start range here" ["I"] Clip + Pauses "Play from the playhead on";
            RangeEnd "range_end" "End range here" ["O"] Clip + Pauses "Play up to the playhead";
            ClearRange "clear_range" "Play the whole clip" ["Shift+O"] Clip "Clear the playback range";
        }
        {
            Rehearse "rehearse" "Rehearse" ["T"] Pack + Punchy + Pauses "Play the pack with this clip's item in hand. There, the same key opens the clip that is playing";
            Blends "blends" "Blend back to rest" [] Nothing "After a clip, the arms swing back as in the game. This is approximate" => blends;
            Repeat "repeat" "Repeat" [] Nothing "Keep playing in the editor, whatever the clip's Loop is" => repeat;
            Mute "mute" "Mute" ["M"] Nothing "Play and scrub without sound" => mute;
        }
        {
            RunScene "run_scene" "Run or pause the scene" ["F5"] Nothing "Run the Playtest scene and its scripts, or pause it";
            StepScene "step_scene" "Step the scene" ["F6"] Nothing "Run one frame of the Playtest scene";
            StopScene "stop_scene" "Stop the scene" ["Shift+F5"] Pack "End the run, and put everything back";
            PreviewScene "preview_scene" "Preview the scene's clips" [] Pack "Play each object's Current Animation, with its root motion and no script";
        }
    }
    "Pack" {
        {
            Check "check" "Check for Problems" ["F7"] Pack "List what the game would drop or pass over in silence";
            CheckPack "check_pack" "Check another pack…" [] Nothing "Open a pack, and see what the game would drop or pass over";
            FixSafely "fix_safely" "Fix problems…" ["Shift+F7"] Pack "Review and apply every fix that guesses nothing";
            Why "why" "Why doesn't my clip play?" [] Pack "Follow an item and an action to a clip, step by step";
        }
        {
            NewRule "new_rule" "New rule…" [] Pack "Let an item and an action play a clip";
            NewGroup "new_group" "New custom group…" [] Pack "Name a set of items, to give them rules together";
            AddToStack "add_to_stack" "Add a pack to the stack…" [] Pack "Load another pack beside this one, as a player would";
        }
        {
            FitMod "fit_mod" "Fit a mod" [] Pack "Suggest a group, a combo and a pose for each weapon and tool that has no rule";
            ImportModel "import_model" "Give an item a model…" [] Pack + Punchy "Draw an item from a Blockbench model, whose parts you can then animate";
            ImportTuning "import_tuning" "Import item poses from the game…" [] Pack "Take the poses that Punchy's Hand Editor has saved into this pack";
        }
        {
            PackSettings "pack_settings" "Pack settings…" [] Pack "The name, description, icon and game versions";
        }
    }
    "View" {
        {
            Animate "animate" "Animate" ["Ctrl+1"] Pack "The workspace for posing and keying";
            Rules "rules" "Rules" ["Ctrl+2"] Pack "The workspace for what plays when";
            Playtest "playtest" "Playtest" ["Ctrl+3"] Nothing + Pauses "The workspace for playing the pack as a player would";
            Items "items" "Items" ["Ctrl+4"] Pack "The workspace for placing items in the hand";
            Scenes "scenes" "Scenes and scripts" ["Ctrl+5"] Nothing "The workspace for driving clips and models from Lua";
        }
        {
            Fit "fit" "Fit timeline" ["Shift+F"] Clip "Show the whole clip";
            FitSelection "fit_selection" "Fit selection" ["Alt+F"] Span "Zoom in on the selection";
            SwapTimeline "swap_timeline" "Swap Dope Sheet and curves" ["F3"] Nothing "Show the Dope Sheet or the curves alone";
            ShowBoth "show_both" "Dope Sheet and curves" ["Shift+F3"] Nothing "Show the curves below the Dope Sheet";
            NormaliseCurves "normalise_curves" "Normalise curves" ["N"] Nothing "Stretch each curve to the full height" => normalise_curves;
            CurvesOfAllBones "curves_of_all_bones" "Curves of all bones" [] Nothing "Show every bone's curves, not only the selected one's" => curves_of_all_bones;
            HideAddedKeys "hide_added_keys" "Hide added keys" [] Nothing "Show only the author's keys, not those that a conversion added" => hide_added_keys;
        }
        {
            Ghosts "ghosts" "Ghosts" ["G"] Nothing "Show the poses before the playhead in blue, and those after it in red" => ghosts;
            Path "path" "Path" ["P"] Nothing + Arms "Show the way of the item's tip or the fist, with a dot at each frame and keys to drag" => path;
            PathOfFist "path_of_fist" "Path of the fist" [] Nothing "Follow the fist, even when it holds an item";
            Emitters "emitters" "Particle emitters" [] Nothing "A dot where an item's particles start, and a box for their spread" => emitters;
        }
        {
            Reference "reference" "Reference picture…" [] Clip + Punchy + Anywhere "Lay a picture or a GIF behind the arms, in step with the playhead";
            Screenshot "screenshot" "Compare with the game's screenshot" [] Clip + Punchy + Anywhere "Lay the latest F2 screenshot of the chosen game over the Player view, to see where they differ";
            RemoveReference "remove_reference" "Remove the reference" [] Clip + Punchy + Anywhere "Take the reference picture away";
            ShowIdleArm "show_idle_arm" "Show the idle arm" [] Nothing "A faint ghost of the empty off arm, which the game leaves out unless the clip uses both arms" => show_idle_arm;
            SlimArms "slim_arms" "Slim arms" [] Nothing "Preview with arms that are three pixels wide" => slim_arms;
            OwnFiles "own_files" "Game, skin and rig…" [] Nothing "Choose the game whose items are drawn and that exports go to, and your skin";
        }
        {
            Maximise "maximise" "Maximise the panel" ["Ctrl+Space"] Pack "Give the panel under the pointer the whole window, or put the others back";
            SwapView "swap_view" "Swap Player and Orbit view" ["W"] Pack "Look from outside, or through the player's eyes again";
            ZoomOut "zoom_out" "Zoom out of the game's frame" ["Z"] Clip + Punchy "See and pose what is off the screen, or go back. The wheel zooms too";
            ResetOrbit "reset_orbit" "Reset orbit view" [] Pack "Put the orbit camera back where it started";
            ResetLayout "reset_layout" "Reset layout" [] Pack "Put the panels back where they started";
            FullScreen "full_screen" "Full screen" ["F11"] Nothing "Fill the screen, or stop filling it";
        }
    }
    "Help" {
        {
            Tour "tour" "Take the tour" [] Nothing "Make a first swing and put it in the game, step by step, in a new pack";
            Manual "manual" "Manual" ["Shift+F1"] Nothing "Read and search the whole manual";
            Shortcuts "shortcuts" "Shortcuts…" ["F1"] Nothing "See and change every shortcut";
            About "about" "About Haymaker…" [] Nothing "The version and the licence";
        }
    }
}
