//! A profile's results, and the rating that follows from them.

use std::collections::HashMap;

use super::{
    CharacterId, Id,
    store::{DayRating, Finished},
    view::{Fate, Suggestion, Tally},
};
use crate::{
    chess::text::counted,
    engine::persona::{LADDER, MAX_RATING, MIN_RATING, ROSTER},
};

/// Where a rating starts if nothing is known of the player.
pub(super) const FIRST_RATING: u32 = 1000;
/// How a newcomer may describe their play, with the rating that each answer starts from.
pub(super) const ANSWERS: [(&str, u32); 6] = [
    ("I am learning the moves", 100),
    ("I know the rules", 500),
    ("I play now and then", 850),
    ("I play often online", 1300),
    ("I play at a club", 1600),
    ("I play in tournaments", 1900),
];
/// A character is suggested at its own rating if that is within this of the player's.
const NEAR: u32 = 100;
const RATING_STEP: u32 = 50;
const LOWEST_RATING: f64 = 100.0;
/// What full strength counts as.
const FULL_RATING: u32 = 3200;

pub(super) struct Standing {
    /// What the rating started from, if the player has said.
    pub declared: Option<u32>,
    /// Oldest first.
    pub games: Vec<Finished>,
    /// At the start, and after each rated game.
    pub ratings: Vec<u32>,
    /// For each rated game, the place in `ratings` of the one before it.
    places: HashMap<Id, usize>,
    /// By the opponent's id.
    pub scores: HashMap<String, Tally>,
    /// What imported games say.
    pub elsewhere: Vec<DayRating>,
}

impl Finished {
    pub(super) fn opponent_strength(&self) -> u32 {
        self.opponent_rating.unwrap_or(FULL_RATING)
    }
}

impl Standing {
    /// The rating follows Elo's rule, with steps that start long and shorten.
    pub fn of(declared: Option<u32>, games: Vec<Finished>) -> Self {
        let first = declared.unwrap_or(FIRST_RATING);
        let (mut rating, mut ratings) = (f64::from(first), vec![first]);
        let (mut places, mut scores) = (HashMap::new(), HashMap::<String, Tally>::new());
        for game in &games {
            let tally = scores.entry(game.opponent.clone()).or_default();
            let (count, points) = match game.fate {
                Fate::Won => (&mut tally.won, 1.0),
                Fate::Drawn => (&mut tally.drawn, 0.5),
                Fate::Lost => (&mut tally.lost, 0.0),
            };
            *count += 1;
            if game.is_rated {
                let gap = f64::from(game.opponent_strength()) - rating;
                let surprise = points - 1.0 / (1.0 + 10f64.powf(gap / 400.0));
                let step = (800.0 / (ratings.len() as f64 + 1.0)).max(32.0);
                rating = (rating + step * surprise).max(LOWEST_RATING);
                places.insert(game.game.clone(), ratings.len() - 1);
                ratings.push(rating.round() as u32);
            }
        }
        Self { declared, games, ratings, places, scores, elsewhere: Vec::new() }
    }

    fn current(&self) -> u32 {
        self.ratings[self.ratings.len() - 1]
    }

    /// `None` until a rated game has been played.
    pub fn rating(&self) -> Option<u32> {
        (self.ratings.len() > 1).then(|| self.current())
    }

    /// The rating here, or else that elsewhere on Lichess's scale, or else the player's own word.
    pub fn known_level(&self) -> Option<u32> {
        self.rating().or_else(|| self.latest_elsewhere()?.level).or(self.declared)
    }

    /// The best guess at the player's strength.
    pub fn level(&self) -> u32 {
        self.known_level().unwrap_or(self.current()).clamp(MIN_RATING, MAX_RATING)
    }

    /// The rating before a rated game, and after it.
    pub fn step(&self, game: &str) -> Option<[u32; 2]> {
        self.places.get(game).map(|&place| [self.ratings[place], self.ratings[place + 1]])
    }

    /// The one who has been met least of those nearest on the ladder, at about the player's rating.
    pub fn suggestion(&self) -> Suggestion {
        let level = self.level();
        let id = |place: usize| CharacterId::built_in(ROSTER[place].0).to_string();
        let met =
            |place| self.scores.get(&id(place)).map_or(0, |one| one.won + one.drawn + one.lost);
        let gap = |place: usize| LADDER[place].abs_diff(level);
        let place = (0..ROSTER.len()).min_by_key(|&place| (met(place), gap(place))).unwrap_or(0);
        let rounded = (level + RATING_STEP / 2) / RATING_STEP * RATING_STEP;
        let rating = if gap(place) <= NEAR { LADDER[place] } else { rounded };
        Suggestion { id: id(place), name: ROSTER[place].0.into(), rating }
    }

    pub fn text(&self) -> String {
        let Suggestion { name, rating, .. } = self.suggestion();
        let next = format!("Try {name} at rating {rating}.");
        match (self.rating(), self.latest_elsewhere()) {
            (None, None) if self.declared.is_none() => "You have no rating yet.".into(),
            (None, None) => format!("You have no rating yet. {next}"),
            (None, Some(day)) => format!("Your {} rating is {}. {next}", day.title(), day.rating),
            (Some(own), _) => {
                let games = counted(self.ratings.len() - 1, "game");
                format!("Your rating is {own} after {games}. {next}")
            }
        }
    }

    /// What a game has done to the rating; and after the latest, how things stand.
    pub fn text_after(&self, game: &str) -> Option<String> {
        let place = self.games.iter().rposition(|one| one.game == game)?;
        let effect = match self.step(game) {
            None => "This game is unrated.".into(),
            Some([before, after]) if before == after => {
                "This game left your rating as it was.".into()
            }
            Some([before, after]) => {
                let verb = if after > before { "won" } else { "cost" };
                format!(
                    "This game {verb} you {}.",
                    counted(before.abs_diff(after) as usize, "point")
                )
            }
        };
        Some(if place + 1 == self.games.len() {
            format!("{effect} {}", self.text())
        } else {
            effect
        })
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::chess::board::Color;

    pub fn won(game: &str, opponent: &str, rating: u32, is_rated: bool) -> Finished {
        Finished {
            game: game.into(),
            date: String::new(),
            opponent: opponent.into(),
            opponent_name: "Chaplin".into(),
            opponent_rating: Some(rating),
            side: Color::White,
            fate: Fate::Won,
            is_rated,
            crowns: None,
        }
    }

    #[test]
    fn only_rated_games_move_the_rating_and_a_new_opponent_is_suggested() {
        let first = |declared| Standing::of(declared, Vec::new()).text();
        assert_eq!(first(None), "You have no rating yet.");
        assert_eq!(first(Some(100)), "You have no rating yet. Try Pinocchio at rating 100.");
        let standing = Standing::of(
            None,
            vec![won("a", "chaplin", 1000, true), won("b", "chaplin", 2000, false)],
        );
        assert_eq!(standing.scores["chaplin"].won, 2);
        assert_eq!(standing.text_after("a").unwrap(), "This game won you 200 points.");
        assert_eq!(
            standing.text_after("b").unwrap(),
            "This game is unrated. Your rating is 1200 after 1 game. Try Icarus at rating 1100."
        );
    }
}
