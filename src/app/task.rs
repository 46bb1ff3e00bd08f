//! Work that takes time, as plain data that any thread can run.

use std::{
    io::Read,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use super::{
    Id,
    job::{JobProduct, JobWork},
    view::{InsightMove, InsightView},
};
use crate::{
    chess::{
        board::{Color, Move},
        game::{Game, san},
        pgn::Path,
    },
    coach::{Effort, Hint, Review, ReviewOptions, analysis::Insight, hint, warning},
    engine::{
        controller::{Engine, Settings, wants_draw},
        persona::Commentator,
        search::{Limits, Signals},
    },
};

/// An engine keeps its table from move to move, for this many sides of games.
const ENGINES_KEPT: usize = 4;
const INSIGHT_NODES: u64 = 20_000;
const PEOPLES_MOVES: usize = 3;
/// A smaller share of people is only "few".
const LEAST_SHARE: f64 = 0.005;

pub struct Task {
    pub(super) ticket: Ticket,
    pub(super) work: Work,
}

/// Once its signals are stopped, the work ends early and its answers are void.
#[derive(Clone)]
pub(super) struct Ticket {
    /// The game or the job.
    pub owner: Id,
    pub signals: Arc<Signals>,
}

pub(super) enum Work {
    Move(Box<Turn>),
    Draw { game: Game, side: Color },
    Hint { game: Game },
    Tutor { game: Game, mv: Move },
    Review { game: Game, options: ReviewOptions },
    Insight { game: Game, path: Path, rating: u32 },
    Job(JobWork),
}

/// A character's turn.
pub(super) struct Turn {
    pub game: Game,
    pub settings: Settings,
    pub commentator: Commentator,
    pub limits: Limits,
    pub may_resign: bool,
}

pub struct Answer {
    pub(super) ticket: Ticket,
    pub(super) product: Product,
}

pub(super) enum Product {
    Game(GameProduct),
    Job(JobProduct),
}

pub(super) enum GameProduct {
    Move(Option<ChosenMove>),
    Resignation,
    Draw { side: Color, is_wanted: bool },
    Hint(Option<Hint>),
    Tutor { mv: Move, warning: Option<String> },
    Review(Box<Review>),
    Insight(InsightView),
}

pub(super) struct ChosenMove {
    pub mv: Move,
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

    fn play(&self, turn: Turn, ticket: &Ticket) -> GameProduct {
        if turn.may_resign && turn.settings.resigns(&turn.game) {
            return GameProduct::Resignation;
        }
        let engines = || self.engines.lock().unwrap_or_else(PoisonError::into_inner);
        let seat = (ticket.owner.clone(), turn.game.position().turn());
        let kept = engines().extract_if(.., |(known, _)| *known == seat).next();
        let mut engine = kept.map_or_else(Engine::default, |(_, engine)| engine);
        (engine.settings, engine.commentator) = (turn.settings, turn.commentator);
        let decision = engine.think(&turn.game, &turn.limits, &ticket.signals, &mut |_| {});
        let commentator = std::mem::take(&mut engine.commentator);

        let mut engines = engines();
        engines.push((seat, engine));
        if engines.len() > ENGINES_KEPT {
            engines.remove(0);
        }
        GameProduct::Move(decision.best_move().map(|mv| ChosenMove {
            mv,
            pause: decision.pause,
            remark: decision.remark,
            commentator,
        }))
    }
}

impl Task {
    /// Each answer goes to [`Session::accept`](super::Session::accept). A job tells its progress too.
    pub fn run(self, tools: &Tools, answer: &mut dyn FnMut(Answer)) {
        let Self { ticket, work } = self;
        let mut tell = |product| answer(Answer { ticket: ticket.clone(), product });
        let product = match work {
            Work::Job(work) => {
                return work.run(tools.unpack, &ticket.signals, &mut |one| tell(Product::Job(one)));
            }
            Work::Move(turn) => tools.play(*turn, &ticket),
            Work::Draw { game, side } => {
                GameProduct::Draw { side, is_wanted: wants_draw(&game, side) }
            }
            Work::Hint { game } => GameProduct::Hint(hint(&game)),
            Work::Tutor { game, mv } => GameProduct::Tutor { mv, warning: warning(&game, mv) },
            Work::Review { game, options } => GameProduct::Review(
                Review::of(game, &options, &Effort::default(), &ticket.signals).into(),
            ),
            Work::Insight { game, path, rating } => {
                GameProduct::Insight(insight(&game, path, rating))
            }
        };
        tell(Product::Game(product));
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
        let share = odds.map_or(0.0, |one| f64::from(one.odds.probability));
        let chosen_by = celebrities.iter().filter(|one| one.mv == mv);
        InsightMove {
            san: san(game.position(), mv),
            share: if share < LEAST_SHARE {
                "few".into()
            } else {
                format!("{:.0}%", 100.0 * share)
            },
            celebrities: chosen_by.map(|one| one.name.into()).collect(),
        }
    };
    InsightView { path, rating, moves: listed.into_iter().map(row).collect() }
}
