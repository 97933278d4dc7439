//! Emitters that an arm clip cues. They are written in rule files and definitions, and not in the clip.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Pack, PackPath};
use crate::Time;
use crate::json::{Document, Grammar, Node};
use crate::parts::Emitter;

/// One burst of particles in a clip.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub time: Time,
    /// The id of its particle.
    pub particle: String,
    pub file: PackPath,
    /// The member names and the index that lead to its emitter.
    pub(crate) place: Vec<String>,
}

/// Each emitter that has a clip, with the way to it.
pub(crate) fn cued_emitters(root: Node<'_>) -> Vec<(Vec<String>, Node<'_>)> {
    let mut found = Vec::new();
    for member in root.written_members() {
        let name = member.name();
        let inside = if Emitter::LISTS.contains(&name.as_ref()) {
            let emitters = member
                .value
                .items()
                .enumerate()
                .filter(|(_, it)| it.get(Emitter::CUE[0]).is_some());
            emitters.map(|(index, it)| (vec![index.to_string()], it)).collect()
        } else {
            cued_emitters(member.value)
        };
        found.extend(
            inside.into_iter().map(|(rest, it)| ([vec![name.to_string()], rest].concat(), it)),
        );
    }
    found
}

impl Pack {
    /// Those of the arm clip with exactly this name.
    pub fn cues(&self, clip: &str) -> &[Cue] {
        let all = self.index.cues.get_or_init(|| {
            let mut all = HashMap::<_, Vec<_>>::new();
            let mut add = |file: &PackPath, root: Node<'_>| {
                for (place, emitter) in cued_emitters(root) {
                    let text =
                        |name| emitter.get(name).and_then(Node::scalar_text).unwrap_or_default();
                    let time = Time::parse(&text(Emitter::CUE[1])).unwrap_or_default();
                    let cue = Cue {
                        time,
                        particle: text("type").into_owned(),
                        file: file.clone(),
                        place,
                    };
                    all.entry(text(Emitter::CUE[0]).trim().to_owned()).or_default().push(cue);
                }
            };
            for (path, file) in self.rule_files() {
                file.root().into_iter().for_each(|root| add(path, root));
            }
            for (path, _) in self.definitions() {
                let document =
                    self.text(path).and_then(|it| Document::parse(it, Grammar::Lenient).ok());
                document.iter().for_each(|it| add(path, it.root()));
            }
            Arc::new(all)
        });
        all.get(clip).map_or(&[], Vec::as_slice)
    }
}
