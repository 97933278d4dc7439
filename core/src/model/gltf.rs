//! glTF 2, as text or binary.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use base64::Engine as _;
use glam::{Mat4, Vec2, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use gltf::material::AlphaMode;
use gltf::{Document, Semantic};

use super::folder::Folder;
use super::gltf_file::{expect, parse};
use super::motion::{Curve, Track, unit};
use super::{
    Allowance, Corner, MOST_CORNERS, MOST_FILE_BYTES, MOST_KEYS, MOST_NODES, Model, Motion, Node,
    Surface, Transform, surface,
};
use crate::look::Image;
use crate::skeleton::Channel;

struct Reader<'a> {
    folder: &'a Folder,
    buffers: Vec<Vec<u8>>,
    /// For each node of the file, its place in the model.
    places: HashMap<usize, usize>,
    paints: HashMap<Option<usize>, Arc<Image>>,
    notes: BTreeSet<String>,
    corners: Allowance,
    keys: Allowance,
    pixels: Allowance,
}

pub(super) fn read(bytes: &[u8], folder: &Folder) -> Result<Model, String> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut notes = BTreeSet::new();
    let (document, mut blob) = parse(bytes, &mut notes)?;
    let mut size = Allowance::of(MOST_FILE_BYTES as usize, "bytes of data");
    let buffer = |buffer: gltf::Buffer<'_>| {
        let data = match buffer.source() {
            gltf::buffer::Source::Bin => blob.take().unwrap_or_default(),
            gltf::buffer::Source::Uri(uri) => fetch(uri, folder)?,
        };
        size.take(data.len()).map(|()| data)
    };
    let buffers = document.buffers().map(buffer).collect::<Result<_, String>>()?;
    let corners = Allowance::of(MOST_CORNERS, "corners of triangles");
    let keys = Allowance::of(MOST_KEYS, "keys");
    let pixels = Allowance::of(MOST_FILE_BYTES as usize / 4, "pixels of textures");
    let mut reader = Reader {
        folder,
        buffers,
        places: HashMap::new(),
        paints: HashMap::new(),
        notes,
        corners,
        keys,
        pixels,
    };
    let mut model = Model { nodes: reader.nodes(&document)?, ..Model::default() };
    for node in document.nodes() {
        let Some((mesh, &place)) = node.mesh().zip(reader.places.get(&node.index())) else {
            continue;
        };
        let joints = reader.joints(&node)?.unwrap_or_else(|| vec![(place, Mat4::IDENTITY)]);
        for primitive in mesh.primitives() {
            let corners = reader.corners(&primitive, node.skin().is_some())?;
            reader.corners.take(joints.len())?;
            let image = reader.paint(&primitive.material())?;
            model.surfaces.push(Surface::new(corners, image, joints.clone()));
        }
    }
    Allowance::of(MOST_NODES, "clips").take(document.animations().len())?;
    for animation in document.animations() {
        let tracks: Vec<_> = animation
            .channels()
            .filter_map(|channel| reader.track(&channel, &model.nodes).transpose())
            .collect::<Result<_, _>>()?;
        model.add_motion(animation.name().unwrap_or_default(), Motion::new(tracks));
    }
    Ok(Model { notes: reader.notes, ..model })
}

fn fetch(uri: &str, folder: &Folder) -> Result<Vec<u8>, String> {
    match uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        Some((_, text)) => base64::engine::general_purpose::STANDARD
            .decode(text)
            .map_err(|error| format!("its embedded data is damaged: {error}")),
        None => folder.read(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy()),
    }
}

/// A track finds its node by name, so each needs one of its own. Of several, a bone keeps it.
fn make_names_unique(nodes: &mut [Node]) {
    let (mut taken, mut order) = (HashSet::new(), Vec::from_iter(nodes));
    order.sort_by_key(|node| !node.is_bone);
    order.retain(|node| !taken.insert(node.name.clone()));
    for (number, node) in (2..).zip(order) {
        while !taken.insert(node.name.clone()) {
            node.name = format!("{}_{number}", node.name);
        }
    }
}

/// As the file has it.
fn name_of(node: &gltf::Node<'_>) -> String {
    node.name()
        .filter(|name| !name.is_empty())
        .map_or_else(|| format!("node_{}", node.index()), str::to_owned)
}

impl Reader<'_> {
    fn data(&self, buffer: &gltf::Buffer<'_>) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    fn nodes(&mut self, document: &Document) -> Result<Vec<Node>, String> {
        Allowance::of(MOST_NODES, "nodes").take(document.nodes().len())?;
        let scene = document.default_scene().or_else(|| document.scenes().next());
        let children: Vec<_> =
            document.nodes().flat_map(|node| node.children()).map(|node| node.index()).collect();
        let roots: Vec<_> = scene.map_or_else(
            || document.nodes().filter(|node| !children.contains(&node.index())).collect(),
            |scene| scene.nodes().collect(),
        );
        let joints: Vec<_> =
            document.skins().flat_map(|skin| skin.joints()).map(|node| node.index()).collect();
        let mut nodes = Vec::new();
        let mut waiting = Vec::from_iter(roots.into_iter().rev().map(|node| (node, None)));
        while let Some((node, parent)) = waiting.pop() {
            if self.places.insert(node.index(), nodes.len()).is_some() {
                return Err(format!(
                    "the node `{}` has two parents, or is its own",
                    name_of(&node)
                ));
            }
            let (position, rotation, scale) = node.transform().decomposed();
            let rest = Transform {
                position: position.into(),
                rotation: unit(rotation.into()),
                scale: scale.into(),
            };
            waiting.extend(
                Vec::from_iter(node.children())
                    .into_iter()
                    .rev()
                    .map(|child| (child, Some(nodes.len()))),
            );
            // With no skin, the nodes themselves are what moves.
            nodes.push(Node {
                name: name_of(&node),
                parent,
                rest,
                is_bone: joints.is_empty() || joints.contains(&node.index()),
            });
        }
        make_names_unique(&mut nodes);
        Ok(nodes)
    }

    fn joints(&self, node: &gltf::Node<'_>) -> Result<Option<Vec<(usize, Mat4)>>, String> {
        let Some(skin) = node.skin().filter(|skin| skin.joints().len() > 0) else {
            return Ok(None);
        };
        expect(skin.inverse_bind_matrices(), Dimensions::Mat4, &[DataType::F32])?;
        let binds = skin
            .reader(|buffer| self.data(&buffer))
            .read_inverse_bind_matrices()
            .into_iter()
            .flatten();
        let binds = binds
            .map(|columns| Mat4::from_cols_array_2d(&columns))
            .chain(std::iter::repeat(Mat4::IDENTITY));
        let joint = |(node, bind): (gltf::Node<'_>, Mat4)| {
            self.places.get(&node.index()).map(|&place| (place, bind))
        };
        skin.joints()
            .zip(binds)
            .map(joint)
            .collect::<Option<_>>()
            .map(Some)
            .ok_or_else(|| "a skin has a joint that is not in the scene".to_owned())
    }

    fn corners(
        &mut self,
        primitive: &gltf::Primitive<'_>,
        is_skinned: bool,
    ) -> Result<Vec<Corner>, String> {
        use DataType::{F32, U8, U16, U32};
        use gltf::mesh::Mode;
        let count = expect(primitive.get(&Semantic::Positions), Dimensions::Vec3, &[F32])?;
        expect(primitive.get(&Semantic::Normals), Dimensions::Vec3, &[F32])?;
        let uv_set = primitive
            .material()
            .pbr_metallic_roughness()
            .base_color_texture()
            .map_or(0, |it| it.tex_coord());
        expect(primitive.get(&Semantic::TexCoords(uv_set)), Dimensions::Vec2, &[F32, U8, U16])?;
        if primitive.get(&Semantic::Colors(0)).is_some() {
            self.notes.insert("vertex colours are not supported, and are left out".to_owned());
        }
        expect(primitive.get(&Semantic::Joints(0)), Dimensions::Vec4, &[U8, U16])?;
        expect(primitive.get(&Semantic::Weights(0)), Dimensions::Vec4, &[F32, U8, U16])?;
        let listed = expect(primitive.indices(), Dimensions::Scalar, &[U8, U16, U32])?.max(count);
        self.corners.take(if primitive.mode() == Mode::Triangles { listed } else { 3 * listed })?;

        let reader = primitive.reader(|buffer| self.data(&buffer));
        let positions = reader.read_positions().ok_or("a mesh's data is shorter than it says")?;
        let mut points: Vec<_> = positions
            .take(count)
            .map(|it| Corner::rigid(it.into(), Vec3::ZERO, Vec2::ZERO))
            .collect();
        points
            .iter_mut()
            .zip(reader.read_normals().into_iter().flatten())
            .for_each(|(point, it)| point.normal = it.into());
        points
            .iter_mut()
            .zip(
                reader
                    .read_tex_coords(uv_set)
                    .into_iter()
                    .flat_map(gltf::mesh::util::ReadTexCoords::into_f32),
            )
            .for_each(|(point, it)| point.uv = it.into());
        if let Some((joints, weights)) =
            reader.read_joints(0).zip(reader.read_weights(0)).filter(|_| is_skinned)
        {
            points
                .iter_mut()
                .zip(joints.into_u16().zip(weights.into_f32()))
                .for_each(|(point, it)| (point.joints, point.weights) = (it.0, it.1.into()));
        }
        let order: Vec<_> = reader.read_indices().map_or_else(
            || (0..points.len() as u32).collect(),
            |it| it.into_u32().take(listed).collect(),
        );
        let order = match primitive.mode() {
            Mode::Triangles => order,
            Mode::TriangleStrip => order
                .windows(3)
                .enumerate()
                .flat_map(|(nth, it)| [it[nth % 2], it[1 - nth % 2], it[2]])
                .collect(),
            Mode::TriangleFan => order.windows(3).flat_map(|it| [order[0], it[1], it[2]]).collect(),
            _ => Vec::new(),
        };
        order
            .iter()
            .map(|&index| points.get(index as usize).copied())
            .collect::<Option<_>>()
            .ok_or_else(|| "a triangle names a corner that the mesh lacks".to_owned())
    }

    fn paint(&mut self, material: &gltf::Material<'_>) -> Result<Arc<Image>, String> {
        if let Some(known) = self.paints.get(&material.index()) {
            return Ok(Arc::clone(known));
        }
        let base = material.pbr_metallic_roughness();
        let bytes = base.base_color_texture().map(|info| match info.texture().source().source() {
            gltf::image::Source::View { view, .. } => {
                let data = self
                    .data(&view.buffer())
                    .and_then(|it| it.get(view.offset()..)?.get(..view.length()));
                data.map(<[u8]>::to_vec).ok_or_else(|| "its data is cut short".to_owned())
            }
            gltf::image::Source::Uri { uri, .. } => fetch(uri, self.folder),
        });
        let texture = bytes.and_then(|it| {
            surface::decoded(material.name().unwrap_or("a material"), it, &mut self.notes)
        });
        let texture = texture.map(|it| match material.alpha_mode() {
            AlphaMode::Opaque => it.cut_off(0),
            AlphaMode::Mask => {
                it.cut_off((material.alpha_cutoff().unwrap_or(0.5) * 255.0).ceil() as u8)
            }
            AlphaMode::Blend => it,
        });
        let image = surface::paint(texture, Vec4::from(base.base_color_factor()).truncate());
        self.pixels.take(image.width() * image.height())?;
        self.paints.insert(material.index(), Arc::clone(&image));
        Ok(image)
    }

    fn track(
        &mut self,
        source: &gltf::animation::Channel<'_>,
        nodes: &[Node],
    ) -> Result<Option<Track>, String> {
        use DataType::{F32, I8, I16, U8, U16};
        let (channel, shape, types): (_, _, &[_]) = match source.target().property() {
            Property::Translation => (Channel::Position, Dimensions::Vec3, &[F32]),
            Property::Scale => (Channel::Scale, Dimensions::Vec3, &[F32]),
            Property::Rotation => (Channel::Rotation, Dimensions::Vec4, &[F32, I8, U8, I16, U16]),
            Property::MorphTargetWeights => return Ok(None),
        };
        let sampler = source.sampler();
        let count = expect(Some(sampler.output()), shape, types)?.max(expect(
            Some(sampler.input()),
            Dimensions::Scalar,
            &[F32],
        )?);
        self.keys.take(count)?;
        let reader = source.reader(|buffer| self.data(&buffer));
        let wide = |value: [f32; 3]| Vec3::from(value).extend(0.0);
        let values = match reader.read_outputs() {
            Some(ReadOutputs::Translations(values) | ReadOutputs::Scales(values)) => {
                values.take(count).map(wide).collect()
            }
            Some(ReadOutputs::Rotations(values)) => {
                values.into_f32().take(count).map(Vec4::from).collect()
            }
            _ => Vec::new(),
        };
        let curve = match sampler.interpolation() {
            Interpolation::Linear => Curve::Linear,
            Interpolation::Step => Curve::Step,
            Interpolation::CubicSpline => Curve::Cubic,
        };
        let times = reader.read_inputs().into_iter().flatten().take(count).collect();
        let node = source.target().node();
        let name = self
            .places
            .get(&node.index())
            .map_or_else(|| name_of(&node), |&it| nodes[it].name.clone());
        Track::new(&name, channel, times, values, curve).map(Some)
    }
}
