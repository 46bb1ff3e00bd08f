//! A position as the player to move finds it, and what each move would plainly do to it.

use super::attack_map::{AttackMap, Hanging};
use crate::chess::{
    board::{Color, Move, Position, Role, Square, SquareSet, aligned_step},
    game::Game,
};

/// A move that was played a moment ago.
#[derive(Clone, Copy)]
pub struct RecentMove {
    pub mv: Move,
    pub role: Role,
    pub victim: Option<Role>,
}

impl RecentMove {
    pub fn new(before: &Position, mv: Move) -> Self {
        Self { mv, role: before.mover(mv).role(), victim: before.victim(mv) }
    }
}

pub struct PositionFeatures {
    pub attacks: AttackMap,
    pub us: Color,
    /// The opponent's last move, this side's, and the opponent's before that.
    pub recent: [Option<RecentMove>; 3],
    /// This side's pieces that hang.
    pub danger: Hanging,
    /// Likewise for the opponent.
    pub chance: Hanging,
}

impl PositionFeatures {
    pub fn of(game: &Game) -> Self {
        Self::new(
            game.position(),
            [0, 1, 2]
                .map(|back| game.recent_move(back).map(|(before, mv)| RecentMove::new(before, mv))),
        )
    }

    pub fn new(position: &Position, recent: [Option<RecentMove>; 3]) -> Self {
        let (attacks, us) = (AttackMap::new(position), position.turn());
        Self { danger: attacks.hanging(us), chance: attacks.hanging(!us), attacks, us, recent }
    }

    pub fn position(&self) -> &Position {
        &self.attacks.position
    }

    /// Whether a move takes back on the square where the opponent has just captured.
    pub fn is_recapture(&self, mv: Move) -> bool {
        self.recent[0].is_some_and(|last| last.victim.is_some() && last.mv.to() == mv.to())
    }

    pub fn of_move(&self, mv: Move) -> MoveFeatures<'_> {
        let (position, after) = (self.position(), self.attacks.after(mv));
        MoveFeatures {
            before: self,
            mv,
            role: position.mover(mv).role(),
            from: mv.from(),
            to: mv.landing(),
            victim: position.victim(mv),
            exchange: position.exchange_value(mv),
            danger: after.hanging(self.us),
            threat: after.hanging(!self.us),
            after,
        }
    }
}

/// What one move would plainly do.
pub struct MoveFeatures<'a> {
    pub before: &'a PositionFeatures,
    pub mv: Move,
    pub role: Role,
    pub from: Square,
    pub to: Square,
    pub victim: Option<Role>,
    pub exchange: i32,
    pub after: AttackMap,
    /// What would hang afterwards, as in [`PositionFeatures`].
    pub danger: Hanging,
    pub threat: Hanging,
}

impl MoveFeatures<'_> {
    /// The ranks that the piece goes forward.
    pub fn advance(&self) -> i32 {
        (i32::from(self.to.rank()) - i32::from(self.from.rank())) * self.before.us.sign()
    }

    /// The enemy pieces that the moved piece attacks.
    pub fn targets(&self) -> SquareSet {
        self.after.coverage(self.to) & self.after.position.side(!self.before.us)
    }

    /// The dearest enemy piece that a moved slider aims at through one other piece, with the
    /// side of that screen.
    pub fn ambush(&self) -> Option<(Role, Color)> {
        let position = &self.after.position;
        if !self.role.slides() {
            return None;
        }
        let behind = position
            .placed(self.after.coverage(self.to) & position.occupied())
            .filter_map(|(at, screen)| {
                let (_, piece) = position.first_along(at, aligned_step(self.to, at))?;
                (piece.color() != self.before.us).then_some((piece.role(), screen.color()))
            });
        behind.max_by_key(|&(role, _)| role)
    }

    /// The change in this side's attacks round the enemy king, or in the enemy's round this one.
    pub fn king_attack_gain(&self, attacker: Color) -> i32 {
        self.after.control(attacker).king_attacks
            - self.before.attacks.control(attacker).king_attacks
    }

    pub fn mobility_gain(&self, color: Color) -> i32 {
        self.after.control(color).mobility - self.before.attacks.control(color).mobility
    }

    pub fn moves_same_piece(&self) -> bool {
        self.before.recent[1].is_some_and(|own| own.mv.landing() == self.from)
    }
}
