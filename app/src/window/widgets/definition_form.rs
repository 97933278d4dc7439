//! A definition of model parts: its items, its textures, and which clip plays when.

use std::path::PathBuf;

use egui::Ui;
use egui_material_icons::icons::ICON_CLOSE;
use haymaker_core::clip::{Clip, ClipEntry};
use haymaker_core::edit::{EditError, Transaction};
use haymaker_core::input::{MOST_FILE_BYTES, read_file};
use haymaker_core::pack::{PackPath, Target};
use haymaker_core::parts::{Definition, ENTRIES, Play};
use haymaker_core::playback::{ActionType, Held};
use haymaker_core::skeleton::Side;
use serde_json::{Value, json};

use super::{
    FILL, Field, FieldEvent, Notes, PathDialog, choice, dropdown, flag_lacking, heading,
    icon_pressed, item_button, pressed, row, select, wide_row, width_beside,
};
use crate::window::host::{Browse, Command, JobKind, Outbox, PackView, Request};
use crate::window::session::{Edit, Scope};
use crate::words;

const READING: JobKind = JobKind::awaited("Reading the texture…", Scope::Pack);
const LABEL: &str = "Change model parts";

/// The definition at a path, and what its form may look at.
#[derive(Clone, Copy)]
struct Form<'a> {
    pack: PackView<'a>,
    path: &'a PackPath,
    definition: &'a Definition,
}

pub(crate) fn definition_form(ui: &mut Ui, pack: PackView<'_>, path: &PackPath, out: &mut Outbox) {
    let Some(definition) = pack.session.pack().definition(path) else { return };
    let form = Form { pack, path, definition };
    ui.push_id("definition", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        heading(ui, "Model parts", path.stem());
        form.items(ui, out);
        form.textures(ui, out);
        form.entries(ui, out);
    });
}

/// Of a bone, or with none of the whole model.
fn set_texture(
    edit: &mut Transaction<'_>,
    path: &PackPath,
    bone: Option<&str>,
    texture: Option<&str>,
) -> Result<(), EditError> {
    match bone {
        Some(bone) => edit.set_bone_texture(path, bone, texture),
        None => {
            edit.set_definition(path, &[(vec!["texture".to_owned()], texture.map(Value::from))])
        }
    }
}

fn texture_dialog(path: PackPath, bone: Option<String>) -> PathDialog {
    let read = move |file: PathBuf| match read_file(&file, MOST_FILE_BYTES) {
        Ok(png) => {
            let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let (path, bone) = (path.clone(), bone.clone());
            let edit = Edit::of_pack(LABEL, move |edit| {
                let texture = edit.add_model_texture(&name, png.as_slice().into())?;
                set_texture(edit, &path, bone.as_deref(), Some(&texture))
            });
            vec![Command::CloseDialog, edit.into()]
        }
        Err(error) => {
            vec![Command::Fail("The texture was not added", format!("{}: {error}", file.display()))]
        }
    };
    PathDialog::new("Add a texture", "Add", Browse::Texture, move |file, out| {
        let read = read.clone();
        out.push(Command::work(READING, move |_| read(file)));
    })
}

/// Ids and `#tags`, with commas or spaces between them.
fn parse_items(text: &str) -> Result<Vec<String>, String> {
    let item = |word: &str| match word.strip_prefix('#') {
        Some(tag) => Target::tag(tag).map(|it| format!("#{}", it.name())),
        None => Target::item(word).map(|it| it.name().to_owned()),
    };
    let words = text.split([',', ' ']).filter(|it| !it.is_empty());
    words.map(|word| item(word).map_err(|error| error.to_string())).collect()
}

fn short(texture: &str) -> &str {
    texture.rsplit('/').next().unwrap_or(texture)
}

impl Form<'_> {
    fn set<'p>(self, values: impl IntoIterator<Item = (Vec<&'p str>, Option<Value>)>) -> Edit {
        let owned = |(place, value): (Vec<&str>, _)| {
            (place.into_iter().map(str::to_owned).collect(), value)
        };
        let (path, values) = (self.path.clone(), Vec::from_iter(values.into_iter().map(owned)));
        Edit::of_pack(LABEL, move |edit| edit.set_definition(&path, &values))
    }

    fn items(self, ui: &mut Ui, out: &mut Outbox) {
        let old = &self.definition.items;
        let new = row(ui, "Items", |ui| {
            let field =
                Field::new("Items of the model", old.join(", "), width_beside(ui, 28.0)).prose();
            let typed = field.tooltip("The ids and #tags that are drawn from it").show(
                ui,
                out,
                parse_items,
            );
            let picked = item_button(ui, self.pack, true, |id| old.iter().any(|it| it == id), out);
            match (typed, picked) {
                (Some(FieldEvent::Entered(items)), _) => Some(items),
                (_, Some(id)) if old.contains(&id) => {
                    Some(old.iter().filter(|it| **it != id).cloned().collect())
                }
                (_, id) => id.map(|id| [&old[..], &[id]].concat()),
            }
        });
        flag_lacking(ui, self.pack.session.packs.stack.catalog(), old.iter().map(String::as_str));
        if let Some(items) = new {
            out.typed(self.set([(vec!["items"], Some(json!(items))), (vec!["item"], None)]));
        }
    }

    fn textures(self, ui: &mut Ui, out: &mut Outbox) {
        row(ui, "Texture", |ui| self.texture(ui, None, out));
        let item = self.pack.session.packs.stack.item_of(self.definition);
        let model = item.as_ref().and_then(Held::model);
        ui.collapsing("Textures of single parts", |ui| {
            for bone in model.into_iter().flat_map(|it| self.pack.view.scenery.library.bones_of(it))
            {
                let width = ui.available_width() * 0.45;
                wide_row(ui, bone.name(), width, |ui| self.texture(ui, Some(bone.name()), out));
            }
        });
    }

    fn texture(self, ui: &mut Ui, bone: Option<&str>, out: &mut Outbox) {
        const INHERITED: &str = "As its parent";
        let current =
            bone.map_or(Some(&self.definition.texture), |it| self.definition.own_texture(it));
        let list = |ui: &mut Ui| {
            if choice(ui, false, "Add a PNG…") {
                out.push(texture_dialog(self.path.clone(), bone.map(str::to_owned)));
            }
            let inherited = bone.map(|_| None);
            for texture in inherited
                .into_iter()
                .chain(self.pack.session.pack().model_textures().into_iter().map(Some))
            {
                if choice(
                    ui,
                    texture.as_ref() == current,
                    texture.as_deref().map_or(INHERITED, short),
                ) {
                    let (path, bone) = (self.path.clone(), bone.map(str::to_owned));
                    out.push(Edit::of_pack(LABEL, move |edit| {
                        set_texture(edit, &path, bone.as_deref(), texture.as_deref())
                    }));
                }
            }
        };
        let name = format!("Texture of {}", bone.unwrap_or("the model"));
        dropdown(ui, &name, current.map_or(INHERITED, |it| short(it)), FILL, list)
            .on_hover_text(current.map_or(INHERITED, String::as_str));
    }

    fn entries(self, ui: &mut Ui, out: &mut Outbox) {
        let files = self.pack.session.pack().clip_files_of(self.definition);
        let clips = Vec::from_iter(files.flat_map(|(_, file)| file.entries()).map(ClipEntry::name));
        ui.add_space(4.0);
        heading(ui, "Plays when", &words::count(self.definition.entries.len(), "action"));
        for entry in &self.definition.entries {
            ui.push_id(entry.index, |ui| self.entry(ui, entry, &clips, out));
            ui.add_space(8.0);
        }
        ui.horizontal_wrapped(|ui| {
            if pressed(ui, "New item clip…", "Animate the parts of this model") {
                out.push(Request::NewItemClip(self.path.clone()));
            }
            let open = self.pack.session.clip().map(Clip::name).filter(|it| clips.contains(it));
            if let Some(clip) = open.or(clips.first().copied())
                && pressed(ui, "Add an action", "Let one more action play a clip")
            {
                let is_free =
                    |action: &&str| self.definition.entries.iter().all(|it| it.action != *action);
                let action = ["idle", "attack"].into_iter().find(is_free).unwrap_or("inspect");
                let (path, entry) = (self.path.clone(), json!({"type": action, "name": clip}));
                out.push(Edit::of_pack(LABEL, move |edit| {
                    edit.add_to_definition(&path, ENTRIES, &entry)
                }));
            }
        });
    }

    fn entry(self, ui: &mut Ui, entry: &Play, clips: &[&str], out: &mut Outbox) {
        let index = entry.index.to_string();
        let field = |name| vec![ENTRIES, index.as_str(), name];
        let width = Some((ui.available_width() - 32.0) / 2.0);
        let clip_list =
            |ui: &mut Ui, name: &str, (current, none): (&Option<String>, &str), help: &str| {
                let known = clips.iter().map(|&it| (Some(it), it)).chain(
                    current.as_deref().filter(|it| !clips.contains(it)).map(|it| (Some(it), it)),
                );
                let options = Vec::from_iter([(None, none)].into_iter().chain(known));
                select(ui, (name, help), FILL, &current.as_deref(), &options)
                    .map(|it| it.map(Value::from))
            };
        ui.horizontal(|ui| {
            let list = |ui: &mut Ui| {
                for it in ActionType::all().iter().filter(|it| !it.is_rare) {
                    if choice(ui, it.name == entry.action, &it.label) {
                        out.push(self.set([(field("type"), Some(it.name.as_str().into()))]));
                    }
                }
            };
            dropdown(ui, "Action of the entry", &words::action(&entry.action, None), width, list)
                .on_hover_text("What the player does");
            if let Some(new) = condition(ui, entry, width) {
                let old = entry.conditions.iter().map(|(name, _)| (field(name), None));
                out.push(self.set(old.chain(new.map(|(name, value)| (field(name), Some(value))))));
            }
            if icon_pressed(ui, ICON_CLOSE, "Remove the entry", "Remove this entry. Its clip stays")
            {
                out.push(self.set([(vec![ENTRIES, index.as_str()], None)]));
            }
        });
        let rows = [
            ("Plays", "name", &entry.clip, "What the parts play then"),
            (
                "Then loops",
                "keep_looping",
                &entry.then,
                "The clip that loops once that one has ended",
            ),
        ];
        for (label, member, current, help) in rows {
            let clip = row(ui, label, |ui| clip_list(ui, label, (current, "No clip"), help));
            out.extend(clip.map(|it| self.set([(field(member), it)])));
            let is_there = |name: &&String| {
                clips.iter().any(|it| [*it, Side::stem(it)].contains(&name.as_str()))
            };
            if let Some(name) = current.as_ref().filter(|it| !is_there(it)) {
                ui.warning(format!("This pack's files for the model have no {name}"));
            }
        }
    }
}

/// Returns the field that is to limit an entry instead, or that none is.
fn condition(
    ui: &mut Ui,
    entry: &Play,
    width: Option<f32>,
) -> Option<Option<(&'static str, Value)>> {
    let options = [
        ("Always", None),
        ("In water", Some(("inside_water", json!(true)))),
        ("Out of water", Some(("inside_water", json!(false)))),
        ("In rain", Some(("weather_detection", json!({"raining": true})))),
    ];
    let is_its = |field: &Option<(&str, Value)>| {
        entry.conditions.len() == field.iter().len()
            && field.iter().all(|(name, value)| entry.fields[name] == *value)
    };
    let written = Vec::from_iter(
        entry.conditions.iter().map(|(name, _)| format!("{name}: {}", entry.fields[name])),
    )
    .join("\n");
    let other = match entry.conditions.first().map(|it| it.0.as_str()) {
        Some("block_detection") => "By a block",
        Some("biome_detection") => "In a biome",
        _ => "As written",
    };
    let text = options.iter().find(|it| is_its(&it.1)).map_or(other, |it| it.0);
    let mut picked = None;
    let list = |ui: &mut Ui| {
        for (label, field) in options.iter().cloned() {
            picked = (choice(ui, label == text, label) && label != text)
                .then_some(field)
                .or(picked.take());
        }
    };
    dropdown(ui, "Condition of the entry", text, width, list)
        .on_hover_text(if written.is_empty() { "Where it plays" } else { &written });
    picked
}
