//! A repertoire's lines and its gaps, by how often a player will meet them.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Book, Repertoire};
use crate::{
    chess::{
        board::{Color, Move},
        game::{Game, numbered_line},
        openings::Opening,
    },
    coach::{Exercise, ExerciseKind},
    engine::{
        human::{Mover, Observation, policy::POLICY},
        search::Signals,
    },
};

const MOST_GAPS: usize = 20;
/// A rarer gap is not worth filling.
const LEAST_GAP: f32 = 0.002;
/// The player's other choices are taken to be played this often, beside the chief one.
const ALTERNATIVE: f32 = 0.3;

/// Both lists have the likeliest first. Shares are of the player's games with that colour, from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Survey {
    pub lines: Vec<LikelyLine>,
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct LikelyLine {
    pub exercise: Exercise,
    /// Of the games that reach its first position that no earlier line has.
    pub share: f32,
}

/// A move of the opponent's that has no answer.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Gap {
    /// It ends with that move.
    pub game: Game,
    pub share: f32,
    pub sentence: String,
}

/// Some moves from the start, and the share of games that begin so.
type Route = (Vec<Move>, f32);

struct Surveyor {
    book: Book,
    side: Color,
    rating: u32,
    /// The positions whose moves have been dealt with.
    passed: HashSet<u64>,
    /// Where lines branch off.
    waiting: Vec<Route>,
    gaps: Vec<Route>,
}

fn game_of(moves: &[Move]) -> Game {
    let mut game = Game::default();
    moves.iter().for_each(|&mv| game.push(mv));
    game
}

impl Repertoire {
    /// Against people of this rating. It takes about a second for each 5,000 half-moves. After a
    /// stop, the result means nothing.
    pub fn survey(&self, rating: u32, signals: &Signals) -> Survey {
        let mut surveyor = Surveyor {
            book: self.book(),
            side: self.side,
            rating,
            passed: HashSet::new(),
            waiting: vec![(Vec::new(), 1.0)],
            gaps: Vec::new(),
        };
        let mut lines = Vec::new();
        while let Some(route) = surveyor.waiting.pop().filter(|_| !signals.is_stopped()) {
            lines.extend(surveyor.follow(route));
            surveyor.waiting.sort_by(|left, right| left.1.total_cmp(&right.1));
        }
        lines.sort_by(|left: &LikelyLine, right| right.share.total_cmp(&left.share));
        surveyor.gaps.sort_by(|left, right| right.1.total_cmp(&left.1));
        let gap = |(moves, share): &Route| {
            let (game, games) = (game_of(moves), (1.0 / share).round().max(2.0));
            let line = numbered_line(&game.positions()[0], moves);
            let sentence = format!(
                "You have no answer to {line}, which you will meet in about 1 game in {games} as {}.",
                self.side
            );
            Gap { game, share: *share, sentence }
        };
        Survey { lines, gaps: surveyor.gaps.iter().take(MOST_GAPS).map(gap).collect() }
    }
}

/// Of all of them, in one order.
pub fn likeliest_lines(
    repertoires: &[Repertoire],
    rating: u32,
    signals: &Signals,
) -> Vec<Exercise> {
    let mut lines =
        Vec::from_iter(repertoires.iter().flat_map(|one| one.survey(rating, signals).lines));
    lines.sort_by(|left, right| right.share.total_cmp(&left.share));
    lines.into_iter().map(|line| line.exercise).collect()
}

impl Surveyor {
    /// Goes on by the chief moves and the likeliest replies, and notes what branches off.
    fn follow(&mut self, (moves, mut share): Route) -> Option<LikelyLine> {
        let mut game = game_of(&moves);
        // A route that ends with another choice of the player's is new from there.
        let is_alternative = !moves.is_empty() && game.position().turn() != self.side;
        let (mut first_share, mut length) = (is_alternative.then_some(share), moves.len());
        while self.passed.insert(game.position().hash()) {
            let is_own = game.position().turn() == self.side;
            let options = if is_own { self.choices(&game) } else { self.replies(&game, share) };
            let Some((&(mv, odds), others)) = options.split_first() else { break };
            for &(other, odds) in others {
                self.waiting.push(([game.moves(), &[other]].concat(), share * odds));
            }
            game.push(mv);
            share *= odds;
            if is_own {
                first_share.get_or_insert(share);
                length = game.moves().len();
            }
        }
        game.go_to(length);
        Some(LikelyLine { share: first_share?, exercise: self.exercise(&game) })
    }

    fn choices(&self, game: &Game) -> Vec<(Move, f32)> {
        let choices = self.book.moves(game.position()).iter().enumerate();
        choices.map(|(place, &mv)| (mv, if place == 0 { 1.0 } else { ALTERNATIVE })).collect()
    }

    /// Those that lead to an answer that has not been dealt with, the likeliest first.
    fn replies(&mut self, game: &Game, share: f32) -> Vec<(Move, f32)> {
        let (seen, mut replies) = (Observation::of(game, Mover::rated(self.rating)), Vec::new());
        if seen.moves.is_empty() {
            return replies;
        }
        for (&mv, logit) in seen.moves.iter().zip(POLICY.log_probabilities(&seen)) {
            let (after, odds) = (game.position().after(mv), logit.exp());
            if self.book.moves(&after).is_empty() {
                if share * odds >= LEAST_GAP && after.has_legal_move() {
                    self.gaps.push(([game.moves(), &[mv]].concat(), share * odds));
                }
            } else if !self.passed.contains(&after.hash()) {
                replies.push((mv, odds));
            }
        }
        replies.sort_by(|left, right| right.1.total_cmp(&left.1));
        replies
    }

    /// For a game that ends with a move of the player's.
    fn exercise(&self, game: &Game) -> Exercise {
        let (lead_in, solution) = game.moves().split_at(self.side.index());
        let mut alternatives = Vec::new();
        for (place, &mv) in solution.iter().enumerate().step_by(2) {
            let choices = self.book.moves(&game.positions()[lead_in.len() + place]).iter();
            let others = choices.filter(|&&other| other != mv);
            alternatives.extend(others.map(|other| (place, other.uci(true))));
        }
        // Where the player has a choice, the name tells which line is meant.
        let source = Opening::of(game).map_or(String::new(), |opening| opening.name.into());
        let kind = ExerciseKind::Line { alternatives };
        Exercise { source, ..Exercise::new(game_of(lead_in), solution.to_vec(), kind) }
    }
}
