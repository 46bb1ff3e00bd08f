//! Syzygy endgame tables.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    sync::{Mutex, OnceLock},
};

use shakmaty::{CastlingMode, Chess, FromSetup, Setup};
use shakmaty_syzygy::{Metric, ProbeError, SyzygyError, Wdl};

use crate::chess::{
    board::{Move, Position, Square},
    game::Game,
};

/// A win is steered by the tables once it needs this many of the fifty-move rule's 100 plies.
const URGENT_PLIES: i32 = 70;

/// The result for the side to move, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

#[derive(Clone, Copy)]
pub struct Ranked {
    pub verdict: Verdict,
    /// Whether it keeps the best result, and makes progress where that is urgent.
    pub is_best: bool,
}

pub struct Tablebase {
    tables: shakmaty_syzygy::Tablebase<Chess>,
    /// The names of the files in use.
    pub files: BTreeSet<String>,
    damage: OnceLock<Mutex<Option<String>>>,
}

/// A browser has no files to open.
#[cfg(any(unix, windows))]
impl Tablebase {
    /// Opens the tables in some folders, which are separated as in `PATH`. Also returns a
    /// message for each folder or file that cannot be used.
    pub fn open(folders: &str) -> (Self, Vec<String>) {
        let mut tablebase =
            Self { tables: Default::default(), files: BTreeSet::new(), damage: OnceLock::new() };
        let mut problems = Vec::new();
        // Settings made on Windows are often carried to other systems.
        let folders = folders.split(';').flat_map(std::env::split_paths);
        for folder in folders.filter(|folder| !folder.as_os_str().is_empty()) {
            match std::fs::read_dir(&folder) {
                Ok(files) => {
                    problems.extend(files.flatten().filter_map(|file| tablebase.add(&file.path())))
                }
                Err(error) => problems
                    .push(format!("cannot read the Syzygy folder {}: {error}", folder.display())),
            }
        }
        problems.extend(tablebase.missing_distances());
        (tablebase, problems)
    }

    fn missing_distances(&self) -> Option<String> {
        let wanted = self
            .files
            .iter()
            .filter_map(|name| Some(format!("{}.rtbz", name.strip_suffix(".rtbw")?)));
        let missing: Vec<String> = wanted.filter(|name| !self.files.contains(name)).collect();
        Some(format!(
            "{} missing, such as {}: without them a win may be lost to the fifty-move rule, or a draw by it scored as a win",
            crate::chess::text::counted(missing.len(), "Syzygy .rtbz file"),
            missing.first()?
        ))
    }

    fn add(&mut self, path: &std::path::Path) -> Option<String> {
        path.extension().filter(|&ending| ending == "rtbw" || ending == "rtbz")?;
        let added = self.tables.add_file(path);
        if added.is_ok() {
            self.files.insert(path.file_name()?.to_string_lossy().into());
        }
        added.err().map(|error| format!("cannot use the Syzygy file {}: {error}", path.display()))
    }
}

impl Tablebase {
    pub fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    /// The first file that could not be read in a search, once.
    pub fn take_damage(&self) -> Option<String> {
        self.damage.get()?.lock().ok()?.take()
    }

    /// The result of a position that a capture or a pawn move has just led to.
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        Some(match self.checked(self.tables.probe_wdl_after_zeroing(&self.convert(position)?))? {
            Wdl::Win => Verdict::Win,
            Wdl::Loss => Verdict::Loss,
            _ => Verdict::Draw,
        })
    }

    /// An entry for each move, if the tables know them all.
    pub fn rank(&self, game: &Game, moves: &[Move]) -> Option<Vec<Ranked>> {
        self.convert(game.position())?;
        let has_repeated =
            game.repeatable_positions().iter().any(|past| game.occurrences(past) > 1);
        let rank = |&mv: &Move| {
            let (verdict, plies) = self.after(game, mv)?;
            // While there is time the search picks among the wins, since it plays for mate.
            let urgency = if has_repeated { plies } else { plies.max(URGENT_PLIES) };
            Some((verdict, Reverse(urgency * (verdict as i32 - Verdict::Draw as i32))))
        };
        let ranks: Vec<_> = moves.iter().map(rank).collect::<Option<_>>()?;
        let best = *ranks.iter().max()?;
        Some(ranks.iter().map(|&rank| Ranked { verdict: rank.0, is_best: rank == best }).collect())
    }

    /// The result of a move, and the highest that the fifty-move count must climb on the way.
    fn after(&self, game: &Game, mv: Move) -> Option<(Verdict, i32)> {
        let next = game.position().after(mv);
        let clock = i32::from(next.halfmove_clock());
        if next.is_checkmate() {
            return Some((Verdict::Win, 0));
        } else if game.occurrences(&next) >= 2 || next.has_insufficient_material() {
            return Some((Verdict::Draw, 0));
        }
        let (sign, plies) = if clock == 0 {
            (self.verdict(&next)? as i32 - Verdict::Draw as i32, 0)
        } else {
            let distance =
                self.checked(self.tables.probe_dtz(&self.convert(&next)?))?.ignore_rounding().0;
            (distance.signum(), clock + distance.abs())
        };
        let verdict = match sign {
            -1 if plies <= 100 => Verdict::Win,
            1 if plies <= 100 => Verdict::Loss,
            _ => Verdict::Draw,
        };
        Some((verdict, plies))
    }

    fn checked<T>(&self, probe: Result<T, SyzygyError>) -> Option<T> {
        if let Err(SyzygyError::ProbeFailed { metric, material, error }) = &probe {
            let ending = if *metric == Metric::Wdl { "rtbw" } else { "rtbz" };
            let problem = || format!("the Syzygy file for {material} (.{ending}) {}", cause(error));
            self.damage.get_or_init(|| Mutex::new(Some(problem())));
        }
        probe.ok()
    }

    fn convert(&self, position: &Position) -> Option<Chess> {
        if position.occupied().size() > self.max_pieces() || !position.castling_rooks().is_empty() {
            return None;
        }
        let mut setup = Setup::empty();
        for (square, piece) in position.placed(position.occupied()) {
            setup.board.set_piece_at(square.to_shakmaty(), piece.to_shakmaty());
        }
        setup.turn = position.turn().to_shakmaty();
        setup.ep_square = position.en_passant().map(Square::to_shakmaty);
        Chess::from_setup(setup, CastlingMode::Standard)
            .or_else(shakmaty::PositionError::ignore_impossible_check)
            .ok()
    }
}

fn cause(error: &ProbeError) -> String {
    /// `ENFILE` and `EMFILE` on Unix.
    const TOO_MANY_OPEN: [i32; 2] = [23, 24];
    match error {
        ProbeError::Read { error } => match error.raw_os_error() {
            Some(code) if cfg!(unix) && TOO_MANY_OPEN.contains(&code) => {
                "cannot be opened, as too many files are open: raise the limit with ulimit -n"
                    .into()
            }
            Some(_) => format!("cannot be read: {error}"),
            None => "is damaged or cut off: download it again".into(),
        },
        ProbeError::Magic { .. } => "is damaged or not a Syzygy table: download it again".into(),
        ProbeError::CorruptedTable { .. } => "is damaged: download it again".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_file_that_cannot_be_opened_is_not_called_damaged() {
        let said =
            |code| cause(&ProbeError::Read { error: std::io::Error::from_raw_os_error(code) });
        assert!(said(24).contains("too many files are open"));
        assert!(said(13).contains("Permission denied"));
    }
}
