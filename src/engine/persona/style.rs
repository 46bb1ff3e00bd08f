//! A personality's tastes.

use super::{TRAITS, Traits};
use crate::{
    chess::board::Move,
    engine::{eval::Bias, tactics::PositionFeatures},
};

/// No weight is further from 0.
pub const MAX_WEIGHT: f32 = 5.0;

/// A weight for each trait: a weight of 1 makes a move with the trait e times as likely.
#[derive(Clone, Debug, PartialEq)]
pub struct Style(pub Traits);

impl Style {
    pub const PLAIN: Self = Self([0.0; _]);

    pub fn scaled(&self, factor: f32) -> Self {
        Self(self.0.map(|weight| factor * weight))
    }

    /// How much this style likes each move, as a logit.
    pub fn tastes(&self, features: &PositionFeatures, moves: &[Move]) -> Vec<f32> {
        if *self == Self::PLAIN {
            return vec![0.0; moves.len()];
        }
        moves.iter().map(|&mv| self.taste(&features.traits(mv))).collect()
    }

    pub fn taste(&self, traits: &Traits) -> f32 {
        self.0.iter().zip(traits).map(|(weight, amount)| weight * amount).sum()
    }

    /// The positions that these tastes make a player steer towards.
    pub fn bias(&self) -> Bias {
        let weight = |key| {
            TRAITS
                .iter()
                .zip(self.0)
                .find(|(named, _)| named.key == key)
                .map_or(0.0, |(_, weight)| weight)
        };
        let centipawns = |amount: f32| amount.round() as i32;
        Bias {
            king_pressure: centipawns(6.0 * (weight("king_attack") + weight("king_hunt"))),
            pawn_storm: centipawns(8.0 * weight("pawn_storms")),
            queens: centipawns(-12.0 * weight("queen_trades")),
            material: centipawns(
                4.0 * (weight("pawn_grabbing")
                    - weight("pawn_sacrifices")
                    - weight("piece_sacrifices")),
            ),
        }
    }

    /// The index and weight of each trait that has one, the most marked first.
    pub fn ranked(&self) -> Vec<(usize, f32)> {
        let mut weights: Vec<_> =
            self.0.into_iter().enumerate().filter(|&(_, weight)| weight != 0.0).collect();
        weights.sort_by(|(_, left), (_, right)| right.abs().total_cmp(&left.abs()));
        weights
    }
}
