//! Rated games, as the networks of human play learn from them.

use std::{collections::HashMap, path::PathBuf};

use super::{Outcome, for_each_game};
use crate::{
    chess::{
        board::{Color, Move},
        pgn::{Record, Tags},
    },
    engine::human::{
        inputs::{Era, Mover, Speed},
        scales::Site,
    },
};

/// An online account counts for this many games at most, so that it does not stand for its rating.
const GAMES_PER_ACCOUNT: f32 = 400.0;
/// For collections of masters' games that give no ratings; on FIDE's scale.
const UNRATED_MASTER: u32 = 2550;
/// Moves made with fewer seconds left are not what the player would choose.
const TIME_TROUBLE: f64 = 15.0;
/// Of the imitated games, one in this many is kept from the policy.
const VALIDATION_SHARE: u64 = 16;

/// A game of standard chess from the usual start.
pub(super) struct RatedGame {
    pub moves: Vec<Move>,
    pub movers: [Mover; 2],
    /// How much each side's moves count, from 0 to 1.
    pub shares: [f32; 2],
    /// The plies of the moves that were made in time trouble.
    hurried: Vec<usize>,
}

impl RatedGame {
    pub fn read_all(paths: &[PathBuf]) -> Outcome<Vec<Self>> {
        let (mut games, mut accounts) = (Vec::new(), Vec::new());
        let mut counts: HashMap<String, f32> = HashMap::new();
        for_each_game(paths, |record| {
            let Some(game) = Self::new(&record) else { return };
            let is_online = game.movers[0].site != Site::OverTheBoard;
            let names = Color::ALL
                .map(|color| record.tags.player(color).filter(|_| is_online).map(String::from));
            for name in names.iter().flatten() {
                *counts.entry(name.clone()).or_default() += 1.0;
            }
            games.push(game);
            accounts.push(names);
        })?;
        for (game, names) in games.iter_mut().zip(accounts) {
            game.shares = names
                .map(|name| name.map_or(1.0, |name| (GAMES_PER_ACCOUNT / counts[&name]).min(1.0)));
        }
        Ok(games)
    }

    /// `None` for a game that starts from a set-up position.
    pub fn new(record: &Record) -> Option<Self> {
        let moves = &record.line.moves;
        let is_hurried = |&ply: &usize| moves[ply].clock().is_some_and(|left| left <= TIME_TROUBLE);
        record.tags.get("FEN").is_none().then(|| Self {
            moves: moves.iter().map(|annotated| annotated.mv).collect(),
            movers: Color::ALL.map(|color| mover(&record.tags, color)),
            shares: [1.0; 2],
            hurried: (0..moves.len()).filter(is_hurried).collect(),
        })
    }

    /// Whether it is of the kind that the levels imitate: recent Lichess blitz or rapid.
    pub fn is_imitated(&self) -> bool {
        let Mover { site, speed, era, .. } = self.movers[0];
        site == Site::Lichess && era == Era::Recent && matches!(speed, Speed::Blitz | Speed::Rapid)
    }

    /// Decided by the moves alone, so that every tool agrees.
    pub fn is_for_validation(&self) -> bool {
        let mix = |hash: u64, mv: &Move| {
            (hash ^ u64::from(mv.bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        self.is_imitated()
            && (self.moves.iter().fold(0, mix) >> 40).is_multiple_of(VALIDATION_SHARE)
    }

    pub fn unhurried_plies(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(|ply| !self.hurried.contains(ply))
    }

    /// Of the player who moves at this ply; 0 if it is not known.
    pub fn rating(&self, ply: usize) -> u32 {
        self.movers[ply % 2].rating.unwrap_or_default() as u32
    }
}

fn mover(tags: &Tags, color: Color) -> Mover {
    let pool = tags.get("RatingPool");
    // The pool that is unknown is Lichess's, and the masters' games name none.
    let site = if pool == Some("unknown") {
        Site::Lichess
    } else if pool.is_none() {
        Site::OverTheBoard
    } else {
        Site::of(tags)
    };
    let speed = match tags.get("Event") {
        Some("Rated bullet") => Speed::Bullet,
        Some("Rated blitz") => Speed::Blitz,
        Some("Rated rapid") => Speed::Rapid,
        Some("Rated classical") => Speed::Classical,
        _ => Speed::Unknown,
    };
    let era = match tags.get("Date").and_then(|date| date.get(..4)?.parse::<u32>().ok()) {
        Some(..2000) => Era::LastCentury,
        Some(..2017) => Era::Earlier,
        _ => Era::Recent,
    };
    let rating = tags.rating(color).or(pool.is_none().then_some(UNRATED_MASTER));
    Mover { rating: rating.map(|rating| site.on_lichess_scale(rating)), site, speed, era }
}
