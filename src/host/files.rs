//! Writing files so that a crash leaves the old content or the new, never a part.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// The start of a staged file's name, which six random characters follow.
const STAGED: &str = ".tmp";
const MAX_LINKS: usize = 40;

/// Where the user's games, record and personalities are kept; `None` if the system has no such place.
pub(crate) fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("UNDERSTUDY_DATA_DIR").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("understudy")))
}

/// Writes a file, in place of any that is there. That keeps its permissions, a link stays a link,
/// and a named pipe or a device is written to.
pub(crate) fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    if is_special(path) {
        return File::options().write(true).open(path)?.write_all(content);
    }
    let path = target(path)?;
    staged(&path, content)?.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Writes a file, and fails with [`io::ErrorKind::AlreadyExists`] if one is there.
pub(crate) fn create(path: &Path, content: &[u8]) -> io::Result<()> {
    staged(path, content)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// Whether it is a named pipe, a device or the like.
pub(crate) fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Where links lead, even if no file is there yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = path.read_link() else { return Ok(path) };
        path = path.with_file_name(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opened by hand, so that a new file gets ordinary permissions and not a secret's.
    let mut file = tempfile::Builder::new()
        .prefix(STAGED)
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}
