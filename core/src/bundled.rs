//! The packs in `assets`, built into the program.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use crate::pack::{Pack, PackPath};

/// A few plain clips to take apart.
pub fn sample_pack() -> Pack {
    static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../assets/sample");
    read("Haymaker Sample", &FILES)
}

/// A whole pack, whose clips are also the templates.
pub fn starter_pack() -> &'static Pack {
    static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../assets/starter");
    static PACK: LazyLock<Pack> = LazyLock::new(|| read("Haymaker Starter", &FILES));
    &PACK
}

fn read(name: &str, folder: &Dir<'static>) -> Pack {
    let named =
        |file: &File<'_>| Some((PackPath::new(file.path().to_str()?)?, file.contents().into()));
    Pack::from_files(name, files_in(folder).into_iter().filter_map(named))
}

fn files_in(folder: &Dir<'static>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_in)).collect()
}
