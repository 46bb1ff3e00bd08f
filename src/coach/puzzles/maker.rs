//! Makes puzzles from the mistakes of the levels, in games against each other.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{PuzzleTheme, Wanted, rating::rating};
use crate::{
    chess::{board::Move, game::Game},
    coach::{Analyst, Exercise, ExerciseKind, tactics::is_supported},
    engine::{
        eval::winning_chance,
        human::{CALIBRATION, Mover, Observation, Odds, TABLE_KB},
        search::{Job, Limits, Line, Score, Scorer, Searcher, Signals},
        tactics::Combination,
    },
};

const LEVELS: std::ops::Range<u32> = 800..1900;
/// The opening has few tactics, and the same ones each time.
const FIRST_PLY: usize = 14;
const LAST_PLY: usize = 130;
/// In points of winning chance. A game is given up once a side has had this many for a while.
const DECIDED: f32 = 95.0;
const DECIDED_PLIES: usize = 6;
/// This share of the mistakes is taken back, so that a game stays open and gives more.
const TAKEN_BACK: f64 = 0.7;
/// A mistake costs this much.
const SWING: f32 = 18.0;
/// The level makes it at least this often there. From the second share it is looked at more deeply.
const LEAST_SHARE: f32 = 0.002;
const USUAL_SHARE: f32 = 0.04;
const GLANCE_DEPTHS: [i32; 2] = [4, 6];
/// In centipawns: at a glance it loses this much, and leaves the mover this far behind.
const LOSING: i32 = 180;
/// The solver ends with at least this much, and each other move with this much less.
const WINNING: f32 = 68.0;
const MARGIN: f32 = 22.0;
/// A mate is beyond doubt, so less will do beside it.
const MATE_MARGIN: f32 = 17.0;
const LEAST_GAIN: i32 = 200;
const LONGEST_SOLUTION: usize = 7;
/// To find a candidate, to sift it, and to prove each of its moves.
const SCAN_NODES: u64 = 1500;
const SIFT_NODES: u64 = 1500;
const PROOF_NODES: u64 = 25_000;

/// Whether a puzzle of these themes is wanted, at this rating or, before it is rated, at any.
pub type Demand<'a> = &'a dyn Fn(&[PuzzleTheme], Option<u32>) -> bool;

/// The wanted puzzles of one game, which takes about a second. There may be none.
pub fn make(seed: u64, wanted: Wanted, signals: &Signals) -> Vec<Exercise> {
    let demand = |themes: &[PuzzleTheme], rating: Option<u32>| {
        wanted.takes_themes(themes) && rating.is_none_or(|rating| wanted.miss(rating) == 0)
    };
    make_on_demand(seed, &demand, signals)
}

pub fn make_on_demand(seed: u64, demand: Demand, signals: &Signals) -> Vec<Exercise> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let level = CALIBRATION.level(rng.random_range(LEVELS));
    let (mut searcher, mut analyst) = (Searcher::new(TABLE_KB), Analyst::default());
    let (mut game, mut puzzles, limits) = (Game::default(), Vec::new(), Limits::NONE);
    let mut decided_plies = 0;
    while game.outcome_with_claims().is_none()
        && game.moves().len() < LAST_PLY
        && decided_plies < DECIDED_PLIES
        && !signals.is_stopped()
    {
        let seen = Observation::of(&game, Mover::rated(level.rating));
        let job = Job::plain(&game, &limits, signals);
        let odds = Odds::new(seen, &level, &[], &job, &mut searcher);
        let (order, chance) = (odds.draw(1.0, &mut rng), winning_chance(odds.lookahead.best().0));
        let mut mistakes = Vec::new();
        if game.moves().len() >= FIRST_PLY && chance >= SWING {
            mistakes = searcher.with_scorer(&job, |scorer| likely_mistakes(&odds, &order, scorer));
        }
        let found = mistakes.iter().find_map(|&mv| {
            let mut posed = Game::new(game.position().clone());
            posed.push(mv);
            puzzle(posed, 100.0 - chance, demand, &puzzles, &mut analyst)
        });
        puzzles.extend(found);
        decided_plies = if chance.max(100.0 - chance) >= DECIDED { decided_plies + 1 } else { 0 };
        let tries = if rng.random_bool(TAKEN_BACK) { 3 } else { 0 };
        let mut moves = order.iter().take(tries).map(|&index| odds.seen.moves[index]);
        game.push(moves.find(|mv| !mistakes.contains(mv)).unwrap_or(odds.seen.moves[order[0]]));
    }
    puzzles
}

/// Of the move that a level has drawn and its next choices, those that seem to lose.
fn likely_mistakes(odds: &Odds, order: &[usize], scorer: &mut Scorer) -> Vec<Move> {
    let bar = Score((odds.lookahead.best().0 - LOSING).min(-LOSING));
    let mut mistakes = Vec::new();
    for &index in order {
        let (share, look) = (odds.logits[index].exp(), &odds.lookahead.looks[index]);
        let is_usual = share >= USUAL_SHARE || index == order[0];
        // A rare move that loses at a glance is a slip of the hand.
        let is_slip = look.shallow <= bar && look.shallow.mate().is_none();
        if is_usual || share >= LEAST_SHARE && !is_slip {
            let (mv, depth) = (odds.seen.moves[index], GLANCE_DEPTHS[usize::from(is_usual)]);
            mistakes.extend((scorer.beats(mv, depth, bar) == Some(false)).then_some(mv));
        }
    }
    mistakes
}

/// The cheap tests come first. `before` is the solver's winning chance before the last move.
fn puzzle(
    game: Game,
    before: f32,
    demand: Demand,
    earlier: &[Exercise],
    analyst: &mut Analyst,
) -> Option<Exercise> {
    let scan = analyst.best(&game, &Limits::nodes(SCAN_NODES));
    if winning_chance(scan.score.0) < before + SWING {
        return None;
    }
    let (draft, themes) = tactic(&game, &scan)?;
    let is_new = earlier.iter().all(|puzzle| puzzle.solution[0] != draft[0]);
    if !is_new
        || !demand(&themes, None)
        || !is_only_solution(&game, &draft, &scan, SIFT_NODES, analyst)
    {
        return None;
    }
    let draft_rating = rating(game.position(), &draft, analyst);
    if !demand(&themes, Some(draft_rating)) {
        return None;
    }
    let best = analyst.best(&game, &Limits::nodes(PROOF_NODES));
    let (solution, themes) = tactic(&game, &best)?;
    let rating =
        if solution == draft { draft_rating } else { rating(game.position(), &solution, analyst) };
    let is_good = demand(&themes, Some(rating))
        && is_only_solution(&game, &solution, &best, PROOF_NODES, analyst);
    is_good.then(|| Exercise::new(game, solution, ExerciseKind::Puzzle { rating, themes }))
}

/// A winning line as far as the move that mates or collects, and its themes.
fn tactic(game: &Game, best: &Line) -> Option<(Vec<Move>, Vec<PuzzleTheme>)> {
    let line = Combination::of(game.positions(), &best.moves, best.score)?;
    let pays = match best.score.mate() {
        Some(_) => line.outcome.is_checkmate(),
        None => line.gain_since(game.position()) >= LEAST_GAIN && is_supported(&line, best.score),
    };
    let has_choice = game.position().legal_moves().count() > 2;
    (pays
        && has_choice
        && line.payoff < LONGEST_SOLUTION
        && winning_chance(best.score.0) >= WINNING)
        .then(|| (best.moves[..=line.payoff].to_vec(), PuzzleTheme::of(&line)))
}

/// Whether each of the solver's moves is far better than any other there.
fn is_only_solution(
    game: &Game,
    solution: &[Move],
    best: &Line,
    nodes: u64,
    analyst: &mut Analyst,
) -> bool {
    let (mut game, mut chance) = (game.clone(), winning_chance(best.score.0));
    let margin = if best.score.mate().is_some() { MATE_MARGIN } else { MARGIN };
    for (ply, &mv) in solution.iter().enumerate() {
        if ply % 2 == 0 {
            // From nearer by, a search may find that the win is less than it seemed.
            if ply > 0 && nodes >= PROOF_NODES && best.score.mate().is_none() {
                let own = Limits { moves: vec![mv], ..Limits::nodes(nodes / 2) };
                chance = winning_chance(analyst.best(&game, &own).score.0);
            }
            let rival = analyst.best_except(&game, mv, &Limits::nodes(nodes));
            let rival = rival.map_or(0.0, |line| winning_chance(line.score.0));
            if chance < WINNING || chance - rival < margin {
                return false;
            }
        }
        game.push(mv);
    }
    true
}
