//! Shows the way on in won positions, where the network knows little more than that it is winning.

use crate::chess::board::{Color, Position, Role, Square};

const MAX_SCORE: i32 = 4000;
const WON_ENDING: i32 = 600;
/// Between these scores, the share of a lead in material that is credited rises to its most.
const CLEARLY_BETTER: i32 = 100;
const WINNING: i32 = 400;
const MATERIAL_PERCENT: i32 = 50;
const MAX_LEAD: i32 = 600;

/// Makes material that has been won count for more than a promise of the same size.
#[inline(always)]
pub fn credit_material(position: &Position, score: i32) -> i32 {
    let lead = (score.signum() * position.material_lead(position.turn())).clamp(0, MAX_LEAD);
    let share = MATERIAL_PERCENT * (score.abs().clamp(CLEARLY_BETTER, WINNING) - CLEARLY_BETTER);
    score + score.signum() * lead * share / (100 * (WINNING - CLEARLY_BETTER))
}

/// Corrects the score for the side to move, where one side has no more than its king and pawns.
#[inline]
pub(super) fn lead_to_mate(position: &Position, score: i32) -> i32 {
    let us = position.turn();
    let score =
        match (position.non_pawn_pieces(us).is_empty(), position.non_pawn_pieces(!us).is_empty()) {
            (false, true) => against_king_and_pawns(position, us, score),
            (true, false) => -against_king_and_pawns(position, !us, -score),
            _ => score,
        };
    score.clamp(-MAX_SCORE, MAX_SCORE)
}

fn against_king_and_pawns(position: &Position, strong: Color, score: i32) -> i32 {
    let is_bare = position.has_bare_king(!strong);
    if !can_force_mate(position, strong) {
        let is_dead = is_bare && position.role(Role::Pawn).is_empty();
        return if is_dead { 0 } else { score };
    }
    let won = WON_ENDING + position.material_lead(strong);
    // The cap keeps taking the last pawn attractive.
    if is_bare { won + progress(position, strong) } else { score.min(won) }
}

fn can_force_mate(position: &Position, side: Color) -> bool {
    let (bishops, knights) =
        (position.pieces(side, Role::Bishop), position.pieces(side, Role::Knight));
    let dark = bishops.filter(|square| square.is_dark()).count();
    !(position.non_pawn_pieces(side) - bishops - knights).is_empty()
        || dark > 0 && dark < bishops.size()
        || !bishops.is_empty() && !knights.is_empty()
        || knights.size() >= 3
}

fn progress(position: &Position, strong: Color) -> i32 {
    let (hunter, prey) = (position.king(strong), position.king(!strong));
    let apart = hunter.file().abs_diff(prey.file()) + hunter.rank().abs_diff(prey.rank());
    let closeness = 14 - i32::from(apart);
    let bishops = position.pieces(strong, Role::Bishop);
    let knight = position.role(Role::Knight).first().filter(|_| position.side(strong).size() == 3);
    let cornered = match bishops.first().zip(knight) {
        // These two mate only in a corner of the bishop's colour, with the king and knight near.
        Some((bishop, knight)) => {
            70 * nearness_to_corner(prey, bishop.is_dark())
                + 25 * i32::from(prey.centre_distance())
                + 12 * (7 - i32::from(knight.distance(prey)))
                + 10 * closeness
        }
        None => 35 * i32::from(prey.centre_distance()),
    };
    let pawns = position.pieces(strong, Role::Pawn);
    let advance: u8 = pawns.map(|pawn| strong.relative_rank(pawn.rank())).sum();
    cornered + 14 * closeness + 10 * i32::from(advance)
}

/// From 0 on the long diagonal of the other colour to 7 in a corner of this one.
fn nearness_to_corner(square: Square, dark: bool) -> i32 {
    let file = if dark { square.file() } else { 7 - square.file() };
    (i32::from(file + square.rank()) - 7).abs()
}
