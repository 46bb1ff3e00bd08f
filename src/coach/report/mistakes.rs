//! Counts mistakes by phase and kind, and knows how many are usual at a rating.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{Digest, Weakness, tenths};
use crate::{
    chess::board::{Color, Position},
    coach::Kind,
    engine::tactics::Theme,
};

pub(super) const PHASES: [&str; 3] = ["Opening", "Middlegame", "Endgame"];
pub(super) const OPENING: usize = 0;
pub(super) const ENDGAME: usize = 2;
pub(super) const OPENING_PLIES: usize = 24;
/// With this many knights, bishops, rooks and queens or fewer, it is an endgame.
const ENDGAME_PIECES: usize = 6;
/// The standard deviation of the bell curve by which nearby ratings count.
const RATING_SPREAD: f64 = 250.0;
/// Costs follow a line through the bands, so they can draw on a wider one.
const LINE_SPREAD: f64 = 500.0;
/// Mistakes come in runs, so their count varies this much more than Poisson's law says.
const DISPERSION: f64 = 1.3;
/// In standard deviations. Some twenty kinds are tried, so the usual 2 would cry wolf.
const BEYOND_CHANCE: f64 = 2.4;
const FEWEST: usize = 4;

pub fn phase(position: &Position) -> usize {
    let pieces: usize = Color::ALL.iter().map(|&side| position.non_pawn_pieces(side).size()).sum();
    if pieces <= ENDGAME_PIECES {
        ENDGAME
    } else {
        usize::from(position.ply() as usize >= OPENING_PLIES)
    }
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

/// Mistakes and blunders, against what people of the rating make in as many moves.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frequency {
    pub count: usize,
    pub usual: f64,
    /// Whether the excess is beyond chance.
    pub is_above_usual: bool,
}

/// Of mistakes and blunders.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Counts {
    /// By phase.
    pub moves: [usize; 3],
    pub errors: [usize; 3],
    pub kinds: BTreeMap<String, usize>,
    /// For each weakness: the games that could show it, and the winning chance that it cost in all.
    pub costs: BTreeMap<String, [usize; 2]>,
}

impl Counts {
    pub fn add(&mut self, digest: &Digest) {
        for (moves, phase) in self.moves.iter_mut().zip(&digest.phases) {
            *moves += phase.moves;
        }
        for slip in digest.slips.iter().filter(|slip| slip.is_serious) {
            self.errors[slip.phase] += 1;
            if slip.is_counted {
                *self.kinds.entry(slip.kind.name()).or_default() += 1;
            }
        }
        for weakness in Weakness::ALL {
            if let Some(cost) = digest.cost(weakness) {
                let [games, sum] = self.costs.entry(weakness.name().into()).or_default();
                *games += 1;
                *sum += cost.round() as usize;
            }
        }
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

static USUAL: LazyLock<Bands> = LazyLock::new(|| {
    toml::from_str(include_str!("usual.toml")).expect("a test reads the embedded counts")
});

/// What people of one rating do.
pub(super) struct Usual(u32);

impl Usual {
    pub fn at(rating: u32) -> Self {
        Self(rating)
    }

    /// Each with how far above the rating it lies, and how much it counts.
    fn bands(&self, spread: f64) -> impl Iterator<Item = (f64, f64, &'static Counts)> {
        USUAL.bands.iter().map(move |band| {
            let gap = f64::from(band.rating) - f64::from(self.0);
            (gap, (-0.5 * (gap / spread).powi(2)).exp(), &band.counts)
        })
    }

    /// In one game, by weighted least squares.
    pub fn cost(&self, weakness: Weakness) -> f64 {
        let [mut games, mut gaps, mut squares, mut costs, mut products] = [0.0; 5];
        for (gap, weight, counts) in self.bands(LINE_SPREAD) {
            let found = counts.costs.get(weakness.name()).copied().unwrap_or_default();
            let [count, cost] = found.map(|sum| weight * sum as f64);
            games += count;
            gaps += count * gap;
            squares += count * gap * gap;
            costs += cost;
            products += cost * gap;
        }
        ((squares * costs - gaps * products) / (squares * games - gaps * gaps)).max(0.0)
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
        let heaviest = self
            .bands(RATING_SPREAD)
            .map(|(_, weight, _)| weight)
            .fold(f64::MIN_POSITIVE, f64::max);
        // Half an event keeps a kind that was never seen from seeming impossible.
        let (mut seen, mut among) = (0.5, 1.0);
        for (_, weight, counts) in self.bands(RATING_SPREAD) {
            seen += weight / heaviest * events(counts) as f64;
            among += weight / heaviest * moves(counts) as f64;
        }
        let (count, usual) = (events(own), seen / among * moves(own) as f64);
        // Square roots make counts vary alike, however few they are.
        let excess = 2.0 * ((count as f64).sqrt() - usual.sqrt());
        let is_above_usual =
            count >= FEWEST && excess >= BEYOND_CHANCE * (DISPERSION * (1.0 + usual / seen)).sqrt();
        Frequency { count, usual: tenths(usual), is_above_usual }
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

    #[test]
    fn every_weakness_has_a_usual_cost_and_loose_material_costs_less_higher_up() {
        for weakness in Weakness::ALL {
            assert!((0.5..60.0).contains(&Usual::at(1500).cost(weakness)), "{weakness:?}");
        }
        let [low, high] =
            [1000, 2000].map(|rating| Usual::at(rating).cost(Weakness::LooseMaterial));
        assert!(low > 1.5 * high);
    }
}
