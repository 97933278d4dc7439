//! The starter pack is held to the checks that its users' clips get.

use glam::Vec3;
use haymaker_core::bundled::starter_pack;
use haymaker_core::clip::{Clip, Moment};
use haymaker_core::look::Library;
use haymaker_core::motion::flaws;
use haymaker_core::playback::Take;
use haymaker_core::rig::Rig;
use haymaker_core::skeleton::Side;
use haymaker_core::stack::Stack;
use haymaker_core::{Time, Version};

use crate::support::time;

fn clips() -> impl Iterator<Item = &'static Clip> {
    starter_pack().arm_clips()
}

/// What is found in each clip, as its rule plays it.
fn found_in_takes(find: impl Fn(&Clip, &Take<'_>) -> Option<String>) -> Vec<String> {
    let stack = Stack::new([starter_pack().clone()], Version::default());
    let in_clip = |clip: &Clip| {
        let staging = stack.stage(stack.cast_for(clip), Some(clip), Rig::of(Version::default()));
        Some(format!("{}: {}", clip.name(), find(clip, &Take::new(clip, &staging).settled())?))
    };
    clips().filter_map(in_clip).collect()
}

#[test]
fn no_clip_has_a_mark_on_its_ruler() {
    let all = Vec::from_iter(clips());
    let found = found_in_takes(|clip, take| {
        let others = Vec::from_iter(all.iter().copied().filter(|it| it.name() != clip.name()));
        let flaws = flaws(take, &others, &(Time::ZERO..=clip.length()));
        flaws.first().map(|it| format!("{it:?}"))
    });
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_arm_shows_its_cut_end() {
    let found = found_in_takes(|clip, take| {
        let times = (0..=100_u8).map(|it| clip.length().seconds() * f32::from(it) / 100.0);
        let shows = |seconds: &f32| {
            let frame = take.frame(Moment::at(time(*seconds))).as_played();
            frame.drawn_sides().any(|side| frame.limb(side).shows_shoulder(16.0 / 9.0))
        };
        times.into_iter().find(shows).map(|it| format!("{it} s"))
    });
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn every_blow_passes_through_the_crosshair_in_a_quarter_of_a_second() {
    let is_blow = |clip: &Clip| clip.pose_names().any(|(_, name)| name == "Wind-up");
    assert_eq!(clips().filter(|it| is_blow(it)).count(), 20);
    let found = found_in_takes(|clip, take| {
        let clip = Some(clip).filter(|it| is_blow(it))?;
        let (hit, _) = clip.pose_names().find(|(_, name)| *name == "Hit").unwrap();
        let (frame, side) = (take.frame(Moment::at(hit)), Side::split_name(clip.name()).unwrap().1);
        let (limb, look) = (frame.limb(side), Library::default().held(&frame, side));
        let points = look.samples().map(|it| limb.item().transform_point3(it)).chain([limb.fist()]);
        let miss = points.map(|it| it.angle_between(Vec3::NEG_Z)).fold(f32::MAX, f32::min);
        let is_off = miss.to_degrees() > 8.0 || hit > time(0.25);
        is_off.then(|| format!("{}° at {hit} s", miss.to_degrees()))
    });
    assert!(found.is_empty(), "{found:#?}");
}
