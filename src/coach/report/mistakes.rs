//! Counts mistakes by phase and kind, and knows how many are usual at a rating.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Frequency;
use crate::{
    chess::board::{Color, Position},
    coach::{Kind, Review},
    engine::tactics::{Judgement, Theme},
};

pub(super) const PHASES: [&str; 3] = ["Opening", "Middlegame", "Endgame"];
pub(super) const OPENING_PLIES: usize = 24;
/// With this many knights, bishops, rooks and queens or fewer, it is an endgame.
const ENDGAME_PIECES: usize = 6;
/// The standard deviation of the bell curve by which nearby ratings count.
const RATING_SPREAD: f64 = 250.0;
/// Mistakes come in runs, so their count varies this much more than Poisson's law says.
const DISPERSION: f64 = 1.3;
/// In standard deviations. Some twenty kinds are tried, so the usual 2 would cry wolf.
const BEYOND_CHANCE: f64 = 2.4;
const FEWEST: usize = 4;

pub(super) fn phase(position: &Position) -> usize {
    let pieces: usize = Color::ALL.iter().map(|&side| position.non_pawn_pieces(side).size()).sum();
    if pieces <= ENDGAME_PIECES { 2 } else { usize::from(position.ply() as usize >= OPENING_PLIES) }
}

impl Kind {
    /// It also names the kind in `usual.toml`.
    pub(super) fn name(self) -> String {
        let (verb, theme) = match self {
            Self::Positional => return "Errors without a plain tactic".into(),
            Self::Allows(None) => return "Losing material in plain captures".into(),
            Self::Misses(None) => return "Missing a plain win of material".into(),
            Self::Allows(Some(Theme::HangingPiece)) => return "Leaving a piece undefended".into(),
            Self::Misses(Some(Theme::HangingPiece)) => return "Missing an undefended piece".into(),
            Self::Allows(Some(Theme::TrappedPiece)) => return "Getting a piece trapped".into(),
            Self::Allows(Some(theme)) => ("Allowing", theme),
            Self::Misses(Some(theme)) => ("Missing", theme),
        };
        format!("{verb} a {}", theme.name())
    }
}

/// Of mistakes and blunders.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Counts {
    /// By phase.
    pub moves: [usize; 3],
    pub errors: [usize; 3],
    pub kinds: BTreeMap<String, usize>,
}

impl Counts {
    /// Returns the ply and kind of each mistake that it has counted.
    pub fn add(&mut self, review: &Review, side: Color) -> Vec<(usize, Kind)> {
        let mut counted: Vec<(usize, Kind)> = Vec::new();
        let mut last = None;
        for (ply, one) in review.moves.iter().enumerate().filter(|(_, one)| one.side() == side) {
            self.moves[phase(&one.before)] += 1;
            let kind = one.explanation.as_ref().map(|explanation| explanation.kind);
            let kind = kind.filter(|_| one.judgement >= Some(Judgement::Mistake));
            self.errors[phase(&one.before)] += usize::from(kind.is_some());
            // One oversight that lasts for several moves counts once.
            if let Some(kind) = kind.filter(|_| kind != last) {
                *self.kinds.entry(kind.name()).or_default() += 1;
                counted.push((ply, kind));
            }
            last = kind;
        }
        counted
    }
}

/// The content of `usual.toml`: counts in people's games, by their rating.
#[derive(Default, Deserialize, Serialize)]
pub struct Bands {
    pub bands: Vec<Band>,
}

#[derive(Deserialize, Serialize)]
pub struct Band {
    pub rating: u32,
    pub counts: Counts,
}

/// The bands, each with how much it counts for one rating.
pub(super) struct Usual(Vec<(f64, Counts)>);

impl Usual {
    pub fn at(rating: u32) -> Self {
        let Bands { bands } =
            toml::from_str(include_str!("usual.toml")).expect("a test reads the embedded counts");
        let weight =
            |band: u32| (-0.5 * (f64::from(band.abs_diff(rating)) / RATING_SPREAD).powi(2)).exp();
        Self(bands.into_iter().map(|band| (weight(band.rating), band.counts)).collect())
    }

    pub fn in_phase(&self, phase: usize, own: &Counts) -> Frequency {
        self.compare(own, |counts| counts.errors[phase], |counts| counts.moves[phase])
    }

    pub fn of_kind(&self, name: &str, own: &Counts) -> Frequency {
        self.compare(
            own,
            |counts| counts.kinds.get(name).copied().unwrap_or(0),
            |counts| counts.moves.iter().sum(),
        )
    }

    fn compare(
        &self,
        own: &Counts,
        events: impl Fn(&Counts) -> usize,
        moves: impl Fn(&Counts) -> usize,
    ) -> Frequency {
        let heaviest = self.0.iter().map(|&(weight, _)| weight).fold(f64::MIN_POSITIVE, f64::max);
        // Half an event keeps a kind that was never seen from seeming impossible.
        let (mut seen, mut among) = (0.5, 1.0);
        for (weight, counts) in &self.0 {
            seen += weight / heaviest * events(counts) as f64;
            among += weight / heaviest * moves(counts) as f64;
        }
        let (count, usual) = (events(own), seen / among * moves(own) as f64);
        // Square roots make counts vary alike, however few they are.
        let excess = 2.0 * ((count as f64).sqrt() - usual.sqrt());
        let is_above_usual =
            count >= FEWEST && excess >= BEYOND_CHANCE * (DISPERSION * (1.0 + usual / seen)).sqrt();
        Frequency { count, usual: (10.0 * usual).round() / 10.0, is_above_usual }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_excess_beyond_chance_is_above_the_usual() {
        let name = Kind::Allows(Some(Theme::HangingPiece)).name();
        let frequency = |rating: u32, count: usize| {
            let own = Counts {
                moves: [1000; 3],
                kinds: [(name.clone(), count)].into(),
                ..Counts::default()
            };
            Usual::at(rating).of_kind(&name, &own)
        };
        let usual = frequency(1100, 0).usual;
        assert!(usual > 1.5 * frequency(2100, 0).usual);
        assert!(!frequency(1100, (1.2 * usual) as usize).is_above_usual);
        assert!(frequency(1100, (2.5 * usual) as usize).is_above_usual);
    }
}
