//! `understudy prepare`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde_json::{Value, json};

use super::{
    Done, Failure,
    arguments::{color, personality, rating},
    failure::note,
    input::InputFlags,
    json::{line, rounded, uci_moves},
    players::{find_player, stored_player},
    progress::ProgressDisplay,
    store::{ProfileFlag, with_store},
};
use crate::{
    chess::board::Color,
    coach::{
        TYPICAL_RATING,
        learn::Spelling,
        library::Filter,
        prepare::{Opponent, Plan, PlannedLine, prepare},
    },
    engine::search::Signals,
};

/// Find what to play against an opponent: sound lines that they are likely to play badly
#[derive(clap::Args)]
#[command(after_help = "\
It prints the plan as PGN, and its chief lines on stderr. Without a file, the player may be a
personality, or someone in your stored games. Without a player, it prepares against people of your rating.

Examples:
  understudy prepare their-games.pgn --player their_account --color white > plan.pgn
  understudy prepare --player Tal --color black
  understudy prepare --elo 1200 --color white")]
pub(super) struct Prepare {
    /// PGN files with the opponent's games, compressed or not, or - for stdin
    #[arg(value_name = "FILE", requires = "player")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    profile: ProfileFlag,
    /// The opponent; repeat it for the same player's other names
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The colour that you will play
    #[arg(long, alias = "colour", value_name = "white|black", value_parser = color)]
    color: Color,
    /// Your Lichess rating, from 100 to 2800 [default: 1500]
    #[arg(long, value_name = "RATING", value_parser = rating())]
    elo: Option<u32>,
    /// Print the plan as a JSON object
    #[arg(long)]
    json: bool,
}

impl Prepare {
    pub fn run(self) -> Done {
        let (rating, mut progress) = (self.elo.unwrap_or(TYPICAL_RATING), ProgressDisplay::new());
        let opponent = self.opponent(rating, &mut progress)?;
        let plan = prepare(&opponent, rating, &Signals::default(), &mut |stage, done, total| {
            progress.show(stage, done, Some(total))
        });
        drop(progress);
        let plan = plan.expect("nothing stops it");
        if self.json {
            return Ok(writeln!(io::stdout(), "{}", line(&describe(&plan, &opponent)))?);
        }
        io::stdout().write_all(plan.pgn.as_bytes())?;
        plan.text().iter().for_each(|paragraph| note(paragraph));
        Ok(())
    }

    fn opponent(&self, rating: u32, progress: &mut ProgressDisplay) -> Done<Opponent> {
        let side = !self.color;
        let player = match (&self.files[..], &self.player[..]) {
            ([], []) => return Ok(Opponent::people(side, rating)),
            ([], names) => {
                let problem = match names
                    .first()
                    .filter(|_| names.len() == 1)
                    .map(|name| personality(name.as_ref()))
                {
                    Some(Ok(personality)) => {
                        return Ok(Opponent::character(personality.into(), side, None));
                    }
                    Some(Err(Failure::Usage(problem))) => format!("{problem}; or "),
                    Some(Err(failure)) => return Err(failure),
                    None => String::new(),
                };
                let stored = with_store(&self.profile, |runtime| {
                    stored_player(runtime, &Filter::default(), names)
                });
                let advice = || {
                    Failure::Usage(format!(
                        "{problem}give a file of that player's games, as none of yours is against them"
                    ))
                };
                stored?.ok_or_else(advice)?
            }
            (files, names) => find_player(files, names, &self.input, progress)?.0,
        };
        progress.aside(|| {
            if !player.namesakes.is_empty() {
                note(&format!("Namesakes left out: {}", Spelling::list(&player.namesakes)));
            }
            if !player.skipped.is_empty() {
                note(&format!("Games skipped: {}", player.skipped_text()));
            }
        });
        let mut show = |stage, done, total| progress.show(stage, done, Some(total));
        Opponent::of_games(&player, side, &Signals::default(), &mut show).map_err(Failure::data)
    }
}

fn describe(plan: &Plan, opponent: &Opponent) -> Value {
    let describe = |line: &PlannedLine| {
        json!({
            "moves": uci_moves(line.game.moves(), false),
            "games": line.games,
            "score": line.score.map(|score| rounded(score.into(), 1)),
            "opening": line.opening,
            "probability": rounded(line.share.into(), 4),
            "chance": rounded(line.chance.into(), 1),
            "evidence": line.evidence,
            "trap": line.trap,
        })
    };
    json!({
        "player": opponent.name,
        "rating": opponent.rating,
        "color": plan.side,
        "summary": plan.summary,
        "lines": Value::from_iter(plan.lines.iter().map(describe)),
    })
}
