//! What each move of a game gave away.

use std::ops::Range;

use super::accuracy::accuracy;
use crate::{
    board::{Color, Move, Position},
    eval::winning_chance,
    game::Game,
    search::{Job, Limits, Score, Searcher, Signals},
};

pub(super) const TABLE_KB: usize = 8 << 10;
/// What Lichess takes the standard start to be worth.
const STARTING_SCORE: i32 = 15;
/// Older positions cannot bear on a draw that is yet to be claimed.
const HISTORY_PLIES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// For the mover's scores before and after a move, as Lichess judges them.
    fn of(before: Score, after: Score) -> Option<Self> {
        // Losing or allowing a mate counts for less, the more the game is decided without it.
        let by_lead = |lead: i32| match lead {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (before.mate(), after.mate()) {
            (None, Some(_)) => (after.0 < 0).then(|| by_lead(-before.0)),
            (Some(_), None) => (before.0 > 0).then(|| by_lead(after.0)),
            (Some(_), Some(_)) => (before.0 > 0 && after.0 < 0).then_some(Self::Blunder),
            (None, None) => match winning_chance(before.0) - winning_chance(after.0) {
                15.0.. => Some(Self::Blunder),
                10.0.. => Some(Self::Mistake),
                5.0.. => Some(Self::Inaccuracy),
                _ => None,
            },
        }
    }

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }
}

/// What the search made of one position.
pub(super) struct Assessment {
    score: Score,
    line: Vec<Move>,
}

/// Searches the positions after these numbers of half-moves, last first, so that the table
/// carries what came of a move back to it.
pub(super) fn assess(
    game: &Game,
    plies: Range<usize>,
    limits: &Limits,
    signals: &Signals,
    searcher: &mut Searcher,
) -> Vec<Assessment> {
    let first = plies.start.saturating_sub(HISTORY_PLIES);
    let mut part = Game::new(game.positions()[first].clone());
    game.moves()[first..plies.end - 1].iter().for_each(|&mv| part.push(mv));
    searcher.clear();
    let assessment = |ply: usize| {
        part.go_to(ply - first);
        let is_over = ply == game.moves().len() && part.outcome_with_claims().is_some();
        // Each search has a timer of its own, so a stop takes effect between them.
        let best = (!is_over && !signals.is_stopped())
            .then(|| searcher.search(&Job::plain(&part, limits, &Signals::default()), &mut |_| {}));
        match best.and_then(|report| report.lines.into_iter().next()) {
            Some(line) => Assessment { score: line.score, line: line.moves },
            None if part.position().is_checkmate() => {
                Assessment { score: Score::MATED, line: Vec::new() }
            }
            None => Assessment { score: Score(0), line: Vec::new() },
        }
    };
    let mut assessments: Vec<_> = plies.rev().map(assessment).collect();
    assessments.reverse();
    assessments
}

pub(crate) struct Review {
    pub game: Game,
    /// One for each position.
    assessments: Vec<Assessment>,
}

pub(crate) struct ReviewedMove<'a> {
    pub before: &'a Position,
    pub mv: Move,
    /// For White, before the move and after it.
    pub scores: [Score; 2],
    /// In points of winning chance.
    pub loss: f32,
    pub judgement: Option<Judgement>,
    /// The engine's line from before the move.
    pub best: &'a [Move],
}

impl Review {
    pub(super) fn new(game: Game, assessments: Vec<Assessment>) -> Self {
        Self { game, assessments }
    }

    /// Reviews a game on this thread. After a stop, the result means nothing.
    pub fn of(game: Game, limits: &Limits, signals: &Signals) -> Self {
        let assessments =
            assess(&game, 0..game.positions().len(), limits, signals, &mut Searcher::new(TABLE_KB));
        Self { game, assessments }
    }

    pub fn moves(&self) -> impl Iterator<Item = ReviewedMove<'_>> {
        let played = self.game.positions().iter().zip(self.game.moves());
        played.zip(self.assessments.windows(2)).map(|((before, &mv), pair)| {
            let (expected, reached) = (pair[0].score, -pair[1].score);
            let is_best = pair[0].line.first() == Some(&mv);
            let loss = if is_best {
                0.0
            } else {
                (winning_chance(expected.0) - winning_chance(reached.0)).max(0.0)
            };
            let scores = [expected, reached].map(|score| Score(score.0 * before.turn().sign()));
            ReviewedMove {
                before,
                mv,
                scores,
                loss,
                judgement: Judgement::of(expected, reached).filter(|_| !is_best),
                best: &pair[0].line,
            }
        })
    }

    /// In percent, if the side has moved.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let positions = self.game.positions();
        let own = |(position, assessment): (&Position, &Assessment)| {
            Score(assessment.score.0 * position.turn().sign() * side.sign())
        };
        let mut scores: Vec<Score> = positions.iter().zip(&self.assessments).map(own).collect();
        if positions[0] == Position::default() {
            scores[0] = Score(STARTING_SCORE * side.sign());
        }
        let accuracy = accuracy(&scores, usize::from(positions[0].turn() != side))?;
        Some((10.0 * accuracy).round() / 10.0)
    }

    pub fn count(&self, side: Color, judgement: Judgement) -> usize {
        self.moves()
            .filter(|one| one.before.turn() == side && one.judgement == Some(judgement))
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_that_is_lost_or_allowed_is_judged_by_what_is_left() {
        use Judgement::*;
        let (mate, slower) = (31_999, 31_991);
        for (before, after, judgement) in [
            (mate, 1400, Some(Inaccuracy)),
            (mate, 800, Some(Mistake)),
            (mate, 700, Some(Blunder)),
            (mate, slower, None),
            (mate, -mate, Some(Blunder)),
            (-1400, -mate, Some(Inaccuracy)),
            (-slower, -mate, None),
        ] {
            assert_eq!(Judgement::of(Score(before), Score(after)), judgement, "{before} {after}");
        }
    }

    #[test]
    fn the_move_that_allows_mate_is_the_blunder() {
        let review = Review::of(
            Game::of("", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"),
            &Limits::depth(10),
            &Signals::default(),
        );
        let moves: Vec<_> = review.moves().collect();
        assert_eq!(
            (moves[5].judgement, moves[5].scores[1].mate()),
            (Some(Judgement::Blunder), Some(1))
        );
        assert_eq!((moves[6].loss, moves[6].scores[1]), (0.0, -Score::MATED));
        assert_eq!(Color::ALL.map(|side| review.count(side, Judgement::Blunder)), [0, 1]);
        assert!(review.accuracy(Color::White) > review.accuracy(Color::Black));
        assert_eq!(
            Review::of(Game::of("", "e4"), &Limits::depth(1), &Signals::default())
                .accuracy(Color::Black),
            None
        );
    }
}
