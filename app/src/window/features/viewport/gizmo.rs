//! The gizmo of the selected bone.
//!
//! A shoulder is never on the player's screen. When a bone's pivot is out of sight, its gizmo sits
//! on the fist, and each ring is the path that the fist really takes about that axis.

use glam::Vec3;
use haymaker_core::playback::Frame;
use haymaker_core::rig::Handle;
use haymaker_core::skeleton::Bone;

use crate::window::base::Tool;
use crate::window::host::ClipView;
use crate::window::widgets::{Gizmo, Projection, Shapes};

/// The middle of the fist, in the arm's model units.
const FIST: Vec3 = Vec3::new(1.0, 9.0, 0.0);

pub(super) fn handle(open: ClipView<'_>, frame: &Frame, bone: Bone) -> Option<Handle> {
    let side = bone.side().unwrap_or(open.session.cast().acting);
    let handle = match open.clip.emote() {
        Some(emote) => emote.handle(bone, frame.pose()),
        None if open.clip.format().moves_parts => open.parts(frame)?.handle(bone),
        None => frame.limb(side).handle(bone),
    };
    let handle = handle.filter(|_| open.session.flags.is_editable(bone))?;
    Some(handle.about(
        open.session.pivot.of(bone.track(open.preferences.tool.channel())).unwrap_or_default(),
    ))
}

/// The tool that acts. A bone that belongs to no hand is rotated instead.
pub(super) fn tool(open: ClipView<'_>) -> Tool {
    match open.preferences.tool {
        Tool::Hand if open.session.bone().side().is_none() => Tool::Rotate,
        Tool::Hand | Tool::Draw if !open.clip.format().is_first_person => Tool::Rotate,
        tool => tool,
    }
}

impl Gizmo {
    /// The gizmo of the selected bone, for the present tool.
    pub(crate) fn new(open: ClipView<'_>, frame: &Frame, projection: &Projection) -> Option<Self> {
        let (bone, preferences, tool) = (open.session.bone(), open.preferences, tool(open));
        let handle = handle(open, frame, bone)?;
        let centre = if tool == Tool::Scale { handle.scale_centre() } else { handle.pivot() };
        let is_in_sight =
            projection.screen(centre).is_some_and(|place| projection.rect.contains(place));
        let side = open.session.hand();
        let skin = frame.limb(side).skin_matrix(open.view.scenery.skin.model());
        let fist = skin.transform_point3(FIST.with_x(if side.arm() == Bone::RightArm {
            -FIST.x
        } else {
            FIST.x
        }));
        let anchor = match tool {
            Tool::Rotate if is_in_sight => centre,
            _ => projection.within_reach(
                if is_in_sight || bone.is_grip() || !open.clip.format().is_first_person {
                    centre
                } else {
                    fist
                },
                46.0,
            ),
        };
        let shapes = Shapes { projection, anchor, centre };
        let space = preferences.space();
        let in_space = |axes: fn(&Handle, _) -> [Vec3; 3]| {
            space.of_rig().map_or(projection.camera.axes(), |space| axes(&handle, space))
        };
        let parts = match tool {
            Tool::Hand | Tool::Draw => return None,
            Tool::Move => shapes.arrows(in_space(Handle::move_axes)),
            Tool::Rotate => shapes.rings(in_space(Handle::turn_axes), space),
            Tool::Scale => shapes.stretchers(handle.scale_axes()),
        };
        anchor.is_finite().then_some(Self { parts })
    }
}
