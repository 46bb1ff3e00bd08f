//! `understudy games`

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::{
    Done, Failure,
    failure::note,
    import::Import,
    json::line,
    selection::{SelectionFlags, wait_for_reviews},
    store::{ProfileFlag, act, with_store},
};
use crate::{
    app::{Action, Id, Query, view::GameRow},
    chess::text::{counted, printable},
    coach::library::Filter,
    host::runtime::Runtime,
};

const ROWS_AT_ONCE: usize = 5000;

/// Import, list, review, export or remove your stored games
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  understudy games import --lichess my_account
  understudy games list --opening Sicilian --result lost
  understudy games list --json --profile Ann
  understudy games export > my-games.pgn
  understudy play --resume ID")]
pub(super) struct Games {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    profile: ProfileFlag,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the games: the unfinished first, and the latest first in each part
    List {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        selection: SelectionFlags,
    },
    /// Add your games from Lichess, Chess.com or files. Each is stored once
    Import(Import),
    /// Review the games that lack a review, the newest first
    Review {
        /// At most this many [default: all]
        #[arg(long, value_name = "N")]
        count: Option<usize>,
        #[command(flatten)]
        selection: SelectionFlags,
    },
    /// Print games as PGN
    Export {
        /// From `understudy games list` [default: all, the oldest first]
        #[arg(value_name = "ID")]
        ids: Vec<Id>,
    },
    /// Remove games for good
    Remove {
        /// From `understudy games list`
        #[arg(value_name = "ID", required = true)]
        ids: Vec<Id>,
    },
}

impl Games {
    pub fn run(self) -> Done {
        with_store(&self.profile, |runtime| match self.command {
            Command::List { json, selection } => list(runtime, &selection.filter(), json),
            Command::Import(import) => import.run(runtime),
            Command::Review { count, selection } => review(runtime, &selection.filter(), count),
            Command::Export { ids } => export(runtime, ids),
            Command::Remove { ids } => remove(runtime, ids),
        })
    }
}

/// Visits the profile's games in the list's order, a page at a time, and returns their number.
pub(super) fn for_each_row(
    runtime: &mut Runtime,
    filter: &Filter,
    mut visit: impl FnMut(GameRow) -> Done,
) -> Done<usize> {
    let (session, mut count) = (runtime.session(), 0);
    loop {
        let rows = session.game_rows(session.profile(), filter, count, ROWS_AT_ONCE)?;
        let is_last = rows.len() < ROWS_AT_ONCE;
        count += rows.len();
        rows.into_iter().try_for_each(&mut visit)?;
        if is_last {
            return Ok(count);
        }
    }
}

fn list(runtime: &mut Runtime, filter: &Filter, is_json: bool) -> Done {
    let mut output = BufWriter::new(io::stdout());
    let describe = if is_json { json_row } else { text_row };
    let count = for_each_row(runtime, filter, |row| Ok(writeln!(output, "{}", describe(&row))?))?;
    if count == 0 && !is_json {
        note(if *filter == Filter::default() {
            "There are no games yet."
        } else {
            "No game fits that."
        });
    }
    Ok(output.flush()?)
}

fn json_row(row: &GameRow) -> String {
    line(&json!({
        "id": row.id,
        "white": row.white,
        "black": row.black,
        "result": row.result,
        "date": row.date,
        "source": row.source,
        "finished": row.finished,
        "rated": row.rated,
        "reviewed": row.reviewed,
        "rating_change": row.rating_change,
        "accuracy": row.accuracy,
    }))
}

fn text_row(row: &GameRow) -> String {
    let GameRow { id, date, result, title, state, .. } = row;
    let change = row.rating_change.map_or(String::new(), |change| format!("{change:+}"));
    let accuracy =
        row.accuracy.map_or(String::new(), |accuracy| format!(", {accuracy:.1}% accurate"));
    printable(&format!("{id:22}  {date:10}  {result:7} {change:>4}  {title}: {state}{accuracy}"))
}

fn review(runtime: &mut Runtime, filter: &Filter, count: Option<usize>) -> Done {
    let query = Query::of(runtime.session().profile(), filter)?;
    runtime.session().review_games(&query, count.unwrap_or(usize::MAX))?;
    let (made, left) = (wait_for_reviews(runtime)?, runtime.session().unreviewed(&query)?);
    let rest = if left == 0 { "None is left".into() } else { format!("{left} to go") };
    Ok(writeln!(io::stdout(), "Reviewed {}. {rest}.", counted(made, "game"))?)
}

/// A game that cannot be had does not keep the others back.
fn export(runtime: &mut Runtime, ids: Vec<Id>) -> Done {
    let session = runtime.session();
    let profile = session.profile();
    let ids = if ids.is_empty() { session.game_ids(profile)? } else { ids };
    let (mut output, mut skipped) = (BufWriter::new(io::stdout()), 0);
    for id in &ids {
        match session.pgn(profile, id) {
            Ok(pgn) => output.write_all(pgn.as_bytes())?,
            Err(refusal) if ids.len() == 1 => return Err(refusal.into()),
            Err(refusal) => {
                note(&format!("skipped: {id}: {refusal}"));
                skipped += 1;
            }
        }
    }
    output.flush()?;
    match skipped {
        0 => Ok(()),
        _ => Err(Failure::Data(format!("{} could not be exported", counted(skipped, "game")))),
    }
}

fn remove(runtime: &mut Runtime, mut ids: Vec<Id>) -> Done {
    ids.sort();
    ids.dedup();
    let count = ids.len();
    act(runtime, Action::RemoveGames { games: ids })?;
    Ok(writeln!(io::stdout(), "Removed {}.", counted(count, "game"))?)
}
