//! The pools that ratings come from, and how they compare.

use crate::chess::{board::Color, pgn::Tags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Lichess,
    ChessCom,
    OverTheBoard,
}

impl Site {
    /// The pool of a game's ratings. A game that names none is taken to have FIDE's.
    pub fn of(tags: &Tags) -> Self {
        let tag = |name: &str| tags.get(name).unwrap_or_default().trim().to_lowercase();
        let pool = tag("RatingPool");
        if !pool.is_empty() && pool != "?" {
            return Self::named(&pool).unwrap_or(Self::OverTheBoard);
        }
        // Both sites also relay and keep games that are played elsewhere. Magazines and databases
        // give FIDE's ratings for online events, whose place they write as `chess.com INT`.
        let places = ["Link", "Site", "GameURL"].map(tag);
        let is_relayed = |place: &String| {
            ["/broadcast/", "/events/", "/games/view/"].iter().any(|path| place.contains(path))
                || place.ends_with(" int")
        };
        if places.iter().any(is_relayed)
            || ["BroadcastName", "BroadcastURL"].iter().any(|name| tags.get(name).is_some())
        {
            return Self::OverTheBoard;
        }
        let event = tag("Event");
        let by_event = match &*event {
            "live chess" | "let's play!" => Some(Self::ChessCom),
            _ if ["rated ", "casual "].iter().any(|kind| event.starts_with(kind)) => {
                event.ends_with(" game").then_some(Self::Lichess)
            }
            _ => None,
        };
        // FIDE ids settle only what a bare name leaves open, as Lichess adds them to titled
        // players' ordinary games. A study may hold any game.
        let has_fide_id =
            ["WhiteFideId", "BlackFideId"].iter().any(|name| tags.get(name).is_some());
        let is_online = by_event.is_some() || tags.get("WhiteRatingDiff").is_some() || !has_fide_id;
        let own = places.iter().filter(|place| !place.contains("/study/"));
        own.filter(|place| is_online || place.trim_end_matches('/').contains('/'))
            .find_map(|place| Self::named(place))
            .or(by_event)
            .unwrap_or(Self::OverTheBoard)
    }

    /// By whole words, so that `playchess.com` is not Chess.com.
    fn named(text: &str) -> Option<Self> {
        text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '-')).find_map(|word| {
            match word.strip_prefix("www.").unwrap_or(word) {
                "chess.com" => Some(Self::ChessCom),
                "lichess" => Some(Self::Lichess),
                host if host == "lichess.org" || host.ends_with(".lichess.org") => {
                    Some(Self::Lichess)
                }
                _ => None,
            }
        })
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
pub fn lichess_rating(tags: &Tags, side: Color) -> Option<u32> {
    let says = |name: &str, wanted: &str| {
        tags.get(&format!("{side}{name}")).is_some_and(|value| value.eq_ignore_ascii_case(wanted))
    };
    let is_bot = says("Title", "BOT") || says("IsComp", "Yes");
    let rating = tags.rating(side).filter(|_| !is_bot)?;
    Some(Site::of(tags).on_lichess_scale(rating).round() as u32)
}

/// Says that a game's ratings are our own, which would otherwise be read as FIDE's.
pub fn state_own_scale(tags: &mut Tags) {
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
        assert_eq!(rating(1500, "BlackFideId", "123"), Some(1500));
        assert_eq!(rating(1500, "WhiteIsComp", "Yes"), None);
        let mut own = Tags::default();
        state_own_scale(&mut own);
        assert_eq!(Site::of(&own), Site::Lichess);
        assert_eq!(
            [1000, 2500].map(|own| rating(own, "Site", "Chess.com")),
            [Some(1400), Some(2525)]
        );
    }

    #[test]
    fn the_pool_is_where_the_game_was_played_whatever_else_its_tags_mention() {
        use Site::*;
        for (pairs, site) in [
            ("Site=https://lichess.org/a1b2c3d4;WhiteFideId=1;BlackFideId=2", Lichess),
            ("Site=lichess.org;Event=Rated Blitz game;WhiteFideId=1", Lichess),
            ("Site=?;Event=Rated rapid game", Lichess),
            ("Site=https://lichess.org/study/a/b;Event=Rated blitz game", Lichess),
            ("Site=Oslo;RatingPool=Lichess's scale;WhiteFideId=1", Lichess),
            ("Site=Chess.com;Event=Live Chess;WhiteFideId=1", ChessCom),
            ("Site=Chess.com;Link=https://www.chess.com/game/live/1;BlackFideId=1", ChessCom),
            ("Site=https://lichess.org/a1b2c3d4;Link=https://www.chess.com/game/daily/1", ChessCom),
            ("Site=https://lichess.org/study/a/b;Event=Club championship", OverTheBoard),
            ("Site=Oslo;GameURL=https://lichess.org/broadcast/a/b/c/d", OverTheBoard),
            ("Site=Chess.com;Link=https://www.chess.com/events/a/1", OverTheBoard),
            ("Site=Chess.com;Event=Masters;WhiteFideId=1", OverTheBoard),
            ("Site=chess.com INT;Event=Titled Tuesday", OverTheBoard),
            ("Site=lichess.org INT", OverTheBoard),
            ("Site=playchess.com", OverTheBoard),
            ("Site=https://www.365chess.com/game.php", OverTheBoard),
            ("Site=https://lichess.org/a1b2c3d4;RatingPool=FIDE", OverTheBoard),
        ] {
            let mut tags = Tags::default();
            for (name, value) in pairs.split(';').filter_map(|pair| pair.split_once('=')) {
                tags.set(name, value);
            }
            assert_eq!(Site::of(&tags), site, "{pairs}");
        }
    }
}
