//! What can be wrong with a move, as data.

use serde::{Deserialize, Serialize};

use super::material::Material;
use crate::{
    chess::board::{Role, Square},
    engine::tactics::Placed,
};

/// A cause, and the moves that bear it out.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Claim {
    #[serde(flatten)]
    pub cause: Cause,
    /// Whether it is what the better line would have done, and not what the punishing line does.
    pub missed: bool,
    /// The half-moves of that line that show it; 0 where the error itself does.
    pub plies: usize,
}

/// The actor is the side that starts the line. Pieces stand where they do after the claim's plies,
/// or where they are taken.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Cause {
    // What the error itself does.
    /// The punishing line was threatened already.
    IgnoredThreat,
    /// It takes a piece that is defended, and loses by the exchange.
    LosingCapture {
        target: Placed,
        guard: Placed,
    },
    /// It takes the right piece with the wrong one.
    WrongCapture {
        piece: Role,
    },
    UnsafeSquare {
        piece: Placed,
        attacker: Placed,
    },
    /// The piece that moved was guarding the square that the reply goes to.
    GuardLeft {
        guard: Role,
        square: Square,
        ward: Option<Role>,
    },
    GuardBlocked {
        guard: Placed,
        square: Square,
        ward: Option<Role>,
    },
    /// The piece that moved stood in the way of this one.
    LineOpened {
        attacker: Placed,
    },
    /// A pawn in front of the king moves from here.
    KingWeakened {
        square: Square,
    },
    /// It does nothing for these pieces, which have yet to come out.
    SlowDevelopment {
        undeveloped: Vec<Placed>,
    },
    /// The piece that moved is chased away again in the opening.
    LostTime {
        piece: Placed,
    },
    KingInCentre {
        square: Square,
    },
    /// The piece that moved has only so many safe moves left.
    PassivePiece {
        piece: Placed,
        moves: usize,
    },

    // Tactics.
    /// In so many moves at most; `None` for a long one.
    Mate {
        moves: Option<i32>,
    },
    BackRankMate {
        moves: i32,
    },
    /// The pieces that mate, where they stand at first, and the squares that they check on.
    MatingAttack {
        attackers: Vec<Placed>,
        squares: Vec<Square>,
    },
    HangingPiece {
        piece: Placed,
    },
    Outnumbered {
        piece: Placed,
        attackers: usize,
        defenders: usize,
    },
    /// It is defended, but worth more than the attacker.
    AttackedPiece {
        piece: Placed,
        attacker: Role,
    },
    Recapture {
        piece: Placed,
    },
    TrappedPiece {
        piece: Placed,
    },
    Fork {
        targets: [Placed; 2],
    },
    /// Two targets at once, which need not be pieces or have one attacker.
    DoubleAttack {
        targets: [Placed; 2],
    },
    Pin {
        pinned: Placed,
        behind: Placed,
    },
    PinnedTarget {
        pinned: Placed,
        behind: Placed,
    },
    PinnedDefender {
        pinned: Placed,
        behind: Placed,
    },
    Skewer {
        front: Placed,
        behind: Placed,
    },
    DiscoveredAttack {
        attacker: Placed,
        target: Placed,
    },
    /// The defender of a square is taken.
    DefenderRemoved {
        defender: Placed,
        square: Square,
        ward: Option<Role>,
    },
    /// It is lured or driven away.
    Deflection {
        defender: Placed,
        square: Square,
        ward: Option<Role>,
    },
    Overload {
        defender: Placed,
        squares: [Square; 2],
    },
    /// A check or capture comes before the recapture on this square.
    InBetweenMove {
        square: Square,
        is_check: bool,
    },
    /// `price` is the piece that it would cost to take the new one.
    Promotion {
        square: Square,
        price: Option<Placed>,
    },
    /// Pawns alone are won.
    Pawn(Material),
    Material(Material),

    // Threats and the king.
    /// `square` is where the mate is given.
    MateThreat {
        square: Square,
        moves: i32,
    },
    ForkThreat {
        square: Square,
    },
    Threat {
        target: Placed,
    },
    /// The piece is attacked, and moves away.
    Tempo {
        piece: Placed,
    },
    /// The better move guards the square that this piece goes to in the reply, or leaves it.
    Prevention {
        piece: Role,
        square: Square,
        ward: Option<Role>,
        is_flight: bool,
    },
    KingAttack {
        attackers: Vec<Placed>,
        squares: Vec<Square>,
    },
    KingDriven {
        square: Square,
    },
    /// The king loses the pawn that covered it here.
    KingOpened {
        square: Square,
    },
    CastlingLost,
    Castling,

    // Draws.
    Stalemate {
        king: Square,
    },
    PerpetualCheck,
    Repetition,
    FiftyMoves,
    /// Too little is left to win with.
    DrawnMaterial,
    /// The king holds the corner that a rook's pawn must promote on.
    Fortress {
        corner: Square,
    },
    OppositeBishops,

    // Endings.
    /// One is made.
    PassedPawn {
        square: Square,
    },
    PawnAdvance {
        square: Square,
    },
    /// The pawn that starts here promotes; in a race, before the rival does.
    PawnPromotes {
        square: Square,
    },
    PawnRace {
        square: Square,
        rival: Square,
    },
    Opposition,
    KeySquare {
        square: Square,
        pawn: Square,
    },
    /// The king stood on a key square of the pawn, and no longer does.
    KeySquareLost {
        pawn: Square,
    },
    ActiveKing {
        square: Square,
    },
    /// The last pieces are traded, and the actor wins or else draws.
    PawnEnding {
        is_won: bool,
    },
    /// These are traded, with the actor ahead in material.
    TradeWhenAhead {
        piece: Role,
    },
    /// The queens are traded, and so the attack on the actor's king ends.
    AttackTraded,

    // Positions.
    DoubledPawns {
        square: Square,
    },
    IsolatedPawn {
        square: Square,
    },
    BishopPair,
    Outpost {
        piece: Placed,
    },
    OpenFile {
        square: Square,
    },
    /// A piece gets into the other side's camp.
    Invasion {
        piece: Placed,
    },
    Space {
        square: Square,
    },
    PawnBreak {
        square: Square,
        target: Square,
    },
    /// The safe moves of the actor's pieces, and of the other side's.
    Activity {
        moves: [usize; 2],
    },
}

impl Cause {
    /// Whether it is the error's own doing, where so many half-moves of the reply show it.
    pub(super) fn is_fault(&self, plies: usize) -> bool {
        plies == 0
            || matches!(
                self,
                Self::IgnoredThreat
                    | Self::LosingCapture { .. }
                    | Self::UnsafeSquare { .. }
                    | Self::GuardLeft { .. }
                    | Self::GuardBlocked { .. }
                    | Self::LineOpened { .. }
                    | Self::LostTime { .. }
            )
    }

    /// Whether it tells a solver which move was right.
    pub(super) fn hints_at_solution(&self) -> bool {
        matches!(self, Self::WrongCapture { .. } | Self::KingInCentre { .. })
    }
}
