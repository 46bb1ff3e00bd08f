//! The session's studies: opening, changing and listing them, and analysing what is in view.

use std::cmp::Reverse;

use rand::RngExt;

use super::{Request, Session};
use crate::{
    app::{
        Actor, Focus, Id, Place, ProfileId, Refusal, Reply, StoreError, StudySource, Ticket,
        refusal::sentence,
        starts,
        store::{Document, Stored, Write},
        study::{Audience, Finding, GLANCED, KEPT, OpenStudy, State, Study, TREND_RATINGS},
        view::{PositionView, StudyRow, StudyView},
    },
    chess::{
        board::Color,
        pgn::{Reader, Record},
        text::excerpt,
    },
    coach::TYPICAL_RATING,
    engine::persona::{MAX_RATING, MIN_RATING},
};

/// Of the studies that were only opened, this many keep their addresses.
const GLANCES_KEPT: usize = 20;
const RATING_STEP: u32 = 100;

impl Session {
    pub(super) fn begin_study(
        &mut self,
        actor: Actor,
        source: StudySource,
    ) -> Result<Reply, Refusal> {
        let profile = actor.profile;
        match source {
            StudySource::Game { id, line } => self.study_game(actor, id, &line),
            StudySource::Drill { id } => {
                let exercise = self.open_drill(profile, &id)?.for_study();
                let (record, line) = exercise.ok_or(Refusal::ExerciseOpen)?;
                let mut study = Study::new(self.fresh_id(), profile, record, &line)?;
                study.state.name = Some("An exercise".into());
                study.state.near = study.game_after(&line).position().turn();
                self.save_study(study, true)
            }
            StudySource::Repertoire { side, line } => {
                let pgn = self.repertoire(profile, side)?.0.to_string();
                self.study_lines(profile, &pgn, format!("Your repertoire as {side}"), side, &line)
            }
            StudySource::Plan { job, line } => {
                let (plan, name) = (self.plan(profile, &job)?, self.job_view(profile, &job)?.title);
                self.study_lines(profile, &plan.pgn, name, plan.view.side, &line)
            }
            StudySource::Text { text } => {
                self.study_text(profile, text.trim_start_matches('\u{feff}').trim())
            }
        }
    }

    /// A copy, which is kept only if it is changed.
    fn study_lines(
        &mut self,
        profile: ProfileId,
        pgn: &str,
        name: String,
        near: Color,
        line: &str,
    ) -> Result<Reply, Refusal> {
        let record = Reader::of(pgn).record(1).map_err(Refusal::BadPgn)?;
        let mut study = Study::new(self.fresh_id(), profile, record, &[])?;
        (study.state.name, study.state.near) = (Some(name), near);
        study.go_to(&study.read_line(line));
        self.save_study(study, true)
    }

    fn study_game(&mut self, actor: Actor, game: Id, line: &str) -> Result<Reply, Refusal> {
        let profile = actor.profile;
        let (record, name, near) = self.open_game(profile, &game)?.for_study(actor)?;
        let is_its = |document: &Document| {
            State::of(document).is_some_and(|state| state.game.as_ref() == Some(&game))
        };
        let known = self.store.documents(profile)?.into_iter().find(is_its);
        let mut study = match &known {
            Some(document) => self.open_study(profile, &document.id)?.study.clone(),
            None => {
                let mut study = Study::new(self.fresh_id(), profile, record.clone(), &[])?;
                (study.state.name, study.state.game) = (Some(name), Some(game));
                study.state.near = near;
                study
            }
        };
        study.follow(&record);
        let moves = study.read_line(line);
        study.is_kept |= study.record().line.known_plies(&moves) < moves.len();
        study.go_to(&moves);
        self.save_study(study, known.is_none())
    }

    fn study_text(&mut self, profile: ProfileId, text: &str) -> Result<Reply, Refusal> {
        let is_pgn = text.contains(['[', '{', '(', '\n', '*']) || text.starts_with("1.");
        let record = match starts::read(text) {
            _ if text.starts_with("http") && !is_pgn => return Err(Refusal::Link),
            Ok(game) => Record::of(&game),
            Err(_) if Reader::of(text).nth(1).is_some() => {
                let name = "Pasted games".into();
                return self.start_job(
                    profile,
                    Request::Read { name },
                    Some(text.as_bytes().into()),
                );
            }
            Err(_) if is_pgn => Reader::of(text).record(1).map_err(Refusal::BadPgn)?,
            Err(refusal) => return Err(refusal),
        };
        for warning in &record.warnings {
            self.notify(&sentence(warning));
        }
        let [white, black] = Color::ALL.map(|side| record.tags.player(side).map(excerpt));
        let event =
            record.tags.get("Event").filter(|&event| !matches!(event, "" | "?")).map(excerpt);
        let game = record.game();
        let mut study = Study::new(self.fresh_id(), profile, record, game.moves())?;
        study.state.name =
            white.zip(black).map(|(white, black)| format!("{white} v {black}")).or(event);
        study.state.near = game.positions()[0].turn();
        // An opening's name is soon typed again, and may have been misread.
        study.is_kept = is_pgn || text.contains('/');
        self.save_study(study, true)
    }

    pub(super) fn open_study(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<&mut OpenStudy, Refusal> {
        if !self.studies.contains_key(id) {
            let document =
                self.store.document(id)?.filter(|document| State::of(document).is_some());
            let (document, content) = document.zip(self.store.content(id)?).ok_or(Refusal::Gone)?;
            self.studies.insert(id.clone(), OpenStudy::new(Study::restore(document, &content)?));
        }
        self.studies.get_mut(id).filter(|open| open.study.profile == profile).ok_or(Refusal::Gone)
    }

    /// A change that cannot be saved is not made.
    pub(super) fn change_study(
        &mut self,
        profile: ProfileId,
        id: &Id,
        change: impl FnOnce(&mut Study) -> Result<(), Refusal>,
    ) -> Result<Reply, Refusal> {
        let old = &self.open_study(profile, id)?.study;
        let mut study = old.clone();
        change(&mut study)?;
        if study.record() == old.record() && study.state.name == old.state.name {
            return Ok(Reply::Study { id: study.id, line: study.state.line });
        }
        study.is_kept = true;
        self.save_study(study, false)
    }

    fn save_study(&mut self, mut study: Study, is_new: bool) -> Result<Reply, Refusal> {
        let mut writes = vec![study.save(self.rng.random(), is_new, self.now.date.to_string())?];
        if is_new {
            let (profile, kind) = (study.profile, GLANCED);
            writes.push(Write::PruneDocuments { profile, kind, keep: GLANCES_KEPT });
        }
        let old = self.studies.remove(&study.id);
        match self.write(&writes) {
            Ok(()) => {}
            Err(StoreError::Conflict) => return Err(Refusal::Stale),
            Err(error) => return Err(error.into()),
        }
        let reply = Reply::Study { id: study.id.clone(), line: study.state.line.clone() };
        let probes = old.map(|old| old.probes).unwrap_or_default();
        self.studies.insert(study.id.clone(), OpenStudy { probes, ..OpenStudy::new(study) });
        Ok(reply)
    }

    /// The write that adds a backup's copy of a study to the one that is here, if it is one.
    pub(super) fn merged_study(&mut self, copy: Document, content: &[u8]) -> Option<Write> {
        let copy = Study::restore(copy, content).ok()?;
        let mut study = self.open_study(copy.profile, &copy.id).ok()?.study.clone();
        study.merge(copy.record()).ok()?;
        study.is_kept = true;
        let changed = copy.state.changed.max(study.state.changed.clone());
        study.save(self.rng.random(), false, changed).ok()
    }

    pub(super) fn remove_study(&mut self, profile: ProfileId, id: Id) -> Result<(), Refusal> {
        // One that is damaged can be removed too.
        let document = self.store.document(&id)?.filter(|document| document.profile == profile);
        document.as_ref().and_then(State::of).ok_or(Refusal::Gone)?;
        self.studies.remove(&id);
        Ok(self.write(&[Write::RemoveDocument { document: id }])?)
    }

    /// Drops those that another copy has changed, so that they are read again.
    pub(super) fn refresh_studies(&mut self) {
        let store = &mut self.store;
        self.studies.retain(|id, open| {
            let revision = open.study.revision;
            store
                .document(id)
                .is_ok_and(|stored| stored.is_some_and(|one| one.revision == revision))
        });
    }

    fn audience(&mut self, focus: &Focus) -> Audience {
        let standing = self.standing(self.profile_or_default(focus.profile));
        let own = standing.ok().and_then(|standing| standing.known_level());
        let rating = focus.cursor.rating.or(own).unwrap_or(TYPICAL_RATING);
        let rating = (rating.clamp(MIN_RATING, MAX_RATING) + RATING_STEP / 2) / RATING_STEP;
        let character = focus.cursor.character.as_ref().and_then(|id| self.cast.find(id).ok());
        Audience { rating: rating * RATING_STEP, character }
    }

    fn study_in(&mut self, focus: &Focus) -> Option<(&mut OpenStudy, Audience)> {
        let Place::Study { id } = &focus.place else { return None };
        let audience = self.audience(focus);
        Some((self.open_study(self.profile_or_default(focus.profile), id).ok()?, audience))
    }

    /// Analyses the positions that can be seen, and no others.
    pub(super) fn settle_studies(&mut self) {
        let mut shown = Vec::new();
        for focus in Vec::from_iter(self.viewers.values().map(|viewer| viewer.focus.clone())) {
            if let Some((OpenStudy { study, .. }, audience)) = self.study_in(&focus) {
                let moves = study.moves_in(focus.cursor.line.as_deref());
                shown.push((study.id.clone(), focus.is_visible.then_some((moves, audience))));
            }
        }
        self.studies.retain(|id, _| shown.iter().any(|(shown, _)| shown == id));
        for (id, OpenStudy { study, probes, .. }) in &mut self.studies {
            let seen = shown.iter().filter(|(shown, _)| shown == id);
            let wanted = Vec::from_iter(seen.filter_map(|(_, wanted)| wanted.clone()));
            let load = |id: &_| self.cast.load(id).ok();
            self.tasks.extend(probes.take_tasks(study, &wanted, self.config.limits.nodes, &load));
        }
    }

    pub(super) fn accept_for_study(&mut self, ticket: &Ticket, finding: Finding) {
        if let Some(open) = self.studies.get_mut(&ticket.owner) {
            open.probes.accept(ticket, finding);
        }
    }

    pub(super) fn position_view(&mut self, focus: &Focus) -> Option<PositionView> {
        let (OpenStudy { study, probes, .. }, audience) = self.study_in(focus)?;
        let (line, profile, near) = (focus.cursor.line.as_deref(), study.profile, study.state.near);
        let (view, game) =
            (probes.view(study, line, &audience), study.game_after(&study.moves_in(line)));
        Some(PositionView {
            book: self.book_view(profile, &game, focus.cursor.tree.as_deref(), near).ok(),
            ..view
        })
    }

    pub(super) fn study_view(&mut self, profile: ProfileId, id: &Id) -> Result<StudyView, Refusal> {
        let (characters, trees) =
            (self.cast.names(), self.books(profile).map(|books| books.names.clone()));
        let OpenStudy { study, nodes, .. } = self.open_study(profile, id)?;
        Ok(StudyView {
            id: id.clone(),
            title: study.state.title(),
            near: study.state.near,
            game: study.state.game.clone(),
            nodes: nodes.clone(),
            characters,
            trees: trees.unwrap_or_default(),
            ratings: (MIN_RATING..=MAX_RATING).step_by(RATING_STEP as usize).collect(),
            trend_ratings: TREND_RATINGS.into(),
        })
    }

    /// The one that was changed last comes first.
    pub(super) fn study_rows(&mut self, profile: ProfileId) -> Stored<Vec<StudyRow>> {
        let mut kept = Vec::new();
        for document in self.store.documents(profile)?.into_iter().filter(|one| one.kind == KEPT) {
            kept.extend(State::of(&document).map(|state| (state, document.id)));
        }
        kept.sort_by_key(|(state, _)| Reverse(state.changed.clone()));
        Ok(kept.into_iter().map(|(state, id)| state.row(id)).collect())
    }
}
