//! `understudy report`

use std::path::PathBuf;

use serde_json::json;

use super::{
    Done, Failure,
    arguments::rating,
    games::for_each_row,
    input::InputFlags,
    json::line,
    output::{Output, summarise},
    players::find_player,
    progress::ProgressDisplay,
    store::{ProfileFlag, with_store},
};
use crate::{
    app::{OwnGames, Refusal},
    chess::{pgn::Reader, text::counted},
    coach::{
        learn::{Collection, Player, Spelling},
        report::{Report, Request, StudiedGame},
    },
    engine::search::Signals,
    host::runtime::Runtime,
};

/// Report on a player's games: results, typical mistakes, openings and time trouble
#[derive(clap::Args)]
#[command(after_help = "\
With no file it reads the games that you have finished in Understudy. The name may be in any case
and order, or abbreviated.

Examples:
  understudy report
  understudy report my-games.pgn --player my_account --html report.html
  understudy report my-games.pgn --player my_account --puzzles mistakes.pgn
  understudy practice mistakes.pgn")]
pub(super) struct ReportCommand {
    /// PGN files, compressed or not, or - for stdin
    #[arg(value_name = "FILE", requires = "player", conflicts_with = "profile")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    profile: ProfileFlag,
    /// Whose games to report on; repeat it for the same player's other names
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The Lichess rating to compare with, from 500 to 2800 [default: the player's]
    #[arg(long, value_name = "RATING", value_parser = rating())]
    elo: Option<u32>,
    /// Write the report as one web page, with boards and charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the player's mistakes as PGN exercises, the easiest first
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Replace those files if they exist
    #[arg(long)]
    force: bool,
    /// Print the report as a JSON object
    #[arg(long)]
    json: bool,
}

impl ReportCommand {
    pub fn run(self) -> Done {
        let place =
            |path: &Option<PathBuf>| path.as_ref().map(std::path::absolute).and_then(Result::ok);
        if self.html.is_some() && place(&self.html) == place(&self.puzzles) {
            return Err(Failure::Usage("--html and --puzzles name the same file".into()));
        }
        let [html, puzzles] = [&self.html, &self.puzzles].map(|path| {
            path.as_ref().map(|path| Output::check(path, self.force, &self.files)).transpose()
        });
        let (html, puzzles) = (html?, puzzles?);

        let mut progress = ProgressDisplay::new();
        let OwnGames { player, rating } = if self.files.is_empty() {
            with_store(&self.profile, |runtime| self.stored_games(runtime))?
        } else {
            let player = find_player(&self.files, &self.player, &self.input, &mut progress)?;
            OwnGames { player, rating: None }
        };
        let request = Request {
            rating: self.elo.or(rating),
            wants_puzzles: puzzles.is_some(),
            signals: &Signals::default(),
        };
        let report = Report::of(&player, &request, &mut |stage, done, total| {
            progress.show(stage, done, Some(total))
        });
        drop(progress);

        if let Some(output) = &html {
            output.write(&report.html())?;
        }
        if let Some(output) = &puzzles {
            output.write(
                &report
                    .puzzles
                    .iter()
                    .map(|puzzle| puzzle.record().to_string())
                    .collect::<String>(),
            )?;
        }
        let lines = if self.json {
            let mut value = json!(report);
            value["skipped"] = json!(player.skipped);
            value["puzzles"] = json!(puzzles.is_some().then_some(report.puzzles.len()));
            vec![line(&value)]
        } else {
            [report.text(), self.closing(&player, &report)].concat()
        };
        summarise(&lines, [html, puzzles].iter().flatten().any(Output::is_stdout))
    }

    /// The profile's own, or those of whoever `--player` names among its finished games.
    fn stored_games(&self, runtime: &mut Runtime) -> Done<OwnGames> {
        let none = Failure::data(
            "you have finished no game here yet: play one, or give a PGN file and --player",
        );
        let profile = runtime.session().profile();
        if self.player.is_empty() {
            return match runtime.session().own_games(profile) {
                Err(Refusal::NoGames) => Err(none),
                own => Ok(own?),
            };
        }
        let mut finished = Vec::new();
        for_each_row(runtime, |row| {
            finished.extend(row.finished.then_some(row.id));
            Ok(())
        })?;
        if finished.is_empty() {
            return Err(none);
        }
        let mut collection = Collection::new(&self.player);
        for id in finished.iter().rev() {
            let pgn = runtime.session().pgn(profile, id)?;
            for raw in Reader::new(pgn.as_bytes()) {
                collection.offer(&raw.map_err(Failure::data)?, id);
            }
        }
        Ok(OwnGames { player: collection.player().map_err(Failure::data)?, rating: None })
    }

    fn closing(&self, player: &Player<StudiedGame>, report: &Report) -> Vec<String> {
        let mut lines = Vec::new();
        if player.merged.len() > 1 {
            lines.push(format!("Spellings merged: {}", Spelling::list(&player.merged)));
        }
        if !player.namesakes.is_empty() {
            lines.push(format!("Namesakes left out: {}", Spelling::list(&player.namesakes)));
        }
        if !player.skipped.is_empty() {
            lines.push(format!("Games skipped: {}", player.skipped_text()));
        }
        let written = |path: &Option<PathBuf>| {
            path.as_ref().filter(|&path| path != "-").map(|path| path.display().to_string())
        };
        lines.extend(written(&self.html).map(|file| format!("Wrote {file}.")));
        lines.extend(written(&self.puzzles).map(|file| match report.puzzles.len() {
            0 => format!("No mistake has one clearly best move, so {file} is empty."),
            count => format!(
                "Wrote {} to {file}. To drill: understudy practice \"{file}\"",
                counted(count, "exercise")
            ),
        }));
        if !lines.is_empty() {
            lines.insert(0, String::new());
        }
        lines
    }
}
