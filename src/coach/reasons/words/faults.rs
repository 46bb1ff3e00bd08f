//! What an error does, in words that follow "This".

use super::{
    Speech,
    names::{name, number, place},
};
use crate::{chess::board::Role, coach::reasons::Cause};

pub fn phrase(cause: &Cause, Speech { actor, is_plain }: Speech) -> Option<String> {
    let mover = !actor;
    Some(match *cause {
        Cause::LosingCapture { target, guard } => {
            format!("takes a {} that {} defends", target.role.name(), name(guard))
        }
        Cause::WrongCapture { piece: Role::Pawn } => "is the wrong way to take".into(),
        Cause::WrongCapture { .. } => "takes with the wrong piece".into(),
        Cause::UnsafeSquare { piece, attacker } => {
            format!("puts the {} where {} can take it", piece.role.name(), name(attacker))
        }
        Cause::GuardLeft { guard: Role::Pawn, square, ward: None } => {
            format!("gives up the pawn's control of {square}")
        }
        Cause::GuardLeft { guard, square, ward } => {
            format!("takes the {} away from guarding {}", guard.name(), place(square, ward))
        }
        Cause::GuardBlocked { guard, square, ward } => {
            format!("cuts {} off from {}", name(guard), place(square, ward))
        }
        Cause::LineOpened { attacker } => {
            format!("opens a line for {}", name(attacker))
        }
        Cause::KingWeakened { .. } => "loosens the pawns in front of the king".into(),
        Cause::SlowDevelopment { ref undeveloped } => {
            format!("spends a move while {} pieces have yet to come out", number(undeveloped.len()))
        }
        Cause::LostTime { piece } => {
            format!("loses time, as the {} is chased away at once", piece.role.name())
        }
        Cause::KingInCentre { .. } => "leaves the king in the centre".into(),
        Cause::PassivePiece { piece, moves } => {
            let moves = match moves {
                0 => "no safe move".into(),
                1 => "only one safe move".into(),
                _ => format!("only {} safe moves", number(moves)),
            };
            format!("leaves {} with {moves}", name(piece))
        }
        Cause::CastlingLost => "gives up castling".into(),
        Cause::Stalemate { king } => {
            format!("is stalemate: the king on {king} is not in check, and {actor} has no move")
        }
        Cause::Repetition => {
            format!("repeats the position, so {actor} has a draw by repetition")
        }
        Cause::FiftyMoves => {
            format!("is the fiftieth move with no capture or pawn move, so {actor} has a draw")
        }
        Cause::DrawnMaterial => format!("leaves {mover} too little to win with"),
        Cause::Fortress { corner } => {
            format!(
                "allows a fortress, as nothing can drive {actor}'s king from the corner at {corner}"
            )
        }
        Cause::OppositeBishops => "leaves bishops of opposite colours, which tend to draw".into(),
        Cause::PassedPawn { square } if is_plain => {
            format!("leaves no pawn to stop {actor}'s pawn on {square}")
        }
        Cause::PassedPawn { square } => format!("gives {actor} a passed pawn on {square}"),
        Cause::KeySquareLost { pawn } => format!(
            "gives up the key squares of the pawn on {pawn}, without which it cannot be forced through"
        ),
        Cause::PawnEnding { is_won: true } => "goes into a lost pawn ending".into(),
        Cause::PawnEnding { is_won: false } => "goes into a drawn pawn ending".into(),
        Cause::DoubledPawns { square } => {
            format!("doubles {mover}'s pawns on the {}-file", square.file_letter())
        }
        Cause::IsolatedPawn { square } if is_plain => {
            format!("leaves the pawn on {square} with no pawn to support it")
        }
        Cause::IsolatedPawn { square } => format!("isolates the pawn on {square}"),
        _ => return None,
    })
}
