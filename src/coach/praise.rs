//! Which best moves deserve a mark.

use serde::{Deserialize, Serialize};

use super::{Analyst, Effort};
use crate::{
    chess::game::Game,
    engine::{
        eval::winning_chance,
        search::Line,
        tactics::{PositionFeatures, sacrificed},
    },
};

/// By how many points of winning chance every other move must be worse.
const ONLY_MOVE_MARGIN: f32 = 15.0;
const RARE_FIND_MARGIN: f32 = 6.0;
/// Shares of people: more than the first play an obvious move, and fewer than the second a rare one.
const OBVIOUS: f32 = 0.4;
const RARE: f32 = 0.2;
/// In centipawns: the exchange, or a piece for a pawn.
const LEAST_SACRIFICE: i32 = 200;
/// Winning chances: below the first a sacrifice is despair, and above the second anything wins.
const SOUND: f32 = 45.0;
const WON_ANYWAY: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Praise {
    Sacrifice,
    OnlyMove,
    RareFind,
}

/// For a player who has made the first move of the best line.
pub(super) fn praise(
    game: &Game,
    best: &Line,
    rating: u32,
    effort: &Effort,
    analyst: &mut Analyst,
) -> Option<Praise> {
    let (position, mv) = (game.position(), best.moves[0]);
    let is_offer = sacrificed(position, &best.moves) >= LEAST_SACRIFICE;
    let is_routine = PositionFeatures::of(game).is_recapture(mv)
        || Analyst::rough_share(game, rating, mv) > OBVIOUS;
    if is_routine && !is_offer || best.score.mate() == Some(1) {
        return None;
    }
    let chance = |line: &Line| winning_chance(line.score.0);
    let second = analyst.best_except(game, mv, &effort.scan)?;
    if !is_offer && chance(best) - chance(&second) < RARE_FIND_MARGIN {
        return None;
    }
    let [share] = analyst.shares(game, rating, [mv]);
    if !is_offer
        && (share > OBVIOUS || share >= RARE && chance(best) - chance(&second) < ONLY_MOVE_MARGIN)
    {
        return None;
    }
    let best = Some(analyst.best(game, &effort.check)).filter(|line| line.moves[0] == mv)?;
    let second = analyst.best_except(game, mv, &effort.check)?;
    let margin = chance(&best) - chance(&second);
    let is_sound =
        chance(&best) >= SOUND && (chance(&second) < WON_ANYWAY || best.score.mate().is_some());
    if is_sound && sacrificed(position, &best.moves) >= LEAST_SACRIFICE {
        Some(Praise::Sacrifice)
    } else if share <= OBVIOUS && margin >= ONLY_MOVE_MARGIN {
        Some(Praise::OnlyMove)
    } else {
        (share < RARE && margin >= RARE_FIND_MARGIN).then_some(Praise::RareFind)
    }
}
