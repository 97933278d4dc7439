//! The values of nodes over time.

use glam::Vec3;
use haymaker_core::Version;
use haymaker_core::clip::{LoopMode, Moment};
use haymaker_core::emote::Performance;

use super::*;
use crate::support::time;

fn y_at(clip: &Clip, channel: Channel, tick: f32) -> f32 {
    clip.sample_track(head(channel), Moment::at(time(tick / 20.0)), Version::default()).y
}

fn counter() -> Value {
    let file = animation(&json!({"position": y_keys(&[(0, "v.n".into())])}));
    with(file, &json!({"molang": {"initialize": "v.n = 10;", "tick": "v.n = v.n + 1;"}}))
}

#[test]
fn keys_are_evaluated_as_the_mod_does() {
    let keys = |first: Value, tick, second: Value| y_keys(&[(0, first), (tick, second)]);
    let stepping = with(
        keys("q.key_frame_lerp_time".into(), 8, 0.into()),
        &json!({"0.interpolation": "step"}),
    );
    let jumping = with(
        keys(0.into(), 4, 0.into()),
        &json!({"1": {"time": "4t", "pre": [0, 1, 0], "post": [0, 5, 0]}}),
    );
    let table = [
        (Channel::Position, keys(0.into(), 10, "q.anim_time_ticks".into()), 5.0, 2.5),
        // Between ticks 5 and 6, which are 2.5 and 3.6.
        (Channel::Position, keys(0.into(), 10, "q.anim_time_ticks".into()), 5.5, 3.05),
        (Channel::Position, stepping, 2.0, 0.25),
        (Channel::Position, jumping.clone(), 3.0, 0.75),
        (Channel::Position, jumping, 4.0, 5.0),
        (Channel::Rotation, keys(0.into(), 10, 270.into()), 5.0, -45.0),
    ];
    for (channel, keys, tick, expected) in table {
        let found = y_at(
            &clip_of(&animation(&Value::from_iter([(channel.name(), keys.clone())]))),
            channel,
            tick,
        );
        assert!((found - expected).abs() < 2e-3, "{keys} at {tick}: {found}");
    }
}

#[test]
fn the_easings_are_the_mods_own() {
    let table = [
        ("sine", [0.076120, 0.382683, 0.146447]),
        ("quad", [0.0625, 0.4375, 0.125]),
        ("cubic", [0.015625, 0.578125, 0.0625]),
        ("quart", [0.003906, 0.683594, 0.03125]),
        ("quint", [0.000977, 0.762695, 0.015625]),
        ("expo", [0.005524, 0.823223, 0.015625]),
        ("circ", [0.031754, 0.661438, 0.066987]),
        ("back", [-0.064137, 0.81741, -0.043849]),
        ("elastic", [0.442389, -0.039628, 0.5]),
        ("bounce", [0.472656, 0.109375, 0.265625]),
    ];
    let named = table.into_iter().flat_map(|(family, values)| {
        ["in", "OUT", "in_out"].map(|way| format!("ease_{way}_{family}")).into_iter().zip(values)
    });
    for (name, expected) in named.chain([("linear".to_owned(), 0.25)]) {
        let keys = with(y_keys(&[(0, 0.into()), (4, 1.into())]), &json!({"0.easing": name}));
        let found = y_at(&clip_of(&animation(&json!({"position": keys}))), Channel::Position, 1.0);
        assert!((found - expected).abs() < 1e-6, "{name}: {found}");
    }
}

#[test]
fn a_track_replaces_the_nodes_own_value_and_visibility_is_not_inherited() {
    let shown = json!([{"time": "0", "value": "q.anim_time_ticks - 2"}]);
    let file = with(
        nodding(),
        &json!({"timeline.tracks.head.visible": shown, "nodes.root.type": "text_display", "nodes.root.text": "", "nodes.root.visible": false, "nodes.root.transform.rotation": [90, 90, 0]}),
    );
    let clip = clip_of(&file);
    let at = |seconds| {
        let placed = clip
            .emote()
            .unwrap()
            .placements(&clip.sample(Moment::at(time(seconds)), Version::default()));
        (placed[1].matrix.w_axis.truncate(), [placed[0].is_visible, placed[1].is_visible])
    };
    assert!(at(0.25).0.abs_diff_eq(Vec3::new(0.0, 0.5, 0.5), 1e-5), "{:?}", at(0.25));
    assert_eq!([at(0.0).1, at(0.1).1], [[false, true], [false, false]]);
}

#[test]
fn a_value_that_is_not_finite_is_named_and_the_nodes_own_pose_shows() {
    let clip = clip_of(&animation(
        &json!({"position": y_keys(&[(0, "math.sqrt(4 - q.anim_time_ticks)".into())])}),
    ));
    assert_eq!([0.0, 6.0].map(|tick| y_at(&clip, Channel::Position, tick)), [2.0, 1.0]);
    assert!(
        clip.first_stoppage(0..=10).unwrap().to_string().contains("head position fails at tick 5")
    );
}

#[test]
fn each_cycle_has_a_new_context_and_a_server_can_be_joined_at_any_tick() {
    let clip = clip_of(&counter());
    assert_eq!(
        [
            y_at(&clip, Channel::Position, 0.0),
            y_at(&clip, Channel::Position, 5.0),
            y_at(&clip.in_cycle(1), Channel::Position, 0.0)
        ],
        [11.0, 16.0, 11.0]
    );
    let in_mode = |playback: Value| {
        clip_of(&with(
            nodding(),
            &json!({"settings.playback": playback, "timeline.duration": "40t"}),
        ))
    };
    assert_eq!(
        ["once", "hold", "loop"].map(|mode| in_mode(json!({"mode": mode})).loop_mode()),
        [LoopMode::Once, LoopMode::Hold, LoopMode::Loop]
    );
    let synced = in_mode(json!({"mode": "server_sync", "loop_delay": "10t"}));
    assert_eq!([synced.joined_at(145), synced.joined_at(150)], [(time(2.0), 2), (time(0.0), 3)]);
}

#[test]
fn a_sequence_gives_each_segment_a_new_context() {
    let counter = clip_of(&with(counter(), &json!({"settings.playback.loop_delay": "2t"})));
    let steps = json!([{"emote": "e:a", "repeat": 2}, {"wait": "3t"}, {"emote": "e:a", "transition": "5t"}]);
    let performance = Performance::new(&clip_of(&sequence(steps)), &|_| Some(&counter));
    assert_eq!(performance.timeline().length(), time(2.0));
    let y = |tick: f32| performance.placements(time(tick / 20.0))[1].matrix.w_axis.y - 0.5;
    for (tick, expected) in
        [(5.0, 16.0), (11.0, 21.0), (12.0, 11.0), (24.0, 21.0), (27.5, 16.0), (30.0, 11.0)]
    {
        assert!((y(tick) - expected).abs() < 1e-2, "{tick}: {}", y(tick));
    }
}

#[test]
fn a_visible_track_has_no_lerp_time_and_an_awake_player_no_sleep_rotation() {
    let shown = json!([{"time": "0t", "value": "q.key_frame_lerp_time == 0"}, {"time": "8t", "value": false}]);
    let clip = clip_of(&animation(
        &json!({"visible": shown, "position": y_keys(&[(0, "q.sleep_rotation".into())])}),
    ));
    let visible =
        clip.sample_track(head(Channel::Visible), Moment::at(time(0.2)), Version::default());
    assert_eq!((visible.x, y_at(&clip, Channel::Position, 4.0)), (1.0, 0.0));
}
