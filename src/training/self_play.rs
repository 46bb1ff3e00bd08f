//! Labels the positions of the engine's own games, by its search and by how each game ended.

use std::{cmp::Ordering, io::Write, path::PathBuf};

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    Outcome, for_each_game,
    sample::{self, Sample},
};
use crate::{
    chess::{
        board::{Color, Move, Position},
        game::Game,
    },
    engine::{
        eval::winning::credit_material,
        parallel::map_in_order,
        search::{Job, Limits, Searcher, Signals},
    },
};

/// A game starts after so many half-moves of a person's, and then up to so many random ones.
const OPENING_PLIES: std::ops::Range<usize> = 6..24;
const RANDOM_PLIES: usize = 2;
/// A start that is more lopsided than this is dropped.
const OPENING_SCORE: i32 = 300;
/// A game is over when its score has stayed won, or level, for so many half-moves.
const WON: (i32, usize) = (700, 4);
const LEVEL: (i32, usize) = (6, 16);
/// Later the search fades its score by the halfmove clock, which the network cannot see.
const MAX_HALFMOVE_CLOCK: u16 = 30;
const MAX_SCORE: i32 = 3000;
/// The file is written out after each round.
const GAMES_PER_ROUND: usize = 64;
const RUN: usize = 8;
const TABLE_KILOBYTES: usize = 1024;

/// Appends positions of the engine's own games to a file. Stop it at any time, and run it again.
#[derive(clap::Args)]
pub(super) struct SelfPlay {
    /// PGN files whose first moves are the openings
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
    /// How many positions the file should hold
    #[arg(long)]
    count: u64,
    /// For each move
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    /// Give each file another
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl SelfPlay {
    pub fn run(self) -> Outcome {
        let mut openings: Vec<(Position, Vec<Move>)> = Vec::new();
        for_each_game(&self.games, |record| {
            let moves = record.line.moves.iter().map(|annotated| annotated.mv);
            if moves.len() >= OPENING_PLIES.end {
                openings.push((record.start, moves.take(OPENING_PLIES.end).collect()));
            }
        })?;
        if openings.is_empty() {
            return Err(format!("no game has {} half-moves", OPENING_PLIES.end).into());
        }
        let (mut output, mut held) = sample::append_to(&self.output)?;
        // What the file holds is part of the seed, so a second run plays other games.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(u64::from(self.seed) << 40 ^ held);
        openings.shuffle(&mut rng);
        let mut starts = openings.iter().cycle().map(|(start, moves)| open(start, moves, &mut rng));
        let limits = Limits::nodes(self.nodes);
        while held < self.count {
            let before = held;
            map_in_order(
                starts.by_ref().take(GAMES_PER_ROUND),
                || Searcher::new(TABLE_KILOBYTES),
                |searcher, game| {
                    searcher.clear();
                    let is_open = game.position().has_legal_move()
                        && best(&game, searcher, &limits).1.abs() <= OPENING_SCORE;
                    if is_open { play(game, searcher, &limits) } else { Vec::new() }
                },
                |samples| {
                    held += samples.len() as u64;
                    samples
                        .chunks(RUN)
                        .try_for_each(|run| Sample::write_run(run.into(), &mut output))
                },
            )?;
            output.flush()?;
            if held == before {
                return Err("these openings give no position to learn from".into());
            }
        }
        Ok(())
    }
}

fn open(start: &Position, moves: &[Move], rng: &mut impl RngExt) -> Game {
    let mut position = start.clone();
    for &mv in &moves[..rng.random_range(OPENING_PLIES)] {
        position = position.after(mv);
    }
    for _ in 0..rng.random_range(0..=RANDOM_PLIES) {
        let mut moves = position.legal_move_list();
        moves.retain(|mv| position.exchange_at_least(*mv, 0));
        if let Some(&mv) = moves.choose(rng) {
            position.make(mv);
        }
    }
    Game::new(position)
}

/// The best move of a position that has one, with its score.
pub(super) fn best(game: &Game, searcher: &mut Searcher, limits: &Limits) -> (Move, i32) {
    let report = searcher.search(&Job::plain(game, limits, &Signals::default()), &mut |_| {});
    (report.lines[0].moves[0], report.lines[0].score.0)
}

/// Plays a game out, and returns its quiet positions.
fn play(mut game: Game, searcher: &mut Searcher, limits: &Limits) -> Vec<Sample> {
    let (mut labelled, mut for_white) = (Vec::new(), Vec::new());
    let winner = loop {
        if let Some(outcome) = game.outcome_with_claims() {
            break outcome.winner();
        }
        let (mv, score) = best(&game, searcher, limits);
        let position = game.position();
        if is_instructive(position, mv, score) {
            labelled.push((Sample::new(position, uncredited(position, score)), position.turn()));
        }
        for_white.push(score * position.turn().sign());
        if let Some(winner) = adjudicate(&for_white) {
            break winner;
        }
        game.push(mv);
    };
    let result = |side| match winner {
        None => Ordering::Equal,
        Some(winner) if winner == side => Ordering::Greater,
        Some(_) => Ordering::Less,
    };
    labelled.into_iter().map(|(sample, side)| sample.with_result(result(side))).collect()
}

/// Whether the network could have known the score: no capture decides it, nor any written rule.
fn is_instructive(position: &Position, best: Move, score: i32) -> bool {
    !position.in_check()
        && !position.is_noisy(best)
        && score.abs() < MAX_SCORE
        && position.halfmove_clock() < MAX_HALFMOVE_CLOCK
        && !Color::ALL.iter().any(|&side| position.has_bare_king(side))
}

/// The winner or a draw, once White's scores show it.
fn adjudicate(scores: &[i32]) -> Option<Option<Color>> {
    let has_held = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        scores.iter().rev().take_while(|&&score| holds(score)).count() >= plies
    };
    for side in Color::ALL {
        if has_held(WON.1, &|score| score * side.sign() >= WON.0) {
            return Some(Some(side));
        }
    }
    has_held(LEVEL.1, &|score| score.abs() <= LEVEL.0).then_some(None)
}

/// What the network must say for the engine to give this score. Otherwise each round of training
/// would credit the material once more.
fn uncredited(position: &Position, score: i32) -> i16 {
    let reaches =
        |size: &i32| credit_material(position, size * score.signum()).abs() >= score.abs();
    ((0..score.abs()).find(reaches).unwrap_or(score.abs()) * score.signum()) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_leaves_out_the_credit_for_material() {
        let rook_up: Position = "4k3/pppp4/8/8/8/8/PPPP4/R3K3 w - -".parse().unwrap();
        for label in [-500, 0, 80, 250, 600] {
            assert_eq!(i32::from(uncredited(&rook_up, credit_material(&rook_up, label))), label);
        }
    }

    #[test]
    fn each_side_gets_its_own_result() {
        let game = Game::new("4k3/pppp4/8/8/8/8/PPPP1P2/4K3 w - -".parse().unwrap());
        let samples = play(game, &mut Searcher::new(64), &Limits::nodes(500));
        let (first, second) = (samples[0], samples[1]);
        assert!(first.score > 0 && second.score < 0);
        assert_eq!((first.points(), second.points()), (Some(1.0), Some(0.0)));
    }

    #[test]
    fn only_a_lasting_score_ends_a_game() {
        assert_eq!(adjudicate(&[0, -800, -800, -900]), None);
        assert_eq!(adjudicate(&[0, -800, -800, -900, -700]), Some(Some(Color::Black)));
        assert_eq!(adjudicate(&[3; 15]), None);
        assert_eq!(adjudicate(&[3; 16]), Some(None));
    }
}
