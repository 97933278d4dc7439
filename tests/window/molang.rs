//! Full Molang in a Punchy! clip.

use egui::Key;
use haymaker_core::skeleton::{Bone, Channel};
use serde_json::json;

use super::driver::*;
use super::motion::*;

const SPRING: &str =
    "v.speed = v.speed * 0.7 + (q.is_sneaking * 10 - v.x) * 0.4; v.x = v.x + v.speed;";

fn write(driver: &mut Driver, part: &str, name: &str, text: &str) {
    driver.click(part);
    driver.fill(name, text);
    driver.key_with(CTRL, Key::Enter);
}

#[test]
fn a_spring_is_baked_for_the_chosen_player_and_its_program_stays() {
    let mut driver =
        Driver::on(&clip_with(json!({"right_arm": {"position": [0, "q.anim_time", 0]}})));
    driver.run("Write Molang");
    write(&mut driver, "Initialize", "Initialize program", "v.x = 40;");
    write(&mut driver, "Tick", "Tick program", SPRING);
    write(&mut driver, "Key", "Expression", "v.x");
    assert!(
        driver.shows("will not react to the player")
            && driver.shows("Written as it is: right_arm position")
            && driver.shows("v.x = 24")
    );
    driver.click("Player");
    driver.click_at(driver.first_rect("Sneaking").center(), NONE);

    let pack = driver.finish_job();
    let ticks: Vec<f32> = (0..=21)
        .scan((0.0, 40.0), |(speed, x), _| {
            *speed = *speed * 0.7 + (10.0 - *x) * 0.4;
            *x += *speed;
            Some(*x)
        })
        .collect();
    for seconds in moments(0.0, 1.0) {
        let (tick, share) = ((seconds * 20.0) as usize, (seconds * 20.0).fract());
        let played = pose(clip(&pack, "a"), seconds)[Bone::RightArm.track(Channel::Rotation)].x;
        assert!(
            (played - (ticks[tick] + (ticks[tick + 1] - ticks[tick]) * share)).abs() <= 0.1,
            "{seconds}"
        );
    }
    let arm = driver.saved_arm();
    assert!(
        !arm["rotation"].to_string().contains("v.x")
            && arm["position"] == json!([0, "q.anim_time", 0])
    );

    let mut driver = driver.reopened("a");
    assert_eq!(
        driver.session().clip().unwrap().simulation().programs().tick.as_ref().unwrap().text(),
        SPRING
    );
    driver.enter("Rotation X", "v.x * 2");
    assert_eq!(driver.saved_arm()["rotation"]["0.0"], json!([56, 0, 0]));
}

#[test]
fn names_complete_mistakes_show_and_a_value_that_is_not_finite_stops_playback() {
    let mut driver = Driver::on(&clip_with(json!({})));
    driver.run("Write Molang");
    driver.fill("Expression", "q.is_snea");
    driver.key(Key::Tab);
    assert!(driver.shows("q.is_sneaking: Sneaking"));
    driver.fill("Expression", "v.a = 1");
    driver.key_with(CTRL, Key::Enter);
    assert!(driver.shows("A key can only read") && !driver.session().has_unsaved_work());
    driver.fill("Expression", "-math.pow(0.5 - q.anim_time, 0.5)");
    driver.click("Rewrite it");
    assert_eq!(
        driver.saved()["haymaker"]["bones"]["right_arm"]["source"]["rotation"]["0.0"]["molang"][0],
        "-(math.pow(0.5 - q.anim_time, 0.5))"
    );
    driver.run("Play or pause");
    driver.frame(0.8);
    assert!(
        driver.notice().contains("right_arm rotation fails at tick 11")
            && driver.playhead() == 0.55
    );
}
