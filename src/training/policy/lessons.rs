//! Which moves the policy learns from, how often, and in what order.

use std::collections::HashSet;

use rand::{Rng, RngExt, seq::SliceRandom};

use crate::{
    chess::board::{Move, Position},
    engine::human::{
        inputs::{Era, Mover, OPENING_PLIES, Observation, Speed},
        scales::Site,
    },
    training::{priced::Priced, rated::RatedGame},
};

/// The first half-moves repeat from game to game, so they are seen less often.
const OPENING_SHARE: f32 = 0.35;
/// Moves in time trouble are few, so they are seen more often.
const HURRIED_SHARE: f32 = 2.0;
/// Other games than the imitated kind end once training has come this far.
const FINISH: f32 = 0.8;
/// How often a position is shown without its past, as a FEN gives it.
const NO_HISTORY: f64 = 0.03;

/// One move to learn.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    pub game: u32,
    pub ply: u16,
    /// When it comes, as a share of the whole.
    turn: u16,
}

impl Lesson {
    /// The position as the policy sees it, and the index of the move played.
    pub fn observe(
        self,
        games: &[RatedGame],
        start: &Position,
        rng: &mut impl Rng,
    ) -> (Observation, usize) {
        let (game, ply) = (&games[self.game as usize], usize::from(self.ply));
        let mover = game.mover_as_told(ply, rng);
        let (mut start, mut first) = (start.clone(), 0);
        if rng.random_bool(NO_HISTORY) {
            first = ply.saturating_sub([0, 0, 1, 2, 3][rng.random_range(0..5)]);
            for &mv in &game.moves[..first] {
                start.make(mv);
            }
        }
        let seen = Observation::new(&start, &game.moves[first..ply], mover);
        let played = seen.index_of(game.moves[ply]).unwrap_or_default();
        (seen, played)
    }
}

/// How many times a player's moves are seen, with `--passes 1`.
fn passes(mover: Mover) -> f32 {
    let by_kind = match (mover.site, mover.era) {
        _ if mover.rating.is_none() => 0.7,
        (Site::Lichess, Era::Recent) => 3.0,
        (Site::Lichess | Site::ChessCom, _) => 1.5,
        (Site::OverTheBoard, _) => 0.6,
    };
    let by_speed = match (mover.site, mover.speed) {
        (_, Speed::Bullet) => 0.5,
        (Site::Lichess, Speed::Classical) => 0.7,
        _ => 1.0,
    };
    // Weak players are few in the games, and the hardest to predict.
    let weakness = mover.rating.map_or(0.0, |rating| ((1500.0 - rating) / 500.0).clamp(0.0, 1.0));
    by_kind * by_speed * (1.0 + 0.5 * weakness)
}

/// Every lesson in its turn. The moves for validation and the priced positions are left out.
pub(super) fn plan(
    games: &[RatedGame],
    priced: &[Priced],
    scale: f32,
    rng: &mut impl Rng,
) -> Vec<Lesson> {
    let held_out: HashSet<&[Move]> = priced.iter().map(|priced| priced.game.moves()).collect();
    let mut lessons = Vec::new();
    for (index, game) in games.iter().enumerate() {
        for ply in (0..game.moves.len()).filter(|&ply| !game.is_held_out(ply)) {
            let mover = game.movers[ply % 2];
            let is_opening = ply < OPENING_PLIES;
            if !is_opening && game.is_imitated() && held_out.contains(&game.moves[..ply]) {
                continue;
            }
            let mut share = game.shares[ply % 2] * if is_opening { OPENING_SHARE } else { 1.0 };
            if game.is_hurried(ply) {
                share *= HURRIED_SHARE;
            }
            let times = (scale * share * passes(mover) + rng.random::<f32>()) as usize;
            let end = if game.is_imitated() || game.is_hurried(ply) { 1.0 } else { FINISH };
            for time in 0..times {
                // A move that comes again soon is learned by heart, so its turns are spread out.
                let turn = end * (time as f32 + rng.random::<f32>()) / times as f32;
                let turn = (turn * f32::from(u16::MAX)) as u16;
                lessons.push(Lesson { game: index as u32, ply: ply as u16, turn });
            }
        }
    }
    lessons.sort_unstable_by_key(|lesson| lesson.turn);
    for same_turn in lessons.chunk_by_mut(|left, right| left.turn == right.turn) {
        same_turn.shuffle(rng);
    }
    lessons
}
