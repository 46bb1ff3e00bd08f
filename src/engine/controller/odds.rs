//! How likely the engine is to play each move, in the part that it plays.

use super::Engine;
use crate::{
    chess::game::Game,
    engine::{
        human::{CALIBRATION, MoveOdds},
        persona::MAX_RATING,
        search::{Job, Limits, Signals},
    },
};

impl Engine {
    /// Every legal move, the likeliest first. Full strength counts as the highest level.
    pub(crate) fn move_odds(&mut self, game: &Game) -> Vec<MoveOdds> {
        let level = CALIBRATION.level(self.settings.strength().rating().unwrap_or(MAX_RATING));
        let mut table =
            self.odds(&Job::plain(game, &Limits::NONE, &Signals::default()), &level).table();
        let remembered = self.remembered(game.position());
        let total: f64 = remembered.iter().map(|&(_, weight)| f64::from(weight)).sum();
        if total > 0.0 {
            for odds in &mut table {
                let known = remembered.iter().find(|(mv, _)| *mv == odds.mv);
                odds.probability = known.map_or(0.0, |&(_, weight)| f64::from(weight) / total);
            }
            table.sort_by(|left, right| right.probability.total_cmp(&left.probability));
        }
        table
    }
}
