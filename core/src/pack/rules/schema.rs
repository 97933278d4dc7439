//! The fields of a rule file that the game is known to read, and the shape that each has to have.

use std::collections::HashMap;

use serde::Deserialize;

use crate::json::{Kind, Node};
use crate::tables::table;

table!(SCHEMA: Schema = "tables/rule_fields.json");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Schema {
    /// For each kind of object, its fields by their shape.
    shapes: HashMap<String, HashMap<String, Vec<String>>>,
    /// The fields of an entry that make it play only sometimes.
    pub(crate) conditions: Vec<String>,
    /// What packs and other tools write, and nothing reads.
    pub(crate) dead_fields: Vec<String>,
    pub(crate) dead_types: Vec<String>,
    pub(crate) named_keys: Vec<String>,
    pub(crate) keypad_keys: Vec<String>,
    options: Vec<RuleOption>,
}

/// What a value has to be: `text`, `clip`, `flag`, `number`, `integer`, `object`, a kind of object
/// from the table, `[a list]` of one of these, or `{a map}` to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape(pub(crate) &'static str);

/// A value in a rule file.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    /// The name that it, or the list that holds it, stands under.
    pub(crate) label: Option<Node<'a>>,
    pub(crate) value: Node<'a>,
    /// What holds it.
    pub(crate) owner: Shape,
    /// `None` for a field that is not known.
    pub(crate) shape: Option<Shape>,
}

/// A condition or an option of an entry that is worth offering.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleOption {
    /// The member names that lead to it from the entry.
    pub path: Vec<String>,
    pub label: String,
    pub help: String,
    /// The one type that reads it, if not all do.
    pub only_for: Option<String>,
}

/// What kind of value an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Flag,
    Integer,
    Number,
    Text,
    List,
    Properties,
}

impl Schema {
    pub(crate) fn get() -> &'static Self {
        &SCHEMA
    }
}

impl RuleOption {
    /// Every option that Haymaker knows.
    pub fn all() -> &'static [Self] {
        &SCHEMA.options
    }

    pub fn kind(&self) -> OptionKind {
        let shape = self.path.iter().try_fold(Shape::ENTRY, |owner, name| owner.of_field(name));
        match shape.map(|shape| shape.0) {
            Some("flag") => OptionKind::Flag,
            Some("integer") => OptionKind::Integer,
            Some("number") => OptionKind::Number,
            Some("[text]") => OptionKind::List,
            Some("object") => OptionKind::Properties,
            _ => OptionKind::Text,
        }
    }
}

impl Shape {
    pub(crate) const FILE: Self = Self("file");
    pub(crate) const ENTRY: Self = Self("entry");
    pub(crate) const CLIP: Self = Self("clip");

    /// The known fields of an object of this shape.
    pub(crate) fn fields(self) -> impl Iterator<Item = (&'static str, Self)> {
        let by_shape = SCHEMA.shapes.get(self.0).into_iter().flatten();
        by_shape.flat_map(|(shape, names)| names.iter().map(|name| (name.as_str(), Self(shape))))
    }

    pub(crate) fn of_field(self, name: &str) -> Option<Self> {
        self.fields().find(|(known, _)| *known == name).map(|(_, shape)| shape)
    }

    fn inside(self, bracket: char) -> Option<Self> {
        self.0.strip_prefix(bracket).map(|rest| Self(&rest[..rest.len() - 1]))
    }

    pub(crate) fn is_map(self) -> bool {
        self.inside('{').is_some()
    }

    /// What the value would have to be, if Gson cannot bind it. `null` means "not set" anywhere.
    pub(crate) fn refuses(self, value: Node<'_>) -> Option<&'static str> {
        let (kind, number) = (value.kind(), read_number(value));
        let (fits, wanted) = match self.0 {
            "text" | "clip" => (value.scalar_text().is_some(), "text"),
            "flag" => (matches!(kind, Kind::Bool | Kind::Text), "true or false"),
            "number" => (number.is_some(), "a number"),
            "integer" => {
                let is_whole = |number: f64| f64::from(number as i32) == number;
                (number.is_some_and(is_whole), "a whole number")
            }
            _ if self.inside('[').is_some() => (kind == Kind::Array, "a list"),
            _ if self.is_map() && kind == Kind::Array => {
                (value.items().next().is_none(), "an object")
            }
            _ => (kind == Kind::Object, "an object"),
        };
        (!fits && kind != Kind::Null).then_some(wanted)
    }
}

/// A number, or text that Java reads as one.
pub(crate) fn read_number(value: Node<'_>) -> Option<f64> {
    let text = value.scalar_text()?;
    let text = text.trim();
    let is_word = text.trim_start_matches(['+', '-']).starts_with(char::is_alphabetic);
    if is_word && !["NaN", "Infinity"].contains(&text.trim_start_matches(['+', '-'])) {
        return None;
    }
    text.parse().ok().or_else(|| text.strip_suffix(['f', 'F', 'd', 'D'])?.parse().ok())
}

/// Every value of a file that stands in something known, in the order of the text.
pub(crate) fn fields(root: Node<'_>) -> Vec<Field<'_>> {
    fn gather<'a>(field: Field<'a>, found: &mut Vec<Field<'a>>) {
        found.push(field);
        let Some(owner) = field.shape else { return };
        for value in field.value.items().filter(|_| owner.inside('[').is_some()) {
            gather(Field { value, owner, shape: owner.inside('['), ..field }, found);
        }
        for member in field.value.written_members().filter(|_| owner.0 != "object") {
            let shape = owner.inside('{').or_else(|| owner.of_field(&member.name()));
            gather(Field { label: Some(member.label), value: member.value, owner, shape }, found);
        }
    }
    let mut found = Vec::new();
    let file = Field { label: None, value: root, owner: Shape::FILE, shape: Some(Shape::FILE) };
    gather(file, &mut found);
    found
}

impl Field<'_> {
    pub(crate) fn name(&self) -> String {
        self.label.and_then(Node::text).unwrap_or_default().into_owned()
    }
}

/// Each value that names a clip in an entry, a combo or a variation.
pub(crate) fn entry_mentions(root: Node<'_>) -> Vec<Node<'_>> {
    let fields = fields(root).into_iter().filter(|field| field.shape == Some(Shape::CLIP));
    fields.map(|field| field.value).collect()
}

/// Each value that names a clip, with those in particles.
pub(crate) fn clip_mentions(root: Node<'_>) -> Vec<Node<'_>> {
    fn in_particles<'a>(node: Node<'a>, found: &mut Vec<Node<'a>>) {
        found.extend(node.get("on_animation_name"));
        found.extend(node.get_path(&["on_animation", "name"]));
        let inside = node.items().chain(node.written_members().map(|member| member.value));
        inside.for_each(|inner| in_particles(inner, found));
    }
    let mut found = entry_mentions(root);
    in_particles(root, &mut found);
    found
}
