//! What a player sees on the board without calculating: who covers what, and what hangs.

use crate::chess::board::{
    Color, Move, MoveKind, Piece, Position, Role, Square, SquareSet, surroundings,
};

/// The squares that one side attacks or defends.
#[derive(Clone, Copy, Default)]
pub struct Control {
    by_role: [SquareSet; 6],
    pub once: SquareSet,
    pub twice: SquareSet,
    /// Summed over the side's knights, bishops, rooks and queens: the squares that each can go to.
    pub mobility: i32,
    /// Likewise: the squares that each attacks round the enemy king.
    pub king_attacks: i32,
}

impl Control {
    /// The cheapest role that covers a square.
    pub fn cheapest(&self, square: Square) -> Option<Role> {
        Role::ALL.into_iter().find(|role| self.by_role[role.index()].contains(square))
    }

    /// How many pieces cover a square: 0, 1, or 2 for more.
    pub fn count(&self, square: Square) -> usize {
        usize::from(self.once.contains(square)) + usize::from(self.twice.contains(square))
    }

    fn add(&mut self, role: Role, squares: SquareSet) {
        self.by_role[role.index()] = self.by_role[role.index()] | squares;
        self.twice = self.twice | self.once & squares;
        self.once = self.once | squares;
    }
}

/// One side's pieces that look as if they could be won.
#[derive(Clone, Copy)]
pub struct Hanging {
    pub squares: SquareSet,
    /// The most that one of them would cost.
    pub worst_loss: i32,
}

#[derive(Clone)]
pub struct AttackMap {
    pub position: Position,
    /// Of the piece on each square; stale for empty squares.
    coverage: [SquareSet; 64],
    controls: [Control; 2],
}

impl AttackMap {
    pub fn new(position: &Position) -> Self {
        let mut attacks = Self {
            position: position.clone(),
            coverage: [SquareSet::EMPTY; 64],
            controls: Default::default(),
        };
        attacks.update(position.occupied());
        attacks
    }

    pub fn after(&self, mv: Move) -> Self {
        let mut attacks = self.clone();
        attacks.position.make(mv);
        let is_plain = mv.kind() == MoveKind::Normal;
        attacks.update(if is_plain {
            SquareSet::of(mv.from()) | SquareSet::of(mv.to())
        } else {
            attacks.position.occupied() | self.position.occupied()
        });
        attacks
    }

    fn update(&mut self, changed: SquareSet) {
        let position = &self.position;
        for color in Color::ALL {
            let mut control = Control::default();
            let zone = surroundings(position.king(!color));
            for role in Role::ALL {
                for square in position.pieces(color, role) {
                    let covered = &mut self.coverage[square.index()];
                    if changed.contains(square) || role.slides() && !(*covered & changed).is_empty()
                    {
                        *covered = position.coverage(Piece::new(color, role), square);
                    }
                    control.add(role, *covered);
                    if role.slides() || role == Role::Knight {
                        control.mobility += (*covered - position.side(color)).size() as i32;
                        control.king_attacks += (*covered & zone).size() as i32;
                    }
                }
            }
            self.controls[color.index()] = control;
        }
    }

    /// What the piece on this square attacks or defends.
    pub fn coverage(&self, square: Square) -> SquareSet {
        self.coverage[square.index()]
    }

    pub fn control(&self, color: Color) -> &Control {
        &self.controls[color.index()]
    }

    pub fn hanging(&self, color: Color) -> Hanging {
        let (own, enemy) = (self.control(color), self.control(!color));
        let targets = (self.position.side(color) - self.position.role(Role::King)) & enemy.once;
        let (mut squares, mut worst) = (SquareSet::EMPTY, 0);
        for (square, piece) in self.position.placed(targets) {
            let value = piece.role().value();
            let loss = match enemy.cheapest(square) {
                _ if own.count(square) == 0 => value,
                Some(role) if role != Role::King && role.value() < value => value - role.value(),
                Some(role) if role.value() == value && enemy.count(square) > own.count(square) => {
                    value
                }
                _ => 0,
            };
            if loss > 0 {
                squares.insert(square);
                worst = worst.max(loss);
            }
        }
        Hanging { squares, worst_loss: worst }
    }
}
