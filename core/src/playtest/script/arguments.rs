//! What a script passes in, checked. No metamethod runs here, as the world is borrowed.

use glam::{Quat, Vec3, Vec4};
use mlua::{MultiValue, Value};
use serde_json::json;

use crate::playtest::scene::REACH;

type Checked<T> = Result<T, String>;

pub(super) struct Argument {
    value: Value,
    /// As an error names it.
    label: String,
}

impl Argument {
    pub(super) fn nth(values: &MultiValue, number: usize) -> Self {
        Self {
            value: values.get(number - 1).cloned().unwrap_or_default(),
            label: format!("argument {number}"),
        }
    }

    fn wrong(&self, wanted: &str) -> String {
        let found = match &self.value {
            Value::Table(table)
                if table.raw_get::<Value>("getVar").is_ok_and(|it| it.is_function()) =>
            {
                "an object; functions are called with a dot, not a colon".to_owned()
            }
            Value::Number(number) => number.to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Nil => "nil".to_owned(),
            other => format!("a {}", other.type_name()),
        };
        format!("{} has to be {wanted}, but is {found}", self.label)
    }

    /// `nil` gives `None`.
    pub(super) fn optional<T>(&self, read: impl FnOnce(&Self) -> Checked<T>) -> Checked<Option<T>> {
        (!self.value.is_nil()).then(|| read(self)).transpose()
    }

    pub(super) fn text(&self) -> Checked<String> {
        self.value
            .as_string()
            .map(mlua::LuaString::to_string_lossy)
            .ok_or_else(|| self.wrong("a string"))
    }

    pub(super) fn flag(&self) -> Checked<bool> {
        self.value.as_boolean().ok_or_else(|| self.wrong("true or false"))
    }

    /// Any but NaN.
    pub(super) fn unbounded(&self) -> Checked<f64> {
        let number = self.value.as_number().or(self.value.as_integer().map(|whole| whole as f64));
        number.filter(|it| !it.is_nan()).ok_or_else(|| self.wrong("a number"))
    }

    pub(super) fn number(&self) -> Checked<f64> {
        Some(self.unbounded()?)
            .filter(|it| it.abs() <= REACH.into())
            .ok_or_else(|| self.wrong("a number within 100,000 of 0"))
    }

    pub(super) fn field(&self, name: &str) -> Checked<Self> {
        let table = self.value.as_table().ok_or_else(|| self.wrong("a table"))?;
        let owner = Some(&self.label)
            .filter(|label| !label.starts_with("argument"))
            .map(|label| format!("{label}."));
        Ok(Self {
            value: table.raw_get(name).unwrap_or_default(),
            label: owner.unwrap_or_default() + name,
        })
    }

    pub(super) fn vector(&self) -> Checked<Vec3> {
        let [x, y, z] = ["x", "y", "z"].map(|name| self.field(name)?.number());
        Ok(Vec3::new(x? as f32, y? as f32, z? as f32))
    }

    pub(super) fn rotation(&self) -> Checked<Quat> {
        let parts: Vec4 = self.vector()?.extend(self.field("w")?.number()? as f32);
        parts
            .try_normalize()
            .map(Quat::from_vec4)
            .ok_or_else(|| format!("{} is a quaternion of no length", self.label))
    }

    /// One name, or an array of them.
    pub(super) fn names(&self) -> Checked<Vec<String>> {
        let Some(table) = self.value.as_table() else { return Ok(vec![self.text()?]) };
        let name = |value: mlua::Result<Value>| {
            Self { value: value.unwrap_or_default(), label: "each name".to_owned() }.text()
        };
        table.sequence_values().map(name).collect()
    }

    /// The id of a handle, or an id itself.
    pub(super) fn object(&self) -> Checked<String> {
        self.text()
            .or_else(|_| self.field("id")?.text())
            .map_err(|_| self.wrong("an object or an id"))
    }
}

pub(super) fn vector(Vec3 { x, y, z }: Vec3) -> serde_json::Value {
    json!({"x": x, "y": y, "z": z})
}

pub(super) fn rotation(it: Quat) -> serde_json::Value {
    json!({"x": it.x, "y": it.y, "z": it.z, "w": it.w})
}
