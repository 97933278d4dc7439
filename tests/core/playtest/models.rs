//! Reading glTF and FBX files.

use std::fs;

use haymaker_core::model::Model;

use super::*;

#[test]
fn real_models_load_and_play() {
    for (name, clips) in [
        ("Fox.glb", 3),
        ("blender_279_sausage_7400_binary.fbx", 3),
        ("maya_game_sausage_7500_ascii_wiggle.fbx", 1),
        ("maya_game_sausage_7500_binary_combined.fbx", 3),
    ] {
        let Some(path) = crate::corpus::path(&format!("models/{name}")) else { return };
        let mut play = Stage::full()
            .with("model", json!({"file": path}))
            .with("kind", json!("mesh"))
            .start("");
        play.expect("#g.getAnimationNames(), #g.getBoneNames() >= 3", &format!("{clips}, true"));
        let skin = |play: &Play| {
            let sight = &play.snapshot.objects[0];
            let surface = &sight.model.surfaces()[0];
            let joints = surface.joint_matrices(&sight.nodes);
            Vec::from_iter(surface.corners().iter().map(|corner| {
                joints[usize::from(corner.joints[0])].transform_point3(corner.position)
            }))
        };
        let rest = skin(play.lua("g.stopAnimation()"));
        let [low, high] = play.snapshot.objects[0].model.bounds();
        let moved = skin(play.lua(&format!("local last = g.getAnimationNames()[{clips}]; g.playAnimation(last, false, 0); g.seekAnimation(last, 0.4 * g.getAnimationDuration(last))")));
        let farthest =
            rest.iter().zip(moved).map(|(from, to)| from.distance(to)).fold(0.0, f32::max)
                / low.distance(high);
        assert!((0.01..1.5).contains(&farthest), "{name} moves by {farthest} of its size");
    }
}

#[test]
fn a_model_reads_nothing_outside_its_folder() {
    let root = tempfile::tempdir().unwrap();
    let (outside, inside) =
        (root.path().join("outside.gltf"), root.path().join("models/inside.gltf"));
    let model = || Gltf::with_clips(&[("idle", 1.0)]);
    let open = |uri: &str| {
        let mut file = model();
        file.json["buffers"] = json!([{"uri": uri, "byteLength": 64}]);
        file.write(&inside);
        Model::open(&inside).map(drop)
    };
    model().write(&outside);
    assert_eq!(open("./inside.bin"), Ok(()));
    let data = outside.with_extension("bin");
    let mut ways = vec![
        "../outside.bin".to_owned(),
        "..\\outside.bin".to_owned(),
        "%2e%2e/outside.bin".to_owned(),
        data.display().to_string(),
        format!("file://{}", data.display()),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&data, root.path().join("models/link.bin")).unwrap();
        ways.push("link.bin".to_owned());
    }
    for uri in ways {
        assert!(open(&uri).is_err_and(|cause| cause.contains("lies outside its folder")), "{uri}");
    }
}

#[test]
fn a_damaged_model_is_an_error_that_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gltf");
    for (pointer, value, cause) in [
        ("/nodes/0/children/0", json!(0), "is its own"),
        ("/accessors/1/type", json!("VEC2"), "wrong type or size"),
        ("/accessors/0/count", json!(4_000_000_000_u32), "wrong type or size"),
        ("/animations/0/channels/0/target/node", json!(99), "something that it lacks"),
    ] {
        let mut file = Gltf::with_clips(&[("idle", 1.0)]);
        file.json["scenes"] = json!([{"nodes": [0]}]);
        *file.json.pointer_mut(pointer).unwrap() = value;
        file.write(&path);
        let error = Model::open(&path).unwrap_err();
        assert!(error.contains("a.gltf cannot be used") && error.contains(cause), "{error}");
    }
    for name in ["b.fbx", "b.glb"] {
        fs::write(folder.path().join(name), "not a model").unwrap();
        assert!(Model::open(&folder.path().join(name)).unwrap_err().contains(name));
    }
}
