//! Training: its page, the dealing of drills, and what their results change.

use rand::RngExt;

use super::{
    Session,
    shelf::{Shelf, Shelved},
};
use crate::{
    app::{
        Actor, Id, Place, ProfileId, Refusal, Reply, Seat, Setup, Sides,
        drill::{KIND, OpenDrill, Origin},
        query::Query,
        refusal::sentence,
        store::{Stored, Write, json},
        task::{Running, Ticket, Work},
        train::{Dealer, Dealt, Item, MakeWork, Subject, import_puzzles},
        view::{EndgameRow, JobState, TrainView},
    },
    chess::{board::Color, game::numbered_line, text::excerpt},
    coach::{
        endgames::ENDGAMES,
        library::Filter,
        puzzles::{PuzzleTheme, Solver, Wanted},
        report::{SPOILED, Weakness},
    },
};

/// Exercises are drawn from this many of the latest games.
const GAMES_DRAWN_ON: usize = 300;
/// The clock for learning to keep time.
const PRACTICE_CLOCK: &str = "3+2";

/// Puzzles that are being made for a profile's reserve, which had this revision.
pub(super) struct Making {
    profile: ProfileId,
    revision: Option<u32>,
    running: Running,
}

fn theme(name: Option<&str>) -> Result<Option<PuzzleTheme>, Refusal> {
    name.map(str::parse).transpose().map_err(|unknown| Refusal::NoTheme(sentence(unknown)))
}

/// By its id, or by words that only its name has.
fn endgame(name: &str) -> Result<String, Refusal> {
    let wanted = name.trim().to_lowercase();
    let fitting =
        Vec::from_iter(ENDGAMES.iter().filter(|one| one.name.to_lowercase().contains(&wanted)));
    match (ENDGAMES.iter().find(|one| one.id == wanted), &fitting[..]) {
        (Some(one), _) | (_, &[one]) => Ok(one.id.clone()),
        _ => {
            let known = if fitting.is_empty() { ENDGAMES.iter().collect() } else { fitting };
            let known = Vec::from_iter(known.iter().map(|one| &*one.id)).join(", ");
            Err(Refusal::NoEndgame { name: excerpt(name), known })
        }
    }
}

impl Session {
    pub(super) fn train(&mut self, actor: Actor, mut subject: Subject) -> Result<Reply, Refusal> {
        match &mut subject {
            Subject::Puzzles { theme: name } => *name = theme(name.as_deref())?.map(String::from),
            Subject::Endgames { first: Some(name) } => *name = endgame(name)?,
            Subject::Finding { filter }
                if filter
                    .finding
                    .as_deref()
                    .and_then(Weakness::named)
                    .is_some_and(Weakness::needs_a_clock) =>
            {
                return self.game_against_suggested(actor, None, String::new(), PRACTICE_CLOCK);
            }
            _ => {}
        }
        let (profile, origin) = (actor.profile, Origin::Dealt(subject));
        // One that was left today goes on where it stands.
        if matches!(origin, Origin::Dealt(Subject::Today | Subject::Puzzles { .. }))
            && let Some(id) = self.todays_drill(profile, &origin, false)?
        {
            return Ok(Reply::Go { place: Place::Drill { id } });
        }
        Ok(self.add_drill(profile, Vec::new(), origin)?)
    }

    /// The latest of this origin that was begun today, and is finished or is not.
    fn todays_drill(
        &mut self,
        profile: ProfileId,
        origin: &Origin,
        is_finished: bool,
    ) -> Stored<Option<Id>> {
        let today = self.now.date.format("%Y%m%d").to_string();
        let documents = self.store.documents(profile)?.into_iter();
        let mut todays =
            documents.filter(|document| document.kind == KIND && document.id.starts_with(&today));
        Ok(todays
            .find(|document| OpenDrill::is_such(document, origin, is_finished))
            .map(|document| document.id))
    }

    /// The best guess at a profile's strength.
    pub fn level(&mut self, profile: ProfileId) -> Result<u32, Refusal> {
        Ok(self.standing(profile)?.level())
    }

    /// Without a side, lots are drawn.
    fn game_against_suggested(
        &mut self,
        actor: Actor,
        side: Option<Color>,
        start: String,
        clock: &str,
    ) -> Result<Reply, Refusal> {
        let suggested = self.standing(actor.profile)?.suggestion();
        let opponent = Seat::Character { id: suggested.id, rating: Some(suggested.rating) };
        self.new_game(actor, Setup { start, clock: clock.into(), ..Setup::against(opponent, side) })
    }

    pub(super) fn play_on(&mut self, actor: Actor, drill: &Id) -> Result<Reply, Refusal> {
        let (game, line) =
            self.open_drill(actor.profile, drill)?.ended_line().ok_or(Refusal::Stale)?;
        let (side, start) =
            (line.position().turn(), numbered_line(&game.positions()[0], game.moves()));
        self.game_against_suggested(actor, Some(side), start, "")
    }

    /// Deals to the drills in view that wait for it.
    pub(super) fn settle_deals(&mut self) {
        for viewer in self.viewers.values().map(|viewer| viewer.focus.clone()).collect::<Vec<_>>() {
            let (Place::Drill { id }, profile) =
                (&viewer.place, self.profile_or_default(viewer.profile))
            else {
                continue;
            };
            let wanted = self.open_drill(profile, id).ok().and_then(|open| open.wanted());
            let Some((subject, is_first)) =
                wanted.map(|(subject, is_first)| (subject.clone(), is_first))
            else {
                continue;
            };
            match (self.dealer(profile, subject, is_first), self.drills.get_mut(id)) {
                (Ok(dealer), Some(open)) => {
                    let (running, task) = Running::start(id, Work::Deal(dealer.into()), None);
                    open.running = Some(running);
                    self.tasks.push(task);
                }
                (Err(refusal), Some(open)) => {
                    open.accept_deal(Dealt {
                        items: Vec::new(),
                        reason: refusal.to_string(),
                        scarce: None,
                    });
                }
                _ => {}
            }
            self.invalidate();
        }
    }

    fn dealer(
        &mut self,
        profile: ProfileId,
        subject: Subject,
        is_first: bool,
    ) -> Result<Dealer, Refusal> {
        let (sides, filter) = match &subject {
            Subject::Today => (&Color::ALL[..], Some(Filter::default())),
            Subject::Repertoire { side: None } => (&Color::ALL[..], None),
            Subject::Repertoire { side: Some(side) } => (std::slice::from_ref(side), None),
            Subject::Finding { filter } => (&[][..], Some(Filter::clone(filter))),
            Subject::Spoiled => (&[][..], Some(Filter::finding(SPOILED))),
            _ => (&[][..], None),
        };
        let mut repertoires = Vec::new();
        for &side in sides {
            repertoires.push(self.repertoire(profile, side)?.0.into());
        }
        if let Subject::Plan { job } = &subject {
            repertoires.push(self.plan(profile, job)?.repertoire);
        }
        let games = match filter.map(|filter| self.latest_digests(profile, &filter, GAMES_DRAWN_ON))
        {
            None | Some(Err(Refusal::NoGames)) => None,
            Some(work) => Some(work?),
        };
        Ok(Dealer {
            is_first,
            seed: self.rng.random(),
            today: self.now.date.date(),
            rating: self.standing(profile)?.level(),
            solver: self.solver(profile)?.0,
            endings: self.endings(profile)?.0,
            cards: if subject.is_endless() { Vec::new() } else { self.store.cards(profile)? },
            reserve: self.shelved(profile, Shelf::Reserve)?.text,
            repertoires,
            games,
            subject,
        })
    }

    pub(super) fn accept_deal(&mut self, ticket: &Ticket, dealt: Dealt) {
        let is_its = |open: &&mut OpenDrill| {
            open.running.as_ref().is_some_and(|running| running.has(ticket))
        };
        let Some(open) = self.drills.get_mut(&ticket.owner).filter(is_its) else { return };
        let (profile, scarce) = (open.profile, dealt.scarce);
        open.accept_deal(dealt);
        self.keep_deal(&ticket.owner);
        if let Some(wanted) = scarce.filter(|_| self.making.is_none() && self.config.is_interactive)
            && let Ok((work, revision)) = self.make_work(profile, |_| wanted)
        {
            let (running, task) =
                Running::start(&ticket.owner, Work::MakePuzzles(work.into()), None);
            self.making = Some(Making { profile, revision, running });
            self.tasks.push(task);
        }
    }

    /// With the revision of the reserve.
    pub(super) fn make_work(
        &mut self,
        profile: ProfileId,
        wanted: impl FnOnce(&Solver) -> Wanted,
    ) -> Stored<(MakeWork, Option<u32>)> {
        let (Shelved { revision, text }, (solver, _)) =
            (self.shelved(profile, Shelf::Reserve)?, self.solver(profile)?);
        Ok((
            MakeWork { reserve: text, wanted: wanted(&solver), solver, seed: self.rng.random() },
            revision,
        ))
    }

    pub(super) fn accept_puzzles(&mut self, ticket: &Ticket, reserve: &str) {
        if let Some(Making { profile, revision, .. }) =
            self.making.take_if(|making| making.running.has(ticket))
        {
            // Others are made if these cannot be kept.
            let write = self.shelve(profile, Shelf::Reserve, revision, reserve);
            self.write(&[write]).ok();
        }
    }

    /// Adds puzzles from Lichess's file to the reserve, and says how many.
    pub fn import_puzzles(
        &mut self,
        profile: ProfileId,
        file: impl std::io::Read,
        name: Option<&str>,
    ) -> Result<String, Refusal> {
        let theme = theme(name)?;
        let (work, _) = self.make_work(profile, |solver| solver.wanted(theme))?;
        let (reserve, text) = import_puzzles(file, &work).map_err(Refusal::Training)?;
        self.keep_reserve(profile, &reserve).map(|()| text)
    }

    /// Any puzzles that were made meanwhile give way.
    pub(super) fn keep_reserve(
        &mut self,
        profile: ProfileId,
        reserve: &str,
    ) -> Result<(), Refusal> {
        let revision = self.shelved(profile, Shelf::Reserve)?.revision;
        let write = self.shelve(profile, Shelf::Reserve, revision, reserve);
        Ok(self.write(&[write])?)
    }

    /// What the first try at an item changes, and anything that there is to say of that.
    pub(super) fn result_writes(
        &mut self,
        profile: ProfileId,
        item: &Item,
        is_solved: bool,
    ) -> Stored<(Vec<Write>, Option<String>)> {
        let exercise = match item {
            Item::Exercise(exercise) => exercise,
            Item::Playout(_, id) => {
                let (mut endings, revision) = self.endings(profile)?;
                endings.note(id, is_solved);
                return Ok((
                    vec![self.shelve(profile, Shelf::Endings, revision, &json(&endings))],
                    None,
                ));
            }
        };
        let (mut writes, mut sentence) = (Vec::new(), None);
        if exercise.rated().is_some() {
            let (mut solver, revision) = self.solver(profile)?;
            sentence = solver.note(exercise, is_solved);
            writes.push(self.shelve(profile, Shelf::Solver, revision, &json(&solver)));
        }
        // A new puzzle that is solved needs no card.
        if sentence.is_none() || !is_solved {
            let card = self.deck(profile)?.note(exercise, is_solved, self.now.date.date()).clone();
            writes.push(Write::Card { profile, card });
        }
        Ok((writes, sentence))
    }

    pub(super) fn train_view(&mut self, profile: ProfileId) -> Result<TrainView, Refusal> {
        let ((solver, _), (endings, _)) = (self.solver(profile)?, self.endings(profile)?);
        let mut endgames = Vec::new();
        for endgame in ENDGAMES.iter() {
            let (id, name, group) =
                (endgame.id.clone(), endgame.name.clone(), endgame.group.clone());
            endgames.push(EndgameRow { is_solved: endings.of(&id).is_solved, id, name, group });
        }
        let mut plans = self.job_views(profile)?;
        plans.retain(|job| matches!(job.state, JobState::Scouted { .. } | JobState::Prepared));
        let today = Origin::Dealt(Subject::Today);
        let is_begun = self.todays_drill(profile, &today, false)?.is_some();
        let is_done = self.todays_drill(profile, &today, true)?.is_some();
        let books = self.books(profile)?;
        Ok(TrainView {
            repertoires: Sides::from_fn(|side| books.repertoires[side].count_moves()),
            practice: self.practice_text(profile)?,
            is_begun,
            is_done,
            puzzle_rating: (solver.tried > 0).then_some(solver.rating),
            puzzles: match solver.tried {
                0 => "They follow your puzzle rating, which the first few will find.".into(),
                tried => format!("You have solved {} of {tried} at the first try.", solver.solved),
            },
            themes: PuzzleTheme::ALL.map(|theme| (theme.into(), theme.name())).into(),
            endgames,
            spoiled: self.store.count_library(&Query::of(profile, &Filter::finding(SPOILED))?)?,
            characters: self.cast.names(),
            rating: self.standing(profile)?.level(),
            plans,
        })
    }
}
