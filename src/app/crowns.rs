//! What a win over a character earns, by the help that was used.

use super::{
    standing::Standing,
    store::Finished,
    view::{Crowns, Fate},
};
use crate::chess::{
    board::{Handicap, Position},
    game::Game,
};

pub(super) const UNAIDED: u8 = 3;
/// With hints, the tutor or the aid.
pub(super) const ADVISED: u8 = 2;
/// With a move taken back, an engine's analysis, or odds.
pub(super) const RESCUED: u8 = 1;

/// The most that a game from this start can earn. Any other could have been set up to be won.
pub(super) fn at_start(game: &Game, is_chess960: bool) -> u8 {
    let start = game.position();
    let is_shuffled = || {
        is_chess960
            && (0..960).any(|number| Position::chess960_start(number).hash() == start.hash())
    };
    if *game == Game::default() || is_shuffled() {
        UNAIDED
    } else if Handicap::of(start).is_some() {
        RESCUED
    } else {
        0
    }
}

/// Completes "beaten ...".
fn how(crowns: u8) -> &'static str {
    match crowns {
        UNAIDED => "without help",
        ADVISED => "with hints, the tutor or the aid",
        _ => "with a take-back, analysis or odds",
    }
}

impl Finished {
    /// An older result tells only whether there was any help.
    pub(super) fn crowns(&self) -> u8 {
        let earned = self.crowns.unwrap_or(if self.is_rated { UNAIDED } else { RESCUED });
        if self.fate == Fate::Won { earned.min(UNAIDED) } else { 0 }
    }
}

impl Standing {
    /// For the best win over this character.
    pub(super) fn crowns(&self, character: &str) -> Option<Crowns> {
        let games =
            self.games.iter().filter(|game| game.opponent == character && game.crowns() > 0);
        games.max_by_key(|game| (game.crowns(), game.opponent_strength())).map(Crowns::of)
    }

    pub(super) fn all_crowns(&self) -> usize {
        self.scores.keys().filter_map(|id| self.crowns(id)).map(|one| usize::from(one.count)).sum()
    }
}

impl Crowns {
    pub(super) fn of(game: &Finished) -> Self {
        let count = game.crowns();
        let level =
            game.opponent_rating.map_or("full strength".into(), |rating| rating.to_string());
        let crowns = ["One crown", "Two crowns", "Three crowns"][usize::from(count.max(1)) - 1];
        Self { count, text: format!("{crowns}: beaten at {level} {}.", how(count)) }
    }
}
