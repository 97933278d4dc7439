//! Saved poses: one small file each, shared by all packs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context as _;
use haymaker_core::edit::Snippet;
use haymaker_core::input::{MOST_FILE_BYTES, read_text};
use haymaker_core::pack::{slug, write_file};
use haymaker_core::unused_name;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

pub(crate) struct PoseLibrary {
    folder: PathBuf,
    /// By name.
    pub(crate) poses: Vec<SavedPose>,
    /// Each file that is not a pose, with the cause.
    pub(crate) unreadable: Vec<String>,
}

pub(crate) struct SavedPose {
    pub(crate) file: PathBuf,
    pub(crate) name: String,
    pub(crate) snippet: Snippet,
}

#[derive(Serialize, Deserialize)]
struct PoseFile {
    version: u32,
    name: String,
    /// A clip file whose one clip holds the pose at time 0.
    pose: serde_json::Value,
}

impl PoseLibrary {
    pub(crate) fn load(folder: PathBuf) -> Self {
        let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut library = Self { folder, poses: Vec::new(), unreadable: Vec::new() };
        for file in files.filter(|file| file.extension().is_some_and(|end| end == "json")) {
            match read(&file) {
                Ok(pose) => library.poses.push(pose),
                Err(error) => library.unreadable.push(format!("{}: {error}", file.display())),
            }
        }
        library.poses.sort_by_cached_key(|pose| (pose.name.to_lowercase(), pose.file.clone()));
        library
    }

    pub(crate) fn add(&mut self, name: &str, snippet: &Snippet) -> anyhow::Result<()> {
        let pose = serde_json::from_str(&snippet.to_text())?;
        let text = serde_json::to_string_pretty(&PoseFile {
            version: VERSION,
            name: name.to_owned(),
            pose,
        })?;
        write_file(&unused_file(&self.folder, name), (text + "\n").as_bytes())?;
        *self = Self::load(self.folder.clone());
        Ok(())
    }

    /// Moves a pose to the folder `deleted`, and returns where it is now.
    pub(crate) fn remove(&mut self, file: &Path) -> anyhow::Result<PathBuf> {
        let bin = self.folder.join("deleted");
        let moved = unused_file(&bin, &file.file_stem().unwrap_or_default().to_string_lossy());
        (fs::create_dir_all(&bin).and_then(|()| fs::rename(file, &moved)))
            .with_context(|| format!("cannot move {}", file.display()))?;
        *self = Self::load(self.folder.clone());
        Ok(moved)
    }
}

fn read(file: &Path) -> anyhow::Result<SavedPose> {
    let stored: PoseFile = serde_json::from_str(&read_text(file, MOST_FILE_BYTES)?)?;
    anyhow::ensure!(stored.version <= VERSION, "it was saved by a later Haymaker");
    let snippet = Snippet::from_text(&stored.pose.to_string()).context("it holds no pose")?;
    Ok(SavedPose { file: file.to_owned(), name: stored.name, snippet })
}

fn unused_file(folder: &Path, name: &str) -> PathBuf {
    let stem: String = slug(name).chars().take(60).collect();
    let numbered = |number| folder.join(format!("{stem}_{number}.json"));
    unused_name(folder.join(format!("{stem}.json")), numbered, |file| !file.exists())
}
