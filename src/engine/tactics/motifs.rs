//! The tactical motifs in a line that wins.

use serde::{Deserialize, Serialize};

use super::{Combination, Placed, Sequence};
use crate::chess::board::{Move, Position, Role, Square, aligned_step};

/// A kind of tactic. It is written by the name of Lichess's puzzle theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Theme {
    Mate,
    BackRankMate,
    HangingPiece,
    TrappedPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    Promotion,
}

impl Theme {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mate => "mate",
            Self::BackRankMate => "back-rank mate",
            Self::HangingPiece => "hanging piece",
            Self::TrappedPiece => "trapped piece",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discovered attack",
            Self::Promotion => "promotion",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    BackRankMate,
    Hanging(Placed),
    Trapped(Placed),
    Fork([Placed; 2]),
    Pin { pinned: Placed, behind: Placed, usage: PinUsage },
    Skewer { front: Placed, behind: Placed },
    Discovery { attacker: Placed, target: Placed },
    Promotion(Square),
}

/// What the attacker's move has to do with a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PinUsage {
    Creates,
    /// It attacks a piece that cannot run.
    PilesOn,
    /// It goes where the pinned piece only seems to guard.
    Ignores,
}

impl Motif {
    pub fn theme(self) -> Theme {
        match self {
            Self::BackRankMate => Theme::BackRankMate,
            Self::Hanging(_) => Theme::HangingPiece,
            Self::Trapped(_) => Theme::TrappedPiece,
            Self::Fork(_) => Theme::Fork,
            Self::Pin { .. } => Theme::Pin,
            Self::Skewer { .. } => Theme::Skewer,
            Self::Discovery { .. } => Theme::DiscoveredAttack,
            Self::Promotion(_) => Theme::Promotion,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Of the attacker's move that shows it. Its squares are those after that move.
    pub ply: usize,
    pub motif: Motif,
}

/// One move of the attacker's.
struct Step<'a> {
    line: &'a Sequence,
    payoff: usize,
    /// The material that the whole line wins; more than any, if it mates.
    kept: i32,
    ply: usize,
    mv: Move,
    before: &'a Position,
    after: &'a Position,
}

/// `previous` is the position before the move that allowed the line.
pub(super) fn find_motifs(combination: &Combination, previous: Option<&Position>) -> Vec<Finding> {
    let (line, payoff) = (&combination.line, combination.payoff);
    let kept = combination.mate.map_or(combination.gain_since(&line.positions[0]), |_| i32::MAX);
    let mut findings = Vec::new();
    for ply in (0..=payoff).step_by(2) {
        let (before, after) = (&line.positions[ply], &line.positions[ply + 1]);
        let step = Step { line, payoff, kept, ply, mv: line.moves[ply], before, after };
        let motifs = if combination.mate.is_some() {
            vec![
                step.back_rank_mate(),
                step.hanging(previous),
                step.pin(),
                step.discovery(),
                step.promotion(),
            ]
        } else {
            let (hanging, trapped) = (step.hanging(previous), step.trapped());
            let (fork, skewer, discovery) = (step.fork(), step.skewer(), step.discovery());
            vec![discovery, fork, skewer, step.pin(), hanging, trapped, step.promotion()]
        };
        findings.extend(motifs.into_iter().flatten().map(|motif| Finding { ply, motif }));
    }
    let is_about_pawn = |finding: &Finding| {
        matches!(finding.motif, Motif::Pin { pinned: Placed { role: Role::Pawn, .. }, .. })
    };
    findings.sort_by_key(is_about_pawn);
    findings
}

/// Whether a piece of its own side guards a square, also through an attacker that lines up.
fn is_defended(position: &Position, square: Square) -> bool {
    let Some(owner) = position.piece_at(square).map(|piece| piece.color()) else { return false };
    let guards_through = |attacker: Square| {
        let behind = position.first_along(attacker, aligned_step(square, attacker));
        behind.is_some_and(|(at, piece)| {
            piece.color() == owner && piece.role().slides() && position.attacks(piece, at, attacker)
        })
    };
    let mut attackers = position.attackers(square, position.side(!owner));
    position.is_attacked(square, owner)
        || attackers.any(|at| is_slider(position, at) && guards_through(at))
}

fn is_slider(position: &Position, square: Square) -> bool {
    position.piece_at(square).is_some_and(|piece| piece.role().slides())
}

/// Whether the side to move wins material by a legal capture on this square.
fn can_be_won(position: &Position, square: Square) -> bool {
    position.legal_moves().any(|mv| mv.to() == square && position.exchange_value(mv) > 0)
}

/// A slider, and the two enemy pieces in a row that it aims at.
struct Lineup {
    slider: Square,
    front: Placed,
    behind: Placed,
}

impl Step<'_> {
    fn mover(&self) -> Placed {
        let role = self.mv.promotion().unwrap_or(self.before.mover(self.mv).role());
        Placed { role, square: self.mv.landing() }
    }

    /// The defender's pieces that the piece on this square attacks after the move.
    fn targets(&self, from: Square) -> Vec<Placed> {
        let Some(piece) = self.after.piece_at(from) else { return Vec::new() };
        let squares = self.after.coverage(piece, from) & self.after.side(self.after.turn());
        squares.filter_map(|square| Placed::on(self.after, square)).collect()
    }

    /// Whether a piece is taken later in the combination.
    fn falls(&self, piece: Placed) -> bool {
        self.line.capture_of(piece.square, self.ply + 1).is_some_and(|ply| ply <= self.payoff)
    }

    fn lineups(&self) -> Vec<Lineup> {
        let mut lineups = Vec::new();
        for slider in self.after.side(self.before.turn()).filter(|&at| is_slider(self.after, at)) {
            for front in self.targets(slider) {
                if let Some((square, piece)) =
                    self.after.first_along(front.square, aligned_step(slider, front.square))
                    && piece.color() == self.after.turn()
                {
                    lineups.push(Lineup {
                        slider,
                        front,
                        behind: Placed { role: piece.role(), square },
                    });
                }
            }
        }
        lineups
    }

    fn back_rank_mate(&self) -> Option<Motif> {
        let (position, defender) = (self.after, self.after.turn());
        let king = position.king(defender);
        let mut ahead =
            [-1, 0, 1].into_iter().filter_map(|side| king.step(defender.forward() + side));
        let mut checkers = position.attackers(king, position.side(!defender));
        (position.is_checkmate()
            && defender.relative_rank(king.rank()) == 0
            && checkers.any(|checker| checker.rank() == king.rank())
            && ahead.all(|square| {
                position.side(defender).contains(square) && !position.is_attacked(square, !defender)
            }))
        .then_some(Motif::BackRankMate)
    }

    /// An undefended piece that is taken at once, and not in return for another.
    fn hanging(&self, previous: Option<&Position>) -> Option<Motif> {
        let victim = Placed { role: self.before.victim(self.mv)?, square: self.mv.to() };
        let traded = previous
            .and_then(|position| position.piece_at(victim.square))
            .filter(|piece| piece.color() == self.before.turn())
            .map_or(0, |piece| piece.role().value());
        (self.ply == 0
            && victim.role != Role::Pawn
            && traded < victim.worth()
            && (self.kept >= victim.worth() - Role::Pawn.value() || self.payoff == 0)
            && !is_defended(self.before, victim.square))
        .then_some(Motif::Hanging(victim))
    }

    /// An attacked piece with no safe square.
    fn trapped(&self) -> Option<Motif> {
        let (position, defender) = (self.after, self.after.turn());
        if position.in_check() || self.ply + 2 != self.payoff {
            return None;
        }
        let passed = position.after(Move::NONE);
        let free = position.non_pawn_pieces(defender) - position.pinned(defender);
        let is_trapped = |piece: &Placed| {
            let mut flights = position.legal_moves().filter(|mv| mv.from() == piece.square);
            self.falls(*piece)
                && can_be_won(&passed, piece.square)
                && flights.all(|mv| position.exchange_value(mv) < 0)
        };
        free.filter_map(|square| Placed::on(position, square)).find(is_trapped).map(Motif::Trapped)
    }

    fn fork(&self) -> Option<Motif> {
        let forker = self.mover();
        if self.ply == self.payoff || can_be_won(self.after, forker.square) {
            return None;
        }
        let strikes_back = |target: &Placed| {
            self.after
                .attackers(forker.square, self.after.side(self.after.turn()))
                .contains(target.square)
        };
        let mut targets = self.targets(forker.square);
        targets.retain(|target| {
            target.role != Role::Pawn
                && (target.worth() > forker.worth()
                    || !is_defended(self.after, target.square) && !strikes_back(target))
        });
        targets.sort_by_key(|target| -target.worth());
        let [first, second, ..] = targets[..] else { return None };
        match targets.into_iter().find(|&target| self.falls(target)) {
            Some(prize) if prize != first => Some(Motif::Fork([first, prize])),
            // The defender may rather give up something else for the forker.
            None if self.line.moves[self.ply + 1].to() != forker.square => None,
            _ => Some(Motif::Fork([first, second])),
        }
    }

    fn skewer(&self) -> Option<Motif> {
        let (&flight, &capture) =
            (self.line.moves.get(self.ply + 1)?, self.line.moves.get(self.ply + 2)?);
        let is_skewer = |&Lineup { slider, front, behind }: &Lineup| {
            front.worth() > behind.worth()
                && behind.role != Role::Pawn
                && flight.from() == front.square
                && (capture.from(), capture.to()) == (slider, behind.square)
        };
        let Lineup { front, behind, .. } = self.lineups().into_iter().find(is_skewer)?;
        (self.ply < self.payoff).then_some(Motif::Skewer { front, behind })
    }

    fn pin(&self) -> Option<Motif> {
        let mover = self.mover();
        for Lineup { slider, front: pinned, behind } in self.lineups() {
            let pinner = Placed::on(self.after, slider)?;
            if behind.worth() <= pinned.worth().max(pinner.worth()) {
                continue;
            }
            let is_won = (pinned.role != Role::Pawn
                || behind.role == Role::King && self.kept > 2 * Role::Pawn.value())
                && !self.after.in_check()
                && (self.falls(pinned) || behind.role != Role::King && self.falls(behind));
            let seems_to_guard = self.after.piece_at(pinned.square).is_some_and(|piece| {
                self.after.attacks(piece, pinned.square, mover.square)
                    && aligned_step(pinned.square, mover.square)
                        != aligned_step(pinned.square, slider)
            });
            // Were it not pinned, it would take the mover with profit.
            let would_take =
                pinned.worth() < mover.worth() || !is_defended(self.after, mover.square);
            let is_kept = self.line.capture_of(mover.square, self.ply + 1) != Some(self.ply + 1);
            let usage = if slider == mover.square
                && is_won
                && (is_kept || pinned.worth() > mover.worth())
            {
                PinUsage::Creates
            } else if seems_to_guard && would_take && is_kept {
                PinUsage::Ignores
            } else if is_won && is_kept && self.targets(mover.square).contains(&pinned) {
                PinUsage::PilesOn
            } else {
                continue;
            };
            return Some(Motif::Pin { pinned, behind, usage });
        }
        None
    }

    fn discovery(&self) -> Option<Motif> {
        if self.mv.is_castle() {
            return None;
        }
        let others = self.after.side(self.before.turn()).filter(|&at| at != self.mv.to());
        for slider in others.filter(|&at| is_slider(self.after, at)) {
            for target in self.targets(slider) {
                let step = aligned_step(slider, target.square);
                let screen = self.before.first_along(slider, step).map(|(square, _)| square);
                let is_taken =
                    self.ply < self.payoff
                        && self.line.moves.get(self.ply + 2).is_some_and(|next| {
                            (next.from(), next.to()) == (slider, target.square)
                        });
                // The defender saves the one piece, and the mover takes the other.
                let diverts = self.ply < self.payoff
                    && target.role >= Role::Rook
                    && self.line.moves[self.ply + 1].from() == target.square
                    && self.line.moves[self.ply + 2].from() == self.mv.to();
                if screen == Some(self.mv.from())
                    && (target.role == Role::King || is_taken || diverts)
                {
                    return Some(Motif::Discovery {
                        attacker: Placed::on(self.after, slider)?,
                        target,
                    });
                }
            }
        }
        None
    }

    fn promotion(&self) -> Option<Motif> {
        self.mv.promotion().map(|_| Motif::Promotion(self.mv.to()))
    }
}
