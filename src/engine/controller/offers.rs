//! Answering a draw offer, and resigning.

use rand::RngExt;

use super::Settings;
use crate::{
    chess::{board::Color, game::Game},
    engine::{
        human::{Mover, resigning::resigns},
        persona::MAX_RATING,
        search::{Clock, Job, Limits, Score, Searcher, Signals},
    },
};

const NODES: u64 = 20_000;
/// In centipawns. Within this a game is level.
const LEVEL: i32 = 30;
/// A level game is played on until this move, or until this little is left.
const FIGHTING_MOVES: u32 = 30;
const ENDING_PHASE: i32 = 8;
/// The chance of an offer on each move of such a game.
const OFFERING: f64 = 0.08;

impl Settings {
    /// Whether an engine that is to move gives up instead, as people of its rating do.
    pub fn resigns(&self, game: &Game, clock: Option<Clock>) -> bool {
        // The first draw goes to the move.
        let [_, luck]: [f64; 2] = self.rng(game).random();
        resigns(game, Mover::timed(self.strength().rating().unwrap_or(MAX_RATING), clock), luck)
    }

    /// Whether an engine that is to move, and is content with a draw, goes on to offer one. People
    /// do so now and then in a level game, and not when they are losing.
    pub fn offers_draw(&self, game: &Game, score: Score) -> bool {
        let [_, _, luck]: [f64; 3] = self.rng(game).random();
        score.0.abs() <= LEVEL && luck < OFFERING
    }
}

/// Whether an engine that plays this side is content with a draw.
pub fn wants_draw(game: &Game, side: Color) -> bool {
    let position = game.position();
    let report = Searcher::new(256)
        .search(&Job::plain(game, &Limits::nodes(NODES), &Signals::default()), &mut |_| {});
    let score =
        report.lines.first().map_or(0, |line| line.score.0) * side.sign() * position.turn().sign();
    let is_played_out = position.move_number() >= FIGHTING_MOVES
        || position.phase() <= ENDING_PHASE
        || game.outcome_with_claims().is_some();
    score < -3 * LEVEL || is_played_out && score <= LEVEL
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_is_wanted_when_worse_or_when_a_level_game_is_played_out() {
        let answers = |fen| Color::ALL.map(|side| wants_draw(&Game::of(fen, ""), side));
        assert_eq!(answers(""), [false, false]);
        assert_eq!(answers("4k3/8/8/8/8/8/8/3QK3 b - -"), [false, true]);
        assert_eq!(answers("4k3/8/8/8/8/8/8/2N1KN2 w - -"), [true, true]);
    }
}
