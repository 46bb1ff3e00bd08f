//! The baseline that styles are fitted against, and a test of fitted styles on unseen games.

use std::{
    collections::BTreeMap,
    ops::Range,
    path::{Path, PathBuf},
};

use super::{Outcome, open, rated::RatedGame, rounded};
use crate::{
    chess::{board::Color, pgn::Reader},
    coach::learn::{
        Collection, PlayedGame,
        tastes::{Baseline, Study, baseline, for_each_choice, gather},
    },
    engine::{
        human::{TABLE_KB, matrix::log_softmax},
        parallel::for_each_in_order,
        persona::{MAX_RATING, Personality, Style, TRAITS},
        search::Searcher,
    },
    host::files,
};

/// After move 8.
const TESTED: Range<usize> = 16..usize::MAX;

/// Fits the tastes that all players show beyond the human model.
#[derive(clap::Args)]
pub(super) struct FitBaseline {
    /// Rated Lichess games
    #[arg(long)]
    online: PathBuf,
    /// Games of masters who are not on the roster
    #[arg(long)]
    masters: PathBuf,
    /// How many games of each to study
    #[arg(long, default_value_t = 3000)]
    count: usize,
    #[arg(long)]
    output: PathBuf,
}

impl FitBaseline {
    pub fn run(self) -> Outcome {
        let studies = [self.fit(&self.online)?, self.fit(&self.masters)?];
        let weights = studies.each_ref().map(|study| study.evidence.step(0.5));
        let entry = |index: usize| {
            (TRAITS[index].key.into(), weights.each_ref().map(|weights| rounded(weights[index])))
        };
        let baseline: Baseline = (0..TRAITS.len()).map(entry).collect();
        Ok(files::replace(&self.output, toml::to_string(&baseline)?.as_bytes())?)
    }

    fn fit(&self, path: &PathBuf) -> Outcome<Study> {
        let mut games = Vec::new();
        for game in RatedGame::read_all(std::slice::from_ref(path))? {
            let side = Color::ALL[games.len() % 2];
            let rating = Some(game.rating(side.index()).next_multiple_of(50).min(MAX_RATING));
            games.push(PlayedGame { side, moves: game.moves, rating });
        }
        let mut by_rating: BTreeMap<u32, Vec<PlayedGame>> = BTreeMap::new();
        for game in games.iter().step_by((games.len() / self.count.max(1)) | 1) {
            by_rating.entry(game.rating.unwrap_or(MAX_RATING)).or_default().push(game.clone());
        }
        let mut study = Study::new();
        by_rating
            .iter()
            .for_each(|(&rating, games)| study.merge(gather(games.iter(), rating, &mut |_| {})));
        Ok(study)
    }
}

/// Compares, on each master's games, the master's own unamplified weights with the others' mean.
#[derive(clap::Args)]
pub(super) struct TestStyles {
    /// PGN files, each named after a learned personality
    #[arg(required = true)]
    games: Vec<PathBuf>,
}

impl TestStyles {
    pub fn run(self) -> Outcome {
        let masters = masters(&self.games)?;
        let fitted = |master: &Personality| {
            master.style.scaled(1.0 / master.origin.map_or(1.0, |origin| origin.amplified))
        };
        let mut all = Vec::new();
        println!("master      games  gain in log-likelihood per 1000 moves");
        for (master, path) in masters.iter().zip(&self.games) {
            let others: Vec<Style> =
                masters.iter().filter(|other| other.name != master.name).map(fitted).collect();
            let mean = Style(std::array::from_fn(|index| {
                others.iter().map(|style| style.0[index]).sum::<f32>() / others.len() as f32
            }));
            let rating = master.origin.map_or(MAX_RATING, |origin| origin.rating);
            let gains = gains(&games_of(master, path)?, rating, [&fitted(master), &mean]);
            print_row(&master.name, &gains);
            all.extend(gains);
        }
        print_row("All", &all);
        Ok(())
    }
}

/// The personalities that these files are named after.
pub(super) fn masters(files: &[PathBuf]) -> Outcome<Vec<Personality>> {
    let named = |path: &PathBuf| {
        Ok(Personality::named(&path.file_prefix().unwrap_or_default().to_string_lossy())?)
    };
    files.iter().map(named).collect()
}

pub(super) fn games_of(master: &Personality, path: &Path) -> Outcome<Vec<PlayedGame>> {
    let mut collection = Collection::new(std::slice::from_ref(&master.name));
    for raw in Reader::new(open(path)?) {
        collection.offer(&raw?, &master.name);
    }
    Ok(collection.player()?.games)
}

/// For each game: by how much the first style beats the second, and the number of moves.
fn gains(games: &[PlayedGame], rating: u32, styles: [&Style; 2]) -> Vec<(f64, f64)> {
    let common = baseline(rating);
    let common = Style(std::array::from_fn(|index| common[index] as f32));
    let gain = |searcher: &mut Searcher, game: &PlayedGame| {
        let (mut gain, mut moves) = (0.0, 0.0);
        for_each_choice(game, rating, TESTED, searcher, |_, choice| {
            let [own, others] = styles.map(|style| {
                let tasted = choice
                    .logits
                    .iter()
                    .zip(&choice.traits)
                    .map(|(logit, traits)| logit + common.taste(traits) + style.taste(traits));
                let mut logits: Vec<f32> = tasted.collect();
                log_softmax(&mut logits);
                logits[choice.chosen]
            });
            (gain, moves) = (gain + f64::from(own - others), moves + 1.0);
        });
        (gain, moves)
    };
    let mut gains = Vec::new();
    for_each_in_order(games.iter(), || Searcher::new(TABLE_KB), gain, |gain| gains.push(gain));
    gains
}

fn print_row(name: &str, gains: &[(f64, f64)]) {
    let moves: f64 = gains.iter().map(|game| game.1).sum();
    let mean = gains.iter().map(|game| game.0).sum::<f64>() / moves;
    let error =
        gains.iter().map(|(gain, moves)| (gain - mean * moves).powi(2)).sum::<f64>().sqrt() / moves;
    println!(
        "{name:11} {:5}  {:+.1} (standard error {:.1})",
        gains.len(),
        1000.0 * mean,
        1000.0 * error
    );
}
