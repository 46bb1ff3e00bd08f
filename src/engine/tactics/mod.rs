//! What a position, a move or a line shows: attack maps, hanging pieces, forks, pins. No prose.

mod attack_map;
mod combination;
mod features;
mod judgement;
mod motifs;
pub(crate) mod pawns;

pub(crate) use attack_map::AttackMap;
pub(crate) use combination::{Combination, sacrificed};
pub(crate) use features::{MoveFeatures, PositionFeatures, RecentMove};
pub(crate) use judgement::Judgement;
pub(crate) use motifs::{Finding, Motif, PinUsage, Placed, Theme};
