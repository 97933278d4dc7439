//! How each workspace and each main dialog looks, in the smallest window that has to work.

use egui::{Event, Key, Rect, vec2};
use image::imageops::crop_imm;

use super::driver::*;
use crate::test_snapshot::assert_unchanged;

/// About as many pixels as one changed word has.
const ALLOWED: usize = 60;

fn start() -> Driver {
    Setup { draws: true, is_new_user: true, size: Some(vec2(1280.0, 720.0)), ..Setup::default() }
        .start()
}

fn on_sample() -> Driver {
    let mut driver = start();
    driver.run("Open the sample pack");
    driver
}

impl Driver {
    #[track_caller]
    fn check_area(&mut self, name: &str, area: impl Fn(&egui::Context) -> Rect) {
        self.harness.ctx.all_styles_mut(|style| style.visuals.text_cursor.blink = false);
        self.send(Event::PointerGone);
        // Long enough for notices to go and for fades to end.
        (0..3).for_each(|_| self.frame(10.0));
        self.settle();
        let (picture, area) = (self.harness.render().unwrap(), area(&self.harness.ctx));
        let [x, y, width, height] =
            [area.left(), area.top(), area.width(), area.height()].map(|it| it as u32);
        assert_unchanged(name, &crop_imm(&picture, x, y, width, height).to_image(), ALLOWED);
    }

    #[track_caller]
    fn check_window(&mut self, name: &str) {
        self.check_area(name, egui::Context::content_rect);
    }

    /// Closes it afterwards.
    #[track_caller]
    fn check_dialog(&mut self, name: &str) {
        self.check_area(name, |context| {
            context.memory(|memory| memory.area_rect(memory.top_modal_layer().unwrap().id)).unwrap()
        });
        self.key(Key::Escape);
    }
}

#[test]
fn the_start_screen() {
    start().check_window("start");
}

#[test]
fn the_workspaces() {
    let mut driver = on_sample();
    driver.seek(0.25);
    driver.run("Select at playhead");
    driver.check_window("animate");
    [Key::W, Key::R, Key::F3].into_iter().for_each(|key| driver.key(key));
    driver.click_at(driver.rect("Problems").left_center() - vec2(30.0, 0.0), NONE);
    driver.check_window("animate-orbit");
    driver.click("Molang");
    driver.check_window("animate-molang");
    for tab in ["Poses", "Motion", "Text"] {
        driver.click_at(driver.first_rect(tab).center(), NONE);
        driver.key(Key::Escape);
    }
    driver.key(Key::F7);
    driver.check_window("animate-tabs");
    driver.key_with(CTRL, Key::Num2);
    driver.check_window("rules");
    driver.key_with(CTRL, Key::Num3);
    driver.key(Key::Escape);
    driver.check_window("playtest");
    driver.key_with(CTRL, Key::Num5);
    driver.check_window("scenes");
    driver.key_with(CTRL, Key::Num4);
    driver.check_window("items");
}

#[test]
fn the_dialogs() {
    let mut driver = on_sample();
    for (command, name) in [
        ("New clip", "new-clip"),
        ("New from a template", "templates"),
        ("Convert the whole pack", "convert"),
        ("Insert Event", "tokens"),
        ("Insert Sound", "sounds"),
        ("New rule", "new-rule"),
        ("Pack settings", "pack-settings"),
        ("Shortcuts", "shortcuts"),
    ] {
        driver.run(command);
        driver.check_dialog(name);
    }
    driver.run("Export pack");
    driver.fill("To", "/packs/sample.zip");
    driver.check_dialog("export");
    driver.key_with(CTRL, Key::K);
    driver.check_dialog("palette");
}
