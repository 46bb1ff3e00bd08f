//! Fits the levels' technique against a bare king to how people of each rating convert.

use std::{fs, path::PathBuf};

use super::{Outcome, evenly, rated::RatedGame};
use crate::{
    chess::board::{Move, Position},
    coach::endgames::table,
    engine::{
        human::{Level, Odds, TABLE_KB, calibration::Calibration, matrix::log_softmax},
        parallel::for_each_in_order,
        search::Searcher,
    },
    host::files,
};

const CARES: [f32; 12] = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0, 15.0, 30.0, 60.0];
/// People within this many points stand for a level, if they have made this many such moves.
const BAND: u32 = 200;
const FEWEST: usize = 150;
const MOST: usize = 1200;
/// In moves: the most that a slow move wastes, and what one wastes that throws the win away.
const SLOWEST: u8 = 6;
const THROWN: f32 = 12.0;
/// People stalemate or lose the piece now and then. From this rating a level has the care not to.
const SURE_FROM: u32 = 1300;
const SURE_CARE: f64 = 6.0;
/// Beyond this the levels are stronger than people, and keep their technique.
const HIGHEST: u32 = 2200;

/// Refits `technique`. The rest of the calibration is kept.
#[derive(clap::Args)]
pub(super) struct FitTechnique {
    /// Rated online games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The calibration to change
    #[arg(long)]
    file: PathBuf,
}

/// A move in a won ending of king and one man against king.
struct Turn<'a> {
    game: &'a RatedGame,
    ply: usize,
}

impl FitTechnique {
    pub fn run(self) -> Outcome {
        let mut calibration: Calibration = toml::from_str(&fs::read_to_string(&self.file)?)?;
        let games = RatedGame::read_all(&self.games)?;
        let mut kinds = [Vec::new(), Vec::new()];
        for game in games.iter().filter(|game| game.moves.len() > 70) {
            let mut position = Position::default();
            for (ply, &mv) in game.moves.iter().enumerate() {
                let us = position.turn();
                let is_ending = position.occupied().size() == 3 && position.has_bare_king(!us);
                if is_ending && !game.is_hurried(ply) && table::wins(&position, us) == Some(true) {
                    kinds[usize::from(has_piece(&position))].push(Turn { game, ply });
                }
                position.make(mv);
            }
        }
        for (kind, turns) in kinds.iter().enumerate() {
            let mut least = 0.0;
            for level in &mut calibration.levels {
                let is_near =
                    |turn: &&Turn| turn.game.rating(turn.ply).abs_diff(level.rating) <= BAND;
                let band = Vec::from_iter(turns.iter().filter(is_near));
                let care = match level.rating {
                    rating if rating > HIGHEST => level.technique[kind],
                    _ if band.len() < FEWEST => 0.0,
                    _ => matching_care(level, &band).into(),
                };
                // A stronger level has no worse technique, whatever chance does to a band.
                least = care.max(least);
                if kind == 1 && level.rating >= SURE_FROM {
                    least = least.max(SURE_CARE);
                }
                level.technique[kind] = least;
            }
        }
        Ok(files::replace(&self.file, toml::to_string(&calibration)?.as_bytes())?)
    }
}

fn has_piece(position: &Position) -> bool {
    !position.non_pawn_pieces(position.turn()).is_empty()
}

/// The care with which a level wastes as much as these people did.
fn matching_care(level: &Level, band: &[&Turn]) -> f32 {
    let (mut people, mut trials, mut count) = (0.0, [0.0; CARES.len()], 0.0);
    for_each_in_order(
        evenly(band, MOST),
        || Searcher::new(TABLE_KB),
        |searcher, turn| {
            let game = turn.game.game(turn.ply);
            let odds = Odds::of_people(&game, level, searcher);
            let wasted = waste(game.position(), &odds.seen.moves);
            let played = odds.seen.index_of(turn.game.moves[turn.ply]).unwrap_or_default();
            (
                wasted[played],
                CARES.map(|care| {
                    expected(
                        &odds,
                        level.care as f32 + care * f32::from(odds.is_winning()),
                        &wasted,
                    )
                }),
            )
        },
        |(own, expected)| {
            (people, count) = (people + own, count + 1.0);
            trials.iter_mut().zip(expected).for_each(|(sum, one)| *sum += one);
        },
    );
    // Of cares that do about as well, the least.
    let nearest = trials.iter().map(|trial| (trial - people).abs()).fold(f32::MAX, f32::min);
    let place = trials
        .iter()
        .position(|trial| (trial - people).abs() <= nearest + 0.03 * people)
        .unwrap_or(0);
    eprintln!(
        "{}, {count} moves: people waste {:.3} a move; the odds {:.3}, and with care {} {:.3}",
        level.rating,
        people / count,
        trials[0] / count,
        CARES[place],
        trials[place] / count
    );
    CARES[place]
}

/// For each move. With a pawn there is no hurry, so only a win that is thrown away counts.
fn waste(position: &Position, moves: &[Move]) -> Vec<f32> {
    let depth = |&mv: &Move| {
        let after = position.after(mv);
        (table::wins(&after, position.turn()) == Some(true))
            .then(|| table::depth(&after).filter(|_| has_piece(position)).unwrap_or(0))
    };
    let depths = Vec::from_iter(moves.iter().map(depth));
    let least = depths.iter().flatten().min().copied().unwrap_or(0);
    Vec::from_iter(
        depths
            .iter()
            .map(|depth| depth.map_or(THROWN, |depth| (depth - least).min(SLOWEST).into())),
    )
}

fn expected(odds: &Odds, care: f32, wasted: &[f32]) -> f32 {
    let mut logits = odds.logits.clone();
    for (logit, loss) in logits.iter_mut().zip(odds.losses()) {
        *logit -= care * loss;
    }
    log_softmax(&mut logits);
    logits.iter().zip(wasted).map(|(logit, wasted)| logit.exp() * wasted).sum()
}
