//! What the user is asked before work could be lost.

use std::path::Path;

use haymaker_core::pack::{Overwrite, PackPath};

use super::FileCommand;
use crate::window::base::Action;
use crate::window::host::Destination;
use crate::window::widgets::Message;

pub(crate) fn unsaved(pack: &str, then: Destination) -> Message {
    let save = FileCommand::Save { overwrite: Overwrite::Refuse, then: Some(then.clone()) };
    let text = format!("{pack} has changes that are not saved.");
    let answers = [("Save", save.into()), ("Discard changes", FileCommand::Go(then).into())];
    Message::either("Save your changes?", text, answers)
}

pub(crate) fn conflict(files: &[PackPath], then: Option<Destination>) -> Message {
    let files: String = files.iter().map(|file| format!("\n{file}")).collect();
    let overwrite = FileCommand::Save { overwrite: Overwrite::Allow, then };
    let text = format!(
        "Nothing was saved, as it would overwrite changes in:{files}\n\nTo keep both, save to a new folder. \
                 If you overwrite, the other version is kept among Haymaker's backups."
    );
    let answers =
        [("Save to a new folder…", Action::SaveAs.into()), ("Overwrite", overwrite.into())];
    Message::either("Another program has changed this pack", text, answers)
}

pub(crate) fn home_gone(home: &Path, then: Option<Destination>) -> Message {
    let again = FileCommand::Save { overwrite: Overwrite::Allow, then };
    let text = format!(
        "{} has been moved, renamed or deleted, so nothing was saved.\n\n\
                 Haymaker can write the whole pack again, with your changes.",
        home.display()
    );
    let answers =
        [("Save to a new folder…", Action::SaveAs.into()), ("Write it there again", again.into())];
    Message::either("The pack is no longer where it was", text, answers)
}
