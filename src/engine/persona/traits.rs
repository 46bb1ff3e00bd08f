//! The named features of a move that a personality can have a taste for.

use crate::{
    chess::board::{Move, Role, Square, surroundings},
    engine::tactics::{MoveFeatures, PositionFeatures, pawns},
};

/// A value for each of [`TRAITS`].
pub type Traits = [f32; TRAITS.len()];

pub struct Trait {
    /// Its key in a personality file.
    pub key: &'static str,
    /// Completes "likes ...".
    pub meaning: &'static str,
    /// 1 for a move that has the feature; a few are matters of degree, from -1 to 1.
    measure: fn(&MoveFeatures) -> f32,
}

const fn named(
    key: &'static str,
    meaning: &'static str,
    measure: fn(&MoveFeatures) -> f32,
) -> Trait {
    Trait { key, meaning, measure }
}

pub const TRAITS: [Trait; 50] = [
    named("checks", "giving check", |p| p.after.position.in_check().into()),
    named("king_attack", "aiming pieces at the enemy king", |p| {
        degree(p.king_attack_gain(p.before.us), 3)
    }),
    named("king_hunt", "bringing pieces near the enemy king", |p| {
        if p.is_piece() { degree(p.nearing_enemy_king(), 3) } else { 0.0 }
    }),
    named("threats", "threatening to win material", |p| {
        (!(p.threat.squares - p.before.chance.squares).is_empty()).into()
    }),
    named("traps", "lining up pins, skewers and discovered attacks", |p| {
        p.ambush().is_some_and(|(role, _)| role >= Role::Rook).into()
    }),
    named("pawn_storms", "pushing pawns at the enemy king", |p| p.is_pawn_storm().into()),
    named("invasions", "planting pieces in the enemy half", |p| {
        (p.is_piece() && p.is_quiet() && p.rank() >= 4).into()
    }),
    named("pawn_sacrifices", "offering pawns", |p| (1..200).contains(&p.offered()).into()),
    named("piece_sacrifices", "offering pieces", |p| (p.offered() >= 200).into()),
    named("captures", "capturing", |p| (!p.is_quiet()).into()),
    named("pawn_grabbing", "taking pawns with pieces", |p| {
        (p.is_piece() && p.victim == Some(Role::Pawn) && p.exchange > 0).into()
    }),
    named("pawn_trades", "trading pawns", |p| p.trades(&[Role::Pawn]).into()),
    named("minor_trades", "trading knights and bishops", |p| {
        p.trades(&[Role::Knight, Role::Bishop]).into()
    }),
    named("rook_trades", "trading rooks", |p| p.trades(&[Role::Rook]).into()),
    named("queen_trades", "trading queens", |p| {
        (p.trades(&[Role::Queen]) || p.role == Role::Queen && p.offers_trade()).into()
    }),
    named("trade_offers", "offering to trade pieces", |p| p.offers_trade().into()),
    named("simplifying", "trading when ahead", |p| {
        (p.is_ahead() && (p.offers_trade() || p.trades(&Role::PROMOTIONS))).into()
    }),
    named("bishop_pair", "bishops over knights", |p| {
        f32::from(p.takes(Role::Knight, Role::Bishop))
            - f32::from(p.takes(Role::Bishop, Role::Knight))
    }),
    named("pawn_moves", "pawn moves", |p| p.is_push().into()),
    named("pawn_breaks", "pawn breaks", |p| {
        (p.is_push() && p.after.position.is_attacked_by_pawn(p.to, !p.before.us)).into()
    }),
    named("centre_pawns", "pushing centre pawns", |p| {
        (p.is_push() && matches!(p.to.file(), 3 | 4)).into()
    }),
    named("bishop_pawns", "pushing the f-pawn", |p| (p.is_push() && p.to.file() == 5).into()),
    named("rook_pawns", "pushing rook pawns", |p| {
        (p.is_push() && matches!(p.to.file(), 0 | 7)).into()
    }),
    named("queenside_pawns", "pushing queenside pawns", |p| {
        (p.is_push() && p.to.file() <= 2).into()
    }),
    named("locked_pawns", "locking the pawns", |p| (p.is_push() && p.is_blocked_by_pawn()).into()),
    named("passed_pawns", "making and pushing passed pawns", |p| {
        (p.role == Role::Pawn && pawns::is_passed(&p.after.position, p.before.us, p.to)).into()
    }),
    named("sound_pawns", "sounder pawns than the opponent's", |p| degree(p.structure_gain(), 2)),
    named("space", "gaining space with pawns", |p| (p.is_push() && p.rank() >= 4).into()),
    named("knight_moves", "knight moves", |p| (p.role == Role::Knight).into()),
    named("bishop_moves", "bishop moves", |p| (p.role == Role::Bishop).into()),
    named("rook_moves", "rook moves", |p| (p.role == Role::Rook).into()),
    named("queen_moves", "queen moves", |p| (p.role == Role::Queen).into()),
    named("king_moves", "king moves", |p| (p.role == Role::King && !p.mv.is_castle()).into()),
    named("development", "bringing pieces off the back rank", |p| {
        (p.is_piece() && p.from.relative(p.before.us).rank() == 0 && p.rank() > 0).into()
    }),
    named("centralisation", "centralising pieces", |p| {
        if p.is_piece() {
            degree(i32::from(p.from.centre_distance()) - i32::from(p.to.centre_distance()), 3)
        } else {
            0.0
        }
    }),
    named("mobility", "freeing its own pieces", |p| degree(p.mobility_gain(p.before.us), 8)),
    named("restriction", "cramping the opponent's pieces", |p| {
        if p.is_quiet() { degree(-p.mobility_gain(!p.before.us), 4) } else { 0.0 }
    }),
    named("advances", "going forward", |p| degree(p.advance().max(0), 3)),
    named("retreats", "regrouping backwards", |p| (p.advance() < 0 && p.is_quiet()).into()),
    named("long_moves", "long moves", |p| degree(i32::from(p.from.distance(p.to)) - 1, 4)),
    named("manoeuvres", "moving the same piece again", |p| {
        (p.moves_same_piece() && p.is_quiet()).into()
    }),
    named("open_files", "rooks on open files", |p| {
        (p.role == Role::Rook
            && p.from.file() != p.to.file()
            && pawns::file_state(&p.after.position, p.before.us, p.to.file()).is_multiple_of(2))
        .into()
    }),
    named("outposts", "outposts", |p| {
        (matches!(p.role, Role::Knight | Role::Bishop)
            && p.rank() >= 3
            && p.is_quiet()
            && pawns::is_outpost(&p.after.position, p.before.us, p.to))
        .into()
    }),
    named("kingside_play", "the kingside over the queenside", |p| {
        (f32::from(p.to.file()) - 3.5) / 3.5
    }),
    named("wing_play", "the wings over the centre", |p| (!matches!(p.to.file(), 2..=5)).into()),
    named("short_castling", "castling short", |p| (p.mv.is_castle() && p.mv.is_kingside()).into()),
    named("long_castling", "castling long", |p| (p.mv.is_castle() && !p.mv.is_kingside()).into()),
    named("king_shelter", "leaving the king's pawns at home", |p| {
        -f32::from(
            p.role == Role::Pawn
                && surroundings(p.own_king()).contains(p.from)
                && p.own_king().centre_distance() > 3,
        )
    }),
    named("defence", "warding off attacks on its king", |p| {
        degree(-p.king_attack_gain(!p.before.us), 2)
    }),
    named("overprotection", "keeping its pieces guarded", |p| degree(p.guarded_gain(), 2)),
];

fn degree(amount: i32, full: i32) -> f32 {
    amount.clamp(-full, full) as f32 / full as f32
}

impl PositionFeatures {
    pub fn traits(&self, mv: Move) -> Traits {
        let move_features = self.of_move(mv);
        TRAITS.each_ref().map(|named| (named.measure)(&move_features))
    }
}

impl MoveFeatures<'_> {
    fn is_piece(&self) -> bool {
        !matches!(self.role, Role::Pawn | Role::King)
    }

    fn is_quiet(&self) -> bool {
        self.victim.is_none()
    }

    fn is_push(&self) -> bool {
        self.role == Role::Pawn && self.is_quiet()
    }

    fn rank(&self) -> u8 {
        self.to.relative(self.before.us).rank()
    }

    fn own_king(&self) -> Square {
        self.before.position().king(self.before.us)
    }

    fn nearing_enemy_king(&self) -> i32 {
        let king = self.before.position().king(!self.before.us);
        i32::from(self.from.distance(king)) - i32::from(self.to.distance(king))
    }

    fn is_pawn_storm(&self) -> bool {
        let file = self.before.position().king(!self.before.us).file();
        self.is_push()
            && self.rank() >= 3
            && !matches!(file, 3 | 4)
            && self.to.file().abs_diff(file) <= 1
    }

    fn is_blocked_by_pawn(&self) -> bool {
        let us = self.before.us;
        self.to
            .step(us.forward())
            .is_some_and(|ahead| self.after.position.pieces(!us, Role::Pawn).contains(ahead))
    }

    /// The material that the move gives away or leaves to be taken, beyond what it takes.
    fn offered(&self) -> i32 {
        let elsewhere = if self.danger.squares.contains(self.to) || self.after.position.in_check() {
            0
        } else {
            self.danger.worst_loss
        };
        (-self.exchange)
            .max(elsewhere - self.victim.map_or(0, Role::value).max(self.threat.worst_loss))
    }

    fn takes(&self, role: Role, victim: Role) -> bool {
        self.role == role && self.victim == Some(victim) && self.exchange == 0
    }

    fn trades(&self, roles: &[Role]) -> bool {
        self.exchange == 0
            && roles.contains(&self.role)
            && self.victim.is_some_and(|victim| roles.contains(&victim))
    }

    fn offers_trade(&self) -> bool {
        let taker = self.after.control(!self.before.us).cheapest(self.to);
        self.is_piece()
            && self.is_quiet()
            && self.exchange == 0
            && taker.is_some_and(|role| role.value() == self.role.value())
    }

    fn is_ahead(&self) -> bool {
        self.before.position().material_lead(self.before.us) > 0
    }

    fn structure_gain(&self) -> i32 {
        let us = self.before.us;
        let lead = |position| pawns::weaknesses(position, !us) - pawns::weaknesses(position, us);
        if self.is_quiet() { 0 } else { lead(&self.after.position) - lead(self.before.position()) }
    }

    fn guarded_gain(&self) -> i32 {
        let us = self.before.us;
        let [before, after] = [&self.before.attacks, &self.after]
            .map(|attacks| (attacks.position.side(us) & attacks.control(us).once).size() as i32);
        after - before
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::game::{Game, parse_move};

    fn has(moves: &str, mv: &str, key: &str) -> bool {
        let game = Game::of("", moves);
        let traits = PositionFeatures::of(&game).traits(parse_move(game.position(), mv).unwrap());
        traits[TRAITS.iter().position(|named| named.key == key).unwrap()] > 0.0
    }

    #[test]
    fn moves_have_the_traits_that_a_player_would_name() {
        let italian = "e4 e5 Nf3 Nc6 Bc4 Bc5";
        for (moves, mv, key) in [
            (italian, "Bxf7+", "piece_sacrifices"),
            (italian, "Bxf7+", "checks"),
            (italian, "b4", "pawn_sacrifices"),
            (italian, "O-O", "short_castling"),
            (italian, "Be2", "retreats"),
            ("d4 d5", "c4", "pawn_breaks"),
            ("d4 e6 c4 Nf6", "Bg5", "traps"),
            ("e4 e6 d4 d5", "e5", "locked_pawns"),
            ("d4 d6 c4 e5 dxe5 dxe5", "Qxd8+", "queen_trades"),
        ] {
            assert!(has(moves, mv, key), "{mv} {key}");
        }
        assert!(!has(italian, "d3", "pawn_sacrifices"));
        assert!(!has("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6", "piece_sacrifices"));
    }
}
