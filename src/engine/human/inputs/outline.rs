//! The inputs of a move that are known without making it.

use super::{
    Observation, PLACEMENTS, Rows,
    rows::{flag, maybe, reached, role, signed_worth, within, worth},
};
use crate::chess::board::{Move, Role, Square};

impl Observation {
    pub fn outline_rows(&self, mv: Move) -> Rows {
        let (before, position, us) = (&self.features, self.features.position(), self.features.us);
        let (piece, from, to) = (position.mover(mv), mv.from(), mv.landing());
        let (own, enemy) = (before.attacks.control(us), before.attacks.control(!us));
        let (victim, exchange) = (position.victim(mv), position.exchange_value(mv));
        let (mover, captures, is_safe) =
            (role(piece.role()), flag(victim.is_some()), flag(exchange >= 0));
        let mut rows = Rows::default();

        rows.many(2 * PLACEMENTS, self.placements(mv));
        let advance = (i32::from(to.rank()) - i32::from(from.rank())) * us.sign();
        rows.one([mover, within(advance, -4, 4), within(from.file().abs_diff(to.file()), 0, 4)]);
        rows.one_if(mv.is_castle(), [flag(mv.is_kingside())]);
        rows.one_if(mv.promotion().is_some(), [flag(mv.promotion() == Some(Role::Queen))]);
        rows.one([mover, maybe(victim), signed_worth(exchange)]);
        for square in [from, to] {
            let counts = [(own.count(square), 3), (enemy.count(square), 3)];
            rows.one([mover, maybe(enemy.cheapest(square)), counts[0], counts[1]]);
        }

        let (reach, danger) = (position.coverage(piece, to), before.danger.squares);
        let takes_attacker = position.piece_at(to).is_some()
            && victim.is_some()
            && !(before.attacks.coverage(to) & danger).is_empty();
        rows.one([
            worth(before.danger.worst_loss),
            flag(danger.contains(from)),
            flag(!(reach & danger).is_empty()),
            flag(takes_attacker),
            is_safe,
        ]);
        let targets = reach & position.side(!us);
        let dearest = position.placed(targets).map(|(_, target)| target.role()).max();
        let loose = within((targets - enemy.once).size() as i32, 0, 2);
        rows.one([mover, maybe(dearest), loose, is_safe]);
        let checks = self.checking_squares[piece.role().index()].contains(to);
        rows.one([mover, within(to.distance(position.king(!us)), 1, 5), flag(checks), is_safe]);

        let age = |square: Square| {
            reached(self.ages[square.index()].unwrap_or(u8::MAX), [2, 3, 5, 9, 17, 255])
        };
        rows.one([mover, age(from), flag(self.was_possible(mv)), captures]);
        rows.one_if(
            victim.is_some(),
            [age(to), flag(self.was_possible(mv)), signed_worth(exchange)],
        );
        let last = before.recent[0];
        let last_square = last.map_or(to, |last| last.mv.landing());
        rows.one_if(
            last.is_some(),
            [
                within(to.distance(last_square), 0, 3),
                flag(last.is_some_and(|last| last.victim.is_some())),
                flag(reach.contains(last_square)),
                flag(before.attacks.coverage(last_square).contains(from)),
                is_safe,
            ],
        );
        rows
    }
}
