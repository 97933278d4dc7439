//! Where the bytes of a zip are read from.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use zip::ZipArchive;

pub(super) type Archive = ZipArchive<Reader>;

#[derive(Debug)]
pub(super) enum Reader {
    /// An opened pack has to outlast its file.
    Memory(Cursor<Arc<[u8]>>),
    /// A game has hundreds of jars. Each clone opens the file for itself, so none is kept open.
    Disk(Arc<Path>, Option<BufReader<File>>),
}

trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

impl Reader {
    fn source(&mut self) -> io::Result<&mut dyn Source> {
        Ok(match self {
            Self::Memory(bytes) => bytes,
            Self::Disk(_, Some(file)) => file,
            Self::Disk(path, file) => file.insert(BufReader::new(File::open(path)?)),
        })
    }
}

impl Clone for Reader {
    fn clone(&self) -> Self {
        match self {
            Self::Memory(bytes) => Self::Memory(bytes.clone()),
            Self::Disk(path, _) => Self::Disk(Arc::clone(path), None),
        }
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.source()?.read(buffer)
    }
}

impl Seek for Reader {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.source()?.seek(place)
    }

    // The default would empty the buffer.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.source()?.stream_position()
    }
}
