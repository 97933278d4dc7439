//! Telling whether a result still fits the open pack.

use haymaker_core::edit::StateId;

use super::Session;

/// What has to stay as it was for a result to be of use. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    Nothing,
    /// Which pack is open.
    Pack,
    /// The point of its history.
    Edits,
    /// What its files held when they were last read or written.
    Files,
}

/// The open pack at some moment, as far as a scope cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    scope: Scope,
    pack: Option<u64>,
    state: Option<StateId>,
    generation: Option<u64>,
}

impl Stamp {
    pub(crate) fn now(session: Option<&Session>) -> Self {
        Self {
            scope: Scope::Files,
            pack: session.map(|it| it.id),
            state: session.map(|it| it.document().state()),
            generation: session.map(|it| it.generation),
        }
    }

    /// The same moment, for a narrower scope.
    pub(crate) fn within(self, scope: Scope) -> Self {
        Self {
            scope,
            pack: if scope >= Scope::Pack { self.pack } else { None },
            state: if scope >= Scope::Edits { self.state } else { None },
            generation: if scope >= Scope::Files { self.generation } else { None },
        }
    }

    /// `now` has the widest scope.
    pub(crate) fn holds(self, now: Self) -> bool {
        self == now.within(self.scope)
    }
}
