//! What each client is shown.

use std::collections::BTreeMap;

use super::Session;
use crate::{
    app::{
        Actor, Client, Focus, Id, Place, ProfileId, Refusal, Sides,
        game::LiveGame,
        standing::ANSWERS,
        store::Which,
        view::{
            Event, HomeView, JobState, Page, Profile, ProgressView, RepertoireView, Update, View,
        },
    },
    chess::text::excerpt,
    coach::library::Filter,
};

/// The games that the page of progress lists.
const LATEST_GAMES: usize = 5;

impl Session {
    /// `None` if nothing has changed. The first after a new focus always has a view.
    pub fn update(&mut self, client: Client) -> Option<Update> {
        let viewer = self.viewers.get(&client)?;
        let (focus, is_stale) = (viewer.focus.clone(), viewer.is_stale);
        let view = is_stale.then(|| self.view(client, &focus));
        let clocks = self.live_in(&focus).and_then(LiveGame::clocks);
        let position = self.position_view(&focus).map(Box::new);

        let viewer = self.viewers.get_mut(&client)?;
        viewer.is_stale = false;
        let view = view.filter(|view| Some(view) != viewer.view.as_ref());
        if view.is_none()
            && clocks == viewer.clocks
            && position == viewer.position
            && viewer.events.is_empty()
        {
            return None;
        } else if view.is_some() {
            viewer.view.clone_from(&view);
        }
        viewer.clocks.clone_from(&clocks);
        viewer.position.clone_from(&position);
        Some(Update {
            view: view.map(Box::new),
            clocks,
            position,
            events: std::mem::take(&mut viewer.events),
        })
    }

    /// The game that a client asks for, with the profile that asks.
    pub(super) fn shown_game<'a>(&self, focus: &'a Focus) -> Option<(ProfileId, &'a Id)> {
        let Place::Game { id } = &focus.place else { return None };
        Some((self.profile_or_default(focus.profile), id))
    }

    pub(super) fn live_in(&self, focus: &Focus) -> Option<&LiveGame> {
        self.games.get(self.shown_game(focus)?.1).filter(|live| self.shows(focus, live))
    }

    pub(super) fn shows(&self, focus: &Focus, live: &LiveGame) -> bool {
        self.shown_game(focus)
            .is_some_and(|(profile, id)| *id == live.id && live.is_open_to(profile))
    }

    /// Hands a game's events to each client that shows it.
    pub(super) fn deliver(&mut self, live: &LiveGame, events: &[Event]) {
        for (client, mut viewer) in std::mem::take(&mut self.viewers) {
            if self.shows(&viewer.focus, live) {
                viewer.events.extend_from_slice(events);
            }
            self.viewers.insert(client, viewer);
        }
    }

    pub(super) fn view(&mut self, client: Client, focus: &Focus) -> View {
        let profile = self.profile_or_default(focus.profile);
        let device = self.devices.get(&client).map_or(Actor::THIS_DEVICE, |actor| actor.device);
        let actor = Actor { device, profile };
        let page = self.page(actor, &focus.place);
        let page = page.unwrap_or_else(|refusal| Page::Missing { text: refusal.to_string() });
        let is_busy = match &page {
            Page::Job(job) => matches!(job.state, JobState::Running { .. }),
            Page::Tournament(tournament) => tournament.is_playing_out,
            Page::Drill(drill) => {
                self.drills.get(&drill.id).is_some_and(|open| open.running.is_some())
            }
            _ => self.live_in(focus).is_some_and(LiveGame::is_busy),
        };
        let stored = self.profiles.iter().find(|stored| stored.id == profile);
        let preferences = stored.and_then(|stored| stored.preferences.as_deref());
        let waiting = self
            .trouble
            .as_ref()
            .map(|trouble| format!("{trouble} Understudy keeps trying for as long as it runs."));
        View {
            place: focus.place.clone(),
            profile,
            profiles: (self.profiles.iter())
                .filter(|stored| actor.is_local() || stored.id == profile)
                .map(|stored| Profile { id: stored.id, name: self.profile_name(stored.id) })
                .collect(),
            preferences: preferences.and_then(|text| serde_json::from_str(text).ok()),
            // They may name this machine's files.
            notices: self
                .notices
                .iter()
                .filter(|_| actor.is_local())
                .chain(self.live_in(focus).iter().flat_map(|live| &live.warnings))
                .cloned()
                .chain(waiting)
                .collect(),
            is_shared: self.config.is_shared,
            is_remote: !actor.is_local(),
            shared: self.shared_games(actor, &focus.place),
            running: self.running_views(profile),
            is_busy,
            page,
        }
    }

    fn page(&mut self, actor: Actor, place: &Place) -> Result<Page, Refusal> {
        let profile = actor.profile;
        Ok(match place {
            Place::Home => Page::Home(self.home(profile)?),
            Place::Cast => {
                let (standing, home) = (self.standing(profile)?, self.home(profile)?);
                Page::Cast(self.cast.view(&standing, home).into())
            }
            Place::Game { id } => {
                // A script's games count for nobody.
                let standing = Some(self.standing(profile)?).filter(|_| self.config.is_interactive);
                let players = self.open_game(profile, id)?.state.players.clone();
                let emblems = Sides::from_fn(|side| self.cast.emblem(&players[side]));
                let live = self.open_game(profile, id)?;
                Page::Game(live.view(actor, standing.as_deref(), &emblems).into())
            }
            Place::Games { page, filter } => Page::Games(self.games_view(profile, filter, *page)?),
            Place::Report { filter } => Page::Report(self.report_view(profile, filter)?.into()),
            Place::Studies => Page::Studies { rows: self.study_rows(profile)? },
            Place::Study { id } => Page::Study(self.study_view(profile, id)?.into()),
            Place::Train => Page::Train(self.train_view(profile)?.into()),
            &Place::Repertoire { side } => {
                let is_empty = self.books(profile)?.repertoires[side].count_moves() == 0;
                let sheet = self.surveyed(profile, side).map(|surveyed| surveyed.sheet.clone());
                Page::Repertoire(RepertoireView { side, is_empty, sheet }.into())
            }
            Place::Progress => Page::Progress(self.progress(profile)?),
            Place::Tournaments => Page::Tournaments(self.tournaments_view(profile)?),
            Place::Tournament { id } => Page::Tournament(self.tournament_view(profile, id)?.into()),
            Place::Drill { id } => Page::Drill(self.drill_view(profile, id)?.into()),
            Place::Job { id } => Page::Job(self.job_view(profile, id)?),
        })
    }

    fn home(&mut self, profile: ProfileId) -> Result<HomeView, Refusal> {
        let standing = self.standing(profile)?;
        let answers = ANSWERS.iter().filter(|_| standing.known_level().is_none());
        Ok(HomeView {
            standing: standing.text(),
            answers: answers.map(|&(words, rating)| (words.into(), rating)).collect(),
            unfinished: self
                .game_rows(profile, &Filter::default(), 0, 1)?
                .into_iter()
                .next()
                .filter(|row| !row.finished),
            unfinished_count: self.store.count_games(profile, Which::Unfinished)?
                + self.joined_games(profile).len(),
        })
    }

    fn progress(&mut self, profile: ProfileId) -> Result<ProgressView, Refusal> {
        let standing = self.standing(profile)?;
        // Each opponent goes by the name that it had last.
        let names = BTreeMap::from_iter(
            standing.games.iter().map(|game| (&game.opponent, &game.opponent_name)),
        );
        let mut scores = Vec::from_iter(
            names.into_iter().map(|(id, name)| (excerpt(name), standing.scores[id])),
        );
        scores.sort_by(|left, right| left.0.cmp(&right.0));
        Ok(ProgressView {
            standing: standing.text(),
            ratings: standing.ratings.clone(),
            histories: standing.histories(),
            suggested: standing.known_level().map(|_| standing.suggestion()),
            ladder: standing.ladder(),
            achievements: standing.achievements(),
            scores,
            practice: self.practice_text(profile)?,
            has_games: self.store.count_games(profile, Which::Own)? > 0,
            games: self.game_rows(profile, &Filter::default(), 0, LATEST_GAMES)?,
            jobs: self.job_views(profile)?,
        })
    }
}
