//! What the engine answers.

use std::time::Duration;

use crate::{
    chess::board::Move,
    engine::search::{Line, Progress, Report},
};

/// What happens while the engine thinks.
pub enum Event<'a> {
    Progress(Progress<'a>),
    Warning(&'a str),
}

/// A move, with what the engine expects of it and says about it.
///
/// ```
/// use understudy::{Engine, Game, Limits, Personality};
///
/// let mut engine = Engine::default();
/// engine.set_personality(Personality::named("Holmes")?);
/// let decision = engine.decide(&Game::default(), &Limits::depth(6));
/// assert_eq!(decision.line().map(|line| line.moves()[0]), decision.best_move());
/// println!("Holmes says: {}", decision.remark().expect("a game opens with a greeting"));
/// # Ok::<(), understudy::PersonalityError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Decision {
    /// Its first line starts with the move to play.
    pub(crate) report: Report,
    /// How much longer a person would take. The front end waits, since the engine never sleeps.
    pub(crate) pause: Duration,
    pub(crate) remark: Option<String>,
}

impl Decision {
    /// The move to play; `None` if there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.line().map(|line| line.moves[0])
    }

    /// That move, with its score and the moves that are expected to follow.
    pub fn line(&self) -> Option<&Line> {
        self.report.lines.first()
    }

    /// What the personality says as it moves. Most moves have no remark.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }
}
