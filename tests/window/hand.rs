//! The Hand tool, drawn swings and spins, as a new user finds them.

use egui::{Event, Key, Pos2, vec2};
use haymaker_core::rig::HandSolver;
use serde_json::{Value, json};

use super::driver::*;
use crate::window::features::viewport::Viewport;
use crate::window::features::viewport::hand_drag::solver;
use crate::window::features::viewport::handles::{HandPart, Handles};
use crate::window::features::viewport::trail::Trail;
use crate::window::host::view::ClipView;
use crate::window::widgets::projection::Projection;

impl Driver {
    pub(super) fn new_user(clip: &Value) -> Self {
        Setup { is_new_user: true, size: Some(vec2(1280.0, 720.0)), ..Setup::default() }
            .start_with(clip)
    }

    pub(super) fn projection(&self) -> Projection {
        self.editor().feature::<Viewport>().unwrap().player.projection.unwrap()
    }

    pub(super) fn hand(&self) -> HandSolver {
        let open = ClipView::of(self.editor().host.view()).unwrap();
        solver(open, (&open.frame(), open.resting_time()), open.session.hand()).unwrap()
    }

    pub(super) fn handle(&self, part: HandPart) -> Pos2 {
        Handles::new(&self.hand(), None, &self.projection())
            .all
            .iter()
            .find(|it| it.part == part)
            .unwrap()
            .place
    }

    /// Shares of the picture's width and height.
    pub(super) fn in_picture(&self, x: f32, y: f32) -> Pos2 {
        self.projection().rect.lerp_inside([x, y])
    }

    fn path_keys(&self) -> Vec<Pos2> {
        let open = ClipView::of(self.editor().host.view()).unwrap();
        let trail = Trail::work(open)(&haymaker_core::Progress::default()).unwrap();
        trail
            .marked(&self.projection(), open.session.playhead.time())
            .map(|(_, place)| place)
            .collect()
    }
}

fn empty() -> Driver {
    let mut driver = Driver::new_user(&clip_with(json!({})));
    driver.seek(0.5);
    driver
}

fn degrees(a: glam::Vec3, b: glam::Vec3) -> f32 {
    a.angle_between(b).to_degrees()
}

#[test]
fn the_fist_stays_under_the_pointer_and_the_item_keeps_its_direction() {
    let mut driver = empty();
    let before = driver.hand();
    for (x, y) in [(0.5, 0.5), (0.2, 0.8), (0.85, 0.25)] {
        let goal = driver.in_picture(x, y);
        driver.drag(driver.handle(HandPart::Fist), goal, NONE);
        assert!(driver.handle(HandPart::Fist).distance(goal) < 1.0);
        assert!(degrees(driver.hand().direction(), before.direction()) < 1.0);
    }
    assert_eq!(times(&driver.saved_arm()["position"]), ["0.0", "0.5", "1.0"]);
    driver.check_undo(3);
}

#[test]
fn the_wheel_or_alt_moves_the_fist_along_the_line_of_sight() {
    let mut driver = empty();
    let (place, rest) = (driver.handle(HandPart::Fist), driver.hand().fist());
    driver.drag(place, place + vec2(0.0, 40.0), ALT);
    let nearer = driver.hand().fist();
    driver.pull(&[place], NONE);
    driver.wheel(place, vec2(0.0, 400.0), NONE);
    driver.release();
    let further = driver.hand().fist();
    assert!(nearer.z > rest.z + 0.1 && further.z < rest.z - 0.1, "{nearer} {further}");
    assert!(driver.handle(HandPart::Fist).distance(place) < 1.0);
    driver.check_undo(2);
}

#[test]
fn the_tip_the_collar_and_the_elbow_each_leave_the_fist_where_it_is() {
    let mut driver = empty();
    let (fist, goal) = (driver.hand().fist(), driver.in_picture(0.55, 0.55));
    driver.drag(driver.handle(HandPart::Tip), goal, NONE);
    assert!(driver.handle(HandPart::Tip).distance(goal) < 1.0);
    for part in [HandPart::Collar, HandPart::Elbow] {
        let (before, saved, place) = (driver.hand(), driver.saved(), driver.handle(part));
        driver.send(Event::PointerMoved(place));
        driver.drag(place, place + vec2(-40.0, 30.0), NONE);
        assert!(
            degrees(driver.hand().direction(), before.direction()) < 1.0 && driver.saved() != saved
        );
        assert!(
            part == HandPart::Collar
                || degrees(driver.hand().arm_direction(), before.arm_direction()) > 5.0
        );
    }
    assert!(driver.hand().fist().distance(fist) < 0.005);
    driver.check_undo(3);
}

#[test]
fn a_hand_that_is_out_of_sight_can_be_brought_back() {
    let mut driver =
        Driver::new_user(&clip_with(json!({"right_arm": {"position": [-30, -40, 0]}})));
    let places = [HandPart::Fist, HandPart::Tip, HandPart::Collar, HandPart::Elbow]
        .map(|it| driver.handle(it));
    for (index, place) in places.iter().enumerate() {
        assert!(
            driver.projection().rect.contains(*place)
                && places[..index].iter().all(|it| it.distance(*place) > 20.0)
        );
    }
    let goal = driver.in_picture(0.6, 0.7);
    driver.drag(places[0], goal, NONE);
    assert!(driver.handle(HandPart::Fist).distance(goal) < 1.0);
}

#[test]
fn a_handle_can_be_caught_while_the_clip_plays_and_escape_takes_a_drag_back() {
    let mut driver = Driver::new_user(&clip_with(json!({})));
    driver.key(Key::Space);
    let place = driver.handle(HandPart::Fist);
    driver.pull(&[place, place - vec2(90.0, 40.0)], NONE);
    assert!(driver.session().has_unsaved_work() && !driver.session().playhead.is_playing());
    driver.key(Key::Escape);
    driver.release();
    driver.check_undo(0);
}

#[test]
fn a_near_miss_keys_nothing() {
    let mut driver = empty();
    for place in [driver.handle(HandPart::Tip) - vec2(30.0, 0.0), driver.in_picture(0.24, 0.9)] {
        driver.drag(place, place + vec2(40.0, -40.0), NONE);
    }
    driver.check_undo(0);
}

fn drawn() -> Driver {
    let mut driver = Driver::new_user(&clip_with(json!({})));
    driver.key(Key::D);
    driver.pull(
        &[(0.9, 0.2), (0.7, 0.35), (0.5, 0.5), (0.3, 0.62), (0.12, 0.7)]
            .map(|(x, y)| driver.in_picture(x, y)),
        NONE,
    );
    driver.release();
    driver.key(Key::Home);
    driver
}

#[test]
fn one_stroke_makes_a_swing_whose_poses_are_named() {
    let mut driver = drawn();
    let clip = driver.saved();
    assert_eq!(
        Vec::from_iter(clip["haymaker"]["poses"].as_object().unwrap().values()),
        ["Wind-up", "Hit", "Finish"]
    );
    assert!(
        times(&clip["bones"]["right_arm"]["rotation"]).len() <= 9
            && driver.shows("Pose named Finish")
    );
    assert!(driver.path_keys()[1].distance(driver.in_picture(0.9, 0.2)) < 3.0);
    driver.check_undo(1);
}

#[test]
fn the_swing_goes_to_the_hand_that_holds_the_item() {
    let prepare: [fn(&mut Driver); 2] =
        [|it| it.choose("Acting hand", "Left hand"), |it| it.key_with(SHIFT, Key::G)];
    for (prepare, grip) in prepare.into_iter().zip(["itemgrip_left", "itemgrip_right"]) {
        let mut driver = Driver::new_user(&clip_with(json!({})));
        prepare(&mut driver);
        driver.key(Key::D);
        driver.drag(driver.in_picture(0.8, 0.2), driver.in_picture(0.2, 0.7), NONE);
        assert!(times(&driver.saved()["bones"][grip]["rotation"]).len() >= 7, "{grip}");
    }
}

#[test]
fn in_a_two_handed_clip_either_fist_can_be_dragged_at_once() {
    let mut clip = clip_with(json!({}));
    clip["effects"] = json!("dual_handed");
    let mut driver = Driver::new_user(&clip);
    driver.seek(0.5);
    let left = ClipView::of(driver.editor().host.view())
        .unwrap()
        .frame()
        .limb(haymaker_core::skeleton::Side::Left)
        .fist();
    let goal = driver.in_picture(0.4, 0.7);
    driver.drag(driver.projection().screen(left).unwrap(), goal, NONE);
    assert!(driver.handle(HandPart::Fist).distance(goal) < 1.0);
    assert_eq!(Vec::from_iter(driver.saved()["bones"].as_object().unwrap().keys()), ["left_arm"]);
}

#[test]
fn a_stroke_from_the_path_to_the_path_redraws_that_part() {
    let mut driver = drawn();
    let (before, length) = (driver.path_keys(), driver.saved()["animation_length"].take());
    let (from, to, top) = (before[1], before[before.len() - 3], driver.in_picture(0.45, 0.2));
    driver.pull(&[from, top, to], NONE);
    driver.release();
    driver.key(Key::Home);
    let after = driver.path_keys();
    assert!(
        after[1].distance(from) < 1.0
            && after.iter().any(|it| it.y < top.y + 60.0 && (it.x - top.x).abs() < 90.0),
        "{after:?}"
    );
    assert_eq!(driver.saved()["animation_length"], length);
    assert_eq!(driver.session().document().steps().last(), Some("Redraw swing"));
}

#[test]
fn a_corner_of_the_path_is_rounded_and_only_keys_near_the_playhead_are_marked() {
    let keys = Value::from_iter(
        (0..=20).map(|it| (format!("{}", f64::from(it) / 20.0), json!([it, it % 2 * 2, 0]))),
    );
    let mut driver = Driver::new_user(&clip_with(json!({"right_arm": {"position": keys}})));
    assert_eq!(driver.path_keys().len(), 9);
    driver.right_click_at(driver.path_keys()[5]);
    driver.click("Round the corner");
    assert_eq!(driver.saved_arm()["position"]["0.25"]["lerp_mode"], "catmullrom");
    driver.check_undo(1);
}

#[test]
fn a_spin_fills_the_time_between_two_poses_and_ends_unwound() {
    let mut driver = Driver::new_user(&swing());
    driver.seek(0.75);
    driver.click("Spin the item");
    ["Length", "Middle"].into_iter().for_each(|name| driver.click(name));
    driver.enter("Turns", "2");
    let clip = driver.saved();
    let spin = &clip["haymaker"]["bones"]["itemgrip_right"]["layers"][0];
    assert_eq!(
        (&spin["kind"], &spin["turns"], &spin["range"]),
        (&json!("spin"), &json!(2), &json!([0.5, 1.0]))
    );
    assert_eq!(
        (&clip["animation_length"], &clip["bones"]["itemgrip_right"]["rotation"]["1.0"]),
        (&json!(1), &json!([0, 0, 0]))
    );
    driver.check_undo(4);
}

#[test]
fn a_double_click_on_the_collar_shows_the_flat_and_its_key_turns_the_item_over() {
    let mut driver = empty();
    let facing = |driver: &Driver| {
        let open = ClipView::of(driver.editor().host.view()).unwrap();
        let (frame, hand) = (open.frame(), driver.hand());
        let flat = open.view.scenery.library.held(&frame, hand.side()).flat().unwrap();
        let across = |it: glam::Vec3| it.reject_from(hand.direction());
        degrees(across(frame.limb(hand.side()).item().transform_vector3(flat)), across(hand.fist()))
    };
    let (pointing, before) = (driver.hand().direction(), facing(&driver));
    driver.double_click_at(driver.handle(HandPart::Collar));
    let shown = facing(&driver);
    driver.key(Key::C);
    let [near, far] = if before < 90.0 { [0.0, 180.0] } else { [180.0, 0.0] };
    assert!((before - near).abs() > 20.0, "{before}");
    assert!((shown - near).abs() < 1.0 && (facing(&driver) - far).abs() < 1.0, "{shown}");
    assert!(degrees(driver.hand().direction(), pointing) < 1.0);
    assert_eq!(times(&driver.saved_arm()["rotation"]), ["0.0", "0.5", "1.0"]);
    driver.check_undo(2);

    driver.choose("Held item", "Empty hand");
    driver.key(Key::C);
    assert_eq!(driver.notice(), "This hand has no item to roll, or is locked");
}

#[test]
fn the_wheel_tilts_the_item_by_steps_and_never_into_the_eye() {
    let mut driver = empty();
    let from_view = |driver: &Driver| degrees(driver.hand().fist(), driver.hand().direction());
    let (place, before) = (driver.handle(HandPart::Tip), from_view(&driver));
    let mut tilted = |points: f32| {
        driver.pull(&[driver.handle(HandPart::Tip)], NONE);
        driver.wheel(place, vec2(0.0, points), NONE);
        driver.release();
        let found = from_view(&driver);
        driver.key_with(CTRL, Key::Z);
        found
    };
    let [away, towards, most] = [80.0, -40.0, -2000.0].map(&mut tilted);
    assert!((away - before + 20.0).abs() < 1.0, "{before} {away}");
    assert!((towards - before - 10.0).abs() < 1.0, "{before} {towards}");
    assert!((160.0..167.0).contains(&most), "{most}");
}

#[test]
fn a_first_swing_starts_with_the_clip_wherever_the_playhead_is() {
    let named_poses = |seconds: f64| {
        let mut driver = Driver::new_user(&clip_with(json!({})));
        driver.seek(seconds);
        driver.key(Key::D);
        driver.pull(
            &[(0.9, 0.1), (0.5, 0.5), (0.1, 0.7)].map(|(x, y)| driver.in_picture(x, y)),
            NONE,
        );
        driver.release();
        driver.saved()["haymaker"]["poses"].take()
    };
    let at_start = named_poses(0.0);
    assert!(at_start.is_object() && named_poses(0.5) == at_start);
}
