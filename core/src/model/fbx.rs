//! FBX, as text or binary.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DMat4, DVec3, DVec4, Mat4, Vec2, Vec3, Vec4, vec2};

use super::folder::Folder;
use super::motion::{Curve, Track, unit};
use super::{
    Allowance, Corner, MOST_CORNERS, MOST_FILE_BYTES, MOST_KEYS, MOST_NODES, Model, Motion, Node,
    Surface, Transform, surface,
};
use crate::look::Image;
use crate::skeleton::Channel;

fn memory() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: 4 * MOST_FILE_BYTES as usize, ..Default::default() }
}

fn cause(error: &ufbx::Error) -> String {
    format!("{} {}", error.description, error.info()).trim().to_lowercase()
}

fn vector(it: ufbx::Vec3) -> Vec3 {
    DVec3::new(it.x, it.y, it.z).as_vec3()
}

fn quaternion(it: ufbx::Quat) -> Vec4 {
    DVec4::new(it.x, it.y, it.z, it.w).as_vec4()
}

fn matrix(it: &ufbx::Matrix) -> Mat4 {
    DMat4::from_cols_array_2d(&[
        [it.m00, it.m10, it.m20, 0.0],
        [it.m01, it.m11, it.m21, 0.0],
        [it.m02, it.m12, it.m22, 0.0],
        [it.m03, it.m13, it.m23, 1.0],
    ])
    .as_mat4()
}

fn place(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}

pub(super) fn read(bytes: &[u8], folder: &Folder) -> Result<Model, String> {
    // Units and axes go into the root node alone, and no other file is opened.
    let options = ufbx::LoadOpts {
        temp_allocator: memory(),
        result_allocator: memory(),
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::TransformRoot,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(|error| cause(&error))?;
    Allowance::of(MOST_NODES, "nodes and clips")
        .take(scene.nodes.len() + scene.anim_stacks.len())?;
    let node = |node: &ufbx::Node| {
        let it = &node.local_transform;
        let rest = Transform {
            position: vector(it.translation),
            rotation: unit(quaternion(it.rotation)),
            scale: vector(it.scale),
        };
        let is_bone = node.bone.is_some() || (scene.bones.is_empty() && !node.is_root);
        Node {
            name: node.element.name.to_string(),
            parent: node.parent.as_deref().map(place).filter(|&parent| parent < place(node)),
            rest,
            is_bone,
        }
    };
    let mut model =
        Model { nodes: (&scene.nodes).into_iter().map(node).collect(), ..Model::default() };

    let mut pixels = Allowance::of(MOST_FILE_BYTES as usize / 4, "pixels of textures");
    let painted = |material| {
        Some(paint(material, folder, &mut model.notes))
            .map(|image| pixels.take(image.width() * image.height()).map(|()| image))
    };
    let paints: Vec<_> =
        (&scene.materials).into_iter().filter_map(painted).collect::<Result<_, _>>()?;
    let mut corners = Allowance::of(MOST_CORNERS, "corners of triangles");
    let mut keys = Allowance::of(MOST_KEYS, "keys");
    for (node, mesh) in
        (&scene.nodes).into_iter().filter_map(|node| Some((node, node.mesh.as_deref()?)))
    {
        corners.take(3 * mesh.num_triangles)?;
        model.surfaces.extend(surfaces(node, mesh, &paints));
    }
    for stack in &scene.anim_stacks {
        model.add_motion(&stack.element.name, motion(&scene, stack, &mut keys)?);
    }
    Ok(model)
}

fn paint(material: &ufbx::Material, folder: &Folder, notes: &mut BTreeSet<String>) -> Arc<Image> {
    let base = &material.pbr.base_color;
    let texture = base.texture.as_deref().and_then(|texture| {
        let beside =
            |_| folder.read(texture.filename.rsplit(['/', '\\']).next().unwrap_or_default());
        let bytes = match &texture.content[..] {
            [] => folder.read(&texture.relative_filename).or_else(beside),
            inside => Ok(inside.to_vec()),
        };
        surface::decoded(&material.element.name, bytes, notes)
    });
    let colour = DVec3::new(base.value_vec4.x, base.value_vec4.y, base.value_vec4.z).as_vec3();
    let tint = if texture.is_some() || !base.has_value { Vec3::ONE } else { colour };
    surface::paint(texture, tint)
}

fn surfaces(node: &ufbx::Node, mesh: &ufbx::Mesh, paints: &[Arc<Image>]) -> Vec<Arc<Surface>> {
    let skin = mesh.skin_deformers.first();
    // The first is for corners that no bone moves.
    let mut joints = vec![(place(node), matrix(&node.geometry_to_node))];
    joints.extend(
        skin.into_iter().flat_map(|skin| &skin.clusters).map(|it| {
            (place(it.bone_node.as_deref().unwrap_or(node)), matrix(&it.geometry_to_bone))
        }),
    );
    let corner = |index: usize| {
        let normal =
            if mesh.vertex_normal.exists { vector(mesh.vertex_normal[index]) } else { Vec3::ZERO };
        let uv = if mesh.vertex_uv.exists {
            vec2(mesh.vertex_uv[index].x as f32, 1.0 - mesh.vertex_uv[index].y as f32)
        } else {
            Vec2::ZERO
        };
        let mut corner = Corner::rigid(vector(mesh.vertex_position[index]), normal, uv);
        // The weights come with the largest first.
        let weights = skin.and_then(|skin| {
            let vertex = skin.vertices.get(*mesh.vertex_indices.get(index)? as usize)?;
            skin.weights
                .get(vertex.weight_begin as usize..)?
                .get(..vertex.num_weights.min(4) as usize)
        });
        for (slot, it) in weights.into_iter().flatten().enumerate() {
            (corner.joints[slot], corner.weights[slot]) =
                ((it.cluster_index as u16).saturating_add(1), it.weight as f32);
        }
        corner
    };
    let mut indices = vec![0; 3 * mesh.max_face_triangles];
    let of_part = |part: &ufbx::MeshPart| {
        let mut corners = Vec::new();
        for &face in part
            .face_indices
            .iter()
            .filter_map(|&face| mesh.faces.get(face as usize))
            .filter(|face| face.num_indices > 2)
        {
            let count = 3 * mesh.triangulate_face(&mut indices, face) as usize;
            corners.extend(indices[..count].iter().map(|&index| corner(index as usize)));
        }
        let image = node
            .materials
            .get(part.index as usize)
            .and_then(|it| paints.get(it.element.typed_id as usize).cloned());
        let image = image.unwrap_or_else(|| surface::paint(None, Vec3::splat(0.6)));
        Surface::new(corners, image, joints.clone())
    };
    mesh.material_parts.iter().map(of_part).collect()
}

fn motion(
    scene: &ufbx::Scene,
    stack: &ufbx::AnimStack,
    allowance: &mut Allowance,
) -> Result<Motion, String> {
    let options = ufbx::BakeOpts {
        temp_allocator: memory(),
        result_allocator: memory(),
        trim_start_time: true,
        ..Default::default()
    };
    let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(|error| cause(&error))?;
    let mut tracks = Vec::new();
    for node in baked.nodes.iter() {
        let name = scene.nodes.get(node.typed_id as usize).map_or("", |it| &it.element.name);
        let vectors = |keys: &[ufbx::BakedVec3]| {
            keys.iter().map(|key| (key.time as f32, vector(key.value).extend(0.0))).unzip()
        };
        let turns =
            node.rotation_keys.iter().map(|key| (key.time as f32, quaternion(key.value))).unzip();
        let channels: [(Vec<_>, Vec<_>); 3] =
            [turns, vectors(&node.translation_keys), vectors(&node.scale_keys)];
        for (channel, (times, values)) in Channel::ALL
            .into_iter()
            .zip(channels)
            .filter(|(_, keys)| !keys.0.is_empty() && !name.is_empty())
        {
            allowance.take(times.len())?;
            tracks.push(Track::new(name, channel, times, values, Curve::Linear)?);
        }
    }
    // A take may be a part of longer curves, whose other keys are then never reached.
    let length = (baked.playback_duration * 1e6).round() / 1e6;
    Ok(if length.is_normal() && length > 0.0 && !tracks.is_empty() {
        Motion { length, tracks, arms: None }
    } else {
        Motion::new(tracks)
    })
}
