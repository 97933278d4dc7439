//! The fields of a rule file, each by itself.

use std::collections::HashMap;

use super::clip_fixes::with_point;
use super::report::Report;
use super::{Fix, syntax};
use crate::json::{Kind, Node};
use crate::pack::rules::schema::{self, Field, Schema, Shape, read_number};
use crate::pack::rules::{folded_key, full_id};
use crate::pack::{RuleFile, Target};
use crate::problem::Code;
use crate::spelling;
use crate::stack::group_by_name;

pub(super) fn check(report: &mut Report<'_>, root: Node<'_>, file: &RuleFile) {
    let fields = schema::fields(root);
    let by_span: HashMap<_, _> =
        fields.iter().rev().map(|field| (Some(field.value.range()), field)).collect();
    for problem in file.problems() {
        report.adopt(problem).offer(by_span.get(&problem.span).and_then(|field| reshaped(field)));
    }
    if report.sheet.path.is_reserved_for_rules() {
        let message =
            format!("the mod has a file called `{}` itself", report.sheet.path.file_name());
        report.whole(Code::ReservedFileName, message);
    }
    let is_inside = |section: &str, node: Node<'_>| {
        root.get(section).is_some_and(|it| it.range().contains(&node.range().start))
    };
    for field in &fields {
        let (name, value) = (field.name(), field.value);
        match field.shape.map(|shape| shape.0) {
            Some("flag") => check_flag(report, &name, value),
            Some("number")
                if field.owner.0 == "pose"
                    && read_number(value).is_some_and(|it| !it.is_finite()) =>
            {
                report.at(Code::NotANumber, value, format!("`{name}` is not a finite number"));
            }
            Some("text") if ["kind", "armKind"].contains(&&*name) => {
                check_kind(report, field, is_inside("item", value))
            }
            Some("text") if name == "key" => check_key(report, value),
            Some("target") => ["transforms", "right", "left"]
                .into_iter()
                .filter_map(|it| Some((it, value.get(it)?)))
                .for_each(|(name, it)| check_scale(report, name, it)),
            None if field.owner == Shape::ENTRY && Schema::get().dead_fields.contains(&name) => {
                let message = format!("the game reads no `{name}` in an entry");
                report.at(Code::IgnoredField, field.label.unwrap_or(value), message);
            }
            _ => {}
        }
        let known: Vec<_> =
            field.shape.into_iter().flat_map(Shape::fields).map(|(name, _)| name).collect();
        syntax::misspelt_members(report, value, &known);
    }
}

/// The same meaning in the shape that the game wants.
fn reshaped(field: &Field<'_>) -> Option<Fix> {
    let (value, shape) = (field.value, field.shape?);
    let source = str::from_utf8(value.source()).ok()?;
    let fix = match (shape.0, value.items().collect::<Vec<_>>().as_slice()) {
        ("[text]", _) if value.kind() == Kind::Text && !source.contains(',') => {
            Fix::writing(value, format!("[{source}]"))
        }
        ("[entry]" | "[group]", _) if value.get("type").or(value.get("items")).is_some() => {
            let (start, end) = (value.range().start, value.range().end);
            let label = "put it in a list";
            Fix::replacing(label, vec![(start..start, "[".into()), (end..end, "]".into())])
        }
        ("text" | "clip", [only]) if only.kind() == Kind::Text => {
            Fix::writing(value, str::from_utf8(only.source()).ok()?)
        }
        ("flag", _) if ["0", "1"].contains(&source) => {
            Fix::writing(value, (source == "1").to_string())
        }
        ("number", _) => Fix::writing(
            value,
            with_point(value.text()?.trim())
                .parse::<f64>()
                .ok()
                .filter(|it| it.is_finite())?
                .to_string(),
        ),
        ("target", _)
            if value.kind() == Kind::Text && field.name().starts_with(['_', '/', '#']) =>
        {
            let label = field.label?;
            let change = vec![(
                value.range(),
                format!("{{{}: {source}}}", str::from_utf8(label.source()).ok()?),
            )];
            Fix::replacing("put the comment in an object, where it is harmless", change)
        }
        _ => return None,
    };
    Some(fix.safe())
}

fn check_flag(report: &mut Report<'_>, name: &str, value: Node<'_>) {
    let Some(text) = value.text().map(|text| text.to_lowercase()) else { return };
    if !["true", "false"].contains(&&*text) {
        let fix = ["yes", "on", "1", "true"]
            .contains(&text.trim())
            .then(|| Fix::writing(value, "true").safe());
        report.at(Code::TextIsFalse, value, format!("`{name}` is the text `{text}`")).offer(fix);
    }
}

fn check_kind(report: &mut Report<'_>, field: &Field<'_>, is_on_group: bool) {
    let Some(text) = field.value.scalar_text() else { return };
    let groups = || Target::built_in_groups().iter().map(String::as_str);
    if !groups().any(|group| group == text) {
        let respelt = spelling::respelt(&text, groups());
        let meant = respelt
            .or_else(|| spelling::closest(&text, groups()))
            .or_else(|| group_by_name(&full_id(&text)));
        let fix = meant.map(|meant| Fix::spelling(field.value, meant).safe_if(respelt.is_some()));
        let message =
            format!("`{}` is `{text}`, which is not one of Punchy's groups", field.name());
        report.at(Code::BadKind, field.value, message).offer(fix);
    } else if is_on_group && field.name() == "kind" {
        let message = "`kind` is under `item`, not under `itemSpecific`";
        report.at(Code::KindUnderItem, field.label.unwrap_or(field.value), message);
    }
}

fn check_key(report: &mut Report<'_>, value: Node<'_>) {
    let Some(text) = value.scalar_text() else { return };
    let (key, schema) = (folded_key(&text).replace('.', ""), Schema::get());
    let is_single =
        |key: &str| key.len() == 1 && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let on_keypad = ["numpad", "keypad", "kp"].iter().find_map(|prefix| key.strip_prefix(prefix));
    let is_known = is_single(&key)
        || schema.named_keys.contains(&key)
        || key
            .strip_prefix('f')
            .and_then(|number| number.parse().ok())
            .is_some_and(|number| (1..=25).contains(&number))
        || on_keypad.is_some_and(|rest| {
            rest.parse::<u8>().is_ok_and(|digit| digit < 10)
                || schema.keypad_keys.iter().any(|it| it == rest)
        });
    if !is_known {
        let hint = if key.contains("mouse") { "; a mouse button cannot be one" } else { "" };
        let message = format!("`{text}` is not the name of a key{hint}");
        report.at(Code::UnknownTriggerKey, value, message);
    }
}

fn check_scale(report: &mut Report<'_>, name: &str, node: Node<'_>) {
    let sides = ["right", "left"].into_iter().filter_map(|side| node.get(side));
    let poses: Vec<_> = if name == "transforms" { sides.collect() } else { vec![node] };
    for pose in poses.into_iter().filter(|pose| pose.is_object() && pose.get("scale").is_none()) {
        let Some(first) = pose.written_members().next() else { continue };
        let start = first.label.range().start;
        let fix = Fix::replacing("add a scale of 1", vec![(start..start, "\"scale\": 1, ".into())]);
        report.at(Code::PoseWithoutScale, pose, "a missing `scale` is 0, not 1").offer([fix]);
    }
}
