//! The pack in `assets/sample`, built into the program.

use haymaker_core::pack::{Pack, PackPath};
use include_dir::{Dir, File, include_dir};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../assets/sample");

pub(crate) const FIRST_CLIP: &str = "hay_slash_1";

pub(crate) fn open() -> Pack {
    let named =
        |file: &File<'_>| Some((PackPath::new(file.path().to_str()?)?, file.contents().into()));
    Pack::from_files("Haymaker Sample", files_in(&FILES).into_iter().filter_map(named))
}

fn files_in(folder: &Dir<'static>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_in)).collect()
}
