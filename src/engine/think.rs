//! Choosing one move.

use std::{io, sync::Arc, time::Duration};

use rand::rngs::Xoshiro256PlusPlus;

use super::{Decision, Event, Settings};
use crate::{
    board::Move,
    book::Book,
    game::Game,
    human::{CALIBRATION, Deliberation, Hesitation, Temper},
    persona::{Commentator, MAX_RATING, Personality, Strength, Style},
    search::{
        Job, Limits, MERIT_PER_CENTIPAWN, Preferences, Report, Scale, Searcher, Signals, spare_time,
    },
    tablebase::Tablebase,
    tactics::PositionFeatures,
};

pub(crate) const DEFAULT_HASH_MB: usize = 16;
const LIMITED_TABLE_KB: usize = 256;
/// A book move is searched only for its score.
const BOOK_NODES: u64 = 20_000;
/// More merit than any score has.
const BOOK_OFFSET: i32 = 1 << 26;
/// At full strength: the centipawns that a taste of 1 is worth, and that any taste is at most.
const CENTIPAWNS_PER_TASTE: f32 = 5.0;
const STYLE_MARGIN: f32 = 7.0;

/// A move that is chosen and not yet played.
pub(crate) struct Choice<'a> {
    game: &'a Game,
    report: Report,
    is_book: bool,
    deliberation: Option<Deliberation<'a>>,
    rng: Xoshiro256PlusPlus,
}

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
    pub(crate) book: Option<Book>,
    searcher: Searcher,
    /// Limited levels start each move with this cleared, so that only the position and the
    /// rating decide how well they play.
    limited_searcher: Searcher,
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

    /// Plays like a person of this Lichess rating, taken into the range from 500 to 2800; with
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
            limited_searcher: Searcher::new(LIMITED_TABLE_KB),
            commentator: Commentator::default(),
        }
    }

    /// On failure the old table stays.
    pub(crate) fn set_hash(&mut self, megabytes: usize) -> io::Result<()> {
        self.searcher.resize_table(megabytes)
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.searcher.set_threads(threads);
    }

    pub(crate) fn clear_hash(&mut self) {
        self.searcher.clear();
    }

    /// As [`Self::best_move`], with the move's score, its line and any remark.
    pub fn decide(&mut self, game: &Game, limits: &Limits) -> Decision {
        self.think(game, limits, &Signals::default(), &mut |_| {})
    }

    /// Chooses a move, with the pause and the remark that go with it.
    pub(crate) fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        listen: &mut dyn FnMut(Event),
    ) -> Decision {
        let choice = self.choose(game, limits, signals, listen);
        self.commit(choice, limits, signals)
    }

    /// The first step of [`Self::think`]. A client that ponders takes the second only on a hit.
    pub(crate) fn choose<'a>(
        &mut self,
        game: &'a Game,
        limits: &Limits,
        signals: &Signals,
        listen: &mut dyn FnMut(Event),
    ) -> Choice<'a> {
        signals.began();
        let mut rng = self.settings.rng(game);
        let strength = self.settings.strength();
        let book_move = self.book_move(game, limits, &mut rng).unwrap_or_else(|damage| {
            listen(Event::Warning(&damage));
            None
        });
        let style = self.settings.personality.tastes().scaled(self.settings.style as f32 / 100.0);
        let mut budget = book_move.filter(|_| !limits.infinite).map(|_| BOOK_NODES);

        let mut deliberation = None;
        let mut preferences = match strength {
            Strength::Full => marginal_preferences(game, &style),
            Strength::Rated(rating) => {
                let level = CALIBRATION.level(rating);
                budget = Some(level.nodes.min(budget.unwrap_or(u64::MAX)));
                let temper =
                    Temper { style: &style, randomness: self.settings.randomness as f32 / 100.0 };
                deliberation.insert(self.deliberate(game, rating)).preferences(
                    &level,
                    temper,
                    &mut self.limited_searcher,
                    &mut rng,
                )
            }
        };
        if let Some(mv) = book_move {
            preferences.offsets.insert(0, (mv, BOOK_OFFSET));
        }

        let is_full = strength == Strength::Full;
        let job = Job {
            game,
            limits: &Limits {
                nodes: limits.nodes.into_iter().chain(budget).min(),
                ..limits.clone()
            },
            preferences: &preferences,
            signals,
            tablebase: self.tablebase.as_ref().filter(|_| is_full),
            lines: self.settings.lines,
            overhead: self.settings.move_overhead,
        };
        let searcher = if is_full { &mut self.searcher } else { &mut self.limited_searcher };
        let report = searcher.search(&job, &mut |report| listen(Event::Progress(report)));
        if let Some(damage) = job.tablebase.and_then(Tablebase::take_damage) {
            listen(Event::Warning(&damage));
        }
        if limits.infinite && !report.lines.is_empty() {
            listen(Event::Progress(&report));
        }

        Choice { game, report, is_book: book_move.is_some(), deliberation, rng }
    }

    /// The second step of [`Self::think`]. Analysis and a missed ponder get no pause or remark.
    pub(crate) fn commit(
        &mut self,
        choice: Choice,
        limits: &Limits,
        signals: &Signals,
    ) -> Decision {
        let Choice { game, report, is_book, deliberation, mut rng } = choice;
        let Some(line) =
            report.lines.first().filter(|_| !limits.infinite && !signals.is_pondering())
        else {
            return Decision { report, pause: Duration::ZERO, remark: None };
        };
        let mut pause = Duration::ZERO;
        // At full strength the search itself uses the clock.
        if self.settings.human_timing && (self.settings.strength() != Strength::Full || is_book) {
            let deliberation = deliberation.unwrap_or_else(|| self.deliberate(game, MAX_RATING));
            pause = Hesitation::new(&deliberation, line.moves[0], limits.clock, is_book)
                .pause(&mut rng);
            pause = spare_time(limits, self.settings.move_overhead)
                .map_or(pause, |spare| pause.min(spare))
                .saturating_sub(signals.began().elapsed());
        }
        let remark = self
            .settings
            .commentary
            .then(|| self.commentator.remark(&self.settings.personality, game, line, &mut rng));
        Decision { remark: remark.flatten(), pause, report }
    }

    fn deliberate<'a>(&mut self, game: &'a Game, rating: u32) -> Deliberation<'a> {
        self.limited_searcher.clear();
        Deliberation::new(game, rating, &mut self.limited_searcher)
    }
}

/// At full strength a style only settles close calls.
fn marginal_preferences(game: &Game, style: &Style) -> Preferences {
    if *style == Style::PLAIN {
        return Preferences::NONE.clone();
    }
    let moves = game.position().legal_move_list();
    let offset = |taste: f32| {
        ((CENTIPAWNS_PER_TASTE * taste).clamp(-STYLE_MARGIN, STYLE_MARGIN)
            * MERIT_PER_CENTIPAWN as f32) as i32
    };
    let offsets = moves
        .iter()
        .copied()
        .zip(style.tastes(&PositionFeatures::of(game), &moves).into_iter().map(offset))
        .collect();
    Preferences { scale: Scale::Exact, offsets, bias: style.scaled(0.5).bias() }
}
