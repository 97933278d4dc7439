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

/// An armature with a mesh called like a bone, and three bones.
fn armature() -> Gltf {
    let mut file = Gltf::of(json!([
        {"name": "Armature", "children": [1, 2]},
        {"name": "Head"},
        {"name": "Hips", "translation": [0, 1, 0], "children": [3]},
        {"name": "Head", "translation": [0, 0.5, 0], "children": [4]},
        {"name": "mixamorig1:RightHand"},
    ]));
    file.json["skins"] = json!([{"joints": [2, 3, 4]}]);
    file
}

#[test]
fn the_root_is_a_bone_and_a_bone_moves_though_a_mesh_has_its_name() {
    let tracks = [
        gltf::slide("Armature", [0.0; 3], [0.0; 3]),
        gltf::slide("Hips", [0.0, 1.0, 0.0], [0.0, 1.0, 3.0]),
        gltf::slide("Head", [0.0, 0.5, 0.0], [0.0, 1.5, 0.0]),
        gltf::slide("Hips", [0.0; 3], [0.0; 3]),
    ];
    let mut file = armature().clip("a", 1.0, &tracks);
    file.json["animations"][0]["channels"][2]["target"]["node"] = 3.into();
    file.json["animations"][0]["channels"][3]["target"] = json!({"path": "pointer"});
    let mut play = Stage::of(file).start("");
    play.pass(0.5).lua("at(g.getBoneWorldPosition('Hips'), 0, 1, 0, 0.05) at(g.getBoneWorldPosition('Head'), 0, 2, 0, 0.05)");
    play.lua("at(g.getBoneWorldPosition('RightHand'), 0, 2, 0, 0.05)");
    assert_eq!(play.said(Tone::Warning), ["model.gltf: a channel that moves no node is left out"]);
}

#[test]
fn a_material_is_drawn_as_its_mode_says_and_the_rest_is_named() {
    let mut file = Gltf::of(json!([{"mesh": 0}]));
    let (corners, first, second) =
        (file.accessor(&[0.0; 9], 3), file.accessor(&[0.0; 6], 2), file.accessor(&[0.5; 6], 2));
    file.json["accessors"][corners]["min"] = json!([0, 0, 0]);
    file.json["accessors"][corners]["max"] = json!([0, 0, 0]);
    let attributes =
        json!({"POSITION": corners, "COLOR_0": corners, "TEXCOORD_0": first, "TEXCOORD_1": second});
    let material = |mode, index| json!({"name": mode, "alphaMode": mode, "pbrMetallicRoughness": {"baseColorTexture": {"index": index, "texCoord": 1}}});
    file.json["meshes"] = json!([{"primitives": ([0, 1, 2].map(|it| json!({"attributes": attributes, "material": it})))}]);
    file.json["materials"] =
        json!([material("OPAQUE", 0), material("MASK", 0), material("BLEND", 1)]);
    (file.json["textures"], file.json["images"]) =
        (json!([{"source": 0}, {"source": 1}]), json!([{"uri": "clear.png"}, {"uri": "gone.png"}]));
    file.json["extensionsUsed"] = json!(["KHR_texture_transform"]);
    let stage = Stage::of(file);
    image::RgbaImage::from_pixel(1, 1, [9, 9, 9, 40].into())
        .save(stage.folder.path().join("clear.png"))
        .unwrap();
    let play = stage.start("");
    let (surfaces, said) =
        (play.snapshot.objects[0].model.surfaces(), play.said(Tone::Warning).join("\n"));
    assert_eq!([0, 1].map(|it| surfaces[it].image().rgba()[3]), [255, 0]);
    assert_eq!(surfaces[0].corners()[0].uv.x, 0.5);
    assert!(
        ["vertex colours", "texture transforms", "gone.png"].iter().all(|it| said.contains(it)),
        "{said}"
    );
}
