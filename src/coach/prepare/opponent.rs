//! Who a plan is made against, and how likely each of their moves is.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tools::Tools;
use crate::{
    chess::{
        board::{Color, Move, Position},
        game::Game,
    },
    coach::{
        learn::{Guidance, Player, Progress, learn},
        opening_tree::{OpeningTree, ScoredGame},
    },
    engine::{
        human::{CALIBRATION, Level, Odds},
        persona::{MAX_RATING, Personality},
        search::{Job, Limits, Signals},
    },
};

/// Their clone is learned from at most this many games, taken evenly. All count for their moves.
const CLONED_GAMES: usize = 400;
/// Beside their real moves in a position, the clone counts for this many games.
const CLONE_WEIGHT: f32 = 2.5;
/// Beside a character's book, its other moves have this share.
const BOOKLESS: f32 = 0.05;
/// A score over this many games is half believed: one game varies ten times as much as openings do.
const CONVINCING_GAMES: f32 = 100.0;
/// The strongest levels would otherwise take most of the time.
const MOST_NODES: u64 = 4000;

#[derive(Debug, thiserror::Error)]
#[error("{name} has {side} in none of these games; the colour to give is your own")]
pub struct NoGames {
    name: String,
    side: Color,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
pub(super) enum Source {
    Games,
    Character,
    People,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Opponent {
    /// Safe to show.
    pub name: String,
    /// Theirs, and not the player's.
    pub side: Color,
    pub rating: u32,
    /// Their clone, to rehearse against at that rating.
    #[serde(with = "as_toml")]
    pub personality: Arc<Personality>,
    /// Their games with that side.
    pub(super) games: OpeningTree,
    pub(super) source: Source,
}

mod as_toml {
    use serde::{Deserializer, Serializer, de::Error};

    use super::*;
    use crate::engine::persona::file::parse;

    pub fn serialize<S: Serializer>(personality: &Personality, to: S) -> Result<S::Ok, S::Error> {
        personality.to_toml().serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Personality>, D::Error> {
        parse(&String::deserialize(from)?).map(Arc::new).map_err(Error::custom)
    }
}

impl Opponent {
    /// People of a rating.
    pub fn people(side: Color, rating: u32) -> Self {
        let (name, games) = (format!("people rated {rating}"), OpeningTree::default());
        Self { name, side, rating, personality: Arc::default(), games, source: Source::People }
    }

    /// At its own level, unless a rating is given.
    pub fn character(personality: Arc<Personality>, side: Color, rating: Option<u32>) -> Self {
        let rating = rating.or(personality.strength().rating()).unwrap_or(MAX_RATING);
        let (name, games) = (personality.name().into(), OpeningTree::default());
        Self { name, side, rating, personality, games, source: Source::Character }
    }

    /// It learns their clone, which takes some seconds. After a stop, the result means nothing.
    pub fn of_games(
        player: &Player<ScoredGame>,
        side: Color,
        signals: &Signals,
        progress: Progress,
    ) -> Result<Self, NoGames> {
        let (name, games) = (player.name.clone(), OpeningTree::of(&player.games, side));
        if games.tally(&Position::default()).games == 0 {
            return Err(NoGames { name, side });
        }
        let sample = player.games.iter().step_by(player.games.len().div_ceil(CLONED_GAMES));
        let sample = Player::of_games(&name, sample.map(|game| game.played.clone()).collect());
        let guidance = Guidance { base: None, rating: None, amplify: 1.0, signals };
        let clone = learn(&sample, guidance, progress).personality;
        Ok(Self { games, source: Source::Games, ..Self::character(clone.into(), side, None) })
    }

    /// The same player with the other side, without learning their clone again.
    #[cfg(feature = "training")]
    pub fn with_other_side(self, games: &[ScoredGame]) -> Self {
        Self { games: OpeningTree::of(games, !self.side), side: !self.side, ..self }
    }

    /// The odds by their style alone, and each move's share once their known moves are counted in.
    pub(super) fn odds(&self, game: &Game, tools: &mut Tools) -> (Odds, Vec<f32>) {
        let level = CALIBRATION.level(self.rating);
        let level = Level { nodes: level.nodes.min(MOST_NODES), ..level };
        let odds = if self.source == Source::People {
            Odds::of_people(game, &level, &mut tools.searcher)
        } else {
            tools.engine.settings.personality = self.personality.clone();
            tools.engine.odds(&Job::plain(game, &Limits::NONE, &Signals::default()), &level)
        };
        let known = self.known_moves(game.position());
        let total = known.iter().map(|&(_, count)| count as f32).sum::<f32>();
        let prior = match self.source {
            Source::Character if total > 0.0 => total * BOOKLESS,
            _ => CLONE_WEIGHT,
        };
        let share = |(mv, logit): (&Move, &f32)| {
            let count = known.iter().find(|(known, _)| known == mv).map_or(0, |&(_, count)| count);
            (count as f32 + prior * logit.exp()) / (total + prior)
        };
        let shares = odds.seen.moves.iter().zip(&odds.logits).map(share).collect();
        (odds, shares)
    }

    /// With how often each was played, or its weight in a character's book.
    pub(super) fn known_moves(&self, position: &Position) -> Vec<(Move, u32)> {
        if self.source == Source::Character {
            return self.personality.repertoire.choices(position).to_vec();
        }
        self.games.branches(position).iter().map(|branch| (branch.mv, branch.tally.games)).collect()
    }

    /// By how many points they can be believed to score worse after a move than before it.
    pub(super) fn discomfort(&self, position: &Position, mv: Move) -> f32 {
        let [before, after] = [position, &position.after(mv)].map(|at| self.games.tally(at));
        let (Some(usual), Some(score)) = (before.score(self.side), after.score(self.side)) else {
            return 0.0;
        };
        let games = after.finished().min(before.finished()) as f32;
        (usual - score) * games / (games + CONVINCING_GAMES)
    }
}
