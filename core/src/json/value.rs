//! To and from `serde_json`'s values, for the small parts of a file that are edited as data.

use serde_json::Value;

use super::document::{Kind, Node};
use super::draft::Draft;

impl Node<'_> {
    /// The value at a path of member names and list indices.
    pub(crate) fn at(self, path: &[impl AsRef<str>]) -> Option<Self> {
        let step = |node: Self, name: &str| {
            node.get(name).or_else(|| node.items().nth(name.parse().ok()?))
        };
        path.iter().try_fold(self, |node, name| step(node, name.as_ref()))
    }
    pub(crate) fn to_value(self) -> Value {
        let text = || self.scalar_text().unwrap_or_default().into_owned();
        match self.kind() {
            Kind::Null => Value::Null,
            Kind::Bool => text().eq_ignore_ascii_case("true").into(),
            Kind::Number => text().parse().map_or_else(|_| text().into(), Value::Number),
            Kind::Text => text().into(),
            Kind::Array => self.items().map(Node::to_value).collect(),
            Kind::Object => self
                .members()
                .iter()
                .map(|member| (member.name(), member.value.to_value()))
                .collect(),
        }
    }
}

impl Draft<'_> {
    /// By way of text, which gives an `f32` its short spelling.
    pub(crate) fn of_serialised(value: &impl serde::Serialize) -> Option<Self> {
        let value = serde_json::from_str(&serde_json::to_string(value).ok()?).ok()?;
        Some(Self::of_value(&value).on_one_line())
    }

    /// Sets, or with `None` removes, the value at a path of member names and list indices. The index
    /// after a list's last adds to it.
    pub(crate) fn set_at(&mut self, path: &[impl AsRef<str>], value: Option<&Value>) {
        let [name, rest @ ..] = path else {
            return *self =
                value.map_or_else(|| self.clone(), |it| Self::of_value(it).on_one_line());
        };
        let (name, removes) = (name.as_ref(), rest.is_empty() && value.is_none());
        match name.parse::<usize>().ok().filter(|_| self.is_list()) {
            Some(index) => {
                let list = self.as_list();
                if index >= list.entries.len() && value.is_some() {
                    list.push(Draft::object([]));
                    list.entries.last_mut().into_iter().for_each(|it| it.value.set_at(rest, value));
                } else if index < list.entries.len() && removes {
                    list.entries.remove(index);
                } else if let Some(entry) = list.entries.get_mut(index) {
                    entry.value.set_at(rest, value);
                }
            }
            None if removes => self.as_object().remove(name),
            None if value.is_none() && self.as_object().position(name).is_none() => {}
            None => self.as_object().member(name).set_at(rest, value),
        }
    }

    fn is_list(&self) -> bool {
        match self {
            Self::Kept(node) => node.kind() == Kind::Array,
            Self::Container(container) => container.kind == Kind::Array,
            Self::Literal(_) => false,
        }
    }

    pub(crate) fn of_value(value: &Value) -> Self {
        match value {
            Value::String(text) => Self::text(text),
            Value::Array(items) => Self::list(items.iter().map(Self::of_value)).on_one_line(),
            Value::Object(members) => {
                Self::object(members.iter().map(|(name, it)| (name.as_str(), Self::of_value(it))))
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => Self::literal(value),
        }
    }
}
