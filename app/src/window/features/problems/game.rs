//! Hearing back from the game that the pack has been exported to, or lies in.

use std::path::{Path, PathBuf};

use haymaker_core::Version;
use haymaker_core::check::{Finding, check_log, check_order, not_enabled};
use haymaker_core::pack::Pack;
use haymaker_core::stack::Stack;

use crate::game::Game;
use crate::window::host::is_same_place;
use crate::window::session::Session;

/// Where a game has the pack.
pub(super) fn place_in_game(session: &Session) -> Option<PathBuf> {
    let exported = session.notes.export.as_ref().map(|it| it.path.as_path());
    let is_in_a_game = |path: &&Path| path.parent().is_some_and(|it| it.ends_with("resourcepacks"));
    exported.into_iter().chain(session.disk.home().path()).find(is_in_a_game).map(Path::to_owned)
}

pub(super) fn findings(pack: &Pack, place: &Path, version: Version) -> Vec<Finding> {
    let Some(game) = Game::of_pack(place).filter(|_| place.exists()) else { return Vec::new() };
    let enabled = game.enabled_packs();
    let Some(position) = enabled.iter().position(|it| is_same_place(it, place)) else {
        return vec![not_enabled(&place.file_name().unwrap_or_default().to_string_lossy())];
    };
    // One that cannot be opened has no clips or rules to hide any with.
    let mut packs =
        Vec::from_iter(enabled[..position].iter().filter_map(|it| Some(Pack::open(it).ok()?.0)));
    let level = packs.len();
    packs.push(pack.clone());
    // A game that has never run has no log.
    [
        check_order(&Stack::new(packs, version), level),
        check_log(pack, &game.log().unwrap_or_default()),
    ]
    .concat()
}
