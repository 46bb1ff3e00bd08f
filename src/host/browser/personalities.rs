//! The user's own personalities, where there are no files: each one's text is a row.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::Connection;

use crate::{
    app::{CharacterId, Personalities, Refusal},
    engine::persona::{Personality, PersonalityError, file::parse},
};

pub(super) struct Table(Mutex<Connection>);

impl Table {
    pub fn open() -> rusqlite::Result<Self> {
        let connection = Connection::open("personalities.sqlite")?;
        connection.execute_batch(
            "CREATE TABLE IF NOT EXISTS personalities (
               -- It is new whenever the text is.
               number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, toml TEXT NOT NULL
             ) STRICT",
        )?;
        Ok(Self(connection.into()))
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, sql: &str, values: impl rusqlite::Params) -> Result<usize, Refusal> {
        self.connection()
            .execute(sql, values)
            .map_err(|error| Refusal::PersonalityFile(error.to_string()))
    }
}

impl Personalities for Table {
    fn list(&self) -> Vec<(CharacterId, u64)> {
        let rows = || -> rusqlite::Result<_> {
            let connection = self.connection();
            let mut statement =
                connection.prepare_cached("SELECT id, number FROM personalities ORDER BY id")?;
            let rows = statement.query_map([], |row| {
                Ok((row.get::<_, String>(0)?.into(), row.get::<_, u32>(1)?.into()))
            })?;
            rows.collect()
        };
        rows().unwrap_or_default()
    }

    fn load(&self, id: &CharacterId) -> Result<Personality, PersonalityError> {
        parse(
            &self
                .text(id)
                .map_err(|_| PersonalityError("it is not among your personalities".into()))?,
        )
    }

    fn identify(&self, file: &str, _: Option<&str>) -> CharacterId {
        CharacterId::File(file.into()).without_path()
    }

    fn text(&self, id: &CharacterId) -> Result<String, Refusal> {
        let sql = "SELECT toml FROM personalities WHERE id = ?";
        self.connection()
            .query_row(sql, [id.to_string()], |row| row.get(0))
            .map_err(|_| Refusal::NoCharacter)
    }

    fn create(&self, stem: &str, text: &str) -> Result<bool, Refusal> {
        let id = CharacterId::Own(stem.into()).to_string();
        Ok(self
            .change("INSERT OR IGNORE INTO personalities (id, toml) VALUES (?, ?)", (id, text))?
            == 1)
    }

    fn replace(&self, id: &CharacterId, text: &str) -> Result<(), Refusal> {
        self.change("REPLACE INTO personalities (id, toml) VALUES (?, ?)", (id.to_string(), text))
            .map(drop)
    }

    fn remove(&self, id: &CharacterId) -> Result<(), Refusal> {
        self.change("DELETE FROM personalities WHERE id = ?", [id.to_string()]).map(drop)
    }
}
