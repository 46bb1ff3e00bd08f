//! The engine: what it keeps between moves, and what a program can ask of it.

use std::{io, sync::Arc};

use super::{Decision, Settings};
use crate::{
    chess::{board::Move, game::Game},
    engine::{
        book::BookFile,
        human::TABLE_KB,
        persona::{Commentator, Personality},
        search::{Limits, Searcher, Signals},
        tablebase::Tablebase,
    },
};

pub const DEFAULT_HASH_MB: usize = 16;

/// A chess engine. The default plays as `Neutral` at full strength.
///
/// ```
/// use understudy::{Engine, Game, Limits, Personality};
///
/// let mut engine = Engine::default();
/// engine.set_personality(Personality::named("Napoleon")?);
/// engine.set_rating(Some(1600));
/// let mut game = Game::default();
/// game.play("e4")?;
/// let reply = engine.best_move(&game, &Limits::depth(6)).expect("Black can move");
/// game.play(&reply.uci(false))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    pub(crate) settings: Settings,
    pub(crate) tablebase: Option<Tablebase>,
    /// Used instead of the personality's repertoire.
    pub(crate) book: Option<BookFile>,
    pub(super) searcher: Searcher,
    /// Limited levels start each move with this cleared, so that only the position and the
    /// rating decide how well they play.
    pub(super) limited_searcher: Searcher,
    pub(crate) commentator: Commentator,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Engine {
    /// Chooses the part to play.
    pub fn set_personality(&mut self, personality: Personality) {
        self.settings.personality = Arc::new(personality);
    }

    /// Plays like a person of this Lichess rating, taken into the range from 100 to 2800; with
    /// `None`, at the personality's own level.
    pub fn set_rating(&mut self, rating: Option<u32>) {
        self.settings.rating = rating;
    }

    /// Makes play repeatable, unless the seed is 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.settings.seed = seed;
    }

    /// Forgets the last game.
    pub fn new_game(&mut self) {
        self.clear_hash();
        self.commentator = Commentator::default();
    }

    /// The move to play at the game's current position, or `None` if there is no legal one.
    pub fn best_move(&mut self, game: &Game, limits: &Limits) -> Option<Move> {
        self.decide(game, limits).best_move()
    }

    pub(crate) fn new(settings: Settings) -> Self {
        Self {
            settings,
            tablebase: None,
            book: None,
            searcher: Searcher::new(DEFAULT_HASH_MB << 10),
            limited_searcher: Searcher::new(TABLE_KB),
            commentator: Commentator::default(),
        }
    }

    /// On failure the old table stays.
    #[doc(hidden)]
    pub fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        self.searcher.resize_table(megabytes)
    }

    /// On failure the old count stays.
    pub(crate) fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        self.searcher.set_threads(threads)
    }

    pub(crate) fn clear_hash(&mut self) {
        self.searcher.clear();
    }

    /// As [`Self::best_move`], with the move's score, its line and any remark.
    pub fn decide(&mut self, game: &Game, limits: &Limits) -> Decision {
        self.think(game, limits, &Signals::default(), &mut |_| {})
    }
}
