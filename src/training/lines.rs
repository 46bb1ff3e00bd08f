//! Finds how people reach each named opening.

use std::{cmp::Reverse, collections::HashMap, path::PathBuf};

use super::{Outcome, rated::RatedGame};
use crate::{
    chess::{
        board::{Move, Position},
        openings::{LONGEST_LINE, Opening},
    },
    host::files,
};

/// Named positions are looked for this many half-moves beyond each one that is known.
const REACH: usize = 2;
/// A game that has gone this long without a name is followed no further.
const LONGEST_GAP: usize = 12;

/// Writes the commonest way to each named position, for `play --opening`.
#[derive(clap::Args)]
pub(super) struct CountLines {
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long)]
    output: PathBuf,
}

impl CountLines {
    pub fn run(&self) -> Outcome {
        let games = RatedGame::read_all(&self.games)?;
        let mut is_named: HashMap<u64, bool> = HashMap::new();
        let mut routes: HashMap<u64, HashMap<&[Move], usize>> = HashMap::new();
        for game in &games {
            let (mut position, mut last) = (Position::default(), 0);
            for (ply, &mv) in game.moves.iter().enumerate().take(LONGEST_LINE) {
                position.make(mv);
                let hash = position.hash();
                if *is_named.entry(hash).or_insert_with(|| Opening::at(&position).is_some()) {
                    *routes.entry(hash).or_default().entry(&game.moves[..=ply]).or_default() += 1;
                    last = ply;
                } else if ply - last > LONGEST_GAP {
                    break;
                }
            }
        }
        let mut lines = Vec::new();
        for counts in routes.values() {
            let rank =
                |(line, count): &(&&[Move], &usize)| (Reverse(**count), line.len(), text(line));
            let commonest = counts.iter().min_by_key(rank).map(|(line, _)| line.to_vec());
            lines.push((counts.values().sum::<usize>(), commonest.unwrap_or_default()));
        }
        lines.sort_by_cached_key(|(count, line)| (Reverse(*count), text(line)));
        let mut lines: Vec<Vec<Move>> = lines.into_iter().map(|(_, line)| line).collect();
        let played = lines.len();
        let mut next = 0;
        while let Some(mut line) = lines.get(next).cloned() {
            let position =
                line.iter().fold(Position::default(), |position, &mv| position.after(mv));
            explore(&position, &mut line, REACH, &mut is_named, &mut lines);
            next += 1;
        }
        let all = esca::openings::count();
        eprintln!("{} of {all} named positions, {played} of them in the games", lines.len());
        let file: String = lines.iter().map(|line| text(line) + "\n").collect();
        Ok(files::replace(&self.output, file.as_bytes())?)
    }
}

/// Adds the lines to named positions nearby that no game has reached.
fn explore(
    position: &Position,
    line: &mut Vec<Move>,
    depth: usize,
    is_named: &mut HashMap<u64, bool>,
    lines: &mut Vec<Vec<Move>>,
) {
    for mv in position.legal_moves() {
        let next = position.after(mv);
        line.push(mv);
        if !is_named.contains_key(&next.hash()) && Opening::at(&next).is_some() {
            is_named.insert(next.hash(), true);
            lines.push(line.clone());
        } else if depth > 1 {
            explore(&next, line, depth - 1, is_named, lines);
        }
        line.pop();
    }
}

fn text(line: &[Move]) -> String {
    line.iter().map(|mv| mv.uci(false)).collect::<Vec<_>>().join(" ")
}
