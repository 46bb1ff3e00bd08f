//! One game of a tournament.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Bout, Entrant, Tournament};
use crate::{
    app::task::Character,
    chess::{
        board::Color,
        game::Game,
        pgn::{GameResult, Record},
    },
    engine::{
        controller::{Engine, Settings},
        human::scales::state_own_scale,
        persona::MAX_RATING,
        search::Limits,
    },
};

/// At full strength a player would open every game alike, so for these half-moves it chooses
/// as the strongest people do.
const VARIED_PLIES: usize = 6;

/// The rest of a game between two characters, which nobody watches.
#[derive(serde::Deserialize, serde::Serialize)]
pub(in crate::app) struct Unseen {
    pub game: Game,
    pub characters: [Character; 2],
    pub round: usize,
    pub seed: u64,
}

impl Unseen {
    pub fn play(self) -> Record {
        let entrants = self.characters.map(|character| {
            let settings = character.settings(None);
            Entrant { name: settings.personality.name().into(), settings }
        });
        let tournament = Tournament {
            entrants: entrants.into(),
            games: 1,
            limits: Limits::NONE,
            seed: self.seed,
            resigning: true,
        };
        tournament.play_bout(Bout { number: 0, round: self.round, players: [0, 1] }, self.game)
    }
}

impl Tournament {
    /// Goes on from the moves that have been played.
    pub(super) fn play_bout(&self, bout: Bout, mut game: Game) -> Record {
        let mut rng =
            Xoshiro256PlusPlus::seed_from_u64(self.seed ^ (bout.number as u64).rotate_left(32));
        let entrants = bout.players.map(|index| &self.entrants[index]);
        let ratings = entrants.map(|entrant| entrant.settings.strength().rating());
        let mut engines = entrants.map(|entrant| {
            Engine::new(Settings {
                seed: rng.random_range(1..u64::MAX),
                ..entrant.settings.clone()
            })
        });
        let mut remarks = vec![None; game.moves().len()];
        while game.outcome_with_claims().is_none() {
            let side = game.position().turn().index();
            let engine = &mut engines[side];
            engine.set_rating(
                ratings[side].or((game.moves().len() < VARIED_PLIES).then_some(MAX_RATING)),
            );
            if self.resigning && engine.settings.resigns(&game, None) {
                break;
            }
            let decision = engine.decide(&game, &self.limits);
            let Some(mv) = decision.best_move() else { break };
            game.push(mv);
            remarks.push(decision.remark.map(|remark| engine.settings.personality.quote(&remark)));
        }

        let (mut record, outcome) = (Record::of(&game), game.outcome_with_claims());
        let loser = game.position().turn();
        let winner = outcome.map_or(Some(!loser), |outcome| outcome.winner());
        record.result = GameResult::of(winner);
        record.tags.set("Event", "Understudy tournament");
        record.tags.set("Termination", "normal");
        record.tags.set("Round", bout.round);
        state_own_scale(&mut record.tags);
        for side in Color::ALL {
            record.tags.set(&side.to_string(), &entrants[side.index()].name);
            if let Some(rating) = ratings[side.index()] {
                record.tags.set(&format!("{side}Elo"), rating);
            }
        }
        record
            .line
            .moves
            .iter_mut()
            .zip(remarks)
            .for_each(|(annotated, remark)| annotated.comments.extend(remark));
        if let Some(last) = record.line.moves.last_mut() {
            match outcome {
                None => last.comments.push(format!("{loser} resigns.")),
                Some(outcome) if winner.is_none() => {
                    last.comments.push(format!("Drawn by {outcome}."))
                }
                Some(_) => {}
            }
            for (side, Engine { settings, commentator, .. }) in
                Color::ALL.into_iter().zip(&mut engines)
            {
                let words =
                    commentator.farewell(&settings.personality, side, winner, false, &mut rng);
                last.comments.extend(words.map(|words| settings.personality.quote(&words)));
            }
        }
        record
    }
}
