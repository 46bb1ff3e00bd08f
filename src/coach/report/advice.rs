//! What to work on first.

use serde::Serialize;

use super::{Digest, Weakness, mistakes::Usual, sheet::Example, tally::clearest, tenths};

/// With fewer games, nothing is called a habit.
pub(super) const FEW_GAMES: usize = 10;
/// Advice is for the player of today, so it rests on this many of the latest games.
pub(super) const ADVICE_GAMES: usize = 300;
const ITEMS: usize = 3;
/// The aim is to handle a weakness as people do who are rated this much higher.
const STEP_UP: u32 = 300;
/// A weakness's cost in one game has a variance of about this many times its mean.
const DISPERSION: f64 = 45.0;
const FEWEST_LAPSES: usize = 3;
const LEAST_POINTS: f64 = 1.0;

/// Costs are points of the result in 100 games.
#[derive(Serialize)]
pub struct Advice {
    pub weakness: Weakness,
    pub name: &'static str,
    /// What it costs beyond `aim`, allowing for chance.
    pub points: f64,
    /// How often it showed, and in how many games that could have shown it.
    pub count: usize,
    pub games: usize,
    pub cost: f64,
    /// What it costs people of `rating`, and those of `aim_rating`.
    pub usual: f64,
    pub aim: f64,
    pub rating: u32,
    pub aim_rating: u32,
    pub remedy: &'static str,
    pub example: Option<Example>,
}

/// The costliest first.
pub(super) fn advice(digests: &[Digest], rating: u32) -> Vec<Advice> {
    let (peers, mut all) = (Usual::at(rating), Vec::new());
    let betters = Usual::at(rating + STEP_UP);
    for weakness in Weakness::ALL {
        let costs = Vec::from_iter(digests.iter().filter_map(|digest| digest.cost(weakness)));
        let count = digests.iter().filter_map(|digest| digest.lapses(weakness)).flatten().count();
        if costs.len() < FEW_GAMES || count < FEWEST_LAPSES {
            continue;
        }
        let (games, usual) = (costs.len() as f64, peers.cost(weakness));
        let (cost, aim) = (costs.iter().sum::<f64>() / games, betters.cost(weakness).min(usual));
        // Few games say little, so they are pulled towards the usual.
        let (between, chance) =
            ((weakness.spread() * usual).powi(2), DISPERSION * usual.midpoint(cost) / games);
        let believed = usual + (cost - usual) * between / (between + chance);
        let points = believed.min(cost) - aim;
        if points >= LEAST_POINTS {
            let [points, cost, usual, aim] = [points, cost, usual, aim].map(tenths);
            all.push(Advice {
                weakness,
                name: weakness.name(),
                points,
                count,
                games: costs.len(),
                cost,
                usual,
                aim,
                rating,
                aim_rating: rating + STEP_UP,
                remedy: weakness.remedy(),
                example: None,
            });
        }
    }
    all.sort_by(|left, right| right.points.total_cmp(&left.points));
    all.truncate(ITEMS);
    // One blunder may show several weaknesses, and should illustrate only one.
    let mut shown = Vec::new();
    for one in &mut all {
        let found = clearest(digests, 1, |slip| {
            slip.weaknesses.contains(&one.weakness) && !shown.contains(&slip.example.fen)
        });
        one.example = found.first().map(|(digest, slip)| slip.example.within(digest));
        shown.extend(one.example.as_ref().map(|example| example.fen.clone()));
    }
    all
}
