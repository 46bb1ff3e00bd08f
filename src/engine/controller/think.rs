//! The steps of choosing a move.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;

use super::{Decision, Engine, Event};
use crate::{
    chess::{board::Move, game::Game},
    engine::{
        human::{CALIBRATION, Hesitation, Level, Mover, Observation, Odds},
        persona::{Strength, Style},
        search::{
            Job, Limits, MERIT_PER_CENTIPAWN, Preferences, Progress, Report, Signals, spare_time,
        },
        tablebase::Tablebase,
        tactics::PositionFeatures,
    },
};

/// Without a clock or a time for the move, somebody is waiting for the answer.
const UNTIMED_PAUSE: Duration = Duration::from_millis(250);
/// Remarks are judged by searches of their own, where this much time is to spare.
const JUDGING_TIME: Duration = Duration::from_millis(300);
/// A book move is searched only for its score, unless a depth is asked for.
const BOOK_NODES: u64 = 20_000;
/// At full strength it takes about a second.
const BOOK_HESITATION: Hesitation = Hesitation { median: 0.0, spread: 0.3 };
/// More merit than any score has.
const BOOK_OFFSET: i32 = 1 << 26;
/// At full strength: the centipawns that a taste of 1 is worth, and that any taste is at most.
const CENTIPAWNS_PER_TASTE: f32 = 5.0;
const STYLE_MARGIN: f32 = 7.0;

/// A move that is chosen and not yet played.
pub struct Choice<'a> {
    game: &'a Game,
    report: Report,
    /// Where a person's time is wanted for it.
    hesitation: Option<Hesitation>,
    rng: Xoshiro256PlusPlus,
}

impl Engine {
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
        let book_move = self.book_move(game, limits, &mut rng).unwrap_or_else(|damage| {
            listen(Event::Warning(&damage));
            None
        });
        let job = Job {
            lines: self.settings.lines,
            overhead: self.settings.move_overhead,
            ..Job::plain(game, limits, signals)
        };
        let (report, hesitation) = match self.settings.strength() {
            // The search itself uses the clock, except on a book move.
            Strength::Full => {
                let pauses = self.settings.human_timing && book_move.is_some();
                (self.search_fully(&job, book_move, listen), pauses.then_some(BOOK_HESITATION))
            }
            Strength::Rated(rating) => self.draw_by_odds(&job, rating, book_move, &mut rng),
        };
        if limits.infinite && !report.lines.is_empty() {
            listen(Event::Progress(Progress::Iteration(&report)));
        }
        Choice { game, report, hesitation, rng }
    }

    /// The second step of [`Self::think`]. Analysis and a missed ponder get no pause or remark.
    pub(crate) fn commit(
        &mut self,
        choice: Choice,
        limits: &Limits,
        signals: &Signals,
    ) -> Decision {
        let Choice { game, report, hesitation, mut rng } = choice;
        let is_played = !limits.infinite && !signals.is_pondering() && !self.settings.is_analysing;
        let Some(line) = report.lines.first().filter(|_| is_played) else {
            return Decision { report, pause: Duration::ZERO, remark: None };
        };
        let (settings, mut pause) = (&self.settings, Duration::ZERO);
        let rating = settings.strength().rating();
        if let Some(hesitation) = hesitation {
            pause = hesitation.pause(&mut rng);
            if !settings.may_flag || rating.is_none() || limits.clock.is_none() {
                pause =
                    pause.min(spare_time(limits, settings.move_overhead).unwrap_or(UNTIMED_PAUSE));
            }
        }
        // At full strength the search has used what time the move has, unless there is a whole clock.
        let has_time = match spare_time(limits, settings.move_overhead) {
            Some(spare) => {
                spare >= JUDGING_TIME
                    && (rating.is_some() || limits.movetime.is_none() || settings.may_overrun)
            }
            None => true,
        };
        let may_search = has_time && !signals.is_stopped();
        let remark = settings.commentary.then(|| {
            self.commentator.remark(
                &settings.personality,
                game,
                line.moves[0],
                limits.clock,
                may_search,
                &mut rng,
            )
        });
        Decision {
            remark: remark.flatten(),
            pause: pause.saturating_sub(signals.turn_began().elapsed()),
            report,
        }
    }

    fn search_fully(
        &mut self,
        job: &Job,
        book_move: Option<Move>,
        listen: &mut dyn FnMut(Event),
    ) -> Report {
        let mut preferences = marginal_preferences(job.game, &self.settings.tastes());
        let mut limits = job.limits.clone();
        if let Some(mv) = book_move {
            preferences.offsets.insert(0, (mv, BOOK_OFFSET));
            if limits.depth.is_none() {
                limits.nodes = Some(limits.nodes.unwrap_or(u64::MAX).min(BOOK_NODES));
            }
        }
        let job = Job {
            limits: &limits,
            preferences: &preferences,
            tablebase: self.tablebase.as_ref(),
            ..*job
        };
        let report = self.searcher.search(&job, &mut |progress| listen(Event::Progress(progress)));
        if let Some(damage) = job.tablebase.and_then(Tablebase::take_damage) {
            listen(Event::Warning(&damage));
        }
        report
    }

    /// The odds of the personality's moves at a level.
    pub(crate) fn odds(&mut self, job: &Job, level: &Level) -> Odds {
        let style = self.settings.tastes();
        let seen = Observation::of(job.game, Mover::timed(level.rating, job.limits.clock));
        let favourites = &self.settings.personality.favourites;
        let mut tastes = Vec::new();
        if style != Style::PLAIN || !favourites.0.is_empty() {
            tastes = style.tastes(&seen.features, &seen.moves);
            for (taste, &mv) in tastes.iter_mut().zip(&seen.moves) {
                *taste += self.settings.style as f32 / 100.0 * favourites.taste(job.game, mv);
            }
        }
        let preferences = Preferences { offsets: Vec::new(), bias: style.bias() };
        let job = Job { preferences: &preferences, ..*job };
        Odds::new(seen, level, &tastes, &job, &mut self.limited_searcher)
    }

    fn draw_by_odds(
        &mut self,
        job: &Job,
        rating: u32,
        book_move: Option<Move>,
        rng: &mut Xoshiro256PlusPlus,
    ) -> (Report, Option<Hesitation>) {
        let odds = self.odds(job, &CALIBRATION.level(rating));
        let mut order = odds.draw(self.settings.randomness as f32 / 100.0, rng);
        order.sort_by_key(|&index| Some(odds.seen.moves[index]) != book_move);
        let mut report = Report { nodes: odds.nodes, ..Report::default() };
        report.lines.extend(
            order.iter().take(job.lines).map(|&index| odds.lookahead.looks[index].line.clone()),
        );

        // Clients resign and offer draws by the score, so a move that had only a glance gets more.
        if let Some(line) = report.lines.first_mut() {
            let nodes = Some(
                job.limits.nodes.unwrap_or(u64::MAX).saturating_sub(odds.nodes).min(odds.nodes),
            );
            let preferences =
                Preferences { offsets: Vec::new(), bias: self.settings.tastes().bias() };
            let limits = Limits { nodes, ..job.limits.clone() };
            let job = Job { limits: &limits, preferences: &preferences, ..*job };
            self.limited_searcher.with_scorer(&job, |scorer| {
                for depth in line.depth as i32 + 1..=odds.lookahead.depth {
                    let Some(deeper) = scorer.score(line.moves[0], depth, line.score) else {
                        break;
                    };
                    *line = deeper;
                }
                report.nodes += scorer.nodes();
            });
            report.deepest_ply = line.moves.len().max(line.depth as usize);
        }
        let chosen = order.first().filter(|_| self.settings.human_timing);
        let hesitation = chosen.map(|&index| Hesitation::new(job.game, &odds, index));
        (Report { elapsed: job.signals.began().elapsed(), ..report }, hesitation)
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
    Preferences { offsets, bias: style.scaled(0.5).bias() }
}
