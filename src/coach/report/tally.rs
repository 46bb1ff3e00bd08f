//! Adds reviewed games up.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use super::{
    MistakeKind, PhaseResults, RepeatedError, Report, Results, StudiedGame, TimeTrouble,
    mistakes::{Counts, OPENING_PLIES, PHASES, Usual, phase},
};
use crate::{
    chess::{
        board::{Color, Move, Position},
        game::{numbered_line, san},
        openings::Opening,
    },
    coach::{Kind, Review, ReviewedMove},
    engine::{eval::winning_chance, tactics::Judgement},
};

const EXAMPLES: usize = 2;
const REPEATED_ERRORS: usize = 5;
/// A game's accuracy in a phase needs this many half-moves of it.
const SHORTEST_PHASE: usize = 4;

/// An error with no cause teaches as little as one that takes this long to show.
const UNEXPLAINED_PLIES: usize = 10;

#[derive(Clone, Serialize)]
pub struct Example {
    pub game: String,
    pub fen: String,
    /// Such as `18. Qh3??`.
    pub played: String,
    pub best: String,
    pub explanation: String,
    #[serde(skip)]
    pub(super) position: Position,
    /// The move played, and the best.
    #[serde(skip)]
    pub(super) moves: [Move; 2],
    /// The higher, the more it teaches.
    #[serde(skip)]
    clarity: f32,
}

impl Example {
    fn of(studied: &StudiedGame, one: &ReviewedMove) -> Option<Self> {
        let best = *one.judgement.and(one.best.first())?;
        let plies = one.explanation.as_ref()?.causes.iter().map(|claim| claim.plies).max();
        let plies = plies.unwrap_or(UNEXPLAINED_PLIES);
        Some(Self {
            game: studied.label.clone(),
            fen: one.before.to_string(),
            played: one.title(),
            best: san(&one.before, best),
            explanation: one.brief()?,
            position: one.before.clone(),
            moves: [one.mv, best],
            clarity: one.loss - 5.0 * plies as f32,
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: Option<f64>) {
        self.sum += value.unwrap_or(0.0);
        self.count += usize::from(value.is_some());
    }

    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| (10.0 * self.sum / self.count as f64).round() / 10.0)
    }
}

/// Some of the games.
#[derive(Clone, Default)]
struct Group {
    games: usize,
    /// Losses, draws and wins.
    endings: [usize; 3],
    score: Mean,
    accuracy: Mean,
    chance: Mean,
}

impl Group {
    fn results(&self, name: &str, color: Option<Color>) -> Results {
        let [losses, draws, wins] = self.endings;
        Results {
            name: name.into(),
            color: color.map(|color| color.to_string()),
            games: self.games,
            wins,
            draws,
            losses,
            score: self.score.value(),
            accuracy: self.accuracy.value(),
            chance_after_opening: self.chance.value(),
        }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    overall: Group,
    colors: [Group; 2],
    /// By colour and family.
    openings: BTreeMap<(usize, &'static str), Group>,
    phase_accuracy: [Mean; 3],
    counts: Counts,
    examples: BTreeMap<Kind, Vec<Example>>,
    /// By position and move.
    opening_errors: BTreeMap<(u64, u16), RepeatedError>,
    time: TimeTrouble,
    accuracies: Vec<f64>,
}

impl Tally {
    pub fn add(&mut self, studied: &StudiedGame, review: &Review) {
        let side = studied.played.side;
        self.add_results(studied, review);
        let mut start = 0;
        for stretch in review.moves.chunk_by(|one, next| phase(&one.before) == phase(&next.before))
        {
            let plies = start..start + stretch.len();
            let accuracy =
                review.accuracy_in(side, plies).filter(|_| stretch.len() >= SHORTEST_PHASE);
            self.phase_accuracy[phase(&stretch[0].before)].add(accuracy);
            start += stretch.len();
        }
        for (ply, kind) in self.counts.add(review, side) {
            let examples = self.examples.entry(kind).or_default();
            examples.extend(Example::of(studied, &review.moves[ply]));
            examples.sort_by(|left, right| right.clarity.total_cmp(&left.clarity));
            examples.truncate(EXAMPLES);
        }
        for (ply, one) in review.moves.iter().enumerate().take(OPENING_PLIES) {
            if let Some(example) = Example::of(studied, one) {
                let line = numbered_line(&review.game.positions()[0], &review.game.moves()[..ply]);
                let entry = self.opening_errors.entry((one.before.hash(), one.mv.bits()));
                entry.or_insert(RepeatedError { games: 0, line, example }).games += 1;
            }
        }
        self.add_time(studied, review);
    }

    fn add_results(&mut self, studied: &StudiedGame, review: &Review) {
        let side = studied.played.side;
        let family = Opening::of(&review.game).map_or("Unnamed", Opening::family);
        let (accuracy, scores) = (review.accuracy(side), review.scores());
        let chance = winning_chance(scores[OPENING_PLIES.min(scores.len() - 1)].0 * side.sign());
        let opening = self.openings.entry((side.index(), family)).or_default();
        for group in [&mut self.overall, &mut self.colors[side.index()], opening] {
            group.games += 1;
            if let Some(points) = studied.points {
                group.endings[(2.0 * points) as usize] += 1;
            }
            group.score.add(studied.points.map(|points| 100.0 * points));
            group.accuracy.add(accuracy);
            group.chance.add(Some(chance.into()));
        }
        self.accuracies.extend(accuracy);
    }

    fn add_time(&mut self, studied: &StudiedGame, review: &Review) {
        let Some(hurried) = &studied.hurried else { return };
        let time = &mut self.time;
        time.games_with_clocks += 1;
        time.games_in_trouble += usize::from(!hurried.is_empty());
        time.losses_on_time += usize::from(studied.is_lost_on_time);
        for (ply, one) in
            review.moves.iter().enumerate().skip(studied.played.side.index()).step_by(2)
        {
            let is_error = usize::from(one.judgement >= Some(Judgement::Mistake));
            if hurried.binary_search(&ply).is_ok() {
                time.moves_in_trouble += 1;
                time.errors_in_trouble += is_error;
            } else if ply >= OPENING_PLIES {
                time.other_moves += 1;
                time.other_errors += is_error;
            }
        }
    }

    pub fn report(self, player: String, rating: u32, usual: &Usual) -> Report {
        let mut openings = Vec::new();
        for (&(side, family), group) in &self.openings {
            openings.push(group.results(family, Some(Color::ALL[side])));
        }
        openings.sort_by_key(|results| Reverse(results.games));
        let mut mistakes = Vec::new();
        for (kind, examples) in self.examples {
            let frequency = usual.of_kind(&kind.name(), &self.counts);
            mistakes.push(MistakeKind { name: kind.name(), frequency, examples });
        }
        mistakes.sort_by_key(|kind| Reverse((kind.frequency.is_above_usual, kind.frequency.count)));
        let mut repeated_errors: Vec<_> =
            self.opening_errors.into_values().filter(|error| error.games > 1).collect();
        repeated_errors.sort_by_key(|error| (Reverse(error.games), error.line.len()));
        repeated_errors.truncate(REPEATED_ERRORS);
        let phase = |phase: usize| PhaseResults {
            name: PHASES[phase],
            moves: self.counts.moves[phase],
            accuracy: self.phase_accuracy[phase].value(),
            errors: usual.in_phase(phase, &self.counts),
        };
        let color =
            |side: Color| self.colors[side.index()].results(&format!("As {side}"), Some(side));
        Report {
            player,
            rating,
            overall: self.overall.results("All games", None),
            colors: Color::ALL.map(color).into(),
            openings,
            phases: [0, 1, 2].map(phase).into(),
            mistakes,
            repeated_errors,
            time: Some(self.time).filter(|time| time.games_with_clocks > 0),
            rating_source: "",
            accuracies: self.accuracies,
            puzzles: Vec::new(),
        }
    }
}
