//! The data folder: unfinished games, finished ones, and the player's record.

use std::{
    collections::HashSet,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Config, LiveGame, Opened,
    clock::SystemClock,
    live::fresh_id,
    record::{FORMAT, Fate, Finished, PlayerRecord},
};
use crate::{
    chess::{
        pgn::Reader,
        text::{Decoder, printable},
    },
    host::files,
};

const UNFINISHED: &str = "unfinished";
const FINISHED: &str = "games";
const RECORD: &str = "record.json";
const MAX_JSON_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub(crate) struct Store {
    pub(super) folder: PathBuf,
    /// What the person should be told.
    pub(super) notices: Vec<String>,
}

impl Store {
    /// `None` if the system has no data folder.
    pub fn locate() -> Option<Self> {
        files::data_folder().map(Self::at)
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { folder, notices: Vec::new() }
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.drain(..).map(|notice| printable(&notice)).collect()
    }

    /// Tells a game, once, the player's rating and last results.
    pub fn brief(&mut self, live: &mut LiveGame) {
        if live.history.is_none() {
            live.brief(&self.record());
        }
    }

    /// Saves a game if it has changed. Returns the player's standing, if that has too.
    pub fn keep(&mut self, live: &mut LiveGame) -> Option<String> {
        self.brief(live);
        if !std::mem::take(&mut live.has_changed) {
            return None;
        }
        self.write(live).unwrap_or_else(|error| {
            self.notices
                .push(format!("The game could not be kept in {}: {error}", self.folder.display()));
            None
        })
    }

    fn write(&mut self, live: &LiveGame) -> io::Result<Option<String>> {
        let (unfinished, finished) =
            (self.path(UNFINISHED, &live.id), self.path(FINISHED, &live.id));
        fs::create_dir_all(&self.folder)?;
        let _lock = self.lock()?;
        if live.has_begun() {
            let path = if live.is_over() { &finished } else { &unfinished };
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            files::replace(path, live.pgn().as_bytes())?;
            if !live.is_over() {
                return Ok(None);
            }
        }
        let date = live.config.time.date().format("%Y-%m-%d").to_string();
        let standing = entry(live, date).map(|game| self.add(game)).transpose()?;
        fs::remove_file(unfinished).or_else(|error| {
            if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) }
        })?;
        Ok(standing)
    }

    fn path(&self, part: &str, id: &str) -> PathBuf {
        self.folder.join(part).join(format!("{id}.pgn"))
    }

    /// The lock must be held.
    fn add(&mut self, game: Finished) -> io::Result<String> {
        let mut record = self.read_record()?;
        let caveat = if game.rated { "" } else { "This game is unrated. " };
        record.games.push(game);
        self.write_json(RECORD, &record)?;
        Ok(format!("{caveat}{}", record.standing()))
    }

    /// Completes what a killed copy left half done. Whatever fails here is told when it is needed.
    pub fn recover(&mut self, config: &Config) {
        let Ok(_lock) = self.lock() else { return };
        for part in ["", UNFINISHED, FINISHED] {
            files::remove_staged(&self.folder.join(part));
        }
        let Ok(record) = self.read_record() else { return };
        let known: HashSet<&str> = record.games.iter().map(|game| &*game.id).collect();
        for path in self.games(FINISHED) {
            let id = Self::id_of(&path);
            let missed =
                (!known.contains(&*id)).then(|| finished_entry(&path, &id, config)).flatten();
            if missed.is_none_or(|game| self.add(game).is_ok()) {
                fs::remove_file(self.path(UNFINISHED, &id)).ok();
            }
        }
    }

    /// Oldest first.
    pub fn finished_games(&self) -> Vec<PathBuf> {
        self.games(FINISHED)
    }

    /// One of those, to look through.
    pub fn finished(&mut self, id: &str, config: &Config) -> Option<LiveGame> {
        let path = self.finished_games().into_iter().find(|path| Self::id_of(path) == id)?;
        let record = Reader::new(File::open(path).ok()?).record(1).ok()?;
        let Opened { mut live, warnings } = LiveGame::restore(&record, config).ok()??;
        self.notices.extend(warnings);
        live.is_rated = record.tags.get("Rated") == Some("yes");
        Some(live)
    }

    pub fn id_of(path: &Path) -> String {
        path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// The files in one part of the folder, oldest first.
    fn games(&self, part: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.join(part)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| {
            path.extension().is_some_and(|extension| extension == "pgn") && path.is_file()
        });
        paths.sort_by_cached_key(|path| {
            (path.metadata().and_then(|metadata| metadata.modified()).ok(), path.clone())
        });
        paths
    }

    /// Keeps other running copies out until it is dropped.
    pub(super) fn lock(&self) -> io::Result<File> {
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(self.folder.join("record.lock"))?;
        file.lock().map(|()| file)
    }

    pub fn record(&mut self) -> PlayerRecord {
        // Where no lock can be made, nothing can be written either.
        let _lock = self.lock();
        self.read_record().unwrap_or_else(|error| {
            self.notices
                .push(format!("Your record in {} cannot be read: {error}", self.folder.display()));
            PlayerRecord::default()
        })
    }

    fn read_record(&mut self) -> io::Result<PlayerRecord> {
        self.read_json(RECORD, FORMAT)
    }

    /// A file that is missing gives the default, and so does a damaged one, which is set aside.
    pub(super) fn read_json<T: Default + DeserializeOwned>(
        &mut self,
        name: &str,
        format: u64,
    ) -> io::Result<T> {
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(T::default());
        }
        let text = Decoder::new(File::open(&path)?).read_all(MAX_JSON_BYTES)?;
        let value = serde_json::from_str::<serde_json::Value>(
            &text.ok_or(io::Error::other("it is larger than 64 MB"))?,
        );
        if value.as_ref().is_ok_and(|value| value["format"].as_u64() > Some(format)) {
            return Err(io::Error::other("it needs a newer version of Understudy"));
        }
        value
            .and_then(serde_json::from_value)
            .or_else(|damage| self.set_aside(&path, &damage.to_string()).map(|()| T::default()))
    }

    /// The lock must be held.
    pub(super) fn write_json(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        files::replace(&self.folder.join(name), &serde_json::to_vec_pretty(value)?)
    }

    fn set_aside(&mut self, path: &Path, damage: &str) -> io::Result<()> {
        let aside = path.with_added_extension(format!("damaged-{}", fresh_id(&SystemClock::new())));
        fs::rename(path, &aside)?;
        self.notices
            .push(format!("A damaged file ({damage}) was set aside as {}", aside.display()));
        Ok(())
    }

    /// The unfinished game that was played last.
    pub fn latest(&mut self, config: &Config) -> Option<LiveGame> {
        self.games(UNFINISHED).iter().rev().find_map(|path| self.open(path, config))
    }

    fn open(&mut self, path: &Path, config: &Config) -> Option<LiveGame> {
        let record = match Reader::new(File::open(path).ok()?).record(1) {
            Ok(record) => record,
            Err(damage) => return self.set_aside(path, &damage).ok().and(None),
        };
        let restored = LiveGame::restore(&record, config)
            .inspect_err(|problem| self.notices.push(format!("{}: {problem}", path.display())));
        let Opened { mut live, warnings } = restored.ok()??;
        self.notices.extend(warnings);
        live.id = path.file_stem()?.to_string_lossy().into();
        live.is_rated = record.tags.get("Rated") == Some("yes") && !config.limits.is_finite();
        live.set_suspended(true);
        Some(live).filter(|live| !live.is_over())
    }

    /// Gives a resumed game a file of its own, in case another running copy has it open too.
    pub fn claim(&self, live: &mut LiveGame) {
        let path = |id: &str| self.path(UNFINISHED, id);
        let old = std::mem::replace(&mut live.id, fresh_id(&*live.config.time));
        live.has_changed |= fs::rename(path(&old), path(&live.id)).is_err();
    }
}

fn finished_entry(path: &Path, id: &str, config: &Config) -> Option<Finished> {
    let record = Reader::new(File::open(path).ok()?).record(1).ok()?;
    // Games between two people or two engines are never in the record, and may be many.
    record.tags.get("WhiteType").filter(|&kind| Some(kind) != record.tags.get("BlackType"))?;
    let mut live = LiveGame::restore(&record, config).ok()??.live;
    live.id = id.into();
    live.is_rated = record.tags.get("Rated") == Some("yes");
    entry(&live, record.tags.get("Date").unwrap_or_default().replace('.', "-"))
}

/// What the record keeps of a game, if a person has finished it against an engine.
fn entry(live: &LiveGame, date: String) -> Option<Finished> {
    let side = live.person().filter(|_| live.has_begun())?;
    let opponent = &live.seat(!side).bot()?.settings;
    Some(Finished {
        id: live.id.clone(),
        date,
        opponent: opponent.personality.name().into(),
        opponent_rating: opponent.strength().rating(),
        color: side.to_string(),
        result: live
            .ending
            .as_ref()?
            .winner
            .map_or(Fate::Drawn, |winner| if winner == side { Fate::Won } else { Fate::Lost }),
        rated: live.is_rated,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        app::play::{Command, Seat, tests::config},
        chess::{board::Color, game::Game, pgn::Record},
        engine::{controller::Settings, persona::Strength},
    };

    /// A saved game of format 1, which every release must read.
    const FORMAT_1: &str = "[White \"Tal\"]\n[Black \"You\"]\n[WhiteType \"program\"]\n[WhiteElo \"1234\"]\n[BlackType \"human\"]\n\
        [TimeControl \"300+3\"]\n[Rated \"yes\"]\n[UnderstudyFormat \"1\"]\n\n1. e4 { [%clk 0:05:03.0] } { Tal: Hello! } *\n";

    fn resign(store: &mut Store) -> Option<String> {
        let seats = [Seat::You, Seat::engine(Settings::default(), None)];
        let mut live =
            LiveGame::new(Record::of(&Game::default()), seats, None, config(Default::default()));
        live.apply(Command::Move(live.read_move("e4").unwrap())).unwrap();
        live.apply(Command::Resign).unwrap();
        store.keep(&mut live)
    }

    #[test]
    fn format_1_is_resumed_whole() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("unfinished")).unwrap();
        fs::write(folder.path().join("unfinished/a.pgn"), FORMAT_1).unwrap();
        let live = Store::at(folder.path().into()).latest(&config(Default::default())).unwrap();
        assert_eq!(live.seats[0].bot().unwrap().settings.strength(), Strength::Rated(1234));
        assert_eq!((live.person(), live.is_rated), (Some(Color::Black), true));
        assert_eq!(
            Color::ALL.map(|side| live.remaining(side).unwrap().as_secs_f32().round()),
            [303.0, 300.0]
        );
        assert_eq!(live.snapshot().moves[0].remarks, ["Tal: Hello!"]);
    }

    #[test]
    fn a_game_that_ended_as_its_process_was_killed_is_completed_once() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Store::at(folder.path().into());
        resign(&mut store);
        let id = store.record().games[0].id.clone();
        let leftovers = [store.path(UNFINISHED, &id), folder.path().join("games/.tmpAb12Cd")];
        fs::create_dir(folder.path().join(UNFINISHED)).unwrap();
        leftovers.iter().for_each(|path| fs::write(path, FORMAT_1).unwrap());
        fs::remove_file(folder.path().join("record.json")).unwrap();
        (0..2).for_each(|_| store.recover(&config(Default::default())));
        let [game] = &store.record().games[..] else { panic!("not one game") };
        assert_eq!((&game.id, &*game.date, game.rated), (&id, "2001-02-03", true));
        assert!(!leftovers.iter().any(|path| path.exists()));
    }

    #[test]
    fn copies_that_run_at_once_keep_every_result() {
        let folder = tempfile::tempdir().unwrap();
        let store = || Store::at(folder.path().into());
        std::thread::scope(|scope| {
            (0..4).for_each(|_| _ = scope.spawn(|| (0..5).for_each(|_| _ = resign(&mut store()))))
        });
        assert_eq!(store().record().games.len(), 20);
    }

    #[test]
    fn a_damaged_record_is_set_aside_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (mut store, path) =
            (Store::at(folder.path().into()), folder.path().join("record.json"));
        fs::write(&path, "{\"format\": 1, \"ga").unwrap();
        assert!(resign(&mut store).is_some());
        let notice = store.take_notices().remove(0);
        assert_eq!(
            fs::read_to_string(notice.split_once("set aside as ").unwrap().1).unwrap(),
            "{\"format\": 1, \"ga"
        );

        fs::write(&path, "{\"format\": 2}").unwrap();
        assert!(resign(&mut store).is_none() && store.take_notices()[0].contains("newer version"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"format\": 2}");
    }
}
