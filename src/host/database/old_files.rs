//! Takes in the files in which releases before 0.2 kept games, the record and practice.

use std::{
    collections::{BTreeMap, HashMap},
    fs::{self, File},
    path::{Path, PathBuf},
};

use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, de::DeserializeOwned};

use super::{Failure, folder::Progress, writes::apply};
use crate::{
    app::{
        CharacterId, ProfileId, YOU, adopt_saved_game,
        store::{Finished, Write},
        view::Fate,
    },
    chess::{board::Color, pgn::Reader, text::Decoder},
    coach::Card,
    host::personalities::Folder,
};

const FINISHED: &str = "games";
const UNFINISHED: &str = "unfinished";
const RECORD: &str = "record.json";
const PRACTICE: &str = "practice.json";
/// Where the files go once they are in the store.
const TAKEN_IN: &str = "before-0.2";
const JSON_FORMAT: u64 = 1;
const MAX_JSON_BYTES: usize = 64 << 20;

#[derive(Default, Deserialize)]
struct OldRecord {
    games: Vec<OldResult>,
}

#[derive(Deserialize)]
struct OldResult {
    id: String,
    date: String,
    opponent: String,
    opponent_rating: Option<u32>,
    color: String,
    result: Fate,
    rated: bool,
}

#[derive(Default, Deserialize)]
struct OldPractice {
    searched_games: Vec<String>,
    cards: Vec<Card>,
}

struct Intake<'a> {
    folder: &'a Path,
    /// In a transaction.
    connection: &'a Connection,
    profile: ProfileId,
    /// The files that cannot be read, each with the reason.
    unread: Vec<(PathBuf, String)>,
}

/// One transaction takes in all of them, and only then are they moved. What has been taken in is
/// noted, so that nothing comes twice if the move is cut short.
pub(super) fn take_in(
    folder: &Path,
    connection: &mut Connection,
    progress: Progress,
    notices: &mut Vec<String>,
) -> Result<(), Failure> {
    let parts = [FINISHED, UNFINISHED, RECORD, PRACTICE].map(|name| folder.join(name));
    if !parts.iter().any(|path| path.exists()) {
        return Ok(());
    }
    let transaction = connection.transaction()?;
    let profile = oldest_profile(&transaction)?;
    let mut intake = Intake { folder, connection: &transaction, profile, unread: Vec::new() };
    let (record, practice) = (intake.json(RECORD)?, intake.json(PRACTICE)?);
    intake.games(record, progress)?;
    intake.practice(practice)?;
    let unread = intake.unread;
    transaction.commit()?;

    let kept = free_name(folder);
    let moved = fs::create_dir(&kept).and_then(|()| {
        let mut left = parts.iter().filter(|path| path.exists());
        left.try_for_each(|path| fs::rename(path, kept.join(path.file_name().unwrap_or_default())))
    });
    match moved {
        Ok(()) => _ = fs::remove_file(folder.join("record.lock")),
        Err(error) => notices.push(format!(
            "Your earlier files are in the store, but cannot be moved out of the way: {error}."
        )),
    }
    if let Some((path, reason)) = unread.first() {
        let name = kept.join(path.strip_prefix(folder).unwrap_or(path));
        let others = match unread.len() - 1 {
            0 => String::new(),
            more => format!(" So it is with {more} more in that folder."),
        };
        notices.push(format!(
            "{} could not be taken in, and is kept as it is: {reason}.{others}",
            name.display()
        ));
    }
    Ok(())
}

fn oldest_profile(connection: &Connection) -> Result<ProfileId, Failure> {
    let oldest = connection.query_row("SELECT id FROM profiles ORDER BY id", [], |row| row.get(0));
    if let Some(id) = oldest.optional()? {
        return Ok(id);
    }
    apply(connection, &Write::AddProfile { name: YOU.into() })?;
    oldest_profile(connection)
}

fn free_name(folder: &Path) -> PathBuf {
    let (mut path, mut number) = (folder.join(TAKEN_IN), 1);
    while path.exists() {
        number += 1;
        path = folder.join(format!("{TAKEN_IN}-{number}"));
    }
    path
}

impl Intake<'_> {
    /// Whether this has never been taken in, which it now is.
    fn is_new(&self, kind: &str, name: &str) -> Result<bool, Failure> {
        let mut note =
            self.connection.prepare_cached("INSERT OR IGNORE INTO adopted VALUES (?)")?;
        Ok(note.execute([format!("{kind} {name}")])? == 1)
    }

    /// A file that is missing or damaged gives the default. One that cannot be opened ends the
    /// intake, which is then tried again at the next start.
    fn json<T: Default + DeserializeOwned>(&mut self, name: &str) -> Result<T, Failure> {
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(T::default());
        }
        let text = Decoder::new(File::open(&path)?).read_all(MAX_JSON_BYTES);
        let value =
            serde_json::from_str::<serde_json::Value>(&text.ok().flatten().unwrap_or_default());
        if value.as_ref().is_ok_and(|value| value["format"].as_u64() > Some(JSON_FORMAT)) {
            self.unread.push((path, "it needs a newer version of Understudy".into()));
            return Ok(T::default());
        }
        Ok(value.and_then(serde_json::from_value).unwrap_or_else(|damage| {
            self.unread.push((path, format!("it is damaged ({damage})")));
            T::default()
        }))
    }

    /// By their ids, which start with the time at which they were played.
    fn files(&self, part: &str) -> Result<BTreeMap<String, PathBuf>, Failure> {
        let (folder, mut files) = (self.folder.join(part), BTreeMap::new());
        for entry in
            folder.is_dir().then(|| fs::read_dir(folder)).transpose()?.into_iter().flatten()
        {
            let path = entry?.path();
            if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pgn"))
                && path.is_file()
            {
                files.insert(path.file_stem().unwrap_or_default().to_string_lossy().into(), path);
            }
        }
        Ok(files)
    }

    /// The record gives the order and the results. Games that it lacks follow, in the order played.
    fn games(&mut self, record: OldRecord, progress: Progress) -> Result<(), Failure> {
        // A kill may have left a finished game's unfinished file behind.
        let mut files = self.files(UNFINISHED)?;
        files.append(&mut self.files(FINISHED)?);
        let (total, mut opponents) = (files.len(), HashMap::new());
        for old in record.games {
            let read = files.remove(&old.id).map(|path| self.game(&old.id, path)).transpose()?;
            // Only its file can tell a clone from the character of the same name.
            if let Some(read) = read.flatten() {
                opponents.insert(old.opponent.clone(), read.opponent);
            }
            let opponent = opponents.get(&old.opponent).cloned();
            self.result(Finished {
                game: old.id,
                date: old.date,
                opponent: opponent.unwrap_or(CharacterId::built_in(&old.opponent).into()),
                opponent_name: old.opponent,
                opponent_rating: old.opponent_rating,
                side: if old.color == "Black" { Color::Black } else { Color::White },
                fate: old.result,
                is_rated: old.rated,
                crowns: None,
            })?;
            progress(total - files.len(), total);
        }
        while let Some((id, path)) = files.pop_first() {
            if let Some(result) = self.game(&id, path)? {
                self.result(result)?;
            }
            progress(total - files.len(), total);
        }
        Ok(())
    }

    /// Returns what the game counts as for the profile.
    fn game(&mut self, id: &str, path: PathBuf) -> Result<Option<Finished>, Failure> {
        let personalities = Folder::within(self.folder);
        let adopted = match Reader::new(File::open(&path)?).record(1) {
            Ok(record) => adopt_saved_game(id.into(), self.profile, record, &personalities)
                .map_err(|refusal| refusal.to_string().trim_end_matches('.').to_lowercase()),
            Err(damage) => Err(damage.to_string()),
        };
        match adopted {
            Ok((writes, result)) => {
                if self.is_new("game", id)? {
                    writes.iter().try_for_each(|write| apply(self.connection, write))?;
                }
                Ok(result)
            }
            Err(reason) => {
                self.unread.push((path, reason));
                Ok(None)
            }
        }
    }

    fn result(&self, result: Finished) -> Result<(), Failure> {
        if self.is_new("result", &result.game)? {
            apply(self.connection, &Write::Result { profile: self.profile, result })?;
        }
        Ok(())
    }

    fn practice(&self, practice: OldPractice) -> Result<(), Failure> {
        for game in practice.searched_games {
            apply(self.connection, &Write::Searched { game })?;
        }
        for card in practice.cards {
            if self.is_new("card", &card.position)? {
                apply(self.connection, &Write::Card { profile: self.profile, card })?;
            }
        }
        Ok(())
    }
}
