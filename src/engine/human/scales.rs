//! The pools that ratings come from, and how they compare.

use crate::chess::{board::Color, pgn::Tags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Lichess,
    ChessCom,
    OverTheBoard,
}

impl Site {
    /// Both sites also relay games that are played over the board, with FIDE's ratings.
    pub fn of(tags: &Tags) -> Self {
        let mentions = |part: &str| {
            let names = ["Site", "RatingPool", "Link", "GameURL"].iter();
            names.filter_map(|name| tags.get(name)).any(|value| value.to_lowercase().contains(part))
        };
        let relay_tags = ["BroadcastName", "BroadcastURL", "WhiteFideId", "BlackFideId"];
        if mentions("/broadcast/")
            || mentions("/events/")
            || relay_tags.iter().any(|name| tags.get(name).is_some())
        {
            Self::OverTheBoard
        } else if mentions("lichess") {
            Self::Lichess
        } else if mentions("chess.com") {
            Self::ChessCom
        } else {
            Self::OverTheBoard
        }
    }

    /// A rough line: the pools lie hundreds of points apart for beginners, and meet among masters.
    pub fn on_lichess_scale(self, rating: u32) -> f32 {
        match self {
            Self::Lichess => rating as f32,
            Self::ChessCom => 0.75 * rating as f32 + 650.0,
            Self::OverTheBoard => 0.7 * rating as f32 + 850.0,
        }
    }
}

/// A player's rating on Lichess's scale. A bot has none, as bots are rated mostly among themselves.
pub(crate) fn lichess_rating(tags: &Tags, side: Color) -> Option<u32> {
    let is_bot =
        tags.get(&format!("{side}Title")).is_some_and(|title| title.eq_ignore_ascii_case("BOT"));
    let rating = tags.rating(side).filter(|_| !is_bot)?;
    Some(Site::of(tags).on_lichess_scale(rating).round() as u32)
}

/// Says that a game's ratings are our own, which would otherwise be read as FIDE's.
#[cfg(feature = "cli")]
pub(crate) fn state_own_scale(tags: &mut Tags) {
    tags.set("RatingPool", "Lichess's scale");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rating_is_taken_on_its_own_scale() {
        let rating = |rating: u32, name: &str, value: &str| {
            let mut tags = Tags::default();
            tags.set("Site", "https://lichess.org/abcdefgh");
            tags.set("WhiteElo", rating);
            tags.set(name, value);
            lichess_rating(&tags, Color::White)
        };
        assert_eq!(rating(1500, "BlackTitle", "BOT"), Some(1500));
        assert_eq!(rating(1500, "WhiteTitle", "BOT"), None);
        assert_eq!(
            rating(1500, "Site", "https://lichess.org/broadcast/open/round-1/abc"),
            Some(1900)
        );
        assert_eq!(rating(1500, "WhiteFideId", "123"), Some(1900));
        let mut own = Tags::default();
        state_own_scale(&mut own);
        assert_eq!(Site::of(&own), Site::Lichess);
        assert_eq!(
            [1000, 2500].map(|own| rating(own, "Site", "Chess.com")),
            [Some(1400), Some(2525)]
        );
    }
}
