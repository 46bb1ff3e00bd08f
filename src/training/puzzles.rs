//! Makes the stock of puzzles.

use std::{
    collections::{BTreeMap, HashSet},
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    sync::RwLock,
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Outcome;
use crate::{
    coach::{
        Analyst, Exercise,
        puzzles::{
            PuzzleTheme, Wanted,
            maker::make_on_demand,
            rating::rated,
            stock::{pack, puzzles},
        },
    },
    engine::{
        parallel::{for_each_in_order, map_in_order},
        search::Signals,
    },
    host::files,
};

/// The stock is spread over bands of ratings this wide, round 600, 800 and so on.
const BAND: u32 = 200;
const BANDS: std::ops::RangeInclusive<u32> = 3..=12;

/// Plays games between the levels, and keeps puzzles of each theme at each rating.
#[derive(clap::Args)]
pub(super) struct MakePuzzles {
    /// Holds each game's puzzles as a line of JSON. Run again, it goes on from there
    #[arg(long)]
    log: PathBuf,
    #[arg(long)]
    output: PathBuf,
    #[arg(long, default_value_t = 1411)]
    games: usize,
    /// The puzzles that are enough for one theme in one band of ratings
    #[arg(long, default_value_t = 90)]
    quota: usize,
}

/// The number of puzzles for each theme and band.
#[derive(Default)]
struct Counts(BTreeMap<(PuzzleTheme, u32), usize>);

fn band(rating: u32) -> u32 {
    ((rating + BAND / 2) / BAND).clamp(*BANDS.start(), *BANDS.end())
}

impl Counts {
    fn count(&self, theme: PuzzleTheme, band: u32) -> usize {
        self.0.get(&(theme, band)).copied().unwrap_or(0)
    }

    fn lacks(&self, themes: &[PuzzleTheme], rating: Option<u32>, quota: usize) -> bool {
        let bands = rating.map_or(BANDS, |rating| band(rating)..=band(rating));
        bands.into_iter().any(|band| themes.iter().any(|&theme| self.count(theme, band) < quota))
    }

    /// Counts a puzzle, if it is still wanted.
    fn admit(&mut self, puzzle: &Exercise, quota: usize) -> bool {
        let Some((rating, themes)) = puzzle.rated() else { return false };
        let is_wanted = self.lacks(themes, Some(rating), quota);
        for &theme in themes.iter().filter(|_| is_wanted) {
            *self.0.entry((theme, band(rating))).or_default() += 1;
        }
        is_wanted
    }
}

impl MakePuzzles {
    pub fn run(&self) -> Outcome {
        let mut log = File::options().create(true).append(true).open(&self.log)?;
        let (counts, mut known, mut stock) =
            (RwLock::new(Counts::default()), HashSet::new(), Vec::new());
        let mut keep = |puzzles: Vec<Exercise>| {
            let mut counts = counts.write().expect("no thread panics");
            stock.extend(puzzles.into_iter().filter(|puzzle| {
                known.insert(puzzle.position().hash()) && counts.admit(puzzle, self.quota)
            }));
        };
        let earlier = std::fs::read_to_string(&self.log)?;
        for line in earlier.lines() {
            keep(serde_json::from_str(line)?);
        }
        let demand = |themes: &[PuzzleTheme], rating: Option<u32>| {
            counts.read().expect("no thread panics").lacks(themes, rating, self.quota)
        };
        map_in_order(
            earlier.lines().count()..self.games,
            || (),
            |(), seed| make_on_demand(seed as u64, &demand, &Signals::default()),
            |puzzles| {
                log.write_all((serde_json::to_string(&puzzles)? + "\n").as_bytes())?;
                keep(puzzles);
                Outcome::Ok(())
            },
        )?;

        let counts = counts.read().expect("no thread panics");
        let row = |cell: &dyn Fn(u32) -> usize| {
            String::from_iter(BANDS.map(|band| format!("{:6}", cell(band))))
        };
        println!(
            "{:16}{}",
            format!("{} puzzles", stock.len()),
            row(&|band| (BAND * band) as usize)
        );
        for theme in PuzzleTheme::ALL {
            println!("{theme:16}{}", row(&|band| counts.count(theme, band)));
        }
        write(stock, &self.output)
    }
}

/// Rates the stock again, as is needed after a change in the human model.
#[derive(clap::Args)]
pub(super) struct RatePuzzles {
    #[arg(long)]
    output: PathBuf,
}

impl RatePuzzles {
    pub fn run(&self) -> Outcome {
        let shipped = Vec::from_iter(puzzles(
            Wanted::default(),
            &[],
            &mut Xoshiro256PlusPlus::seed_from_u64(1),
        ));
        let mut stock = Vec::new();
        for_each_in_order(
            shipped.into_iter(),
            Analyst::default,
            |analyst, puzzle| rated(puzzle, analyst),
            |puzzle| stock.push(puzzle),
        );
        write(stock, &self.output)
    }
}

fn write(mut stock: Vec<Exercise>, output: &Path) -> Outcome {
    // Like puzzles side by side pack better.
    stock.sort_by_key(|puzzle| puzzle.rated().map(|(rating, themes)| (themes.to_vec(), rating)));
    Ok(files::replace(output, &pack(&stock))?)
}
