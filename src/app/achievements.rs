//! The ladder and the badges that follow from a profile's results.

use super::{
    CharacterId,
    standing::Standing,
    store::Finished,
    view::{Achievement, Fate, Rung},
};
use crate::{
    chess::board::Color,
    engine::persona::{MASTER, ROSTER},
};

const STREAK: usize = 3;
const REGULAR: usize = 25;
const UPSET: u32 = 200;

fn is_rated_win(game: &Finished) -> bool {
    game.is_rated && game.fate == Fate::Won
}

impl Standing {
    pub fn ladder(&self) -> Vec<Rung> {
        let rung = |&(name, _): &(&str, &str)| {
            let id = CharacterId::built_in(name).to_string();
            let wins = self.games.iter().filter(|game| game.opponent == id && is_rated_win(game));
            Rung {
                beaten_at: wins.map(Finished::opponent_strength).max(),
                crowns: self.crowns(&id),
                id,
                name: name.into(),
            }
        };
        ROSTER.iter().map(rung).collect()
    }

    pub fn achievements(&self) -> Vec<Achievement> {
        let rated: Vec<&Finished> = self.games.iter().filter(|game| game.is_rated).collect();
        let beaten = self.ladder().iter().filter(|rung| rung.beaten_at.is_some()).count();
        let is_upset = (rated.iter().zip(&self.ratings))
            .any(|(game, own)| is_rated_win(game) && game.opponent_strength() >= own + UPSET);
        let has_streak =
            rated.windows(STREAK).any(|games| games.iter().all(|game| is_rated_win(game)));
        let has_won =
            |test: fn(&Finished) -> bool| rated.iter().any(|game| is_rated_win(game) && test(game));
        let has_beaten_master = has_won(|game| game.opponent_strength() >= MASTER);
        let all = [
            ("Opening night", "Finish a game", !self.games.is_empty()),
            ("First bow", "Win a rated game", has_won(|_| true)),
            ("Dark horse", "Win a rated game as Black", has_won(|game| game.side == Color::Black)),
            ("Hat trick", "Win three rated games in a row", has_streak),
            ("Scene stealer", "Beat an opponent rated 200 above you", is_upset),
            ("Long run", "Finish 25 games", self.games.len() >= REGULAR),
            ("Top billing", "Beat an opponent rated 2500 or more", has_beaten_master),
            ("Full house", "Beat the whole cast in rated games", beaten == ROSTER.len()),
        ];
        let badge = |(title, task, is_earned): (&str, &str, bool)| Achievement {
            title: title.into(),
            task: task.into(),
            is_earned,
        };
        all.map(badge).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::standing::tests::won;

    #[test]
    fn only_rated_wins_over_the_roster_itself_climb_the_ladder() {
        let standing = Standing::of(
            None,
            vec![
                won("a", "chaplin", 1300, true),
                won("b", "chaplin", 2500, false),
                won("c", "own:chaplin", 1400, true),
            ],
        );
        assert_eq!(
            Vec::from_iter(standing.ladder().iter().filter_map(|rung| rung.beaten_at)),
            [1300]
        );
        let earned = standing.achievements().into_iter().filter(|one| one.is_earned);
        assert_eq!(
            Vec::from_iter(earned.map(|one| one.title)),
            ["Opening night", "First bow", "Scene stealer"]
        );
    }
}
