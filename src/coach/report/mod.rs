//! A report on one player's games.

mod clocks;
mod html;
pub mod mistakes;
mod sections;
mod studied;
mod tally;

use serde::Serialize;

pub use self::studied::StudiedGame;
use self::{
    mistakes::Usual,
    tally::{Example, Tally},
};
use super::{
    Analyst, Effort, Exercise, Review, ReviewOptions,
    review::{review_stretch, stretches},
};
use crate::{
    chess::{game::Game, text::printable},
    coach::learn::{Player, Progress, estimate_rating},
    engine::{parallel::for_each_in_order, search::Signals},
};

/// Without rating tags, the rating is judged from this many games.
const RATING_SAMPLE: usize = 25;

/// Its fields are those of `report --json`. Shares are in percent.
#[derive(Serialize)]
pub struct Report {
    pub player: String,
    pub rating: u32,
    pub overall: Results,
    pub colors: Vec<Results>,
    /// The most played first.
    pub openings: Vec<Results>,
    pub phases: Vec<PhaseResults>,
    /// Those beyond the usual first, and then the commonest.
    pub mistakes: Vec<MistakeKind>,
    pub repeated_errors: Vec<RepeatedError>,
    pub time: Option<TimeTrouble>,
    #[serde(skip)]
    rating_source: &'static str,
    /// Of each game in order.
    #[serde(skip)]
    accuracies: Vec<f64>,
    /// First those that most people of the rating would solve.
    #[serde(skip)]
    pub puzzles: Vec<Exercise>,
}

#[derive(Serialize)]
pub struct Results {
    pub name: String,
    pub color: Option<String>,
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub score: Option<f64>,
    pub accuracy: Option<f64>,
    /// The mean winning chance when the opening is over.
    pub chance_after_opening: Option<f64>,
}

#[derive(Serialize)]
pub struct PhaseResults {
    pub name: &'static str,
    pub moves: usize,
    pub accuracy: Option<f64>,
    #[serde(flatten)]
    pub errors: Frequency,
}

/// Mistakes and blunders, against what people of the rating make in as many moves.
#[derive(Clone, Copy, Serialize)]
pub struct Frequency {
    pub count: usize,
    pub usual: f64,
    /// Whether the excess is beyond chance.
    pub is_above_usual: bool,
}

#[derive(Serialize)]
pub struct MistakeKind {
    pub name: String,
    #[serde(flatten)]
    pub frequency: Frequency,
    pub examples: Vec<Example>,
}

#[derive(Serialize)]
pub struct RepeatedError {
    pub games: usize,
    pub line: String,
    pub example: Example,
}

#[derive(Clone, Default, Serialize)]
pub struct TimeTrouble {
    pub games_with_clocks: usize,
    pub games_in_trouble: usize,
    pub losses_on_time: usize,
    pub moves_in_trouble: usize,
    pub errors_in_trouble: usize,
    pub other_moves: usize,
    pub other_errors: usize,
}

/// What a report is asked for.
pub struct Request<'a> {
    /// Estimated unless it is given.
    pub rating: Option<u32>,
    pub wants_puzzles: bool,
    /// After a stop, the report means nothing.
    pub signals: &'a Signals,
}

impl Report {
    pub fn of(player: &Player<StudiedGame>, request: &Request, progress: Progress) -> Self {
        let games = &player.games;
        let (rating, rating_source) = request.rating.map_or_else(
            || {
                let played: Vec<_> = games.iter().map(|game| &game.played).collect();
                let estimate = estimate_rating(&played, RATING_SAMPLE, progress);
                (estimate.rating, estimate.source)
            },
            |rating| (rating, "as given or on record"),
        );
        let (mut tally, mut puzzles, mut done) = (Tally::default(), Vec::new(), 0);
        let study = |analyst: &mut Analyst, studied| {
            let review = review(studied, rating, request.signals, analyst);
            let found = if request.wants_puzzles {
                find_puzzles(studied, &review, analyst)
            } else {
                Vec::new()
            };
            (studied, review, found)
        };
        let unstopped = games.iter().take_while(|_| !request.signals.is_stopped());
        for_each_in_order(unstopped, Analyst::default, study, |(studied, review, found)| {
            if !request.signals.is_stopped() {
                tally.add(studied, &review);
            }
            puzzles.extend(found);
            done += 1;
            progress("Reviewing games", done, games.len());
        });
        let mut report = tally.report(printable(&player.name), rating, &Usual::at(rating));
        report.rating_source = rating_source;
        report.puzzles = in_order_of_reach(puzzles);
        report
    }
}

fn review(studied: &StudiedGame, rating: u32, signals: &Signals, analyst: &mut Analyst) -> Review {
    review_pupil(
        studied.game(),
        &ReviewOptions::pupil(studied.played.side, rating),
        signals,
        analyst,
    )
}

/// A review on this thread alone, as a report makes it.
pub fn review_pupil(
    game: Game,
    options: &ReviewOptions,
    signals: &Signals,
    analyst: &mut Analyst,
) -> Review {
    let mut moves = Vec::new();
    for plies in stretches(&game) {
        moves.extend(review_stretch(&game, plies, options, &Effort::brisk(), signals, analyst));
    }
    Review { game, moves }
}

/// Each with the share of people who would find its move.
fn find_puzzles(
    studied: &StudiedGame,
    review: &Review,
    analyst: &mut Analyst,
) -> Vec<(Exercise, f32)> {
    let mut found: Vec<(Exercise, f32)> = Vec::new();
    for (ply, one) in review.moves.iter().enumerate() {
        // A chance that is missed move after move is one puzzle.
        let is_repeat = found.last().is_some_and(|(last, _)| {
            last.position().ply() + 4 >= one.before.ply()
                && one.best.first() == last.solution.first()
        });
        if let Some(people) = one.people.filter(|_| !is_repeat)
            && let Some(mut puzzle) = Exercise::puzzle(review, ply, analyst)
        {
            let [share] = analyst.shares(&puzzle.game, people.rating, [puzzle.solution[0]]);
            puzzle.source.clone_from(&studied.label);
            found.push((puzzle, share));
        }
    }
    found
}

fn in_order_of_reach(mut puzzles: Vec<(Exercise, f32)>) -> Vec<Exercise> {
    puzzles.sort_by(|left, right| right.1.total_cmp(&left.1));
    let mut known = std::collections::HashSet::new();
    puzzles.retain(|(puzzle, _)| known.insert(puzzle.position().hash()));
    puzzles.into_iter().map(|(puzzle, _)| puzzle).collect()
}
