//! The session's drills, and the practice that they draw on.

use rand::RngExt;

use super::{Request, Session};
use crate::{
    app::{
        DrillCommand, Id, Place, ProfileId, Refusal, Reply,
        drill::{Judged, KIND, OpenDrill, Origin},
        store::{Stored, Which, Write, json},
        task::{Running, Ticket, Work},
        train::{Dealt, Item},
        view::DrillView,
    },
    chess::{pgn::Path, text::counted},
    coach::{Deck, Exercise},
};

/// This many of a profile's drills keep their addresses. Their results are in the deck.
const DRILLS_KEPT: usize = 20;

impl Session {
    pub(super) fn deck(&mut self, profile: ProfileId) -> Stored<Deck> {
        Ok(Deck { cards: self.store.cards(profile)? })
    }

    pub(super) fn retry(
        &mut self,
        profile: ProfileId,
        game: &Id,
        path: Option<Path>,
    ) -> Result<Reply, Refusal> {
        let live = self.open_game(profile, game)?;
        live.review.as_ref().ok_or(Refusal::NotReviewed)?;
        let exercises = live.retry(path);
        exercises.first().ok_or(Refusal::NothingToRetry)?;
        Ok(self.add_drill(profile, exercises, Origin::Retry(game.clone()))?)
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
        // An exercise that was left midway has been failed, and so is not due.
        if deck.count_due(self.now.date.date()) == 0
            && let Some(last) =
                self.store.documents(profile)?.into_iter().find(|document| document.kind == KIND)
            && self
                .open_drill(profile, &last.id)
                .is_ok_and(|open| *open.origin() == Origin::Practice && open.is_midway())
        {
            return Ok(Reply::Go { place: Place::Drill { id: last.id } });
        }
        let reason = if deck.cards.is_empty() && self.store.count_games(profile, Which::Own)? == 0 {
            "There is nothing to practise yet. Finish a game or import some, and your mistakes will come here."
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
        if !exercises.is_empty() {
            return Ok(self.add_drill(profile, exercises, Origin::Practice)?);
        }
        let outlook = deck.outlook(self.now.date.date());
        Ok(Reply::Text {
            text: outlook.map_or(reason.into(), |outlook| format!("{reason} {outlook}")),
        })
    }

    pub(super) fn add_drill(
        &mut self,
        profile: ProfileId,
        exercises: Vec<Exercise>,
        origin: Origin,
    ) -> Stored<Reply> {
        let items = Vec::from_iter(exercises.into_iter().map(Item::Exercise));
        let (content, id, revision) = (json(&items), self.fresh_id(), self.rng.random());
        let open = OpenDrill::new(id, profile, revision, items, origin);
        let (document, content) = (open.document(), Some(content.as_bytes().into()));
        self.write(&[
            Write::Document { document, replaces: None, content },
            Write::PruneDocuments { profile, kind: KIND, keep: DRILLS_KEPT },
        ])?;
        Ok(Reply::Go { place: Place::Drill { id: open.id } })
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

    pub(super) fn open_drill(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<&mut OpenDrill, Refusal> {
        if !self.drills.contains_key(id) {
            let stored = self.store.document(id)?.zip(self.store.content(id)?);
            let open =
                stored.and_then(|(document, content)| OpenDrill::restore(document, &content));
            self.drills.extend(open.map(|open| (id.clone(), open)));
        }
        self.drills.get_mut(id).filter(|open| open.profile == profile).ok_or(Refusal::Gone)
    }

    pub(super) fn drill(
        &mut self,
        profile: ProfileId,
        id: &Id,
        turn: u32,
        command: DrillCommand,
    ) -> Result<(), Refusal> {
        let open = self.open_drill(profile, id)?;
        if open.revision != turn || open.running.is_some() {
            return Err(Refusal::Stale);
        }
        let Some(step) = open.apply(command)? else { return Ok(self.save_drill(id, None, false)?) };
        let (running, task) = Running::start(id, Work::Drill(step.into()), None);
        open.running = Some(running);
        self.tasks.push(task);
        Ok(())
    }

    pub(super) fn accept_for_drill(&mut self, ticket: &Ticket, judged: Judged) {
        let Some(open) = self.drills.get_mut(&ticket.owner) else { return };
        if open.running.as_ref().is_some_and(|running| running.has(ticket)) {
            let is_solved = open.accept(judged);
            if let Err(error) = self.save_drill(&ticket.owner, is_solved, false) {
                self.notify(&error.to_string());
            }
        }
    }

    pub(super) fn keep_deal(&mut self, id: &Id) {
        let open = self.drills.get(id).map(|open| open.profile);
        if let (Err(error), Some(profile)) = (self.save_drill(id, None, true), open)
            && let Ok(open) = self.open_drill(profile, id)
        {
            // Otherwise it would be dealt again and again.
            open.accept_deal(Dealt { items: Vec::new(), reason: error.to_string(), scarce: None });
        }
    }

    /// The drill's new place and its result are saved as one. If they cannot be, both are forgotten.
    fn save_drill(&mut self, id: &Id, is_solved: Option<bool>, has_new_items: bool) -> Stored<()> {
        let Some(mut open) = self.drills.remove(id) else { return Ok(()) };
        let (mut writes, counts) = (Vec::new(), !matches!(open.origin(), Origin::Retry(_)));
        if let Some((item, is_solved)) = open.item().zip(is_solved).filter(|_| counts) {
            let remark;
            (writes, remark) = self.result_writes(open.profile, item, is_solved)?;
            remark.inspect(|sentence| open.remark(sentence));
        }
        let replaces = Some(std::mem::replace(&mut open.revision, self.rng.random()));
        let content = has_new_items.then(|| json(&open.items).as_bytes().into());
        writes.push(Write::Document { document: open.document(), replaces, content });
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
        let outlook = match self.open_drill(profile, id)?.origin() {
            Origin::Retry(_) => None,
            _ => self.deck(profile)?.outlook(self.now.date.date()),
        };
        Ok(self.drills[id].view(outlook))
    }

    /// How the practice stands.
    pub(super) fn practice_text(&mut self, profile: ProfileId) -> Stored<String> {
        let (deck, today) = (self.deck(profile)?, self.now.date.date());
        let (due, learned) = (counted(deck.count_due(today), "position"), deck.learned());
        let mut sentences = vec![format!("{due} due, and {learned} learned.")];
        if let games @ 1.. = self.store.count_games(profile, Which::Unsearched)? {
            if deck.cards.is_empty() {
                sentences.clear();
            }
            sentences
                .push(format!("There are mistakes to look for in {}.", counted(games, "game")));
        }
        sentences.extend(deck.outlook(today));
        Ok(sentences.join(" "))
    }
}
