//! The rating that a player's moves suggest.
//!
//! The policy gives the odds of each move at several ratings, so the moves favour some ratings over
//! others. Fitted weights turn that into a belief, and allow for habits that recur in every game.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{Review, library::Speed, report::mistakes::phase};
use crate::{
    chess::{
        board::{Color, Position},
        game::Game,
    },
    engine::human::{
        Mover, Observation,
        matrix::log_softmax,
        policy::{POLICY, Pass},
    },
};

/// The ratings at which a move's odds are taken.
const KNOTS: [u32; 5] = [700, 1200, 1700, 2200, 2700];
const MIDDLE: f32 = KNOTS[2] as f32;
const KNOT_SPACING: f32 = (KNOTS[1] - KNOTS[0]) as f32;
/// The ratings that are weighed against each other.
const LOWEST: f32 = 400.0;
const STEP: f32 = 50.0;
const CANDIDATES: usize = 57;
/// Before any move is seen, a rating is believed to be about this far from the typical one.
const TYPICAL: f32 = 1650.0;
const SPREAD: f32 = 480.0;
/// For each phase: after this many moves, another tells only a quarter as much as the first.
/// People play the same opening again and again.
const SATURATION: [f32; 3] = [30.0, 250.0, 250.0];
/// The share of the belief that lies on each side of the range.
const TAIL: f32 = 0.1;
/// The range allows this much more on each side, since the belief is too sure after many games.
const MARGIN: f32 = 115.0;
const FEWEST_MOVES: u32 = 8;
/// Five for each phase.
pub const FEATURES: usize = 15;

/// The content of `rating.toml`.
#[derive(Deserialize, Serialize)]
pub struct Fit {
    pub weights: [f32; FEATURES],
}

static FIT: LazyLock<Fit> = LazyLock::new(|| {
    toml::from_str(include_str!("rating.toml")).expect("a test reads the embedded weights")
});

/// The logarithm of a move's odds at each knot, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Likelihood([i16; KNOTS.len()]);

impl Likelihood {
    /// Of the moves at these plies; of none, unless the game has the usual start.
    pub fn of(game: &Game, plies: &[usize]) -> Vec<Self> {
        let (start, moves) = (&game.positions()[0], game.moves());
        if plies.is_empty() || start.hash() != Position::default().hash() {
            return Vec::new();
        }
        let (mut batch, mut chosen) = (Vec::new(), Vec::new());
        for &ply in plies {
            let seen =
                batch.push_mut(Observation::new(start, &moves[..ply], Mover::rated(KNOTS[0])));
            chosen.push(seen.index_of(moves[ply]).unwrap_or(0));
        }
        let (mut all, mut pass) = (vec![Self([0; _]); plies.len()], Pass::default());
        for (knot, rating) in KNOTS.into_iter().enumerate() {
            for seen in &mut batch {
                seen.mover = Mover::rated(rating);
            }
            // The outline's odds will do for the other unlikely moves.
            POLICY.forward(&mut pass, &batch, |place, index, _| {
                (index == chosen[place]).then_some(0.0)
            });
            for (place, span) in pass.spans.iter().enumerate() {
                let mut logits = pass.priors[span.moves.clone()].to_vec();
                for candidate in &pass.candidates[span.candidates.clone()] {
                    logits[candidate.index] = candidate.logit;
                }
                log_softmax(&mut logits);
                all[place].0[knot] = (100.0 * logits[chosen[place]]).round() as i16;
            }
        }
        all
    }

    /// The share of people of a middling rating who play the move.
    pub fn typical(self) -> f32 {
        (f32::from(self.0[KNOTS.len() / 2]) / 100.0).exp()
    }
}

/// What some moves say about their player, for each phase.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Clues([PhaseClues; 3]);

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
struct PhaseClues {
    moves: u32,
    /// Those that were made at leisure, less those at blitz or faster.
    leisure: i32,
    sums: [i32; KNOTS.len()],
}

impl Clues {
    /// From one side's moves at these plies of a game.
    pub fn of(
        game: &Game,
        speed: Speed,
        moves: impl IntoIterator<Item = (usize, Likelihood)>,
    ) -> Self {
        let mut clues = Self::default();
        let leisure = match speed {
            Speed::Bullet | Speed::Blitz => -1,
            Speed::Other => 0,
            _ => 1,
        };
        for (ply, Likelihood(odds)) in moves {
            let one = PhaseClues { moves: 1, leisure, sums: odds.map(i32::from) };
            clues.0[phase(&game.positions()[ply])].add(&one);
        }
        clues
    }

    /// From all of one side's moves.
    pub fn of_game(game: &Game, side: Color, speed: Speed) -> Self {
        let plies = Vec::from_iter((side.index()..game.moves().len()).step_by(2));
        Self::of(game, speed, plies.iter().copied().zip(Likelihood::of(game, &plies)))
    }

    pub fn in_phase(self, phase: usize) -> Self {
        let mut clues = Self::default();
        clues.0[phase] = self.0[phase];
        clues
    }

    pub fn sum(games: impl IntoIterator<Item = Self>) -> Self {
        let mut sum = Self::default();
        for game in games {
            for (own, other) in sum.0.iter_mut().zip(&game.0) {
                own.add(other);
            }
        }
        sum
    }

    pub fn are_enough(&self) -> bool {
        self.0.iter().map(|phase| phase.moves).sum::<u32>() >= FEWEST_MOVES
    }

    /// For each candidate rating.
    pub fn features(&self) -> Vec<[f32; FEATURES]> {
        let features = |place: usize| {
            let level = (candidate(place as f32) - MIDDLE) / KNOT_SPACING;
            let phases = [0, 1, 2].map(|phase| self.0[phase].features(level, SATURATION[phase]));
            bytemuck::must_cast(phases)
        };
        (0..CANDIDATES).map(features).collect()
    }
}

impl PhaseClues {
    fn add(&mut self, other: &Self) {
        self.moves += other.moves;
        self.leisure += other.leisure;
        for (sum, more) in self.sums.iter_mut().zip(other.sums) {
            *sum = sum.saturating_add(more);
        }
    }

    /// `level` counts the knots from the middle one.
    fn features(&self, level: f32, saturation: f32) -> [f32; FEATURES / 3] {
        let knot = level + (KNOTS.len() / 2) as f32;
        let below = (knot as usize).min(KNOTS.len() - 2);
        let [low, high] = [below, below + 1]
            .map(|knot| self.sums[knot].saturating_sub(self.sums[0]) as f32 / 100.0);
        let likelihood = low + (high - low) * (knot - below as f32);
        // The rest mend the policy's own bias, which grows with the moves.
        let [moves, leisure] = [self.moves as f32, self.leisure as f32].map(|count| count / 30.0);
        let features = [
            likelihood,
            moves * level,
            moves * level.powi(2),
            moves * level.powi(3),
            leisure * level,
        ];
        features.map(|feature| feature / (1.0 + self.moves as f32 / saturation))
    }
}

fn candidate(place: f32) -> f32 {
    LOWEST + STEP * place
}

/// The candidate that is nearest to a rating.
#[cfg(feature = "training")]
pub fn place_of(rating: f32) -> usize {
    (((rating - LOWEST) / STEP).round() as usize).min(CANDIDATES - 1)
}

impl Fit {
    /// The logarithm of the belief in each candidate.
    pub fn belief(&self, features: &[[f32; FEATURES]]) -> Vec<f32> {
        let mut logits = Vec::new();
        for (place, features) in features.iter().enumerate() {
            let prior = -((candidate(place as f32) - TYPICAL) / SPREAD).powi(2) / 2.0;
            logits.push(
                prior
                    + features
                        .iter()
                        .zip(self.weights)
                        .map(|(one, weight)| one * weight)
                        .sum::<f32>(),
            );
        }
        log_softmax(&mut logits);
        logits
    }

    pub fn estimate(&self, clues: &Clues) -> Option<EstimatedRating> {
        let belief = Vec::from_iter(self.belief(&clues.features()).into_iter().map(f32::exp));
        let quantile = |mut rest: f32| {
            let mut place = 0;
            while place + 1 < belief.len() && belief[place] < rest {
                rest -= belief[place];
                place += 1;
            }
            candidate(place as f32 - 0.5 + (rest / belief[place]).min(1.0))
        };
        let [low, middle, high] = [TAIL, 0.5, 1.0 - TAIL].map(quantile);
        let ratings =
            [middle - (middle - low).hypot(MARGIN), middle, middle + (high - middle).hypot(MARGIN)];
        let [low, rating, high] = ratings.map(|rating| 10 * (rating / 10.0).round() as u32);
        clues.are_enough().then_some(EstimatedRating { rating, low, high })
    }
}

/// On Lichess's scale. The range holds the real rating about 4 times in 5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct EstimatedRating {
    pub rating: u32,
    pub low: u32,
    pub high: u32,
}

impl fmt::Display for EstimatedRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} to {})", self.rating, self.low, self.high)
    }
}

/// From one player's games. `None` if they have too few moves.
pub fn estimate(games: impl IntoIterator<Item = Clues>) -> Option<EstimatedRating> {
    FIT.estimate(&Clues::sum(games))
}

impl Review {
    pub fn clues(&self, side: Color, speed: Speed) -> Clues {
        let own = self.moves.iter().enumerate().filter(|(_, one)| one.side() == side);
        Clues::of(&self.game, speed, own.filter_map(|(ply, one)| Some((ply, one.odds?))))
    }

    pub fn estimated_rating(&self, side: Color, speed: Speed) -> Option<EstimatedRating> {
        estimate([self.clues(side, speed)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sound_play_suggests_more_than_loose_play_and_more_games_narrow_the_range() {
        let clues = |moves: &str| Clues::of_game(&Game::of("", moves), Color::White, Speed::Other);
        let sound = clues(
            "d4 Nf6 c4 e6 Nf3 d5 g3 Be7 Bg2 O-O O-O dxc4 Qc2 a6 a4 Bd7 Qxc4 Bc6 Bg5 Bd5 Qc2 Be4 Qc1",
        );
        let loose = clues(
            "e4 e5 Qh5 Nc6 Bc4 g6 Qf3 Nf6 Qb3 Nd4 Qc3 d5 Bb5+ c6 Bxc6+ bxc6 h4 Nxe4 Qd3 Bf5 a4",
        );
        let [high, low] = [sound, loose].map(|clues| estimate([clues]).unwrap());
        assert!(high.rating > 1900 && low.rating < 1300 && low.low < low.rating, "{high} {low}");
        let many = estimate([loose; 30]).unwrap();
        assert!(many.high - many.low < low.high - low.low, "{many}");
        assert_eq!(estimate([clues("e4 e5 Nf3")]), None);
    }
}
