//! The store in the data folder.

use std::{fs, path::Path};

use super::{Database, FILE, Failure, lock, old_files};
use crate::{
    app::{StoreError, store::Stored},
    host::files,
};

/// Hears how much is done, and how much there is.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(usize, usize);

impl Database {
    pub fn open(progress: Progress) -> Stored<Self> {
        let missing =
            || StoreError::Unavailable("there is no data folder; set UNDERSTUDY_DATA_DIR".into());
        Self::open_in(&files::data_folder().ok_or_else(missing)?, progress)
    }

    /// It takes in any files that an earlier release has left in the folder.
    pub fn open_in(folder: &Path, progress: Progress) -> Stored<Self> {
        let path = folder.join(FILE);
        let explain = |failure: Failure| failure.into_error(Some(&path));
        fs::create_dir_all(folder).map_err(|error| explain(error.into()))?;
        let mut database = Self::open_file(&path, |old, new| fs::rename(old, new))?;
        let _lock = lock(&path);
        old_files::take_in(folder, &mut database.connection, progress, &mut database.notices)
            .map_err(explain)?;
        Ok(database)
    }
}
