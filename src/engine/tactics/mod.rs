//! What a position, a move or a line shows: attack maps, hanging pieces, forks, pins. No prose.

mod attack_map;
mod combination;
mod features;
mod judgement;
mod motifs;
pub mod pawns;
mod placed;

pub use attack_map::AttackMap;
pub use combination::{Combination, Sequence, sacrificed};
pub use features::{MoveFeatures, PositionFeatures, RecentMove};
pub use judgement::Judgement;
pub use motifs::{Finding, Motif, PinUsage, Theme};
pub use placed::Placed;
