//! When a person gives up.

use super::{CALIBRATION, Mover, calibration::RESIGN_TERMS, inputs::Speed};
use crate::{
    chess::{
        board::{Handicap, Role},
        game::Game,
    },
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
    pub fn of(game: &Game, mover: Mover) -> Option<Self> {
        let score = score(game, GLANCE_NODES).filter(|&score| score <= LOST)?;
        let (position, us) = (game.position(), game.position().turn());
        let deficit = |back: usize| {
            game.positions().iter().rev().nth(back).map_or(0, |then| -then.material_lead(us))
        };
        let moves_behind =
            (0..40).take_while(|&back| deficit(2 * back) >= Role::Knight.value()).count();
        let pawns =
            |centipawns: i32, most: f64| (f64::from(centipawns) / 100.0).clamp(0.0, most) / most;
        let level = (f64::from(mover.rating.unwrap_or_default()) - 1600.0) / 600.0;
        let [haste, other_haste] = mover.haste().map(f64::from);
        let is_fast = matches!(mover.speed, Speed::Bullet | Speed::Blitz);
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
            mover.clocks.is_some().into(),
            (mover.clocks.is_some() && is_fast).into(),
            haste,
            // The opponent's flag may yet fall.
            other_haste,
        ]))
    }

    pub fn chance(&self, weights: &[f64]) -> f64 {
        let logit: f64 = self.0.iter().zip(weights).map(|(term, weight)| term * weight).sum();
        1.0 / (1.0 + (-logit).exp())
    }
}

/// Whoever gives odds is lost from the first move, and plays on until two more pieces have gone.
fn is_only_at_odds(game: &Game) -> bool {
    let (start, us) = (&game.positions()[0], game.position().turn());
    let lost_since = start.material_lead(us) - game.position().material_lead(us);
    Handicap::of(start).is_some_and(|(_, giver)| giver == us)
        && lost_since < 2 * Role::Knight.value()
}

/// Whether such a person resigns instead of moving, for a draw of `luck` from 0 to 1.
pub fn resigns(game: &Game, mover: Mover, luck: f64) -> bool {
    !is_only_at_odds(game)
        && Plight::of(game, mover).is_some_and(|plight| luck < plight.chance(&CALIBRATION.resign))
        && score(game, CHECK_NODES).is_some_and(|score| score <= LOST)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::board::Color, engine::human::inputs::Clocks};

    #[test]
    fn only_the_lost_resign_and_the_strong_sooner() {
        let lost = Game::of("", "e4 e5 Qh5 Nc6 Qxe5+ Nxe5");
        let chance = |mover| Plight::of(&lost, mover).unwrap().chance(&CALIBRATION.resign);
        let club = Mover::rated(1600);
        assert!(chance(Mover::rated(2200)) > 1.5 * chance(Mover::rated(1000)));
        assert!(resigns(&lost, club, 0.0) && !resigns(&lost, club, 0.99));
        assert!(!resigns(&Game::of("", "e4 e5 Qh5 Nc6 Qxe5+"), club, 0.0));
        let mut at_odds = Game::new(Handicap::Queen.start(Color::Black));
        at_odds.play("e4").unwrap();
        assert!(!resigns(&at_odds, club, 0.0));

        let against = |other| {
            let clocks = Clocks { own: 90.0, other, increment: 0.0, start: None };
            chance(Mover { clocks: Some(clocks), ..club })
        };
        assert!(against(4.0) < against(90.0) / 2.0);
    }
}
