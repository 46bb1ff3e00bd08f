//! Where a player's own openings go wrong.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{OpeningTree, Tally};
use crate::{
    chess::{
        board::{Color, Move},
        game::{Game, numbered_line},
        text::counted,
    },
    coach::{Analyst, Effort, ReviewedMove, verdict},
    engine::search::Signals,
};

const MOST_HABITS: usize = 60;
/// A sound move is blamed if the other moves there score better by this many standard deviations.
const BEYOND_CHANCE: f32 = 2.4;
/// In points: the standard deviation of one game's score, at most.
const GAME_SPREAD: f32 = 50.0;

/// A move that the player has made more than once.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Habit {
    /// It ends with the move.
    pub game: Game,
    pub tally: Tally,
    /// The player's other moves there.
    others: Tally,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct WrongTurn {
    pub habit: Habit,
    /// The same game with the engine's move instead; `None` if only the results are bad.
    pub better: Option<Game>,
    /// What it costs in one game, in points of winning chance or of the score.
    pub loss: f32,
    pub sentence: String,
}

impl OpeningTree {
    /// The commonest of this side's, which should be the player's in all the games.
    pub fn habits(&self, side: Color) -> Vec<Habit> {
        let (mut habits, mut passed) = (Vec::new(), HashSet::new());
        let mut waiting = vec![Habit {
            game: Game::default(),
            tally: Tally::default(),
            others: Tally::default(),
        }];
        while habits.len() < MOST_HABITS
            && let Some(habit) = waiting.pop()
        {
            let position = habit.game.position();
            let branches =
                if passed.insert(position.hash()) { self.branches(position) } else { Vec::new() };
            for branch in branches.iter().filter(|branch| branch.tally.games > 1) {
                let (mut game, mut others) = (habit.game.clone(), Tally::default());
                game.push(branch.mv);
                for Tally { games, wins, draws } in
                    branches.iter().filter(|other| other.mv != branch.mv).map(|other| other.tally)
                {
                    others.games += games;
                    others.draws += draws;
                    others.wins = [0, 1].map(|side| others.wins[side] + wins[side]);
                }
                waiting.push(Habit { game, tally: branch.tally, others });
            }
            waiting.sort_by_key(|habit| habit.tally.games);
            if position.turn() != side && !habit.game.moves().is_empty() {
                habits.push(habit);
            }
        }
        habits
    }
}

impl Habit {
    /// What is wrong with it, if anything. This takes up to half a second.
    pub fn examine(self, rating: u32, signals: &Signals) -> Option<WrongTurn> {
        let (mut before, mv) = (self.game.clone(), *self.game.moves().last()?);
        before.step_back();
        let (side, played) = (before.position().turn(), numbered_line(before.position(), &[mv]));
        let opening = match numbered_line(&before.positions()[0], before.moves()) {
            line if line.is_empty() => "You".into(),
            line => format!("After {line} you"),
        };
        let score = self.tally.score(side);
        let told = format!(
            "{opening} played {played} in {}{}.",
            counted(self.tally.games as usize, "game"),
            score.map_or(String::new(), |score| format!(", and scored {score:.0}%"))
        );
        if let Some((loss, best, why)) = error(&before, mv, rating, signals) {
            let instead = numbered_line(before.position(), &[best]);
            let advice =
                if why.contains(&instead) { String::new() } else { format!(" Play {instead}.") };
            before.push(best);
            let sentence = format!("{told} {why}{advice}");
            return Some(WrongTurn { habit: self, better: Some(before), loss, sentence });
        }
        let loss = self.others.score(side)? - score?;
        let counts = [self.tally, self.others].map(|tally| tally.finished() as f32);
        let spread = GAME_SPREAD * (1.0 / counts[0] + 1.0 / counts[1]).sqrt();
        let sentence = format!(
            "{told} It is sound, but your other moves there scored {}.",
            self.others.text(side)?
        );
        (loss >= BEYOND_CHANCE * spread).then_some(WrongTurn {
            habit: self,
            better: None,
            loss,
            sentence,
        })
    }
}

/// For a move that a review would mark: its loss, the better move, and why.
fn error(game: &Game, mv: Move, rating: u32, signals: &Signals) -> Option<(f32, Move, String)> {
    let (mut analyst, scan) = (Analyst::default(), Effort::default().scan);
    let (best, reply) = (analyst.best(game, &scan), analyst.reply(game, mv, &scan));
    let scanned = ReviewedMove::new(game.position(), mv, &best, &reply);
    scanned.judgement?;
    let checked = verdict(game, mv, rating, signals);
    checked.judgement?;
    Some((scanned.loss, *checked.best.first()?, checked.sentence))
}

impl WrongTurn {
    /// Those that follow no other, the costliest first.
    pub fn earliest(mut turns: Vec<Self>) -> Vec<Self> {
        // Bad results are better explained by an error that follows than by the move itself.
        let all = turns.clone();
        let follows = |later: &Self, earlier: &Self| {
            later != earlier && later.habit.game.moves().starts_with(earlier.habit.game.moves())
        };
        turns.retain(|turn| {
            !all.iter().any(|other| match (&turn.better, &other.better) {
                (Some(_), None) => false,
                (None, Some(_)) if follows(other, turn) => {
                    2 * other.habit.tally.games >= turn.habit.tally.games
                }
                _ => follows(turn, other),
            })
        });
        let cost = |turn: &Self| turn.loss * turn.habit.tally.games as f32;
        turns.sort_by(|left, right| cost(right).total_cmp(&cost(left)));
        turns
    }
}
