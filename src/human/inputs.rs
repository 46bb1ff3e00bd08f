//! The inputs of the move model. Each is one of a fixed number of cases, and owns a row of weights.

use arrayvec::ArrayVec;

use crate::{
    board::{KING_STEPS, Piece, Role, Square, aligned_step, surroundings},
    tactics::{AttackMap, MoveFeatures, PositionFeatures, pawns},
};

pub(crate) const BOARD_INPUTS: usize = 2176;
pub(crate) const MOVE_INPUTS: usize = 5120;
/// A role on a square.
pub(crate) const PLACEMENTS: usize = 6 * 64;
const RATING_KNOTS: usize = 8;
/// FIDE and Chess.com ratings are taken to lie this far below Lichess's.
pub(crate) const OTHER_POOL_SHIFT: u32 = 200;

/// Who is moving.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    /// On Lichess's scale.
    pub rating: f32,
    /// From 0 for fast games online to 1 for slow ones over the board.
    pub slowness: f32,
}

impl Mover {
    /// Few online games are above 2200, so from there the model leans on tournament games.
    pub fn rated(rating: u32) -> Self {
        let rating = rating as f32;
        Self { rating, slowness: ((rating - 2200.0) / 300.0).clamp(0.0, 1.0) }
    }

    /// Rows, with how much each counts. The first rows of both tables are kept for these.
    pub fn inputs(self) -> [(usize, f32); 4] {
        let knot = ((self.rating - 800.0) / 300.0).clamp(0.0, RATING_KNOTS as f32 - 1.001);
        let level = knot / 2.0 - 1.5;
        [
            (0, level),
            (1, self.slowness),
            (2 + knot as usize, 1.0 - knot.fract()),
            (3 + knot as usize, knot.fract()),
        ]
    }
}

/// The rows that are on. Groups of cases take their rows in the order in which they are declared.
#[derive(Default)]
pub(crate) struct Rows {
    pub on: ArrayVec<u16, 96>,
    next: usize,
}

/// A case, and the number of cases.
type Case = (usize, usize);

impl Rows {
    fn starting_at(next: usize) -> Self {
        Self { on: ArrayVec::new(), next }
    }

    /// Declares a group with a row for each combination of cases, and turns one on.
    #[inline(always)]
    fn one<const N: usize>(&mut self, cases: [Case; N]) {
        self.one_if(true, cases);
    }

    #[inline(always)]
    fn one_if<const N: usize>(&mut self, applies: bool, cases: [Case; N]) {
        let (index, size) = cases
            .iter()
            .fold((0, 1), |(index, size), &(case, count)| (index * count + case, size * count));
        self.many(size, applies.then_some(index));
    }

    #[inline(always)]
    fn many(&mut self, size: usize, indices: impl IntoIterator<Item = usize>) {
        for index in indices {
            // Only an absurd position has more; it loses the last of them.
            self.on.try_push((self.next + index) as u16).ok();
        }
        self.next += size;
    }
}

fn flag(is_set: bool) -> Case {
    (is_set.into(), 2)
}

fn role(role: Role) -> Case {
    (role.index(), 6)
}

fn maybe(role: Option<Role>) -> Case {
    (role.map_or(6, Role::index), 7)
}

fn within(value: impl Into<i32>, low: i32, high: i32) -> Case {
    ((value.into().clamp(low, high) - low) as usize, (high - low + 1) as usize)
}

/// Nothing, a pawn, the exchange, a piece, a rook or a queen.
fn worth(value: i32) -> Case {
    ([1, 200, 300, 400, 600].iter().filter(|&&step| value >= step).count(), 6)
}

fn signed_worth(value: i32) -> Case {
    (if value < 0 { 5 - worth(-value).0 } else { 5 + worth(value).0 }, 11)
}

impl PositionFeatures {
    fn placement(&self, role: Role, square: Square) -> usize {
        role.index() * 64 + square.relative(self.us).index()
    }

    fn piece_kind(&self, piece: Piece) -> usize {
        piece.index() ^ self.us.index()
    }

    /// The whole board, for plans and openings.
    pub(super) fn board_inputs(&self) -> Rows {
        let position = self.position();
        let mut rows = Rows::starting_at(2 + RATING_KNOTS);
        let seen = |(square, piece): (Square, Piece)| {
            self.piece_kind(piece) * 64 + square.relative(self.us).index()
        };
        rows.many(Piece::COUNT * 64, position.placed(position.occupied()).map(seen));
        for recent in &self.recent[..2] {
            rows.many(
                PLACEMENTS,
                recent.map(|recent| self.placement(recent.role, recent.mv.landing())),
            );
            rows.many(64, recent.map(|recent| recent.mv.from().relative(self.us).index()));
        }
        rows.many(
            PLACEMENTS,
            position
                .placed(self.danger.squares)
                .map(|(square, piece)| self.placement(piece.role(), square)),
        );
        rows.many(64, position.castling_rooks().map(|rook| rook.relative(self.us).index()));
        rows.one([(self.us.index(), 2), within(position.ply() as i32 / 4, 0, 12)]);
        debug_assert!(rows.next <= BOARD_INPUTS);
        rows
    }

    /// What colours the view of every move.
    pub(super) fn mood_inputs(&self) -> Rows {
        let (position, us) = (self.position(), self.us);
        let mut rows = Rows::starting_at(2 + RATING_KNOTS);
        rows.one([within(position.phase() / 2, 0, 12)]);
        rows.one([within(position.ply() as i32 / 6, 0, 15)]);
        rows.one([signed_worth(position.material_lead(us))]);
        rows.one([
            flag(position.in_check()),
            maybe(self.recent[0].and_then(|last| last.victim)),
            maybe(self.recent[1].and_then(|own| own.victim)),
        ]);
        rows.one([worth(self.danger.worst_loss), worth(self.chance.worst_loss)]);
        rows.one([
            within(self.attacks.control(us).king_attacks, 0, 7),
            within(self.attacks.control(!us).king_attacks, 0, 7),
        ]);
        rows.one([
            within(position.non_pawn_pieces(us).size() as i32, 0, 3),
            within(position.non_pawn_pieces(!us).size() as i32, 0, 3),
        ]);
        rows
    }
}

impl MoveFeatures<'_> {
    /// Where the piece comes from and goes to, as rows of the model's plans.
    pub(super) fn placements(&self) -> [usize; 2] {
        [
            self.before.placement(self.role, self.from),
            PLACEMENTS + self.before.placement(self.role, self.to),
        ]
    }

    /// Its rows come after those of the mood.
    pub(super) fn inputs(&self, mood: &Rows) -> Rows {
        let mut rows = Rows::starting_at(mood.next);
        self.describe_path(&mut rows);
        self.describe_safety(&mut rows);
        self.describe_attack(&mut rows);
        self.describe_sequence(&mut rows);
        self.describe_structure(&mut rows);
        debug_assert!(rows.next <= MOVE_INPUTS, "{}", rows.next);
        rows
    }

    fn describe_path(&self, rows: &mut Rows) {
        let (before, mover, position) = (self.before, role(self.role), &self.after.position);
        rows.many(2 * PLACEMENTS, self.placements());
        rows.one([
            mover,
            within(self.advance(), -4, 4),
            within(self.from.file().abs_diff(self.to.file()), 0, 4),
        ]);
        rows.one_if(self.mv.is_castle(), [flag(self.mv.is_kingside())]);
        rows.one_if(
            self.mv.promotion().is_some(),
            [flag(self.mv.promotion() == Some(Role::Queen))],
        );
        let neighbours = KING_STEPS.iter().enumerate().filter_map(|(direction, &step)| {
            let square = self.to.relative(before.us).step(step)?.relative(before.us);
            Some(
                (self.role.index() * 8 + direction) * Piece::COUNT
                    + before.piece_kind(position.piece_at(square)?),
            )
        });
        rows.many(6 * 8 * Piece::COUNT, neighbours);
        rows.one([mover, within(self.mobility_gain(before.us).div_euclid(2), -5, 5)]);
        rows.one([within(self.mobility_gain(!before.us), -5, 5)]);
    }

    fn describe_safety(&self, rows: &mut Rows) {
        let (before, mover, us) = (self.before, role(self.role), self.before.us);
        rows.one([mover, maybe(self.victim)]);
        rows.one([signed_worth(self.exchange), maybe(self.victim)]);
        for (attacks, square) in [(&before.attacks, self.from), (&self.after, self.to)] {
            let (own, enemy) = (attacks.control(us), attacks.control(!us));
            rows.one([mover, maybe(enemy.cheapest(square)), (own.count(square), 3)]);
            rows.one([maybe(own.cheapest(square)), (enemy.count(square), 3)]);
        }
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
