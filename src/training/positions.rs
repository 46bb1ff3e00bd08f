//! Chooses the positions that the evaluation learns from.
//!
//! Each game is a person's up to some move, and then the engine's own. People's games alone have
//! too few of the close endings in which engines spend most of theirs.

use rand::{RngExt, seq::SliceRandom};

use super::self_play::best;
use crate::{
    chess::{
        board::{Move, Position},
        game::Game,
    },
    engine::{
        eval::Evaluator,
        search::{Limits, Searcher},
    },
};

/// The first moves of games are all alike. After them, the share that is used rises to this.
const FIRST_PLY: usize = 5;
const PEOPLES_SHARE: f64 = 0.15;
/// For each of the engine's moves. More would take longer than the labels do.
const NODES: u64 = 250;
const TABLE_KILOBYTES: usize = 256;
/// Beside each position of a game, one is taken after up to so many random moves.
const RANDOM_PLIES: usize = 4;
/// A move that gives material away is this much less likely to be chosen than another.
const LOSING_MOVE_WEIGHT: f64 = 0.15;
/// Beyond this score a position has little to teach, and only some are kept.
const LOPSIDED: i32 = 350;
const LOPSIDED_SHARE: f64 = 0.25;
/// The chance that a game ends at a move on which it is lopsided.
const ENDING_CHANCE: f64 = 0.25;
/// The engine starts from a score within this. So short a search soon errs, so it goes back there.
const CLOSE: i32 = 140;
const TRIES: usize = 2;
const MAX_HALFMOVE_CLOCK: u16 = 16;

pub(super) struct Sampler {
    searcher: Searcher,
    evaluator: Evaluator,
}

impl Sampler {
    pub fn new() -> Self {
        Self { searcher: Searcher::new(TABLE_KILOBYTES), evaluator: Evaluator::new(0) }
    }

    /// Adds positions that each have a move. Stockfish is quicker when a game's come together.
    pub fn add_game(
        &mut self,
        start: &Position,
        moves: &[Move],
        positions: &mut Vec<Position>,
        rng: &mut impl RngExt,
    ) {
        let (mut position, mut close) = (start.clone(), vec![start.clone()]);
        for (ply, &mv) in moves.iter().enumerate() {
            position.make(mv);
            let warmth = (ply.saturating_sub(FIRST_PLY - 1) as f64 / 12.0).min(1.0);
            if rng.random_bool(PEOPLES_SHARE * warmth) {
                self.add_pair(&position, positions, rng);
            }
            if self.lead(&position) < CLOSE {
                close.push(position.clone());
            }
        }
        let later = rng.random_range(0..close.len()).max(rng.random_range(0..close.len()));
        let mut from = close.swap_remove(later);
        for _ in 0..TRIES {
            from = self.play_on(from, positions, rng);
        }
    }

    /// Plays until the game is decided, and returns the last position at which it was close.
    fn play_on(
        &mut self,
        mut close: Position,
        positions: &mut Vec<Position>,
        rng: &mut impl RngExt,
    ) -> Position {
        // Without a random move, games would repeat each other.
        let mut game = Game::new(stray(close.clone(), 1, rng));
        while game.outcome_with_claims().is_none()
            && game.position().halfmove_clock() < MAX_HALFMOVE_CLOCK
        {
            let (mv, score) = best(&game, &mut self.searcher, &Limits::nodes(NODES));
            self.add_pair(game.position(), positions, rng);
            if score.abs() < CLOSE {
                close = game.position().clone();
            } else if score.abs() >= LOPSIDED && rng.random_bool(ENDING_CHANCE) {
                break;
            }
            game.push(mv);
        }
        close
    }

    fn lead(&mut self, position: &Position) -> i32 {
        self.evaluator.reset(position);
        self.evaluator.evaluate(position).abs()
    }

    /// The position itself, and one such as a search meets near it.
    fn add_pair(&mut self, own: &Position, positions: &mut Vec<Position>, rng: &mut impl RngExt) {
        let near = stray(own.clone(), rng.random_range(1..=RANDOM_PLIES), rng);
        for position in [own.clone(), near] {
            let is_open = self.lead(&position) < LOPSIDED;
            if position.has_legal_move() && (is_open || rng.random_bool(LOPSIDED_SHARE)) {
                positions.push(position);
            }
        }
    }
}

/// The position after up to so many plausible moves.
pub(super) fn stray(mut position: Position, plies: usize, rng: &mut impl RngExt) -> Position {
    for _ in 0..plies {
        if let Some(&mv) = plausible_moves(&position, 1, rng).first() {
            position.make(mv);
        }
    }
    position
}

/// Random moves, of which few give material away.
pub(super) fn plausible_moves(
    position: &Position,
    count: usize,
    rng: &mut impl RngExt,
) -> Vec<Move> {
    let mut moves = position.legal_move_list();
    moves.shuffle(rng);
    let mut chosen = Vec::new();
    for &mv in moves.iter() {
        if chosen.len() < count
            && (position.exchange_at_least(mv, 0) || rng.random_bool(LOSING_MOVE_WEIGHT))
        {
            chosen.push(mv);
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn the_engine_plays_on_from_a_game_and_every_position_has_a_move() {
        let (mut positions, mut rng) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(1));
        let start: Position = "r3k3/pppp4/8/8/8/8/PPP2P2/R3K3 w - -".parse().unwrap();
        Sampler::new().add_game(&start, &[], &mut positions, &mut rng);
        assert!(positions.len() > 4 && positions.iter().all(Position::has_legal_move));
    }
}
