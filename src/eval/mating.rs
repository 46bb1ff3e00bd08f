//! Leads the way to mate against a bare king, where the network only knows that it is winning.

use crate::board::{Color, Position, Role, Square};

const MAX_SCORE: i32 = 4000;
const WON_ENDING: i32 = 600;

/// Corrects the network's score for the side to move.
#[inline]
pub(super) fn adjust(position: &Position, score: i32) -> i32 {
    let us = position.turn();
    let score = match (position.officers(us).is_empty(), position.officers(!us).is_empty()) {
        (false, true) => against_king_and_pawns(position, us, score),
        (true, false) => -against_king_and_pawns(position, !us, -score),
        _ => score,
    };
    score.clamp(-MAX_SCORE, MAX_SCORE)
}

fn against_king_and_pawns(position: &Position, strong: Color, score: i32) -> i32 {
    let is_bare = !position.side(!strong).has_several();
    if !can_force_mate(position, strong) {
        let is_dead = is_bare && position.role(Role::Pawn).is_empty();
        return if is_dead { 0 } else { score };
    }
    let won = WON_ENDING + position.material(strong) - position.material(!strong);
    // The cap keeps taking the last pawn attractive.
    if is_bare { won + progress(position, strong) } else { score.min(won) }
}

fn can_force_mate(position: &Position, side: Color) -> bool {
    let (bishops, knights) =
        (position.pieces(side, Role::Bishop), position.pieces(side, Role::Knight));
    let dark = bishops.filter(|square| square.is_dark()).count();
    !(position.officers(side) - bishops - knights).is_empty()
        || dark > 0 && dark < bishops.size()
        || !bishops.is_empty() && !knights.is_empty()
}

fn progress(position: &Position, strong: Color) -> i32 {
    let (hunter, prey) = (position.king(strong), position.king(!strong));
    let apart = hunter.file().abs_diff(prey.file()) + hunter.rank().abs_diff(prey.rank());
    let bishops = position.pieces(strong, Role::Bishop);
    let needs_corner = position.side(strong).size() == 3 && !position.role(Role::Knight).is_empty();
    let cornered = match bishops.first().filter(|_| needs_corner) {
        Some(bishop) => 200 * nearness_to_corner(prey, bishop.is_dark()),
        None => 35 * i32::from(prey.centre_distance()),
    };
    let pawns = position.pieces(strong, Role::Pawn);
    let advance: u8 = pawns.map(|pawn| strong.relative_rank(pawn.rank())).sum();
    cornered + 14 * (14 - i32::from(apart)) + 10 * i32::from(advance)
}

/// From 0 on the long diagonal of the other colour to 7 in a corner of this one.
fn nearness_to_corner(square: Square, dark: bool) -> i32 {
    let file = if dark { square.file() } else { 7 - square.file() };
    (i32::from(file + square.rank()) - 7).abs()
}
