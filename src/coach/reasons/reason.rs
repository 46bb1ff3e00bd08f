//! Picks, from all that is true of a line, what is worth telling.

use super::{
    Cause, Claim,
    branch::{Branch, NEAR, Point},
    defenders::in_between,
    draws, endings,
    gain::{Gain, PIECE},
    king,
    material::Material,
    opening, oversight, position, tactic, threats,
};
use crate::{
    chess::{
        board::{Move, Position, Role},
        game::Game,
    },
    coach::Analyst,
    engine::tactics::{Combination, Sequence},
};

/// A mate outweighs all else. A quick one outweighs a slow one.
const MATE: i32 = 3000;
/// Beside material, or beside another point, a lighter point than this is left out.
const WORTH_ADDING: i32 = 55;
const WEIGHTY: i32 = 85;
/// A point below the first weight does not account for a fall of the second.
const SLIGHT: i32 = 40;
const LARGE_FALL: i32 = 200;
const PAWN: i32 = Role::Pawn.value();

/// What is told about one line.
#[derive(Clone)]
pub struct Reason {
    pub line: Sequence,
    /// The chief one first. There may be none.
    pub claims: Vec<Claim>,
    pub weight: i32,
}

impl Reason {
    /// For a line from the end of this game, or from after an error there.
    pub fn of(game: &Game, branch: &Branch, gain: Option<Gain>, analyst: &mut Analyst) -> Self {
        let mates = branch.score.mate().filter(|&moves| moves > 0);
        let gain = if mates.is_some() { gain } else { Gain::worth_telling(branch, gain) };
        let points =
            match (mates.filter(|_| branch.other_score.mate() < Some(1)), gain, draw(game, branch))
            {
                (Some(moves), gain, _) => of_mate(branch, moves, gain, analyst),
                (_, _, Some(draw)) if draw.weight == draws::CERTAIN => vec![draw],
                (_, Some(gain), draw)
                    if gain.combination.mate.is_none()
                        && (gain.weight >= PIECE
                            || draw.as_ref().is_none_or(|draw| draw.weight < PIECE)) =>
                {
                    of_gain(branch, &gain, analyst)
                }
                (_, _, Some(draw)) if draw.weight >= PIECE => vec![draw],
                (_, _, draw) => of_position(branch, draw, analyst),
            };
        Self::new(branch.line.clone(), points, branch.is_missed)
    }

    /// For a combination on its own. `previous` is the move that led to it.
    pub fn of_combination(combination: &Combination, previous: Option<(&Position, Move)>) -> Self {
        let line = combination.line.clone();
        let points = match combination.mate {
            Some(moves) => tactic::mate(&line, moves, combination.is_back_rank_mate()),
            None => {
                let previous = previous.map(|(position, mv)| (position.clone(), mv));
                let material = Material::of(combination, None).into_cause();
                let means = tactic::means(combination, previous.as_ref());
                means.into_iter().chain([Point::new(material, combination.shown, 0)]).collect()
            }
        };
        Self::new(line, points, false)
    }

    fn new(line: Sequence, points: Vec<Point>, missed: bool) -> Self {
        let heaviest = points.iter().map(|point| point.weight).max().unwrap_or(0);
        let weight = (heaviest + points.iter().map(|point| point.weight).sum::<i32>()) / 2;
        let claim = |Point { cause, plies, .. }| Claim { cause, missed, plies };
        Self { line, claims: points.into_iter().map(claim).collect(), weight }
    }

    /// The half-moves that show all of it.
    pub fn plies(&self) -> usize {
        self.claims.iter().map(|claim| claim.plies).max().unwrap_or(0)
    }

    /// Whether it only tells how the reply to the error could have been stopped.
    pub fn is_prevention(&self) -> bool {
        matches!(self.claims[..], [Claim { cause: Cause::Prevention { .. }, .. }])
    }

    /// Whether those end in mate or with material won.
    pub fn ends_in_gain(&self) -> bool {
        use Cause::*;
        let mut causes = self.claims.iter().map(|claim| &claim.cause);
        causes
            .any(|cause| matches!(cause, Mate { .. } | BackRankMate { .. } | Pawn(_) | Material(_)))
    }

    /// Without what would tell a solver to play this move.
    pub fn hiding(mut self, solution: Move) -> Self {
        self.claims.retain(|claim| !claim.cause.hints_at_solution());
        if let Some(ply) = self.line.moves.iter().position(|&mv| mv == solution) {
            self.line = Sequence::new(&self.line.positions[0], &self.line.moves[..ply]);
        }
        self
    }
}

fn draw(game: &Game, branch: &Branch) -> Option<Point> {
    let mut game = game.clone();
    if let Some(mv) = branch.error() {
        game.push(mv);
        if let Some(outcome) = game.outcome_with_claims() {
            return draws::at_once(game.position(), outcome);
        }
    }
    draws::in_line(branch, game.repeatable_positions()).filter(|_| !branch.line.moves.is_empty())
}

fn of_mate(branch: &Branch, moves: i32, gain: Option<Gain>, analyst: &mut Analyst) -> Vec<Point> {
    let combination = gain.map(|gain| gain.combination).filter(|line| line.mate.is_some());
    let is_back_rank = combination.as_ref().is_some_and(Combination::is_back_rank_mate);
    let mut points = tactic::mate(&branch.line, moves, is_back_rank);
    points[0].weight = MATE - moves;
    let fault = (combination.and_then(|line| threats::ignored(branch, &line, analyst)))
        .or_else(|| oversight::opening_for_reply(branch).filter(|_| branch.line.is_forcing(0)))
        .or_else(|| king::weakened(branch));
    fault.into_iter().chain(points).collect()
}

fn of_gain(branch: &Branch, gain: &Gain, analyst: &mut Analyst) -> Vec<Point> {
    let combination = &gain.combination;
    // What the better move takes too is no part of the difference.
    let wrong_capture = oversight::wrong_capture(branch);
    let error = branch.error().filter(|_| wrong_capture.is_none());
    let material = Material::of(combination, error.map(|mv| (&branch.before, mv)));
    let is_slight = material.won.iter().all(|role| role.value() <= PAWN) && material.pawns < 3;
    let material = Point::new(material.into_cause(), combination.shown, gain.weight);

    let mut means = tactic::means(combination, branch.previous.as_ref());
    let square = branch.line.moves[0].to();
    let is_direct = (0..=combination.payoff).all(|ply| branch.line.moves[ply].to() == square)
        || matches!(means, Some(Point { cause: Cause::HangingPiece { .. }, .. }));
    let loss_of_mover = oversight::loss_of_mover(branch);
    if is_direct && let Some(fault) = &loss_of_mover {
        return vec![fault.clone(), material];
    }
    let ignored = threats::ignored(branch, combination, analyst);
    if let Some(Point { cause: Cause::Promotion { .. }, .. }) = means {
        let is_race = |point: &Point| matches!(point.cause, Cause::PawnRace { .. });
        means = endings::points(branch).into_iter().find(is_race).or(means);
    }
    let is_plain = means.as_ref().is_none_or(|point| {
        matches!(point.cause, Cause::HangingPiece { .. } | Cause::Outnumbered { .. })
    });
    // A pawn is seldom all that a large fall is about.
    if means.is_none() || is_slight && is_plain {
        let mut others = [king::points(branch), endings::points(branch)].concat();
        others.extend(endings::opposition(branch, analyst));
        others.retain(|point| (1..=combination.shown.min(NEAR)).contains(&point.plies));
        means = heaviest(others.into_iter(), WEIGHTY).or(means);
    }
    // A line that starts quietly works by what that threatens.
    if !branch.line.is_forcing(0) && means.as_ref().is_none_or(|point| point.plies > 3) {
        let threat = threats::made(branch, analyst).filter(|point| {
            point.plies == 1
                && (ignored.is_none()
                    || matches!(
                        point.cause,
                        Cause::PinnedTarget { .. } | Cause::DoubleAttack { .. }
                    ))
        });
        means = threat.or(means);
    }
    let fault = (ignored.or(wrong_capture))
        .or_else(|| oversight::opening_for_reply(branch))
        .or(loss_of_mover.filter(|_| means.is_none()));
    let lighter = |point: Point| Point { weight: point.weight / 2, ..point };
    fault.into_iter().chain(means).map(lighter).chain([material]).collect()
}

fn of_position(branch: &Branch, draw: Option<Point>, analyst: &mut Analyst) -> Vec<Point> {
    let mut points = Vec::from_iter(draw);
    for find in [king::points, endings::points, opening::points, position::points] {
        points.extend(find(branch));
    }
    for find in [
        oversight::wrong_capture,
        oversight::opening_for_reply,
        oversight::passive_piece,
        threats::tempo,
    ] {
        points.extend(find(branch));
    }
    points.extend(threats::made(branch, analyst));
    points.extend(endings::opposition(branch, analyst));
    points.extend(in_between(&branch.line, branch.previous.as_ref()).filter(|one| one.plies == 3));
    if branch.is_missed {
        let is_trifle = |point: &Point| matches!(point.cause, Cause::Threat { target } if target.role == Role::Pawn);
        points.retain(|point| point.plies > 0 && !is_trifle(point));
        // A threat that can be met is seldom what makes a move the best.
        for point in &mut points {
            match point.cause {
                Cause::Tempo { .. } | Cause::Threat { .. } => point.weight = SLIGHT - 1,
                Cause::MateThreat { .. } | Cause::ForkThreat { .. } => point.weight /= 2,
                _ => {}
            }
        }
    }
    points.retain(|point| point.weight >= SLIGHT || branch.edge() < LARGE_FALL);
    if let Some(prevention) = oversight::prevention(branch)
        && points.iter().all(|point| point.weight < prevention.weight)
    {
        return vec![prevention];
    }
    let (faults, deeds): (Vec<Point>, Vec<Point>) = points.into_iter().partition(Point::is_fault);
    let deed = heaviest(deeds.iter().cloned(), 0);
    let fault = heaviest(faults.into_iter(), if deed.is_some() { SLIGHT } else { 0 });
    let deed = deed.filter(|deed| !fault.as_ref().is_some_and(|fault| is_alike(fault, deed)));
    let second =
        deed.as_ref().filter(|deed| fault.is_none() && deed.weight < PIECE).and_then(|first| {
            heaviest(deeds.into_iter().filter(|other| !is_alike(first, other)), WORTH_ADDING)
        });
    let mut deeds: Vec<Point> = deed.into_iter().chain(second).collect();
    deeds.sort_by_key(|point| point.plies);
    fault.into_iter().chain(deeds).collect()
}

fn heaviest(points: impl Iterator<Item = Point>, least: i32) -> Option<Point> {
    points.filter(|point| point.weight >= least).max_by_key(|point| point.weight)
}

/// Whether one point would only repeat the other.
fn is_alike(first: &Point, second: &Point) -> bool {
    use Cause::*;
    let topic = |point: &Point| match point.cause {
        Tempo { .. }
        | LostTime { .. }
        | Threat { .. }
        | DoubleAttack { .. }
        | PinnedTarget { .. }
        | Pin { .. } => Some(0),
        PassedPawn { .. } | PawnAdvance { .. } | PawnPromotes { .. } | PawnRace { .. } => Some(1),
        KingAttack { .. } | KingOpened { .. } | MateThreat { .. } => Some(2),
        Outpost { .. } | Invasion { .. } => Some(3),
        ActiveKing { .. } | Opposition | KeySquare { .. } | KeySquareLost { .. } => Some(4),
        PawnEnding { .. } | TradeWhenAhead { .. } => Some(5),
        KingInCentre { .. } | CastlingLost | KingDriven { .. } => Some(6),
        _ => None,
    };
    first.cause == second.cause || topic(first).is_some() && topic(first) == topic(second)
}

impl Point {
    fn is_fault(&self) -> bool {
        self.cause.is_fault(self.plies)
    }
}
