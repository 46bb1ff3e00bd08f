//! What a line does, in words that follow "This lets Black" or "the chance to".

use super::{
    Speech,
    names::{listed, name, number, place, roles},
};
use crate::{
    chess::board::{Role, Square},
    coach::reasons::Cause,
};

pub fn phrase(cause: &Cause, speech: Speech) -> Option<String> {
    [tactic, attack, ending, position].iter().find_map(|words| words(cause, speech))
}

fn tactic(cause: &Cause, Speech { is_plain, .. }: Speech) -> Option<String> {
    Some(match *cause {
        Cause::HangingPiece { piece } => {
            format!("take the undefended {} on {}", piece.role.name(), piece.square)
        }
        Cause::Outnumbered { piece, attackers, defenders } => {
            let [attackers, defenders] = [attackers, defenders].map(times);
            format!("take {}, attacked {attackers} and defended only {defenders}", name(piece))
        }
        Cause::AttackedPiece { piece, attacker } => {
            format!("take {} with a {}", name(piece), attacker.name())
        }
        Cause::Recapture { piece } => format!("take back {}", name(piece)),
        Cause::TrappedPiece { piece } => format!("trap {}", name(piece)),
        Cause::Fork { targets: [first, second] } if !is_plain => {
            format!("fork {} and {}", name(first), name(second))
        }
        Cause::Fork { targets: [first, second] }
        | Cause::DoubleAttack { targets: [first, second] } => {
            format!("attack {} and {} at once", name(first), name(second))
        }
        Cause::Pin { pinned, behind } => format!("pin {} to {}", name(pinned), name(behind)),
        Cause::PinnedTarget { pinned, behind } => {
            format!("attack {}, which is pinned to {}", name(pinned), name(behind))
        }
        Cause::PinnedDefender { pinned, behind } => {
            format!("use the pin of {} to {}", name(pinned), name(behind))
        }
        Cause::Skewer { front, behind } if is_plain => {
            format!("attack {}, with {} behind it", name(front), name(behind))
        }
        Cause::Skewer { front, behind } => format!("skewer {} and {}", name(front), name(behind)),
        Cause::DiscoveredAttack { attacker, target } if target.role == Role::King => {
            format!("uncover a check from {}", name(attacker))
        }
        Cause::DiscoveredAttack { attacker, target } => {
            format!("uncover an attack on {} from {}", name(target), name(attacker))
        }
        Cause::DefenderRemoved { defender, square, ward } => {
            format!("remove {}, which guards {}", name(defender), place(square, ward))
        }
        Cause::Deflection { defender, square, ward } => {
            format!("force {} away from guarding {}", name(defender), place(square, ward))
        }
        Cause::Overload { defender, squares: [first, second] } => {
            let verb = if is_plain { "overwork" } else { "overload" };
            format!("{verb} {}, which cannot guard both {first} and {second}", name(defender))
        }
        Cause::InBetweenMove { square, is_check } => {
            let between = if is_plain { "a" } else { "an in-between" };
            let kind = if is_check { "check" } else { "capture" };
            format!("put in {between} {kind} before taking back on {square}")
        }
        Cause::Promotion { square, price: Some(price) } => {
            format!("promote on {square}, where taking the new piece costs {}", name(price))
        }
        Cause::Promotion { square, price: None } => format!("promote a pawn on {square}"),
        _ => return None,
    })
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{} times", number(count)),
    }
}

fn attack(cause: &Cause, Speech { actor, is_plain }: Speech) -> Option<String> {
    let other = !actor;
    Some(match *cause {
        Cause::MateThreat { square, moves: 1 } => format!("threaten mate on {square}"),
        Cause::MateThreat { moves, .. } => format!("threaten mate in {moves}"),
        Cause::ForkThreat { square } => format!("threaten a fork on {square}"),
        Cause::Prevention { square, ward, is_flight: true, .. } => {
            format!("move {} to safety", place(square, ward))
        }
        Cause::Prevention { square, ward: ward @ Some(_), .. } => {
            format!("protect {}", place(square, ward))
        }
        Cause::Prevention { piece, square, .. } => {
            format!("keep {other}'s {} off {square}", piece.name())
        }
        Cause::Threat { target } => format!("attack {}", name(target)),
        Cause::Tempo { piece } if is_plain => format!("chase {} away", name(piece)),
        Cause::Tempo { piece } => format!("gain time by attacking {}", name(piece)),
        Cause::KingAttack { ref attackers, ref squares } => {
            let mut pieces: Vec<Role> = attackers.iter().map(|piece| piece.role).collect();
            pieces.sort_by(|left, right| right.cmp(left));
            let squares = listed(squares.iter().map(Square::to_string));
            format!("attack the king with {}, aiming at {squares}", roles(&pieces))
        }
        Cause::KingDriven { square } => format!("drive the king out to {square}"),
        Cause::KingOpened { square } => format!("break open the king's cover at {square}"),
        Cause::CastlingLost => format!("stop {other} from castling"),
        Cause::Castling => "castle into safety".into(),
        _ => return None,
    })
}

fn ending(cause: &Cause, Speech { actor, is_plain }: Speech) -> Option<String> {
    let other = !actor;
    Some(match *cause {
        Cause::Stalemate { .. } => "escape with stalemate".into(),
        Cause::PerpetualCheck if is_plain => "draw by checking again and again".into(),
        Cause::PerpetualCheck => "draw by perpetual check".into(),
        Cause::Repetition => "hold on by repeating moves".into(),
        Cause::FiftyMoves => "draw by the fifty-move rule".into(),
        Cause::DrawnMaterial => format!("leave {other} too little to win with"),
        Cause::Fortress { corner } => {
            format!("reach a fortress, as nothing can drive the king from the corner at {corner}")
        }
        Cause::OppositeBishops => {
            "reach an ending with bishops of opposite colours, which tends to be drawn".into()
        }
        Cause::PassedPawn { square } if is_plain => {
            format!("get a pawn on {square} that no pawn can stop")
        }
        Cause::PassedPawn { square } => format!("get a passed pawn on {square}"),
        Cause::PawnAdvance { square } => format!("push a passed pawn to {square}"),
        Cause::PawnPromotes { square } => format!("promote the pawn from {square}"),
        Cause::PawnRace { square, rival } => {
            format!("win the race, as the pawn on {square} promotes before the one on {rival}")
        }
        Cause::Opposition if is_plain => format!("face {other}'s king, which has to give way"),
        Cause::Opposition => format!("take the opposition, so that {other}'s king must give way"),
        Cause::KeySquare { square, pawn } => {
            format!(
                "reach the key square {square}, from which the king sees the pawn on {pawn} home"
            )
        }
        Cause::ActiveKing { square } => format!("bring the king forward to {square}"),
        Cause::PawnEnding { is_won: true } => "trade into a won pawn ending".into(),
        Cause::PawnEnding { is_won: false } => "trade into a drawn pawn ending".into(),
        Cause::TradeWhenAhead { piece } => {
            format!("trade {}s while ahead in material", piece.name())
        }
        Cause::AttackTraded => {
            format!("trade queens, which takes the sting out of {other}'s attack")
        }
        _ => return None,
    })
}

fn position(cause: &Cause, Speech { actor, is_plain }: Speech) -> Option<String> {
    let other = !actor;
    Some(match *cause {
        Cause::DoubledPawns { square } => {
            format!("double {other}'s pawns on the {}-file", square.file_letter())
        }
        Cause::IsolatedPawn { square } if is_plain => {
            format!("leave the pawn on {square} with no pawn to support it")
        }
        Cause::IsolatedPawn { square } => format!("isolate {other}'s pawn on {square}"),
        Cause::BishopPair if is_plain => "be the only side with both bishops".into(),
        Cause::BishopPair => "gain the bishop pair".into(),
        Cause::Outpost { piece } if is_plain => {
            format!("settle a knight on {}, where no pawn can chase it", piece.square)
        }
        Cause::Outpost { piece } => format!("settle a knight on the outpost {}", piece.square),
        Cause::OpenFile { square } => {
            format!("take the open {}-file with a rook", square.file_letter())
        }
        Cause::Invasion { piece } => {
            format!("invade with the {} on {}", piece.role.name(), piece.square)
        }
        Cause::Space { square } => format!("gain space with a pawn on {square}"),
        Cause::PawnBreak { target, .. } => {
            format!("open lines by striking at the pawn on {target}")
        }
        Cause::Activity { .. } if is_plain => "get the more active pieces".into(),
        Cause::Activity { moves: [own, others] } => {
            format!("get the more active pieces, with {own} safe moves to {others}")
        }
        _ => return None,
    })
}
