//! Ratings from results, by the Bradley-Terry model.

use super::Standings;
use crate::coach::regression::Evidence;

const POINTS_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// A prior that keeps a perfect score's rating finite.
const SPREAD: f64 = 800.0 / POINTS_PER_LOGIT;
const NEWTON_STEPS: usize = 30;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub rating: f64,
    /// Of a 95% interval.
    pub margin: f64,
}

impl Standings {
    /// Each player's rating. Those with a `nominal` rating keep their mean;
    /// if none has one, the mean is 0.
    pub fn ratings(&self, nominal: &[Option<u32>]) -> Vec<Estimate> {
        let mut strengths = vec![0.0; nominal.len()];
        for _ in 0..NEWTON_STEPS {
            let step = self.evidence(&strengths).step_from(&strengths, SPREAD);
            strengths
                .iter_mut()
                .zip(step)
                .for_each(|(strength, step)| *strength += step.clamp(-1.0, 1.0));
        }
        let gaps: Vec<f64> = (nominal.iter().zip(&strengths))
            .filter_map(|(rating, strength)| {
                Some(f64::from((*rating)?) - POINTS_PER_LOGIT * strength)
            })
            .collect();
        let anchor = gaps.iter().sum::<f64>() / gaps.len().max(1) as f64;
        let evidence = self.evidence(&strengths);
        let rating = |player: usize| {
            // Games say nothing of the field's mean, so the margin is that of the gap to it.
            let mut gap = vec![-1.0 / nominal.len() as f64; nominal.len()];
            gap[player] += 1.0;
            Estimate {
                rating: anchor + POINTS_PER_LOGIT * strengths[player],
                margin: 1.96 * POINTS_PER_LOGIT * evidence.variance(&gap, SPREAD).sqrt(),
            }
        };
        self.players().map(rating).collect()
    }

    fn evidence(&self, strengths: &[f64]) -> Evidence {
        let mut evidence = Evidence::new(strengths.len());
        for (first, second) in
            self.players().flat_map(|first| (0..first).map(move |second| (first, second)))
        {
            let (games, expected) = (
                self.games(first, second) as f64,
                1.0 / (1.0 + (strengths[second] - strengths[first]).exp()),
            );
            let sides: Vec<f64> = self
                .players()
                .map(|player| f64::from(player == first) - f64::from(player == second))
                .collect();
            evidence.observe(
                &sides,
                self.points(first, second) - games * expected,
                games * expected * (1.0 - expected),
            );
        }
        evidence
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_wins_in_four_are_worth_191_points() {
        let mut standings = Standings::new(2);
        (0..400).for_each(|game| {
            if game % 4 == 0 { standings.add_win(1, 0) } else { standings.add_win(0, 1) }
        });
        let rounded: Vec<_> = standings
            .ratings(&[None, Some(1500)])
            .iter()
            .map(|Estimate { rating, margin }| (rating.round(), margin.round()))
            .collect();
        assert_eq!(rounded, [(1691.0, 20.0), (1500.0, 20.0)]);
    }

    #[test]
    fn a_perfect_score_has_a_finite_rating() {
        let mut standings = Standings::new(2);
        (0..10).for_each(|_| standings.add_win(0, 1));
        let Estimate { rating, margin } = standings.ratings(&[None, None])[0];
        assert!((200.0..600.0).contains(&rating) && margin > 200.0, "{rating} {margin}");
    }
}
