//! Work that takes time, as plain data that any thread can run.

use std::{
    io::Read,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use super::{
    CharacterId, Id,
    drill::{Judged, Step},
    import::{Download, Response},
    job::{Given, JobProduct, JobWork},
    library::{ReportWork, Reported, ReviewWork, Reviewed},
    study::{Finding, Inquiry, share_text},
    tournament::Unseen,
    train::{Dealer, Dealt, MakeWork, SurveyWork, Surveyed},
    view::{Explained, InsightMove, InsightView},
};
use crate::{
    chess::{
        board::{Color, Move},
        game::{Game, san},
        pgn::Path,
    },
    coach::{Effort, Review, ReviewOptions, analysis::Insight, hint, warning},
    engine::{
        controller::{Engine, Settings, wants_draw},
        persona::{Commentator, Personality, Skill, file::parse as parse_personality},
        search::{Clock, Limits, Signals},
    },
};

/// An engine keeps its table from move to move, for this many sides of games.
const ENGINES_KEPT: usize = 4;
const INSIGHT_NODES: u64 = 20_000;
const PEOPLES_MOVES: usize = 3;

/// A host runs its order anywhere, and hands each product back with its ticket.
pub struct Task {
    pub ticket: Ticket,
    pub order: Order,
}

#[derive(Clone)]
pub struct Ticket {
    /// The game, the study, the drill or the job.
    pub(super) owner: Id,
    /// Once they are stopped, the work may end, and its products are void.
    pub signals: Arc<Signals>,
}

/// The session's end of a task. Dropping it stops the work.
pub(super) struct Running(Arc<Signals>);

impl Running {
    pub fn start(owner: &Id, work: Work, file: Option<Arc<[u8]>>) -> (Self, Task) {
        let ticket = Ticket { owner: owner.clone(), signals: Arc::default() };
        (
            Self(ticket.signals.clone()),
            Task { ticket, order: Order { work, file, response: Response::default() } },
        )
    }

    pub fn has(&self, ticket: &Ticket) -> bool {
        Arc::ptr_eq(&self.0, &ticket.signals)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.stop();
    }
}

#[derive(Deserialize, Serialize)]
pub struct Order {
    pub(super) work: Work,
    /// That of a job, or the body of its download. It travels beside the rest.
    #[serde(skip)]
    pub file: Option<Arc<[u8]>>,
    #[serde(skip)]
    pub response: Response,
}

/// Here and in products, moves are in UCI notation.
#[derive(Deserialize, Serialize)]
pub(super) enum Work {
    Move(Box<Turn>),
    Draw { game: Game, side: Color },
    Hint { game: Game },
    Tutor { game: Game, mv: String },
    Review { game: Game, options: ReviewOptions, part: usize, parts: usize },
    Insight { game: Game, path: Path, rating: u32 },
    Try { game: Game, rating: u32 },
    Study(Box<Inquiry>),
    Drill(Box<Step>),
    Job(JobWork),
    LibraryReview(Box<ReviewWork>),
    Report(Box<ReportWork>),
    Survey(Box<SurveyWork>),
    Deal(Box<Dealer>),
    MakePuzzles(Box<MakeWork>),
    Bout(Box<Unseen>),
}

/// A character's turn.
#[derive(Deserialize, Serialize)]
pub(super) struct Turn {
    /// It tells the character's engine from those of other games.
    pub id: Id,
    pub game: Game,
    pub character: Character,
    pub commentator: Commentator,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub clock: Option<Clock>,
    pub may_resign: bool,
}

/// How a character plays.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Character {
    pub personality: Part,
    pub rating: Option<u32>,
    pub seed: u64,
    pub pauses: bool,
}

/// A personality travels by its name or as its file's text, and is read only where it is not known.
#[derive(Clone, Deserialize, Serialize)]
#[serde(from = "Unread", into = "Unread")]
pub(super) enum Part {
    Read { personality: Arc<Personality>, is_built_in: bool },
    Unread(Unread),
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) enum Unread {
    BuiltIn(String),
    Text(String),
}

impl Part {
    pub fn new(id: &CharacterId, personality: Arc<Personality>) -> Self {
        Self::Read { personality, is_built_in: matches!(id, CharacterId::BuiltIn(_)) }
    }

    pub fn personality(&self) -> Arc<Personality> {
        let read = match self {
            Self::Read { personality, .. } => return personality.clone(),
            Self::Unread(Unread::BuiltIn(name)) => Personality::named(name),
            Self::Unread(Unread::Text(text)) => parse_personality(text),
        };
        read.unwrap_or_default().into()
    }
}

impl From<Unread> for Part {
    fn from(unread: Unread) -> Self {
        Self::Unread(unread)
    }
}

impl From<Part> for Unread {
    fn from(part: Part) -> Self {
        match part {
            Part::Read { personality, is_built_in: true } => {
                Self::BuiltIn(personality.name.clone())
            }
            Part::Read { personality, .. } => Self::Text(personality.to_toml()),
            Part::Unread(unread) => unread,
        }
    }
}

impl Character {
    /// `known` is its personality, if that is at hand.
    pub fn settings(&self, known: Option<Arc<Personality>>) -> Settings {
        let personality = match (&self.personality, known) {
            (Part::Unread(_), Some(known)) => known,
            (part, _) => part.personality(),
        };
        Settings {
            personality,
            skill: Skill::Level(10),
            rating: self.rating,
            seed: self.seed,
            human_timing: self.pauses,
            may_flag: true,
            may_overrun: true,
            ..Settings::default()
        }
    }
}

#[derive(Deserialize, Serialize)]
pub struct Product(pub(super) Outcome);

#[derive(Deserialize, Serialize)]
pub(super) enum Outcome {
    Game(GameProduct),
    Study(Finding),
    Drill(Box<Judged>),
    Job(JobProduct),
    Reviewed(Reviewed),
    Sheet(Box<Made>),
    Dealt(Dealt),
    /// The new reserve.
    Puzzles(String),
    /// The game in PGN.
    Bout(String),
}

/// A page's content.
#[derive(Deserialize, Serialize)]
pub(super) enum Made {
    Report(Reported),
    Survey(Surveyed),
}

#[derive(Deserialize, Serialize)]
pub(super) enum GameProduct {
    Move(Option<ChosenMove>),
    Resignation,
    Draw {
        side: Color,
        is_wanted: bool,
    },
    /// The move, and the idea behind it.
    Hint(Option<(String, String)>),
    Tutor {
        warning: Option<String>,
    },
    /// As they are stored.
    Review {
        part: usize,
        verdicts: String,
    },
    Insight(InsightView),
    Tried(Option<Box<Explained>>),
}

#[derive(Deserialize, Serialize)]
pub(super) struct ChosenMove {
    pub mv: String,
    pub pause: Duration,
    pub remark: Option<String>,
    /// As it is once the move is played.
    pub commentator: Commentator,
}

/// Gives a file's content, compressed or not.
pub type Unpack = fn(Arc<[u8]>) -> Box<dyn Read>;

/// What a host's tasks share.
pub struct Tools {
    unpack: Unpack,
    /// With the game and the side of each, the least recent first.
    engines: Mutex<Vec<((Id, Color), Engine)>>,
}

impl Tools {
    pub fn new(unpack: Unpack) -> Self {
        Self { unpack, engines: Mutex::default() }
    }

    fn play(&self, turn: Turn, signals: &Signals) -> GameProduct {
        let Turn { id, game, character, commentator, depth, nodes, movetime, clock, may_resign } =
            turn;
        let engines = || self.engines.lock().unwrap_or_else(PoisonError::into_inner);
        let seat = (id, game.position().turn());
        let kept =
            engines().extract_if(.., |(known, _)| *known == seat).next().map(|(_, engine)| engine);
        let settings =
            character.settings(kept.as_ref().map(|engine| engine.settings.personality.clone()));
        if may_resign && settings.resigns(&game, clock) {
            return GameProduct::Resignation;
        }
        let mut engine = kept.unwrap_or_default();
        (engine.settings, engine.commentator) = (settings, commentator);
        let limits = Limits { depth, nodes, movetime, clock, ..Limits::NONE };
        let decision = engine.think(&game, &limits, signals, &mut |_| {});
        let commentator = std::mem::take(&mut engine.commentator);

        let mut engines = engines();
        engines.push((seat, engine));
        if engines.len() > ENGINES_KEPT {
            engines.remove(0);
        }
        GameProduct::Move(decision.best_move().map(|mv| ChosenMove {
            mv: mv.uci(true),
            pause: decision.pause,
            remark: decision.remark,
            commentator,
        }))
    }
}

impl Order {
    /// What the host is to fetch before it runs this.
    pub fn download(&self) -> Option<Download> {
        if let Work::Job(JobWork::Download(fetch)) = &self.work { fetch.download() } else { None }
    }

    /// Whether it may take minutes.
    #[cfg(target_family = "wasm")]
    pub fn is_long(&self) -> bool {
        matches!(self.work, Work::Job(_)) && self.download().is_none()
    }

    /// Whether a person or a clock waits for it.
    #[cfg(target_family = "wasm")]
    pub fn is_urgent(&self) -> bool {
        match &self.work {
            Work::Job(_)
            | Work::Review { .. }
            | Work::LibraryReview(_)
            | Work::Report(_)
            | Work::Survey(_)
            | Work::Bout(_)
            | Work::MakePuzzles(_) => false,
            Work::Study(inquiry) => inquiry.is_brief(),
            _ => true,
        }
    }

    /// Each product goes to [`Session::accept`](super::Session::accept).
    pub fn run(self, tools: &Tools, signals: &Signals, tell: &mut dyn FnMut(Product)) {
        let product = match self.work {
            Work::Job(work) => {
                let given = Given {
                    bytes: self.file.unwrap_or_default(),
                    unpack: tools.unpack,
                    response: self.response,
                };
                return work.run(given, signals, &mut |one| tell(Product(Outcome::Job(one))));
            }
            Work::LibraryReview(work) => {
                return tell(Product(Outcome::Reviewed(work.run(signals))));
            }
            Work::Report(work) => {
                return tell(Product(Outcome::Sheet(Made::Report(work.run()).into())));
            }
            Work::Survey(work) => {
                return tell(Product(Outcome::Sheet(Made::Survey(work.run(signals)).into())));
            }
            Work::Bout(unseen) => return tell(Product(Outcome::Bout(unseen.play().to_string()))),
            Work::Deal(dealer) => return tell(Product(Outcome::Dealt(dealer.run(signals)))),
            Work::MakePuzzles(work) => return tell(Product(Outcome::Puzzles(work.run(signals)))),
            Work::Study(inquiry) => {
                return inquiry.run(signals, &mut |one| tell(Product(Outcome::Study(one))));
            }
            Work::Try { game, rating } => {
                GameProduct::Tried(Explained::last_move(&game, rating, signals).map(Box::new))
            }
            Work::Drill(step) => return tell(Product(Outcome::Drill(step.judge().into()))),
            Work::Move(turn) => tools.play(*turn, signals),
            Work::Draw { game, side } => {
                GameProduct::Draw { side, is_wanted: wants_draw(&game, side) }
            }
            Work::Hint { game } => {
                GameProduct::Hint(hint(&game).map(|hint| (hint.mv.uci(true), hint.idea)))
            }
            Work::Tutor { game, mv } => {
                let mv = game.position().parse_uci(&mv);
                GameProduct::Tutor { warning: mv.and_then(|mv| warning(&game, mv)) }
            }
            Work::Review { game, options, part, parts } => {
                let review =
                    Review::of_part(game, part, parts, &options, &Effort::default(), signals);
                GameProduct::Review { part, verdicts: review.to_stored() }
            }
            Work::Insight { game, path, rating } => {
                GameProduct::Insight(insight(&game, path, rating))
            }
        };
        tell(Product(Outcome::Game(product)));
    }
}

/// People's likeliest moves, and then any others that celebrities choose.
fn insight(game: &Game, path: Path, rating: u32) -> InsightView {
    let Insight { human_moves, celebrities, .. } =
        Insight::of(game, &Limits::nodes(INSIGHT_NODES), 1, rating);
    let mut listed = Vec::from_iter(human_moves.iter().take(PEOPLES_MOVES).map(|one| one.odds.mv));
    for one in &celebrities {
        if !listed.contains(&one.mv) {
            listed.push(one.mv);
        }
    }
    let row = |mv: Move| {
        let odds = human_moves.iter().find(|one| one.odds.mv == mv);
        let share = odds.map_or(0.0, |one| one.odds.probability);
        let chosen_by = celebrities.iter().filter(|one| one.mv == mv);
        InsightMove {
            san: san(game.position(), mv),
            share: share_text(share as f32),
            celebrities: chosen_by.map(|one| one.name.into()).collect(),
        }
    };
    InsightView { path, rating, moves: listed.into_iter().map(row).collect() }
}
