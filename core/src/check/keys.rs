//! Keys that load, and then do not play as they look.

use super::Fix;
use super::report::Report;
use super::survey::Survey;
use crate::clip::{Clip, Easing, Key, Lane, Mode};
use crate::json::{Member, Node};
use crate::problem::Code;
use crate::skeleton::{Bone, Channel, Side, TrackId};
use crate::{Time, token};

pub(super) fn check(report: &mut Report<'_>, entry: Member<'_>, clip: &Clip, survey: &Survey<'_>) {
    for id in clip.track_ids() {
        let is_suspect = |key: &Key| {
            key.is_split()
                || key.blend.is_some()
                || clip.mode_at(id.bone, key.time()) > Mode::CatmullRom
        };
        if !clip.played(id).keys().any(is_suspect) {
            continue;
        }
        for (time, written) in written_keys(entry.value, id) {
            if let Some(key) = clip.played(id).get(time) {
                check_key(report, (clip, id, key), written, survey);
            }
        }
    }
    let version = survey.stack.version();
    if !version.reads_expressions() && clip.has_expressions() {
        let message =
            format!("Punchy! {version} reads only numbers; Key > Bake expressions makes those");
        report.at(Code::UnreadExpression, entry.label, message);
    }
    check_bones(report, entry, clip);
}

/// The members of a channel whose names are times.
pub(super) fn written_keys(
    clip: Node<'_>,
    id: TrackId,
) -> impl Iterator<Item = (Time, Member<'_>)> {
    let channel = clip.get_path(&["bones", id.bone.name(), id.channel.name()]);
    let members = channel.into_iter().flat_map(Node::written_members);
    members.filter_map(|member| Some((Time::parse(&member.name())?, member)))
}

fn check_key(
    report: &mut Report<'_>,
    (clip, id, key): (&Clip, TrackId, &Key),
    written: Member<'_>,
    survey: &Survey<'_>,
) {
    let time = key.time();
    let can_jump = id.channel == Channel::Rotation && clip.is_v2_at(time);
    let pre = written.value.get("pre").filter(|_| !can_jump && key.pre() != key.post());
    if let Some(pre) = pre.filter(|_| written.value.get("post").is_some()) {
        let what = if id.channel == Channel::Rotation {
            "a legacy rotation".to_owned()
        } else {
            id.channel.name().to_owned()
        };
        report.at(Code::IgnoredPre, pre, format!("{what} cannot jump, so `pre` is not read"));
    }
    let easing =
        written.value.get("easing").filter(|_| !survey.stack.version().behaviour().easings);
    if let Some(easing) =
        easing.filter(|it| it.text().is_some_and(|word| Easing::named(&word).is_some()))
    {
        let message = format!(
            "Punchy! {} blends in a straight line; only 3.1 reads `easing`",
            survey.stack.version()
        );
        report.at(Code::IgnoredEasing, easing, message);
    }
    let neighbours = [clip.played(id).before(time), Some(key), clip.played(id).after(time)];
    let is_spherical = neighbours
        .into_iter()
        .flatten()
        .any(|it| clip.mode_at(id.bone, it.time()) > Mode::CatmullRom);
    let is_arm = Side::BOTH.into_iter().any(|side| side.arm() == id.bone);
    let y = (key.post().evaluate(time.seconds()).y + 180.0).rem_euclid(360.0) - 180.0;
    if can_jump && is_arm && is_spherical && y.abs() > 90.0 {
        let message = "a spherical blend turns no further than 90° on Y";
        report.at(Code::SphericalPop, written.label, message);
    }
}

fn moves(clip: &Clip, bone: Bone) -> bool {
    let is_posed = |id: TrackId, key: &Key| {
        key.has_expression() || key.post().evaluate(0.0) != id.channel.rest()
    };
    bone.tracks().any(|id| clip.played(id).keys().any(|key| is_posed(id, key)))
}

fn check_bones(report: &mut Report<'_>, entry: Member<'_>, clip: &Clip) {
    let label = |bone: Bone| {
        let mut bones = entry.value.get("bones").into_iter().flat_map(Node::written_members);
        bones.find(|member| member.name() == bone.name()).map_or(entry.label, |member| member.label)
    };
    for bone in clip.bones().filter(|&bone| !bone.is_drawn() && moves(clip, bone)) {
        let message = format!("nothing is drawn through `{}`", bone.name());
        report.at(Code::UnshownKeys, label(bone), message);
    }
    let dual_words = [token::DUAL_HANDED, "dual_handed_if_has_off_item"];
    if dual_words.iter().any(|word| clip.active_from(word) < f32::INFINITY) {
        return;
    }
    let named = Side::split_name(clip.name()).map(|(_, side)| side);
    let acting = named.unwrap_or(Side::Right);
    let [own, other] =
        [acting, acting.opposite()].map(|side| moves(clip, side.arm()) || moves(clip, side.grip()));
    let arm = acting.opposite().arm();
    let dual = Fix::editing_clip("add `dual_handed`", clip.name(), |edit, id| {
        edit.add_marker(id, Lane::Events, Time::ZERO, token::DUAL_HANDED).map(drop)
    });
    if other && !own {
        let message = format!(
            "only `{}` has keys, but `{}` acts, and there is no `dual_handed`",
            arm.name(),
            acting.arm().name()
        );
        report.at(Code::WrongArm, label(arm), message).offer([dual]);
    } else if other {
        // A clip with no side in its name may key both arms so as to serve either hand.
        let when = if named.is_some() { "" } else { ", unless that arm acts" };
        let message =
            format!("with no `dual_handed`, the keys of `{}` do not play{when}", arm.name());
        report.at(Code::UnshownKeys, label(arm), message).offer([dual]);
    }
}
