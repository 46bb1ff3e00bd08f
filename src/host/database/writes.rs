//! Changes the store.

use rusqlite::{Connection, ToSql};

use super::{Failure, search::write_findings};
use crate::{
    app::store::{Entry, Write, json},
    chess::board::Color,
    coach::{library::Fate, report::DIGEST_VERSION},
};

/// Within a transaction.
pub(super) fn apply(connection: &Connection, write: &Write) -> Result<(), Failure> {
    let run = |sql: &str, values: &[&dyn ToSql]| -> Result<usize, Failure> {
        Ok(connection.prepare_cached(sql)?.execute(values)?)
    };
    let replace = |sql: &str, values: &[&dyn ToSql]| match run(sql, values)? {
        0 => Err(Failure::Conflict),
        rows => Ok(rows),
    };
    match write {
        Write::Game { game, replaces } => {
            let used = game.used.as_millis() as i64;
            let (sql, last) = match replaces {
                None => (
                    "INSERT INTO games (id, revision, listed, finished, used_ms, state, pgn, profile, touched)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?, (SELECT coalesce(max(touched), 0) + 1 FROM games))",
                    &game.profile,
                ),
                Some(revision) => (
                    "UPDATE games SET revision = ?2, listed = ?3, finished = ?4, used_ms = ?5, state = ?6,
                       pgn = ?7, touched = (SELECT max(touched) + 1 FROM games)
                     WHERE id = ?1 AND revision = ?8",
                    revision,
                ),
            };
            let (listed, finished) = (&game.is_listed, &game.is_finished);
            replace(sql, &[&game.id, &game.revision, listed, finished, &used, &game.state, &game.pgn, last])?;
            match game.is_listed && game.is_finished {
                true => run("INSERT OR IGNORE INTO library (game, profile) VALUES (?, ?)", &[&game.id, &game.profile]),
                false => Ok(0),
            }
        }
        Write::Entry { game, entry, is_arrival } => {
            let Entry { played, source, facts } = &**entry;
            let identity = json(&facts.identity);
            run(
                "UPDATE library SET played = ?, source = ?, is_white = ?, half_points = ?, speed = ?, date = ?,
                   player = ?, opponent = ?, family = ?, opening = ?, pool = ?, rating = ?, level = ?, hash = ?,
                   arrival = ?, identity = ?, moves = ?, positions = ?, digested = 0
                 WHERE game = ?",
                &[
                    played,
                    &source.name(),
                    &facts.side.map(|side| side == Color::White),
                    &facts.fate.map(Fate::half_points),
                    &facts.speed.name(),
                    &facts.date,
                    &facts.player,
                    &facts.opponent,
                    &facts.family,
                    &facts.opening,
                    &facts.pool,
                    &facts.rating,
                    &facts.level,
                    &facts.identity.hash,
                    &is_arrival.then(|| crc32fast::hash(identity.as_bytes())),
                    &identity,
                    &facts.moves,
                    &facts.positions,
                    game,
                ],
            )
        }
        Write::Digest { game, digested } => {
            let findings = write_findings(digested.as_ref().map_or(&[], |one| &one.findings));
            run(
                "UPDATE library SET digested = ?, accuracy = ?, findings = ? WHERE game = ?",
                &[&DIGEST_VERSION, &digested.as_ref().and_then(|one| one.accuracy), &findings, game],
            )?;
            let keep = |digest: &String| {
                run("REPLACE INTO digests SELECT id, ?2 FROM games WHERE id = ?1", &[game, digest])
            };
            digested.as_ref().map_or(Ok(0), |one| keep(&one.digest))
        }
        Write::Clock { game, revision, used } => run(
            "UPDATE games SET used_ms = ?3 WHERE id = ?1 AND revision = ?2 AND used_ms < ?3",
            &[game, revision, &(used.as_millis() as i64)],
        ),
        Write::Result { profile, result } => {
            run(
                "INSERT INTO results (game, profile, date, opponent, opponent_name, opponent_rating,
                   is_white, half_points, rated, crowns)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                &[
                    &result.game,
                    profile,
                    &result.date,
                    &result.opponent,
                    &result.opponent_name,
                    &result.opponent_rating,
                    &(result.side == Color::White),
                    &result.fate.half_points(),
                    &result.is_rated,
                    &result.crowns,
                ],
            )
        }
        Write::Review { game, version, verdicts } => run(
            "REPLACE INTO reviews SELECT id, ?2, ?3 FROM games WHERE id = ?1 AND finished",
            &[game, version, verdicts],
        ),
        Write::Searched { game } => run("UPDATE library SET searched = 1 WHERE game = ?", &[game]),
        Write::RemoveGame { game } => run("DELETE FROM games WHERE id = ?", &[game]),
        Write::PruneGames { profile, keep } => run(
            "DELETE FROM games WHERE number IN (SELECT number FROM games
               WHERE profile = ? AND listed = 0 ORDER BY touched DESC LIMIT -1 OFFSET ?)",
            &[profile, &(*keep as i64)],
        ),
        Write::Card { profile, card } => {
            let (due, streak) = (card.due.map(|day| day.to_string()), card.streak as i64);
            run(
                "INSERT INTO cards (profile, position, pgn, due, failures, streak, memory) VALUES (?, ?, ?, ?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET due = ?4, failures = ?5, streak = ?6, memory = ?7",
                &[profile, &card.position, &card.pgn, &due, &card.failures, &streak, &card.memory.map(|memory| json(&memory))],
            )
        }
        Write::Document { document, replaces, content } => {
            let (id, revision, state) = (&document.id, &document.revision, &document.state);
            match replaces {
                None => run(
                    "INSERT INTO documents (id, revision, state, profile, kind) VALUES (?, ?, ?, ?, ?)",
                    &[id, revision, state, &document.profile, &document.kind],
                )?,
                Some(old) => replace(
                    "UPDATE documents SET revision = ?2, state = ?3, kind = ?4 WHERE id = ?1 AND revision = ?5",
                    &[id, revision, state, &document.kind, old],
                )?,
            };
            let keep = |content: &[u8]| run("REPLACE INTO contents VALUES (?, ?)", &[id, &content]);
            content.as_deref().map_or(Ok(0), keep)
        }
        Write::RemoveDocument { document } => run("DELETE FROM documents WHERE id = ?", &[document]),
        Write::PruneDocuments { profile, kind, keep } => run(
            "DELETE FROM documents WHERE number IN (SELECT number FROM documents
               WHERE profile = ? AND kind = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
            &[profile, kind, &(*keep as i64)],
        ),
        Write::AddProfile { name } => run("INSERT INTO profiles (name) VALUES (?)", &[name]),
        Write::RenameProfile { profile, name } => {
            replace("UPDATE profiles SET name = ? WHERE id = ?", &[name, profile])
        }
        Write::Preferences { profile, preferences } => {
            replace("UPDATE profiles SET preferences = ? WHERE id = ?", &[preferences, profile])
        }
        Write::ResetProfile { profile } => {
            for table in ["games", "results", "cards", "documents"] {
                run(&format!("DELETE FROM {table} WHERE profile = ?"), &[profile])?;
            }
            Ok(0)
        }
        Write::RemoveProfile { profile } => replace("DELETE FROM profiles WHERE id = ?", &[profile]),
    }
    .map(drop)
}
