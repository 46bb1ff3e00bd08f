//! Someone's games that are kept to prepare against, and the plan that comes of them.

use serde::{Deserialize, Serialize};

use super::Brief;
use crate::{
    app::{
        CharacterId,
        refusal::sentence,
        task::Part,
        view::{OpeningRow, PlanView},
    },
    chess::{
        board::Color,
        text::{printable, slug},
    },
    coach::{
        learn::{Player, Progress},
        opening_tree::ScoredGame,
        prepare::{Opponent, prepare},
    },
    engine::search::Signals,
};

/// Of a player's games, this many are kept.
const GAMES_KEPT: usize = 2000;

#[derive(Deserialize, Serialize)]
pub(in crate::app) struct Scouted {
    /// Safe to show.
    pub name: String,
    pub games: Vec<Brief>,
}

impl Scouted {
    pub fn of(player: &Player<ScoredGame>) -> Self {
        // Taken evenly, since files come in either order.
        let sample = player.games.iter().step_by(player.games.len().div_ceil(GAMES_KEPT));
        Self { name: printable(&player.name), games: sample.map(Brief::of).collect() }
    }
}

#[derive(Deserialize, Serialize)]
pub(in crate::app) enum Rival {
    People,
    Character(CharacterId, Part),
    Scouted(Scouted),
}

#[derive(Deserialize, Serialize)]
pub(in crate::app) struct PlanWork {
    pub rival: Rival,
    /// The profile's.
    pub side: Color,
    pub rating: u32,
}

/// A plan as it is stored.
#[derive(Deserialize, Serialize)]
pub(in crate::app) struct Prepared {
    pub view: PlanView,
    pub pgn: String,
    /// Its moves alone, as a repertoire's PGN.
    pub repertoire: String,
    /// Whom to rehearse against, and at which rating. A clone comes with its file's text.
    pub character: CharacterId,
    pub clone: Option<String>,
    pub rating: u32,
}

impl PlanWork {
    /// The error is a sentence.
    pub fn run(self, signals: &Signals, progress: Progress) -> Result<Prepared, String> {
        let (theirs, mut clone) = (!self.side, None);
        let (character, opponent) = match self.rival {
            Rival::People => {
                let opponent = Opponent::people(theirs, self.rating);
                (CharacterId::built_in(opponent.personality.name()), opponent)
            }
            Rival::Character(id, part) => {
                (id, Opponent::character(part.personality(), theirs, None))
            }
            Rival::Scouted(Scouted { name, games }) => {
                let player = Player::of_games(
                    &name,
                    games.iter().map(|game| game.scored(usize::MAX)).collect(),
                );
                let opponent =
                    Opponent::of_games(&player, theirs, signals, progress).map_err(sentence)?;
                clone = Some(opponent.personality.to_toml());
                (CharacterId::Own(slug(&name)), opponent)
            }
        };
        let plan = prepare(&opponent, self.rating, signals, progress).ok_or("It was stopped.")?;
        let mut view =
            PlanView { side: self.side, summary: plan.summary.clone(), lines: Vec::new() };
        for line in plan.chief_lines() {
            view.lines.push(OpeningRow::of(
                &line.game,
                [line.evidence.clone()].into_iter().chain(line.trap.clone()),
            ));
        }
        let repertoire = plan.repertoire().map_err(sentence)?.into();
        Ok(Prepared { view, pgn: plan.pgn, repertoire, character, clone, rating: opponent.rating })
    }
}
