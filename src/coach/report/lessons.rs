//! Turns what a report has found into things to practise.

use std::collections::BTreeMap;

use super::{Digest, digest::Slip};
use crate::{
    chess::{board::Position, game::Game},
    coach::{Exercise, ExerciseKind, Kind, puzzles::PuzzleTheme},
};

/// A theme is a finding's own if it is behind this share of its mistakes.
const THEMES_SHARE: f64 = 0.25;

pub struct Lessons {
    /// The finding's mistakes, the latest first, without near-copies.
    pub exercises: Vec<Exercise>,
    /// The tactic that most of them turn on, if there is one.
    pub theme: Option<PuzzleTheme>,
}

impl Lessons {
    /// The games are in the order of time.
    pub fn of(digests: &[Digest], finding: &str) -> Self {
        let (mut exercises, mut themes, mut count) =
            (Vec::<Exercise>::new(), BTreeMap::<_, usize>::new(), 0);
        for digest in digests.iter().rev() {
            let found = digest.findings();
            let is_found = |slip: &&Slip| {
                found.iter().any(|(name, ply)| name == finding && *ply == slip.example.ply)
            };
            for slip in digest.slips.iter().filter(is_found) {
                count += 1;
                if let Kind::Allows(theme) | Kind::Misses(theme) = slip.kind {
                    *themes.entry(theme).or_default() += 1;
                }
                let is_new = |new: &Exercise| exercises.iter().all(|old| !old.is_near_copy(new));
                exercises.extend(exercise(digest, slip).filter(is_new));
            }
        }
        let commonest = themes.into_iter().max_by_key(|&(_, times)| times);
        let theme = commonest.filter(|&(_, times)| times as f64 >= THEMES_SHARE * f64::from(count));
        Self {
            exercises,
            theme: theme.map(|(theme, _)| theme.map_or(PuzzleTheme::Material, PuzzleTheme::Tactic)),
        }
    }
}

fn exercise(digest: &Digest, slip: &Slip) -> Option<Exercise> {
    let position: Position = slip.example.fen.parse().ok()?;
    let [played, best] = slip.moves.each_ref().map(|text| position.parse_uci(text));
    Some(Exercise {
        game: Game::new(position),
        chess960: false,
        solution: vec![best?],
        played,
        source: digest.label.clone(),
        kind: ExerciseKind::SeveralAnswers,
    })
}
