//! Model parts: a definition against its files, and item clips against their models.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;

use super::Fix;
use super::report::Report;
use super::survey::Survey;
use super::tokens::words;
use crate::bake::{Tidying, tidy};
use crate::clip::{Clip, ClipEntry, Key, Lane, Marker};
use crate::edit::Selection;
use crate::json::{Document, Kind, Member, Node};
use crate::look::{Image, parse};
use crate::pack::rules::full_name;
use crate::pack::{Blob, PackPath};
use crate::parts::{Definition, ENTRIES, Emitter, Geometry, Strip, file_of, guesses, reference_to};
use crate::problem::Code;
use crate::skeleton::{Bone, Side};
use crate::spelling;

/// Reports the fields that the game drops it for lacking.
pub(super) fn read(report: &mut Report<'_>, root: Node<'_>) -> Option<Definition> {
    let lacking = match Definition::read(&root.to_value()) {
        Ok(definition) => return Some(definition),
        Err(lacking) => Vec::from_iter(lacking.iter().map(|name| format!("`{name}`"))),
    };
    report.at(
        Code::IncompleteModel,
        root,
        format!("the definition has no {}", lacking.join(" or ")),
    );
    None
}

pub(super) fn check_definition(report: &mut Report<'_>, root: Node<'_>, survey: &Survey<'_>) {
    let Some(definition) = read(report, root) else { return };
    check_claims(report, root, survey);
    check_files(report, root, survey);
    check_entries(report, root, &definition, survey);
    match geometry_of(&definition, survey) {
        Some(Ok(geometry)) => {
            check_bones(report, root, &geometry);
            check_strips(report, root, (&definition, &geometry), survey);
        }
        Some(Err(cause)) => {
            let message = format!("`{}` {cause}", definition.geometry);
            report.at(Code::BadGeometry, root.get("geo").unwrap_or(root), message);
        }
        None => {}
    }
}

fn geometry_of(definition: &Definition, survey: &Survey<'_>) -> Option<Result<Geometry, String>> {
    let blob = survey.stack.asset(&file_of(&definition.geometry))?;
    Some(parse::<Value>(&blob).and_then(|it| Geometry::read(&it)))
}

fn texture_of(reference: &str, survey: &Survey<'_>) -> Option<Blob> {
    guesses::texture_files(reference).iter().find_map(|path| survey.stack.asset(path))
}

/// A list of texts, or one by itself.
fn texts(node: Option<Node<'_>>) -> Vec<Node<'_>> {
    node.map(Node::texts).unwrap_or_default()
}

/// Takes a member or an item out of the file that is being checked.
fn removing(report: &Report<'_>, label: &str, node: Node<'_>) -> Option<Fix> {
    let (path, place) = (report.sheet.path.clone(), place_of(report.sheet.document()?, node)?);
    Some(Fix::editing(label, move |edit| edit.set_json(&path, &[(place.clone(), None)])))
}

/// The member names and list indices that lead to a value, or to the member of a name.
fn place_of(document: &Document, node: Node<'_>) -> Option<Vec<String>> {
    let Some(parent) = document.parent_of(node) else { return Some(Vec::new()) };
    let member =
        parent.written_members().find(|it| [it.label.id(), it.value.id()].contains(&node.id()));
    let step = member
        .map(|it| it.name().into_owned())
        .or_else(|| Some(parent.items().position(|it| it.id() == node.id())?.to_string()))?;
    Some([place_of(document, parent)?, vec![step]].concat())
}

fn check_claims(report: &mut Report<'_>, root: Node<'_>, survey: &Survey<'_>) {
    let own = survey.pack.path_in_game(&report.sheet.path);
    for node in texts(root.get("items").or(root.get("item")))
        .into_iter()
        .filter(|_| survey.pack.is_read_by_game(&report.sheet.path))
    {
        let id = full_name(node.text().unwrap_or_default().trim());
        let claims = survey.stack.claims_on(&id);
        if let Some((other, drawn)) =
            claims.iter().find(|it| it.file != own.as_str()).zip(claims.first())
        {
            let name = |file: &str| file.rsplit('/').next().unwrap_or(file).to_owned();
            let message = format!(
                "`{}` of `{}` is for `{id}` too; the preview draws `{}`",
                name(&other.file),
                other.pack,
                name(&drawn.file)
            );
            let fix = removing(report, "take the item out of this definition", node);
            report.at(Code::ItemInTwoModels, node, message).offer(fix);
        }
    }
}

fn check_files(report: &mut Report<'_>, root: Node<'_>, survey: &Survey<'_>) {
    for (field, what) in [("geo", "model"), ("animations", "clip file")] {
        for node in texts(root.get(field)) {
            let path = file_of(node.text().unwrap_or_default().trim());
            if survey.stack.asset(&path).is_none() {
                report_missing(report, node, (what, &path), survey);
            }
        }
    }
    let by_bone =
        root.get("bone_textures").into_iter().flat_map(Node::written_members).map(|it| it.value);
    let lists = ["bone_textures", Emitter::LISTS[0]]
        .into_iter()
        .filter_map(|it| root.get(it))
        .flat_map(Node::items);
    for node in lists.chain([root]).filter_map(|it| it.get("texture")).chain(by_bone) {
        check_texture(report, node, survey);
    }
}

pub(super) fn check_texture(report: &mut Report<'_>, node: Node<'_>, survey: &Survey<'_>) {
    let Some(reference) = node.text().map(|it| it.trim().to_owned()) else { return };
    let [path, _] = guesses::texture_files(&reference);
    // With no game chosen, one outside Punchy's folders may be the game's or a mod's.
    let is_knowable = survey.stack.catalog().has_the_game || path.contains("/punchy/");
    if is_knowable && texture_of(&reference, survey).is_none() {
        report_missing(report, node, ("texture", &path), survey);
    }
}

fn report_missing(
    report: &mut Report<'_>,
    node: Node<'_>,
    (what, path): (&str, &str),
    survey: &Survey<'_>,
) {
    let end = if what == "texture" { ".png" } else { ".json" };
    let known = survey
        .pack
        .paths()
        .map(PackPath::as_str)
        .filter(|it| it.ends_with(end) && it.contains("/punchy/"));
    let known = Vec::from_iter(known);
    let is_respelt =
        |it: &&str| [format!("{it}.png"), it.replace(".json", "")].iter().any(|it| it == path);
    let meant = known
        .iter()
        .copied()
        .find(is_respelt)
        .or_else(|| spelling::closest(path, known.iter().copied()));
    let fix = meant.map(|it| Fix::spelling(node, &reference_to(it)));
    report
        .at(Code::MissingModelFile, node, format!("no pack of the stack has the {what} `{path}`"))
        .offer(fix);
}

fn check_entries(
    report: &mut Report<'_>,
    root: Node<'_>,
    definition: &Definition,
    survey: &Survey<'_>,
) {
    let clips = survey.stack.item_clips(definition);
    let names = || clips.iter().map(ClipEntry::name);
    for entry in root.get(ENTRIES).into_iter().flat_map(Node::items) {
        for node in ["name", "keep_looping"].into_iter().filter_map(|field| entry.get(field)) {
            let Some(name) = node.text().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty())
            else {
                continue;
            };
            if names().all(|it| it != name && Side::stem(it) != name) {
                let respelt = spelling::closest(&name, names()).map(|it| Fix::spelling(node, it));
                let fixes = [
                    respelt,
                    removing(report, "take the name out, and keep the entry's flags", node),
                ];
                let message = format!("its clip files have no clip called `{name}`");
                report.at(Code::MissingItemClip, node, message).offer(fixes.into_iter().flatten());
            }
        }
    }
}

/// The fixes for a name that is none of a model's.
fn bone_fixes(report: &Report<'_>, node: Node<'_>, bones: impl Iterator<Item = Bone>) -> Vec<Fix> {
    let meant = spelling::closest(&node.text().unwrap_or_default(), bones.map(Bone::name))
        .map(|it| Fix::spelling(node, it));
    meant.into_iter().chain(removing(report, "take it out", node)).collect()
}

fn check_bones(report: &mut Report<'_>, root: Node<'_>, geometry: &Geometry) {
    let members = |name| root.get(name).into_iter().flat_map(Node::written_members);
    let glowing = members("bone_emission")
        .filter(|it| !["strength", "blur", "clamp"].contains(&it.name().as_ref()));
    let labels = members("bone_textures")
        .chain(members("bone_texture_anim"))
        .chain(glowing)
        .map(|it| it.label);
    let inside = |list, field| {
        root.get(list)
            .into_iter()
            .flat_map(Node::items)
            .flat_map(move |it: Node<'_>| texts(it.get(field)))
    };
    let listed = inside("bone_textures", "bones")
        .chain(inside(Emitter::LISTS[0], "bone"))
        .chain(texts(root.get("camera_transparent_bones")));
    for node in labels.chain(listed) {
        let name = node.text().unwrap_or_default();
        if geometry.index_of(Bone::part(&name)).is_none() {
            let fixes = bone_fixes(report, node, geometry.bones());
            report
                .at(Code::UnknownPart, node, format!("the model has no bone called `{name}`"))
                .offer(fixes);
        }
    }
}

fn check_strips(
    report: &mut Report<'_>,
    root: Node<'_>,
    (definition, geometry): (&Definition, &Geometry),
    survey: &Survey<'_>,
) {
    for member in root.get("bone_texture_anim").map(Node::members).unwrap_or_default() {
        let reference = match geometry.index_of(Bone::part(&member.name())) {
            Some(index) => geometry.texture_of(index, definition),
            None => definition.own_texture(&member.name()).unwrap_or(&definition.texture),
        };
        let png = texture_of(reference, survey).and_then(|it| it.read().ok());
        let Some(height) = png.and_then(|it| Image::height_of(&it).ok()) else { continue };
        let strip = Strip::read(&member.value.to_value());
        if strip.is_some_and(|it| it.fits(height)) {
            continue;
        }
        let wanted =
            strip.map_or("`frames` and `frame_height` are not both given".to_owned(), |it| {
                format!(
                    "{} frames of {} would be {}",
                    it.frames,
                    it.height,
                    it.frames.saturating_mul(it.height)
                )
            });
        let fitting = strip.filter(|it| height % it.height == 0).zip(member.value.get("frames"));
        let counted =
            fitting.map(|(it, frames)| Fix::writing(frames, (height / it.height).to_string()));
        let fixes = [counted, removing(report, "take the strip out", member.label)];
        let file = reference.rsplit('/').next().unwrap_or(reference);
        report
            .at(
                Code::BadStrip,
                member.label,
                format!("the texture `{file}` is {height} pixels high, and {wanted}"),
            )
            .offer(fixes.into_iter().flatten());
    }
}

/// The models that share a file of item clips, each with the name of its definition.
pub(super) fn models_for(file: &PackPath, survey: &Survey<'_>) -> Vec<(String, Geometry)> {
    let read = |(path, definition): &(PackPath, Arc<Definition>)| {
        Some((path.stem().to_owned(), geometry_of(definition, survey)?.ok()?))
    };
    survey.pack.definitions_with(file).filter_map(read).collect()
}

pub(super) fn check_item_clip(
    report: &mut Report<'_>,
    entry: Member<'_>,
    models: &[(String, Geometry)],
) {
    for member in entry.value.get("bones").map(Node::members).unwrap_or_default() {
        let bone = Bone::part(&member.name());
        let lacking = Vec::from_iter(
            models
                .iter()
                .filter(|(_, it)| it.index_of(bone).is_none())
                .map(|(name, _)| format!("`{name}`")),
        );
        if !lacking.is_empty() {
            // Another model that shares the file may need the keys.
            let fixes = (lacking.len() == models.len())
                .then(|| bone_fixes(report, member.label, models[0].1.bones()));
            let message = format!(
                "the model of {} has no bone called `{}`",
                lacking.join(" and "),
                bone.name()
            );
            report.at(Code::UnknownPart, member.label, message).offer(fixes.unwrap_or_default());
        }
    }
    for word in words(entry.value).into_iter().filter(|it| it.text.starts_with("particle(")) {
        let (time, text) = (word.time, word.text.clone());
        let fix = Fix::editing_clip("take the token out", &entry.name(), move |edit, id| {
            let markers = time.map(|time| (Lane::Events, Marker { time, text: text.clone() }));
            edit.delete(
                id,
                &Selection { markers: markers.into_iter().collect(), ..Default::default() },
            )
        });
        let message = "the mod reads particles only from the definition";
        report.within(Code::ParticleToken, word.span, message).offer(time.map(|_| fix));
    }
}

/// For Molang that the game may not read. A clip with no end cannot be baked.
pub(super) fn baking(clip: &Clip, node: Node<'_>) -> Option<Fix> {
    if node.kind() == Kind::Number {
        let number = node.scalar_text()?;
        return Some(Fix::writing(node, format!("[{number}, {number}, {number}]")));
    }
    let bake =
        Fix::editing_clip("bake the clip's expressions to plain keys", clip.name(), |edit, id| {
            let clip = edit.clip(id)?;
            let keys = clip
                .track_ids()
                .map(|it| (it, BTreeSet::from_iter(clip.track(it).keys().map(Key::time))));
            let (baked, _) =
                tidy(clip, keys, Tidying::BakeExpressions, edit.version(), &edit.progress())?;
            edit.set_motion(id, &baked)
        });
    (!clip.is_endless()).then_some(bake)
}
