//! The player's results, and the rating that follows from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    chess::text::counted,
    engine::persona::{ROSTER, Strength},
};

/// The version that is written, and the newest that is read.
pub(super) const FORMAT: u64 = 1;
const FIRST_RATING: f64 = 1000.0;
/// What full strength counts as.
pub(super) const FULL_RATING: u32 = 3200;

/// The content of `record.json`.
#[derive(Deserialize, Serialize)]
pub(crate) struct PlayerRecord {
    format: u64,
    /// Oldest first.
    pub games: Vec<Finished>,
}

/// A game against an engine.
#[derive(Deserialize, Serialize)]
pub(crate) struct Finished {
    /// Its PGN is in `games`, under this name.
    pub id: String,
    pub date: String,
    pub opponent: String,
    /// `None` for full strength.
    pub opponent_rating: Option<u32>,
    pub color: String,
    pub result: Fate,
    pub rated: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fate {
    Won,
    Drawn,
    Lost,
}

/// The player's results against one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

/// Whom to play next.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Suggestion {
    pub name: &'static str,
    pub level: u8,
}

impl Default for PlayerRecord {
    fn default() -> Self {
        Self { format: FORMAT, games: Vec::new() }
    }
}

impl PlayerRecord {
    pub fn rating(&self) -> u32 {
        self.ratings().last().copied().unwrap_or_default()
    }

    /// At the start, and after each rated game: by Elo's rule, with steps that start long and shorten.
    pub fn ratings(&self) -> Vec<u32> {
        let mut ratings = vec![FIRST_RATING];
        for (played, game) in self.games.iter().filter(|game| game.rated).enumerate() {
            let gap = f64::from(game.opponent_rating.unwrap_or(FULL_RATING)) - ratings[played];
            let surprise =
                [1.0, 0.5, 0.0][game.result as usize] - 1.0 / (1.0 + 10f64.powf(gap / 400.0));
            ratings.push(
                (ratings[played] + (800.0 / (played as f64 + 2.0)).max(32.0) * surprise).max(100.0),
            );
        }
        ratings.iter().map(|rating| rating.round() as u32).collect()
    }

    /// `None` until a rated game has been played.
    pub fn established_rating(&self) -> Option<u32> {
        self.games.iter().any(|game| game.rated).then(|| self.rating())
    }

    /// By opponent.
    pub fn scores(&self) -> BTreeMap<&str, Tally> {
        let mut scores: BTreeMap<&str, Tally> = BTreeMap::new();
        for game in &self.games {
            let tally = scores.entry(&game.opponent).or_default();
            match game.result {
                Fate::Won => tally.won += 1,
                Fate::Drawn => tally.drawn += 1,
                Fate::Lost => tally.lost += 1,
            }
        }
        scores
    }

    /// The one who has been met least, at the level nearest to the player's rating.
    pub fn suggestion(&self) -> Suggestion {
        let (level, scores) = (Strength::nearest_level(self.rating()), self.scores());
        // The roster rises in strength, so a level's own characters are near this place in it.
        let home = usize::from(level).pow(2) / 8;
        let met =
            |name: &str| scores.get(name).map_or(0, |score| score.won + score.drawn + score.lost);
        let place =
            (0..ROSTER.len()).min_by_key(|&place| (met(ROSTER[place].0), place.abs_diff(home)));
        Suggestion { name: ROSTER[place.unwrap_or(0)].0, level }
    }

    pub fn standing(&self) -> String {
        let Suggestion { name, level } = self.suggestion();
        let rated = self.games.iter().filter(|game| game.rated).count();
        let next = format!("Try {name} at level {level} ({}).", Strength::of_level(level));
        if rated == 0 {
            format!("You have no rating yet. {next}")
        } else {
            format!("Your rating is {} after {}. {next}", self.rating(), counted(rated, "game"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A record of format 1, which every release must read.
    const FORMAT_1: &str = r#"{"format": 1, "games": [
        {"id": "a", "date": "2026-01-02", "opponent": "Chaplin", "opponent_rating": 1000, "color": "White", "result": "won", "rated": true},
        {"id": "b", "date": "2026-01-03", "opponent": "Chaplin", "opponent_rating": null, "color": "Black", "result": "drawn", "rated": false}
    ]}"#;

    #[test]
    fn only_rated_games_move_the_rating_and_a_new_opponent_is_suggested() {
        assert_eq!(PlayerRecord::default().suggestion(), Suggestion { name: "Chaplin", level: 3 });
        let record: PlayerRecord = serde_json::from_str(FORMAT_1).unwrap();
        assert_eq!(
            (record.rating(), record.scores()["Chaplin"]),
            (1200, Tally { won: 1, drawn: 1, lost: 0 })
        );
        assert_eq!(record.suggestion(), Suggestion { name: "Franklin", level: 4 });
    }
}
