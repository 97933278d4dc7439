//! Finding the games and the jars of the usual Minecraft launchers.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use directories::BaseDirs;
use haymaker_core::look::Resources;
use serde::Deserialize;

use crate::game::{Game, entries, jars_in, json_of, text_of};

/// Where a launcher that is not in its usual place has Minecraft's jars, from a folder above a game.
const JARS_NEARBY: [&str; 4] = [
    "versions",
    "meta/versions",
    "libraries/com/mojang/minecraft",
    "libraries/net/minecraft/client",
];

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
    /// The files in which `InstanceDir` says where the user has moved its instances.
    #[serde(default)]
    settings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct UserFolders {
    home: PathBuf,
    /// `%APPDATA%`, `~/Library/Application Support` or `~/.local/share`.
    data: PathBuf,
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
            let moved = launcher
                .settings
                .iter()
                .flat_map(|it| self.matches(it))
                .flat_map(|(_, file)| moved_instances(&file));
            for (instance, folder) in
                launcher.folders.iter().flat_map(|it| self.matches(it)).chain(moved)
            {
                let name = instance.map_or_else(
                    || launcher.name.clone(),
                    |it| format!("{} · {it}", launcher.name),
                );
                for game in profiles(&name, &folder).into_iter().chain(Game::at(&name, &folder)) {
                    if games.iter().all(|known| known.folder != game.folder) {
                        games.push(game);
                    }
                }
            }
        }
        games
    }

    /// As its launcher knows it, if one does.
    pub(crate) fn game_at(&self, folder: &Path) -> Option<Game> {
        let game = Game::at(&folder.file_name().unwrap_or_default().to_string_lossy(), folder)?;
        let known = self.games().into_iter().chain(profiles(&game.name, &game.folder));
        Some(known.into_iter().find(|it| it.folder == game.folder).unwrap_or(game))
    }

    /// Of the jars that hold Minecraft's items, that of a game's release, or else the newest.
    pub(crate) fn minecraft_jar(&self, game: Option<&Game>, cache: &Path) -> Option<PathBuf> {
        let patterns = LAUNCHERS.iter().flat_map(|launcher| &launcher.jars);
        let above = game.iter().flat_map(|game| game.folder.ancestors().take(4));
        let nearby =
            above.flat_map(|folder| JARS_NEARBY.map(|it| entries(&folder.join(it)))).flatten();
        let mut jars = newest_first(
            patterns.flat_map(|it| self.matches(it)).map(|(_, folder)| folder).chain(nearby),
        );
        let is_its = |jar: &Path| {
            let name = jar.parent()?.file_name()?.to_str()?;
            Some(name.split('-').next() == game?.release.as_deref()?.split('-').next())
        };
        jars.sort_by_key(|jar| is_its(jar) != Some(true));
        jars.into_iter()
            .find(|jar| Resources::open(jar, Some(cache)).is_ok_and(|it| it.is_the_game()))
    }

    /// What a path stands for, the highest first: all of a game, the jars of a folder, or itself.
    pub(crate) fn assets_at(&self, path: &Path, cache: &Path) -> Vec<PathBuf> {
        if let Some(game) = Game::at("", path).and_then(|_| self.game_at(path)) {
            return game
                .packs_and_mods()
                .into_iter()
                .chain(self.minecraft_jar(Some(&game), cache))
                .collect();
        }
        let is_pack = ["pack.mcmeta", "assets"].iter().any(|it| path.join(it).exists());
        Some(jars_in(path))
            .filter(|jars| !is_pack && !jars.is_empty())
            .unwrap_or_else(|| vec![path.to_owned()])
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
        entries(&extend(root, instances))
            .iter()
            .map(|it| (name_of(it), extend(it, inside)))
            .collect()
    }
}

fn name_of(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_str()?.to_owned())
}

fn moved_instances(settings: &Path) -> Vec<(Option<String>, PathBuf)> {
    let text = text_of(settings);
    let place = text.lines().find_map(|line| line.strip_prefix("InstanceDir="));
    let place = place.map(|it| {
        settings.with_file_name("").join(it.trim().trim_matches('"').replace("\\\\", "\\"))
    });
    place.iter().flat_map(|folder| entries(folder)).map(|it| (name_of(&it), it)).collect()
}

/// The games of the official launcher, the one that was played last first. Each may have a folder of its own.
fn profiles(name: &str, root: &Path) -> Vec<Game> {
    let file = json_of(&root.join("launcher_profiles.json"));
    let mut profiles =
        Vec::from_iter(file["profiles"].as_object().into_iter().flat_map(|it| it.values()));
    profiles.sort_by_key(|it| Reverse(it["lastUsed"].as_str()));
    let game = |profile: &serde_json::Value| {
        let game = match profile["gameDir"].as_str() {
            Some(folder) => Game::at(
                &format!("{name} · {}", profile["name"].as_str().unwrap_or(folder)),
                &root.join(folder),
            )?,
            None => Game::at(name, root)?,
        };
        // A mod loader's version builds on one of Minecraft's.
        let version = profile["lastVersionId"].as_str().unwrap_or_default();
        let about = json_of(&root.join("versions").join(version).join(format!("{version}.json")));
        Some(Game {
            release: about["inheritsFrom"].as_str().or(about["id"].as_str()).map(str::to_owned),
            ..game
        })
    };
    profiles.into_iter().filter_map(game).collect()
}

/// The jars in some folders.
fn newest_first(folders: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut jars = Vec::from_iter(folders.flat_map(|folder| jars_in(&folder)));
    jars.sort_by_cached_key(|jar| Reverse(jar.metadata().and_then(|it| it.modified()).ok()));
    jars
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_jar::Jar;

    #[test]
    fn a_profile_has_its_own_folder_and_release_and_a_flatpak_its_jar() {
        let root = tempfile::tempdir().unwrap();
        let (user, modded) = (UserFolders::under(root.path()), root.path().join("modded"));
        let write = |path: &str, text: String| {
            let path = root.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        };
        let profile =
            serde_json::json!({"name": "Fabric", "gameDir": modded, "lastVersionId": "fabric"});
        write(
            ".minecraft/launcher_profiles.json",
            format!(r#"{{"profiles": {{"a": {profile}}}}}"#),
        );
        write(".minecraft/versions/fabric/fabric.json", r#"{"inheritsFrom": "1.21.1"}"#.into());
        write("modded/options.txt", String::new());
        let jar = root.path().join(".var/app/com.atlauncher.ATLauncher/data/libraries/net/minecraft/client/1.21.1/client.jar");
        Jar::of_the_game().write(&jar);
        Jar::of_the_game().write(&root.path().join(".minecraft/versions/26.3/26.3.jar"));

        let game = user.game_at(&modded).unwrap();
        assert_eq!(
            (&*game.name, game.release.as_deref()),
            ("Minecraft Launcher · Fabric", Some("1.21.1"))
        );
        assert_eq!(user.assets_at(&modded, &root.path().join("cache")), [jar]);
    }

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
