//! `understudy report`

use std::path::PathBuf;

use serde_json::json;

use super::{
    Done, Failure,
    arguments::rating,
    input::InputFlags,
    json::line,
    output::{Output, summarise},
    players::{find_player, stored_player},
    progress::ProgressDisplay,
    selection::{SelectionFlags, wait_for_reviews},
    store::{ProfileFlag, with_store},
};
use crate::{
    app::{MAX_REPORT_GAMES, Refusal},
    chess::text::counted,
    coach::{
        learn::{Player, Spelling},
        library::Filter,
        report::{Report, Request, StudiedGame, Yardstick},
    },
    engine::search::Signals,
    host::runtime::Runtime,
};

/// Report on a player's games: what to work on, blind spots, the clock and change over time
#[derive(clap::Args)]
#[command(after_help = "\
With no file it reads the games that you have played here or imported, and keeps their reviews for
the next time. A name may be in any case and order, or abbreviated.

Examples:
  understudy report
  understudy report --speed rapid --since 2026-01
  understudy report my-games.pgn --player my_account --html report.html
  understudy report my-games.pgn --player my_account --puzzles mistakes.pgn
  understudy practice mistakes.pgn")]
pub(super) struct ReportCommand {
    /// PGN files, compressed or not, or - for stdin
    #[arg(value_name = "FILE", requires = "player", conflicts_with_all = ["profile", "selection"])]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    profile: ProfileFlag,
    /// Whose games to report on; repeat it for the same player's other names
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// The Lichess rating to compare with, from 100 to 2800 [default: the player's]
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
    #[command(flatten)]
    selection: SelectionFlags,
}

/// A report, with the player that was looked for by name.
type Made = (Report, Option<Player<StudiedGame>>);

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

        let (report, player) = if self.files.is_empty() {
            with_store(&self.profile, |runtime| self.of_stored_games(runtime))?
        } else {
            let (player, _) =
                find_player(&self.files, &self.player, &self.input, &mut ProgressDisplay::new())?;
            (self.of(&player, None), Some(player))
        };

        if let Some(output) = &html {
            output.write(&report.sheet().html())?;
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
            value["skipped"] = json!(player.map(|player| player.skipped).unwrap_or_default());
            value["puzzles"] = json!(puzzles.is_some().then_some(report.puzzles.len()));
            vec![line(&value)]
        } else {
            [report.sheet().text(), self.closing(player.as_ref(), &report)].concat()
        };
        summarise(&lines, [html, puzzles].iter().flatten().any(Output::is_stdout))
    }

    fn of(&self, player: &Player<StudiedGame>, on_record: Option<u32>) -> Report {
        let (yardstick, mut progress) =
            (Yardstick { given: self.elo, on_record }, ProgressDisplay::new());
        let request = Request {
            yardstick,
            wants_puzzles: self.puzzles.is_some(),
            signals: &Signals::default(),
        };
        Report::of(player, &request, &mut |stage, done, total| {
            progress.show(stage, done, Some(total))
        })
    }

    /// The profile's own, or those of whoever else `--player` names among its finished games.
    fn of_stored_games(&self, runtime: &mut Runtime) -> Done<Made> {
        let (profile, mut filter) = (runtime.session().profile(), self.selection.clone().filter());
        match &self.player[..] {
            [] => {}
            [name] if runtime.session().players(profile)?.contains(&name.to_lowercase()) => {
                filter.player = Some(name.clone());
            }
            _ => {
                return stored_player(runtime, &filter, &self.player)?
                    .ok_or(no_games(&filter))
                    .map(|player| (self.of(&player, None), Some(player)));
            }
        }
        runtime.session().review_for_report(profile, &filter)?;
        wait_for_reviews(runtime)?;
        let mut work = match runtime.session().report_work(profile, &filter) {
            Err(Refusal::NoGames) => return Err(no_games(&filter)),
            work => work?,
        };
        work.yardstick.given = self.elo;
        let on_record = work.yardstick.on_record;
        let mut report = work.report();
        if self.puzzles.is_some() {
            report.puzzles =
                self.of(&runtime.session().own_games(profile, &filter)?, on_record).puzzles;
        }
        Ok((report, None))
    }

    fn closing(&self, player: Option<&Player<StudiedGame>>, report: &Report) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(player) = player {
            if player.merged.len() > 1 {
                lines.push(format!("Spellings merged: {}", Spelling::list(&player.merged)));
            }
            if !player.namesakes.is_empty() {
                lines.push(format!("Namesakes left out: {}", Spelling::list(&player.namesakes)));
            }
            if !player.skipped.is_empty() {
                lines.push(format!("Games skipped: {}", player.skipped_text()));
            }
        } else if report.overall.games == MAX_REPORT_GAMES {
            lines.push(format!(
                "A report covers the latest {MAX_REPORT_GAMES} games. --until gives earlier ones."
            ));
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

fn no_games(filter: &Filter) -> Failure {
    Failure::data(match *filter == Filter::default() {
        true => {
            "you have no game here yet: play one, import some with 'understudy games import', or give a PGN file and --player"
        }
        false => "none of your stored games fits that",
    })
}
