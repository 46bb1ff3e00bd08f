//! A profile's repertoires, the trees of games beside the analysis board, and plans against opponents.

use std::{cmp::Ordering, collections::BTreeMap};

use super::{Session, shelf::Shelf};
use crate::{
    app::{
        Actor, Against, Id, ProfileId, Refusal, RepertoireChange, Reply, Seat, Setup, Sides,
        query::Query,
        starts,
        task::Part,
        train::{Brief, PlanWork, Prepared, Rival, Scouted, SurveyWork},
        view::{BookView, BranchRow, JobState, RepertoireHere},
    },
    chess::{
        board::{Color, Position},
        game::{Game, san},
        text::counted,
    },
    coach::{
        library::Filter,
        opening_tree::{OpeningTree, TREE_PLIES},
        repertoire::Repertoire,
    },
};

/// A tree of the profile's own has this many of the latest games with its colour.
const TREE_GAMES: usize = 5000;

/// What is looked up at every step on the analysis board, until the store changes.
pub(super) struct Books {
    pub repertoires: Sides<Repertoire>,
    /// The id and the name of each tree that there is.
    pub names: Vec<(String, String)>,
    /// Those that have been asked for.
    trees: BTreeMap<String, OpeningTree>,
}

/// Of the games that a job has kept, or of the profile's own.
fn tree_id(job: &str, side: Color) -> String {
    format!("{job}:{}", side.to_string().to_lowercase())
}

fn own_query(profile: ProfileId, side: Color) -> Query {
    Query { side: Some(side), ..Query::all(profile) }
}

impl Session {
    pub(super) fn books(&mut self, profile: ProfileId) -> Result<&mut Books, Refusal> {
        if !self.books.contains_key(&profile) {
            let mut names = Vec::new();
            for side in Color::ALL {
                if !self.store.library_ids(&own_query(profile, side), 1)?.is_empty() {
                    names.push((tree_id("", side), format!("Your games as {side}")));
                }
            }
            for job in self.job_views(profile)? {
                if let JobState::Scouted { name, .. } = job.state {
                    names.extend(
                        Color::ALL
                            .map(|side| (tree_id(&job.id, side), format!("{name} as {side}"))),
                    );
                }
            }
            let [white, black] = Color::ALL.map(|side| self.repertoire(profile, side));
            let repertoires = Sides { white: white?.0, black: black?.0 };
            self.books.insert(profile, Books { repertoires, names, trees: BTreeMap::new() });
        }
        self.books.get_mut(&profile).ok_or(Refusal::Gone)
    }

    fn briefs(
        &mut self,
        profile: ProfileId,
        job: &str,
        side: Color,
    ) -> Result<Vec<Brief>, Refusal> {
        Ok(match job {
            "" => self
                .store
                .briefs(&own_query(profile, side), TREE_GAMES)?
                .into_iter()
                .map(|(_, game)| game)
                .collect(),
            job => self.job_content::<Scouted>(profile, &job.into())?.games,
        })
    }

    /// `wanted` is a tree's id; without one that there is, the first for the side at the bottom is shown.
    pub(super) fn book_view(
        &mut self,
        profile: ProfileId,
        game: &Game,
        wanted: Option<&str>,
        near: Color,
    ) -> Result<BookView, Refusal> {
        let books = self.books(profile)?;
        let ids = || books.names.iter().map(|(id, _)| id);
        let usual = ids().find(|&id| *id == tree_id("", near)).or(ids().next());
        let tree = ids().find(|&id| Some(&**id) == wanted).or(usual).cloned();
        let (position, is_usual) = (game.position(), game.positions()[0] == Position::default());
        let here = |side: Color| {
            let (repertoire, last) = (&books.repertoires[side], game.moves().len().checked_sub(1));
            RepertoireHere {
                has_line: last.is_some_and(|last| {
                    repertoire.moves(&game.positions()[last]).contains(&game.moves()[last])
                }),
                moves: repertoire.moves(position).into_iter().map(|mv| san(position, mv)).collect(),
            }
        };
        let mut view = BookView {
            tree: tree.clone(),
            branches: Vec::new(),
            repertoires: is_usual.then(|| Sides::from_fn(here)),
        };
        let Some(id) = tree else { return Ok(view) };
        let job = id.rsplit_once(':').map_or("", |(job, _)| job);
        let side = if id == tree_id(job, Color::White) { Color::White } else { Color::Black };
        if !books.trees.contains_key(&id) {
            let games = Vec::from_iter(
                self.briefs(profile, job, side)?.iter().map(|game| game.scored(TREE_PLIES)),
            );
            self.books(profile)?.trees.insert(id.clone(), OpeningTree::of(&games, side));
        }
        for branch in self.books(profile)?.trees[&id].branches(position) {
            let tally = branch.tally;
            view.branches.push(BranchRow {
                san: san(position, branch.mv),
                uci: branch.mv.uci(false),
                games: tally.games,
                results: [tally.wins[side.index()], tally.draws, tally.wins[(!side).index()]],
                score: tally.score(side).map(|score| score.round() as u32),
            });
        }
        Ok(view)
    }

    pub(super) fn change_repertoire(
        &mut self,
        profile: ProfileId,
        side: Color,
        change: RepertoireChange,
    ) -> Result<Reply, Refusal> {
        let (mut repertoire, revision) = self.repertoire(profile, side)?;
        let (before, forks) = (repertoire.count_moves(), repertoire.count_forks());
        match change {
            RepertoireChange::Add { line } => repertoire.add(&starts::read(&line)?)?,
            RepertoireChange::Remove { line } => repertoire.remove(&starts::read(&line)?),
            RepertoireChange::Clear => repertoire = Repertoire::new(side),
            RepertoireChange::AddPlayed => {
                let played =
                    self.surveyed(profile, side).and_then(|surveyed| surveyed.played.clone());
                repertoire.merge(&played.ok_or(Refusal::Stale)?.try_into()?)?;
            }
            RepertoireChange::AddPlan { job } => {
                let plan = Repertoire::try_from(self.plan(profile, &job)?.repertoire)?;
                repertoire
                    .merge(Some(&plan).filter(|plan| plan.side() == side).ok_or(Refusal::Stale)?)?;
            }
        }
        let write =
            self.shelve(profile, Shelf::Repertoire(side), revision, &repertoire.to_string());
        self.write(&[write])?;
        let after = repertoire.count_moves();
        let moves = counted(before.abs_diff(after), "half-move");
        let what = match after.cmp(&before) {
            Ordering::Greater => format!("has gained {moves}"),
            Ordering::Less => format!("has lost {moves}"),
            Ordering::Equal => "is as it was".into(),
        };
        let mut text = format!("Your repertoire as {side} {what}.");
        if let new @ 1.. = repertoire.count_forks().saturating_sub(forks) {
            text += &format!(
                " In {} it now has a second move for you. Your earlier one stays the main one.",
                counted(new, "position")
            );
        }
        Ok(Reply::Text { text })
    }

    /// Adds a file's, all or none. Returns the colour of the first.
    pub(super) fn merge_repertoires(
        &mut self,
        profile: ProfileId,
        texts: Vec<String>,
    ) -> Result<Color, Refusal> {
        let (mut writes, mut first) = (Vec::new(), None);
        for text in texts {
            let new = Repertoire::try_from(text)?;
            let (mut repertoire, revision) = self.repertoire(profile, *first.insert(new.side()))?;
            repertoire.merge(&new)?;
            writes.push(self.shelve(
                profile,
                Shelf::Repertoire(new.side()),
                revision,
                &repertoire.to_string(),
            ));
        }
        self.write(&writes)?;
        first.ok_or(Refusal::Gone)
    }

    pub(super) fn survey_work(
        &mut self,
        profile: ProfileId,
        side: Color,
    ) -> Result<SurveyWork, Refusal> {
        let color = Some(side.to_string());
        let latest =
            self.game_rows(profile, &Filter { color, ..Filter::default() }, 0, SurveyWork::LABELS)?;
        let games = self.store.briefs(&own_query(profile, side), TREE_GAMES)?;
        let labelled = games.iter().map_while(|(id, _)| latest.iter().find(|row| row.id == *id));
        Ok(SurveyWork {
            side,
            rating: self.standing(profile)?.level(),
            repertoire: self.repertoire(profile, side)?.0.into(),
            labels: labelled
                .map(|row| format!("{} {}", row.title, row.date).trim_end().into())
                .collect(),
            games,
        })
    }

    pub(super) fn plan(&mut self, profile: ProfileId, job: &Id) -> Result<Prepared, Refusal> {
        self.job_content(profile, job)
    }

    /// The name of whom it is against, for a title.
    pub(super) fn rival_name(
        &mut self,
        profile: ProfileId,
        against: &Against,
    ) -> Result<String, Refusal> {
        Ok(match self.plan_work(profile, against, Color::White)? {
            PlanWork { rival: Rival::People, rating, .. } => format!("people rated {rating}"),
            PlanWork { rival: Rival::Character(_, part), .. } => part.personality().name().into(),
            PlanWork { rival: Rival::Scouted(scouted), .. } => scouted.name,
        })
    }

    pub(super) fn plan_work(
        &mut self,
        profile: ProfileId,
        against: &Against,
        side: Color,
    ) -> Result<PlanWork, Refusal> {
        let rival = match against {
            Against::People => Rival::People,
            Against::Character { id } => {
                let id = self.cast.find(id)?;
                let personality = self.cast.load(&id).map_err(|_| Refusal::NoCharacter)?;
                let part = Part::new(&id, personality);
                Rival::Character(id, part)
            }
            Against::Scouted { job } => Rival::Scouted(self.job_content(profile, job)?),
        };
        Ok(PlanWork { rival, side, rating: self.standing(profile)?.level() })
    }

    /// A game against whom a plan is for. Their clone joins the cast, once.
    pub(super) fn rehearse(&mut self, actor: Actor, job: &Id) -> Result<Reply, Refusal> {
        let Prepared { view, character, clone, rating, .. } = self.plan(actor.profile, job)?;
        let id = clone.map_or(Ok(character.clone()), |text| self.cast.adopt(&character, &text))?;
        let opponent = Seat::Character { id: id.to_string(), rating: Some(rating) };
        self.new_game(actor, Setup::against(opponent, Some(view.side)))
    }
}
