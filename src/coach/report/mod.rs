//! A report on one player's games.

mod advice;
mod clocks;
mod digest;
mod html;
mod lessons;
pub mod mistakes;
mod sections;
pub mod sheet;
mod studied;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod trend;
mod weakness;

use serde::Serialize;

use self::{
    advice::{ADVICE_GAMES, Advice, advice},
    digest::Slip,
    mistakes::{Counts, Usual},
    sheet::Example,
    tally::{MistakeKind, PhaseResults, RepeatedError, Results, Spot, TimeTrouble},
    trend::{Trend, trends},
};
pub use self::{
    digest::{DIGEST_VERSION, Digest, SPOILED},
    lessons::Lessons,
    mistakes::Frequency,
    studied::StudiedGame,
    weakness::Weakness,
};
use super::{
    Analyst, Exercise, Review, TYPICAL_RATING,
    rating::{EstimatedRating, estimate},
};
use crate::{
    chess::{board::Color, text::printable},
    coach::learn::{Player, Progress, estimate_rating},
    engine::{
        parallel::for_each_in_order,
        persona::{MAX_RATING, MIN_RATING},
        search::Signals,
    },
};

/// Without rating tags, the rating to review for is judged from this many games.
const RATING_SAMPLE: usize = 25;

/// Its fields are those of `report --json`. Shares are in percent.
#[derive(Serialize)]
pub struct Report {
    pub player: String,
    /// The one that it compares with.
    pub rating: u32,
    /// From the latest games, as the advice is.
    pub estimated_rating: Option<EstimatedRating>,
    pub advice: Vec<Advice>,
    pub overall: Results,
    pub colors: Vec<Results>,
    pub openings: Vec<Results>,
    pub phases: Vec<PhaseResults>,
    pub mistakes: Vec<MistakeKind>,
    pub blind_spots: Vec<Spot>,
    pub common_mistakes: Vec<Spot>,
    pub repeated_errors: Vec<RepeatedError>,
    pub time: Option<TimeTrouble>,
    pub trend: Vec<Trend>,
    #[serde(skip)]
    rating_source: &'static str,
    /// A mistake that was rushed and an easy move that took long, each with its seconds.
    #[serde(skip)]
    clock_examples: [Option<(f64, Example)>; 2],
    /// First those that most people of the rating would solve.
    #[serde(skip)]
    pub puzzles: Vec<Exercise>,
}

/// The rating to compare with.
#[derive(Clone, Copy, Default, serde::Deserialize, Serialize)]
pub struct Yardstick {
    pub given: Option<u32>,
    /// The profile's, for games that have no tags.
    pub on_record: Option<u32>,
}

/// What a report is asked for.
pub struct Request<'a> {
    pub yardstick: Yardstick,
    pub wants_puzzles: bool,
    /// After a stop, the report means nothing.
    pub signals: &'a Signals,
}

impl Report {
    /// It reviews the games that have no stored review.
    pub fn of(player: &Player<StudiedGame>, request: &Request, progress: Progress) -> Self {
        let (games, Yardstick { given, on_record }) = (&player.games, request.yardstick);
        let untagged = given.or(on_record).unwrap_or_else(|| {
            let played: Vec<_> = games.iter().map(|game| &game.played).collect();
            estimate_rating(&played, RATING_SAMPLE, progress).rating
        });
        let (mut digests, mut puzzles) = (Vec::new(), Vec::new());
        let study = |analyst: &mut Analyst, studied: &StudiedGame| {
            let rating = given.or(studied.played.rating).unwrap_or(untagged);
            let review = studied.review(rating, request.signals, analyst);
            let found = match request.wants_puzzles {
                true => find_puzzles(studied, &review, analyst),
                false => Vec::new(),
            };
            (!request.signals.is_stopped()).then(|| (Digest::of(studied, &review), found))
        };
        let unstopped = games.iter().take_while(|_| !request.signals.is_stopped());
        for_each_in_order(unstopped, Analyst::default, study, |studied| {
            let Some((digest, found)) = studied else { return };
            digests.push(digest);
            puzzles.extend(found);
            progress("Reviewing games", digests.len(), games.len());
        });
        // Sites give the latest game first, and files may be given in any order.
        digests.sort_by(|left, right| {
            (&left.date, &left.time_of_day).cmp(&(&right.date, &right.time_of_day))
        });
        let report = Self::of_digests(&player.name, &digests, request.yardstick);
        Self { puzzles: in_order_of_reach(puzzles), ..report }
    }

    /// The games are in the order of time.
    pub fn of_digests(player: &str, digests: &[Digest], yardstick: Yardstick) -> Self {
        let latest = &digests[digests.len().saturating_sub(ADVICE_GAMES)..];
        let (rating, rating_source) = yardstick.rating(digests);
        let (usual, mut counts) = (Usual::at(rating), Counts::default());
        for digest in digests {
            counts.add(digest);
        }
        let color =
            |side: Color| tally::results(digests, &format!("As {side}"), Some(side), |_| true);
        let rushed =
            tally::clearest(latest, 1, |slip| slip.weaknesses.contains(&Weakness::Rushing));
        let slow = latest.iter().flat_map(|game| game.slow.iter().map(move |slow| (game, slow)));
        Self {
            player: printable(player),
            rating,
            estimated_rating: estimate(latest.iter().map(|digest| digest.clues)),
            advice: advice(latest, yardstick.rating(latest).0),
            overall: tally::results(digests, "All games", None, |_| true),
            colors: Color::ALL.map(color).into(),
            openings: tally::openings(digests),
            phases: tally::phases(digests, &counts, &usual),
            mistakes: tally::mistakes(digests, &counts, &usual),
            blind_spots: tally::spots(digests, Slip::is_rare),
            common_mistakes: tally::spots(digests, Slip::is_common),
            repeated_errors: tally::repeated_errors(digests),
            time: tally::time(digests),
            trend: trends(digests),
            rating_source,
            clock_examples: [
                rushed
                    .first()
                    .and_then(|(game, slip)| Some((slip.seconds?, slip.example.within(game)))),
                (slow.max_by(|left, right| left.1.0.total_cmp(&right.1.0)))
                    .map(|(game, (seconds, example))| (*seconds, example.within(game))),
            ],
            puzzles: Vec::new(),
        }
    }
}

impl Yardstick {
    /// With what it rests on.
    fn rating(self, digests: &[Digest]) -> (u32, &'static str) {
        let mut tagged = Vec::from_iter(digests.iter().filter_map(|digest| digest.level));
        tagged.sort_unstable();
        let median = tagged.get(tagged.len() / 2).filter(|_| 10 * tagged.len() >= digests.len());
        let (rating, source) = match (self.given, median, self.on_record) {
            (Some(rating), ..) => (rating, "as given"),
            (_, Some(&rating), _) => (rating, "from the games' rating tags"),
            (.., Some(rating)) => (rating, "which is your rating here"),
            _ => {
                let estimated = estimate(digests.iter().map(|digest| digest.clues));
                (estimated.map_or(TYPICAL_RATING, |one| one.rating), "judged from the moves")
            }
        };
        (rating.clamp(MIN_RATING, MAX_RATING), source)
    }
}

fn tenths(value: f64) -> f64 {
    (10.0 * value).round() / 10.0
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
