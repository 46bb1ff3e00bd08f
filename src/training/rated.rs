//! Rated games, as the networks of human play learn from them.

use std::{collections::HashMap, path::PathBuf};

use rand::{Rng, RngExt};

use super::{Outcome, for_each_game};
use crate::{
    chess::{
        board::{Color, Move},
        game::Game,
        pgn::{Record, Tags},
    },
    coach::library::time_control,
    engine::{
        human::{
            CALIBRATION, Observation, Odds,
            inputs::{Clocks, Era, Mover, Speed},
            scales::Site,
        },
        search::{Job, Limits, Searcher, Signals},
    },
};

/// An online account counts for this many games at most, so that it does not stand for its rating.
const GAMES_PER_ACCOUNT: f32 = 400.0;
/// For collections of masters' games that give no ratings; on FIDE's scale.
const UNRATED_MASTER: u32 = 2550;
/// Moves made with fewer seconds left are not what the player would choose with time to think.
const TIME_TROUBLE: f32 = 15.0;
/// Of the imitated games, one in this many is kept from the policy.
const VALIDATION_SHARE: u64 = 16;
/// Those hold little haste, so one in this many of the games with clocks keeps its fast moves too.
const FAST_VALIDATION_SHARE: u64 = 4;
/// How often a move is shown without its clocks, and without its speed.
const NO_CLOCKS: f64 = 0.3;
const NO_SPEED: f64 = 0.7;

/// A game of standard chess from the usual start.
pub(super) struct RatedGame {
    pub moves: Vec<Move>,
    pub movers: [Mover; 2],
    /// How much each side's moves count, from 0 to 1.
    pub shares: [f32; 2],
    pub timing: Option<Timing>,
    /// Whether the side that was to move at its end ran out of time.
    pub is_flagged: bool,
    /// Of the moves alone, so that every tool agrees on what is held out.
    hash: u64,
}

/// In seconds.
pub(super) struct Timing {
    pub start: f32,
    pub increment: f32,
    /// After each move.
    left: Vec<f32>,
}

impl Timing {
    /// `None` unless every move has its clock.
    fn of(record: &Record) -> Option<Self> {
        let [start, increment] = time_control(&record.tags)?.map(|seconds| seconds as f32);
        let left = record.line.moves.iter().map(|annotated| Some(annotated.clock()? as f32));
        Some(Self { start, increment, left: left.collect::<Option<_>>()? })
    }

    /// In an arena a player may give up half of the time, and the increment.
    pub fn is_whole(&self) -> bool {
        self.left.len() > 2 && self.left[..2].iter().all(|&first| first > 0.6 * self.start)
    }

    pub fn clocks(&self, ply: usize) -> Clocks {
        let left = |back: usize| ply.checked_sub(back).map_or(self.start, |ply| self.left[ply]);
        Clocks { own: left(2), other: left(1), increment: self.increment, start: Some(self.start) }
    }

    /// What a move took.
    pub fn spent(&self, ply: usize) -> f32 {
        self.clocks(ply).own + self.increment - self.left[ply]
    }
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
        let moves: Vec<Move> = record.line.moves.iter().map(|annotated| annotated.mv).collect();
        let mix = |hash: u64, mv: &Move| {
            (hash ^ u64::from(mv.bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        record.tags.get("FEN").is_none().then(|| Self {
            hash: moves.iter().fold(0, mix) >> 40,
            moves,
            movers: Color::ALL.map(|color| mover(&record.tags, color)),
            shares: [1.0; 2],
            timing: Timing::of(record),
            is_flagged: (record.tags.get("Termination"))
                .is_some_and(|cause| cause.eq_ignore_ascii_case("time forfeit")),
        })
    }

    /// Whether it is of the kind that the levels imitate: recent Lichess blitz or rapid.
    pub fn is_imitated(&self) -> bool {
        let Mover { site, speed, era, .. } = self.movers[0];
        site == Site::Lichess && era == Era::Recent && matches!(speed, Speed::Blitz | Speed::Rapid)
    }

    pub fn is_for_validation(&self) -> bool {
        self.is_imitated() && self.hash.is_multiple_of(VALIDATION_SHARE)
    }

    /// Whether the policy never learns this move.
    pub fn is_held_out(&self, ply: usize) -> bool {
        let is_fast = self.is_hurried(ply) || self.movers[0].speed == Speed::Bullet;
        self.is_for_validation()
            || is_fast && self.timing.is_some() && self.hash.is_multiple_of(FAST_VALIDATION_SHARE)
    }

    pub fn is_hurried(&self, ply: usize) -> bool {
        self.timing.as_ref().is_some_and(|timing| timing.clocks(ply).own < TIME_TROUBLE)
    }

    /// Who moves at this ply, with all that is known of the clocks.
    pub fn mover(&self, ply: usize) -> Mover {
        let clocks = self.timing.as_ref().map(|timing| timing.clocks(ply));
        Mover { clocks, ..self.movers[ply % 2] }
    }

    /// As [`Self::mover`], but now and then with as little as a client may tell.
    pub fn mover_as_told(&self, ply: usize, rng: &mut impl Rng) -> Mover {
        let mut mover = self.mover(ply);
        if !self.is_hurried(ply) && rng.random_bool(NO_CLOCKS) {
            mover.clocks = None;
        }
        let no_speed = if mover.clocks.is_some() { NO_SPEED / 2.0 } else { NO_SPEED };
        if matches!(mover.speed, Speed::Blitz | Speed::Rapid) && rng.random_bool(no_speed) {
            mover.speed = Speed::BlitzOrRapid;
        }
        mover
    }

    /// As it stands before this ply.
    pub fn game(&self, ply: usize) -> Game {
        let mut game = Game::default();
        self.moves[..ply].iter().for_each(|&mv| game.push(mv));
        game
    }

    /// Of the player who moves at this ply; 0 if it is not known.
    pub fn rating(&self, ply: usize) -> u32 {
        self.movers[ply % 2].rating.unwrap_or_default() as u32
    }
}

/// A mover's odds before they are blended, by the searches of that rating's level.
pub(super) fn searched(
    game: &Game,
    mover: Mover,
    most_nodes: u64,
    searcher: &mut Searcher,
) -> Odds {
    let mut level = CALIBRATION.level(mover.rating.unwrap_or_default() as u32);
    level.nodes = level.nodes.min(most_nodes);
    let (seen, signals) = (Observation::of(game, mover), Signals::default());
    Odds::searched(seen, &level, &[], &Job::plain(game, &Limits::NONE, &signals), searcher)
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
    let rating = rating.map(|rating| site.on_lichess_scale(rating));
    Mover { rating, site, speed, era, clocks: None }
}
