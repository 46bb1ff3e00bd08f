//! A profile's puzzles beyond the stock: those that are made for it, and those from Lichess's file.

use std::io::Read;

use serde::{Deserialize, Serialize};

use crate::{
    app::{refusal::sentence, store::json},
    chess::text::counted,
    coach::{
        Exercise,
        puzzles::{Solver, Wanted, maker::make, read_lichess},
    },
    engine::search::Signals,
};

/// The oldest give way.
const MOST_PUZZLES: usize = 2000;
const IMPORTED: usize = 1000;
/// One task plays this many games at most, and stops once it has so many puzzles.
const GAMES: u64 = 20;
const MADE: usize = 5;

/// It stays text outside of tasks, as it is large. What cannot be read can be had again.
pub(super) fn read(reserve: &str) -> Vec<Exercise> {
    serde_json::from_str(reserve).unwrap_or_default()
}

/// The makings of a new reserve.
#[derive(Deserialize, Serialize)]
pub(in crate::app) struct MakeWork {
    pub reserve: String,
    pub solver: Solver,
    pub wanted: Wanted,
    pub seed: u64,
}

impl MakeWork {
    pub fn run(self, signals: &Signals) -> String {
        let mut made = Vec::new();
        for game in 0..GAMES {
            if made.len() < MADE && !signals.is_stopped() {
                made.extend(make(self.seed.wrapping_add(game), self.wanted, signals));
            }
        }
        self.with(made)
    }

    fn with(&self, new: Vec<Exercise>) -> String {
        let mut all = read(&self.reserve);
        all.retain(|old| {
            !self.solver.has_tried(old) && new.iter().all(|new| new.position() != old.position())
        });
        all.extend(new);
        json(&&all[all.len().saturating_sub(MOST_PUZZLES)..])
    }
}

/// The new reserve and a sentence on it, or else why the file gives no puzzle. It is read only as
/// far as need be.
pub(in crate::app) fn import_puzzles(
    file: impl Read,
    work: &MakeWork,
) -> Result<(String, String), String> {
    let (mut found, mut problems) = (Vec::new(), Vec::new());
    for line in read_lichess(file, work.wanted) {
        match line {
            Ok(puzzle) if work.solver.has_tried(&puzzle) => {}
            Ok(puzzle) => found.push(puzzle),
            Err(problem) => problems.push(problem),
        }
        if found.len() == IMPORTED {
            break;
        }
    }
    let near = format!("near your puzzle rating of {}", work.solver.rating);
    let mut text = format!("Added {} {near}.", counted(found.len(), "puzzle"));
    match (found.first(), problems.first()) {
        (None, None) => return Err(format!("The file holds no new puzzle of that kind {near}.")),
        (None, Some(problem)) => return Err(sentence(problem)),
        (_, Some(problem)) => {
            text +=
                &format!(" Skipped {}; the first is {problem}.", counted(problems.len(), "line"))
        }
        _ => {}
    }
    Ok((work.with(found), text))
}
