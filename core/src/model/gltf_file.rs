//! A glTF file's structure, checked where the library would take it on trust.

use std::collections::BTreeSet;

use gltf::accessor::{DataType, Dimensions};
use gltf::{Accessor, Document};
use serde_json::Value;

use super::{MOST_FILE_BYTES, MOST_KEYS};

/// With the data of a binary file.
pub(super) fn parse(
    bytes: &[u8],
    notes: &mut BTreeSet<String>,
) -> Result<(Document, Option<Vec<u8>>), String> {
    let (text, blob) = match bytes.strip_prefix(b"glTF") {
        Some(rest) => {
            match rest.get(4..8).and_then(|it| it.try_into().ok()).map(u32::from_le_bytes) {
                None | Some(..20) => return Err("it is cut short, within its header".to_owned()),
                Some(size) if size as usize > bytes.len() => {
                    return Err(format!(
                        "it is cut short: it has {} of its {size} bytes",
                        bytes.len()
                    ));
                }
                Some(_) => {}
            }
            let glb = gltf::Glb::from_slice(bytes).map_err(|error| error.to_string())?;
            (glb.json, glb.bin.map(Into::into))
        }
        None => (bytes.into(), None),
    };
    let mut value: Value = serde_json::from_slice(&text).map_err(|error| error.to_string())?;
    // The format allows these, and the library does not.
    for animation in value.get_mut("animations").and_then(Value::as_array_mut).into_iter().flatten()
    {
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut)
            && channels.extract_if(.., |it| it["target"]["node"].is_null()).count() > 0
        {
            notes.insert("a channel that moves no node is left out".to_owned());
        }
    }
    let mut json: gltf::json::Root =
        serde_json::from_value(value).map_err(|error| error.to_string())?;
    if json.extensions_used.iter().any(|it| it == "KHR_texture_transform") {
        notes.insert("texture transforms are not supported, so textures may lie wrong".to_owned());
    }
    // Extensions for materials and textures only change the look.
    json.extensions_required
        .retain(|name| !name.starts_with("KHR_materials_") && !name.contains("_texture_"));
    if let Some(name) = json.extensions_required.first() {
        return Err(format!("it needs the extension {name}; export it again without that"));
    }
    // The library's own check takes these for granted.
    let attributes =
        json.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    let targets = json.animations.iter().flat_map(|it| &it.channels).map(|channel| &channel.target);
    let is_sound = attributes.into_iter().all(|it| it.value() < json.accessors.len())
        && targets.into_iter().all(|it| {
            it.node.value() < json.nodes.len()
                && matches!(it.path, gltf::json::validation::Checked::Valid(_))
        })
        && json.images.iter().all(|it| {
            if it.buffer_view.is_some() { it.mime_type.is_some() } else { it.uri.is_some() }
        });
    if !is_sound {
        return Err("a mesh, an image or an animation refers to something that it lacks".to_owned());
    }
    Ok((Document::from_json(json).map_err(|error| error.to_string())?, blob))
}

/// The library trusts an accessor's shape and size.
pub(super) fn expect(
    accessor: Option<Accessor<'_>>,
    shape: Dimensions,
    types: &[DataType],
) -> Result<usize, String> {
    let Some(accessor) = accessor else { return Ok(0) };
    let is_sized = |count: usize, offset: usize| {
        (1..=MOST_KEYS).contains(&count) && offset as u64 <= MOST_FILE_BYTES
    };
    let fits = |view: gltf::buffer::View<'_>| {
        is_sized(1, view.offset().max(view.length()))
            && view.stride().is_none_or(|it| it >= accessor.size())
    };
    let is_sound = accessor.dimensions() == shape
        && types.contains(&accessor.data_type())
        && is_sized(accessor.count(), accessor.offset())
        && accessor.view().is_none_or(fits)
        && accessor.sparse().is_none_or(|it| {
            is_sized(it.count(), it.values().offset().max(it.indices().offset()))
                && fits(it.values().view())
        });
    is_sound
        .then_some(accessor.count())
        .ok_or_else(|| format!("accessor {} has the wrong type or size", accessor.index()))
}
