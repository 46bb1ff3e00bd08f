//! The coach's sentences about a combination.

use crate::{
    chess::{
        board::{Color, Move, Position, Role},
        game::{Game, san},
    },
    engine::{
        eval::winning_chance,
        search::Score,
        tactics::{Combination, Finding, Motif, PinUsage, Placed, PositionFeatures},
    },
};

/// A sentence for a move, made in the position `before`, that allows this.
pub(super) fn allowed(line: &Combination, before: &Position) -> String {
    if line.mate.is_some() {
        return format!("This allows {}.", mate(line));
    }
    let spoils = match line.gain_since(before) {
        1.. => Spoils::of(line, before),
        _ => Spoils { is_regained: true, ..Spoils::of(line, &line.line.positions[0]) },
    };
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
            Some(piece)
                if spoils.won == [piece.role]
                    && !spoils.is_vague
                    && let Some(given) = listed(&spoils.given) =>
            {
                format!("This gives up {} for {given}, after {first}.", name(piece))
            }
            _ => format!("This loses {} after {}.", spoils.text(), moves(line, 0..line.payoff + 1)),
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
    if line.mate.is_some() {
        mate(line)
    } else {
        deed(line, &Spoils::of(line, &line.line.positions[0]))
    }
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
            None => format!("{}, which wins {}", moves(line, 0..line.payoff + 1), spoils.text()),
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
        Motif::Promotion(square) => return format!("{subject} promotes the pawn on {square}"),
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

/// What the attacker takes and gives, with even trades left out. The dearest come first.
struct Spoils {
    won: Vec<Role>,
    given: Vec<Role>,
    /// Whether a list would mislead: a pawn is promoted, or the defender can choose what to lose.
    is_vague: bool,
    /// Whether they only make up for what the move before has taken.
    is_regained: bool,
}

impl Spoils {
    fn of(line: &Combination, since: &Position) -> Self {
        let attacker = line.line.attacker();
        let mut has_promotion = false;
        let mut losses = |side: Color| {
            let mut roles = Vec::new();
            for role in Role::ALL.into_iter().rev() {
                let [then, now] =
                    [since, &line.outcome].map(|position| position.pieces(side, role).size());
                has_promotion |= now > then;
                roles.extend(std::iter::repeat_n(role, then.saturating_sub(now)));
            }
            roles
        };
        let (mut won, mut given) = (losses(!attacker), losses(attacker));
        for is_even in [|a: Role, b: Role| a == b, |a: Role, b: Role| a.value() == b.value()] {
            given.retain(|&role| match won.iter().position(|&other| is_even(role, other)) {
                Some(place) => {
                    won.remove(place);
                    false
                }
                None => true,
            });
        }
        // Beside a piece, a pawn more is an accident of the line.
        let pieces: i32 =
            won.iter().filter(|&&role| role != Role::Pawn).map(|role| role.value()).sum();
        if pieces > given.iter().map(|role| role.value()).sum() {
            won.retain(|&role| role != Role::Pawn);
        }
        let is_forcing = |ply: usize| {
            line.line.positions[ply].is_noisy(line.line.moves[ply])
                || line.line.positions[ply + 1].in_check()
        };
        let is_loose =
            line.payoff > 4 || line.payoff > 2 && !(0..line.payoff).step_by(2).all(is_forcing);
        Self {
            is_vague: has_promotion || is_loose || won.len() + given.len() > 3,
            won,
            given,
            is_regained: false,
        }
    }

    fn is_just(&self, role: Role) -> bool {
        self.won == [role] && self.given.is_empty() && !self.is_vague && !self.is_regained
    }

    fn text(&self) -> String {
        match (listed(&self.won), listed(&self.given), &self.won[..], &self.given[..]) {
            _ if self.is_regained => "material back".into(),
            _ if self.is_vague => "material".into(),
            (.., [Role::Rook], [Role::Bishop | Role::Knight]) => "the exchange".into(),
            (Some(won), _, _, []) => won,
            (Some(won), Some(given), ..) => format!("{won} for {given}"),
            _ => "material".into(),
        }
    }
}

/// `None` where a list would be long or empty.
fn listed(roles: &[Role]) -> Option<String> {
    let one = |role: Role| {
        if role == Role::Queen { "the queen".into() } else { format!("a {}", role.name()) }
    };
    match *roles {
        [role] => Some(one(role)),
        [first, second] if first == second => Some(format!("two {}s", first.name())),
        [first, second] => Some(format!("{} and {}", one(first), one(second))),
        _ => None,
    }
}
