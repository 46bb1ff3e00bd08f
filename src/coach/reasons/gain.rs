//! Which material a line is told to win.

use super::Branch;
use crate::{
    chess::board::{Position, Role},
    engine::tactics::Combination,
};

const PAWN: i32 = Role::Pawn.value();
/// A piece, or the exchange.
pub const PIECE: i32 = 2 * PAWN;

/// A combination that wins more than the other line does, by so many centipawns.
pub struct Gain {
    pub combination: Combination,
    pub weight: i32,
}

impl Gain {
    /// From the gain that the whole line shows, if it shows one.
    pub(super) fn worth_telling(branch: &Branch, whole: Option<Self>) -> Option<Self> {
        let gain =
            whole.map(|gain| gain.before_promotion(branch)).or_else(|| Self::in_melee(branch));
        gain.filter(|gain| gain.is_telling(branch))
    }

    /// A piece that is won is the reason, and a later promotion only what comes of it.
    fn before_promotion(self, branch: &Branch) -> Self {
        let moves = &branch.line.moves[..self.combination.shown];
        let promotion = moves.iter().position(|mv| mv.promotion().is_some());
        let earlier = promotion.and_then(|ply| up_to(branch, ply));
        match earlier.filter(|line| line.gain_since(&branch.before) >= PIECE) {
            Some(combination) => Self { combination, ..self },
            None => self,
        }
    }

    /// For a line whose checks and captures never stop, but which is a piece up where they pause.
    fn in_melee(branch: &Branch) -> Option<Self> {
        let combination = up_to(branch, branch.end).or_else(|| up_to(branch, branch.end + 1))?;
        let lead = |position: &Position| position.material_lead(branch.actor);
        let end = branch.at(branch.line.moves.len());
        let kept = lead(&combination.outcome).min(lead(end));
        let material = kept - lead(&branch.before).max(lead(branch.other_last()));
        (material >= PIECE && branch.edge() >= PIECE)
            .then_some(Self { combination, weight: material.min(branch.edge()) / 2 })
    }

    /// A pawn is a reason only if it falls soon and plainly, and does not in the better line. Nothing is
    /// missed that the error takes too.
    fn is_telling(&self, branch: &Branch) -> bool {
        let (payoff, gain) = (self.combination.payoff, self.combination.gain_since(branch.at(0)));
        let blow = branch.line.moves[payoff];
        let prize = branch.at(payoff).victim(blow).map_or(0, Role::value);
        let quiet = (0..payoff).step_by(2).filter(|&ply| !branch.line.is_forcing(ply)).count();
        let is_soon = quiet == 0 || payoff <= 4 && quiet <= 1 + usize::from(branch.is_ending());
        let is_plain = self.combination.gain_since(branch.at(self.combination.shown)) >= 0;
        let is_taken_anyway = match branch.is_missed {
            true => {
                gain <= prize
                    && branch
                        .other
                        .moves
                        .first()
                        .is_some_and(|mv| mv.to() == blow.to() && branch.before.is_noisy(*mv))
            }
            false => gain <= PAWN && prize == PAWN && branch.is_shared(payoff),
        };
        (gain > PAWN || is_soon && is_plain) && !is_taken_anyway
    }
}

fn up_to(branch: &Branch, plies: usize) -> Option<Combination> {
    let previous = branch.previous.iter().map(|(position, _)| position);
    let history: Vec<Position> = previous.chain([branch.at(0)]).cloned().collect();
    Combination::of(&history, branch.line.moves.get(..plies)?, branch.score)
}
