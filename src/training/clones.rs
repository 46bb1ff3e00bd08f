//! Chooses how far a clone's weights shrink, on the later games of busy accounts.

use std::{collections::BTreeMap, path::PathBuf};

use super::{Outcome, for_each_game, scores::Scores};
use crate::{
    chess::board::Color,
    coach::learn::{
        Kept, PlayedGame, favourites,
        tastes::{faithful, gather},
    },
};

const EARLIER: usize = 200;
const LATER: usize = 60;
const OPENING_PLIES: u32 = 10;

/// Learns busy accounts from 200 games each, and predicts their next 60 after the opening.
#[derive(clap::Args)]
pub(super) struct TestClones {
    #[arg(required = true)]
    games: Vec<PathBuf>,
    #[arg(long, default_value_t = 16)]
    accounts: usize,
    /// The spreads to try for the traits
    #[arg(long, value_delimiter = ',', default_value = "0.001,0.07,0.11,0.17")]
    traits: Vec<f64>,
    /// The spreads to try for the favourite moves
    #[arg(long, value_delimiter = ',', default_value = "0.001,0.3,0.45,0.65")]
    favourites: Vec<f32>,
    /// The spread for favourite moves with a cue; without it there are none
    #[arg(long)]
    cued: Option<f32>,
}

impl TestClones {
    pub fn run(self) -> Outcome {
        let mut accounts: BTreeMap<String, Vec<PlayedGame>> = BTreeMap::new();
        for_each_game(&self.games, |record| {
            for side in Color::ALL {
                if let Some(name) =
                    record.tags.player(side).filter(|_| record.tags.get("FEN").is_none())
                {
                    accounts.entry(name.into()).or_default().push(PlayedGame::of(&record, side));
                }
            }
        })?;
        let mut scores: BTreeMap<(usize, usize), Scores> = BTreeMap::new();
        for games in
            accounts.values().filter(|games| games.len() >= EARLIER + LATER).take(self.accounts)
        {
            let Some(rating) = games[EARLIER / 2].rating else { continue };
            let parts = [&games[..EARLIER], &games[EARLIER..EARLIER + LATER]];
            let studies = parts.map(|games| gather(games.iter(), rating, &mut |_| {}));
            for (row, &spread) in self.traits.iter().enumerate() {
                let style = faithful(&studies[0], rating, spread);
                let [earlier, later] = [0, 1]
                    .map(|part| studies[part].samples.clone().styled(parts[part].iter(), &style));
                for (column, &spread) in self.favourites.iter().enumerate() {
                    let favourites = favourites::fit(&earlier, spread, self.cued);
                    for sample in later.choices.iter().filter(|sample| sample.ply >= OPENING_PLIES)
                    {
                        scores
                            .entry((row, column))
                            .or_default()
                            .add(&later.logits(sample, &favourites), sample.chosen);
                    }
                }
            }
        }
        for ((row, column), scores) in scores {
            println!(
                "traits {}, favourites {}: {scores}",
                self.traits[row], self.favourites[column]
            );
        }
        Ok(())
    }
}
