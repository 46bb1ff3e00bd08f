//! Tal plays Napoleon at one rating. Each move is printed with how many people would play it.
//!
//! `cargo run --release --no-default-features --example commentated_game`

use std::{error::Error, time::Duration};

use understudy::{Color, Engine, Game, Limits, Personality, human_odds};

const RATING: u32 = 1600;

fn engine(name: &str) -> Result<Engine, Box<dyn Error>> {
    let mut engine = Engine::default();
    engine.set_personality(Personality::named(name)?);
    engine.set_rating(Some(RATING));
    Ok(engine)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut white, mut black) = (engine("Tal")?, engine("Napoleon")?);
    let limits = Limits::clock(Duration::from_secs(60), Duration::from_secs(1));
    let mut game = Game::default();
    while game.outcome_with_claims().is_none() {
        let engine = if game.position().turn() == Color::White { &mut white } else { &mut black };
        let decision = engine.decide(&game, &limits);
        let (Some(mv), Some(line)) = (decision.best_move(), decision.line()) else { break };
        let san = game.position().san(mv).ok_or("the engine's move is legal")?;
        let odds = human_odds(&game, RATING);
        let share = odds.iter().find(|odds| odds.mv == mv).map_or(0.0, |odds| odds.probability);
        let remark = decision.remark().unwrap_or_default();
        println!("{san:8}{:>7}  {:3.0}% of people  {remark}", line.score(), 100.0 * share);
        game.play(&san)?;
    }
    println!("\n{}", game.to_pgn());
    Ok(())
}
