//! What a view offers to take hold of: a handle, a gizmo, a key of the path, or what is selected.

use egui::{Painter, Pos2};
use glam::Vec3;
use haymaker_core::Time;
use haymaker_core::clip::Moment;
use haymaker_core::playback::Frame;
use haymaker_core::skeleton::Bone;

use super::drag::Drag;
use super::gizmo;
use super::hand_drag::HandDrag;
use super::handles::{HandHandle, HandPart, Handles};
use super::trail::Trail;
use crate::colours::COLOURS;
use crate::picture::Shot;
use crate::window::base::Tool;
use crate::window::host::ClipView;
use crate::window::session::Pivot;
use crate::window::widgets::{Gizmo, GizmoDrag, Motion, Part, Projection};

pub(crate) enum Held {
    Gizmo(Box<Drag>),
    Hand(Box<HandDrag>),
}

/// One view in one frame.
pub(super) struct Scene<'a> {
    pub(super) open: ClipView<'a>,
    pub(super) frame: &'a Frame,
    pub(super) shot: &'a Shot,
    pub(super) projection: Projection,
}

pub(super) struct Controls<'a> {
    pub(super) gizmo: Option<Gizmo>,
    pub(super) handles: Option<Handles>,
    pub(super) trail: Option<&'a Trail>,
}

/// What a drag from some place would move.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// A part of the gizmo, and the point on it.
    Gizmo(usize, Vec3),
    Handle(HandHandle),
    Key(Time),
    /// A point on the selected arm or item itself.
    Surface(Vec3),
}

/// The bone that a click on another one selects.
pub(super) fn posed_by(open: ClipView<'_>, bone: Bone) -> Bone {
    open.clip.emote().map_or(bone, |emote| emote.posed_by(bone))
}

impl Controls<'_> {
    pub(super) fn target(&self, scene: &Scene<'_>, pointer: Pos2) -> Option<Target> {
        let (projection, session) = (&scene.projection, scene.open.session);
        let on_gizmo = || {
            self.gizmo
                .as_ref()?
                .hit(projection, pointer)
                .map(|(index, point)| Target::Gizmo(index, point))
        };
        let on_handle = || self.handles.as_ref()?.hit(pointer).map(Target::Handle);
        let on_key =
            || self.trail?.key_at(projection, session.playhead.time(), pointer).map(Target::Key);
        // Only what is selected can be dragged, so that a near miss never keys another bone.
        let on_surface = || match scene.shot.pick(projection.ray(pointer))? {
            (bone, _) if self.handles.is_some() && bone.side() == Some(session.hand()) => {
                let part = if bone.is_grip() { HandPart::Tip } else { HandPart::Fist };
                Some(Target::Handle(HandHandle {
                    side: session.hand(),
                    part,
                    place: pointer,
                    is_at_edge: false,
                }))
            }
            (bone, point) => {
                let can_move = self.gizmo.is_some() && gizmo::tool(scene.open) != Tool::Scale;
                let is_selected = [bone, posed_by(scene.open, bone)].contains(&session.bone());
                (can_move && is_selected).then_some(Target::Surface(point))
            }
        };
        on_gizmo().or_else(on_handle).or_else(on_key).or_else(on_surface)
    }

    pub(super) fn grab(&self, scene: &Scene<'_>, pointer: Pos2) -> Option<Held> {
        let Scene { open, frame, projection, .. } = scene;
        let hand = |drag: Option<HandDrag>| drag.map(|it| Held::Hand(Box::new(it)));
        let (part, point) = match self.target(scene, pointer)? {
            Target::Handle(handle) if open.session.playhead.is_playing() => {
                let time = open.resting_time();
                let frame = open.session.framer()(&open.session.take(open.clip), Moment::at(time));
                return hand(HandDrag::new(scene, (&frame, time), handle, pointer));
            }
            Target::Handle(handle) => {
                return hand(HandDrag::new(scene, (frame, open.resting_time()), handle, pointer));
            }
            Target::Key(time) => {
                return hand(HandDrag::on_path(scene, time, self.trail?.is_of_tip, pointer));
            }
            Target::Gizmo(index, point) => (self.gizmo.as_ref()?.parts[index].clone(), point),
            Target::Surface(point) => {
                let moves = gizmo::tool(*open) == Tool::Move;
                let motion =
                    if moves { Motion::Across(projection.facing()) } else { Motion::Swing };
                (Part { motion, axis: None, points: Vec::new() }, point)
            }
        };
        let track = open.session.bone().track(open.preferences.tool.channel());
        let held = (gizmo::handle(*open, frame, track.bone)?, frame.pose()[track]);
        Some(Held::Gizmo(Box::new(Drag::new(
            track,
            held,
            GizmoDrag::new((part, point), projection, pointer),
        ))))
    }

    pub(super) fn paint(&self, painter: &Painter, scene: &Scene<'_>, lit: Option<Target>) {
        let Scene { open, frame, projection, .. } = scene;
        let key = if let Some(Target::Key(time)) = lit { Some(time) } else { None };
        self.trail
            .inspect(|trail| trail.paint(painter, projection, open.session.playhead.time(), key));
        let part = if let Some(Target::Gizmo(index, _)) = lit { Some(index) } else { None };
        self.gizmo.iter().for_each(|gizmo| gizmo.paint(painter, projection, part));
        let handle = if let Some(Target::Handle(handle)) = lit { Some(handle) } else { None };
        self.handles.iter().for_each(|handles| handles.paint(painter, handle));
        if let Pivot::At(bone, _) = open.session.pivot
            && let Some(place) =
                gizmo::handle(*open, frame, bone).and_then(|it| projection.screen(it.pivot()))
        {
            painter.circle(place, 4.0, COLOURS.selection, (1.5, COLOURS.shade));
        }
    }
}
