//! What makes a puzzle hard, as numbers: above all, how unlikely people are to play its moves.

use super::PuzzleTheme;
use crate::{
    chess::{
        board::{Move, Position, Role},
        game::Game,
    },
    coach::Analyst,
    engine::{
        eval::winning_chance,
        human::{CALIBRATION, Mover, Observation, Odds, TABLE_KB, policy::POLICY},
        search::{Limits, Searcher},
        tactics::{Combination, Sequence},
    },
};

/// Whose first thoughts are asked for, and whose odds after a short search.
const GLANCING: [u32; 2] = [900, 2300];
const THINKING: u32 = 1600;
/// Below this log-probability, moves are all alike: nobody thinks of them.
const UNTHINKABLE: f32 = -7.0;
/// The rest of a longer solution is not looked at.
const PLIES: usize = 15;
const SEQUEL_NODES: u64 = 2500;

/// One of the solver's moves.
struct Step {
    /// Log-probabilities: for each of [`GLANCING`], and for [`THINKING`].
    odds: [f32; 3],
    /// The share of the likeliest other move.
    rival: f32,
    /// In winning chance from 0 to 1: its lead over all others at depth 1, and after a short search.
    leads: [f32; 2],
    is_capture: bool,
    is_check: bool,
    /// In pawns, by the exchange on its square.
    exchange: f32,
}

impl Step {
    fn of(game: &Game, mv: Move, searcher: &mut Searcher) -> Self {
        let (position, odds) =
            (game.position(), Odds::of_people(game, &CALIBRATION.level(THINKING), searcher));
        let mates = position.after(mv).is_checkmate();
        let solves = |other: Move| other == mv || mates && position.after(other).is_checkmate();
        let (right, wrong): (Vec<usize>, Vec<usize>) =
            (0..odds.seen.moves.len()).partition(|&index| solves(odds.seen.moves[index]));
        let chance = |logits: &[f32]| {
            right.iter().map(|&index| logits[index].exp()).sum::<f32>().ln().max(UNTHINKABLE)
        };
        let [weak, strong] = GLANCING.map(|rating| {
            chance(&POLICY.log_probabilities(&Observation::of(game, Mover::rated(rating))))
        });
        let best = |moves: &[usize], depth: usize| {
            let looks = moves.iter().map(|&index| &odds.lookahead.looks[index]);
            let scores = looks.map(|look| [look.shallow, look.line.score][depth]);
            scores.max().map_or(0.0, |score| winning_chance(score.0) / 100.0)
        };
        Self {
            odds: [weak, strong, chance(&odds.logits)],
            rival: wrong.iter().map(|&index| odds.logits[index].exp()).fold(0.0, f32::max),
            leads: [0, 1].map(|depth| best(&right, depth) - best(&wrong, depth)),
            is_capture: position.is_noisy(mv),
            is_check: position.after(mv).in_check(),
            exchange: position.exchange_value(mv) as f32 / 100.0,
        }
    }
}

/// What a solution wins, and the solver's winning chance after it, from 0 to 1. The moves that
/// follow it show whether the gain is kept.
pub(super) fn combination(
    game: &Game,
    solution: &[Move],
    analyst: &mut Analyst,
) -> (Option<Combination>, f32) {
    let mut end = game.clone();
    solution.iter().for_each(|&mv| end.push(mv));
    analyst.forget();
    let sequel = analyst.best(&end, &Limits::nodes(SEQUEL_NODES));
    let mut score = -sequel.score;
    if score.mate().is_some() {
        score.0 -= score.0.signum() * solution.len() as i32;
    }
    let moves = [solution, &sequel.moves].concat();
    (Combination::of(game.positions(), &moves, score), winning_chance(score.0) / 100.0)
}

/// From a position and a legal solution that starts and ends with the solver's move.
pub fn features(start: &Position, solution: &[Move], analyst: &mut Analyst) -> Vec<f32> {
    let solution = &solution[..solution.len().min(PLIES)];
    let (mut game, line) = (Game::new(start.clone()), Sequence::new(start, solution));
    let (combination, outcome) = combination(&game, solution, analyst);
    let (mut steps, mut surprise, mut searcher) = (Vec::new(), 0.0, Searcher::new(TABLE_KB));
    for (ply, &mv) in solution.iter().enumerate() {
        if ply % 2 == 0 {
            steps.push(Step::of(&game, mv, &mut searcher));
        } else {
            surprise += Analyst::rough_share(&game, THINKING, mv).ln().max(UNTHINKABLE);
        }
        game.push(mv);
    }

    let (first, last) = (&steps[0], &steps[steps.len() - 1]);
    let total = |measure: &dyn Fn(&Step) -> f32| steps.iter().map(measure).sum::<f32>();
    let least = |measure: &dyn Fn(&Step) -> f32| steps.iter().map(measure).fold(1.0, f32::min);
    let mut features = Vec::new();
    for view in 0..first.odds.len() {
        let all = total(&|step| step.odds[view]);
        // The logit tells a move that nearly all find from one that all do.
        let logit = all - (1.005 - all.exp()).ln();
        features.extend([logit, all.exp(), first.odds[view], last.odds[view]]);
        features.push(least(&|step| step.odds[view]));
    }
    for depth in 0..first.leads.len() {
        features.extend([first.leads[depth], least(&|step| step.leads[depth])]);
    }
    let (mv, side) = (solution[0], start.turn());
    let count = |test: &dyn Fn(Move) -> bool| start.legal_moves().filter(|&mv| test(mv)).count();
    let lead = |position: &Position| position.material_lead(side).clamp(-900, 900) as f32 / 100.0;
    features.extend([
        (steps.len() as f32).ln(),
        surprise,
        outcome,
        first.rival,
        total(&|step| step.rival),
        first.exchange,
        last.exchange,
        total(&|step| f32::from(step.exchange < 0.0)),
        total(&|step| f32::from(!step.is_capture && !step.is_check)),
        total(&|step| f32::from(step.is_check)) / steps.len() as f32,
        f32::from(mv.from().distance(mv.to())),
        f32::from(mv.to().relative(side).rank()) - f32::from(mv.from().relative(side).rank()),
        (count(&|_| true) as f32).ln(),
        count(&|mv| start.is_noisy(mv)) as f32,
        count(&|mv| start.after(mv).in_check()) as f32,
        start.phase() as f32,
        start.role(Role::Pawn).size() as f32,
        lead(start),
        lead(game.position()) - lead(start),
    ]);
    let flags = [
        steps.len() == 1,
        steps.len() == 2,
        game.position().is_checkmate(),
        first.is_capture,
        first.is_check,
        last.is_capture,
        start.in_check(),
        start.phase() == 0,
        solution.get(1).is_some_and(|reply| reply.to() == mv.to()),
        solution.get(2).is_some_and(|next| next.from() == mv.to()),
        line.positions[1].legal_moves().count() == 1,
    ];
    features.extend(flags.map(f32::from));
    features.extend(Role::ALL.map(|role| f32::from(start.mover(mv).role() == role)));
    let themes = combination.as_ref().map_or(Vec::new(), PuzzleTheme::of);
    features.extend(PuzzleTheme::ALL.map(|theme| f32::from(themes.contains(&theme))));
    features
}
