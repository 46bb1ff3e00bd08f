//! The inputs that look at the position after a move.

use super::{
    Observation, Rows,
    rows::{combine, flag, maybe, role, signed_worth, within, worth},
};
use crate::{
    chess::board::{KING_STEPS, Move, Piece, Role, Square, SquareSet, aligned_step, surroundings},
    engine::tactics::{AttackMap, MoveFeatures, pawns},
};

impl Observation {
    /// All inputs of a move, given its place and log-probability in the first ranking.
    pub fn detail_rows(&self, mv: Move, place: usize, log_probability: f32) -> Rows {
        let features = self.features.of_move(mv);
        let mut rows = self.outline_rows(mv);
        rows.one([within(place as i32, 0, 8), within((-1.5 * log_probability) as i32, 0, 11)]);
        features.describe_surroundings(&mut rows);
        features.describe_safety(&mut rows);
        features.describe_attack(&mut rows);
        features.describe_sequence(&mut rows);
        features.describe_structure(&mut rows);
        self.describe_novelty(&features, &mut rows);
        rows
    }

    /// A chance that was passed over, or a threat that was ignored, has probably not been seen.
    fn describe_novelty(&self, features: &MoveFeatures, rows: &mut Rows) {
        let (mv, before) = (features.mv, &self.features);
        let earlier = self.last_turn.as_ref().filter(|_| self.was_possible(mv));
        let earlier_exchange = earlier.map_or(0, |attacks| attacks.position.exchange_value(mv));
        rows.one_if(
            earlier.is_some(),
            [signed_worth(earlier_exchange), signed_worth(features.exchange)],
        );
        let rescued = before.danger.squares - features.danger.squares;
        rows.one_if(
            !before.danger.squares.is_empty(),
            [
                worth(before.danger.worst_loss),
                flag(!(rescued & self.left_hanging).is_empty()),
                flag(!(rescued - self.left_hanging).is_empty()),
                flag(!(features.danger.squares - self.left_hanging).is_empty()),
            ],
        );
        let repeats = self.earlier_hashes.contains(&features.after.position.hash());
        rows.one_if(repeats, [signed_worth(before.position().material_lead(before.us))]);
    }
}

impl MoveFeatures<'_> {
    fn describe_surroundings(&self, rows: &mut Rows) {
        let (before, mover, position) = (self.before, role(self.role), &self.after.position);
        let (us, kind) = (before.us, |piece: Piece| (before.piece_kind(piece), Piece::COUNT));
        let offset = |from: Square, to: Square, reach: i32| {
            let files = i32::from(to.file()) - i32::from(from.file());
            let ranks = (i32::from(to.rank()) - i32::from(from.rank())) * us.sign();
            [within(files, -reach, reach), within(ranks, -reach, reach)]
        };
        for (centre, reach) in [(self.to, 2), (self.from, 1)] {
            let near = (0..reach).fold(SquareSet::of(centre), |near, _| near.grown());
            let others = (near & position.occupied()) - SquareSet::of(centre);
            let side = 2 * reach as usize + 1;
            let index = |(square, piece): (Square, Piece)| {
                let [files, ranks] = offset(centre, square, reach);
                combine([mover, files, ranks, kind(piece)]).0
            };
            rows.many(6 * side * side * Piece::COUNT, position.placed(others).map(index));
        }
        let in_line = KING_STEPS.iter().filter_map(|&step| {
            let (square, piece) = position.first_along(self.to, step)?;
            let [files, ranks] = offset(self.to, square, 1);
            (square.distance(self.to) > 2).then(|| combine([mover, files, ranks, kind(piece)]).0)
        });
        rows.many(6 * 9 * Piece::COUNT, in_line);
        for (king, square) in [(!us, self.to), (us, self.to), (!us, self.from)] {
            let [files, ranks] = offset(before.position().king(king), square, 5);
            rows.one([mover, files, ranks]);
        }
        for recent in &before.recent[..2] {
            let [files, ranks] =
                offset(recent.map_or(self.to, |recent| recent.mv.landing()), self.to, 3);
            let other = maybe(recent.map(|recent| recent.role));
            rows.one_if(recent.is_some(), [mover, other, files, ranks]);
        }
        rows.one([mover, within(self.mobility_gain(us).div_euclid(2), -5, 5)]);
        rows.one([within(self.mobility_gain(!us), -5, 5)]);
    }

    fn describe_safety(&self, rows: &mut Rows) {
        let (before, mover, us) = (self.before, role(self.role), self.before.us);
        let (own, enemy) = (self.after.control(us), self.after.control(!us));
        rows.one([mover, maybe(enemy.cheapest(self.to)), (own.count(self.to), 3)]);
        rows.one([maybe(own.cheapest(self.to)), (enemy.count(self.to), 3)]);
        rows.one([
            worth(before.danger.worst_loss),
            worth(self.danger.worst_loss),
            flag(self.danger.squares.contains(self.to)),
            flag(before.danger.squares.contains(self.from)),
        ]);
        let newly_hanging = self.danger.squares - before.danger.squares;
        rows.one([
            within(newly_hanging.size() as i32, 0, 2),
            within((before.danger.squares - self.danger.squares).size() as i32, 0, 2),
            flag(newly_hanging.contains(self.to)),
        ]);
        let guarded = (self.after.coverage(self.to) - before.attacks.coverage(self.from))
            & self.after.position.side(us)
            & self.after.control(!us).once;
        rows.many(
            12,
            self.after.position.placed(guarded).map(|(at, piece)| {
                2 * piece.role().index() + usize::from(before.danger.squares.contains(at))
            }),
        );
        // A long diagonal or a backward capture is what people overlook.
        let hunter = self
            .after
            .position
            .placed(self.danger.squares)
            .max_by_key(|(_, piece)| piece.role())
            .and_then(|(prey, _)| {
                self.after
                    .position
                    .placed(self.after.position.attackers(prey, self.after.position.side(!us)))
                    .map(|(at, piece)| (at.distance(prey), piece.role()))
                    .min()
            });
        rows.one_if(
            hunter.is_some(),
            [maybe(hunter.map(|(_, role)| role)), within(hunter.map_or(0, |(far, _)| far), 1, 5)],
        );
        rows.one([within(self.king_attack_gain(!us), -3, 3), flag(self.role == Role::King)]);
    }

    fn describe_attack(&self, rows: &mut Rows) {
        let (before, mover, us, position) =
            (self.before, role(self.role), self.before.us, &self.after.position);
        let is_safe = flag(self.exchange >= 0);
        let defence = self.after.control(!us);
        let target = |(at, piece): (Square, Piece)| {
            (self.role.index() * 6 + piece.role().index()) * 3 + defence.count(at)
        };
        rows.many(6 * 6 * 3, position.placed(self.targets()).map(target));
        let new_threats = self.threat.squares - before.chance.squares;
        rows.one([
            worth(before.chance.worst_loss),
            worth(self.threat.worst_loss),
            is_safe,
            flag(self.victim.is_some()),
        ]);
        rows.one([
            within(new_threats.size() as i32, 0, 2),
            flag(!(new_threats - self.targets()).is_empty()),
            flag(position.in_check()),
            is_safe,
        ]);
        let replies = if position.in_check() { position.legal_move_list().len() as i32 } else { 0 };
        rows.one_if(
            position.in_check(),
            [within(replies, 0, 5), is_safe, flag(self.targets().contains(position.king(!us)))],
        );
        let ambush = self.ambush();
        rows.one_if(
            ambush.is_some(),
            [
                mover,
                maybe(ambush.map(|(role, _)| role)),
                flag(ambush.is_some_and(|(_, screen)| screen == us)),
            ],
        );
        rows.one([within(self.king_attack_gain(us), -3, 4), mover]);
        let (zone, attack) = (surroundings(position.king(!us)), self.after.control(us));
        let flights = zone - position.side(!us) - attack.once;
        let weak_spots = (zone & attack.twice) - defence.twice;
        let old_spots =
            (zone & before.attacks.control(us).twice) - before.attacks.control(!us).twice;
        rows.one([within(flights.size() as i32, 0, 4), flag(!(weak_spots - old_spots).is_empty())]);
        let zone = surroundings(position.king(us));
        let exposed = |attacks: &AttackMap| {
            !((zone & attacks.control(!us).twice) - attacks.control(us).twice).is_empty()
        };
        rows.one([flag(exposed(&before.attacks)), flag(exposed(&self.after))]);
        for king in [position.king(!us), before.position().king(us)] {
            let nearing = i32::from(self.from.distance(king)) - i32::from(self.to.distance(king));
            rows.one([mover, within(self.to.distance(king), 1, 5), within(nearing, -1, 1)]);
        }
    }

    fn describe_sequence(&self, rows: &mut Rows) {
        let (before, captures) = (self.before, flag(self.victim.is_some()));
        for recent in before.recent {
            let (from, to) = recent
                .map_or((self.from, self.to), |recent| (recent.mv.from(), recent.mv.landing()));
            let (is_known, was_capture) =
                (recent.is_some(), recent.is_some_and(|recent| recent.victim.is_some()));
            let reach = before.attacks.coverage(to);
            rows.one_if(
                is_known,
                [
                    within(self.to.distance(to), 0, 4),
                    captures,
                    flag(was_capture),
                    flag(self.to == from),
                ],
            );
            rows.one_if(
                is_known,
                [
                    within(self.from.distance(to), 0, 3),
                    flag(reach.contains(self.from)),
                    flag(reach.contains(self.to)),
                    flag(self.after.coverage(self.to).contains(to)),
                ],
            );
        }
        // A move that the last one made way for is often the point of it.
        let is_enabled = before.recent[1].is_some_and(|own| {
            let (vacated, step) = (own.mv.from(), aligned_step(self.from, self.to));
            step != 0
                && aligned_step(self.from, vacated) == step
                && self.from.distance(vacated) <= self.from.distance(self.to)
        });
        rows.one([role(self.role), flag(self.moves_same_piece()), flag(is_enabled)]);
    }

    fn describe_structure(&self, rows: &mut Rows) {
        let (us, mover, before, after) =
            (self.before.us, role(self.role), self.before.position(), &self.after.position);
        let rank = within(self.to.relative(us).rank(), 1, 6);
        rows.one([
            mover,
            (pawns::file_state(before, us, self.from.file()), 4),
            (pawns::file_state(after, us, self.to.file()), 4),
        ]);
        rows.one_if(
            pawns::is_outpost(after, us, self.to),
            [mover, rank, flag(pawns::is_passed(after, us, self.to))],
        );
        let changes_structure =
            self.victim == Some(Role::Pawn) || self.victim.is_some() && self.role == Role::Pawn;
        let damage = |color| {
            if changes_structure {
                pawns::weaknesses(after, color) - pawns::weaknesses(before, color)
            } else {
                0
            }
        };
        rows.one_if(changes_structure, [within(damage(us), -2, 2), within(damage(!us), -2, 2)]);
        let pawn_can_chase = before
            .pieces(!us, Role::Pawn)
            .pawn_targets(!us)
            .contains(self.to.step(us.forward()).unwrap_or(self.to));
        rows.one_if(pawn_can_chase, [mover]);
        let nearest_pawn = |square: Square| {
            before.role(Role::Pawn).map(|pawn| i32::from(pawn.distance(square))).min().unwrap_or(0)
        };
        let king_walk = if self.role == Role::King {
            (nearest_pawn(self.to), nearest_pawn(self.from))
        } else {
            (0, 0)
        };
        rows.one_if(
            self.role == Role::King,
            [within(king_walk.0, 0, 4), within(king_walk.0 - king_walk.1, -1, 1)],
        );
    }
}
