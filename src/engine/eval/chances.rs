//! What a score means for the result.

use crate::chess::board::Position;

/// Fitted to the engine's own games by `understudy-train wdl`: the score at which half of them
/// are won, in an ending and with all pieces on, then the spread round it, likewise.
const WDL_MODEL: [f64; 4] = [109.0, 69.0, 30.0, 52.0];

/// The engine's chances against itself of a win, a draw and a loss, in thousandths.
pub fn wdl(score: i32, position: &Position) -> [u32; 3] {
    let chance = |score| (1000.0 * win_rate(&WDL_MODEL, score, position.phase())).round() as u32;
    let (win, loss) = (chance(score), chance(-score));
    [win, 1000u32.saturating_sub(win + loss), loss]
}

pub fn win_rate(model: &[f64; 4], score: i32, phase: i32) -> f64 {
    let blend = |ending: f64, opening: f64| ending + (opening - ending) * f64::from(phase) / 24.0;
    1.0 / (1.0 + ((blend(model[0], model[1]) - f64::from(score)) / blend(model[2], model[3])).exp())
}

/// A person's expected share of the point in percent, by the curve that Lichess publishes.
pub fn winning_chance(score: i32) -> f32 {
    100.0 / (1.0 + (-0.003_682_08 * score.clamp(-1500, 1500) as f32).exp())
}
