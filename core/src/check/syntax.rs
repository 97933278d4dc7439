//! What can be wrong with the JSON of any file.

use std::sync::Arc;

use fnv::FnvHashMap;

use super::Fix;
use super::report::Report;
use super::sheet::Content;
use crate::json::{Document, Fault, Grammar, Member, Node, SyntaxError, look_alikes};
use crate::pack::rules::schema;
use crate::problem::Code;
use crate::spelling;

pub(super) fn check(report: &mut Report<'_>) {
    let sheet = report.sheet;
    if matches!(sheet.content, Content::StrayDefinition) {
        return;
    }
    let fix =
        sheet.mended.as_ref().map(|it| Fix::replacing(it.labels.join(", and "), Vec::new()).safe());
    if let Some(error) = &sheet.error {
        // There is no line to show of what is not text.
        let span = (error.fault != Fault::Encoding).then_some(error.offset..error.offset);
        report.as_written(Code::InvalidJson, span, &error.message).offer(fix);
    } else if let Some(first) = look_alikes(&sheet.written).first() {
        report.as_written(Code::LookAlike, Some(first.span.clone()), first.describe()).offer(fix);
    }
    let Some(document) = sheet.document() else { return };
    if let Err(SyntaxError { offset, fault, .. }) =
        Document::parse(Arc::clone(document.bytes()), Grammar::Strict)
    {
        let what = if let Fault::Liberty(what) = fault { what } else { "a comma with no value" };
        let message = format!("it has {what}, which other tools may refuse");
        report.within(Code::LenientJson, offset..offset, message);
    }
    repeated_members(report, document);
}

fn repeated_members(report: &mut Report<'_>, document: &Document) {
    // A repeated target is an error, and a repeated clip has a code of its own.
    let mut exempt = Vec::from_iter(document.root().get("animations").map(Node::id));
    if matches!(report.sheet.content, Content::Rules(_)) {
        let fields = schema::fields(document.root()).into_iter();
        exempt.extend(
            fields.filter(|it| it.shape.is_some_and(schema::Shape::is_map)).map(|it| it.value.id()),
        );
    }
    for object in document.nodes().filter(|node| node.is_object() && !exempt.contains(&node.id())) {
        let mut seen = FnvHashMap::default();
        for member in object.written_members() {
            let earlier: Option<Member<'_>> = seen.insert(member.name(), member);
            if let Some(earlier) = earlier.filter(|earlier| !earlier.value.means_same(member.value))
            {
                let message =
                    format!("`{}` comes again further on, so this one is lost", earlier.name());
                report.at(Code::RepeatedMember, earlier.label, message);
            }
        }
    }
}

/// The known name that a member's was meant to be, unless the object has that too, and the fix.
pub(super) fn meant_name(
    object: Node<'_>,
    label: Node<'_>,
    known: &[&'static str],
) -> Option<(&'static str, Fix)> {
    let name = label.text().filter(|name| !known.contains(&name.as_ref()))?;
    // Looking into the object is the slow test, so it comes last.
    let is_alike =
        |known| spelling::respelt(&name, [known]).or(spelling::closest(&name, [known])).is_some();
    let free =
        || known.iter().copied().filter(|&known| is_alike(known) && object.get(known).is_none());
    if let Some(meant) = spelling::respelt(&name, free()) {
        let rivals =
            object.written_members().filter(|it| spelling::respelt(&it.name(), [meant]).is_some());
        return Some((meant, Fix::spelling(label, meant).safe_if(rivals.count() == 1)));
    }
    spelling::closest(&name, free()).map(|meant| (meant, Fix::spelling(label, meant)))
}

/// Reports the members of an object that are almost one of the known ones. Others may be anybody's.
pub(super) fn misspelt_members(report: &mut Report<'_>, object: Node<'_>, known: &[&'static str]) {
    for member in object.written_members() {
        let name = member.name();
        // A later release may well have `var_5` beside `var_3`, or `offW` beside `offX`.
        let is_a_slip = |(meant, fix): &(&str, Fix)| {
            let is_of_a_series = name.len() == meant.len()
                && name.get(..name.len() - 1) == meant.get(..meant.len() - 1);
            fix.is_safe()
                || (name.len() > 5 && !is_of_a_series && strsim::osa_distance(&name, meant) == 1)
        };
        if let Some((meant, fix)) = meant_name(object, member.label, known).filter(is_a_slip) {
            let message = format!("the game reads `{meant}`, not `{name}`");
            report.at(Code::MisspeltField, member.label, message).offer([fix]);
        }
    }
}
