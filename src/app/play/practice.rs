//! The player's practice: which exercises are due, and what came of them.

use std::{fs::File, io, path::PathBuf};

use chrono::NaiveDate;

use super::{Store, YOU};
use crate::{
    chess::{board::Color, pgn::Reader},
    coach::{
        DECK_FORMAT, Deck, Drill, Exercise,
        learn::{Kept, Player, Progress},
        report::{Report, Request, StudiedGame},
    },
    engine::search::Signals,
};

const DECK: &str = "practice.json";
/// The player's newest games are searched for mistakes, this many at a time.
const GAMES_AT_ONCE: usize = 10;

pub(crate) enum Practice {
    Due(Box<Drill>),
    /// With the reason.
    Nothing(String),
}

/// How the player's practice stands.
#[derive(serde::Serialize)]
pub(crate) struct Queue {
    pub due: usize,
    pub learned: usize,
    /// Finished games that have yet to be searched for mistakes.
    pub new_games: usize,
    pub outlook: Option<String>,
}

fn today() -> NaiveDate {
    chrono::Local::now().date_naive()
}

impl Practice {
    pub fn of_file(exercises: Vec<Exercise>, store: &mut Store) -> Result<Self, String> {
        let deck = store.deck()?;
        Ok(Self::of(
            deck.select(exercises, today()),
            &deck,
            "You have done all of these that are due.",
        ))
    }

    /// First it looks for mistakes in the games that have ended since the last time.
    pub fn of_own_games(
        store: &mut Store,
        signals: &Signals,
        progress: Progress,
    ) -> Result<Self, String> {
        loop {
            let paths = store.unsearched_games()?;
            let newest = &paths[paths.len().saturating_sub(GAMES_AT_ONCE)..];
            let puzzles = puzzles(newest, store.record().established_rating(), signals, progress);
            if signals.is_stopped() {
                return Ok(Self::Nothing(String::new()));
            }
            let deck = store.update_deck(|deck| {
                deck.searched_games.extend(newest.iter().map(|path| Store::id_of(path)));
                for puzzle in &puzzles {
                    deck.add(puzzle, today());
                }
            })?;
            let due = deck.due(today());
            if !due.is_empty() || newest.len() == paths.len() {
                let reason = if deck.searched_games.is_empty() && deck.outlook(today()).is_none() {
                    "There is nothing to practise yet. Finish a game, and your mistakes will come here."
                } else {
                    "Nothing is due today."
                };
                return Ok(Self::of(due, &deck, reason));
            }
        }
    }

    fn of(exercises: Vec<Exercise>, deck: &Deck, reason: &str) -> Self {
        match (Drill::new(exercises), deck.outlook(today())) {
            (Some(drill), _) => Self::Due(Box::new(drill)),
            (None, Some(outlook)) => Self::Nothing(format!("{reason} {outlook}")),
            (None, None) => Self::Nothing(reason.into()),
        }
    }
}

fn puzzles(
    paths: &[PathBuf],
    rating: Option<u32>,
    signals: &Signals,
    progress: Progress,
) -> Vec<Exercise> {
    let mut games = Vec::new();
    for record in paths.iter().filter_map(|path| Reader::new(File::open(path).ok()?).record(1).ok())
    {
        let side = Color::ALL.into_iter().find(|&side| record.tags.player(side) == Some(YOU));
        games.extend(side.map(|side| StudiedGame::of(&record, side)));
    }
    if games.is_empty() {
        return Vec::new();
    }
    let rating = rating.or(Some(crate::coach::TYPICAL_RATING));
    let player = Player::of_games(YOU, games);
    Report::of(&player, &Request { rating, wants_puzzles: true, signals }, progress).puzzles
}

impl Store {
    pub fn deck(&mut self) -> Result<Deck, String> {
        let _lock = self.lock();
        self.read_json(DECK, DECK_FORMAT).map_err(|error| self.trouble(&error))
    }

    /// Keeps what has come of a drill's exercises so far.
    pub fn keep_results(&mut self, drill: &mut Drill) {
        let results = drill.take_results();
        let note = |deck: &mut Deck| {
            for (exercise, is_solved) in &results {
                deck.note(exercise, *is_solved, today());
            }
        };
        if !results.is_empty()
            && let Err(problem) = self.update_deck(note)
        {
            self.notices.push(problem);
        }
    }

    /// What is waiting for a later day, as a sentence.
    pub fn practice_outlook(&mut self) -> Option<String> {
        self.deck().ok()?.outlook(today())
    }

    pub fn practice_queue(&mut self) -> Result<Queue, String> {
        let (deck, new_games) = (self.deck()?, self.unsearched_games()?.len());
        Ok(Queue {
            due: deck.due(today()).len(),
            learned: deck.learned(),
            new_games,
            outlook: deck.outlook(today()),
        })
    }

    fn unsearched_games(&mut self) -> Result<Vec<PathBuf>, String> {
        let searched: std::collections::HashSet<String> =
            self.deck()?.searched_games.into_iter().collect();
        let mut paths = self.finished_games();
        paths.retain(|path| !searched.contains(&Self::id_of(path)));
        Ok(paths)
    }

    fn update_deck(&mut self, change: impl FnOnce(&mut Deck)) -> Result<Deck, String> {
        let update = || {
            std::fs::create_dir_all(&self.folder)?;
            let _lock = self.lock()?;
            let mut deck = self.read_json(DECK, DECK_FORMAT)?;
            change(&mut deck);
            self.write_json(DECK, &deck).map(|()| deck)
        };
        update().map_err(|error| self.trouble(&error))
    }

    fn trouble(&self, error: &io::Error) -> String {
        format!("Your practice cannot be kept in {}: {error}", self.folder.join(DECK).display())
    }
}
