//! Solves endings of up to four men, when they are first asked for.
//!
//! A table tells only whether one side can force a win, and calls that side White. It places all
//! men but Black's king, and works on the 64 places of that king at once, as the bits of a word.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
};

use crate::chess::board::{Color, KING_STEPS, Position, Role, Square};

const KNIGHT_STEPS: [i8; 8] = [33, 31, 18, 14, -14, -18, -31, -33];
const ROOK_STEPS: [i8; 4] = [16, 1, -1, -16];
const BISHOP_STEPS: [i8; 4] = [17, 15, -15, -17];
const A_FILE: u64 = 0x0101_0101_0101_0101;
/// A table has up to 1.5 MB, and 4 more with its depths.
const TABLES_KEPT: usize = 60;

/// A man other than a king. A pawn leaves its file only by a capture, which leaves the table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Man {
    is_white: bool,
    role: Role,
    pawn_file: Option<u8>,
}

type Material = [Option<Man>; 2];

/// Where White's king and the two men stand. The square of a man that is absent means nothing.
#[derive(Clone, Copy)]
struct Layout {
    king: Square,
    men: [Square; 2],
}

/// For one layout, sets of places of Black's king.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// With White to move: the legal ones, and those where White wins.
    legal: u64,
    won: u64,
    /// With Black to move, those where White wins.
    lost: u64,
}

struct Table {
    material: Material,
    /// Without pawns, the board is mirrored until White's king stands in one quarter of it.
    is_folded: bool,
    /// How many places each man has.
    places: [usize; 2],
    cells: Vec<Cell>,
    /// For each lost position, White's moves until a mate, a capture or a promotion. It is empty
    /// in a table that was only needed for another.
    depths: Vec<u8>,
}

/// A table, for men that may come in another order than its own.
struct Exit {
    table: Arc<Table>,
    is_swapped: bool,
}

fn bit(square: Square) -> u64 {
    1 << square.index()
}

/// The squares that are a king's step from one of these.
fn around(squares: u64) -> u64 {
    let beside = (squares & !A_FILE) >> 1 | (squares & !(A_FILE << 7)) << 1;
    beside | (squares | beside) << 8 | (squares | beside) >> 8
}

fn tables() -> MutexGuard<'static, HashMap<Material, Arc<Table>>> {
    static TABLES: LazyLock<Mutex<HashMap<Material, Arc<Table>>>> = LazyLock::new(Mutex::default);
    TABLES.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Man {
    fn forward(self) -> i8 {
        if self.is_white { 16 } else { -16 }
    }

    /// Visits each square that it attacks, with the squares on the way there.
    #[inline(always)]
    fn attacks(self, from: Square, occupied: u64, mut visit: impl FnMut(Square, u64)) {
        let pawn_steps = [self.forward() - 1, self.forward() + 1];
        let steps: &[i8] = match self.role {
            Role::Pawn => &pawn_steps,
            Role::Knight => &KNIGHT_STEPS,
            Role::Bishop => &BISHOP_STEPS,
            Role::Rook => &ROOK_STEPS,
            Role::Queen | Role::King => &KING_STEPS,
        };
        for &step in steps {
            let (mut square, mut way) = (from, 0);
            while let Some(next) = square.step(step) {
                visit(next, way);
                if !self.role.slides() || occupied & bit(next) != 0 {
                    break;
                }
                (square, way) = (next, way | bit(next));
            }
        }
    }
}

impl Exit {
    /// `wants_depths` gives them to a table that is solved now, and `needs_depths` to any.
    fn to(mut material: Material, wants_depths: bool, needs_depths: bool) -> Self {
        let is_swapped = material[0] < material[1];
        if is_swapped {
            material.reverse();
        }
        let known = tables().get(&material).cloned();
        let table = known.filter(|table| !(needs_depths && table.depths.is_empty()));
        let table = table.unwrap_or_else(|| {
            let table = Arc::new(Solver::new(material).solve(wants_depths));
            let mut tables = tables();
            if tables.len() >= TABLES_KEPT {
                tables.clear();
            }
            tables.insert(material, table.clone());
            table
        });
        Self { table, is_swapped }
    }

    fn ordered(&self, layout: Layout) -> Layout {
        let [first, second] = layout.men;
        if self.is_swapped { Layout { men: [second, first], ..layout } } else { layout }
    }

    fn read(&self, layout: Layout, part: impl Fn(&Cell) -> u64) -> u64 {
        self.table.read(self.ordered(layout), part)
    }
}

impl Table {
    /// A layout's cell, and the bits of a square's index that were flipped to find it.
    #[inline(always)]
    fn locate(&self, layout: Layout) -> (usize, usize) {
        let king = layout.king.index();
        let (mut cell, flip) = if self.is_folded {
            let flip = (king >> 2 & 1) * 7 + (king >> 5) * 56;
            ((king ^ flip) / 8 * 4 + (king ^ flip) % 8, flip)
        } else {
            (king, 0)
        };
        for (places, square) in self.places.into_iter().zip(layout.men) {
            let place = match places {
                64 => square.index() ^ flip,
                8 => square.index() / 8,
                _ => 0,
            };
            cell = cell * places + place;
        }
        (cell, flip)
    }

    #[inline(always)]
    fn read(&self, layout: Layout, part: impl Fn(&Cell) -> u64) -> u64 {
        let (cell, flip) = self.locate(layout);
        let squares = part(&self.cells[cell]);
        match flip {
            0 => squares,
            7 => squares.reverse_bits().swap_bytes(),
            56 => squares.swap_bytes(),
            _ => squares.reverse_bits(),
        }
    }
}

/// A table in the making.
struct Solver {
    table: Table,
    /// For each man, without and with the other's capture: the tables for it as it is, and then
    /// for each promotion.
    exits: [[[Option<Exit>; 5]; 2]; 2],
}

impl Solver {
    fn new(material: Material) -> Self {
        let exit = |own: usize, captures: bool, promotion: usize| {
            let mut next = material;
            if captures {
                next[1 - own].take()?;
            }
            if promotion > 0 {
                let pawn = material[own].filter(|man| man.role == Role::Pawn)?;
                next[own] =
                    Some(Man { role: Role::PROMOTIONS[promotion - 1], pawn_file: None, ..pawn });
            }
            (next != material).then(|| Exit::to(next, false, false))
        };
        let exits = [0, 1].map(|own| {
            [false, true]
                .map(|captures| std::array::from_fn(|promotion| exit(own, captures, promotion)))
        });
        let places = material.map(|man| man.map_or(1, |man| man.pawn_file.map_or(64, |_| 8)));
        let is_folded = !places.contains(&8);
        let cells = vec![Cell::default(); if is_folded { 16 } else { 64 } * places[0] * places[1]];
        Self { table: Table { material, is_folded, places, cells, depths: Vec::new() }, exits }
    }

    fn men(&self) -> impl Iterator<Item = (usize, Man)> + use<> {
        self.table.material.into_iter().enumerate().filter_map(|(own, man)| Some((own, man?)))
    }

    fn occupied(&self, layout: Layout) -> u64 {
        self.men().fold(bit(layout.king), |occupied, (own, _)| occupied | bit(layout.men[own]))
    }

    /// One for each cell that has no two men on one square.
    fn layouts(&self) -> Vec<Layout> {
        let squares = |man: Option<Man>| match man {
            None => vec![Square::from_index(0)],
            Some(Man { pawn_file: Some(file), .. }) => {
                (1..7).map(|rank| Square::new(file, rank)).collect()
            }
            Some(_) => (0..64).map(Square::from_index).collect(),
        };
        let ([firsts, seconds], mut layouts) = (self.table.material.map(squares), Vec::new());
        for king in (0..64).map(Square::from_index) {
            if self.table.is_folded && (king.file() > 3 || king.rank() > 3) {
                continue;
            }
            for &first in &firsts {
                layouts.extend(seconds.iter().map(|&second| Layout { king, men: [first, second] }));
            }
        }
        let count = 1 + self.men().count() as u32;
        layouts.retain(|&layout| self.occupied(layout).count_ones() == count);
        layouts
    }

    /// The legal places of Black's king: with White to move, and with Black to move.
    fn legal(&self, layout: Layout) -> [u64; 2] {
        let occupied = self.occupied(layout);
        let mut legal = [!occupied & !around(bit(layout.king)); 2];
        for (own, man) in self.men() {
            man.attacks(layout.men[own], occupied, |square, way| {
                if man.is_white {
                    legal[0] &= !bit(square);
                } else if square == layout.king {
                    legal[1] &= way;
                }
            });
        }
        legal
    }

    /// The places of Black's king at which one of this side's men has a move into `part`.
    #[inline(always)]
    fn men_reach(&self, layout: Layout, is_white: bool, part: impl Fn(&Cell) -> u64 + Copy) -> u64 {
        let (occupied, mut reached) = (self.occupied(layout), 0);
        for (own, man) in self.men().filter(|(_, man)| man.is_white == is_white) {
            let has_enemy =
                self.table.material[1 - own].is_some_and(|other| other.is_white != is_white);
            let mut land = |to: Square, way: u64, captures: bool| {
                let (mut next, exits) = (layout, &self.exits[own][usize::from(captures)]);
                next.men[own] = to;
                let found = if man.role == Role::Pawn && matches!(to.rank(), 0 | 7) {
                    exits[1..].iter().flatten().fold(0, |found, exit| found | exit.read(next, part))
                } else if !captures {
                    self.table.read(next, part)
                } else {
                    // A pawn that captures has a table of its new file.
                    let man = Man { pawn_file: man.pawn_file.map(|_| to.file()), ..man };
                    match &exits[0] {
                        Some(exit) if man.pawn_file.is_none() => exit.read(next, part),
                        _ => Exit::to([Some(man), None], false, false)
                            .read(Layout { men: [to; 2], ..next }, part),
                    }
                };
                reached |= found & !way;
            };
            let from = layout.men[own];
            man.attacks(from, occupied, |to, way| {
                if has_enemy && to == layout.men[1 - own] {
                    land(to, way, true);
                } else if occupied & bit(to) == 0 && man.role != Role::Pawn {
                    land(to, way, false);
                }
            });
            if man.role == Role::Pawn && occupied & bit(from.offset(man.forward())) == 0 {
                let passed = from.offset(man.forward());
                land(passed, 0, false);
                let is_at_home = from.rank() == if is_white { 1 } else { 6 };
                if is_at_home && occupied & bit(passed.offset(man.forward())) == 0 {
                    land(passed.offset(man.forward()), bit(passed), false);
                }
            }
        }
        reached
    }

    fn without(&self, victim: usize, layout: Layout, part: impl Fn(&Cell) -> u64) -> u64 {
        self.exits[1 - victim][1][0].as_ref().map_or(0, |exit| exit.read(layout, part))
    }

    /// Where White has a move after which Black is lost.
    fn white_wins(&self, layout: Layout) -> u64 {
        let (lost, occupied) = (|cell: &Cell| cell.lost, self.occupied(layout));
        let mut won = self.men_reach(layout, true, lost);
        for king in KING_STEPS.into_iter().filter_map(|step| layout.king.step(step)) {
            let next = Layout { king, ..layout };
            if occupied & bit(king) == 0 {
                won |= self.table.read(next, lost);
            } else if let Some((victim, _)) =
                self.men().find(|&(own, man)| !man.is_white && layout.men[own] == king)
            {
                won |= self.without(victim, next, lost);
            }
        }
        won
    }

    /// Those of these places at which Black has no move into `part`.
    fn black_lacks(
        &self,
        mut places: u64,
        layout: Layout,
        part: impl Fn(&Cell) -> u64 + Copy,
    ) -> u64 {
        places &= !around(self.table.read(layout, part));
        if places == 0 {
            return 0;
        }
        for (victim, _) in self.men().filter(|(_, man)| man.is_white) {
            places &= !around(self.without(victim, layout, part) & bit(layout.men[victim]));
        }
        places & !self.men_reach(layout, false, part)
    }

    /// Marks each cell from which this side may have moved here, and perhaps a few more.
    fn mark_origins(&self, layout: Layout, is_white: bool, marks: &mut [bool]) {
        for (own, man) in self.men().filter(|(_, man)| man.is_white == is_white) {
            let mut mark = |from: Square| {
                let mut origin = layout;
                origin.men[own] = from;
                marks[self.table.locate(origin).0] = true;
            };
            if man.role == Role::Pawn {
                let steps = [-man.forward(), -2 * man.forward()].into_iter();
                steps.filter_map(|step| layout.men[own].step(step)).for_each(mark);
            } else {
                man.attacks(layout.men[own], self.occupied(layout), |from, _| mark(from));
            }
        }
        for king in KING_STEPS.into_iter().filter_map(|step| layout.king.step(step)) {
            marks[self.table.locate(Layout { king, ..layout }).0] |= is_white;
        }
    }

    /// Works back from the mates, a move at a time, until nothing changes.
    fn solve(mut self, wants_depths: bool) -> Table {
        let layouts = self.layouts();
        for &layout in &layouts {
            let (cell, _) = self.table.locate(layout);
            self.table.cells[cell].legal = self.legal(layout)[0];
        }
        // Each layout with its cell, and with the places where Black to move is not stalemated.
        let mut rows = Vec::new();
        for layout in layouts {
            let [unchecked, legal] = self.legal(layout);
            let stalemates = self.black_lacks(legal & unchecked, layout, |cell| cell.legal);
            rows.push((layout, self.table.locate(layout).0, legal & !stalemates));
        }
        if wants_depths {
            self.table.depths = vec![0; 64 * self.table.cells.len()];
        }
        // Only a cell that leads to one that has changed can change in turn.
        let [mut white_due, mut black_due] = [0; 2].map(|_| vec![true; self.table.cells.len()]);
        for depth in 0..=u8::MAX {
            for &(layout, cell, playable) in &rows {
                if !std::mem::take(&mut black_due[cell]) {
                    continue;
                }
                let undecided = playable & !self.table.cells[cell].lost;
                let mut lost = self.black_lacks(undecided, layout, |cell| cell.legal & !cell.won);
                if lost != 0 {
                    self.table.cells[cell].lost |= lost;
                    self.mark_origins(layout, true, &mut white_due);
                }
                while wants_depths && lost != 0 {
                    self.table.depths[64 * cell + lost.trailing_zeros() as usize] = depth;
                    lost &= lost - 1;
                }
            }
            let mut has_changed = false;
            for &(layout, cell, _) in &rows {
                let Cell { legal, won, .. } = self.table.cells[cell];
                if !std::mem::take(&mut white_due[cell]) || won == legal {
                    continue;
                }
                self.table.cells[cell].won = legal & self.white_wins(layout);
                if self.table.cells[cell].won != won {
                    (has_changed, black_due[cell]) = (true, true);
                    self.mark_origins(layout, false, &mut black_due);
                }
            }
            if !has_changed {
                break;
            }
        }
        self.table
    }
}

/// A position as a table has it, with Black's king; `None` unless a table can hold it.
fn translate(position: &Position, attacker: Color) -> Option<(Material, Layout, Square)> {
    let men = position.occupied() - position.role(Role::King);
    if men.size() > 2 || !position.castling_rooks().is_empty() || may_meet_en_passant(position) {
        return None;
    }
    let king = position.king(attacker).relative(attacker);
    let (mut material, mut layout) = ([None; 2], Layout { king, men: [king; 2] });
    for (own, (square, piece)) in position.placed(men).enumerate() {
        let (role, is_white) = (piece.role(), piece.color() == attacker);
        let pawn_file = (role == Role::Pawn).then_some(square.file());
        material[own] = Some(Man { is_white, role, pawn_file });
        layout.men[own] = square.relative(attacker);
    }
    Some((material, layout, position.king(!attacker).relative(attacker)))
}

/// The tables do not know that rule.
fn may_meet_en_passant(position: &Position) -> bool {
    let pawns = Color::ALL.map(|side| position.pieces(side, Role::Pawn).first());
    let [Some(white), Some(black)] = pawns else { return false };
    position.en_passant().is_some()
        || white.file().abs_diff(black.file()) == 1 && (white.rank() == 1 || black.rank() == 6)
}

/// Whether this side can force a win, but for the fifty-move rule; `None` if no table tells.
pub fn wins(position: &Position, attacker: Color) -> Option<bool> {
    let (material, layout, king) = translate(position, attacker)?;
    let part = |cell: &Cell| if position.turn() == attacker { cell.won } else { cell.lost };
    let is_bare = position.has_bare_king(attacker);
    Some(!is_bare && Exit::to(material, true, false).read(layout, part) & bit(king) != 0)
}

/// Where the side to move is lost, the winner's moves until a mate, a capture or a promotion.
pub fn depth(position: &Position) -> Option<u8> {
    let (material, layout, king) = translate(position, !position.turn())?;
    let exit = Exit::to(material, true, true);
    let (cell, flip) = exit.table.locate(exit.ordered(layout));
    let is_lost = exit.read(layout, |cell| cell.lost) & bit(king) != 0;
    is_lost.then(|| exit.table.depths[64 * cell + (king.index() ^ flip)])
}
