//! Writing a game to a file.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::Connection;
use crate::{
    app::{Action, Id, Refusal, Reply},
    chess::text::printable,
    host::files,
};

/// Files that hold one game and nothing else, and so may be saved to again.
#[derive(Default)]
pub(crate) struct SavedFiles(Vec<(Id, PathBuf)>);

impl SavedFiles {
    pub fn add(&mut self, game: &Id, path: &Path) {
        self.0.push((game.clone(), path.into()));
    }

    fn contains(&self, game: &Id, path: &Path) -> bool {
        let is_same = |known: &Path| same_file::is_same_file(known, path).unwrap_or(false);
        path.is_file() && self.0.iter().any(|(id, known)| id == game && is_same(known))
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error("{0} exists already. Choose another name.")]
    Exists(String),
    #[error("{0} cannot be written: {1}.")]
    Unwritable(String, io::ErrorKind),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

pub(super) fn default_file(game: &Id) -> String {
    format!("understudy-{game}.pgn")
}

/// Replaces no file but one that holds this game alone. Returns what to say.
pub(super) fn save(
    connection: &mut Connection,
    game: &Id,
    path: &Path,
) -> Result<String, SaveError> {
    let may_replace = connection.saved_files.contains(game, path);
    let text = write(connection, game, path, may_replace)?;
    connection.saved_files.add(game, path);
    Ok(text)
}

/// Replaces no file at all. Returns what to say.
pub(super) fn export(
    connection: &mut Connection,
    game: &Id,
    path: &Path,
) -> Result<String, SaveError> {
    write(connection, game, path, false)
}

fn write(
    connection: &mut Connection,
    game: &Id,
    path: &Path,
    may_replace: bool,
) -> Result<String, SaveError> {
    let Reply::Pgn { text } = connection.act(Action::ExportGames { games: vec![game.clone()] })?
    else {
        unreachable!("an export is answered with PGN")
    };
    let write = if may_replace { files::replace } else { files::create };
    let name = printable(&path.display().to_string());
    match write(path, text.as_bytes()) {
        Ok(()) => Ok(format!("Saved as {name}")),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(SaveError::Exists(name)),
        Err(error) => Err(SaveError::Unwritable(name, error.kind())),
    }
}
