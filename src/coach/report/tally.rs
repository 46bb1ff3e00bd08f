//! Adds reviewed games up.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Serialize};

use super::{
    Digest, Frequency,
    digest::Slip,
    mistakes::{Counts, PHASES, Usual},
    sheet::Example,
    tenths,
};
use crate::{
    chess::board::Color,
    coach::{
        Kind, PeopleShares,
        library::Fate,
        rating::{EstimatedRating, estimate},
    },
};

const EXAMPLES: usize = 2;
const REPEATED_ERRORS: usize = 6;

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
    pub estimated_rating: Option<EstimatedRating>,
}

#[derive(Serialize)]
pub struct MistakeKind {
    pub name: String,
    #[serde(flatten)]
    pub frequency: Frequency,
    pub examples: Vec<Example>,
    #[serde(skip)]
    pub kind: Kind,
}

/// Mistakes of a kind that few people of the rating make, or that many do.
#[derive(Serialize)]
pub struct Spot {
    pub name: String,
    pub count: usize,
    pub example: Example,
    /// In the example.
    pub people: Option<PeopleShares>,
    #[serde(skip)]
    pub kind: Kind,
}

#[derive(Serialize)]
pub struct RepeatedError {
    pub name: String,
    pub games: usize,
    /// How many different positions it came in.
    pub positions: usize,
    /// The moves before the example.
    pub line: String,
    pub example: Example,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct TimeTrouble {
    pub games_with_clocks: usize,
    pub games_in_trouble: usize,
    pub losses_on_time: usize,
    pub moves_in_trouble: usize,
    pub errors_in_trouble: usize,
    pub other_moves: usize,
    pub other_errors: usize,
    /// The rest are of moves that were made with time in hand.
    pub timed_moves: usize,
    pub timed_seconds: f64,
    pub timed_errors: usize,
    pub rushed_errors: usize,
    pub easy_moves: usize,
    pub easy_seconds: f64,
    pub slow_easy_moves: usize,
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| tenths(sum / count))
}

/// Of the games that pass a test.
pub(super) fn results(
    digests: &[Digest],
    name: &str,
    color: Option<Color>,
    test: impl Fn(&Digest) -> bool,
) -> Results {
    let games =
        digests.iter().filter(|game| color.is_none_or(|side| game.side == side) && test(game));
    let games = Vec::from_iter(games);
    let fates = || games.iter().filter_map(|game| game.fate);
    let [wins, draws, losses] =
        [Fate::Won, Fate::Drawn, Fate::Lost].map(|fate| fates().filter(|&own| own == fate).count());
    Results {
        name: name.into(),
        color: color.map(|color| color.to_string()),
        games: games.len(),
        wins,
        draws,
        losses,
        score: mean(fates().map(|fate| 50.0 * f64::from(fate.half_points()))),
        accuracy: mean(games.iter().filter_map(|game| game.accuracy)),
        chance_after_opening: mean(games.iter().map(|game| game.chance_after_opening.into())),
    }
}

/// By colour and family, the most played first.
pub(super) fn openings(digests: &[Digest]) -> Vec<Results> {
    let mut openings = Vec::new();
    for (side, family) in
        BTreeSet::from_iter(digests.iter().map(|game| (game.side.index(), &game.family)))
    {
        openings
            .push(results(digests, family, Some(Color::ALL[side]), |game| game.family == *family));
    }
    openings.sort_by_key(|results| Reverse(results.games));
    openings
}

pub(super) fn phases(digests: &[Digest], counts: &Counts, usual: &Usual) -> Vec<PhaseResults> {
    let phase = |phase: usize| PhaseResults {
        name: PHASES[phase],
        moves: counts.moves[phase],
        accuracy: mean(digests.iter().filter_map(|game| game.phases[phase].accuracy)),
        errors: usual.in_phase(phase, counts),
        estimated_rating: estimate(digests.iter().map(|game| game.clues.in_phase(phase))),
    };
    [0, 1, 2].map(phase).into()
}

fn slips(digests: &[Digest]) -> impl Iterator<Item = (&Digest, &Slip)> {
    digests.iter().flat_map(|game| game.slips.iter().map(move |slip| (game, slip)))
}

/// The slips that pass a test and teach the most; of equals, the latest.
pub(super) fn clearest(
    digests: &[Digest],
    count: usize,
    test: impl Fn(&Slip) -> bool,
) -> Vec<(&Digest, &Slip)> {
    let mut found = Vec::from_iter(slips(digests).filter(|(_, slip)| test(slip)));
    found.reverse();
    found.sort_by(|left, right| right.1.clarity.total_cmp(&left.1.clarity));
    found.truncate(count);
    found
}

fn kinds(digests: &[Digest], test: fn(&Slip) -> bool) -> BTreeMap<Kind, usize> {
    let mut counts = BTreeMap::new();
    for (_, slip) in slips(digests).filter(|(_, slip)| test(slip)) {
        *counts.entry(slip.kind).or_default() += 1;
    }
    counts
}

/// Those beyond the usual first, and then the commonest.
pub(super) fn mistakes(digests: &[Digest], counts: &Counts, usual: &Usual) -> Vec<MistakeKind> {
    let mut mistakes = Vec::new();
    for kind in kinds(digests, |slip| slip.is_counted).into_keys() {
        let found = clearest(digests, EXAMPLES, |slip| slip.is_counted && slip.kind == kind);
        let examples = found.into_iter().map(|(game, slip)| slip.example.within(game)).collect();
        let frequency = usual.of_kind(&kind.name(), counts);
        mistakes.push(MistakeKind { name: kind.name(), frequency, examples, kind });
    }
    mistakes.sort_by_key(|kind| Reverse((kind.frequency.is_above_usual, kind.frequency.count)));
    mistakes
}

/// The commonest first.
pub(super) fn spots(digests: &[Digest], test: fn(&Slip) -> bool) -> Vec<Spot> {
    let mut spots = Vec::new();
    for (kind, count) in kinds(digests, test) {
        for (game, slip) in clearest(digests, 1, |slip| slip.kind == kind && test(slip)) {
            let example = slip.example.within(game);
            spots.push(Spot { name: kind.name(), count, example, people: slip.people, kind });
        }
    }
    spots.sort_by_key(|spot| Reverse(spot.count));
    spots
}

/// The costliest first.
pub(super) fn repeated_errors(digests: &[Digest]) -> Vec<RepeatedError> {
    let mut traps: BTreeMap<&str, Vec<(&Digest, &Slip, &str)>> = BTreeMap::new();
    for (game, slip) in slips(digests) {
        let Some((name, line)) = &slip.trap else { continue };
        let falls = traps.entry(name).or_default();
        if falls.last().is_none_or(|(last, ..)| !std::ptr::eq(*last, game)) {
            falls.push((game, slip, line));
        }
    }
    let mut repeated = Vec::new();
    for (name, falls) in traps.into_iter().filter(|(_, falls)| falls.len() > 1) {
        let boards = falls.iter().map(|(_, slip, _)| slip.example.fen.split(' ').next());
        let Some(&(game, slip, line)) =
            falls.iter().rev().min_by_key(|(_, slip, _)| slip.example.ply)
        else {
            continue;
        };
        let error = RepeatedError {
            name: name.into(),
            games: falls.len(),
            positions: BTreeSet::from_iter(boards).len(),
            line: line.into(),
            example: slip.example.within(game),
        };
        repeated.push((falls.iter().map(|(_, slip, _)| slip.loss).sum::<f32>(), error));
    }
    repeated.sort_by(|left, right| right.0.total_cmp(&left.0));
    repeated.into_iter().take(REPEATED_ERRORS).map(|(_, error)| error).collect()
}

pub(super) fn time(digests: &[Digest]) -> Option<TimeTrouble> {
    digests.iter().filter_map(|game| game.time.clone()).reduce(|sum, one| TimeTrouble {
        games_with_clocks: sum.games_with_clocks + one.games_with_clocks,
        games_in_trouble: sum.games_in_trouble + one.games_in_trouble,
        losses_on_time: sum.losses_on_time + one.losses_on_time,
        moves_in_trouble: sum.moves_in_trouble + one.moves_in_trouble,
        errors_in_trouble: sum.errors_in_trouble + one.errors_in_trouble,
        other_moves: sum.other_moves + one.other_moves,
        other_errors: sum.other_errors + one.other_errors,
        timed_moves: sum.timed_moves + one.timed_moves,
        timed_seconds: tenths(sum.timed_seconds + one.timed_seconds),
        timed_errors: sum.timed_errors + one.timed_errors,
        rushed_errors: sum.rushed_errors + one.rushed_errors,
        easy_moves: sum.easy_moves + one.easy_moves,
        easy_seconds: tenths(sum.easy_seconds + one.easy_seconds),
        slow_easy_moves: sum.slow_easy_moves + one.slow_easy_moves,
    })
}
