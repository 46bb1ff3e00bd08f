//! Prints the endgames' starts and samples of the judge's verdicts, for scripts/train_check.py.

use std::time::Instant;

use rand::{
    SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, SliceRandom},
};
use serde_json::json;

use super::Outcome;
use crate::coach::{
    Analyst,
    endgames::{ENDGAMES, Playout},
};

/// Plays each endgame through, and judges other moves along the way. One line of JSON for each.
#[derive(clap::Args)]
pub(super) struct SampleEndgames {
    /// By their ids [default: all]
    ids: Vec<String>,
    /// The moves that are judged in each position with more than four men; with fewer, all are
    #[arg(long, default_value_t = 2)]
    moves: usize,
    /// The positions of each such endgame
    #[arg(long, default_value_t = 6)]
    positions: usize,
}

impl SampleEndgames {
    pub fn run(&self) -> Outcome {
        let (mut rng, mut analyst) = (Xoshiro256PlusPlus::seed_from_u64(1), Analyst::default());
        for endgame in
            ENDGAMES.iter().filter(|one| self.ids.is_empty() || self.ids.contains(&one.id))
        {
            let mut playout = Playout::new(endgame, &mut rng);
            let (mut verdicts, mut reasons, mut last, mut slowest) =
                (Vec::new(), Vec::new(), String::new(), 0.0);
            while playout.is_open() {
                let (position, began) = (playout.game.position().clone(), Instant::now());
                let before = playout.clone();
                last = playout.try_move(playout.best_move(&mut analyst)).text;
                slowest = began.elapsed().as_secs_f32().max(slowest);

                let mut moves = Vec::from_iter(position.legal_moves());
                if position.occupied().size() > 4 {
                    moves.shuffle(&mut rng);
                    let is_sampled = before.game.moves().len() < 2 * self.positions;
                    moves.truncate(if is_sampled { self.moves } else { 0 });
                }
                let mut refused = Vec::new();
                for mv in moves {
                    // The tables that check it know nothing of the moves before.
                    let alone = Playout::from_start(position.epd().parse()?, endgame.goal, "", "");
                    let keeps = alone.keeps_result(mv, &mut analyst);
                    verdicts.push(
                        json!({ "fen": position.epd(), "move": mv.uci(false), "keeps": keeps }),
                    );
                    refused.extend((!keeps).then_some(mv));
                }
                if let Some(&mv) = refused.choose(&mut rng).filter(|_| reasons.len() < 2) {
                    reasons.push(before.clone().try_move(mv).text);
                }
            }
            let starts = Vec::from_iter(endgame.starts().iter().map(ToString::to_string));
            let line = json!({
                "id": endgame.id, "goal": endgame.goal, "starts": starts, "verdicts": verdicts,
                "solved": playout.is_solved(), "ending": last, "reasons": reasons, "slowest": slowest,
            });
            println!("{line}");
        }
        Ok(())
    }
}
