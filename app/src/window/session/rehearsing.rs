//! A rehearsal under way, and what it has shown so far.

use haymaker_core::stack::{Happened, Input, Join, Rehearsal};

use super::Session;
use crate::words;

const JOINS_KEPT: usize = 4;

#[derive(Default)]
pub(crate) struct Rehearsing {
    pub(crate) rehearsal: Rehearsal,
    /// The latest last.
    pub(crate) joins: Vec<Join>,
    /// Why the last click moved nothing.
    pub(crate) remark: Option<String>,
}

impl Session {
    pub(crate) fn rehearse(&mut self, input: &Input) {
        let player = self.staging().clone();
        if let Some(rehearsing) = &mut self.rehearsing {
            rehearsing.rehearsal.input(&self.packs.stack, &player, input);
        }
    }

    /// Lets real time pass. Returns whether a clip was started, and the sounds since then.
    pub(crate) fn advance_rehearsal(&mut self, seconds: f64) -> (bool, Vec<String>) {
        let (player, mut has_started, mut sounds) = (self.staging().clone(), false, Vec::new());
        let Some(it) = &mut self.rehearsing else { return (has_started, sounds) };
        for happened in it.rehearsal.advance(&self.packs.stack, &player, seconds) {
            match happened {
                Happened::Join(join) => {
                    it.joins.push(join);
                    it.joins.drain(..it.joins.len().saturating_sub(JOINS_KEPT));
                    (it.remark, has_started, sounds) = (None, true, Vec::new());
                }
                Happened::Sound(name) => sounds.push(name),
                Happened::BuiltIn(name) => {
                    it.remark = Some(format!(
                        "The game plays its own {name} here, whose keys Haymaker does not have"
                    ));
                }
                Happened::Nothing(action) => {
                    it.remark =
                        Some(format!("No clip plays for: {}", words::action(&action, None)));
                }
            }
        }
        (has_started, sounds)
    }
}
