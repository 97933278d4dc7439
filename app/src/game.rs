//! One installed game: its release, and the jars and packs that it draws items from.

use std::fs::File;
use std::io::{self, Read as _, Seek as _, SeekFrom};
use std::path::{Path, PathBuf};

use haymaker_core::input::read_text;
use serde_json::Value;

/// For a launcher's or a game's own settings.
const MOST_BYTES: u64 = 32 << 20;

/// The folder that holds a game's `resourcepacks`, `mods` and `options.txt`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    /// That of Minecraft, if its launcher tells.
    pub(crate) release: Option<String>,
}

pub(crate) fn text_of(path: &Path) -> String {
    read_text(path, MOST_BYTES).unwrap_or_default()
}

pub(crate) fn json_of(path: &Path) -> Value {
    serde_json::from_str(&text_of(path)).unwrap_or_default()
}

/// What is in a folder, in the order of the alphabet.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()),
    );
    paths.sort();
    paths
}

pub(crate) fn jars_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entries(folder);
    paths.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jar")));
    paths
}

impl Game {
    /// The game in a folder, or in that of a launcher's instance.
    pub(crate) fn at(name: &str, folder: &Path) -> Option<Self> {
        let is_game = |folder: &PathBuf| {
            ["resourcepacks", "options.txt", "mods"].iter().any(|it| folder.join(it).exists())
                && !folder.join("pack.mcmeta").exists()
        };
        let inside = ["minecraft", ".minecraft"].map(|it| folder.join(it));
        let folder = [folder.to_owned()].into_iter().chain(inside).find(is_game)?;
        Some(Self { name: name.to_owned(), release: release_of(&folder), folder })
    }

    pub(crate) fn resource_packs(&self) -> PathBuf {
        self.folder.join("resourcepacks")
    }

    /// The game whose `resourcepacks` a pack lies in.
    pub(crate) fn of_pack(pack: &Path) -> Option<Self> {
        Self::at("", pack.parent().filter(|it| it.ends_with("resourcepacks"))?.parent()?)
    }

    pub(crate) fn latest_screenshot(&self) -> Option<PathBuf> {
        // Their names are their dates.
        entries(&self.folder.join("screenshots"))
            .into_iter()
            .rfind(|it| it.extension().is_some_and(|it| it == "png"))
    }

    /// The end of `logs/latest.log`, which may be of any length and in any code page.
    pub(crate) fn log(&self) -> io::Result<String> {
        let (mut file, mut bytes) = (File::open(self.folder.join("logs/latest.log"))?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(MOST_BYTES)))?;
        file.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The packs that are switched on, and then the mods: the highest first.
    pub(crate) fn packs_and_mods(&self) -> Vec<PathBuf> {
        [self.enabled_packs(), jars_in(&self.folder.join("mods"))].concat()
    }

    /// The highest first.
    pub(crate) fn enabled_packs(&self) -> Vec<PathBuf> {
        let options = text_of(&self.folder.join("options.txt"));
        let list = options.lines().find_map(|line| line.strip_prefix("resourcePacks:"));
        let names: Vec<String> =
            list.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
        let packs = names
            .iter()
            .rev()
            .filter_map(|it| Some(self.resource_packs().join(it.strip_prefix("file/")?)));
        // The game too passes over a pack that has been deleted.
        packs.filter(|it| it.exists()).collect()
    }
}

/// Each launcher notes it in a file of its own.
fn release_of(folder: &Path) -> Option<String> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let of_prism = || {
        let pack = json_of(&folder.parent()?.join("mmc-pack.json"));
        text(
            &pack["components"].as_array()?.iter().find(|it| it["uid"] == "net.minecraft")?["version"],
        )
    };
    let places = [
        ("minecraftinstance.json", "/gameVersion"),
        ("instance.json", "/mcVersion"),
        ("instance.json", "/id"),
        ("profile.json", "/metadata/game_version"),
    ];
    let of_others = || {
        places.iter().find_map(|(file, place)| text(json_of(&folder.join(file)).pointer(place)?))
    };
    of_prism().or_else(of_others)
}
