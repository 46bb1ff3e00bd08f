//! What a position or a move shows without a search: attack maps, hanging pieces, pawn structure.

mod attack_map;
mod features;
pub(crate) mod pawns;

pub(crate) use attack_map::AttackMap;
pub(crate) use features::{MoveFeatures, PositionFeatures, RecentMove};
