//! An opening book in a file, which is read as it is needed.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use crate::chess::{
    board::Move,
    book::{Book, BookError},
    game::Game,
};

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct BookFileError {
    path: PathBuf,
    cause: BookError,
}

pub struct BookFile {
    path: PathBuf,
    book: Book<File>,
}

impl BookFile {
    pub fn open(path: &Path) -> Result<Self, BookFileError> {
        match open_file(path).map_err(BookError::from).and_then(Book::new) {
            Ok(book) => Ok(Self { path: path.into(), book }),
            Err(cause) => Err(BookFileError { path: path.into(), cause }),
        }
    }

    /// The moves to play here, with their weights.
    pub fn choices(&self, game: &Game) -> Result<Vec<(Move, u32)>, BookFileError> {
        self.book.choices(game).map_err(|cause| BookFileError { path: self.path.clone(), cause })
    }
}

/// Opening a named pipe would wait for ever.
fn open_file(path: &Path) -> io::Result<File> {
    if path.metadata()?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not a file"))
    }
}
