//! The same steps on arms, on an item's parts and on a figure.

use egui::Key;
use haymaker_core::clip::{Clip, Moment};
use haymaker_core::pack::Pack;
use haymaker_core::skeleton::Channel;
use haymaker_core::{Time, Version};
use serde_json::json;

use super::driver::*;
use crate::test_emote_files::{animation, y_keys};

/// Each is on a clip of one second, and comes with a bone that has no keys of scale.
fn all_three() -> impl Iterator<Item = (Driver, &'static str)> {
    let of_pack = |clip| Setup { clip: Some(clip), ..Setup::default() }.start_with_pinwheel();
    let mut emote = animation(&json!({"position": y_keys(&[(0, 0.into()), (20, 1.into())])}));
    emote["timeline"]["duration"] = "20t".into();
    let of_figure = move || Setup::default().start_with_files(&[("a.json", &format!("{emote:#}"))]);
    let of_packs = [("poke_right", "right_arm"), ("pop", "wheel")]
        .into_iter()
        .map(move |(clip, bone)| (of_pack(clip), bone));
    of_packs.chain(std::iter::once_with(move || (of_figure(), "head")))
}

impl Driver {
    fn saved_pack(&mut self) -> Pack {
        self.key_with(CTRL, Key::S);
        Pack::open(&self.root()).unwrap().0
    }

    fn saved_clip(&mut self) -> Clip {
        self.saved_pack()
            .find_any(self.session().entry().unwrap().name())
            .unwrap()
            .1
            .clip()
            .unwrap()
            .clone()
    }
}

#[test]
fn a_bone_is_keyed_eased_retimed_saved_and_undone() {
    for (mut driver, bone) in all_three() {
        let before = driver.saved_pack();
        driver.seek(0.25);
        driver.enter("Scale Y", "3");
        driver.click_at(driver.at(bone, 0.25), NONE);
        driver.drag(driver.at(bone, 0.25), driver.at(bone, 0.75), NONE);
        driver.click_at(driver.at(bone, 0.0), SHIFT);
        driver.key(Key::F9);

        let clip = driver.saved_clip();
        let track = clip.bones().find(|it| it.name() == bone).unwrap().track(Channel::Scale);
        let at = |seconds| {
            clip.sample_track(track, Moment::at(Time::new(seconds).unwrap()), Version::default()).y
        };
        // With no ease it would be 1.4 after a fifth of the way.
        assert!(
            at(0.0) == 1.0 && at(0.75) == 3.0 && (1.0..1.3).contains(&at(0.15)),
            "{bone}: {}",
            at(0.15)
        );

        (0..3).for_each(|_| driver.key_with(CTRL, Key::Z));
        assert!(driver.saved_pack().changes_since(&before).unwrap().is_empty(), "{bone}");
    }
}

#[test]
fn layers_pins_and_the_reshaping_tools_are_saved_and_open_again() {
    for (mut driver, bone) in all_three() {
        driver.seek(0.5);
        let commands = [
            "Key the whole pose",
            "Add a wave",
            "Add a shake",
            "Pin the moment",
            "Hit-stop",
            "Link the ends",
            "Duplicate clip",
        ];
        for (done, command) in commands.into_iter().enumerate() {
            let before = driver.session().document().position();
            driver.run(command);
            let is_done = driver.session().document().position() > before || done == 0;
            assert!(is_done, "{bone}: {command}: {}", driver.notice());
        }
        let saved = driver.saved_clip();
        assert!(
            saved.layers().len() == 2 && saved.pins().count() > 0 && saved.has_linked_ends(),
            "{bone}"
        );
        assert!(
            saved == *driver.session().clip().unwrap() && driver.saved_pack().problems().is_empty(),
            "{bone}"
        );
    }
}
