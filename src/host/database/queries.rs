//! Reads the store.

use std::time::Duration;

use rusqlite::{Row, ToSql};

use super::{Database, search::ORDER, writes};
use crate::{
    app::{
        Brief, Id, ProfileId, Query,
        store::{
            DayRating, Document, Finished, ListedGame, Store, Stored, StoredGame, StoredProfile,
            Which, Write,
        },
        view::Fate,
    },
    chess::board::Color,
    coach::Card,
};

impl Database {
    pub(super) fn rows<T>(
        &mut self,
        sql: &str,
        values: &[&dyn ToSql],
        read: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Stored<Vec<T>> {
        self.run(|connection| {
            let mut statement = connection.prepare_cached(sql)?;
            Ok(statement.query_map(values, &read)?.collect::<Result<_, _>>()?)
        })
    }
}

/// Where the ids of a profile's games of a kind are found, and their order from the oldest.
fn selection(which: Which) -> (&'static str, &'static str) {
    match which {
        Which::All => ("games WHERE profile = ? AND listed = 1", "number"),
        Which::Unfinished => ("games WHERE profile = ? AND listed = 1 AND finished = 0", "number"),
        Which::Own => ("library WHERE profile = ? AND is_white IS NOT NULL", "played, number"),
        Which::Unsearched => (
            "library WHERE profile = ? AND is_white IS NOT NULL AND NOT searched",
            "played, number",
        ),
    }
}

fn document(row: &Row) -> rusqlite::Result<Document> {
    let (id, profile, kind, revision, state) = row.try_into()?;
    Ok(Document { id, profile, kind, revision, state })
}

impl Store for Database {
    fn has_changed(&mut self) -> bool {
        let known = self.data_version;
        let Ok(versions) = self.rows("PRAGMA data_version", &[], |row| row.get(0)) else {
            return false;
        };
        self.data_version = versions.first().copied();
        known != self.data_version
    }

    fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn profiles(&mut self) -> Stored<Vec<StoredProfile>> {
        self.rows("SELECT id, name, preferences FROM profiles ORDER BY id", &[], |row| {
            let (id, name, preferences) = row.try_into()?;
            Ok(StoredProfile { id, name, preferences })
        })
    }

    fn game(&mut self, id: &str) -> Stored<Option<StoredGame>> {
        let sql = "SELECT id, profile, revision, listed, finished, pgn, state, used_ms FROM games WHERE id = ?";
        let mut games = self.rows(sql, &[&id], |row| {
            let (id, profile, revision, is_listed, is_finished, pgn, state, used) =
                row.try_into()?;
            let used = Duration::from_millis(i64::unsigned_abs(used));
            Ok(StoredGame { id, profile, revision, is_listed, is_finished, pgn, state, used })
        })?;
        Ok(games.pop())
    }

    fn list_unfinished(
        &mut self,
        profile: ProfileId,
        offset: usize,
        count: usize,
    ) -> Stored<Vec<ListedGame>> {
        let sql = "SELECT id, state FROM games WHERE profile = ? AND listed = 1 AND finished = 0
                   ORDER BY touched DESC LIMIT ? OFFSET ?";
        self.rows(sql, &[&profile, &(count as i64), &(offset as i64)], |row| {
            let (id, state) = row.try_into()?;
            Ok(ListedGame { id, state, ..ListedGame::default() })
        })
    }

    fn list_library(
        &mut self,
        query: &Query,
        offset: usize,
        count: usize,
    ) -> Stored<Vec<ListedGame>> {
        self.search_games(query, offset, count)
    }

    fn count_library(&mut self, query: &Query) -> Stored<usize> {
        let sql = |conditions: &str| format!("SELECT count(*) FROM library WHERE {conditions}");
        Ok(self.search(query, sql, |row| row.get::<_, u32>(0))?.pop().unwrap_or(0) as usize)
    }

    fn library_ids(&mut self, query: &Query, count: usize) -> Stored<Vec<Id>> {
        // The plus keeps it from walking through all games in order, to find the few that lack a digest.
        let order = if query.is_digested == Some(false) {
            &ORDER.replace("played", "+played")
        } else {
            ORDER
        };
        let sql = |conditions: &str| {
            format!(
                "SELECT game FROM library WHERE number IN
                   (SELECT number FROM library WHERE {conditions} {order} LIMIT {count}) {ORDER}"
            )
        };
        self.search(query, sql, |row| row.get(0))
    }

    fn digests(&mut self, query: &Query, count: usize) -> Stored<Vec<(Id, String)>> {
        let sql = |conditions: &str| {
            format!(
                "SELECT game, digest FROM library JOIN digests USING (game) WHERE {conditions} {ORDER} LIMIT {count}"
            )
        };
        self.search(query, sql, |row| row.try_into())
    }

    fn briefs(&mut self, query: &Query, count: usize) -> Stored<Vec<(Id, Brief)>> {
        let sql = |conditions: &str| {
            format!(
                "SELECT game, moves, is_white, level, half_points FROM library
                 WHERE {conditions} AND is_white IS NOT NULL AND moves > '' {ORDER} LIMIT {count}"
            )
        };
        self.search(query, sql, |row| {
            let (id, moves, is_white, rating) = row.try_into()?;
            let side = if is_white { Color::White } else { Color::Black };
            Ok((
                id,
                Brief {
                    moves,
                    side,
                    fate: row.get::<_, Option<u8>>(4)?.map(Fate::of_half_points),
                    rating,
                },
            ))
        })
    }

    fn uncatalogued(&mut self) -> Stored<Vec<Id>> {
        self.rows("SELECT game FROM library WHERE hash IS NULL", &[], |row| row.get(0))
    }

    fn lookalikes(&mut self, profile: ProfileId, hash: &str) -> Stored<Vec<(Id, String, bool)>> {
        let sql = "SELECT game, identity, is_white IS NOT NULL FROM library WHERE hash = ? AND profile = ?";
        self.rows(sql, &[&hash, &profile], |row| row.try_into())
    }

    fn players(&mut self, profile: ProfileId) -> Stored<Vec<String>> {
        let sql = "SELECT DISTINCT player FROM library WHERE profile = ? AND is_white IS NOT NULL AND player > ''";
        self.rows(sql, &[&profile], |row| row.get(0))
    }

    fn day_ratings(&mut self, profile: ProfileId) -> Stored<Vec<DayRating>> {
        // SQLite takes the other columns from the row with the maximum.
        let sql = "SELECT pool, speed, date, rating, level, count(*), max(played) FROM library
                   WHERE profile = ? AND rating IS NOT NULL GROUP BY pool, speed, date ORDER BY pool, speed, date";
        self.rows(sql, &[&profile], |row| {
            let (pool, speed, date, rating, level, games) = row.try_into()?;
            Ok(DayRating { pool, speed, date, rating, level, games })
        })
    }

    fn count_games(&mut self, profile: ProfileId, which: Which) -> Stored<usize> {
        let sql = format!("SELECT count(*) FROM {}", selection(which).0);
        Ok(self.rows(&sql, &[&profile], |row| row.get::<_, u32>(0))?.pop().unwrap_or(0) as usize)
    }

    fn game_ids(&mut self, profile: ProfileId, which: Which) -> Stored<Vec<Id>> {
        let (games, order) = selection(which);
        let id = if games.starts_with("games") { "id" } else { "game" };
        self.rows(&format!("SELECT {id} FROM {games} ORDER BY {order}"), &[&profile], |row| {
            row.get(0)
        })
    }

    fn review(&mut self, game: &str, version: u32) -> Stored<Option<String>> {
        let sql = "SELECT verdicts FROM reviews WHERE game = ? AND version = ?";
        Ok(self.rows(sql, &[&game, &version], |row| row.get(0))?.pop())
    }

    fn results(&mut self, profile: ProfileId) -> Stored<Vec<Finished>> {
        let sql = "SELECT game, date, opponent, opponent_name, opponent_rating, rated, is_white, half_points, crowns
                   FROM results WHERE profile = ? ORDER BY number";
        self.rows(sql, &[&profile], |row| {
            let (game, date, opponent, opponent_name, opponent_rating, is_rated) =
                row.try_into()?;
            let side = if row.get(6)? { Color::White } else { Color::Black };
            let fate = Fate::of_half_points(row.get(7)?);
            Ok(Finished {
                game,
                date,
                opponent,
                opponent_name,
                opponent_rating,
                side,
                fate,
                is_rated,
                crowns: row.get(8)?,
            })
        })
    }

    fn cards(&mut self, profile: ProfileId) -> Stored<Vec<Card>> {
        let sql = "SELECT position, pgn, failures, streak, due, memory FROM cards WHERE profile = ? ORDER BY number";
        self.rows(sql, &[&profile], |row| {
            let (position, pgn, failures) = row.try_into()?;
            let due = row.get::<_, Option<String>>(4)?.map(|day| day.parse().unwrap_or_default());
            let streak = row.get::<_, i64>(3)? as usize;
            Ok(Card {
                position,
                pgn,
                due,
                failures,
                streak,
                memory: row
                    .get::<_, Option<String>>(5)?
                    .and_then(|text| serde_json::from_str(&text).ok()),
            })
        })
    }

    fn document(&mut self, id: &str) -> Stored<Option<Document>> {
        let sql = "SELECT id, profile, kind, revision, state FROM documents WHERE id = ?";
        Ok(self.rows(sql, &[&id], document)?.pop())
    }

    fn documents(&mut self, profile: ProfileId) -> Stored<Vec<Document>> {
        let sql = "SELECT id, profile, kind, revision, state FROM documents WHERE profile = ? ORDER BY number DESC";
        self.rows(sql, &[&profile], document)
    }

    fn content(&mut self, document: &str) -> Stored<Option<Vec<u8>>> {
        let sql = "SELECT content FROM contents WHERE document = ?";
        Ok(self.rows(sql, &[&document], |row| row.get(0))?.pop())
    }

    fn write(&mut self, all: &[Write]) -> Stored<()> {
        self.run(|connection| {
            let transaction = connection.transaction()?;
            for write in all {
                writes::apply(&transaction, write)?;
            }
            Ok(transaction.commit()?)
        })
    }
}
