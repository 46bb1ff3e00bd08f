//! One file that holds a profile, to keep it safe or to move it to another device.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Session, shelf::Shelf, tournaments::TOURNAMENT};
use crate::{
    app::{
        CharacterId, Id, Player, ProfileId, Refusal, Reply,
        game::State,
        import::Account,
        profile::{MAX_NAME_CHARS, checked_name},
        store::{Document, Finished, Stored, StoredGame, Which, Write, json},
        study,
        tournament::{Competition, Competitor},
    },
    chess::{
        board::Color,
        text::{ascii_slug, counted, excerpt},
    },
    coach::Card,
    engine::persona::file::parse as parse_personality,
};

/// The version that is written, and the newest that is read.
const FORMAT: u32 = 1;
const MARK: &str = "\"understudy_backup\"";

#[derive(Deserialize)]
struct Header {
    understudy_backup: u32,
}

/// Reviews are left out, since they are large and are made again when a game is opened.
#[derive(Deserialize, Serialize)]
struct Backup {
    understudy_backup: u32,
    name: String,
    preferences: Option<String>,
    /// Oldest first, as are the results.
    games: Vec<BackedGame>,
    results: Vec<Finished>,
    searched: Vec<Id>,
    cards: Vec<Card>,
    reports: Vec<BackedDocument>,
    #[serde(default)]
    studies: Vec<BackedDocument>,
    #[serde(default)]
    tournaments: Vec<BackedDocument>,
    #[serde(default)]
    accounts: Vec<Account>,
    /// The text of each, by its name.
    #[serde(default)]
    shelves: BTreeMap<String, String>,
    /// The id and the text of each of the user's own.
    personalities: Vec<(CharacterId, String)>,
}

#[derive(Deserialize, Serialize)]
struct BackedGame {
    id: Id,
    pgn: String,
    state: State,
    used: Duration,
}

#[derive(Deserialize, Serialize)]
struct BackedDocument {
    id: Id,
    kind: String,
    state: String,
    content: String,
}

/// Whether a file starts as a backup does.
pub(super) fn is_backup(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]);
    start.trim_start_matches(['\u{feff}', '{', ' ', '\t', '\r', '\n']).starts_with(MARK)
}

impl Backup {
    /// Gives characters other ids. No path on this machine leaves it, and none comes in.
    fn change_ids(&mut self, changed: &HashMap<CharacterId, CharacterId>) {
        let change = |id: CharacterId| changed.get(&id).cloned().unwrap_or(id).without_path();
        for game in &mut self.games {
            for side in Color::ALL {
                if let Player::Character { id, .. } = &mut game.state.players[side] {
                    *id = change(id.clone());
                }
            }
        }
        for result in &mut self.results {
            result.opponent = change(result.opponent.clone().into()).into();
        }
        for tournament in &mut self.tournaments {
            let Some(mut competition) = Competition::read(&tournament.state) else { continue };
            for entrant in &mut competition.entrants {
                match entrant {
                    Competitor::Character { id, .. } => *id = change(id.clone()),
                    // Elsewhere that number is somebody else's.
                    Competitor::Person { profile, .. } => *profile = None,
                    Competitor::Host => {}
                }
            }
            tournament.state = json(&competition);
        }
    }
}

impl Session {
    pub(super) fn back_up(&mut self, profile: ProfileId) -> Result<Reply, Refusal> {
        let (mut games, mut reports, mut studies) = (Vec::new(), Vec::new(), Vec::new());
        let mut tournaments = Vec::new();
        for id in self.store.game_ids(profile, Which::All)? {
            // A game whose state is damaged could not be restored.
            if let Some(StoredGame { id, pgn, state, used, .. }) = self.store.game(&id)?
                && let Ok(state) = serde_json::from_str(&state)
            {
                games.push(BackedGame { id, pgn, state, used });
            }
        }
        for Document { id, kind, state, .. } in self.store.documents(profile)?.into_iter().rev() {
            let list = match &*kind {
                super::jobs::LASTING => &mut reports,
                study::KEPT => &mut studies,
                TOURNAMENT => &mut tournaments,
                _ => continue,
            };
            if let Some(content) = self.store.content(&id)? {
                let content = String::from_utf8_lossy(&content).into();
                list.push(BackedDocument { id, kind, state, content });
            }
        }
        let (mut searched, unsearched) = (
            self.store.game_ids(profile, Which::Own)?,
            self.store.game_ids(profile, Which::Unsearched)?,
        );
        let unsearched = std::collections::HashSet::<Id>::from_iter(unsearched);
        searched.retain(|id| !unsearched.contains(id));
        let mut shelves = BTreeMap::new();
        for shelf in Shelf::ALL {
            let shelved = self.shelved(profile, shelf)?;
            shelves.extend(shelved.revision.map(|_| (shelf.name().into(), shelved.text)));
        }
        let own = self.cast.files.list().into_iter();
        let stored = self.profiles.iter().find(|stored| stored.id == profile);
        let mut backup = Backup {
            understudy_backup: FORMAT,
            name: self.profile_name(profile),
            preferences: stored.and_then(|stored| stored.preferences.clone()),
            games,
            results: self.store.results(profile)?,
            searched,
            cards: self.store.cards(profile)?,
            reports,
            studies,
            tournaments,
            shelves,
            accounts: self.accounts(profile)?.into_iter().map(|(_, account)| account).collect(),
            personalities: own
                .filter_map(|(id, _)| Some((id.clone(), self.cast.files.text(&id).ok()?)))
                .collect(),
        };
        backup.change_ids(&HashMap::new());
        let name = format!("understudy-{}-{}.json", ascii_slug(&backup.name), self.now.date.date());
        Ok(Reply::Backup { name, text: json(&backup) })
    }

    /// It adds what is missing and removes nothing, so a file can go back and forth.
    pub(super) fn restore_backup(&mut self, bytes: &[u8]) -> Result<Reply, Refusal> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let damaged = |error: serde_json::Error| Refusal::BadBackup(excerpt(&error.to_string()));
        if !is_backup(bytes) {
            return Err(Refusal::NoBackup);
        }
        let text = str::from_utf8(bytes).map_err(|error| Refusal::BadBackup(error.to_string()))?;
        if serde_json::from_str::<Header>(text).map_err(damaged)?.understudy_backup > FORMAT {
            return Err(Refusal::NewerBackup);
        }
        let mut backup: Backup = serde_json::from_str(text).map_err(damaged)?;
        let mut changed = HashMap::new();
        for (id, text) in &backup.personalities {
            // One that could not be read where it came from has no use here.
            if parse_personality(text).is_ok() {
                changed.insert(id.clone(), self.cast.adopt(id, text)?);
            }
        }
        backup.change_ids(&changed);

        let profiles = self.profiles.len();
        let profile = self.profile_for(&backup)?;
        let mut writes = self.restored_games(profile, backup.games)?;
        let games = writes.len();
        writes.extend(backup.results.into_iter().map(|result| Write::Result { profile, result }));
        writes.extend(backup.searched.into_iter().map(|game| Write::Searched { game }));
        let known = self.store.cards(profile)?;
        let known = HashMap::<_, _>::from_iter(known.iter().map(|card| (&card.position, card)));
        for card in backup.cards {
            // Of two cards for one position, the later has more failures, or a longer run since.
            let is_later = |old: &&Card| (card.failures, card.streak) > (old.failures, old.streak);
            if known.get(&card.position).is_none_or(is_later) {
                writes.push(Write::Card { profile, card });
            }
        }
        let studies = backup.studies.len();
        for BackedDocument { id, kind, state, content } in
            backup.reports.into_iter().chain(backup.studies).chain(backup.tournaments)
        {
            let is_known = self.store.document(&id)?.is_some();
            let document = Document { id, profile, kind, revision: self.rng.random(), state };
            if is_known && document.kind == TOURNAMENT {
                writes.extend(self.merged_tournament(document, content.as_bytes()));
            } else if is_known {
                writes.extend(self.merged_study(document, content.as_bytes()));
            } else {
                let content = Some(content.as_bytes().into());
                writes.push(Write::Document { document, replaces: None, content });
            }
        }
        for shelf in Shelf::ALL {
            writes.extend(
                backup
                    .shelves
                    .remove(shelf.name())
                    .and_then(|text| self.merged_shelf(profile, shelf, text)),
            );
        }
        for account in &backup.accounts {
            if self.stored_account(profile, account)?.is_none() {
                writes.push(self.account_write(profile, account)?);
            }
        }
        let has_none =
            self.profiles.iter().any(|stored| stored.id == profile && stored.preferences.is_none());
        if let Some(preferences) = backup.preferences.filter(|_| has_none) {
            writes.push(Write::Preferences { profile, preferences });
        }
        self.write(&writes)?;
        self.read_again();
        let name = self.profile_name(profile);
        let text = match games {
            _ if self.profiles.len() > profiles => {
                format!(
                    "The backup is now the new profile {name}, with {}. Your other profiles are as they were.",
                    counted(games, "game")
                )
            }
            0 => format!("The profile {name} had all of the backup's games already."),
            _ => {
                format!("The backup has brought {} to the profile {name}.", counted(games, "game"))
            }
        };
        let text = if studies > 0 { format!("{text} Its studies are there too.") } else { text };
        Ok(Reply::Restored { profile, text })
    }

    /// The one that shares a game or a study with it; or else an empty one of its name; or else a new one,
    /// since two people may both be called You.
    fn profile_for(&mut self, backup: &Backup) -> Result<ProfileId, Refusal> {
        for game in &backup.games {
            if let Some(stored) = self.store.game(&game.id)? {
                return Ok(stored.profile);
            }
        }
        for document in backup.studies.iter().chain(&backup.tournaments) {
            if let Some(stored) = self.store.document(&document.id)? {
                return Ok(stored.profile);
            }
        }
        for profile in Vec::from_iter(self.profiles.iter().map(|stored| stored.id)) {
            if self
                .standing(profile)?
                .games
                .first()
                .is_some_and(|first| backup.results.contains(first))
            {
                return Ok(profile);
            }
        }
        let name = checked_name(&backup.name)?;
        if let Ok(profile) = self.find_profile(name)
            && self.store.count_games(profile, Which::All)? + self.standing(profile)?.games.len()
                == 0
        {
            return Ok(profile);
        }
        let (stem, mut free, mut number) =
            (String::from_iter(name.chars().take(MAX_NAME_CHARS - 3)), name.to_owned(), 1);
        while self.find_profile(&free).is_ok() {
            number += 1;
            free = format!("{stem} {number}");
        }
        self.add_profile(&free)?;
        self.find_profile(&free)
    }

    /// Two devices may each have imported one game.
    fn has_twin(&mut self, game: &StoredGame) -> Stored<bool> {
        let live = self.restore(game).ok();
        let Some(live) = live
            .filter(|live| live.state.own_side().is_none() && live.state.library_side().is_some())
        else {
            return Ok(false);
        };
        Ok(self.twin(game.profile, &live.entry().facts.identity)?.is_some_and(|(_, is_own)| is_own))
    }

    /// A game that is here already gives way only if it is unfinished, and has come less far.
    fn restored_games(
        &mut self,
        profile: ProfileId,
        games: Vec<BackedGame>,
    ) -> Result<Vec<Write>, Refusal> {
        let mut writes = Vec::new();
        for BackedGame { id, pgn, state, used } in games {
            let here = self.store.game(&id)?;
            let is_behind = |here: &StoredGame| {
                let old = serde_json::from_str::<State>(&here.state);
                here.profile == profile
                    && !here.is_finished
                    && old.is_ok_and(|old| old.progress() < state.progress())
            };
            if here.as_ref().is_none_or(is_behind) {
                let (revision, is_finished, state) =
                    (self.rng.random(), state.progress().0, json(&state));
                let game = StoredGame {
                    id,
                    profile,
                    revision,
                    is_listed: true,
                    is_finished,
                    pgn,
                    state,
                    used,
                };
                if here.is_none() && self.has_twin(&game)? {
                    continue;
                }
                writes.push(Write::Game { game, replaces: here.map(|here| here.revision) });
            }
        }
        Ok(writes)
    }
}
