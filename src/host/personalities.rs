//! The personalities that a user has put into the data folder.

use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::{Path, PathBuf},
};

use super::files::{self, data_folder};
use crate::{
    app::{CharacterId, MAX_OWN, Personalities, Player, Refusal},
    chess::text::{Decoder, printable},
    engine::{
        controller::Settings,
        persona::{Personality, PersonalityError, ROSTER, file::MAX_BYTES},
    },
};

/// The folder of the user's own personalities. The system may have no place for one.
pub(crate) struct Folder(Option<PathBuf>);

impl Folder {
    pub fn locate() -> Self {
        data_folder().map_or(Self(None), |data| Self::within(&data))
    }

    pub fn within(data: &Path) -> Self {
        Self(Some(data.join("personalities")))
    }

    /// Each file by its name without `.toml`, in order. None is opened.
    fn files(&self) -> Vec<(String, PathBuf)> {
        let entries = self.0.as_ref().and_then(|folder| fs::read_dir(folder).ok());
        let mut files = Vec::new();
        for path in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
            if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
                && let Some(stem) = path.file_stem().and_then(|stem| stem.to_str())
                && !stem.starts_with('.')
            {
                files.push((stem.to_owned(), path.clone()));
            }
        }
        files.sort();
        files
    }

    /// Only a file that is listed, so that no id can lead out of the folder.
    fn own_file(&self, id: &CharacterId) -> Result<PathBuf, Refusal> {
        let found =
            self.files().into_iter().find(|(stem, _)| *id == CharacterId::Own(stem.clone()));
        found.map(|(_, path)| path).ok_or(Refusal::NoCharacter)
    }

    fn id_of(&self, file: &Path) -> CharacterId {
        let is_same = |own: &PathBuf| {
            own.file_name() == file.file_name()
                && same_file::is_same_file(own, file).unwrap_or(false)
        };
        match self.files().into_iter().find(|(_, own)| is_same(own)) {
            Some((stem, _)) => CharacterId::Own(stem),
            None => {
                let path = std::path::absolute(file).unwrap_or(file.into());
                CharacterId::File(path.to_string_lossy().into())
            }
        }
    }
}

fn unchangeable(cause: impl ToString) -> Refusal {
    Refusal::PersonalityFile(printable(cause.to_string().trim()))
}

impl Personalities for Folder {
    fn list(&self) -> Vec<(CharacterId, u64)> {
        let stamp = |path: &Path| {
            let state = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
            BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
        };
        self.files()
            .into_iter()
            .map(|(stem, path)| (CharacterId::Own(stem), stamp(&path)))
            .collect()
    }

    fn load(&self, id: &CharacterId) -> Result<Personality, PersonalityError> {
        match id {
            CharacterId::BuiltIn(name) => Personality::named(name),
            CharacterId::File(path) => Personality::load(path),
            CharacterId::Own(stem) => Personality::load(self.own_file(id).map_err(|_| {
                PersonalityError(printable(&format!(
                    "{stem} is no longer among your personalities."
                )))
            })?),
        }
    }

    /// Earlier releases wrote a whole path, which is tried first.
    fn identify(&self, file: &str, folder: Option<&str>) -> CharacterId {
        let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let whole = Some(PathBuf::from(file)).filter(|path| path.is_absolute());
        let beside = folder.map(|folder| Path::new(folder).join(name));
        match whole.into_iter().chain(beside).find(|path| path.is_file()) {
            Some(path) => self.id_of(&path),
            None => CharacterId::File(file.into()).without_path(),
        }
    }

    fn text(&self, id: &CharacterId) -> Result<String, Refusal> {
        let file = fs::File::open(self.own_file(id)?).map_err(unchangeable)?;
        let text = Decoder::new(file).read_all(MAX_BYTES).map_err(unchangeable)?;
        text.ok_or(unchangeable("it is too large"))
    }

    fn create(&self, stem: &str, text: &str) -> Result<bool, Refusal> {
        let folder = self.0.as_ref().ok_or(unchangeable("there is no data folder"))?;
        fs::create_dir_all(folder).map_err(unchangeable)?;
        match files::create(&folder.join(format!("{stem}.toml")), text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            written => written.map(|()| true).map_err(unchangeable),
        }
    }

    fn replace(&self, id: &CharacterId, text: &str) -> Result<(), Refusal> {
        files::replace(&self.own_file(id)?, text.as_bytes()).map_err(unchangeable)
    }

    fn remove(&self, id: &CharacterId) -> Result<(), Refusal> {
        fs::remove_file(self.own_file(id)?).map_err(unchangeable)
    }
}

/// The character that the command line has named, with these settings.
pub(crate) fn player(settings: &Settings, name_or_path: Option<&Path>) -> Player {
    let name = settings.personality.name();
    let file = name_or_path.and_then(Personality::file_of);
    let id = file.map_or(CharacterId::built_in(name), |file| Folder::locate().id_of(&file));
    Player::Character { id, name: name.into(), rating: settings.strength().rating() }
}

pub(crate) fn installed_folder() -> Option<PathBuf> {
    Folder::locate().0
}

/// Each file by its name without `.toml`, in order, up to the limit. None is opened.
pub(crate) fn installed_files() -> Vec<(String, PathBuf)> {
    let mut files = Folder::locate().files();
    files.truncate(MAX_OWN);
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

/// The roster, then the user's own; and what is wrong with the files that cannot be read.
pub(crate) fn cast() -> (Vec<Personality>, Vec<PersonalityError>) {
    let mut cast =
        Vec::from_iter(ROSTER.iter().filter_map(|(name, _)| Personality::named(name).ok()));
    let mut problems = Vec::new();
    for (_, path) in installed_files() {
        match Personality::load(&path) {
            Ok(personality) => cast.push(personality),
            Err(problem) => problems.push(problem),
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
        assert!(message.contains("'Tall'") && message.contains("Neutral, Pinocchio"), "{message}");
        assert!(
            Personality::find(Path::new("tall.toml"))
                .unwrap_err()
                .to_string()
                .starts_with("tall.toml: ")
        );
    }
}
