//! What the player's record shows of their progress.

use serde::Serialize;

use super::record::{FULL_RATING, Fate, Finished, PlayerRecord};
use crate::engine::persona::{MASTER, ROSTER};

const STREAK: usize = 3;
const REGULAR: usize = 25;
const UPSET: u32 = 200;

/// One of the roster, and the highest rating at which it has been beaten in a rated game.
#[derive(Serialize)]
pub(crate) struct Rung {
    pub name: &'static str,
    pub beaten_at: Option<u32>,
}

#[derive(Serialize)]
pub(crate) struct Achievement {
    pub title: &'static str,
    pub task: &'static str,
    pub is_earned: bool,
}

fn is_rated_win(game: &Finished) -> bool {
    game.rated && matches!(game.result, Fate::Won)
}

fn strength(game: &Finished) -> u32 {
    game.opponent_rating.unwrap_or(FULL_RATING)
}

impl PlayerRecord {
    pub fn ladder(&self) -> Vec<Rung> {
        let rung = |&(name, _): &(&'static str, &str)| {
            let wins = self.games.iter().filter(|game| game.opponent == name && is_rated_win(game));
            Rung { name, beaten_at: wins.map(strength).max() }
        };
        ROSTER.iter().map(rung).collect()
    }

    pub fn achievements(&self) -> Vec<Achievement> {
        let rated: Vec<&Finished> = self.games.iter().filter(|game| game.rated).collect();
        let beaten = self.ladder().iter().filter(|rung| rung.beaten_at.is_some()).count();
        let mut with_ratings = rated.iter().zip(self.ratings());
        let is_upset =
            with_ratings.any(|(game, own)| is_rated_win(game) && strength(game) >= own + UPSET);
        let has_streak =
            rated.windows(STREAK).any(|games| games.iter().all(|game| is_rated_win(game)));
        let has_won =
            |test: fn(&Finished) -> bool| rated.iter().any(|game| is_rated_win(game) && test(game));
        let all = [
            ("Opening night", "Finish a game", !self.games.is_empty()),
            ("First bow", "Win a rated game", has_won(|_| true)),
            ("Dark horse", "Win a rated game as Black", has_won(|game| game.color == "Black")),
            ("Hat trick", "Win three rated games in a row", has_streak),
            ("Scene stealer", "Beat an opponent rated 200 above you", is_upset),
            ("Long run", "Finish 25 games", self.games.len() >= REGULAR),
            (
                "Top billing",
                "Beat an opponent rated 2500 or more",
                has_won(|game| strength(game) >= MASTER),
            ),
            ("Full house", "Beat all sixteen", beaten == ROSTER.len()),
        ];
        all.map(|(title, task, is_earned)| Achievement { title, task, is_earned }).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rated_wins_climb_the_ladder() {
        let mut record = PlayerRecord::default();
        for (rating, rated) in [(1300, true), (2500, false)] {
            let (id, date) = Default::default();
            let (opponent, color) = ("Alice".into(), "White".into());
            record.games.push(Finished {
                id,
                date,
                opponent,
                opponent_rating: Some(rating),
                color,
                result: Fate::Won,
                rated,
            });
        }
        assert_eq!(
            record.ladder().iter().filter_map(|rung| rung.beaten_at).collect::<Vec<_>>(),
            [1300]
        );
        let earned =
            record.achievements().into_iter().filter(|one| one.is_earned).map(|one| one.title);
        assert_eq!(earned.collect::<Vec<_>>(), ["Opening night", "First bow", "Scene stealer"]);
    }
}
