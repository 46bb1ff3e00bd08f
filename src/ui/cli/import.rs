//! `understudy games import`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde_json::json;

use super::{
    Done, Failure, failure::note, input::InputFlags, json::line, players::find_player,
    progress::ProgressDisplay, store::act,
};
use crate::{
    app::{
        Action, Client, Focus, Reply,
        import::{Batch, ImportTally, Site},
        view::{JobState, Page},
    },
    host::runtime::Runtime,
};

#[derive(clap::Args)]
#[command(after_help = "\
With no argument it fetches the new games of each account that you have named before.

Examples:
  understudy games import --lichess my_account
  understudy games import --chesscom my_account
  understudy games import club.pgn --player \"Smith, Ann\"
  understudy games import")]
pub(super) struct Import {
    /// PGN files, compressed or not, or - for stdin
    #[arg(value_name = "FILE", requires = "player")]
    files: Vec<PathBuf>,
    /// Your name in those files; repeat it for your other names
    #[arg(long, value_name = "NAME", requires = "files")]
    player: Vec<String>,
    #[command(flatten)]
    input: InputFlags,
    /// Fetch this Lichess account's new games
    #[arg(long, value_name = "NAME")]
    lichess: Vec<String>,
    /// Fetch this Chess.com account's new games
    #[arg(long, value_name = "NAME")]
    chesscom: Vec<String>,
    /// Print the counts as a JSON object
    #[arg(long)]
    json: bool,
}

impl Import {
    pub fn run(self, runtime: &mut Runtime) -> Done {
        let (profile, mut tally) = (runtime.session().profile(), ImportTally::default());
        let mut accounts =
            Vec::from_iter(self.lichess.iter().map(|name| (Site::Lichess, name.clone())));
        accounts.extend(self.chesscom.iter().map(|name| (Site::ChessCom, name.clone())));
        if !self.files.is_empty() {
            let (player, games) =
                find_player(&self.files, &self.player, &self.input, &mut ProgressDisplay::new())?;
            for batch in Batch::split(player, games) {
                runtime.session().import(profile, &batch, &mut tally)?;
            }
        } else if accounts.is_empty() {
            let known = runtime.session().account_views(profile)?;
            accounts.extend(known.into_iter().map(|account| (account.site, account.name)));
            if accounts.is_empty() {
                return Err(Failure::Usage(
                    "give --lichess NAME, --chesscom NAME, or a file and --player NAME".into(),
                ));
            }
        }
        let mut problems = Vec::new();
        for (site, name) in accounts {
            problems.extend(download(runtime, Action::Download { site, name }, &mut tally)?);
        }
        if self.json {
            let (ImportTally { added, known, .. }, skipped) =
                (&tally, tally.skipped.values().sum::<usize>());
            let counts = json!({ "added": added, "known": known, "skipped": skipped, "reasons": tally.skipped });
            writeln!(io::stdout(), "{}", line(&counts))?;
        } else if problems.is_empty() || tally.added > 0 {
            writeln!(io::stdout(), "{}", tally.text())?;
            if tally.added > 0 {
                note("To review them and get advice: understudy report");
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(Failure::Data(problems.join(" "))) }
    }
}

/// Returns why not all games are had, if they are not.
fn download(
    runtime: &mut Runtime,
    action: Action,
    tally: &mut ImportTally,
) -> Done<Option<String>> {
    let Reply::Go { place } = act(runtime, action)? else { return Ok(None) };
    let (client, mut progress) = (Client(0), ProgressDisplay::new());
    runtime.focus(client, Focus::new(None, place, false));
    loop {
        match runtime.update(client).and_then(|update| update.view).map(|view| view.page) {
            Some(Page::Missing { text }) => return Ok(Some(text)),
            Some(Page::Job(job)) => match job.state {
                JobState::Running { stage, done, .. } => {
                    progress.show(&format!("{stage}:"), done, None)
                }
                JobState::Imported { tally: own, problem, .. } => {
                    tally.merge(&own);
                    return Ok(problem);
                }
                _ => return Ok(Some("The import was stopped from another window.".into())),
            },
            _ => {}
        }
        runtime.wait(None);
    }
}
