//! How fast a game was played.

use serde::{Deserialize, Serialize};

use crate::{
    chess::pgn::Tags,
    engine::human::{inputs, scales::Site},
};

/// In seconds. No game that is played at one sitting starts with this much.
const HALF_A_DAY: f64 = 43_200.0;
/// Chess.com's blitz goes on up to this many seconds, with those of 40 increments.
const CHESS_COM_BLITZ: f64 = 600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Daily,
    /// Without a clock, or without word of one.
    #[default]
    Other,
}

impl Speed {
    pub const ALL: [Self; 6] =
        [Self::Bullet, Self::Blitz, Self::Rapid, Self::Classical, Self::Daily, Self::Other];

    pub fn name(self) -> &'static str {
        ["bullet", "blitz", "rapid", "classical", "daily", "other"][self as usize]
    }

    /// As the game's own site would call it, and otherwise as Lichess would.
    pub fn of(tags: &Tags) -> Self {
        let event = tags.get("Event").unwrap_or_default().to_lowercase();
        let is_untimed = tags.get("TimeControl") == Some("-") && !event.contains("correspondence");
        if is_by_the_move(tags) && !is_untimed {
            return Self::Daily;
        }
        let Some([start, increment]) = time_control(tags) else {
            let named = Self::ALL[..4].iter().find(|speed| event.contains(speed.name()));
            return named.copied().unwrap_or_default();
        };
        let is_blitz_there = start + 40.0 * increment < CHESS_COM_BLITZ;
        match (inputs::Speed::of(start, increment), Site::of(tags)) {
            (inputs::Speed::Bullet, _) => Self::Bullet,
            (inputs::Speed::Blitz, _) => Self::Blitz,
            (_, Site::ChessCom) if is_blitz_there => Self::Blitz,
            (inputs::Speed::Rapid, _) | (_, Site::ChessCom) => Self::Rapid,
            _ => Self::Classical,
        }
    }
}

/// Whether it is a daily or correspondence game, or another in which no clock runs down.
pub fn is_by_the_move(tags: &Tags) -> bool {
    let tag = |name: &str| tags.get(name).unwrap_or_default().trim().to_lowercase();
    let control = tag("TimeControl");
    match time_control(tags) {
        Some([seconds, _]) => seconds >= HALF_A_DAY || control.starts_with("1/"),
        None => {
            control == "-"
                || control.contains("day")
                || tag("Link").contains("/daily/")
                || ["correspondence", "daily", "let's play"]
                    .iter()
                    .any(|kind| tag("Event").contains(kind))
        }
    }
}

/// The seconds of the first period and its increment, from such as `300+3` or `40/7200:3600`.
pub fn time_control(tags: &Tags) -> Option<[f64; 2]> {
    let period = tags.get("TimeControl")?.split(':').next()?.rsplit('/').next()?;
    let (start, increment) = period.split_once('+').unwrap_or((period, "0"));
    let seconds = |text: &str| text.trim().parse().ok().filter(|time| (0.0..1e9).contains(time));
    Some([seconds(start)?, seconds(increment).unwrap_or(0.0)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_has_the_speed_that_its_site_gives_it() {
        for (site, event, control, speed) in [
            ("lichess.org", "", "120+1", Speed::Bullet),
            ("lichess.org", "Daily Blitz Arena", "180+0", Speed::Blitz),
            ("lichess.org", "", "300+5", Speed::Rapid),
            ("Chess.com", "", "300+5", Speed::Blitz),
            ("Chess.com", "", "1800", Speed::Rapid),
            ("Chess.com", "", "1/86400", Speed::Daily),
            ("Oslo", "", "40/7200:3600", Speed::Classical),
            ("lichess.org", "Rated correspondence game", "-", Speed::Daily),
            ("?", "Understudy game", "-", Speed::Other),
            ("?", "Rated Rapid game", "?", Speed::Rapid),
        ] {
            let pairs = [("Site", site), ("Event", event), ("TimeControl", control)];
            let tags = Tags(pairs.map(|(name, value)| (name.into(), value.into())).into());
            assert_eq!(Speed::of(&tags), speed, "{site} {control}");
        }
    }
}
