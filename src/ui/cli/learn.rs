//! `understudy learn`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{
    Done,
    arguments::{personality, rating},
    input::InputFlags,
    json::line,
    output::{Output, summarise},
    personalities::describe,
    players::find_player,
    progress::ProgressDisplay,
};
use crate::{
    chess::{
        board::Color,
        text::{counted, slug},
    },
    coach::learn::{Guidance, Lesson, Player, Spelling, habits::FEWEST_GAMES, learn},
    engine::search::Signals,
    host::personalities::installed_folder,
};

const FEW_GAMES: usize = 100;

/// Make a personality from a player's games
#[derive(clap::Args)]
#[command(after_help = "\
The name may be in any case and order, or abbreviated.

Examples:
  understudy learn my-games.pgn --player my_account
  understudy learn old.pgn new.pgn --player \"Judit Polgar\" --output judit.toml
  understudy play --personality judit.toml")]
pub(super) struct Learn {
    /// PGN files, compressed or not, or - for stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    /// Whose games to learn from; repeat it for the same player's other names
    #[arg(long, required = true, value_name = "NAME")]
    player: Vec<String>,
    /// The file to write, or - for stdout [default: the player's name, with .toml]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// Keep the name, description, level and lines of this personality
    #[arg(long, value_name = "NAME|FILE")]
    base: Option<PathBuf>,
    /// The player's Lichess rating, from 100 to 2800 [default: estimated]
    #[arg(long, value_name = "RATING", value_parser = rating())]
    elo: Option<u32>,
    /// Make its tastes up to this many times as marked, from 1 (faithful) to 10
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = amplification)]
    amplify: f64,
    /// Print the summary as a JSON object
    #[arg(long)]
    json: bool,
}

fn amplification(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|times| (1.0..=10.0).contains(times))
        .ok_or("expected a number from 1 to 10")
}

impl Learn {
    pub fn run(self) -> Done {
        let path =
            self.output.clone().unwrap_or_else(|| format!("{}.toml", slug(&self.player[0])).into());
        let output = Output::check(&path, self.force, &self.files)?;
        let guidance = Guidance {
            base: self.base.as_deref().map(personality).transpose()?,
            rating: self.elo,
            amplify: self.amplify,
            signals: &Signals::default(),
        };
        let mut progress = ProgressDisplay::new();
        let (player, _) = find_player(&self.files, &self.player, &self.input, &mut progress)?;
        let lesson = learn(&player, guidance, &mut |stage, done, total| {
            progress.show(stage, done, Some(total))
        });
        drop(progress);
        output.write(&lesson.personality.to_toml())?;

        let file = path.display().to_string();
        let lines = if self.json {
            vec![line(&report(&player, &lesson, &file))]
        } else {
            summary(&player, &lesson, &file)
        };
        summarise(&lines, output.is_stdout())
    }
}

fn summary(player: &Player, lesson: &Lesson, file: &str) -> Vec<String> {
    let (personality, games) = (&lesson.personality, player.games.len());
    let mut lines = vec![
        format!(
            "Learned {} from {} ({} moves after the opening).",
            player.name,
            counted(games, "game"),
            lesson.moves
        ),
        format!("Spellings merged: {}", Spelling::list(&player.merged)),
    ];
    if !player.namesakes.is_empty() {
        lines.push(format!("Namesakes left out: {}", Spelling::list(&player.namesakes)));
    }
    if !player.skipped.is_empty() {
        lines.push(format!("Games skipped: {}", player.skipped_text()));
    }
    let rating = personality.origin.map_or(0, |origin| origin.rating);
    lines.push(format!(
        "Rating: about {rating} on Lichess's scale, {}. It plays at {}.",
        lesson.rating_source,
        personality.level_text()
    ));
    lines.push(String::new());
    match personality.tendencies() {
        _ if games < FEWEST_GAMES => {
            lines.push(format!("Habits need at least {FEWEST_GAMES} games."))
        }
        (heading, items) if items.is_empty() => {
            lines.push(format!("{heading}, no habit is beyond chance."))
        }
        (heading, items) => {
            lines.push(format!("{heading}:"));
            lines.extend(items.iter().map(|item| format!("  {item}")));
        }
    }
    for side in Color::ALL {
        if let Some(first) = personality.favourite_openings(side).first() {
            lines.push(format!(
                "As {side}, most often {}: {:.0}% of the games.",
                first.text(),
                100.0 * first.share
            ));
        }
    }
    if let Some(origin) = personality.origin.filter(|origin| origin.amplified > 1.0) {
        lines.push(format!("Its tastes are amplified {} times.", origin.amplified));
    }
    if lesson.unsound_moves > 0 {
        lines.push(format!(
            "Left out for losing by force: {}.",
            counted(lesson.unsound_moves, "opening move")
        ));
    }
    if games < FEW_GAMES {
        lines.push(format!("With fewer than {FEW_GAMES} games the style is kept faint, as much of it may be chance."));
    }
    if file != "-" {
        lines.push(String::new());
        lines.push(format!("Wrote {file}. To meet it: understudy play --personality \"{file}\""));
        let folder = installed_folder();
        lines.extend(folder.map(|folder| {
            format!(
                "To have it in every list of opponents, put it in the folder {}",
                folder.display()
            )
        }));
    }
    lines
}

fn report(player: &Player, lesson: &Lesson, file: &str) -> Value {
    let list = |spellings: &[Spelling]| {
        Value::from_iter(
            spellings.iter().map(|one| json!({ "name": one.text, "games": one.games })),
        )
    };
    json!({
        "file": file,
        "games": player.games.len(),
        "merged": list(&player.merged),
        "namesakes": list(&player.namesakes),
        "skipped": player.skipped,
        "personality": describe(&lesson.personality),
    })
}
