//! When a person gives up.

use super::{CALIBRATION, calibration::RESIGN_TERMS};
use crate::{
    chess::{board::Role, game::Game},
    engine::search::{Job, Limits, Score, Searcher, Signals},
};

const TABLE_KB: usize = 64;
const GLANCE_NODES: u64 = 600;
const CHECK_NODES: u64 = 20_000;
/// With a better score nobody is taken to resign.
const LOST: Score = Score(-300);

/// What resigning depends on, in a lost position.
pub struct Plight(pub [f64; RESIGN_TERMS]);

fn score(game: &Game, nodes: u64) -> Option<Score> {
    let (limits, signals) = (Limits::nodes(nodes), Signals::default());
    let report = Searcher::new(TABLE_KB).search(&Job::plain(game, &limits, &signals), &mut |_| {});
    report.lines.first().map(|line| line.score)
}

impl Plight {
    /// For the side to move; `None` unless it is lost.
    pub fn of(game: &Game, rating: u32) -> Option<Self> {
        let score = score(game, GLANCE_NODES).filter(|&score| score <= LOST)?;
        let (position, us) = (game.position(), game.position().turn());
        let deficit = |back: usize| {
            game.positions().iter().rev().nth(back).map_or(0, |then| -then.material_lead(us))
        };
        let moves_behind =
            (0..40).take_while(|&back| deficit(2 * back) >= Role::Knight.value()).count();
        let pawns =
            |centipawns: i32, most: f64| (f64::from(centipawns) / 100.0).clamp(0.0, most) / most;
        let level = (f64::from(rating) - 1600.0) / 600.0;
        let (depth, is_mated) = (pawns(-score.0, 12.0), f64::from(score.mate().is_some()));
        Some(Self([
            1.0,
            level,
            depth,
            level * depth,
            is_mated,
            level * is_mated,
            pawns(deficit(0), 15.0),
            pawns(deficit(0) - deficit(2), 9.0),
            // Those who resign at all have done so early.
            (moves_behind as f64).ln_1p(),
            f64::from(position.phase()) / 24.0,
        ]))
    }

    pub fn chance(&self, weights: &[f64]) -> f64 {
        let logit: f64 = self.0.iter().zip(weights).map(|(term, weight)| term * weight).sum();
        1.0 / (1.0 + (-logit).exp())
    }
}

/// Whether a person of this rating resigns instead of moving, for a draw of `luck` from 0 to 1.
pub fn resigns(game: &Game, rating: u32, luck: f64) -> bool {
    Plight::of(game, rating).is_some_and(|plight| luck < plight.chance(&CALIBRATION.resign))
        && score(game, CHECK_NODES).is_some_and(|score| score <= LOST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lost_resign_and_the_strong_sooner() {
        let lost = Game::of("", "e4 e5 Qh5 Nc6 Qxe5+ Nxe5");
        let chance = |rating| Plight::of(&lost, rating).unwrap().chance(&CALIBRATION.resign);
        assert!(chance(2200) > 1.5 * chance(1000));
        assert!(resigns(&lost, 1600, 0.0) && !resigns(&lost, 1600, 0.99));
        assert!(!resigns(&Game::of("", "e4 e5 Qh5 Nc6 Qxe5+"), 1600, 0.0));
    }
}
