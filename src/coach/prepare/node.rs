//! One position of the player's in a plan that is being made: its sound moves, and the opponent's
//! likely replies. All values are the player's winning chance, in points.

use serde::{Deserialize, Serialize};

use super::{Opponent, tools::Tools};
use crate::{
    chess::{
        board::{Move, Position},
        game::Game,
    },
    engine::{
        eval::winning_chance,
        human::{CALIBRATION, Odds},
        search::{Limits, Line},
    },
};

/// For the best move, and for each other candidate.
const BEST_NODES: u64 = 8000;
const CANDIDATE_NODES: u64 = 2500;
/// To check a move before it is recommended: in a quiet position, and in a sharp one.
const CHECK_NODES: [u64; 2] = [80_000, 400_000];
/// A position is sharp if it is not level, or if people give away this much in it.
const LEVEL: std::ops::Range<f32> = 43.0..56.0;
const SHARP_SLIP: f32 = 6.0;
/// A move is tried if people's short search finds that it loses less than the first, kept if the
/// search here finds less than the second, and recommended if the check finds less than the third.
const PLAUSIBLE: f32 = 5.0;
const PROMISING: f32 = 2.5;
const SOUND: [f32; 2] = [2.0, 0.7];
/// The candidates: so many of the moves played against them, of people's, and of the strongest.
const CANDIDATES: [usize; 3] = [3, 2, 2];
const LEAST_REPLY: f32 = 0.02;

/// Moves are held as their bits, since these travel without their positions.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Node {
    /// From the start.
    pub route: Vec<u16>,
    /// With best play.
    pub best: f32,
    /// What the player would give away here without a plan, on average.
    pub slip: f32,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Choice {
    pub mv: u16,
    /// Beside the best move.
    pub loss: f32,
    /// What their real results after it add.
    pub discomfort: f32,
    /// Their real games after it.
    pub games: u32,
    pub replies: Vec<Reply>,
    /// What their rarer replies give away, times their shares.
    pub rare_gifts: f32,
    pub is_checked: bool,
    pub visits: u32,
    /// With the plan followed from here, as far as it has been made.
    pub value: f32,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Reply {
    pub mv: u16,
    pub share: f32,
    /// What it gives away, by a short search.
    pub gift: f32,
    /// The [`key`] of the position after it.
    pub next: u64,
    pub visits: u32,
}

/// With the move number in it, no position can lead to itself. JavaScript's numbers hold it whole.
pub(super) fn key(position: &Position) -> u64 {
    (position.hash() >> 20) << 8 | u64::from(position.ply() & 255)
}

/// The game of these moves, of which a pass is left out.
pub(super) fn game_of(route: &[u16], more: &[u16]) -> Game {
    let (mut game, moves) = (Game::default(), route.iter().chain(more));
    moves
        .map(|&bits| Move::from_bits(bits))
        .filter(|&mv| mv != Move::NONE)
        .for_each(|mv| game.push(mv));
    game
}

fn chance(line: &Line) -> f32 {
    winning_chance(line.score.0)
}

/// For each move, by the short search behind the odds.
fn losses(odds: &Odds) -> Vec<f32> {
    let best = winning_chance(odds.lookahead.best().0);
    odds.lookahead.looks.iter().map(|look| (best - chance(&look.line)).max(0.0)).collect()
}

impl Choice {
    fn new(game: &Game, mv: Move, loss: f32, opponent: &Opponent, tools: &mut Tools) -> Self {
        let (mut after, mut replies, mut rare_gifts) = (game.clone(), Vec::new(), 0.0);
        if mv != Move::NONE {
            after.push(mv);
        }
        if after.position().turn() != opponent.side {
            let (mv, next) = (Move::NONE.bits(), key(after.position()));
            replies.push(Reply { mv, share: 1.0, gift: 0.0, next, visits: 0 });
        } else if after.outcome_with_claims().is_none() {
            let (odds, shares) = opponent.odds(&after, tools);
            for ((&reply, share), gift) in odds.seen.moves.iter().zip(shares).zip(losses(&odds)) {
                let position = after.position().after(reply);
                if share >= LEAST_REPLY && position.has_legal_move() {
                    let (mv, next) = (reply.bits(), key(&position));
                    replies.push(Reply { mv, share, gift, next, visits: 0 });
                } else {
                    rare_gifts += share * gift;
                }
            }
        }
        let (discomfort, is_checked) = match mv {
            Move::NONE => (0.0, true),
            _ => (opponent.discomfort(game.position(), mv), false),
        };
        let (mv, games) = (mv.bits(), opponent.games.tally(after.position()).games);
        Self { mv, loss, discomfort, games, replies, rare_gifts, is_checked, visits: 0, value: 0.0 }
    }
}

impl Node {
    /// What stands before the game: a pass, to which White's first move or another pass replies.
    pub fn root(opponent: &Opponent, tools: &mut Tools) -> Self {
        let choices = vec![Choice::new(&Game::default(), Move::NONE, 0.0, opponent, tools)];
        Self { route: Vec::new(), best: 50.0, slip: 0.0, choices }
    }

    /// For a game in which a player of this rating has a move.
    pub fn new(game: &Game, rating: u32, opponent: &Opponent, tools: &mut Tools) -> Self {
        let odds = Odds::of_people(game, &CALIBRATION.level(rating), &mut tools.searcher);
        let (moves, losses) = (&odds.seen.moves, losses(&odds));
        let slip = odds.logits.iter().zip(&losses).map(|(logit, loss)| logit.exp() * loss).sum();

        let mut strongest = Vec::from_iter(0..moves.len());
        strongest.retain(|&index| odds.lookahead.looks[index].is_candidate);
        strongest.sort_by(|&left, &right| losses[left].total_cmp(&losses[right]));
        let met = opponent.games.branches(game.position());
        let lists: [Vec<Move>; 3] = [
            met.iter().filter(|branch| branch.tally.games > 1).map(|branch| branch.mv).collect(),
            odds.table().iter().map(|odds| odds.mv).collect(),
            strongest.iter().map(|&index| moves[index]).collect(),
        ];

        tools.analyst.forget();
        let best = tools.analyst.best(game, &Limits::nodes(BEST_NODES));
        let mut choices = vec![Choice::new(game, best.moves[0], 0.0, opponent, tools)];
        let mut tried = vec![best.moves[0]];
        for &mv in lists.iter().zip(CANDIDATES).flat_map(|(list, count)| list.iter().take(count)) {
            let is_plausible = odds.seen.index_of(mv).is_some_and(|at| losses[at] < PLAUSIBLE);
            if !is_plausible || tried.contains(&mv) {
                continue;
            }
            tried.push(mv);
            let line = tools
                .analyst
                .best(game, &Limits { moves: vec![mv], ..Limits::nodes(CANDIDATE_NODES) });
            let loss = (chance(&best) - chance(&line)).max(0.0);
            if loss < PROMISING {
                choices.push(Choice::new(game, mv, loss, opponent, tools));
            }
        }
        let route = game.moves().iter().map(|mv| mv.bits()).collect();
        Self { route, best: chance(&best), slip, choices }
    }

    /// Searches one of its moves deeply. If that is unsound, the best move takes its place.
    pub fn check(&mut self, place: usize, opponent: &Opponent, tools: &mut Tools) {
        let (game, mv) = (game_of(&self.route, &[]), Move::from_bits(self.choices[place].mv));
        tools.analyst.forget();
        let mut best = tools.analyst.best(&game, &Limits::nodes(CHECK_NODES[0]));
        let is_sharp = !LEVEL.contains(&chance(&best)) || self.slip >= SHARP_SLIP;
        if is_sharp {
            best = tools.analyst.best(&game, &Limits::nodes(CHECK_NODES[1]));
        }
        let mut loss = 0.0;
        if best.moves[0] != mv {
            let nodes = CHECK_NODES[usize::from(is_sharp)] / 3;
            let own =
                tools.analyst.best(&game, &Limits { moves: vec![mv], ..Limits::nodes(nodes) });
            loss = (chance(&best) - chance(&own)).max(0.0);
        }
        self.best = chance(&best);
        (self.choices[place].loss, self.choices[place].is_checked) = (loss, true);
        if loss >= SOUND[usize::from(is_sharp)] {
            self.choices.remove(place);
            if self.choices.iter().all(|choice| choice.mv != best.moves[0].bits()) {
                self.choices.push(Choice::new(&game, best.moves[0], 0.0, opponent, tools));
            }
        }
        for choice in self.choices.iter_mut().filter(|choice| choice.mv == best.moves[0].bits()) {
            (choice.loss, choice.is_checked) = (0.0, true);
        }
    }
}
