//! The outside world of the static site: SQLite in the browser's own file system.

mod personalities;

use std::{cell::OnceCell, io, path::Path};

use rsqlite_vfs::{VfsFilesManager, transfer::DbTransfer};
use sqlite_wasm_vfs::sahpool::{OpfsSAHPoolCfgBuilder, OpfsSAHPoolUtil, install};

use self::personalities::Table;
use super::database::{Database, FILE};
use crate::app::{Config, Now, Refusal, Session, StoreError};

/// Two databases, each with its journal, and room to set a damaged one aside.
const SPARE_FILES: usize = 6;

thread_local! {
    static POOL: OnceCell<OpfsSAHPoolUtil> = const { OnceCell::new() };
}

pub fn now() -> Now {
    thread_local! {
        static BEGAN: web_time::Instant = web_time::Instant::now();
    }
    Now {
        elapsed: BEGAN.with(web_time::Instant::elapsed),
        date: chrono::Local::now().naive_local(),
    }
}

/// Takes the files in this folder, which no other worker may hold. Without a folder, it keeps
/// nothing beyond this run.
pub async fn open(folder: Option<String>) -> Result<Session, Refusal> {
    let unavailable = |cause: &dyn ToString| StoreError::Unavailable(cause.to_string());
    let database = match folder {
        None => Database::in_memory(),
        Some(folder) => {
            let options = OpfsSAHPoolCfgBuilder::new().directory(&folder).build();
            let pool = install::<sqlite_wasm_rs::WasmOsCallback>(&options, true).await;
            let pool = pool.map_err(|error| unavailable(&error))?;
            let files = pool.len().map_err(|error| unavailable(&error))?;
            // Without more room, the files that are there can still be used.
            pool.ensure_capacity(files + SPARE_FILES).await.ok();
            POOL.with(|cell| _ = cell.set(pool));
            Database::open_file(Path::new(FILE), rename)?
        }
    };
    let personalities = Table::open().map_err(|error| unavailable(&error))?;
    let mut session = Session::new(
        Box::new(database),
        Box::new(personalities),
        // A tab that is out of sight must be free to hand over to another.
        Config { reviewers: 1, ..Config::default() },
        None,
        now(),
        rand::random(),
    )?;
    session.restart_jobs();
    Ok(session)
}

fn rename(old: &Path, new: &Path) -> io::Result<()> {
    let (old, new) = (old.to_string_lossy(), new.to_string_lossy());
    POOL.with(|cell| {
        let pool = cell.get().ok_or(io::ErrorKind::NotFound)?;
        let moved = pool.export_db(&old).and_then(|bytes| pool.import_db_unchecked(&new, &bytes));
        moved
            .and_then(|()| pool.remove(&old))
            .map(drop)
            .map_err(|error| io::Error::other(error.to_string()))
    })
}
