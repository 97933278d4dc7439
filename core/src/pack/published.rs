//! Which of a pack's files are for players, and which only lie in the author's folder.

use super::{FACTS, Pack, PackPath, Role};
use crate::spelling::folded;

impl Pack {
    /// Whether the game or another mod reads a file, or it is a licence, the credits or a read-me.
    pub(crate) fn is_published(&self, file: &PackPath) -> bool {
        let path = self.path_in_game(file);
        let is_among = |list: &[String], word: &str| list.iter().any(|it| it == word);
        let (path, name) = (path.as_str(), file.file_name().to_lowercase());
        let top = path.split('/').next().unwrap_or_default();
        let extension = name.rsplit_once('.').map_or("", |it| it.1);
        // Respackopts switches a file by one beside it, and a folder by one called `.rpo`.
        let is_switch = extension == "rpo";
        let is_working = is_among(&FACTS.working_extensions, extension)
            || name.ends_with('~')
            || path.split('/').any(|part| part.starts_with('.') && part != ".rpo");
        let is_read = is_among(&FACTS.published_folders, top)
            || is_among(
                &FACTS.published_files,
                if is_switch { path.trim_end_matches(".rpo") } else { path },
            );
        let is_notice = FACTS.notice_words.iter().any(|word| folded(top).contains(word));
        self.role_of(file) != Role::Other || (!is_working && (is_read || is_notice))
    }
}
