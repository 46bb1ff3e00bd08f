//! The store, in SQLite: opening it, and what is done when it is damaged.

#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
mod old_files;
mod queries;
mod search;
#[cfg(test)]
mod tests;
mod writes;

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{
    Connection, ErrorCode, OpenFlags, TransactionBehavior, ffi, params_from_iter, types::Value,
};

use crate::{
    app::{StoreError, store::Stored},
    chess::text::printable,
};

pub const FILE: &str = "understudy.sqlite";
/// The version that is written, and the newest that is read.
const FORMAT: u32 = 3;
/// Each comes after those that it refers to.
const TABLES: [&str; 10] = [
    "profiles",
    "games",
    "library",
    "reviews",
    "digests",
    "results",
    "cards",
    "documents",
    "contents",
    "adopted",
];
/// How long another copy's write is waited for.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// Gives a file another name.
type Rename = fn(&Path, &Path) -> io::Result<()>;

pub struct Database {
    connection: Connection,
    /// `None` in memory.
    path: Option<PathBuf>,
    rename: Rename,
    /// SQLite's count of other connections' writes, when it was last asked for.
    data_version: Option<i64>,
    notices: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another copy has changed it")]
    Conflict,
    #[error("it needs a newer version")]
    Newer,
}

impl Failure {
    fn sqlite(&self) -> Option<&ffi::Error> {
        if let Self::Sqlite(error) = self { error.sqlite_error() } else { None }
    }

    fn is_damage(&self) -> bool {
        let code = self.sqlite().map(|error| error.code);
        matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
    }

    /// As when another copy has set the file aside.
    fn is_moved(&self) -> bool {
        self.sqlite().is_some_and(|error| error.extended_code.get() == ffi::SQLITE_READONLY_DBMOVED)
    }

    fn into_error(self, path: Option<&Path>) -> StoreError {
        let name = path.map_or("the store".into(), |path| printable(&path.display().to_string()));
        match (self.sqlite().map(|error| error.code), self) {
            (Some(ErrorCode::DiskFull), _) => StoreError::Full,
            (_, Self::Io(error)) if error.kind() == io::ErrorKind::StorageFull => StoreError::Full,
            (Some(ErrorCode::ConstraintViolation), _) | (_, Self::Conflict) => StoreError::Conflict,
            (_, Self::Newer) => StoreError::Newer(name),
            (_, other) => {
                StoreError::Unavailable(format!("{name}: {}", printable(&other.to_string())))
            }
        }
    }
}

impl Database {
    pub fn open_file(path: &Path, rename: Rename) -> Stored<Self> {
        let (_lock, mut notices) = (lock(path), Vec::new());
        let connection = match connect(path) {
            Err(failure) if failure.is_damage() => set_aside(path, rename, &mut notices),
            connection => connection,
        };
        let connection = connection.map_err(|failure| failure.into_error(Some(path)))?;
        Ok(Self { connection, path: Some(path.into()), rename, data_version: None, notices })
    }

    /// It keeps nothing beyond this run.
    pub fn in_memory() -> Self {
        let connection = Connection::open_in_memory().map_err(Failure::from).and_then(prepare);
        let connection = connection.expect("only a lack of memory can prevent it");
        Self {
            connection,
            path: None,
            rename: |_, _| Ok(()),
            data_version: None,
            notices: Vec::new(),
        }
    }

    /// Damage may be met at any time. Then the work is done again, on what could be saved.
    fn run<T>(&mut self, work: impl Fn(&mut Connection) -> Result<T, Failure>) -> Stored<T> {
        let result = match work(&mut self.connection) {
            Err(failure) if failure.is_damage() || failure.is_moved() => {
                self.reopen().and_then(|()| work(&mut self.connection))
            }
            result => result,
        };
        result.map_err(|failure| failure.into_error(self.path.as_deref()))
    }

    fn reopen(&mut self) -> Result<(), Failure> {
        let Some(path) = &self.path else { return Ok(()) };
        // Windows renames no file that is open.
        self.connection = Connection::open_in_memory()?;
        self.data_version = None;
        let _lock = lock(path);
        // Another copy may have replaced the file already.
        let is_sound = |connection: &Connection| {
            let verdict = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0));
            verdict.is_ok_and(|verdict: String| verdict == "ok")
        };
        self.connection = match connect(path) {
            Ok(connection) if is_sound(&connection) => connection,
            Err(failure) if !failure.is_damage() => return Err(failure),
            damaged => {
                drop(damaged);
                set_aside(path, self.rename, &mut self.notices)?
            }
        };
        Ok(())
    }
}

/// Keeps other copies from opening the store until it is dropped. Where no lock can be made,
/// nothing can be written either.
fn lock(path: &Path) -> Option<File> {
    let file = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(path.with_extension("lock"))
        .ok()?;
    file.lock().ok().map(|()| file)
}

fn connect(path: &Path) -> Result<Connection, Failure> {
    // A folder's name is never read as a URI.
    prepare(Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?)
}

fn prepare(mut connection: Connection) -> Result<Connection, Failure> {
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    let steps =
        [include_str!("schema.sql"), include_str!("library.sql"), include_str!("crowns.sql")];
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        FORMAT => {}
        // With the first, the file shrinks again when an upload or a game is removed.
        format @ 0..FORMAT => connection.execute_batch(&format!(
            "PRAGMA auto_vacuum = FULL; BEGIN; {} PRAGMA user_version = {FORMAT}; COMMIT;",
            steps[format as usize..].concat()
        ))?,
        _ => return Err(Failure::Newer),
    }
    connection.pragma_update(None, "foreign_keys", true)?;
    Ok(connection)
}

/// Renames a damaged store, and starts a new one with all that can still be read of it.
fn set_aside(
    path: &Path,
    rename: Rename,
    notices: &mut Vec<String>,
) -> Result<Connection, Failure> {
    let time = chrono::Local::now().format("%Y%m%d-%H%M%S%.3f");
    let aside = path.with_added_extension(format!("damaged-{time}"));
    rename(path, &aside)?;
    let mut connection = connect(path)?;
    let transaction = connection.transaction()?;
    if let Ok(damaged) = Connection::open_with_flags(&aside, OpenFlags::SQLITE_OPEN_READ_ONLY) {
        // Without this, a file that is cut short cannot be read at all.
        damaged.pragma_update(None, "writable_schema", true).ok();
        for table in TABLES {
            // Each pass ends at the damage, so one comes from each side of it.
            for order in ["", "ORDER BY rowid DESC"] {
                copy_rows(&damaged, &transaction, table, order).ok();
            }
        }
    }
    // What the library has lost is worked out again.
    transaction.execute_batch(
        "INSERT OR IGNORE INTO library (game, profile) SELECT id, profile FROM games WHERE listed AND finished;
         UPDATE library SET digested = 0 WHERE game NOT IN (SELECT game FROM digests)
           OR game NOT IN (SELECT game FROM reviews);",
    )?;
    let games: u32 =
        transaction.query_row("SELECT count(*) FROM games WHERE listed", [], |row| row.get(0))?;
    transaction.commit()?;
    notices.push(format!(
        "The store was damaged, and has been set aside as {}. {}",
        aside.display(),
        match games {
            0 => "No game could be read from it.".into(),
            _ => format!("A new one holds all that could be read, with {games} of its games."),
        }
    ));
    Ok(connection)
}

fn copy_rows(from: &Connection, to: &Connection, table: &str, order: &str) -> rusqlite::Result<()> {
    let mut select = from.prepare(&format!("SELECT * FROM {table} {order}"))?;
    let columns = select.column_count();
    let marks = vec!["?"; columns].join(", ");
    let mut insert = to.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({marks})"))?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let values: Result<Vec<Value>, _> = (0..columns).map(|column| row.get(column)).collect();
        // A row whose game or profile is lost is left out.
        values.and_then(|values| insert.execute(params_from_iter(values))).ok();
    }
    Ok(())
}
