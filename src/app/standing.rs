//! A profile's results, and the rating that follows from them.

use std::collections::HashMap;

use super::{
    CharacterId, Id,
    store::{DayRating, Finished},
    view::{Fate, Suggestion, Tally},
};
use crate::{
    chess::text::counted,
    engine::persona::{MAX_RATING, MIN_RATING, ROSTER, Strength},
};

const FIRST_RATING: f64 = 1000.0;
const LOWEST_RATING: f64 = 100.0;
/// What full strength counts as.
const FULL_RATING: u32 = 3200;

pub(super) struct Standing {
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
    pub fn of(games: Vec<Finished>) -> Self {
        let (mut rating, mut ratings) = (FIRST_RATING, vec![FIRST_RATING as u32]);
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
        Self { games, ratings, places, scores, elsewhere: Vec::new() }
    }

    fn current(&self) -> u32 {
        self.ratings[self.ratings.len() - 1]
    }

    /// `None` until a rated game has been played.
    pub fn rating(&self) -> Option<u32> {
        (self.ratings.len() > 1).then(|| self.current())
    }

    /// The rating here, or else that elsewhere on Lichess's scale.
    pub fn known_level(&self) -> Option<u32> {
        self.rating().or_else(|| self.latest_elsewhere()?.level)
    }

    /// The best guess at the player's strength.
    pub fn level(&self) -> u32 {
        self.known_level().unwrap_or(self.current()).clamp(MIN_RATING, MAX_RATING)
    }

    /// The rating before a rated game, and after it.
    pub fn step(&self, game: &str) -> Option<[u32; 2]> {
        self.places.get(game).map(|&place| [self.ratings[place], self.ratings[place + 1]])
    }

    /// The one who has been met least, at the level nearest to the rating.
    pub fn suggestion(&self) -> Suggestion {
        let level = Strength::nearest_level(self.level());
        // The roster rises in strength, so a level's own characters are near this place in it.
        let home = usize::from(level).pow(2) / 8;
        let id = |place: usize| CharacterId::built_in(ROSTER[place].0).to_string();
        let met =
            |place| self.scores.get(&id(place)).map_or(0, |one| one.won + one.drawn + one.lost);
        let place = (0..ROSTER.len()).min_by_key(|&place| (met(place), place.abs_diff(home)));
        let place = place.unwrap_or(0);
        let rating = Strength::of_level(level).rating().unwrap_or(FULL_RATING);
        Suggestion { id: id(place), name: ROSTER[place].0.into(), level, rating }
    }

    pub fn text(&self) -> String {
        let Suggestion { name, level, rating, .. } = self.suggestion();
        let next = format!("Try {name} at level {level} (rating {rating}).");
        match (self.rating(), self.latest_elsewhere()) {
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
        }
    }

    #[test]
    fn only_rated_games_move_the_rating_and_a_new_opponent_is_suggested() {
        assert_eq!(
            Standing::of(Vec::new()).text(),
            "You have no rating yet. Try Chaplin at level 3 (rating 1000)."
        );
        let standing =
            Standing::of(vec![won("a", "chaplin", 1000, true), won("b", "chaplin", 2000, false)]);
        assert_eq!(standing.scores["chaplin"].won, 2);
        assert_eq!(standing.text_after("a").unwrap(), "This game won you 200 points.");
        assert_eq!(
            standing.text_after("b").unwrap(),
            "This game is unrated. Your rating is 1200 after 1 game. Try Franklin at level 4 (rating 1200)."
        );
    }
}
