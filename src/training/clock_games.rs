//! Compares a level on the clock with people: how its games end, and how long its moves take.

use std::{path::PathBuf, time::Duration};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Outcome, correlation, evenly, for_each_game,
    pauses::INSTANT,
    rated::{RatedGame, searched},
};
use crate::{
    chess::{game::Game, pgn::GameResult},
    engine::{
        controller::{Engine, Settings},
        human::{Hesitation, TABLE_KB, odds::FITTED_NODES},
        parallel::for_each_in_order,
        search::{Clock, Limits, Searcher},
    },
};

const START: Duration = Duration::from_secs(180);
const RATING: u32 = 1500;
const BAND: u32 = 200;
const ENDINGS: [&str; 4] = ["mate", "resignation", "time", "another draw"];

/// Plays games of 3+0 at 1500 on a clock that only counts the pauses, and times people's moves.
#[derive(clap::Args)]
pub(super) struct TestClock {
    /// Lichess games, some with %clk comments
    #[arg(required = true)]
    people: Vec<PathBuf>,
    #[arg(long, default_value_t = 300)]
    games: u64,
    /// The most of people's moves to time
    #[arg(long, default_value_t = 6000)]
    moves: usize,
}

impl TestClock {
    pub fn run(self) -> Outcome {
        let (mut timed, mut people, mut own) = (Vec::new(), [0.0; 4], [0.0; 4]);
        for_each_game(&self.people, |record| {
            let Some(game) = RatedGame::new(&record).filter(RatedGame::is_imitated) else { return };
            let is_alike = record.tags.get("TimeControl") == Some("180+0")
                && record.tags.get("Termination").is_some()
                && (0..2).all(|side| game.rating(side).abs_diff(RATING) <= BAND);
            if is_alike {
                people[match record.result {
                    _ if game.is_flagged => 2,
                    GameResult::Win(_) => usize::from(record.game().outcome().is_none()),
                    _ => 3,
                }] += 1.0;
            }
            if game.timing.as_ref().is_some_and(|timing| timing.is_whole()) {
                timed.push(game);
            }
        })?;
        for_each_in_order(
            1..=self.games,
            || (),
            |(), seed| play(seed),
            |ending| own[ending] += 1.0,
        );
        for (name, counts) in [("people", people), ("the level", own)] {
            let games: f32 = counts.iter().sum();
            let shares = ENDINGS
                .iter()
                .zip(counts)
                .map(|(ending, count)| format!("{ending} {:.1}%", 100.0 * count / games));
            println!("{name}, {games} games: {}", Vec::from_iter(shares).join(", "));
        }
        self.time_moves(&timed);
        Ok(())
    }

    fn time_moves(&self, games: &[RatedGame]) {
        let turns = Vec::from_iter(
            games.iter().flat_map(|game| (2..game.moves.len()).map(move |ply| (game, ply))),
        );
        let (mut medians, mut drawn) = (Vec::new(), Vec::new());
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for_each_in_order(
            evenly(&turns, self.moves),
            || Searcher::new(TABLE_KB),
            |searcher, &(rated, ply)| {
                let game = rated.game(ply);
                let odds = searched(&game, rated.mover(ply), FITTED_NODES, searcher).blended();
                let hesitation =
                    Hesitation::new(&game, &odds, odds.seen.index_of(rated.moves[ply])?);
                Some((hesitation, rated.timing.as_ref()?.spent(ply).max(INSTANT).ln()))
            },
            |timed| {
                if let Some((hesitation, real)) = timed {
                    medians.push([hesitation.median, real]);
                    drawn.push([hesitation.pause(&mut rng).as_secs_f32().max(INSTANT).ln(), real]);
                }
            },
        );
        println!(
            "{} moves: people's times correlate with the median pause at {:.3}, and with one that is drawn at {:.3}",
            medians.len(),
            correlation(&medians),
            correlation(&drawn)
        );
    }
}

/// The place in [`ENDINGS`] of a game's.
fn play(seed: u64) -> usize {
    let mut engine = Engine::new(Settings {
        rating: Some(RATING),
        seed,
        human_timing: true,
        may_flag: true,
        ..Settings::default()
    });
    let (mut game, mut left) = (Game::default(), [START; 2]);
    loop {
        if let Some(outcome) = game.outcome_with_claims() {
            return if outcome.winner().is_some() { 0 } else { 3 };
        }
        let side = game.position().turn().index();
        let (remaining, other) = (left[side], Some(left[1 - side]));
        let clock = Some(Clock { remaining, other, start: Some(START), ..Clock::default() });
        if engine.settings.resigns(&game, clock) {
            return 1;
        }
        let decision = engine.decide(&game, &Limits { clock, ..Limits::NONE });
        let taken = decision.pause + decision.report.elapsed;
        let (Some(mv), Some(rest)) = (decision.best_move(), remaining.checked_sub(taken)) else {
            return 2;
        };
        left[side] = rest;
        game.push(mv);
    }
}
