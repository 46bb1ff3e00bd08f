//! The coach's sentences about a combination.

use super::spoils::Spoils;
use crate::{
    chess::{
        board::{Move, Position, Role, Square},
        game::{Game, san},
    },
    engine::{
        eval::winning_chance,
        search::Score,
        tactics::{Combination, Finding, Motif, PinUsage, Placed, PositionFeatures},
    },
};

/// A sentence for a move, made in the position `before`, that allows this.
pub(super) fn allowed(line: &Combination, before: &Position, mv: Move) -> String {
    if line.mate.is_some() {
        return format!("This allows {}.", mate(line));
    }
    let spoils = Spoils::after(line, before, mv);
    let first = moves(line, 0..1);
    let prize =
        |piece: Placed| if spoils.is_just(piece.role) { "it".into() } else { spoils.text() };
    match line.findings.first() {
        Some(&Finding { motif: Motif::Hanging(piece), .. }) => {
            let verb = if spoils.is_just(piece.role) { "wins" } else { "takes" };
            format!("This leaves {} undefended; {first} {verb} it.", name(piece))
        }
        Some(&Finding {
            ply: 0,
            motif: Motif::Pin { pinned, behind, usage: PinUsage::PilesOn },
        }) => {
            let (piece, shielded) = (name(pinned), name(behind));
            format!("This leaves {piece} pinned to {shielded}; {first} wins {}.", prize(pinned))
        }
        Some(_) => format!("This allows {}.", deed(line, &spoils)),
        None => match victim(line).filter(|_| line.payoff == 0) {
            Some(piece) if spoils.is_just(piece.role) => {
                format!("This loses {} to {first}.", name(piece))
            }
            Some(piece) if let Some(price) = spoils.price_of(piece.role) => {
                format!(
                    "This gives up {} for {price}, after {}.",
                    name(piece),
                    winning_moves(line, &spoils)
                )
            }
            _ => {
                format!("This loses {} after {}.", spoils.net_text(), winning_moves(line, &spoils))
            }
        },
    }
}

/// A sentence for a move that was played instead of this, at the end of the game.
pub(super) fn missed(line: &Combination, game: &Game) -> String {
    let is_recapture = PositionFeatures::of(game).is_recapture(line.line.moves[0]);
    let is_kept = |piece: &Placed| line.gain_since(game.position()) >= piece.role.value();
    match victim(line).filter(|piece| is_recapture && is_kept(piece) && line.mate.is_none()) {
        Some(piece) => {
            format!("This misses {}, which takes back {}.", moves(line, 0..1), name(piece))
        }
        None => format!("This misses {}.", described(line)),
    }
}

/// Such as `Nc7+, which forks the king and the rook on a8 and wins the exchange`.
pub(super) fn described(line: &Combination) -> String {
    if line.mate.is_some() { mate(line) } else { deed(line, &Spoils::of(line)) }
}

fn mate(line: &Combination) -> String {
    let kind = if line.is_back_rank_mate() { "a back-rank mate" } else { "mate" };
    match line.mate.unwrap_or(1) {
        1 => format!("{kind} with {}", moves(line, 0..1)),
        count if count <= 3 && line.line.moves.len() == 2 * count as usize - 1 => {
            format!("{kind} in {count}: {}", moves(line, 0..line.line.moves.len()))
        }
        count @ ..=4 => format!("{kind} in {count}, starting with {}", moves(line, 0..1)),
        _ => format!("a forced mate, starting with {}", moves(line, 0..1)),
    }
}

fn deed(line: &Combination, spoils: &Spoils) -> String {
    let Some(&Finding { ply, motif }) = line.findings.first() else {
        return match victim(line).filter(|piece| line.payoff == 0 && spoils.is_just(piece.role)) {
            Some(piece) => format!("{}, which wins {}", moves(line, 0..1), name(piece)),
            None => format!("{}, which wins {}", winning_moves(line, spoils), spoils.text()),
        };
    };
    let subject = match ply {
        0 => format!("{}, which", moves(line, 0..1)),
        _ => format!("{}, when {}", moves(line, 0..ply), moves(line, ply..ply + 1)),
    };
    let prize =
        |piece: Placed| if spoils.is_just(piece.role) { "it".into() } else { spoils.text() };
    let (action, prize) = match motif {
        Motif::Hanging(piece) => {
            let verb = if spoils.is_just(piece.role) { "wins" } else { "takes" };
            return format!(
                "{subject} {verb} the undefended {} on {}",
                piece.role.name(),
                piece.square
            );
        }
        Motif::Promotion(square) => {
            return format!("{subject} {}", promotion(line, ply, square, spoils));
        }
        Motif::BackRankMate => return mate(line),
        Motif::Trapped(piece) => (format!("leaves {} trapped", name(piece)), prize(piece)),
        Motif::Fork([first, second]) => {
            (format!("forks {} and {}", name(first), name(second)), spoils.text())
        }
        Motif::Skewer { front, behind } => {
            (format!("skewers {} and {}", name(front), name(behind)), spoils.text())
        }
        Motif::Discovery { attacker, target } if target.role == Role::King => {
            (format!("uncovers a check from {}", name(attacker)), spoils.text())
        }
        Motif::Discovery { attacker, target } => {
            (format!("uncovers an attack by {} on {}", name(attacker), name(target)), spoils.text())
        }
        Motif::Pin { pinned, behind, usage: PinUsage::Creates } => {
            (format!("pins {} to {}", name(pinned), name(behind)), spoils.text())
        }
        Motif::Pin { pinned, behind, usage: PinUsage::PilesOn } => {
            (format!("attacks {}, pinned to {}", name(pinned), name(behind)), spoils.text())
        }
        Motif::Pin { pinned, behind, usage: PinUsage::Ignores } => {
            let (piece, shielded) = (name(pinned), name(behind));
            return format!(
                "{subject} wins {}, since {piece} is pinned to {shielded}",
                spoils.text()
            );
        }
    };
    format!("{subject} {action}, and wins {prize}")
}

/// What a promotion comes to: a new piece, or whatever it costs to take that.
fn promotion(line: &Combination, ply: usize, square: Square, spoils: &Spoils) -> String {
    let (position, mv) = (&line.line.positions[ply], line.line.moves[ply]);
    if line.line.capture_of(square, ply + 1).is_some_and(|taken| taken < line.shown) {
        return format!("wins {} after {}", spoils.text(), moves(line, ply + 1..line.shown));
    }
    if let Some(role) = position.victim(mv) {
        return format!("takes {} and promotes", name(Placed { role, square }));
    }
    // A line may put off a capture that the defender cannot do without.
    let after = &line.line.positions[ply + 1];
    let role = |capture: Move| after.mover(capture).role();
    let costs_its_piece = |&capture: &Move| {
        let net = mv.promotion().map_or(0, Role::value) - role(capture).value();
        capture.to() == square && net > 0 && after.exchange_value(capture) == net
    };
    match after.legal_moves().filter(costs_its_piece).min_by_key(|&capture| role(capture)) {
        Some(capture) => {
            let piece = name(Placed { role: role(capture), square: capture.from() });
            format!("promotes the pawn; taking it costs {piece}")
        }
        None => format!("promotes the pawn on {square}"),
    }
}

/// Where no tactic explains an error: how the mover's standing changes.
pub(super) fn shift(before: &Position, mv: Move, expected: Score, reached: Score) -> String {
    let (side, after) = (before.turn(), before.after(mv));
    if !after.has_legal_move() {
        return "This is stalemate.".into();
    }
    match (expected.mate(), reached.mate()) {
        (_, Some(..0)) => return "This allows a forced mate.".into(),
        (Some(1..), _) => return "This lets a forced mate slip.".into(),
        _ => {}
    }
    const STANDINGS: [&str; 7] = [
        "lost",
        "clearly worse",
        "slightly worse",
        "level",
        "slightly better",
        "clearly better",
        "winning",
    ];
    let [was, is] = [expected, reached].map(|score| {
        [20.0, 35.0, 45.0, 55.0, 65.0, 80.0]
            .partition_point(|&bound| bound <= winning_chance(score.0))
    });
    match was {
        _ if was != is => {
            format!("This takes {side} from {} to {}.", STANDINGS[was], STANDINGS[is])
        }
        0..3 => format!("This makes {side}'s position harder still."),
        3 => format!("This makes things easier for {}.", !side),
        _ => format!("This gives up part of {side}'s advantage."),
    }
}

fn moves(line: &Combination, plies: std::ops::Range<usize>) -> String {
    let line = &line.line;
    plies.map(|ply| san(&line.positions[ply], line.moves[ply])).collect::<Vec<_>>().join(" ")
}

/// The moves that win what is named; for what is not, those up to the capture that counts.
fn winning_moves(line: &Combination, spoils: &Spoils) -> String {
    moves(line, 0..if spoils.is_vague { line.payoff + 1 } else { line.shown })
}

/// What the first move takes.
fn victim(line: &Combination) -> Option<Placed> {
    let mv = line.line.moves[0];
    Some(Placed { role: line.line.positions[0].victim(mv)?, square: mv.victim_square() })
}

pub(super) fn name(piece: Placed) -> String {
    match piece.role {
        Role::King => "the king".into(),
        role => format!("the {} on {}", role.name(), piece.square),
    }
}
