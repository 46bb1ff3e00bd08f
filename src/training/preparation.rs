//! Measures what a plan against a player is worth, in games against a clone of their later self.

use std::{fs::File, io::Write, path::PathBuf, sync::Arc, time::Instant};

use super::{Outcome, open};
use crate::{
    chess::{board::Color, game::Game, pgn::Reader},
    coach::{
        Analyst, Effort,
        learn::{Collection, Guidance, Kept, Player, learn},
        opening_tree::ScoredGame,
        prepare::{Opponent, Plan, prepare},
    },
    engine::{
        controller::{Engine, Settings},
        eval::winning_chance,
        parallel::for_each_in_order,
        persona::Personality,
        search::{Limits, Signals},
    },
};

/// Prepares from each player's earlier games, and plays a clone of the later ones with and without the plan.
#[derive(clap::Args)]
pub(super) struct TestPreparation {
    /// It holds NAME-earlier.pgn and NAME-later.pgn for each player
    #[arg(long)]
    folder: PathBuf,
    #[arg(required = true)]
    players: Vec<String>,
    /// Gets each plan as a line of JSON, for scripts/train_check.py
    #[arg(long)]
    plans: PathBuf,
    /// For each player and colour: with the plan, and as many without
    #[arg(long, default_value_t = 42)]
    games: u64,
    #[arg(long, default_value_t = 1600)]
    elo: u32,
    /// After so many half-moves, the engine's winning chance stands for the result
    #[arg(long, default_value_t = 400)]
    plies: usize,
}

impl TestPreparation {
    pub fn run(&self) -> Outcome {
        let (mut plans, signals) = (File::create(&self.plans)?, Signals::default());
        // In percent: without the plan, and with it.
        let mut scores = [Vec::new(), Vec::new()];
        for name in &self.players {
            let guidance = Guidance { base: None, rating: None, amplify: 1.0, signals: &signals };
            let later = learn(&self.player(name, "later")?, guidance, &mut |_, _, _| {});
            let (clone, began) = (Arc::new(later.personality), Instant::now());
            let earlier: Player<ScoredGame> = self.player(name, "earlier")?;
            let mut opponent =
                Opponent::of_games(&earlier, Color::Black, &signals, &mut |_, _, _| {})?;
            let learning = began.elapsed();
            for side in Color::ALL {
                if opponent.side == side {
                    opponent = opponent.with_other_side(&earlier.games);
                }
                let began = Instant::now();
                let plan =
                    prepare(&opponent, self.elo, &signals, &mut |_, _, _| {}).ok_or("stopped")?;
                let seconds = (learning + began.elapsed()).as_secs_f32();
                writeln!(plans, "{}", serde_json::to_string(&plan)?)?;

                let first = scores[0].len();
                let seeds = (0..2 * self.games).map(|game| 2 * first as u64 + game);
                for_each_in_order(
                    seeds,
                    || (),
                    |(), seed| {
                        (seed % 2, self.play(side, (seed % 2 == 1).then_some(&plan), &clone, seed))
                    },
                    |(kind, score)| scores[kind as usize].push(score),
                );
                let gain = comparison(scores.each_ref().map(|scores| &scores[first..]));
                println!("{name}, as {side}: prepared in {seconds:.1} s; {gain}");
            }
        }
        println!("{} games: {}", 2 * scores[0].len(), comparison([&scores[0], &scores[1]]));
        Ok(())
    }

    fn player<G: Kept>(&self, name: &str, part: &str) -> Outcome<Player<G>> {
        let mut collection = Collection::new(&[name.into()]);
        for raw in Reader::new(open(&self.folder.join(format!("{name}-{part}.pgn")))?) {
            collection.offer(&raw?, name);
        }
        Ok(collection.player()?)
    }

    /// The score of the side that may have a plan. Both resign as people do.
    fn play(&self, side: Color, plan: Option<&Plan>, clone: &Arc<Personality>, seed: u64) -> f32 {
        let settings = Settings { seed: seed + 1, commentary: false, ..Settings::default() };
        let mut engines = [
            Engine::new(Settings { personality: clone.clone(), ..settings.clone() }),
            Engine::new(Settings { rating: Some(self.elo), ..settings }),
        ];
        let mut game = Game::default();
        loop {
            let is_own = game.position().turn() == side;
            let engine = &mut engines[usize::from(is_own)];
            let movers = if let Some(outcome) = game.outcome_with_claims() {
                outcome.winner().map_or(50.0, |_| 0.0)
            } else if game.moves().len() >= self.plies {
                winning_chance(Analyst::default().best(&game, &Effort::brisk().scan).score.0)
            } else if engine.settings.resigns(&game, None) {
                0.0
            } else {
                let planned = plan.and_then(|plan| plan.choice(game.position()));
                let mv = planned.or_else(|| engine.best_move(&game, &Limits::NONE));
                game.push(mv.expect("the game has not ended"));
                continue;
            };
            return if is_own { movers } else { 100.0 - movers };
        }
    }
}

fn comparison(scores: [&[f32]; 2]) -> String {
    let [[without, first], [with, second]] =
        scores.map(|scores| super::moments(scores.iter().copied()));
    let error = ((first.powi(2) + second.powi(2)) / scores[0].len() as f32).sqrt();
    format!(
        "{with:.1}% with the plan and {without:.1}% without, a gain of {:.1} +/- {:.1}",
        with - without,
        1.96 * error
    )
}
