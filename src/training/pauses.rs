//! Fits how long people think, from the clocks in their games.

use std::{path::PathBuf, time::Duration};

use super::{Outcome, calibrate::rounded, rated::for_each_rated_game};
use crate::{
    game::Game,
    human::{Deliberation, Hesitation},
    regression::Evidence,
    search::{Clock, Searcher},
};

const MOVES: usize = 100_000;
/// Clocks are written in whole seconds, so a move in no time took about this long.
const INSTANT: f64 = 0.4;

/// The weights of the terms in the logarithm of a pause, and the spread that they leave.
pub(super) fn fit(games: PathBuf) -> Outcome<([f64; Hesitation::TERMS], f64)> {
    let (mut pauses, mut searcher) = (Vec::new(), Searcher::new(256));
    let mut eligible = 0;
    for_each_rated_game(&[games], |record, movers| {
        let control = record.tags.get("TimeControl").and_then(|control| control.split_once('+'));
        let Some(increment) = control.and_then(|(_, increment)| increment.parse::<f64>().ok())
        else {
            return;
        };
        let (nodes, mut game) = (&record.line.moves, Game::default());
        for (ply, node) in nodes.iter().enumerate() {
            let before = ply.checked_sub(2).and_then(|earlier| nodes[earlier].clock());
            if let (Some(mover), Some(before), Some(after)) =
                (movers[ply % 2], before, node.clock())
            {
                eligible += 1;
                // One move in five, to draw on more games.
                if eligible % 5 == 0 && pauses.len() < MOVES {
                    let [remaining, bonus] = [before, increment].map(Duration::from_secs_f64);
                    let clock = Clock { remaining, increment: bonus, moves_to_go: None };
                    let deliberation = Deliberation::new(&game, mover.rating as u32, &mut searcher);
                    let terms = Hesitation::new(&deliberation, node.mv, Some(clock), false).terms();
                    pauses.push((terms, (before + increment - after).max(INSTANT).ln()));
                }
            }
            game.push(node.mv);
        }
    })?;
    if pauses.is_empty() {
        return Err("no game has both a TimeControl tag and %clk comments".into());
    }
    let mut evidence = Evidence::new(Hesitation::TERMS);
    pauses.iter().for_each(|(terms, pause)| evidence.observe(terms, *pause, 1.0));
    let weights = evidence.step(100.0);
    let spread = |weights: &[f64]| {
        let error = |(terms, pause): &([f64; Hesitation::TERMS], f64)| {
            pause - terms.iter().zip(weights).map(|(term, weight)| term * weight).sum::<f64>()
        };
        (pauses.iter().map(|pause| error(pause).powi(2)).sum::<f64>() / pauses.len() as f64).sqrt()
    };
    let mean = pauses.iter().map(|(_, pause)| pause).sum::<f64>() / pauses.len() as f64;
    let explained = 1.0 - (spread(&weights) / spread(&[mean])).powi(2);
    eprintln!(
        "pauses: {} moves, {:.0}% of the variance explained",
        pauses.len(),
        100.0 * explained
    );
    Ok((std::array::from_fn(|term| rounded(weights[term])), rounded(spread(&weights))))
}
