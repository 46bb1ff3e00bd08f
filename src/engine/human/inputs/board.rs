//! The inputs that all moves of a position share.

use super::{
    Observation, PLACEMENTS, Rows,
    rows::{flag, maybe, signed_worth, within, worth},
};
use crate::chess::board::{Piece, Square};

impl Observation {
    /// The player and the kind of position.
    pub(super) fn context_rows(&self) -> Rows {
        let (features, position, us) = (&self.features, self.features.position(), self.features.us);
        let mut rows = Rows::default();
        self.mover.describe(&mut rows);
        rows.one([within(position.phase() / 2, 0, 12)]);
        rows.one([within(self.ply.map_or(-1, |ply| ply as i32 / 4), -1, 24)]);
        rows.one([(us.index(), 2)]);
        rows.one([signed_worth(position.material_lead(us))]);
        rows.one([
            flag(position.in_check()),
            maybe(features.recent[0].and_then(|last| last.victim)),
            maybe(features.recent[1].and_then(|own| own.victim)),
        ]);
        rows.one([worth(features.danger.worst_loss), worth(features.chance.worst_loss)]);
        rows.one([
            within(features.attacks.control(us).king_attacks, 0, 7),
            within(features.attacks.control(!us).king_attacks, 0, 7),
        ]);
        rows.one([
            within(position.non_pawn_pieces(us).size() as i32, 0, 3),
            within(position.non_pawn_pieces(!us).size() as i32, 0, 3),
        ]);
        rows.one([within(features.recent.iter().flatten().count() as i32, 0, 3)]);
        rows
    }

    /// The context, then the whole board and the last moves.
    pub fn board_rows(&self) -> Rows {
        let (features, position, us) = (&self.features, self.features.position(), self.features.us);
        let mut rows = self.context_rows();
        let seen = |(square, piece): (Square, Piece)| {
            features.piece_kind(piece) * 64 + square.relative(us).index()
        };
        let attacked = features.attacks.control(us).once & position.side(!us)
            | features.attacks.control(!us).once & position.side(us);
        let hanging = features.danger.squares | features.chance.squares;
        for squares in [position.occupied(), attacked, hanging] {
            rows.many(Piece::COUNT * 64, position.placed(squares).map(seen));
        }
        for recent in &features.recent[..2] {
            let landing = recent.map(|recent| features.placement(recent.role, recent.mv.landing()));
            rows.many(PLACEMENTS, landing);
            rows.many(64, recent.map(|recent| recent.mv.from().relative(us).index()));
        }
        rows.many(64, position.castling_rooks().map(|rook| rook.relative(us).index()));
        rows
    }
}
