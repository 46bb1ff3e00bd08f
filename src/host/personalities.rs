//! The personalities that a user has put into the data folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::engine::persona::{Personality, PersonalityError, ROSTER};
use crate::{
    chess::text::slug,
    host::files::{self, data_folder},
};

/// More would make every list useless.
const MOST: usize = 200;

/// A personality to choose, and its file unless it is built in.
#[derive(Clone)]
pub(crate) struct Listed {
    pub personality: Personality,
    pub file: Option<PathBuf>,
}

pub(crate) fn installed_folder() -> Option<PathBuf> {
    Some(data_folder()?.join("personalities"))
}

/// Each file by its name without `.toml`, in order. None is opened.
pub(crate) fn installed_files() -> Vec<(String, PathBuf)> {
    let entries = installed_folder().and_then(|folder| fs::read_dir(folder).ok());
    let mut files = Vec::new();
    for path in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
            && let Some(stem) = path
                .file_stem()
                .and_then(|stem| stem.to_str())
                .filter(|stem| !stem.starts_with('.'))
        {
            files.push((stem.to_owned(), path.clone()));
        }
    }
    files.sort();
    files.truncate(MOST);
    files
}

/// The file that goes by this name, or whose personality does. Built-in names come first.
pub(crate) fn installed_file(name: &str) -> Option<PathBuf> {
    let name = name.trim().to_lowercase();
    if Personality::names().any(|known| known.to_lowercase() == name) {
        return None;
    }
    let files = installed_files();
    let is_called =
        |path: &PathBuf| Personality::load(path).is_ok_and(|one| one.name.to_lowercase() == name);
    let by_stem = files.iter().find(|(stem, _)| stem.to_lowercase() == name);
    by_stem.or_else(|| files.iter().find(|(_, path)| is_called(path))).map(|(_, path)| path.clone())
}

/// Saves a personality there, under a name that no file has yet.
pub(crate) fn install(personality: &Personality) -> io::Result<PathBuf> {
    let folder = installed_folder().ok_or(io::Error::other("there is no data folder"))?;
    fs::create_dir_all(&folder)?;
    for number in 1..=MOST {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{}{suffix}.toml", slug(&personality.name)));
        match files::create(&path, personality.to_toml().as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            written => return written.map(|()| path),
        }
    }
    Err(io::Error::other("there are too many of that name"))
}

/// The roster, then the user's own; and what is wrong with the files that cannot be read.
pub(crate) fn cast() -> (Vec<Listed>, Vec<String>) {
    let built_in = ROSTER.iter().filter_map(|(name, _)| Personality::named(name).ok());
    let mut cast: Vec<Listed> =
        built_in.map(|personality| Listed { personality, file: None }).collect();
    let mut problems = Vec::new();
    for (_, path) in installed_files() {
        match Personality::load(&path) {
            Ok(personality) => cast.push(Listed { personality, file: Some(path) }),
            Err(problem) => problems.push(problem.to_string()),
        }
    }
    (cast, problems)
}

impl Personality {
    /// By its name, built in or in the data folder; or else from a file.
    pub(crate) fn find(name_or_path: &Path) -> Result<Self, PersonalityError> {
        Self::file_of(name_or_path)
            .map_or_else(|| Self::named(&name_or_path.to_string_lossy()), Self::load)
    }

    /// The file that [`Self::find`] reads, if any.
    pub(crate) fn file_of(name_or_path: &Path) -> Option<std::path::PathBuf> {
        let installed =
            name_or_path.to_str().filter(|_| !name_or_path.is_file()).and_then(installed_file);
        installed.or_else(|| Self::is_path(name_or_path).then(|| name_or_path.into()))
    }

    fn is_path(name_or_path: &Path) -> bool {
        let text = name_or_path.to_string_lossy();
        let is_name = Self::names().any(|name| name.eq_ignore_ascii_case(text.trim()));
        !is_name && (text.contains(['.', '/', '\\']) || name_or_path.is_file())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_name_lists_the_right_ones() {
        let message = Personality::find(Path::new("Tall")).unwrap_err().to_string();
        assert!(message.contains("'Tall'") && message.contains("Neutral, Alice"), "{message}");
        assert!(
            Personality::find(Path::new("tall.toml"))
                .unwrap_err()
                .to_string()
                .starts_with("tall.toml: ")
        );
    }
}
