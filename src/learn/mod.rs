//! Makes a personality from a player's games.

mod collection;
mod level;
mod names;
mod openings;
mod people;
pub(crate) mod tastes;

pub(crate) use collection::{Collection, Kept, PlayedGame, Player};
pub(crate) use level::estimate_rating;
pub(crate) use people::Spelling;

use crate::persona::{Origin, Personality, Strength};

/// More games would not change the estimate of a rating.
const RATING_SAMPLE: usize = 100;

/// A step of the work, with how much of it is done and how much there is.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(&'static str, usize, usize);

/// What is not left to be learned.
pub(crate) struct Guidance {
    /// Gives the name, description, level and lines.
    pub base: Option<Personality>,
    pub rating: Option<u32>,
}

pub(crate) struct Lesson {
    pub personality: Personality,
    /// How the rating was arrived at.
    pub rating_source: &'static str,
    /// The moves that the style rests on.
    pub moves: usize,
    /// The repertoire's moves that were left out as losing.
    pub unsound_moves: usize,
}

pub(crate) fn learn(player: &Player, guidance: Guidance, progress: Progress) -> Lesson {
    let games = &player.games;
    let level::Estimate { rating, source: rating_source } = match guidance.rating {
        Some(rating) => level::Estimate { rating, source: "as given" },
        None => estimate_rating(&Vec::from_iter(games), RATING_SAMPLE, progress),
    };
    let study = tastes::gather(games, rating, progress);
    let tastes::Tastes { style, steering, amplified } = tastes::amplified(&study, rating);
    let openings::Counted { repertoire, unsound_moves } = openings::count(games, progress);
    let base = guidance.base.unwrap_or_else(|| Personality {
        name: player.name.clone(),
        description: format!("Plays in the style of {}.", player.name),
        skill: Strength::nearest_level(rating),
        ..Personality::default()
    });
    let origin = Some(Origin { games: games.len() as u32, rating, amplified });
    Lesson {
        personality: Personality { style, steering, repertoire, origin, ..base },
        rating_source,
        moves: study.evidence.observations,
        unsound_moves,
    }
}
