//! The session's drills, and the practice that they draw on.

use rand::RngExt;

use super::{Request, Session};
use crate::{
    app::{
        DrillCommand, Id, Place, ProfileId, Refusal, Reply,
        drill::{KIND, OpenDrill, StoredExercise},
        store::{Stored, Which, Write, json},
        view::DrillView,
    },
    chess::text::counted,
    coach::{Deck, Drill, Exercise},
};

/// This many of a profile's drills keep their addresses. Their results are in the deck.
const DRILLS_KEPT: usize = 20;

impl Session {
    fn deck(&mut self, profile: ProfileId) -> Stored<Deck> {
        Ok(Deck { cards: self.store.cards(profile)? })
    }

    pub(super) fn retry(&mut self, profile: ProfileId, game: &Id) -> Result<Reply, Refusal> {
        let live = self.open_game(profile, game)?;
        live.review.as_ref().ok_or(Refusal::NotReviewed)?;
        let exercises = live.retry();
        self.add_drill(profile, exercises, Some(game.clone()))?.ok_or(Refusal::NothingToRetry)
    }

    /// First it looks for mistakes in the games that have ended since the last time.
    pub(super) fn practise(&mut self, profile: ProfileId) -> Result<Reply, Refusal> {
        match self.store.count_games(profile, Which::Unsearched)? {
            0 => self.practise_due(profile),
            _ => self.start_job(profile, Request::Practise, None),
        }
    }

    pub(super) fn practise_due(&mut self, profile: ProfileId) -> Result<Reply, Refusal> {
        let deck = self.deck(profile)?;
        let reason = if deck.cards.is_empty() && self.store.count_games(profile, Which::Own)? == 0 {
            "There is nothing to practise yet. Finish a game, and your mistakes will come here."
        } else {
            "Nothing is due today."
        };
        self.add_practice(profile, deck.due(self.now.date.date()), &deck, reason)
    }

    pub(super) fn practise_exercises(
        &mut self,
        profile: ProfileId,
        exercises: Vec<Exercise>,
    ) -> Result<Reply, Refusal> {
        let deck = self.deck(profile)?;
        let due = deck.select(exercises, self.now.date.date());
        self.add_practice(profile, due, &deck, "You have done all of these that are due.")
    }

    /// `reason` is given if there is no exercise.
    fn add_practice(
        &mut self,
        profile: ProfileId,
        exercises: Vec<Exercise>,
        deck: &Deck,
        reason: &str,
    ) -> Result<Reply, Refusal> {
        let outlook = deck.outlook(self.now.date.date());
        let text = outlook.map_or(reason.into(), |outlook| format!("{reason} {outlook}"));
        Ok(self.add_drill(profile, exercises, None)?.unwrap_or(Reply::Text { text }))
    }

    /// `None` without exercises.
    fn add_drill(
        &mut self,
        profile: ProfileId,
        exercises: Vec<Exercise>,
        game: Option<Id>,
    ) -> Stored<Option<Reply>> {
        let content = json(&Vec::from_iter(exercises.iter().map(StoredExercise::of)));
        let Some(drill) = Drill::new(exercises) else { return Ok(None) };
        let open = OpenDrill::new(self.fresh_id(), profile, self.rng.random(), drill, game);
        let (document, content) = (open.document(), Some(content.as_bytes().into()));
        self.write(&[
            Write::Document { document, replaces: None, content },
            Write::PruneDocuments { profile, kind: KIND, keep: DRILLS_KEPT },
        ])?;
        Ok(Some(Reply::Go { place: Place::Drill { id: open.id } }))
    }

    /// Adds what was found in these games to the deck. Returns whether anything is due.
    pub(super) fn keep_exercises(
        &mut self,
        profile: ProfileId,
        games: Vec<Id>,
        found: &[Exercise],
    ) -> Stored<bool> {
        let (mut deck, today) = (self.deck(profile)?, self.now.date.date());
        let known = deck.cards.len();
        for exercise in found {
            deck.add(exercise, today);
        }
        let cards =
            deck.cards[known..].iter().map(|card| Write::Card { profile, card: card.clone() });
        let searched = games.into_iter().map(|game| Write::Searched { game });
        self.write(&Vec::from_iter(cards.chain(searched)))?;
        Ok(deck.count_due(today) > 0)
    }

    /// Takes it out of those that are open, so that a change which cannot be saved is forgotten.
    fn take_drill(&mut self, profile: ProfileId, id: &Id) -> Result<OpenDrill, Refusal> {
        let open = match self.drills.remove(id) {
            Some(open) => Some(open),
            None => (self.store.document(id)?.zip(self.store.content(id)?))
                .and_then(|(document, content)| OpenDrill::restore(document, &content)),
        };
        open.filter(|open| open.profile == profile).ok_or(Refusal::Gone)
    }

    /// The drill's new place and what it means for the deck are saved as one.
    pub(super) fn drill(
        &mut self,
        profile: ProfileId,
        id: &Id,
        turn: u32,
        command: DrillCommand,
    ) -> Result<(), Refusal> {
        let mut open = self.take_drill(profile, id)?;
        if open.revision != turn {
            return Err(Refusal::Stale);
        }
        open.apply(command)?;
        open.revision = self.rng.random();
        let mut writes = vec![Write::Document {
            document: open.document(),
            replaces: Some(turn),
            content: None,
        }];
        let results = open.drill.take_results();
        if open.is_practice() && !results.is_empty() {
            let mut deck = self.deck(profile)?;
            for (exercise, is_solved) in results {
                let card = deck.note(&exercise, is_solved, self.now.date.date()).clone();
                writes.push(Write::Card { profile, card });
            }
        }
        self.write(&writes)?;
        self.drills.insert(id.clone(), open);
        Ok(())
    }

    /// Drops those that another copy has changed, so that they are read again.
    pub(super) fn refresh_drills(&mut self) {
        let store = &mut self.store;
        self.drills.retain(|id, open| {
            store
                .document(id)
                .is_ok_and(|stored| stored.is_some_and(|one| one.revision == open.revision))
        });
    }

    pub(super) fn drill_view(&mut self, profile: ProfileId, id: &Id) -> Result<DrillView, Refusal> {
        let open = self.take_drill(profile, id)?;
        let outlook = match open.is_practice() {
            true => self.deck(profile)?.outlook(self.now.date.date()),
            false => None,
        };
        let view = open.view(outlook);
        self.drills.insert(id.clone(), open);
        Ok(view)
    }

    /// How the practice stands.
    pub(super) fn practice_text(&mut self, profile: ProfileId) -> Stored<String> {
        let (deck, today) = (self.deck(profile)?, self.now.date.date());
        let (due, learned) = (counted(deck.count_due(today), "position"), deck.learned());
        let mut sentences = vec![format!("{due} due, and {learned} learned.")];
        if let games @ 1.. = self.store.count_games(profile, Which::Unsearched)? {
            sentences.push(format!("{} to look through for more.", counted(games, "game")));
        }
        sentences.extend(deck.outlook(today));
        Ok(sentences.join(" "))
    }
}
