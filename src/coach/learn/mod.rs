//! Makes a personality from a player's games.

mod collection;
pub mod favourites;
pub mod habits;
mod level;
mod names;
mod openings;
mod people;
pub mod tastes;

pub use collection::{Collection, Kept, PlayedGame, Player};
pub use level::estimate_rating;
pub use people::Spelling;

use crate::{
    chess::board::Color,
    engine::{
        persona::{Origin, Personality, Strength, Style},
        search::Signals,
    },
};

/// More games would not change the estimate of a rating.
const RATING_SAMPLE: usize = 100;

/// The style is studied in at most this many games, taken evenly.
const STYLE_SAMPLE: usize = 4000;
/// About how far the true weights of favourite moves lie from zero, without a cue and with one.
const FAVOURITE_SPREAD: f32 = 0.5;
const CUED_SPREAD: f32 = 0.8;

/// A step of the work, with how much of it is done and how much there is.
pub type Progress<'a> = &'a mut dyn FnMut(&'static str, usize, usize);

/// What is not left to be learned.
pub struct Guidance<'a> {
    /// Gives the name, description, level and lines.
    pub base: Option<Personality>,
    pub rating: Option<u32>,
    /// From 1, which is faithful.
    pub amplify: f64,
    /// After a stop, the lesson means nothing.
    pub signals: &'a Signals,
}

pub struct Lesson {
    pub personality: Personality,
    /// How the rating was arrived at.
    pub rating_source: &'static str,
    /// The moves that the style rests on.
    pub moves: usize,
    /// The repertoire's moves that were left out as losing.
    pub unsound_moves: usize,
}

pub fn learn(player: &Player, guidance: Guidance, progress: Progress) -> Lesson {
    let games = &player.games;
    let level::Estimate { rating, source: rating_source } = match guidance.rating {
        Some(rating) => level::Estimate { rating, source: "as given" },
        None => estimate_rating(&Vec::from_iter(games), RATING_SAMPLE, progress),
    };
    let sample = games.iter().step_by(games.len().div_ceil(STYLE_SAMPLE));
    let mut show = |done| progress("Studying the games", done, sample.len());
    let study = tastes::gather(
        sample.clone().take_while(|_| !guidance.signals.is_stopped()),
        rating,
        &mut show,
    );
    let faithful = tastes::faithful(&study, rating, tastes::SPREAD);
    let tastes::Caricature { style, amplified } = if guidance.amplify > 1.0 {
        tastes::amplified(&study, rating, guidance.amplify)
    } else {
        tastes::Caricature { style: faithful.clone(), amplified: 1.0 }
    };
    // Cues predict single moves. A caricature has no use for that, and loads faster without them.
    let cued = (guidance.amplify <= 1.0).then_some(CUED_SPREAD);
    let favourites =
        favourites::fit(&study.samples.styled(sample, &faithful), FAVOURITE_SPREAD, cued);
    let habits = habits::habits(games, rating);
    let openings::Counted { repertoire, unsound_moves } = openings::count(games, progress);
    let base = guidance.base.unwrap_or_else(|| Personality {
        name: player.name.clone(),
        description: format!("Plays in the style of {}.", player.name),
        skill: Strength::nearest_level(rating),
        rating: Some(rating),
        ..Personality::default()
    });
    let games_by_side =
        Color::ALL.map(|side| games.iter().filter(|game| game.side == side).count() as u32);
    let origin = Some(Origin { games: games.len() as u32, games_by_side, rating, amplified });
    Lesson {
        personality: Personality {
            style,
            steering: Style::PLAIN,
            favourites,
            habits,
            repertoire,
            origin,
            ..base
        },
        rating_source,
        moves: study.evidence.observations,
        unsound_moves,
    }
}
