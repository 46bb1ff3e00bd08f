//! What a line of play wins for the side that starts it, and by which motifs.

use super::motifs::{Finding, Motif, Theme, find_motifs};
use crate::{
    chess::board::{Color, Move, Position, Role, Square},
    engine::search::Score,
};

/// Material must be in hand after this many half-moves, and stay there for this many more.
/// Beyond that, a line is one of many.
const HORIZON: usize = 9;
const HOLD: usize = 8;
/// A longer mate is no tactic that people see.
const LONGEST_MATE: i32 = 7;
const PAWN: i32 = Role::Pawn.value();

/// A legal line with each position in it. Its first mover is the attacker.
#[derive(Clone)]
pub struct Sequence {
    pub moves: Vec<Move>,
    /// One more than there are moves.
    pub positions: Vec<Position>,
}

impl Sequence {
    pub fn new(start: &Position, moves: &[Move]) -> Self {
        let mut positions = vec![start.clone()];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(positions[ply].after(mv));
        }
        Self { moves: moves.to_vec(), positions }
    }

    pub fn attacker(&self) -> Color {
        self.positions[0].turn()
    }

    /// The ply at which the piece that stands on this square before ply `from` is taken.
    pub fn capture_of(&self, mut square: Square, from: usize) -> Option<usize> {
        for (ply, &mv) in self.moves.iter().enumerate().skip(from) {
            if mv.from() == square {
                square = mv.landing();
            } else if self.positions[ply].victim(mv).is_some() && mv.victim_square() == square {
                return Some(ply);
            }
        }
        None
    }

    /// Where the piece that stands on this square before this ply stood at the start.
    pub fn origin(&self, mut square: Square, ply: usize) -> Square {
        for &mv in self.moves[..ply].iter().rev() {
            if mv.landing() == square {
                square = mv.from();
            } else if mv.is_castle() && mv.castled_squares().1 == square {
                square = mv.to();
            }
        }
        square
    }

    /// Whether the move at this ply is a capture, a promotion or a check.
    pub fn is_forcing(&self, ply: usize) -> bool {
        self.moves.get(ply).is_some_and(|&mv| {
            self.positions[ply].is_noisy(mv) || self.positions[ply + 1].in_check()
        })
    }

    /// The first place to stop, after so many half-moves or more, that cuts no exchange in two.
    pub fn pause_from(&self, plies: usize) -> usize {
        let is_taken_back =
            |ply: usize| ply > 0 && self.moves[ply].to() == self.moves[ply - 1].to();
        (plies..self.moves.len()).find(|&ply| !is_taken_back(ply)).unwrap_or(self.moves.len())
    }

    /// Whether the attacker has just given up material, and captures with the move at this ply.
    pub fn follows_sacrifice(&self, ply: usize) -> bool {
        let position = &self.positions[ply];
        ply >= 2
            && position.turn() == self.attacker()
            && self.lead(ply) <= self.lead(ply - 2) - PAWN
            && self.moves.get(ply).is_some_and(|&mv| position.victim(mv).is_some())
    }

    fn lead(&self, ply: usize) -> i32 {
        self.positions[ply].material_lead(self.attacker())
    }

    /// Whether no capture is under way after this many half-moves.
    pub fn is_settled(&self, ply: usize) -> bool {
        let position = &self.positions[ply];
        match self.moves.get(ply) {
            Some(&next) => !position.is_noisy(next) && !position.in_check(),
            None => {
                position.turn() == self.attacker()
                    || position.legal_moves().all(|mv| position.exchange_value(mv) <= 0)
            }
        }
    }

    /// The fewest half-moves, beyond the payoff, that leave the balance as it is once captures stop.
    fn shortest_showing(&self, payoff: usize, end: usize) -> usize {
        let settled = (payoff + 1..end).find(|&ply| self.is_settled(ply)).unwrap_or(end);
        // Even trades that follow are left out, unless they take the piece that has just collected.
        let least = match self.moves.get(payoff + 1) {
            Some(reply) if reply.to() == self.moves[payoff].to() => payoff + 2,
            _ => payoff + 1,
        };
        (least..settled).find(|&ply| self.lead(ply) == self.lead(settled)).unwrap_or(settled)
    }

    /// Of the settled positions from this ply on, the first in which the attacker has least.
    fn leanest(&self, from: usize) -> Option<usize> {
        let plies = from..self.positions.len().min(from + HOLD + 1);
        plies.filter(|&ply| self.is_settled(ply)).min_by_key(|&ply| self.lead(ply))
    }
}

/// A line that mates, or that leaves its first mover with more material.
#[derive(Clone)]
pub struct Combination {
    pub line: Sequence,
    /// In moves.
    pub mate: Option<i32>,
    /// The ply of the attacker's move that mates or collects.
    pub payoff: usize,
    /// The half-moves that it takes to show: up to the payoff, and the captures that answer it.
    pub shown: usize,
    /// The position that shows what the attacker keeps.
    pub outcome: Position,
    /// The most telling first.
    pub findings: Vec<Finding>,
}

impl Combination {
    /// From a search's line and score at the end of these positions, of which the last two count.
    pub fn of(history: &[Position], moves: &[Move], score: Score) -> Option<Self> {
        let line = Sequence::new(history.last()?, moves);
        let mate = score.mate().filter(|mate| (1..=LONGEST_MATE).contains(mate));
        let (payoff, end) = match mate {
            Some(_) => (moves.len().checked_sub(1)? & !1, moves.len()),
            None => collection(&line)?,
        };
        let outcome = line.positions[end].clone();
        let shown = if mate.is_some() { end } else { line.shortest_showing(payoff, end) };
        let mut combination = Self { line, mate, payoff, shown, outcome, findings: Vec::new() };
        combination.findings = find_motifs(&combination, history.iter().rev().nth(1));
        Some(combination)
    }

    /// The material that the attacker has gained since this position, in centipawns.
    pub fn gain_since(&self, position: &Position) -> i32 {
        let attacker = self.line.attacker();
        self.outcome.material_lead(attacker) - position.material_lead(attacker)
    }

    /// Each once.
    pub fn themes(&self) -> Vec<Theme> {
        let mut themes: Vec<Theme> = self.findings.iter().map(|one| one.motif.theme()).collect();
        themes.extend(self.mate.map(|_| Theme::Mate));
        themes.sort();
        themes.dedup();
        themes
    }

    pub fn is_back_rank_mate(&self) -> bool {
        self.findings.iter().any(|finding| finding.motif == Motif::BackRankMate)
    }
}

/// The ply that wins the bulk of the material, and the one after which the gain is least.
fn collection(line: &Sequence) -> Option<(usize, usize)> {
    let kept = |ply: usize| line.leanest(ply).map_or(0, |end| line.lead(end) - line.lead(0));
    let mut settled =
        (1..line.positions.len().min(HORIZON + 1)).filter(|&ply| line.is_settled(ply));
    let most = settled.clone().map(kept).max().filter(|&most| most >= PAWN)?;
    let first = settled.find(|&ply| kept(ply) >= PAWN.max(most / 2))?;
    let end = line.leanest(first)?;
    // Trades that follow the winning capture are no part of the tactic.
    let holds_from = |ply: usize| (ply + 2..=first).all(|later| line.lead(later) >= line.lead(end));
    let mut captures =
        (0..first).step_by(2).filter(|&ply| line.positions[ply].is_noisy(line.moves[ply]));
    let last = captures.clone().next_back()?;
    let payoff = captures.find(|&ply| line.lead(ply + 1) >= line.lead(end) && holds_from(ply));
    Some((payoff.unwrap_or(last), end))
}

/// The material that a line's first move gives up beyond what it takes, if the line accepts it
/// and does not return it at once.
pub fn sacrificed(start: &Position, moves: &[Move]) -> i32 {
    let line = Sequence::new(start, &moves[..moves.len().min(4)]);
    let is_accepted = moves.get(1).is_some_and(|&reply| line.positions[1].victim(reply).is_some());
    if !is_accepted || start.exchange_value(moves[0]) >= 0 {
        return 0;
    }
    let best = (2..line.positions.len()).map(|ply| line.lead(ply)).max().unwrap_or(0);
    (line.lead(0) - best).max(0)
}
