//! Finding the `resourcepacks` folders and the jars of the usual Minecraft launchers.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use directories::BaseDirs;
use haymaker_core::look::Resources;
use serde::Deserialize;

#[expect(clippy::expect_used, reason = "the file is built in, and a test loads it")]
static LAUNCHERS: LazyLock<Vec<Launcher>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/tables/launchers.json"))
        .expect("the table is valid")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Launcher {
    name: String,
    /// Where its games are on any system. Each starts with `~` or `data`, and `*` is an instance.
    folders: Vec<String>,
    /// The folders that hold Minecraft's own jar, where `*` is a release.
    #[serde(default)]
    jars: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct UserFolders {
    home: PathBuf,
    /// `%APPDATA%`, `~/Library/Application Support` or `~/.local/share`.
    data: PathBuf,
}

/// One installed game: the folder that holds its `resourcepacks`, `mods` and `versions`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
}

impl Game {
    pub(crate) fn resource_packs(&self) -> PathBuf {
        self.folder.join("resourcepacks")
    }
}

impl UserFolders {
    pub(crate) fn of_user() -> Self {
        let of = |base: BaseDirs| Self {
            home: base.home_dir().to_owned(),
            data: base.data_dir().to_owned(),
        };
        BaseDirs::new().map(of).unwrap_or_default()
    }

    pub(crate) fn under(root: &Path) -> Self {
        Self { home: root.to_owned(), data: root.to_owned() }
    }

    pub(crate) fn games(&self) -> Vec<Game> {
        let mut games = Vec::<Game>::new();
        for launcher in LAUNCHERS.iter() {
            for (instance, folder) in
                launcher.folders.iter().flat_map(|pattern| self.matches(pattern))
            {
                let name = instance.map_or_else(
                    || launcher.name.clone(),
                    |it| format!("{} · {it}", launcher.name),
                );
                let is_game = ["resourcepacks", "options.txt", "mods"]
                    .iter()
                    .any(|it| folder.join(it).exists());
                if is_game && games.iter().all(|game| game.folder != folder) {
                    games.push(Game { name, folder });
                }
            }
        }
        games
    }

    /// The jar that was installed last, of those that hold the game's items.
    pub(crate) fn minecraft_jar(&self) -> Option<PathBuf> {
        let patterns = LAUNCHERS.iter().flat_map(|launcher| &launcher.jars);
        let jars = newest_first(patterns.flat_map(|it| self.matches(it)).map(|(_, folder)| folder));
        jars.into_iter().find(|jar| Resources::open(jar).is_ok_and(|it| it.is_the_game()))
    }

    pub(crate) fn punchy_jar(&self) -> Option<PathBuf> {
        let jars = newest_first(self.games().into_iter().map(|game| game.folder.join("mods")));
        let is_it = |name: &OsStr| name.to_string_lossy().to_lowercase().starts_with("punchy");
        jars.into_iter().find(|jar| jar.file_name().is_some_and(is_it))
    }

    /// The folders that fit a pattern, each with the name that stands for its `*`.
    fn matches(&self, pattern: &str) -> Vec<(Option<String>, PathBuf)> {
        let (start, rest) = pattern.split_once('/').unwrap_or_default();
        let root = if start == "~" { &self.home } else { &self.data };
        let extend = |folder: &Path, tail: &str| {
            tail.split('/')
                .filter(|it| !it.is_empty())
                .fold(folder.to_owned(), |path, it| path.join(it))
        };
        let Some((instances, inside)) = rest.split_once('*') else {
            return vec![(None, extend(root, rest))];
        };
        let entries = std::fs::read_dir(extend(root, instances)).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries
            .map(|it| (it.file_name().into_string().ok(), extend(&it.path(), inside)))
            .collect();
        found.sort();
        found
    }
}

/// The jars in some folders.
fn newest_first(folders: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let entries = folders.flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let mut jars: Vec<_> =
        entries.filter(|path| path.extension() == Some("jar".as_ref())).collect();
    jars.sort_by_cached_key(|jar| Reverse(jar.metadata().and_then(|it| it.modified()).ok()));
    jars
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_are_found_where_each_system_has_them() {
        let root = tempfile::tempdir().unwrap();
        let systems = [
            (
                "AppData/Roaming",
                "AppData/Roaming/.minecraft",
                "curseforge/minecraft/Instances/Epic",
            ),
            (
                "Library/Application Support",
                "Library/Application Support/minecraft",
                "Documents/curseforge/minecraft/Instances/Epic",
            ),
            (".local/share", ".minecraft", "Documents/curseforge/minecraft/Instances/Epic"),
        ];
        for (index, (data, vanilla, curse)) in systems.into_iter().enumerate() {
            let home = root.path().join(index.to_string());
            let prism = format!("{data}/PrismLauncher/instances/26.3/minecraft");
            for game in [vanilla, &prism, curse] {
                std::fs::create_dir_all(home.join(game).join("resourcepacks")).unwrap();
            }
            std::fs::create_dir_all(home.join(data).join("PrismLauncher/instances/.tmp")).unwrap();
            let games = UserFolders { data: home.join(data), home: home.clone() }.games();
            let found: Vec<_> =
                games.iter().map(|game| (game.name.as_str(), game.folder.clone())).collect();
            let names = ["Minecraft Launcher", "Prism Launcher · 26.3", "CurseForge · Epic"];
            assert_eq!(
                found,
                names
                    .into_iter()
                    .zip([vanilla, &prism, curse].map(|it| home.join(it)))
                    .collect::<Vec<_>>()
            );
        }
    }
}
