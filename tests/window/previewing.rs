//! The viewport: who plays the clip, real items, motion aids and sharing.

use std::sync::Arc;

use egui::{Event, Key, vec2};
use egui_kittest::kittest::Queryable as _;
use haymaker_core::Time;
use haymaker_core::clip::Moment;
use haymaker_core::rig::ArmModel;
use haymaker_core::skeleton::Side;
use serde_json::{Value, json};

use super::driver::*;
use crate::test_jar::{Jar, png};
use crate::window::features::viewport::Viewport;
use crate::window::features::viewport::trail::Trail;
use crate::window::host::view::ClipView;

fn open(driver: &Driver) -> ClipView<'_> {
    ClipView::of(driver.editor().host.view()).unwrap()
}

/// The first pixel of what the right hand shows.
fn held_pixel(driver: &Driver) -> Vec<u8> {
    let hand = open(driver).frame().hand(Side::Right).clone();
    let look =
        open(driver).view.scenery.library.in_hand(&hand.item.unwrap(), Side::Right, hand.usage);
    look.parts[0].mesh.image().rgba()[..4].to_vec()
}

#[test]
fn the_action_the_setting_and_the_off_hand_change_what_plays() {
    let mut clip = swing();
    clip["timeline"] = json!({"0.0": "dual_handed;stop_if_offhand_item"});
    clip["bones"]["left_arm"] = json!({"rotation": [9, 0, 0]});
    clip["bones"]["item_right"] = json!({"rotation": [9, 0, 0]});
    let mut driver = Driver::on(&clip);
    driver.run("Swap Dope Sheet");
    driver.run("Swap Dope Sheet");
    assert!(driver.shows("plays at 5.5×") && driver.shows("Keys of item_right show nothing"));
    assert!(!driver.shows("Keys of left_arm show nothing"));

    driver.choose("Other hand's item", "Shield");
    assert!(driver.shows("Keys of left_arm show nothing"));
    driver.click("Preview settings");
    let slider = driver.harness.get_by_role_and_label(egui::Role::Slider, "Animation Speed").rect();
    driver.click_at(slider.left_center() + vec2(1.0, 0.0), NONE);
    driver.click("2.6");
    driver.key(Key::Escape);
    assert!(
        driver.shows("plays at 0.5×")
            && driver.session().packs.stack.version().to_string() == "2.6"
    );
    driver.choose("Preview action", "Equip");
    assert!(driver.shows("plays at 1×") && !driver.session().has_unsaved_work());
}

#[test]
fn the_launchers_jar_is_found_and_its_items_are_searched() {
    let home = Arc::new(tempfile::tempdir().unwrap());
    let jar =
        Jar::of_the_game().sprite("iron_sword", [1, 2, 3, 255]).sprite("war_fan", [4, 5, 6, 255]);
    jar.write(&home.path().join(".minecraft/versions/26.3/26.3.jar"));
    let mut driver = Setup { home: Some(home.clone()), ..Setup::default() }.start_with(&swing());
    assert_eq!(held_pixel(&driver), [1, 2, 3, 255]);

    driver.click("Held item");
    driver.type_text("fan");
    driver.click("War fan");
    assert_eq!(held_pixel(&driver), [4, 5, 6, 255]);
    driver.choose("Held item", "Mace");
    assert!(driver.shows("minecraft:mace is a stand-in, as there is no"));

    std::fs::write(home.path().join("me.png"), png(64, 64, |_, _| [7; 4])).unwrap();
    driver.run("Game, skin and rig");
    driver.fill("Skin", home.path().join("me.png").to_str().unwrap());
    ["Stand-ins", "Slim", "Apply"].into_iter().for_each(|name| driver.click(name));
    let skin = &open(&driver).view.scenery.skin;
    assert_eq!((skin.arm(Side::Left).image().rgba()[0], skin.model()), (7, ArmModel::Slim));
    assert!(!driver.shows("is a stand-in"));
}

#[test]
fn a_key_is_dragged_on_the_path_and_its_neighbours_stay() {
    let mut driver = Driver::on(&swing());
    driver.key(Key::V);
    let projection = driver.editor().feature::<Viewport>().unwrap().orbit.projection.unwrap();
    let places = |driver: &Driver| {
        Trail::work(open(driver))(&haymaker_core::Progress::default())
            .unwrap()
            .keys
            .iter()
            .map(|(_, it)| projection.screen(*it).unwrap())
            .collect::<Vec<_>>()
    };
    let before = places(&driver);
    let goal = before[2] + vec2(-25.0, -20.0);

    driver.drag(before[2], goal, NONE);

    let expected = [before[0], before[1], goal, before[3]];
    assert!(
        places(&driver).iter().zip(expected).all(|(found, it)| found.distance(it) < 1.0),
        "{:?} {expected:?}",
        places(&driver)
    );
    assert_eq!(
        (driver.playhead(), times(&driver.saved_arm()["position"])),
        (0.5, vec!["0.0", "0.25", "0.5", "1.0"])
    );
    driver.check_undo(1);
}

#[test]
fn the_ruler_marks_where_the_item_is_off_the_screen() {
    let away = json!({"0.0": [0, 0, 0], "0.499": [0, 0, 0], "0.5": [-90, 0, 0], "0.75": [-90, 0, 0], "0.751": [0, 0, 0]});
    let mut driver = Driver::on(&clip_with(json!({"right_arm": {"position": away}})));
    assert!(driver.shows("The item is mostly off the screen from 0.5 s to 0.75 s"));
    driver.choose("Held item", "Empty hand");
    assert!(driver.shows("The fist is off the screen"));

    let shows_mark = |y: i32| {
        Driver::on(&clip_with(json!({"right_arm": {"position": [0, y, 0]}})))
            .shows("off the screen")
    };
    assert_eq!([0, -13].map(shows_mark), [false, true]);
}

#[test]
fn export_preview_writes_an_animation_at_real_speed() {
    let mut clip = swing();
    clip["timeline"] = Value::from_iter([("0.0", "anim_speed_5")]);
    let mut driver = Driver::on(&clip);
    driver.run("Blend back to rest");
    driver.run("Export Preview");
    driver.click("APNG");
    assert!(driver.shows("640×360, 0.2 s at real speed"));
    driver.click("Export");

    let file = std::fs::File::open(driver.home.path().join("a.apng")).unwrap();
    let reader = ::png::Decoder::new(std::io::BufReader::new(file)).read_info().unwrap();
    assert_eq!(
        (reader.info().size(), reader.info().animation_control.unwrap().num_frames),
        ((640, 360), 10)
    );
}

#[test]
fn pointing_at_a_clip_in_the_tree_plays_it() {
    let mut driver = Driver::on(&swing());
    driver.send(Event::PointerMoved(driver.first_rect("a").center()));
    (0..20).for_each(|_| driver.frame(0.1));
    assert!(driver.shows("Preview of a"));
}

#[test]
fn ghosts_are_drawn_where_the_neighbouring_poses_are() {
    let mut driver = Setup { draws: true, ..Setup::default() }.start_with(&swing());
    driver.key(Key::P);
    let projection = driver.editor().feature::<Viewport>().unwrap().orbit.projection.unwrap();
    let (view, moment) = (open(&driver), Moment::at(Time::new(0.25).unwrap()));
    let fist = view.session.take(view.clip).frame(moment).limb(Side::Right).fist();
    let place = projection.screen(fist).unwrap();
    let redness = |driver: &mut Driver| {
        let picture = driver.harness.render().unwrap();
        let around = (-6..=6).flat_map(|x| (-6..=6).map(move |y| (x, y)));
        let pixels = around.map(|(x, y)| {
            picture.get_pixel((place.x as i32 + x) as u32, (place.y as i32 + y) as u32).0
        });
        pixels.map(|[red, green, ..]| i32::from(red) - i32::from(green)).sum::<i32>() / 169
    };
    let before = redness(&mut driver);
    driver.key(Key::G);
    assert!(redness(&mut driver) > before + 4);
}

#[test]
fn each_clip_keeps_the_item_that_was_chosen_for_it() {
    let clips = json!({"animations": {"first": swing(), "second": swing()}});
    let mut driver = Setup::default().start_with_text(&clips.to_string());
    let held = |driver: &Driver| driver.session().cast().item.clone().unwrap().id().to_owned();
    driver.choose("Held item", "Mace");
    driver.click("second");
    assert_eq!(held(&driver), "minecraft:iron_sword");
    driver.click("first");
    assert_eq!(held(&driver), "minecraft:mace");
}

#[test]
fn the_ruler_marks_where_an_arms_cut_end_shows() {
    let far = json!({"0.0": [0, 0, 0], "0.499": [0, 0, 0], "0.5": [0, 0, -30], "0.75": [0, 0, -30], "0.751": [0, 0, 0]});
    let driver = Driver::on(&clip_with(json!({"right_arm": {"position": far}})));
    assert!(driver.shows("An arm's cut end shows from 0.5 s to 0.75 s"));
    assert!(!Driver::on(&clip_with(json!({}))).shows("cut end"));
}
