//! Two changed versions of one file, made one.

use super::document::{Document, Node};
use super::draft::Draft;

/// Sections are merged, but what stands in them is taken whole: a clip, a target or a sound event.
const DEPTH: usize = 2;

/// The text of `theirs`, with each part that only `ours` has changed since `base` taken from that.
///
/// Where both have changed a part, `keeps_ours` is asked, with the part's name.
pub(crate) fn merge(
    [base, ours, theirs]: [&Document; 3],
    keeps_ours: &mut dyn FnMut(&str) -> bool,
) -> Vec<u8> {
    let mut root = Draft::Kept(theirs.root());
    merge_objects(&mut root, (Some(base.root()), ours.root(), theirs.root()), DEPTH, keeps_ours);
    theirs.print(&root)
}

fn merge_objects<'a>(
    result: &mut Draft<'a>,
    (base, ours, theirs): (Option<Node<'a>>, Node<'a>, Node<'a>),
    depth: usize,
    keeps_ours: &mut dyn FnMut(&str) -> bool,
) {
    let removed = base.map(Node::members).unwrap_or_default();
    let removed = removed.into_iter().filter(|member| ours.get(&member.name()).is_none());
    for member in ours.members().into_iter().chain(removed) {
        let name = member.name();
        let [was, mine, other] = [base, Some(ours), Some(theirs)].map(|side| side?.get(&name));
        if is_same(mine, was) || is_same(mine, other) {
            continue;
        }
        let sections = mine.zip(other).filter(|(a, b)| depth > 1 && a.is_object() && b.is_object());
        if let Some((mine, other)) = sections {
            let inner = result.as_object().member(&name);
            merge_objects(inner, (was, mine, other), depth - 1, keeps_ours);
        } else if is_same(other, was) || keeps_ours(&name) {
            match mine {
                Some(mine) => *result.as_object().member(&name) = Draft::Kept(mine),
                None => result.as_object().remove(&name),
            }
        }
    }
}

fn is_same(a: Option<Node<'_>>, b: Option<Node<'_>>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => a.source() == b.source() || a.means_same(b),
        (a, b) => a.is_none() && b.is_none(),
    }
}
