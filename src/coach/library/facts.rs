//! What can be told of a game without a review.

use chrono::{NaiveDate, NaiveTime};
use serde::{Deserialize, Serialize};

use super::Speed;
use crate::{
    chess::{
        board::{Color, Position},
        openings::{Opening, search_key},
        pgn::{GameResult, Record, Tags},
    },
    coach::opening_tree::TREE_PLIES,
    engine::human::scales::{Site, lichess_rating},
};

pub const POSITION_BYTES: usize = 6;
/// Shorter games may be the same by chance.
const UNIQUE_PLIES: usize = 30;

#[derive(Clone, Copy, Eq, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Won,
    Drawn,
    Lost,
}

impl Fate {
    pub fn of(result: GameResult, side: Color) -> Option<Self> {
        match result {
            GameResult::Unknown => None,
            GameResult::Draw => Some(Self::Drawn),
            GameResult::Win(winner) => Some(if winner == side { Self::Won } else { Self::Lost }),
        }
    }

    pub fn of_half_points(half_points: u8) -> Self {
        [Self::Lost, Self::Drawn, Self::Won][usize::from(half_points.min(2))]
    }

    pub fn half_points(self) -> u8 {
        2 - self as u8
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Facts {
    /// The profile's, if it has played the game. Then it has a fate too, unless there is no result.
    pub side: Option<Color>,
    pub fate: Option<Fate>,
    /// The profile's name in the game, in lower case; or empty.
    pub player: String,
    /// In lower case. Without a side, both players.
    pub opponent: String,
    /// As `2026-01-31`, or empty.
    pub date: String,
    /// As `18:05:00`, or empty.
    pub time: String,
    /// Its code and name, as [`search_key`] spells them.
    pub opening: String,
    pub family: String,
    pub speed: Speed,
    /// The profile's after the game, as its site gives it; and where that is.
    pub rating: Option<u32>,
    pub pool: String,
    /// That on Lichess's scale.
    pub level: Option<u32>,
    /// Its first moves in UCI notation, if it has the usual start.
    pub moves: String,
    /// The key of each position, one after another.
    pub positions: Vec<u8>,
    pub identity: Identity,
}

impl Facts {
    pub fn of(record: &Record, side: Option<Color>) -> Self {
        let (tags, game) = (&record.tags, record.game());
        let name = |side: Color| tags.player(side).unwrap_or_default();
        let opening = Opening::of(&game).filter(|_| !record.chess960);
        let mut positions = Vec::new();
        for position in game.positions() {
            positions.extend(position_key(position));
        }
        let identity = Identity::of(record, &positions);
        let is_usual = !record.chess960 && record.start == Position::default();
        let opening_moves = game.moves().iter().take(if is_usual { TREE_PLIES } else { 0 });
        Self {
            side,
            fate: side.and_then(|side| Fate::of(record.result, side)),
            player: side.map_or("", name).to_lowercase(),
            opponent: side
                .map_or(Color::ALL.map(name).join("\n"), |side| name(!side).into())
                .to_lowercase(),
            date: date_of(tags),
            time: identity.time.clone(),
            opening: opening
                .map_or(String::new(), |one| search_key(&format!("{} {}", one.eco, one.name))),
            family: opening.map_or("Unnamed", Opening::family).into(),
            speed: Speed::of(tags),
            rating: side.and_then(|side| rating_after(tags, side)),
            pool: match Site::of(tags) {
                Site::Lichess => "Lichess",
                Site::ChessCom => "Chess.com",
                Site::OverTheBoard => "Elo",
            }
            .into(),
            level: side.and_then(|side| lichess_rating(tags, side)),
            moves: Vec::from_iter(opening_moves.map(|mv| mv.uci(false))).join(" "),
            positions,
            identity,
        }
    }
}

/// Lichess gives the rating before a game, and its change.
fn rating_after(tags: &Tags, side: Color) -> Option<u32> {
    let change = tags.get(&format!("{side}RatingDiff")).and_then(|text| text.parse::<i16>().ok());
    tags.rating(side)?.checked_add_signed(change.unwrap_or(0).into())
}

/// As `2026-01-31`; as `2026-01` or `2026` if no more is known; or empty.
pub fn date_of(tags: &Tags) -> String {
    let read = |name| {
        let text = tags.get(name)?.replace(['-', '/'], ".");
        let known = text.trim_end_matches(['?', '.']);
        let missing = 2usize.checked_sub(known.matches('.').count())?;
        let whole = format!("{known}{}", ".01".repeat(missing));
        let date = NaiveDate::parse_from_str(&whole, "%Y.%m.%d").ok()?.to_string();
        (date.len() == 10 && !date.starts_with('0')).then(|| date[..10 - 3 * missing].to_owned())
    };
    read("Date").or_else(|| read("UTCDate")).unwrap_or_default()
}

/// Stored keys outlive any change to the engine's own, so they have their own mixing.
fn mix(hash: u64, value: u64) -> u64 {
    let mixed = (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

/// By the pieces and the side to move alone, as people seldom get the rest of a FEN right.
pub fn position_key(position: &Position) -> [u8; POSITION_BYTES] {
    let mut hash = 1 + position.turn().index() as u64;
    for (square, piece) in position.placed(position.occupied()) {
        hash = mix(hash, (square.index() << 8) as u64 | piece.letter() as u64);
    }
    let [key @ .., _, _] = hash.to_be_bytes();
    key
}

/// Tells whether two records are of one game. What either of them lacks does not tell them apart.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Identity {
    /// Of all its positions. It is the same for any two records of a game.
    pub hash: String,
    plies: usize,
    /// In lower case.
    names: [String; 2],
    /// Its id on its site.
    link: String,
    date: String,
    time: String,
    round: String,
}

impl Identity {
    fn of(record: &Record, positions: &[u8]) -> Self {
        let tag = |name: &str| record.tags.get(name).filter(|&text| !matches!(text, "?" | "-"));
        let time = ["UTCTime", "StartTime", "Time"]
            .into_iter()
            .find_map(|name| NaiveTime::parse_from_str(tag(name)?, "%H:%M:%S").ok());
        let link = ["Link", "Site"].into_iter().filter_map(tag).find_map(|link| {
            let (site, id) = link.split('?').next()?.rsplit_once('/')?;
            let is_game = site.ends_with("lichess.org") || site.contains("/game");
            is_game.then_some(id)
        });
        Self {
            hash: format!(
                "{:016x}",
                positions.iter().fold(0, |hash, &byte| mix(hash, byte.into()))
            ),
            plies: record.line.moves.len(),
            names: Color::ALL
                .map(|side| record.tags.player(side).unwrap_or_default().to_lowercase()),
            link: link.unwrap_or_default().into(),
            date: date_of(&record.tags),
            time: time.map_or(String::new(), |time| time.to_string()),
            round: tag("Round").unwrap_or_default().into(),
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        if self.hash != other.hash {
            return false;
        } else if !self.link.is_empty() && !other.link.is_empty() {
            return self.link == other.link;
        }
        let agree = |own: &str, other: &str| own.starts_with(other) || other.starts_with(own);
        // Names are spelled in many ways, and a profile may be renamed.
        let is_long = self.plies >= UNIQUE_PLIES;
        let is_same_round =
            self.round == other.round || self.round.is_empty() || other.round.is_empty();
        agree(&self.date, &other.date)
            && agree(&self.time, &other.time)
            && (is_long || self.names == other.names && is_same_round)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::Reader;

    fn facts(tags: &str) -> Facts {
        let pgn = format!("{tags}\n[White \"Ann\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
        Facts::of(&Reader::of(&*pgn).record(1).unwrap(), Some(Color::White))
    }

    #[test]
    fn a_short_game_is_told_from_its_like_by_what_both_records_say() {
        let whole = "[Site \"https://lichess.org/a1\"]\n[Date \"2024.05.01\"]\n[UTCTime \"10:00:00\"]\n[Black \"Bo\"]";
        for (other, is_same) in [
            ("[Black \"BO\"]", true),
            ("[Date \"2024.??.??\"]\n[Black \"Bo\"]", true),
            ("[Site \"https://lichess.org/a1\"]\n[Black \"Renamed\"]", true),
            ("[Site \"https://lichess.org/b2\"]\n[Black \"Bo\"]", false),
            ("[Date \"2024.05.02\"]\n[Black \"Bo\"]", false),
            ("[UTCTime \"10:05:00\"]\n[Black \"Bo\"]", false),
            ("[Black \"Cy\"]", false),
        ] {
            assert_eq!(facts(whole).identity.is_same(&facts(other).identity), is_same, "{other}");
        }
    }

    #[test]
    fn the_facts_are_those_of_the_profiles_side() {
        let found = facts("[Date \"1858.11.??\"]\n[WhiteElo \"1500\"]\n[WhiteRatingDiff \"+12\"]");
        assert_eq!(
            (&*found.date, found.rating, found.fate),
            ("1858-11", Some(1512), Some(Fate::Won))
        );
        assert_eq!(
            (&*found.family, found.positions.len()),
            ("Bishop's Opening", 8 * POSITION_BYTES)
        );
        assert_eq!(facts("[Date \"????.??.??\"]").date, "");
        // Stores hold these.
        assert_eq!(position_key(&Position::default()), [71, 230, 155, 214, 36, 121]);
    }
}
