//! The tournaments that profiles enter: making them, their games, and their results.

use std::collections::BTreeMap;

use rand::RngExt;

use super::{Session, games::read_clock};
use crate::{
    app::{
        Id, Place, Player, ProfileId, Refusal, Reply, Sides,
        game::LiveGame,
        store::{Document, Stored, StoredGame, Write, json},
        task::{Character, Part, Running, Ticket, Work},
        tournament::{Competition, Competitor, Entries, FEWEST_ENTRANTS, Unseen},
        view::{Fate, Offer},
    },
    chess::{
        board::Color,
        game::Game,
        pgn::{GameResult, Reader, Record},
    },
    engine::persona::{MAX_RATING, MIN_RATING, Personality},
};

/// The kind of their documents, whose content is the PGN of each game by its number.
pub(super) const TOURNAMENT: &str = "tournament";
/// Characters who are matched to a player are spread over this many points around their rating.
const SPREAD: u32 = 300;

/// A tournament as the store has it.
pub(super) struct Kept {
    pub id: Id,
    pub host: ProfileId,
    revision: Option<u32>,
    pub competition: Competition,
}

impl Kept {
    pub fn of(document: Document) -> Option<Self> {
        let Document { id, profile, kind, revision, state } = document;
        let competition = (kind == TOURNAMENT).then(|| Competition::read(&state))??;
        Some(Self { id, host: profile, revision: Some(revision), competition })
    }

    pub fn profile_of(&self, entrant: usize) -> Option<ProfileId> {
        match self.competition.entrants[entrant] {
            Competitor::Host => Some(self.host),
            Competitor::Person { profile, .. } => profile,
            Competitor::Character { .. } => None,
        }
    }

    pub fn is_entered_by(&self, profile: ProfileId) -> bool {
        (0..self.competition.entrants.len())
            .any(|entrant| self.profile_of(entrant) == Some(profile))
    }

    /// It follows from the pairing, so that two tabs cannot begin two.
    fn game_id(&self, number: usize) -> Id {
        format!("{}-{number}-{}", self.id, self.competition.pairings[number].attempts)
    }

    fn is_character(&self, entrant: usize) -> bool {
        matches!(self.competition.entrants[entrant], Competitor::Character { .. })
    }

    fn is_between_characters(&self, number: usize) -> bool {
        self.competition.pairings[number].players.iter().all(|&entrant| self.is_character(entrant))
    }
}

fn half_points(result: GameResult) -> Option<u8> {
    Fate::of(result, Color::White).map(Fate::half_points)
}

impl Session {
    pub(super) fn new_tournament(
        &mut self,
        host: ProfileId,
        entries: Entries,
    ) -> Result<Reply, Refusal> {
        let Entries { format, mut profiles, mut characters, is_matched, clock } = entries;
        profiles.retain(|&profile| profile != host);
        let count = 1 + profiles.len() + characters.len();
        profiles.sort();
        profiles.dedup();
        characters.sort();
        characters.dedup();
        if count != 1 + profiles.len() + characters.len()
            || !(FEWEST_ENTRANTS..=format.most_entrants()).contains(&count)
        {
            return Err(Refusal::BadField(format.name(), format.most_entrants()));
        }
        let mut field = Vec::new();
        for id in &characters {
            let id = self.cast.find(id)?;
            let personality = self.cast.load(&id).map_err(|_| Refusal::NoCharacter)?;
            // At full strength a round would take many minutes to play out.
            let rating = personality.strength().rating().unwrap_or(MAX_RATING);
            field.push((
                rating,
                Competitor::Character { id, name: personality.name().into(), rating },
            ));
        }
        field.sort_by_key(|(rating, _)| *rating);
        let (level, steps) = (self.standing(host)?.level(), field.len().max(2) as u32 - 1);
        for (step, (seeding, entrant)) in (0..).zip(&mut field).filter(|_| is_matched) {
            *seeding = ((level + SPREAD * step / steps).saturating_sub(SPREAD / 2) / 10 * 10)
                .clamp(MIN_RATING, MAX_RATING);
            if let Competitor::Character { rating, .. } = entrant {
                *rating = *seeding;
            }
        }
        field.push((level, Competitor::Host));
        for profile in profiles {
            if !self.has_profile(profile) {
                return Err(Refusal::Gone);
            }
            let person =
                Competitor::Person { profile: Some(profile), name: self.public_name(profile) };
            field.push((self.standing(profile)?.level(), person));
        }
        field.sort_by_key(|(rating, _)| std::cmp::Reverse(*rating));
        let entrants = field.into_iter().map(|(_, entrant)| entrant).collect();
        let date = self.now.date.format("%Y-%m-%d").to_string();
        let competition = Competition::new(format, entrants, read_clock(&clock)?, date);
        let mut kept = Kept { id: self.fresh_id(), host, revision: None, competition };
        self.save_tournament(&mut kept, Vec::new(), Vec::new())?;
        Ok(Reply::Go { place: Place::Tournament { id: kept.id } })
    }

    fn tournament_games(&mut self, id: &Id) -> Stored<BTreeMap<usize, String>> {
        let content = self.store.content(id)?.unwrap_or_default();
        Ok(serde_json::from_slice(&content).unwrap_or_default())
    }

    /// With the PGN of the games that have ended since it was read.
    fn save_tournament(
        &mut self,
        kept: &mut Kept,
        ended: Vec<(usize, String)>,
        also: Vec<Write>,
    ) -> Stored<()> {
        let (mut games, revision) = (self.tournament_games(&kept.id)?, self.rng.random());
        games.extend(ended);
        let document = Document {
            id: kept.id.clone(),
            profile: kept.host,
            kind: TOURNAMENT.into(),
            revision,
            state: json(&kept.competition),
        };
        let write = Write::Document {
            document,
            replaces: kept.revision,
            content: Some(json(&games).as_bytes().into()),
        };
        self.write(&Vec::from_iter([write].into_iter().chain(also)))?;
        kept.revision = Some(revision);
        Ok(())
    }

    /// With the results of the games that have ended on a board.
    pub(super) fn current_tournament(
        &mut self,
        profile: ProfileId,
        id: &Id,
    ) -> Result<Kept, Refusal> {
        let kept = self.store.document(id)?.and_then(Kept::of);
        let mut kept = kept.filter(|kept| kept.is_entered_by(profile)).ok_or(Refusal::Gone)?;
        let (before, mut ended, mut copies) = (kept.competition.clone(), Vec::new(), Vec::new());
        for number in before.open_pairings() {
            let Some(stored) =
                self.store.game(&kept.game_id(number))?.filter(|game| game.is_finished)
            else {
                continue;
            };
            let live = self.restore(&stored).ok();
            match live.and_then(|live| Some((half_points(live.state.result())?, live.pgn()))) {
                Some((white, pgn)) => {
                    kept.competition.record(number, white);
                    ended.push((number, pgn));
                    // Of two profiles at one board, each keeps the game.
                    let profiles = before.pairings[number].players.map(|one| kept.profile_of(one));
                    for profile in
                        profiles.into_iter().flatten().filter(|&one| one != stored.profile)
                    {
                        let game = StoredGame {
                            id: format!("{}-{profile}", stored.id),
                            profile,
                            ..stored.clone()
                        };
                        if self.has_profile(profile) && self.store.game(&game.id)?.is_none() {
                            copies.push(Write::Game { game, replaces: None });
                        }
                    }
                }
                None => kept.competition.pairings[number].attempts += 1,
            }
        }
        if kept.competition != before {
            self.save_tournament(&mut kept, ended, copies)?;
        }
        Ok(kept)
    }

    /// The profile that has begun a pairing's game.
    fn game_owner(&mut self, id: &Id) -> Stored<Option<ProfileId>> {
        match self.games.get(id) {
            Some(live) => Ok(Some(live.profile)),
            None => Ok(self.store.game(id)?.map(|game| game.profile)),
        }
    }

    pub(super) fn offer(
        &mut self,
        profile: ProfileId,
        kept: &Kept,
        number: usize,
    ) -> Stored<Offer> {
        let pairing = &kept.competition.pairings[number];
        if pairing.half_points.is_some() {
            return Ok(Offer::LookThrough);
        } else if Some(pairing.round) != kept.competition.round() {
            return Ok(Offer::Wait);
        } else if self.bouts.contains_key(&(kept.id.clone(), number)) {
            return Ok(Offer::PlayingOut);
        } else if kept.is_between_characters(number) {
            return Ok(Offer::Watch);
        }
        let profiles = pairing.players.iter().filter_map(|&entrant| kept.profile_of(entrant));
        let profiles = Vec::from_iter(profiles.filter(|&one| self.has_profile(one)));
        let owner = self.game_owner(&kept.game_id(number))?;
        Ok(match owner.or(profiles.first().copied().filter(|_| !profiles.contains(&profile))) {
            None => Offer::Play,
            Some(owner) if owner == profile => Offer::Resume,
            Some(other) => Offer::Switch { profile: other, name: self.public_name(other) },
        })
    }

    pub(super) fn open_pairing(
        &mut self,
        profile: ProfileId,
        id: &Id,
        number: usize,
    ) -> Result<Reply, Refusal> {
        let kept = self.current_tournament(profile, id)?;
        let players = kept.competition.pairings.get(number).ok_or(Refusal::Stale)?.players;
        let game = kept.game_id(number);
        match (self.offer(profile, &kept, number)?, self.game_owner(&game)?) {
            (Offer::Wait, _) => Err(Refusal::Stale),
            (Offer::PlayingOut, _) => Err(Refusal::PlayingOut),
            (Offer::Switch { name, .. }, _) => Err(Refusal::OthersPairing(name)),
            (_, Some(owner)) if owner == profile => {
                Ok(Reply::Go { place: Place::Game { id: game } })
            }
            (Offer::LookThrough, _) => {
                let pgn = self.tournament_games(id)?.remove(&number).ok_or(Refusal::Gone)?;
                self.open_record(profile, &pgn, &[], "")
            }
            (_, Some(owner)) => Err(Refusal::OthersGame(self.profile_name(owner))),
            (_, None) => {
                let has_character = players.iter().any(|&entrant| kept.is_character(entrant));
                let players = Sides::from_fn(|side| match players[side.index()] {
                    entrant if has_character && kept.profile_of(entrant) == Some(profile) => {
                        Player::You
                    }
                    entrant => self.competitor(&kept, entrant),
                });
                let control =
                    kept.competition.control.filter(|_| !kept.is_between_characters(number));
                let identity = self.identity(profile, Some(game));
                let mut live =
                    LiveGame::new(identity, Record::of(&Game::default()), players, control);
                live.state.tournament = Some(kept.id);
                self.add_game(live)
            }
        }
    }

    /// A person goes by the name that their profile has now.
    pub(super) fn competitor(&self, kept: &Kept, entrant: usize) -> Player {
        match kept.competition.entrants[entrant].clone() {
            Competitor::Character { id, name, rating } => {
                Player::Character { id, name, rating: Some(rating) }
            }
            Competitor::Host => Player::Guest { name: self.public_name(kept.host) },
            Competitor::Person { profile, name } => {
                let known = profile.filter(|&profile| self.has_profile(profile));
                Player::Guest { name: known.map_or(name, |profile| self.public_name(profile)) }
            }
        }
    }

    /// A game that somebody has watched for a while goes on from there.
    pub(super) fn play_out_round(
        &mut self,
        profile: ProfileId,
        id: &Id,
        round: usize,
    ) -> Result<(), Refusal> {
        let kept = self.current_tournament(profile, id)?;
        if kept.competition.round() != Some(round) {
            return Err(Refusal::Stale);
        }
        for number in kept.competition.open_pairings() {
            if self.offer(profile, &kept, number)? == Offer::Watch {
                self.play_out(&kept, number)?;
            }
        }
        Ok(())
    }

    fn play_out(&mut self, kept: &Kept, number: usize) -> Stored<()> {
        let pairing = &kept.competition.pairings[number];
        let watched =
            self.store.game(&kept.game_id(number))?.and_then(|stored| self.restore(&stored).ok());
        let characters = pairing.players.map(|entrant| {
            let Competitor::Character { id, name, rating } = &kept.competition.entrants[entrant]
            else {
                return None;
            };
            // One whose file has gone plays on without a style.
            let plain = || Personality { name: name.clone(), ..Personality::default() }.into();
            let personality = Part::new(id, self.cast.load(id).unwrap_or_else(|_| plain()));
            Some(Character { personality, rating: Some(*rating), seed: 0, pauses: false })
        });
        let [Some(white), Some(black)] = characters else { return Ok(()) };
        let game = watched.map(|live| live.game().clone()).unwrap_or_default();
        let unseen = Unseen {
            game,
            characters: [white, black],
            round: pairing.round + 1,
            seed: self.rng.random(),
        };
        let (running, task) = Running::start(&kept.id, Work::Bout(unseen.into()), None);
        self.bouts.insert((kept.id.clone(), number), running);
        self.tasks.push(task);
        Ok(())
    }

    pub(super) fn accept_bout(&mut self, ticket: &Ticket, pgn: &str) {
        let Some(((id, number), _)) =
            self.bouts.extract_if(.., |_, running| running.has(ticket)).next()
        else {
            return;
        };
        if let Err(refusal @ Refusal::Store(_)) = self.record_bout(&id, number, pgn) {
            self.notify(&refusal.to_string());
        }
    }

    fn record_bout(&mut self, id: &Id, number: usize, pgn: &str) -> Result<(), Refusal> {
        let host = self.store.document(id)?.ok_or(Refusal::Gone)?.profile;
        let mut kept = self.current_tournament(host, id)?;
        let mut record = Reader::of(pgn).record(1).map_err(Refusal::DamagedGame)?;
        let is_open = kept.competition.open_pairings().contains(&number);
        let white = half_points(record.result).filter(|_| is_open).ok_or(Refusal::Stale)?;
        record.tags.set("Date", self.now.date.format("%Y.%m.%d"));
        kept.competition.record(number, white);
        // What was watched of it is part of the whole game now.
        let game = kept.game_id(number);
        let removal = self.game_owner(&game)?.map(|_| Write::RemoveGame { game: game.clone() });
        self.save_tournament(
            &mut kept,
            vec![(number, record.to_string())],
            Vec::from_iter(removal),
        )?;
        self.games.remove(&game);
        let round = kept.competition.pairings[number].round;
        let players = kept.competition.pairings[number].players;
        // A knockout's replay follows at once.
        let replay = kept.competition.open_pairings().into_iter().find(|&next| {
            let next = &kept.competition.pairings[next];
            next.round == round && next.players == [players[1], players[0]]
        });
        Ok(replay.map_or(Ok(()), |replay| self.play_out(&kept, replay))?)
    }

    /// The games that people have played in it stay theirs.
    pub(super) fn remove_tournament(&mut self, profile: ProfileId, id: Id) -> Result<(), Refusal> {
        let document = self.store.document(&id)?.filter(|document| document.kind == TOURNAMENT);
        let host = document.ok_or(Refusal::Gone)?.profile;
        if host != profile {
            return Err(Refusal::OthersTournament(self.public_name(host)));
        }
        self.bouts.retain(|(tournament, _), _| *tournament != id);
        Ok(self.write(&[Write::RemoveDocument { document: id }])?)
    }

    /// The write that takes a backup's copy of a tournament that is here, if that has come further.
    pub(super) fn merged_tournament(&mut self, copy: Document, content: &[u8]) -> Option<Write> {
        let (own, theirs) =
            (Kept::of(self.store.document(&copy.id).ok()??)?, Kept::of(copy.clone())?.competition);
        let mut merged = own.competition;
        if theirs.games_played() <= merged.games_played()
            || theirs.entrants.len() != merged.entrants.len()
        {
            return None;
        }
        merged.pairings = theirs.pairings;
        let document = Document { profile: own.host, state: json(&merged), ..copy };
        Some(Write::Document { document, replaces: own.revision, content: Some(content.into()) })
    }
}
