//! Writing files so that a crash leaves the old content or the new, never a part.

use std::{
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

/// Writes a file, in place of any that is there.
pub(crate) fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    staged(path, content)?.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Writes a file, and fails with [`io::ErrorKind::AlreadyExists`] if one is there.
pub(crate) fn create(path: &Path, content: &[u8]) -> io::Result<()> {
    staged(path, content)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opened by hand, so that the file gets ordinary permissions and not a secret's.
    let mut file = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |path| std::fs::File::create_new(path))?;
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}
